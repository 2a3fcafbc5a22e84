/* What each tier and rung gives up, what it keeps, and the way back up. */
#include "support/judge.h"

static const pel_rect pane_rect = {16, 12, 160, 120};
static const float radius = 44;

/* A sigma whose level the lowest tier lowers. */
static const float sigma = 5;

static void round_and_shade(pel_node *pane) {
    OK(pel_node_set_radius(pane, radius));
    OK(pel_node_set_shadow(pane, 4, (pel_point){0, 3}, SHADE));
}

/* Down the tiers and up again, with the same pictures both ways. */
static void expect_tiers(struct stage *stage, pel_node *pane) {
    static const float fractions[] = {1, 0.64F, 0.5F, 0.25F, 0.01F};
    struct surface *pictures[COUNT_OF(fractions)];
    struct model_pane outline = model_pane_of(stage, pane, radius);
    for (size_t i = 0; i < COUNT_OF(fractions); i++) {
        check_context("fraction %g", fractions[i]);
        OK(pel_node_set_sampling(pane, PEL_SAMPLING_FIXED, fractions[i]));
        pictures[i] = snapshot(stage);
        expect_cold(stage);
        EXPECT_EQUAL(pane_stats(stage, pane).fraction, fractions[i]);
        EXPECT_AT_LEAST(judge_model(model_of(pictures[0]), pictures[i], outline.box), 38);
        for (int j = 0; j < WIDTH * HEIGHT; j++) {
            int x = j % WIDTH, y = j / WIDTH;
            EXPECT_THAT(surface_get(pictures[i], x, y) == surface_get(pictures[0], x, y) ||
                            model_optics_at(&outline, x, y).coverage > 0,
                        "(%d, %d) is outside the outline", x, y);
        }
    }
    EXPECT_AT_LEAST(surface_difference(pictures[3], pictures[0], SCREEN_BOX), 1);
    for (size_t i = COUNT_OF(fractions); i-- > 0;) {
        OK(pel_node_set_sampling(pane, PEL_SAMPLING_FIXED, fractions[i]));
        surface_expect_same(draw(stage), pictures[i], "on the way back up");
    }
}

static void a_rounded_blur_at_each_tier(struct stage *stage) {
    add_wallpaper(stage);
    pel_node *pane = add_blur(stage, pane_rect, sigma);
    round_and_shade(pane);
    expect_tiers(stage, pane);
}

static void a_blur_in_a_rounded_clip_at_each_tier(struct stage *stage) {
    add_wallpaper(stage);
    stage->parent = add_node(stage, PEL_NODE_GROUP, pane_rect);
    round_and_shade(stage->parent);
    OK(pel_node_set_clip(stage->parent, true));
    stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){-pane_rect.x, -pane_rect.y, 0, 0});
    expect_tiers(stage, add_blur(stage, pane_rect, sigma));
}

static void a_progressive_blur_at_each_tier(struct stage *stage) {
    add_wallpaper(stage);
    pel_node *pane = add_blur(stage, pane_rect, 2 * sigma);
    round_and_shade(pane);
    OK(pel_node_set_progression(pane, PEL_PROGRESSION_LINEAR, (pel_point){0, 0},
                                (pel_point){0, 1}));
    expect_tiers(stage, pane);
}

static void refraction_at_each_tier(struct stage *stage) {
    struct surface *wallpaper = add_wallpaper(stage);
    for (pel_preset preset = PEL_PRESET_REGULAR; preset <= PEL_PRESET_LENS; preset++) {
        pel_node *pane = add_glass(stage, pane_rect, preset);
        OK(pel_style_set_number(stage->style, PEL_STYLE_BLUR, sigma));
        OK(pel_node_set_radius(pane, radius));
        OK(pel_node_set_sampling(pane, PEL_SAMPLING_FIXED, 0.25F));
        EXPECT_AT_LEAST(judge_pane(stage, wallpaper, pane, radius), 38);
        round_and_shade(pane);
        expect_tiers(stage, pane);
        OK(pel_node_destroy(pane));
    }
}

/* Over a flat colour there is nothing else to see. */
static void the_outline_the_rim_and_the_shadows_keep_their_resolution(struct stage *stage) {
    add_rect(stage, SCREEN, (pel_color){0.3F, 0.5F, 0.6F, 1});
    pel_node *pane = add_glass(stage, pane_rect, PEL_PRESET_CHROME);
    OK(pel_style_set_number(stage->style, PEL_STYLE_BLUR, sigma));
    OK(pel_style_set_number(stage->style, PEL_STYLE_SHADOW_INSIDE, 0));
    round_and_shade(pane);
    struct surface *full = snapshot(stage);
    float scale = pane_stats(stage, pane).input_scale;
    uint64_t bytes = stage->view.stats.backdrop_bytes;
    OK(pel_node_set_sampling(pane, PEL_SAMPLING_FIXED, 0.25F));
    use_view(stage, (struct view_setup){0});
    surface_expect_same(draw(stage), full, "at the lowest tier");
    EXPECT_EQUAL(pane_stats(stage, pane).input_scale, scale / 2);
    EXPECT_WITHIN(stage->view.stats.backdrop_bytes, 1, bytes - 1);
}

