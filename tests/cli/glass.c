/* The scene keys of outlines, panes and themes. */
#include "images.h"

#include <string.h>

#define STRIPE "{'type': 'rect', 'rect': [14, 0, 5, 30], 'color': '#f80'},"
#define WHITE "{'type': 'rect', 'rect': [0, 0, 40, 30], 'color': '#fff', "
#define GLASS "{'type': 'glass', 'rect': [4, 4, 32, 22], 'radius': 8"
#define BLUR "{'type': 'blur', 'rect': [0, 0, 40, 30], 'sigma': 3"
#define THEMED(theme, node) "{'type': 'group', 'theme': " theme ", 'children': [" node "]}"

static struct bytes over_stripe(const char *nodes) {
    return draw(keep(g_strconcat(STRIPE, nodes, NULL)), "--time 50");
}

static void expect_alike(const char *const (*pairs)[2], size_t count, bool alike) {
    for (size_t i = 0; i < count; i++) {
        if (differ(over_stripe(pairs[i][0]), over_stripe(pairs[i][1])) == alike) {
            fail_msg("%s should be %s %s", pairs[i][0], alike ? "like" : "unlike", pairs[i][1]);
        }
    }
}

static void outlines_cut_a_node(void **state) {
    (void)state;
    assert_int_equal(color_at(draw(WHITE "'radius': 15}", ""), 3, 3), 0);
    assert_int_equal(color_at(draw(WHITE "'radius': 15, 'corner_power': 5}", ""), 3, 3), 0xffffff);

    const struct bytes own_units = draw(WHITE "'path': 'M0 0H10V10H0Z'}", "");
    assert_int_equal(color_at(own_units, 8, 8), 0xffffff);
    assert_int_equal(color_at(own_units, 12, 8), 0);
    const struct bytes boxed = draw(WHITE "'path_box': [20, 20], 'path': 'M0 0H10V10H0Z'}", "");
    assert_int_equal(color_at(boxed, 18, 13), 0xffffff);
    assert_int_equal(color_at(boxed, 22, 13), 0);
    assert_same_bytes(draw(WHITE "'path': 'M0 0H10V10H0Z', 'path_box': [20, 20]}", ""), boxed);

    const struct bytes line = draw(WHITE "'stroke': 4, 'path': 'M5 10H30'}", "");
    assert_int_equal(color_at(line, 20, 11), 0xffffff);
    assert_int_equal(color_at(line, 20, 12), 0);
    const struct bytes frame =
        draw(WHITE "'path': 'M0 0H20V20H0ZM5 5H15V15H5Z', 'fill_rule': 'evenodd'}", "");
    assert_int_equal(color_at(frame, 2, 10), 0xffffff);
    assert_int_equal(color_at(frame, 10, 10), 0);

    const struct image mask = image_filled(4, 1, 0xff000000);
    mask.pixels[2] = mask.pixels[3] = 0x00ffffff;
    write_png("mask.png", mask);
    const struct bytes masked = draw(WHITE "'mask': 'mask.png'}", "");
    assert_int_equal(color_at(masked, 5, 15), 0xffffff);
    assert_int_equal(color_at(masked, 35, 15), 0);
}

static double fields_for(const char *second_path) {
    draw(keep(g_strconcat(GLASS ", 'path': 'M0 0H30L9 20Z'}," GLASS ", 'path': '", second_path,
                          "'}", NULL)),
         "");
    return number_at(read_stats("stats.jsonl"), "0.fields_built");
}

static void equal_paths_share_a_field(void **state) {
    (void)state;
    assert_int_equal(fields_for("M0 0H30L9 20Z"), 1);
    assert_int_equal(fields_for("M0 0H30L8 20Z"), 2);
}

static void merged_panes_bridge_their_gap(void **state) {
    (void)state;
    write_scene("{'type': 'group', 'theme': {'style': {'tint': '#f00'}},"
                " 'animate': {'merge': [[0, 0], [10, 20]]}, 'children': ["
                "{'type': 'glass', 'rect': [2, 7, 16, 16], 'radius': 8},"
                "{'type': 'glass', 'rect': [22, 7, 16, 16], 'radius': 8}]}");
    assert_int_equal(color_at(render(""), 20, 15), 0);
    assert_int_equal(color_at(render("--time 10"), 20, 15), 0xff0000);
}

static void progressive_blur_is_sharp_where_it_starts(void **state) {
    (void)state;
    const struct bytes down = over_stripe(BLUR ", 'progressive': {'from': [0, 0.2]}}");
    assert_color_near(color_at(down, 14, 1), 0xff8800, 2);
    assert_in_range(color_at(down, 14, 29) >> 16U, 90, 170);
    const struct bytes round =
        over_stripe(BLUR ", 'progressive': {'from': [0.41, 0.5], 'type': 'radial'}}");
    assert_color_near(color_at(round, 16, 15), 0xff8800, 8);
    assert_true(color_at(round, 14, 0) >> 16U < 220);
}

