/* The options and keys that trade quality for time, and what reports on them. */
#include "images.h"

#include <string.h>

#define SLIDING                                                                                    \
    "{'type': 'rect', 'color': '#fff',"                                                            \
    " 'animate': {'rect': [[0, [0, 0, 9, 30]], [620, [31, 0, 9, 30]]]}},"
#define GLASS "{'type': 'glass', 'rect': [4, 4, 32, 22]"

static json_t *stats_with(const char *options) {
    render(options);
    return read_stats("stats.jsonl");
}

static void assert_fractions(const char *options, const double *wanted, size_t count) {
    const json_t *effects = json_object_get(json_array_get(stats_with(options), 0), "effects");
    assert_int_equal(json_array_size(effects), count);
    for (size_t i = 0; i < count; i++) {
        assert_true(number_at(json_array_get(effects, i), "fraction") == wanted[i]);
    }
}

static void the_option_overrides_nodes_and_nodes_their_themes(void **state) {
    (void)state;
    write_scene(GLASS "}, {'type': 'group', 'theme': {'render_scale': 0.6}, 'children': [" GLASS
                      "}," GLASS ", 'sampling': 0.1}," GLASS ", 'sampling': 'FULL'}," GLASS
                      ", 'sampling': 'adaptive'}]}");
    assert_fractions("", (double[]){0.5, 0.36, 0.1, 1, 0.5}, 5);
    assert_fractions("--sampling full", (double[]){1, 1, 1, 1, 1}, 5);
    assert_fractions("--sampling 1/4", (double[]){0.25, 0.25, 0.25, 0.25, 0.25}, 5);
    assert_fractions("--sampling adaptive", (double[]){0.5, 0.5, 0.5, 0.5, 0.5}, 5);
    write_scene(GLASS ", 'animate': {'sampling': [[0, 1], [100, 0.5]]}}");
    assert_fractions("--time 50", (double[]){0.75}, 1);
}

static void every_pane_is_reported_in_order(void **state) {
    (void)state;
    write_document("{'size': [40, 30], 'background': '#808080', 'nodes': ["
                   "{'type': 'blur', 'id': '%s \\u00e9', 'rect': [99, 0, 9, 9], 'sigma': 2},"
                   "{'type': 'rect', 'id': 'no pane'}," GLASS "}]}");
    const json_t *stats = stats_with("");
    assert_string_equal(text_at(stats, "0.effects.0.id"), "%s é");
    assert_int_equal(number_at(stats, "0.effects.0.retained_px"), 0);
    assert_null(json_at(stats, "0.effects.0.luminance"));
    assert_true(json_is_null(json_at(stats, "0.effects.1.id")));
    assert_float_equal(number_at(stats, "0.effects.1.luminance"), 0.5, 0.01);
    assert_true(number_at(stats, "0.effects.1.input_scale") > 0);
    assert_true(number_at(stats, "0.backdrop_bytes") > 0);

    const json_t *off = stats_with("--effects off");
    assert_int_equal(number_at(off, "0.backdrops"), 0);
    assert_int_equal(number_at(off, "0.backdrop_bytes"), 0);
    assert_null(json_at(off, "0.effects.1.luminance"));
}

static double cadence_of_third_frame(const char *options) {
    const json_t *stats = stats_with(options);
    return number_at(stats, "2.effects.0.score") / number_at(stats, "2.effects.0.retained_px");
}

static void cadence_goes_by_the_scenes_time(void **state) {
    (void)state;
    write_scene(SLIDING GLASS "}");
    assert_int_equal(cadence_of_third_frame("--frames 3 --step 100"), 3);
    assert_int_equal(cadence_of_third_frame("--frames 3 --step 101"), 1);
}

static void moving_images_take_the_motion_filter(void **state) {
    (void)state;
    write_png("a.png", image_filled(9, 9, 0xff336699));
    write_scene("{'type': 'image', 'source': 'a.png', 'rect': [0, 0, 12, 12], 'moving': true},"
                "{'type': 'image', 'source': 'a.png', 'rect': [20, 0, 12, 12]}");
    assert_int_equal(number_at(stats_with("--frames 2 --step 200"), "1.filter.smooth"), 2);
    const json_t *rough = stats_with("--frames 2 --step 200 --motion-filter nearest");
    assert_int_equal(number_at(rough, "1.filter.nearest"), 1);
    assert_int_equal(number_at(rough, "1.filter.smooth"), 1);
}

/* No frame fits in a nanosecond, and every frame in a day. */
static void a_budget_starts_the_governor(void **state) {
    (void)state;
    write_scene(SLIDING GLASS "}");
    const json_t *ample = stats_with("--frames 30 --step 20 --budget 86400000");
    assert_string_equal(text_at(ample, "29.rung"), "full");
    assert_int_equal(number_at(ample, "29.effects.0.fraction"), 1);
    const json_t *scant = stats_with("--frames 30 --step 20 --budget 0.000001");
    assert_string_equal(text_at(scant, "0.rung"), "full");
    assert_string_not_equal(text_at(scant, "5.rung"), "full");
    assert_true(json_array_size(json_at(scant, "5.degraded")) > 0);

    const json_t *pinned = stats_with("--rung frost");
    assert_string_equal(text_at(pinned, "0.rung"), "frost");
    assert_int_equal(number_at(pinned, "0.effects.0.fraction") * 4, 1);
}

