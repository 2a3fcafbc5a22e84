/* The shell on real DRM drivers and libinput. It runs only in the machine that boot.sh starts, and
 * judges by what that machine's screens show. */
#include "../peer.h"
#include "machine.h"

#include <fcntl.h>
#include <linux/input-event-codes.h>
#include <signal.h>
#include <unistd.h>

#define STILL BARE "'theme': {'reduce_motion': true},"

enum {
    PANEL_WIDTH = 480,
    PANEL_HEIGHT = 800,
    MIDDLE_X = 240,
    MIDDLE_Y = 300
};

static struct peer *app;

static bool shows(uint32_t color) {
    const struct shot *shot = screen();
    return shot->width > MIDDLE_X && shot_has(shot, MIDDLE_X, MIDDLE_Y, color);
}

/* All that the shell may run are the stubs in the session's folder. */
static struct pane *serve(const char *display, const char *settings, const char *output) {
    machine_use(display);
    session_write_config(settings, output);
    g_autofree char *command =
        g_strdup_printf("env -u WAYLAND_DISPLAY PATH=%s " SHELL_PATH " --socket test --test-input",
                        session_path("."));
    session_serve(command);
    app = peer_connect(NULL);
    peer_watch(app, wl_seat_get_touch(app->seat));
    struct pane *window = pane_window(app, "red", RED);
    WAIT_UNTIL(shows(RED));
    return window;
}

static struct pane *start(const char *display, const char *settings, const char *output) {
    session_open("test");
    return serve(display, settings, output);
}

static int stop(void **state) {
    const int status = peers_stop(state);
    g_unsetenv("FORMAT");
    screen_plug(true);
    console_switch(1);
    return status;
}

static void repaint(struct pane *pane, uint32_t color) {
    pane->color = color;
    pane_draw(pane, 0, 0);
    WAIT_UNTIL(shows(color));
}

/* Devices come back some time after the screen does. */
static void wait_for_touch(void) {
    const int before = heard(app, "wl_touch.up");
    WAIT_UNTIL((finger_tap(500, 300), heard(app, "wl_touch.up") > before));
}

static void finger_press(const char *name) {
    WAIT_UNTIL(control_rect(name).width > 0);
    const pel_rect rect = control_rect(name);
    finger_tap((int)((rect.x + rect.width / 2) * TOUCH_RANGE / PANEL_WIDTH),
               (int)((rect.y + rect.height / 2) * TOUCH_RANGE / PANEL_HEIGHT));
}

static bool has_output(void) {
    return peer_is_offered(app, "wl_output");
}

static void set_power(bool on) {
    WAIT_UNTIL(has_output());
    struct zwlr_output_power_v1 *power = peer_output_power(app);
    zwlr_output_power_v1_set_mode(power, on);
    zwlr_output_power_v1_destroy(power);
    assert_true(peer_sync(app));
}

static void touch_keys_and_the_wheel(void **state) {
    (void)state;
    start(VIRTIO, STILL, "");
    finger_tap(250, 500);
    WAIT_UNTIL(heard(app, "wl_touch.down \\d+ \\d+ red 0 120 352"));
    PRESS(KEY_LEFTSHIFT, KEY_A);
    PRESS(KEY_B);
    WAIT_UNTIL(heard(app, "wl_keyboard.key ") == 6);
    pane_window(app, "green", GREEN);
    pane_window(app, "blue", BLUE);
    finger_swipe(500, 995, 500, 600);
    settle("deck");
    screen_keep("deck");
    finger_swipe(500, 20, 500, 700);
    WAIT_UNTIL(state_has("shade"));
    finger_press("Windows");
    WAIT_UNTIL(!state_has("shade"));
    ask("pointer-move 240 400");
    for (int i = 0; i < 8; i++) {
        wheel_turn(15);
    }
    WAIT_UNTIL(!current_is(2));
    PRESS(KEY_ENTER);
    WAIT_UNTIL(mode_is("normal") && shows(GREEN));
}

