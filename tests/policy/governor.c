/* Traces replayed through a renderer whose clock says what each frame cost. */
#include "support/random.h"
#include "support/stage.h"

enum {
    BUDGET_NS = 8000000,
    STEPS = 7
};

static const pel_rung rungs[STEPS] = {PEL_RUNG_FULL,   PEL_RUNG_COSTLIEST, PEL_RUNG_SAMPLING,
                                      PEL_RUNG_OPTICS, PEL_RUNG_NEAREST,   PEL_RUNG_FROST,
                                      PEL_RUNG_EFFECTS};

/* What each rung costs, as a share of the full frame. */
static const double even_ladder[STEPS] = {1, 0.88, 0.75, 0.6, 0.5, 0.4, 0.3};
/* As with panes that have no dispersion, over images that are not scaled. */
static const double uneven_ladder[STEPS] = {1, 0.9, 0.68, 0.68, 0.68, 0.5, 0.4};

static struct device {
    struct stage *stage;
    pel_node *dot;
    const double *ladder;
    double lean; /* what that rung costs */
    struct random random;
    int64_t clock_ns, cost_ns, frames;
} device;

struct tally {
    int overruns, changes, lowered;
    int on_step[STEPS]; /* frames */
};

/* The whole cost passes between the next two readings. */
static int64_t read_clock(void *data) {
    (void)data;
    int64_t now = device.clock_ns;
    device.clock_ns += device.cost_ns;
    device.cost_ns = 0;
    return now;
}

static void start(struct stage *stage, const double *ladder) {
    remove_nodes(stage);
    use_view(stage,
             (struct view_setup){
                 .options = {.width = 8, .height = 8, .isa = "scalar", .clock = read_clock}});
    /* This takes the lean rung off the ladder. */
    OK(pel_scene_set_background(stage->scene, CLEAR));
    device = (struct device){stage, add_rect(stage, (pel_rect){0, 0, 2, 2}, RED), .ladder = ladder};
    OK(pel_renderer_set_budget(stage->view.renderer, BUDGET_NS));
}

static pel_rung rung(void) {
    return pel_renderer_rung(device.stage->view.renderer);
}

/* `load` is the full frame's cost in budgets, give or take the share `jitter`. */
static struct tally play(int frames, double load, float jitter) {
    struct view *view = &device.stage->view;
    struct tally tally = {0};
    for (int i = 0; i < frames; i++, view->time_ns += FRAME_NS) {
        pel_rung before = rung();
        pel_frame *frame = NULL;
        move_to(device.dot, (float)(++device.frames % 4), 0);
        OK(pel_frame_begin(view->renderer, view->time_ns, 0, &frame));
        double noisy = load * (1 + random_float(&device.random, -jitter, jitter));
        for (int step = 0; step < STEPS; step++) {
            device.cost_ns +=
                rungs[step] == rung() ? (int64_t)(noisy * device.ladder[step] * BUDGET_NS) : 0;
            tally.on_step[step] += rungs[step] == rung();
        }
        device.cost_ns += rung() == PEL_RUNG_LEAN ? (int64_t)(noisy * device.lean * BUDGET_NS) : 0;
        tally.overruns += device.cost_ns > BUDGET_NS;
        tally.changes += rung() != before;
        tally.lowered += rung() != PEL_RUNG_FULL;
        OK(pel_frame_draw(frame, &view->shown->pixels, 0, 0));
        pel_frame_end(frame, true);
    }
    return tally;
}

static void it_stays_at_full_quality_while_frames_fit(struct stage *stage) {
    start(stage, even_ladder);
    EXPECT_EQUAL(play(500, 0.9, 0.1F).lowered, 0);
    EXPECT_EQUAL(play(500, 1, 0).lowered, 0);
    EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NEVER);
}

static void single_spikes_cause_no_drop(struct stage *stage) {
    start(stage, even_ladder);
    for (int i = 0; i < 20; i++) {
        EXPECT_EQUAL(play(1, 30, 0).lowered + play(1 + i, 0.7, 0.1F).lowered, 0);
    }
}

static void a_cold_start_or_a_long_spike_causes_no_lasting_drop(struct stage *stage) {
    for (int i = 0; i < 64; i++) {
        int warm = i % 2 * 50, slow = 1 + i / 4;
        double load = i & 2 ? 0.8 : 0.4;
        check_context("%d frames at %g, then %d slow ones", warm, load, slow);
        start(stage, even_ladder);
        play(warm, load, 0.03F);
        play(slow, 8, 0.03F);
        EXPECT_WITHIN(play(600, load, 0.03F).lowered, 0, 120);
        EXPECT_EQUAL(rung(), PEL_RUNG_FULL);
    }
}

static void overload_is_met_within_ten_frames_and_no_more_is_given_up(struct stage *stage) {
    start(stage, even_ladder);
    play(10, 1.5, 0.05F);
    EXPECT_WITHIN(play(300, 1.5, 0.05F).overruns, 0, 15);
    EXPECT_EQUAL(rung(), PEL_RUNG_OPTICS);
    play(10, 9, 0.05F);
    EXPECT_EQUAL(play(300, 9, 0.05F).changes, 0);
    EXPECT_EQUAL(rung(), PEL_RUNG_EFFECTS);
}

