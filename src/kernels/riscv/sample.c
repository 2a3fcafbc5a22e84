/* Scaling and warping. Texels come by indexed loads of whole pixels: unlike a permute's, their cost
 * does not grow with the register group, and they serve every scale and order. */
#include "kernels/riscv/rvv.h"
#include "kernels/scalar/scalar.h"

enum {
    /* Wider blocks are cut into strips, whose tables stay in the first-level cache. */
    STRIP_WIDTH = RESAMPLE_MAX_WIDTH / 2,
    DOWN_SHIFT = 15 - POSITION_BITS
};

/* The channels of a run of e32m4 pixels in their own order, as bytes and in 1/128 level. */
typedef vuint8m4_t texels;
typedef vint16m8_t levels;

static void ramp(int32_t *out, int64_t start, int64_t step, int32_t last, int32_t keep, int total) {
    EACH_RUN(e64m4, total, {
        vint64m4_t places = __riscv_vreinterpret_i64m4(__riscv_vid_v_u64m4(count));
        places = __riscv_vadd(__riscv_vmul(places, step, count), start + (int64_t)x * step, count);
        vint32m2_t positions =
            __riscv_vnclip(places, RAMP_BITS - POSITION_BITS, __RISCV_VXRM_RDN, count);
        positions = __riscv_vmin(__riscv_vmax(positions, 0, count), last, count);
        __riscv_vse32(out + x, __riscv_vand(positions, keep, count), count);
    });
}

INLINE texels gather(const uint8_t *base, vuint32m4_t offsets, size_t count) {
    return __riscv_vreinterpret_u8m4(
        __riscv_vluxei32((const uint32_t *)(const void *)base, offsets, count));
}

/* Blends the texel at each byte offset with the next, whose share is the weight. */
INLINE levels across(const uint8_t *base, vuint32m4_t offsets, texels weights, size_t count) {
    texels left = gather(base, offsets, count);
    texels right = gather(base + 4, offsets, count);
    size_t bytes = count * 4;
    vuint16m8_t sum = __riscv_vwmulu(left, __riscv_vrsub(weights, POSITION_ONE, bytes), bytes);
    return __riscv_vreinterpret_i16m8(__riscv_vwmaccu(sum, right, weights, bytes));
}

INLINE texels rounded(levels sum, texels alpha, size_t bytes) {
    texels result = __riscv_vnclipu(__riscv_vreinterpret_u16m8(sum), POSITION_BITS, NEAREST, bytes);
    return __riscv_vor(result, alpha, bytes);
}

INLINE texels splat_alpha(uint32_t alpha) {
    return __riscv_vreinterpret_u8m4(__riscv_vmv_v_x_u32m4(alpha, __riscv_vsetvlmax_e32m4()));
}

/* The left texel of each position, which always has another to its right. */
INLINE vuint32m4_t lefts_of(vuint32m4_t positions, const struct texture *src, size_t count) {
    return __riscv_vminu(__riscv_vsrl(positions, POSITION_BITS, count), src->width - 2, count);
}

INLINE vuint32m4_t weights_of(vuint32m4_t positions, vuint32m4_t lefts, size_t count) {
    return __riscv_vmul(__riscv_vnmsac(positions, POSITION_ONE, lefts, count), 0x01010101, count);
}

struct strip {
    uint32_t offsets[STRIP_WIDTH], weights[STRIP_WIDTH];
    /* Source row y, stretched, is kept in slot y % 2. */
    int16_t stretched[2][4 * STRIP_WIDTH];
    int32_t held[2];
};

INLINE levels stretch_run(const struct strip *strip, int16_t *stretched, const uint8_t *row,
                          size_t x, size_t count) {
    vuint32m4_t offsets = __riscv_vle32_v_u32m4(strip->offsets + x, count);
    texels weights = __riscv_vreinterpret_u8m4(__riscv_vle32_v_u32m4(strip->weights + x, count));
    levels result = across(row, offsets, weights, count);
    __riscv_vse16(stretched + x * 4, result, count * 4);
    return result;
}

/* Marks a row as held, and returns its texels if they have yet to be stretched. */
INLINE const uint8_t *claim_row(struct strip *strip, const struct texture *src, int32_t y) {
    if (strip->held[y & 1] == y) {
        return NULL;
    }
    strip->held[y & 1] = y;
    return src->data + y * src->stride;
}

INLINE texels between(const int16_t *above, levels lower, int16_t weight, texels alpha,
                      size_t bytes) {
    levels upper = __riscv_vle16_v_i16m8(above, bytes);
    levels step = __riscv_vsmul(__riscv_vsub(lower, upper, bytes), weight, NEAREST, bytes);
    return rounded(__riscv_vadd(upper, step, bytes), alpha, bytes);
}