static void a_private_window_is_on_the_screen_alone(void **state) {
    (void)state;
    start(VIRTIO, STILL "'private': ['red'],", "");
    assert_true(shot_count(shoot(), RED) == 0 && shows(RED));
    ask("enter");
    WAIT_UNTIL(shot_count(screen(), RED) == 0);
}

static void layers_and_changes_outlast_another_console(void **state) {
    (void)state;
    struct pane *window = start(VIRTIO, STILL, "");
    pane_layer(app, "keyboard", BLUE,
               (struct layer_wish){LAYER_OVERLAY, ALONG_BOTTOM, .height = 100, .zone = 100});
    PRESS(KEY_LEFTCTRL, KEY_LEFTALT, KEY_F2);
    WAIT_UNTIL(console_in_use() == 2 && !shows(RED));
    console_switch(1);
    repaint(window, GREEN);
    assert_true(shot_has(screen(), 5, PANEL_HEIGHT - 5, BLUE) && !heard(app, "surface_v1.closed"));
    wait_for_touch();

    console_switch(2);
    session_write_config(STILL, "'transform': 180,");
    ask("reload");
    ask("sleep");
    console_switch(1);
    WAIT_UNTIL(has_output() && !state_has("lit") && shell_sleeps());
    assert_false(shows(GREEN));
    set_power(true);
    WAIT_UNTIL(shows(GREEN) && shot_has(screen(), 5, 5, BLUE));
}

static void a_blank_screen_can_be_lit_after_anything(void **state) {
    (void)state;
    struct pane *window = start(VIRTIO, STILL, "");
    screen_plug(false);
    WAIT_UNTIL(!has_output());
    screen_plug(true);
    repaint(window, GREEN);

    set_power(false);
    WAIT_UNTIL(!shows(GREEN));
    screen_plug(false);
    WAIT_UNTIL(!has_output());
    screen_plug(true);
    WAIT_UNTIL(has_output() && !state_has("lit"));
    set_power(true);
    repaint(window, BLUE);

    set_power(false);
    WAIT_UNTIL(!state_has("lit"));
    console_switch(2);
    console_switch(1);
    set_power(true);
    repaint(window, YELLOW);
    wait_for_touch();
}

static void touches_turn_with_the_picture(void **state) {
    (void)state;
    const struct pane *window = start(VIRTIO, STILL, "");
    pane_layer(app, "foot", BLUE, (struct layer_wish){LAYER_TOP, ALONG_BOTTOM, .height = 40});
    ask("rotate 90");
    /* The picture turns counter-clockwise, so its bottom edge is now on the right. */
    WAIT_UNTIL(window->width == PANEL_HEIGHT && shot_has(screen(), PANEL_WIDTH - 5, 5, BLUE));
    finger_tap(500, 750);
    WAIT_UNTIL(heard(app, "wl_touch.down \\d+ \\d+ red 0 200 192"));
    finger_swipe(995, 500, 500, 500);
    settle("deck");
    screen_keep("turned");
}

static void rgb565_is_scanned_out_where_the_driver_has_it(void **state) {
    (void)state;
    struct pane *window = start(CIRRUS, STILL, "");
    assert_true(screen_format_is("RG16"));
    ask("sleep");
    ask("sleep");
    repaint(window, GREEN);
    console_switch(2);
    console_switch(1);
    repaint(window, BLUE);
    assert_true(screen_format_is("RG16") && shot_has(shoot(), MIDDLE_X, MIDDLE_Y, BLUE));
    session_write_config("'theme': {'reduce_motion': true},", "");
    ask("reload");
    ask("enter");
    WAIT_UNTIL(shell_sleeps());
    screen_keep("rgb565");
}

static void rgb565_gives_way_where_it_has_not(void **state) {
    (void)state;
    start(VIRTIO, STILL, "");
    assert_true(screen_format_is("XR24") && logged("shell", "using XRGB8888"));
}

static int want_rgb565(void **state) {
    (void)state;
    return !g_setenv("FORMAT", "rgb565", true);
}

