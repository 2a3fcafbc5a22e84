/* Filling, copying and blending. */
#include "kernels/riscv/rvv.h"

enum {
    /* Blocks as narrow as a border's would leave most lanes idle, so they are walked in columns. */
    WIDEST_IN_COLUMNS = 6
};

/* Where a run starts, and which way it goes. */
struct run {
    ptrdiff_t x, y;
    size_t count;
    bool down;
};

/* Runs a statement for each `run` of a block. */
#define EACH_IN_ROWS(width, height, ...)                                                           \
    for (int y = 0; y < (height); y++) {                                                           \
        EACH_RUN(e8m2, width, {                                                                    \
            const struct run run = {(ptrdiff_t)x, y, count, false};                                \
            __VA_ARGS__;                                                                           \
        });                                                                                        \
    }

#define EACH_IN_COLUMNS(width, height, ...)                                                        \
    EACH_RUN(e8m2, height, {                                                                       \
        for (int column = 0; column < (width); column++) {                                         \
            const struct run run = {column, (ptrdiff_t)x, count, true};                            \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    })

#define EACH_IN_BLOCK(width, height, ...)                                                          \
    do {                                                                                           \
        if (in_columns(width, height)) {                                                           \
            EACH_IN_COLUMNS(width, height, __VA_ARGS__);                                           \
        } else {                                                                                   \
            EACH_IN_ROWS(width, height, __VA_ARGS__);                                              \
        }                                                                                          \
    } while (0)

INLINE bool in_columns(int width, int height) {
    return width <= WIDEST_IN_COLUMNS && height > 2 * width;
}

INLINE uint8_t *start_of(struct rows rows, struct run run, ptrdiff_t size) {
    return rows.data + run.y * rows.stride + run.x * size;
}

INLINE channels load_run(struct rows rows, struct run run) {
    const uint8_t *from = start_of(rows, run, 4);
    return run.down ? __riscv_vlsseg4e8_v_u8m2x4(from, rows.stride, run.count)
                    : load_channels(from, 0, run.count);
}

INLINE void store_run(struct rows rows, struct run run, channels pixels) {
    if (run.down) {
        __riscv_vssseg4e8(start_of(rows, run, 4), rows.stride, pixels, run.count);
    } else {
        __riscv_vsseg4e8(start_of(rows, run, 4), pixels, run.count);
    }
}

INLINE channel load_mask(struct rows mask, struct run run) {
    const uint8_t *from = start_of(mask, run, 1);
    return run.down ? __riscv_vlse8_v_u8m2(from, mask.stride, run.count)
                    : load_channel(from, 0, run.count);
}

INLINE channel load_weights(struct rows mask, uint8_t opacity, struct run run) {
    return mask.data ? load_mask(mask, run) : splat_channel(opacity, run.count);
}

static void fill(struct rows dst, uint32_t color, int width, int height) {
    vuint32m4_t colors = __riscv_vmv_v_x_u32m4(color, __riscv_vsetvlmax_e32m4());
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        EACH_RUN(e32m4, width, store_pixels(to, x, colors, count));
    }
}

INLINE void copy_run(uint8_t *to, const uint8_t *from, uint32_t alpha, size_t count) {
    vuint8m8_t bytes = __riscv_vle8_v_u8m8(from, count * 4);
    vuint32m8_t pixels = __riscv_vor(__riscv_vreinterpret_u32m8(bytes), alpha, count);
    __riscv_vse8(to, __riscv_vreinterpret_u8m8(pixels), count * 4);
}

static void copy(struct rows dst, struct rows src, uint32_t alpha, int width, int height) {
    if (in_columns(width, height)) {
        EACH_IN_COLUMNS(width, height, {
            channels pixels = load_run(src, run);
            channel alphas = __riscv_vor(ALPHA(pixels), alpha >> 24, count);
            store_run(dst, run, __riscv_vset(pixels, 3, alphas));
        });
        return;
    }
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        if (alpha) {
            EACH_RUN(e32m8, width, copy_run(to + x * 4, from + x * 4, alpha, count));
        } else {
            EACH_RUN(e8m8, width * 4,
                     __riscv_vse8(to + x, __riscv_vle8_v_u8m8(from + x, count), count));
        }
    }
}

INLINE channel add_rest(channel top, channel below, channel rest, size_t count) {
    return __riscv_vsaddu(scale(below, rest, count), top, count);
}

/* Whatever is laid over an opaque pixel leaves it so, and most runs are opaque. */
INLINE channel alpha_over(channel top, channel below, channel rest, size_t count) {
    bool opaque = __riscv_vfirst(__riscv_vmsne(below, 255, count), count) < 0;
    return opaque ? below : add_rest(top, below, rest, count);
}

INLINE channels laid_over(channels top, channels below, size_t count) {
    channel rest = __riscv_vnot(ALPHA(top), count);
    return __riscv_vcreate_v_u8m2x4(add_rest(BLUE(top), BLUE(below), rest, count),
                                    add_rest(GREEN(top), GREEN(below), rest, count),
                                    add_rest(RED(top), RED(below), rest, count),
                                    alpha_over(ALPHA(top), ALPHA(below), rest, count));
}

INLINE channels scaled(channels pixels, channel weights, size_t count) {
    return __riscv_vcreate_v_u8m2x4(
        scale(BLUE(pixels), weights, count), scale(GREEN(pixels), weights, count),
        scale(RED(pixels), weights, count), scale(ALPHA(pixels), weights, count));
}

INLINE void lay_over(struct rows dst, struct run run, channels top) {
    store_run(dst, run, laid_over(top, load_run(dst, run), run.count));
}

