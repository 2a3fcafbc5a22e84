/* Scaling and warping. Texels come by indexed loads of whole pixels: unlike a permute's, their cost
 * does not grow with the register group, and they serve every scale and order. */
#include "kernels/riscv/rvv.h"
#include "kernels/riscv/walk.h"
#include "kernels/scalar/scalar.h"

enum {
    /* A block that is no wider is sampled along its columns, which fills the lanes. */
    WIDEST_IN_COLUMNS = 4,
    RAMP_SHIFT = RAMP_BITS - POSITION_BITS,
    DOWN_SHIFT = 15 - POSITION_BITS
};

/* The channels of a run of e32m4 pixels in their own order, as bytes and in 1/128 level. */
typedef vuint8m4_t texels;
typedef vint16m8_t levels;

static void ramp(int32_t *out, int64_t start, int64_t step, int32_t last, int32_t keep, int total) {
    /* Most ramps fit 32 bits with their fractions. */
    if (start >= INT32_MIN && step <= INT32_MAX && start + total * step <= INT32_MAX) {
        EACH_RUN(e32m2, total, {
            vint32m2_t places = __riscv_vreinterpret_i32m2(__riscv_vid_v_u32m2(count));
            places = __riscv_vmul(places, (int32_t)step, count);
            places = __riscv_vadd(places, (int32_t)(start + (int64_t)x * step), count);
            places = __riscv_vmax(__riscv_vsra(places, RAMP_SHIFT, count), 0, count);
            __riscv_vse32(out + x, __riscv_vand(__riscv_vmin(places, last, count), keep, count),
                          count);
        });
        return;
    }
    EACH_RUN(e64m4, total, {
        vint64m4_t places = __riscv_vreinterpret_i64m4(__riscv_vid_v_u64m4(count));
        places = __riscv_vadd(__riscv_vmul(places, step, count), start + (int64_t)x * step, count);
        vint32m2_t positions = __riscv_vnclip(places, RAMP_SHIFT, __RISCV_VXRM_RDN, count);
        positions = __riscv_vmin(__riscv_vmax(positions, 0, count), last, count);
        __riscv_vse32(out + x, __riscv_vand(positions, keep, count), count);
    });
}

INLINE texels texels_at(const uint8_t *base, vuint32m4_t offsets, size_t count) {
    return __riscv_vreinterpret_u8m4(
        __riscv_vluxei32((const uint32_t *)(const void *)base, offsets, count));
}

/* Blends the texel at each byte offset with the next, whose share is the weight. */
INLINE levels across(const uint8_t *base, vuint32m4_t offsets, texels weights, size_t count) {
    texels left = texels_at(base, offsets, count);
    texels right = texels_at(base + 4, offsets, count);
    size_t bytes = count * 4;
    vuint16m8_t sum = __riscv_vwmulu(left, __riscv_vrsub(weights, POSITION_ONE, bytes), bytes);
    return __riscv_vreinterpret_i16m8(__riscv_vwmaccu(sum, right, weights, bytes));
}

INLINE texels rounded(levels sum, uint32_t alpha, size_t count) {
    texels result =
        __riscv_vnclipu(__riscv_vreinterpret_u16m8(sum), POSITION_BITS, NEAREST, count * 4);
    if (alpha == 0) {
        return result;
    }
    return __riscv_vreinterpret_u8m4(__riscv_vor(__riscv_vreinterpret_u32m4(result), alpha, count));
}

/* The left texel of each position, which always has another to its right. */
INLINE vuint32m4_t lefts_of(vuint32m4_t positions, const struct texture *src, size_t count) {
    return __riscv_vminu(__riscv_vsrl(positions, POSITION_BITS, count), src->width - 2, count);
}

INLINE vuint32m4_t weights_of(vuint32m4_t positions, vuint32m4_t lefts, size_t count) {
    return __riscv_vmul(__riscv_vnmsac(positions, POSITION_ONE, lefts, count), 0x01010101, count);
}

/* Bilinear samples at a position for each lane. */
INLINE texels sample_run(const struct texture *src, vuint32m4_t xs, vuint32m4_t ys, size_t count) {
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
    return rounded(__riscv_vadd(upper, step, bytes), src->alpha, count);
}

