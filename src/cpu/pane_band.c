/* The band of a pane: its backdrop is bent and coloured at each sample, and lit at each pixel. At
 * full quality the samples are the pixels. At the lowest tier they lie on the odd rows and columns
 * of the pane's box, and the pixels between them are interpolated before they are lit. */
#include "cpu/paint.h"
#include "cpu/pane.h"
#include "fill/outline.h"

struct band {
    struct worker *worker;
    const struct item *pane;
    const struct plane *relief;
    enum band_part part;
    uint32_t maps;         /* those of the relief that may be other than zero here */
    pel_box box;           /* from the first sample to the last */
    int32_t step;          /* pixels from one sample to the next */
    int32_t width, height; /* in samples */
    const int32_t *places[2];
    struct points pressed; /* the centres of its samples, if it is under a press */
    struct rows bends;     /* MAP_SHIFT, where that is read twice; else it has no data */
};

static void set_box(struct band *band, pel_box box) {
    band->box = box;
    band->width = (box_width(box) - 1) / band->step + 1;
    band->height = (box_height(box) - 1) / band->step + 1;
}

static pel_box sample_grid(const struct band *band) {
    return (pel_box){0, 0, band->width, band->height};
}

static bool has_map(const struct band *band, int map) {
    return has_bit(band->maps, map);
}

/* Where a column or a row of samples lies in the relief. One past the pane's box has its edge's. */
static int32_t relief_place(const struct band *band, int axis, int32_t index) {
    const struct look *look = &band->pane->look;
    struct span shape = box_span(look->shape.box, axis);
    int32_t pixel = box_span(band->box, axis).start + index * band->step;
    return fold_place(look->material.folds[axis],
                      clamp_int(pixel, shape.start, shape.end - 1) - shape.start);
}

/* Copies `count` values of a row of a map: the one at at[0], every other one from at[1] on, and
 * the one at at[2]. The two ends lie apart because they may have been clamped or folded. */
static inline void pick_row(uint8_t *restrict to, const uint8_t *restrict from, const int32_t at[3],
                            int32_t count, size_t bytes) {
    memcpy(to, from + (size_t)at[0] * bytes, bytes);
    const uint8_t *second = from + (size_t)at[1] * bytes;
    for (size_t i = 0; i + 2 < (size_t)count; i++) {
        memcpy(to + (i + 1) * bytes, second + 2 * i * bytes, bytes);
    }
    memcpy(to + (size_t)(count - 1) * bytes, from + (size_t)at[2] * bytes, bytes);
}

/* A step of map_rows, for samples that lie two pixels apart. */
static struct rows pick_samples(const struct band *band, int map) {
    bool across = band->part == BAND_ACROSS;
    bool down = band->part == BAND_DOWN;
    const fold *folds = band->pane->look.material.folds;
    pel_box grid = {0, 0, across ? 1 : band->width, down ? 1 : band->height};
    bool wide = map_bytes(map) == 4;
    struct rows out = (wide ? scratch_pixels : scratch_mask)(band->worker, grid);
    int32_t first = across ? folds[0].start : relief_place(band, 0, 0);
    const int32_t at[3] = {0, grid.x1 > 1 ? relief_place(band, 0, 1) - first : 0,
                           grid.x1 > 1 ? relief_place(band, 0, grid.x1 - 1) - first : 0};
    int32_t top = down ? folds[1].start : relief_place(band, 1, 0);
    struct rows rows = relief_rows(band->relief, map, first, top);
    for (int32_t y = 0; y < grid.y1; y++) {
        const uint8_t *from = row_at(rows, down ? 0 : relief_place(band, 1, y) - top);
        if (wide) {
            pick_row(row_at(out, y), from, at, grid.x1, 4);
        } else {
            pick_row(row_at(out, y), from, at, grid.x1, 1);
        }
    }
    out.stride = down ? 0 : out.stride;
    return out;
}

