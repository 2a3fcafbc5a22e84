/* A pane for a host that draws in bands. The fills that would read the ground are fed it instead.
 */
#include <pellucid/bands.h>

#include "base/argument.h"
#include "cpu/feed.h"
#include "render/context.h"

static bool is_fed(const struct bands *bands) {
    return bands->next >= bands->backdrop.y1;
}

/* Until the last row has come, what is being made of the rows lies in the scratch. */
static void note_progress(pel_context *context) {
    bool fed = is_fed(&context->bands);
    context->lender->scratch.feeding = fed ? NULL : context;
    context->has_backdrop = fed;
    if (fed) {
        pel_measuring_end(context);
    }
    if (fed && context_is_planned(context) && !box_empty(context->bands.bounds)) {
        crew_worker(&context->cpu.crew, 0)->used = 0;
        pel_context_fill(context, NULL, context->bands.bounds);
    }
}

static void take_fed_fills(pel_context *context) {
    struct plan *plan = &context->plan;
    struct worker *worker = crew_worker(&context->cpu.crew, 0);
    struct bands *bands = &context->bands;
    struct fill *fills = plan->fills.data;
    size_t kept = 0;
    for (size_t i = 0; i < plan->fill_count; i++) {
        if (fill_composes(&fills[i])) {
            bands->feeds = pel_feed_add(worker, bands->feeds, &fills[i], &bands->backdrop);
        } else {
            fills[kept++] = fills[i];
        }
    }
    plan->fill_count = kept;
}

pel_status pel_bands_begin(pel_context *context, pel_node_type type, const pel_drawing *drawing,
                           int32_t width, int32_t height, pel_box *backdrop) {
    if (!context || !backdrop) {
        return REFUSE_EITHER_NULL(context, backdrop);
    }
    if (type != PEL_NODE_BLUR && type != PEL_NODE_GLASS) {
        return refuse("type", "is not blur or glass");
    }
    if (width <= 0 || height <= 0) {
        return PEL_ERROR_NUMBER;
    }
    if (max_int(width, height) > PEL_MAX_OUTPUT_SIDE) {
        return PEL_ERROR_LIMIT;
    }
    pel_status status = pel_context_stage(context, type, drawing, NULL);
    if (status != PEL_OK) {
        return status;
    }
    struct bands *bands = &context->bands;
    *bands = (struct bands){0};
    status = pel_context_begin(context, (struct view){.size = {width, height}, .fed = true},
                               &bands->bounds, &bands->backdrop);
    if (status != PEL_OK) {
        return status;
    }
    if (context_is_planned(context) && !box_empty(bands->bounds)) {
        take_fed_fills(context);
    }
    bands->backdrop = box_union(bands->backdrop, pel_measuring_begin(context, bands->bounds));
    bands->open = true;
    bands->next = bands->backdrop.y0;
    note_progress(context);
    *backdrop = bands->backdrop;
    return PEL_OK;
}

/* `place` gets the strip's box on the screen. */
static pel_status accept_strip(const pel_context *context, const pel_pixels *band, int32_t x,
                               int32_t y, struct ground *ground, pel_box *place) {
    *ground = (struct ground){.x = buffer_place(x), .y = buffer_place(y)};
    pel_status status =
        context ? pel_buffer_init(&ground->buffer, band, "band") : REFUSE_NULL(context);
    *place = box_move(buffer_box(&ground->buffer), ground->x, ground->y);
    return status == PEL_OK && !context->bands.open ? PEL_ERROR_ORDER : status;
}

pel_status pel_bands_feed(pel_context *context, const pel_pixels *band, int32_t x, int32_t y) {
    struct ground ground;
    pel_box place;
    pel_status status = accept_strip(context, band, x, y, &ground, &place);
    if (status != PEL_OK) {
        return status;
    }
    struct bands *bands = &context->bands;
    const struct span rows = {bands->next, min_int(place.y1, bands->backdrop.y1)};
    if (rows.end <= rows.start) {
        return PEL_OK;
    }
    if (!box_contains(place, box_of_spans(box_span(bands->backdrop, 0), rows))) {
        return PEL_ERROR_ORDER;
    }
    if (context_is_planned(context)) {
        pel_feed_rows(crew_worker(&context->cpu.crew, 0), bands->feeds, &ground, rows);
    } else {
        pel_lean_feed(context, &ground, rows);
    }
    pel_measuring_feed(context, &ground, rows);
    bands->next = rows.end;
    note_progress(context);
    return PEL_OK;
}

pel_status pel_bands_draw(pel_context *context, const pel_pixels *band, int32_t x, int32_t y) {
    struct ground ground;
    pel_box place;
    pel_status status = accept_strip(context, band, x, y, &ground, &place);
    if (status != PEL_OK) {
        return status;
    }
    if (!is_fed(&context->bands)) {
        return PEL_ERROR_ORDER;
    }
    return pel_context_output(context, &ground, box_intersect(place, context->bands.bounds));
}
