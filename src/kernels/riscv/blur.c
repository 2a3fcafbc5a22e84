/* Halving and Gaussian filters. A run of e32m4 entries of a split row is twice as many halves. */
#include "kernels/riscv/rvv.h"

enum {
    /* `halve` makes this many pixels from each piece of sums. */
    PIECE_WIDTH = 256
};

typedef vuint16m4_t halves;

INLINE halves load_halves(const uint32_t *from, size_t count) {
    return __riscv_vle16_v_u16m4((const uint16_t *)from, count * 2);
}

INLINE void store_halves(uint32_t *to, halves values, size_t count) {
    __riscv_vse16((uint16_t *)to, values, count * 2);
}

/* From 1/64 level to pixels. */
INLINE vuint32m4_t joined(halves even, halves odd, size_t count) {
    even = __riscv_vssrl(even, 6, NEAREST, count * 2);
    odd = __riscv_vssrl(odd, 6, NEAREST, count * 2);
    return __riscv_vreinterpret_u32m4(__riscv_vmacc(even, 1 << 8, odd, count * 2));
}

INLINE vuint8m2x2_t load_split(const uint8_t *row, size_t x, size_t count) {
    return __riscv_vlseg2e8_v_u8m2x2(row + x * 4, count * 2);
}

#define BINOMIAL_DOWN(part)                                                                        \
    __riscv_vmacc(                                                                                 \
        __riscv_vwaddu_vv(__riscv_vget_u8m2(a, part), __riscv_vget_u8m2(d, part), count * 2), 3,   \
        __riscv_vwaddu_vv(__riscv_vget_u8m2(b, part), __riscv_vget_u8m2(c, part), count * 2),      \
        count * 2)

static void reduce_down(struct split_row dst, const uint8_t *const rows[4], int width) {
    const uint8_t *const from[4] = {rows[0], rows[1], rows[2], rows[3]};
    EACH_RUN(e32m4, width, {
        vuint8m2x2_t a = load_split(from[0], x, count);
        vuint8m2x2_t b = load_split(from[1], x, count);
        vuint8m2x2_t c = load_split(from[2], x, count);
        vuint8m2x2_t d = load_split(from[3], x, count);
        store_halves(dst.even + x, BINOMIAL_DOWN(0), count);
        store_halves(dst.odd + x, BINOMIAL_DOWN(1), count);
    });
}

/* No sum overflows a half, so both are added at once. */
INLINE halves binomial_across(const uint32_t *from, size_t count) {
    vuint32m4x2_t near = __riscv_vlseg2e32_v_u32m4x2(from, count);
    vuint32m4x2_t far = __riscv_vlseg2e32_v_u32m4x2(from + 2, count);
    vuint32m4_t outer =
        __riscv_vadd(__riscv_vget_u32m4(near, 0), __riscv_vget_u32m4(far, 1), count);
    vuint32m4_t inner =
        __riscv_vadd(__riscv_vget_u32m4(near, 1), __riscv_vget_u32m4(far, 0), count);
    return __riscv_vreinterpret_u16m4(__riscv_vmacc(outer, 3, inner, count));
}

static void reduce_across(uint32_t *dst, struct split_row src, uint32_t alpha, int width) {
    EACH_RUN(e32m4, width, {
        halves even = binomial_across(src.even + 2 * x, count);
        halves odd = binomial_across(src.odd + 2 * x, count);
        __riscv_vse32(dst + x, __riscv_vor(joined(even, odd, count), alpha, count), count);
    });
}

/* Sums `count` columns from `column` into the entries from `entry`. */
static void sum_columns(struct split_row sums, int entry, const uint8_t *const rows[4], int column,
                        int count) {
    ptrdiff_t skip = (ptrdiff_t)column * 4;
    const uint8_t *const from[4] = {rows[0] + skip, rows[1] + skip, rows[2] + skip, rows[3] + skip};
    reduce_down((struct split_row){sums.even + entry, sums.odd + entry}, from, count);
}

