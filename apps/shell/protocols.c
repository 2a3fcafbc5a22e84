/* The globals that every version of wlroots makes in the same way. */
#include "shell.h"

#include <wlr/types/wlr_data_control_v1.h>
#include <wlr/types/wlr_data_device.h>
#include <wlr/types/wlr_idle_inhibit_v1.h>
#include <wlr/types/wlr_output_power_management_v1.h>
#include <wlr/types/wlr_primary_selection_v1.h>
#include <wlr/types/wlr_screencopy_v1.h>
#include <wlr/types/wlr_viewporter.h>
#include <wlr/types/wlr_xdg_output_v1.h>

static void on_power(void *shell, void *data) {
    const struct wlr_output_power_v1_set_mode_event *event = data;
    output_set_power(shell, event->mode == ZWLR_OUTPUT_POWER_V1_MODE_ON);
}

static void on_virtual_keyboard(void *shell, void *keyboard) {
    keyboard_adopt(shell, compat_virtual_device(keyboard), true);
}

struct inhibitor {
    struct shell *shell;
    struct hooks hooks;
};

static void on_inhibitor_destroy(void *owner, void *wlr_surface) {
    struct inhibitor *inhibitor = owner;
    struct surface *surface = ((struct wlr_surface *)wlr_surface)->data;
    if (surface) {
        surface->inhibitors--;
    }
    shell_wake(inhibitor->shell);
    hooks_clear(&inhibitor->hooks);
    g_free(inhibitor);
}

static void on_inhibitor(void *shell, void *data) {
    struct wlr_idle_inhibitor_v1 *wlr = data;
    struct inhibitor *inhibitor = g_new0(struct inhibitor, 1);
    inhibitor->shell = shell;
    ((struct surface *)wlr->surface->data)->inhibitors++;
    hooks_add(&inhibitor->hooks, &wlr->events.destroy, on_inhibitor_destroy, inhibitor);
    shell_wake(shell);
}

void protocols_update_idle(struct shell *shell) {
    bool inhibited = false;
    for (guint i = 0; i < shell->shown->len; i++) {
        inhibited = inhibited || ((struct surface *)shell->shown->pdata[i])->inhibitors > 0;
    }
    if (inhibited != shell->idle_inhibited) {
        shell->idle_inhibited = inhibited;
        compat_inhibit_idle(shell, inhibited);
    }
}

bool protocols_offer(struct shell *shell) {
    struct wl_display *display = shell->display;
    struct wlr_xdg_decoration_manager_v1 *decorations =
        wlr_xdg_decoration_manager_v1_create(display);
    struct wlr_output_power_manager_v1 *power = wlr_output_power_manager_v1_create(display);
    struct wlr_virtual_keyboard_manager_v1 *keyboards =
        wlr_virtual_keyboard_manager_v1_create(display);
    struct wlr_idle_inhibit_manager_v1 *inhibitors = wlr_idle_inhibit_v1_create(display);
    if (!compat_offer_globals(shell) || !shell->compositor || !shell->layout ||
        !shell->presentation || !shell->idle || !decorations || !power || !keyboards ||
        !inhibitors) {
        return false;
    }
    struct hooks *hooks = &shell->hooks;
    hooks_add(hooks, &shell->compositor->events.new_surface, surface_adopt, shell);
    hooks_add(hooks, &decorations->events.new_toplevel_decoration, decoration_adopt, shell);
    hooks_add(hooks, &power->events.set_mode, on_power, shell);
    hooks_add(hooks, &keyboards->events.new_virtual_keyboard, on_virtual_keyboard, shell);
    hooks_add(hooks, &inhibitors->events.new_inhibitor, on_inhibitor, shell);
#ifdef HAVE_BACKGROUND_EFFECT
    if (!background_effect_offer(shell)) {
        return false;
    }
#endif
    return wlr_data_device_manager_create(display) && wlr_data_control_manager_v1_create(display) &&
           wlr_primary_selection_v1_device_manager_create(display) &&
           wlr_screencopy_manager_v1_create(display) && wlr_viewporter_create(display) &&
           wlr_xdg_output_manager_v1_create(display, shell->layout);
}
