/* Halving, Gaussian filters and means of rows. */
#include "kernels/swar/swar.h"

INLINE uint32_t mean_down(uint32_t a, uint32_t b) {
#if HAS_DSP
    return __uhadd8(a, b);
#else
    return pixel_mean_down(a, b);
#endif
}

INLINE uint32_t mean_up(uint32_t a, uint32_t b) {
#if HAS_DSP
    return __usub8(a, __uhsub8(a, b));
#else
    return pixel_mean_up(a, b);
#endif
}

/* As column_binomial. */
INLINE uint32_t filter_column(const uint8_t *const rows[4], ptrdiff_t x) {
    uint32_t inner = mean_up(word_at(rows[1], x), word_at(rows[2], x));
    return mean_down(inner, mean_up(inner, mean_up(word_at(rows[0], x), word_at(rows[3], x))));
}

/* As binomial_across. */
INLINE uint32_t filter_across(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    uint32_t inner = mean_down(b, c);
    return mean_up(inner, mean_down(inner, mean_down(a, d)));
}

INLINE bool any_misaligned(const uint8_t *const *rows, int count) {
    uintptr_t bits = 0;
    for (int i = 0; i < count; i++) {
        bits |= (uintptr_t)rows[i];
    }
    return misaligned(bits);
}

static void halve(uint32_t *dst, const uint8_t *const rows[4], int before, int after,
                  uint32_t alpha, int count) {
    if (any_misaligned(rows, 4)) {
        pel_scalar_halve(dst, rows, before, after, alpha, count);
        return;
    }
    const uint8_t *from[4] = {rows[0], rows[1], rows[2], rows[3]};
    uint32_t a = filter_column(from, before);
    uint32_t b = filter_column(from, 0);
    for (const uint32_t *last = dst + count - 1; dst != last; dst++) {
        uint32_t c = filter_column(from, 1);
        UNROLLED
        for (int i = 0; i < 4; i++) {
            from[i] += 8;
            KEEP_IN_REGISTER(from[i]);
        }
        uint32_t d = filter_column(from, 0);
        *dst = filter_across(a, b, c, d) | alpha;
        a = c;
        b = d;
    }
    *dst = filter_across(a, b, filter_column(from, 1), filter_column(rows, after)) | alpha;
}

/* The sums of a filter. Where alpha is not wanted, two 32-bit words do less work by summing whole
 * pixels in place of the odd lanes: green is what that sum has over blue's and red's. */
INLINE bool sums_whole_pixels(bool opaque) {
    return WORD_BITS == 32 && opaque;
}

INLINE lanes add_pair(lanes sums, uint32_t a, uint32_t b, uint32_t weight, bool opaque) {
#if WORD_BITS == 32
    if (sums_whole_pixels(opaque)) {
        return add_weighed(sums, (lanes){add_low_bytes(low_bytes(a), b), a + b}, weight);
    }
#endif
    (void)opaque;
    return add_weighed(sums, spread_sum(a, b), weight);
}

INLINE lanes start_sums(uint32_t centre, uint32_t weight, bool opaque) {
#if WORD_BITS == 32
    if (sums_whole_pixels(opaque)) {
        return (lanes){low_bytes(centre) * weight, centre * weight};
    }
#endif
    (void)opaque;
    return add_weighed(same_lanes(IN_EACH_LANE(GAUSS_ONE / 2)), spread(centre), weight);
}

INLINE uint32_t finish_sums(lanes sums, bool opaque) {
#if WORD_BITS == 32
    if (sums_whole_pixels(opaque)) {
        uint32_t green = (sums.odd - sums.even + (GAUSS_ONE / 2 << 8)) >> 8 & 0xff00;
        return add_high_bytes(green, sums.even + IN_EACH_LANE(GAUSS_ONE / 2)) | OPAQUE_ALPHA;
    }
#endif
    return join_high(sums) | (opaque ? OPAQUE_ALPHA : 0);
}

enum {
    /* Wider filters are rare at full size, and walk their taps for two pixels at once. */
    WIDEST_UNROLLED = 4
};

/* `across` promises that each row starts one pixel after the last, so one pointer serves all. */
INLINE void convolve_unrolled(uint32_t *restrict dst, const uint8_t *const *rows,
                              const struct gauss *gauss, int radius, bool across, int count) {
    const uint8_t *from[2 * WIDEST_UNROLLED + 1];
    uint32_t weights[WIDEST_UNROLLED + 1];
    UNROLLED
    for (int tap = 0; tap <= radius; tap++) {
        weights[tap] = gauss->weights[tap];
        from[radius - tap] = across ? rows[radius] - (ptrdiff_t)tap * 4 : rows[radius - tap];
        from[radius + tap] = across ? rows[radius] + (ptrdiff_t)tap * 4 : rows[radius + tap];
    }
    for (ptrdiff_t x = 0; x < count; x++) {
        lanes sums = start_sums(word_at(from[radius], x), weights[0], true);
        UNROLLED
        for (int tap = 1; tap <= radius; tap++) {
            sums = add_pair(sums, word_at(from[radius - tap], x), word_at(from[radius + tap], x),
                            weights[tap], true);
        }
        dst[x] = finish_sums(sums, true);
    }
}

