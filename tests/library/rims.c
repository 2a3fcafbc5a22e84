/* What happens at and around a pane's outline: its edge, its bend, a press, what it reads past its
 * rect, and the spread of its shadow. */
#include <stdlib.h>

#include "support/stage.h"

static const pel_color black = {0, 0, 0, 1};

static int green_at(const struct surface *picture, int x, int y) {
    return channel(surface_get(picture, x, y), 1);
}

static void every_preset_but_the_lens_has_an_edge_on_white_and_on_black(struct stage *stage) {
    static const int sides[4][2] = {{96, 40}, {96, 103}, {16, 72}, {175, 72}};
    for (int i = 0; i < 2 * PEL_PRESET_AUTO; i++) {
        const pel_preset preset = PEL_PRESET_REGULAR + i / 2;
        check_context("preset %d on %s", preset, i % 2 ? "white" : "black");
        remove_nodes(stage);
        add_rect(stage, SCREEN, i % 2 ? WHITE : black);
        OK(pel_node_set_radius(add_glass(stage, (pel_rect){16, 40, 160, 64}, preset), 32));
        for (int side = 0; side < 4 && preset != PEL_PRESET_LENS; side++) {
            EXPECT_AT_LEAST(
                abs(green_at(draw(stage), sides[side][0], sides[side][1]) - i % 2 * 255), 16);
        }
    }
}

static void a_small_pane_keeps_its_middle_flat(struct stage *stage) {
    add_wallpaper(stage);
    OK(pel_node_set_radius(add_glass(stage, (pel_rect){60, 50, 44, 44}, PEL_PRESET_CLEAR), 22));
    const pel_box middle = {72, 68, 92, 76};
    const struct surface *fitted = snapshot(stage);
    OK(pel_style_set_number(stage->style, PEL_STYLE_DEPTH, 0));
    const struct surface *flat = snapshot(stage);
    EXPECT_WITHIN(surface_difference(fitted, flat, middle), 0, 1);
    /* What the style itself sets stays as it is. */
    OK(pel_style_set_number(stage->style, PEL_STYLE_DEPTH, 24));
    OK(pel_style_set_number(stage->style, PEL_STYLE_BAND, 22));
    EXPECT_AT_LEAST(surface_difference(draw(stage), flat, middle), 10);
}

/* Of a column, from where the pane wholly covers it. */
static double ink_in_column(const struct surface *picture, int x) {
    double sum = 0;
    for (int y = x < 66 ? 42 : 40; y < 100; y++) {
        sum += green_at(picture, x, y) / 255.0;
    }
    return sum;
}

static void a_line_that_scrolls_through_the_rim_does_not_flash(struct stage *stage) {
    pel_node *line = add_rect(stage, (pel_rect){0, 0, WIDTH, 1}, WHITE);
    pel_node *pane = add_glass(stage, (pel_rect){6, 40, 180, 200}, PEL_PRESET_NONE);
    OK(pel_node_set_radius(pane, 60));
    OK(pel_style_set_number(stage->style, PEL_STYLE_PROFILE, PEL_PROFILE_SNELL));
    OK(pel_style_set_number(stage->style, PEL_STYLE_BAND, 30));
    OK(pel_style_set_number(stage->style, PEL_STYLE_DEPTH, 30));
    /* One column crosses the straight side, and one a corner. */
    for (int x = 56; x <= 96; x += 40) {
        double before = INFINITY;
        for (int y = 64; y > 12; y--) {
            check_context("column %d, line at %d", x, y);
            move_to(line, 0, (float)y);
            const double ink = ink_in_column(draw(stage), x);
            EXPECT_WITHIN(ink, 0, before + 0.25);
            before = ink;
        }
    }
}

static void a_lens_makes_no_strong_colours_of_fine_lines(struct stage *stage) {
    struct surface *page = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        surface_set(page, i % WIDTH, i / WIDTH, grey(i % WIDTH % 5 && i / WIDTH % 7 ? 255 : 0));
    }
    add_image(stage, SCREEN, page);
    OK(pel_node_set_radius(add_glass(stage, (pel_rect){36, 12, 120, 120}, PEL_PRESET_LENS), 60));
    const struct surface *picture = draw(stage);
    int greatest = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint32_t pixel = surface_get(picture, i % WIDTH, i / WIDTH);
        const int fringe = abs(channel(pixel, 0) - channel(pixel, 2));
        greatest = fringe > greatest ? fringe : greatest;
    }
    EXPECT_WITHIN(greatest, 20, 70);
}

