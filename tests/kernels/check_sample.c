/* The kernels that sample textures. */
#include "trial.h"

static void check_ramp(struct trial *trial) {
    int32_t *out = take_words(trial, trial->width);
    int32_t last = random_int(trial, 0, (1 << 27) - 1);
    last >>= random_int(trial, 0, 20);
    int64_t step = random_word(trial) >> 11;
    step <<= sometimes(trial, 2) ? random_int(trial, 0, 26) : 0;
    step = sometimes(trial, 16) ? 0 : step;
    /* The ramp passes a position in range at one of its entries, or far outside them. */
    int64_t start = (int64_t)random_int(trial, 0, last) << (RAMP_BITS - POSITION_BITS);
    start += random_int(trial, 0, 1 << RAMP_BITS);
    start -= step * random_int(trial, 0, trial->width);
    start += sometimes(trial, 8) ? random_int(trial, -4096, 4096) * ((int64_t)1 << 40) : 0;
    int32_t keep = sometimes(trial, 2) ? -POSITION_ONE : -1;
    CALL(trial, ramp, out, start, step, last, keep, trial->width);
}

static struct texture take_texture(struct trial *trial, int32_t width, int32_t height) {
    struct rows rows = take_rows(trial, width * 4, height);
    return (struct texture){rows.data, rows.stride, width, height, random_alpha(trial)};
}

/* Positions along one axis of a texture. */
struct walk {
    int32_t step, jitter;
    int32_t keep;
};

/* About the size that the walk crosses, or sometimes far less. */
static int32_t texels_for(struct trial *trial, struct walk walk, int count) {
    if (sometimes(trial, 6)) {
        return random_int(trial, 1, 34);
    }
    int32_t step = walk.step < 0 ? -walk.step : walk.step;
    return max_int(count * step / POSITION_ONE + random_int(trial, -2, 4), 1);
}

static const int32_t *take_positions(struct trial *trial, struct walk walk, int32_t texels,
                                     int count) {
    int32_t *positions = take_words(trial, count);
    int32_t last = (texels - 1) * POSITION_ONE;
    int32_t start = (walk.step < 0 ? last : 0) + random_int(trial, -POSITION_ONE, POSITION_ONE);
    for (int i = 0; i < count; i++) {
        int32_t position = start + i * walk.step + random_int(trial, -walk.jitter, walk.jitter);
        positions[i] = clamp_int(position, 0, last) & walk.keep;
    }
    return positions;
}

static struct walk vary_walk(struct trial *trial, struct walk walk) {
    if (sometimes(trial, 2)) {
        walk.step = random_int(trial, -3 * POSITION_ONE, 3 * POSITION_ONE);
    }
    if (sometimes(trial, 4)) {
        walk.jitter = 1 << random_int(trial, 4, 13);
    }
    return walk;
}

static void check_resampling(struct trial *trial, struct walk walk) {
    struct walk across = vary_walk(trial, walk);
    struct walk down = vary_walk(trial, walk);
    if (walk.keep != -POSITION_ONE && sometimes(trial, 3)) {
        across.keep = -(1 << random_int(trial, 0, POSITION_BITS));
        down.keep = -(1 << random_int(trial, 0, POSITION_BITS));
    }
    int32_t columns = texels_for(trial, across, trial->width);
    int32_t rows = texels_for(trial, down, trial->height);
    struct rows dst = take_block(trial, 4);
    struct texture src = take_texture(trial, columns, rows);
    src.stride = sometimes(trial, 16) ? 0 : src.stride;
    const int32_t *xs = take_positions(trial, across, columns, trial->width);
    const int32_t *ys = take_positions(trial, down, rows, trial->height);
    if (walk.keep == -POSITION_ONE) {
        CALL(trial, resample_nearest, dst, &src, xs, ys, trial->width, trial->height);
    } else {
        CALL(trial, resample, dst, &src, xs, ys, trial->width, trial->height);
    }
}

static void check_shrink(struct trial *trial) {
    check_resampling(trial, (struct walk){.step = 161, .keep = -1});
}

static void check_stretch(struct trial *trial) {
    check_resampling(trial, (struct walk){.step = POSITION_ONE / 8, .keep = -1});
}

/* The fractions of glass: few bits, on one axis or on both. */
static void check_coarse(struct trial *trial) {
    int32_t step = POSITION_ONE >> (trial->timed ? 1 : random_int(trial, 0, 3));
    check_resampling(trial, (struct walk){.step = step, .keep = -POSITION_ONE / 16});
}

static void check_sparse(struct trial *trial) {
    check_resampling(trial, (struct walk){.step = 3 * POSITION_ONE + 1, .keep = -1});
}

static void check_nearest(struct trial *trial) {
    check_resampling(trial, (struct walk){.step = 161, .keep = -POSITION_ONE});
}

