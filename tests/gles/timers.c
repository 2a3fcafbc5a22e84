/* The governor on timer queries. The clock stands still within a frame, so the CPU costs nothing.
 */
#include "panel.h"

enum {
    FRAMES = 60,
    BUDGET_NS = 4000000
};

static int64_t frame_clock(void *panel) {
    return (int64_t)((const struct panel *)panel)->presented * PERIOD_NS;
}

static void start(struct stage *stage, struct panel *panel, struct faults faults) {
    add_wallpaper(stage);
    add_glass(stage, (pel_rect){20, 20, 150, 100}, PEL_PRESET_CHROME);
    spy = (struct spy){.faults = faults};
    *panel = (struct panel){0};
    *panel = panel_create(
        stage->scene, (struct panel_setup){.options = {.clock = frame_clock, .clock_data = panel}});
    OK(pel_renderer_set_sampling(panel->renderer, PEL_SAMPLING_INHERIT, 1));
    OK(pel_renderer_set_budget(panel->renderer, BUDGET_NS));
}

/* The device takes a third of its time once panes are frosted. */
static pel_gles_info play(struct stage *stage, struct panel *panel) {
    const uint32_t full = spy.faults.timer_ns;
    for (int frame = 0; frame < FRAMES; frame++) {
        OK(pel_image_damage(stage->image, NULL, 0));
        panel_draw(panel);
        spy.faults.timer_ns =
            pel_renderer_rung(panel->renderer) >= PEL_RUNG_FROST && full < UINT32_MAX ? full / 3
                                                                                      : full;
    }
    EXPECT_EQUAL(spy.stalls, 0);
    return panel_info(panel);
}

static void sane_timers_drive_the_governor(struct stage *stage) {
    struct panel panel;
    start(stage, &panel, (struct faults){.forged_timers = true, .timer_ns = BUDGET_NS / 4});
    EXPECT(!panel_info(&panel).timed);
    pel_gles_info info = play(stage, &panel);
    EXPECT(info.timed && !info.software);
    EXPECT_EQUAL(info.gpu_ns, spy.faults.timer_ns);
    EXPECT_EQUAL(pel_renderer_rung(panel.renderer), PEL_RUNG_FULL);

    spy.faults.timer_ns = 27 * BUDGET_NS / 10;
    play(stage, &panel);
    EXPECT_EQUAL(pel_renderer_rung(panel.renderer), PEL_RUNG_FROST);

    spy.faults.timer_ns = UINT32_MAX;
    EXPECT(!play(stage, &panel).timed);
    panel_finish(&panel);
    EXPECT_EQUAL(spy.alive, 0);
}

static void nonsense_is_not_believed(struct stage *stage) {
    const struct faults lies[] = {
        {.forged_timers = true, .timer_ns = 0},
        {.forged_timers = true, .timer_ns = 3 * PERIOD_NS},
        {.forged_timers = true, .timer_ns = 3 * BUDGET_NS, .disjoint = true},
    };
    for (size_t i = 0; i < COUNT_OF(lies); i++) {
        struct panel panel;
        check_context("lie %zu", i);
        start(stage, &panel, lies[i]);
        pel_gles_info info = play(stage, &panel);
        EXPECT(!info.timed);
        EXPECT_EQUAL(info.gpu_ns, 0);
        EXPECT_EQUAL(pel_renderer_rung(panel.renderer), PEL_RUNG_FULL);
        panel_finish(&panel);
        remove_nodes(stage);
    }
}

/* Uniforms reach the shader by another way on a software device. */
static void a_gpu_gets_the_same_picture(struct stage *stage) {
    const pel_renderer_options output = {0};
    add_sampler(stage);
    spy = (struct spy){0};
    const struct surface *wanted = keep(stage, draw_on_gles(stage->scene, output));
    spy.faults.forged_timers = true;
    expect_near(keep(stage, draw_on_gles(stage->scene, output)), wanted, 1);
}

int main(void) {
    static const struct test tests[] = {
        TEST(sane_timers_drive_the_governor),
        TEST(nonsense_is_not_believed),
        TEST(a_gpu_gets_the_same_picture),
    };
    return device_run(tests, COUNT_OF(tests));
}
