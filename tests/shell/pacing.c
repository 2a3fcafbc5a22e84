/* When frames are drawn, and how their intervals are counted, on a pretend clock. */
#include "shell/output/pacing.h"
#include "shared/clock.h"
#include "shell/output/telemetry.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define PERIOD (20 * NS_PER_MS)

static struct pacing pacing;
static int64_t now;

static int reset(void **state) {
    (void)state;
    pacing = (struct pacing){0};
    now = 1000 * PERIOD;
    return 0;
}

/* Draws a frame when the pacing says, on a display that needs it `lead` before the refresh.
 * Returns the time from its start to its present. */
static int64_t play_frame(int64_t cost, int64_t lead) {
    const int64_t deadline = pacing_deadline(&pacing, now);
    const int64_t start = deadline > now ? deadline : now;
    pacing_drawn(&pacing, start, start + cost);
    now = ((start + cost + lead) / PERIOD + 1) * PERIOD;
    pacing_presented(&pacing, now, PERIOD);
    return now - start;
}

static int64_t count_misses(int frames, int64_t cost, int64_t lead) {
    const int64_t start = now;
    for (int i = 0; i < frames; i++) {
        play_frame(cost, lead);
    }
    return (now - start) / PERIOD - frames;
}

static void cheap_frames_are_drawn_late(void **state) {
    (void)state;
    assert_int_equal(count_misses(100, NS_PER_MS, 0), 0);
    assert_in_range(play_frame(NS_PER_MS, 0), NS_PER_MS, PERIOD / 4);
}

static void dear_frames_are_drawn_early_until_they_pass(void **state) {
    (void)state;
    count_misses(100, NS_PER_MS, 0);
    assert_in_range(count_misses(100, 18 * NS_PER_MS, 0), 0, 1);
    count_misses(200, NS_PER_MS, 0);
    assert_in_range(play_frame(NS_PER_MS, 0), NS_PER_MS, PERIOD / 4);
}

static void a_display_that_needs_frames_early_gets_them(void **state) {
    (void)state;
    count_misses(100, NS_PER_MS, 8 * NS_PER_MS);
    assert_in_range(count_misses(3000, NS_PER_MS, 8 * NS_PER_MS), 0, 6);
}

static void a_frame_after_a_pause_keeps_to_the_refresh(void **state) {
    (void)state;
    count_misses(100, NS_PER_MS, 0);
    now += 5 * PERIOD + NS_PER_MS;
    assert_in_range(play_frame(NS_PER_MS, 0), NS_PER_MS, PERIOD / 4);
    now += 60 * NS_PER_SECOND + NS_PER_MS;
    assert_true(pacing_deadline(&pacing, now) <= now);
}

static void a_late_timer_does_not_put_the_frame_off_again(void **state) {
    (void)state;
    count_misses(100, NS_PER_MS, 0);
    const int64_t deadline = pacing_deadline(&pacing, now);
    assert_true(deadline > now && pacing_deadline(&pacing, now + PERIOD + 1) == deadline);
}

static void track(struct telemetry *telemetry, int64_t refreshes) {
    now += refreshes * PERIOD;
    telemetry_drawn(telemetry, NULL, true);
    telemetry_presented(telemetry, now, PERIOD);
}

static void a_pause_in_the_input_is_no_slow_frame(void **state) {
    (void)state;
    static struct telemetry telemetry;
    track(&telemetry, 1);
    track(&telemetry, 1);
    telemetry_no_frame(&telemetry);
    track(&telemetry, 30);
    track(&telemetry, 2);
    assert_int_equal(telemetry.series[MEASURE_TRACKING].count, 2);
    assert_true(telemetry.series[MEASURE_TRACKING].ms[1] == 40 && telemetry.missed_frames == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(cheap_frames_are_drawn_late, reset),
        cmocka_unit_test_setup(dear_frames_are_drawn_early_until_they_pass, reset),
        cmocka_unit_test_setup(a_display_that_needs_frames_early_gets_them, reset),
        cmocka_unit_test_setup(a_frame_after_a_pause_keeps_to_the_refresh, reset),
        cmocka_unit_test_setup(a_late_timer_does_not_put_the_frame_off_again, reset),
        cmocka_unit_test_setup(a_pause_in_the_input_is_no_slow_frame, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
