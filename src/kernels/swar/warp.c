/* Sampling at a displacement of each pixel's own. */
#include "kernels/swar/bilinear.h"
#include "kernels/swar/swar.h"

enum {
    GAIN = POSITION_BITS - SHIFT_BITS,
    SIXTEEN = 1 << SHIFT_BITS
};

/* The four texels around a position, and the shares of the right and the lower ones. */
struct quad {
    const uint8_t *upper, *lower;
    uint32_t across, down;
};

/* The last step of a sample, from rows that were blended across to 1/128 level. */
INLINE uint32_t blend_down(lanes upper, lanes lower, uint32_t weight) {
#if WORD_BITS == 64
    const uint64_t halves = 0x0000ffff0000ffff;
    const uint64_t bytes = 0x000000ff000000ff;
    const uint64_t rounding = EXACT_ROUNDING * 0x100000001U;
    uint32_t rest = POSITION_ONE - weight;
    uint64_t low = (upper & halves) * rest + (lower & halves) * weight + rounding;
    uint64_t high = (upper >> 16 & halves) * rest + (lower >> 16 & halves) * weight + rounding;
    uint64_t all = (low >> EXACT_BITS & bytes) | (high >> EXACT_BITS & bytes) << 16;
    return (uint32_t)(all | all >> 24);
#else
    /* With four times the weights, each result is the third byte of its sum. */
    const uint32_t share = 4 * weight;
    const uint32_t rest = 4 * POSITION_ONE - share;
    const uint32_t rounding = 4 * EXACT_ROUNDING;
    uint32_t blue = (upper.even & 0xffff) * rest + (lower.even & 0xffff) * share + rounding;
    uint32_t red = (upper.even >> 16) * rest + (lower.even >> 16) * share + rounding;
    uint32_t green = (upper.odd & 0xffff) * rest + (lower.odd & 0xffff) * share + rounding;
    uint32_t alpha = (upper.odd >> 16) * rest + (lower.odd >> 16) * share + rounding;
    return blue >> 16 | (red & 0xff0000) | (green >> 16 | (alpha & 0xff0000)) << 8;
#endif
}

INLINE lanes blend_pair(const uint8_t *left, uint32_t weight) {
    return weigh_two(0, spread(word_at(left, 0)), POSITION_ONE - weight, spread(word_at(left, 1)),
                     weight);
}

INLINE uint32_t sample(struct quad quad) {
    return blend_down(blend_pair(quad.upper, quad.across), blend_pair(quad.lower, quad.across),
                      quad.down);
}

/* The same where both shares are in sixteenths. */
INLINE uint32_t sample_coarse(struct quad quad) {
#if WORD_BITS == 64
    /* With a pixel in one word, two more multiplications cost less than four weights do. */
    const uint64_t left = SIXTEEN - (uint64_t)quad.across;
    lanes upper =
        spread(word_at(quad.upper, 0)) * left + spread(word_at(quad.upper, 1)) * quad.across;
    lanes lower =
        spread(word_at(quad.lower, 0)) * left + spread(word_at(quad.lower, 1)) * quad.across;
    return join_high(upper * (SIXTEEN - (uint64_t)quad.down) + lower * quad.down +
                     IN_EACH_LANE(LANE_ROUNDING));
#else
    uint32_t both = quad.across * quad.down;
    uint32_t right = quad.across * SIXTEEN - both;
    lanes sums = weigh_two(IN_EACH_LANE(LANE_ROUNDING), spread(word_at(quad.lower, 0)),
                           quad.down * SIXTEEN - both, spread(word_at(quad.lower, 1)), both);
    sums = add_weighed(sums, spread(word_at(quad.upper, 1)), right);
    return join_high(
        add_weighed(sums, spread(word_at(quad.upper, 0)), LANE_ONE - quad.down * SIXTEEN - right));
#endif
}

