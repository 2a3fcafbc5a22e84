/* The maps of a pane: what geometry and style alone say of each pixel. */
#include <float.h>

#include "cpu/paint.h"
#include "cpu/posed.h"
#include "fill/outline.h"

enum {
    /* A dozen float arrays of this size fit in the first-level cache. */
    BATCH_PIXELS = 512
};

struct batch {
    struct worker *worker;
    const struct plane *plane;
    pel_box box;
    int count;
    struct points at;
    struct surface surface;
    float *bend, *edge;
    float *reflection; /* how far the mirror looks, as a share of its reach */
    uint8_t *result;   /* of any one map */
};

static struct outline_view outline_in(const struct plane *plane) {
    const struct relief *relief = &plane->recipe.relief;
    return (struct outline_view){&relief->shape, &relief->outline, &plane->item->details->outline};
}

static bool wants(const struct batch *batch, int map) {
    return has_bit(batch->plane->recipe.relief.maps, map);
}

static void store(const struct batch *batch, int map, const uint8_t *values) {
    struct rows dst = relief_rows(batch->plane, map, batch->box.x0, batch->box.y0);
    size_t row = (size_t)box_width(batch->box) * (size_t)map_bytes(map);
    for (int32_t y = 0; y < box_height(batch->box); y++) {
        memcpy(row_at(dst, y), values + (size_t)y * row, row);
    }
}

static void store_shifts(const struct batch *batch, int map, const float *amount, float reach) {
    if (wants(batch, map)) {
        batch->worker->kernels->geometry.displace(
            (uint32_t *)(void *)batch->result, batch->surface.normal, amount, reach, batch->count);
        store(batch, map, batch->result);
    }
}

/* `sign` is -1 for red, which bends less than green, and 1 for blue. */
static void store_fringe(const struct batch *batch, int map, float sign) {
    const struct relief *relief = &batch->plane->recipe.relief;
    if (wants(batch, map)) {
        float *amount = scratch_floats(batch->worker, (size_t)batch->count);
        /* It costs two more samples, so it ends with the outline. A soft mask shows past that. */
        float furthest = relief->outline.kind == OUTLINE_ROUNDED ? 1 : FLT_MAX;
        batch->worker->kernels->geometry.disperse(amount, batch->bend, batch->surface.distance,
                                                  sign * relief->optics.terms[PEL_STYLE_DISPERSION],
                                                  relief->fringe_floor, furthest, batch->count);
        store_shifts(batch, map, amount, relief->optics.reach);
    }
}

static void store_weights(const struct batch *batch, int map, float share) {
    if (wants(batch, map)) {
        batch->worker->kernels->geometry.coverage(batch->result, batch->edge, 0, share, 255,
                                                  batch->count);
        store(batch, map, batch->result);
    }
}

/* The shadow is read where the picture is, so it bends with it. It overwrites the points. */
static void store_contact(const struct batch *batch) {
    const struct geometry_kernels *geometry = &batch->worker->kernels->geometry;
    const struct relief *relief = &batch->plane->recipe.relief;
    float *distance = scratch_floats(batch->worker, (size_t)batch->count);
    geometry->move_points(batch->at, batch->surface.normal, batch->bend, relief->optics.reach,
                          -relief->contact.x, -relief->contact.y, batch->count);
    pel_outline_soft_distance(batch->worker, outline_in(batch->plane), batch->at, distance,
                              batch->count);
    geometry->contact(batch->result, distance, batch->edge, &relief->contact, batch->count);
    store(batch, MAP_CONTACT, batch->result);
}

static void survey(struct batch *batch) {
    const struct geometry_kernels *geometry = &batch->worker->kernels->geometry;
    const struct relief *relief = &batch->plane->recipe.relief;
    if (look_is_posed(&batch->plane->item->look)) {
        pel_outline_survey_at(batch->worker, outline_in(batch->plane), batch->at,
                              relief_least_radius(relief), &batch->surface, batch->count);
    } else {
        pel_outline_survey(batch->worker, outline_in(batch->plane), batch->box, batch->at,
                           relief_least_radius(relief), &batch->surface);
    }
    geometry->profile(batch->bend, batch->edge, batch->surface.distance, &relief->optics,
                      batch->count);
}

/* A rounded rectangle is folded itself, but a fusion's members stay where they are. */
static void unfold_points(struct points at, const fold folds[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        at.x[i] += at.x[i] > (float)(folds[0].start + 1) ? (float)fold_removed(folds[0]) : 0;
        at.y[i] += at.y[i] > (float)(folds[1].start + 1) ? (float)fold_removed(folds[1]) : 0;
    }
}

/* A posed pane is surveyed upright, where its shadow lies too. Then its normals are turned to the
 * screen, from which the light comes, and its bend is foreshortened as its band is. */
