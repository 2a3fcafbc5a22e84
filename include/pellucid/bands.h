/* Blur and glass for hosts that draw in bands and never hold a whole frame.
 *
 * A pane's pixels depend on rows below them, so its backdrop is drawn twice:
 * 1. pel_bands_begin gives the box of the backdrop that the pane reads.
 * 2. Draw what lies under the pane there, from the top down, and pel_bands_feed each band.
 * 3. Draw the frame as usual. In each band, call pel_bands_draw when the pane's turn comes.
 *
 * The result has the bytes of pel_blur or pel_glass on the whole frame. The context keeps a reduced
 * copy of the backdrop, so later frames need only step 3 until the backdrop or the pane changes.
 * It holds one pane: pel_bands_begin, or any call of draw.h with it, ends the last.
 *
 * Contexts that share their scratch are fed one at a time. To begin a drawing with one of them, or
 * to destroy it, ends the pane of another that is only partly fed. Their panes may be drawn at any
 * time, even into a backdrop that is being fed, but that may have to allocate, and so can fail.
 */
#ifndef PELLUCID_BANDS_H
#define PELLUCID_BANDS_H

#include <pellucid/draw.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `type` is PEL_NODE_BLUR or PEL_NODE_GLASS, and `width` and `height` are the screen's. All memory
 * is reserved here. `backdrop` gets the box to feed, in pixels, which may be empty. */
PEL_API pel_status pel_bands_begin(pel_context *context, pel_node_type type,
                                   const pel_drawing *drawing, int32_t width, int32_t height,
                                   pel_box *backdrop);

/* The band's top-left pixel is at (x, y) on the screen. It may have any height and format, and what
 * lies outside the backdrop's box, or was fed already, is ignored. PEL_ERROR_ORDER if it leaves a
 * gap below the last one or does not span the box's width. */
PEL_API pel_status pel_bands_feed(pel_context *context, const pel_pixels *band, int32_t x,
                                  int32_t y);

/* Draws the pane in place over a band, or any other part of the screen, in any order.
 * PEL_ERROR_ORDER until the whole backdrop has been fed. */
PEL_API pel_status pel_bands_draw(pel_context *context, const pel_pixels *band, int32_t x,
                                  int32_t y);

#ifdef __cplusplus
}
#endif

#endif
