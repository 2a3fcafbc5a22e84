/* Video. A 16-bit lane stands for a pair of pixels, so U and V are never spread out. */
#ifndef PEL_KERNELS_VECTOR_YUV_H
#define PEL_KERNELS_VECTOR_YUV_H

#include "kernels/vector/pixels.h"
#include "kernels/yuv.h"

enum {
    /* The Y in a vector, and so the pixels of a run. */
    LUMA_LANES = VECTOR_BYTES
};

/* What U and V add to each channel. */
struct hues {
    vector16 blue, green, red;
};

struct matrix_lanes {
    vector16 black, grey, blue, red, green_u, green_v, green;
};

INLINE struct hues hues_of(const struct matrix_lanes *matrix, vector16 u, vector16 v) {
    u -= NO_CHROMA;
    v -= NO_CHROMA;
    return (struct hues){multiply_q15(u * YUV_SCALE, matrix->blue),
                         multiply_q15(u * matrix->green_u + v * matrix->green_v, matrix->green),
                         multiply_q15(v * YUV_SCALE, matrix->red)};
}

/* `luma` has the first pixel of each pair, and then the second. */
INLINE void store_run(uint8_t *to, int total, const struct matrix_lanes *matrix, struct wide luma,
                      struct hues hues) {
    vector16 even = multiply_q15((luma.first - matrix->black) * YUV_SCALE, matrix->grey);
    vector16 odd = multiply_q15((luma.second - matrix->black) * YUV_SCALE, matrix->grey);
    vector32 blue = join_clamped((struct wide){even + hues.blue, odd + hues.blue});
    vector32 green = join_clamped((struct wide){even + hues.green, odd + hues.green});
    vector32 red = join_clamped((struct wide){even + hues.red, odd + hues.red});
    if (total == LUMA_LANES) {
        store_colors(to, blue, green, red);
        return;
    }
    uint32_t pixels[LUMA_LANES];
    store_colors((uint8_t *)pixels, blue, green, red);
    EACH_VECTOR(total, store_pixels(to, x, count, load_vector(pixels + x)));
}

INLINE struct wide load_alternating(const uint8_t *from, int size) {
    return split_channels(IN_COLOR_ORDER(load_bytes(from, size)));
}

INLINE vector16 load_chroma(const uint8_t *from, int size) {
    return (vector16)IN_COLOR_ORDER((vector32)widen_half(load_bytes(from, size)));
}

/* These three convert `count` pixels from column x of the rows. */
INLINE void convert_lumas(const struct yuv_rows *rows, ptrdiff_t x, int count,
                          const struct matrix_lanes *matrix, struct hues hues) {
    store_run(rows->to[0] + x * 4, count, matrix, load_alternating(rows->y[0] + x, count), hues);
    if (rows->count > 1) {
        store_run(rows->to[1] + x * 4, count, matrix, load_alternating(rows->y[1] + x, count),
                  hues);
    }
}

INLINE void convert_planes(const struct yuv_rows *rows, ptrdiff_t x, int count,
                           const struct matrix_lanes *matrix, bool paired, bool swap) {
    const int pairs = (count + 1) / 2;
    struct wide chroma;
    if (paired) {
        chroma = load_alternating((swap ? rows->v : rows->u) + x, 2 * pairs);
        chroma = swap ? (struct wide){chroma.second, chroma.first} : chroma;
    } else {
        chroma = (struct wide){load_chroma(rows->u + (x >> 1), pairs),
                               load_chroma(rows->v + (x >> 1), pairs)};
    }
    convert_lumas(rows, x, count, matrix, hues_of(matrix, chroma.first, chroma.second));
}

INLINE void convert_packed(const struct yuv_rows *rows, ptrdiff_t x, int count,
                           const struct matrix_lanes *matrix, bool swap) {
    const uint8_t *from = (swap ? rows->u : rows->y[0]) + x * 2;
    const int size = (count + 1) / 2 * 4;
    vector32 more =
        size > VECTOR_BYTES ? load_bytes(from + VECTOR_BYTES, size - VECTOR_BYTES) : splat32(0);
    struct pair32 halves = unzip_halves(load_bytes(from, size), more);
    struct wide first = split_channels(IN_COLOR_ORDER(halves.first));
    struct wide second = split_channels(IN_COLOR_ORDER(halves.second));
    struct wide low = {first.first, second.first};
    struct wide high = {first.second, second.second};
    struct wide chroma = swap ? low : high;
    store_run(rows->to[0] + x * 4, count, matrix, swap ? high : low,
              hues_of(matrix, chroma.first, chroma.second));
}

INLINE void convert_run(const struct yuv_rows *rows, ptrdiff_t x, int count,
                        const struct matrix_lanes *matrix, enum video_layout layout, bool swap) {
    if (layout == VIDEO_PACKED) {
        convert_packed(rows, x, count, matrix, swap);
    } else {
        convert_planes(rows, x, count, matrix, layout == VIDEO_PAIRED, swap);
    }
}

