/* A frame: begin it, draw it into one buffer or band by band, and end it.
 *
 * Boxes and places here are in the target's pixels, after the renderer's transform.
 */
#ifndef PELLUCID_FRAME_H
#define PELLUCID_FRAME_H

#include <pellucid/pixels.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Works out what changed and reserves all that drawing it takes. `time_ns` is when the frame will
 * be shown, on any clock. `age` says what the target holds: 1 for the last presented frame, 2 for
 * the one before, and 0 for unknown contents. Until the frame ends, edits are refused.
 *
 * The frame belongs to the renderer, which has one at a time, and is of no use once it has ended.
 */
PEL_API pel_status pel_frame_begin(pel_renderer *renderer, int64_t time_ns, uint32_t age,
                                   pel_frame **out);

/* What differs from the last presented frame, for KMS and encoders. Returns the count of disjoint
 * boxes, which may be thousands; `boxes`, if not NULL, gets an array that lives until the frame
 * ends. */
PEL_API size_t pel_frame_changed(const pel_frame *frame, const pel_box **boxes);

/* What pel_frame_draw stores: the changed boxes, and what the target's age adds. */
PEL_API size_t pel_frame_repaint(const pel_frame *frame, const pel_box **boxes);

/* Stores the part of the repaint that lies in a target whose top-left pixel is at (x, y): a whole
 * buffer, or any band or tile. Each pixel is stored once, and the target is never read. It
 * allocates nothing. PEL_ERROR_OVERLAP if the frame reads an image in the target's memory. */
PEL_API pel_status pel_frame_draw(pel_frame *frame, const pel_pixels *target, int32_t x, int32_t y);

/* Present a frame only if all of its repaint was drawn. With `presented` false the damage is kept
 * for the next frame, and ages do not advance. */
PEL_API void pel_frame_end(pel_frame *frame, bool presented);

#ifdef __cplusplus
}
#endif

#endif
