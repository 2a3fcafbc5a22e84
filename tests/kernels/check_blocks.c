/* The kernels that work pixel by pixel: blending, orientation, formats and the colour of glass. */
#include "kernels/yuv.h"
#include "trial.h"

static struct rows source_or(struct trial *trial, struct rows dst) {
    return sometimes(trial, 4) ? dst : take_source(trial, 4);
}

static struct rows optional_mask(struct trial *trial) {
    return sometimes(trial, 2) ? (struct rows){0} : take_source(trial, 1);
}

/* Gives the bits of a mask one value in all pixels of a block, or in nearly all. */
static void force_bits(struct trial *trial, struct rows block, uint32_t mask, uint32_t value) {
    bool all = sometimes(trial, 2);
    for (int y = 0; y < trial->height; y++) {
        for (int x = 0; x < trial->width; x++) {
            if (all || !sometimes(trial, 50)) {
                pixel_store(row_at(block, y), x, (pixel_load(row_at(block, y), x) & ~mask) | value);
            }
        }
    }
}

/* Kernels have shorter ways for opaque pixels, which random bytes seldom are. */
static void maybe_opaque(struct trial *trial, struct rows block) {
    if (trial->timed || !sometimes(trial, 3)) {
        force_bits(trial, block, OPAQUE_ALPHA, OPAQUE_ALPHA);
    }
    /* A kernel that has a short way for opaque pixels must leave it in the middle of a row. */
    if (sometimes(trial, 3)) {
        uint8_t *row = row_at(block, random_int(trial, 0, trial->height - 1));
        row[random_int(trial, 0, trial->width - 1) * 4 + 3] = (uint8_t)random_word(trial);
    }
}

static void check_fill(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    uint32_t color = random_word(trial);
    CALL(trial, fill, dst, color, trial->width, trial->height);
}

static void check_copy(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct rows src = source_or(trial, dst);
    uint32_t alpha = random_alpha(trial);
    CALL(trial, copy, dst, src, alpha, trial->width, trial->height);
}

static void check_over(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct rows src = source_or(trial, dst);
    struct rows mask = optional_mask(trial);
    uint8_t opacity = sometimes(trial, 3) ? 255 : (uint8_t)random_int(trial, 0, 255);
    /* Shadows are black, and most of what they fall on is opaque. */
    if (sometimes(trial, 3)) {
        force_bits(trial, src, ~OPAQUE_ALPHA, 0);
    }
    maybe_opaque(trial, dst);
    CALL(trial, over, dst, src, mask, opacity, trial->width, trial->height);
}

static void check_over_color(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct rows mask = optional_mask(trial);
    uint32_t color = (uint32_t)random_int(trial, 0, 255) << 24;
    color |= sometimes(trial, 2) ? random_word(trial) >> 8 : 0;
    maybe_opaque(trial, dst);
    CALL(trial, over_color, dst, color, mask, trial->width, trial->height);
}

static void check_mix(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct rows from = source_or(trial, dst);
    struct rows to = source_or(trial, dst);
    struct rows mask = optional_mask(trial);
    uint8_t opacity = (uint8_t)random_int(trial, 0, 255);
    CALL(trial, mix, dst, from, to, mask, opacity, trial->width, trial->height);
}

static void check_mirror(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct rows src = take_source(trial, 4);
    CALL(trial, mirror, dst, src, trial->width, trial->height);
}

static void check_transpose(struct trial *trial) {
    struct rows dst = take_rows(trial, trial->height * 4, trial->width);
    struct rows src = take_source(trial, 4);
    CALL(trial, transpose, dst, src, trial->width, trial->height);
}

static void check_swap_red_blue(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct rows src = source_or(trial, dst);
    uint32_t alpha = random_alpha(trial);
    CALL(trial, swap_red_blue, dst, src, alpha, trial->width, trial->height);
}

static void check_premultiply(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct rows src = source_or(trial, dst);
    CALL(trial, premultiply, dst, src, trial->width, trial->height);
}

static void check_unpremultiply(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct rows src = source_or(trial, dst);
    CALL(trial, unpremultiply, dst, src, trial->width, trial->height);
}

static void check_load_888(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct rows src = take_source(trial, 3);
    bool swap = sometimes(trial, 2);
    CALL(trial, load_888, dst, src, swap, trial->width, trial->height);
}

static void check_store_888(struct trial *trial) {
    struct rows dst = take_block(trial, 3);
    struct rows src = take_source(trial, 4);
    bool swap = sometimes(trial, 2);
    CALL(trial, store_888, dst, src, swap, trial->width, trial->height);
}

static void check_load_565(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct rows src = take_source(trial, 2);
    bool swap = sometimes(trial, 2);
    CALL(trial, load_565, dst, src, swap, trial->width, trial->height);
}

static void check_store_565(struct trial *trial) {
    struct rows dst = take_block(trial, 2);
    struct rows src = take_source(trial, 4);
    const uint8_t *thresholds = take_bytes(trial, (size_t)DITHER_SIZE * DITHER_SIZE, 1);
    bool swap = sometimes(trial, 2);
    CALL(trial, store_565, dst, src, thresholds, swap, trial->width, trial->height);
}

/* The factors go up to the greatest that any standard has. */
static struct yuv_matrix random_matrix(struct trial *trial) {
    struct yuv_matrix matrix;
    matrix.black = (int16_t)(16 * random_int(trial, 0, 1));
    matrix.grey = (int16_t)random_int(trial, 8192, 9539);
    matrix.blue = (int16_t)random_int(trial, 0, 17305);
    matrix.red = (int16_t)random_int(trial, 0, 17305);
    matrix.green_u = (int16_t)random_int(trial, 1, 13);
    matrix.green_v = (int16_t)random_int(trial, 1, 27);
    matrix.green = (int16_t)-random_int(trial, 0, 40000 / (matrix.green_u + matrix.green_v + 1));
    return matrix;
}

