/* The middle of a row is bent by one amount all along, so it is stretched from two rows of a layer.
 * Only its ends gather pixel by pixel; and all of it under a press or a zoom. */
#include "lean/pane.h"

#include "kernels/pixel.h"

enum {
    /* A stretch writes whole texels, and so this far past either end of what is asked for. */
    ROW_SLACK = 1 << LEAN_MAX_LEVEL,
    PLACE_BITS = 16,
    SHIFT_SCALE = 1 << (POSITION_BITS - SHIFT_BITS),
    /* The kernels cut a position short, so it gets half of their step to round it. */
    MOST_ROUNDING = POSITION_ONE / 32,
    /* Pixels that are gathered at once. */
    GATHER_BATCH = 48
};

/* The two ends of the row that is being drawn. */
struct row_ends {
    const struct relief_row *rows[2];
    const struct relief_corner *corners[2];
    int32_t index; /* among the rows of the corners */
    bool bottom;
};

static bool is_pressed(const struct material *material) {
    return !box_empty(material->pressed);
}

static bool moves_every_pixel(const struct material *material) {
    return material->zoom != 1 || is_pressed(material);
}

/* Setting up */

static uint32_t *carve_row(struct carver *carver, int32_t width) {
    uint32_t *row = carve_words(carver, width > 0 ? width + 2 * ROW_SLACK : 0);
    return row && width > 0 ? memset(row, 0, (size_t)(width + 2 * ROW_SLACK) * sizeof *row) : NULL;
}

struct lean_painter *pel_lean_painter_create(struct carver *carver, const struct look *look,
                                             struct span columns) {
    const struct material *material = &look->material;
    const int32_t width = span_length(columns);
    int32_t finest = LEAN_MAX_LEVEL;
    for (int layer = 0; layer < LEAN_LAYERS; layer++) {
        const struct filter *filter = &material->filters[layer];
        finest = filter->lean == LEAN_SPREAD ? min_int(finest, filter->level[0]) : finest;
    }
    bool gathers = material->relief.run_depths[RUN_BEND] > 0 || moves_every_pixel(material);
    struct lean_painter *painter = carve(carver, sizeof *painter);
    uint32_t *sums = carve_row(carver, width);
    uint32_t *other = carve_row(carver, has_bit(material->relief.maps, MAP_EDGE) ? width : 0);
    uint32_t *spare = carve_row(carver, material->relief.run_depths[RUN_FRINGE] > 0 ? width : 0);
    uint32_t *texels = carve_words(carver, (width >> finest) + 3);
    int32_t *places = carve_words(carver, gathers ? 2 * GATHER_BATCH : 0);
    bool tones = has_bit(material->layers, LAYER_WIDE);
    struct lean_tone *tone = tones ? carve(carver, sizeof *tone) : NULL;
    if (tone) {
        pel_lean_tone_init(tone, &material->tone, 32);
    }
    if (painter) {
        *painter =
            (struct lean_painter){.look = look,
                                  .columns = columns,
                                  .sums = sums + ROW_SLACK,
                                  .other = other ? other + ROW_SLACK : NULL,
                                  .spare = spare ? spare + ROW_SLACK : NULL,
                                  .texels = texels,
                                  .tone = tone,
                                  .places = {places, gathers ? places + GATHER_BATCH : NULL}};
    }
    return painter;
}

/* The places, in 1/128 pixel, that the bend alone may sample. */
static pel_box bent_places(const struct look *look, const struct lean_relief *relief) {
    const int32_t *clear = relief->clearances;
    pel_box box = look->shape.box;
    return (pel_box){box.x0 * POSITION_ONE + clear[0] * SHIFT_SCALE,
                     box.y0 * POSITION_ONE + clear[1] * SHIFT_SCALE,
                     box.x1 * POSITION_ONE - clear[2] * SHIFT_SCALE,
                     box.y1 * POSITION_ONE - clear[3] * SHIFT_SCALE};
}

