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

enum {
    MOST_AT_ONCE = 2
};

INLINE lanes start_sums(uint32_t centre, uint32_t weight) {
    return add_weighed(same_lanes(IN_EACH_LANE(GAUSS_ONE / 2)), spread(centre), weight);
}

/* A filter along one row, whose weights stay in registers. */
INLINE void convolve_across(uint32_t *restrict dst, const uint8_t *centre, const struct gauss *gauss,
                            uint32_t alpha, int radius, int count) {
    for (const uint32_t *end = dst + count; dst != end; centre += 4) {
        lanes sums = start_sums(word_at(centre, 0), gauss->weights[0]);
        UNROLLED
        for (int tap = 1; tap <= radius; tap++) {
            sums = add_weighed(sums, spread_sum(word_at(centre, -tap), word_at(centre, tap)),
                               gauss->weights[tap]);
            sums = settled(sums);
        }
        *dst++ = join_high(sums) | alpha;
    }
}

/* `run` pixels from the byte `offset` of each row. */
INLINE void add_tap(lanes *sums, const uint8_t *const *centre, ptrdiff_t tap, uint32_t weight,
                    ptrdiff_t offset, int run) {
    const uint8_t *before = centre[-tap] + offset;
    const uint8_t *after = centre[tap] + offset;
    UNROLLED
    for (int i = 0; i < run; i++) {
        sums[i] = add_weighed(sums[i], spread_sum(word_at(before, i), word_at(after, i)), weight);
        sums[i] = settled(sums[i]);
    }
}

/* `radius` is the filter's own as a constant, or 0 for any. */
INLINE void convolve_rows(uint32_t *restrict dst, const uint8_t *const *centre,
                          const struct gauss *gauss, uint32_t alpha, int radius, int run,
                          ptrdiff_t first, ptrdiff_t end) {
    for (ptrdiff_t offset = first * 4; offset != end * 4; offset += (ptrdiff_t)run * 4) {
        KEEP_IN_REGISTER(offset);
        lanes sums[MOST_AT_ONCE];
        UNROLLED
        for (int i = 0; i < run; i++) {
            sums[i] = start_sums(word_at(*centre + offset, i), gauss->weights[0]);
        }
        UNROLLED
        for (int tap = 1; tap <= radius; tap++) {
            add_tap(sums, centre, tap, gauss->weights[tap], offset, run);
        }
        for (int tap = radius == 0 ? gauss->radius : 0; tap > 0; tap--) {
            add_tap(sums, centre, tap, gauss->weights[tap], offset, run);
        }
        UNROLLED
        for (int i = 0; i < run; i++) {
            put_word((uint8_t *)dst + offset, i, join_high(sums[i]) | alpha);
        }
    }
}

INLINE bool goes_across(const uint8_t *const *rows, int radius) {
    bool across = true;
    for (int i = 0; i < 2 * radius && across; i++) {
        across = (uintptr_t)rows[i + 1] - (uintptr_t)rows[i] == 4;
    }
    return across;
}

/* The radii of the faint blurs, which are worked out at full size, have loops of their own. */
#define CONVOLVERS(radius) \
    NEVER_INLINE void across_##radius(uint32_t *dst, const uint8_t *const *centre, const struct gauss *gauss, uint32_t alpha, int count) { \
        convolve_across(dst, *centre, gauss, alpha, radius, count); \
    } \
    NEVER_INLINE void down_##radius(uint32_t *dst, const uint8_t *const *centre, const struct gauss *gauss, uint32_t alpha, int count) { \
        convolve_rows(dst, centre, gauss, alpha, radius, 1, 0, count); \
    }

CONVOLVERS(2)
CONVOLVERS(3)
CONVOLVERS(4)

NEVER_INLINE void convolve_any(uint32_t *dst, const uint8_t *const *centre, const struct gauss *gauss, uint32_t alpha, int count) {
    convolve_rows(dst, centre, gauss, alpha, 0, 1, 0, count % MOST_AT_ONCE);
    convolve_rows(dst, centre, gauss, alpha, 0, MOST_AT_ONCE, count % MOST_AT_ONCE, count);
}

static void convolve(uint32_t *dst, const uint8_t *const *rows, const struct gauss *gauss,
                     uint32_t alpha, uintptr_t ahead, int count) {
    const int radius = gauss->radius;
    if (any_misaligned(rows, 2 * radius + 1)) {
        pel_scalar_convolve(dst, rows, gauss, alpha, ahead, count);
        return;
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
