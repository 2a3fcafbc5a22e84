/* The real window, driven by xdotool and read from the X server's screen. */
#include "desktop.h"

#include <string.h>

#define RED 0xff0000U
#define GREEN 0x00ff00U
#define BLUE 0x0000ffU
#define WHITE 0xffffffU
#define WINDOW_TEST(name) cmocka_unit_test_setup_teardown(name, folder_enter, window_abandon)

enum {
    SKIPPED = 77
};

static void write_square(const char *color, const char *more) {
    write_document(
        keep(g_strdup_printf("{'size': [400, 300], 'background': '#00f', 'nodes': ["
                             "{'type': 'rect', 'rect': [100, 20, 100, 100], 'color': '%s' %s}]}",
                             color, more)));
}

static void open_scene(const char *options) {
    window_open(keep(g_strconcat("view scene.json ", options, NULL)), "scene.json - Pellucid");
}

static void view_follows_saves_and_keeps_the_last_good_picture(void **state) {
    (void)state;
    write_square("#f00", "");
    open_scene("");
    await_color(150, 70, RED, 0);
    await_sleep();
    write_square("#0f0", "");
    await_color(150, 70, GREEN, 0);

    expect_success("sed s/color/clor/ scene.json >next && cat next >scene.json");
    await_color(200, 282, 0x9c1c2cU, 16);
    await_sleep();
    assert_int_equal(seen_at(150, 70), GREEN);
    assert_non_null(strstr((const char *)read_file("errors.txt").data, "nodes[0].clor"));

    write_square("#fff", "");
    await_color(150, 70, WHITE, 0);
    await_color(200, 282, BLUE, 0);
    window_close();
}

static void view_is_sharp_at_any_size_and_saves_what_it_shows(void **state) {
    (void)state;
    write_square("#f00", ", 'radius': 30}, {'type': 'text', 'text': 'Sharp', 'font': '40', "
                         "'rect': [100, 150, 200, 60]");
    expect_success("sed 's/^{/{\"scale\": 2, /' scene.json >twice.json && "
                   "pellucid render twice.json -o twice.png");
    open_scene("");
    await_color(150, 70, RED, 0);
    xdo("windowsize $W 800 600");
    await_color(799, 599, BLUE, 0);
    await_sleep();
    const struct image wanted = read_png("twice.png");
    for (uint32_t i = 0; i < wanted.width * wanted.height; i++) {
        assert_int_equal(seen_at(i % wanted.width, i / wanted.width), wanted.pixels[i] & WHITE);
    }
    xdo("key s");
    await_file("pellucid-1.png");
    assert_same_bytes(read_file("pellucid-1.png"), read_file("twice.png"));
    window_close();
}

static void view_draws_with_gles(void **state) {
    (void)state;
    if (!strstr(expect_success("pellucid info --json"), "\"gles\"")) {
        skip();
    }
    write_square("#f00", "");
    open_scene("--backend gles");
    await_color(150, 70, RED, 0);
    xdo("windowsize $W 800 600");
    await_color(799, 599, BLUE, 0);
    write_square("#0f0", "");
    await_color(300, 140, GREEN, 0);
    window_close();
}

static void view_pauses_steps_and_shows_its_workings(void **state) {
    (void)state;
    write_square("#f00", ", 'animate': {'rect': [[0, [0, 20, 100, 100]], "
                         "[3000, [300, 20, 100, 100]]]}");
    open_scene("--paused --step 1000");
    await_color(50, 70, RED, 0);
    await_sleep();
    xdo("key period");
    await_color(199, 70, RED, 0);
    assert_int_equal(seen_at(200, 70), BLUE);

    xdo("key d");
    await_change(50, 70, BLUE);
    assert_int_equal(seen_at(350, 70), BLUE);
    xdo("key d key o");
    await_color(16, 200, 0x14151cU, 24);
    xdo("key o key space");
    await_color(350, 70, RED, 0);
    xdo("key m");
    await_sleep();
    window_close();
}

/* The grounds of two of the showcase's apps. It runs at half size. */
#define TRAILS 0xfbfcfaU
#define RECIPES 0xfff9f2U

