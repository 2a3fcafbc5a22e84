/* Trading quality for time: sampling, filtering in motion, and the frame budget.
 *
 * These go by the times given to pel_frame_begin. Whatever is given up in motion comes back in a
 * settling frame, for which pel_renderer_next_due gives the time.
 */
#ifndef PELLUCID_QUALITY_H
#define PELLUCID_QUALITY_H

#include <pellucid/node.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pel_sampling {
    PEL_SAMPLING_INHERIT = 0,  /* as the groups around say; adaptive if none does */
    PEL_SAMPLING_ADAPTIVE = 1, /* by size and rate of change; or, given a budget, by the governor */
    PEL_SAMPLING_FIXED = 2     /* at the fraction given, whatever the load; 1 is full quality */
} pel_sampling;

/* The least share of its backdrop's pixels that a pane may be drawn from. Its outline, rim light
 * and shadow stay at full resolution. At 0.25 or less, it is blurred by at least 2 pixels.
 * `fraction` is used only with PEL_SAMPLING_FIXED, and lies above 0 and up to 1. For panes and
 * groups. */
PEL_API pel_status pel_node_set_sampling(pel_node *node, pel_sampling sampling, float fraction);

/* Overrides the sampling of every node, unless it is PEL_SAMPLING_INHERIT, as at first. */
PEL_API pel_status pel_renderer_set_sampling(pel_renderer *renderer, pel_sampling sampling,
                                             float fraction);

/* False overrides every theme: the fallback, and the control when measuring what glass costs.
 * True at first. */
PEL_API pel_status pel_renderer_set_effects(pel_renderer *renderer, bool effects);

/* The filter of images in motion: those whose size or place changed in the last 100 ms, and those
 * that are said to be moving. PEL_FILTER_SMOOTH at first. */
PEL_API pel_status pel_renderer_set_motion_filter(pel_renderer *renderer, pel_filter filter);

/* Says that a node, with all within it, is in motion: a finger is down, or a fling is coasting. */
PEL_API pel_status pel_node_set_moving(pel_node *node, bool moving);

/* Starts the governor, which keeps the measured cost of frames within `budget_ns` by lowering the
 * quality of adaptive nodes. It starts at full quality, and goes back there at rest. 0, as at
 * first, means no budget. */
PEL_API pel_status pel_renderer_set_budget(pel_renderer *renderer, int64_t budget_ns);

/* The governor's ladder. Each rung also gives up what those before it do, but for any that the
 * governor has found to save under a tenth of the time. */
typedef enum pel_rung {
    PEL_RUNG_FULL = 0,
    PEL_RUNG_COSTLIEST = 10, /* the costliest and most blurred pane is sampled at 0.25 */
    PEL_RUNG_SAMPLING = 20,  /* all panes are */
    PEL_RUNG_OPTICS = 30,    /* no dispersion or scatter */
    PEL_RUNG_NEAREST = 40,   /* nearest filtering in motion */
    PEL_RUNG_LEAN = 43,      /* on this rung alone, panes are lean instead, as in pel_drawing */
    PEL_RUNG_FROST = 45,     /* one coarse blur, and no bend */
    PEL_RUNG_EFFECTS = 50    /* no effects: a pane is one opaque colour, the mean that it had */
} pel_rung;

/* The rung of the open frame, or else of the last. */
PEL_API pel_rung pel_renderer_rung(const pel_renderer *renderer);

/* Holds the governor on a rung, with or without a budget, until it is unpinned. */
PEL_API pel_status pel_renderer_pin_rung(pel_renderer *renderer, pel_rung rung);
PEL_API pel_status pel_renderer_unpin_rung(pel_renderer *renderer);

#ifdef __cplusplus
}
#endif

#endif
