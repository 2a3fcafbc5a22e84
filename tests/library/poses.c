/* Nodes that are turned, tilted or blurred, against the geometry of CSS worked out in doubles. */
#include "support/judge.h"

#define DEGREES (3.14159265358979323846 / 180)

struct pose {
    float rotate;
    pel_point tilt;
    float perspective;
};

static const struct pose poses[] = {{17, {0, 0}, 1000},
                                    {-128, {0, 0}, 1000},
                                    {0, {0, 40}, 300},
                                    {10, {25, -20}, 250},
                                    {0, {-60, 0}, 400}};
static const pel_rect card = {46, 32, 100, 80};
static const float radius = 14;

static pel_node *posed(pel_node *node, struct pose pose) {
    OK(pel_node_set_rotate(node, pose.rotate));
    OK(pel_node_set_tilt(node, pose.tilt));
    OK(pel_node_set_perspective(node, pose.perspective));
    return node;
}

/* Where a point of the card, from its corner, is drawn. */
static pel_point on_screen(struct pose pose, double x, double y) {
    double turn = pose.rotate * DEGREES, pitch = pose.tilt.x * DEGREES, yaw = pose.tilt.y * DEGREES;
    x -= card.width / 2;
    y -= card.height / 2;
    double across = x * cos(turn) - y * sin(turn), down = x * sin(turn) + y * cos(turn);
    double near = down * sin(pitch) - across * sin(yaw) * cos(pitch);
    double grown = pose.perspective / (pose.perspective - near);
    return (pel_point){(float)(card.x + card.width / 2 + across * cos(yaw) * grown),
                       (float)(card.y + card.height / 2 +
                               (down * cos(pitch) + across * sin(yaw) * sin(pitch)) * grown)};
}

/* The area on screen of the card's outline, moved `inset` inward. */
static double area_of(struct pose pose, double inset) {
    enum {
        POINTS = 400
    };
    double area = 0;
    pel_point before = {0, 0};
    for (int i = 0; i <= POINTS; i++) {
        int corner = i % POINTS / (POINTS / 4);
        int step = i % (POINTS / 4);
        double angle = 90 * DEGREES * (corner + step / (POINTS / 4.0 - 1));
        pel_point at =
            on_screen(pose,
                      (corner == 0 || corner == 3 ? card.width - radius : radius) +
                          (radius - inset) * cos(angle),
                      (corner < 2 ? card.height - radius : radius) + (radius - inset) * sin(angle));
        area += i > 0 ? ((double)before.x * at.y - (double)at.x * before.y) / 2 : 0;
        before = at;
    }
    return area;
}

static double ink_of(const struct surface *picture, int index) {
    double ink = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        ink += channel(surface_get(picture, i % WIDTH, i / WIDTH), index) / 255.0;
    }
    return ink;
}

/* A white card with a red border: as a rect, as a group, and as a group that holds a pane. */
static pel_node *add_card(struct stage *stage, int kind) {
    pel_node *node =
        kind == 0 ? add_rect(stage, card, WHITE) : add_node(stage, PEL_NODE_GROUP, card);
    OK(pel_node_set_radius(node, radius));
    OK(pel_node_set_border(node, 5, RED));
    if (kind > 0) {
        OK(pel_node_set_clip(node, true));
        stage->parent = node;
        add_rect(stage, (pel_rect){-20, -20, 200, 200}, WHITE);
        OK(kind == 2 ? pel_node_set_visible(add_blur(stage, card, 1), false) : PEL_OK);
        stage->parent = stage->root;
    }
    return node;
}

static void outlines_borders_and_clips_cover_their_true_area(struct stage *stage) {
    for (size_t i = 0; i < 3 * COUNT_OF(poses); i++) {
        check_context("kind %zu, pose %zu", i % 3, i / 3);
        pel_node *node = posed(add_card(stage, (int)(i % 3)), poses[i / 3]);
        const struct surface *picture = draw(stage);
        EXPECT_WITHIN(ink_of(picture, 2) / area_of(poses[i / 3], 0), 0.998, 1.002);
        EXPECT_WITHIN(ink_of(picture, 1) / area_of(poses[i / 3], 5), 0.998, 1.002);
        OK(pel_node_destroy(node));
    }
}

static void a_hand_thinner_than_a_pixel_keeps_its_ink_at_any_angle(struct stage *stage) {
    pel_node *hand = add_rect(stage, (pel_rect){95.8F, 22, 0.4F, 100}, WHITE);
    OK(pel_node_set_snap(hand, false));
    for (int degrees = 3; degrees < 180; degrees += 11) {
        check_context("%d degrees", degrees);
        OK(pel_node_set_rotate(hand, (float)degrees));
        EXPECT_WITHIN(ink_of(draw(stage), 1), 38.5, 41.5);
    }
}

