/* wlr-screencopy, for screenshots and remote desktops.
 *
 * wlroots' own would copy whatever the screen shows. This one copies the screen only when all of
 * it may be seen, and otherwise draws the scene again without what is secret or unwanted. */
#ifndef SHELL_OUTPUT_CAPTURE_H
#define SHELL_OUTPUT_CAPTURE_H

#include "base/core.h"
#include "shared/canvas.h"

/* What the scene now holds that a capture may have to leave out. */
struct scene_secrets {
    bool has_private, has_cursor;
    /* Hides each of the two, or shows it again. */
    void (*hide)(void *data, bool private_windows, bool cursor);
    void *data;
};

struct capture {
    struct core *core;
    struct wlr_output *output; /* NULL while there is none, or it is off */
    GQueue viewers, frames;
    pel_renderer *renderer; /* for drawing again; it lasts while there are viewers */
    bool has_private;
    /* The screen's renderer may still hold a blur that it made of a private window. */
    bool tainted;
};

bool capture_init(struct capture *capture, struct core *core);

/* After any change to the output. Captures that are under way fail. */
void capture_set_output(struct capture *capture, struct wlr_output *output);

/* Whether a capture waits for a frame, even one that shows nothing new. */
bool capture_waits(const struct capture *capture);

void capture_before_frame(struct capture *capture, const struct scene_secrets *secrets,
                          int64_t now);
/* Between canvas_draw and canvas_commit. */
void capture_after_frame(struct capture *capture, struct canvas *canvas,
                         const pel_renderer *renderer, int64_t now);

#endif