static void demo_answers_the_mouse_and_the_keys(void **state) {
    (void)state;
    window_open("demo --scale 0.5", "Pellucid");
    await_color(245, 390, TRAILS, 0);
    xdo("mousemove 240 300 mousedown 1 mousemove 200 300 mousemove 20 300");
    await_color(25, 390, TRAILS, 0);
    xdo("sleep 0.3 mouseup 1");
    await_color(150, 72, 0x101116U, 0);

    xdo("key Right");
    await_color(250, 378, RECIPES, 0);
    xdo("sleep 0.7 mousemove 142 300 click 1");
    await_color(4, 390, RECIPES, 0);
    xdo("sleep 0.3 mousemove 142 610 mousedown 1 mousemove 142 580 mousemove 142 500 mouseup 1");
    await_change(4, 390, RECIPES);
    xdo("key Delete");
    await_color(150, 72, 0x101116U, 0);

    xdo("key m");
    await_sleep();
    const uint32_t glass = seen_at(120, 570);
    xdo("key p");
    await_change(120, 570, glass);
    xdo("key p");
    await_color(120, 570, glass, 0);
    window_close();
}

static void demo_has_its_other_pages(void **state) {
    (void)state;
    window_open("demo --scale 0.5", "Pellucid");
    await_color(245, 390, TRAILS, 0);
    xdo("mousemove 77 584 click 1");
    await_color(4, 390, 0xf8f7f4U, 0);
    await_sleep();
    const uint32_t photo = seen_at(142, 200);
    xdo("click 5");
    await_change(142, 200, photo);

    xdo("key Return Down Return");
    await_color(4, 390, 0x101116U, 0);

    xdo("key Tab mousemove 130 391 click 1 mousemove 250 584 click 1");
    await_file("pellucid-style-1.json");
    const char *style = (const char *)read_file("pellucid-style-1.json").data;
    assert_true(number_at(parse_json(style), "blur") == 20);
    write_scene(
        keep(g_strdup_printf("{'type': 'glass', 'rect': [0, 0, 9, 9], 'style': %s}", style)));
    render("");

    await_color(4, 390, 0xf8f7f4U, 0);
    xdo("mousemove 108 537 click 1");
    await_color(4, 390, 0x101116U, 0);
    xdo("key Return");
    await_color(4, 390, 0xf8f7f4U, 0);

    xdo("key 4");
    await_color(4, 300, 0x1b1d26U, 0);
    xdo("key m");
    await_sleep();
    const uint32_t dial = seen_at(100, 140);
    xdo("mousemove 235 446 click 1");
    await_change(100, 140, dial);
    xdo("key Left");
    await_color(100, 140, dial, 0);
    xdo("key m");

    xdo("key 5");
    await_color(4, 300, 0xff4d5eU, 0);
    xdo("key Return");
    await_sleep();
    window_close();
    assert_int_equal(read_file("errors.txt").size, 0);
}

static void view_says_what_it_lacks(void **state) {
    (void)state;
    write_square("#f00", "");
    expect_error("pellucid view", 2, "name a scene file");
    expect_error("pellucid view missing.json", 1, "missing.json");
    expect_error("pellucid view scene.json --format rgb565be", 1, "cannot show that format");
    expect_error("unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER; pellucid view scene.json", 1,
                 "there is no display");
}

int main(void) {
    g_autofree char *server = g_find_program_in_path("Xvfb");
    g_autofree char *driver = g_find_program_in_path("xdotool");
    if (!server || !driver) {
        print_message("This test needs Xvfb and xdotool.\n");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(view_follows_saves_and_keeps_the_last_good_picture),
        WINDOW_TEST(view_is_sharp_at_any_size_and_saves_what_it_shows),
        WINDOW_TEST(view_draws_with_gles),
        WINDOW_TEST(view_pauses_steps_and_shows_its_workings),
        WINDOW_TEST(demo_answers_the_mouse_and_the_keys),
        WINDOW_TEST(demo_has_its_other_pages),
        WINDOW_TEST(view_says_what_it_lacks),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
