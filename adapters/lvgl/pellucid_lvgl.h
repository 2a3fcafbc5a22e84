/* A blur or glass background for any widget of LVGL 9, in every render mode.
 *
 * Add pellucid_lvgl.c to the program. Call these where you may call LVGL, but not while it draws.
 */
#ifndef PELLUCID_LVGL_H
#define PELLUCID_LVGL_H

#include <pellucid/pellucid.h>

#include "lvgl.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Puts a PEL_NODE_BLUR or PEL_NODE_GLASS under the widget's own drawing and its children, in place
 * of any that it had, and makes its background transparent. The pane ends with the widget.
 *
 * `drawing` gives the material, and may be NULL. It is copied, but a style that it names must
 * outlive the pane. The rectangle, radius, opacity, clip and shadow are the widget's.
 * `options` may be NULL. With no allocator there, memory comes from lv_malloc. */
pel_status pel_lvgl_set_pane(lv_obj_t *widget, pel_node_type type, const pel_drawing *drawing,
                             const pel_context_options *options);

/* Leaves the background transparent. A widget with no pane is ignored. */
void pel_lvgl_remove_pane(lv_obj_t *widget);

/* Why the last refresh left the pane out, which is also logged: PEL_ERROR_MEMORY, or
 * PEL_ERROR_FORMAT for the display's. It is tried again at each refresh.
 * PEL_ERROR_ARGUMENT if the widget has no pane. */
pel_status pel_lvgl_pane_status(lv_obj_t *widget);

#ifdef __cplusplus
}
#endif

#endif
