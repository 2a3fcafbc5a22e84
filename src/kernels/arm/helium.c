/* The shared vector kernels in Helium, and its own for those that would move lanes about. */
#include "kernels/arm/helium.h"

#include "kernels/arm/helium_taps.h"

#include "kernels/vector/body.h"

enum {
    /* `halve` makes this many pixels from each piece of filtered columns. */
    PIECE_WIDTH = 64
};

INLINE bool is_aligned(const void *data, ptrdiff_t stride) {
    return ((uintptr_t)data | (uintptr_t)stride) % 4 == 0;
}

static void resample_aligned(struct rows dst, const struct texture *src, const int32_t *xs,
                             const int32_t *ys, int width, int height) {
    (is_aligned(src->data, src->stride) ? resample : pel_scalar_resample)(dst, src, xs, ys, width,
                                                                          height);
}

static void warp_aligned(uint32_t *dst, const struct texture *src, const struct warp *map,
                         int width, int height) {
    (is_aligned(src->data, src->stride) ? warp : pel_scalar_warp)(dst, src, map, width, height);
}

static void gather_aligned(struct rows dst, const struct texture *src, const uint32_t *places,
                           int width, int height) {
    (is_aligned(src->data, src->stride) ? gather : pel_scalar_gather)(dst, src, places, width,
                                                                      height);
}

static void gather_affine_aligned(struct rows dst, const struct texture *src,
                                  const struct affine_steps *steps, int width, int height) {
    (is_aligned(src->data, src->stride) ? gather_affine : pel_scalar_gather_affine)(dst, src, steps,
                                                                                    width, height);
}

static void load_yuv_aligned(struct rows dst, const struct yuv *src, int left, int top, int width,
                             int height) {
    (is_aligned(dst.data, dst.stride) ? load_yuv : pel_scalar_load_yuv)(dst, src, left, top, width,
                                                                        height);
}

/* As binomial_down and binomial_across. */
INLINE vector32 filter_down(const uint8_t *const rows[4], ptrdiff_t x, int count) {
    vector32 inner = mean_bytes(load_pixels(rows[1], x, count), load_pixels(rows[2], x, count));
    vector32 outer = mean_bytes(load_pixels(rows[0], x, count), load_pixels(rows[3], x, count));
    return (vector32)vhaddq_u8((uint8x16_t)inner, (uint8x16_t)mean_bytes(inner, outer));
}

INLINE vector32 filter_across(const uint32_t *columns) {
    uint32x4x2_t near = vld2q_u32(columns);
    uint32x4x2_t far = vld2q_u32(columns + 2);
    uint8x16_t inner = vhaddq_u8((uint8x16_t)near.val[1], (uint8x16_t)far.val[0]);
    uint8x16_t outer = vhaddq_u8((uint8x16_t)near.val[0], (uint8x16_t)far.val[1]);
    return (vector32)vrhaddq_u8(inner, vhaddq_u8(inner, outer));
}

static void halve_in_pieces(uint32_t *dst, const uint8_t *const rows[4], int before, int after,
                            uint32_t alpha, int width) {
    const uint8_t *const from[4] = {rows[0], rows[1], rows[2], rows[3]};
    uint32_t columns[2 * (PIECE_WIDTH + LANES) + 2];
    store_vector(columns, filter_down(from, before, 1));
    for (int first = 0; first < width; first += PIECE_WIDTH) {
        int piece = min_int(width - first, PIECE_WIDTH);
        EACH_VECTOR(2 * piece,
                    store_vector(columns + 1 + x, filter_down(from, 2 * first + x, count)));
        store_vector(columns + 1 + 2 * piece,
                     filter_down(from, first + piece < width ? 2 * (first + piece) : after, 1));
        EACH_VECTOR(piece,
                    store_pixels(dst + first, x, count, filter_across(columns + 2 * x) | alpha));
        columns[0] = columns[2 * piece];
    }
}

/* CONVOLVE_VECTORS runs of two pixels from column x. Loads widen the channels and stores narrow
 * them. */
INLINE void convolve_widened_run(uint32_t *dst, const uint8_t *const *centre,
                                 const struct gauss *gauss, uint16x8_t alpha, ptrdiff_t x) {
    uint16x8_t sums[CONVOLVE_VECTORS];
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < CONVOLVE_VECTORS; i++) {
        sums[i] = vmulq_n_u16(vldrbq_u16(*centre + x * 4 + i * 8), gauss->weights[0]);
    }
    for (int tap = gauss->radius; tap > 0; tap--) {
        const uint8_t *before = centre[-tap] + x * 4;
        const uint8_t *after = centre[tap] + x * 4;
        /* Or GCC would work out each load's address by itself. */
        __asm__("" : "+r"(before), "+r"(after));
#pragma GCC unroll 4
        for (ptrdiff_t i = 0; i < CONVOLVE_VECTORS; i++) {
            uint16x8_t pair = vldrbq_u16(before + i * 8) + vldrbq_u16(after + i * 8);
            sums[i] = vmlaq_n_u16(sums[i], pair, gauss->weights[tap]);
        }
    }
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < CONVOLVE_VECTORS; i++) {
        vstrbq_u16((uint8_t *)(dst + x) + i * 8, vrshrq_n_u16(sums[i], 8) | alpha);
    }
}

/* The last run goes back over pixels that are done. */
static void convolve_widened(uint32_t *dst, const uint8_t *const *rows, const struct gauss *gauss,
                             uint32_t alpha, uintptr_t ahead, int width) {
    const int run = 2 * CONVOLVE_VECTORS;
    if (width < run) {
        pel_scalar_convolve(dst, rows, gauss, alpha, ahead, width);
        return;
    }
    const uint32_t alphas[2] = {alpha, alpha};
    const uint16x8_t widened_alpha = vldrbq_u16((const uint8_t *)alphas);
    for (int x = 0; x < width; x += run) {
        convolve_widened_run(dst, rows + gauss->radius, gauss, widened_alpha,
                             min_int(x, width - run));
    }
}

