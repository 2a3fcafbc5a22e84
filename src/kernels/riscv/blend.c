/* Filling, copying and blending. */
#include "kernels/riscv/rvv.h"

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

INLINE void lay_over(uint8_t *row, size_t x, channels top, size_t count) {
    __riscv_vsseg4e8(row + x * 4, laid_over(top, load_channels(row, x, count), count), count);
}

INLINE channel weights_at(const uint8_t *mask, uint8_t opacity, size_t x, size_t count) {
    return mask ? load_channel(mask, x, count) : splat_channel(opacity, count);
}

static void over(struct rows dst, struct rows src, struct rows mask, uint8_t opacity, int width,
                 int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *from = row_at(src, y);
        const uint8_t *weights = mask.data ? row_at(mask, y) : NULL;
        if (!weights && opacity == 255) {
            EACH_RUN(e8m2, width, lay_over(to, x, load_channels(from, x, count), count));
            continue;
        }
        EACH_RUN(e8m2, width, {
            channel weight = weights_at(weights, opacity, x, count);
            lay_over(to, x, scaled(load_channels(from, x, count), weight, count), count);
        });
    }
}

INLINE channels splat_channels(uint32_t color, size_t count) {
    return __riscv_vcreate_v_u8m2x4(splat_channel(color, count), splat_channel(color >> 8, count),
                                    splat_channel(color >> 16, count),
                                    splat_channel(color >> 24, count));
}

INLINE void lay_black(uint8_t *row, size_t x, channel alpha, size_t count) {
    channels below = scaled(load_channels(row, x, count), __riscv_vnot(alpha, count), count);
    store_channels(row, x, BLUE(below), GREEN(below), RED(below),
                   __riscv_vsaddu(ALPHA(below), alpha, count), count);
}

static void over_color(struct rows dst, uint32_t color, struct rows mask, int width, int height) {
    channels colors = splat_channels(color, __riscv_vsetvlmax_e8m2());
    for (int y = 0; y < height; y++) {
        uint8_t *to = row_at(dst, y);
        const uint8_t *weights = mask.data ? row_at(mask, y) : NULL;
        if (!weights) {
            EACH_RUN(e8m2, width, lay_over(to, x, colors, count));
        } else if (color & ~OPAQUE_ALPHA) {
            EACH_RUN(
                e8m2, width,
                lay_over(to, x, scaled(colors, load_channel(weights, x, count), count), count));
        } else {
            EACH_RUN(e8m2, width, {
                channel alpha = scale(ALPHA(colors), load_channel(weights, x, count), count);
                lay_black(to, x, alpha, count);
            });
        }
    }
}

INLINE channel mixed(channel from, channel to, channel weight, size_t count) {
    vuint16m4_t sum = __riscv_vwmulu(from, __riscv_vnot(weight, count), count);
    return divide_255(__riscv_vwmaccu(sum, to, weight, count), count);
}

static void mix(struct rows dst, struct rows from, struct rows to, struct rows mask,
                uint8_t opacity, int width, int height) {
    for (int y = 0; y < height; y++) {
        const uint8_t *weights = mask.data ? row_at(mask, y) : NULL;
        EACH_RUN(e8m2, width, {
            channel weight = weights_at(weights, opacity, x, count);
            channels a = load_channels(row_at(from, y), x, count);
            channels b = load_channels(row_at(to, y), x, count);
            store_channels(row_at(dst, y), x, mixed(BLUE(a), BLUE(b), weight, count),
                           mixed(GREEN(a), GREEN(b), weight, count),
                           mixed(RED(a), RED(b), weight, count),
                           mixed(ALPHA(a), ALPHA(b), weight, count), count);
        });
    }
}

void pel_rvv_blend_init(struct kernels *kernels) {
    kernels->fill = fill;
    kernels->copy = copy;
    kernels->over = over;
    kernels->over_color = over_color;
    kernels->mix = mix;
}