/* The mean of each channel within a box. */
static pel_color mean_of(const struct surface *picture, pel_box box) {
    double sums[3] = {0};
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            for (int i = 0; i < 3; i++) {
                sums[i] += channel(surface_get(picture, x, y), i) / (double)box_area(box);
            }
        }
    }
    return (pel_color){(float)sums[2], (float)sums[1], (float)sums[0], 255};
}

static float mean_step(const struct surface *a, const struct surface *b, pel_box box) {
    pel_color p = mean_of(a, box), q = mean_of(b, box);
    return fmaxf(fabsf(p.r - q.r), fmaxf(fabsf(p.g - q.g), fabsf(p.b - q.b)));
}

static void pin(struct stage *stage, pel_rung rung) {
    view_set_quality(&stage->view, (struct view_quality){.pinned = true, .rung = rung});
}

static void every_preset_at_every_scale_is_halved_and_keeps_its_color(struct stage *stage) {
    add_wallpaper(stage);
    for (int i = 0; i < 3 * PEL_PRESET_LENS; i++) {
        int preset = 1 + i / 3, scale = 1 + i % 3;
        check_context("preset %d, scale %d", preset, scale);
        pel_node *pane = add_glass(stage, pane_rect, preset);
        round_and_shade(pane);
        use_view(stage, (struct view_setup){.options = {.width = WIDTH * scale,
                                                        .height = HEIGHT * scale,
                                                        .scale = (float)scale}});
        const pel_box inside = {30 * scale, 26 * scale, 162 * scale, 118 * scale};
        struct surface *full = snapshot(stage);
        float full_scale = pane_stats(stage, pane).input_scale;
        pin(stage, PEL_RUNG_SAMPLING);
        EXPECT_WITHIN(mean_step(draw(stage), full, inside), 0, 1);
        EXPECT_WITHIN(pane_stats(stage, pane).input_scale, 0, full_scale / 2);
        pin(stage, PEL_RUNG_FROST);
        EXPECT_WITHIN(mean_step(draw(stage), full, inside), 0, 12);
        /* A lens takes a faint tint, so that it still shows. */
        pin(stage, PEL_RUNG_EFFECTS);
        EXPECT_WITHIN(mean_step(draw(stage), full, inside), 0, preset == PEL_PRESET_LENS ? 24 : 12);
        OK(pel_node_destroy(pane));
    }
}

/* The last resort */

static const pel_box middle = {60, 40, 130, 100};

static uint32_t flat_color(const struct surface *picture) {
    uint32_t color = surface_get(picture, middle.x0, middle.y0);
    for (int y = middle.y0; y < middle.y1; y++) {
        for (int x = middle.x0; x < middle.x1; x++) {
            EXPECT_EQUAL(surface_get(picture, x, y), color);
        }
    }
    return color;
}

static void expect_kept_color(struct stage *stage, const struct surface *before, pel_node *cloth) {
    uint32_t kept = flat_color(draw(stage));
    EXPECT_EQUAL(stage->view.stats.degraded, PEL_DEGRADED_EFFECTS);
    EXPECT_WITHIN(mean_step(stage->view.shown, before, (pel_box){30, 26, 162, 118}), 0, 12);
    OK(pel_node_set_color(cloth, WHITE));
    OK(pel_renderer_trim(stage->view.renderer));
    EXPECT_EQUAL(flat_color(draw(stage)), kept);
}

static void on_the_last_rung_a_pane_keeps_the_color_that_it_had(struct stage *stage) {
    add_wallpaper(stage);
    pel_node *cloth = add_rect(stage, SCREEN, SHADE);
    add_glass(stage, pane_rect, PEL_PRESET_CLEAR);
    struct surface *before = snapshot(stage);
    view_drop_frame(&stage->view, false);
    pin(stage, PEL_RUNG_EFFECTS);
    view_drop_frame(&stage->view, false);
    expect_kept_color(stage, before, cloth);
    pin(stage, PEL_RUNG_FULL);
    draw(stage);
    pin(stage, PEL_RUNG_EFFECTS);
    EXPECT_AT_LEAST(channel(flat_color(draw(stage)), 1), 250);
}

