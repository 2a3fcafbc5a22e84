/* Video. An element stands for a pair of pixels, so U and V are never spread out. */
#include "kernels/yuv.h"

#include "kernels/riscv/rvv.h"

typedef vuint8m1_t samples;
typedef vint16m2_t levels;

/* (sample - zero) * factor */
INLINE levels weighed_from(samples sample, int16_t zero, int16_t factor, size_t count) {
    levels product = __riscv_vreinterpret_i16m2(__riscv_vwmulu(sample, (uint8_t)factor, count));
    return __riscv_vsub(product, (int16_t)(zero * factor), count);
}

INLINE levels term_of(samples sample, int16_t zero, int16_t factor, size_t count) {
    return __riscv_vsmul(weighed_from(sample, zero, YUV_SCALE, count), factor, NEAREST, count);
}

INLINE levels green_of(samples u, samples v, const struct yuv_matrix *matrix, size_t count) {
    vuint16m2_t sum = __riscv_vwmulu(u, (uint8_t)matrix->green_u, count);
    sum = __riscv_vwmaccu(sum, (uint8_t)matrix->green_v, v, count);
    const int16_t zero = (int16_t)(NO_CHROMA * (matrix->green_u + matrix->green_v));
    return __riscv_vsmul(__riscv_vsub(__riscv_vreinterpret_i16m2(sum), zero, count), matrix->green,
                         NEAREST, count);
}

INLINE samples channel_of(levels grey, levels hue, size_t count) {
    levels sum = __riscv_vmax(__riscv_vadd(grey, hue, count), 0, count);
    return __riscv_vnclipu(__riscv_vreinterpret_u16m2(sum), 0, NEAREST, count);
}

INLINE void store_pairs(uint8_t *to, samples first, samples second, levels blue, levels green,
                        levels red, const struct yuv_matrix *matrix, size_t count) {
    levels even = term_of(first, matrix->black, matrix->grey, count);
    levels odd = term_of(second, matrix->black, matrix->grey, count);
    samples alpha = __riscv_vmv_v_x_u8m1(255, count);
    __riscv_vsseg8e8(
        to,
        __riscv_vcreate_v_u8m1x8(channel_of(even, blue, count), channel_of(even, green, count),
                                 channel_of(even, red, count), alpha, channel_of(odd, blue, count),
                                 channel_of(odd, green, count), channel_of(odd, red, count), alpha),
        count);
}

/* These two convert `count` pairs of pixels, from pair x of the rows. */
INLINE void convert_planes(const struct yuv_rows *rows, const struct yuv_matrix *matrix,
                           bool paired, size_t x, size_t count) {
    samples u;
    samples v;
    if (!paired) {
        u = __riscv_vle8_v_u8m1(rows->u + x, count);
        v = __riscv_vle8_v_u8m1(rows->v + x, count);
    } else if (rows->u < rows->v) {
        vuint8m1x2_t both = __riscv_vlseg2e8_v_u8m1x2(rows->u + 2 * x, count);
        u = __riscv_vget_u8m1(both, 0);
        v = __riscv_vget_u8m1(both, 1);
    } else {
        vuint8m1x2_t both = __riscv_vlseg2e8_v_u8m1x2(rows->v + 2 * x, count);
        u = __riscv_vget_u8m1(both, 1);
        v = __riscv_vget_u8m1(both, 0);
    }
    levels blue = term_of(u, NO_CHROMA, matrix->blue, count);
    levels green = green_of(u, v, matrix, count);
    levels red = term_of(v, NO_CHROMA, matrix->red, count);
    for (int row = 0; row < rows->count; row++) {
        vuint8m1x2_t luma = __riscv_vlseg2e8_v_u8m1x2(rows->y[row] + 2 * x, count);
        store_pairs(rows->to[row] + 8 * x, __riscv_vget_u8m1(luma, 0), __riscv_vget_u8m1(luma, 1),
                    blue, green, red, matrix, count);
    }
}

INLINE void convert_packed(const struct yuv_rows *rows, const struct yuv_matrix *matrix, bool swap,
                           size_t x, size_t count) {
    vuint8m1x4_t in = __riscv_vlseg4e8_v_u8m1x4((swap ? rows->u : rows->y[0]) + 4 * x, count);
    samples first = swap ? __riscv_vget_u8m1(in, 1) : __riscv_vget_u8m1(in, 0);
    samples u = swap ? __riscv_vget_u8m1(in, 0) : __riscv_vget_u8m1(in, 1);
    samples second = swap ? __riscv_vget_u8m1(in, 3) : __riscv_vget_u8m1(in, 2);
    samples v = swap ? __riscv_vget_u8m1(in, 2) : __riscv_vget_u8m1(in, 3);
    store_pairs(rows->to[0] + 8 * x, first, second, term_of(u, NO_CHROMA, matrix->blue, count),
                green_of(u, v, matrix, count), term_of(v, NO_CHROMA, matrix->red, count), matrix,
                count);
}

void pel_rvv_load_yuv(struct rows dst, const struct yuv *src, int left, int top, int width,
                      int height) {
    yuv_start_at_pair(&dst, src, &left, top, &width, height);
    if (width % 2 != 0) {
        pel_scalar_load_yuv(rows_from(dst, width - 1, 0), src, left + width - 1, top, 1, height);
    }
    const struct yuv_matrix matrix = *src->matrix;
    const bool paired = src->layout == VIDEO_PAIRED;
    for (int row = 0; row < height && width > 1;) {
        const struct yuv_rows rows =
            yuv_rows_at(rows_from(dst, 0, row), src, left, top + row, height - row);
        if (src->layout != VIDEO_PACKED) {
            EACH_RUN(e8m1, width / 2, convert_planes(&rows, &matrix, paired, x, count));
        } else if (rows.u < rows.y[0]) {
            EACH_RUN(e8m1, width / 2, convert_packed(&rows, &matrix, true, x, count));
        } else {
            EACH_RUN(e8m1, width / 2, convert_packed(&rows, &matrix, false, x, count));
        }
        row += rows.count;
    }
}
