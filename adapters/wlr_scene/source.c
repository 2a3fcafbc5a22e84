/* The pixels of buffer nodes. wlroots guards a read of a client's memory only while that buffer is
 * open. From 0.18 on any number may be open at once, so a frame draws surfaces from the clients'
 * own memory. The rest is drawn from copies: other buffers, whose changes are found by comparison,
 * formats that need converting, and everything on 0.15. */
#include "adapter.h"

#include <wlr/util/log.h>

enum {
    MOST_COPY_BYTES = 256 << 20,
    CAN_BORROW = WLR_VERSION_MINOR > 15
};

/* Nothing can destroy a buffer while a frame is drawn, so this is never called. */
static void on_buffer_destroy(struct wlr_addon *addon) {
    wlr_addon_finish(addon);
}

static const struct wlr_addon_interface loan_kind = {"pellucid_loan", on_buffer_destroy};

/* Opens the node's buffer until sources_close, unless another node has. Returns NULL if it cannot
 * be read. */
static const pel_pixels *open_buffer(struct twin *twin, struct wlr_buffer *buffer) {
    /* Under the pixman renderer, a client's buffer is held for as long as its texture is. */
    const struct wlr_client_buffer *client = wlr_client_buffer_get(buffer);
    buffer = client ? client->source : buffer;
    if (!buffer) {
        return NULL;
    }
    pel_wlr *adapter = twin->adapter;
    struct loan *loan = &twin->source.loan;
    struct wlr_addon *addon = wlr_addon_find(&buffer->addons, adapter, &loan_kind);
    if (addon) {
        loan = wl_container_of(addon, loan, addon);
        return &loan->pixels;
    }
    if (!buffer_open(buffer, &loan->pixels)) {
        return NULL;
    }
    loan->buffer = buffer;
    loan->previous = adapter->last_loan;
    adapter->last_loan = loan;
    wlr_addon_init(&loan->addon, &buffer->addons, adapter, &loan_kind);
    return &loan->pixels;
}

void sources_close(pel_wlr *adapter) {
    for (struct loan *loan = adapter->last_loan; loan; loan = loan->previous) {
        wlr_addon_finish(&loan->addon);
        wlr_buffer_end_data_ptr_access(loan->buffer);
    }
    adapter->last_loan = NULL;
}

void source_empty(struct source *source) {
    if (source->borrowed.data) {
        pel_image_attach(source->copy.image, NULL, NULL, 0);
        source->borrowed = (pel_pixels){0};
    }
    copy_empty(&source->copy);
    source->copied = NULL;
}

bool source_is_opaque(const struct source *source) {
    const pel_pixels *pixels = source->borrowed.data ? &source->borrowed : &source->copy.pixels;
    return pixels->data && pixels->format != PEL_FORMAT_ARGB8888 &&
           pixels->format != PEL_FORMAT_ABGR8888 && pixels->format != PEL_FORMAT_A8;
}

/* The image points at the buffer also between frames, when nothing reads it. So each frame must
 * borrow again, or empty, every image that is on the stage. */
static bool borrow(struct source *source, const pel_pixels *pixels) {
    const pel_pixels *old = &source->borrowed;
    int count = 0;
    const pixman_box32_t *stale = pixman_region32_rectangles(&source->stale, &count);
    if (count == 0 && pixels->data == old->data && pixels->stride == old->stride &&
        pixels->width == old->width && pixels->height == old->height &&
        pixels->format == old->format) {
        return true;
    }
    if (count > COPY_MOST_BOXES) {
        stale = pixman_region32_extents(&source->stale);
        count = 1;
    }
    /* No box would mean all of it, so there is always one, which may be empty. */
    pel_box damage[COPY_MOST_BOXES] = {0};
    for (int i = 0; i < count; i++) {
        damage[i] = (pel_box){stale[i].x1, stale[i].y1, stale[i].x2, stale[i].y2};
    }
    copy_empty(&source->copy);
    if (pel_image_attach(source->copy.image, pixels, damage, count > 0 ? (size_t)count : 1) !=
        PEL_OK) {
        return false;
    }
    source->borrowed = *pixels;
    return true;
}

static bool update(struct source *source, const pel_pixels *pixels, bool may_borrow) {
    if (may_borrow && pel_format_bytes(pixels->format) > 0) {
        return borrow(source, pixels);
    }
    if (source->borrowed.data) {
        source_empty(source);
    }
    return copy_take(&source->copy, pixels, &source->stale, MOST_COPY_BYTES);
}

void source_refresh(struct twin *twin, const struct node_facts *facts, bool on_output) {
    struct source *source = &twin->source;
    struct wlr_buffer *buffer = facts->buffer;
    const bool current = buffer == source->copied && !pixman_region32_not_empty(&source->stale);
    if (!source->borrowed.data && (current || !on_output)) {
        return;
    }
    if (buffer != source->copied && !facts->surface) {
        pixman_region32_union_rect(&source->stale, &source->stale, 0, 0, (unsigned)buffer->width,
                                   (unsigned)buffer->height);
    }
    const pel_pixels *pixels = open_buffer(twin, buffer);
    const bool read = pixels && update(source, pixels, CAN_BORROW && facts->surface);
    if (!CAN_BORROW) {
        sources_close(twin->adapter);
    }
    if (!read) {
        source_empty(source);
    }
    if (!read && !source->unreadable) {
        wlr_log(WLR_ERROR, "Pellucid leaves out a buffer of %dx%d: it is too large, or unreadable",
                buffer->width, buffer->height);
    }
    source->unreadable = !read;
    source->copied = buffer;
    pixman_region32_clear(&source->stale);
}
