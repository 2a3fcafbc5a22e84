/* What the viewer's loop and its input share. */
#ifndef VIEWER_SESSION_H
#define VIEWER_SESSION_H

#include "panels.h"

#include "cli/viewer.h"

struct session {
    struct show *show;
    struct options options;
    struct display display;
    struct screen screen; /* has no renderer while the show cannot be drawn */
    float scale;
    GArray *changed; /* the boxes of the last frame that changed anything */
    struct history history;
    char *error;

    /* The show's clock is the system's less `origin_ns`, or stands at `paused_ns`. */
    int64_t origin_ns, paused_ns;
    bool paused;

    /* On the system's clock. */
    int64_t earliest_frame_ns, notice_end_ns;

    bool shows_damage, shows_overlay, shows_keys, minimized;
    bool wants_reload, wants_fit, wants_frame, wants_present, wants_quit;
};

static inline int64_t system_ns(void) {
    return g_get_monotonic_time() * 1000;
}

static inline int64_t session_ns(const struct session *session) {
    return session->paused ? session->paused_ns : system_ns() - session->origin_ns;
}

void session_handle(struct session *session, const SDL_Event *event);

/* Redraws the panels that are not passing notices. */
void session_show_panels(struct session *session);

#endif
