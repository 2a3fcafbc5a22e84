/* What panes have besides their material: progression, noise, press, materialize and luminance. */
#include <stdlib.h>

#include "support/judge.h"

static const pel_rect pane_rect = {20, 20, 150, 100};
static const pel_box pane_box = {20, 20, 170, 120};

static int green_at(const struct surface *surface, int x, int y) {
    return channel(surface_get(surface, x, y), 1);
}

/* Each pixel comes from the Gaussian of its own sigma, to the nearest of many steps. */
static struct model progressive_model(const struct surface *below, double sigma, bool radial) {
    const int steps = 48;
    struct model sharp = model_of(below), model = model_of(below);
    for (int step = 0; step <= steps; step++) {
        struct model blurred = model_blur(&sharp, sigma * step / steps, sigma * step / steps);
        for (int i = 0; i < 3 * WIDTH * HEIGHT; i++) {
            int x = i / 3 % WIDTH, y = i / 3 / WIDTH;
            double way = radial ? hypot(x + 0.5 - WIDTH / 2.0, y + 0.5) : y + 0.5;
            if (lround(fmin(way / HEIGHT, 1) * steps) == step) {
                model.levels[i] = blurred.levels[i];
            }
        }
        free(blurred.levels);
    }
    free(sharp.levels);
    return model;
}

static void a_progressive_blur_grows_from_sharp_to_its_whole_sigma(struct stage *stage) {
    const float sigma = 9;
    struct surface *wallpaper = add_wallpaper(stage);
    pel_node *pane = add_blur(stage, SCREEN, sigma);
    for (int i = 0; i < 4; i++) {
        bool radial = i % 2, lowest = i / 2;
        check_context("radial %d, lowest tier %d", radial, lowest);
        OK(pel_node_set_sampling(pane, PEL_SAMPLING_FIXED, lowest ? 0.25F : 1));
        OK(pel_node_set_progression(pane, radial ? PEL_PROGRESSION_RADIAL : PEL_PROGRESSION_LINEAR,
                                    (pel_point){0.5F, 0}, (pel_point){0.5F, 1}));
        EXPECT_AT_LEAST(
            judge_model(progressive_model(wallpaper, sigma, radial), draw(stage), SCREEN_BOX), 38);
    }
}

static void a_progressive_blur_has_no_step_and_is_held_past_its_ends(struct stage *stage) {
    add_rect(stage, (pel_rect){WIDTH / 2.0F, 0, WIDTH, HEIGHT}, WHITE);
    struct surface *sharp = snapshot(stage);
    pel_node *pane = add_blur(stage, SCREEN, 14);
    struct surface *whole = snapshot(stage);
    OK(pel_node_set_progression(pane, PEL_PROGRESSION_LINEAR, (pel_point){0, 0.125F},
                                (pel_point){0, 0.875F}));
    const struct surface *picture = draw(stage);
    EXPECT_EQUAL(surface_difference(picture, sharp, (pel_box){0, 0, WIDTH, HEIGHT / 8}), 0);
    EXPECT_WITHIN(surface_difference(picture, whole, (pel_box){0, HEIGHT * 7 / 8, WIDTH, HEIGHT}),
                  0, 1);
    for (int y = 1; y < HEIGHT; y++) {
        check_context("row %d", y);
        EXPECT_WITHIN(green_at(picture, WIDTH / 2 - 6, y) - green_at(picture, WIDTH / 2 - 6, y - 1),
                      -1, 4);
    }
}

