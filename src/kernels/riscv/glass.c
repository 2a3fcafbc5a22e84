/* The colour terms of glass. */
#include "kernels/riscv/rvv.h"

/* One channel of a run, with a sign and room for fractions. */
typedef vint16m4_t shorts;

INLINE vuint8m4_t masked(const uint32_t *from, uint32_t mask, size_t count) {
    return __riscv_vreinterpret_u8m4(__riscv_vand(__riscv_vle32_v_u32m4(from, count), mask, count));
}

static void merge_channels(uint32_t *dst, const uint32_t *red, const uint32_t *blue, int width) {
    EACH_RUN(e32m4, width, {
        vuint8m4_t greens = masked(dst + x, 0xff00ff00, count);
        vuint8m4_t reds = masked(red + x, 0xffff0000, count);
        vuint8m4_t blues = masked(blue + x, 0xff0000ff, count);
        vuint8m4_t merged = __riscv_vmaxu(greens, __riscv_vmaxu(reds, blues, count * 4), count * 4);
        __riscv_vse8((uint8_t *)(dst + x), merged, count * 4);
    });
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

INLINE void store_valid(void *row, size_t x, channel blue, channel green, channel red,
                        channel alpha, size_t count) {
    store_channels(row, x, __riscv_vminu(blue, alpha, count), __riscv_vminu(green, alpha, count),
                   __riscv_vminu(red, alpha, count), alpha, count);
}

INLINE channel detailed(channel fine, channel wide, channel line, int16_t share, size_t count) {
    shorts detail = __riscv_vreinterpret_i16m4(__riscv_vwsubu_vv(fine, line, count));
    detail = __riscv_vsmul(detail, share, NEAREST, count);
    return to_channel(add_times(detail, wide, 1, count), 0, count);
}

static void add_detail(uint32_t *dst, const uint32_t *wide, const uint32_t *line, int16_t share,
                       int width) {
    EACH_RUN(e8m2, width, {
        channels fine = load_channels(dst, x, count);
        channels base = load_channels(wide, x, count);
        channels along = load_channels(line, x, count);
        store_valid(dst, x, detailed(BLUE(fine), BLUE(base), BLUE(along), share, count),
                    detailed(GREEN(fine), GREEN(base), GREEN(along), share, count),
                    detailed(RED(fine), RED(base), RED(along), share, count),
                    detailed(ALPHA(fine), ALPHA(base), ALPHA(along), share, count), count);
    });
}

INLINE shorts luma_part(channel value, int16_t weight, size_t count) {
    return __riscv_vsmul(times(value, 1 << 7, count), weight, NEAREST, count);
}

INLINE shorts saturated(channel value, shorts grey, shorts alpha, int16_t boost, size_t count) {
    shorts excess = __riscv_vsub(times(value, 1 << 7, count), grey, count);
    shorts sum = add_times(__riscv_vsmul(excess, boost, NEAREST, count), value, 1 << 4, count);
    return __riscv_vmin(__riscv_vmax(sum, 0, count), alpha, count);
}

INLINE channel tinted(shorts value, int16_t keep, int16_t add, size_t count) {
    shorts kept = __riscv_vsmul(value, keep, NEAREST, count);
    return to_channel(__riscv_vadd(kept, add, count), 4, count);
}

INLINE void tone_run(uint8_t *row, size_t x, channels in, struct tone tone, size_t count) {
    int16_t boost = (int16_t)(tone.saturation - 4096);
    shorts grey = luma_part(BLUE(in), LUMA_BLUE, count);
    grey = __riscv_vadd(grey, luma_part(GREEN(in), LUMA_GREEN, count), count);
    grey = __riscv_vadd(grey, luma_part(RED(in), LUMA_RED, count), count);
    shorts alpha = times(ALPHA(in), 1 << 4, count);
    store_valid(
        row, x,
        tinted(saturated(BLUE(in), grey, alpha, boost, count), tone.keep, tone.add[0], count),
        tinted(saturated(GREEN(in), grey, alpha, boost, count), tone.keep, tone.add[1], count),
        tinted(saturated(RED(in), grey, alpha, boost, count), tone.keep, tone.add[2], count),
        tinted(alpha, tone.keep, tone.add[3], count), count);
}

static void tone(struct rows dst, struct rows src, const struct tone *settings, int width,
                 int height) {
    const struct tone own = *settings;
    for (int y = 0; y < height; y++) {
        EACH_RUN(e8m2, width,
                 tone_run(row_at(dst, y), x, load_channels(row_at(src, y), x, count), own, count));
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
    kernels->add_detail = add_detail;
    kernels->tone = tone;
    kernels->light = light;
}