/* The texels that samples within some places read, before any is mirrored. */
static pel_box texels_at(pel_box places, int32_t level) {
    const int32_t half = POSITION_ONE / 2;
    return (pel_box){((places.x0 >> level) - half) >> POSITION_BITS,
                     ((places.y0 >> level) - half) >> POSITION_BITS,
                     (((places.x1 >> level) - half + MOST_ROUNDING) >> POSITION_BITS) + 2,
                     (((places.y1 >> level) - half + MOST_ROUNDING) >> POSITION_BITS) + 2};
}

/* Whether the relief tells where a layer is sampled, and none of that is mirrored or clamped. */
static bool samples_plainly(const struct look *look, const struct lean_relief *relief, int layer,
                            const int32_t size[2]) {
    int32_t level = look->material.filters[layer].level[0];
    const pel_box whole_texels = {0, 0, size[0] >> level, size[1] >> level};
    return !moves_every_pixel(&look->material) &&
           box_contains(whole_texels, texels_at(bent_places(look, relief), level));
}

pel_box pel_lean_reads(const struct look *look, const struct lean_relief *relief, int layer,
                       const struct view *view, pel_box box) {
    const struct filter *filter = &look->material.filters[layer];
    if (layer == LAYER_WIDE) {
        return pel_stretch_reads(filter, view->size, box);
    }
    /* With the texel after each that is sampled. */
    pel_box reads = pel_pane_reads(look, layer, view, box_grow(box, 2));
    return samples_plainly(look, relief, layer, view->size)
               ? box_intersect(reads, texels_at(bent_places(look, relief), filter->level[0]))
               : reads;
}

static struct lean_source source_of(const struct filter *filter, const struct lean_layer *layer,
                                    const int32_t size[2]) {
    const int32_t level = filter->level[0];
    bool packed = filter->lean == LEAN_565;
    const int32_t rounding = packed ? MOST_ROUNDING / 2 : MOST_ROUNDING;
    struct lean_source source = {{layer->rows.data, layer->rows.stride, level},
                                 .last_column = shift_up(size[0], level) - 1,
                                 .packed = packed};
    for (int axis = 0; axis < 2; axis++) {
        struct span window = box_span(layer->box, axis);
        int32_t origin = window.start * POSITION_ONE - rounding;
        source.axes[axis] = (struct warp_axis){size[axis] * POSITION_ONE, level, origin,
                                               (span_length(window) - 1) * POSITION_ONE};
        source.origins[axis] = -(origin + POSITION_ONE / 2) * (1 << level);
    }
    return source;
}

void pel_lean_painter_start(struct lean_painter *painter, const struct kernels *kernels,
                            const int32_t size[2], const struct lean_relief *relief,
                            const struct lean_layer layers[LEAN_LAYERS]) {
    const struct look *look = painter->look;
    const struct material *material = &look->material;
    painter->kernels = kernels;
    painter->relief = relief;
    for (int layer = 0; layer < LEAN_LAYERS; layer++) {
        if (has_bit(material->layers, layer)) {
            painter->sources[layer] = source_of(&material->filters[layer], &layers[layer], size);
            painter->mirrors |= layer != LAYER_WIDE && !samples_plainly(look, relief, layer, size);
        }
    }
    const double one = 1 << PLACE_BITS;
    painter->scale = round_int(one / material->zoom);
    for (int axis = 0; axis < 2; axis++) {
        double centre = material->zoom == 1 ? 0 : shape_centre(&look->shape, axis);
        painter->origins[axis] = round_int(centre * (one - painter->scale) + painter->scale / 2.0);
    }
}

/* The parts of a row */

static struct row_ends ends_of(const struct lean_painter *painter, int32_t y) {
    const struct lean_relief *relief = painter->relief;
    const pel_box box = painter->look->shape.box;
    struct row_ends ends = {.bottom = y - box.y0 >= box_height(box) / 2};
    ends.index = min_int(ends.bottom ? box.y1 - 1 - y : y - box.y0, relief->sides[1] - 1);
    for (int right = 0; right < 2; right++) {
        ends.corners[right] = &relief->corners[right | (ends.bottom ? CORNER_BOTTOM : 0)];
        ends.rows[right] = (const struct relief_row *)(const void *)((const uint8_t *)relief +
                                                                     ends.corners[right]->rows) +
                           ends.index;
    }
    return ends;
}

