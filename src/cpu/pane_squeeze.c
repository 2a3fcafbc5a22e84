/* Near the rim, one pixel may cover several of its layer. It is then the mean of taps that are
 * spread along its bend. Few pixels are so, and they are listed: whole rows along the top and the
 * bottom, whole columns along the sides, and single pixels elsewhere. */
#include "cpu/pane.h"
#include "look/squeeze.h"

enum {
    /* With three colours each, these fit the smallest chunk that a pane is drawn in. */
    MOST_TAPS = 96,
    MOST_ROWS_APART = 256,
    SHIFT_ONE = 1 << SHIFT_BITS,
    PLACES_PER_SHIFT = POSITION_ONE / SHIFT_ONE
};

/* A row, a column or a pixel, and its taps besides the one that it has had. */
struct squeezed {
    int16_t x, y;
    uint8_t taps;
    uint8_t weight; /* of each, in 1/256 */
};

struct squeeze_list {
    struct worker *worker;
    const struct bent_samples *samples;
    const struct squeeze *squeeze;
    int32_t least_squared; /* of a displacement that may need more taps */
    int32_t inner_squared; /* of one that is surely deeper, however it was rounded; or 0 */
    int colors;            /* 3 if red and blue have displacements of their own, and else 1 */
    int count, taps;
    int32_t row;   /* that of the last entry */
    uint32_t down; /* the displacement from the first entry's row to that one */
    struct squeezed *entries;
    int32_t *places; /* of each tap: along the bend, or else across the screen */
    uint32_t *shifts[3];
};

/* Mixes `count` pixels with their taps. Pixels lie `step` words apart, and so do those of one tap.
 */
static inline void mix_taps(uint32_t *pixel, ptrdiff_t step, const uint32_t *tap,
                            ptrdiff_t tap_step, ptrdiff_t to_next_tap, struct squeezed entry,
                            int32_t count) {
    const uint32_t lanes = 0x00ff00ff;
    const uint32_t own = 256U - entry.taps * entry.weight;
    for (; count > 0; count--, pixel += step, tap += tap_step) {
        uint32_t even = (tap[0] & lanes) + (tap[to_next_tap] & lanes);
        uint32_t odd = (tap[0] >> 8 & lanes) + (tap[to_next_tap] >> 8 & lanes);
        for (int i = 2; i < entry.taps; i++) {
            even += tap[i * to_next_tap] & lanes;
            odd += tap[i * to_next_tap] >> 8 & lanes;
        }
        even = even * entry.weight + (*pixel & lanes) * own + 0x00800080;
        odd = odd * entry.weight + (*pixel >> 8 & lanes) * own + 0x00800080;
        *pixel = (even >> 8 & lanes) | (odd & ~lanes);
    }
}

static uint32_t *seen_at(const struct squeeze_list *list, int32_t x, int32_t y) {
    return rows_words(rows_from(list->samples->seen, x, y));
}

static void filter_pixels(const struct squeeze_list *list) {
    const struct bent_samples *samples = list->samples;
    struct worker *worker = list->worker;
    const struct texture texture = plane_texture(samples->layer);
    const int32_t top = samples->places[1][list->entries[0].y];
    const struct warp warp = {pel_layer_axis(worker, samples->layer, 0),
                              pel_layer_axis(worker, samples->layer, 1),
                              list->places,
                              &top,
                              .shifts = {(uint8_t *)list->shifts[MAP_SHIFT], 0},
                              .red = {(uint8_t *)list->shifts[MAP_SHIFT_RED], 0},
                              .blue = {(uint8_t *)list->shifts[MAP_SHIFT_BLUE], 0},
                              .plain = samples->plain};
    uint32_t *taps = rows_words(scratch_pixels(worker, (pel_box){0, 0, list->taps, 1}));
    worker->kernels->warp(taps, &texture, &warp, list->taps, 1);
    for (const struct squeezed *entry = list->entries; entry < list->entries + list->count;
         entry++) {
        mix_taps(seen_at(list, entry->x, entry->y), 0, taps, 0, 1, *entry, 1);
        taps += entry->taps;
    }
}

