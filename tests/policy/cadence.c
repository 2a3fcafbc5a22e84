/* Adaptive sampling without a budget, on a fake clock. Frames are begun but never drawn. */
#include "support/stage.h"

#define MS ((int64_t)1000000)

struct rig {
    struct stage *stage;
    pel_node *ground, *pane;
    int64_t now;
    int flashes;
};

/* Neutral glass keeps just its own pixels, so its size sets the score. */
static struct rig start(struct stage *stage, pel_node_type type, int width, int height) {
    remove_nodes(stage);
    use_view(stage,
             (struct view_setup){.options = {.width = type == PEL_NODE_BLUR ? width : 1500,
                                             .height = type == PEL_NODE_BLUR ? height : 1000},
                                 .layout.format = PEL_FORMAT_A8});
    struct rig rig = {stage, add_rect(stage, (pel_rect){0, 0, 1500, 1100}, WHITE),
                      .now = 5000 * MS};
    pel_rect rect = {0, 0, width, height};
    rig.pane =
        type == PEL_NODE_BLUR ? add_blur(stage, rect, 1) : add_glass(stage, rect, PEL_PRESET_NONE);
    return rig;
}

static pel_pane_stats redraw(struct rig *rig, int64_t later) {
    pel_frame *frame = NULL;
    rig->now += later;
    OK(pel_frame_begin(rig->stage->view.renderer, rig->now, 0, &frame));
    pel_frame_end(frame, true);
    return pane_stats(rig->stage, rig->pane);
}

/* With new input under the pane. */
static pel_pane_stats update(struct rig *rig, int64_t later) {
    OK(pel_node_set_color(rig->ground, ++rig->flashes % 2 ? RED : WHITE));
    return redraw(rig, later);
}

/* Three updates in a row. */
static pel_pane_stats warm_up(struct rig *rig) {
    update(rig, MS);
    update(rig, MS);
    return update(rig, MS);
}

static uint64_t multiplier(pel_pane_stats stats) {
    return stats.score / stats.retained_px;
}

static void glass_drops_at_a_score_of_1500000(struct stage *stage) {
    for (int updates = 1; updates <= 3; updates++) {
        for (int short_by = 0; short_by <= 1; short_by++) {
            int width = 1500 / updates - short_by;
            struct rig rig = start(stage, PEL_NODE_GLASS, width, 1000);
            for (int i = 1; i <= updates; i++) {
                check_context("%d by 1000, update %d", width, i);
                pel_pane_stats stats = update(&rig, 16 * MS);
                EXPECT_EQUAL(stats.retained_px, width * 1000);
                EXPECT_EQUAL(stats.score, width * 1000 * i);
                EXPECT_EQUAL(stats.fraction, i == updates && i > 1 && !short_by ? 0.25 : 0.5);
            }
        }
    }
}

static void glass_returns_below_1312500(struct stage *stage) {
    static const struct {
        float width, height, fraction;
    } steps[] = {{500, 1000, 0.25F}, {500, 875, 0.25F}, {442, 989, 0.5F},
                 {500, 875, 0.5F},   {500, 999, 0.5F},  {500, 1000, 0.25F}};
    struct rig rig = start(stage, PEL_NODE_GLASS, 1, 1);
    warm_up(&rig);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        check_context("step %zu", i);
        OK(pel_node_set_rect(rig.pane, (pel_rect){0, 0, steps[i].width, steps[i].height}));
        pel_pane_stats stats = redraw(&rig, 10 * MS);
        EXPECT_EQUAL(stats.score, 3 * steps[i].width * steps[i].height);
        EXPECT_EQUAL(stats.fraction, steps[i].fraction);
    }
}