static void noise_is_a_grey_grain_fixed_to_the_screen(struct stage *stage) {
    add_rect(stage, SCREEN, (pel_color){0.5F, 0.5F, 0.5F, 1});
    pel_node *pane = add_blur(stage, pane_rect, 3);
    OK(pel_style_set_number(stage->style, PEL_STYLE_NOISE, 0.2F));
    struct surface *first = snapshot(stage);
    double sum = 0, squares = 0, area = (double)box_area(pane_box);
    for (int y = pane_box.y0; y < pane_box.y1; y++) {
        for (int x = pane_box.x0; x < pane_box.x1; x++) {
            EXPECT_EQUAL(surface_get(first, x, y), grey(green_at(first, x, y)));
            sum += green_at(first, x, y) - 128;
            squares += pow(green_at(first, x, y) - 128, 2);
        }
    }
    EXPECT_WITHIN(sum / area, -1.5, 1.5);
    EXPECT_WITHIN(sqrt(squares / area), 4, 0.2 * 128);
    move_to(pane, 27, 23);
    EXPECT_EQUAL(surface_difference(draw(stage), first, (pel_box){27, 23, 170, 120}), 0);
}

static void a_press_lights_the_pane_around_the_finger(struct stage *stage) {
    add_rect(stage, SCREEN, SHADE);
    pel_node *pane = add_glass(stage, (pel_rect){10, 50, 170, 40}, PEL_PRESET_CLEAR);
    struct surface *idle = snapshot(stage);
    int before = green_at(idle, 40, 70);
    for (int quarters = 1; quarters <= 4; quarters++) {
        OK(pel_node_set_press(pane, (pel_point){30, 20}, (float)quarters / 4));
        const struct surface *picture = draw(stage);
        EXPECT_AT_LEAST(green_at(picture, 40, 70), before + 5);
        before = green_at(picture, 40, 70);
        EXPECT_WITHIN(green_at(picture, 65, 70), green_at(idle, 65, 70) + 1, before - 1);
        EXPECT_EQUAL(surface_difference(picture, idle, (pel_box){100, 0, WIDTH, HEIGHT}), 0);
        EXPECT_EQUAL(surface_difference(picture, idle, (pel_box){0, 0, WIDTH, 50}), 0);
    }
    OK(pel_node_set_press(pane, (pel_point){30, 20}, 0));
    surface_expect_same(draw(stage), idle, "after the release");
}

static int first_bright_column(const struct surface *surface, int y) {
    int x = 0;
    while (x < WIDTH && green_at(surface, x, y) < 180) {
        x++;
    }
    return x;
}

static void a_press_swells_the_picture_unless_motion_is_reduced(struct stage *stage) {
    add_rect(stage, (pel_rect){120, 0, WIDTH, HEIGHT}, WHITE);
    pel_node *pane = add_glass(stage, pane_rect, PEL_PRESET_NONE);
    OK(pel_node_set_press(pane, (pel_point){60, 50}, 1));
    EXPECT_WITHIN(first_bright_column(draw(stage), 70), 123, 135);
    OK(pel_node_set_theme(stage->root, PEL_THEME_REDUCE_MOTION, true));
    EXPECT_EQUAL(first_bright_column(draw(stage), 70), 120);
}

static void materializing_goes_by_small_steps_from_nothing_to_the_style(struct stage *stage) {
    const int steps = 64;
    struct surface *wallpaper = add_wallpaper(stage);
    struct surface *previous = snapshot(stage);
    for (pel_preset preset = PEL_PRESET_REGULAR; preset <= PEL_PRESET_LENS; preset++) {
        pel_node *pane = add_glass(stage, pane_rect, preset);
        OK(pel_node_set_radius(pane, 30));
        OK(pel_node_set_shadow(pane, 5, (pel_point){0, 3}, SHADE));
        OK(pel_node_set_border(pane, 2, WHITE));
        struct surface *whole = snapshot(stage);
        OK(pel_node_set_materialize(pane, 0));
        EXPECT_EQUAL(surface_difference(draw(stage), wallpaper, SCREEN_BOX), 0);
        for (int step = 1; step <= steps; step++) {
            check_context("preset %d, step %d", preset, step);
            surface_copy(previous, 0, 0, stage->view.shown, SCREEN_BOX);
            OK(pel_node_set_materialize(pane, (float)step / (float)steps));
            EXPECT_AT_LEAST(judge_model(model_of(previous), draw(stage), pane_box), 30);
        }
        surface_expect_same(stage->view.shown, whole, "once it has appeared");
        OK(pel_node_destroy(pane));
    }
}