/* Splits the touched columns by a run. Each part points at the run's first map. */
static void split_row(const struct lean_painter *painter, const struct row_ends *ends,
                      enum relief_run run, struct lean_part parts[ROW_PARTS]) {
    const struct lean_relief *relief = painter->relief;
    const pel_box box = painter->look->shape.box;
    const struct span touched = painter->touched;
    const struct relief_row *left = ends->rows[0];
    const struct relief_row *right = ends->rows[1];
    const uint8_t *maps[2];
    for (int side = 0; side < 2; side++) {
        const struct relief_row *row = ends->rows[side];
        const struct relief_corner *corner = ends->corners[side];
        maps[side] = (const uint8_t *)relief +
                     (run == RUN_RIM ? corner->rims + row->rim : corner->bends + row->bend);
        maps[side] += run == RUN_FRINGE ? 4 * run_length(row, RUN_BEND) : 0;
    }
    const ptrdiff_t entry = run == RUN_RIM ? 1 : 4;
    /* Where the two runs meet in one column, the right one has it. */
    int32_t last = clamp_int(box.x1 - right->ends[run], touched.start, touched.end);
    int32_t first = clamp_int(box.x0 + left->ends[run], touched.start, last);
    bool straight = ends->index < relief->straight_rows[run][ends->bottom];
    int32_t length = run_length(left, run);
    parts[0] = (struct lean_part){{touched.start, first}, NULL, 1, length};
    parts[1] = (struct lean_part){{first, last}, NULL, 0, length};
    parts[2] = (struct lean_part){{last, touched.end}, NULL, -1, run_length(right, run)};
    if (touched.start < first) {
        parts[0].bytes = maps[0] + entry * (touched.start - box.x0 - left->start);
    }
    if (straight && first < last) {
        parts[1].bytes = maps[0] + entry * (length - 1);
    }
    if (last < touched.end) {
        parts[2].bytes = maps[1] + entry * (box.x1 - 1 - last - right->start);
    }
}

static uint32_t *sums_at(const struct lean_painter *painter, uint32_t *row, int32_t x) {
    return row + (x - painter->columns.start);
}

/* Sampling */

static int32_t unbent_place(const struct lean_painter *painter, int axis, int32_t pixel) {
    return (painter->origins[axis] + pixel * painter->scale) >> (PLACE_BITS - POSITION_BITS);
}

/* Samples some columns, with no zoom, at one place down. It may write ROW_SLACK past them. */
static void sample_straight(const struct lean_painter *painter, const struct lean_source *source,
                            struct span columns, int32_t place, bool add, uint32_t *row) {
    const struct lean_kernels *kernels = &painter->kernels->lean;
    const int32_t level = source->texture.level;
    const int32_t position = pel_warp_position(&source->axes[1], place);
    const int32_t weight = position % POSITION_ONE >> (source->packed ? 2 : 3);
    const int32_t origin = shift_up(source->axes[0].origin, POSITION_BITS);
    const uint8_t *upper = source->texture.data + position / POSITION_ONE * source->texture.stride;
    const uint8_t *lower = upper + (weight > 0 ? source->texture.stride : 0);
    if (source->packed) {
        kernels->between_565(sums_at(painter, row, columns.start),
                             (const uint16_t *)(const void *)upper + (columns.start - origin),
                             (const uint16_t *)(const void *)lower + (columns.start - origin),
                             weight, span_length(columns));
        return;
    }
    /* At the screen's edges, the first and last texels stand in for those past them. */
    const int32_t half = (1 << level) / 2;
    const int32_t first = (columns.start - half) >> level;
    const int32_t count = ((columns.end - 1 - half) >> level) - first + 1;
    const int32_t start = max_int(first, 0);
    const int32_t end = min_int(first + count + (level > 0), source->last_column + 1);
    uint32_t *texels = painter->texels;
    kernels->between(texels + (start - first),
                     (const uint32_t *)(const void *)upper + (start - origin),
                     (const uint32_t *)(const void *)lower + (start - origin), weight, end - start);
    texels[0] = texels[start - first];
    texels[end - first] = texels[end - first - 1];
    kernels->stretch(sums_at(painter, row, first * (1 << level) + half), texels, level, add, count);
}

