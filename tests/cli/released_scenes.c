/* The scene files of each release, in tests/compat/scenes, must open whole for good. Beside each
 * is its picture at 150 ms, which is redrawn only for a fix that the changelog names. Add files for
 * new keys, and never edit an old one. */
#include "images.h"

static const char *released(const char *name, const char *ending) {
    return keep(g_strconcat(g_getenv("SCENES"), "/../tests/compat/scenes/", name, ending, NULL));
}

static struct image drawn(const char *name) {
    const char *path = keep(g_shell_quote(released(name, ".json")));
    expect_success(keep(g_strconcat("pellucid render --time 150 -o out.png ", path, NULL)));
    return read_png("out.png");
}

static void scenes_keep_their_pictures(void **state) {
    (void)state;
    /* Room for a later release to round in another way. */
    const int tolerance = 6;
    const char *const names[] = {"1.0-nodes", "1.0-panes", "1.0-themes", "1.1-nodes"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const struct image seen = drawn(names[i]);
        const struct image wanted = read_png(released(names[i], ".png"));
        assert_int_equal(seen.width, wanted.width);
        assert_int_equal(seen.height, wanted.height);
        for (uint32_t at = 0; at < seen.width * seen.height; at++) {
            assert_color_near(seen.pixels[at], wanted.pixels[at], tolerance);
        }
    }
}

/* Letters depend on the fonts that are installed, so only their places are held. */
static void text_keeps_its_places(void **state) {
    (void)state;
    const struct image seen = drawn("1.0-text");
    bool inked[3][3] = {{false}};
    for (uint32_t at = 0; at < seen.width * seen.height; at++) {
        inked[at / seen.width * 3 / seen.height][at % seen.width * 3 / seen.width] |=
            seen.pixels[at] != 0xff000000;
    }
    assert_true(inked[0][0] && inked[1][1] && inked[2][2]);
    assert_false(inked[0][2] || inked[2][0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(scenes_keep_their_pictures),
        TEST(text_keeps_its_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
