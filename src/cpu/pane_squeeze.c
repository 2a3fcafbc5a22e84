/* Near the rim, one pixel may cover several of its layer. It is then the mean of taps that are
 * spread along its bend. Few pixels are so, and they are listed: whole rows along the top and the
 * bottom, whole columns along the sides, and single pixels elsewhere. */
#include "cpu/pane.h"
#include "look/squeeze.h"

enum {
    /* With three colours each, these fit the smallest chunk that a pane is drawn in. */
    MOST_TAPS = 96,
    MOST_OF_ONE = 6, /* as SQUEEZE_PAIRS allows */
    MOST_ROWS_APART = 256,
    PLACES_PER_SHIFT = POSITION_ONE / SHIFT_ONE
};

/* With this bit flipped, the lower half of a displacement is unsigned, and so a sum that stays in
 * range carries nothing into the upper half. */
#define BIAS 0x8000U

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
    struct squeezed *entries;
    int32_t *places; /* of each tap: along the bend, or else across the screen */
    uint32_t *shifts[3];
};

static inline void mix_pixel(uint32_t *pixel, const uint32_t *taps, struct squeezed entry) {
    uint32_t even = (taps[0] & EVEN_BYTES) + (taps[1] & EVEN_BYTES);
    uint32_t odd = (taps[0] >> 8 & EVEN_BYTES) + (taps[1] >> 8 & EVEN_BYTES);
    for (int i = 2; i < entry.taps; i += 2) {
        even += (taps[i] & EVEN_BYTES) + (taps[i + 1] & EVEN_BYTES);
        odd += (taps[i] >> 8 & EVEN_BYTES) + (taps[i + 1] >> 8 & EVEN_BYTES);
    }
    const uint32_t own = 256U - entry.taps * entry.weight;
    even = even * entry.weight + (*pixel & EVEN_BYTES) * own + 0x00800080;
    odd = odd * entry.weight + (*pixel >> 8 & EVEN_BYTES) * own + 0x00800080;
    *pixel = (even >> 8 & EVEN_BYTES) | (odd & ~EVEN_BYTES);
}

/* Each tap is a row of `count` pixels. The row before the first is overwritten. */
static void mix_row(const struct kernels *kernels, uint32_t *pixels, uint32_t *taps,
                    struct squeezed entry, int32_t count) {
    const uint8_t weight = entry.weight / 2;
    if (weight == 0) {
        return;
    }
    struct row_mix mix = {0, {(uint8_t)(128 - entry.taps * weight)}, (uint16_t)(entry.taps + 1)};
    for (int tap = 1; tap <= entry.taps; tap++) {
        mix.weights[tap] = weight;
    }
    const struct rows row = {(uint8_t *)pixels, 0};
    const struct rows all = {(uint8_t *)(taps - count), (ptrdiff_t)count * 4};
    kernels->copy(all, row, 0, count, 1);
    kernels->mix_rows(row, all, &mix, 0, 0, count, 1);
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
        mix_pixel(seen_at(list, entry->x, entry->y), taps, *entry);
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
    const int32_t most = min_int(worker->pieces.chunk / list->colors / (list->taps + 1), length);
    const int32_t *bent[3];
    struct rows sampled[3];
    for (int color = 0; color < list->colors; color++) {
        bent[color] = pel_layer_positions(worker, samples->layer, axis, list->places,
                                          list->shifts[color], list->taps);
        sampled[color] =
            rows_from(scratch_pixels(worker, (pel_box){0, 0, most * (list->taps + 1), 1}), most, 0);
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
                mix_row(worker->kernels, seen_at(list, first, at->y), taps, *at, part);
            }
            for (int32_t y = 0; axis == 0 && y < part; y++) {
                mix_pixel(seen_at(list, at->x, first + y), taps + (ptrdiff_t)y * width, *at);
            }
            taps += (ptrdiff_t)at->taps * (axis == 1 ? part : 1);
        }
    }
}

/* Red and blue have the taps of green, moved as their own samples are. */
static void add_fringed_taps(const struct squeeze_list *list, int color) {
    const struct rows *shifts = list->samples->shifts;
    const uint32_t *green = list->shifts[MAP_SHIFT];
    uint32_t *out = list->shifts[color];
    for (const struct squeezed *at = list->entries; at < list->entries + list->count; at++) {
        const uint32_t way = (pixel_load(row_at(shifts[color], at->y), at->x) ^ BIAS) -
                             (pixel_load(row_at(shifts[MAP_SHIFT], at->y), at->x) ^ BIAS);
        for (int tap = 0; tap < at->taps; tap++) {
            *out++ = ((*green++ ^ BIAS) + way) ^ BIAS;
        }
    }
}

