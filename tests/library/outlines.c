/* Squircles, masks, merges, and glass on a path. */
#include "support/judge.h"

static int level_at(const struct surface *surface, int x, int y) {
    return channel(surface_get(surface, x, y), 1);
}

static void corners_are_superellipses(struct stage *stage) {
    static const float powers[] = {2, 2.5F, 3, 4, 8, 16};
    const int radius = 50, grid = 16;
    pel_node *node = add_rect(stage, SCREEN, WHITE);
    OK(pel_node_set_radius(node, (float)radius));
    for (size_t i = 0; i < COUNT_OF(powers); i++) {
        OK(pel_node_set_corner_power(node, powers[i]));
        const struct surface *picture = draw(stage);
        for (int j = 0; j < radius * radius; j++) {
            int x = j % radius, y = j / radius;
            double covered = 0;
            for (int k = 0; k < grid; k++) {
                double across = 1 - (x + (k + 0.5) / grid) / radius;
                double top = radius * (1 - pow(1 - pow(across, powers[i]), 1.0 / powers[i]));
                covered += fmax(0, fmin(y + 1 - top, 1)) / grid;
            }
            check_context("power %g at (%d, %d)", powers[i], x, y);
            EXPECT_WITHIN(level_at(picture, x, y) / 255.0 - covered, -0.1, 0.1);
            EXPECT_EQUAL(level_at(picture, WIDTH - 1 - x, HEIGHT - 1 - y), level_at(picture, x, y));
        }
    }
}

static void a_mask_s_alpha_is_coverage_and_follows_its_damage(struct stage *stage) {
    struct surface *mask =
        new_picture(stage, WIDTH, HEIGHT, (struct layout){.format = PEL_FORMAT_ARGB8888});
    struct surface *wallpaper = add_wallpaper(stage);
    pel_node *pane = add_blur(stage, SCREEN, 5);
    struct surface *blurred = snapshot(stage);
    OK(pel_image_create(stage->scene, &mask->pixels, &stage->image));
    OK(pel_node_set_mask(pane, stage->image));
    for (int round = 0; round < 2; round++) {
        const struct surface *picture = draw(stage);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH, y = i / WIDTH, below = level_at(wallpaper, x, y);
            double share = channel(surface_get(mask, x, y), 3) / 255.0;
            EXPECT_WITHIN(level_at(picture, x, y) -
                              (below + share * (level_at(blurred, x, y) - below)),
                          -1.5, 1.5);
        }
        pel_box patch = {30, 40, 90, 70};
        surface_fill(mask, patch, 0);
        OK(pel_image_damage(stage->image, &patch, 1));
    }
}

static void glass_on_a_path_is_like_glass_on_the_same_radii(struct stage *stage) {
    struct surface *wallpaper = add_wallpaper(stage);
    for (pel_preset preset = PEL_PRESET_REGULAR; preset <= PEL_PRESET_LENS; preset++) {
        check_context("preset %d", preset);
        pel_node *pane = add_glass(stage, (pel_rect){10, 20, 170, 100}, preset);
        with_path(stage, pane, "M50 0h70a50 50 0 0 1 0 100h-70a50 50 0 0 1 0-100");
        EXPECT_AT_LEAST(judge_pane(stage, wallpaper, pane, 50), 36);
        OK(pel_node_destroy(pane));
    }
}

/* Over a ramp, a crease is a jump between neighbours. The bar is narrower than its two bands. */
static void refraction_has_no_crease_along_the_medial_axis(struct stage *stage) {
    struct surface *ramp = add_wallpaper(stage);
    for (int y = 0; y < HEIGHT; y++) {
        surface_fill(ramp, (pel_box){0, y, WIDTH, y + 1}, grey(y * 255 / HEIGHT));
    }
    with_path(stage, add_glass(stage, SCREEN, PEL_PRESET_NONE), "M5 62H185V82H5");
    OK(pel_style_set_number(stage->style, PEL_STYLE_BAND, 40));
    OK(pel_style_set_number(stage->style, PEL_STYLE_DEPTH, 30));
    const struct surface *picture = draw(stage);
    EXPECT_AT_LEAST(surface_difference(picture, ramp, SCREEN_BOX), 10);
    for (int y = 68; y < 76; y++) {
        EXPECT_WITHIN(level_at(picture, 96, y + 1) - level_at(picture, 96, y), -6, 6);
    }
}

static pel_node *add_outlined_pane(struct stage *stage, pel_rect rect, int kind) {
    pel_node *pane = add_glass(stage, rect, PEL_PRESET_REGULAR + kind / 3);
    OK(pel_node_set_corner_power(pane, kind % 3 == 1 ? 4 : 2));
    OK(pel_node_set_radius(pane, 0.25F));
    if (kind % 3 == 2) {
        OK(pel_node_set_path(with_path(stage, pane, "M0 0H9V9H0"), stage->path, (pel_point){9, 9}));
    }
    return pane;
}