/* For rows, `axis` is 1; and for columns, 0. They are taken a part of their length at a time. */
static void filter_lines(const struct squeeze_list *list, int axis) {
    const struct bent_samples *samples = list->samples;
    struct worker *worker = list->worker;
    assert(list->colors > 0 && list->taps > 0);
    const struct texture texture = plane_texture(samples->layer);
    const int32_t length = axis == 1 ? samples->width : samples->height;
    const int32_t *along = pel_layer_positions(worker, samples->layer, 1 - axis,
                                               samples->places[1 - axis], NULL, length);
    const int32_t most = min_int(worker->pieces.chunk / list->colors / list->taps, length);
    const int32_t *bent[3];
    struct rows sampled[3];
    for (int color = 0; color < list->colors; color++) {
        bent[color] = pel_layer_positions(worker, samples->layer, axis, list->places,
                                          list->shifts[color], list->taps);
        sampled[color] = scratch_pixels(worker, (pel_box){0, 0, most * list->taps, 1});
    }
    for (int32_t first = 0; first < length; first += most) {
        const int32_t part = min_int(length - first, most);
        const int32_t width = axis == 1 ? part : list->taps;
        for (int color = 0; color < list->colors; color++) {
            const int32_t *const positions[2] = {bent[color], along + first};
            sampled[color].stride = (ptrdiff_t)width * 4;
            worker->kernels->resample(sampled[color], &texture, positions[axis],
                                      positions[1 - axis], width, axis == 1 ? list->taps : part);
        }
        uint32_t *taps = rows_words(sampled[MAP_SHIFT]);
        if (list->colors == 3) {
            worker->kernels->merge_channels(taps, rows_words(sampled[MAP_SHIFT_RED]),
                                            rows_words(sampled[MAP_SHIFT_BLUE]), part * list->taps);
        }
        for (const struct squeezed *at = list->entries; at < list->entries + list->count; at++) {
            if (axis == 1) {
                mix_taps(seen_at(list, first, at->y), 1, taps, 1, part, *at, part);
            } else {
                mix_taps(seen_at(list, at->x, first), samples->width, taps, width, 1, *at, part);
            }
            taps += (ptrdiff_t)at->taps * (axis == 1 ? part : 1);
        }
    }
}

static void filter_listed(struct squeeze_list *list) {
    if (list->count == 0) {
        return;
    }
    const size_t mark = list->worker->used;
    if (list->samples->part == BAND_CORNER) {
        filter_pixels(list);
    } else {
        filter_lines(list, list->samples->part == BAND_ACROSS);
    }
    list->worker->used = mark;
    list->count = list->taps = 0;
}

static int32_t squared_length(uint32_t shift) {
    const int32_t x = (int16_t)(shift & 0xffff);
    const int32_t y = (int16_t)(shift >> 16);
    return x * x + y * y;
}

/* Listed pixels are sampled as one row, with the way down to their own as part of their
 * displacements. This filters those that are listed if a displacement cannot hold that way. */
static void start_row(struct squeeze_list *list, int32_t y) {
    const int32_t *places = list->samples->places[1];
    list->row = y;
    list->down = 0;
    if (list->samples->part != BAND_CORNER || list->count == 0) {
        return;
    }
    const int32_t down = places[y] - places[list->entries[0].y];
    if (down % PLACES_PER_SHIFT == 0 && down < MOST_ROWS_APART * POSITION_ONE) {
        list->down = (uint32_t)(down / PLACES_PER_SHIFT) << 16;
    } else {
        filter_listed(list);
    }
}

/* Stores pairs of displacements that lie 1, 2 and more times `apart` to either side of one. */
static inline void spread_taps(uint32_t *out, uint32_t shift, const uint32_t apart[2], int pairs) {
    uint32_t x = 0;
    uint32_t y = 0;
    do {
        x += apart[0];
        y += apart[1] << 16;
        *out++ = ((shift - x) & 0xffff) | ((shift - y) & 0xffff0000);
        *out++ = ((shift + x) & 0xffff) | ((shift + y) & 0xffff0000);
    } while (--pairs > 0);
}

