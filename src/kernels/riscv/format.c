/* Orientation, and conversions between pixel formats. */
#include "kernels/riscv/rvv.h"
#include "kernels/scalar/scalar.h"

static void mirror(struct rows dst, struct rows src, int width, int height) {
    for (int y = 0; y < height; y++) {
        EACH_RUN(e32m2, width, {
            const uint8_t *from = row_at(src, y) + (width - x - count) * 4;
            vuint32m2_t pixels = __riscv_vreinterpret_u32m2(__riscv_vle8_v_u8m2(from, count * 4));
            vuint32m2_t lanes = __riscv_vrsub(__riscv_vid_v_u32m2(count), count - 1, count);
            pixels = __riscv_vrgather(pixels, lanes, count);
            __riscv_vse8(row_at(dst, y) + x * 4, __riscv_vreinterpret_u8m2(pixels), count * 4);
        });
    }
}

/* A few source rows at a time, so that their cache lines serve every column that they hold. */
static void transpose(struct rows dst, struct rows src, int width, int height) {
    if (!words_aligned(src.data, src.stride) || !words_aligned(dst.data, dst.stride)) {
        pel_scalar_transpose(dst, src, width, height);
        return;
    }
    EACH_RUN(e32m4, height, {
        const uint32_t *from = (const void *)row_at(src, (int)x);
        for (int column = 0; column < width; column++) {
            uint32_t *to = (void *)row_at(dst, column);
            __riscv_vse32(to + x, __riscv_vlse32_v_u32m4(from + column, src.stride, count), count);
        }
    });
}

static void swap_red_blue(struct rows dst, struct rows src, uint32_t alpha, int width, int height) {
    for (int y = 0; y < height; y++) {
        EACH_RUN(e8m2, width, {
            channels in = load_channels(row_at(src, y), x, count);
            store_channels(row_at(dst, y), x, RED(in), GREEN(in), BLUE(in),
                           __riscv_vor(ALPHA(in), alpha >> 24, count), count);
        });
    }
}

static void premultiply(struct rows dst, struct rows src, int width, int height) {
    for (int y = 0; y < height; y++) {
        EACH_RUN(e8m2, width, {
            channels in = load_channels(row_at(src, y), x, count);
            channel alpha = ALPHA(in);
            store_channels(row_at(dst, y), x, scale(BLUE(in), alpha, count),
                           scale(GREEN(in), alpha, count), scale(RED(in), alpha, count), alpha,
                           count);
        });
    }
}

INLINE channel straightened(channel value, channel alpha, size_t count) {
    vuint16m4_t product = __riscv_vwmulu(__riscv_vminu(value, alpha, count), 255, count);
    product = __riscv_vwaddu_wv(product, __riscv_vsrl(alpha, 1, count), count);
    vuint16m4_t divisor = __riscv_vzext_vf2(__riscv_vmaxu(alpha, 1, count), count);
    return __riscv_vncvt_x(__riscv_vdivu(product, divisor, count), count);
}

static void unpremultiply(struct rows dst, struct rows src, int width, int height) {
    for (int y = 0; y < height; y++) {
        EACH_RUN(e8m2, width, {
            channels in = load_channels(row_at(src, y), x, count);
            channel alpha = ALPHA(in);
            store_channels(row_at(dst, y), x, straightened(BLUE(in), alpha, count),
                           straightened(GREEN(in), alpha, count),
                           straightened(RED(in), alpha, count), alpha, count);
        });
    }
}

static void load_888(struct rows dst, struct rows src, bool swap, int width, int height) {
    for (int y = 0; y < height; y++) {
        EACH_RUN(e8m2, width, {
            vuint8m2x3_t in = __riscv_vlseg3e8_v_u8m2x3(row_at(src, y) + x * 3, count);
            store_channels(row_at(dst, y), x, swap ? RED(in) : BLUE(in), GREEN(in),
                           swap ? BLUE(in) : RED(in), splat_channel(255, count), count);
        });
    }
}

static void store_888(struct rows dst, struct rows src, bool swap, int width, int height) {
    for (int y = 0; y < height; y++) {
        EACH_RUN(e8m2, width, {
            channels in = load_channels(row_at(src, y), x, count);
            vuint8m2x3_t out = __riscv_vcreate_v_u8m2x3(swap ? RED(in) : BLUE(in), GREEN(in),
                                                        swap ? BLUE(in) : RED(in));
            __riscv_vsseg3e8(row_at(dst, y) + x * 3, out, count);
        });
    }
}

