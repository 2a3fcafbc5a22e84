#include "cpu/pane.h"
#include "fill/outline.h"

struct band {
    struct worker *worker;
    const struct item *pane;
    enum band_part part;
    uint32_t maps; /* those of the relief that may be other than zero here */
    pel_box box;
    int32_t width, height;
    const int32_t *places[2];
    struct points pressed; /* the centres of its pixels, if it is under a press */
};

static bool has_map(const struct band *band, int map) {
    return has_bit(band->maps, map);
}

/* A map from the box's corner on. Along a side, every row is the same one. */
static struct rows map_rows(const struct band *band, int map) {
    const struct look *look = &band->pane->look;
    const fold *folds = look->material.folds;
    int32_t x = fold_place(folds[0], band->box.x0 - look->shape.box.x0);
    int32_t y = fold_place(folds[1], band->box.y0 - look->shape.box.y0);
    struct rows rows = relief_rows(band->pane->details->table, map, x, y);
    fold down = folds[1];
    rows.stride = y == down.start && down.end > down.start ? 0 : rows.stride;
    return rows;
}

/* A map for every pixel, packed in scratch. One that the pane lacks is all zero. */
static struct rows unfold(const struct band *band, int map) {
    bool wide = map_bytes(map) == 4;
    struct rows out = (wide ? scratch_pixels : scratch_mask)(band->worker, band->box);
    if (!has_map(band, map)) {
        memset(out.data, 0, (size_t)out.stride * (size_t)band->height);
        return out;
    }
    struct rows rows = map_rows(band, map);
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
    pel_box reached = box_intersect(box_grow(band->box, look->material.reach),
                                    box_grow(look->shape.box, look->material.outward));
    /* At full size, a pixel that nothing displaces may sit on the last texel. */
    bool at_end = level[0] == 0 && (band->box.x1 >= window.x1 || band->box.y1 >= window.y1);
    return look->material.zoom == 1 && level[0] == level[1] && !at_end &&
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

/* Samples a layer where a map of displacements says. Returns packed pixels in scratch. */
static struct rows sample(const struct band *band, int layer, int map) {
    struct rows dst = scratch_pixels(band->worker, band->box);
    size_t mark = band->worker->used;
    if (is_gathered(band, map)) {
        sample_gathered(band, pane_layer(band->worker, band->pane, layer), map, dst);
    } else {
        sample_straight(band, pane_layer(band->worker, band->pane, layer), map, dst);
    }
    band->worker->used = mark;
    return dst;
}

static void add_fringe(const struct band *band, int layer, struct span columns, struct rows seen) {
    if (columns.start >= columns.end) {
        return;
    }
    struct band part = *band;
    int32_t skipped = columns.start - band->box.x0;
    part.box = box_of_spans(columns, box_span(band->box, 1));
    part.width = columns.end - columns.start;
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

static struct rows refract(const struct band *band, int layer) {
    struct rows seen = sample(band, layer, MAP_SHIFT);
    if (has_map(band, MAP_SHIFT_RED) && !is_gathered(band, MAP_SHIFT)) {
        const struct look *look = &band->pane->look;
        pel_box box = band->box;
        struct span plain =
            pel_shape_inside_columns(&look->shape, look->material.fringe_depth, box_span(box, 1));
        plain.start = clamp_int(plain.start, box.x0, box.x1);
        plain.end = clamp_int(plain.end, plain.start, box.x1);
        add_fringe(band, layer, (struct span){box.x0, plain.start}, seen);
        add_fringe(band, layer, (struct span){plain.end, box.x1}, seen);
    }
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
            unzoomed[axis] = pel_pane_places(worker, look, axis, box_span(band->box, axis), 1);
        }
        const struct detail detail = pel_pane_detail(worker, band->pane, unzoomed, band->box);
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

static void light_up(const struct band *band, struct rows seen, struct rows dst) {
    const struct kernels *kernels = band->worker->kernels;
    if (!has_map(band, MAP_LIGHT) && !band->pressed.x) {
        kernels->copy(dst, seen, 0, band->width, band->height);
        return;
    }
    struct rows light = band->pressed.x ? unfold(band, MAP_LIGHT) : mask_of(band, MAP_LIGHT);
    if (band->pressed.x) {
        kernels->geometry.press_glow(light.data, band->pressed, &band->pane->look.material.press,
                                     band->width * band->height);
    }
    kernels->light(dst, seen, mask_of(band, MAP_SHADE), light, band->width, band->height);
}

static void paint_chunk(struct band *band, struct rows dst) {
    const struct kernels *kernels = band->worker->kernels;
    const struct look *look = &band->pane->look;
    if (box_overlaps(band->box, look->material.pressed)) {
        band->pressed = pel_pixel_centres(band->worker, band->box);
    }
    if (look->paint == PAINT_SURFACE) {
        struct rows tint = scratch_pixels(band->worker, band->box);
        kernels->fill(tint, look->material.surface_color, band->width * band->height, 1);
        light_up(band, tint, dst);
        return;
    }
    for (int axis = 0; axis < 2; axis++) {
        band->places[axis] = pel_pane_places(band->worker, look, axis, box_span(band->box, axis),
                                             look->material.zoom);
    }
    struct rows seen = look_through(band);
    color_in(band, seen);
    light_up(band, seen, dst);
}

void pel_paint_band(struct worker *worker, const struct item *pane, enum band_part part,
                    pel_box box, struct rows dst) {
    uint32_t maps = pane->look.material.relief.maps;
    if (pel_outline_zone(outline_of(pane), shape_local(&pane->look.shape, box)) == FIELD_DEEP) {
        maps &= 1U << MAP_CONTACT;
    }
    size_t mark = worker->used;
    struct chunks chunks = worker_chunks(worker, box);
    while (chunks_next(&chunks)) {
        struct band band = {worker,
                            pane,
                            part,
                            maps,
                            chunks.box,
                            box_width(chunks.box),
                            box_height(chunks.box),
                            {NULL, NULL},
                            {NULL, NULL}};
        paint_chunk(&band, rows_within(dst, box, chunks.box));
        worker->used = mark;
    }
}
