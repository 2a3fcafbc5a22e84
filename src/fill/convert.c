#include "fill/convert.h"

#include "fill/video.h"

static struct rows upside_down(struct rows rows, int32_t height) {
    return (struct rows){row_at(rows, height - 1), -rows.stride};
}

void pel_orient(const struct kernels *kernels, struct rows dst, struct rows src,
                pel_transform transform, int32_t width, int32_t height) {
    /* Each is a copy, a mirror or a transposition, with rows taken from either end. */
    const unsigned source_reversed = 1U << PEL_TRANSFORM_180 | 1U << PEL_TRANSFORM_270 |
                                     1U << PEL_TRANSFORM_FLIPPED_180 |
                                     1U << PEL_TRANSFORM_FLIPPED_270;
    if (has_bit(source_reversed, (int)transform)) {
        src = upside_down(src, height);
    }
    if (transform == PEL_TRANSFORM_90 || transform == PEL_TRANSFORM_FLIPPED_270) {
        dst = upside_down(dst, width);
    }
    if (transform_turns(transform)) {
        kernels->transpose(dst, src, width, height);
    } else if (transform == PEL_TRANSFORM_180 || transform == PEL_TRANSFORM_FLIPPED) {
        kernels->mirror(dst, src, width, height);
    } else {
        kernels->copy(dst, src, 0, width, height);
    }
}

static void load_alpha(struct rows dst, struct rows src, int32_t width, int32_t height) {
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            pixel_store(row_at(dst, y), x, (uint32_t)row_at(src, y)[x] << 24);
        }
    }
}

static void store_alpha(struct rows dst, struct rows src, int32_t width, int32_t height) {
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            row_at(dst, y)[x] = (uint8_t)(pixel_load(row_at(src, y), x) >> 24);
        }
    }
}

void pel_load(const struct kernels *kernels, struct rows dst, const struct buffer *buffer,
              pel_box box) {
    struct format format = buffer->format;
    struct rows src = {buffer_at(buffer, box.x0, box.y0), buffer->stride};
    int32_t width = box_width(box);
    int32_t height = box_height(box);
    uint32_t alpha = format.alpha ? 0 : OPAQUE_ALPHA;
    if (format_is_video(format)) {
        const struct yuv samples = pel_video_samples(buffer);
        kernels->load_yuv(dst, &samples, box.x0, box.y0, width, height);
    } else if (format.bytes == 1) {
        load_alpha(dst, src, width, height);
    } else if (format.bytes == 2) {
        kernels->load_565(dst, src, format.swapped, width, height);
    } else if (format.bytes == 3) {
        kernels->load_888(dst, src, format.swapped, width, height);
    } else if (format.swapped) {
        kernels->swap_red_blue(dst, src, alpha, width, height);
        src = dst;
    } else if (!format.straight) {
        kernels->copy(dst, src, alpha, width, height);
    }
    if (format.straight) {
        kernels->premultiply(dst, src, width, height);
    }
}

struct texture pel_cutout_texture(struct worker *worker, const struct picture *picture,
                                  const struct cutout *cutout, pel_box box) {
    pel_box source = pel_cutout_in_buffer(cutout, box);
    const struct buffer *buffer = &picture->buffer;
    struct rows rows = {buffer_at(buffer, source.x0, source.y0), buffer->stride};
    if (!format_native(buffer->format)) {
        bool widens = format_is_video(buffer->format) && cutout->transform == PEL_TRANSFORM_NORMAL;
        pel_box loaded = widens ? pel_video_in_whole_runs(buffer, source) : source;
        rows = scratch_pixels(worker, loaded);
        pel_load(worker->kernels, rows, buffer, loaded);
        rows = rows_within(rows, loaded, source);
    }
    if (cutout->transform != PEL_TRANSFORM_NORMAL) {
        struct rows upright = scratch_pixels(worker, box);
        pel_orient(worker->kernels, upright, rows, cutout->transform, box_width(source),
                   box_height(source));
        rows = upright;
    }
    return (struct texture){rows.data, rows.stride, box_width(box), box_height(box),
                            picture->buffer.format.alpha ? 0 : OPAQUE_ALPHA};
}

void pel_store(const struct kernels *kernels, const struct buffer *target, pel_box box,
               struct rows src, const uint8_t *thresholds) {
    struct format format = target->format;
    struct rows dst = {buffer_at(target, box.x0, box.y0), target->stride};
    int32_t width = box_width(box);
    int32_t height = box_height(box);
    uint32_t alpha = format.alpha ? 0 : OPAQUE_ALPHA;
    if (format.straight) {
        kernels->unpremultiply(src, src, width, height);
    }
    if (format.bytes == 1) {
        store_alpha(dst, src, width, height);
    } else if (format.bytes == 2) {
        kernels->store_565(dst, src, thresholds, format.swapped, width, height);
    } else if (format.bytes == 3) {
        kernels->store_888(dst, src, format.swapped, width, height);
    } else if (format.swapped) {
        kernels->swap_red_blue(dst, src, alpha, width, height);
    } else {
        kernels->copy(dst, src, alpha, width, height);
    }
}
