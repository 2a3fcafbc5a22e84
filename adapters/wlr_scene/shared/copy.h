/* An image that holds a copy of a wlr_buffer. wlroots guards a read of a client's memory only
 * while that buffer is open, and a client may shrink it at any time, so a copy is what can be drawn
 * later. */
#ifndef SHARED_COPY_H
#define SHARED_COPY_H

#include <pellucid/pellucid.h>
#include <pixman.h>
#include <wlr/types/wlr_buffer.h>

enum {
    COPY_MOST_BOXES = 32 /* of damage; more count as the box around them */
};

struct copy {
    pel_image *image;
    pel_pixels pixels; /* zeros while it is empty */
    uint32_t source_format;
};

pel_status copy_init(struct copy *copy, pel_scene *scene);
void copy_finish(struct copy *copy);

/* Opens a buffer for reading, until wlr_buffer_end_data_ptr_access. Returns false, and leaves it
 * closed, if it cannot be read or its layout is unsound. */
bool buffer_open(struct wlr_buffer *buffer, pel_pixels *out);

/* Takes over what differs within `damage`, or all of an open buffer of another size or format.
 * Returns false if memory runs out, or if the copy would take more than `most_bytes`. */
bool copy_take(struct copy *copy, const pel_pixels *source, pixman_region32_t *damage,
               size_t most_bytes);

/* Opens the buffer, takes it over and closes it. On failure the copy is left empty. */
bool copy_update(struct copy *copy, struct wlr_buffer *buffer, pixman_region32_t *damage,
                 size_t most_bytes);
void copy_empty(struct copy *copy);

static inline size_t copy_bytes(const struct copy *copy) {
    return (size_t)copy->pixels.stride * (size_t)copy->pixels.height;
}

#endif
