#include "fill/outline.h"

#include "kernels/float_math.h"

/* The work arrays of a fusion hold this many points at a time. */
enum {
    FUSED_POINTS = 512
};

/* In pixels: wider than an antialiased edge. */
#define LEAST_STEEP_REACH 4.0F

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
        struct rounded rounder = *shape;
        for (int corner = 0; corner < 4; corner++) {
            rounder.radii[corner] = rounded_normal_radius(shape, corner, least_radius);
        }
        geometry->normal(out->normal, at, &rounder, count);
    }
}

static struct points points_from(struct points points, int first) {
    return points.x ? (struct points){points.x + first, points.y + first} : points;
}

/* `out` may have no normals. */
static void survey_fusion(struct worker *worker, const struct fusion *fusion, struct points at,
                          float least_radius, const struct surface *out, int count) {
    const struct geometry_kernels *geometry = &worker->kernels->geometry;
    size_t mark = worker->used;
    struct points moved = scratch_points(worker, FUSED_POINTS);
    struct surface other = {scratch_floats(worker, FUSED_POINTS), {NULL, NULL}};
    other.normal = out->normal.x ? scratch_points(worker, FUSED_POINTS) : other.normal;
    for (int first = 0; first < count; first += FUSED_POINTS) {
        int part = min_int(count - first, FUSED_POINTS);
        struct surface fused = {out->distance + first, points_from(out->normal, first)};
        for (int index = 0; index < fusion->count; index++) {
            const struct member *member = &fusion->members[index];
            for (int i = 0; i < part; i++) {
                moved.x[i] = at.x[first + i] - member->x;
                moved.y[i] = at.y[first + i] - member->y;
            }
            survey_rounded(geometry, &member->shape, moved, least_radius,
                           index == 0 ? &fused : &other, part);
            if (index > 0) {
                geometry->fuse(&fused, &other, fusion->width, part);
            }
        }
        if (fused.normal.x) {
            geometry->steepen(&fused, max_float(least_radius / 4, LEAST_STEEP_REACH), part);
        }
    }
    worker->used = mark;
}

static void survey_field(struct outline_view view, struct points at, const struct surface *out,
                         int count) {
    const struct field *field = &view.data->field;
    float pixel = field_pixel(view);
    float deepest = -view.outline->key.range;
    for (int i = 0; i < count; i++) {
        pel_point place = field_place(view, at.x[i], at.y[i]);
        float distance = pel_field_distance(field, place.x, place.y);
        /* Past the range, all that is known is that it lies deeper than anything asks about. */
        out->distance[i] = distance > deepest ? distance * pixel : -(float)SHAPE_LIMIT;
        if (out->normal.x) {
            bool near = distance > deepest && distance < -deepest;
            pel_point normal = near ? pel_field_normal(field, place.x, place.y) : (pel_point){0, 0};
            out->normal.x[i] = normal.x;
            out->normal.y[i] = normal.y;
        }
    }
}

void pel_outline_survey(struct worker *worker, struct outline_view view, struct points at,
                        float least_radius, const struct surface *out, int count) {
    switch (view.outline->kind) {
    case OUTLINE_ROUNDED:
        survey_rounded(&worker->kernels->geometry, view.rounded, at, least_radius, out, count);
        break;
    case OUTLINE_FUSED:
        survey_fusion(worker, view.data->fusion, at, least_radius, out, count);
        break;
    case OUTLINE_FIELD:
        survey_field(view, at, out, count);
        break;
    }
}

/* NOLINTBEGIN(readability-non-const-parameter): `out` is written through the surface. */
void pel_outline_distance(struct worker *worker, struct outline_view view, struct points at,
                          float depth, float *out, int count) {
    size_t mark = worker->used;
    struct surface surface = {out, {NULL, NULL}};
    if (view.outline->kind == OUTLINE_FUSED) {
        surface.normal = scratch_points(worker, (size_t)count);
    }
    pel_outline_survey(worker, view, at, depth + LEAST_STEEP_REACH, &surface, count);
    worker->used = mark;
}
/* NOLINTEND(readability-non-const-parameter) */

void pel_outline_soft_distance(struct worker *worker, struct outline_view view, struct points at,
                               float *out, int count) {
    if (view.outline->kind != OUTLINE_FIELD) {
        pel_outline_survey(worker, view, at, 0, &(struct surface){out, {NULL, NULL}}, count);
        return;
    }
    float pixel = field_pixel(view);
    for (int i = 0; i < count; i++) {
        pel_point place = field_place(view, at.x[i], at.y[i]);
        out[i] = pel_field_smooth_distance(&view.data->field, place.x, place.y) * pixel;
    }
}