static void halve(uint32_t *dst, const uint8_t *const rows[4], int before, int after,
                  uint32_t alpha, int width) {
    uint32_t even[2 * PIECE_WIDTH + 2];
    uint32_t odd[2 * PIECE_WIDTH + 2];
    const struct split_row sums = {even, odd};
    for (int x = 0; x < width; x += PIECE_WIDTH) {
        int count = min_int(width - x, PIECE_WIDTH);
        sum_columns(sums, 0, rows, x == 0 ? before : 2 * x - 1, 1);
        sum_columns(sums, 1, rows, 2 * x, 2 * count);
        sum_columns(sums, 2 * count + 1, rows, x + count == width ? after : 2 * (x + count), 1);
        reduce_across(dst + x, sums, alpha, count);
    }
}

static void split(struct split_row dst, const void *src, ptrdiff_t stride, uint32_t alpha,
                  int width) {
    (void)stride;
    EACH_RUN(e32m4, width, {
        halves pixels =
            __riscv_vreinterpret_u16m4(__riscv_vor(load_pixels(src, x, count), alpha, count));
        halves even = __riscv_vand(pixels, 0xff, count * 2);
        halves odd = __riscv_vsrl(pixels, 8, count * 2);
        store_halves(dst.even + x, __riscv_vsll(even, 6, count * 2), count);
        store_halves(dst.odd + x, __riscv_vsll(odd, 6, count * 2), count);
    });
}

INLINE halves weigh(halves values, int16_t weight, size_t count) {
    return __riscv_vreinterpret_u16m4(
        __riscv_vsmul(__riscv_vreinterpret_i16m4(values), weight, NEAREST, count * 2));
}

INLINE halves add_taps(halves sum, const uint32_t *first, const uint32_t *second, int16_t weight,
                       size_t count) {
    halves both = __riscv_vadd(load_halves(first, count), load_halves(second, count), count * 2);
    return __riscv_vadd(sum, weigh(both, weight, count), count * 2);
}

static void gauss_across(struct split_row dst, struct split_row src, const struct gauss *gauss,
                         int width) {
    const ptrdiff_t radius = gauss->radius;
    EACH_RUN(e32m4, width, {
        const uint32_t *evens = src.even + x + radius;
        const uint32_t *odds = src.odd + x + radius;
        halves even = weigh(load_halves(evens, count), gauss->weights[0], count);
        halves odd = weigh(load_halves(odds, count), gauss->weights[0], count);
        for (ptrdiff_t tap = 1; tap <= radius; tap++) {
            even = add_taps(even, evens - tap, evens + tap, gauss->weights[tap], count);
            odd = add_taps(odd, odds - tap, odds + tap, gauss->weights[tap], count);
        }
        store_halves(dst.even + x, even, count);
        store_halves(dst.odd + x, odd, count);
    });
}

INLINE vuint32m4_t filter_down(const struct split_row *centre, const struct gauss *gauss, size_t x,
                               size_t count) {
    halves even = weigh(load_halves(centre->even + x, count), gauss->weights[0], count);
    halves odd = weigh(load_halves(centre->odd + x, count), gauss->weights[0], count);
    for (ptrdiff_t tap = 1; tap <= gauss->radius; tap++) {
        int16_t weight = gauss->weights[tap];
        even = add_taps(even, centre[-tap].even + x, centre[tap].even + x, weight, count);
        odd = add_taps(odd, centre[-tap].odd + x, centre[tap].odd + x, weight, count);
    }
    return joined(even, odd, count);
}

/* Column by column, since the rows together outgrow the first-level cache. */
static void gauss_down(struct rows dst, const struct split_row *rows, const struct gauss *gauss,
                       int width, int height) {
    const struct split_row *centres = rows + gauss->radius;
    EACH_RUN(e32m4, width, {
        for (int y = 0; y < height; y++) {
            store_pixels(row_at(dst, y), x, filter_down(centres + y, gauss, x, count), count);
        }
    });
}

void pel_rvv_blur_init(struct kernels *kernels) {
    kernels->reduce_down = reduce_down;
    kernels->reduce_across = reduce_across;
    kernels->halve = halve;
    kernels->split = split;
    kernels->gauss_across = gauss_across;
    kernels->gauss_down = gauss_down;
}