INLINE uint8_t sample_channel(struct quad quad, int channel) {
    uint32_t left = POSITION_ONE - quad.across;
    uint32_t upper = quad.upper[channel] * left + quad.upper[channel + 4] * quad.across;
    uint32_t lower = quad.lower[channel] * left + quad.lower[channel + 4] * quad.across;
    return (uint8_t)((upper * POSITION_ONE + (lower - upper) * quad.down + EXACT_ROUNDING) >>
                     EXACT_BITS);
}

/* One row of a warp. */
struct row {
    struct texture src;
    const struct warp *map;
    int32_t place; /* down */
    /* For a plain warp: the places of the first texel, and the texels that have a next one. */
    int32_t start_x, start_y;
    uint32_t last_left, last_top;
    int level;
};

static struct quad find_anywhere(const struct row *row, int32_t place, uint32_t shift) {
    const struct texture *src = &row->src;
    int32_t x = pel_warp_position(&row->map->x, place + shift_x(shift));
    int32_t y = pel_warp_position(&row->map->y, row->place + shift_y(shift));
    int32_t left = min_int(x >> POSITION_BITS, src->width - 2);
    int32_t top = min_int(y >> POSITION_BITS, src->height - 2);
    const uint8_t *upper = src->data + top * src->stride + (ptrdiff_t)left * 4;
    return (struct quad){upper, upper + src->stride, (uint32_t)(x - left * POSITION_ONE),
                         (uint32_t)(y - top * POSITION_ONE)};
}

/* A hidden pixel that lies outside the texture reads its first texels instead. */
INLINE struct quad find_plainly(const struct row *row, int32_t place, uint32_t shift, int level) {
    uint32_t x = (uint32_t)(place - row->start_x + shift_x(shift)) >> level;
    uint32_t y = (uint32_t)(row->place - row->start_y + shift_y(shift)) >> level;
    size_t left = x >> POSITION_BITS;
    size_t top = y >> POSITION_BITS;
    const uint8_t *upper = row->src.data;
    if (!RARELY(left > row->last_left || top > row->last_top)) {
        upper += top * (size_t)row->src.stride + left * 4;
    }
    return (struct quad){upper, upper + row->src.stride, x & FRACTION_MASK, y & FRACTION_MASK};
}

INLINE struct quad find(const struct row *row, int32_t place, uint32_t shift) {
    return row->map->plain ? find_plainly(row, place, shift, row->level)
                           : find_anywhere(row, place, shift);
}

NEVER_INLINE void warp_coarse(uint32_t *restrict dst, const struct row *row, const uint8_t *shifts,
                              int width) {
    const int32_t *xs = row->map->xs;
    for (const uint32_t *end = dst + width; dst != end; shifts += 4) {
        struct quad quad = find_plainly(row, *xs++, word_at(shifts, 0), 0);
        quad.across >>= GAIN;
        quad.down >>= GAIN;
        *dst++ = sample_coarse(quad) | row->src.alpha;
    }
}

NEVER_INLINE void warp_fine(uint32_t *restrict dst, const struct row *row, const uint8_t *shifts,
                            int width) {
    const int32_t *xs = row->map->xs;
    for (const uint32_t *end = dst + width; dst != end; shifts += 4) {
        *dst++ = sample(find(row, *xs++, word_at(shifts, 0))) | row->src.alpha;
    }
}

/* Samples one channel again wherever its displacement is not green's. */
NEVER_INLINE void add_fringe(uint32_t *restrict dst, const struct row *row, const uint8_t *green,
                             const uint8_t *own, int channel, int width) {
    for (ptrdiff_t x = 0; x < width; x++) {
        uint32_t shift = word_at(own, x);
        if (shift == word_at(green, x)) {
            continue;
        }
        uint8_t *bytes = (uint8_t *)&dst[x];
        struct quad quad = find(row, row->map->xs[x], shift);
        bytes[channel] = sample_channel(quad, channel);
        if (bytes[3] < 255) {
            bytes[3] = (uint8_t)max_int(bytes[3], sample_channel(quad, 3));
        }
    }
}