/* An axis whose texture lies on the screen, around `count` pixels that it also gives. */
static const int32_t *take_places(struct trial *trial, struct warp_axis *axis, int32_t level,
                                  int32_t texels, int count) {
    int32_t origin = random_int(trial, 0, 20);
    axis->level = level;
    axis->origin = origin * POSITION_ONE;
    axis->last = (texels - 1) * POSITION_ONE;
    axis->extent = (origin + texels + random_int(trial, 0, 4)) * POSITION_ONE << level;
    int32_t *places = take_words(trial, count);
    int32_t first = (origin << level) + ((texels << level) - count) / 2;
    for (int i = 0; i < count; i++) {
        places[i] = (first + i) * POSITION_ONE + POSITION_ONE / 2;
    }
    return places;
}

/* Displacements that grow toward one corner, as glass has them, or else noise. */
static uint32_t *take_shifts(struct trial *trial, int32_t reach) {
    uint32_t *shifts = take_words(trial, trial->width * trial->height);
    if (sometimes(trial, 8)) {
        return shifts;
    }
    int32_t noise = sometimes(trial, 3) ? 1 << random_int(trial, 2, 9) : 0;
    for (int i = 0; i < trial->width * trial->height; i++) {
        int32_t column = i % trial->width;
        int32_t row = i / trial->width;
        float x = 1 - (float)column / (float)trial->width;
        float y = 1 - (float)row / (float)trial->height;
        float length = (float)(reach * (1 << SHIFT_BITS)) * (x * x + y * y) / 2;
        uint16_t across = (uint16_t)((int32_t)(length * x) + random_int(trial, -noise, noise));
        uint16_t down = (uint16_t)((int32_t)(length * y) + random_int(trial, -noise, noise));
        shifts[i] = across | (uint32_t)down << 16;
    }
    return shifts;
}

/* Like green's displacements, but for a share of the pixels. */
static struct rows take_fringe(struct trial *trial, struct rows green, int32_t reach) {
    uint32_t *shifts = take_shifts(trial, reach);
    uint32_t rarity = 1U << random_int(trial, 0, 6);
    for (int i = 0; i < trial->width * trial->height; i++) {
        if (!sometimes(trial, rarity)) {
            shifts[i] = pixel_load(row_at(green, i / trial->width), i % trial->width);
        }
    }
    return (struct rows){(uint8_t *)shifts, (ptrdiff_t)trial->width * 4};
}

static bool lies_within(const struct warp_axis *axis, int32_t place) {
    int32_t position = (place >> axis->level) - POSITION_ONE / 2 - axis->origin;
    return position >= 0 && position < axis->last;
}

static bool is_plain(const struct trial *trial, const struct warp *map, const struct texture *src) {
    bool plain = max_int(src->width, src->height) <= WARP_PLAIN_SPAN >> map->x.level;
    const struct rows shifts[] = {map->shifts, map->red, map->blue};
    for (int i = 0; i < 3 && shifts[i].data; i++) {
        for (int y = 0; y < trial->height; y++) {
            for (int x = 0; x < trial->width; x++) {
                uint32_t shift = pixel_load(row_at(shifts[i], y), x);
                plain = plain && lies_within(&map->x, map->xs[x] + shift_x(shift)) &&
                        lies_within(&map->y, map->ys[y] + shift_y(shift));
            }
        }
    }
    return plain;
}

static struct texture take_downward_texture(struct trial *trial, int32_t columns, int32_t rows) {
    struct texture src = take_texture(trial, columns, rows);
    if (src.stride < 0) {
        src.data += src.stride * (rows - 1);
        src.stride = -src.stride;
    }
    return src;
}

static void check_warping(struct trial *trial, int32_t level) {
    level = sometimes(trial, 2) ? random_int(trial, 0, 5) : level;
    int32_t reach = trial->timed ? 24 : random_int(trial, -60, 60);
    struct walk walk = {.step = POSITION_ONE >> level};
    int32_t columns = texels_for(trial, walk, trial->width + 48);
    int32_t rows = texels_for(trial, walk, trial->height + 48);
    uint32_t *dst = take_words(trial, trial->width * trial->height);
    struct texture src = take_downward_texture(trial, columns, rows);
    /* A fringe over opaque texels samples no alpha. */
    for (int i = sometimes(trial, 3) ? columns * rows : 0; i-- > 0;) {
        row_at(texture_rows(src), i / columns)[i % columns * 4 + 3] = 255;
    }
    struct warp map;
    map.xs = take_places(trial, &map.x, level, columns, trial->width);
    map.ys = take_places(trial, &map.y, level, rows, trial->height);
    map.shifts = (struct rows){(uint8_t *)take_shifts(trial, reach),
                               sometimes(trial, 4) ? 0 : trial->width * 4};
    map.red = map.blue = (struct rows){NULL, 0};
    if (sometimes(trial, 2)) {
        map.red = take_fringe(trial, map.shifts, reach - 3);
        map.blue = take_fringe(trial, map.shifts, reach + 3);
    }
    bool kept = is_plain(trial, &map, &src);
    map.plain = kept || (max_int(columns, rows) <= WARP_PLAIN_SPAN >> level && sometimes(trial, 4));
    CALL(trial, warp, dst, &src, &map, trial->width, trial->height);
    /* A broken promise leaves only the guard pages to judge. */
    if (map.plain && !kept) {
        memset(dst, 0, (size_t)trial->width * (size_t)trial->height * sizeof *dst);
    }
}

