/* Samples the texture of a posed image, gradient, shadow or space. Each pixel's place in it is
 * worked out in sixteenths of a texel, and a kernel then gathers from those places. */
#include "cpu/backdrop.h"
#include "cpu/compose.h"
#include "cpu/paint.h"
#include "cpu/posed.h"
#include "fill/convert.h"

enum {
    FINE = 1 << SHIFT_BITS,
    /* Places are int16, counted from a window's corner. */
    WIDEST_WINDOW = 1900,
    /* Places are moved on by this many texels, since the kernel would mirror a negative one. */
    WARP_ORIGIN = 4096
};

struct sampler {
    struct worker *worker;
    const struct item *item;
    const struct plane *plane; /* NULL for an image */
    pel_box texels;            /* the whole texture; its edges go on for ever */
    struct projection projection;
    bool affine;
    bool copied; /* each window of it has to be put in scratch */
    struct taps_along taps[2];
};

/* The texels that a box samples. */
struct footprint_box {
    pel_box window;
    bool plain;    /* no place lies at or past the texture's edge */
    bool in_range; /* every place fits an int16, from the window's corner */
};

/* As the kernel has it, in texels, before it is clamped. Returns the pixel's W. */
static float place_of(const struct projection *projection, int32_t x, int32_t y, float place[2]) {
    const float *m = projection->matrix;
    float w = m[6] * (float)x + (m[7] * (float)y + m[8]);
    float per = w > HORIZON ? 1 / w : 0;
    for (int axis = 0; axis < 2; axis++) {
        const float *row = axis == 0 ? m : m + 3;
        float fine = (row[0] * (float)x + (row[1] * (float)y + row[2])) * per;
        fine = min_float(fine, max_float(projection->hold[axis], fine - projection->skip[axis]));
        place[axis] = clamp_float((fine - PROJECTION_BIAS) / FINE, -1e8F, 1e8F);
    }
    return w;
}

/* A projection keeps lines straight, so the corners of a box bound its places. */
static struct footprint_box footprint_of(const struct sampler *sampler, pel_box box) {
    float least[2] = {1e8F, 1e8F};
    float greatest[2] = {-1e8F, -1e8F};
    float nearest = 1;
    int beyond = 0;
    for (int corner = 0; corner < 4; corner++) {
        float place[2];
        float w = place_of(&sampler->projection, corner & 1 ? box.x1 - 1 : box.x0,
                           corner & 2 ? box.y1 - 1 : box.y0, place);
        beyond += w <= HORIZON;
        nearest = min_float(nearest, max_float(w, HORIZON));
        for (int axis = 0; axis < 2; axis++) {
            least[axis] = min_float(least[axis], place[axis]);
            greatest[axis] = max_float(greatest[axis], place[axis]);
        }
    }
    if (beyond % 4 != 0) {
        return (struct footprint_box){sampler->texels, false, true};
    }
    struct span reached[2];
    struct span kept[2];
    for (int axis = 0; axis < 2; axis++) {
        const struct taps_along *taps = sampler->taps;
        /* Rounding grows toward the horizon. */
        float reach = 0.25F + (box_area(box) > 1 ? 1 / (32 * nearest) : 0) +
                      (float)taps[0].count * fabsf(taps[0].step[axis]) +
                      (float)taps[1].count * fabsf(taps[1].step[axis]);
        struct span all = box_span(sampler->texels, axis);
        reached[axis] =
            (struct span){floor_int(least[axis] - reach), floor_int(greatest[axis] + reach) + 2};
        kept[axis].start = clamp_int(reached[axis].start, all.start, all.end - 1);
        kept[axis].end = clamp_int(reached[axis].end, kept[axis].start + 1, all.end);
    }
    pel_box all_reached = box_of_spans(reached[0], reached[1]);
    pel_box window = box_of_spans(kept[0], kept[1]);
    bool near =
        box_contains(box_grow((pel_box){window.x0, window.y0, window.x0, window.y0}, WIDEST_WINDOW),
                     all_reached);
    return (struct footprint_box){window, box_equal(window, all_reached), near || !sampler->affine};
}

