/* Themes are handed down, cost no memory, and can turn effects off. */
#include "support/stage.h"

static const pel_rect pane_rect = {20, 20, 150, 100};
static const pel_box middle = {50, 50, 140, 90};

static pel_node *enter_group(struct stage *stage) {
    stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
    return stage->parent;
}

static void the_nearest_group_that_sets_a_key_decides_it(struct stage *stage) {
    pel_node *outer = enter_group(stage), *inner = enter_group(stage);
    pel_node *leaf = add_rect(stage, SCREEN, RED);
    for (pel_theme_key key = PEL_THEME_DARK; key <= PEL_THEME_EFFECTS; key++) {
        bool usual = key == PEL_THEME_EFFECTS;
        EXPECT(pel_node_theme(leaf, key) == usual);
        OK(pel_node_set_theme(outer, key, !usual));
        EXPECT(pel_node_theme(leaf, key) != usual && pel_node_theme(stage->root, key) == usual);
        OK(pel_node_set_theme(inner, key, usual));
        EXPECT(pel_node_theme(leaf, key) == usual && pel_node_theme(outer, key) != usual);
        OK(pel_node_unset_theme(inner, key));
        EXPECT(pel_node_theme(leaf, key) != usual);
    }
    OK(pel_node_place(leaf, stage->root, NULL));
    EXPECT(!pel_node_theme(leaf, PEL_THEME_DARK));
}

static void the_dark_theme_makes_regular_dark(struct stage *stage) {
    add_wallpaper(stage);
    add_glass(stage, pane_rect, PEL_PRESET_REGULAR_DARK);
    struct surface *dark = snapshot(stage);
    OK(pel_style_set_preset(stage->style, PEL_PRESET_REGULAR));
    EXPECT_AT_LEAST(surface_difference(draw(stage), dark, middle), 50);
    OK(pel_node_set_theme(stage->root, PEL_THEME_DARK, true));
    surface_expect_same(draw(stage), dark, "in the dark theme");
}

static void a_style_without_a_preset_builds_on_its_group_s(struct stage *stage) {
    add_wallpaper(stage);
    pel_node *outer = enter_group(stage);
    enter_group(stage);
    pel_node *pane = add_glass(stage, pane_rect, PEL_PRESET_THICK);
    pel_style *thick = stage->style, *own = NULL;
    struct surface *plain = snapshot(stage);
    OK(pel_style_set_color(thick, PEL_STYLE_TINT, SHADE));
    struct surface *tinted = snapshot(stage);

    OK(pel_node_set_style(pane, NULL));
    OK(pel_node_set_style(outer, thick));
    surface_expect_same(draw(stage), tinted, "with the group's style");
    OK(pel_style_unset(thick, PEL_STYLE_TINT));
    surface_expect_same(draw(stage), plain, "after an edit of the group's style");
    OK(pel_style_create(stage->scene, PEL_PRESET_NONE, &own));
    OK(pel_style_set_color(own, PEL_STYLE_TINT, SHADE));
    OK(pel_node_set_style(pane, own));
    surface_expect_same(draw(stage), tinted, "with its own tint");
}

/* How much the middle of a pane differs between a black backdrop and a white one. */
static int transparency(struct stage *stage, pel_node *ground) {
    OK(pel_node_set_color(ground, CLEAR));
    struct surface *over_black = snapshot(stage);
    OK(pel_node_set_color(ground, WHITE));
    return surface_difference(draw(stage), over_black, middle);
}

static void accessibility_hides_more_of_the_backdrop(struct stage *stage) {
    pel_node *ground = add_rect(stage, SCREEN, WHITE);
    add_glass(stage, pane_rect, PEL_PRESET_REGULAR);
    int usual = transparency(stage, ground);
    EXPECT_AT_LEAST(channel(surface_get(stage->view.shown, 90, 20), 1), 200);
    OK(pel_node_set_theme(stage->root, PEL_THEME_INCREASE_CONTRAST, true));
    EXPECT_WITHIN(transparency(stage, ground), 1, 0.7 * usual);
    EXPECT_WITHIN(channel(surface_get(stage->view.shown, 90, 20), 1), 0, 100);
    OK(pel_node_unset_theme(stage->root, PEL_THEME_INCREASE_CONTRAST));
    OK(pel_node_set_theme(stage->root, PEL_THEME_REDUCE_TRANSPARENCY, true));
    EXPECT_WITHIN(transparency(stage, ground), 1, 40);
}

