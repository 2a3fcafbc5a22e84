#include "copy.h"

#include <stdlib.h>
#include <string.h>
#include <wayland-server-protocol.h>

enum {
    LONGEST_SIDE = 16384
};

/* What wlroots' pixman renderer offers to clients beyond Pellucid's formats, or else 0. wl_shm and
 * DRM agree on these codes. */
static pixman_format_code_t foreign_format(uint32_t format) {
    static const struct {
        uint32_t code;
        pixman_format_code_t pixman;
    } formats[] = {
        {WL_SHM_FORMAT_RGBA8888, PIXMAN_r8g8b8a8},
        {WL_SHM_FORMAT_RGBX8888, PIXMAN_r8g8b8x8},
        {WL_SHM_FORMAT_BGRA8888, PIXMAN_b8g8r8a8},
        {WL_SHM_FORMAT_BGRX8888, PIXMAN_b8g8r8x8},
        {WL_SHM_FORMAT_BGR565, PIXMAN_b5g6r5},
        {WL_SHM_FORMAT_ARGB2101010, PIXMAN_a2r10g10b10},
        {WL_SHM_FORMAT_XRGB2101010, PIXMAN_x2r10g10b10},
        {WL_SHM_FORMAT_ABGR2101010, PIXMAN_a2b10g10r10},
        {WL_SHM_FORMAT_XBGR2101010, PIXMAN_x2b10g10r10},
    };
    for (size_t i = 0; i < sizeof formats / sizeof formats[0]; i++) {
        if (formats[i].code == format) {
            return formats[i].pixman;
        }
    }
    return 0;
}

pel_status copy_init(struct copy *copy, pel_scene *scene) {
    *copy = (struct copy){0};
    return pel_image_create(scene, NULL, &copy->image);
}

void copy_empty(struct copy *copy) {
    if (copy->pixels.data) {
        pel_image_attach(copy->image, NULL, NULL, 0);
        free(copy->pixels.data);
        *copy = (struct copy){.image = copy->image};
    }
}

void copy_finish(struct copy *copy) {
    copy_empty(copy);
    pel_image_destroy(copy->image);
}

/* Some versions of wlroots let a stride pass that is shorter than a row. */
static bool is_sound(const pel_pixels *source) {
    const pixman_format_code_t foreign = foreign_format(source->format);
    const size_t pixel =
        foreign ? PIXMAN_FORMAT_BPP(foreign) / 8 : pel_format_bytes(source->format);
    return pixel > 0 && source->width <= LONGEST_SIDE && source->height <= LONGEST_SIDE &&
           source->stride >= source->width * (ptrdiff_t)pixel &&
           (!foreign || ((uintptr_t)source->data | (uintptr_t)source->stride) % 4 == 0);
}

static bool allocate(struct copy *copy, const pel_pixels *source, size_t most_bytes) {
    const pixman_format_code_t foreign = foreign_format(source->format);
    pel_pixels pixels = *source;
    if (foreign) {
        pixels.format = PIXMAN_FORMAT_A(foreign) ? PEL_FORMAT_ARGB8888 : PEL_FORMAT_XRGB8888;
    }
    pixels.stride = pixels.width * (ptrdiff_t)pel_format_bytes(pixels.format);
    const size_t bytes = (size_t)pixels.stride * (size_t)pixels.height;
    copy_empty(copy);
    pixels.data = bytes > 0 && bytes <= most_bytes ? calloc(bytes, 1) : NULL;
    if (!pixels.data || pel_image_attach(copy->image, &pixels, NULL, 0) != PEL_OK) {
        free(pixels.data);
        return false;
    }
    copy->pixels = pixels;
    copy->source_format = source->format;
    return true;
}

static pixman_image_t *wrap(const pel_pixels *pixels, pixman_format_code_t format) {
    return pixman_image_create_bits_no_clear(format, pixels->width, pixels->height, pixels->data,
                                             (int)pixels->stride);
}

