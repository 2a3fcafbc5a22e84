/* Blur and glass have the right values, and none of the usual flaws. */
#include "support/ideal.h"

static struct ideal ideal;

static void blur_is_a_gaussian_mirrored_at_the_edges(struct stage *stage) {
    static const float sigmas[] = {0, 0.6F, 1, 2, 3.3F, 4, 6, 8.5F, 16, 23, 40};
    struct surface *wallpaper = add_wallpaper(stage);
    for (size_t i = 0; i < COUNT_OF(sigmas); i++) {
        pel_node *pane = add_blur(stage, SCREEN, sigmas[i]);
        ideal_load(&ideal, wallpaper);
        ideal_blur(&ideal, sigmas[i]);
        check_context("sigma %g", sigmas[i]);
        EXPECT_AT_LEAST(ideal_psnr(&ideal, draw(stage), SCREEN_BOX), 48);
        OK(pel_node_destroy(pane));
    }
}

static void neutral_panes_are_invisible(struct stage *stage) {
    add_wallpaper(stage);
    struct surface *wanted = snapshot(stage);
    add_node(stage, PEL_NODE_BLUR, SCREEN);
    OK(pel_node_set_radius(add_glass(stage, (pel_rect){9, 9, 99, 77}, PEL_PRESET_NONE), 20));
    surface_expect_same(draw(stage), wanted, "under neutral panes");
}

static void glass_without_a_style_is_regular(struct stage *stage) {
    struct surface *wallpaper = add_wallpaper(stage);
    pel_node *pane = add_glass(stage, (pel_rect){9, 9, 150, 77}, PEL_PRESET_REGULAR);
    struct surface *wanted = snapshot(stage);
    EXPECT_AT_LEAST(surface_difference(wanted, wallpaper, SCREEN_BOX), 40);
    OK(pel_node_set_style(pane, NULL));
    surface_expect_same(draw(stage), wanted, "without a style");
}

static void flat_colours_have_no_halo_at_the_screen_s_edges(struct stage *stage) {
    static const pel_rect rects[] = {{0, 0, WIDTH, HEIGHT},
                                     {-9, 30, 60, 60},
                                     {50, -20, 80, 50},
                                     {150, 30, 42, 70},
                                     {20, 100, 90, 70}};
    static const float sigmas[] = {0.7F, 3, 11, 37, 300};
    static const pel_color colors[] = {
        {1, 1, 1, 1}, {0.9F, 0.31F, 0.004F, 1}, {0.2F, 1, 0.6F, 0.5F}};
    use_view(stage, (struct view_setup){.layout.format = PEL_FORMAT_ARGB8888});
    for (int i = 0; i < 25; i++) {
        check_context("case %d", i);
        OK(pel_scene_set_background(stage->scene, colors[i % 3]));
        struct surface *wanted = snapshot(stage);
        add_blur(stage, rects[i / 5], sigmas[i % 5]);
        OK(pel_node_set_radius(add_glass(stage, rects[i / 5], PEL_PRESET_NONE), 12));
        OK(pel_style_set_number(stage->style, PEL_STYLE_BLUR, sigmas[i % 5]));
        OK(pel_style_set_number(stage->style, PEL_STYLE_PROFILE, (float)(i % 2)));
        OK(pel_style_set_number(stage->style, PEL_STYLE_BAND, 14));
        OK(pel_style_set_number(stage->style, PEL_STYLE_DEPTH, 25));
        surface_expect_same(draw(stage), wanted, "flat colour");
        remove_nodes(stage);
    }
}

static void panes_with_a_shared_backdrop_show_no_seam(struct stage *stage) {
    add_wallpaper(stage);
    stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
    OK(pel_node_set_shared_backdrop(stage->parent, true));
    pel_node *left = add_blur(stage, (pel_rect){10, 20, 170, 90}, 7);
    pel_node *right = add_blur(stage, (pel_rect){0}, 7);
    struct surface *one = snapshot(stage);
    for (int width = 70; width < 87; width++) {
        OK(pel_node_set_rect(left, (pel_rect){10, 20, width, 90}));
        OK(pel_node_set_rect(right, (pel_rect){10 + width, 20, 170 - width, 90}));
        EXPECT_WITHIN(surface_difference(draw(stage), one, SCREEN_BOX), 0, 1);
    }
    OK(pel_node_set_shared_backdrop(stage->parent, false));
    EXPECT_AT_LEAST(surface_difference(draw(stage), one, SCREEN_BOX), 2);
}

