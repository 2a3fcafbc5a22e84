/* Bars, menus and notices from other programs. */
#include "peer.h"
#include "shot.h"

static void the_topmost_exclusive_layer_has_the_keys(void **state) {
    (void)state;
    session_start(BARE, "");
    struct peer *peer = peer_connect(NULL);
    pane_window(peer, "window", RED);
    const struct pane *overlay =
        pane_layer(peer, "overlay", GREEN,
                   (struct layer_wish){LAYER_OVERLAY, .keyboard = 1, .width = 99, .height = 99});
    pane_layer(peer, "top", BLUE,
               (struct layer_wish){LAYER_TOP, .keyboard = 1, .width = 200, .height = 200});
    WAIT_UNTIL(heard(peer, "wl_keyboard.enter \\d+ overlay") && shell_sleeps());
    assert_int_equal(heard(peer, "wl_keyboard.enter \\d+ top"), 0);
    zwlr_layer_surface_v1_destroy(overlay->layer);
    WAIT_UNTIL(heard(peer, "wl_keyboard.enter \\d+ top"));
}

/* As waybar does unless it is told otherwise. */
static void a_bar_in_the_bottom_layer_is_drawn_and_pressed(void **state) {
    (void)state;
    need("grim");
    session_start(BARE, "");
    struct peer *peer = peer_connect(NULL);
    peer_watch(peer, wl_seat_get_touch(peer->seat));
    pane_window(peer, "window", RED);
    pane_layer(peer, "bar", BLUE,
               (struct layer_wish){LAYER_BOTTOM, ALONG_TOP, .height = 30, .zone = 30});
    WAIT_UNTIL(shot_has(shoot(), 5, BAR + 30, RED) && shot_count(shoot(), BLUE) == WIDTH * 30);
    tap((pel_point){100, BAR + 10});
    WAIT_UNTIL(heard(peer, "wl_touch.down \\d+ \\d+ bar 0 100 10"));
}

static void the_top_edge_lets_presses_through(void **state) {
    (void)state;
    session_start(BARE "'status_bar': false,", "");
    struct peer *peer = peer_connect(NULL);
    peer_watch(peer, wl_seat_get_pointer(peer->seat));
    pane_window(peer, "window", RED);
    pane_layer(peer, "bar", BLUE,
               (struct layer_wish){LAYER_TOP, ALONG_TOP, .height = 30, .zone = 30});
    ask("pointer-move 100 3");
    ask("pointer-button 1 1");
    ask("pointer-button 1 0");
    WAIT_UNTIL(heard(peer, "wl_pointer.button") == 2);
    assert_true(heard(peer, "wl_pointer.enter \\d+ bar 100 3") && !state_has("shade"));
    drag((pel_point){100, 3}, (pel_point){100, 400}, 100);
    lift(0);
    assert_true(state_has("shade"));
}

static void an_overlay_is_pressed_above_the_status_bar(void **state) {
    (void)state;
    session_start(BARE, "");
    struct peer *peer = peer_connect(NULL);
    peer_watch(peer, wl_seat_get_touch(peer->seat));
    pane_layer(peer, "notice", BLUE,
               (struct layer_wish){LAYER_OVERLAY, ALONG_TOP, .height = 80, .zone = -1});
    tap((pel_point){100, 3});
    WAIT_UNTIL(heard(peer, "wl_touch.down \\d+ \\d+ notice 0 100 3"));
    assert_false(state_has("shade"));
}

static void a_layer_without_a_size_is_an_error(void **state) {
    (void)state;
    static const struct layer_wish wishes[] = {
        {LAYER_TOP, 0, .height = 10}, {LAYER_TOP, ALONG_TOP, .width = 10}, {LAYER_TOP, .width = 0}};
    session_start(BARE, "");
    for (size_t i = 0; i < G_N_ELEMENTS(wishes); i++) {
        struct peer *peer = peer_connect(NULL);
        const struct wl_interface *interface = NULL;
        pane_ask_for_layer(pane_create(peer, "empty", RED), wishes[i]);
        assert_false(peer_sync(peer));
        assert_int_equal(wl_display_get_protocol_error(peer->display, &interface, NULL),
                         ZWLR_LAYER_SURFACE_V1_ERROR_INVALID_SIZE);
        assert_ptr_equal(interface, &zwlr_layer_surface_v1_interface);
    }
}

int main(int count, char **words) {
    (void)count;
    const struct CMUnitTest tests[] = {
        PEER_TEST(the_topmost_exclusive_layer_has_the_keys),
        PEER_TEST(a_bar_in_the_bottom_layer_is_drawn_and_pressed),
        PEER_TEST(the_top_edge_lets_presses_through),
        PEER_TEST(an_overlay_is_pressed_above_the_status_bar),
        PEER_TEST(a_layer_without_a_size_is_an_error),
    };
    return RUN_TESTS(tests, words);
}