static void a_pose_of_nothing_changes_nothing(struct stage *stage) {
    struct sampler nodes = add_sampler(stage);
    struct surface *upright = snapshot(stage);
    pel_node *all[] = {nodes.group, nodes.rect, nodes.image, nodes.blur, nodes.glass};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        posed(all[i], (struct pose){360, {-360, 720}, 10});
    }
    EXPECT_EQUAL(draw_stats(stage).damage_px, 0);
    surface_expect_same(stage->view.shown, upright, "after a whole turn");
}

static void quarter_turns_are_exact(struct stage *stage) {
    static const pel_transform same[] = {PEL_TRANSFORM_270, PEL_TRANSFORM_180, PEL_TRANSFORM_90};
    const struct surface *picture = new_picture(stage, 61, 40, (struct layout){0});
    for (int i = 0; i < 6; i++) {
        int turns = 1 + i / 2;
        check_context("%d turns, grouped %d", turns, i % 2);
        pel_node *turned = add_image(
            stage, turns == 2 ? (pel_rect){60, 50, 61, 40} : (pel_rect){71, 40, 40, 61}, picture);
        OK(pel_node_set_transform(turned, same[turns - 1]));
        struct surface *wanted = snapshot(stage);
        remove_nodes(stage);
        pel_node *group = stage->parent =
            add_node(stage, PEL_NODE_GROUP, (pel_rect){60, 50, 61, 40});
        pel_node *image = add_image(stage, (pel_rect){0, 0, 61, 40}, picture);
        OK(pel_node_set_rotate(i % 2 ? group : image, 90.0F * (float)turns));
        surface_expect_same(draw(stage), wanted, "unlike the transformed picture");
        remove_nodes(stage);
    }
}

static void the_far_side_does_not_alias(struct stage *stage) {
    struct surface *stripes = new_picture(stage, 100, 80, (struct layout){0});
    for (int x = 0; x < 100; x++) {
        surface_fill(stripes, (pel_box){x, 0, x + 1, 80}, grey(x % 2 * 255));
    }
    pel_node *group = stage->parent = add_node(stage, PEL_NODE_GROUP, card);
    pel_node *image = add_image(stage, (pel_rect){0, 0, 100, 80}, stripes);
    for (int degrees = 64; degrees <= 86; degrees++) {
        check_context("%d degrees", degrees);
        posed(degrees % 2 ? group : image, (struct pose){0, {0, (float)degrees}, 900});
        posed(degrees % 2 ? image : group, (struct pose){0, {0, 0}, 900});
        const struct surface *picture = draw(stage);
        for (int x = 95; x < 98; x++) {
            EXPECT_WITHIN(channel(surface_get(picture, x, 72), 1), 108, 147);
        }
    }
}

static void a_pane_shows_the_screen_and_is_lit_from_it(struct stage *stage) {
    const pel_box around = {50, 26, 142, 118};
    add_wallpaper(stage);
    pel_node *group = stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){52, 28, 88, 88});
    for (pel_preset preset = PEL_PRESET_REGULAR; preset <= PEL_PRESET_LENS; preset++) {
        check_context("preset %d", preset);
        pel_node *disc = add_glass(stage, (pel_rect){0, 0, 88, 88}, preset);
        OK(pel_node_set_radius(disc, 44));
        OK(pel_node_set_rotate(group, 0));
        struct surface *upright = snapshot(stage);
        OK(pel_node_set_rotate(preset % 2 ? group : disc, 140));
        EXPECT_AT_LEAST(judge_model(model_of(upright), draw(stage), around), 44);
        OK(pel_node_destroy(disc));
    }
}

static void a_still_group_is_not_drawn_again_as_it_turns(struct stage *stage) {
    pel_node *group = stage->parent = add_card(stage, 1);
    pel_node *dot = add_rect(stage, (pel_rect){20, 20, 4, 4}, SHADE);
    EXPECT_EQUAL(draw_stats(stage).upright_px, 0);
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        posed(group, poses[COUNT_OF(poses) - 1 - i]);
        move_to(group, card.x + (float)i, card.y);
        OK(pel_node_set_opacity(group, 1 - (float)i / 10));
        EXPECT_WITHIN(draw_stats(stage).upright_px, i == 0 ? 8000 : 0, i == 0 ? 30000 : 0);
    }
    move_to(dot, 22, 20);
    pel_stats stats = draw_stats(stage);
    EXPECT_WITHIN(stats.upright_px, 1, 1024);
    EXPECT_WITHIN(stats.damage_px, 1, 1200);
    expect_cold(stage);
}

