/* Protocols, chrome and settings, mostly through other people's programs. */
#include "shot.h"

#include <signal.h>
#include <sys/stat.h>

static void a_background_layer(void **state) {
    (void)state;
    need("grim");
    need("swaybg");
    session_start(BARE, "");
    const GPid background = launch("swaybg", "swaybg -c '#0000ff'");
    WAIT_UNTIL(shot_has(shoot(), 5, 1200, BLUE));
    open_window("red", "client red ff0000");
    assert_true(shot_has(shoot(), 5, 1200, RED));
    ask("enter");
    settle("deck");
    assert_true(shot_has(shoot(), 5, 1200, BLUE));
    end_process(background);
    WAIT_UNTIL(shot_has(shoot(), 5, 1200, 0));
}

static void an_on_screen_keyboard_takes_room_and_types(void **state) {
    (void)state;
    need("foot");
    need("wvkbd-mobintl");
    session_start(BARE, "");
    open_window("foot", "foot sh -c 'stty raw; echo > ready; head -c 1 > typed'");
    const GPid keyboard = launch("keyboard", "wvkbd-mobintl -H 300 -L 300");
    WAIT_UNTIL(state_rect("work_area").height == HEIGHT - BAR - 300 && logged("ready", "\n"));
    drag((pel_point){284, HEIGHT - 12}, (pel_point){284, 900}, 100);
    lift(200);
    settle("deck");
    ask("back");
    settle("normal");
    /* Enter, in the corner. The swipe began on the space bar. */
    tap((pel_point){WIDTH - 20, HEIGHT - 20});
    WAIT_UNTIL(card_count() == 0);
    assert_int_equal(logged("typed", "\r"), 1);
    end_process(keyboard);
    WAIT_UNTIL(state_rect("work_area").height == HEIGHT - BAR);
}

static void the_clipboard(void **state) {
    (void)state;
    need("wl-copy");
    session_start(BARE, "");
    launch("copy", "wl-copy --foreground 'a few words'");
    WAIT_UNTIL(run("wl-paste") == 0);
    assert_int_equal(logged("run", "a few words"), 1);
}

static void a_toolkit_menu(void **state) {
    (void)state;
    need("grim");
    need("weston-terminal");
    session_start(BARE, "");
    open_window("terminal", "weston-terminal --shell=/bin/cat");
    const pel_rect below = {0, 640, WIDTH, 40};
    WAIT_UNTIL(!shot_has(shoot(), 5, 1200, 0x13141a));
    const struct shot *before = shoot_and_keep();
    ask("pointer-move 300 600");
    ask("pointer-button 3 1");
    WAIT_UNTIL(differs_from(before, below));
    ask("pointer-button 3 0");
    tap((pel_point){284, 20});
    ask("shade");
    WAIT_UNTIL(!differs_from(before, below));
}

static void a_dialog_lies_on_its_window(void **state) {
    (void)state;
    need("grim");
    session_start(BARE, "");
    open_window("red", "client red ff0000 dialog");
    WAIT_UNTIL(json_integer_value(card_fact(0, "dialogs")) == 1);
    const struct shot *shot = shoot();
    assert_true(shot_has(shot, 284, 640, YELLOW) && shot_has(shot, 20, 640, 0x990000));
    tap((pel_point){20, 640});
    tap((pel_point){284, 640});
    WAIT_UNTIL(logged("red", "touch down 50 50") == 1);
    assert_true(logged("red", "touch down") == 1 && card_count() == 1);
}

static void transforms_and_scales(void **state) {
    (void)state;
    need("grim");
    session_start(BARE, "");
    open_window("turned", "client red ff0000 turned fullscreen");
    /* The client turned its picture counter-clockwise, which took the top right to the top left. */
    const struct shot *shot = shoot();
    assert_true(shot_has(shot, WIDTH - 25, 25, YELLOW) && shot_has(shot, WIDTH - 55, 25, RED));
    for (int transform = 1; transform < 8; transform++) {
        static const char *const names[] = {"normal",  "90",         "180",         "270",
                                            "flipped", "flipped-90", "flipped-180", "flipped-270"};
        g_autofree char *output =
            g_strdup_printf("'scale': 2, 'transform': '%s',", names[transform]);
        const int width = transform % 2 ? HEIGHT : WIDTH;
        session_write_config(BARE, output);
        ask("reload");
        assert_int_equal(state_rect("panel").width, width / 2);
        WAIT_UNTIL(shot_has(shoot(), width - 2, 95, YELLOW));
    }
}

static void a_viewport(void **state) {
    (void)state;
    need("grim");
    session_start(BARE, "");
    open_window("cropped", "client red ff0000 cropped");
    const struct shot *shot = shoot();
    assert_true(shot_has(shot, 90, 445, YELLOW) && shot_has(shot, 275, 630, YELLOW) &&
                shot_has(shot, 295, 650, RED) && shot_has(shot, 480, 835, RED));
}

static void presentation_feedback(void **state) {
    (void)state;
    need("weston-presentation-shm");
    session_start(BARE, "");
    open_window("presented", "stdbuf -oL weston-presentation-shm");
    WAIT_UNTIL(logged("presented", "[s___]") > 3);
}

static void a_client_asks_for_blur(void **state) {
    (void)state;
    need("grim");
    session_start(BARE, "");
    open_window("frosted", "client red ff0000 subsurface frosted");
    /* On the edge between red and yellow. */
    WAIT_UNTIL(shot_has(shoot(), WIDTH - 50, BAR + 250, 0xff8200));
}

