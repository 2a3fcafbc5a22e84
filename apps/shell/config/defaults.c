/* What a configuration gets for the keys that it leaves out. */
#include "reading.h"

/* Of each kind, the first program that is installed. */
void default_launchers(struct config *config) {
    static const struct {
        const char *name, *symbol, *programs[4];
        pel_color color;
    } kinds[] = {
        {"Terminal", ">_", {"foot", "alacritty", "weston-terminal"}, {0.16F, 0.17F, 0.22F, 1}},
        {"Web", "@", {"firefox", "firefox-esr", "epiphany"}, {0.1F, 0.5F, 0.95F, 1}},
        {"Files", "~/", {"nautilus", "thunar", "pcmanfm"}, {0.95F, 0.58F, 0.12F, 1}},
        {"Notes", "Aa", {"gnome-text-editor", "mousepad", "weston-editor"}, {0.9F, 0.3F, 0.4F, 1}},
        {"Widgets", "Ui", {"gtk4-demo", "gtk3-demo"}, {0.45F, 0.35F, 0.92F, 1}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        char *found = NULL;
        for (const char *const *program = kinds[i].programs; *program && !found; program++) {
            found = g_find_program_in_path(*program);
        }
        if (found) {
            config->launchers[config->launcher_count++] = (struct launcher){
                .name = g_strdup(kinds[i].name),
                .symbol = g_strdup(kinds[i].symbol),
                .command = g_strdupv((char *[]){found, NULL}),
                .color = kinds[i].color,
            };
        }
        g_free(found);
    }
}

/* The command's words, or NULL if its program is not installed. */
static char **if_installed(const char *command) {
    char **words = g_strsplit(command, " ", -1);
    g_autofree char *path = g_find_program_in_path(words[0]);
    if (!path) {
        g_clear_pointer(&words, g_strfreev);
    }
    return words;
}

static char **either(const char *first, const char *second) {
    char **words = if_installed(first);
    return words ? words : if_installed(second);
}

/* squeekboard comes second, since it stays hidden unless a setting of GNOME allows it. */
char **default_keyboard(void) {
    return either("wvkbd-mobintl", "squeekboard");
}

char **default_lock(void) {
    return if_installed("swaylock -c 101020");
}

/* The file's own keys come first in the list, and so win. */
static void add_key(struct config *config, xkb_keysym_t symbol, char **command_or_null) {
    if (command_or_null) {
        config->bindings[config->binding_count++] =
            (struct binding){.symbol = symbol, .command = command_or_null, .while_locked = true};
    }
}

static void add_keys(struct config *config) {
    config->bindings[config->binding_count++] = (struct binding){
        .symbol = XKB_KEY_XF86PowerOff, .action = ACTION_SLEEP, .while_locked = true};
    add_key(config, XKB_KEY_XF86AudioRaiseVolume,
            either("pactl set-sink-volume @DEFAULT_SINK@ +5%", "amixer -q set Master 5%+"));
    add_key(config, XKB_KEY_XF86AudioLowerVolume,
            either("pactl set-sink-volume @DEFAULT_SINK@ -5%", "amixer -q set Master 5%-"));
    add_key(config, XKB_KEY_XF86AudioMute,
            either("pactl set-sink-mute @DEFAULT_SINK@ toggle", "amixer -q set Master toggle"));
    add_key(config, XKB_KEY_XF86MonBrightnessUp, if_installed("brightnessctl -q set +10%"));
    add_key(config, XKB_KEY_XF86MonBrightnessDown, if_installed("brightnessctl -q -n1 set 10%-"));
}

static void add_slider(struct config *config, const char *name, char **set, char **get) {
    if (set) {
        config->sliders[config->slider_count++] = (struct slider){g_strdup(name), set, get};
    } else {
        g_strfreev(get);
    }
}

void config_add_machine_defaults(struct config *config) {
    if (config->kiosk) {
        return;
    }
    add_keys(config);
    if (!config->sliders_named) {
        /* Never quite dark, or the slider could not be found again. */
        add_slider(config, "Brightness", if_installed("brightnessctl -q -n1 set {}%"),
                   if_installed("brightnessctl -m"));
        add_slider(config, "Volume",
                   either("pactl set-sink-volume @DEFAULT_SINK@ {}%", "amixer -q set Master {}%"),
                   either("pactl get-sink-volume @DEFAULT_SINK@", "amixer get Master"));
    }
    char **power = config->tiles_named ? NULL : either("systemctl poweroff", "poweroff");
    if (power) {
        config->tiles[config->tile_count++] =
            (struct tile){.name = g_strdup("Power"), .command = power, .confirm = true};
    }
}
