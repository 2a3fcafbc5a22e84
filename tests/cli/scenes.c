/* What the keys of a scene file mean, and the forms in which a file is accepted. */
#include "images.h"

#include <string.h>

#define WHOLE "'rect': [0, 0, 40, 30]"
#define STRIPE "{'type': 'rect', 'rect': [14, 0, 5, 30], 'color': '#f80'},"

static void files_are_taken_as_saved(void **state) {
    (void)state;
    const char *plain = "{\"size\": [40, 30], \"nodes\": [{\"id\": \"// é /*,]\\\"\",\r\n"
                        "\"type\": \"rect\", \"rect\": [1, 2, 9, 9], \"color\": \"#11aa33\"}]}";
    write_file("scene.json", plain, strlen(plain));
    const struct bytes wanted = render("");
    assert_int_equal(color_at(wanted, 1, 2), 0x11aa33);

    const char *encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(encodings); i++) {
        const char *text = keep(g_strconcat(i % 2 ? "\xef\xbb\xbf" : "", plain, NULL));
        gsize size = 0;
        const char *data = keep(g_convert(text, -1, encodings[i / 2], "UTF-8", NULL, &size, NULL));
        write_file("scene.json", data, size);
        assert_same_bytes(render(""), wanted);
    }
    write_document("// a 'note\n{'SIZE': [40, 30,], /* [ **/ 'Nodes': [{'Type': 'RECT',\r"
                   "'rect': [1, 2, 9e0, 9.0], 'Colour': '#1A3F', // why\r }, /* */ ],} // end");
    assert_same_bytes(render(""), wanted);
}

static struct bytes draw_card(const char *keys) {
    return draw(keep(g_strconcat(STRIPE "{'type': 'rect', " WHOLE ", ", keys, "}", NULL)), "");
}

static void values_are_taken_as_typed(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"'color': 'green'", "'color': '#008000'"},
        {"'color': ' Grey '", "'color': '#808080'"},
        {"'color': 'RebeccaPurple'", "'color': '#639'"},
        {"'color': 'transparent'", "'color': '#0000'"},
        {"'color': 'rgb(255, 0, 51)'", "'color': '#f03'"},
        {"'color': 'RGBA( 255,0,51,.4 )'", "'color': '#f036'"},
        {"'color': 'rgb(100% 0% 20% / 40%)'", "'color': '#f036'"},
        {"'gradient': ['red', ['0.5', 'blue']]", "'gradient': ['#f00', [0.5, '#00f']]"},
        {"'color': 'red', 'radius': '12'", "'color': 'red', 'radius': 12"},
        {"'color': 'red', 'radius': ['1.2e1px', ' 3 PX', '+4', 0]",
         "'color': 'red', 'radius': [12, 3, 4, 0]"},
        {"'_why': 'a', '_why': [1], '$schema': 'b', '_color': 'blue', 'color': 'red'",
         "'color': 'red'"},
        {"'_color': 'blue'", "'color': 'blue'"},
        {"'animate': {'_why': 1, '_color': 2, 'color': [['0', 'red']], '_opacity': [[0, 0.5]]}",
         "'color': 'red', 'opacity': 0.5"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_same_bytes(draw_card(cases[i][0]), draw_card(cases[i][1]));
    }
    write_document("{'$schema': 'a', 'version': '1', 'size': ['20px', '15px'], 'scale': '2',"
                   "'theme': {'sampling': '0.5'}}");
    assert_int_equal(render("").size, FRAME_BYTES);
}

