/* Keymaps, text fields, input methods, and the keyboard that the shell starts. */
#include "peer.h"
#include "shot.h"

#include "input-method-client-protocol.h"
#include "text-input-unstable-v3-client-protocol.h"

#define KEYBOARD "'keyboard': 'wvkbd-mobintl -H 300 -L 300',"

enum {
    KEYBOARD_HEIGHT = 300
};

static struct zwp_text_input_v3 *add_field(struct peer *peer) {
    struct zwp_text_input_v3 *field =
        peer_watch(peer, zwp_text_input_manager_v3_get_text_input(
                             peer_bind(peer, &zwp_text_input_manager_v3_interface, 1), peer->seat));
    WAIT_UNTIL(heard(peer, "zwp_text_input_v3.enter"));
    return field;
}

static void enable(struct zwp_text_input_v3 *field) {
    zwp_text_input_v3_enable(field);
    zwp_text_input_v3_set_surrounding_text(field, "dear", 4, 4);
    zwp_text_input_v3_set_content_type(field, 0, ZWP_TEXT_INPUT_V3_CONTENT_PURPOSE_EMAIL);
    zwp_text_input_v3_set_cursor_rectangle(field, 100, 200, 2, 30);
    zwp_text_input_v3_commit(field);
}

static struct zwp_input_method_v2 *add_method(struct peer *peer) {
    return peer_watch(peer,
                      zwp_input_method_manager_v2_get_input_method(
                          peer_bind(peer, &zwp_input_method_manager_v2_interface, 1), peer->seat));
}

static void check_keymap_comes_first(const char *name) {
    struct peer *peer = peer_connect(NULL);
    pane_window(peer, name, RED);
    WAIT_UNTIL(heard(peer, "wl_keyboard.enter"));
    assert_true(heard(peer, "(?s)wl_keyboard.keymap 1 [1-9].*wl_keyboard.enter"));
    assert_false(heard(peer, "(?s)wl_keyboard.(enter|modifiers).*wl_keyboard.keymap"));
}

static void there_is_a_keymap_without_a_keyboard(void **state) {
    (void)state;
    need("wtype");
    session_start(BARE, "");
    check_keymap_comes_first("before any keyboard");
    assert_int_equal(run("wtype a"), 0);
    check_keymap_comes_first("after the last has gone");
}

static void an_input_method_edits_a_field(void **state) {
    (void)state;
    need("grim");
    need("wtype");
    session_start(BARE, "");
    struct peer *app = peer_connect(NULL);
    struct peer *helper = peer_connect(NULL);
    struct zwp_input_method_v2 *method = add_method(helper);
    pane_window(app, "mail", RED);
    enable(add_field(app));
    WAIT_UNTIL(heard(helper, "v2.activate\n.*surrounding_text dear 4 4\n.*\n.*content_type 0 6\n"));
    zwp_input_method_v2_delete_surrounding_text(method, 1, 0);
    zwp_input_method_v2_commit_string(method, "über");
    zwp_input_method_v2_set_preedit_string(method, "ni", 2, 2);
    zwp_input_method_v2_commit(method, heard(helper, "v2.done"));
    WAIT_UNTIL(heard(app, "preedit_string ni 2 2\n.*commit_string über\n.*_text 1 0\n.*v3.done"));

    struct pane *choices = pane_create(helper, "choices", YELLOW);
    choices->width = choices->height = 50;
    peer_watch(helper, zwp_input_method_v2_get_input_popup_surface(method, choices->surface));
    peer_watch(helper, zwp_input_method_v2_grab_keyboard(method));
    pane_draw(choices, 0, 0);
    WAIT_UNTIL(shot_has(shoot(), 100, BAR + 230, YELLOW));
    assert_int_equal(run("wtype a"), 0);
    WAIT_UNTIL(heard(helper, "grab_v2.key ") == 2);
    assert_int_equal(heard(app, "wl_keyboard.key "), 0);

    ask("enter");
    WAIT_UNTIL(heard(helper, "v2.deactivate") && heard(app, "v3.leave"));
    struct peer *second = peer_connect(NULL);
    add_method(second);
    WAIT_UNTIL(heard(second, "v2.unavailable"));
}

static void another_programs_method_hears_nothing_private(void **state) {
    (void)state;
    need("wtype");
    session_start(BARE "'private': ['bank'],", "");
    struct peer *app = peer_connect(NULL);
    struct peer *helper = peer_connect(NULL);
    peer_watch(helper, zwp_input_method_v2_grab_keyboard(add_method(helper)));
    pane_window(app, "bank", RED);
    enable(add_field(app));
    assert_int_equal(run("wtype a"), 0);
    WAIT_UNTIL(heard(app, "wl_keyboard.key ") == 2);
    assert_int_equal(heard(helper, "v2.activate|dear|grab_v2.key "), 0);
}

static void the_keyboard_follows_a_touched_field(void **state) {
    (void)state;
    need("wvkbd-mobintl");
    session_start(BARE KEYBOARD, "");
    struct peer *app = peer_connect(NULL);
    const struct pane *window = pane_window(app, "mail", RED);
    struct zwp_text_input_v3 *field = add_field(app);
    tap((pel_point){100, 300});
    WAIT_UNTIL(shell_sleeps());
    assert_int_equal(window->height, HEIGHT - BAR);
    enable(field);
    WAIT_UNTIL(window->height == HEIGHT - BAR - KEYBOARD_HEIGHT);
    tap((pel_point){WIDTH / 2.0F, HEIGHT - 200});
    WAIT_UNTIL(heard(app, "wl_keyboard.key ") == 2);
    zwp_text_input_v3_disable(field);
    zwp_text_input_v3_commit(field);
    WAIT_UNTIL(window->height == HEIGHT - BAR);
}

static void a_button_summons_the_keyboard(void **state) {
    (void)state;
    need("wvkbd-mobintl");
    session_start(BARE KEYBOARD, "");
    const struct pane *window = pane_window(peer_connect(NULL), "game", RED);
    press("Keyboard");
    WAIT_UNTIL(window->height == HEIGHT - BAR - KEYBOARD_HEIGHT);
    ask("enter");
    WAIT_UNTIL(!state_has("keyboard"));
    ask("back");
    settle("normal");
    press("Keyboard");
    WAIT_UNTIL(state_has("keyboard"));
    press("Keyboard");
    WAIT_UNTIL(!state_has("keyboard") && window->height == HEIGHT - BAR && shell_sleeps());
}

/* As squeekboard does, which sends text and not keys whenever it is active. */
static void the_keyboards_text_becomes_keys_for_an_app_without_fields(void **state) {
    (void)state;
    session_start(BARE "'keyboard': '" CLIENT_PATH " keys 0 typist',", "");
    struct peer *app = peer_connect(NULL);
    pane_window(app, "game", RED);
    ask("shade");
    press("Keyboard");
    WAIT_UNTIL(heard(app, "wl_keyboard.key ") == 4);
    assert_string_equal(app->typed->str, "ß!");
}

int main(int count, char **words) {
    (void)count;
    const struct CMUnitTest tests[] = {
        PEER_TEST(there_is_a_keymap_without_a_keyboard),
        PEER_TEST(an_input_method_edits_a_field),
        PEER_TEST(another_programs_method_hears_nothing_private),
        PEER_TEST(the_keyboard_follows_a_touched_field),
        PEER_TEST(a_button_summons_the_keyboard),
        PEER_TEST(the_keyboards_text_becomes_keys_for_an_app_without_fields),
    };
    return RUN_TESTS(tests, words);
}