static size_t window_room(const struct pieces *pieces) {
    return 2 * (size_t)pieces->chunk + 256;
}

static bool fits(const struct sampler *sampler, struct footprint_box footprint) {
    pel_box window = footprint.window;
    return footprint.in_range && max_int(box_width(window), box_height(window)) <= WIDEST_WINDOW &&
           (!sampler->copied || box_count(window) <= window_room(&sampler->worker->pieces));
}

/* Textures */

size_t pel_streamed_spaces_scratch(const struct draw_list *list, const struct pieces *pieces) {
    const struct cache *cache = list->cache;
    size_t most = 0;
    for (struct link *at = cache->recency.previous; at != &cache->recency && list->space_count > 0;
         at = at->previous) {
        const struct fill fill = {.plane = CONTAINER_OF(at, struct plane, recency)};
        if (fill.plane->frame != cache->frame) {
            break;
        }
        if (fill.plane->recipe.of_space && fill.plane->recipe.kind == PLANE_STREAMED) {
            most = max_size(most, 1 + pel_backdrop_scratch(&fill, &list->view, pieces));
        }
    }
    /* A paint and its masks are held while the window is composed. */
    size_t held = (window_room(pieces) + 2 * (size_t)pieces->chunk) * 4 + 8 * (size_t)CACHE_LINE;
    return most == 0
               ? 0
               : (size_t)list->space_depth * (most + held + pel_compose_scratch(list, pieces));
}

static struct texture window_of(const struct sampler *sampler, pel_box window) {
    struct worker *worker = sampler->worker;
    const struct look *look = &sampler->item->look;
    struct texture texture = {.width = box_width(window), .height = box_height(window)};
    struct rows rows;
    if (!sampler->plane) {
        texture = pel_cutout_texture(worker, sampler->item->details->picture, &look->image.cutout,
                                     window);
        texture.alpha |= box_empty(look->image.opaque) ? 0 : OPAQUE_ALPHA;
        rows = texture_rows(texture);
    } else if (sampler->plane->recipe.kind == PLANE_STREAMED) {
        rows = scratch_pixels(worker, window);
        pel_make_backdrop(worker, &(struct fill){(struct plane *)sampler->plane, .box = window},
                          rows);
    } else {
        rows = plane_rows(sampler->plane, window.x0, window.y0);
    }
    if (rows.stride < 0 || (int64_t)rows.stride * texture.height > INT32_MAX) {
        struct rows packed = scratch_pixels(worker, window);
        worker->kernels->copy(packed, rows, 0, texture.width, texture.height);
        rows = packed;
    }
    texture.data = rows.data;
    texture.stride = rows.stride;
    return texture;
}

/* Places */

/* The place of a pixel along one axis of an affine projection, in 1/RAMP_ONE texel. */
static int64_t affine_place(const struct projection *projection, int axis, int32_t x, int32_t y) {
    const double limit = 1e9;
    const float *row = axis == 0 ? projection->matrix : projection->matrix + 3;
    int64_t terms[3];
    for (int i = 0; i < 3; i++) {
        terms[i] =
            floor_long(clamp_double(row[i], -limit, limit) * ((double)RAMP_ONE / FINE) + 0.5);
    }
    return terms[0] * x + terms[1] * y + terms[2] - PROJECTION_BIAS * (RAMP_ONE / FINE);
}

static struct affine_steps steps_of(const struct projection *projection, pel_box box,
                                    pel_box window) {
    const int64_t limit = WIDEST_WINDOW * RAMP_ONE;
    struct affine_steps steps = {.keep = projection->keep};
    for (int axis = 0; axis < 2; axis++) {
        int64_t first = affine_place(projection, axis, box.x0, box.y0);
        steps.across[axis] = (int32_t)(affine_place(projection, axis, box.x0 + 1, box.y0) - first);
        steps.down[axis] = (int32_t)(affine_place(projection, axis, box.x0, box.y0 + 1) - first);
        first -= box_span(window, axis).start * RAMP_ONE;
        first = first < -limit ? -limit : first;
        steps.start[axis] = (int32_t)(first > limit ? limit : first);
    }
    return steps;
}