INLINE void widen_words(uint8_t *to, const uint8_t *from, bool swap) {
    uint8x16_t bytes = vldrbq_u8(from);
    uint16x8_t words = (uint16x8_t)(swap ? vrev16q_u8(bytes) : bytes);
    /* Each channel is moved to the top of a byte, and then repeats its first bits below. */
    uint8x16_t outer = (uint8x16_t)vsliq_n_u16(vshrq_n_u16(words, 8), words, 11);
    uint8x16_t green = (uint8x16_t)vshlq_n_u16(words, 5);
    uint16x8_t red_blue = (uint16x8_t)vsriq_n_u8(outer, outer, 5);
    uint16x8x2_t halves = {{vsriq_n_u16((uint16x8_t)vsriq_n_u8(green, green, 6), red_blue, 8),
                            vorrq_n_u16(red_blue, 0xff00)}};
    vst2q_u16((uint16_t *)(void *)to, halves);
}

/* The last run of a row goes back over pixels that are done. */
static void load_565_zipped(struct rows dst, struct rows src, bool swap, int width, int height) {
    if (width < WORD_LANES || !is_aligned(dst.data, dst.stride)) {
        pel_scalar_load_565(dst, src, swap, width, height);
        return;
    }
    const ptrdiff_t last = width - WORD_LANES;
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        for (ptrdiff_t x = 0; x < last; x += WORD_LANES) {
            widen_words(to + x * 4, from + x * 2, swap);
        }
        widen_words(to + last * 4, from + last * 2, swap);
    }
}

INLINE uint16x8_t raised_bias(uint16x8_t thresholds, uint16_t range, uint16_t least, int bits) {
    vector16 bias = (((vector16)thresholds * range >> 8) + least) << bits;
    return (uint16x8_t)(bias + scale_257(bias + 255));
}

INLINE vector32 narrow_words(const void *from, uint16x8_t bias5, uint16x8_t bias6, bool swap) {
    uint16x8x2_t halves = vld2q_u16(from);
    uint8x16_t factors = (uint8x16_t)vdupq_n_u16(NARROW_FACTOR_5 | NARROW_FACTOR_6 << 8);
    uint16x8_t red = vmullbq_int_u8((uint8x16_t)halves.val[1], factors) + bias5;
    uint16x8_t green = vmulltq_int_u8((uint8x16_t)halves.val[0], factors) + bias6;
    uint16x8_t blue = vmullbq_int_u8((uint8x16_t)halves.val[0], factors) + bias5;
    uint8x16_t words = (uint8x16_t)vsriq_n_u16(vsriq_n_u16(red, green, 5), blue, 11);
    return (vector32)(swap ? vrev16q_u8(words) : words);
}

static void store_565_unzipped(struct rows dst, struct rows src, const uint8_t *thresholds,
                               bool swap, int width, int height) {
    if (!is_aligned(src.data, src.stride)) {
        pel_scalar_store_565(dst, src, thresholds, swap, width, height);
        return;
    }
    for (int y = 0; y < height; y++) {
        uint16x8_t pattern = vldrbq_u16(thresholds + (ptrdiff_t)(y % DITHER_SIZE) * DITHER_SIZE);
        uint16x8_t bias5 = raised_bias(pattern, DITHER_RANGE_5, DITHER_LEAST_5, 3);
        uint16x8_t bias6 = raised_bias(pattern, DITHER_RANGE_6, DITHER_LEAST_6, 2);
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        EACH_STEP(WORD_LANES, width, {
            const void *pixels = from + x * 4;
            uint32_t padded[WORD_LANES];
            if (count < WORD_LANES) {
                store_vector(padded, load_pixels(pixels, 0, count));
                store_vector(padded + LANES,
                             load_pixels(pixels, min_int(count, LANES), max_int(count - LANES, 0)));
                pixels = padded;
            }
            store_bytes(to + x * 2, narrow_words(pixels, bias5, bias6, swap), count * 2);
        });
    }
}

/* GCC does not vectorise the geometry kernels for Helium, and this one runs in every frame. */
static void positions(int32_t *out, const int32_t *places, const uint32_t *shifts, int part,
                      const struct warp_axis *axis, int total) {
    const struct warp_way way = way_of(axis, 0);
    const int raise = part == 0 ? 16 : 0;
    EACH_VECTOR(total, {
        vector_int at = (vector_int)load_pixels(places, x, count);
        if (shifts) {
            at += (vector_int)(load_pixels(shifts, x, count) << raise) >>
                  16 << (POSITION_BITS - SHIFT_BITS);
        }
        store_pixels(out, x, count, (vector32)warp_positions(&way, at));
    });
}

ISA_INIT(helium);

void pel_helium_init(struct kernels *kernels) {
    body_init(kernels);
    kernels->resample = resample_aligned;
    kernels->warp = warp_aligned;
    kernels->gather = gather_aligned;
    kernels->gather_affine = gather_affine_aligned;
    kernels->halve = halve_in_pieces;
    kernels->convolve = convolve_widened;
    kernels->geometry.positions = positions;
    kernels->load_565 = load_565_zipped;
    kernels->store_565 = store_565_unzipped;
    kernels->load_yuv = VIDEO_KERNEL(load_yuv_aligned);
    pel_helium_lean_init(&kernels->lean);
}