static void rest_restores_any_pane_and_its_hysteresis_starts_afresh(struct stage *stage) {
    struct rig rig = start(stage, PEL_NODE_GLASS, 1500, 1000);
    EXPECT_EQUAL(warm_up(&rig).fraction, 0.25);
    EXPECT_EQUAL(redraw(&rig, 101 * MS).fraction, 0.5);
    EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NEVER);
    EXPECT_EQUAL(warm_up(&rig).fraction, 0.25);
    /* The next burst starts afresh even if no settling frame was drawn. */
    OK(pel_node_set_rect(rig.pane, (pel_rect){0, 0, 700, 1000}));
    EXPECT_EQUAL(update(&rig, 101 * MS).fraction, 0.5);
    EXPECT_EQUAL(update(&rig, MS).fraction, 0.5);
    EXPECT_EQUAL(update(&rig, MS).fraction, 0.25);
}

static void a_change_under_a_quarter_of_a_pane_is_no_update(struct stage *stage) {
    for (int short_by = 0; short_by <= 1; short_by++) {
        struct rig rig = start(stage, PEL_NODE_GLASS, 1000, 1000);
        OK(pel_node_set_rect(rig.ground, (pel_rect){100, 100, 500, (float)(500 - short_by)}));
        redraw(&rig, 0);
        redraw(&rig, 500 * MS);
        EXPECT_EQUAL(multiplier(warm_up(&rig)), short_by ? 1 : 3);
    }
}

/* Nor is a lower pane's settling, which would make the next update the second of a burst. */
static void a_pane_over_a_pane_follows_the_same_tiers(struct stage *stage) {
    struct rig rig = start(stage, PEL_NODE_GLASS, 1500, 1000);
    pel_node *lower = rig.pane;
    rig.pane = add_glass(stage, (pel_rect){0, 0, 1500, 1000}, PEL_PRESET_NONE);
    pel_node *caret = add_rect(stage, (pel_rect){9, 9, 2, 20}, RED);
    EXPECT(warm_up(&rig).fraction == 0.25F && pane_stats(stage, lower).fraction == 0.25F);
    move_to(caret, 20, 9);
    EXPECT(redraw(&rig, 101 * MS).fraction == 0.5F && pane_stats(stage, lower).fraction == 0.5F);
    EXPECT_EQUAL(update(&rig, 10 * MS).fraction, 0.5);
}

static void a_burst_survives_100_ms_but_not_101(struct stage *stage) {
    struct rig rig = start(stage, PEL_NODE_GLASS, 500, 1000);
    for (int i = 1; i <= 5; i++) {
        EXPECT_EQUAL(multiplier(update(&rig, 100 * MS)), i < 3 ? i : 3);
    }
    EXPECT_EQUAL(multiplier(update(&rig, 101 * MS)), 1);
    EXPECT_EQUAL(multiplier(update(&rig, 100 * MS)), 2);
    EXPECT_EQUAL(multiplier(redraw(&rig, 100 * MS)), 2);
    EXPECT_EQUAL(multiplier(redraw(&rig, 1 * MS)), 1);
}

static void redraws_and_changes_elsewhere_are_not_updates(struct stage *stage) {
    struct rig rig = start(stage, PEL_NODE_GLASS, 750, 1000);
    pel_node *above = add_rect(stage, (pel_rect){50, 50, 9, 9}, RED);
    move_to(rig.ground, 1200, 20);
    for (int i = 0; i < 5; i++) {
        EXPECT_EQUAL(multiplier(redraw(&rig, 5 * MS)), 1);
        EXPECT_EQUAL(multiplier(update(&rig, 5 * MS)), 1);
        move_to(above, (float)(60 + i), 50);
        OK(pel_renderer_trim(stage->view.renderer));
        EXPECT_EQUAL(multiplier(redraw(&rig, 5 * MS)), 1);
    }
}

static void a_change_of_style_geometry_or_press_is_an_update(struct stage *stage) {
    struct rig rig = start(stage, PEL_NODE_GLASS, 100, 100);
    EXPECT_EQUAL(multiplier(redraw(&rig, 0)), 1);
    OK(pel_style_set_color(stage->style, PEL_STYLE_TINT, SHADE));
    EXPECT_EQUAL(multiplier(redraw(&rig, 10 * MS)), 2);
    move_to(rig.pane, 3, 3);
    EXPECT_EQUAL(multiplier(redraw(&rig, 10 * MS)), 3);
    EXPECT_EQUAL(multiplier(update(&rig, 500 * MS)), 1);
    OK(pel_node_set_press(rig.pane, (pel_point){9, 9}, 1));
    EXPECT_EQUAL(multiplier(redraw(&rig, 10 * MS)), 2);
}

