/* --backend gles, as a user runs it. */
#include "harness.h"

#include <stdlib.h>
#include <string.h>

enum {
    EXIT_SKIPPED = 77
};

static const char moving_glass[] =
    "{'type': 'rect', 'rect': [0, 0, 25, 20], 'color': '#e04010'},"
    "{'type': 'glass', 'rect': [4, 4, 24, 20], 'radius': 8,"
    " 'animate': {'rect': [[0, [4, 4, 24, 20]], [100, [14, 8, 24, 20]]]}}";

static void assert_bytes_near(struct bytes a, struct bytes b, int levels) {
    assert_int_equal(a.size, b.size);
    for (size_t i = 0; i < a.size; i++) {
        assert_in_range(abs(a.data[i] - b.data[i]), 0, levels);
    }
}

static void whole_pixels_match_the_cpu_in_every_format(void **state) {
    (void)state;
    static const char *const ways[] = {"--format xrgb8888",
                                       "--format argb8888",
                                       "--format abgr8888 --transform 90",
                                       "--format rgb888",
                                       "--format bgr888",
                                       "--format rgb565",
                                       "--format rgb565be",
                                       "--format rgb565 --dither off"};
    write_document("{'version': 1, 'size': [40, 30], 'background': '#0000', 'nodes': ["
                   "{'type': 'rect', 'rect': [3, 2, 25, 20], 'color': '#e34517'}]}");
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        assert_same_bytes(render(keep(g_strconcat("--backend gles ", ways[i], NULL))),
                          render(ways[i]));
    }
}

static void buffers_show_the_same_frames(void **state) {
    (void)state;
    const struct bytes cold = draw(moving_glass, "--backend gles --frames 7 --redraw cold");
    assert_true(differ((struct bytes){cold.data, FRAME_BYTES},
                       (struct bytes){cold.data + 6 * FRAME_BYTES, FRAME_BYTES}));
    assert_bytes_near(render("--backend gles --frames 7 --buffers 3"), cold, 1);
}

static void the_device_is_named(void **state) {
    (void)state;
    const json_t *info = parse_json(expect_success("pellucid info --json"));
    const char *name = text_at(info, "gl.renderer");
    assert_string_equal(text_at(info, "backends.1"), "gles");
    assert_non_null(strstr(expect_success("pellucid info"), name));
    if (strstr(name, "llvmpipe")) {
        assert_true(json_is_true(json_at(info, "gl.software")));
        assert_non_null(strstr(expect_success("pellucid info"), "software"));
    }
    write_scene(moving_glass);
    const json_t *bench = parse_json(expect_success(
        "pellucid bench scene.json --backend gles --frames 4 --json --vs '--buffers 2'"));
    assert_string_equal(text_at(bench, "backend"), "gles");
    assert_string_equal(text_at(bench, "vs.gl.renderer"), name);
}

/* An empty list of drivers hides them all from the vendor-neutral libEGL. */
#define NO_DRIVER "export __EGL_VENDOR_LIBRARY_FILENAMES=; "

static void without_a_driver_the_cpu_remains(void **state) {
    (void)state;
    write_scene(moving_glass);
    expect_error(NO_DRIVER "pellucid render scene.json -o x.png --backend gles", 1,
                 "cannot use GLES: EGL finds no driver");
    assert_int_equal(count_files(), 1);
    expect_success(NO_DRIVER "pellucid render scene.json -o x.png");
    assert_null(strstr(expect_success(NO_DRIVER "pellucid info --json"), "gles"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(whole_pixels_match_the_cpu_in_every_format),
        TEST(buffers_show_the_same_frames),
        TEST(the_device_is_named),
        TEST(without_a_driver_the_cpu_remains),
    };
    void *state = NULL;
    folder_enter(&state);
    const bool usable = strstr(shell("pellucid info --json").out, "\"gles\"");
    folder_leave(&state);
    return usable ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_SKIPPED;
}