/* It holds a batch on the stack, which only a press needs. */
NEVER_INLINE void add_pull(const struct lean_painter *painter, int32_t x, int count) {
    const struct geometry_kernels *geometry = &painter->kernels->geometry;
    float xs[GATHER_BATCH];
    float ys[GATHER_BATCH];
    uint32_t shifts[GATHER_BATCH] = {0};
    geometry->grid((struct points){xs, ys}, (float)x + 0.5F, (float)painter->y + 0.5F, 1, count, 1);
    geometry->press_pull(shifts, (struct points){xs, ys}, &painter->look->material.press, count);
    for (int i = 0; i < count; i++) {
        painter->places[0][i] += shift_x(shifts[i]);
        painter->places[1][i] += shift_y(shifts[i]);
    }
}

static void sample_gathered(const struct lean_painter *painter, const struct lean_source *source,
                            const struct lean_part *part, bool bottom, uint32_t *row) {
    static const uint32_t no_shift = 0;
    const struct lean_kernels *kernels = &painter->kernels->lean;
    const uint32_t *shifts = part->bytes ? (const uint32_t *)(const void *)part->bytes : &no_shift;
    struct lean_run run = {
        .step = painter->scale,
        .y = unbent_place(painter, 1, painter->y),
        .shift_step = part->step,
        .factors = {part->step * SHIFT_SCALE, bottom ? -SHIFT_SCALE : SHIFT_SCALE}};
    struct lean_texture texture = source->texture;
    if (painter->mirrors) {
        texture.level = 0;
    } else {
        run.origin = source->origins[0];
        run.y += source->origins[1];
    }
    int32_t *const *places = painter->places;
    for (int32_t x = part->columns.start; x < part->columns.end; x += GATHER_BATCH) {
        int count = min_int(part->columns.end - x, GATHER_BATCH);
        run.x = painter->origins[0] + x * painter->scale;
        run.shifts = shifts + (ptrdiff_t)(x - part->columns.start) * part->step;
        kernels->place(places[0], places[1], &run, count);
        if (is_pressed(&painter->look->material)) {
            add_pull(painter, x, count);
        }
        for (int axis = 0; painter->mirrors && axis < 2; axis++) {
            /* It stops short of the last texel, since the next is read too. */
            struct warp_axis way = source->axes[axis];
            way.last--;
            for (int i = 0; i < count; i++) {
                places[axis][i] = pel_warp_position(&way, places[axis][i]);
            }
        }
        (source->packed ? kernels->gather_565 : kernels->gather)(sums_at(painter, row, x), &texture,
                                                                 places[0], places[1], count);
    }
}

static bool row_is_pressed(const struct lean_painter *painter) {
    const pel_box pressed = painter->look->material.pressed;
    return painter->y >= pressed.y0 && painter->y < pressed.y1;
}

/* The middle goes first, since it may write past its ends. With `all`, it is sampled even if it has
 * no displacement. */
static void sample_parts(const struct lean_painter *painter, int layer,
                         const struct lean_part parts[ROW_PARTS], bool bottom, bool all,
                         uint32_t *row) {
    const struct lean_source *source = &painter->sources[layer];
    const struct lean_part *middle = &parts[1];
    if (span_length(middle->columns) > 0 && (all || middle->bytes)) {
        int32_t shift = middle->bytes ? shift_y(pixel_load(middle->bytes, 0)) : 0;
        if (painter->look->material.zoom != 1 || row_is_pressed(painter)) {
            sample_gathered(painter, source, middle, bottom, row);
        } else {
            sample_straight(painter, source, middle->columns,
                            unbent_place(painter, 1, painter->y) + (bottom ? -shift : shift), false,
                            row);
        }
    }
    for (int side = 0; side < ROW_PARTS; side += 2) {
        if (parts[side].bytes) {
            sample_gathered(painter, source, &parts[side], bottom, row);
        }
    }
}