static void a_change_of_tier_is_not_an_update_and_settles_when_due(struct stage *stage) {
    struct rig rig = start(stage, PEL_NODE_GLASS, 1500, 1000);
    pel_renderer *renderer = stage->view.renderer;
    OK(pel_style_set_number(stage->style, PEL_STYLE_BLUR, 2.9F));
    OK(pel_node_set_rect(rig.pane, (pel_rect){0, 0, 1000, 800}));
    pel_pane_stats full = update(&rig, 0);
    EXPECT(full.fraction == 0.5F && pel_renderer_next_due(renderer) == PEL_DUE_NEVER);
    pel_pane_stats lowered = update(&rig, 10 * MS);
    EXPECT(lowered.fraction == 0.25F && lowered.input_scale == full.input_scale / 2);
    EXPECT_EQUAL(lowered.retained_px, full.retained_px);
    int64_t due = pel_renderer_next_due(renderer);
    EXPECT_WITHIN(due - rig.now, 100 * MS + 1, 101 * MS);
    EXPECT_EQUAL(multiplier(redraw(&rig, 10 * MS)), 2);
    EXPECT_EQUAL(redraw(&rig, due - 1 - rig.now).fraction, 0.25);
    EXPECT(pel_renderer_next_due(renderer) == due);
    EXPECT_EQUAL(redraw(&rig, 1).input_scale, full.input_scale);
    EXPECT(pel_renderer_next_due(renderer) == PEL_DUE_NEVER);
    EXPECT_EQUAL(multiplier(update(&rig, 10 * MS)), 1);
}

static void a_fixed_fraction_holds_under_load_and_clears_the_history(struct stage *stage) {
    static const float fractions[] = {1, 0.7F, 0.1F};
    struct rig rig = start(stage, PEL_NODE_GLASS, 700, 1000);
    for (size_t i = 0; i < 2 * COUNT_OF(fractions); i++) {
        check_context("case %zu", i);
        pel_node *chooser = i % 2 ? stage->root : rig.pane;
        EXPECT_EQUAL(warm_up(&rig).fraction, 0.25);
        OK(pel_node_set_sampling(chooser, PEL_SAMPLING_FIXED, fractions[i / 2]));
        EXPECT_EQUAL(update(&rig, MS).fraction, fractions[i / 2]);
        OK(pel_node_set_sampling(chooser, PEL_SAMPLING_INHERIT, 0));
        pel_pane_stats stats = update(&rig, MS);
        EXPECT(multiplier(stats) == 1 && stats.fraction == 0.5F);
    }
}

static void the_nearest_choice_of_sampling_wins_but_for_the_renderer_s(struct stage *stage) {
    struct rig rig = start(stage, PEL_NODE_GLASS, 100, 100);
    OK(pel_node_set_sampling(stage->root, PEL_SAMPLING_FIXED, 0.3F));
    EXPECT_EQUAL(redraw(&rig, MS).fraction, 0.3F);
    OK(pel_node_set_sampling(rig.pane, PEL_SAMPLING_ADAPTIVE, 0));
    EXPECT_EQUAL(redraw(&rig, MS).fraction, 0.5);
    OK(pel_renderer_set_sampling(stage->view.renderer, PEL_SAMPLING_FIXED, 0.9F));
    EXPECT_EQUAL(redraw(&rig, MS).fraction, 0.9F);
}

static float fraction_at_radius(struct rig *rig, float radius) {
    OK(pel_style_set_number(rig->stage->style, PEL_STYLE_BLUR, radius / sqrtf(3)));
    return update(rig, 10 * MS).fraction;
}

