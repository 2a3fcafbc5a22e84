/* Keys, tiles and sliders, the output's settings, and kiosks. */
#include "peer.h"
#include "shot.h"

#include "idle-inhibit-unstable-v1-client-protocol.h"
#if !OLD_WLROOTS
#include "fractional-scale-v1-client-protocol.h"
#endif

#define HEADLESS "pellucid-shell --headless 568x1232@52.19 --socket test --test-input"

static void keys_run_commands_and_actions(void **state) {
    (void)state;
    need("wtype");
    session_start(BARE "'keys': [{'key': 'XF86AudioRaiseVolume', 'command': './act up $HOME;'},"
                       "{'key': 'ctrl + alt + T', 'command': './act terminal'},"
                       "{'key': 'Super+s', 'action': 'none'},"
                       "{'key': 'XF86PowerOff', 'action': 'sleep', 'locked': true}],",
                  "");
    stub("act");
    struct peer *app = peer_connect(NULL);
    pane_window(app, "red", RED);
    assert_int_equal(run("wtype -k XF86AudioRaiseVolume -M ctrl -M alt t -m ctrl -m alt t"), 0);
    WAIT_UNTIL(logged("calls", "act up $HOME;\n") && logged("calls", "act terminal\n"));
    assert_int_equal(run("wtype -M logo s -m logo"), 0);
    WAIT_UNTIL(g_str_equal(app->typed->str, "ts"));
    assert_true(heard(app, "wl_keyboard.key ") == 4 && !state_has("shade"));
    assert_true(run("wtype -k XF86PowerOff") == 0 && !state_has("lit"));
    assert_true(run("wtype -k XF86PowerOff") == 0 && state_has("lit"));
}

static json_int_t slider_percent(const char *name) {
    return json_integer_value(json_object_get(json_object_get(ask("state"), "sliders"), name));
}

static void tiles_and_sliders_run_commands(void **state) {
    (void)state;
    session_start(BARE "'tiles': [{'name': 'Torch', 'command': './act torch'},"
                       "{'name': 'Power', 'command': './act off', 'confirm': true}],"
                       "'sliders': [{'name': 'Light', 'set': './act light={}%',"
                       "'get': 'echo lcd,backlight,80,31%,255'}],",
                  "");
    stub("act");
    ask("shade");
    WAIT_UNTIL(slider_percent("Light") == 31 && !state_has("moving"));
    const pel_rect light = control_rect("Light");
    drag((pel_point){light.x + 50, light.y + 20}, (pel_point){WIDTH, light.y + 20}, 100);
    lift(0);
    WAIT_UNTIL(logged("calls", "act light=100%\n"));
    tap((pel_point){light.x + light.width / 2, light.y + light.height - 20});
    WAIT_UNTIL(logged("calls", "act light=50%\n"));
    press("Power");
    press("Torch");
    WAIT_UNTIL(logged("calls", "act torch\n"));
    assert_int_equal(logged("calls", "act off"), 0);
    ask("shade");
    press("Power");
    press("Power");
    WAIT_UNTIL(logged("calls", "act off\n"));
}

/* tests/shell/drm has the other half: on a real screen they do. */
static void no_default_acts_on_the_machine_when_headless(void **state) {
    (void)state;
    static const char *const programs[] = {"brightnessctl", "pactl", "amixer", "systemctl",
                                           "poweroff"};
    need("wtype");
    session_open("test");
    session_write_config(BARE, "");
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        stub(programs[i]);
    }
    g_autofree char *command = g_strdup_printf(
        "env PATH=%s " SHELL_PATH " --headless 568x1232 --socket test", session_path("."));
    session_serve(command);
    assert_int_equal(run("wtype -k XF86AudioRaiseVolume -k XF86MonBrightnessUp -k XF86PowerOff"),
                     0);
    ask("shade");
    WAIT_UNTIL(shell_sleeps());
    assert_true(control_rect("Rotate").width > 0 && control_rect("Power").width == 0);
    assert_int_equal(json_object_size(json_object_get(ask("state"), "sliders")), 0);
    assert_true(state_has("lit") && !logged("calls", "\n"));
}

static void the_output_turns_and_scales(void **state) {
    (void)state;
    need("wlr-randr");
    session_start(BARE, "");
    const struct pane *window = pane_window(peer_connect(NULL), "red", RED);
    ask("rotate");
    WAIT_UNTIL(window->width == HEIGHT);
    assert_true(run("wlr-randr") == 0 && logged("run", "Transform: 90"));
    assert_true(run("pellucid-shell msg rotate 45") == 1 && logged("run", "0, 90, 180 and 270"));
    assert_int_equal(run("wlr-randr --output HEADLESS-1 --transform normal --scale 2"), 0);
    WAIT_UNTIL(window->width == WIDTH / 2);
    assert_int_equal(run("wlr-randr --output HEADLESS-1 --custom-mode 800x600"), 0);
    WAIT_UNTIL(window->width == 400);
    assert_int_not_equal(run("wlr-randr --output HEADLESS-1 --custom-mode 2x2"), 0);
    ask("shade");
    press("Rotate");
    WAIT_UNTIL(window->width == 300);
}