static void lean_is_taken_where_it_pays(struct stage *stage) {
    for (int pays = 0; pays < 2; pays++) {
        start(stage, even_ladder);
        OK(pel_scene_set_background(stage->scene, RED));
        device.lean = pays ? 0.25 : 0.9;
        play(30, 2.2, 0);
        EXPECT_WITHIN(play(200, 2.2, 0).overruns, 0, 10);
        EXPECT_EQUAL(rung(), pays ? PEL_RUNG_LEAN : PEL_RUNG_FROST);
    }
}

static void rest(void) {
    view_settle(&device.stage->view);
    EXPECT_EQUAL(rung(), PEL_RUNG_FULL);
}

static void steps_that_save_under_a_tenth_are_passed_over_and_spared(struct stage *stage) {
    static const double ladder[STEPS] = {1, 0.95, 0.7, 0.68, 0.66, 0.4, 0.3};
    start(stage, ladder);
    pel_node *image =
        add_image(stage, (pel_rect){0, 0, 5, 5}, new_picture(stage, 8, 8, (struct layout){0}));
    OK(pel_node_set_moving(image, true));
    play(20, 2, 0);
    EXPECT_EQUAL(rung(), PEL_RUNG_FROST);
    EXPECT_EQUAL(draw_stats(stage).filter_nearest, 0);
    play(200, 2, 0);
    rest();
    struct tally again = play(200, 2, 0);
    EXPECT_EQUAL(again.on_step[1] + again.on_step[3] + again.on_step[4], 0);
    EXPECT_WITHIN(again.overruns, 1, 8);
    EXPECT_EQUAL(rung(), PEL_RUNG_FROST);

    /* In another scene they are tried again. */
    rest();
    OK(pel_node_destroy(image));
    device.ladder = even_ladder;
    play(200, 1.6, 0);
    EXPECT_EQUAL(rung(), PEL_RUNG_OPTICS);
}

static void where_nothing_pays_nothing_is_given_up(struct stage *stage) {
    static const double flat[STEPS] = {1, 0.99, 0.98, 0.98, 0.97, 0.96, 0.95};
    start(stage, flat);
    play(30, 2, 0.02F);
    EXPECT_EQUAL(play(500, 2, 0.02F).lowered, 0);
    device.ladder = even_ladder;
    play(30, 3, 0.02F);
    EXPECT_EQUAL(rung(), PEL_RUNG_EFFECTS);
}

/* On the way down each step then seems to save nothing. */
static void a_load_that_grows_as_it_descends_misleads_it_only_for_a_while(struct stage *stage) {
    start(stage, even_ladder);
    for (int frame = 0; frame < 12; frame++) {
        play(1, 1.05 * pow(1.07, frame), 0);
    }
    play(200, 1.5, 0);
    EXPECT_EQUAL(play(200, 1.5, 0).on_step[3], 200);
}

static void a_pane_that_holds_still_keeps_its_sampling(struct stage *stage) {
    start(stage, even_ladder);
    pel_node *busy = add_blur(stage, (pel_rect){0, 0, 4, 2}, 0);
    pel_node *still = add_blur(stage, (pel_rect){0, 6, 8, 2}, 0);
    play(30, 1.25, 0);
    EXPECT_EQUAL(rung(), PEL_RUNG_SAMPLING);
    EXPECT(pane_stats(stage, busy).fraction == 0.25F && pane_stats(stage, still).fraction == 1);
}

/* The sweep puts every rung at the edge of the budget in turn. */
static void no_steady_load_makes_it_oscillate(struct stage *stage) {
    for (int i = 0; i < 4 * 40; i++) {
        int hundredths = 90 + i / 4 * 3;
        float jitter = i & 2 ? 0.15F : 0.04F;
        check_context("ladder %d, load %d%%, jitter %g", i % 2, hundredths, jitter);
        start(stage, i % 2 ? uneven_ladder : even_ladder);
        play(10, hundredths / 100.0, jitter);
        struct tally tally = play(1000, hundredths / 100.0, jitter);
        EXPECT_WITHIN(tally.changes, 0, 8);
        EXPECT_WITHIN(tally.overruns, 0, 50);
    }
}

static void it_recovers_when_the_load_goes(struct stage *stage) {
    start(stage, even_ladder);
    for (int round = 0; round < 6; round++) {
        check_context("round %d", round);
        play(300, 1.2 + 0.5 * round, 0.05F);
        EXPECT(rung() != PEL_RUNG_FULL);
        play(120, 0.6, 0.05F);
        EXPECT_EQUAL(play(300, 0.6, 0.05F).lowered, 0);
    }
}

