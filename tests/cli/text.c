/* Where the letters of a text node lie, and what becomes of those that cannot be drawn. */
#include "harness.h"

enum {
    STEPS = 40
};

/* The amount of white in a frame, in pixels, and the place of its centre. */
struct ink {
    double amount, x, y;
};

static struct ink ink_of(struct bytes frames, size_t frame) {
    struct ink ink = {0};
    for (size_t y = 0; y < SCENE_HEIGHT; y++) {
        for (size_t x = 0; x < SCENE_WIDTH; x++) {
            const double share = (color_at(frames, x, (frame * SCENE_HEIGHT) + y) & 0xff) / 255.0;
            ink.amount += share;
            ink.x += share * ((double)x + 0.5);
            ink.y += share * ((double)y + 0.5);
        }
    }
    assert_true(ink.amount > 0);
    return (struct ink){ink.amount, ink.x / ink.amount, ink.y / ink.amount};
}

/* A text that does not snap, in a group that moves by these keyframes for STEPS milliseconds. */
static struct bytes draw_unsnapped(const char *keys, const char *animation) {
    return draw(keep(g_strdup_printf("{'type': 'group', 'animate': {%s}, 'children': [{'type': "
                                     "'text', 'snap': false, 'rect': [2, 3, 33, 23], %s}]}",
                                     animation, keys)),
                "--frames 40 --step 1");
}

static void unsnapped_text_glides_as_it_zooms(void **state) {
    (void)state;
    const char *texts[] = {
        "'text': 'H'",
        "'text': 'Hello', 'font': '11', 'align': 'center', 'vertical_align': 'middle'",
        "'text': 'one two three', 'font': '8', 'align': 'right', 'vertical_align': 'bottom'",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const struct bytes frames = draw_unsnapped(texts[i], "'scale': [[0, 1], [40, 1.1]]");
        const struct ink first = ink_of(frames, 0);
        for (size_t step = 1; step < STEPS; step++) {
            const double scale = 1 + (0.1 * (double)step / STEPS);
            const struct ink ink = ink_of(frames, step);
            assert_float_equal(ink.x, first.x * scale, 0.15);
            assert_float_equal(ink.y, first.y * scale, 0.15);
            assert_float_equal(ink.amount / first.amount, scale * scale, 0.05);
        }
    }
}

static size_t count_greys(struct bytes frames, size_t row) {
    size_t count = 0;
    for (size_t x = 0; x < SCENE_WIDTH; x++) {
        const uint32_t color = color_at(frames, x, row);
        count += color != 0 && color != 0xffffff;
    }
    return count;
}

static void unsnapped_text_glides_as_it_moves_and_stays_sharp(void **state) {
    (void)state;
    const struct bytes frames = draw_unsnapped("'text': 'I', 'font': 'Bold 16'",
                                               "'rect': [[0, [0, 0, 0, 0]], [40, [2, 1, 0, 0]]]");
    const struct ink first = ink_of(frames, 0);
    for (size_t step = 0; step < STEPS; step++) {
        const struct ink ink = ink_of(frames, step);
        assert_float_equal(ink.x - first.x, 2.0 * (double)step / STEPS, 0.1);
        assert_float_equal(ink.y - first.y, 1.0 * (double)step / STEPS, 0.1);
        /* Each side of the stem cuts one pixel of a row. Resampling would spread it over two. */
        assert_in_range(count_greys(frames, (step * SCENE_HEIGHT) + (size_t)ink.y), 0, 2);
    }
}

static void snapping_moves_no_line_by_a_pixel(void **state) {
    (void)state;
    const char *start = "{'type': 'text', 'text': 'one two three four', 'font': '9', ";
    const char *aligns[] = {"left", "center", "right"};
    for (size_t i = 0; i < G_N_ELEMENTS(aligns); i++) {
        const char *node = keep(g_strconcat(start, "'align': '", aligns[i], "'", NULL));
        const struct ink snapped = ink_of(draw(keep(g_strconcat(node, "}", NULL)), ""), 0);
        const struct ink exact =
            ink_of(draw(keep(g_strconcat(node, ", 'snap': false}", NULL)), ""), 0);
        assert_float_equal(exact.x, snapped.x, 0.8);
        assert_float_equal(exact.y, snapped.y, 0.8);
        assert_float_equal(exact.amount / snapped.amount, 1, 0.05);
    }
}

static void a_text_has_the_outline_of_any_other_node(void **state) {
    (void)state;
    const char *cases[] = {
        "'rect': [3, 4.1, 20, 0.3]",
        "'rect': [3, 4.1, 20, 0.3], 'snap': false",
        "'rect': [3.3, 4.6, 20.4, 10.7], 'snap': false",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *start = keep(g_strconcat("{'border': {'color': '#fff'}, ", cases[i], NULL));
        const struct bytes wanted = draw(keep(g_strconcat(start, ", 'type': 'rect'}", NULL)), "");
        assert_true(differ(wanted, draw("", "")));
        assert_same_bytes(draw(keep(g_strconcat(start, ", 'type': 'text'}", NULL)), ""), wanted);
    }
}

static void a_character_without_a_font_is_named_once(void **state) {
    (void)state;
    write_scene("{'type': 'text', 'text': 'a\\udbff\\udffd'},"
                "{'type': 'text', 'text': '\\udbff\\udffc', 'snap': false}");
    expect_error("pellucid render scene.json -o out.png --frames 2", 0,
                 "warning: scene.json: line 1: no installed font has U+10FFFD");
}

static void lines_that_do_not_fit_leave_an_ellipsis(void **state) {
    (void)state;
    const struct bytes cut = draw("{'type': 'text', 'text': 'a\\nb\\nc'}", "");
    assert_same_bytes(cut, draw("{'type': 'text', 'text': 'a\u2026'}", ""));
    const struct bytes whole = draw("{'type': 'text', 'text': 'a\\n\\n\\n', 'font': '24'}", "");
    assert_same_bytes(whole, draw("{'type': 'text', 'text': 'a', 'font': '24'}", ""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(unsnapped_text_glides_as_it_zooms),
        TEST(unsnapped_text_glides_as_it_moves_and_stays_sharp),
        TEST(snapping_moves_no_line_by_a_pixel),
        TEST(a_text_has_the_outline_of_any_other_node),
        TEST(lines_that_do_not_fit_leave_an_ellipsis),
        TEST(a_character_without_a_font_is_named_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
