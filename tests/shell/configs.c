/* Configuration files of released versions keep their meaning. */
#include "shell/config/config.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static struct config config;

static void load(const char *name) {
    g_autofree char *path = g_build_filename(TESTS_FOLDER, "../compat/shell", name, NULL);
    struct problem problem;
    if (!config_load(&config, path, &problem)) {
        fail_msg("%s", problem.text);
    }
}

static void defaults_of_1_0(void **state) {
    (void)state;
    load("1.0-least.json");
    assert_true(config.scale == 1 && config.transform == PEL_TRANSFORM_NORMAL);
    assert_true(config.format == PEL_FORMAT_XRGB8888 && config.budget == 0.5F);
    assert_true(config.status_bar && config.clock && config.dark && config.effects);
    assert_false(config.reduce_motion || config.reduce_transparency || config.increase_contrast);
    assert_false(config.wallpaper || config.plain_wallpaper || config.start->len > 0);
    assert_true(config.motion_filter == PEL_FILTER_SMOOTH);
}

static void every_key_of_1_0(void **state) {
    (void)state;
    load("1.0-every-key.json");
    assert_true(config.scale == 2 && config.transform == PEL_TRANSFORM_FLIPPED_90);
    assert_true(config.format == PEL_FORMAT_RGB565 && config.budget == 0.25F);
    assert_true(config.plain_wallpaper && config.wallpaper_color.r == 1);
    assert_false(config.status_bar || config.clock || config.dark || config.effects);
    assert_true(config.reduce_motion && config.reduce_transparency && config.increase_contrast);
    assert_true(config.motion_filter == PEL_FILTER_NEAREST);
    assert_true(config.deck.card_scale == 0.5F && config.deck.gap == 20);
    assert_true(config.deck.radius == 12 && config.deck.edge == 30);
    assert_true(config.deck.close_wait_ms == 800 && config.deck.layout == PEL_DECK_ROW);

    assert_int_equal(config.launcher_count, 2);
    assert_string_equal(config.launchers[0].name, "Terminal");
    assert_string_equal(config.launchers[0].command[2], "a b");
    assert_string_equal(config.launchers[0].symbol, ">_");
    assert_true(config.launchers[0].color.g == 1 && config.launchers[0].color.r == 0);
    assert_string_equal(config.launchers[1].symbol, "É");
    assert_string_equal(((char **)config.start->pdata[0])[3], "wlopm --off *");
    assert_true(g_hash_table_contains(config.private_ids, "org.keepassxc.KeePassXC"));
    assert_int_equal(config_behind(&config, "foot"), BEHIND_BLUR);
    assert_int_equal(config_behind(&config, "waybar"), BEHIND_GLASS);
}

static void pictures_of_1_0(void **state) {
    (void)state;
    load("1.0-pictures.json");
    assert_true(config.transform == PEL_TRANSFORM_90);
    assert_true(g_str_has_suffix(config.wallpaper, "/scenes/photos/fig.jpg"));
    assert_string_equal(config.launchers[0].icon, config.wallpaper);
}

static void device_keys_of_1_1(void **state) {
    (void)state;
    load("1.1-device.json");
    assert_true(config.kiosk && !config.xwayland && !config.lock);
    assert_string_equal(config.keyboard[2], "200");
    const struct binding *terminal =
        config_binding(&config, XKB_KEY_Return, MODIFIER_SUPER | MODIFIER_SHIFT);
    const struct binding *power = config_binding(&config, XKB_KEY_XF86PowerOff, 0);
    assert_true(terminal && g_str_equal(terminal->command[2], "a b") && !terminal->while_locked);
    assert_true(power && power->action == ACTION_SLEEP && power->while_locked);
    assert_true(config.tile_count == 1 && config.tiles[0].confirm);
    assert_string_equal(config.tiles[0].symbol, "R");
    assert_true(config.slider_count == 1 && g_str_equal(config.sliders[0].get[0], "torch"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_of_1_0),
        cmocka_unit_test(every_key_of_1_0),
        cmocka_unit_test(pictures_of_1_0),
        cmocka_unit_test(device_keys_of_1_1),
    };
    g_setenv("HOME", TESTS_FOLDER "/../../scenes/photos", true);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    config_finish(&config);
    return failures;
}