static void a_press_swells_the_picture_and_burns_nothing_out(struct stage *stage) {
    add_rect(stage, SCREEN, (pel_color){0.9F, 0.9F, 0.9F, 1});
    add_rect(stage, (pel_rect){88, 0, 16, HEIGHT}, black);
    pel_node *pane = add_glass(stage, (pel_rect){16, 32, 160, 80}, PEL_PRESET_NONE);
    OK(pel_node_set_press(pane, (pel_point){80, 40}, 1));
    const struct surface *picture = draw(stage);
    EXPECT_WITHIN(green_at(picture, 96, 72), 60, 90);
    EXPECT_WITHIN(green_at(picture, 87, 72), 60, 90);
    EXPECT_WITHIN(green_at(picture, 110, 72), 230, 240);
}

static void a_contained_pane_reads_only_its_own_rect(struct stage *stage) {
    const pel_box box = {30, 40, 161, 103};
    const pel_rect rect = {30, 40, 131, 63};
    pel_node *ground = add_rect(stage, SCREEN, black);
    add_image(stage, rect, new_picture(stage, 131, 63, (struct layout){0}));
    for (pel_preset preset = PEL_PRESET_NONE; preset <= PEL_PRESET_AUTO; preset++) {
        check_context("preset %d", preset);
        pel_node *pane = preset ? add_glass(stage, rect, preset) : add_blur(stage, rect, 12);
        OK(pel_node_set_contained(pane, true));
        OK(pel_node_set_color(ground, black));
        const struct surface *on_black = snapshot(stage);
        OK(pel_node_set_color(ground, WHITE));
        EXPECT_EQUAL(draw_stats(stage).blurred_px, 0);
        EXPECT_EQUAL(surface_difference(draw(stage), on_black, box), 0);
        expect_cold(stage);
        OK(pel_node_destroy(pane));
    }
}

/* It is what the same blur makes of a screen that holds only that rect. */
static void a_contained_blur_mirrors_at_its_edges(struct stage *stage) {
    struct surface *picture = new_picture(stage, 131, 63, (struct layout){0});
    const pel_rect rect = {29, 41, 131, 63};
    add_image(stage, rect, picture);
    OK(pel_node_set_contained(add_blur(stage, rect, 9), true));
    struct surface *part = keep(stage, surface_create(131, 63, (struct layout){0}));
    surface_copy(part, 0, 0, draw(stage), (pel_box){29, 41, 160, 104});
    struct surface *alone = keep(stage, surface_clone(picture));
    const pel_drawing blur = {sizeof blur, {0, 0, 131, 63}, .sigma = 9};
    OK(pel_blur(NULL, &alone->pixels, &blur));
    EXPECT_EQUAL(surface_difference(part, alone, surface_box(part)), 0);
}

static void a_spread_shadow_is_that_of_a_larger_node(struct stage *stage) {
    const pel_box beside = {0, 0, 60, HEIGHT};
    add_rect(stage, SCREEN, WHITE);
    pel_node *node = add_rect(stage, SCREEN, RED);
    OK(pel_node_set_shadow(node, 4, (pel_point){-20, 0}, black));
    for (int i = 0; i < 2; i++) {
        const float spread = i == 0 ? 9 : -5;
        OK(pel_node_set_shadow_spread(node, 0));
        OK(pel_node_set_rect(
            node, (pel_rect){70 - spread, 40 - spread, 80 + 2 * spread, 60 + 2 * spread}));
        OK(pel_node_set_radius(node, 12 + spread));
        const struct surface *larger = snapshot(stage);
        OK(pel_node_set_rect(node, (pel_rect){70, 40, 80, 60}));
        OK(pel_node_set_radius(node, 12));
        EXPECT_AT_LEAST(surface_difference(draw(stage), larger, beside), 50);
        OK(pel_node_set_shadow_spread(node, spread));
        EXPECT_EQUAL(surface_difference(draw(stage), larger, beside), 0);
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(every_preset_but_the_lens_has_an_edge_on_white_and_on_black),
        TEST(a_small_pane_keeps_its_middle_flat),
        TEST(a_line_that_scrolls_through_the_rim_does_not_flash),
        TEST(a_lens_makes_no_strong_colours_of_fine_lines),
        TEST(a_press_swells_the_picture_and_burns_nothing_out),
        TEST(a_contained_pane_reads_only_its_own_rect),
        TEST(a_contained_blur_mirrors_at_its_edges),
        TEST(a_spread_shadow_is_that_of_a_larger_node),
    };
    return stage_run(tests, COUNT_OF(tests));
}
