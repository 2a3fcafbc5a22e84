/* The command line, and the commands that only print. */
#include "harness.h"

#include <string.h>

#define MOVING                                                                                     \
    "{'type': 'rect', 'color': '#ff8300', 'radius': 3,"                                            \
    " 'animate': {'rect': [[0, [0, 0, 10, 10]], [100, [20, 15, 10, 10]]]}},"                       \
    "{'type': 'blur', 'rect': [16, 8, 20, 20], 'sigma': 2}"

static void wrong_command_lines_exit_2(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"", "name a command"},
        {"rendr", "did you mean \"render\"?"},
        {"render", "name a scene file"},
        {"render scene.json", "name an output"},
        {"render scene.json -o", "-o: needs a value"},
        {"render scene.json other.json -o x.png", "unexpected argument \"other.json\""},
        {"render scene.json -o x.gif", "must end in .png, .jpg, .webp or .raw"},
        {"render scene.json -o x.png --stats ./x.png", "the same file"},
        {"render scene.json -o x.png --farmes 2", "did you mean --frames?"},
        {"render scene.json -o x.png -frames 2", "unknown option -frames; did you mean --frames?"},
        {"render scene.json -o x.png --x 2", "unknown option --x; --help lists"},
        {"render scene.json -o x.png --st 2", "unknown option --st; --help lists"},
        {"render scene.json -o x.png --time", "--time: needs a value"},
        {"render -o x.png -- scene.json --time", "unexpected argument \"--time\""},
        {"run", "unknown command \"run\"; --help lists"},
        {"render scene.json -o x.png --frames 0", "--frames: expected a whole number from 1"},
        {"render scene.json -o x.png --frames 2.5", "whole number"},
        {"render scene.json -o x.png --time nan", "--time: expected a number"},
        {"render scene.json -o x.png --step 1/0", "--step: expected a number"},
        {"render scene.json -o x.png --threads 65", "from 1 to 64"},
        {"render scene.json -o x.png --format yuv", "rgb565 or rgb565be, not \"yuv\""},
        {"render scene.json -o x.png --transform -90", "--transform: expected normal"},
        {"render scene.json -o x.png --isa z80", "--isa: expected scalar"},
        {"render scene.json -o x.png --backend metal", "--backend: expected cpu or gles, not"},
        {"render scene.json -o x.png --backend gles --band 8", "--band needs --backend cpu"},
        {"render scene.json -o x.png --sampling 0", "--sampling: expected adaptive, full, or a"},
        {"render scene.json -o x.png --sampling -0.5", "--sampling: expected"},
        {"render scene.json -o x.png --sampling nan", "--sampling: expected"},
        {"render scene.json -o x.png --sampling 1.01", "--sampling: expected"},
        {"render scene.json -o x.png --budget 0", "--budget: expected a number"},
        {"render scene.json -o x.png --budget -8", "--budget: expected a number"},
        {"render scene.json -o x.png --budget nan", "--budget: expected a number"},
        {"render scene.json -o x.png --motion-filter cubic", "expected smooth or nearest"},
        {"render scene.json -o x.png --effects 0", "expected on or off"},
        {"render scene.json -o x.png --trace x.png", "-o and --trace name the same file"},
        {"bench scene.json --stats t --trace t", "--stats and --trace name the same file"},
        {"bench scene.json --vs '--isa \"scalar'", "--vs: cannot split"},
        {"bench scene.json --vs '--trace t'", "--vs: --trace does not apply"},
        {"render scene.json -o x.png --json", "--json does not apply"},
        {"bench scene.json --vs '--isa z80'", "--vs: --isa: expected"},
        {"info --json=yes", "takes no value"},
    };
    write_scene(MOVING);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        expect_error(keep(g_strconcat("pellucid ", cases[i][0], NULL)), 2, cases[i][1]);
    }
    assert_int_equal(count_files(), 1);
}

static void help_version_and_info_agree(void **state) {
    (void)state;
    assert_non_null(strstr(expect_success("pellucid --help"), "pellucid render SCENE -o OUT"));
    assert_non_null(strstr(expect_success("pellucid bench --help"), "--vs"));
    assert_null(strstr(expect_success("pellucid render -h"), "--vs"));
    assert_string_equal(expect_success("pellucid --version"), "pellucid " VERSION "\n");
    assert_non_null(strstr(expect_success("pellucid info"), "scalar"));
    const char *version = NULL;
    const char *isa = NULL;
    const char *backend = NULL;
    assert_int_equal(json_unpack(parse_json(expect_success("pellucid info --json")),
                                 "{ss s[s] s[s]}", "version", &version, "isas", &isa, "backends",
                                 &backend),
                     0);
    assert_string_equal(version, VERSION);
    assert_string_equal(isa, "scalar");
    assert_string_equal(backend, "cpu");
}

static void every_way_draws_the_same(void **state) {
    (void)state;
    const char *ways[] = {"--redraw full",        "--redraw=cold",
                          "--buffers 3",          "--band 7",
                          "--band 999",           "--isa scalar",
                          "--buffers 2 --band 1", "--backend cpu --sampling full --step 1000/60"};
    write_scene(MOVING);
    const struct bytes plain = render("--frames 8 --transform 90");
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        assert_same_bytes(render(keep(g_strconcat("--frames 8 --transform 90 ", ways[i], NULL))),
                          plain);
    }
}

