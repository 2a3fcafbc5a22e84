/* The kernels of lean panes. */
#include "trial.h"

/* Spread pixels that are at most `times` RGB565. */
static uint32_t *take_spread(struct trial *trial, int count, int32_t times) {
    uint32_t *pixels = take_words(trial, count);
    for (int i = 0; i < count; i++) {
        int32_t red = random_int(trial, 0, 31 * times);
        int32_t green = random_int(trial, 0, 63 * times);
        pixels[i] = SPREAD(red, green, random_int(trial, 0, 31 * times));
    }
    return pixels;
}

static uint8_t *take_565(struct trial *trial, int count) {
    return take_bytes(trial, (size_t)count * 2, sometimes(trial, 4) ? 1 : 2);
}

/* The first of the bytes that the trial's pixels take, `step` apart. */
static const uint8_t *take_stepped(struct trial *trial, int step) {
    const uint8_t *bytes = take_bytes(trial, step == 0 ? 1 : (size_t)trial->width, 1);
    return step < 0 ? bytes + trial->width - 1 : bytes;
}

static void check_box(struct trial *trial) {
    static const int levels[] = {3, 2, 0};
    int level = levels[trial->timed ? 0 : random_int(trial, 0, 2)];
    uint32_t *sums = take_spread(trial, trial->width, 24);
    const uint8_t *src = take_565(trial, trial->width << level);
    bool swap = sometimes(trial, 2);
    CALL(trial, lean.box, sums, src, swap, level, trial->width);
}

static void check_soften(struct trial *trial) {
    uint8_t weights[3];
    weights[2] = (uint8_t)random_int(trial, 0, 2);
    weights[1] = (uint8_t)random_int(trial, 0, 4);
    weights[0] = (uint8_t)random_int(trial, 0, 32 - 4 * (weights[1] + weights[2]));
    uint32_t *dst = take_words(trial, trial->width);
    uint32_t *carried = take_spread(trial, 2 * trial->width, 8);
    const uint8_t *src = take_565(trial, trial->width + 2);
    bool swap = sometimes(trial, 2);
    CALL(trial, lean.soften, dst, carried, src, swap, weights, trial->width);
}

static void check_halve_across(struct trial *trial) {
    uint32_t *dst = take_words(trial, trial->width);
    const uint8_t *src = take_565(trial, 2 * trial->width + 2);
    bool swap = sometimes(trial, 2);
    CALL(trial, lean.halve_across, dst, src, swap, trial->width);
}

static void check_halve_down(struct trial *trial) {
    uint32_t *carried = take_spread(trial, trial->width, 32);
    const uint32_t *upper = take_spread(trial, trial->width, 8);
    uint32_t *lower = take_spread(trial, trial->width, 8);
    uint32_t *dst = sometimes(trial, 2) ? lower : take_words(trial, trial->width);
    CALL(trial, lean.halve_down, dst, carried, upper, lower, trial->width);
}

static void check_smooth(struct trial *trial) {
    uint32_t *dst = take_words(trial, trial->width);
    const uint32_t *before = take_spread(trial, trial->width, 32);
    const uint32_t *middle = take_spread(trial, trial->width, 32);
    const uint32_t *after = take_spread(trial, trial->width, 32);
    int weight = random_int(trial, 0, 8);
    CALL(trial, lean.smooth, dst, before, middle, after, weight, trial->width);
}

static void check_widen(struct trial *trial) {
    uint32_t *src = take_spread(trial, trial->width, 32);
    void *dst = sometimes(trial, 2) ? src : take_bytes(trial, (size_t)trial->width * 4, 1);
    CALL(trial, lean.widen, dst, src, trial->width);
}

