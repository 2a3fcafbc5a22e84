#include "fill/outline.h"

#include "kernels/float_math.h"

/* The work arrays of a fusion hold this many points at a time. */
enum {
    FUSED_POINTS = 256
};

struct points pel_pixel_centres(struct worker *worker, pel_box box) {
    struct points at = scratch_points(worker, box_count(box));
    worker->kernels->geometry.grid(at, (float)box.x0 + 0.5F, (float)box.y0 + 0.5F, 1,
                                   box_width(box), box_height(box));
    return at;
}

static pel_point field_place(struct outline_view view, float x, float y) {
    return (pel_point){(x - view.rounded->insets[0]) * view.outline->stretch[0],
                       (y - view.rounded->insets[1]) * view.outline->stretch[1]};
}

static float field_pixel(struct outline_view view) {
    return 2 / max_float(view.outline->stretch[0] + view.outline->stretch[1], TINY);
}

static void survey_rounded(const struct geometry_kernels *geometry, const struct rounded *shape,
                           struct points at, float least_radius, const struct surface *out,
                           int count) {
    geometry->distance(out->distance, at, shape, count);
    if (out->normal.x) {
        const struct rounded rounder = rounded_for_normals(shape, least_radius);
        geometry->normal(out->normal, at, &rounder, count);
    }
}

static struct points points_from(struct points points, int first) {
    return points.x ? (struct points){points.x + first, points.y + first} : points;
}

/* `moved` is scratch for `count` points. */
static void survey_member(struct worker *worker, const struct fusion *fusion, int index,
                          struct points at, struct points moved, const struct surface *out,
                          int count) {
    const struct member *member = &fusion->members[index];
    for (int i = 0; i < count; i++) {
        moved.x[i] = at.x[i] - member->x;
        moved.y[i] = at.y[i] - member->y;
    }
    survey_rounded(&worker->kernels->geometry, &member->shape, moved, fusion->least_radius, out,
                   count);
}

/* `out` may have no normals, and its distances are then left as gentle as they are in a neck. */
static void survey_fusion(struct worker *worker, const struct fusion *fusion, struct points at,
                          float least_radius, const struct surface *out, int count) {
    const struct geometry_kernels *geometry = &worker->kernels->geometry;
    const size_t room = (size_t)min_int(count, FUSED_POINTS);
    size_t mark = worker->used;
    struct points moved = scratch_points(worker, room);
    struct surface other = {scratch_floats(worker, room), {NULL, NULL}};
    other.normal = scratch_points(worker, room);
    const struct points spare = out->normal.x ? out->normal : scratch_points(worker, room);
    for (int first = 0; first < count; first += FUSED_POINTS) {
        int part = min_int(count - first, FUSED_POINTS);
        struct surface fused = {out->distance + first,
                                points_from(spare, out->normal.x ? first : 0)};
        for (int index = 0; index < fusion->count; index++) {
            survey_member(worker, fusion, index, points_from(at, first), moved,
                          index == 0 ? &fused : &other, part);
            if (index > 0) {
                geometry->fuse(&fused, &other, fusion->width, part);
            }
        }
        if (out->normal.x) {
            geometry->steepen(&fused,
                              max_float(least_radius * STEEP_REACH_SHARE, LEAST_STEEP_REACH), part);
        }
    }
    worker->used = mark;
}

/* A step of pel_outline_keep_share, for at most FUSED_POINTS. */
static void keep_share(struct worker *worker, const struct fusion *fusion, struct points at,
                       float *restrict area, int count) {
    const struct points moved = scratch_points(worker, (size_t)count);
    const struct surface surface = {scratch_floats(worker, (size_t)count), {NULL, NULL}};
    float *restrict nearest = scratch_floats(worker, 4 * (size_t)count);
    float *restrict all = nearest + count;
    float *restrict own = all + count;
    float *restrict above = own + count;
    for (int index = 0; index < fusion->count; index++) {
        survey_member(worker, fusion, index, at, moved, &surface, count);
        for (int i = 0; i < count; i++) {
            nearest[i] =
                index > 0 ? min_float(nearest[i], surface.distance[i]) : surface.distance[i];
            all[i] = own[i] = above[i] = 0;
        }
    }
    for (int index = 0; index < fusion->count; index++) {
        const struct member member = fusion->members[index];
        survey_member(worker, fusion, index, at, moved, &surface, count);
        for (int i = 0; i < count; i++) {
            float weight = smooth_step(1 - (surface.distance[i] - nearest[i]) / fusion->width);
            all[i] += weight;
            own[i] += weight * member.own;
            above[i] += weight * member.above;
        }
    }
    /* The items above will hide some of this one, so it takes that much more. */
    for (int i = 0; i < count; i++) {
        area[i] = min_float(area[i] * own[i] / max_float(all[i] - area[i] * above[i], TINY), 1);
    }
}

