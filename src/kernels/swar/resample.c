/* Scaling, in strips that are narrow enough for their tables to lie on a small stack. */
#include "kernels/swar/bilinear.h"
#include "kernels/swar/swar.h"

enum {
    RAMP_SHIFT = RAMP_BITS - POSITION_BITS,
    STRIP_WIDTH = 2 * WORD_BITS,
    /* The most texels that a strip blends down. */
    STRIP_TEXELS = STRIP_WIDTH * 3 / 2,
    RUN = 4
};

static void ramp(int32_t *out, int64_t start, int64_t step, int32_t last, int32_t keep, int count) {
    const int32_t *end = out + count;
    int64_t final = start + (count - 1) * step;
    if (start < 0 || final > UINT32_MAX || final >> RAMP_SHIFT > last) {
        pel_scalar_ramp(out, start, step, last, keep, count);
        return;
    }
    for (uint32_t place = (uint32_t)start; out != end; place += (uint32_t)step) {
        *out++ = (int32_t)(place >> RAMP_SHIFT) & keep;
    }
}

/* A block to draw, or a strip of one. */
struct block {
    struct rows dst;
    const struct texture *src;
    const int32_t *xs, *ys;
    int width, height;
};

INLINE const uint8_t *upper_row(const struct texture *src, int32_t position) {
    return src->data + (position >> POSITION_BITS) * src->stride;
}

INLINE const uint8_t *lower_row(const struct texture *src, int32_t position) {
    return upper_row(src, position + FRACTION_MASK);
}

/* Columns that are not scaled */

NEVER_INLINE void blend_rows(uint8_t *to, const uint8_t *upper, const uint8_t *lower,
                             uint32_t weight, uint32_t alpha, int width) {
    for (const uint8_t *end = to + (ptrdiff_t)width * 4; to != end;
         to += 4, upper += 4, lower += 4) {
        lanes sums = weigh_two(IN_EACH_LANE(LANE_ROUNDING), spread(word_at(upper, 0)),
                               LANE_ONE - weight, spread(word_at(lower, 0)), weight);
        put_word(to, 0, join_high(sums) | alpha);
    }
}

static void resample_rows_only(const struct block *block) {
    ptrdiff_t offset = (ptrdiff_t)(block->xs[0] >> POSITION_BITS) * 4;
    for (int y = 0; y < block->height; y++) {
        int32_t position = block->ys[y];
        blend_rows(row_at(block->dst, y), upper_row(block->src, position) + offset,
                   lower_row(block->src, position) + offset, 2 * (position & FRACTION_MASK),
                   block->src->alpha, block->width);
    }
}

/* Coarse fractions, as the layers of glass have. A source row is stretched across once, with
 * weights of `bits` bits, and kept while output rows blend it down with the rest of a lane's. */

NEVER_INLINE void stretch_row(lanes *restrict out, const uint8_t *row, const int32_t *xs, int bits,
                              int width) {
    const uint32_t one = 1U << bits;
    const int unused = POSITION_BITS - bits;
    for (const int32_t *end = xs + width; xs != end; xs++) {
        uint32_t position = (uint32_t)*xs;
        uint32_t weight = (position & FRACTION_MASK) >> unused;
        lanes left = spread(word_at(row, position >> POSITION_BITS));
        lanes right = spread(word_at(row, (position + FRACTION_MASK) >> POSITION_BITS));
        *out++ = weigh_two(0, left, one - weight, right, weight);
    }
}

NEVER_INLINE void blend_stretched(uint8_t *to, const lanes *upper, const lanes *lower,
                                  uint32_t upper_weight, uint32_t lower_weight, uint32_t alpha,
                                  int width) {
    word rounding = IN_EACH_LANE(LANE_ROUNDING);
    KEEP_IN_REGISTER(rounding);
    for (; width >= RUN; width -= RUN, to += (ptrdiff_t)RUN * 4, upper += RUN, lower += RUN) {
        UNROLLED
        for (int i = 0; i < RUN; i++) {
            lanes sums = weigh_two(rounding, upper[i], upper_weight, lower[i], lower_weight);
            put_word(to, i, join_high(sums) | alpha);
        }
    }
    for (; width > 0; width--, to += 4) {
        lanes sums = weigh_two(rounding, *upper++, upper_weight, *lower++, lower_weight);
        put_word(to, 0, join_high(sums) | alpha);
    }
}

