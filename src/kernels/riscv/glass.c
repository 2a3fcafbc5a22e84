/* The colour terms of glass. */
#include "kernels/riscv/rvv.h"

/* One channel of a run, with a sign and room for fractions. */
typedef vint16m4_t shorts;

static void merge_channels(uint32_t *dst, const uint32_t *red, const uint32_t *blue, int width) {
    EACH_RUN(e32m4, width,
             merge_into(dst + x, __riscv_vle32_v_u32m4(red + x, count),
                        __riscv_vle32_v_u32m4(blue + x, count), count));
}

INLINE shorts times(channel value, uint8_t factor, size_t count) {
    return __riscv_vreinterpret_i16m4(__riscv_vwmulu(value, factor, count));
}

INLINE shorts add_times(shorts sum, channel value, uint8_t factor, size_t count) {
    return __riscv_vreinterpret_i16m4(
        __riscv_vwmaccu(__riscv_vreinterpret_u16m4(sum), factor, value, count));
}

/* Drops `bits` of fraction, and clamps to a byte. */
INLINE channel to_channel(shorts value, size_t bits, size_t count) {
    vuint16m4_t positive = __riscv_vreinterpret_u16m4(__riscv_vmax(value, 0, count));
    return __riscv_vnclipu(positive, bits, NEAREST, count);
}

INLINE channel detailed(channel fine, channel wide, channel line, int16_t share, size_t count) {
    shorts detail = __riscv_vreinterpret_i16m4(__riscv_vwsubu_vv(fine, line, count));
    detail = __riscv_vsmul(detail, share, NEAREST, count);
    return to_channel(add_times(detail, wide, 1, count), 0, count);
}

INLINE shorts weighed(channel value, int16_t weight, size_t count) {
    return __riscv_vsmul(times(value, 1 << 7, count), weight, NEAREST, count);
}

INLINE channel toned(channel value, shorts of_grey, shorts alpha, int16_t gain, int16_t add,
                     size_t count) {
    shorts sum = __riscv_vadd(weighed(value, gain, count), of_grey, count);
    sum = __riscv_vmin(__riscv_vmax(sum, 0, count), alpha, count);
    return to_channel(__riscv_vadd(sum, add, count), 4, count);
}

INLINE void tone_run(uint8_t *row, size_t x, channel blue, channel green, channel red,
                     channel opacity, struct tone tone, size_t count) {
    shorts grey = weighed(blue, LUMA_BLUE, count);
    grey = __riscv_vadd(grey, weighed(green, LUMA_GREEN, count), count);
    grey = __riscv_vadd(grey, weighed(red, LUMA_RED, count), count);
    grey = __riscv_vsmul(grey, (int16_t)(tone.keep - tone.gain), NEAREST, count);
    shorts alpha = weighed(opacity, tone.keep, count);
    store_channels(row, x, toned(blue, grey, alpha, tone.gain, tone.add[0], count),
                   toned(green, grey, alpha, tone.gain, tone.add[1], count),
                   toned(red, grey, alpha, tone.gain, tone.add[2], count),
                   to_channel(__riscv_vadd(alpha, tone.add[3], count), 4, count), count);
}

static void tone(struct rows dst, struct rows src, const struct tone *settings, int width,
                 int height) {
    const struct tone own = *settings;
    for (int y = 0; y < height; y++) {
        EACH_RUN(e8m2, width, {
            channels in = load_channels(row_at(src, y), x, count);
            tone_run(row_at(dst, y), x, BLUE(in), GREEN(in), RED(in), ALPHA(in), own, count);
        });
    }
}

static void tone_detail(struct rows dst, struct rows src, const struct detail *detail,
                        const struct tone *settings, int width, int height) {
    const struct tone own = *settings;
    const struct detail from = *detail;
    for (int y = 0; y < height; y++) {
        EACH_RUN(e8m2, width, {
            channels fine = load_channels(row_at(src, y), x, count);
            channels wide = load_channels(row_at(from.wide, y), x, count);
            channels line = load_channels(row_at(from.line, y), x, count);
            channel alpha = detailed(ALPHA(fine), ALPHA(wide), ALPHA(line), from.share, count);
            channel blue = detailed(BLUE(fine), BLUE(wide), BLUE(line), from.share, count);
            channel green = detailed(GREEN(fine), GREEN(wide), GREEN(line), from.share, count);
            channel red = detailed(RED(fine), RED(wide), RED(line), from.share, count);
            tone_run(row_at(dst, y), x, __riscv_vminu(blue, alpha, count),
                     __riscv_vminu(green, alpha, count), __riscv_vminu(red, alpha, count), alpha,
                     own, count);
        });
    }
}

INLINE channel lit(channel value, channel rest, channel glow, size_t count) {
    return __riscv_vsaddu(scale(value, rest, count), glow, count);
}

static void light(struct rows dst, struct rows src, struct rows shade, struct rows glow, int width,
                  int height) {
    for (int y = 0; y < height; y++) {
        EACH_RUN(e8m2, width, {
            channels in = load_channels(row_at(src, y), x, count);
            channel dark = load_channel(row_at(shade, y), x, count);
            channel added = load_channel(row_at(glow, y), x, count);
            channel rest = __riscv_vnot(dark, count);
            store_channels(row_at(dst, y), x, lit(BLUE(in), rest, added, count),
                           lit(GREEN(in), rest, added, count), lit(RED(in), rest, added, count),
                           __riscv_vsaddu(lit(ALPHA(in), rest, added, count), dark, count), count);
        });
    }
}

void pel_rvv_glass_init(struct kernels *kernels) {
    kernels->merge_channels = merge_channels;
    kernels->tone_detail = tone_detail;
    kernels->tone = tone;
    kernels->light = light;
}