static float luminance(struct stage *stage, const pel_node *pane) {
    float value = NAN;
    draw(stage);
    OK(pel_renderer_luminance(stage->view.renderer, pane, &value));
    return value;
}

static void luminance_is_the_mean_luma_under_the_pane(struct stage *stage) {
    add_rect(stage, (pel_rect){0, 0, 95, HEIGHT}, WHITE);
    pel_node *right = add_rect(stage, (pel_rect){95, 0, WIDTH, HEIGHT}, RED);
    for (pel_preset preset = PEL_PRESET_NONE; preset <= PEL_PRESET_LENS; preset++) {
        check_context("preset %d", preset);
        pel_node *pane = add_glass(stage, pane_rect, preset);
        OK(pel_node_set_color(right, RED));
        EXPECT_WITHIN(luminance(stage, pane) - (1 + 0.2126) / 2, -0.03, 0.03);
        OK(pel_node_set_color(right, (pel_color){0, 1, 0, 1}));
        EXPECT_WITHIN(luminance(stage, pane) - (1 + 0.7152) / 2, -0.03, 0.03);
        OK(pel_node_set_rect(pane, (pel_rect){-30, 100, 80, 80}));
        EXPECT_WITHIN(luminance(stage, pane), 0.99, 1);
        OK(pel_node_destroy(pane));
    }
}

static void luminance_and_statistics_need_a_pane_that_was_drawn(struct stage *stage) {
    pel_renderer *renderer = stage->view.renderer;
    pel_pane_stats stats = {.struct_size = sizeof stats};
    pel_node *rect = add_rect(stage, SCREEN, WHITE);
    pel_node *pane = add_blur(stage, pane_rect, 4);
    float value = 0;
    FAILS(PEL_ERROR_UNAVAILABLE, pel_renderer_luminance(renderer, pane, &value));
    FAILS(PEL_ERROR_UNAVAILABLE, pel_renderer_pane_stats(renderer, pane, &stats));
    EXPECT_WITHIN(luminance(stage, pane), 0.99, 1);
    FAILS(PEL_ERROR_NODE_TYPE, pel_renderer_luminance(renderer, rect, &value));
    FAILS(PEL_ERROR_NODE_TYPE, pel_renderer_pane_stats(renderer, rect, &stats));
    FAILS(PEL_ERROR_ARGUMENT, pel_renderer_luminance(renderer, pane, NULL));
    FAILS(PEL_ERROR_ARGUMENT, pel_renderer_pane_stats(renderer, pane, NULL));
    FAILS(PEL_ERROR_ARGUMENT, pel_renderer_luminance(NULL, pane, &value));
    FAILS(PEL_ERROR_ARGUMENT, pel_renderer_pane_stats(renderer, NULL, &stats));
    OK(pel_renderer_set_effects(renderer, false));
    draw(stage);
    FAILS(PEL_ERROR_UNAVAILABLE, pel_renderer_luminance(renderer, pane, &value));
    OK(pel_renderer_set_effects(renderer, true));
    move_to(pane, 5000, 0);
    draw(stage);
    FAILS(PEL_ERROR_UNAVAILABLE, pel_renderer_luminance(renderer, pane, &value));
    FAILS(PEL_ERROR_UNAVAILABLE, pel_renderer_pane_stats(renderer, pane, &stats));
}

int main(void) {
    static const struct test tests[] = {
        TEST(a_progressive_blur_grows_from_sharp_to_its_whole_sigma),
        TEST(a_progressive_blur_has_no_step_and_is_held_past_its_ends),
        TEST(noise_is_a_grey_grain_fixed_to_the_screen),
        TEST(a_press_lights_the_pane_around_the_finger),
        TEST(a_press_swells_the_picture_unless_motion_is_reduced),
        TEST(materializing_goes_by_small_steps_from_nothing_to_the_style),
        TEST(luminance_is_the_mean_luma_under_the_pane),
        TEST(luminance_and_statistics_need_a_pane_that_was_drawn),
    };
    return stage_run(tests, COUNT_OF(tests));
}
