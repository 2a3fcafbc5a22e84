#include "view.h"

#include <math.h>

enum {
    MOST_OPAQUE_BOXES = 32
};

static pel_transform undo(const struct view *view) {
    return pel_transform_inverse((pel_transform)view->transform);
}

struct view view_of_surface(struct wlr_surface *surface) {
    const struct wlr_surface_state *state = &surface->current;
    struct view view = {
        .width = state->width, .height = state->height, .transform = state->transform};
    wlr_surface_get_buffer_source_box(surface, &view.crop);
    return view;
}

void view_orient(const struct view *view, pel_node *node) {
    const struct wlr_fbox crop = view->crop;
    pel_node_set_crop(
        node, (pel_rect){(float)crop.x, (float)crop.y, (float)crop.width, (float)crop.height});
    pel_node_set_transform(node, undo(view));
}

struct wlr_fbox view_to_buffer(const struct view *view, struct wlr_fbox part) {
    const struct wlr_fbox crop = view->crop;
    struct wlr_fbox share = {part.x / view->width, part.y / view->height, part.width / view->width,
                             part.height / view->height};
    wlr_fbox_transform(&share, &share, (enum wl_output_transform)undo(view), 1, 1);
    return (struct wlr_fbox){crop.x + share.x * crop.width, crop.y + share.y * crop.height,
                             share.width * crop.width, share.height * crop.height};
}

/* The whole pixels within, forgiving the error of the divisions above. */
static pel_box pixels_within(struct wlr_fbox box) {
    const double slack = 1e-6;
    return (pel_box){(int32_t)ceil(box.x - slack), (int32_t)ceil(box.y - slack),
                     (int32_t)floor(box.x + box.width + slack),
                     (int32_t)floor(box.y + box.height + slack)};
}

void view_declare_opaque(const struct view *view, pel_image *image, pixman_region32_t *opaque) {
    pel_box boxes[MOST_OPAQUE_BOXES];
    size_t count = 0;
    int total = 0;
    const pixman_box32_t *parts = opaque ? pixman_region32_rectangles(opaque, &total) : NULL;
    for (int i = 0; i < total && count < MOST_OPAQUE_BOXES; i++) {
        const double x = fmax(parts[i].x1, 0);
        const double y = fmax(parts[i].y1, 0);
        const struct wlr_fbox part = {x, y, fmin(parts[i].x2, view->width) - x,
                                      fmin(parts[i].y2, view->height) - y};
        if (part.width > 0 && part.height > 0) {
            boxes[count] = pixels_within(view_to_buffer(view, part));
            count += boxes[count].x0 < boxes[count].x1 && boxes[count].y0 < boxes[count].y1;
        }
    }
    pel_image_set_opaque(image, count > 0 ? boxes : NULL, count);
}
