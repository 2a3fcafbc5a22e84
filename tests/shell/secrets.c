/* The lock, private windows and sandboxed clients. */
#include "peer.h"
#include "shot.h"

#include "ext-session-lock-v1-client-protocol.h"
#include "foreign-toplevel-client-protocol.h"
#if !OLD_WLROOTS
#include "security-context-v1-client-protocol.h"
#endif

#include <glib/gstdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#define PRIVATE "'private': ['bank'],"

static struct ext_session_lock_v1 *ask_for_lock(struct peer *peer) {
    return peer_watch(peer, ext_session_lock_manager_v1_lock(
                                peer_bind(peer, &ext_session_lock_manager_v1_interface, 1)));
}

static struct ext_session_lock_v1 *lock_in_blue(struct peer *peer) {
    struct ext_session_lock_v1 *lock = ask_for_lock(peer);
    struct pane *pane = pane_create(peer, "lock", BLUE);
    pane_follow(pane, ext_session_lock_v1_get_lock_surface(
                          lock, pane->surface, peer_bind(peer, &wl_output_interface, 1)));
    WAIT_UNTIL(heard(peer, "ext_session_lock_v1.locked") && pane->drawn);
    peer_sync(peer);
    return lock;
}

static void nothing_shows_or_hears_through_the_lock(void **state) {
    (void)state;
    need("grim");
    need("wtype");
    session_start(BARE, "");
    struct peer *app = peer_connect(NULL);
    struct peer *locker = peer_connect(NULL);
    peer_watch(app, wl_seat_get_touch(app->seat));
    pane_window(app, "mail", RED);
    ask("shade");
    struct ext_session_lock_v1 *lock = lock_in_blue(locker);
    /* By the name and in the place of an on-screen keyboard. */
    pane_layer(app, "wvkbd", GREEN,
               (struct layer_wish){LAYER_OVERLAY, ALONG_BOTTOM, 1, .height = 300, .zone = 300});
    ask("shade");
    ask("launcher");
    tap((pel_point){284, 1100});
    drag((pel_point){284, 1220}, (pel_point){284, 900}, 100);
    lift(0);
    assert_int_equal(run("wtype -M logo -k Tab -m logo pin"), 0);
    WAIT_UNTIL(g_str_has_suffix(locker->typed->str, "pin"));
    assert_int_equal(shot_count(shoot(), BLUE), WIDTH * HEIGHT);
    assert_true(mode_is("normal") && !heard(app, "wl_touch.down|wl_keyboard.key "));

    ext_session_lock_v1_unlock_and_destroy(ask_for_lock(app));
    assert_false(peer_sync(app));
    assert_true(state_has("locked"));
    ext_session_lock_v1_unlock_and_destroy(lock);
    WAIT_UNTIL(!state_has("locked"));
}

static void the_shells_keyboard_types_into_the_lock(void **state) {
    (void)state;
    need("grim");
    need("wvkbd-mobintl");
    session_start(BARE "'keyboard': 'wvkbd-mobintl -H 300 -L 300',", "");
    struct peer *locker = peer_connect(NULL);
    struct ext_session_lock_v1 *lock = lock_in_blue(locker);
    WAIT_UNTIL(shot_count(shoot(), BLUE) == WIDTH * (HEIGHT - 300));
    tap((pel_point){WIDTH - 20, HEIGHT - 20});
    WAIT_UNTIL(g_str_equal(locker->typed->str, "\r"));
    ext_session_lock_v1_unlock_and_destroy(lock);
    WAIT_UNTIL(!state_has("locked") && !state_has("keyboard"));
}

