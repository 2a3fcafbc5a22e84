/* What a node without a rect fills, and that only what can be seen is loaded. */
#include "images.h"

#include <stdlib.h>

#define RED "{'type': 'rect', 'color': '#f00'"

static const char *in_group(const char *keys, const char *children) {
    return keep(g_strdup_printf("{'type': 'group', %s, 'children': [%s]}", keys, children));
}

static void every_type_fills_the_scene(void **state) {
    (void)state;
    const char *nodes[] = {"'rect', 'color': '#f008'",
                           "'image', 'source': 'a.png', 'opacity': 0.5",
                           "'blur', 'sigma': 3",
                           "'glass'",
                           "'text', 'text': 'Hi', 'align': 'right'",
                           "'group', 'border': {'width': 2}",
                           ("'group', 'clip': true, 'radius': 9, 'children': [" RED "}]")};
    const char *wall = "{'type': 'image', 'source': 'wall.png', 'rect': [0, 0, 40, 30]}";
    write_png("wall.png", image_noise(40, 30));
    write_png("a.png", image_noise(3, 3));
    const struct bytes bare = draw(wall, "");
    for (size_t i = 0; i < G_N_ELEMENTS(nodes); i++) {
        const char *start = keep(g_strconcat(wall, ", {'type': ", nodes[i], NULL));
        const struct bytes seen = draw(keep(g_strconcat(start, "}", NULL)), "");
        assert_same_bytes(seen,
                          draw(keep(g_strconcat(start, ", 'rect': [0, 0, 40, 30]}", NULL)), ""));
        assert_true(differ(seen, bare));
    }
    assert_same_bytes(draw(RED ", 'rect': [0, 0, 0, 0]}", ""), draw("", ""));
}

static void a_node_fills_the_nearest_group_with_an_area(void **state) {
    (void)state;
    const char *area = "'rect': [8, 4, 20, 10]";
    const char *moved = "'rect': [5, 3, 0, 0], 'scale': 0.5";
    const char *cases[] = {
        in_group(area, RED "}"),
        in_group("'rect': [8, 4, 20, 10], 'scale': 4", RED "}"),
        in_group("'rect': [1, 1, 30, 30]", in_group("'rect': [7, 3, 20, 10]", RED "}")),
        in_group(area, in_group(moved, RED "}")),
        in_group(area, in_group(moved, in_group("'scale': 2", RED "}"))),
        in_group(area, in_group(moved, in_group("'clip': true", RED ", 'rect': [0, 0, 99, 99]}"))),
        in_group("'animate': {'rect': [[0, [0, 0, 0, 0]], [2, [16, 8, 40, 20]]], "
                 "'scale': [[0, 1], [2, 3]]}",
                 RED "}"),
    };
    const struct bytes wanted = draw(RED ", 'rect': [8, 4, 20, 10]}", "");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const struct bytes frames = draw(cases[i], "--frames 2 --step 1");
        assert_same_bytes((struct bytes){frames.data + FRAME_BYTES, FRAME_BYTES}, wanted);
    }
    assert_same_bytes(draw(in_group(moved, RED "}"), ""), draw(RED "}", ""));

    /* A group that needs no area does not move its children to get one. */
    const char *child = in_group("'opacity': 1", RED ", 'rect': [3, 1, 20, 10]}");
    assert_same_bytes(draw(in_group("'rect': [5, 3, 0, 0]", child), ""), wanted);
}

static void without_a_size_a_node_has_that_of_the_first_image(void **state) {
    (void)state;
    write_png("a.png", image_filled(SCENE_WIDTH, SCENE_HEIGHT, 0xff000000));
    write_document(keep(g_strconcat("{'nodes': [{'type': 'image', 'source': 'a.png'}, ",
                                    in_group("'rect': [8, 4, 2, 2]", RED "}"), "]}", NULL)));
    assert_int_equal(color_at(render(""), 39, 29), 0xff0000);
}