/* Whether every place of a box has the texels to its right and below it. */
static bool steps_stay_inside(const struct affine_steps *steps, pel_box box, pel_box window) {
    for (int axis = 0; axis < 2; axis++) {
        int64_t across = (int64_t)steps->across[axis] * (box_width(box) - 1);
        int64_t down = (int64_t)steps->down[axis] * (box_height(box) - 1);
        int64_t least = steps->start[axis] + (across < 0 ? across : 0) + (down < 0 ? down : 0);
        int64_t greatest = steps->start[axis] + (across > 0 ? across : 0) + (down > 0 ? down : 0);
        if (least < 0 || greatest >= (span_length(box_span(window, axis)) - 1) * RAMP_ONE) {
            return false;
        }
    }
    return true;
}

static struct rows places_of(const struct sampler *sampler, pel_box box,
                             struct footprint_box footprint) {
    const struct geometry_kernels *geometry = &sampler->worker->kernels->geometry;
    struct rows places = scratch_pixels(sampler->worker, box);
    struct projection projection = sampler->projection;
    if (sampler->affine) {
        const struct affine_steps steps = steps_of(&projection, box, footprint.window);
        geometry->project_affine(rows_words(places), &steps, box_width(box), box_height(box));
        return places;
    }
    for (int axis = 0; axis < 2; axis++) {
        struct span window = box_span(footprint.window, axis);
        projection.corner[axis] = box_span(box, axis).start;
        projection.origin[axis] = window.start * FINE + PROJECTION_BIAS;
        if (footprint.plain) {
            /* No place reaches these limits, but the kernel that gathers checks nothing. */
            projection.first[axis] = projection.origin[axis];
            projection.last[axis] = (window.end - 1) * FINE + PROJECTION_BIAS - 1;
        }
    }
    geometry->project(rows_words(places), &projection, box_width(box), box_height(box));
    return places;
}

/* Sampling */

/* Samples each place, moved by an offset in texels. */
static void sample_tap(struct worker *worker, const struct texture *texture, struct warp warp,
                       const float offset[2], pel_box box, struct rows dst) {
    size_t mark = worker->used;
    const int32_t *starts[2];
    for (int axis = 0; axis < 2; axis++) {
        int32_t count = span_length(box_span(box, axis));
        int32_t *row = scratch_ints(worker, count);
        int32_t start = WARP_ORIGIN * POSITION_ONE + POSITION_ONE / 2 +
                        round_int(offset[axis] * FINE) * (POSITION_ONE / FINE);
        worker->kernels->fill((struct rows){(uint8_t *)row, 0}, (uint32_t)start, count, 1);
        starts[axis] = row;
    }
    warp.xs = starts[0];
    warp.ys = starts[1];
    worker->kernels->warp(rows_words(dst), texture, &warp, box_width(box), box_height(box));
    worker->used = mark;
}

static float tap_weight(const struct taps_along *taps, int32_t index) {
    int32_t distance = max_int(index, -index);
    return (float)(taps->count + 1 - distance) * (distance > 0 ? taps->weight : 1);
}

/* Mixes the other taps into the pixels' own samples, one at a time. */
static void add_taps(const struct sampler *sampler, const struct texture *texture, struct warp warp,
                     pel_box box, struct rows mean) {
    const struct taps_along *taps = sampler->taps;
    struct rows tap = scratch_pixels(sampler->worker, box);
    float total = tap_weight(&taps[0], 0) * tap_weight(&taps[1], 0);
    for (int32_t i = -taps[0].count; i <= taps[0].count; i++) {
        for (int32_t j = -taps[1].count; j <= taps[1].count; j++) {
            float weight = i == 0 && j == 0 ? 0 : tap_weight(&taps[0], i) * tap_weight(&taps[1], j);
            total += weight;
            uint8_t share = unit_to_byte(weight / total);
            const float offset[2] = {(float)i * taps[0].step[0] + (float)j * taps[1].step[0],
                                     (float)i * taps[0].step[1] + (float)j * taps[1].step[1]};
            if (share > 0) {
                sample_tap(sampler->worker, texture, warp, offset, box, tap);
                sampler->worker->kernels->mix(mean, mean, tap, NO_MASK, share, (int)box_area(box),
                                              1);
            }
        }
    }
}