/* A step of map_rows, for the displacements of a relief that is mirrored. */
static struct rows mirror_shifts(const struct band *band, int map) {
    const struct plane *quadrant = band->pane->details->quadrant;
    const struct rounded *shape = &band->pane->look.material.relief.shape;
    const int32_t *half = quadrant->recipe.size;
    const fold down = band->pane->look.material.folds[1];
    const int32_t left = relief_place(band, 0, 0);
    const int32_t top = relief_place(band, 1, 0);
    bool one_row = top == down.start && down.end > down.start;
    pel_box grid = {0, 0, band->part == BAND_ACROSS ? 1 : band->width, one_row ? 1 : band->height};
    if (left + grid.x1 <= half[0] && top + grid.y1 <= half[1]) {
        struct rows rows = relief_rows(quadrant, map, left, top);
        rows.stride = one_row ? 0 : rows.stride;
        return rows;
    }
    struct rows out = scratch_pixels(band->worker, grid);
    const int32_t upright = clamp_int(half[0] - left, 0, grid.x1);
    const int32_t last = (int32_t)shape->width - 1 - left;
    const struct rows kept = relief_rows(quadrant, map, 0, 0);
    const int32_t lowest = (int32_t)shape->height - 1 - top;
    const int32_t first_flipped = half[1] - top;
    for (int32_t y = 0; y < grid.y1; y++) {
        bool flipped = y >= first_flipped;
        const uint32_t *from = rows_words(rows_from(kept, 0, flipped ? lowest - y : top + y));
        uint32_t *to = rows_words(rows_from(out, 0, y));
        const uint32_t sign = flipped ? ~0U : 1;
        for (int32_t x = 0; x < upright; x++) {
            to[x] = (from[left + x] & 0xffff0000) * sign | (from[left + x] & 0xffff);
        }
        for (int32_t x = upright; x < grid.x1; x++) {
            to[x] = (from[last - x] & 0xffff0000) * sign | ((0 - from[last - x]) & 0xffff);
        }
    }
    out.stride = one_row ? 0 : out.stride;
    return out;
}

/* A map from the first sample on. Along a side, every row is the same one. Along the top or the
 * bottom, there is only the first column. */
static struct rows map_rows(const struct band *band, int map) {
    if (map == MAP_SHIFT && band->bends.data) {
        return band->bends;
    }
    if (band->step > 1) {
        return pick_samples(band, map);
    }
    if (band->pane->look.material.mirrored && map < MAP_EDGE) {
        return mirror_shifts(band, map);
    }
    int32_t y = relief_place(band, 1, 0);
    struct rows rows = relief_rows(band->relief, map, relief_place(band, 0, 0), y);
    fold down = band->pane->look.material.folds[1];
    rows.stride = y == down.start && down.end > down.start ? 0 : rows.stride;
    return rows;
}

/* A map for every sample, packed in scratch. One that the pane lacks is all zero. */
static struct rows unfold(const struct band *band, int map) {
    bool wide = map_bytes(map) == 4;
    struct rows out = (wide ? scratch_pixels : scratch_mask)(band->worker, sample_grid(band));
    if (!has_map(band, map)) {
        memset(out.data, 0, (size_t)out.stride * (size_t)band->height);
        return out;
    }
    size_t mark = band->worker->used;
    struct rows rows = map_rows(band, map);
    /* Nothing below takes scratch, so the rows last as long as they are needed. */
    band->worker->used = mark;
    if (wide && band->part != BAND_ACROSS) {
        band->worker->kernels->copy(out, rows, 0, band->width, band->height);
        return out;
    }
    for (int32_t y = 0; y < band->height; y++) {
        if (wide) {
            band->worker->kernels->fill(rows_from(out, 0, y), pixel_load(row_at(rows, y), 0),
                                        band->width, 1);
        } else if (band->part == BAND_ACROSS) {
            memset(row_at(out, y), *row_at(rows, y), (size_t)band->width);
        } else {
            memcpy(row_at(out, y), row_at(rows, y), (size_t)band->width);
        }
    }
    return out;
}

static struct rows mask_of(const struct band *band, int map) {
    bool in_place = has_map(band, map) && band->part != BAND_ACROSS;
    return in_place ? map_rows(band, map) : unfold(band, map);
}