/* A file that is no image shows, by its error, whether it was read. */
static void files_are_read_only_when_they_can_be_seen(void **state) {
    (void)state;
    const char *bad = "{'type': 'image', 'source': 'bad', 'rect': [0, 300, 9, 9]}";
    const char *unseen[] = {
        bad,
        "{'type': 'image', 'source': ['good', 'bad'], 'interval': 10}",
        "{'type': 'image', 'source': 'bad', 'opacity': 0}",
        "{'type': 'blur', 'mask': 'bad', 'rect': [-300, 0, 9, 9]}",
        in_group("'rect': [0, -300, 0, 0], 'opacity': 0", bad),
        in_group("'rect': [0, -300, 9, 9], 'clip': true", bad),
    };
    write_png("good", image_noise(4, 4));
    write_file("bad", "bad", 3);
    for (size_t i = 0; i < G_N_ELEMENTS(unseen); i++) {
        draw(unseen[i], "");
    }
    write_scene(unseen[1]);
    expect_error("pellucid render scene.json -o out.png --time 10", 1, "line 1: bad: not a PNG");
    write_scene(in_group("'scale': 0.05", bad));
    expect_refusal("bad: not a PNG");
    write_scene("{'type': 'image', 'source': 'gone', 'opacity': 0}");
    expect_refusal("gone: No such file");
}

static void a_shadow_reaches_in_from_outside(void **state) {
    (void)state;
    const char *nodes[] = {"'image', 'source': 'a.png'", "'text', 'text': 'a'",
                           "'rect', 'mask': 'a.png'"};
    write_png("a.png", image_noise(4, 4));
    for (size_t i = 0; i < G_N_ELEMENTS(nodes); i++) {
        const char *node = keep(g_strconcat("{'rect': [500, 0, 40, 30], 'shadow': {'sigma': 1, "
                                            "'offset': [-500, 0], 'color': '#f00'}, 'type': ",
                                            nodes[i], "}", NULL));
        assert_int_equal(color_at(draw(node, ""), 20, 15), 0xff0000);
    }
}

static void what_leaves_the_view_comes_back(void **state) {
    (void)state;
    write_png("a.png", image_noise(9, 9));
    write_png("b.png", image_filled(9, 9, 0xff00ff00));
    write_scene(
        in_group("'animate': {'rect': [[0, [0, 0, 0, 0]], [2, [0, 999, 0, 0]], "
                 "[4, [0, 0, 0, 0]]]}",
                 "{'type': 'image', 'source': ['a.png', 'b.png', 'b.png'], 'interval': 1,"
                 "'rect': [0, 0, 9, 9]},"
                 "{'type': 'text', 'text': 'Hi', 'rect': [9, 0, 30, 20]},"
                 "{'type': 'rect', 'color': '#fff', 'mask': 'a.png', 'rect': [0, 20, 9, 9]}"));
    const struct bytes frames = render("--frames 8 --step 1");
    for (size_t i = 0; i < 8; i++) {
        assert_same_bytes((struct bytes){frames.data + (i * FRAME_BYTES), FRAME_BYTES},
                          render(keep(g_strdup_printf("--time %zu", i))));
    }
}

/* Each would take over 400 MB at once. Sanitizers reserve more than any cap. */
static void expect_little_memory(GString *nodes, const char *options) {
    const bool capped = g_str_equal(g_getenv("SANITIZERS"), "none");
    write_document(keep(g_strdup_printf("{'size': [1000, 1000], 'nodes': [%s]}", nodes->str)));
    g_string_free(nodes, true);
    expect_success(keep(g_strconcat(capped ? "ulimit -d 262144; " : "",
                                    "pellucid render scene.json -o /dev/null ", options, NULL)));
}