/* Red and blue are sampled again where they bend otherwise than green. Where the bend squeezes the
 * picture, those two samples are averaged with the first instead. */
static void add_fringe(const struct lean_painter *painter, const struct row_ends *ends, int layer,
                       uint32_t *row) {
    static const uint32_t channels[2] = {SPREAD(0x3ff, 0, 0), SPREAD(0, 0, 0x3ff)};
    static const uint8_t weights[2] = {128, 85};
    const struct lean_kernels *kernels = &painter->kernels->lean;
    struct lean_part parts[ROW_PARTS];
    split_row(painter, ends, RUN_SQUEEZE, parts);
    const struct span plain = parts[1].bytes ? (struct span){0, 0} : parts[1].columns;
    split_row(painter, ends, RUN_FRINGE, parts);
    for (int blue = 0; blue < 2; blue++) {
        sample_parts(painter, layer, parts, ends->bottom, false, painter->spare);
        for (struct lean_part *part = parts; part < parts + ROW_PARTS; part++) {
            if (!part->bytes) {
                continue;
            }
            const struct span all = part->columns;
            const int32_t breaks[4] = {all.start, clamp_int(plain.start, all.start, all.end),
                                       clamp_int(plain.end, all.start, all.end), all.end};
            for (int i = 0; i < 3; i++) {
                uint32_t *to = sums_at(painter, row, breaks[i]);
                const uint32_t *from = sums_at(painter, painter->spare, breaks[i]);
                const int32_t count = breaks[i + 1] - breaks[i];
                if (count > 0 && i == 1) {
                    kernels->merge(to, from, channels[blue], count);
                } else if (count > 0) {
                    kernels->mix(to, from, &weights[blue], 0, count);
                }
            }
            part->bytes += (ptrdiff_t)4 * part->length;
        }
    }
}

static void refract(const struct lean_painter *painter, const struct row_ends *ends,
                    const struct lean_part parts[ROW_PARTS], int layer, bool all, uint32_t *row) {
    sample_parts(painter, layer, parts, ends->bottom, all, row);
    if (painter->spare) {
        add_fringe(painter, ends, layer, row);
    }
}

/* Toward the rim, the fine layer takes over from the scattered one. */
static void add_edge(const struct lean_painter *painter, const struct row_ends *ends,
                     const struct lean_part parts[ROW_PARTS]) {
    refract(painter, ends, parts, LAYER_FINE, false, painter->other);
    for (int i = 0; i < ROW_PARTS; i++) {
        const struct lean_part *part = &parts[i];
        if (!part->bytes) {
            continue;
        }
        const struct relief_row *row = ends->rows[i / 2];
        const uint8_t *shifts =
            (const uint8_t *)painter->relief + ends->corners[i / 2]->bends + row->bend;
        const uint8_t *weights =
            shifts + (ptrdiff_t)4 * (part->length + 2 * run_length(row, RUN_FRINGE));
        int32_t x = part->columns.start;
        painter->kernels->lean.mix(
            sums_at(painter, painter->sums, x), sums_at(painter, painter->other, x),
            weights + (part->bytes - shifts) / 4, part->step, span_length(part->columns));
    }
}

/* Light */

NEVER_INLINE void add_glow(const struct lean_painter *painter) {
    const struct kernels *kernels = painter->kernels;
    const struct material *material = &painter->look->material;
    const int32_t end = min_int(painter->touched.end, material->pressed.x1);
    for (int32_t x = max_int(painter->touched.start, material->pressed.x0); x < end;
         x += GATHER_BATCH) {
        int count = min_int(end - x, GATHER_BATCH);
        float xs[GATHER_BATCH];
        float ys[GATHER_BATCH];
        uint8_t shade[GATHER_BATCH] = {0};
        uint8_t light[GATHER_BATCH] = {0};
        const struct points at = {xs, ys};
        kernels->geometry.grid(at, (float)x + 0.5F, (float)painter->y + 0.5F, 1, count, 1);
        kernels->geometry.press_glow(shade, light, at, &material->press, count);
        kernels->lean.light(sums_at(painter, painter->sums, x), shade, light, 1, count);
    }
}