static bool is_pulled(const struct band *band) {
    return band->pressed.x && band->pane->look.material.press.pull > 0;
}

static bool is_gathered(const struct band *band, int map) {
    return (band->part == BAND_CORNER && has_map(band, map)) || is_pulled(band);
}

static struct rows shifts_of(const struct band *band, int map) {
    if (!is_pulled(band)) {
        return map_rows(band, map);
    }
    struct rows shifts = unfold(band, map);
    band->worker->kernels->geometry.press_pull(rows_words(shifts), band->pressed,
                                               &band->pane->look.material.press,
                                               band->width * band->height);
    return shifts;
}

static bool warps_plainly(const struct band *band, const struct plane *layer) {
    const struct look *look = &band->pane->look;
    const int32_t *level = layer->recipe.filter.level;
    pel_box window = layer->window.box;
    pel_box reached =
        box_intersect(box_grow(band->box, look->material.reach),
                      box_grow(look->shape.box, look->material.outward + look->material.spread));
    /* At full size, a pixel that nothing displaces may sit on the last texel. */
    bool at_end = level[0] == 0 && look->material.inset == 0 &&
                  (band->box.x1 >= window.x1 || band->box.y1 >= window.y1);
    return look->material.zoom == 1 && level[0] == level[1] && !at_end &&
           !material_is_contained(&look->material) &&
           max_int(box_width(window), box_height(window)) <= WARP_PLAIN_SPAN >> level[0] &&
           box_contains(view_box(&band->worker->list->view), box_grow(reached, 1 << level[0]));
}

static void sample_gathered(const struct band *band, const struct plane *layer, int map,
                            struct rows dst) {
    struct worker *worker = band->worker;
    struct texture texture = plane_texture(layer);
    struct warp warp = {pel_layer_axis(worker, layer, 0),
                        pel_layer_axis(worker, layer, 1),
                        band->places[0],
                        band->places[1],
                        .shifts = shifts_of(band, map),
                        .plain = warps_plainly(band, layer)};
    if (map == MAP_SHIFT && has_map(band, MAP_SHIFT_RED)) {
        warp.red = shifts_of(band, MAP_SHIFT_RED);
        warp.blue = shifts_of(band, MAP_SHIFT_BLUE);
    }
    worker->kernels->warp(rows_words(dst), &texture, &warp, band->width, band->height);
}

/* Along a straight edge the bend is the same for a whole row or column, so nothing is gathered. */
static void sample_straight(const struct band *band, const struct plane *layer, int map,
                            struct rows dst) {
    struct worker *worker = band->worker;
    const uint32_t *shifts[2] = {NULL, NULL};
    if (has_map(band, map) && band->part == BAND_DOWN) {
        shifts[0] = rows_words(map_rows(band, map));
    } else if (has_map(band, map)) {
        struct rows column = scratch_pixels(worker, (pel_box){0, 0, 1, band->height});
        struct rows rows = map_rows(band, map);
        for (int32_t y = 0; y < band->height; y++) {
            rows_words(column)[y] = pixel_load(row_at(rows, y), 0);
        }
        shifts[1] = rows_words(column);
    }
    struct texture texture = plane_texture(layer);
    const int32_t *xs =
        pel_layer_positions(worker, layer, 0, band->places[0], shifts[0], band->width);
    const int32_t *ys =
        pel_layer_positions(worker, layer, 1, band->places[1], shifts[1], band->height);
    worker->kernels->resample(dst, &texture, xs, ys, band->width, band->height);
}

/* Samples a layer where a map of displacements says, into packed pixels. */
static void sample_into(const struct band *band, int layer, int map, struct rows dst) {
    size_t mark = band->worker->used;
    if (is_gathered(band, map)) {
        sample_gathered(band, pane_layer(band->worker, band->pane, layer), map, dst);
    } else {
        sample_straight(band, pane_layer(band->worker, band->pane, layer), map, dst);
    }
    band->worker->used = mark;
}