static json_t *events_named(const json_t *trace, const char *name) {
    json_t *found = parse_json("[]");
    const json_t *events = json_object_get(trace, "traceEvents");
    for (size_t i = 0; i < json_array_size(events); i++) {
        if (g_str_equal(text_at(json_array_get(events, i), "name"), name)) {
            json_array_append(found, json_array_get(events, i));
        }
    }
    return found;
}

static double end_of(const json_t *slice) {
    return number_at(slice, "ts") + number_at(slice, "dur");
}

static void a_trace_has_nested_slices_and_counters(void **state) {
    (void)state;
    write_scene(SLIDING GLASS ", 'id': 'dock'}");
    const json_t *stats = stats_with("--frames 3 --step 0 --rung sampling --trace t.json");
    const json_t *trace = parse_json((const char *)read_file("t.json").data);
    const json_t *frames = events_named(trace, "frame");
    assert_int_equal(json_array_size(frames), 3);
    const char *stages[] = {"plan", "backdrop", "draw"};
    double reached = 0;
    for (size_t i = 0; i < 3; i++) {
        const json_t *frame = json_array_get(frames, i);
        assert_true(number_at(frame, "ts") >= reached);
        assert_float_equal(number_at(frame, "dur"),
                           number_at(json_array_get(stats, i), "cpu_ns.total") / 1e3, 1);
        reached = number_at(frame, "ts");
        for (size_t stage = 0; stage < G_N_ELEMENTS(stages); stage++) {
            const json_t *slice = json_array_get(events_named(trace, stages[stage]), i);
            assert_string_equal(text_at(slice, "ph"), "X");
            assert_true(number_at(slice, "ts") == reached);
            reached = end_of(slice);
        }
        assert_true(reached <= end_of(frame));
    }
    assert_string_equal(text_at(events_named(trace, "governor"), "2.ph"), "C");
    assert_int_equal(number_at(events_named(trace, "governor"), "2.args.rung"), 20);
    assert_true(number_at(events_named(trace, "pane 0 (dock)"), "2.args.fraction") == 0.25);
}

static void a_failed_trace_changes_no_file(void **state) {
    (void)state;
    write_scene(GLASS "}");
    expect_error("pellucid render scene.json -o x.png --stats s --trace gone/t", 1, "gone/t");
    expect_error("pellucid render scene.json -o x.png --stats s --trace /dev/full", 1, "space");
    assert_int_equal(count_files(), 1);
}

static void bench_holds_frames_against_the_budget(void **state) {
    (void)state;
    write_scene(SLIDING GLASS "}");
    const json_t *report = parse_json(expect_success(
        "pellucid bench scene.json --json --frames 9 --budget 1e-6 --vs '--budget 1e6'"));
    assert_true(number_at(report, "over_budget") == 1);
    assert_true(number_at(report, "vs.over_budget") == 0);
    assert_true(number_at(report, "degraded_frames") > 0);
    assert_int_equal(number_at(report, "vs.degraded_frames"), 0);
    const double spare = -number_at(report, "vs.overrun_ms.max");
    assert_true(ABS(spare + number_at(report, "vs.ms.total.max") - 1e6) < 1e-3);
    assert_true(json_is_true(json_at(report, "ratio_starved")));
    const char *text = expect_success("pellucid bench scene.json --frames 2 --step 10 --vs ''");
    assert_true(strstr(text, "overrun") && strstr(text, "budget of 10 ms"));
    assert_non_null(strstr(text, "Starved: a ratio takes 8"));
}

static void bench_loops_the_scene_but_not_the_clock(void **state) {
    (void)state;
    write_scene(SLIDING GLASS "}");
    expect_success("pellucid bench scene.json --warmup 0 --frames 5 --step 310 --stats s.jsonl");
    const json_t *stats = read_stats("s.jsonl");
    assert_int_equal(number_at(stats, "4.time_ms"), 1240);
    assert_true(number_at(stats, "4.damage_px") > 0);
}

static void bench_compares_two_scenes(void **state) {
    (void)state;
    write_document("{'size': [7, 5]}");
    expect_success("mv scene.json 'the other.json'");
    write_scene(GLASS "}");
    const json_t *report = parse_json(
        expect_success("pellucid bench scene.json --json --vs '\"the other.json\" --band 2'"));
    assert_int_equal(number_at(report, "size.0"), SCENE_WIDTH);
    assert_int_equal(number_at(report, "vs.size.0"), 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_option_overrides_nodes_and_nodes_their_themes),
        TEST(every_pane_is_reported_in_order),
        TEST(cadence_goes_by_the_scenes_time),
        TEST(moving_images_take_the_motion_filter),
        TEST(a_budget_starts_the_governor),
        TEST(a_trace_has_nested_slices_and_counters),
        TEST(a_failed_trace_changes_no_file),
        TEST(bench_holds_frames_against_the_budget),
        TEST(bench_loops_the_scene_but_not_the_clock),
        TEST(bench_compares_two_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