void pel_outline_keep_share(struct worker *worker, struct outline_view view, struct points at,
                            float *area, int count) {
    size_t mark = worker->used;
    for (int first = 0; outline_is_shared(view) && first < count; first += FUSED_POINTS) {
        keep_share(worker, view.data->fusion, points_from(at, first), area + first,
                   min_int(count - first, FUSED_POINTS));
        worker->used = mark;
    }
}

/* The centres of a box's pixels in its field, in scratch. */
static struct lattice lattice_of(struct worker *worker, struct outline_view view, pel_box box) {
    float *xs = scratch_floats(worker, (size_t)box_width(box));
    float *ys = scratch_floats(worker, (size_t)box_height(box));
    for (int32_t x = box.x0; x < box.x1; x++) {
        xs[x - box.x0] = field_place(view, (float)x + 0.5F, 0).x;
    }
    for (int32_t y = box.y0; y < box.y1; y++) {
        ys[y - box.y0] = field_place(view, 0, (float)y + 0.5F).y;
    }
    return (struct lattice){xs, ys, box_width(box), box_height(box),
                            scratch_floats(worker, 4 * (size_t)box_width(box))};
}

/* From a field's own distances and slopes to those of the outline. */
static void finish_field_survey(struct worker *worker, struct outline_view view,
                                const struct surface *out, int count) {
    float *restrict distance = out->distance;
    float pixel = field_pixel(view);
    float range = view.outline->key.range;
    if (out->normal.x) {
        worker->kernels->geometry.straighten(out, FIELD_WHOLE_SLOPE, range, count);
    }
    /* Past the range, all that is known is that it lies deeper than anything asks about. */
    for (int i = 0; i < count; i++) {
        distance[i] = distance[i] > -range ? distance[i] * pixel : -(float)SHAPE_LIMIT;
    }
}

static void survey_field(struct worker *worker, struct outline_view view, pel_box box,
                         const struct surface *out) {
    size_t mark = worker->used;
    struct lattice at = lattice_of(worker, view, box);
    pel_field_distances(&view.data->field, at, out->distance);
    if (out->normal.x) {
        pel_field_slopes(&view.data->field, at, out->normal);
    }
    finish_field_survey(worker, view, out, (int)box_area(box));
    worker->used = mark;
}

static void survey_points(struct worker *worker, struct outline_view view, struct points at,
                          float least_radius, const struct surface *out, int count) {
    if (view.outline->kind == OUTLINE_FUSED) {
        survey_fusion(worker, view.data->fusion, at, least_radius, out, count);
    } else {
        survey_rounded(&worker->kernels->geometry, view.rounded, at, least_radius, out, count);
    }
}

void pel_outline_survey(struct worker *worker, struct outline_view view, pel_box box,
                        struct points at, float least_radius, const struct surface *out) {
    if (view.outline->kind == OUTLINE_FIELD) {
        survey_field(worker, view, box, out);
    } else {
        survey_points(worker, view, at, least_radius, out, (int)box_area(box));
    }
}

void pel_outline_survey_at(struct worker *worker, struct outline_view view, struct points at,
                           float least_radius, const struct surface *out, int count) {
    if (view.outline->kind != OUTLINE_FIELD) {
        survey_points(worker, view, at, least_radius, out, count);
        return;
    }
    for (int i = 0; i < count; i++) {
        pel_point place = field_place(view, at.x[i], at.y[i]);
        float slope[2];
        out->distance[i] = pel_field_survey(&view.data->field, place.x, place.y, slope);
        out->normal.x[i] = slope[0];
        out->normal.y[i] = slope[1];
    }
    finish_field_survey(worker, view, out, count);
}

void pel_outline_field_coverage(struct outline_view view, struct points at, float *out, int count) {
    for (int i = 0; i < count; i++) {
        pel_point place = field_place(view, at.x[i], at.y[i]);
        if (view.data->stencil) {
            pel_stencil_coverages(view.data->stencil,
                                  (struct lattice){&place.x, &place.y, 1, 1, NULL}, &out[i]);
        } else {
            out[i] = pel_field_coverage(&view.data->field, place.x, place.y);
        }
        out[i] /= 255;
    }
}

/* NOLINTBEGIN(readability-non-const-parameter): `out` is written through the surface. */
void pel_outline_distance(struct worker *worker, struct outline_view view, pel_box box,
                          struct points at, float depth, float *out) {
    size_t mark = worker->used;
    struct surface surface = {out, {NULL, NULL}};
    if (view.outline->kind == OUTLINE_FUSED) {
        surface.normal = scratch_points(worker, box_count(box));
    }
    pel_outline_survey(worker, view, box, at, depth + LEAST_STEEP_REACH, &surface);
    worker->used = mark;
}
/* NOLINTEND(readability-non-const-parameter) */

