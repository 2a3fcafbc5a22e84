/* What every part of the shell shares.
 *
 * Events only change a part's state and call core_wake. A step follows, in which each part catches
 * up with the others. Before a frame each restates its nodes, and the engine finds what changed. */
#ifndef SHELL_BASE_CORE_H
#define SHELL_BASE_CORE_H

#include "hooks.h"
#include "shared/clock.h"

#include <glib.h>
#include <pellucid/pellucid.h>

#define PROGRAM "pellucid-shell"

struct core {
    struct wl_display *display;
    struct wl_event_loop *loop;
    pel_scene *scene;
    pel_rect panel; /* the output, upright, in logical units */
    float scale;    /* pixels per logical unit */

    bool quitting;

    struct wl_signal step;
    struct wl_event_source *wake, *alarm;
    int64_t due; /* when the alarm rings, or PEL_DUE_NEVER */
};

/* Returns false if memory runs out. core_finish must follow either way. */
bool core_init(struct core *core);
void core_finish(struct core *core);

/* Asks for a step as soon as the events at hand have been handled. */
void core_wake(struct core *core);
/* The same as a hook, whose owner is the core. */
void core_wake_hook(void *core, void *event);
/* Asks for a step at a later time. Each step forgets these, so a part asks in every one. */
void core_wake_at(struct core *core, int64_t time);

/* Writes a line to standard error. */
void complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
