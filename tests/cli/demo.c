/* The demo's files and promises. */
#include "images.h"

static void demo_keeps_its_promises(void **state) {
    (void)state;
    const json_t *report = parse_json(expect_success("pellucid demo --json"));
    const char *parts[][2] = {{"rgb565", "moving"},
                              {"rgb565", "resting"},
                              {"xrgb8888", "moving"},
                              {"xrgb8888", "resting"}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        const json_t *part = json_object_get(json_object_get(report, parts[i][0]), parts[i][1]);
        assert_true(number_at(part, "frames") > 100);
        assert_int_equal(number_at(part, "idle_frames"), 0);
        assert_int_equal(number_at(part, "allocations"), 0);
        assert_in_range(number_at(part, "peak_memory_bytes"), 1, 12 << 20);
    }

    assert_int_equal(count_files(), 2);
    const struct image still = read_png("pellucid-demo.png");
    assert_int_equal(still.width, 568);
    assert_int_equal(still.height, 1232);
    const struct animation movie = read_webp("pellucid-demo.webp");
    assert_int_equal(movie.last.width, still.width);
    assert_true(movie.frames > 100 && movie.duration_ms > 5000);

    /* The tour ends where it began, so both files show the same card's sky. */
    const size_t sky = (size_t)170 * still.width + 400;
    assert_true((uint8_t)still.pixels[sky] > (uint8_t)(still.pixels[sky] >> 16U) + 50);
    assert_color_near(movie.last.pixels[sky], still.pixels[sky], 12);
}

static void demo_reports_a_full_disk(void **state) {
    (void)state;
    expect_error("ulimit -f 8 && pellucid demo", 1, "pellucid-demo.png: cannot write");
    assert_int_equal(count_files(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(demo_keeps_its_promises),
        TEST(demo_reports_a_full_disk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