static void warp(uint32_t *dst, const struct texture *src, const struct warp *map, int width,
                 int height) {
    uintptr_t fringes = map->red.data ? address_bits(map->red) | address_bits(map->blue) : 0;
    if (src->width < 2 || src->height < 2 ||
        misaligned(address_bits(texture_rows(*src)) | address_bits(map->shifts) | fringes)) {
        pel_scalar_warp(dst, src, map, width, height);
        return;
    }
    struct row row = {
        .src = *src,
        .map = map,
        .start_x = (map->x.origin + POSITION_ONE / 2) * (1 << map->x.level),
        .start_y = (map->y.origin + POSITION_ONE / 2) * (1 << map->y.level),
        .last_left = (uint32_t)src->width - 2,
        .last_top = (uint32_t)src->height - 2,
        .level = map->x.level,
    };
    for (int y = 0; y < height; y++, dst += width) {
        const uint8_t *shifts = row_at(map->shifts, y);
        row.place = map->ys[y];
        (map->plain && row.level == 0 ? warp_coarse : warp_fine)(dst, &row, shifts, width);
        if (map->red.data) {
            add_fringe(dst, &row, shifts, row_at(map->red, y), 2, width);
            add_fringe(dst, &row, shifts, row_at(map->blue, y), 0, width);
        }
    }
}

/* Both coordinates are in sixteenths of a texel. */
INLINE uint32_t sample_at(struct texture src, uint32_t x, uint32_t y) {
    const uint8_t *upper =
        src.data + (y >> SHIFT_BITS) * (size_t)src.stride + (size_t)(x >> SHIFT_BITS) * 4;
    return sample_coarse((struct quad){upper, upper + src.stride, x % SIXTEEN, y % SIXTEEN}) |
           src.alpha;
}

static void gather(struct rows dst, const struct texture *src, const uint32_t *places, int width,
                   int height) {
    const struct texture own = *src;
    if (misaligned(address_bits(texture_rows(own)) | address_bits(dst))) {
        pel_scalar_gather(dst, src, places, width, height);
        return;
    }
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        for (const uint32_t *end = places + width; places != end; places++, to += 4) {
            put_word(to, 0, sample_at(own, *places & 0xffff, *places >> 16));
        }
    }
}

static void gather_affine(struct rows dst, const struct texture *src,
                          const struct affine_steps *steps, int width, int height) {
    const struct texture own = *src;
    if (misaligned(address_bits(texture_rows(own)) | address_bits(dst))) {
        pel_scalar_gather_affine(dst, src, steps, width, height);
        return;
    }
    const uint32_t step_u = (uint32_t)steps->across[0];
    const uint32_t step_v = (uint32_t)steps->across[1];
    for (int y = 0; y < height; y++) {
        uint32_t u = affine_step(steps, 0, 0, y);
        uint32_t v = affine_step(steps, 1, 0, y);
        uint8_t *to = row_at(dst, y);
        for (const uint8_t *end = to + (ptrdiff_t)width * 4; to != end; to += 4) {
            put_word(to, 0, sample_at(own, u >> 16, v >> 16));
            u += step_u;
            v += step_v;
        }
    }
}

static void positions(int32_t *out, const int32_t *places, const uint32_t *shifts, int part,
                      const struct warp_axis *axis, int count) {
    const struct warp_axis own = *axis;
    const int32_t start = (POSITION_ONE / 2 + own.origin) * (1 << own.level);
    /* Places from `start` on that need no mirror and no clamp. */
    const uint32_t plain =
        (uint32_t)max_int(min_int(own.last * (1 << own.level), own.extent - start), 0);
    if (shifts) {
        for (int i = 0; i < count; i++) {
            out[i] = places[i] + (part == 0 ? shift_x(shifts[i]) : shift_y(shifts[i]));
        }
        places = out;
    }
    for (const int32_t *end = out + count; out != end;) {
        int32_t place = *places++;
        uint32_t within = (uint32_t)(place - start);
        *out++ = RARELY(within >= plain) ? pel_warp_position(&own, place)
                                         : (int32_t)(within >> own.level);
    }
}

void pel_swar_warp_init(struct kernels *kernels) {
    kernels->warp = warp;
    kernels->gather = gather;
    kernels->gather_affine = gather_affine;
    kernels->geometry.positions = positions;
}