/* The addresses of two rows of Y, and of a row of U and of V, that are worth prefetching. */
struct rows_ahead {
    uintptr_t y[2], u, v;
};

INLINE uintptr_t address_in(struct rows plane, ptrdiff_t byte, int row) {
    return (uintptr_t)plane.data + (uintptr_t)plane.stride * (uintptr_t)row + (uintptr_t)byte;
}

/* With no hint they are the picture's own, since hardware loses track of rows as short as a
 * block's. */
INLINE struct rows_ahead rows_ahead_of(const struct yuv *src, ptrdiff_t x, int y) {
    const struct yuv_next *next = src->next;
    const struct yuv from = next ? next->picture : *src;
    x += next ? next->left : 0;
    y = next ? next->top + (y * next->rows >> 8) : y + 2 * ROW_LEAD;
    const ptrdiff_t luma = x * video_luma_step(src->layout);
    const ptrdiff_t chroma = (x >> 1) * video_chroma_step(src->layout);
    return (struct rows_ahead){{address_in(from.y, luma, y), address_in(from.y, luma, y + 1)},
                               address_in(from.u, chroma, y >> from.row_shift),
                               address_in(from.v, chroma, y >> from.row_shift)};
}

INLINE void prefetch_run(struct rows_ahead ahead, uintptr_t x, enum video_layout layout) {
    prefetch(NULL, ahead.y[0] + x * (uintptr_t)video_luma_step(layout));
    prefetch(NULL, ahead.y[1] + x * (uintptr_t)video_luma_step(layout));
    if (layout == VIDEO_PAIRED) {
        prefetch(NULL, ahead.u + x);
    } else if (layout == VIDEO_PLANAR) {
        prefetch(NULL, ahead.u + x / 2);
        prefetch(NULL, ahead.v + x / 2);
    }
}

INLINE struct matrix_lanes matrix_lanes(const struct yuv_matrix *matrix) {
    return (struct matrix_lanes){splat16(matrix->black),   splat16(matrix->grey),
                                 splat16(matrix->blue),    splat16(matrix->red),
                                 splat16(matrix->green_u), splat16(matrix->green_v),
                                 splat16(matrix->green)};
}

/* A block whose width is whole runs, or with `whole` false, less than one. */
INLINE void convert_block(struct rows dst, struct yuv src, int left, int top, int width, int height,
                          bool whole, bool swap) {
    const struct matrix_lanes matrix = matrix_lanes(src.matrix);
    for (int row = 0; row < height;) {
        const struct yuv_rows rows =
            yuv_rows_at(rows_from(dst, 0, row), &src, left, top + row, height - row);
        const struct rows_ahead ahead = rows_ahead_of(&src, left, top + row);
        for (ptrdiff_t at = 0; whole && at < width; at += LUMA_LANES) {
            prefetch_run(ahead, (uintptr_t)at, src.layout);
            convert_run(&rows, at, LUMA_LANES, &matrix, src.layout, swap);
        }
        if (!whole) {
            convert_run(&rows, 0, (int)((unsigned)width % LUMA_LANES), &matrix, src.layout, swap);
        }
        row += rows.count;
    }
}

INLINE struct yuv with_layout(const struct yuv *src, enum video_layout layout) {
    return (struct yuv){src->y, src->u, src->v, layout, src->row_shift, src->matrix, src->next};
}

static void load_yuv(struct rows dst, const struct yuv *src, int left, int top, int width,
                     int height) {
    yuv_start_at_pair(&dst, src, &left, top, &width, height);
    const int whole = width - width % LUMA_LANES;
    /* NV21 begins with V, and UYVY with U. */
    const bool swap = (src->layout == VIDEO_PAIRED && src->v.data < src->u.data) ||
                      (src->layout == VIDEO_PACKED && src->u.data < src->y.data);
#define CONVERT_AS(layout, swap)                                                                   \
    convert_block(dst, with_layout(src, layout), left, top, whole, height, true, swap)
    if (whole > 0 && src->layout == VIDEO_PLANAR) {
        CONVERT_AS(VIDEO_PLANAR, false);
    } else if (whole > 0 && src->layout == VIDEO_PAIRED) {
        swap ? CONVERT_AS(VIDEO_PAIRED, true) : CONVERT_AS(VIDEO_PAIRED, false);
    } else if (whole > 0) {
        swap ? CONVERT_AS(VIDEO_PACKED, true) : CONVERT_AS(VIDEO_PACKED, false);
    }
#undef CONVERT_AS
    if (whole < width) {
        convert_block(rows_from(dst, whole, 0), *src, left + whole, top, width - whole, height,
                      false, swap);
    }
}

#endif