static void damage_and_occlusion_follow_the_outline(struct stage *stage) {
    pel_node *below = add_rect(stage, (pel_rect){90, 66, 12, 12}, RED);
    pel_node *hand = add_rect(stage, (pel_rect){94, 2, 4, 140}, WHITE);
    OK(pel_node_set_rotate(hand, 44));
    draw(stage);
    OK(pel_node_set_rotate(hand, 46));
    EXPECT_WITHIN(draw_stats(stage).damage_px, 560, 2400);
    for (int kind = 0; kind < 2; kind++) {
        pel_node *cover = posed(add_card(stage, kind), poses[0]);
        draw(stage);
        OK(pel_node_set_color(below, kind ? RED : SHADE));
        EXPECT_EQUAL(draw_stats(stage).damage_px, 0);
        OK(pel_node_destroy(cover));
    }
}

static void hits_follow_the_outline_and_give_the_node_s_own_point(struct stage *stage) {
    pel_node *group = stage->parent = add_node(stage, PEL_NODE_GROUP, card);
    pel_node *child = add_rect(stage, (pel_rect){10, 5, 60, 40}, WHITE);
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        check_context("pose %zu", i);
        posed(group, poses[i]);
        pel_point local;
        EXPECT(pel_scene_node_at(stage->scene, on_screen(poses[i], 69, 7), &local) == child);
        EXPECT(fabsf(local.x - 59) < 0.01F && fabsf(local.y - 2) < 0.01F);
        EXPECT(!pel_scene_node_at(stage->scene, on_screen(poses[i], 71, 7), NULL));
    }
}

static void what_is_edge_on_or_behind_the_viewer_is_not_drawn(struct stage *stage) {
    static const float flat[9] = {1, 2, 0, 2, 4, 0, 0, 0, 1},
                       behind[9] = {1, 0, 0, 0, 1, 0, 0, 0, -1};
    const pel_point middle = {96, 72};
    for (int kind = 0; kind < 3; kind++) {
        check_context("kind %d", kind);
        pel_node *node = posed(add_card(stage, kind), (struct pose){0, {0, 90}, 1000});
        EXPECT(ink_of(draw(stage), 2) == 0 && !pel_scene_node_at(stage->scene, middle, NULL));
        posed(node, (struct pose){0, {0, 0}, 1000});
        for (int i = 0; i < 2; i++) {
            OK(pel_node_set_matrix(node, i ? flat : behind));
            EXPECT(ink_of(draw(stage), 2) == 0 && !pel_scene_node_at(stage->scene, middle, NULL));
        }
        /* Its left side passes the viewer, and spreads over the screen on the way. Nothing comes
         * round again on the right. */
        OK(pel_node_set_matrix(node, NULL));
        posed(node, (struct pose){0, {0, 70}, 30});
        const struct surface *picture = draw(stage);
        EXPECT_EQUAL(surface_get(picture, 2, 72), grey(255));
        EXPECT_EQUAL(surface_get(picture, 150, 72), grey(0));
        FAILS(PEL_ERROR_NUMBER, pel_node_set_matrix(node, (const float[9]){1, NAN}));
        FAILS(PEL_ERROR_NUMBER, pel_node_set_perspective(node, 0));
        FAILS(PEL_ERROR_NUMBER, pel_node_set_rotate(node, INFINITY));
        OK(pel_node_destroy(node));
    }
}

static void a_content_blur_is_a_blur_of_the_node_alone(struct stage *stage) {
    static const float sigmas[] = {0.8F, 3, 9};
    pel_node *node = add_card(stage, 1);
    for (size_t i = 0; i < COUNT_OF(sigmas); i++) {
        check_context("sigma %g", sigmas[i]);
        OK(pel_node_set_content_blur(node, 0));
        pel_node *pane = add_blur(stage, SCREEN, sigmas[i]);
        FAILS(PEL_ERROR_NODE_TYPE, pel_node_set_content_blur(pane, 1));
        struct surface *wanted = snapshot(stage);
        OK(pel_node_destroy(pane));
        OK(pel_node_set_content_blur(node, sigmas[i]));
        EXPECT_WITHIN(surface_difference(draw(stage), wanted, SCREEN_BOX), 0, 4);
    }
    pel_node *line = add_rect(stage, (pel_rect){0, 2, WIDTH, 1}, WHITE);
    OK(pel_node_place(line, stage->root, node));
    EXPECT_WITHIN(channel(surface_get(draw(stage), 5, 3), 1), 0, 1);
}

