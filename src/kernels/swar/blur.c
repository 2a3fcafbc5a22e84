/* Halving, Gaussian filters and means of rows. */
#include "kernels/swar/swar.h"

INLINE uint32_t mean_down(uint32_t a, uint32_t b) {
#if HAS_DSP
    return dsp_half_sum(a, b);
#else
    return pixel_mean_down(a, b);
#endif
}

INLINE uint32_t mean_up(uint32_t a, uint32_t b) {
#if HAS_DSP
    return dsp_subtract(a, dsp_half_difference(a, b));
#else
    return pixel_mean_up(a, b);
#endif
}

/* As column_binomial. */
INLINE uint32_t filter_column(const uint8_t *const rows[4], ptrdiff_t x) {
    uint32_t inner = mean_up(word_at(rows[1], x), word_at(rows[2], x));
    IN_ORDER();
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
    for (; count > 2; count -= 2, dst += 2) {
        uint32_t c = filter_column(from, 1);
        uint32_t d = filter_column(from, 2);
        dst[0] = filter_across(a, b, c, d) | alpha;
        IN_ORDER();
        a = filter_column(from, 3);
        UNROLLED
        for (int i = 0; i < 4; i++) {
            from[i] += 16;
            KEEP_IN_REGISTER(from[i]);
        }
        b = filter_column(from, 0);
        dst[1] = filter_across(c, d, a, b) | alpha;
    }
    uint32_t c = filter_column(from, 1);
    if (count == 2) {
        uint32_t d = filter_column(from, 2);
        *dst++ = filter_across(a, b, c, d) | alpha;
        a = c;
        b = d;
        c = filter_column(from, 3);
    }
    *dst = filter_across(a, b, c, filter_column(rows, after)) | alpha;
}

/* Filters work on two pixels at a time, which share the walk over the taps. */

INLINE lanes start_sums(uint32_t centre, uint32_t weight) {
    return add_weighed(same_lanes(IN_EACH_LANE(GAUSS_ONE / 2)), spread(centre), weight);
}

INLINE void add_tap(lanes sums[2], const uint8_t *before, const uint8_t *after, uint32_t weight,
                    const ptrdiff_t offsets[2]) {
    UNROLLED
    for (int i = 0; i < 2; i++) {
        lanes pair = spread_sum(word_at(before + offsets[i], 0), word_at(after + offsets[i], 0));
        sums[i] = add_weighed(sums[i], pair, weight);
        IN_ORDER();
    }
}

/* `radius` is the filter's own as a constant, or 0 for any. With `across`, each row starts one
 * pixel after the last, so one pointer serves all. The count is even. */
INLINE void convolve_pairs(uint32_t *dst, const uint8_t *const *centre, const struct gauss *gauss,
                           uint32_t alpha, int radius, bool across, int count) {
    const uint8_t *own = *centre;
    ptrdiff_t offsets[2] = {0, 4};
    for (const uint32_t *end = dst + count; dst != end; dst += 2) {
        lanes sums[2];
        UNROLLED
        for (int i = 0; i < 2; i++) {
            sums[i] =
                start_sums(word_at((across ? own : *centre) + offsets[i], 0), gauss->weights[0]);
        }
        UNROLLED
        for (int tap = 1; tap <= radius; tap++) {
            add_tap(sums, across ? own - (ptrdiff_t)tap * 4 : centre[-tap],
                    across ? own + (ptrdiff_t)tap * 4 : centre[tap], gauss->weights[tap], offsets);
        }
        for (int tap = radius == 0 ? gauss->radius : 0; tap > 0; tap--) {
            add_tap(sums, centre[-tap], centre[tap], gauss->weights[tap], offsets);
        }
        dst[0] = join_high(sums[0]) | alpha;
        dst[1] = join_high(sums[1]) | alpha;
        if (across) {
            own += 8;
        } else {
            offsets[0] += 8;
            KEEP_IN_REGISTER(offsets[0]);
            offsets[1] = offsets[0] + 4;
#ifdef __arm__
            /* It can add two registers in a load. */
            KEEP_IN_REGISTER(offsets[1]);
#endif
        }
    }
}

/* The radii of the faint blurs, which are worked out at full size, have loops of their own. */
#define CONVOLVERS(radius)                                                                         \
    NEVER_INLINE void across_##radius(uint32_t *dst, const uint8_t *const *centre,                 \
                                      const struct gauss *gauss, uint32_t alpha, int count) {      \
        convolve_pairs(dst, centre, gauss, alpha, radius, true, count);                            \
    }                                                                                              \
    NEVER_INLINE void down_##radius(uint32_t *dst, const uint8_t *const *centre,                   \
                                    const struct gauss *gauss, uint32_t alpha, int count) {        \
        convolve_pairs(dst, centre, gauss, alpha, radius, false, count);                           \
    }

CONVOLVERS(2)
CONVOLVERS(3)
CONVOLVERS(4)

NEVER_INLINE void convolve_any(uint32_t *dst, const uint8_t *const *centre,
                               const struct gauss *gauss, uint32_t alpha, int count) {
    convolve_pairs(dst, centre, gauss, alpha, 0, false, count);
}

static void convolve(uint32_t *dst, const uint8_t *const *rows, const struct gauss *gauss,
                     uint32_t alpha, uintptr_t ahead, int count) {
    const int radius = gauss->radius;
    if (any_misaligned(rows, 2 * radius + 1)) {
        pel_scalar_convolve(dst, rows, gauss, alpha, ahead, count);
        return;
    }
    if (count % 2) {
        count--;
        lanes sums = start_sums(word_at(rows[radius], count), gauss->weights[0]);
        for (int tap = 1; tap <= radius; tap++) {
            lanes pair =
                spread_sum(word_at(rows[radius - tap], count), word_at(rows[radius + tap], count));
            sums = add_weighed(sums, pair, gauss->weights[tap]);
        }
        dst[count] = join_high(sums) | alpha;
    }
    switch (radius) {
    case 2:
        (goes_across(rows, 2) ? across_2 : down_2)(dst, rows + 2, gauss, alpha, count);
        break;
    case 3:
        (goes_across(rows, 3) ? across_3 : down_3)(dst, rows + 3, gauss, alpha, count);
        break;
    case 4:
        (goes_across(rows, 4) ? across_4 : down_4)(dst, rows + 4, gauss, alpha, count);
        break;
    default:
        convolve_any(dst, rows + radius, gauss, alpha, count);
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