/* The same, into scratch. */
static struct rows sample(const struct band *band, int layer, int map) {
    struct rows dst = scratch_pixels(band->worker, sample_grid(band));
    sample_into(band, layer, map, dst);
    return dst;
}

/* Replaces the red and the blue of the samples that lie in some columns of pixels. */
static void add_fringe(const struct band *band, int layer, struct span columns, struct rows seen) {
    int32_t skipped = (columns.start - band->box.x0 + band->step - 1) / band->step;
    columns.start = band->box.x0 + skipped * band->step;
    if (columns.start >= columns.end) {
        return;
    }
    struct band part = *band;
    set_box(&part, box_of_spans(columns, box_span(band->box, 1)));
    part.places[0] += skipped;
    size_t mark = band->worker->used;
    struct rows red = sample(&part, layer, MAP_SHIFT_RED);
    struct rows blue = sample(&part, layer, MAP_SHIFT_BLUE);
    int32_t rows = part.width == band->width ? 1 : band->height;
    for (int32_t y = 0; y < rows; y++) {
        band->worker->kernels->merge_channels(
            rows_words(rows_from(seen, skipped, y)), rows_words(rows_from(red, 0, y)),
            rows_words(rows_from(blue, 0, y)), part.width * band->height / rows);
    }
    band->worker->used = mark;
}

/* The columns of the band's box that lie deeper than `depth` in all of its rows. */
static struct span deep_columns(const struct band *band, float depth) {
    pel_box box = band->box;
    struct span deep = pel_shape_inside_columns(&band->pane->look.shape, depth, box_span(box, 1));
    deep.start = clamp_int(deep.start, box.x0, box.x1);
    deep.end = clamp_int(deep.end, deep.start, box.x1);
    return deep;
}

/* The lowest tier has a blur that is wide enough for one tap. */
static bool is_squeezed(const struct band *band) {
    const struct squeeze *squeeze = &band->pane->look.material.squeeze;
    return squeeze->gap > 0 && band->step == 1 && has_map(band, MAP_SHIFT) &&
           span_length(deep_columns(band, squeeze->depth)) < band->width;
}

static void filter_squeezed(const struct band *band, struct rows seen) {
    const struct look *look = &band->pane->look;
    struct bent_samples samples = {pane_layer(band->worker, band->pane, LAYER_FINE),
                                   is_pulled(band) ? BAND_CORNER : band->part,
                                   band->width,
                                   band->height,
                                   {band->places[0], band->places[1]},
                                   .convex = look->shape.outline.kind == OUTLINE_ROUNDED,
                                   .seen = seen};
    const int last = look->material.squeeze.fringed ? MAP_SHIFT_BLUE : MAP_SHIFT;
    for (int map = MAP_SHIFT; map <= last; map++) {
        samples.shifts[map] = shifts_of(band, map);
    }
    samples.bends = is_pulled(band) ? unfold(band, MAP_SHIFT) : band->bends;
    samples.plain = samples.part == BAND_CORNER && warps_plainly(band, samples.layer);
    if (band->part == BAND_CORNER && has_map(band, MAP_COVERAGE)) {
        samples.coverage = map_rows(band, MAP_COVERAGE);
    }
    pel_filter_squeezed(band->worker, &look->material, &samples);
}

static struct rows refract(const struct band *given, int layer) {
    struct band band = *given;
    struct rows seen = scratch_pixels(band.worker, sample_grid(&band));
    size_t mark = band.worker->used;
    if (layer == LAYER_FINE && is_squeezed(&band)) {
        band.bends = map_rows(given, MAP_SHIFT);
    }
    sample_into(&band, layer, MAP_SHIFT, seen);
    if (has_map(&band, MAP_SHIFT_RED) && !is_gathered(&band, MAP_SHIFT)) {
        struct span plain = deep_columns(&band, band.pane->look.material.fringe_depth);
        add_fringe(&band, layer, (struct span){band.box.x0, plain.start}, seen);
        add_fringe(&band, layer, (struct span){plain.end, band.box.x1}, seen);
    }
    if (band.bends.data) {
        filter_squeezed(&band, seen);
    }
    band.worker->used = mark;
    return seen;
}

