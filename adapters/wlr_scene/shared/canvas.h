/* A renderer's frames on an output: its buffers, their ages, and the commit. */
#ifndef SHARED_CANVAS_H
#define SHARED_CANVAS_H

#include <pellucid/pellucid.h>
#include <wlr/types/wlr_output.h>

enum {
    CANVAS_BUFFERS = 4 /* the most that a swapchain of wlroots holds */
};

struct canvas_slot {
    struct wlr_buffer *buffer; /* NULL for none */
    struct wl_listener destroy, release;
    uint64_t frame; /* the one that it holds, or 0 if that is unknown */
    bool released;  /* it has gone back to the swapchain since */
};

/* All zeros is a canvas that has drawn nothing. It must not move while it remembers buffers. */
struct canvas {
    struct canvas_slot slots[CANVAS_BUFFERS];
    uint64_t frames;
    uint32_t commit_seq;

    /* While a frame is in hand. Regions are in the buffer's pixels. */
    struct wlr_output *output;
    struct wlr_buffer *buffer;
    pixman_region32_t changed, repainted;
};

/* The next frame is drawn whole. Call it before the canvas goes. */
void canvas_forget(struct canvas *canvas);

/* Whether the output shows the last frame that was drawn. */
bool canvas_is_shown(const struct canvas *canvas, const struct wlr_output *output);

/* Draws a frame into a buffer of the output's swapchain. If that succeeds, canvas_commit must
 * follow. */
bool canvas_draw(struct canvas *canvas, struct wlr_output *output, pel_renderer *renderer,
                 int64_t now);

/* The steps of canvas_draw and canvas_commit, for a caller that gets and commits the buffer itself.
 * The first notes that the buffer will hold the next frame, and returns the age of what it holds
 * now, or 0. The second draws that frame and ends it: if that succeeds the third must follow, and
 * if not, canvas_forget. */
uint32_t canvas_claim(struct canvas *canvas, struct wlr_output *output, struct wlr_buffer *buffer);
bool canvas_paint(struct canvas *canvas, pel_frame *frame);
void canvas_finish_frame(struct canvas *canvas);

/* Whether the buffer is still in use since the last frame was drawn in it. */
bool canvas_holds_last_frame(const struct canvas *canvas, const struct wlr_buffer *buffer);

/* Has wlroots draw the output's software cursors on what was repainted. */
void canvas_add_cursors(struct canvas *canvas);

bool canvas_commit(struct canvas *canvas);

/* `list` is pel_frame_changed or pel_frame_repaint. */
void region_init_from_frame(pixman_region32_t *region, const pel_frame *frame,
                            size_t (*list)(const pel_frame *, const pel_box **));

/* Between the pixels of the output's buffers and those of its upright picture. */
void region_to_upright(pixman_region32_t *region, const struct wlr_output *output);
void region_from_upright(pixman_region32_t *region, struct wlr_output *output);

#endif