static void a_dead_locker_leaves_the_screen_locked(void **state) {
    (void)state;
    need("grim");
    need("swaylock");
    session_start(BARE, "");
    open_window("red", "client red ff0000");
    const GPid locker = launch("lock", "swaylock -c 0000ff");
    WAIT_UNTIL(state_has("locked") && shot_has(shoot(), 20, 20, BLUE));
    end_process(locker);
    WAIT_UNTIL(shot_count(shoot(), 0) == WIDTH * HEIGHT);
    tap((pel_point){284, 616});
    ext_session_lock_v1_unlock_and_destroy(lock_in_blue(peer_connect(NULL)));
    WAIT_UNTIL(!state_has("locked"));
    tap((pel_point){10, BAR + 10});
    WAIT_UNTIL(logged("red", "touch down 10 10"));
    assert_int_equal(logged("red", "touch down"), 1);
}

static void the_configured_locker_is_started_again(void **state) {
    (void)state;
    need("grim");
    need("swaylock");
    session_start(BARE "'lock': 'swaylock -c 00ff00',", "");
    const GPid first = launch("lock", "swaylock -c 0000ff");
    WAIT_UNTIL(shot_has(shoot(), 20, 20, BLUE));
    end_process(first);
    WAIT_UNTIL(shot_has(shoot(), 20, 20, GREEN));
}

static void the_lock_tile_locks(void **state) {
    (void)state;
    need("grim");
    need("swaylock");
    session_start(BARE "'lock': 'swaylock -c 00ff00',", "");
    ask("shade");
    press("Lock");
    WAIT_UNTIL(shot_count(shoot(), GREEN) == WIDTH * HEIGHT);
    ask("rotate");
    WAIT_UNTIL(shot_count(shoot(), GREEN) == WIDTH * HEIGHT && shoot()->width == HEIGHT);
}

/* Windows must not show between the power key and the moment at which a slow locker is ready. */
static void sleep_hides_the_windows_at_once(void **state) {
    (void)state;
    need("grim");
    session_start(BARE "'lock': 'sleep 100',", "");
    open_window("red", "client red ff0000");
    ask("sleep");
    assert_false(state_has("lit"));
    ask("sleep");
    assert_int_equal(shot_count(shoot(), RED), 0);
    ext_session_lock_v1_unlock_and_destroy(lock_in_blue(peer_connect(NULL)));
    WAIT_UNTIL(shot_has(shoot(), 284, 616, RED));
}

static void a_locker_that_fails_shuts_nobody_out(void **state) {
    (void)state;
    session_start(BARE "'lock': 'false',", "");
    ask("lock");
    WAIT_UNTIL(!state_has("locked") && logged("shell", "did not lock"));
}

static bool has_red(const struct shot *shot) {
    for (int y = 0; y < shot->height; y++) {
        for (int x = 0; x < shot->width; x++) {
            const uint32_t pixel = shot_pixel(shot, x, y);
            if ((int)(pixel >> 16) > (int)(pixel & 0xff) + 12) {
                return true;
            }
        }
    }
    return false;
}

/* Not through glass either, nor in the tone that the status bar takes from what it lies on. */
static void no_capture_depends_on_a_private_window(void **state) {
    (void)state;
    need("grim");
    session_start(BARE PRIVATE "'glass_behind': ['bank'],", "");
    struct peer *peer = peer_connect(NULL);
    struct pane *bank = pane_window(peer, "bank", RED);
    WAIT_UNTIL(shell_sleeps());
    const struct shot *first = shoot_and_keep();
    assert_true(shot_has(first, 284, 616, PLACEHOLDER) && !has_red(first));
    assert_false(has_red(shoot_with_cursor()));
    session_write_config(BARE PRIVATE, "");
    ask("reload");
    first = shoot_and_keep();
    bank->color = 0xffffff;
    pane_draw(bank, 0, 0);
    WAIT_UNTIL(peer_sync(peer) && shell_sleeps());
    assert_false(differs_from(first, (pel_rect){0, 0, WIDTH, HEIGHT}));

    bank->color = RED;
    pane_draw(bank, 0, 0);
    static const char *const verbs[] = {"shade", "shade", "enter", "back"};
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++) {
        ask("%s", verbs[i]);
        do {
            assert_false(has_red(shoot()));
        } while (state_has("moving"));
    }
}