static void expect_no_shimmer(struct stage *stage, const float *sigmas, size_t count, int levels) {
    struct surface *lines = new_picture(stage, WIDTH, 2 * HEIGHT, (struct layout){0});
    for (int y = 0; y < lines->height; y++) {
        surface_fill(lines, (pel_box){0, y, WIDTH, y + 1},
                     grey(y % 7 == 0 || y % 31 == 0 ? 0 : 255));
    }
    pel_node *page = add_image(stage, (pel_rect){0, 0, WIDTH, 2 * HEIGHT}, lines);
    struct surface *realigned = snapshot(stage);
    for (size_t i = 0; i < count; i++) {
        pel_node *pane = add_blur(stage, SCREEN, sigmas[i]);
        move_to(page, 0, 0);
        struct surface *first = snapshot(stage);
        for (int shift = 1; shift <= 16; shift++) {
            check_context("sigma %g, shift %d", sigmas[i], shift);
            move_to(page, 0, (float)-shift);
            surface_copy(realigned, 0, shift, draw(stage), SCREEN_BOX);
            EXPECT_WITHIN(surface_difference(realigned, first, (pel_box){0, 60, WIDTH, 100}), 0,
                          levels);
        }
        OK(pel_node_destroy(pane));
    }
}

static void blur_does_not_shimmer_under_scrolling(struct stage *stage) {
    static const float sigmas[] = {2, 3, 4, 6, 8, 12};
    expect_no_shimmer(stage, sigmas, COUNT_OF(sigmas), 3);
}

/* The worst sigmas are those at which a level is first used. */
static void the_lowest_tier_hardly_shimmers(struct stage *stage) {
    static const float sigmas[] = {0, 1, 2, 2.2F, 2.9F, 3, 4.41F, 7.5F, 8.41F};
    OK(pel_node_set_sampling(stage->root, PEL_SAMPLING_FIXED, 0.25F));
    expect_no_shimmer(stage, sigmas, COUNT_OF(sigmas), 8);
}

static void nothing_changes_outside_a_pane_s_outline(struct stage *stage) {
    add_wallpaper(stage);
    struct surface *before = snapshot(stage);
    for (int i = 0; i < 32; i++) {
        float fraction = (float)i / 16;
        struct figure figure = {.outline = {{30 + fraction, 20 + 3 * fraction, 110 - fraction, 70},
                                            {500, 9 * fraction, 0, 33}}};
        pel_node *pane = i % 2 ? add_blur(stage, SCREEN, 6)
                               : add_glass(stage, SCREEN, PEL_PRESET_REGULAR + i / 2 % 6);
        dress_as(pane, &figure);
        OK(pel_node_set_sampling(pane, PEL_SAMPLING_FIXED, i % 3 ? 1 : 0.25F));
        const struct surface *after = draw(stage);
        EXPECT_AT_LEAST(surface_difference(after, before, SCREEN_BOX), 20);
        for (int j = 0; j < WIDTH * HEIGHT; j++) {
            int x = j % WIDTH, y = j / WIDTH;
            EXPECT_THAT(outline_distance(&figure.outline, x + 0.5, y + 0.5) < 0.5 ||
                            surface_get(after, x, y) == surface_get(before, x, y),
                        "case %d: (%d, %d) changed", i, x, y);
        }
        OK(pel_node_destroy(pane));
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(blur_is_a_gaussian_mirrored_at_the_edges),
        TEST(neutral_panes_are_invisible),
        TEST(glass_without_a_style_is_regular),
        TEST(flat_colours_have_no_halo_at_the_screen_s_edges),
        TEST(panes_with_a_shared_backdrop_show_no_seam),
        TEST(blur_does_not_shimmer_under_scrolling),
        TEST(the_lowest_tier_hardly_shimmers),
        TEST(nothing_changes_outside_a_pane_s_outline),
    };
    return stage_run(tests, COUNT_OF(tests));
}
