/* Mice, real and remote, and fingers that stand in for one. */
#include "peer.h"
#include "shot.h"

#include "pointer-constraints-unstable-v1-client-protocol.h"
#include "relative-pointer-unstable-v1-client-protocol.h"
#include "virtual-pointer-client-protocol.h"

#include <linux/input-event-codes.h>

static struct peer *peer;
static struct pane *window;
static struct wl_pointer *pointer;

static void start(void) {
    session_start(BARE, "");
    peer = peer_connect(NULL);
    pointer = peer_watch(peer, wl_seat_get_pointer(peer->seat));
    window = pane_window(peer, "red", RED);
}

static struct pane *small_square(void) {
    struct pane *pane = pane_create(peer, "square", YELLOW);
    pane->width = pane->height = 20;
    return pane;
}

static bool shows_square_at(const struct shot *shot, int x, int y) {
    return shot_has(shot, x, y, YELLOW) && shot_has(shot, x + 19, y + 19, YELLOW);
}

static void a_client_without_touch_gets_a_pointer(void **state) {
    (void)state;
    start();
    drag((pel_point){100, BAR + 200}, (pel_point){180, BAR + 240}, 100);
    lift(0);
    WAIT_UNTIL(heard(peer, "wl_pointer.button \\d+ \\d+ 272 0"));
    assert_int_equal(heard(peer, "wl_pointer.enter \\d+ red 100 200"), 1);
    assert_int_equal(heard(peer, "wl_pointer.button \\d+ \\d+ 272 1"), 1);
    assert_int_equal(heard(peer, "wl_pointer.motion \\d+ 180 240"), 1);

    peer_watch(peer, wl_seat_get_touch(peer->seat));
    peer_sync(peer);
    tap((pel_point){100, BAR + 200});
    WAIT_UNTIL(heard(peer, "wl_touch.up"));
    assert_int_equal(heard(peer, "wl_pointer.button"), 2);
}

static void a_fine_wheel_moves_one_card_a_notch(void **state) {
    (void)state;
    start();
    for (int i = 0; i < 4; i++) {
        pane_window(peer, "more", BLUE);
    }
    ask("pointer-move 284 616");
    ask("enter");
    settle("deck");
    for (int step = 1; step <= 16; step++) {
        ask("pointer-wheel -0.125");
        assert_true(current_is(4 - step / 8));
    }
}

static void a_cursor_keeps_its_offset_and_is_captured_on_request(void **state) {
    (void)state;
    need("grim");
    start();
    ask("pointer-move 200 400");
    struct pane *cursor = small_square();
    wl_pointer_set_cursor(pointer, heard_number(peer, "wl_pointer.enter (\\d+)"), cursor->surface,
                          5, 8);
    pane_draw(cursor, 0, 0);
    peer_sync(peer);
    assert_true(shows_square_at(shoot_with_cursor(), 195, 392));
    pane_draw(cursor, -30, 40);
    peer_sync(peer);
    assert_true(shows_square_at(shoot_with_cursor(), 165, 432));
    assert_int_equal(shot_count(shoot(), YELLOW), 0);
}

static void a_drag_carries_its_icon_and_drops(void **state) {
    (void)state;
    need("grim");
    start();
    struct wl_data_device_manager *manager = peer_bind(peer, &wl_data_device_manager_interface, 1);
    struct wl_data_device *device =
        peer_watch(peer, wl_data_device_manager_get_data_device(manager, peer->seat));
    struct wl_data_source *source = wl_data_device_manager_create_data_source(manager);
    struct pane *icon = small_square();
    wl_data_source_offer(source, "text/plain");
    ask("pointer-move 200 400");
    ask("pointer-button 1 1");
    wl_data_device_start_drag(device, source, window->surface, icon->surface,
                              heard_number(peer, "wl_pointer.button (\\d+)"));
    pane_draw(icon, -10, -15);
    peer_sync(peer);
    ask("pointer-move 300 500");
    assert_true(shows_square_at(shoot(), 290, 485));
    const uint32_t serial = heard_number(peer, "wl_data_device.enter (\\d+) red");
    wl_data_offer_accept(peer->arrivals->pdata[peer->arrivals->len - 1], serial, "text/plain");
    peer_sync(peer);
    ask("pointer-button 1 0");
    WAIT_UNTIL(heard(peer, "wl_data_device.drop"));
    assert_int_equal(shot_count(shoot(), YELLOW), 0);
}

