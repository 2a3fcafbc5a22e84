/* Rects, outlines, ornaments and groups have the right values. */
#include "support/ideal.h"
#include "support/random.h"

static struct ideal ideal;

/* Draws the figure as a rect over the wallpaper, and returns the greatest error. */
static double error_of(struct stage *stage, const struct surface *wallpaper,
                       const struct figure *figure) {
    pel_node *node = add_rect(stage, SCREEN, figure->color);
    dress_as(node, figure);
    ideal_load(&ideal, wallpaper);
    ideal_draw(&ideal, figure);
    double error = ideal_error(&ideal, draw(stage), SCREEN_BOX);
    OK(pel_node_destroy(node));
    return error;
}

static struct outline random_outline(struct random *random) {
    struct outline outline;
    outline.rect.x = random_float(random, 50, 54);
    outline.rect.y = random_float(random, 46, 50);
    outline.rect.width = random_float(random, 2, 84);
    outline.rect.height = random_float(random, 2, 44);
    for (int i = 0; i < 4; i++) {
        outline.radii[i] = one_in(random, 4) ? 0 : random_float(random, 0, 30);
    }
    return outline;
}

static void an_empty_scene_shows_its_background(struct stage *stage) {
    use_view(stage, (struct view_setup){.layout.format = PEL_FORMAT_ARGB8888});
    EXPECT_EQUAL(surface_get(draw(stage), 5, 5), 0xff000000);
    OK(pel_scene_set_background(stage->scene, (pel_color){1, 0.5F, -3, 0.4F}));
    EXPECT_EQUAL(surface_get(draw(stage), WIDTH - 1, HEIGHT - 1), 0x66663300);
}

static void edges_snap_to_the_nearest_device_pixel(struct stage *stage) {
    use_view(stage, (struct view_setup){.options.scale = 1.5F});
    add_rect(stage, (pel_rect){10.2F, 5, 20.3F, 10.1F}, RED);
    struct surface *wanted = keep(stage, surface_create(WIDTH, HEIGHT, (struct layout){0}));
    surface_fill(wanted, SCREEN_BOX, grey(0));
    surface_fill(wanted, (pel_box){15, 8, 46, 23}, 0xffff0000);
    surface_expect_same(draw(stage), wanted, "snapped");
}

static void snapped_neighbours_show_no_seam(struct stage *stage) {
    stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){-1, 0, 0, 0});
    for (int i = 0; i < 40; i++) {
        add_rect(stage, (pel_rect){(float)i * 7.25F, 0, 7.25F, 400}, (pel_color){1, 1, 1, 0.4F});
    }
    for (int step = 0; step < 30; step++) {
        OK(pel_node_set_scale(stage->parent, 0.7F + (float)step * 0.037F));
        const struct surface *picture = draw(stage);
        for (int x = 0; x < WIDTH; x++) {
            EXPECT_EQUAL(surface_get(picture, x, 9), grey(102));
        }
    }
}

static void radii_and_opacity(struct stage *stage) {
    struct surface *wallpaper = add_wallpaper(stage);
    struct random random = {1};
    for (int i = 0; i < 40; i++) {
        struct figure figure = {random_outline(&random), .color = i % 2 ? RED : SHADE,
                                .transparency = (float)(i % 3) * 0.3F};
        check_context("figure %d", i);
        EXPECT_WITHIN(error_of(stage, wallpaper, &figure), 0, 2);
    }
}

static void borders_share_the_outline_s_edge(struct stage *stage) {
    static const float widths[] = {0.5F, 1, 2.3F, 8, 60};
    struct surface *wallpaper = add_wallpaper(stage);
    struct random random = {2};
    for (int i = 0; i < 40; i++) {
        struct figure figure = {random_outline(&random), .color = i % 2 ? WHITE : CLEAR,
                                .transparency = i % 4 ? 0 : 0.4F, .border_width = widths[i % 5],
                                .border_color = i % 3 ? RED : SHADE};
        check_context("figure %d", i);
        EXPECT_WITHIN(error_of(stage, wallpaper, &figure), 0, 2.5);
    }
}

