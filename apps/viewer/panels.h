/* What the viewer says over the picture. None of it is in the scene, so none of it is measured. */
#ifndef VIEWER_PANELS_H
#define VIEWER_PANELS_H

#include "display.h"

#include "cli/screen.h"

enum {
    HISTORY_FRAMES = 120
};

/* The costs of the latest frames, in a ring. */
struct history {
    pel_stats frames[HISTORY_FRAMES];
    size_t count; /* ever added */
};

/* Each hides its panel when given NULL. */
void panel_show_notice(struct display *display, const char *text);
void panel_show_error(struct display *display, const char *text);

/* Lines of a key, a tab and a meaning. */
void panel_show_keys(struct display *display, const char *lines);

void panel_show_overlay(struct display *display, const struct history *history,
                        const struct screen *screen, pel_scene *scene, int64_t budget_ns);

#endif