static inline void list_sample(struct squeeze_list *list, int32_t x, int32_t y, uint32_t bend,
                               struct taps taps) {
    const struct bent_samples *samples = list->samples;
    if (list->taps + 2 * taps.pairs > MOST_TAPS) {
        filter_listed(list);
        list->down = 0;
    }
    if (y != list->row) {
        start_row(list, y);
    }
    const int first = list->taps;
    const uint32_t down = list->down;
    const int32_t place =
        samples->part == BAND_ACROSS ? samples->places[1][y] : samples->places[0][x];
    const uint32_t apart[2] = {(uint32_t)((int16_t)(bend & 0xffff) * taps.spacing / SPACING_ONE),
                               (uint32_t)((int16_t)(bend >> 16) * taps.spacing / SPACING_ONE)};
    list->taps += 2 * taps.pairs;
    list->entries[list->count++] =
        (struct squeezed){(int16_t)x, (int16_t)y, (uint8_t)(2 * taps.pairs), taps.weight};
    /* A fixed count is quicker to store, and there is room past the end. */
    int32_t *places = list->places + first;
    for (int tap = 0; tap < 2 * (int)SQUEEZE_PAIRS; tap++) {
        places[tap] = place;
    }
    for (int color = 0, colors = list->colors; color < colors; color++) {
        const uint32_t shift = pixel_load(row_at(samples->shifts[color], y), x);
        spread_taps(list->shifts[color] + first, shift + down, apart, taps.pairs);
    }
}

/* Lists the samples of a row from `x` on, by steps of `step`, until it comes to `end`. In a convex
 * outline it stops at the first that bends far too little. Returns where it stopped. */
static inline int32_t list_row(struct squeeze_list *list, int32_t y, int32_t x, int32_t end,
                               int32_t step) {
    const struct bent_samples *samples = list->samples;
    const uint32_t *bends = rows_words(rows_from(samples->bends, 0, y));
    const uint8_t *coverage = samples->coverage.data ? row_at(samples->coverage, y) : NULL;
    for (; x != end; x += step) {
        if (coverage && coverage[x] == 0) {
            continue;
        }
        const int32_t squared = squared_length(bends[x]);
        if (squared > list->least_squared) {
            const struct taps taps = squeeze_taps(list->squeeze, squared);
            if (taps.weight > 0) {
                list_sample(list, x, y, bends[x], taps);
            }
        } else if (squared < list->inner_squared) {
            break;
        }
    }
    return x;
}

void pel_filter_squeezed(struct worker *worker, const struct material *material,
                         const struct bent_samples *samples) {
    const float least = material->squeeze.least * SHIFT_ONE;
    const float inner = samples->convex ? max_float(least - 4, 0) : 0;
    struct squeeze_list list = {worker,
                                samples,
                                &material->squeeze,
                                .least_squared = (int32_t)(least * least),
                                .inner_squared = (int32_t)(inner * inner),
                                .colors = material->squeeze.fringed ? 3 : 1};
    list.entries = scratch_take(worker, MOST_TAPS / 2 * sizeof *list.entries);
    list.places = scratch_ints(worker, MOST_TAPS + 2 * (int)SQUEEZE_PAIRS);
    for (int color = 0; color < list.colors; color++) {
        list.shifts[color] = scratch_take(worker, MOST_TAPS * sizeof(uint32_t));
    }
    const int32_t columns = samples->part == BAND_ACROSS ? 1 : samples->width;
    const int32_t rows = samples->part == BAND_DOWN ? 1 : samples->height;
    for (int32_t y = 0; y < rows; y++) {
        const int32_t stop = list_row(&list, y, 0, columns, 1);
        if (stop < columns) {
            list_row(&list, y, columns - 1, stop, -1);
        }
    }
    filter_listed(&list);
}