INLINE void lay_black(struct rows dst, struct run run, channel alpha) {
    const size_t count = run.count;
    channels below = load_run(dst, run);
    channel rest = __riscv_vnot(alpha, count);
    store_run(dst, run,
              __riscv_vcreate_v_u8m2x4(
                  scale(BLUE(below), rest, count), scale(GREEN(below), rest, count),
                  scale(RED(below), rest, count), alpha_over(alpha, ALPHA(below), rest, count)));
}

INLINE bool all_black(channels pixels, size_t count) {
    channel any = __riscv_vor(__riscv_vor(BLUE(pixels), GREEN(pixels), count), RED(pixels), count);
    return __riscv_vfirst(__riscv_vmsne(any, 0, count), count) < 0;
}

/* Most of what is faded is shadow, which has only an alpha to scale. */
INLINE void lay_scaled(struct rows dst, struct run run, channels top, channel weights) {
    if (all_black(top, run.count)) {
        lay_black(dst, run, scale(ALPHA(top), weights, run.count));
    } else {
        lay_over(dst, run, scaled(top, weights, run.count));
    }
}

/* As `scale`, in half the registers. */
INLINE vuint8m1_t scale_short(vuint8m1_t value, vuint8m1_t weight, size_t count) {
    vuint16m2_t product = __riscv_vwmulu(value, weight, count);
    vuint8m1_t estimate = __riscv_vnclipu(product, 8, NEAREST, count);
    return __riscv_vnclipu(__riscv_vwaddu_wv(product, estimate, count), 8, NEAREST, count);
}

/* A row of a shadow between two cards fits one register a channel, and then costs half as much.
 * Returns false, having drawn nothing, unless all of it is black. */
INLINE bool lay_short_shadow(uint8_t *to, const uint8_t *from, uint8_t opacity, size_t count) {
    vuint8m1x4_t top = __riscv_vlseg4e8_v_u8m1x4(from, count);
    vuint8m1_t any = __riscv_vor(__riscv_vget_u8m1(top, 0), __riscv_vget_u8m1(top, 1), count);
    any = __riscv_vor(any, __riscv_vget_u8m1(top, 2), count);
    if (__riscv_vfirst(__riscv_vmsne(any, 0, count), count) >= 0) {
        return false;
    }
    vuint8m1_t alpha =
        scale_short(__riscv_vget_u8m1(top, 3), __riscv_vmv_v_x_u8m1(opacity, count), count);
    vuint8m1_t rest = __riscv_vnot(alpha, count);
    vuint8m1x4_t below = __riscv_vlseg4e8_v_u8m1x4(to, count);
    __riscv_vsseg4e8(
        to,
        __riscv_vcreate_v_u8m1x4(
            scale_short(__riscv_vget_u8m1(below, 0), rest, count),
            scale_short(__riscv_vget_u8m1(below, 1), rest, count),
            scale_short(__riscv_vget_u8m1(below, 2), rest, count),
            __riscv_vsaddu(scale_short(__riscv_vget_u8m1(below, 3), rest, count), alpha, count)),
        count);
    return true;
}

static void over(struct rows dst, struct rows src, struct rows mask, uint8_t opacity, int width,
                 int height) {
    if (!mask.data && !in_columns(width, height) && (size_t)width <= __riscv_vsetvlmax_e8m1()) {
        while (lay_short_shadow(dst.data, src.data, opacity, (size_t)width)) {
            if (--height == 0) {
                return;
            }
            dst.data += dst.stride;
            src.data += src.stride;
        }
    }
    if (!mask.data && opacity == 255) {
        EACH_IN_BLOCK(width, height, lay_over(dst, run, load_run(src, run)));
    } else {
        EACH_IN_BLOCK(width, height,
                      lay_scaled(dst, run, load_run(src, run), load_weights(mask, opacity, run)));
    }
}

INLINE channels splat_channels(uint32_t color, size_t count) {
    return __riscv_vcreate_v_u8m2x4(splat_channel(color, count), splat_channel(color >> 8, count),
                                    splat_channel(color >> 16, count),
                                    splat_channel(color >> 24, count));
}

static void over_color(struct rows dst, uint32_t color, struct rows mask, int width, int height) {
    channels colors = splat_channels(color, __riscv_vsetvlmax_e8m2());
    if (!mask.data) {
        EACH_IN_BLOCK(width, height, lay_over(dst, run, colors));
    } else if (color & ~OPAQUE_ALPHA) {
        EACH_IN_BLOCK(width, height,
                      lay_over(dst, run, scaled(colors, load_mask(mask, run), count)));
    } else {
        EACH_IN_BLOCK(width, height,
                      lay_black(dst, run, scale(ALPHA(colors), load_mask(mask, run), count)));
    }
}

INLINE channel mixed(channel from, channel to, channel weight, size_t count) {
    vuint16m4_t sum = __riscv_vwmulu(from, __riscv_vnot(weight, count), count);
    return divide_255(__riscv_vwmaccu(sum, to, weight, count), count);
}

static void mix(struct rows dst, struct rows from, struct rows to, struct rows mask,
                uint8_t opacity, int width, int height) {
    EACH_IN_BLOCK(width, height, {
        channel weight = load_weights(mask, opacity, run);
        channels a = load_run(from, run);
        channels b = load_run(to, run);
        store_run(dst, run,
                  __riscv_vcreate_v_u8m2x4(mixed(BLUE(a), BLUE(b), weight, count),
                                           mixed(GREEN(a), GREEN(b), weight, count),
                                           mixed(RED(a), RED(b), weight, count),
                                           mixed(ALPHA(a), ALPHA(b), weight, count)));
    });
}

void pel_rvv_blend_init(struct kernels *kernels) {
    kernels->fill = fill;
    kernels->copy = copy;
    kernels->over = over;
    kernels->over_color = over_color;
    kernels->mix = mix;
}
