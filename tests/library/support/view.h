/* A renderer with its swap chain. Every frame is checked against what the frame calls promise:
 * boxes are disjoint, the repaint is stored whole and once without reading the target, padding is
 * left alone, and every changed pixel lies in the changed boxes. */
#ifndef TESTS_VIEW_H
#define TESTS_VIEW_H

#include "surface.h"

enum {
    MAX_BUFFERS = 12,
    FRAME_NS = 16666667
};

/* Zero is what a new renderer has. */
struct view_quality {
    pel_sampling sampling;
    float fraction;
    bool no_effects;
    pel_filter motion_filter;
    bool pinned;
    pel_rung rung;
};

struct view_setup {
    pel_renderer_options options; /* `struct_size` is filled in */
    struct view_quality quality;
    struct layout layout;
    int buffers;                 /* default 1 */
    int tile_width, tile_height; /* of what is drawn at once; default: the whole side */
};

struct view {
    struct view_setup setup;
    pel_scene *scene;
    pel_renderer *renderer;
    struct surface *buffers[MAX_BUFFERS];
    struct surface *shown; /* kept up to date from the changed boxes alone, as a remote screen is */
    int presented;         /* since the buffers were made */
    int64_t time_ns;       /* of the next frame; presenting adds FRAME_NS */
    pel_stats stats;       /* of the last frame */
};

pel_status view_try_init(struct view *view, pel_scene *scene, struct view_setup setup);
void view_init(struct view *view, pel_scene *scene, struct view_setup setup);
void view_finish(struct view *view);

/* Takes the size, scale and transform from `output`, if they are new. */
void view_set_output(struct view *view, const pel_renderer_options *output);

void view_set_quality(struct view *view, struct view_quality quality);

/* Draws and presents a frame, unless it cannot begin. */
pel_status view_try_draw(struct view *view);
const struct surface *view_draw(struct view *view);

/* Draws the frames that are due, each at its time, until none is. */
const struct surface *view_settle(struct view *view);

/* Begins a frame, draws it or not, and ends it unpresented. */
void view_drop_frame(struct view *view, bool draw);

/* The first frame of a new renderer with default options, for the same output and quality. */
struct surface *draw_cold(pel_scene *scene, const struct view_setup *setup);

#endif