static void a_page_with_a_pane_blurs_too(struct stage *stage) {
    pel_node *page = stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
    add_wallpaper(stage);
    add_glass(stage, card, PEL_PRESET_CLEAR);
    pel_node *pane = add_blur(stage, SCREEN, 5);
    struct surface *wanted = snapshot(stage);
    OK(pel_node_destroy(pane));
    OK(pel_node_set_content_blur(page, 5));
    surface_expect_same(draw(stage), wanted, "unlike a blur over the page");
}

static void a_long_page_shows_wherever_it_is_scrolled(struct stage *stage) {
    pel_node *page = stage->parent =
        add_node(stage, PEL_NODE_GROUP, (pel_rect){0, -50000, WIDTH, 0});
    add_rect(stage, (pel_rect){0, 50020, WIDTH, 100}, WHITE);
    OK(pel_node_set_content_blur(page, 2));
    EXPECT_WITHIN(ink_of(draw(stage), 1), 100 * (WIDTH - 3), 100 * WIDTH);
}

static void a_turned_group_that_does_not_fit_is_drawn_with_the_same_bytes(struct stage *stage) {
    use_view(stage, (struct view_setup){.options = {.width = 600, .height = 600}});
    pel_node *dial = stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){50, 50, 500, 500});
    add_image(stage, (pel_rect){0, 0, 500, 500}, new_picture(stage, 400, 400, (struct layout){0}));
    posed(add_card(stage, 1), poses[3]);
    for (int i = 0; i < 3; i++) {
        check_context("case %d", i);
        posed(dial, poses[1 + i]);
        OK(pel_node_set_content_blur(dial, i == 2 ? 2 : 0));
        OK(pel_renderer_set_memory_limit(stage->view.renderer, 300000));
        expect_cold(stage);
        EXPECT_EQUAL(stage->view.stats.degraded, 0);
    }
}

static void one_call_draws_what_a_scene_does(struct stage *stage) {
    static const float shear[9] = {0.9F, 0.3F, 4, 0, 0.8F, -2, 0.001F, 0, 1};
    const struct surface *picture = new_picture(stage, 250, 200, (struct layout){0});
    for (int shrunk = 0; shrunk < 2; shrunk++) {
        struct surface *target = snapshot(stage);
        const pel_rect crop = {0, 0, shrunk ? 250 : 100, shrunk ? 200 : 80};
        OK(pel_draw_image(NULL, &target->pixels, &picture->pixels,
                          &(pel_drawing){sizeof(pel_drawing), card, radius, .crop = crop,
                                         .rotate = 20, .origin = &(pel_point){0.2F, 0.4F},
                                         .matrix = shear}));
        pel_node *image = add_image(stage, card, picture);
        OK(pel_node_set_radius(image, radius));
        OK(pel_node_set_crop(image, crop));
        OK(pel_node_set_rotate(image, 20));
        OK(pel_node_set_origin(image, (pel_point){0.2F, 0.4F}));
        OK(pel_node_set_matrix(image, shear));
        surface_expect_same(draw(stage), target, "unlike one call's picture");
        OK(pel_node_destroy(image));
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(outlines_borders_and_clips_cover_their_true_area),
        TEST(a_hand_thinner_than_a_pixel_keeps_its_ink_at_any_angle),
        TEST(a_pose_of_nothing_changes_nothing),
        TEST(quarter_turns_are_exact),
        TEST(the_far_side_does_not_alias),
        TEST(a_pane_shows_the_screen_and_is_lit_from_it),
        TEST(a_still_group_is_not_drawn_again_as_it_turns),
        TEST(damage_and_occlusion_follow_the_outline),
        TEST(hits_follow_the_outline_and_give_the_node_s_own_point),
        TEST(what_is_edge_on_or_behind_the_viewer_is_not_drawn),
        TEST(a_content_blur_is_a_blur_of_the_node_alone),
        TEST(a_page_with_a_pane_blurs_too),
        TEST(a_long_page_shows_wherever_it_is_scrolled),
        TEST(a_turned_group_that_does_not_fit_is_drawn_with_the_same_bytes),
        TEST(one_call_draws_what_a_scene_does),
    };
    return stage_run(tests, COUNT_OF(tests));
}
