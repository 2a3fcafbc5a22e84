/* Halving and Gaussian filters. */
#include "kernels/riscv/rvv.h"

enum {
    /* `halve` makes this many pixels from each piece of filtered columns. */
    PIECE_WIDTH = 256
};

INLINE vuint8m4_t load_bytes(const uint8_t *row, size_t x, size_t count) {
    return __riscv_vle8_v_u8m4(row + x, count);
}

/* As in vector/blur.h. With complements all means round one way, and the mode need not change. */
INLINE vuint8m4_t binomial(vuint8m4_t a, vuint8m4_t b, vuint8m4_t c, vuint8m4_t d, size_t count) {
    vuint8m4_t inner = __riscv_vaaddu(b, c, NEAREST, count);
    vuint8m4_t all = __riscv_vaaddu(inner, __riscv_vaaddu(a, d, NEAREST, count), NEAREST, count);
    return __riscv_vaaddu(__riscv_vnot(inner, count), __riscv_vnot(all, count), NEAREST, count);
}

static void filter_columns(uint32_t *dst, const uint8_t *const rows[4], ptrdiff_t column,
                           int width) {
    const uint8_t *const from[4] = {rows[0] + column * 4, rows[1] + column * 4,
                                    rows[2] + column * 4, rows[3] + column * 4};
    EACH_RUN(e8m4, width * 4, {
        vuint8m4_t filtered =
            binomial(load_bytes(from[0], x, count), load_bytes(from[1], x, count),
                     load_bytes(from[2], x, count), load_bytes(from[3], x, count), count);
        __riscv_vse8((uint8_t *)dst + x, filtered, count);
    });
}

#define PART(pair, index) __riscv_vreinterpret_u8m4(__riscv_vget_u32m4(pair, index))

static void filter_across(uint32_t *dst, const uint32_t *columns, uint32_t alpha, int width) {
    EACH_RUN(e32m4, width, {
        vuint32m4x2_t near = __riscv_vlseg2e32_v_u32m4x2(columns + 2 * x, count);
        vuint32m4x2_t far = __riscv_vlseg2e32_v_u32m4x2(columns + 2 * x + 2, count);
        vuint8m4_t halved =
            binomial(PART(near, 0), PART(near, 1), PART(far, 0), PART(far, 1), count * 4);
        __riscv_vse32(dst + x, __riscv_vor(__riscv_vreinterpret_u32m4(halved), alpha, count),
                      count);
    });
}

static void halve(uint32_t *dst, const uint8_t *const rows[4], int before, int after,
                  uint32_t alpha, int width) {
    uint32_t columns[2 * PIECE_WIDTH + 2];
    for (int x = 0; x < width; x += PIECE_WIDTH) {
        int count = min_int(width - x, PIECE_WIDTH);
        filter_columns(columns, rows, x == 0 ? before : 2 * x - 1, 1);
        filter_columns(columns + 1, rows, 2 * x, 2 * count);
        filter_columns(columns + 2 * count + 1, rows, x + count == width ? after : 2 * (x + count),
                       1);
        filter_across(dst + x, columns, alpha, count);
    }
}

static void convolve(uint32_t *dst, const uint8_t *const *rows, const struct gauss *gauss,
                     uint32_t alpha, uintptr_t ahead, int width) {
    (void)ahead;
    const ptrdiff_t radius = gauss->radius;
    const uint8_t *const *centre = rows + radius;
    EACH_RUN(e32m4, width, {
        size_t first = x * 4;
        size_t bytes = count * 4;
        vuint8m4_t own = load_bytes(*centre, first, bytes);
        /* Only a filter that does nothing has a weight too large for a byte. */
        vuint16m8_t sums = gauss->weights[0] < GAUSS_ONE
                               ? __riscv_vwmulu(own, (uint8_t)gauss->weights[0], bytes)
                               : __riscv_vsll(__riscv_vzext_vf2(own, bytes), 8, bytes);
        for (ptrdiff_t tap = 1; tap <= radius; tap++) {
            uint8_t weight = (uint8_t)gauss->weights[tap];
            sums = __riscv_vwmaccu(sums, weight, load_bytes(centre[-tap], first, bytes), bytes);
            sums = __riscv_vwmaccu(sums, weight, load_bytes(centre[tap], first, bytes), bytes);
        }
        vuint32m4_t pixels = __riscv_vreinterpret_u32m4(__riscv_vnclipu(sums, 8, NEAREST, bytes));
        __riscv_vse32(dst + x, __riscv_vor(pixels, alpha, count), count);
    });
}

void pel_rvv_blur_init(struct kernels *kernels) {
    kernels->halve = halve;
    kernels->convolve = convolve;
}