/* Repeats the top `bits` of a byte in the rest of it. */
INLINE channel widened(channel top, int bits, size_t count) {
    top = __riscv_vand(top, (uint8_t)(0xff00 >> bits), count);
    return __riscv_vor(top, __riscv_vsrl(top, bits, count), count);
}

static void load_565(struct rows dst, struct rows src, bool swap, int width, int height) {
    for (int y = 0; y < height; y++) {
        EACH_RUN(e8m2, width, {
            vuint8m2x2_t bytes = __riscv_vlseg2e8_v_u8m2x2(row_at(src, y) + x * 2, count);
            channel low = swap ? __riscv_vget_u8m2(bytes, 1) : __riscv_vget_u8m2(bytes, 0);
            channel high = swap ? __riscv_vget_u8m2(bytes, 0) : __riscv_vget_u8m2(bytes, 1);
            channel green = __riscv_vmacc(__riscv_vsrl(low, 3, count), 32, high, count);
            store_channels(row_at(dst, y), x, widened(__riscv_vsll(low, 3, count), 5, count),
                           widened(green, 6, count), widened(high, 5, count),
                           splat_channel(255, count), count);
        });
    }
}

/* With one more than the specification's bias, since a * 257 / 65536 is (a - 1) / 255. */
INLINE vuint16m4_t dither_bias(channel thresholds, uint8_t range, uint8_t least, size_t count) {
    return __riscv_vwaddu_vx(__riscv_vmulhu(thresholds, range, count), least + 1, count);
}

INLINE void narrow_565(uint8_t *to, channels in, vuint16m4_t bias5, vuint16m4_t bias6, bool swap,
                       size_t count) {
    vuint16m4_t blue = __riscv_vwmaccu(bias5, 31, BLUE(in), count);
    vuint16m4_t green = __riscv_vwmaccu(bias6, 63, GREEN(in), count);
    vuint16m4_t red = __riscv_vwmaccu(bias5, 31, RED(in), count);
    vuint16m4_t words = __riscv_vmulhu(blue, 257, count);
    words = __riscv_vmacc(words, 1 << 5, __riscv_vmulhu(green, 257, count), count);
    words = __riscv_vmacc(words, 1 << 11, __riscv_vmulhu(red, 257, count), count);
    if (swap) {
        words = __riscv_vmacc(__riscv_vsrl(words, 8, count), 1 << 8, words, count);
    }
    __riscv_vse8(to, __riscv_vreinterpret_u8m4(words), count * 2);
}

/* Every run but the last is a whole vector, so that the pattern stays in step. */
INLINE void store_565_row(uint8_t *to, const uint8_t *from, uint64_t pattern, bool swap,
                          size_t width) {
    const size_t most = __riscv_vsetvlmax_e8m2();
    channel thresholds = __riscv_vreinterpret_u8m2(__riscv_vmv_v_x_u64m2(pattern, most / 8));
    vuint16m4_t bias5 = dither_bias(thresholds, DITHER_RANGE_5, DITHER_LEAST_5, most);
    vuint16m4_t bias6 = dither_bias(thresholds, DITHER_RANGE_6, DITHER_LEAST_6, most);
    for (; width > most; width -= most, from += most * 4, to += most * 2) {
        narrow_565(to, load_channels(from, 0, most), bias5, bias6, swap, most);
    }
    narrow_565(to, load_channels(from, 0, width), bias5, bias6, swap, width);
}

static void store_565(struct rows dst, struct rows src, const uint8_t *thresholds, bool swap,
                      int width, int height) {
    uint64_t patterns[DITHER_SIZE];
    memcpy(patterns, thresholds, sizeof patterns);
    for (int y = 0; y < height; y++) {
        uint64_t pattern = patterns[y % DITHER_SIZE];
        if (swap) {
            store_565_row(row_at(dst, y), row_at(src, y), pattern, true, (size_t)width);
        } else {
            store_565_row(row_at(dst, y), row_at(src, y), pattern, false, (size_t)width);
        }
    }
}

void pel_rvv_format_init(struct kernels *kernels) {
    kernels->mirror = mirror;
    kernels->transpose = transpose;
    kernels->swap_red_blue = swap_red_blue;
    kernels->premultiply = premultiply;
    kernels->unpremultiply = unpremultiply;
    kernels->load_888 = load_888;
    kernels->store_888 = store_888;
    kernels->load_565 = load_565;
    kernels->store_565 = store_565;
}
