/* The dock of a configuration that names none. */
#include "config.h"

/* Of each kind, the first program that is installed. */
void config_find_launchers(struct config *config) {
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
