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
    if (alpha) {
        vuint32m8_t pixels = __riscv_vor(__riscv_vreinterpret_u32m8(bytes), alpha, count);
        bytes = __riscv_vreinterpret_u8m8(pixels);
    }
    __riscv_vse8(to, bytes, count * 4);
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
        EACH_RUN(e32m8, width, copy_run(to + x * 4, from + x * 4, alpha, count));
    }
}

INLINE channel add_rest(channel top, channel below, channel rest, size_t count) {
    return __riscv_vsaddu(scale(below, rest, count), top, count);
}

INLINE channels laid_over(channels top, channels below, size_t count) {
    channel rest = __riscv_vnot(ALPHA(top), count);
    return __riscv_vcreate_v_u8m2x4(add_rest(BLUE(top), BLUE(below), rest, count),
                                    add_rest(GREEN(top), GREEN(below), rest, count),
                                    add_rest(RED(top), RED(below), rest, count),
                                    add_rest(ALPHA(top), ALPHA(below), rest, count));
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
    channels below = scaled(load_run(dst, run), __riscv_vnot(alpha, run.count), run.count);
    store_run(dst, run, __riscv_vset(below, 3, __riscv_vsaddu(ALPHA(below), alpha, run.count)));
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

static void over(struct rows dst, struct rows src, struct rows mask, uint8_t opacity, int width,
                 int height) {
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
