/* What the tab bar and the controls share in making their nodes and moving them.
 *
 * Once a node is made, they do not check their edits of it. Those cannot fail: the numbers are
 * finite, nothing has to be allocated, and an earlier edit has shown that no frame is open. */
#ifndef PEL_WIDGETS_PARTS_H
#define PEL_WIDGETS_PARTS_H

#include <math.h>
#include <pellucid/pellucid.h>

#include "widgets/motion.h"

/* Of a tab or a knob's whole way, and of a whole swell: less than a pixel in either case. */
#define POSITION_TOLERANCE 0.001
#define SWELL_TOLERANCE 0.005

/* Does nothing after a failure, so that a row of them needs one check. */
static inline pel_node *add_part(pel_node *parent, pel_node_type type, pel_status *status) {
    pel_node *node = NULL;
    if (*status == PEL_OK) {
        *status = pel_node_create(parent, type, &node);
    }
    return node;
}

/* Gives a node this rect, with ends that are as round as they can be. */
static inline void place_capsule(pel_node *node, pel_rect rect) {
    pel_node_set_rect(node, rect);
    pel_node_set_radius(node, fmaxf(fminf(rect.width, rect.height) / 2, 0));
}

/* The shadow of a pane that floats over the content. */
static inline void cast_shadow(pel_node *pane, float thickness, float alpha) {
    pel_node_set_shadow(pane, 0.14F * thickness, (pel_point){0, 0.07F * thickness},
                        (pel_color){0, 0, 0, alpha});
}

static inline pel_rect rect_grown(pel_rect rect, float margin) {
    return (pel_rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                      rect.height + 2 * margin};
}

static inline pel_point rect_middle(pel_rect rect) {
    return (pel_point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline bool rect_contains(pel_rect rect, pel_point point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

static inline float interpolate(float from, float to, float share) {
    return from + (to - from) * share;
}

/* 0 up to `start` and 1 from `end` on, with a smooth rise between them. */
static inline float smooth_step(float start, float end, float value) {
    float share = fminf(fmaxf((value - start) / (end - start), 0), 1);
    return share * share * (3 - 2 * share);
}

/* Where a spring is. If the node's theme reduces motion, whatever was under way has arrived. */
static inline struct pose themed_pose(const pel_node *node, const struct motion *motion,
                                      int64_t time_ns) {
    return pel_node_theme(node, PEL_THEME_REDUCE_MOTION) ? (struct pose){motion->target, 0, true}
                                                         : pel_motion_at(motion, time_ns);
}

/* Returns whether a spring has arrived, and if so stops it. Otherwise a move that reduced motion
 * cut short would come back when that is turned off. */
static inline bool finish_if_arrived(const pel_node *node, struct motion *motion, int64_t time_ns) {
    bool arrived = themed_pose(node, motion, time_ns).arrived;
    if (arrived) {
        motion_finish(motion);
    }
    return arrived;
}

#endif
