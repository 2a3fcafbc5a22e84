/* Filling, copying and blending. Most weights are 0 or 255, and most pixels clear or opaque, so a
 * branch on each saves more than it costs. */
#include "kernels/swar/swar.h"

enum {
    RUN = 8
};

static void fill(struct rows dst, uint32_t color, int width, int height) {
    if (misaligned(address_bits(dst))) {
        pel_scalar_fill(dst, color, width, height);
        return;
    }
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        int left = width;
        for (; left >= RUN; left -= RUN, to += (ptrdiff_t)RUN * 4) {
            UNROLLED
            for (int i = 0; i < RUN; i++) {
                put_word(to, i, color);
            }
        }
        for (; left > 0; left--, to += 4) {
            put_word(to, 0, color);
        }
    }
}

void pel_swar_copy(struct rows dst, struct rows src, uint32_t alpha, int width, int height) {
    if (misaligned(address_bits(dst) | address_bits(src))) {
        pel_scalar_copy(dst, src, alpha, width, height);
        return;
    }
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        int left = width;
        for (; left >= RUN; left -= RUN, to += (ptrdiff_t)RUN * 4, from += (ptrdiff_t)RUN * 4) {
            UNROLLED
            for (int i = 0; i < RUN; i++) {
                put_word(to, i, word_at(from, i) | alpha);
            }
        }
        for (; left > 0; left--, to += 4, from += 4) {
            put_word(to, 0, word_at(from, 0) | alpha);
        }
    }
}

/* A row of weights: a mask's, or one opacity again and again. */
struct weights {
    const uint8_t *next;
    ptrdiff_t step;
};

INLINE struct weights weights_of(struct rows mask, const uint8_t *opacity, int y) {
    return mask.data ? (struct weights){row_at(mask, y), 1} : (struct weights){opacity, 0};
}

INLINE void lay_scaled(uint8_t *to, uint32_t top, uint32_t weight) {
    if (weight == 0 || top == 0) {
        return;
    }
    top = weight == 255 ? top : scaled(top, weight);
    put_word(to, 0, top >= OPAQUE_ALPHA ? top : laid_over(top, word_at(to, 0)));
}

static void over(struct rows dst, struct rows src, struct rows mask, uint8_t opacity, int width,
                 int height) {
    if (misaligned(address_bits(dst) | address_bits(src))) {
        pel_scalar_over(dst, src, mask, opacity, width, height);
        return;
    }
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        struct weights weights = weights_of(mask, &opacity, y);
        for (const uint8_t *end = to + (ptrdiff_t)width * 4; to != end; to += 4, from += 4) {
            lay_scaled(to, word_at(from, 0), *weights.next);
            weights.next += weights.step;
        }
    }
}

static void over_color(struct rows dst, uint32_t color, struct rows mask, int width, int height) {
    if (misaligned(address_bits(dst))) {
        pel_scalar_over_color(dst, color, mask, width, height);
        return;
    }
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *end = to + (ptrdiff_t)width * 4;
        if (mask.data) {
            for (const uint8_t *weight = row_at(mask, y); to != end; to += 4) {
                lay_scaled(to, color, *weight++);
            }
        } else {
            for (; to != end; to += 4) {
                put_word(to, 0, laid_over(color, word_at(to, 0)));
            }
        }
    }
}

INLINE uint32_t mixed(const uint8_t *from, const uint8_t *to, uint32_t weight) {
    if (weight == 255) {
        return word_at(to, 0);
    }
    if (weight == 0) {
        return word_at(from, 0);
    }
    return join_high(stretch_257(weigh_two(IN_EACH_LANE(128), spread(word_at(from, 0)),
                                           255 - weight, spread(word_at(to, 0)), weight)));
}

static void mix(struct rows dst, struct rows from, struct rows to, struct rows mask,
                uint8_t opacity, int width, int height) {
    if (misaligned(address_bits(dst) | address_bits(from) | address_bits(to))) {
        pel_scalar_mix(dst, from, to, mask, opacity, width, height);
        return;
    }
    for (int y = 0; y < height; y++) {
        uint8_t *out = row_at(dst, y);
        const uint8_t *a = row_at(from, y);
        const uint8_t *b = row_at(to, y);
        struct weights weights = weights_of(mask, &opacity, y);
        for (const uint8_t *end = out + (ptrdiff_t)width * 4; out != end;
             out += 4, a += 4, b += 4) {
            put_word(out, 0, mixed(a, b, *weights.next));
            weights.next += weights.step;
        }
    }
}

void pel_swar_blend_init(struct kernels *kernels) {
    kernels->fill = fill;
    kernels->copy = pel_swar_copy;
    kernels->over = over;
    kernels->over_color = over_color;
    kernels->mix = mix;
}