static enum field_zone zone_in_field(const struct outline_data *data, pel_box box) {
    return data->stencil ? pel_stencil_zone(data->stencil, box) : pel_field_zone(&data->field, box);
}

enum field_zone pel_outline_zone(struct outline_view view, pel_box box) {
    if (view.outline->kind != OUTLINE_FIELD) {
        return FIELD_MIXED;
    }
    if (outline_is_aligned(view)) {
        return zone_in_field(view.data, box);
    }
    const double far = 1 << 20;
    pel_point first = field_place(view, (float)box.x0 + 0.5F, (float)box.y0 + 0.5F);
    pel_point last = field_place(view, (float)box.x1 - 0.5F, (float)box.y1 - 0.5F);
    return zone_in_field(view.data,
                         (pel_box){floor_int(clamp_double(first.x - 0.5F, -far, far)),
                                   floor_int(clamp_double(first.y - 0.5F, -far, far)),
                                   ceil_int(clamp_double(last.x - 0.5F, -far, far)) + 1,
                                   ceil_int(clamp_double(last.y - 0.5F, -far, far)) + 1});
}

static int32_t next_square(int32_t place, int32_t end) {
    return min_int((place | (ZONE_SIDE - 1)) + 1, end);
}

bool pel_outline_next_run(struct outline_view view, struct zone_runs *runs) {
    pel_box whole = runs->whole;
    pel_box *box = &runs->box;
    if (view.outline->kind != OUTLINE_FIELD || !(view.data->field.zones || view.data->stencil)) {
        *box = box_empty(*box) ? whole : BOX_NONE;
        return !box_empty(*box);
    }
    if (box_empty(*box) || box->x1 == whole.x1) {
        int32_t y = box_empty(*box) ? whole.y0 : box->y1;
        *box = (pel_box){0, y, whole.x0, next_square(y, whole.y1)};
    }
    box->x0 = box->x1;
    while (box->x1 < whole.x1 && box->y0 < box->y1) {
        pel_box square = {box->x1, box->y0, next_square(box->x1, whole.x1), box->y1};
        enum field_zone zone = pel_outline_zone(view, square);
        if (box->x1 > box->x0 && zone != runs->zone) {
            break;
        }
        runs->zone = zone;
        box->x1 = square.x1;
    }
    return !box_empty(*box);
}

void pel_outline_soft_distance(struct worker *worker, struct outline_view view, struct points at,
                               float *out, int count) {
    if (view.outline->kind != OUTLINE_FIELD) {
        survey_points(worker, view, at, 0, &(struct surface){out, {NULL, NULL}}, count);
        return;
    }
    float pixel = field_pixel(view);
    for (int i = 0; i < count; i++) {
        pel_point place = field_place(view, at.x[i], at.y[i]);
        out[i] = pel_field_smooth_distance(&view.data->field, place.x, place.y) * pixel;
    }
}

/* The shape, if coverage has to be worked out from it and not from distance alone. Otherwise NULL.
 */
static const struct rounded *shape_for_area(struct outline_view view, float inset) {
    bool needed = view.outline->kind == OUTLINE_ROUNDED && rounded_needs_area(view.rounded, inset);
    return needed ? view.rounded : NULL;
}

static float *area_within(struct worker *worker, struct outline_view view, struct measured pixels,
                          float inset) {
    float *area = scratch_floats(worker, (size_t)pixels.count);
    worker->kernels->geometry.area(area, pixels.distance, pixels.at, shape_for_area(view, inset),
                                   inset, pixels.count);
    return area;
}

void pel_outline_coverage(struct worker *worker, struct outline_view view, struct measured pixels,
                          uint8_t peak, uint8_t *out) {
    const struct geometry_kernels *geometry = &worker->kernels->geometry;
    if (!shape_for_area(view, 0) && !outline_is_shared(view)) {
        geometry->coverage(out, pixels.distance, 0.5F, -1, peak, pixels.count);
        return;
    }
    size_t mark = worker->used;
    float *area = area_within(worker, view, pixels, 0);
    pel_outline_keep_share(worker, view, pixels.at, area, pixels.count);
    geometry->coverage(out, area, 0, 1, peak, pixels.count);
    worker->used = mark;
}

void pel_outline_border(struct worker *worker, struct outline_view view, struct measured pixels,
                        float width, uint8_t *out) {
    const struct geometry_kernels *geometry = &worker->kernels->geometry;
    /* From one pixel wide, no pixel holds both of a border's edges. */
    if (width >= 1 && !shape_for_area(view, width)) {
        geometry->coverage(out, pixels.distance, 0.5F + width, 1, 255, pixels.count);
        return;
    }
    size_t mark = worker->used;
    const float *outer = area_within(worker, view, pixels, 0);
    geometry->ring(out, outer, area_within(worker, view, pixels, width), pixels.count);
    worker->used = mark;
}

