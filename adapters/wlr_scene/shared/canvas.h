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
    struct wl_listener destroy;
    uint64_t frame; /* the one that it holds */
};

/* All zeros is a canvas that has drawn nothing. It must not move while it remembers buffers. */
struct canvas {
    struct canvas_slot slots[CANVAS_BUFFERS];
    uint64_t frames;
    uint32_t commit_seq;

    /* From canvas_draw to canvas_commit. Regions are in the buffer's pixels. */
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

/* Has wlroots draw the output's software cursors on what was repainted. */
void canvas_add_cursors(struct canvas *canvas);

bool canvas_commit(struct canvas *canvas);

/* Between the pixels of the output's buffers and those of its upright picture. */
void region_to_upright(pixman_region32_t *region, const struct wlr_output *output);
void region_from_upright(pixman_region32_t *region, struct wlr_output *output);

#endif
