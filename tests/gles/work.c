/* What a frame asks of the driver, and what it holds. */
#include "panel.h"

enum {
    CYCLE = 6
};

static const struct panel_setup plain = {0};

static void animate(struct stage *stage, const struct sampler *sampler, int frame) {
    float step = (float)(frame % CYCLE);
    OK(pel_node_set_rect(sampler->glass, (pel_rect){30 + 3 * step, 70, 130 - 2 * step, 52 + step}));
    move_to(sampler->group, 9 + step, 7);
    OK(pel_image_damage(stage->image, NULL, 0));
}

static void a_steady_frame_makes_nothing_and_reads_nothing(struct stage *stage) {
    struct sampler sampler = add_sampler(stage);
    spy = (struct spy){0};
    struct panel panel = panel_create(stage->scene, (struct panel_setup){.buffers = 2});
    for (int frame = 0; frame < 2 * CYCLE; frame++) {
        animate(stage, &sampler, frame);
        panel_draw(&panel);
    }
    EXPECT_AT_LEAST(spy.created, panel_info(&panel).objects_created);
    EXPECT_AT_LEAST(panel_info(&panel).objects_created, 1);
    spy.created = spy.stalls = spy.draws = 0;
    size_t allocations = stage->heap.calls;
    for (int frame = 0; frame < 2 * CYCLE; frame++) {
        animate(stage, &sampler, frame);
        panel_draw(&panel);
    }
    EXPECT_AT_LEAST(spy.draws, 2 * CYCLE);
    EXPECT_EQUAL(spy.created, 0);
    EXPECT_EQUAL(spy.stalls, 0);
    EXPECT_EQUAL(stage->heap.calls, allocations);
    panel_finish(&panel);
    EXPECT_EQUAL(spy.alive, 0);
    EXPECT_EQUAL(spy.texture_bytes, 0);
}

static pel_stats draw_for_stats(struct panel *panel) {
    pel_stats stats = {.struct_size = sizeof stats};
    spy.draws = 0;
    panel_draw(panel);
    OK(pel_renderer_stats(panel->renderer, &stats));
    return stats;
}

static void work_follows_change(struct stage *stage) {
    add_wallpaper(stage);
    add_glass(stage, (pel_rect){20, 20, 150, 100}, PEL_PRESET_REGULAR);
    pel_node *caret = add_rect(stage, (pel_rect){60, 50, 2, 20}, RED);
    struct panel panel = panel_create(stage->scene, plain);
    EXPECT_AT_LEAST(draw_for_stats(&panel).blurred_px, 150 * 100);
    draw_for_stats(&panel);
    EXPECT_EQUAL(spy.draws, 0);
    move_to(caret, 70, 50);
    pel_stats stats = draw_for_stats(&panel);
    EXPECT_EQUAL(stats.blurred_px, 0);
    EXPECT_WITHIN(stats.written_px, 2 * 2 * 20, 32 * 32);
    panel_finish(&panel);
}

static void warmed_presets_compile_nothing(struct stage *stage) {
    add_wallpaper(stage);
    struct panel panel = panel_create(stage->scene, plain);
    OK(pel_gles_renderer_warm(panel.renderer));
    pel_node *glass = add_glass(stage, (pel_rect){20, 20, 150, 100}, PEL_PRESET_NONE);
    OK(pel_node_set_radius(glass, 30));
    OK(pel_node_set_shadow(glass, 5, (pel_point){0, 3}, SHADE));
    spy.faults.bad_shaders = true;
    for (pel_preset preset = PEL_PRESET_REGULAR; preset <= PEL_PRESET_LENS; preset++) {
        check_context("preset %d", preset);
        OK(pel_style_set_preset(stage->style, preset));
        panel_draw(&panel);
    }
    spy.faults.bad_shaders = false;
    panel_finish(&panel);
}