static void check_tone(struct trial *trial) {
    bool widened = sometimes(trial, 2);
    uint32_t *pixels =
        widened ? take_words(trial, trial->width) : take_spread(trial, trial->width, 32);
    struct lean_tone *tone = take_bytes(trial, sizeof *tone, 4);
    const int32_t whole = (256 << TONE_BITS) / (widened ? 255 : SUM_TOP);
    for (int channel = 0; channel < 3; channel++) {
        tone->own[channel % 2] = random_int(trial, 0, 4 * whole);
        tone->grey[channel] = random_int(trial, -whole, whole / 3);
        for (int i = 0; i < 256; i++) {
            tone->tables[channel][i] %= (channel == 1 ? SUM_TOP_GREEN : SUM_TOP) + 1;
        }
    }
    CALL(trial, lean.tone, pixels, widened, tone, trial->width);
}

static void check_shrink(struct trial *trial) {
    uint32_t *dst = take_words(trial, trial->width);
    const uint32_t *src = take_spread(trial, trial->width, 32);
    int share = random_int(trial, 0, 32);
    CALL(trial, lean.shrink, dst, src, share, trial->width);
}

static void check_pack(struct trial *trial) {
    uint8_t *dst = take_565(trial, trial->width);
    const uint32_t *src = take_spread(trial, trial->width, 32);
    uint32_t *dither = take_words(trial, 8);
    for (int i = 0; i < 8; i++) {
        dither[i] &= 31 * SPREAD_ONES;
    }
    bool swap = sometimes(trial, 2);
    CALL(trial, lean.pack, dst, src, dither, swap, trial->width);
}

static void check_copy_565(struct trial *trial) {
    uint8_t *dst = take_565(trial, trial->width);
    const uint16_t *src = take_bytes(trial, (size_t)trial->width * 2, 2);
    bool swap = sometimes(trial, 2);
    CALL(trial, lean.copy_565, dst, src, swap, trial->width);
}

static void check_between_565(struct trial *trial) {
    uint32_t *dst = take_words(trial, trial->width);
    const uint16_t *upper = take_bytes(trial, (size_t)trial->width * 2, 2);
    const uint16_t *lower = take_bytes(trial, (size_t)trial->width * 2, 2);
    int weight = random_int(trial, 0, 31);
    CALL(trial, lean.between_565, dst, upper, lower, weight, trial->width);
}

static void check_between(struct trial *trial) {
    uint32_t *dst = take_words(trial, trial->width);
    const uint32_t *upper = take_spread(trial, trial->width, 4);
    const uint32_t *lower = take_spread(trial, trial->width, 4);
    int weight = random_int(trial, 0, 15);
    CALL(trial, lean.between, dst, upper, lower, weight, trial->width);
}

static void check_stretch(struct trial *trial) {
    int level = trial->timed ? 3 : random_int(trial, 0, 3);
    uint32_t *dst = take_spread(trial, trial->width << level, 16);
    const uint32_t *src = take_spread(trial, trial->width + (level > 0), 2);
    bool add = sometimes(trial, 2);
    CALL(trial, lean.stretch, dst, src, level, add, trial->width);
}

static void check_place(struct trial *trial) {
    int32_t *xs = take_words(trial, trial->width);
    int32_t *ys = take_words(trial, trial->width);
    struct lean_run run = {.x = random_int(trial, -(1 << 28), 1 << 29)};
    run.step = random_int(trial, 1 << 12, 1 << 16);
    run.origin = random_int(trial, -(1 << 21), 0);
    run.y = random_int(trial, -(1 << 21), 1 << 21);
    run.shift_step = random_int(trial, -1, 1);
    run.factors[0] = 8 * run.shift_step;
    run.factors[1] = sometimes(trial, 2) ? -8 : 8;
    const uint32_t *shifts = take_words(trial, run.shift_step == 0 ? 1 : trial->width);
    run.shifts = run.shift_step < 0 ? shifts + trial->width - 1 : shifts;
    CALL(trial, lean.place, xs, ys, &run, trial->width);
}

