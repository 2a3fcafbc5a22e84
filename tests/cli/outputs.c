/* Each kind of output, and what becomes of files when writing fails. */
#include "images.h"

#include <string.h>

/* Orange on the left, turning blue over 100 ms; black on the right. */
#define FADE                                                                                       \
    "{'type': 'rect', 'rect': [0, 0, 20, 30],"                                                     \
    " 'animate': {'color': [[0, '#ff8000'], [100, '#0000ff']]}}"

static void png_holds_the_last_frame(void **state) {
    (void)state;
    write_scene(FADE);
    expect_success("pellucid render scene.json -o out.PNG --frames 3 --step 50");
    const struct image image = read_png("out.PNG");
    assert_int_equal(image.width, SCENE_WIDTH);
    assert_int_equal(image.height, SCENE_HEIGHT);
    assert_int_equal(image.pixels[0], 0xff0000ff);
    assert_int_equal(image.pixels[SCENE_WIDTH - 1], 0xff000000);
}

static void png_shows_every_format_alike(void **state) {
    (void)state;
    const char *formats[] = {"argb8888", "xbgr8888", "abgr8888", "rgb888",
                             "bgr888",   "rgb565",   "rgb565be"};
    write_scene("{'type': 'rect', 'rect': [0, 0, 40, 30], 'color': '#ff8200'}");
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        expect_success(
            keep(g_strconcat("pellucid render scene.json -o out.png --format ", formats[i], NULL)));
        assert_int_equal(read_png("out.png").pixels[0], 0xffff8200);
    }
}

static void translucent_scenes_have_straight_alpha(void **state) {
    (void)state;
    write_document("{'size': [40, 30], 'background': '#ff800080'}");
    expect_success(
        "pellucid render scene.json -o out.png && pellucid render scene.json -o out.webp");
    assert_color_near(read_png("out.png").pixels[0], 0x80ff8000, 1);
    assert_color_near(read_webp("out.webp").last.pixels[0], 0x80ff8000, 6);
    assert_color_near(color_at(render("--format argb8888"), 0, 0), 0x804000, 1);
    expect_success("pellucid render scene.json -o out.jpg && pellucid blur out.jpg -o out.png");
    assert_color_near(read_png("out.png").pixels[0], 0xffffbf7f, 3);
}

static void jpeg_reads_back(void **state) {
    (void)state;
    write_scene(FADE);
    expect_success("pellucid render scene.json -o out.jpg");
    assert_memory_equal(read_file("out.jpg").data, "\xff\xd8\xff", 3);
    write_scene("{'type': 'image', 'source': 'out.jpg', 'rect': [0, 0, 40, 30]}");
    assert_color_near(color_at(render(""), 4, 4), 0xff8000, 3);
}

static void only_a_real_pattern_numbers_frames(void **state) {
    (void)state;
    /* Each name, and the file that the second frame goes to. */
    const char *cases[][2] = {
        {"5%d/%s%03d-%n.png", "5%d/%s001-%n.png"},
        {"%d.png", "1.png"},
        {"a%20dog %d_%d.png", "a%20dog 1_%d.png"},
        {"%010d.left.png", "0000000001.left.png"},
    };
    const char *plain[] = {"my%20dog.png", "100%done.png", "100%.png",
                           "a%20d.png",    "a%0d.png",     "a%03dx.png"};
    static const char format[] = "pellucid render scene.json -o '%s' --frames 2 --step 100";
    write_scene(FADE);
    expect_success("mkdir 5%d");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        expect_success(keep(g_strdup_printf(format, cases[i][0])));
        assert_int_equal(read_png(cases[i][1]).pixels[0], 0xff0000ff);
    }
    assert_int_equal(read_png("0.png").pixels[0], 0xffff8000);
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++) {
        const size_t files = count_files();
        expect_success(keep(g_strdup_printf(format, plain[i])));
        assert_int_equal(read_png(plain[i]).pixels[0], 0xff0000ff);
        assert_int_equal(count_files(), files + 1);
    }
}

static void webp_holds_the_whole_scene(void **state) {
    (void)state;
    write_scene(FADE);
    expect_success("pellucid render scene.json -o out.webp --step 25");
    const struct animation animation = read_webp("out.webp");
    assert_int_equal(animation.frames, 5);
    assert_int_equal(animation.duration_ms, 125);
    assert_color_near(animation.last.pixels[0], 0xff0000ff, 8);
}

static void streams_get_every_frame(void **state) {
    (void)state;
    write_scene(FADE);
    const struct bytes frames = render("--frames 3");
    assert_int_equal(frames.size, 3 * FRAME_BYTES);
    expect_success("pellucid render - -o - --frames 3 <scene.json | cat >piped");
    assert_same_bytes(read_file("piped"), frames);
    expect_success("mkfifo pipe && { pellucid render scene.json -o pipe --frames 3 & } && "
                   "cat pipe >piped && wait $! && test -p pipe");
    assert_same_bytes(read_file("piped"), frames);
}

