/* The compositor's state.
 *
 * Events only change this state and call shell_wake. Before each frame every part restates its
 * nodes from it; the engine finds out what changed.
 */
#ifndef SHELL_SHELL_H
#define SHELL_SHELL_H

#include "chrome.h"
#include "clients.h"
#include "config.h"
#include "input.h"
#include "output.h"
#include "shared/clock.h"
#include "telemetry.h"

#define PROGRAM "pellucid-shell"

enum {
    SHELL_SIGNALS = 3
};

struct options {
    struct mode headless; /* zeros for a real or nested output */
    const char *socket, *config;
    bool test_input;
    char **command; /* or NULL */
};

/* The groups under the scene's root, from the bottom up. */
enum level {
    LEVEL_WALLPAPER,
    LEVEL_BACKGROUND,
    LEVEL_BOTTOM,
    LEVEL_CARDS,
    LEVEL_DOCK,
    LEVEL_TOP,
    LEVEL_STATUS_BAR,
    LEVEL_SHADE,
    LEVEL_OVERLAY,
    LEVEL_LOCK,
    LEVEL_CURSOR,
    LEVEL_COUNT
};

struct shell {
    struct options options;
    struct config config;
    struct hooks hooks;

    struct wl_display *display;
    struct wl_event_loop *loop;
    struct wlr_backend *backend;
    struct wlr_session *session;
    struct wlr_renderer *wlr_renderer; /* for screenshots and buffer formats; it draws nothing */
    struct wlr_allocator *allocator;
    struct wlr_compositor *compositor;
    struct wlr_output_layout *layout;
    struct wlr_presentation *presentation;
    struct wlr_seat *seat;
    void *idle; /* its type depends on the version of wlroots */
    bool idle_inhibited;

    pel_scene *scene;
    pel_renderer *renderer;
    pel_deck *deck;
    pel_node *levels[LEVEL_COUNT];
    pel_rect panel;           /* the output, upright, in logical units */
    struct wlr_box work_area; /* what the status bar and exclusive zones leave to windows */

    GHashTable *accounts; /* what each client holds */
    GQueue windows, layers;
    GPtrArray *shown; /* the surfaces of the scene as last stated */
    uint32_t last_card_number;
    size_t copied_bytes;
    bool locked, drawn_locked, has_locker;
    struct wlr_surface *lock_surface;

    struct output output;
    struct input input;
    struct chrome chrome;
    struct telemetry telemetry;
    struct control *control;
    struct wl_event_source *wake, *alarm, *signals[SHELL_SIGNALS];
    struct wl_signal blanked; /* repeats while the output shows a locked frame, or is off */
};

bool shell_init(struct shell *shell, struct problem *problem);
/* Also after a failed shell_init. */
void shell_finish(struct shell *shell);

/* Keeps the last good configuration if the file is broken. */
bool shell_reload(struct shell *shell, struct problem *problem);
/* After a change to the theme in shell->config. */
void shell_apply_theme(struct shell *shell);
void shell_launch(char **command);
void shell_complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* step.c: says that something changed. A frame follows if the picture did too. */
void shell_wake(struct shell *shell);
int shell_on_alarm(void *shell);

/* protocols.c */
bool protocols_offer(struct shell *shell);
void protocols_update_idle(struct shell *shell);

/* lock.c and background_effect.c, which are built where the system has their protocols. */
bool lock_offer(struct shell *shell);
bool background_effect_offer(struct shell *shell);

static inline bool rect_holds(pel_rect rect, pel_point point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

#endif