static bool is_upright(const struct sampler *sampler) {
    const float *m = sampler->projection.matrix;
    return sampler->affine && m[1] == 0 && m[3] == 0 && m[0] > 0 && m[4] > 0 &&
           !sampler->item->look.posed.shrinks && sampler->projection.keep == UINT32_MAX;
}

/* What is only blurred, moved or scaled goes through the scaler, which is quicker and finer. */
static void stretch(const struct sampler *sampler, const struct texture *texture, pel_box window,
                    pel_box box, struct rows dst) {
    struct worker *worker = sampler->worker;
    int32_t *positions[2];
    for (int axis = 0; axis < 2; axis++) {
        struct span texels = box_span(window, axis);
        int32_t count = span_length(box_span(box, axis));
        int64_t first = affine_place(&sampler->projection, axis, box.x0, box.y0);
        int64_t step = affine_place(&sampler->projection, axis, box.x0 + 1, box.y0 + 1) - first;
        /* The matrix rounds to the nearest sixteenth, and this to the nearest position. */
        first += RAMP_ONE / (2 * (int64_t)POSITION_ONE) - RAMP_ONE / (2 * (int64_t)FINE);
        positions[axis] = scratch_ints(worker, count);
        worker->kernels->ramp(positions[axis], first - texels.start * RAMP_ONE, step,
                              (span_length(texels) - 1) * POSITION_ONE, -1, count);
    }
    worker->kernels->resample(dst, texture, positions[0], positions[1], box_width(box),
                              box_height(box));
}

/* Takes one sample for each pixel, straight into `dst`. Returns false if one would need clamping.
 */
static bool sample_inside(const struct sampler *sampler, const struct texture *texture,
                          struct footprint_box footprint, pel_box box, struct rows dst) {
    const struct kernels *kernels = sampler->worker->kernels;
    if (!footprint.plain || sampler->taps[0].count > 0 || sampler->projection.keep != UINT32_MAX) {
        return false;
    }
    if (!sampler->affine) {
        kernels->gather(dst, texture, rows_words(places_of(sampler, box, footprint)),
                        box_width(box), box_height(box));
        return true;
    }
    const struct affine_steps steps = steps_of(&sampler->projection, box, footprint.window);
    if (!steps_stay_inside(&steps, box, footprint.window)) {
        return false;
    }
    kernels->gather_affine(dst, texture, &steps, box_width(box), box_height(box));
    return true;
}

static void sample_anywhere(const struct sampler *sampler, const struct texture *texture,
                            struct footprint_box footprint, pel_box box, struct rows dst) {
    struct worker *worker = sampler->worker;
    const int32_t origin = WARP_ORIGIN * POSITION_ONE;
    const struct warp warp = {{4 * origin, 0, origin, (texture->width - 1) * POSITION_ONE},
                              {4 * origin, 0, origin, (texture->height - 1) * POSITION_ONE},
                              .shifts = places_of(sampler, box, footprint),
                              .plain = footprint.plain};
    struct rows mean = scratch_pixels(worker, box);
    sample_tap(worker, texture, warp, (const float[]){0, 0}, box, mean);
    if (sampler->taps[0].count > 0) {
        add_taps(sampler, texture, warp, box, mean);
    }
    worker->kernels->copy(dst, mean, 0, box_width(box), box_height(box));
}

static void sample_box(const struct sampler *sampler, pel_box box, struct rows dst) {
    struct worker *worker = sampler->worker;
    struct footprint_box footprint = footprint_of(sampler, box);
    if (!fits(sampler, footprint) && box_area(box) > 1) {
        pel_box halves[2];
        box_halve(box, halves);
        sample_box(sampler, halves[0], dst);
        sample_box(sampler, halves[1], rows_within(dst, box, halves[1]));
        return;
    }
    size_t mark = worker->used;
    const struct texture texture = window_of(sampler, footprint.window);
    if (is_upright(sampler)) {
        stretch(sampler, &texture, footprint.window, box, dst);
    } else if (!sample_inside(sampler, &texture, footprint, box, dst)) {
        sample_anywhere(sampler, &texture, footprint, box, dst);
    }
    worker->used = mark;
}