static void options_come_in_any_order_and_form(void **state) {
    (void)state;
    const char *lines[] = {
        "pellucid render -o out.raw --time 50 scene.json",
        "pellucid render --output=out.raw --time=100/2 -- scene.json",
        "pellucid render scene.json -o=out.raw --time 50",
        "pellucid render scene.json -oout.raw --tim 50",
        "export POSIXLY_CORRECT=1; pellucid render scene.json -o out.raw --time 50",
    };
    write_scene(MOVING);
    const struct bytes wanted = render("--time 50");
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        expect_success(keep(g_strconcat("rm -f out.raw; ", lines[i], NULL)));
        assert_same_bytes(read_file("out.raw"), wanted);
    }
}

static json_t *stats_with(const char *options) {
    render(keep(g_strconcat("--time 100 --frames 3 ", options, NULL)));
    return read_stats("stats.jsonl");
}

static void redraw_and_buffers_set_the_work(void **state) {
    (void)state;
    const int whole = SCENE_WIDTH * SCENE_HEIGHT;
    write_scene(MOVING);
    assert_int_equal(number_at(stats_with(""), "1.written_px"), 0);
    const json_t *two = stats_with("--buffers 2");
    assert_int_equal(number_at(two, "1.written_px"), whole);
    assert_int_equal(number_at(two, "2.written_px"), 0);
    const json_t *full = stats_with("--redraw full");
    assert_int_equal(number_at(full, "2.written_px"), whole);
    assert_int_equal(number_at(full, "2.blurred_px"), 0);
    assert_true(number_at(stats_with("--redraw cold"), "2.blurred_px") > 0);
}

static void formats_transforms_and_dither_reach_the_target(void **state) {
    (void)state;
    write_scene("{'type': 'rect', 'rect': [0, 0, 1, 1], 'color': '#ff8200'}");
    assert_memory_equal(render("").data, "\x00\x82\xff\xff", 4);
    assert_memory_equal(render("--format BGR888").data, "\xff\x82\x00", 3);
    assert_memory_equal(render("--format rgb565be").data, "\xfc\x00", 2);
    assert_int_equal(color_at(render("--transform flipped"), SCENE_WIDTH - 1, 0), 0xff8200);

    write_document("{'size': [40, 30], 'background': '#0c0c0c'}");
    const struct bytes flat = render("--format rgb565 --dither off");
    const struct bytes dithered = render("--format rgb565");
    assert_memory_equal(flat.data, flat.data + 2, flat.size - 2);
    assert_memory_not_equal(dithered.data, dithered.data + 2, dithered.size - 2);
}

/* The p50 of the report is checked against the same frames in the statistics. */
static void bench_drops_the_warm_up(void **state) {
    (void)state;
    write_scene(MOVING);
    const json_t *report = parse_json(
        expect_success("pellucid bench scene.json --json --warmup 2 --frames 3 --stats s.jsonl"));
    const json_t *stats = read_stats("s.jsonl");
    assert_int_equal(json_array_size(stats), 5);
    assert_int_equal(number_at(report, "frames"), 3);
    const double a = number_at(stats, "2.cpu_ns.total");
    const double b = number_at(stats, "3.cpu_ns.total");
    const double c = number_at(stats, "4.cpu_ns.total");
    assert_float_equal(number_at(report, "ms.total.p50") * 1e6, CLAMP(c, MIN(a, b), MAX(a, b)), 1);
    assert_float_equal(number_at(report, "ms.total.max") * 1e6, MAX(c, MAX(a, b)), 1);
    assert_true(number_at(report, "peak_memory_bytes") >= number_at(stats, "0.memory_bytes"));
}

static void bench_compares_two_runs(void **state) {
    (void)state;
    write_scene(MOVING);
    const json_t *report = parse_json(expect_success(
        "pellucid bench scene.json --time 100 --json --vs ' --redraw full  --transform=90'"));
    assert_int_equal(number_at(report, "idle_frames"), 240);
    assert_int_equal(number_at(report, "vs.idle_frames"), 0);
    assert_int_equal(number_at(report, "vs.size.0"), SCENE_HEIGHT);
    assert_true(number_at(report, "ratio_quartiles.0") <= number_at(report, "ratio"));
    assert_true(number_at(report, "ratio_quartiles.1") >= number_at(report, "ratio"));
    assert_in_range(number_at(report, "rounds"), 1, 24);
    const char *text = expect_success("pellucid bench scene.json --vs '--isa scalar'");
    assert_true(strstr(text, "p99") && strstr(text, "with --isa scalar: 40x30 xrgb8888, scalar"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(wrong_command_lines_exit_2),      TEST(help_version_and_info_agree),
        TEST(every_way_draws_the_same),        TEST(options_come_in_any_order_and_form),
        TEST(redraw_and_buffers_set_the_work), TEST(formats_transforms_and_dither_reach_the_target),
        TEST(bench_drops_the_warm_up),         TEST(bench_compares_two_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