static void each_key_changes_the_picture(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {BLUR ", 'noise': 0.3}", BLUR "}"},
        {BLUR ", 'contrast': 0.5}", BLUR "}"},
        {GLASS ", 'style': {'preset': 'regular', 'noise': 0.3}}", GLASS "}"},
        {GLASS ", 'style': {'preset': 'regular', 'contrast': 0.5}}", GLASS "}"},
        {GLASS ", 'style': {'preset': 'regular', 'edge': 1}}", GLASS "}"},
        {GLASS ", 'contained': true}", GLASS "}"},
        {GLASS ", 'shadow': {'color': '#fff', 'spread': 2}}",
         GLASS ", 'shadow': {'color': '#fff'}}"},
        {GLASS ", 'press': {'point': [9, 9]}}", GLASS "}"},
        {GLASS ", 'press': {'point': [9, 9]}}", GLASS ", 'press': {'point': [22, 9]}}"},
        {GLASS ", 'materialize': 0.5}", GLASS "}"},
        {THEMED("{'dark': true}", GLASS "}"), GLASS "}"},
        {THEMED("{'reduce_transparency': true}", GLASS "}"), GLASS "}"},
        {THEMED("{'increase_contrast': true}", GLASS "}"), GLASS "}"},
        {THEMED("{'effects': false}", GLASS "}"), GLASS "}"},
        {THEMED("{'reduce_motion': true}", GLASS ", 'press': {'point': [14, 9]}}"),
         GLASS ", 'press': {'point': [14, 9]}}"},
    };
    expect_alike(pairs, G_N_ELEMENTS(pairs), false);
}

static void auto_ink_is_black_on_light_glass_and_white_on_dark(void **state) {
    (void)state;
    static const char *const inks[] = {"{'type': 'rect', 'rect': [15, 10, 9, 9],",
                                       "{'type': 'text', 'rect': [9, 5, 25, 20], 'text': 'Hi',"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(inks); i++) {
        const bool light = i % 2;
        const char *under = light ? WHITE "}," : "";
        const char *pane = keep(g_strconcat(under, GLASS ", 'style': 'auto'},", inks[i / 2], NULL));
        const struct bytes chosen = draw(keep(g_strconcat(pane, "'color': 'Auto'}", NULL)), "");
        const struct bytes wanted = draw(
            keep(g_strconcat(pane, light ? "'color': '#000'}" : "'color': '#fff'}", NULL)), "");
        for (uint32_t at = 0; at < 40 * 30; at++) {
            assert_color_near(color_at(chosen, at % 40, at / 40),
                              color_at(wanted, at % 40, at / 40), 1);
        }
    }
}

static void styles_inherit_from_themes(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {THEMED("{'style': 'lens'}", GLASS "}"), GLASS ", 'style': 'lens'}"},
        {THEMED("{'style': 'lens'}", GLASS ", 'style': 'thick'}"), GLASS ", 'style': 'thick'}"},
        {THEMED("{'style': 'lens'}", GLASS ", 'style': {'blur': 2}}"),
         GLASS ", 'style': {'preset': 'lens', 'blur': 2}}"},
        {THEMED("{'style': 'lens'}", THEMED("{'style': {'blur': 2}}", GLASS "}")),
         GLASS ", 'style': {'preset': 'lens', 'blur': 2}}"},
        {THEMED("{'style': 'lens'}", GLASS ", 'animate': {'style.blur': [[0, 2]]}}"),
         GLASS ", 'style': {'preset': 'lens', 'blur': 2}}"},
        {GLASS ", 'animate': {'style.blur': [[0, 2]]}}",
         GLASS ", 'style': {'preset': 'regular', 'blur': 2}}"},
        {THEMED("{'style': 'regular'}", BLUR "}"), BLUR "}"},
        {THEMED("{'dark': true}", THEMED("{'dark': false}", GLASS "}")), GLASS "}"},
    };
    expect_alike(pairs, G_N_ELEMENTS(pairs), true);

    const struct bytes in_a_group = over_stripe(THEMED("{'dark': true}", GLASS "}"));
    write_document("{'size': [40, 30], 'nodes': [" STRIPE GLASS "}], 'theme': {'dark': true}}");
    assert_same_bytes(render(""), in_a_group);
}

static void the_numbers_can_be_animated(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {GLASS ", 'animate': {'corner_power': [[0, 2], [100, 6]]}}", GLASS ", 'corner_power': 4}"},
        {GLASS ", 'animate': {'materialize': [[0, 0], [100, 1]]}}", GLASS ", 'materialize': 0.5}"},
        {GLASS ", 'animate': {'style.materialize': [[0, 0], [100, 1]]}}",
         GLASS ", 'style': {'preset': 'regular', 'materialize': 0.5}}"},
        {GLASS ", 'animate': {'press.amount': [[0, 0], [100, 1]], 'press.point': [[0, [9, 9]]]}}",
         GLASS ", 'press': {'amount': 0.5, 'point': [9, 9]}}"},
        {BLUR ", 'animate': {'progressive.to': [[0, [0, 1]], [100, [1, 1]]]}}",
         BLUR ", 'progressive': {'to': [0.5, 1]}}"},
        {WHITE "'path': 'M0 0H9V9Z', 'animate': {'path_box': [[0, [9, 9]], [100, [19, 9]]]}}",
         WHITE "'path': 'M0 0H9V9Z', 'path_box': [14, 9]}"},
        {WHITE "'path': 'M9 9H30', 'animate': {'stroke': [[0, 2], [100, 8]]}}",
         WHITE "'path': 'M9 9H30', 'stroke': 5}"},
        {"{'type': 'group', 'animate': {'theme.style.zoom': [[0, 1], [100, 3]]},"
         " 'children': [" GLASS "}]}",
         GLASS ", 'style': {'preset': 'regular', 'zoom': 2}}"},
    };
    expect_alike(pairs, G_N_ELEMENTS(pairs), true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(outlines_cut_a_node),
        TEST(equal_paths_share_a_field),
        TEST(merged_panes_bridge_their_gap),
        TEST(progressive_blur_is_sharp_where_it_starts),
        TEST(each_key_changes_the_picture),
        TEST(styles_inherit_from_themes),
        TEST(the_numbers_can_be_animated),
        TEST(auto_ink_is_black_on_light_glass_and_white_on_dark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
