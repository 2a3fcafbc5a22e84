/* The example compositor, headless, with real clients. */
#include "../shell/shot.h"

enum {
    /* The first window's place, the first stripe's colour, and the third's. */
    LEFT = 60,
    TOP = 40,
    RIGHT = LEFT + 520,
    BOTTOM = TOP + 360,
    NAVY = 0x21336b,
    SAND = 0xf2b85c
};

static void start(const char *compositor, const char *outputs) {
    need("grim");
    g_setenv("WLR_BACKENDS", "headless", true);
    g_setenv("WLR_HEADLESS_OUTPUTS", outputs, true);
    session_open("wayland-0");
    g_autofree char *command = g_shell_quote(compositor);
    session_serve(command);
}

static int red_at(const struct shot *shot, int x, int y) {
    return (int)(shot_pixel(shot, x, y) >> 16);
}

static void the_changes_round_windows_and_glaze_the_panel(void **state) {
    (void)state;
    for (int changed = 0; changed < 2; changed++) {
        start(changed ? EXAMPLE_PATH : PLAIN_PATH, "1");
        launch("client", "client green 00ff00");
        WAIT_UNTIL(shot_has(shoot(), LEFT + 100, TOP + 100, GREEN));
        const struct shot *shot = shoot();
        assert_true(shot_has(shot, LEFT + 30, TOP, GREEN) && shot_has(shot, LEFT, TOP + 30, GREEN));
        assert_int_equal(shot_has(shot, LEFT + 2, TOP + 2, GREEN), !changed);
        assert_int_equal(shot_has(shot, RIGHT - 3, BOTTOM - 3, GREEN), !changed);
        /* Across the edge of a stripe: under the panel, and below it. */
        assert_int_equal(abs(red_at(shot, 480, 638) - red_at(shot, 479, 638)) < 40, changed);
        assert_true(shot_has(shot, 480, 719, SAND) && shot_has(shot, 0, 0, NAVY));
        assert_int_equal(session_stop(NULL), 0);
    }
}

static void subsurfaces_are_cut_and_popups_are_not(void **state) {
    (void)state;
    start(EXAMPLE_PATH, "1");
    launch("client", "client green 00ff00 subsurface menu");
    WAIT_UNTIL(shot_has(shoot(), LEFT + 150, BOTTOM + 40, YELLOW));
    WAIT_UNTIL(shot_has(shoot(), RIGHT - 1, TOP + 250, YELLOW));
    const struct shot *shot = shoot();
    assert_false(shot_has(shot, RIGHT, TOP + 250, YELLOW));
    assert_false(shot_has(shot, RIGHT - 3, BOTTOM - 3, GREEN));
}

static void turned_and_cropped_buffers(void **state) {
    (void)state;
    start(EXAMPLE_PATH, "1");
    const GPid turned = launch("client", "client green 00ff00 turned");
    WAIT_UNTIL(shot_has(shoot(), RIGHT - 25, TOP + 25, YELLOW));
    assert_true(shot_has(shoot(), RIGHT - 55, TOP + 25, GREEN));
    end_process(turned);
    launch("client", "client blue 0000ff cropped");
    WAIT_UNTIL(shot_has(shoot(), LEFT + 300 + 210, TOP + 140 + 210, BLUE));
    assert_true(shot_has(shoot(), LEFT + 300 + 190, TOP + 140 + 190, YELLOW));
    assert_int_equal(shot_count(shoot(), GREEN), 0);
}

static void a_translucent_terminal_is_frosted(void **state) {
    (void)state;
    need("foot");
    start(EXAMPLE_PATH, "1");
    launch("foot", "foot -o colors.alpha=0.5 -o colors-dark.alpha=0.5 sleep 600");
    WAIT_UNTIL(!shot_has(shoot(), 200, 300, SAND));
    const struct shot *shot = shoot();
    assert_true(abs(red_at(shot, 160, 300) - red_at(shot, 159, 300)) < 10);
    assert_true(red_at(shot, 200, 300) > red_at(shot, 120, 300) + 50);
}

static void clients_get_frames_and_feedback(void **state) {
    (void)state;
    need("weston-presentation-shm");
    need("weston-simple-damage");
    start(EXAMPLE_PATH, "2");
    const GPid first = launch("feedback", "stdbuf -oL weston-presentation-shm");
    /* The headless output of wlroots 0.15 gives no feedback. */
    WAIT_UNTIL(OLD_WLROOTS ? !shot_has(shoot(), 200, 200, SAND) : logged("feedback", "p2p") > 5);
    end_process(first);
    launch("ball", "weston-simple-damage");
    for (int i = 0; i < 3; i++) {
        const struct shot *kept = shoot_and_keep();
        WAIT_UNTIL(differs_from(kept, (pel_rect){LEFT + 300, TOP + 140, 300, 200}));
    }
    /* The fourth lies on both outputs. */
    launch("third", "client green 00ff00");
    WAIT_UNTIL(logged("third", "drew"));
    launch("fourth", "client blue 0000ff frames");
    WAIT_UNTIL(logged("fourth", "frame") > 5);
    const struct shot *shot = shoot();
    assert_int_equal(shot->width, 2560);
    assert_true(shot_has(shot, 1279, 500, BLUE) && shot_has(shot, 1280, 500, BLUE));
    assert_true(shot_has(shot, 1479, 500, BLUE) && !shot_has(shot, 1478, 461, BLUE));
}

static void broken_buffers_cost_only_their_client(void **state) {
    (void)state;
    static const char *const commands[] = {"client a ff0000 short-stride", "client a ff0000 huge",
                                           "client a ff0000 truncate destroy-early"};
    start(EXAMPLE_PATH, "1");
    launch("bystander", "client green 00ff00");
    /* A truncated pool can end any compositor on the wlr_scene of wlroots 0.15. */
    for (size_t i = 0; i < G_N_ELEMENTS(commands) - OLD_WLROOTS; i++) {
        WAIT_UNTIL(logged("bystander", "drew"));
        const GPid culprit = launch("culprit", commands[i]);
        WAIT_UNTIL(has_ended(culprit) || logged("culprit", "drew"));
        assert_true(shot_has(shoot(), LEFT + 100, TOP + 100, GREEN));
        end_process(culprit);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SESSION_TEST(the_changes_round_windows_and_glaze_the_panel),
        SESSION_TEST(subsurfaces_are_cut_and_popups_are_not),
        SESSION_TEST(turned_and_cropped_buffers),
        SESSION_TEST(a_translucent_terminal_is_frosted),
        SESSION_TEST(clients_get_frames_and_feedback),
        SESSION_TEST(broken_buffers_cost_only_their_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