static void the_dock_and_the_shade(void **state) {
    (void)state;
    need("grim");
    session_start(
        "'budget': 0, 'dock': [{'name': 'Red', 'command': '" CLIENT_PATH " red ff0000'}],", "");
    press("Red");
    WAIT_UNTIL(card_count() == 1);
    settle("normal");
    drag((pel_point){284, 10}, (pel_point){284, 300}, 100);
    lift(0);
    settle("normal");
    assert_true(state_has("shade") && !shot_has(shoot(), 40, 100, RED));
    press("Private");
    assert_true(card_fact(0, "private") == json_true());
    press("Private");
    tap((pel_point){284, 900});
    settle("normal");
    assert_true(!state_has("shade") && shot_has(shoot(), 40, 100, RED));
    ask("close");
    WAIT_UNTIL(card_count() == 0);
}

static void blur_behind_a_translucent_window(void **state) {
    (void)state;
    need("grim");
    session_start("'budget': 0, 'blur_behind': ['small'],", "");
    const struct shot *bare = shoot_and_keep();
    open_window("small", "client small ff0000 cropped");
    const struct shot *shot = shoot();
    /* Blur takes the thin, light bristle out of the dark red around it. */
    int sharpest[2] = {0};
    for (int x = 485; x < 540; x++) {
        sharpest[0] = MAX(sharpest[0], (int)(shot_pixel(bare, x, 600) >> 8 & 0xff));
        sharpest[1] = MAX(sharpest[1], (int)(shot_pixel(shot, x, 600) >> 8 & 0xff));
    }
    assert_true(sharpest[0] > 80 && sharpest[1] < 40 && shot_pixel(shot, 540, 700) >> 16 > 100);
}

static void a_broken_file_names_its_line_and_changes_nothing(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'dock': [,", "shell.json: line 2"},
        {"// a note\n'walpaper': '#fff',", "line 3: walpaper: unknown key"},
        {"'dock': [{'name': 'a', 'command': 'a'},\n{'name': 'b',\n'command': 3}],",
         "line 4: dock[1].command: expected text"},
        {"'keys': [{'key': 'Hyper+q', 'action': 'lock'}],", "keys[0].key: \"Hyper\" is not Shift"},
        {"'keys': [{'key': 'Volume', 'action': 'lock'}],", "no key is called \"Volume\""},
        {"'keys': [{'key': 'q'}],", "either a command or an action"},
        {"'sliders': [{'name': 'a', 'set': 'a'}],", "sliders[0].set: expected a command with {}"},
        {"'wallpaper': 'gone.png',", "gone.png: No such file"},
    };
    need("grim");
    session_start("'wallpaper': '#0f0',", "");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        session_write_config(cases[i][0], "");
        assert_int_equal(run("pellucid-shell msg reload"), 1);
        assert_int_equal(logged("run", cases[i][1]), 1);
    }
    assert_int_equal(run("pellucid-shell --headless 100x100"), 1);
    assert_true(shot_has(shoot(), 284, 616, GREEN));
    session_write_config("'wallpaper': 'blue',", "");
    kill(session_shell(), SIGHUP);
    WAIT_UNTIL(shot_has(shoot(), 284, 616, BLUE));
}

static void messages(void **state) {
    (void)state;
    session_start(BARE, "");
    struct stat facts;
    assert_int_equal(stat(session_path("test.pellucid"), &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0600);
    assert_int_equal(run("pellucid-shell msg state"), 0);
    assert_int_equal(logged("run", "{\"mode\": \"normal\", \"cards\": []"), 1);
    assert_true(run("pellucid-shell msg entre") == 1 && logged("run", "did you mean \"enter\""));
    assert_true(run("pellucid-shell msg close x") == 1 && logged("run", "close takes [ID]"));

    assert_int_equal(remove(session_path("pellucid/shell.json")), 0);
    const GPid plain = launch("second", "pellucid-shell --headless 320x480 --socket plain -- "
                                        "env " SHELL_PATH " msg touch-cancel");
    WAIT_UNTIL(logged("second", "--test-input"));
    assert_int_equal(run("env WAYLAND_DISPLAY=plain " SHELL_PATH " msg quit"), 0);
    WAIT_UNTIL(has_ended(plain));
}

static void idling(void **state) {
    (void)state;
    need("swayidle");
    session_start(BARE, "");
    launch("idle", "swayidle -w timeout 1 'echo asleep' resume 'echo awake'");
    WAIT_UNTIL(logged("idle", "asleep\n"));
    tap((pel_point){284, 616});
    WAIT_UNTIL(logged("idle", "awake\n"));
}

int main(int count, char **words) {
    (void)count;
    const struct CMUnitTest tests[] = {
        SESSION_TEST(a_background_layer),
        SESSION_TEST(an_on_screen_keyboard_takes_room_and_types),
        SESSION_TEST(the_clipboard),
        SESSION_TEST(a_toolkit_menu),
        SESSION_TEST(a_dialog_lies_on_its_window),
        SESSION_TEST(transforms_and_scales),
        SESSION_TEST(a_viewport),
        SESSION_TEST(presentation_feedback),
        SESSION_TEST(a_client_asks_for_blur),
        SESSION_TEST(the_dock_and_the_shade),
        SESSION_TEST(blur_behind_a_translucent_window),
        SESSION_TEST(a_broken_file_names_its_line_and_changes_nothing),
        SESSION_TEST(messages),
        SESSION_TEST(idling),
    };
    return RUN_TESTS(tests, words);
}