static void filter_listed(struct squeeze_list *list) {
    if (list->count == 0) {
        return;
    }
    for (int color = 1; color < list->colors; color++) {
        add_fringed_taps(list, color);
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
 * displacements. Returns that part for row y, having filtered the list if none can hold it. */
static uint32_t way_down(struct squeeze_list *list, int32_t y) {
    const int32_t *places = list->samples->places[1];
    if (list->samples->part != BAND_CORNER || list->count == 0) {
        return 0;
    }
    const int32_t down = places[y] - places[list->entries[0].y];
    if (down % PLACES_PER_SHIFT == 0 && down < MOST_ROWS_APART * POSITION_ONE) {
        return (uint32_t)(down / PLACES_PER_SHIFT) << 16;
    }
    filter_listed(list);
    return 0;
}

/* Stores the pair of taps that lie to either side of a biased displacement. */
static inline void put_pair(uint32_t *restrict shifts, int32_t *restrict places, uint32_t biased,
                            uint32_t apart, int32_t place) {
    shifts[0] = (biased - apart) ^ BIAS;
    shifts[1] = (biased + apart) ^ BIAS;
    places[0] = places[1] = place;
}

/* Lists the samples of a row from `x` on, until it comes to `end` or to one that bends too little,
 * or the list is full. Returns where it stopped. */
static int32_t list_run(struct squeeze_list *list, int32_t y, int32_t x, int32_t end) {
    const struct bent_samples *samples = list->samples;
    const uint32_t down = way_down(list, y);
    const uint32_t *bends = rows_words(rows_from(samples->bends, 0, y));
    const uint32_t *own = rows_words(rows_from(samples->shifts[MAP_SHIFT], 0, y));
    const int32_t *along =
        samples->part == BAND_ACROSS ? samples->places[1] + y : samples->places[0];
    const struct squeeze *restrict squeeze = list->squeeze;
    struct squeezed *restrict entry = list->entries + list->count;
    uint32_t *restrict shifts = list->shifts[MAP_SHIFT];
    int32_t *restrict places = list->places;
    const int32_t least = list->least_squared;
    ptrdiff_t used = list->taps;
    for (; x < end && used + MOST_OF_ONE <= MOST_TAPS; x++) {
        const uint32_t bend = bends[x];
        const int32_t squared = squared_length(bend);
        if (squared <= least) {
            break;
        }
        const struct taps taps = squeeze_taps(squeeze, squared);
        const uint32_t apart =
            (uint32_t)((int16_t)(bend & 0xffff) * taps.spacing / SPACING_ONE) +
            ((uint32_t)((int16_t)(bend >> 16) * taps.spacing / SPACING_ONE) << 16);
        const uint32_t biased = (own[x] ^ BIAS) + down;
        const int32_t place = along[x];
        /* Branches keep the next sample's stores from waiting for this one's count. */
        put_pair(shifts + used, places + used, biased, apart, place);
        used += 2;
        if (taps.pairs > 1) {
            put_pair(shifts + used, places + used, biased, 2 * apart, place);
            used += 2;
        }
        if (taps.pairs > 2) {
            put_pair(shifts + used, places + used, biased, 3 * apart, place);
            used += 2;
        }
        *entry++ =
            (struct squeezed){(int16_t)x, (int16_t)y, (uint8_t)(2 * taps.pairs), taps.weight};
    }
    list->count = (int)(entry - list->entries);
    list->taps = (int)used;
    if (used + MOST_OF_ONE > MOST_TAPS) {
        filter_listed(list);
    }
    return x;
}

/* Leaves out the ends of a row that the outline does not cover. */
static struct span covered_columns(const struct bent_samples *samples, int32_t y, int32_t columns) {
    struct span covered = {0, columns};
    if (!samples->coverage.data) {
        return covered;
    }
    static const uint32_t none = 0;
    const uint8_t *coverage = row_at(samples->coverage, y);
    while (covered.start + 4 <= covered.end && same_bytes(coverage + covered.start, &none, 4)) {
        covered.start += 4;
    }
    while (covered.start + 4 <= covered.end && same_bytes(coverage + covered.end - 4, &none, 4)) {
        covered.end -= 4;
    }
    while (covered.start < covered.end && coverage[covered.start] == 0) {
        covered.start++;
    }
    while (covered.start < covered.end && coverage[covered.end - 1] == 0) {
        covered.end--;
    }
    return covered;
}

/* In a convex outline, all that lie between two samples that bend far too little do so too. */
static void list_row(struct squeeze_list *list, int32_t y, struct span columns) {
    const uint32_t *bends = rows_words(rows_from(list->samples->bends, 0, y));
    for (int32_t x = columns.start; x < columns.end;) {
        const int32_t squared = squared_length(bends[x]);
        if (squared > list->least_squared) {
            x = list_run(list, y, x, columns.end);
            continue;
        }
        int32_t next = squared < list->inner_squared ? columns.end : x + 1;
        while (next > x + 1 && squared_length(bends[next - 1]) >= list->inner_squared) {
            next--;
        }
        x = next;
    }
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
    list.places = scratch_ints(worker, MOST_TAPS);
    for (int color = 0; color < list.colors; color++) {
        list.shifts[color] = scratch_take(worker, MOST_TAPS * sizeof(uint32_t));
    }
    const int32_t columns = samples->part == BAND_ACROSS ? 1 : samples->width;
    const int32_t rows = samples->part == BAND_DOWN ? 1 : samples->height;
    for (int32_t y = 0; y < rows; y++) {
        list_row(&list, y, covered_columns(samples, y, columns));
    }
    filter_listed(&list);
}