static void only_the_user_takes_the_keys_from_a_private_window(void **state) {
    (void)state;
    session_start(BARE PRIVATE "'keys': [{'key': 'F1', 'command': '" CLIENT_PATH " mine 00ff00'}],",
                  "");
    struct peer *other = peer_connect(NULL);
    peer_bind(other, &zwlr_foreign_toplevel_manager_v1_interface, 1);
    struct peer *bank = peer_connect(NULL);
    pane_window(bank, "bank", RED);
    pane_window(other, "intruder", BLUE);
    pane_layer(other, "prompt", BLUE,
               (struct layer_wish){LAYER_OVERLAY, .keyboard = 1, .width = 99, .height = 99});
    WAIT_UNTIL(other->arrivals->len == 2);
    zwlr_foreign_toplevel_handle_v1_activate(other->arrivals->pdata[1], other->seat);
    WAIT_UNTIL(peer_sync(other) && shell_sleeps());
    assert_true(current_is(0) && !heard(bank, "wl_keyboard.leave"));
    assert_false(heard(other, "wl_keyboard.enter|handle_v1.title bank"));

    need("wtype");
    assert_int_equal(run("wtype -k F1"), 0);
    WAIT_UNTIL(card_count() == 3 && current_is(2));
}

static void a_sandboxed_client_is_offered_only_its_own_windows(void **state) {
    (void)state;
#if OLD_WLROOTS
    skip();
#else
    static const char *const withheld[] = {"ext_session_lock_manager_v1",
                                           "wp_security_context_manager_v1",
                                           "zwlr_data_control_manager_v1",
                                           "zwlr_foreign_toplevel_manager_v1",
                                           "zwlr_layer_shell_v1",
                                           "zwlr_output_manager_v1",
                                           "zwlr_output_power_manager_v1",
                                           "zwlr_screencopy_manager_v1",
                                           "zwlr_virtual_pointer_manager_v1",
                                           "zwp_input_method_manager_v2",
                                           "zwp_virtual_keyboard_manager_v1"};
    session_start(BARE, "");
    struct peer *host = peer_connect(NULL);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_strlcpy(address.sun_path, session_path("box"), sizeof address.sun_path);
    const int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int life[2] = {-1, -1};
    assert_true(listener >= 0 && bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
                listen(listener, 1) == 0 && pipe(life) == 0);
    wp_security_context_v1_commit(wp_security_context_manager_v1_create_listener(
        peer_bind(host, &wp_security_context_manager_v1_interface, 1), listener, life[0]));
    peer_sync(host);
    struct peer *boxed = peer_connect("box");
    for (size_t i = 0; i < G_N_ELEMENTS(withheld); i++) {
        assert_true(peer_is_offered(host, withheld[i]) && !peer_is_offered(boxed, withheld[i]));
    }
    pane_window(boxed, "boxed", RED);
    assert_int_equal(card_count(), 1);
    g_close(listener, NULL);
    g_close(life[0], NULL);
    g_close(life[1], NULL);
#endif
}

int main(int count, char **words) {
    (void)count;
    const struct CMUnitTest tests[] = {
        PEER_TEST(nothing_shows_or_hears_through_the_lock),
        PEER_TEST(the_shells_keyboard_types_into_the_lock),
        PEER_TEST(a_dead_locker_leaves_the_screen_locked),
        PEER_TEST(the_configured_locker_is_started_again),
        PEER_TEST(the_lock_tile_locks),
        PEER_TEST(sleep_hides_the_windows_at_once),
        PEER_TEST(a_locker_that_fails_shuts_nobody_out),
        PEER_TEST(no_capture_depends_on_a_private_window),
        PEER_TEST(only_the_user_takes_the_keys_from_a_private_window),
        PEER_TEST(a_sandboxed_client_is_offered_only_its_own_windows),
    };
    return RUN_TESTS(tests, words);
}