static void sample_chunks(const struct sampler *sampler, pel_box box, struct rows dst) {
    struct chunks chunks = worker_chunks(sampler->worker, box);
    while (chunks_next(&chunks)) {
        sample_box(sampler, chunks.box, rows_within(dst, box, chunks.box));
    }
}

/* A row of blocks. Those that need only one tap are sampled together. */
static void sample_blocks(struct sampler *sampler, pel_box row, struct rows dst) {
    const struct posed *posed = &sampler->item->look.posed;
    for (pel_box run = {0, row.y0, row.x0, row.y1}; run.x1 < row.x1;) {
        struct taps_along next[2];
        run.x0 = run.x1;
        bool tapped = pel_taps_at(posed, run.x0, run.y0, sampler->taps);
        do {
            run.x1 = min_int((run.x1 | (TAP_BLOCK - 1)) + 1, row.x1);
        } while (run.x1 < row.x1 &&
                 (sampler->affine || (!tapped && !pel_taps_at(posed, run.x1, run.y0, next))));
        sample_chunks(sampler, run, rows_within(dst, row, run));
    }
}

static void choose_texture(struct sampler *sampler) {
    const struct item *item = sampler->item;
    const struct look *look = &item->look;
    if (look->paint == PAINT_IMAGE) {
        const struct picture *picture = item->details->picture;
        sampler->texels = cutout_extent(&look->image.cutout);
        sampler->copied = !cutout_in_place(picture, &look->image.cutout) ||
                          picture->buffer.stride < 0 ||
                          picture->buffer.stride > INT32_MAX / WIDEST_WINDOW;
        /* The mapping of a picture that is not smoothed is made for rounding down. */
        sampler->projection.keep = look->image.nearest ? 0xfff0fff0 : UINT32_MAX;
    } else if (look->paint == PAINT_SPACE) {
        sampler->plane = item->details->layers[0];
        sampler->texels = box_intersect(pel_space_texels(look), sampler->plane->window.box);
        sampler->copied = sampler->plane->recipe.kind == PLANE_STREAMED;
    } else {
        sampler->plane = item->details->table;
        sampler->texels = recipe_box(&sampler->plane->recipe);
    }
}

void pel_paint_projected(struct worker *worker, const struct item *item, pel_box box,
                         struct rows dst) {
    const struct look *look = &item->look;
    struct sampler sampler = {worker, item, .projection.keep = UINT32_MAX};
    struct projection *projection = &sampler.projection;
    choose_texture(&sampler);
    memcpy(projection->matrix, look->posed.to_texels, sizeof projection->matrix);
    sampler.affine =
        projection->matrix[6] == 0 && projection->matrix[7] == 0 && projection->matrix[8] == 1;
    for (int axis = 0; axis < 2; axis++) {
        struct span texels = box_span(sampler.texels, axis);
        projection->first[axis] = (texels.start - TAP_REACH) * FINE + PROJECTION_BIAS;
        projection->last[axis] = (texels.end + TAP_REACH) * FINE + PROJECTION_BIAS;
        const struct mapping *mapping = &look->shadow.axes[axis];
        if (look->paint == PAINT_SHADOW && mapping->skip > 0) {
            projection->hold[axis] = (float)(mapping->hold * FINE + PROJECTION_BIAS);
            projection->skip[axis] = (float)((double)mapping->skip * FINE / RAMP_ONE);
            sampler.affine = false;
        }
    }
    if (!look->posed.shrinks) {
        sample_chunks(&sampler, box, dst);
        return;
    }
    for (int32_t y = box.y0; y < box.y1; y = strip_at(box, y, TAP_BLOCK).y1) {
        pel_box row = strip_at(box, y, TAP_BLOCK);
        sample_blocks(&sampler, row, rows_within(dst, box, row));
    }
}