static void mix_in(const struct band *band, struct rows seen, struct rows other, int map) {
    band->worker->kernels->mix(seen, seen, other, mask_of(band, map), 255, band->width,
                               band->height);
}

static struct rows look_through(const struct band *band) {
    struct worker *worker = band->worker;
    const struct look *look = &band->pane->look;
    struct rows seen = refract(band, material_inner_layer(&look->material));
    size_t mark = worker->used;
    if (has_map(band, MAP_EDGE)) {
        mix_in(band, seen, refract(band, LAYER_FINE), MAP_EDGE);
        worker->used = mark;
    }
    if (has_map(band, MAP_MIRROR)) {
        mix_in(band, seen, sample(band, LAYER_FINE, MAP_SHIFT_MIRROR), MAP_MIRROR);
        worker->used = mark;
    }
    return seen;
}

/* Applies the wide layer, the contact shadow and the tone to packed pixels. */
static void color_in(const struct band *band, struct rows seen) {
    struct worker *worker = band->worker;
    const struct look *look = &band->pane->look;
    const struct material *material = &look->material;
    int32_t count = band->width * band->height;
    bool contact = has_map(band, MAP_CONTACT);
    bool wide = has_bit(material->layers, LAYER_WIDE);
    size_t mark = worker->used;
    if (wide) {
        const int32_t *unzoomed[2] = {band->places[0], band->places[1]};
        for (int axis = 0; axis < 2 && material->zoom != 1; axis++) {
            unzoomed[axis] =
                pel_pane_places(worker, look, axis, box_span(band->box, axis), band->step, 1);
        }
        const struct detail detail =
            pel_pane_detail(worker, band->pane, unzoomed, sample_grid(band));
        worker->kernels->tone_detail(seen, seen, &detail, contact ? &NO_TONE : &material->tone,
                                     count, 1);
    }
    if (contact) {
        worker->kernels->over_color(seen, material->contact_color, mask_of(band, MAP_CONTACT),
                                    band->width, band->height);
    }
    if (material->toned && (contact || !wide)) {
        worker->kernels->tone(seen, seen, &material->tone, count, 1);
    }
    worker->used = mark;
}

static bool is_lit(const struct band *band) {
    return has_map(band, MAP_LIGHT) &&
           span_length(deep_columns(band, band->pane->look.material.lit_depth)) < band->width;
}

static void light_up(const struct band *band, struct rows seen, struct rows dst) {
    const struct kernels *kernels = band->worker->kernels;
    if (!band->pressed.x && !is_lit(band)) {
        kernels->copy(dst, seen, 0, band->width, band->height);
        return;
    }
    struct rows shade = (band->pressed.x ? unfold : mask_of)(band, MAP_SHADE);
    struct rows light = (band->pressed.x ? unfold : mask_of)(band, MAP_LIGHT);
    if (band->pressed.x) {
        kernels->geometry.press_glow(shade.data, light.data, band->pressed,
                                     &band->pane->look.material.press, band->width * band->height);
    }
    kernels->light(dst, seen, shade, light, band->width, band->height);
}

static void find_press(struct band *band) {
    if (box_overlaps(band->box, band->pane->look.material.pressed)) {
        band->pressed = scratch_points(band->worker, box_count(sample_grid(band)));
        band->worker->kernels->geometry.grid(band->pressed, (float)band->box.x0 + 0.5F,
                                             (float)band->box.y0 + 0.5F, (float)band->step,
                                             band->width, band->height);
    }
}

/* Returns the samples before they are lit, packed in scratch. */
static struct rows unlit_samples(struct band *band) {
    const struct look *look = &band->pane->look;
    if (look->paint == PAINT_SURFACE) {
        struct rows tint = scratch_pixels(band->worker, band->box);
        band->worker->kernels->fill(tint, look->material.surface_color, band->width * band->height,
                                    1);
        return tint;
    }
    for (int axis = 0; axis < 2; axis++) {
        band->places[axis] = pel_pane_places(band->worker, look, axis, box_span(band->box, axis),
                                             band->step, look->material.zoom);
    }
    struct rows seen = look_through(band);
    color_in(band, seen);
    return seen;
}