static void resample_in_columns(struct rows dst, const struct texture *src, const int32_t *xs,
                                const int32_t *ys, int width, int height) {
    const struct texture own = *src;
    for (int column = 0; column < width; column++) {
        EACH_RUN(e32m4, height, {
            texels pixels =
                sample_run(&own, __riscv_vmv_v_x_u32m4((uint32_t)xs[column], count),
                           __riscv_vle32_v_u32m4((const uint32_t *)ys + x, count), count);
            __riscv_vsse32((uint32_t *)(void *)rows_from(dst, column, (int)x).data, dst.stride,
                           __riscv_vreinterpret_u32m4(pixels), count);
        });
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
    bool rows_differ = ys[height - 1] != ys[0];
    bool aligned = words_aligned(dst.data, dst.stride);
    bool offsets_fit = src->stride >= 0 && src->stride * src->height <= INT32_MAX;
    if (aligned && offsets_fit && width <= WIDEST_IN_COLUMNS && height > 4 * width && rows_differ) {
        resample_in_columns(dst, src, xs, ys, width, height);
    } else {
        pel_rvv_resample_in_walks(dst, src, xs, ys, width, height);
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

/* The place of the texture's first texel. */
INLINE int32_t first_place(const struct warp_axis *axis) {
    return (POSITION_ONE / 2 + axis->origin) * (1 << axis->level);
}

/* As pel_warp_position, for offsets from that place. Few runs are mirrored or clamped, and to tell
 * costs half as much. */
INLINE vuint32m4_t warp_positions(const struct warp_axis *axis, vint32m4_t offsets, size_t count) {
    const int32_t start = POSITION_ONE / 2 + axis->origin;
    const int32_t plain = max_int(min_int(axis->last, (axis->extent >> axis->level) - start), 0);
    vint32m4_t positions = __riscv_vsra(offsets, (size_t)axis->level, count);
    vbool8_t outside =
        __riscv_vmsgeu(__riscv_vreinterpret_u32m4(positions), (uint32_t)plain, count);
    if (__builtin_expect(__riscv_vfirst(outside, count) >= 0, 0)) {
        vint32m4_t places = __riscv_vadd(offsets, first_place(axis), count);
        places = __riscv_vmax(places, __riscv_vneg(places, count), count);
        places = __riscv_vmin(places, __riscv_vrsub(places, 2 * axis->extent, count), count);
        places = __riscv_vsub(__riscv_vsra(places, (size_t)axis->level, count), start, count);
        positions = __riscv_vmin(__riscv_vmax(places, 0, count), axis->last, count);
    }
    return __riscv_vreinterpret_u32m4(positions);
}

/* A run of a warp's row. */
struct warp_run {
    const struct texture *src;
    const struct warp *map;
    size_t x;
    int y;
    size_t count;
};

INLINE vuint32m4_t load_shifts(struct warp_run run, struct rows shifts) {
    return load_pixels(row_at(shifts, run.y), run.x, run.count);
}

INLINE vint16m2_t shift_part(vuint32m4_t shifts, size_t axis, size_t count) {
    return __riscv_vreinterpret_i16m2(__riscv_vnsrl(shifts, 16 * axis, count));
}

INLINE vuint32m4_t positions_across(struct warp_run run, vuint32m4_t shifts) {
    vint32m4_t places = __riscv_vle32_v_i32m4(run.map->xs + run.x, run.count);
    places = __riscv_vwmacc(places, 1 << (POSITION_BITS - SHIFT_BITS),
                            shift_part(shifts, 0, run.count), run.count);
    return warp_positions(&run.map->x, __riscv_vsub(places, first_place(&run.map->x), run.count),
                          run.count);
}

INLINE vuint32m4_t positions_down(struct warp_run run, vuint32m4_t shifts) {
    vint32m4_t places = __riscv_vwmul(shift_part(shifts, 1, run.count),
                                      1 << (POSITION_BITS - SHIFT_BITS), run.count);
    int32_t offset = run.map->ys[run.y] - first_place(&run.map->y);
    return warp_positions(&run.map->y, __riscv_vadd(places, offset, run.count), run.count);
}

INLINE vint16m2_t channel_across(const uint8_t *base, vuint32m4_t offsets, vuint8m1_t weights,
                                 size_t count) {
    vuint16m2_t sum = __riscv_vwmulu(__riscv_vluxei32(base, offsets, count),
                                     __riscv_vrsub(weights, POSITION_ONE, count), count);
    return __riscv_vreinterpret_i16m2(
        __riscv_vwmaccu(sum, __riscv_vluxei32(base + 4, offsets, count), weights, count));
}

/* Samples one channel again at its own displacements, and alpha unless the run is `opaque`. */
INLINE void add_fringe(uint32_t *to, struct warp_run run, vuint32m4_t shifts, int own_byte,
                       bool opaque) {
    const size_t count = run.count;
    const uint32_t stride = (uint32_t)run.src->stride;
    vuint32m4_t xs = positions_across(run, shifts);
    vuint32m4_t ys = positions_down(run, shifts);
    vuint32m4_t lefts = lefts_of(xs, run.src, count);
    vuint8m1_t weights = __riscv_vncvt_x(
        __riscv_vncvt_x(__riscv_vnmsac(xs, POSITION_ONE, lefts, count), count), count);
    vuint32m4_t above = __riscv_vmacc(__riscv_vsll(lefts, 2, count), stride,
                                      __riscv_vsrl(ys, POSITION_BITS, count), count);
    vuint16m2_t down = __riscv_vand(__riscv_vncvt_x(ys, count), POSITION_ONE - 1, count);
    vuint32m4_t below = __riscv_vadd_mu(__riscv_vmsne(down, 0, count), above, above, stride, count);
    vint16m2_t shares = __riscv_vreinterpret_i16m2(__riscv_vsll(down, DOWN_SHIFT, count));
    for (int byte = own_byte; byte < 4; byte = opaque || byte == 3 ? 4 : 3) {
        vint16m2_t upper = channel_across(run.src->data + byte, above, weights, count);
        vint16m2_t lower = channel_across(run.src->data + byte, below, weights, count);
        vint16m2_t step = __riscv_vsmul(__riscv_vsub(lower, upper, count), shares, NEAREST, count);
        vuint8m1_t values =
            __riscv_vnclipu(__riscv_vreinterpret_u16m2(__riscv_vadd(upper, step, count)),
                            POSITION_BITS, NEAREST, count);
        uint8_t *bytes = (uint8_t *)to + byte;
        if (byte == 3) {
            values = __riscv_vmaxu(values, __riscv_vlse8_v_u8m1(bytes, 4, count), count);
        }
        __riscv_vsse8(bytes, 4, values, count);
    }
}

INLINE void warp_pixels(uint32_t *to, struct warp_run run) {
    const size_t count = run.count;
    vuint32m4_t shifts = load_shifts(run, run.map->shifts);
    vuint32m4_t pixels = __riscv_vreinterpret_u32m4(
        sample_run(run.src, positions_across(run, shifts), positions_down(run, shifts), count));
    __riscv_vse32(to, pixels, count);
    if (!run.map->red.data) {
        return;
    }
    bool opaque = __riscv_vfirst(__riscv_vmsltu(pixels, OPAQUE_ALPHA, count), count) < 0;
    shifts = load_shifts(run, run.map->shifts);
    vuint32m4_t red = load_shifts(run, run.map->red);
    vuint32m4_t blue = load_shifts(run, run.map->blue);
    vbool8_t strays =
        __riscv_vmor(__riscv_vmsne(red, shifts, count), __riscv_vmsne(blue, shifts, count), count);
    if (__riscv_vfirst(strays, count) >= 0) {
        add_fringe(to, run, red, 2, opaque);
        add_fringe(to, run, load_shifts(run, run.map->blue), 0, opaque);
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
        EACH_RUN(e32m4, width,
                 warp_pixels(dst + x, (struct warp_run){&texture, &own, x, y, count}));
    }
}

/* Stores the samples at places whose coordinates are in sixteenths of a texel. */
INLINE void gather_run(uint8_t *row, size_t x, const struct texture *src, vuint32m4_t xs,
                       vuint32m4_t ys, size_t count) {
    const size_t gain = POSITION_BITS - SHIFT_BITS;
    texels samples =
        sample_run(src, __riscv_vsll(xs, gain, count), __riscv_vsll(ys, gain, count), count);
    store_pixels(row, x, __riscv_vreinterpret_u32m4(samples), count);
}

static void gather(struct rows dst, const struct texture *src, const uint32_t *places, int width,
                   int height) {
    if (!has_pairs(src)) {
        pel_scalar_gather(dst, src, places, width, height);
        return;
    }
    const struct texture texture = *src;
    for (int y = 0; y < height; y++, places += width) {
        EACH_RUN(e32m4, width, {
            vuint32m4_t both = __riscv_vle32_v_u32m4(places + x, count);
            gather_run(row_at(dst, y), x, &texture, __riscv_vand(both, 0xffff, count),
                       __riscv_vsrl(both, 16, count), count);
        });
    }
}

INLINE vuint32m4_t affine_run(const struct affine_steps *steps, int axis, size_t x, int y,
                              size_t count) {
    vuint32m4_t run =
        __riscv_vmul(__riscv_vid_v_u32m4(count), (uint32_t)steps->across[axis], count);
    return __riscv_vsrl(__riscv_vadd(run, affine_step(steps, axis, (int)x, y), count), 16, count);
}

static void gather_affine(struct rows dst, const struct texture *src,
                          const struct affine_steps *steps, int width, int height) {
    if (!has_pairs(src)) {
        pel_scalar_gather_affine(dst, src, steps, width, height);
        return;
    }
    const struct texture texture = *src;
    const struct affine_steps own = *steps;
    for (int y = 0; y < height; y++) {
        EACH_RUN(e32m4, width,
                 gather_run(row_at(dst, y), x, &texture, affine_run(&own, 0, x, y, count),
                            affine_run(&own, 1, x, y, count), count));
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
    kernels->gather = gather;
    kernels->gather_affine = gather_affine;
}