static void the_devices_keys_and_tiles_work_by_default(void **state) {
    (void)state;
    session_open("test");
    stub("brightnessctl");
    stub("pactl");
    stub("systemctl");
    serve(VIRTIO, STILL, "");
    PRESS(KEY_VOLUMEUP);
    PRESS(KEY_BRIGHTNESSDOWN);
    WAIT_UNTIL(logged("calls", "pactl set-sink-volume @DEFAULT_SINK@ +5%\n") &&
               logged("calls", "brightnessctl -q -n1 set 10%-\n"));
    PRESS(KEY_POWER);
    WAIT_UNTIL(!shows(RED));
    PRESS(KEY_POWER);
    WAIT_UNTIL(shows(RED));
    finger_tap(500, 20);
    WAIT_UNTIL(control_rect("Brightness").width > 0);
    const int level = (int)(control_rect("Brightness").y + 20) * TOUCH_RANGE / PANEL_HEIGHT;
    finger_swipe(500, level, 990, level);
    WAIT_UNTIL(logged("calls", "brightnessctl -q -n1 set 100%\n"));
    finger_press("Power");
    WAIT_UNTIL(shell_sleeps());
    screen_keep("shade");
    assert_int_equal(logged("calls", "systemctl"), 0);
    finger_press("Power");
    WAIT_UNTIL(logged("calls", "systemctl poweroff\n"));
}

static void a_kiosk_keeps_the_console(void **state) {
    (void)state;
    start(VIRTIO, "'kiosk': true,", "");
    PRESS(KEY_LEFTCTRL, KEY_LEFTALT, KEY_F2);
    WAIT_UNTIL(heard(app, "wl_keyboard.key ") == 6);
    assert_true(console_in_use() == 1 && shot_count(screen(), RED) == PANEL_WIDTH * PANEL_HEIGHT);
}

/* Where an empty console has its cursor. */
static bool console_cell_is(uint32_t color) {
    const struct shot *shot = screen();
    return shot_has(shot, 3, 13, color) && shot_has(shot, 3, 14, color);
}

/* Much quicker than a look at the screen, which the example would not wait for. */
static bool framebuffer_is_drawn(void) {
    const int file = open("/dev/fb0", O_RDONLY | O_CLOEXEC);
    uint32_t last = 0;
    assert_int_equal(pread(file, &last, 4, (off_t)4 * (PANEL_WIDTH * PANEL_HEIGHT - 1)), 4);
    close(file);
    return last != 0;
}

static void small_panel_hides_the_consoles_cursor(void **state) {
    (void)state;
    machine_use(VIRTIO);
    session_open("test");
    console_clear();
    WAIT_UNTIL(!console_cell_is(0));
    const GPid example = launch("example", SMALL_PANEL_PATH " /dev/fb0");
    WAIT_UNTIL(framebuffer_is_drawn());
    kill(example, SIGSTOP);
    WAIT_UNTIL(!shows(0));
    screen_keep("small-panel");
    /* The cursor blinks five times in a second. */
    for (int i = 0; i < 8; i++) {
        assert_true(console_cell_is(0x1a33b3));
        g_usleep(70000);
    }
    kill(example, SIGCONT);
    WAIT_UNTIL(has_ended(example) && !console_cell_is(0x1a33b3));
}

int main(int count, char **words) {
    (void)count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(small_panel_hides_the_consoles_cursor, stop),
        cmocka_unit_test_teardown(touch_keys_and_the_wheel, stop),
        cmocka_unit_test_teardown(a_private_window_is_on_the_screen_alone, stop),
        cmocka_unit_test_teardown(layers_and_changes_outlast_another_console, stop),
        cmocka_unit_test_teardown(a_blank_screen_can_be_lit_after_anything, stop),
        cmocka_unit_test_teardown(touches_turn_with_the_picture, stop),
        cmocka_unit_test_teardown(the_devices_keys_and_tiles_work_by_default, stop),
        cmocka_unit_test_teardown(a_kiosk_keeps_the_console, stop),
        cmocka_unit_test_setup_teardown(rgb565_is_scanned_out_where_the_driver_has_it, want_rgb565,
                                        stop),
        cmocka_unit_test_setup_teardown(rgb565_gives_way_where_it_has_not, want_rgb565, stop),
    };
    cmocka_set_test_filter(words[1]);
    return cmocka_run_group_tests(tests, machine_start, NULL);
}