static void a_pane_of_one_pixel_changes_only_that(struct stage *stage) {
    struct surface *wallpaper = add_wallpaper(stage);
    for (int kind = 0; kind < 3 * PEL_PRESET_LENS; kind++) {
        check_context("kind %d", kind);
        pel_node *pane = add_outlined_pane(stage, (pel_rect){50, 60, 1, 1}, kind);
        OK(pel_style_set_color(stage->style, PEL_STYLE_TINT, (pel_color){0, 1, 0, 1}));
        struct surface *picture = snapshot(stage);
        EXPECT_AT_LEAST(level_at(picture, 50, 60), 170);
        surface_set(picture, 50, 60, surface_get(wallpaper, 50, 60));
        EXPECT_EQUAL(surface_difference(picture, wallpaper, SCREEN_BOX), 0);
        OK(pel_node_destroy(pane));
    }
}

static void a_pane_far_off_screen_costs_nothing(struct stage *stage) {
    static const pel_point places[] = {{-900, 0}, {0, 3e6F}, {-1e9F, 1e9F}, {3e38F, -3e38F}};
    add_wallpaper(stage);
    draw(stage);
    for (int kind = 0; kind < 3; kind++) {
        pel_node *pane = add_outlined_pane(stage, (pel_rect){0, 0, 400, 300}, kind);
        OK(pel_node_set_shadow(pane, 4, (pel_point){0, 2}, SHADE));
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            move_to(pane, places[i].x, places[i].y);
            pel_stats stats = draw_stats(stage);
            EXPECT_EQUAL(stats.damage_px + stats.blurred_px + stats.fields_built, 0);
        }
    }
}

/* Merges */

/* Opaque white, so that the picture is the outline. */
static pel_node *add_drop(struct stage *stage, pel_rect rect) {
    pel_node *drop = add_glass(stage, rect, PEL_PRESET_NONE);
    OK(pel_style_set_color(stage->style, PEL_STYLE_TINT, WHITE));
    OK(pel_node_set_radius(drop, rect.width));
    return drop;
}

static void glass_bends_evenly_in_the_faint_part_of_a_mask(struct stage *stage) {
    struct surface *mask =
        new_picture(stage, WIDTH, HEIGHT, (struct layout){.format = PEL_FORMAT_A8});
    struct surface *ramp = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        surface_set(mask, x, y, hypot(x - 96, y - 72) < 36 ? 0xff000000U : 0x78000000U);
        surface_set(ramp, x, y, grey(x));
    }
    add_image(stage, SCREEN, ramp);
    pel_node *pane = add_glass(stage, SCREEN, PEL_PRESET_NONE);
    OK(pel_style_set_number(stage->style, PEL_STYLE_BAND, 30));
    OK(pel_style_set_number(stage->style, PEL_STYLE_DEPTH, 30));
    OK(pel_image_create(stage->scene, &mask->pixels, &stage->image));
    OK(pel_node_set_mask(pane, stage->image));
    const struct surface *picture = draw(stage);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        double outside = hypot(x - 96, y - 72) - 36;
        if (outside > 3 && outside < 26) {
            EXPECT_WITHIN(level_at(picture, x, y) - level_at(picture, x - 1, y), -3, 4);
        }
    }
}

static void start_merging(struct stage *stage, float width) {
    stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
    OK(pel_node_set_merge(stage->parent, width));
}

static void drops_fuse_by_a_smooth_minimum(struct stage *stage) {
    const double width = 24;
    start_merging(stage, (float)width);
    add_drop(stage, (pel_rect){20, 40, 60, 60});
    pel_node *right = add_drop(stage, (pel_rect){0, 0, 60, 60});
    for (int left = 120; left >= 20; left -= 5) {
        move_to(right, (float)left, 40);
        const struct surface *picture = draw(stage);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH, y = i / WIDTH;
            double first = hypot(x - 49.5, y - 69.5) - 30,
                   second = hypot(x - left - 29.5, y - 69.5) - 30;
            /* It is smoothed the less, the more the two normals agree. */
            double turn = hypot((x - 49.5) / (first + 30) - (x - left - 29.5) / (second + 30),
                                (y - 69.5) / (first + 30) - (y - 69.5) / (second + 30));
            double smoothed = fmax(width * turn / 2, 1e-3);
            double distance = fmin(first, second) -
                              pow(fmax(smoothed - fabs(first - second), 0), 2) / (4 * smoothed);
            double error = level_at(picture, x, y) / 255.0 - fmax(0, fmin(0.5 - distance, 1));
            EXPECT_THAT(fabs(distance) < 0.5 || fabs(error) < 0.02,
                        "with the second at %d, (%d, %d) is off by %.2f", left, x, y, error);
        }
    }
}