static void survey_posed(struct batch *batch) {
    struct worker *worker = batch->worker;
    const struct item *pane = batch->plane->item;
    const struct unposed points = pel_unpose(worker, pane, batch->at, batch->count);
    survey(batch);
    if (wants(batch, MAP_CONTACT)) {
        size_t count = (size_t)batch->count;
        batch->at = scratch_points(worker, count);
        memcpy(batch->at.x, points.at.x, count * sizeof(float));
        memcpy(batch->at.y, points.at.y, count * sizeof(float));
        store_contact(batch);
    }
    float *restrict steps = scratch_floats(worker, (size_t)batch->count);
    worker->kernels->geometry.turn_normals(batch->surface.normal, steps, &points, batch->count);
    if (pane->look.posed.rigid) {
        return;
    }
    float *restrict bend = batch->bend;
    const float *restrict edge = batch->edge;
    for (int i = 0; i < batch->count; i++) {
        float share = 1 / max_float(steps[i], 1);
        bend[i] *= share;
        steps[i] = edge[i] * share;
    }
    batch->reflection = steps;
}

static void fill_batch(struct worker *worker, const struct plane *plane, pel_box box) {
    size_t count = box_count(box);
    const struct look *look = &plane->item->look;
    bool posed = look_is_posed(look);
    pel_box place = posed ? box_move(box, look->shape.box.x0, look->shape.box.y0) : box;
    struct batch batch = {worker, plane, box, (int)count, .at = pel_pixel_centres(worker, place)};
    batch.surface.distance = scratch_floats(worker, count);
    batch.surface.normal = scratch_points(worker, count);
    batch.bend = scratch_floats(worker, count);
    batch.edge = batch.reflection = scratch_floats(worker, count);
    batch.result = scratch_take(worker, count * 4);
    if (plane->recipe.relief.outline.kind == OUTLINE_FUSED && !posed) {
        unfold_points(batch.at, look->material.folds, count);
    }
    (posed ? survey_posed : survey)(&batch);

    const struct optics *optics = &plane->recipe.relief.optics;
    store_shifts(&batch, MAP_SHIFT, batch.bend, optics->reach);
    store_fringe(&batch, MAP_SHIFT_RED, -1);
    store_fringe(&batch, MAP_SHIFT_BLUE, 1);
    store_shifts(&batch, MAP_SHIFT_MIRROR, batch.reflection, optics->mirror_reach);
    store_weights(&batch, MAP_EDGE, 1);
    store_weights(&batch, MAP_MIRROR, optics->terms[PEL_STYLE_MIRROR]);
    if (wants(&batch, MAP_LIGHT)) {
        uint8_t *light = batch.result + count;
        worker->kernels->geometry.light_and_shade(batch.result, light, &batch.surface, optics,
                                                  batch.count);
        store(&batch, MAP_SHADE, batch.result);
        store(&batch, MAP_LIGHT, light);
    }
    if (wants(&batch, MAP_COVERAGE)) {
        const struct measured pixels = {batch.at, batch.surface.distance, batch.count};
        pel_outline_coverage(worker, outline_in(plane), pixels, 255, batch.result);
        store(&batch, MAP_COVERAGE, batch.result);
    }
    if (wants(&batch, MAP_CONTACT) && !posed) {
        store_contact(&batch);
    }
}

const struct plane *pel_posed_relief(struct worker *worker, const struct item *pane, pel_box box) {
    const struct relief *relief = &pane->look.material.relief;
    box = shape_local(&pane->look.shape, box);
    size_t texels = (size_t)window_pitch(box) * (size_t)box_height(box);
    struct plane *plane = scratch_take(worker, sizeof *plane);
    plane->recipe.relief = *relief;
    plane->item = (struct item *)pane;
    plane->window = (struct window){
        box, {scratch_take(worker, texels * (size_t)relief_bytes_before(relief, MAP_COUNT)), 0}};
    int32_t pixels = min_int(BATCH_PIXELS, worker->pieces.chunk / 2);
    struct chunks chunks = pel_chunks_within(box, pixels, pixels);
    size_t mark = worker->used;
    while (relief->maps != 0 && chunks_next(&chunks)) {
        fill_batch(worker, plane, chunks.box);
        worker->used = mark;
    }
    return plane;
}

static void clear_maps(const struct plane *plane, pel_box box) {
    for (int map = 0; map < MAP_COUNT; map++) {
        struct rows rows = relief_rows(plane, map, box.x0, box.y0);
        for (int32_t y = 0; y < box_height(box) && has_bit(plane->recipe.relief.maps, map); y++) {
            memset(row_at(rows, y), 0, (size_t)box_width(box) * (size_t)map_bytes(map));
        }
    }
}

/* Most of a path's box lies outside it or deep within, where nothing is bent or lit. */
void pel_fill_relief(struct worker *worker, const struct fill *fill) {
    const struct plane *plane = fill->plane;
    int32_t pixels = min_int(BATCH_PIXELS, worker->pieces.chunk / 2);
    int32_t width =
        plane->recipe.relief.outline.kind == OUTLINE_FIELD ? pixels / ZONE_SIDE : pixels;
    bool contact = has_bit(plane->recipe.relief.maps, MAP_CONTACT);
    struct zone_runs runs = {.whole = fill->box};
    size_t mark = worker->used;
    while (pel_outline_next_run(outline_in(plane), &runs)) {
        if (runs.zone == FIELD_CLEAR || (runs.zone == FIELD_DEEP && !contact)) {
            clear_maps(plane, runs.box);
            continue;
        }
        struct chunks chunks = pel_chunks_within(runs.box, width, pixels);
        while (chunks_next(&chunks)) {
            fill_batch(worker, plane, chunks.box);
            worker->used = mark;
        }
    }
}
