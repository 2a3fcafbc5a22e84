/* Something to watch and touch, in a window or under a script: a scene file, or the showcase. */
#ifndef CLI_SHOW_H
#define CLI_SHOW_H

#include "common/problem.h"

#include <pellucid/pellucid.h>

#define NS_PER_MS 1000000

enum touch_phase {
    TOUCH_DOWN,
    TOUCH_MOVE,
    TOUCH_UP,
    TOUCH_CANCEL /* of every touch */
};

struct touch {
    enum touch_phase phase;
    int32_t id;
    int64_t time_ns;
    pel_point point;
};

/* Any other key is its ASCII character, in lower case. */
enum stroke {
    STROKE_LEFT = 128,
    STROKE_RIGHT,
    STROKE_UP,
    STROKE_DOWN,
    STROKE_ENTER,
    STROKE_DELETE,
    STROKE_ESCAPE,
    STROKE_NEXT_TAB,
    STROKE_PREVIOUS_TAB,
    STROKE_WHEEL_UP,
    STROKE_WHEEL_DOWN
};

struct show {
    pel_scene *scene;
    pel_point size;
    float scale;       /* the one that it was made for */
    const char *title; /* of its window */
    const char *keys;  /* its own, as lines of a key, a tab and a meaning */
    const char *path;  /* the file that it comes from, or NULL */
    char *notice;      /* a line for the user, until someone takes it */

    /* Draws its pictures for this many device pixels per unit. It comes before any update. */
    bool (*rescale)(struct show *show, float scale, struct problem *problem);
    bool (*update)(struct show *show, pel_renderer *renderer, int64_t time_ns,
                   struct problem *problem);
    int64_t (*next_due)(const struct show *show);
    /* Destroy the scene's renderers first. */
    void (*destroy)(struct show *show);

    /* These may be NULL. */
    void (*touch)(struct show *show, struct touch touch);
    void (*stroke)(struct show *show, int64_t time_ns, int stroke);
    /* Another show, from the file as it is now. */
    struct show *(*reload)(const struct show *show, struct problem *problem);
};

void show_notify(struct show *show, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The first of STEM-1.EXTENSION, STEM-2.EXTENSION and so on that the current directory lacks. */
char *unused_file_name(const char *stem, const char *extension);

static inline bool motion_reduced(const struct show *show) {
    return pel_node_theme(pel_scene_root(show->scene), PEL_THEME_REDUCE_MOTION);
}

#endif