/* Makes `height` equal rows, as a shadow has along its sides. */
INLINE void resample_rows(struct rows dst, struct strip *strip, const struct texture *src,
                          int32_t position, texels alpha, int width, int height) {
    int32_t top = position >> POSITION_BITS;
    int32_t bottom = shift_up(position, POSITION_BITS);
    int16_t weight = (int16_t)((position & (POSITION_ONE - 1)) << DOWN_SHIFT);
    int16_t *upper = strip->stretched[top & 1];
    int16_t *lower = strip->stretched[bottom & 1];
    const uint8_t *fresh_lower = claim_row(strip, src, bottom);
    const uint8_t *fresh_upper = claim_row(strip, src, top);
    if (fresh_upper) {
        EACH_RUN(e32m4, width, stretch_run(strip, upper, fresh_upper, x, count));
    }
    if (fresh_lower && height == 1) {
        EACH_RUN(e32m4, width, {
            levels below = stretch_run(strip, lower, fresh_lower, x, count);
            texels pixels = between(upper + x * 4, below, weight, alpha, count * 4);
            __riscv_vse8(dst.data + x * 4, pixels, count * 4);
        });
        return;
    }
    if (fresh_lower) {
        EACH_RUN(e32m4, width, stretch_run(strip, lower, fresh_lower, x, count));
    }
    EACH_RUN(e32m4, width, {
        levels below = __riscv_vle16_v_i16m8(lower + x * 4, count * 4);
        texels pixels = between(upper + x * 4, below, weight, alpha, count * 4);
        uint8_t *to = dst.data + x * 4;
        __riscv_vse8(to, pixels, count * 4);
        for (int y = 1; y < height; y++) {
            to += dst.stride;
            __riscv_vse8(to, pixels, count * 4);
        }
    });
}

static void resample_strip(struct rows dst, const struct texture *src, const int32_t *xs,
                           const int32_t *ys, int width, int height) {
    struct strip strip;
    strip.held[0] = strip.held[1] = -1;
    EACH_RUN(e32m4, width, {
        vuint32m4_t positions = __riscv_vreinterpret_u32m4(__riscv_vle32_v_i32m4(xs + x, count));
        vuint32m4_t lefts = lefts_of(positions, src, count);
        __riscv_vse32(strip.offsets + x, __riscv_vsll(lefts, 2, count), count);
        __riscv_vse32(strip.weights + x, weights_of(positions, lefts, count), count);
    });
    const struct texture own = *src;
    texels alpha = splat_alpha(own.alpha);
    for (int y = 0; y < height;) {
        int end = y + 1;
        while (end < height && ys[end] == ys[y]) {
            end++;
        }
        resample_rows(rows_from(dst, 0, y), &strip, &own, ys[y], alpha, width, end - y);
        y = end;
    }
}

static bool has_pairs(const struct texture *src) {
    return src->width >= 2 && words_aligned(src->data, src->stride);
}

static void resample(struct rows dst, const struct texture *src, const int32_t *xs,
                     const int32_t *ys, int width, int height) {
    if (!has_pairs(src)) {
        pel_scalar_resample(dst, src, xs, ys, width, height);
        return;
    }
    for (int x = 0; x < width; x += STRIP_WIDTH) {
        resample_strip(rows_from(dst, x, 0), src, xs + x, ys, min_int(width - x, STRIP_WIDTH),
                       height);
    }
}

static void resample_nearest(struct rows dst, const struct texture *src, const int32_t *xs,
                             const int32_t *ys, int width, int height) {
    if (!words_aligned(src->data, src->stride)) {
        pel_scalar_resample_nearest(dst, src, xs, ys, width, height);
        return;
    }
    uint32_t alpha = src->alpha;
    for (int y = 0; y < height; y++) {
        const uint32_t *row = (const void *)(src->data + (ys[y] >> POSITION_BITS) * src->stride);
        EACH_RUN(e32m4, width, {
            vuint32m4_t positions = __riscv_vle32_v_u32m4((const uint32_t *)xs + x, count);
            vuint32m4_t offsets = __riscv_vsrl(positions, POSITION_BITS - 2, count);
            vuint32m4_t pixels = __riscv_vor(__riscv_vluxei32(row, offsets, count), alpha, count);
            store_pixels(row_at(dst, y), x, pixels, count);
        });
    }
}

/* The displacement in the high half of each lane, in 1/128 pixel. */
INLINE vint32m4_t high_shifts(vint32m4_t shifts, size_t count) {
    return __riscv_vsll(__riscv_vsra(shifts, 16, count), POSITION_BITS - SHIFT_BITS, count);
}

INLINE vuint32m4_t warp_positions(struct warp_axis axis, vint32m4_t places, size_t count) {
    places = __riscv_vmax(places, __riscv_vneg(places, count), count);
    places = __riscv_vmin(places, __riscv_vrsub(places, 2 * axis.extent, count), count);
    places = __riscv_vsra(places, (size_t)axis.level, count);
    places = __riscv_vsub(places, POSITION_ONE / 2 + axis.origin, count);
    places = __riscv_vmin(__riscv_vmax(places, 0, count), axis.last, count);
    return __riscv_vreinterpret_u32m4(places);
}

