/* How a turned or tilted outline covers the pixels of the screen. */
#include "cpu/posed.h"
#include "fill/outline.h"
#include "kernels/float_math.h"

enum {
    /* A dozen float arrays of this size fit in the smallest scratch. */
    BATCH_POINTS = 256
};

void pel_posed_pieces_init(struct posed_pieces *pieces, const struct item *item, pel_box box) {
    const struct posed *posed = &item->look.posed;
    pel_fence_around(&pieces->around, posed, &posed->upright);
    pel_item_fence_within(item, item->look.border_width, &pieces->within);
    pieces->whole = box;
    pieces->strip = (pel_box){box.x0, box.y0, box.x1, box.y0};
    pieces->next = COUNT_OF(pieces->ends);
}

bool pel_posed_pieces_have_inside(const struct posed_pieces *pieces) {
    const pel_box whole = pieces->whole;
    for (int32_t y = whole.y0; y < whole.y1; y = strip_at(whole, y, STRIP_ROWS).y1) {
        if (box_width(pel_fence_holds(&pieces->within, strip_at(whole, y, STRIP_ROWS))) >=
            STRIP_ROWS) {
            return true;
        }
    }
    return false;
}

/* Rows that lie wholly inside or wholly outside go on as one strip. */
static void next_strip(struct posed_pieces *pieces) {
    const pel_box whole = pieces->whole;
    pel_box strip = strip_at(whole, pieces->strip.y1, pieces->around.strip_rows);
    pel_box touched = pel_fence_touches(&pieces->around, strip);
    pel_box inside = box_empty(touched) ? touched : pel_fence_holds(&pieces->within, touched);
    while (strip.y1 < whole.y1 && (box_empty(touched) || box_width(inside) == box_width(whole))) {
        pel_box more = strip_at(whole, strip.y1, pieces->around.strip_rows);
        if (box_empty(touched) ? !box_empty(pel_fence_touches(&pieces->around, more))
                               : !box_equal(pel_fence_holds(&pieces->within, more), more)) {
            break;
        }
        strip.y1 = more.y1;
    }
    if (box_empty(touched)) {
        touched.x0 = touched.x1 = whole.x1;
    }
    if (box_empty(inside)) {
        inside.x0 = inside.x1 = touched.x1;
    }
    const int32_t ends[] = {touched.x0, inside.x0, inside.x1, touched.x1, whole.x1};
    memcpy(pieces->ends, ends, sizeof ends);
    pieces->strip = strip;
    pieces->next = 0;
}

bool pel_posed_pieces_next(struct posed_pieces *pieces) {
    static const enum zone zones[] = {ZONE_OUTSIDE, ZONE_EDGE, ZONE_INSIDE, ZONE_EDGE,
                                      ZONE_OUTSIDE};
    do {
        if (pieces->next == COUNT_OF(zones)) {
            if (pieces->strip.y1 >= pieces->whole.y1) {
                return false;
            }
            next_strip(pieces);
        }
        int index = pieces->next++;
        pieces->piece = (struct piece){pieces->strip, zones[index]};
        pieces->piece.box.x0 = index > 0 ? pieces->ends[index - 1] : pieces->whole.x0;
        pieces->piece.box.x1 = pieces->ends[index];
    } while (box_empty(pieces->piece.box));
    return true;
}

struct unposed pel_unpose(struct worker *worker, const struct item *item, struct points at,
                          int count) {
    const struct unposed points = {at, scratch_floats(worker, (size_t)count),
                                   item->look.posed.to_upright};
    worker->kernels->geometry.unpose(&points, count);
    return points;
}

/* What is known of an outline at some pixels. */
struct measures {
    struct worker *worker;
    struct outline_view view;
    struct unposed points;
    int count;
    float *distance;
    float *steps; /* of an outline that is not rounded */
};

static void measure(struct measures *measures, float border_width) {
    struct worker *worker = measures->worker;
    const struct geometry_kernels *geometry = &worker->kernels->geometry;
    size_t count = (size_t)measures->count;
    if (measures->view.outline->kind == OUTLINE_ROUNDED) {
        geometry->distance(measures->distance, measures->points.at, measures->view.rounded,
                           measures->count);
        return;
    }
    const struct surface surface = {measures->distance, scratch_points(worker, count)};
    pel_outline_survey_at(worker, measures->view, measures->points.at,
                          border_width + LEAST_STEEP_REACH, &surface, measures->count);
    measures->steps = scratch_floats(worker, count);
    geometry->turn_normals(surface.normal, measures->steps, &measures->points, measures->count);
}

static float *area_within(const struct measures *measures, float inset) {
    float *restrict area = scratch_floats(measures->worker, (size_t)measures->count);
    if (!measures->steps) {
        measures->worker->kernels->geometry.posed_area(area, measures->distance, &measures->points,
                                                       measures->view.rounded, inset,
                                                       measures->count);
        return area;
    }
    for (int i = 0; i < measures->count; i++) {
        area[i] = unit_clamp(0.5F -
                             (inset + measures->distance[i]) / max_float(measures->steps[i], TINY));
    }
    return area;
}

void pel_posed_masks(struct worker *worker, const struct item *item, pel_box box, uint8_t peak,
                     struct rows body, struct rows border) {
    const struct geometry_kernels *geometry = &worker->kernels->geometry;
    const struct shape *upright = &item->look.posed.upright;
    const struct outline_view view = {&upright->rounded, &upright->outline,
                                      &item->details->outline};
    size_t start = worker->used;
    struct points centres = pel_pixel_centres(worker, box);
    size_t mark = worker->used;
    for (int first = 0, total = (int)box_area(box); first < total; first += BATCH_POINTS) {
        struct measures measures = {worker, view, .count = min_int(total - first, BATCH_POINTS)};
        measures.points = pel_unpose(
            worker, item, (struct points){centres.x + first, centres.y + first}, measures.count);
        measures.distance = scratch_floats(worker, (size_t)measures.count);
        bool field = view.outline->kind == OUTLINE_FIELD;
        float *outer = NULL;
        if (!field || border.data) {
            measure(&measures, item->look.border_width);
            outer = area_within(&measures, 0);
        }
        if (border.data) {
            geometry->ring(border.data + first, outer,
                           area_within(&measures, item->look.border_width), measures.count);
        }
        if (field) {
            pel_outline_field_coverage(view, measures.points.at, measures.distance, measures.count);
            outer = measures.distance;
        }
        if (body.data) {
            pel_outline_keep_share(worker, view, measures.points.at, outer, measures.count);
            geometry->coverage(body.data + first, outer, 0, 1, peak, measures.count);
        }
        worker->used = mark;
    }
    worker->used = start;
}