static void check_gathering(struct trial *trial, bool packed) {
    const int width = random_int(trial, 2, 40);
    const int height = random_int(trial, 2, 20);
    struct lean_texture texture = {.stride = (ptrdiff_t)width * (packed ? 2 : 4)};
    texture.level = packed ? 0 : random_int(trial, 0, 3);
    texture.data = packed ? take_bytes(trial, (size_t)(width * height) * 2, 2)
                          : (void *)take_spread(trial, width * height, 4);
    uint32_t *dst = take_words(trial, trial->width);
    int32_t *xs = take_words(trial, trial->width);
    int32_t *ys = take_words(trial, trial->width);
    for (int i = 0; i < trial->width; i++) {
        xs[i] = random_int(trial, 0, ((width - 1) * POSITION_ONE << texture.level) - 1);
        ys[i] = random_int(trial, 0, ((height - 1) * POSITION_ONE << texture.level) - 1);
    }
    if (packed) {
        CALL(trial, lean.gather_565, dst, &texture, xs, ys, trial->width);
    } else {
        CALL(trial, lean.gather, dst, &texture, xs, ys, trial->width);
    }
}

static void check_gather_565(struct trial *trial) {
    check_gathering(trial, true);
}

static void check_gather(struct trial *trial) {
    check_gathering(trial, false);
}

static void check_merge(struct trial *trial) {
    uint32_t *dst = take_words(trial, trial->width);
    const uint32_t *src = take_words(trial, trial->width);
    uint32_t mask = random_word(trial);
    CALL(trial, lean.merge, dst, src, mask, trial->width);
}

static void check_light(struct trial *trial) {
    int step = random_int(trial, -1, 1);
    uint32_t *dst = take_spread(trial, trial->width, 32);
    const uint8_t *shade = take_stepped(trial, step);
    const uint8_t *light = take_stepped(trial, step);
    CALL(trial, lean.light, dst, shade, light, step, trial->width);
}

static void check_mix(struct trial *trial) {
    int step = random_int(trial, -1, 1);
    uint32_t *dst = take_spread(trial, trial->width, 32);
    const uint32_t *src = take_spread(trial, trial->width, 32);
    const uint8_t *weights = take_stepped(trial, step);
    CALL(trial, lean.mix, dst, src, weights, step, trial->width);
}

static void check_cover(struct trial *trial) {
    int step = random_int(trial, -1, 1);
    uint32_t *dst = take_spread(trial, trial->width, 32);
    const uint8_t *below = take_565(trial, trial->width);
    const uint8_t *coverage = take_stepped(trial, step);
    uint8_t opacity = (uint8_t)random_int(trial, 0, 255);
    bool swap = sometimes(trial, 2);
    CALL(trial, lean.cover, dst, below, swap, coverage, step, opacity, trial->width);
}

const struct check lean_checks[] = {
    {"lean.box", check_box, 40, 1},
    {"lean.soften", check_soften, 280, 1},
    {"lean.halve_across", check_halve_across, 140, 1},
    {"lean.halve_down", check_halve_down, 140, 1},
    {"lean.smooth", check_smooth, 140, 1},
    {"lean.widen", check_widen, 280, 1},
    {"lean.tone", check_tone, 280, 1},
    {"lean.shrink", check_shrink, 140, 1},
    {"lean.pack", check_pack, 280, 1},
    {"lean.copy_565", check_copy_565, 280, 1},
    {"lean.between_565", check_between_565, 280, 1},
    {"lean.between", check_between, 140, 1},
    {"lean.stretch", check_stretch, 40, 1},
    {"lean.place", check_place, 48, 1},
    {"lean.gather_565", check_gather_565, 48, 1},
    {"lean.gather", check_gather, 48, 1},
    {"lean.merge", check_merge, 280, 1},
    {"lean.light", check_light, 280, 1},
    {"lean.mix", check_mix, 280, 1},
    {"lean.cover", check_cover, 280, 1},
    {0},
};
