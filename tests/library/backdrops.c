/* Backdrops are shared, streamed or kept as suits the frame, and the picture is the same. */
#include <math.h>

#include "support/stage.h"

enum {
    LARGE = 1216
};

static void panes_that_do_not_see_each_other_share_a_backdrop(struct stage *stage) {
    add_wallpaper(stage);
    pel_image *wallpaper = stage->image;
    pel_node *first = add_blur(stage, (pel_rect){4, 4, 50, 60}, 4);
    pel_node *label = add_rect(stage, (pel_rect){10, 10, 20, 8}, WHITE);
    pel_node *second = add_blur(stage, (pel_rect){110, 4, 50, 60}, 4);
    EXPECT_EQUAL(draw_stats(stage).backdrops, 1);
    float before = 0, after = 0;
    OK(pel_renderer_luminance(stage->view.renderer, second, &before));

    /* Something comes between the two, under a corner of the second. */
    OK(pel_node_set_rect(label, (pel_rect){108, 2, 3, 3}));
    expect_cold(stage);
    OK(pel_renderer_luminance(stage->view.renderer, second, &after));
    EXPECT(fabsf(after - before) < 0.005F);
    OK(pel_image_damage(wallpaper, NULL, 0));
    EXPECT_EQUAL(draw_stats(stage).backdrops, 2);

    move_to(label, 10, 10);
    OK(pel_image_damage(wallpaper, NULL, 0));
    EXPECT_EQUAL(draw_stats(stage).backdrops, 1);
    OK(pel_node_destroy(first));
    expect_cold(stage);
    OK(pel_renderer_luminance(stage->view.renderer, second, &after));
    EXPECT(after == before);
}

/* The first pane sees its group's children before they fade, and the second after. */
static void a_fade_between_two_panes_keeps_their_backdrops_apart(struct stage *stage) {
    pel_node *group = stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
    add_wallpaper(stage);
    add_blur(stage, (pel_rect){4, 4, 40, 60}, 4);
    stage->parent = stage->root;
    add_blur(stage, (pel_rect){110, 4, 50, 60}, 4);
    EXPECT_EQUAL(draw_stats(stage).backdrops, 1);
    uint32_t whole = surface_get(draw(stage), 130, 30);
    OK(pel_node_set_opacity(group, 0.5F));
    EXPECT_EQUAL(draw_stats(stage).backdrops, 1);
    EXPECT_WITHIN(surface_get(draw(stage), 130, 30) & 0xff, (whole & 0xff) / 2.0 - 1.5,
                  (whole & 0xff) / 2.0 + 2);
}

static pel_node *add_large_pane(struct stage *stage, pel_preset preset, struct surface **video) {
    *video = new_picture(stage, LARGE, LARGE, (struct layout){0});
    use_view(stage, (struct view_setup){.options = {.width = LARGE, .height = LARGE},
                                        .quality = {PEL_SAMPLING_FIXED, .fraction = 1}});
    add_image(stage, (pel_rect){0, 0, LARGE, LARGE}, *video);
    pel_node *pane = add_glass(stage, (pel_rect){8, 8, LARGE - 16, LARGE - 16}, preset);
    OK(pel_node_set_radius(pane, 40));
    return pane;
}

static void a_large_backdrop_is_streamed_while_it_changes_and_then_kept(struct stage *stage) {
    struct surface *video = NULL;
    add_large_pane(stage, PEL_PRESET_REGULAR, &video);
    pel_image *image = stage->image;
    add_glass(stage, (pel_rect){200, 200, 90, 40}, PEL_PRESET_CLEAR);
    pel_node *caret = add_rect(stage, (pel_rect){400, 400, 2, 20}, WHITE);
    uint64_t kept = draw_stats(stage).backdrop_bytes;
    for (int frame = 0; frame < 3; frame++) {
        OK(pel_image_damage(image, NULL, 0));
        expect_cold(stage);
        EXPECT_WITHIN(stage->view.stats.backdrop_bytes, 1, (double)kept / 8);
    }
    for (int frame = 0; frame < 12; frame++) {
        OK(pel_node_set_visible(caret, frame % 2));
        draw(stage);
    }
    EXPECT_EQUAL(stage->view.stats.blurred_px, 0);
    expect_cold(stage);
}

static void a_streamed_pane_still_has_a_luminance(struct stage *stage) {
    struct surface *video = NULL;
    pel_node *pane = add_large_pane(stage, PEL_PRESET_CLEAR, &video);
    draw(stage);
    surface_fill(video, (pel_box){0, 0, LARGE, LARGE}, grey(200));
    surface_fill(video, (pel_box){0, 0, LARGE, LARGE / 2}, grey(40));
    OK(pel_image_damage(stage->image, NULL, 0));
    EXPECT_WITHIN(draw_stats(stage).backdrop_bytes, 1, LARGE * LARGE / 16.0);
    float luminance = 0;
    OK(pel_renderer_luminance(stage->view.renderer, pane, &luminance));
    EXPECT(fabsf(luminance - 120.0F / 255) < 0.005F);
}

static void a_backdrop_that_does_not_fit_is_streamed_and_not_simplified(struct stage *stage) {
    struct surface *video = NULL;
    add_large_pane(stage, PEL_PRESET_REGULAR, &video);
    OK(pel_renderer_set_memory_limit(stage->view.renderer, LARGE * (size_t)LARGE * 2));
    for (int frame = 0; frame < 4; frame++) {
        OK(pel_image_damage(stage->image, &(pel_box){20, 20, 60, 60}, 1));
        expect_cold(stage);
        EXPECT_EQUAL(stage->view.stats.degraded, 0);
    }
    EXPECT_EQUAL(stage->view.stats.allocations, 0);
}

int main(void) {
    static const struct test tests[] = {
        TEST(panes_that_do_not_see_each_other_share_a_backdrop),
        TEST(a_fade_between_two_panes_keeps_their_backdrops_apart),
        TEST(a_large_backdrop_is_streamed_while_it_changes_and_then_kept),
        TEST(a_streamed_pane_still_has_a_luminance),
        TEST(a_backdrop_that_does_not_fit_is_streamed_and_not_simplified),
    };
    return stage_run(tests, COUNT_OF(tests));
}