NEVER_INLINE void resample_coarse(const struct block *block, int bits) {
    /* Source row y is kept in slot y % 2. */
    lanes stretched[2][STRIP_WIDTH];
    const struct texture *src = block->src;
    for (int x = 0; x < block->width; x += STRIP_WIDTH) {
        int width = min_int(block->width - x, STRIP_WIDTH);
        int32_t held[2] = {-1, -1};
        for (int y = 0; y < block->height; y++) {
            int32_t position = block->ys[y];
            int32_t top = position >> POSITION_BITS;
            int32_t bottom = shift_up(position, POSITION_BITS);
            for (int32_t row = top; row <= bottom; row++) {
                if (held[row & 1] != row) {
                    held[row & 1] = row;
                    stretch_row(stretched[row & 1], src->data + row * src->stride, block->xs + x,
                                bits, width);
                }
            }
            uint32_t weight = 2U * (position & FRACTION_MASK) >> bits;
            blend_stretched(rows_from(block->dst, x, y).data, stretched[top & 1],
                            stretched[bottom & 1], (LANE_ONE >> bits) - weight, weight, src->alpha,
                            width);
        }
    }
}

/* Any fractions. Two source rows are blended down in lanes, to 1/256 level and with the rounding
 * added. Each channel is then read back by itself and blended across. */

union column {
    lanes all;
    uint16_t channels[4];
};

/* An output pixel's left column, and the weights of that and the next. */
struct tap {
    const union column *left;
    uint16_t weights[2];
};

NEVER_INLINE void blend_columns(union column *out, const uint8_t *upper, const uint8_t *lower,
                                uint32_t weight, int count) {
    word rounding = IN_EACH_LANE(LANE_ROUNDING);
    KEEP_IN_REGISTER(rounding);
    for (; count >= RUN; count -= RUN, upper += (ptrdiff_t)RUN * 4, lower += (ptrdiff_t)RUN * 4) {
        UNROLLED
        for (int i = 0; i < RUN; i++) {
            out++->all = weigh_two(rounding, spread(word_at(upper, i)), LANE_ONE - weight,
                                   spread(word_at(lower, i)), weight);
            IN_ORDER();
        }
    }
    for (int i = 0; i < count; i++) {
        out++->all = weigh_two(rounding, spread(word_at(upper, i)), LANE_ONE - weight,
                               spread(word_at(lower, i)), weight);
    }
}

INLINE uint32_t channel_across(struct tap tap, int lane) {
    word sum = multiply_add((word)tap.left[0].channels[lane] * tap.weights[0],
                            tap.left[1].channels[lane], tap.weights[1]);
    return (uint32_t)(sum >> (EXACT_BITS + 1));
}

INLINE void blend_taps(uint8_t *to, const struct tap *taps, bool opaque, int width) {
    for (const struct tap *end = taps + width; taps != end; taps++, to += 4) {
        const struct tap tap = *taps;
        uint32_t alpha = opaque ? OPAQUE_ALPHA : channel_across(tap, 3) << 24;
        put_word(to, 0,
                 alpha | channel_across(tap, 0) | channel_across(tap, 1) << 16 |
                     channel_across(tap, 2) << 8);
    }
}

NEVER_INLINE void blend_across(uint8_t *to, const struct tap *taps, bool opaque, int width) {
    if (opaque) {
        blend_taps(to, taps, true, width);
    } else {
        blend_taps(to, taps, false, width);
    }
}