static void a_chain_fuses_up_to_the_limit_and_the_rest_stay_apart(struct stage *stage) {
    enum {
        PITCH = 20,
        DROPS = PEL_MAX_MERGED + 3
    };
    use_view(stage, (struct view_setup){.options = {.width = DROPS * PITCH, .height = 40}});
    start_merging(stage, 14);
    for (int count = 1; count <= DROPS; count++) {
        add_drop(stage, (pel_rect){(count - 1) * PITCH + 2, 12, 16, 16});
        expect_cold(stage);
        for (int i = 0; i < count; i++) {
            check_context("drop %d of %d", i, count);
            bool bridged = i > 0 && i < PEL_MAX_MERGED;
            EXPECT_EQUAL(level_at(stage->view.shown, i * PITCH + PITCH / 2, 20), 255);
            EXPECT(i == 0 || level_at(stage->view.shown, i * PITCH, 20) == (bridged ? 255 : 0));
        }
    }
}

static void merged_panes_take_what_they_lack_from_the_first(struct stage *stage) {
    start_merging(stage, 20);
    pel_node *first = add_drop(stage, (pel_rect){20, 40, 60, 60});
    OK(pel_node_set_border(first, 3, RED));
    pel_node *second = add_node(stage, PEL_NODE_GLASS, (pel_rect){60, 40, 60, 60});
    const struct surface *picture = draw(stage);
    for (int x = 26; x < 114; x++) {
        EXPECT_EQUAL(surface_get(picture, x, 70), grey(255));
    }
    EXPECT_EQUAL(surface_get(picture, 118, 70), 0xffff0000);
    EXPECT(pel_scene_node_at(stage->scene, (pel_point){110, 70}, NULL) == second);
    OK(pel_node_set_merge(stage->parent, 0));
    EXPECT_WITHIN(level_at(draw(stage), 110, 70), 90, 130);
}

static void far_from_its_neck_a_fused_bar_is_the_plain_one(struct stage *stage) {
    static const pel_rect bars[] = {{4.5F, 50.25F, 150, 36}, {70, 4, 36, 104}};
    static const pel_rect buttons[] = {{156, 50, 34, 36}, {70, 110, 36, 32}};
    static const pel_box far[] = {{0, 0, 120, HEIGHT}, {0, 0, WIDTH, 70}};
    for (size_t i = 0; i < COUNT_OF(bars); i++) {
        remove_nodes(stage);
        add_wallpaper(stage);
        start_merging(stage, 0.01F);
        const pel_rect rects[] = {bars[i], buttons[i]};
        for (int member = 0; member < 2; member++) {
            pel_node *pane = add_glass(stage, rects[member], PEL_PRESET_CLEAR);
            OK(pel_node_set_radius(pane, 18));
            OK(pel_node_set_snap(pane, false));
        }
        const struct surface *apart = snapshot(stage);
        OK(pel_node_set_merge(stage->parent, 12));
        EXPECT_WITHIN(surface_difference(draw(stage), apart, far[i]), 0, 2);
        EXPECT_AT_LEAST(surface_difference(draw(stage), apart, SCREEN_BOX), 20);
    }
}

static void drops_that_are_far_apart_are_drawn_as_if_unmerged(struct stage *stage) {
    add_wallpaper(stage);
    start_merging(stage, 16);
    OK(pel_node_set_radius(add_glass(stage, (pel_rect){10, 10, 60, 60}, PEL_PRESET_REGULAR), 20));
    OK(pel_node_set_radius(add_glass(stage, (pel_rect){110, 70, 70, 60}, PEL_PRESET_REGULAR), 30));
    struct surface *merged = snapshot(stage);
    OK(pel_node_set_merge(stage->parent, 0));
    OK(pel_node_set_shared_backdrop(stage->parent, true));
    surface_expect_same(draw(stage), merged, "without the merge");
}

int main(void) {
    static const struct test tests[] = {
        TEST(corners_are_superellipses),
        TEST(a_mask_s_alpha_is_coverage_and_follows_its_damage),
        TEST(glass_on_a_path_is_like_glass_on_the_same_radii),
        TEST(refraction_has_no_crease_along_the_medial_axis),
        TEST(a_pane_of_one_pixel_changes_only_that),
        TEST(a_pane_far_off_screen_costs_nothing),
        TEST(drops_fuse_by_a_smooth_minimum),
        TEST(a_chain_fuses_up_to_the_limit_and_the_rest_stay_apart),
        TEST(merged_panes_take_what_they_lack_from_the_first),
        TEST(glass_bends_evenly_in_the_faint_part_of_a_mask),
        TEST(far_from_its_neck_a_fused_bar_is_the_plain_one),
        TEST(drops_that_are_far_apart_are_drawn_as_if_unmerged),
    };
    return stage_run(tests, COUNT_OF(tests));
}