static void so_it_does_when_memory_runs_short(struct stage *stage) {
    add_wallpaper(stage);
    pel_node *cloth = add_rect(stage, SCREEN, SHADE);
    add_glass(stage, pane_rect, PEL_PRESET_THICK);
    struct surface *before = snapshot(stage);
    size_t limit = stage->view.stats.memory_bytes;
    while (stage->view.stats.degraded == 0) {
        limit -= limit / 16;
        OK(pel_renderer_set_memory_limit(stage->view.renderer, limit));
        move_to(cloth, 0, limit % 2 ? -1 : 0);
        draw(stage);
    }
    expect_kept_color(stage, before, cloth);
}

static void with_no_past_it_takes_its_theme_s_surface(struct stage *stage) {
    add_wallpaper(stage);
    pel_node *pane = add_glass(stage, pane_rect, PEL_PRESET_REGULAR);
    pin(stage, PEL_RUNG_EFFECTS);
    EXPECT_WITHIN(channel(flat_color(draw(stage)), 1), 240, 255);
    OK(pel_node_set_theme(stage->root, PEL_THEME_DARK, true));
    EXPECT_WITHIN(channel(flat_color(draw(stage)), 1), 10, 40);
    expect_cold(stage);

    /* A lens is there to be read through. */
    OK(pel_node_destroy(pane));
    struct surface *bare = snapshot(stage);
    add_glass(stage, pane_rect, PEL_PRESET_LENS);
    EXPECT_WITHIN(surface_difference(draw(stage), bare, middle), 0, 32);
}

static void each_rung_names_what_it_gives_up_and_spares_fixed_panes(struct stage *stage) {
    enum {
        OPTICS = PEL_DEGRADED_SAMPLING | PEL_DEGRADED_DISPERSION | PEL_DEGRADED_SCATTER
    };
    static const struct {
        pel_rung rung;
        uint32_t degraded;
        float large, small;
    } steps[] = {{PEL_RUNG_FULL, 0, 1, 1},
                 {PEL_RUNG_COSTLIEST, PEL_DEGRADED_SAMPLING, 0.25F, 1},
                 {PEL_RUNG_SAMPLING, PEL_DEGRADED_SAMPLING, 0.25F, 0.25F},
                 {PEL_RUNG_OPTICS, OPTICS, 0.25F, 0.25F},
                 {PEL_RUNG_NEAREST, OPTICS | PEL_DEGRADED_FILTER, 0.25F, 0.25F},
                 {PEL_RUNG_FROST, OPTICS | PEL_DEGRADED_FILTER | PEL_DEGRADED_BEND, 0.25F, 0.25F},
                 {PEL_RUNG_EFFECTS, PEL_DEGRADED_EFFECTS | PEL_DEGRADED_FILTER, 1, 1}};
    const int last = COUNT_OF(steps) - 1;
    const pel_box spared = {160, 110, 190, 140};
    struct surface *wallpaper = add_wallpaper(stage);
    OK(pel_node_set_moving(add_image(stage, (pel_rect){0, 0, 110, 80}, wallpaper), true));
    pel_node *large = add_blur(stage, (pel_rect){0, 0, 100, 70}, sigma);
    pel_node *small = add_glass(stage, (pel_rect){0, 90, 60, 50}, PEL_PRESET_THICK);
    OK(pel_node_set_sampling(add_glass(stage, (pel_rect){160, 110, 30, 30}, PEL_PRESET_LENS),
                             PEL_SAMPLING_FIXED, 1));
    struct surface *full = snapshot(stage);
    for (int i = 0; i <= 2 * last; i++) {
        int step = i <= last ? i : 2 * last - i;
        check_context("step %d", i);
        pin(stage, steps[step].rung);
        if (step == last) {
            draw(stage);
        } else {
            expect_cold(stage);
        }
        EXPECT_EQUAL(pel_renderer_rung(stage->view.renderer), steps[step].rung);
        EXPECT_EQUAL(stage->view.stats.degraded, steps[step].degraded);
        EXPECT_EQUAL(pane_stats(stage, large).fraction, steps[step].large);
        EXPECT_EQUAL(pane_stats(stage, small).fraction, steps[step].small);
        EXPECT_EQUAL(surface_difference(stage->view.shown, full, spared), 0);
    }
    surface_expect_same(stage->view.shown, full, "back at the top");
}

int main(void) {
    static const struct test tests[] = {
        TEST(a_rounded_blur_at_each_tier),
        TEST(a_blur_in_a_rounded_clip_at_each_tier),
        TEST(a_progressive_blur_at_each_tier),
        TEST(refraction_at_each_tier),
        TEST(the_outline_the_rim_and_the_shadows_keep_their_resolution),
        TEST(every_preset_at_every_scale_is_halved_and_keeps_its_color),
        TEST(on_the_last_rung_a_pane_keeps_the_color_that_it_had),
        TEST(so_it_does_when_memory_runs_short),
        TEST(with_no_past_it_takes_its_theme_s_surface),
        TEST(each_rung_names_what_it_gives_up_and_spares_fixed_panes),
    };
    return stage_run(tests, COUNT_OF(tests));
}