static void blur_climbs_its_ladder_by_radius(struct stage *stage) {
    static const float steps[][2] = {{31.9F, 1},     {32.1F, 0.64F}, {28.1F, 0.64F}, {27.9F, 1},
                                     {59.9F, 0.64F}, {60.1F, 0.25F}, {52.6F, 0.25F}, {52.4F, 0.64F},
                                     {61, 0.25F},    {29, 0.64F},    {61, 0.25F},    {27, 1}};
    struct rig rig = start(stage, PEL_NODE_BLUR, 1000, 500);
    warm_up(&rig);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        check_context("step %zu", i);
        EXPECT_EQUAL(fraction_at_radius(&rig, steps[i][0]), steps[i][1]);
    }
    OK(pel_node_set_progression(rig.pane, PEL_PROGRESSION_LINEAR, (pel_point){0, 0},
                                (pel_point){0, 1}));
    EXPECT_EQUAL(fraction_at_radius(&rig, 200), 0.64F);
}

/* The pane is padded to the screen's 100 columns, and by its radius below. */
static void blur_climbs_its_ladder_by_score(struct stage *stage) {
    static const float steps[][2] = {
        {299700, 1},     {300000, 0.64F}, {262500, 0.64F}, {262200, 1},     {499800, 0.64F},
        {500100, 0.25F}, {437700, 0.25F}, {437400, 0.64F}, {500100, 0.25F}, {262200, 1}};
    struct rig rig = start(stage, PEL_NODE_BLUR, 100, 1800);
    warm_up(&rig);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        check_context("step %zu", i);
        OK(pel_node_set_rect(rig.pane, (pel_rect){0, 0, 100, steps[i][0] / 300 - 70}));
        EXPECT_EQUAL(fraction_at_radius(&rig, 69.5F), steps[i][1]);
        EXPECT_EQUAL(pane_stats(stage, rig.pane).score, steps[i][0]);
    }
}

static void a_large_blur_starts_each_burst_above_the_lowest_tier(struct stage *stage) {
    struct rig rig = start(stage, PEL_NODE_BLUR, 1000, 1000);
    EXPECT_EQUAL(fraction_at_radius(&rig, 100), 0.64F);
    EXPECT_EQUAL(update(&rig, MS).fraction, 0.25);
    EXPECT_EQUAL(redraw(&rig, 101 * MS).fraction, 0.64F);
}

static void a_clock_that_stalls_or_jumps_does_no_harm(struct stage *stage) {
    static const int64_t times[] = {0, -MS, INT64_MIN, INT64_MAX, INT64_MAX - 1, INT64_MIN + 1, 7};
    struct rig rig = start(stage, PEL_NODE_GLASS, 750, 1000);
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        check_context("time %zu", i);
        rig.now = times[i];
        for (int j = 1; j <= 5; j++) {
            EXPECT_EQUAL(multiplier(update(&rig, 0)), j < 3 ? j : 3);
        }
    }
    EXPECT_EQUAL(redraw(&rig, -MS).fraction, 0.5);
}

int main(void) {
    static const struct test tests[] = {
        TEST(glass_drops_at_a_score_of_1500000),
        TEST(glass_returns_below_1312500),
        TEST(rest_restores_any_pane_and_its_hysteresis_starts_afresh),
        TEST(a_change_under_a_quarter_of_a_pane_is_no_update),
        TEST(a_pane_over_a_pane_follows_the_same_tiers),
        TEST(a_large_blur_starts_each_burst_above_the_lowest_tier),
        TEST(a_burst_survives_100_ms_but_not_101),
        TEST(redraws_and_changes_elsewhere_are_not_updates),
        TEST(a_change_of_style_geometry_or_press_is_an_update),
        TEST(a_change_of_tier_is_not_an_update_and_settles_when_due),
        TEST(a_fixed_fraction_holds_under_load_and_clears_the_history),
        TEST(the_nearest_choice_of_sampling_wins_but_for_the_renderer_s),
        TEST(blur_climbs_its_ladder_by_radius),
        TEST(blur_climbs_its_ladder_by_score),
        TEST(a_clock_that_stalls_or_jumps_does_no_harm),
    };
    return stage_run(tests, COUNT_OF(tests));
}