static void without_effects_no_backdrop_is_read_and_no_field_built(struct stage *stage) {
    add_wallpaper(stage);
    pel_node *dot = add_rect(stage, (pel_rect){60, 60, 1, 1}, RED);
    pel_node *group = enter_group(stage);
    pel_node *pane = add_glass(stage, pane_rect, PEL_PRESET_THICK);
    with_path(stage, add_glass(stage, SCREEN, PEL_PRESET_REGULAR), "M0 0H90L40 80");
    add_blur(stage, (pel_rect){40, 40, 90, 90}, 8);
    OK(pel_node_set_theme(group, PEL_THEME_EFFECTS, false));
    struct surface *by_theme = snapshot(stage);
    pel_stats stats = stage->view.stats;
    EXPECT_EQUAL(stats.backdrops + stats.blurred_px + stats.backdrop_bytes, 0);
    EXPECT_EQUAL(stats.fields_built + stats.degraded, 0);
    EXPECT_EQUAL(pane_stats(stage, pane).input_scale, 0);
    OK(pel_node_set_color(dot, WHITE));
    EXPECT_EQUAL(draw_stats(stage).damage_px, 1);

    OK(pel_node_set_color(dot, RED));
    OK(pel_node_set_theme(group, PEL_THEME_EFFECTS, true));
    expect_cold(stage);
    EXPECT(stage->view.stats.blurred_px > 0 && stage->view.stats.fields_built == 1);
    OK(pel_renderer_set_effects(stage->view.renderer, false));
    EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NOW);
    surface_expect_same(draw(stage), by_theme, "with the renderer's effects off");
}

static void without_effects_a_pane_is_a_tinted_surface_with_a_rim(struct stage *stage) {
    OK(pel_renderer_set_effects(stage->view.renderer, false));
    add_glass(stage, pane_rect, PEL_PRESET_REGULAR);
    OK(pel_style_set_color(stage->style, PEL_STYLE_TINT, (pel_color){1, 0, 0, 0.4F}));
    const struct surface *picture = draw(stage);
    EXPECT_WITHIN(channel(surface_get(picture, 90, 70), 2), 0.4 * 255, 254);
    EXPECT_EQUAL(channel(surface_get(picture, 90, 70), 1), 0);
    EXPECT_AT_LEAST(channel(surface_get(picture, 90, 20), 1), 30);
}

static void nest_themes(struct stage *stage, int count, int round) {
    for (int i = 0; i < count; i++) {
        stage->parent = i % 50 == 0 ? stage->root : stage->parent;
        pel_node *group = enter_group(stage);
        OK(pel_node_set_theme(group, PEL_THEME_DARK + i % 4, (i + round) % 3 == 0));
        OK(pel_node_set_sampling(group, PEL_SAMPLING_FIXED, 1.0F / (float)(1 + i + round)));
        OK(pel_style_create(stage->scene, PEL_PRESET_NONE, &stage->style));
        OK(pel_style_set_number(stage->style, PEL_STYLE_LIFT, (float)(i + round) / 20000));
        OK(pel_node_set_style(group, stage->style));
        pel_style_destroy(stage->style);
        if (i % 50 == 49) {
            add_node(stage, PEL_NODE_GLASS, (pel_rect){i % 170, i % 120, 12, 12});
        }
    }
    draw(stage);
    remove_nodes(stage);
    draw(stage);
}

static void ten_thousand_themes_in_turn_leave_memory_where_it_began(struct stage *stage) {
    nest_themes(stage, 50, 0);
    OK(pel_renderer_trim(stage->view.renderer));
    size_t before = stage->heap.bytes;
    for (int round = 0; round < 200; round++) {
        nest_themes(stage, 50, round);
    }
    OK(pel_renderer_trim(stage->view.renderer));
    EXPECT_EQUAL(stage->heap.bytes, before);
}

static void ten_thousand_themes_at_once_leave_memory_where_it_began(struct stage *stage) {
    nest_themes(stage, 50, 0);
    OK(pel_renderer_trim(stage->view.renderer));
    size_t before = stage->heap.bytes;
    nest_themes(stage, 10000, 0);
    OK(pel_renderer_trim(stage->view.renderer));
    EXPECT_WITHIN(stage->heap.bytes, 0, before);
}

int main(void) {
    static const struct test tests[] = {
        TEST(the_nearest_group_that_sets_a_key_decides_it),
        TEST(the_dark_theme_makes_regular_dark),
        TEST(a_style_without_a_preset_builds_on_its_group_s),
        TEST(accessibility_hides_more_of_the_backdrop),
        TEST(without_effects_no_backdrop_is_read_and_no_field_built),
        TEST(without_effects_a_pane_is_a_tinted_surface_with_a_rim),
        TEST(ten_thousand_themes_in_turn_leave_memory_where_it_began),
        TEST(ten_thousand_themes_at_once_leave_memory_where_it_began),
    };
    return stage_run(tests, COUNT_OF(tests));
}
