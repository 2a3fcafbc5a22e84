/* The parts of panes on which a peer can save work. */
#ifndef BENCH_PANE_PARTS_H
#define BENCH_PANE_PARTS_H

#include "model.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A peer may leave out a bend, or a parting of colours, of fewer pixels than this. */
#define PANE_UNSEEN_SHIFT 0.5

/* A box in the middle of a pane, where it neither bends nor is lit. It may be empty. */
pel_box pane_flat_box(const struct model_pane *pane);

/* Boxes that hold all of a screen that shows around the panes, and little that they hide. The panes
 * lie on the screen and do not overlap. The list ends with an empty box, and the caller frees it.
 */
pel_box *panes_surroundings(const struct model_pane *panes, int count, int width, int height);

#ifdef __cplusplus
}
#endif

#endif