static void expect_shadows(struct stage *stage, float sigma) {
    struct surface *wallpaper = add_wallpaper(stage);
    struct random random = {3};
    for (int i = 0; i < 8; i++) {
        struct figure figure = {random_outline(&random),
                                .color = i % 2 ? WHITE : CLEAR,
                                .transparency = i % 4 ? 0 : 0.4F,
                                .shadow_sigma = sigma,
                                .shadow_offset = {-3, i % 3 ? 6 : 2.5F},
                                .shadow_color = SHADE};
        check_context("figure %d, sigma %g", i, figure.shadow_sigma);
        EXPECT_WITHIN(error_of(stage, wallpaper, &figure), 0, 4);
    }
}

static void shadows_are_the_outline_blurred(struct stage *stage) {
    static const float sigmas[] = {0, 1.5F, 4, 9};
    for (size_t i = 0; i < COUNT_OF(sigmas); i++) {
        expect_shadows(stage, sigmas[i]);
    }
}

static void a_crisp_shadow_stays_crisp_between_pixels(struct stage *stage) {
    expect_shadows(stage, 0.6F);
}

struct gradient {
    pel_rect rect;
    pel_point from, to;
    float offsets[3];
    pel_color colors[3];
};

static struct shade paint_gradient(const void *paint, double x, double y) {
    const struct gradient *gradient = paint;
    pel_rect rect = gradient->rect;
    double run = (gradient->to.x - gradient->from.x) * rect.width;
    double rise = (gradient->to.y - gradient->from.y) * rect.height;
    x -= rect.x + gradient->from.x * rect.width;
    y -= rect.y + gradient->from.y * rect.height;
    double place = (x * run + y * rise) / (run * run + rise * rise);
    int stop = place > gradient->offsets[1];
    const float *ends = gradient->offsets + stop;
    return shade_mix(shade_of(gradient->colors[stop]), shade_of(gradient->colors[stop + 1]),
                     clamp((place - ends[0]) / (ends[1] - ends[0]), 0, 1));
}

static void gradients_are_premultiplied_and_held_beyond_their_ends(struct stage *stage) {
    static const pel_point ends[][2] = {{{0, 0}, {1, 0}},
                                        {{0.5F, 0.9F}, {0.5F, 0.2F}},
                                        {{0, 0}, {1, 1}},
                                        {{1.2F, 0.1F}, {0.3F, 0.7F}}};
    struct surface *wallpaper = add_wallpaper(stage);
    pel_node *node = add_node(stage, PEL_NODE_RECT, SCREEN);
    for (size_t i = 0; i < 2 * COUNT_OF(ends); i++) {
        bool even = i % 2;
        struct gradient gradient = {{10, 20, 160, 100},
                                    ends[i / 2][0],
                                    ends[i / 2][1],
                                    {even ? 0 : 0.1F, even ? 0.5F : 0.4F, even ? 1 : 0.9F},
                                    {RED, {0, 1, 0, 0}, {0.2F, 0.4F, 1, 0.8F}}};
        struct figure figure = {
            {gradient.rect, {12, 0, 30, 5}}, paint_gradient, .paint = &gradient};
        dress_as(node, &figure);
        OK(pel_node_set_gradient(node, gradient.from, gradient.to, even ? NULL : gradient.offsets,
                                 gradient.colors, 3));
        ideal_load(&ideal, wallpaper);
        ideal_draw(&ideal, &figure);
        check_context("gradient %zu", i);
        EXPECT_WITHIN(ideal_error(&ideal, draw(stage), SCREEN_BOX), 0, 2.5);
    }
    OK(pel_node_set_color(node, RED));
    EXPECT_EQUAL(surface_get(draw(stage), 90, 70), 0xffff0000);
}