INLINE texels warp_run(const struct texture *src, const struct warp *map, size_t x, int y,
                       vint32m4_t shifts, size_t count) {
    vint32m4_t places = __riscv_vadd(high_shifts(__riscv_vsll(shifts, 16, count), count),
                                     __riscv_vle32_v_i32m4(map->xs + x, count), count);
    vuint32m4_t xs = warp_positions(map->x, places, count);
    vuint32m4_t ys =
        warp_positions(map->y, __riscv_vadd(high_shifts(shifts, count), map->ys[y], count), count);
    uint32_t stride = (uint32_t)src->stride;
    size_t bytes = count * 4;
    vuint32m4_t lefts = lefts_of(xs, src, count);
    texels weights = __riscv_vreinterpret_u8m4(weights_of(xs, lefts, count));
    vuint32m4_t above = __riscv_vmacc(__riscv_vsll(lefts, 2, count), stride,
                                      __riscv_vsrl(ys, POSITION_BITS, count), count);
    levels upper = across(src->data, above, weights, count);
    vuint32m4_t down = __riscv_vand(ys, POSITION_ONE - 1, count);
    vuint32m4_t below = __riscv_vmacc(above, stride, __riscv_vminu(down, 1, count), count);
    levels step = __riscv_vsub(across(src->data, below, weights, count), upper, bytes);
    texels doubled = __riscv_vreinterpret_u8m4(__riscv_vmul(down, 0x02020202, count));
    vuint16m8_t shares = __riscv_vwmulu(doubled, 1 << (DOWN_SHIFT - 1), bytes);
    step = __riscv_vsmul(step, __riscv_vreinterpret_i16m8(shares), NEAREST, bytes);
    return rounded(__riscv_vadd(upper, step, bytes), splat_alpha(src->alpha), bytes);
}

INLINE vint32m4_t load_shifts(struct rows shifts, size_t x, int y, size_t count) {
    return __riscv_vreinterpret_i32m4(load_pixels(row_at(shifts, y), x, count));
}

static void add_fringe(uint32_t *to, const struct texture *src, const struct warp *map, size_t x,
                       int y, size_t count) {
    vint32m4_t green = load_shifts(map->shifts, x, y, count);
    vbool8_t strays =
        __riscv_vmor(__riscv_vmsne(load_shifts(map->red, x, y, count), green, count),
                     __riscv_vmsne(load_shifts(map->blue, x, y, count), green, count), count);
    if (__riscv_vfirst(strays, count) >= 0) {
        texels red = warp_run(src, map, x, y, load_shifts(map->red, x, y, count), count);
        texels blue = warp_run(src, map, x, y, load_shifts(map->blue, x, y, count), count);
        merge_into(to, __riscv_vreinterpret_u32m4(red), __riscv_vreinterpret_u32m4(blue), count);
    }
}

static void warp(uint32_t *dst, const struct texture *src, const struct warp *map, int width,
                 int height) {
    if (!has_pairs(src)) {
        pel_scalar_warp(dst, src, map, width, height);
        return;
    }
    const struct texture texture = *src;
    const struct warp own = *map;
    for (int y = 0; y < height; y++, dst += width) {
        EACH_RUN(e32m4, width, {
            __riscv_vse8(
                (uint8_t *)(dst + x),
                warp_run(&texture, &own, x, y, load_shifts(own.shifts, x, y, count), count),
                count * 4);
            if (own.red.data) {
                add_fringe(dst + x, src, map, x, y, count);
            }
        });
    }
}

static void mix_rows(struct rows dst, struct rows src, const struct row_mix *mixes, int32_t origin,
                     uint32_t alpha, int width, int height) {
    for (int y = 0; y < height; y++) {
        const struct row_mix *mix = &mixes[y];
        const int rows = mix->count;
        const uint8_t last_weight = mix->weights[rows - 1] + (rows % 2 ? mix->weights[rows] : 0);
        EACH_RUN(e32m4, width, {
            size_t bytes = count * 4;
            const uint8_t *row = row_at(src, mix->first - origin + rows - 1) + x * 4;
            vuint16m8_t sums = __riscv_vwmulu(__riscv_vle8_v_u8m4(row, bytes), last_weight, bytes);
            for (int i = rows - 2; i >= 0; i--) {
                row -= src.stride;
                sums =
                    __riscv_vwmaccu(sums, mix->weights[i], __riscv_vle8_v_u8m4(row, bytes), bytes);
            }
            vuint32m4_t pixels =
                __riscv_vreinterpret_u32m4(__riscv_vnclipu(sums, POSITION_BITS, NEAREST, bytes));
            store_pixels(row_at(dst, y), x, __riscv_vor(pixels, alpha, count), count);
        });
    }
}

void pel_rvv_sample_init(struct kernels *kernels) {
    kernels->ramp = ramp;
    kernels->resample = resample;
    kernels->resample_nearest = resample_nearest;
    kernels->mix_rows = mix_rows;
    kernels->warp = warp;
}