/* The rounded rectangle, if distances alone would misjudge its area `inset` inside: where it is
 * thin, or has a sharp corner inside a pixel. Otherwise NULL. */
static const struct rounded *shape_for_area(struct outline_view view, float inset) {
    const struct rounded *shape = view.rounded;
    bool sharp = false;
    bool on_pixels = inset == (float)floor_int(inset);
    for (int i = 0; i < 4; i++) {
        sharp = sharp || shape->radii[i] - inset < 1;
        on_pixels = on_pixels && shape->insets[i] == 0;
    }
    bool thin = rounded_inradius(shape) - inset < 1;
    return view.outline->kind == OUTLINE_ROUNDED && (thin || (sharp && !on_pixels)) ? shape : NULL;
}

static const float *area_within(struct worker *worker, struct outline_view view,
                                struct measured pixels, float inset) {
    float *area = scratch_floats(worker, (size_t)pixels.count);
    worker->kernels->geometry.area(area, pixels.distance, pixels.at, shape_for_area(view, inset),
                                   inset, pixels.count);
    return area;
}

void pel_outline_coverage(struct worker *worker, struct outline_view view, struct measured pixels,
                          uint8_t peak, uint8_t *out) {
    const struct geometry_kernels *geometry = &worker->kernels->geometry;
    if (!shape_for_area(view, 0)) {
        geometry->coverage(out, pixels.distance, 0.5F, -1, peak, pixels.count);
        return;
    }
    size_t mark = worker->used;
    geometry->coverage(out, area_within(worker, view, pixels, 0), 0, 1, peak, pixels.count);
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

struct rows pel_outline_field_mask(struct outline_view view, pel_box box, uint8_t peak,
                                   struct rows spare) {
    const struct field *field = &view.data->field;
    const float *stretch = view.outline->stretch;
    const float *insets = view.rounded->insets;
    if (peak == 255 && stretch[0] == 1 && stretch[1] == 1 && insets[0] == 0 && insets[1] == 0 &&
        box.x1 <= field->size[0] && box.y1 <= field->size[1]) {
        return (struct rows){field->coverage + (ptrdiff_t)box.y0 * field->size[0] + box.x0,
                             field->size[0]};
    }
    float factor = (float)peak / 255;
    for (int32_t y = box.y0; y < box.y1; y++) {
        uint8_t *row = row_at(spare, y - box.y0);
        for (int32_t x = box.x0; x < box.x1; x++) {
            pel_point place = field_place(view, (float)x + 0.5F, (float)y + 0.5F);
            *row++ = level_byte(pel_field_coverage(field, place.x, place.y) * factor);
        }
    }
    return spare;
}

static uint8_t field_mean(struct outline_view view, float x, float y, float texel) {
    const float far = 1 << 20;
    pel_point first = field_place(view, x - texel / 2, y - texel / 2);
    pel_point last = field_place(view, x + texel / 2, y + texel / 2);
    int32_t x0 = round_int(clamp_float(first.x, -far, far));
    int32_t y0 = round_int(clamp_float(first.y, -far, far));
    return pel_field_mean(&view.data->field,
                          (pel_box){x0, y0,
                                    max_int(round_int(clamp_float(last.x, -far, far)), x0 + 1),
                                    max_int(round_int(clamp_float(last.y, -far, far)), y0 + 1)});
}

/* The share of a square's side that lies from 0 to `length`. */
static float overlap(float centre, float texel, float length) {
    return unit_clamp((min_float(centre + texel / 2, length) - max_float(centre - texel / 2, 0)) /
                      texel);
}

void pel_outline_coarse_mask(struct worker *worker, struct outline_view view, struct points at,
                             float texel, uint8_t *out, int count) {
    if (view.outline->kind == OUTLINE_FIELD) {
        for (int i = 0; i < count; i++) {
            out[i] = field_mean(view, at.x[i], at.y[i], texel);
        }
        return;
    }
    size_t mark = worker->used;
    float *distance = scratch_floats(worker, (size_t)count);
    pel_outline_soft_distance(worker, view, at, distance, count);
    worker->kernels->geometry.coverage(out, distance, 0.5F, -1 / texel, 255, count);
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