static void a_clear_keyframe_lends_no_hue(void **state) {
    (void)state;
    const char *cases[][2] = {{"rect", "color"},
                              {"rect", "border.color"},
                              {"blur", "tint"},
                              {"glass", "style.tint"},
                              {"text", "color"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *node = keep(
            g_strdup_printf("{'type': '%s', " WHOLE ", %s'animate': {'%s': [[0, '", cases[i][0],
                            g_str_equal(cases[i][0], "text") ? "'text': 'Hi', " : "", cases[i][1]));
        const char *frames = "--frames 5 --step 1";
        assert_same_bytes(draw(keep(g_strconcat(node, "#0f00'], [4, '#f08']]}}", NULL)), frames),
                          draw(keep(g_strconcat(node, "#f080'], [4, '#f08']]}}", NULL)), frames));
    }
    /* Halfway from a fifth of red to all of blue is a tenth of red and half of blue. */
    const struct bytes halfway = draw_card("'animate': {'color': [[-1, '#f003'], [1, '#00f']]}");
    assert_color_near(color_at(halfway, 0, 0), 0x1a0080, 1);
}

static void keyframes_are_held_and_eased(void **state) {
    (void)state;
    /* Blue, on its way to 200, at a quarter and at half of the time. */
    const struct {
        const char *easing;
        uint32_t quarter, half;
    } cases[] = {
        {"linear", 50, 100},      {"ease-in", 19, 63}, {"ease-out", 76, 137},
        {"ease-in-out", 26, 100}, {"ease", 82, 160},   {"spring", 158, 210},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_scene(keep(g_strdup_printf("{'type': 'rect', " WHOLE ", 'animate': "
                                         "{'color': [[0, '#000'], [100, '#0000c8', '%s']]}}",
                                         cases[i].easing)));
        const struct bytes frames = render("--time -25 --step 25 --frames 7");
        assert_int_equal(color_at(frames, 0, 0), 0);
        assert_color_near(color_at(frames, 0, (size_t)2 * SCENE_HEIGHT), cases[i].quarter, 1);
        assert_color_near(color_at(frames, 0, (size_t)3 * SCENE_HEIGHT), cases[i].half, 1);
        assert_int_equal(color_at(frames, 0, (size_t)6 * SCENE_HEIGHT), 200);
    }
}

static void animated_properties_equal_still_ones(void **state) {
    (void)state;
    /* Halfway through the first is the second. */
    const char *cases[][3] = {
        {"'rect', 'color': '#fff'", "'radius': [[0, 0], [2, [8, 4, 12, 0]]]",
         "'radius': [4, 2, 6, 0]"},
        {"'rect', 'color': '#fff'", "'opacity': [[0, 0], [2, 1]]", "'opacity': 0.5"},
        {"'rect'", "'shadow.offset': [[0, [0, 0]], [2, [18, 6]]]", "'shadow': {'offset': [9, 3]}"},
        {"'rect'", "'border.width': [[0, 2], [2, 6]]", "'border': {'width': 4}"},
        {"'blur'", "'sigma': [[0, 1], [2, 5]]", "'sigma': 3"},
        {"'glass'", "'style.tint': [[0, '#00f0'], [2, '#0000ff80']]",
         "'style': {'tint': '#0000ff40', 'preset': 'regular'}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *start =
            keep(g_strconcat(STRIPE "{'rect': [4, 4, 28, 20], 'type': ", cases[i][0], NULL));
        const struct bytes frames =
            draw(keep(g_strconcat(start, ", 'animate': {", cases[i][1], "}}", NULL)),
                 "--frames 2 --step 1");
        const struct bytes halfway = {frames.data + FRAME_BYTES, FRAME_BYTES};
        assert_same_bytes(halfway,
                          draw(keep(g_strconcat(start, ", ", cases[i][2], "}", NULL)), ""));
        assert_true(differ(halfway, frames));
    }
}

static void a_spring_stays_in_range(void **state) {
    (void)state;
    const struct bytes frame = draw("{'type': 'rect', " WHOLE ", 'color': '#fff', 'animate': "
                                    "{'radius': [[0, 99], [100, 0, 'spring']]}}",
                                    "--time 50");
    assert_int_equal(color_at(frame, 0, 0), 0xffffff);
}

static void groups_place_scale_and_clip(void **state) {
    (void)state;
    const struct bytes frame =
        draw("{'type': 'group', 'rect': [10, 10, 20, 4], 'scale': 2, 'clip': true, 'children': ["
             "{'type': 'rect', 'rect': [1, 0, 3, 9], 'color': '#fff'}]}",
             "");
    assert_int_equal(color_at(frame, 11, 10), 0);
    assert_int_equal(color_at(frame, 17, 13), 0xffffff);
    assert_int_equal(color_at(frame, 18, 13), 0);
    assert_int_equal(color_at(frame, 17, 14), 0);
    write_document("{'size': [20, 15], 'scale': 2}");
    assert_int_equal(render("").size, FRAME_BYTES);
}

static void gradients_run_between_stops(void **state) {
    (void)state;
    const struct bytes down = draw("{'type': 'rect', " WHOLE ", 'gradient': ['#000', '#00f']}", "");
    assert_color_near(color_at(down, 39, 14), 123, 2);
    const struct bytes across =
        draw("{'type': 'rect', " WHOLE ", 'gradient': "
             "{'to': [1, 0], 'stops': [[0.25, '#f00'], [0.5, '#0f0'], [1, '#0f0']]}}",
             "");
    assert_int_equal(color_at(across, 5, 29), 0xff0000);
    assert_int_equal(color_at(across, 25, 0), 0x00ff00);
}

static struct bytes draw_glass(const char *style) {
    const char *pane = STRIPE "{'type': 'glass', 'rect': [2, 2, 36, 26], 'radius': 9, 'style': ";
    return draw(keep(g_strconcat(pane, style, "}", NULL)), "");
}

static void styles_start_from_presets(void **state) {
    (void)state;
    const char *styles[] = {"{}",       "'regular'", "'Regular-Dark'", "'clear'",
                            "'chrome'", "'thick'",   "'lens'"};
    struct bytes frames[G_N_ELEMENTS(styles)];
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++) {
        frames[i] = draw_glass(styles[i]);
        for (size_t j = 0; j < i; j++) {
            assert_true(differ(frames[i], frames[j]));
        }
    }
    assert_same_bytes(frames[0], draw(STRIPE, ""));
    assert_same_bytes(frames[3], draw_glass("{'preset': 'clear'}"));
    assert_color_near(color_at(draw_glass("{'lift': 0.2, 'highPass': true}"), 28, 15), 0x333333, 1);
}

static void images_are_known_by_content(void **state) {
    (void)state;
    const uint32_t colors[] = {
        [JPEG_BASELINE] = 0xc86432, [JPEG_PROGRESSIVE] = 0xc86432, [JPEG_GREY] = 0x7c7c7c};
    write_scene("{'type': 'image', 'source': 'photo.png', " WHOLE "}");
    for (enum jpeg_kind kind = JPEG_BASELINE; kind <= JPEG_GREY; kind++) {
        write_jpeg("photo.png", image_filled(16, 16, 0xffc86432), kind);
        assert_color_near(color_at(render(""), 20, 15), colors[kind], 3);
    }
    write_png("photo.png", image_filled(3, 3, 0x80ff8000));
    expect_success("mkdir away && cd away && pellucid render ../scene.json -o ../out.raw");
    assert_color_near(color_at(read_file("out.raw"), 20, 15), 0x804000, 1);
}

static void images_are_cropped_turned_and_fitted(void **state) {
    (void)state;
    const struct image image = image_filled(3, 1, 0xffff0000);
    image.pixels[1] = 0xff00ff00;
    image.pixels[2] = 0xff0000ff;
    write_png("a.png", image);
    const struct bytes frame =
        draw("{'type': 'image', 'source': 'a.png', " WHOLE ", 'crop': [1, 0, 2, 1], "
             "'transform': 90, 'fit': 'contain', 'filter': 'nearest'}",
             "");
    assert_int_equal(color_at(frame, 20, 14), 0x0000ff);
    assert_int_equal(color_at(frame, 20, 15), 0x00ff00);
    assert_int_equal(color_at(frame, 5, 15), 0);
}

static void image_lists_damage_what_differs(void **state) {
    (void)state;
    const struct image image = image_filled(SCENE_WIDTH, SCENE_HEIGHT, 0xff000000);
    write_png("a.png", image);
    image.pixels[2 * SCENE_WIDTH + 3] = 0xffff0000;
    write_png("b.png", image);
    image.pixels[25 * SCENE_WIDTH + 36] = 0xff00ff00;
    write_png("c.png", image);
    write_png("d.png", image_filled(2, 2, 0x800000ff));
    write_scene("{'type': 'image', 'source': ['a.png', 'b.png', 'b.png', 'c.png', 'd.png'], "
                "'interval': 10, " WHOLE "}");
    const struct bytes frames = render("--frames 6 --step 10");
    const json_t *stats = read_stats("stats.jsonl");
    assert_in_range(number_at(stats, "1.damage_px"), 1, 9);
    assert_int_equal(number_at(stats, "2.damage_px"), 0);
    assert_in_range(number_at(stats, "3.damage_px"), 1, 9);
    assert_int_equal(color_at(frames, 3, SCENE_HEIGHT + 2), 0xff0000);
    assert_int_equal(color_at(frames, 3, 4 * SCENE_HEIGHT + 2), 0x000080);
    assert_int_equal(color_at(frames, 3, 5 * SCENE_HEIGHT + 2), 0);
    assert_same_bytes(render("--frames 9 --step 30 --time -50"),
                      render("--frames 9 --step 30 --redraw cold"));
}

static size_t first_inked_column(struct bytes frame) {
    size_t at = 0;
    while (color_at(frame, at / SCENE_HEIGHT, at % SCENE_HEIGHT) == 0) {
        at++;
    }
    return at / SCENE_HEIGHT;
}

static void text_is_plain_and_aligned(void **state) {
    (void)state;
    const struct bytes left = draw("{'type': 'text', " WHOLE ", 'text': 'I'}", "");
    const struct bytes right =
        draw("{'type': 'text', " WHOLE ", 'text': 'I', 'align': 'right'}", "");
    assert_in_range(first_inked_column(left), 0, 6);
    assert_in_range(first_inked_column(right), 30, 39);
    assert_true(differ(draw("{'type': 'text', " WHOLE ", 'text': '<b/>%n'}", ""), draw("", "")));
}

static void any_space_separates_words(void **state) {
    (void)state;
    assert_same_bytes(
        draw("{'type':\u00a0'text', 'text': 'A', 'font': 'Inter\u00a0Bold\\t22px ', " WHOLE "}",
             ""),
        draw("{'type': 'text', 'text': 'A', 'font': 'Inter Bold 22', " WHOLE "}", ""));
}

static void text_is_drawn_at_the_device_scale(void **state) {
    (void)state;
    const char *half = "{'type': 'text', 'rect': [0, 0, 20, 15], 'text': 'Hi', 'font': 'Bold 10'}";
    write_document(
        keep(g_strconcat("{'size': [20, 15], 'scale': 2, 'nodes': [", half, "]}", NULL)));
    const struct bytes wanted = render("");
    assert_int_equal(number_at(read_stats("stats.jsonl"), "0.filter.smooth"), 0);
    const char *group = "{'type': 'group', 'animate': {'scale': [[0, 1], [9, 2]]}, 'children': [";
    assert_same_bytes(draw(keep(g_strconcat(group, half, "]}", NULL)), "--time 9"), wanted);

    write_document("{'size': [30, 20], 'scale': 1.5, 'nodes': [{'type': 'text', 'text': 'Hi', "
                   "'animate': {'rect': [[0, [0, 0, 21.1, 17]], [12, [3, 2, 21.1, 17]]]}}]}");
    render("--frames 13 --step 1");
    const json_t *stats = read_stats("stats.jsonl");
    for (size_t i = 0; i < json_array_size(stats); i++) {
        assert_int_equal(number_at(json_array_get(stats, i), "filter.smooth"), 0);
    }
}

static void text_survives_any_scale(void **state) {
    (void)state;
    const struct bytes frame =
        draw("{'type': 'group', 'scale': 1000, 'children': [{'type': 'text', "
             "'rect': [0, 0, 0.04, 0.03], 'text': 'I', 'font': '0.02'}, {'type': 'text', 'rect': "
             "[1, 1, 0.04, 0.03], 'text': 'I'}]}",
             "");
    assert_in_range(first_inked_column(frame), 0, 6);
}

static struct bytes draw_words(int count) {
    GString *node = g_string_new("{'type': 'text', 'rect': [-300, -50, 600, 300], 'font': '100', "
                                 "'align': 'center', 'text': '");
    for (int i = 0; i < count; i++) {
        g_string_append(node, "w\u00e9b ");
    }
    g_string_append(node, "'}");
    return draw(keep(g_string_free(node, false)), "");
}

static void a_paragraph_of_millions_of_pixels_is_wrapped(void **state) {
    (void)state;
    const struct bytes wanted = draw_words(20);
    assert_true(differ(wanted, draw("", "")));
    assert_same_bytes(draw_words(13000), wanted);
}

static void the_example_scenes_draw(void **state) {
    (void)state;
    expect_success(
        "for scene in \"${SCENES:?}\"/*.json \"$SCENES\"/*/*.json; do "
        "pellucid render \"$scene\" -o - --frames 2 --step 700 >/dev/null || exit; done");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(files_are_taken_as_saved),
        TEST(values_are_taken_as_typed),
        TEST(a_clear_keyframe_lends_no_hue),
        TEST(keyframes_are_held_and_eased),
        TEST(animated_properties_equal_still_ones),
        TEST(a_spring_stays_in_range),
        TEST(groups_place_scale_and_clip),
        TEST(gradients_run_between_stops),
        TEST(styles_start_from_presets),
        TEST(images_are_known_by_content),
        TEST(images_are_cropped_turned_and_fitted),
        TEST(image_lists_damage_what_differs),
        TEST(text_is_plain_and_aligned),
        TEST(any_space_separates_words),
        TEST(text_is_drawn_at_the_device_scale),
        TEST(text_survives_any_scale),
        TEST(a_paragraph_of_millions_of_pixels_is_wrapped),
        TEST(the_example_scenes_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
