/* Nearest filtering in motion, and the frame that settles it. */
#include "support/stage.h"

#define QUIET_NS 100000000

static pel_node *add_card(struct stage *stage) {
    view_set_quality(&stage->view, (struct view_quality){.motion_filter = PEL_FILTER_NEAREST});
    add_wallpaper(stage);
    pel_node *card = add_image(stage, (pel_rect){10, 10, 120, 90},
                               new_picture(stage, 170, 130, (struct layout){0}));
    OK(pel_node_set_radius(card, 12));
    return card;
}

/* The shown picture is what the card would give with this as its own filter. */
static void expect_filter(struct stage *stage, pel_node *card, pel_filter filter) {
    struct view_setup plain = {.options = stage->view.setup.options};
    EXPECT_EQUAL(stage->view.stats.filter_nearest, filter == PEL_FILTER_NEAREST);
    EXPECT_EQUAL(stage->view.stats.filter_smooth, filter == PEL_FILTER_SMOOTH);
    EXPECT_EQUAL(stage->view.stats.degraded, 0);
    OK(pel_node_set_filter(card, filter));
    surface_expect_same(stage->view.shown, keep(stage, draw_cold(stage->scene, &plain)),
                        "with that filter");
    OK(pel_node_set_filter(card, PEL_FILTER_SMOOTH));
}

static void the_default_is_smooth_with_no_frame_to_come(struct stage *stage) {
    pel_node *card = add_card(stage);
    use_view(stage, (struct view_setup){0});
    draw(stage);
    move_to(card, 20, 20);
    OK(pel_node_set_moving(card, true));
    draw(stage);
    EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NEVER);
    expect_filter(stage, card, PEL_FILTER_SMOOTH);
}

static void a_card_is_nearest_for_100_ms_after_it_moves_or_grows(struct stage *stage) {
    static const pel_rect rects[] = {{11, 10, 120, 90}, {11, 10, 131, 90}};
    pel_node *card = add_card(stage);
    draw(stage);
    expect_filter(stage, card, PEL_FILTER_SMOOTH);
    for (size_t i = 0; i < COUNT_OF(rects); i++) {
        int64_t moved_at = stage->view.time_ns;
        OK(pel_node_set_rect(card, rects[i]));
        draw(stage);
        expect_filter(stage, card, PEL_FILTER_NEAREST);
        stage->view.time_ns = moved_at + QUIET_NS;
        pel_stats stats = draw_stats(stage);
        EXPECT(stats.filter_nearest == 1 && stats.damage_px == 0);
        EXPECT(pel_renderer_next_due(stage->view.renderer) == moved_at + QUIET_NS + 1);
        view_settle(&stage->view);
        EXPECT_WITHIN(stage->view.stats.damage_px, 1, rects[i].width * rects[i].height);
        expect_filter(stage, card, PEL_FILTER_SMOOTH);
    }
}

static void the_direct_and_the_cached_path_both_go_nearest(struct stage *stage) {
    pel_node *card = add_card(stage);
    draw(stage);
    for (int step = 1; step <= 16; step++) {
        bool resizing = step <= 8;
        check_context("step %d", step);
        OK(pel_node_set_rect(card, (pel_rect){step, 10, resizing ? 120 + step : 128, 90}));
        pel_stats stats = draw_stats(stage);
        EXPECT(!resizing || stats.scaled_fallbacks == 1);
        EXPECT(step < 14 || stats.scaled_hits == 1);
        expect_filter(stage, card, PEL_FILTER_NEAREST);
    }
    view_settle(&stage->view);
    expect_filter(stage, card, PEL_FILTER_SMOOTH);
}

static void a_group_carries_its_motion_to_its_images(struct stage *stage) {
    pel_node *card = add_card(stage);
    pel_node *group = add_node(stage, PEL_NODE_GROUP, SCREEN);
    OK(pel_node_place(card, group, NULL));
    OK(pel_node_set_moving(group, true));
    for (int i = 0; i < 2; i++, stage->view.time_ns += 10 * QUIET_NS) {
        draw(stage);
        EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NEVER);
        expect_filter(stage, card, PEL_FILTER_NEAREST);
    }
    OK(pel_node_set_moving(group, false));
    draw(stage);
    expect_filter(stage, card, PEL_FILTER_SMOOTH);
    move_to(group, 5, 5);
    draw(stage);
    expect_filter(stage, card, PEL_FILTER_NEAREST);
}

static void new_pixels_are_not_motion(struct stage *stage) {
    pel_node *card = add_card(stage);
    draw(stage);
    OK(pel_image_damage(stage->image, NULL, 0));
    OK(pel_node_set_opacity(card, 0.5F));
    draw(stage);
    expect_filter(stage, card, PEL_FILTER_SMOOTH);
}

static void it_settles_after_the_clock_runs_backwards_or_out(struct stage *stage) {
    static const int64_t times[] = {0, INT64_MAX - 3 * FRAME_NS};
    pel_node *card = add_card(stage);
    draw(stage);
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        stage->view.time_ns = times[i];
        move_to(card, (float)i, 0);
        EXPECT_EQUAL(draw_stats(stage).filter_nearest, 1);
        EXPECT(pel_renderer_next_due(stage->view.renderer) > times[i]);
        stage->view.time_ns = i ? INT64_MIN : -1;
        draw(stage);
        EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NEVER);
        expect_filter(stage, card, PEL_FILTER_SMOOTH);
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(the_default_is_smooth_with_no_frame_to_come),
        TEST(a_card_is_nearest_for_100_ms_after_it_moves_or_grows),
        TEST(the_direct_and_the_cached_path_both_go_nearest),
        TEST(a_group_carries_its_motion_to_its_images),
        TEST(new_pixels_are_not_motion),
        TEST(it_settles_after_the_clock_runs_backwards_or_out),
    };
    return stage_run(tests, COUNT_OF(tests));
}
