/* Nothing overlaps or leaves the panel, at any size and either way up. */
#include "peer.h"

#define SETTINGS                                                                                   \
    "'wallpaper': '#000', 'theme': {'effects': false, 'reduce_motion': true}, 'lock': 'true',"     \
    "'keyboard': 'true', 'tiles': [{'name': 'Torch', 'command': 'true'}],"                         \
    "'sliders': [{'name': 'Light', 'set': 'true {}'}, {'name': 'Sound', 'set': 'true {}'}],"       \
    "'dock': [" APP("1") APP("2") APP("3") APP("4") APP("5") "],"
#define APP(name) "{'name': '" name "', 'command': 'true'},"

enum {
    MOST_PARTS = 40,
    LEAST_CONTROL_SIDE = 20
};

static struct {
    pel_rect rects[MOST_PARTS];
    char names[MOST_PARTS][32];
    size_t count;
    pel_rect panel;
} parts;

static void begin(void) {
    parts.count = 0;
    parts.panel = state_rect("panel");
}

static void add(const char *name, pel_rect rect) {
    const float slack = 0.51F; /* edges are rounded to pixels apart from each other */
    const pel_rect panel = parts.panel;
    if (rect.x < -slack || rect.y < -slack || rect.x + rect.width > panel.width + slack ||
        rect.y + rect.height > panel.height + slack) {
        fail_msg("at %gx%g, %s leaves the panel", panel.width, panel.height, name);
    }
    for (size_t i = 0; i < parts.count; i++) {
        const pel_rect other = parts.rects[i];
        if (rect.x + slack < other.x + other.width && other.x + slack < rect.x + rect.width &&
            rect.y + slack < other.y + other.height && other.y + slack < rect.y + rect.height) {
            fail_msg("at %gx%g, %s overlaps %s", panel.width, panel.height, name, parts.names[i]);
        }
    }
    assert_true(parts.count < MOST_PARTS);
    g_strlcpy(parts.names[parts.count], name, sizeof parts.names[0]);
    parts.rects[parts.count++] = rect;
}

/* Those of the status bar are left out. Returns how many there are. */
static size_t add_controls(void) {
    const size_t before = parts.count;
    const json_t *controls = json_object_get(ask("state"), "controls");
    for (size_t i = 0; i < json_array_size(controls); i++) {
        const json_t *control = json_array_get(controls, i);
        const pel_rect rect = rect_of(json_object_get(control, "rect"));
        assert_true(rect.width >= LEAST_CONTROL_SIDE);
        if (rect.y > 0) {
            add(json_string_value(json_object_get(control, "name")), rect);
        }
    }
    return parts.count - before;
}

static void check_deck(int keyboard_height) {
    const pel_rect panel = state_rect("panel");
    ask("enter");
    settle("deck");
    begin();
    add("the status bar", (pel_rect){0, 0, panel.width, BAR});
    add("the keyboard",
        (pel_rect){0, panel.height - (float)keyboard_height, panel.width, (float)keyboard_height});
    add("the card", card_rect(0));
    add("its title", rect_of(card_fact(0, "title_rect")));
    assert_int_equal(add_controls(), 6);
}

static void check_sheet(const char *verb, size_t least_controls) {
    ask("%s", verb);
    settle("deck");
    begin();
    assert_true(add_controls() >= least_controls);
    ask("%s", verb);
}

static void check_size(const char *mode, const char *output) {
    g_autofree char *command =
        g_strdup_printf("pellucid-shell --headless %s --socket test --test-input", mode);
    session_open("test");
    write_file("applications/one.desktop", "[Desktop Entry]\nType=Application\nName=A\nExec=true");
    session_write_config(SETTINGS, output);
    session_serve(command);
    struct peer *peer = peer_connect(NULL);
    pane_window(peer, "window", RED);
    for (int degrees = 0; degrees <= 90; degrees += 90) {
        ask("rotate %d", degrees);
        check_deck(0);
        check_sheet("shade", 12);
        check_sheet("launcher", 3);
        const int height = (int)state_rect("panel").height;
        const int third = height / 3;
        const struct pane *keyboard =
            pane_layer(peer, "keyboard", BLUE,
                       (struct layer_wish){LAYER_OVERLAY, ALONG_BOTTOM, 0, 0, third, third});
        WAIT_UNTIL(state_rect("work_area").height == height - BAR - third);
        check_deck(third);
        zwlr_layer_surface_v1_destroy(keyboard->layer);
        WAIT_UNTIL(state_rect("work_area").height == height - BAR);
    }
    assert_int_equal(peers_stop(NULL), 0);
}

static void nothing_overlaps(void **state) {
    (void)state;
    static const char *const modes[] = {"320x240", "466x466",  "480x272",  "480x800",  "568x1232",
                                        "640x480", "1024x600", "1024x768", "1280x720", "1920x1080"};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        check_size(modes[i], "");
    }
    check_size("720x1440", "'scale': 2,");
    check_size("1080x1920", "'scale': 2.5,");
}

int main(void) {
    const struct CMUnitTest tests[] = {PEER_TEST(nothing_overlaps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