static void a_group_scales_clips_and_fades_as_one(struct stage *stage) {
    static struct ideal inside;
    struct surface *wallpaper = add_wallpaper(stage);
    struct figure group = {
        {{20.5F, 10, 120, 100.25F}, {30, 8, 0, 50}}, ideal_sample, &inside, .transparency = 0.35F};
    stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
    dress_as(stage->parent, &group);
    OK(pel_node_set_clip(stage->parent, true));
    OK(pel_node_set_scale(stage->parent, 2));
    add_rect(stage, SCREEN, RED);
    pel_node *child = add_rect(stage, SCREEN, WHITE);
    dress_as(child, &(struct figure){{{-5, 10, 50, 60}, {6, 6, 6, 6}}, .border_width = 2, SHADE});

    ideal_load(&inside, wallpaper);
    ideal_draw(&inside, &(struct figure){{.rect = {21, 10, 400, 400}}, .color = RED});
    ideal_draw(&inside, &(struct figure){{{10.5F, 30, 100, 120}, {12, 12, 12, 12}},
                                         .color = WHITE,
                                         .border_width = 4,
                                         SHADE});
    ideal_load(&ideal, wallpaper);
    ideal_draw(&ideal, &group);
    EXPECT_WITHIN(ideal_error(&ideal, draw(stage), SCREEN_BOX), 0, 2.5);
}

static void siblings_draw_in_order(struct stage *stage) {
    pel_node *red = add_rect(stage, SCREEN, RED);
    pel_node *white = add_rect(stage, SCREEN, WHITE);
    EXPECT_EQUAL(surface_get(draw(stage), 0, 0), grey(255));
    OK(pel_node_place(white, stage->root, red));
    EXPECT_EQUAL(surface_get(draw(stage), 0, 0), 0xffff0000);
    EXPECT(pel_node_first_child(stage->root) == white && pel_node_next_sibling(white) == red);
    EXPECT(!pel_node_next_sibling(red) && !pel_node_first_child(red));
    EXPECT(pel_node_parent(red) == stage->root && !pel_node_parent(stage->root));
    OK(pel_node_set_visible(red, false));
    EXPECT_EQUAL(surface_get(draw(stage), 0, 0), grey(255));
}

/* Far from the origin, floats have fewer bits to spare for corners and filters. */
static void a_scene_looks_the_same_far_from_the_origin(struct stage *stage) {
    const int margin = 128, far = 3840;
    pel_node *group = stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){margin, 0, 0, 0});
    struct sampler sampler = add_sampler(stage);
    OK(pel_node_set_snap(sampler.glass, false));
    move_to(sampler.glass, 50.25F, 80.5F);
    use_view(stage, (struct view_setup){.options = {.width = far + 2 * WIDTH, .height = HEIGHT}});
    struct surface *near = snapshot(stage), *moved = keep(stage, surface_clone(near));
    move_to(group, (float)far, 0);
    surface_copy(moved, margin, 0, draw(stage), (pel_box){far, 0, far + WIDTH, HEIGHT});
    EXPECT_WITHIN(surface_difference(moved, near, surface_box(near)), 0, 1);
}

int main(void) {
    static const struct test tests[] = {
        TEST(an_empty_scene_shows_its_background),
        TEST(edges_snap_to_the_nearest_device_pixel),
        TEST(snapped_neighbours_show_no_seam),
        TEST(radii_and_opacity),
        TEST(borders_share_the_outline_s_edge),
        TEST(shadows_are_the_outline_blurred),
        TEST(a_crisp_shadow_stays_crisp_between_pixels),
        TEST(gradients_are_premultiplied_and_held_beyond_their_ends),
        TEST(a_group_scales_clips_and_fades_as_one),
        TEST(siblings_draw_in_order),
        TEST(a_scene_looks_the_same_far_from_the_origin),
    };
    return stage_run(tests, COUNT_OF(tests));
}