struct rows pel_outline_field_mask(struct worker *worker, struct outline_view view, pel_box box,
                                   uint8_t peak, struct rows spare) {
    const struct field *field = &view.data->field;
    const struct stencil *stencil = view.data->stencil;
    if (stencil && outline_is_aligned(view)) {
        pel_stencil_unpack(stencil, box, spare.data);
        for (size_t i = 0; peak < 255 && i < box_count(box); i++) {
            spare.data[i] = (uint8_t)((spare.data[i] * peak + 127) / 255);
        }
        return spare;
    }
    if (peak == 255 && outline_is_aligned(view) && box.x1 <= field->size[0] &&
        box.y1 <= field->size[1]) {
        return (struct rows){field->coverage + (ptrdiff_t)box.y0 * field->size[0] + box.x0,
                             field->size[0]};
    }
    if (pel_outline_zone(view, box) == FIELD_DEEP) {
        memset(spare.data, peak, box_count(box));
        return spare;
    }
    size_t mark = worker->used;
    float *coverage = scratch_floats(worker, box_count(box));
    if (stencil) {
        pel_stencil_coverages(stencil, lattice_of(worker, view, box), coverage);
    } else {
        pel_field_coverages(field, lattice_of(worker, view, box), coverage);
    }
    float factor = (float)peak / 255;
    for (size_t i = 0; i < box_count(box); i++) {
        spare.data[i] = level_byte(coverage[i] * factor);
    }
    worker->used = mark;
    return spare;
}

/* The pixels of a field, along one axis, that lie in a square of side `texel`. */
static struct span texel_span(struct outline_view view, int axis, float centre, float texel) {
    const float far = 1 << 20;
    float inset = view.rounded->insets[axis];
    float stretch = view.outline->stretch[axis];
    int32_t start = round_int(clamp_float((centre - texel / 2 - inset) * stretch, -far, far));
    int32_t end = round_int(clamp_float((centre + texel / 2 - inset) * stretch, -far, far));
    return (struct span){start, max_int(end, start + 1)};
}

static void field_means(struct worker *worker, struct outline_view view, struct points at,
                        float texel, uint8_t *out, int count) {
    size_t mark = worker->used;
    struct span rows = texel_span(view, 1, at.y[0], texel);
    struct span *columns = scratch_take(worker, (size_t)count * sizeof *columns);
    for (int i = 0; i < count; i++) {
        columns[i] = texel_span(view, 0, at.x[i], texel);
    }
    if (view.data->stencil) {
        pel_stencil_means(view.data->stencil, rows, columns, out, count);
    }
    for (int i = 0; !view.data->stencil && i < count; i++) {
        out[i] = pel_field_mean(&view.data->field, box_of_spans(columns[i], rows));
    }
    worker->used = mark;
}

/* The share of a square's side that lies from 0 to `length`. */
static float overlap(float centre, float texel, float length) {
    return unit_clamp((min_float(centre + texel / 2, length) - max_float(centre - texel / 2, 0)) /
                      texel);
}

void pel_outline_coarse_mask(struct worker *worker, struct outline_view view, struct points at,
                             float texel, float growth, uint8_t *out, int count) {
    if (view.outline->kind == OUTLINE_FIELD) {
        field_means(worker, view, at, texel, out, count);
        return;
    }
    size_t mark = worker->used;
    float *distance = scratch_floats(worker, (size_t)count);
    struct points within = growth != 0 ? scratch_points(worker, (size_t)count) : at;
    for (int i = 0; growth != 0 && i < count; i++) {
        within.x[i] = at.x[i] - growth;
        within.y[i] = at.y[i] - growth;
    }
    pel_outline_soft_distance(worker, view, within, distance, count);
    worker->kernels->geometry.coverage(out, distance, 0.5F + growth / texel, -1 / texel, 255,
                                       count);
    /* Distance alone would make a shape thinner than a texel too dark. */
    bool boxed = texel > 1 || view.outline->kind == OUTLINE_ROUNDED;
    float tall = overlap(at.y[0] - view.rounded->insets[1], texel, rounded_size(view.rounded, 1));
    for (int i = 0; i < count && boxed; i++) {
        uint8_t most = unit_byte(tall * overlap(at.x[i] - view.rounded->insets[0], texel,
                                                rounded_size(view.rounded, 0)));
        out[i] = out[i] < most ? out[i] : most;
    }
    worker->used = mark;
}
