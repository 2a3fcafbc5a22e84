/* The clients, and all that they show. */
#ifndef SHELL_CLIENTS_CLIENTS_H
#define SHELL_CLIENTS_CLIENTS_H

#include "base/processes.h"
#include "compat/roles.h"
#include "config/config.h"
#include "lock.h"
#include "screen_keyboard.h"

struct clients {
    struct core *core;
    struct platform *platform;
    struct processes *processes;
    const struct config *config;
    struct hooks hooks;
    struct wlr_output *screen; /* NULL while there is none */

    struct wl_listener connected;
    struct wl_protocol_logger *logger;
    uint32_t connections; /* so far */
    bool flooded;         /* set when a client sends requests faster than it may */
    size_t copied_bytes;
    GPtrArray *shown; /* the surfaces of the scene as last stated */
    pel_style *blur;  /* for what lies behind a surface */
    bool idle_inhibited;

    GQueue windows, layers;
    pel_deck *deck;
    float deck_shift; /* how far below the panel's middle the cards lie in the open deck */
    uint32_t last_card_number;
    struct wlr_foreign_toplevel_manager_v1 *taskbars;
    bool layer_pressed; /* the last press was on a bar or the like, and no key has followed */
    struct wlr_xwayland *xwayland;
    struct hooks x11_hooks;

    struct lock lock;
    struct screen_keyboard keyboard;

    /* What the status bar and exclusive zones leave free; and that, less the shell's keyboard. */
    struct wlr_box free_area, work_area;

    struct wl_signal surface_gone; /* with the wlr_surface */
    struct wl_signal locking;
};

/* clients_finish must follow even if it fails. */
bool clients_init(struct clients *clients, struct core *core, struct platform *platform,
                  struct processes *processes, const struct config *config);
/* Disconnects them all. */
void clients_finish(struct clients *clients);

void clients_set_screen(struct clients *clients, struct wlr_output *screen);

/* The surface that should have the keyboard, unless the shell itself wants it. May be NULL. */
struct wlr_surface *clients_focus(const struct clients *clients);

/* About the surfaces that were stated for a frame. The first says whether one waits for it. */
bool clients_want_frame(const struct clients *clients);
void clients_update_idle(struct clients *clients);
/* Before the frame's commit, and after it. */
void clients_drawn(struct clients *clients);
void clients_committed(struct clients *clients, int64_t now);

/* Returns false if memory runs out. */
bool decoration_offer(struct clients *clients);

#endif
