/* Apps' icons, from where the icon theme specification puts them.
 *
 * rsvg-convert draws those that are SVG, in the background. In the shell's own process that library
 * would hold a frame up for each, and keep ten megabytes for good. */
#ifndef SHELL_UI_ICON_H
#define SHELL_UI_ICON_H

#include "base/processes.h"
#include "common/image/picture.h"

/* An SVG file at one size. It lasts until icons_finish. */
struct svg_icon {
    char *path;
    int side;
    bool finished;
    GBytes *png; /* NULL until then, or if it could not be drawn */
};

struct icons {
    struct processes *processes;
    bool has_converter;
    GHashTable *svgs; /* from their sides and paths */
    GQueue waiting;   /* the first is being drawn */
    struct child converter;
};

void icons_init(struct icons *icons, struct processes *processes);
void icons_finish(struct icons *icons);
/* In each step: takes what has been drawn, and starts on the next. */
void icons_update(struct icons *icons);

/* Reads the icon with this name or path that best suits a side in pixels. Returns false if there is
 * none; `awaited` is then set if there will be once that has finished. */
bool icon_load(struct icons *icons, const char *name, int side, struct picture *out,
               const struct svg_icon **awaited);

#endif