static void check_warp_sharp(struct trial *trial) {
    check_warping(trial, 0);
}

static void check_warp_reduced(struct trial *trial) {
    check_warping(trial, 2);
}

/* Steps of up to a texel, and the smallest texture that holds their places. */
static struct texture take_turned(struct trial *trial, struct affine_steps *steps) {
    const int32_t texel = 1 << RAMP_BITS;
    const int32_t longest = texel * 96 / max_int(max_int(trial->width, trial->height), 96);
    int32_t sizes[2];
    for (int axis = 0; axis < 2; axis++) {
        steps->across[axis] = random_int(trial, -longest, longest);
        steps->down[axis] = random_int(trial, -longest, longest);
        int32_t across = steps->across[axis] * (trial->width - 1);
        int32_t down = steps->down[axis] * (trial->height - 1);
        steps->start[axis] = random_int(trial, 0, texel) - min_int(across, 0) - min_int(down, 0);
        sizes[axis] = (steps->start[axis] + max_int(across, 0) + max_int(down, 0)) / texel + 2;
    }
    steps->keep = UINT32_MAX;
    return take_downward_texture(trial, sizes[0], sizes[1]);
}

static void check_gather_affine(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct affine_steps steps;
    const struct texture src = take_turned(trial, &steps);
    CALL(trial, gather_affine, dst, &src, &steps, trial->width, trial->height);
}

static void check_gather(struct trial *trial) {
    struct rows dst = take_block(trial, 4);
    struct affine_steps steps;
    const struct texture src = take_turned(trial, &steps);
    uint32_t *places = take_words(trial, trial->width * trial->height);
    for (int i = 0; i < trial->width * trial->height; i++) {
        int x = i % trial->width;
        int y = i / trial->width;
        places[i] =
            affine_step(&steps, 0, x, y) >> 16 | (affine_step(&steps, 1, x, y) & 0xffff0000);
    }
    CALL(trial, gather, dst, &src, places, trial->width, trial->height);
}

static struct row_mix random_row_mix(struct trial *trial, int32_t rows) {
    struct row_mix mix = {0};
    mix.count = (uint16_t)min_int(trial->timed ? 6 : random_int(trial, 1, MIX_MAX_ROWS), rows);
    mix.first = random_int(trial, 0, rows - mix.count);
    int32_t rest = POSITION_ONE;
    for (int i = mix.count + mix.count % 2 - 1; i > 0; i--) {
        mix.weights[i] = (uint8_t)random_int(trial, i == 1 && rest == POSITION_ONE,
                                             min_int(rest, POSITION_ONE - 1));
        rest -= mix.weights[i];
    }
    mix.weights[0] = (uint8_t)rest;
    return mix;
}

static void check_mix_rows(struct trial *trial) {
    int32_t rows = sometimes(trial, 4) ? random_int(trial, 1, 4) : trial->height + MIX_MAX_ROWS;
    struct rows dst = take_block(trial, 4);
    struct rows src = take_rows(trial, trial->width * 4, rows);
    int32_t origin = random_int(trial, 0, 1000);
    struct row_mix *mixes = take_bytes(trial, (size_t)trial->height * sizeof *mixes, 4);
    for (int y = 0; y < trial->height; y++) {
        mixes[y] = random_row_mix(trial, rows);
        mixes[y].first += origin;
    }
    uint32_t alpha = random_alpha(trial);
    CALL(trial, mix_rows, dst, src, mixes, origin, alpha, trial->width, trial->height);
}

const struct check sample_checks[] = {
    {"ramp", check_ramp, 450, 1},
    {"resample/card", check_shrink, 450, 64},
    {"resample/corner", check_shrink, 26, 26},
    {"resample/stretch", check_stretch, 1080, 64},
    {"resample/coarse", check_coarse, 256, 32},
    {"resample/sparse", check_sparse, 190, 64},
    {"resample_nearest", check_nearest, 450, 64},
    {"mix_rows/long", check_mix_rows, 256, 32},
    {"mix_rows/short", check_mix_rows, 32, 80},
    {"warp/sharp", check_warp_sharp, 72, 72},
    {"warp/reduced", check_warp_reduced, 72, 72},
    {"gather", check_gather, 128, 32},
    {"gather_affine", check_gather_affine, 128, 32},
    {0},
};