static void memory_follows_what_is_shown(void **state) {
    (void)state;
    write_jpeg("photo", image_filled(2000, 2000, 0xff204060), JPEG_BASELINE);
    expect_success("for i in $(seq 0 25); do cp photo $i; done");
    GString *list = g_string_new("{'type': 'image', 'rect': [0, 0, 9, 9], 'filter': 'nearest', "
                                 "'interval': 1, 'source': [");
    for (int i = 0; i < 26; i++) {
        g_string_append_printf(list, "'%d',", i);
    }
    expect_little_memory(g_string_append(list, "]}"), "--frames 28 --step 1");

    GString *wall = g_string_new("");
    for (int i = 0; i < 26; i++) {
        g_string_append_printf(wall, "{'type': 'image', 'source': '%d', 'rect': [%d, 0, 30, 30]},",
                               i, i * 30);
    }
    expect_little_memory(wall, "");

    GString *rows = g_string_new("{'type': 'group', 'animate': {'rect': [[0, [0, 0, 0, 0]], "
                                 "[60, [0, -110000, 0, 0]]]}, 'children': [");
    for (int i = 0; i < 220; i++) {
        g_string_append_printf(rows, "{'type': 'text', 'text': 'a', 'rect': [0, %d, 1000, 500]},",
                               i * 500);
    }
    expect_little_memory(g_string_append(rows, "]}"), "--frames 60 --step 1");
}

/* Nodes that are never shown, but that leave each picture a small share of memory. */
static const char *crowd(void) {
    GString *nodes = g_string_new("");
    for (int i = 1; i <= 4000; i++) {
        g_string_append_printf(
            nodes, ", {'type': 'image', 'source': 'a.png', 'interval': %d, 'opacity': 0}", i);
    }
    return keep(g_string_free(nodes, false));
}

static void a_smaller_copy_looks_like_its_picture(void **state) {
    (void)state;
    const struct {
        const char *keys;
        int tolerance;
    } cases[] = {
        {"'fit': 'fill'", 6},
        {"'fit': 'cover', 'transform': '90'", 6},
        {"'crop': [100, 50, 300, 200]", 0},
        {"'filter': 'nearest'", 0},
        {"'animate': {'rect': [[0, [0, 0, 9, 7]], [1, [0, 0, 401, 303]]]}", 0},
    };
    const struct image image = image_filled(401, 303, 0);
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        const uint32_t x = i % image.width;
        const uint32_t y = i / image.width;
        image.pixels[i] =
            (y < 150 ? 0xff000000 : 0xc0000000) | (x / 2 << 16) | (y / 2 << 8) | (x % 2 * 255);
    }
    write_png("a.png", image);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *node =
            keep(g_strconcat("{'type': 'image', 'source': 'a.png', ", cases[i].keys, "}", NULL));
        const struct bytes wanted = draw(node, "--time 1");
        const struct bytes seen =
            draw(keep(g_strconcat(node, crowd(), NULL)), "--frames 2 --step 1");
        for (size_t at = 0; at < FRAME_BYTES; at++) {
            assert_in_range(abs(seen.data[FRAME_BYTES + at] - wanted.data[at]), 0,
                            cases[i].tolerance);
        }
    }
}

static void a_length_past_the_limit_gets_one_warning(void **state) {
    (void)state;
    const char *cases[] = {
        "{'type': 'blur', 'sigma': 5000}",
        "{'type': 'blur', 'animate': {'sigma': [[0, 1], [1, 5000]]}}",
        "{'type': 'rect', 'shadow': {'sigma': 5000}}",
        "{'type': 'glass', 'style': {'wide': 5000}}",
        in_group("'scale': 5", "{'type': 'blur', 'sigma': 1000}"),
        in_group("'theme': {'style': {'depth': 5000}}", "{'type': 'glass', 'style': {'blur': 1}}"),
        in_group("'merge': 5000", "{'type': 'glass'}"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_scene(cases[i]);
        expect_error("pellucid render scene.json -o out.png --frames 3", 0,
                     "warning: scene.json: line 1: a sigma or other length of 5000 device pixels");
    }
    draw("{'type': 'blur', 'sigma': 1024}", "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_type_fills_the_scene),
        TEST(a_node_fills_the_nearest_group_with_an_area),
        TEST(without_a_size_a_node_has_that_of_the_first_image),
        TEST(files_are_read_only_when_they_can_be_seen),
        TEST(a_shadow_reaches_in_from_outside),
        TEST(what_leaves_the_view_comes_back),
        TEST(memory_follows_what_is_shown),
        TEST(a_smaller_copy_looks_like_its_picture),
        TEST(a_length_past_the_limit_gets_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