/* `run` pixels from column x. */
INLINE void convolve_run(uint32_t *dst, const uint8_t *const *centre, const struct gauss *gauss,
                         uint32_t alpha, ptrdiff_t x, int run) {
    lanes sums[2];
    UNROLLED
    for (int i = 0; i < run; i++) {
        sums[i] = start_sums(word_at(*centre, x + i), gauss->weights[0], false);
    }
    for (int tap = gauss->radius; tap > 0; tap--) {
        const uint8_t *before = centre[-tap] + x * 4;
        const uint8_t *after = centre[tap] + x * 4;
        UNROLLED
        for (int i = 0; i < run; i++) {
            sums[i] =
                add_pair(sums[i], word_at(before, i), word_at(after, i), gauss->weights[tap], false);
        }
    }
    UNROLLED
    for (int i = 0; i < run; i++) {
        dst[x + i] = finish_sums(sums[i], false) | alpha;
    }
}

INLINE bool goes_across(const uint8_t *const *rows, int radius) {
    bool across = true;
    for (int i = 0; i < 2 * radius && across; i++) {
        across = (uintptr_t)rows[i + 1] - (uintptr_t)rows[i] == 4;
    }
    return across;
}

INLINE void convolve_opaque(uint32_t *dst, const uint8_t *const *rows, const struct gauss *gauss,
                            int radius, int count) {
    if (goes_across(rows, radius)) {
        convolve_unrolled(dst, rows, gauss, radius, true, count);
    } else {
        convolve_unrolled(dst, rows, gauss, radius, false, count);
    }
}

static void convolve(uint32_t *dst, const uint8_t *const *rows, const struct gauss *gauss,
                     uint32_t alpha, uintptr_t ahead, int count) {
    if (any_misaligned(rows, 2 * gauss->radius + 1)) {
        pel_scalar_convolve(dst, rows, gauss, alpha, ahead, count);
        return;
    }
    switch (alpha == OPAQUE_ALPHA ? gauss->radius : 0) {
    case 2:
        convolve_opaque(dst, rows, gauss, 2, count);
        return;
    case 3:
        convolve_opaque(dst, rows, gauss, 3, count);
        return;
    case WIDEST_UNROLLED:
        convolve_opaque(dst, rows, gauss, WIDEST_UNROLLED, count);
        return;
    default:
        break;
    }
    if (count % 2) {
        convolve_run(dst, rows + gauss->radius, gauss, alpha, count - 1, 1);
    }
    for (ptrdiff_t x = 0; x + 2 <= count; x += 2) {
        convolve_run(dst, rows + gauss->radius, gauss, alpha, x, 2);
    }
}

/* The weights are doubled, which leaves each result in a lane's high byte. */
static void mix_rows(struct rows dst, struct rows src, const struct row_mix *mixes, int32_t origin,
                     uint32_t alpha, int width, int height) {
    if (misaligned(address_bits(dst) | address_bits(src))) {
        pel_scalar_mix_rows(dst, src, mixes, origin, alpha, width, height);
        return;
    }
    for (int y = 0; y < height; y++) {
        const struct row_mix *mix = &mixes[y];
        uint32_t weights[MIX_MAX_ROWS] = {0};
        for (int i = 0; i < mix->count + mix->count % 2; i++) {
            weights[min_int(i, mix->count - 1)] += 2U * mix->weights[i];
        }
        const uint32_t *end = weights + mix->count;
        const uint8_t *top = row_at(src, mix->first - origin);
        uint8_t *to = row_at(dst, y);
        for (ptrdiff_t x = 0; x < width; x++) {
            const uint8_t *from = top + x * 4;
            lanes sums = add_weighed(same_lanes(IN_EACH_LANE(POSITION_ONE)),
                                     spread(word_at(from, 0)), weights[0]);
            for (const uint32_t *weight = weights + 1; weight != end; weight++) {
                from += src.stride;
                sums = add_weighed(sums, spread(word_at(from, 0)), *weight);
            }
            put_word(to, x, join_high(sums) | alpha);
        }
    }
}

void pel_swar_blur_init(struct kernels *kernels) {
    kernels->halve = halve;
    kernels->convolve = convolve;
    kernels->mix_rows = mix_rows;
}
