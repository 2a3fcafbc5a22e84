/* What blur and glass nodes have besides their style. */
#ifndef PELLUCID_PANE_H
#define PELLUCID_PANE_H

#include <pellucid/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Lights the pane around a point, given from its corner, and swells the picture there. The
 * amount is clamped to 0..1, and 0, as at first, is no press. Glass only. */
PEL_API pel_status pel_node_set_press(pel_node *glass, pel_point point, float amount);

/* For panes that appear and vanish: scales bend, blur, tint, light, shadow and border, from
 * nothing at 0 to the whole style at 1, as at first. Clamped to 0..1. */
PEL_API pel_status pel_node_set_materialize(pel_node *pane, float amount);

/* True: the pane reads only what lies under its own rect, which it mirrors at that rect's edges. So
 * a window beside a bar does not light it. False at first. */
PEL_API pel_status pel_node_set_contained(pel_node *pane, bool contained);

typedef enum pel_progression {
    PEL_PROGRESSION_NONE = 0,
    PEL_PROGRESSION_LINEAR = 1,
    PEL_PROGRESSION_RADIAL = 2 /* in circles around `from` */
} pel_progression;

/* Lets a blur node's sigma grow from 0 at `from` to its whole at `to`. The points are fractions of
 * the rect, as a gradient's are. PEL_PROGRESSION_NONE at first. */
PEL_API pel_status pel_node_set_progression(pel_node *blur, pel_progression progression,
                                            pel_point from, pel_point to);

/* The mean luma, from 0 to 1, of the backdrop under a pane's rect as the renderer last drew it, for
 * choosing light or dark labels. Call it between frames. PEL_ERROR_UNAVAILABLE if the renderer
 * holds none of that backdrop: before it has drawn the pane, with effects off, or on a GPU, from
 * which nothing is read back. */
PEL_API pel_status pel_renderer_luminance(const pel_renderer *renderer, const pel_node *pane,
                                          float *out);

/* How far a pane with PEL_PRESET_AUTO had turned from light, 0, to dark, 1, when the renderer last
 * drew it, for colours that should follow it. PEL_ERROR_UNAVAILABLE for any other pane, and before
 * its backdrop has been measured. */
PEL_API pel_status pel_renderer_darkness(const pel_renderer *renderer, const pel_node *pane,
                                         float *out);

#ifdef __cplusplus
}
#endif

#endif
