/* The demo's files and promises. */
#include "images.h"

static void demo_keeps_its_promises(void **state) {
    (void)state;
    const json_t *report = parse_json(expect_success("pellucid demo --json"));
    const char *formats[] = {"rgb565", "xrgb8888"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        const json_t *costs = json_object_get(report, formats[i]);
        assert_true(number_at(costs, "tour.frames") > 500);
        assert_true(number_at(costs, "steady.frames") > 200);
        assert_int_equal(number_at(costs, "steady.idle_frames"), 0);
        assert_int_equal(number_at(costs, "steady.allocations"), 0);
    }
    assert_in_range(number_at(report, "rgb565.tour.peak_memory_bytes"), 1, 12 << 20);
    assert_in_range(number_at(report, "rgb565.steady.peak_memory_bytes"), 1, 12 << 20);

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
    expect_error("unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER; ulimit -f 8 && pellucid demo", 1,
                 "pellucid-demo.png: cannot write");
    assert_int_equal(count_files(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(demo_keeps_its_promises),
        TEST(demo_reports_a_full_disk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