static void a_blank_output_draws_nothing(void **state) {
    (void)state;
    need("grim");
    session_start(BARE, "");
    struct peer *peer = peer_connect(NULL);
    struct zwlr_output_power_v1 *power = peer_output_power(peer);
    open_window("red", "client red ff0000 frames");
    zwlr_output_power_v1_set_mode(power, ZWLR_OUTPUT_POWER_V1_MODE_OFF);
    WAIT_UNTIL(heard(peer, "power_v1.mode 0"));
    const double frames = statistic("frames");
    launch("blue", "client blue 0000ff");
    WAIT_UNTIL(card_count() == 2 && shell_sleeps());
    assert_true(statistic("frames") == frames);
    zwlr_output_power_v1_set_mode(power, ZWLR_OUTPUT_POWER_V1_MODE_ON);
    WAIT_UNTIL(statistic("frames") > frames && shot_has(shoot(), 284, 616, BLUE));
}

static void a_window_keeps_the_screen_awake_while_it_is_shown(void **state) {
    (void)state;
    need("swayidle");
    session_start(BARE, "");
    struct peer *peer = peer_connect(NULL);
    zwp_idle_inhibit_manager_v1_create_inhibitor(
        peer_bind(peer, &zwp_idle_inhibit_manager_v1_interface, 1),
        pane_window(peer, "film", RED)->surface);
    WAIT_UNTIL(peer_sync(peer) && shell_sleeps());
    launch("idle", "swayidle -w timeout 1 'echo asleep'");
    g_usleep(3 * G_USEC_PER_SEC / 2);
    assert_int_equal(logged("idle", "asleep\n"), 0);
    pane_window(peer, "other", BLUE);
    WAIT_UNTIL(logged("idle", "asleep\n"));
}

static void clients_hear_of_a_fractional_scale(void **state) {
    (void)state;
#if OLD_WLROOTS
    skip();
#else
    session_start(BARE, "'scale': 1.5,");
    struct peer *peer = peer_connect(NULL);
    peer_watch(peer, wp_fractional_scale_manager_v1_get_fractional_scale(
                         peer_bind(peer, &wp_fractional_scale_manager_v1_interface, 1),
                         pane_window(peer, "red", RED)->surface));
    WAIT_UNTIL(heard(peer, "preferred_scale 180"));
    session_write_config(BARE, "'scale': 1.25,");
    ask("reload");
    WAIT_UNTIL(heard(peer, "preferred_scale 150"));
#endif
}

static void nothing_leaves_a_kiosk(void **state) {
    (void)state;
    static const pel_point swipes[][2] = {
        {{284, 1228}, {284, 700}}, {{284, 2}, {284, 500}}, {{60, 1228}, {500, 1228}}};
    need("grim");
    need("wtype");
    session_start("'kiosk': true,", "");
    struct peer *app = peer_connect(NULL);
    peer_watch(app, wl_seat_get_touch(app->seat));
    pane_window(app, "first", BLUE);
    pane_window(app, "kiosk", RED);
    for (size_t i = 0; i < G_N_ELEMENTS(swipes); i++) {
        drag(swipes[i][0], swipes[i][1], 100);
        lift(0);
    }
    assert_int_equal(run("wtype -M logo -k Tab -k Left -k Delete sa1 -m logo"), 0);
    WAIT_UNTIL(heard(app, "wl_touch.up") == 3 && heard(app, "wl_keyboard.key ") == 12);
    assert_int_equal(shot_count(shoot(), RED), WIDTH * HEIGHT);
}

static void a_kiosks_command_is_started_again(void **state) {
    (void)state;
    session_open("test");
    session_write_config("'kiosk': true,", "");
    session_serve(HEADLESS " -- " CLIENT_PATH " kiosk ff0000");
    WAIT_UNTIL(card_count() == 1);
    ask("close");
    WAIT_UNTIL(json_integer_value(card_fact(0, "id")) == 2 && shell_sleeps());
}

int main(int count, char **words) {
    (void)count;
    const struct CMUnitTest tests[] = {
        PEER_TEST(keys_run_commands_and_actions),
        PEER_TEST(tiles_and_sliders_run_commands),
        PEER_TEST(no_default_acts_on_the_machine_when_headless),
        PEER_TEST(the_output_turns_and_scales),
        PEER_TEST(a_blank_output_draws_nothing),
        PEER_TEST(a_window_keeps_the_screen_awake_while_it_is_shown),
        PEER_TEST(clients_hear_of_a_fractional_scale),
        PEER_TEST(nothing_leaves_a_kiosk),
        PEER_TEST(a_kiosks_command_is_started_again),
    };
    return RUN_TESTS(tests, words);
}