static void links_and_permissions_survive(void **state) {
    (void)state;
    write_scene(FADE);
    expect_success("echo old >real.png && chmod 600 real.png && ln -s real.png link.png && "
                   "pellucid render scene.json -o link.png && test -L link.png");
    assert_int_equal(read_png("real.png").pixels[0], 0xffff8000);
    assert_true(g_str_has_prefix(expect_success("ls -l real.png"), "-rw-------"));
}

static void statistics_describe_each_frame(void **state) {
    (void)state;
    const char *keys[] = {"cpu_ns.plan",
                          "cpu_ns.backdrop",
                          "cpu_ns.draw",
                          "backdrops",
                          "blurred_px",
                          "filter.nearest",
                          "filter.smooth",
                          "scaled_cache.hits",
                          "scaled_cache.misses",
                          "scaled_cache.bytes",
                          "scaled_cache.fallbacks",
                          "allocations"};
    write_scene(FADE);
    render("--time 50 --frames 3 --step 50");
    const json_t *stats = read_stats("stats.jsonl");
    assert_int_equal(json_array_size(stats), 3);
    assert_int_equal(number_at(stats, "2.frame"), 2);
    assert_int_equal(number_at(stats, "2.time_ms"), 150);
    assert_int_equal(number_at(stats, "0.written_px"), SCENE_WIDTH * SCENE_HEIGHT);
    assert_int_equal(number_at(stats, "1.damage_px"), 20 * 30);
    assert_int_equal(number_at(stats, "2.written_px"), 0);
    assert_true(number_at(stats, "0.cpu_ns.total") > 0 && number_at(stats, "0.memory_bytes") > 0);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        assert_true(number_at(json_array_get(stats, 0), keys[i]) >= 0);
    }
    assert_true(json_is_array(json_object_get(json_array_get(stats, 0), "degraded")));
}

static void assert_kept(const char *path) {
    assert_string_equal((const char *)read_file(path).data, "kept");
}

static void a_full_disk_leaves_files_whole(void **state) {
    (void)state;
    const char *names[] = {"out.png", "out.jpg", "out.webp", "out.raw"};
    write_scene(FADE);
    write_file("stats.jsonl", "kept", 4);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        write_file(names[i], "kept", 4);
        const char *line = "ulimit -f 0 && pellucid render scene.json --stats stats.jsonl -o ";
        expect_error(keep(g_strconcat(line, names[i], NULL)), 1,
                     keep(g_strconcat(names[i], ": cannot write: File too large", NULL)));
        assert_kept(names[i]);
        assert_kept("stats.jsonl");
    }
    assert_int_equal(count_files(), G_N_ELEMENTS(names) + 2);
}

static void a_full_stream_is_an_error(void **state) {
    (void)state;
    if (!g_file_test("/dev/full", G_FILE_TEST_EXISTS)) {
        skip();
    }
    const char *full = "standard output: cannot write: No space left";
    write_scene(FADE);
    write_file("out.png", "kept", 4);
    expect_error("pellucid render scene.json -o out.png --stats - >/dev/full", 1, full);
    assert_kept("out.png");
    expect_error("pellucid render scene.json -o - >/dev/full", 1, full);
    expect_error("pellucid info >/dev/full", 1, full);
    expect_error("pellucid bench scene.json --frames 1 >/dev/full", 1, full);
}

static void unwritable_places_are_named(void **state) {
    (void)state;
    write_scene(FADE);
    expect_error("pellucid render scene.json -o no/out.png", 1,
                 "no/out.png: cannot write: No such");
    expect_error("mkdir d.png; pellucid render scene.json -o d.png", 1, "Is a directory");
    expect_error("pellucid render scene.json -o out.png --stats no/s", 1, "no/s: cannot write");
    assert_int_equal(count_files(), 2);
}

static void an_interrupt_leaves_nothing_behind(void **state) {
    (void)state;
    write_scene(FADE);
    /* The statistics fill the pipe, which holds the command still until it is ended. */
    const struct outcome outcome =
        shell("mkfifo pipe\n"
              "\"$PELLUCID\" render scene.json -o out.png --frames 100000 --stats pipe &\n"
              "exec 3<pipe; read -r line <&3; ls -A; kill $!; wait $!");
    assert_non_null(strstr(outcome.out, ".pellucid-"));
    assert_true(outcome.status > 128);
    assert_int_equal(count_files(), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(png_holds_the_last_frame),
        TEST(png_shows_every_format_alike),
        TEST(translucent_scenes_have_straight_alpha),
        TEST(jpeg_reads_back),
        TEST(only_a_real_pattern_numbers_frames),
        TEST(webp_holds_the_whole_scene),
        TEST(streams_get_every_frame),
        TEST(links_and_permissions_survive),
        TEST(statistics_describe_each_frame),
        TEST(a_full_disk_leaves_files_whole),
        TEST(a_full_stream_is_an_error),
        TEST(unwritable_places_are_named),
        TEST(an_interrupt_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