static void paint_chunk(struct band *band, struct rows dst) {
    find_press(band);
    light_up(band, unlit_samples(band), dst);
}

/* The lowest tier */

/* From the sample at or before a box's first pixel, to the one at or after its last. */
static pel_box samples_around(const struct shape *shape, pel_box box) {
    pel_box local = shape_local(shape, box);
    local = (pel_box){(local.x0 - 1) | 1, (local.y0 - 1) | 1, ((local.x1 - 1) | 1) + 1,
                      ((local.y1 - 1) | 1) + 1};
    return box_move(local, shape->box.x0, shape->box.y0);
}

static void interpolate(const struct band *coarse, struct rows samples, pel_box box,
                        struct rows dst) {
    struct worker *worker = coarse->worker;
    const struct texture texture = {samples.data, samples.stride, coarse->width, coarse->height, 0};
    int32_t *positions[2];
    for (int axis = 0; axis < 2; axis++) {
        struct span pixels = box_span(box, axis);
        int32_t first = pixels.start - box_span(coarse->box, axis).start;
        positions[axis] = scratch_ints(worker, span_length(pixels));
        worker->kernels->ramp(positions[axis], first * RAMP_ONE / 2, RAMP_ONE / 2,
                              TILE_WIDTH * POSITION_ONE, -1, span_length(pixels));
    }
    worker->kernels->resample(dst, &texture, positions[0], positions[1], box_width(box),
                              box_height(box));
}

static void paint_coarse_chunk(struct band *band, struct rows dst) {
    struct worker *worker = band->worker;
    const struct material *material = &band->pane->look.material;
    bool pressed = box_overlaps(band->box, material->pressed);
    struct band coarse = *band;
    coarse.step = 2;
    set_box(&coarse, samples_around(&band->pane->look.shape, band->box));
    if (pressed) {
        find_press(&coarse);
    }
    struct rows samples = unlit_samples(&coarse);
    if (!is_lit(band) && !pressed) {
        interpolate(&coarse, samples, band->box, dst);
        return;
    }
    struct rows seen = scratch_pixels(worker, band->box);
    interpolate(&coarse, samples, band->box, seen);
    find_press(band);
    light_up(band, seen, dst);
}

void pel_paint_band(struct worker *worker, const struct item *pane, enum band_part part,
                    pel_box box, struct rows dst) {
    const struct material *material = &pane->look.material;
    bool posed = look_is_posed(&pane->look);
    struct band band = {worker, pane, pane->details->table, part, material->relief.maps, .step = 1};
    pel_box sampled = shape_local(&pane->look.shape, box_grow(box, material->spread));
    if (pel_outline_zone(outline_of(pane), sampled) == FIELD_DEEP) {
        band.maps &= 1U << MAP_CONTACT;
    }
    size_t mark = worker->used;
    struct chunks chunks = worker_chunks(worker, box);
    if (posed) {
        chunks = pel_chunks_within(box, worker->pieces.chunk_width, worker->pieces.chunk / 2);
    } else if (material->spread > 0) {
        chunks = pel_chunks_within(box, 2 * worker->pieces.chunk_width, 2 * worker->pieces.chunk);
        chunks.height = min_int(chunks.height, worker->pieces.chunk / 4);
    }
    while (chunks_next(&chunks)) {
        struct band chunk = band;
        set_box(&chunk, chunks.box);
        if (posed) {
            pel_box sampled_box =
                box_intersect(box_grow(chunks.box, material->spread), pane->look.shape.box);
            chunk.relief = pel_posed_relief(worker, pane, sampled_box);
        }
        (material->spread > 0 ? paint_coarse_chunk
                              : paint_chunk)(&chunk, rows_within(dst, box, chunks.box));
        worker->used = mark;
    }
}