static bool convert_box(struct copy *copy, const pel_pixels *source, pel_box box) {
    pixman_image_t *from = wrap(source, foreign_format(source->format));
    if (!from) {
        return false;
    }
    pixman_image_t *to = wrap(&copy->pixels, PIXMAN_a8r8g8b8);
    if (to) {
        pixman_image_composite32(PIXMAN_OP_SRC, from, NULL, to, box.x0, box.y0, 0, 0, box.x0,
                                 box.y0, box.x1 - box.x0, box.y1 - box.y0);
        pixman_image_unref(to);
        pel_image_damage(copy->image, &box, 1);
    }
    pixman_image_unref(from);
    return to;
}

/* Many clients damage far more than they change, and an unchanged row blurs nothing again. */
static void copy_changed_rows(struct copy *copy, const pel_pixels *source, pel_box box) {
    const size_t pixel = pel_format_bytes(source->format);
    const size_t length = (size_t)(box.x1 - box.x0) * pixel;
    pel_box changed = {box.x0, box.y1, box.x1, box.y0};
    for (int32_t y = box.y0; y < box.y1; y++) {
        const uint8_t *from = (const uint8_t *)source->data + y * source->stride + box.x0 * pixel;
        uint8_t *to = (uint8_t *)copy->pixels.data + y * copy->pixels.stride + box.x0 * pixel;
        if (memcmp(to, from, length) != 0) {
            memcpy(to, from, length);
            changed.y0 = y < changed.y0 ? y : changed.y0;
            changed.y1 = y + 1;
        }
    }
    if (changed.y0 < changed.y1) {
        pel_image_damage(copy->image, &changed, 1);
    }
}

static bool copy_box(struct copy *copy, const pel_pixels *source, pixman_box32_t damage) {
    const pel_box box = {damage.x1 > 0 ? damage.x1 : 0, damage.y1 > 0 ? damage.y1 : 0,
                         damage.x2 < source->width ? damage.x2 : source->width,
                         damage.y2 < source->height ? damage.y2 : source->height};
    if (box.x0 >= box.x1 || box.y0 >= box.y1) {
        return true;
    }
    if (source->format != copy->pixels.format) {
        return convert_box(copy, source, box);
    }
    copy_changed_rows(copy, source, box);
    return true;
}

bool copy_take(struct copy *copy, const pel_pixels *source, pixman_region32_t *damage,
               size_t most_bytes) {
    if (copy->pixels.width != source->width || copy->pixels.height != source->height ||
        copy->source_format != source->format) {
        return allocate(copy, source, most_bytes) &&
               copy_box(copy, source, (pixman_box32_t){0, 0, source->width, source->height});
    }
    int count = 0;
    const pixman_box32_t *boxes = pixman_region32_rectangles(damage, &count);
    if (count > COPY_MOST_BOXES) {
        return copy_box(copy, source, *pixman_region32_extents(damage));
    }
    bool done = true;
    for (int i = 0; i < count && done; i++) {
        done = copy_box(copy, source, boxes[i]);
    }
    return done;
}

bool buffer_open(struct wlr_buffer *buffer, pel_pixels *out) {
    *out =
        (pel_pixels){.struct_size = sizeof *out, .width = buffer->width, .height = buffer->height};
    size_t stride = 0;
    if (!wlr_buffer_begin_data_ptr_access(buffer, WLR_BUFFER_DATA_PTR_ACCESS_READ, &out->data,
                                          &out->format, &stride)) {
        return false;
    }
    out->stride = (ptrdiff_t)stride;
    const bool sound = is_sound(out);
    if (!sound) {
        wlr_buffer_end_data_ptr_access(buffer);
    }
    return sound;
}

bool copy_update(struct copy *copy, struct wlr_buffer *buffer, pixman_region32_t *damage,
                 size_t most_bytes) {
    pel_pixels source;
    bool done = buffer_open(buffer, &source);
    if (done) {
        done = copy_take(copy, &source, damage, most_bytes);
        wlr_buffer_end_data_ptr_access(buffer);
    }
    if (!done) {
        copy_empty(copy);
    }
    return done;
}