static struct rows from_byte(struct rows rows, int byte) {
    return (struct rows){rows.data + byte, rows.stride};
}

/* The picture ends where the block does. */
static void check_load_yuv(struct trial *trial, enum video_layout layout) {
    struct rows dst = take_block(trial, 4);
    const struct yuv_matrix matrix = random_matrix(trial);
    const int left = sometimes(trial, 2) ? random_int(trial, 0, 5) : 0;
    const int top = sometimes(trial, 2) ? random_int(trial, 0, 3) : 0;
    const int swap = sometimes(trial, 2);
    const int height = top + trial->height;
    const int chroma_row = (left + trial->width + 1) / 2 * video_chroma_step(layout);
    struct yuv src = {.layout = layout, .matrix = &matrix};
    src.row_shift = video_row_shift(layout) && !sometimes(trial, 3);
    const int chroma_height = shift_up(height, src.row_shift);
    if (layout == VIDEO_PACKED) {
        struct rows all = take_rows(trial, chroma_row, height);
        src.y = from_byte(all, swap);
        src.u = from_byte(all, 1 - swap);
        src.v = from_byte(all, 3 - swap);
    } else {
        src.y = take_rows(trial, left + trial->width, height);
        src.u = take_rows(trial, chroma_row, chroma_height);
        src.v = layout == VIDEO_PLANAR ? take_rows(trial, chroma_row, chroma_height)
                                       : from_byte(src.u, 1 - swap);
        src.u = from_byte(src.u, layout == VIDEO_PAIRED && swap);
    }
    const struct yuv_next next = {src, trial->width, height, 1000};
    src.next = sometimes(trial, 2) ? &next : NULL;
    CALL(trial, load_yuv, dst, &src, left, top, trial->width, trial->height);
}

static void check_load_planar(struct trial *trial) {
    check_load_yuv(trial, VIDEO_PLANAR);
}

static void check_load_paired(struct trial *trial) {
    check_load_yuv(trial, VIDEO_PAIRED);
}

static void check_load_packed(struct trial *trial) {
    check_load_yuv(trial, VIDEO_PACKED);
}

static uint32_t *words_or(struct trial *trial, uint32_t *dst) {
    return sometimes(trial, 6) ? dst : take_words(trial, trial->width);
}

static void check_merge_channels(struct trial *trial) {
    uint32_t *dst = take_words(trial, trial->width);
    const uint32_t *red = words_or(trial, dst);
    const uint32_t *blue = words_or(trial, dst);
    CALL(trial, merge_channels, dst, red, blue, trial->width);
}

static struct tone random_tone(struct trial *trial) {
    const int32_t full = 255 * 16;
    struct tone tone;
    tone.keep = (int16_t)random_int(trial, 0, 2 * 4096);
    tone.gain = (int16_t)random_int(trial, 0, 4 * (tone.keep < 4096 ? tone.keep : 4096));
    if (sometimes(trial, 3)) {
        tone.gain = tone.keep;
    }
    for (int channel = 0; channel < 4; channel++) {
        tone.add[channel] = (int16_t)random_int(trial, -3 * full / 2, 2 * full);
    }
    return tone;
}

static void check_tone(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct rows src = source_or(trial, dst);
    const struct tone tone = random_tone(trial);
    maybe_opaque(trial, src);
    CALL(trial, tone, dst, src, &tone, trial->width, trial->height);
}

static void check_tone_detail(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct rows src = source_or(trial, dst);
    struct detail detail = {.wide = take_source(trial, 4)};
    detail.line = random_int(trial, 0, 1) ? take_source(trial, 4) : detail.wide;
    detail.share = (int16_t)random_int(trial, 0, INT16_MAX);
    const struct tone tone = random_tone(trial);
    maybe_opaque(trial, src);
    maybe_opaque(trial, detail.wide);
    maybe_opaque(trial, detail.line);
    CALL(trial, tone_detail, dst, src, &detail, &tone, trial->width, trial->height);
}

static void check_light(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct rows src = source_or(trial, dst);
    struct rows shade = take_source(trial, 1);
    struct rows glow = take_source(trial, 1);
    CALL(trial, light, dst, src, shade, glow, trial->width, trial->height);
}

const struct check block_checks[] = {
    {"fill", check_fill, 568, 64},
    {"copy", check_copy, 568, 64},
    {"over", check_over, 568, 64},
    {"over_color", check_over_color, 568, 64},
    {"mix", check_mix, 568, 64},
    {"mirror", check_mirror, 568, 64},
    {"transpose", check_transpose, 568, 64},
    {"swap_red_blue", check_swap_red_blue, 568, 64},
    {"premultiply", check_premultiply, 568, 64},
    {"unpremultiply", check_unpremultiply, 568, 64},
    {"load_888", check_load_888, 568, 64},
    {"store_888", check_store_888, 568, 64},
    {"load_565", check_load_565, 568, 64},
    {"store_565", check_store_565, 568, 64},
    {"load_yuv planar", check_load_planar, 568, 64},
    {"load_yuv paired", check_load_paired, 568, 64},
    {"load_yuv packed", check_load_packed, 568, 64},
    {"merge_channels", check_merge_channels, 1080, 1},
    {"tone_detail", check_tone_detail, 568, 64},
    {"tone", check_tone, 568, 64},
    {"light", check_light, 568, 64},
    {0},
};
