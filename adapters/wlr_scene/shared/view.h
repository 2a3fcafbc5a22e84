/* How a buffer lies on the rectangle that shows it. */
#ifndef SHARED_VIEW_H
#define SHARED_VIEW_H

#include <pellucid/pellucid.h>
#include <pixman.h>
#include <wlr/types/wlr_compositor.h>
#include <wlr/util/box.h>
#include <wlr/version.h>
#if WLR_VERSION_MINOR == 15
#include <wlr/types/wlr_surface.h>
#endif

struct view {
    int width, height;                  /* of the rectangle, in logical units */
    struct wlr_fbox crop;               /* in the buffer's pixels */
    enum wl_output_transform transform; /* what the client has done to its picture */
};

struct view view_of_surface(struct wlr_surface *surface);

/* Gives an image node the crop and the turn. */
void view_orient(const struct view *view, pel_node *node);

/* From the rectangle's units to the buffer's pixels. */
struct wlr_fbox view_to_buffer(const struct view *view, struct wlr_fbox part);

/* `opaque` is in the rectangle's units, or NULL for nothing. */
void view_declare_opaque(const struct view *view, pel_image *image, pixman_region32_t *opaque);

static inline struct wlr_box box_from_corners(pixman_box32_t box) {
    return (struct wlr_box){box.x1, box.y1, box.x2 - box.x1, box.y2 - box.y1};
}

static inline pel_rect rect_from_box(struct wlr_box box) {
    return (pel_rect){(float)box.x, (float)box.y, (float)box.width, (float)box.height};
}

#endif