/* One picture is shown at a time, so that a frame needs far less than the budget. */
static void textures_keep_to_the_budget(struct stage *stage) {
    enum {
        PICTURES = 40,
        BUDGET = 2 << 20
    };
    spy = (struct spy){0};
    pel_node *nodes[PICTURES];
    for (int i = 0; i < PICTURES; i++) {
        nodes[i] = add_image(stage, SCREEN, new_picture(stage, 200 + i, 150, (struct layout){0}));
        OK(pel_node_set_visible(nodes[i], false));
    }
    add_blur(stage, (pel_rect){20, 20, 150, 100}, 1);
    struct panel panel =
        panel_create(stage->scene, (struct panel_setup){.options.cache_budget = BUDGET});
    for (int i = 0; i < PICTURES; i++) {
        check_context("picture %d", i);
        OK(pel_node_set_visible(nodes[i], true));
        OK(pel_style_set_number(stage->style, PEL_STYLE_BLUR, 1 + (float)i / 4));
        pel_stats stats = draw_for_stats(&panel);
        EXPECT_WITHIN(stats.backdrop_bytes, 1, spy.texture_bytes);
        EXPECT_WITHIN(spy.texture_bytes, 200 * 150 * 4, BUDGET);
        EXPECT_EQUAL(panel_info(&panel).texture_bytes, spy.texture_bytes);
        OK(pel_node_set_visible(nodes[i], false));
    }
    OK(pel_renderer_trim(panel.renderer));
    EXPECT_WITHIN(spy.texture_bytes, 0, 4096);
    panel_finish(&panel);
}

static void a_fraction_shrinks_the_layers(struct stage *stage) {
    struct panel_setup setup = {.options = {.width = 768, .height = 768}};
    add_image(stage, (pel_rect){0, 0, 768, 768}, new_picture(stage, 96, 96, (struct layout){0}));
    pel_node *glass = add_glass(stage, (pel_rect){64, 64, 640, 640}, PEL_PRESET_CLEAR);
    const float fractions[] = {1, 0.5F, 0.25F};
    double bytes = INFINITY;
    for (size_t i = 0; i < COUNT_OF(fractions); i++) {
        struct panel panel = panel_create(stage->scene, setup);
        OK(pel_renderer_set_sampling(panel.renderer, PEL_SAMPLING_FIXED, fractions[i]));
        double held = (double)draw_for_stats(&panel).backdrop_bytes;
        EXPECT_WITHIN(held, 1, 0.8 * bytes);
        bytes = held;
        pel_pane_stats effect = {.struct_size = sizeof effect};
        OK(pel_renderer_pane_stats(panel.renderer, glass, &effect));
        EXPECT_WITHIN(effect.input_scale / sqrtf(fractions[i]), 0.99, 1.05);
        panel_finish(&panel);
    }
}

static void the_rungs_look_as_they_do_on_the_cpu(struct stage *stage) {
    static const pel_rung rungs[] = {PEL_RUNG_FULL, PEL_RUNG_SAMPLING, PEL_RUNG_FROST,
                                     PEL_RUNG_EFFECTS, PEL_RUNG_EFFECTS};
    add_wallpaper(stage);
    add_rect(stage, (pel_rect){0, 0, 100, 60}, RED);
    for (pel_preset preset = PEL_PRESET_REGULAR; preset <= PEL_PRESET_THICK; preset++) {
        pel_node *pane = add_glass(stage, (pel_rect){20, 20, 150, 100}, preset);
        OK(pel_node_set_radius(pane, 24));
        struct panel panel = panel_create(stage->scene, (struct panel_setup){0});
        OK(pel_renderer_set_sampling(panel.renderer, PEL_SAMPLING_INHERIT, 0));
        spy.stalls = 0;
        for (size_t i = 0; i < COUNT_OF(rungs); i++) {
            check_context("preset %d, step %zu", preset, i);
            OK(pel_renderer_pin_rung(panel.renderer, rungs[i]));
            view_set_quality(&stage->view, (struct view_quality){.pinned = true, .rung = rungs[i]});
            expect_psnr(panel_draw(&panel), draw(stage), SCREEN_BOX, 36);
            /* The pane's mean is read back once. */
            EXPECT_EQUAL(spy.stalls, rungs[i] == PEL_RUNG_EFFECTS);
        }
        panel_finish(&panel);
        OK(pel_node_destroy(pane));
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(a_steady_frame_makes_nothing_and_reads_nothing),
        TEST(work_follows_change),
        TEST(warmed_presets_compile_nothing),
        TEST(textures_keep_to_the_budget),
        TEST(a_fraction_shrinks_the_layers),
        TEST(the_rungs_look_as_they_do_on_the_cpu),
    };
    return device_run(tests, COUNT_OF(tests));
}
