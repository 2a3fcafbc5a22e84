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
 * Glass lights up while the widget is pressed. With `auto_ink`, the widget's text colour, which its
 * labels inherit, is kept at the one that suits the pane.
 *
 * `options` may be NULL. With no allocator there, memory comes from lv_malloc; and with no
 * `memory_limit` either, the display's panes share their scratch. */
pel_status pel_lvgl_set_pane(lv_obj_t *widget, pel_node_type type, const pel_drawing *drawing,
                             const pel_context_options *options);

/* Leaves the background transparent. A widget with no pane is ignored. */
void pel_lvgl_remove_pane(lv_obj_t *widget);

/* A pane that does not fit is drawn lean, and failing that as a plain tint. This gives the cause,
 * which is also logged: PEL_ERROR_MEMORY, PEL_ERROR_FORMAT for the display's, or
 * PEL_ERROR_UNSUPPORTED in a lean-only build. PEL_ERROR_ARGUMENT if the widget has no pane. */
pel_status pel_lvgl_pane_status(lv_obj_t *widget);

/* How the last refresh drew it: PEL_RUNG_FULL, PEL_RUNG_LEAN, or PEL_RUNG_EFFECTS for a tint or for
 * no pane. */
pel_rung pel_lvgl_pane_rung(lv_obj_t *widget);

/* As pel_node_set_materialize. */
pel_status pel_lvgl_set_materialize(lv_obj_t *widget, float amount);

/* As pel_context_luminance, for what lay under the pane in the last refresh. */
pel_status pel_lvgl_luminance(lv_obj_t *widget, float *out);

#ifdef __cplusplus
}
#endif

#endif