static void light_rim(const struct lean_painter *painter) {
    for (const struct lean_part *part = painter->rim; part < painter->rim + ROW_PARTS; part++) {
        if (part->bytes) {
            painter->kernels->lean.light(
                sums_at(painter, painter->sums, part->columns.start), part->bytes + part->length,
                part->bytes + (ptrdiff_t)2 * part->length, part->step, span_length(part->columns));
        }
    }
}

static void find_rim(struct lean_painter *painter, const struct row_ends *ends, int32_t y) {
    const pel_box box = painter->look->shape.box;
    const struct span columns = painter->columns;
    int32_t start = clamp_int(box.x0 + ends->rows[0]->start, columns.start, columns.end);
    painter->y = y;
    painter->touched =
        (struct span){start, clamp_int(box.x1 - ends->rows[1]->start, start, columns.end)};
    split_row(painter, ends, RUN_RIM, painter->rim);
}

void pel_lean_find_rim(struct lean_painter *painter, int32_t y) {
    const struct row_ends ends = ends_of(painter, y);
    find_rim(painter, &ends, y);
}

/* Takes the middle out of a row in which nothing is done to it but to sample it where it lies. */
static void leave_copies(struct lean_painter *painter, struct lean_part parts[ROW_PARTS]) {
    const struct material *material = &painter->look->material;
    const struct lean_source *source = &painter->sources[material_inner_layer(material)];
    struct span *middle = &parts[1].columns;
    if (!source->packed || moves_every_pixel(material) || parts[1].bytes || painter->rim[1].bytes ||
        middle->start < painter->rim[1].columns.start ||
        middle->end > painter->rim[1].columns.end || span_length(*middle) == 0) {
        return;
    }
    int32_t x = middle->start - shift_up(source->axes[0].origin, POSITION_BITS);
    int32_t y = painter->y - shift_up(source->axes[1].origin, POSITION_BITS);
    painter->copied = *middle;
    painter->copies =
        (const uint16_t *)(const void *)(source->texture.data + y * source->texture.stride) + x;
    middle->end = middle->start;
}

uint32_t *pel_lean_paint_row(struct lean_painter *painter, int32_t y) {
    const struct material *material = &painter->look->material;
    const struct row_ends ends = ends_of(painter, y);
    find_rim(painter, &ends, y);
    const int32_t start = painter->touched.start;
    if (span_length(painter->touched) == 0) {
        return painter->sums;
    }
    struct lean_part parts[ROW_PARTS];
    split_row(painter, &ends, RUN_BEND, parts);
    painter->copied = (struct span){painter->touched.end, painter->touched.end};
    if (painter->leaves_copies) {
        leave_copies(painter, parts);
    }
    refract(painter, &ends, parts, material_inner_layer(material), true, painter->sums);
    if (painter->other) {
        add_edge(painter, &ends, parts);
    }
    if (has_bit(material->layers, LAYER_WIDE)) {
        sample_straight(painter, &painter->sources[LAYER_WIDE], painter->touched,
                        y * POSITION_ONE + POSITION_ONE / 2, true, painter->sums);
        painter->kernels->lean.tone(sums_at(painter, painter->sums, start), false, painter->tone,
                                    span_length(painter->touched));
    }
    if (relief_is_lit(&material->relief)) {
        light_rim(painter);
    }
    if (row_is_pressed(painter)) {
        add_glow(painter);
    }
    return sums_at(painter, painter->sums, start);
}

void pel_lean_row_coverage(const struct lean_painter *painter, uint8_t *out) {
    for (const struct lean_part *part = painter->rim; part < painter->rim + ROW_PARTS; part++) {
        uint8_t *to = out + (part->columns.start - painter->touched.start);
        int32_t count = span_length(part->columns);
        if (part->step == 0) {
            memset(to, part->bytes ? *part->bytes : 255, (size_t)count);
        }
        for (int32_t i = 0; part->step != 0 && i < count; i++) {
            to[i] = part->bytes[i * part->step];
        }
    }
}