static void a_virtual_pointer_clicks_and_swipes(void **state) {
    (void)state;
    start();
    struct peer *remote = peer_connect(NULL);
    struct zwlr_virtual_pointer_v1 *mouse = zwlr_virtual_pointer_manager_v1_create_virtual_pointer(
        peer_bind(remote, &zwlr_virtual_pointer_manager_v1_interface, 1), remote->seat);
    zwlr_virtual_pointer_v1_motion_absolute(mouse, 0, 1, 1, 4, 2);
    zwlr_virtual_pointer_v1_button(mouse, 0, BTN_RIGHT, true);
    zwlr_virtual_pointer_v1_button(mouse, 0, BTN_RIGHT, false);
    WAIT_UNTIL(heard(peer, "wl_pointer.button \\d+ \\d+ 273") == 2);
    assert_int_equal(heard(peer, "wl_pointer.enter \\d+ red 142 568"), 1);
    zwlr_virtual_pointer_v1_motion_absolute(mouse, 0, 284, 1220, WIDTH, HEIGHT);
    zwlr_virtual_pointer_v1_button(mouse, 0, BTN_LEFT, true);
    zwlr_virtual_pointer_v1_motion(mouse, 0, 0, wl_fixed_from_int(-250));
    zwlr_virtual_pointer_v1_button(mouse, 0, BTN_LEFT, false);
    settle("deck");
}

static void a_locked_pointer_moves_relatively_until_the_deck_opens(void **state) {
    (void)state;
    start();
    peer_watch(peer, zwp_relative_pointer_manager_v1_get_relative_pointer(
                         peer_bind(peer, &zwp_relative_pointer_manager_v1_interface, 1), pointer));
    ask("pointer-move 200 400");
    peer_watch(peer, zwp_pointer_constraints_v1_lock_pointer(
                         peer_bind(peer, &zwp_pointer_constraints_v1_interface, 1), window->surface,
                         pointer, NULL, ZWP_POINTER_CONSTRAINTS_V1_LIFETIME_PERSISTENT));
    WAIT_UNTIL(heard(peer, "zwp_locked_pointer_v1.locked"));
    const int motions = heard(peer, "wl_pointer.motion");
    ask("pointer-move-by 900 -7");
    WAIT_UNTIL(heard(peer, "relative_motion \\d+ \\d+ 900 -7 900 -7"));
    assert_int_equal(heard(peer, "wl_pointer.motion"), motions);
    ask("enter");
    WAIT_UNTIL(heard(peer, "zwp_locked_pointer_v1.unlocked"));
}

static void a_confined_pointer_stays_in_its_region(void **state) {
    (void)state;
    start();
    struct wl_region *region = wl_compositor_create_region(peer->compositor);
    wl_region_add(region, 100, 100, 200, 400);
    ask("pointer-move 200 %d", BAR + 300);
    peer_watch(peer, zwp_pointer_constraints_v1_confine_pointer(
                         peer_bind(peer, &zwp_pointer_constraints_v1_interface, 1), window->surface,
                         pointer, region, ZWP_POINTER_CONSTRAINTS_V1_LIFETIME_ONESHOT));
    WAIT_UNTIL(heard(peer, "zwp_confined_pointer_v1.confined"));
    ask("pointer-move-by 250 0");
    WAIT_UNTIL(heard(peer, "wl_pointer.motion \\d+ 299 300"));
    assert_int_equal(heard(peer, "unconfined"), 0);
}

int main(int count, char **words) {
    (void)count;
    const struct CMUnitTest tests[] = {
        PEER_TEST(a_client_without_touch_gets_a_pointer),
        PEER_TEST(a_fine_wheel_moves_one_card_a_notch),
        PEER_TEST(a_cursor_keeps_its_offset_and_is_captured_on_request),
        PEER_TEST(a_drag_carries_its_icon_and_drops),
        PEER_TEST(a_virtual_pointer_clicks_and_swipes),
        PEER_TEST(a_locked_pointer_moves_relatively_until_the_deck_opens),
        PEER_TEST(a_confined_pointer_stays_in_its_region),
    };
    return RUN_TESTS(tests, words);
}