/* The ladder flattens, so that what it learnt says that no step up would fit. */
static void it_recovers_even_from_what_it_learnt_wrongly(struct stage *stage) {
    static const double steep[STEPS] = {1, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3},
                        flat[STEPS] = {1, 1, 1, 1, 1, 1, 1};
    start(stage, steep);
    play(300, 2.6, 0);
    EXPECT_EQUAL(rung(), PEL_RUNG_COSTLIEST);
    device.ladder = flat;
    play(2000, 0.78, 0);
    EXPECT_EQUAL(rung(), PEL_RUNG_FULL);
}

static void at_rest_the_picture_is_the_full_quality_one(struct stage *stage) {
    start(stage, even_ladder);
    add_wallpaper(stage);
    OK(pel_node_place(device.dot, stage->root, NULL));
    add_glass(stage, SCREEN, PEL_PRESET_THICK);
    play(30, 9, 0);
    EXPECT_EQUAL(draw_stats(stage).degraded, PEL_DEGRADED_EFFECTS);
    EXPECT_WITHIN(pel_renderer_next_due(stage->view.renderer) - stage->view.time_ns, 1, 100000000);
    view_settle(&stage->view);
    EXPECT(rung() == PEL_RUNG_FULL && stage->view.stats.degraded == 0);
    expect_cold(stage);
    EXPECT_EQUAL(play(100, 0.6, 0).lowered, 0);
}

static void a_clock_that_stalls_or_runs_backwards_measures_nothing(struct stage *stage) {
    start(stage, even_ladder);
    EXPECT_EQUAL(play(50, 0, 0).lowered + play(50, -40, 0.5F).lowered, 0);
    play(20, 1.5, 0);
    EXPECT_EQUAL(play(50, 0, 0).changes + play(50, -40, 0.5F).changes, 0);
    play(1, 1e9, 0);
    for (int i = 0; i < 120; i++) {
        stage->view.time_ns -= i % 2 ? FRAME_NS : 50 * FRAME_NS;
        play(1, 0.5, 0);
    }
    EXPECT_EQUAL(rung(), PEL_RUNG_FULL);
}

static void a_pin_holds_under_any_load_until_it_is_lifted(struct stage *stage) {
    start(stage, even_ladder);
    pel_renderer *renderer = stage->view.renderer;
    OK(pel_renderer_pin_rung(renderer, PEL_RUNG_SAMPLING));
    EXPECT_EQUAL(play(100, 9, 0).changes + play(100, 0.1, 0).changes, 1);
    EXPECT(rung() == PEL_RUNG_SAMPLING && pel_renderer_next_due(renderer) == PEL_DUE_NEVER);
    OK(pel_renderer_unpin_rung(renderer));
    EXPECT(pel_renderer_next_due(renderer) == PEL_DUE_NOW);
    play(20, 9, 0);
    EXPECT_EQUAL(rung(), PEL_RUNG_EFFECTS);
    OK(pel_renderer_set_budget(renderer, 0));
    EXPECT(pel_renderer_next_due(renderer) == PEL_DUE_NOW);
    EXPECT_EQUAL(play(20, 9, 0).lowered, 0);
}

static void a_budget_must_not_be_negative(struct stage *stage) {
    start(stage, even_ladder);
    FAILS(PEL_ERROR_NUMBER, pel_renderer_set_budget(stage->view.renderer, -1));
    FAILS(PEL_ERROR_NUMBER, pel_renderer_set_budget(stage->view.renderer, INT64_MIN));
    EXPECT_EQUAL(play(20, 0.9, 0).lowered, 0);
    OK(pel_renderer_set_budget(stage->view.renderer, INT64_MAX));
    EXPECT_EQUAL(play(20, 1e6, 0).lowered, 0);
    OK(pel_renderer_set_budget(stage->view.renderer, 1));
    EXPECT_AT_LEAST(play(20, 0.9, 0).lowered, 15);
}

int main(void) {
    static const struct test tests[] = {
        TEST(it_stays_at_full_quality_while_frames_fit),
        TEST(single_spikes_cause_no_drop),
        TEST(a_cold_start_or_a_long_spike_causes_no_lasting_drop),
        TEST(overload_is_met_within_ten_frames_and_no_more_is_given_up),
        TEST(lean_is_taken_where_it_pays),
        TEST(steps_that_save_under_a_tenth_are_passed_over_and_spared),
        TEST(where_nothing_pays_nothing_is_given_up),
        TEST(a_load_that_grows_as_it_descends_misleads_it_only_for_a_while),
        TEST(a_pane_that_holds_still_keeps_its_sampling),
        TEST(no_steady_load_makes_it_oscillate),
        TEST(it_recovers_when_the_load_goes),
        TEST(it_recovers_even_from_what_it_learnt_wrongly),
        TEST(at_rest_the_picture_is_the_full_quality_one),
        TEST(a_clock_that_stalls_or_runs_backwards_measures_nothing),
        TEST(a_pin_holds_under_any_load_until_it_is_lifted),
        TEST(a_budget_must_not_be_negative),
    };
    return stage_run(tests, COUNT_OF(tests));
}