/* Draws as many columns from x as one strip holds, and returns their count. */
NEVER_INLINE int resample_strip(const struct block *block, int x) {
    union column columns[STRIP_TEXELS + 1];
    struct tap taps[STRIP_WIDTH];
    const int32_t *xs = block->xs + x;
    int32_t least = xs[0];
    int32_t greatest = xs[0];
    int width = 1;
    for (int most = min_int(block->width - x, STRIP_WIDTH); width < most; width++) {
        if (max_int(greatest, xs[width]) - min_int(least, xs[width]) >
            (STRIP_TEXELS - 2) * POSITION_ONE) {
            break;
        }
        least = min_int(least, xs[width]);
        greatest = max_int(greatest, xs[width]);
    }
    const ptrdiff_t first = least >> POSITION_BITS;
    const int count = shift_up(greatest, POSITION_BITS) + 1 - (int)first;
    /* A position with no fraction reads one column further, at no weight. */
    columns[count].all = same_lanes(0);
    for (int i = 0; i < width; i++) {
        uint16_t weight = xs[i] & FRACTION_MASK;
        taps[i] = (struct tap){&columns[(xs[i] >> POSITION_BITS) - first],
                               {(uint16_t)(POSITION_ONE - weight), weight}};
    }
    const struct texture *src = block->src;
    for (int y = 0; y < block->height;) {
        int32_t position = block->ys[y];
        blend_columns(columns, upper_row(src, position) + first * 4,
                      lower_row(src, position) + first * 4, 2 * (position & FRACTION_MASK), count);
        int end = y + 1;
        while (end < block->height && block->ys[end] == position) {
            end++;
        }
        /* Shadows and gradients repeat their rows. */
        uint32_t repeated[STRIP_WIDTH];
        bool repeats = end > y + 1;
        blend_across(repeats ? (uint8_t *)repeated : rows_from(block->dst, x, y).data, taps,
                     src->alpha != 0, width);
        if (repeats) {
            pel_swar_copy(rows_from(block->dst, x, y), (struct rows){(uint8_t *)repeated, 0}, 0,
                          width, end - y);
        }
        y = end;
    }
    return width;
}

/* How many bits the fractions of some positions need, given them all OR-ed together. */
static int fraction_bits(int32_t positions) {
    int bits = 0;
    while (((uint32_t)positions << bits & FRACTION_MASK) != 0) {
        bits++;
    }
    return bits;
}

static void resample(struct rows dst, const struct texture *src, const int32_t *xs,
                     const int32_t *ys, int width, int height) {
    if (misaligned(address_bits(dst) | address_bits(texture_rows(*src)))) {
        pel_scalar_resample(dst, src, xs, ys, width, height);
        return;
    }
    const struct block block = {dst, src, xs, ys, width, height};
    int x = 0;
    for (int32_t next = xs[0] & -POSITION_ONE; x < width && xs[x] == next; x++) {
        next += POSITION_ONE;
    }
    if (x == width) {
        resample_rows_only(&block);
        return;
    }
    int32_t across = 0;
    int32_t down = 0;
    for (; x < width; x++) {
        across |= xs[x];
    }
    for (int y = 0; y < height; y++) {
        down |= ys[y];
    }
    if (fraction_bits(across) + fraction_bits(down) <= LANE_BITS) {
        resample_coarse(&block, fraction_bits(across));
        return;
    }
    for (x = 0; x < width;) {
        x += resample_strip(&block, x);
    }
}

static void resample_nearest(struct rows dst, const struct texture *src, const int32_t *xs,
                             const int32_t *ys, int width, int height) {
    if (misaligned(address_bits(dst) | address_bits(texture_rows(*src)))) {
        pel_scalar_resample_nearest(dst, src, xs, ys, width, height);
        return;
    }
    const uint32_t alpha = src->alpha;
    for (int y = 0; y < height; y++) {
        const uint8_t *row = upper_row(src, ys[y]);
        uint8_t *to = row_at(dst, y);
        for (ptrdiff_t x = 0; x < width; x++) {
            put_word(to, x, word_at(row + (xs[x] >> (POSITION_BITS - 2)), 0) | alpha);
        }
    }
}

void pel_swar_resample_init(struct kernels *kernels) {
    kernels->ramp = ramp;
    kernels->resample = resample;
    kernels->resample_nearest = resample_nearest;
}
