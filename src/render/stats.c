/* What a renderer can say of its last frame. */
#include "base/argument.h"
#include "base/sized.h"
#include "list/record.h"
#include "render/luminance.h"
#include "render/renderer.h"

const char *pel_degraded_name(uint32_t bit) {
    static const char *const names[DEGRADED_KINDS] = {
        "effects", "prefilter", "sampling", "dispersion", "scatter", "filter", "bend", "lean"};
    for (int kind = 0; kind < DEGRADED_KINDS; kind++) {
        if (bit == 1U << kind) {
            return names[kind];
        }
    }
    return NULL;
}

static uint32_t degraded_in(const struct draw_list *list) {
    uint32_t bits = list->sampling_lowered ? PEL_DEGRADED_SAMPLING : 0;
    for (int kind = 0; kind < DEGRADED_KINDS; kind++) {
        bits |= (uint32_t)(list->counts.degraded[kind] > 0) << kind;
    }
    /* A simple frame also drops rims, and the borders of paths. */
    return list->view.simple && bits == 0 ? PEL_DEGRADED_EFFECTS : bits;
}

void pel_stats_close(pel_renderer *renderer) {
    const struct plan *plan = &renderer->plan;
    const struct draw_list *list = &plan->list;
    const size_t *bytes = plan->cache.kind_bytes;
    const struct plan_counts none = {0};
    const struct plan_counts *counts = renderer->frame.filled ? &plan->counts : &none;
    uint64_t allocations = renderer->heap.allocations + renderer->scene->heap.allocations;
    pel_stats *stats = &renderer->stats;
    *stats = renderer->frame.stats;
    stats->total_ns = stats->plan_ns + stats->backdrop_ns + stats->draw_ns;
    stats->damage_px = (uint64_t)pel_damage_area(&renderer->changed);
    stats->backdrops = counts->backdrops;
    stats->blurred_px = counts->blurred_px;
    stats->upright_px = counts->upright_px;
    stats->filter_nearest = list->counts.nearest;
    stats->filter_smooth = list->counts.smooth;
    stats->scaled_hits = counts->scaled_hits;
    stats->scaled_misses = counts->scaled_misses;
    stats->scaled_fallbacks = counts->scaled_fallbacks;
    stats->scaled_bytes = bytes[PLANE_SCALED] + bytes[PLANE_PREFILTERED] + bytes[PLANE_PICTURE];
    stats->fields_built = counts->fields;
    stats->backdrop_bytes = bytes[PLANE_BACKDROP] + bytes[PLANE_STREAMED];
    stats->workspace_bytes = renderer->cpu.crew.workspace;
    stats->allocations = allocations - renderer->allocations;
    stats->memory_bytes = renderer->heap.bytes + renderer->scene->heap.bytes;
    stats->degraded = degraded_in(list);
    renderer->allocations = allocations;
    renderer->frames++;
}

pel_status pel_renderer_stats(const pel_renderer *renderer, pel_stats *out) {
    return renderer ? pel_sized_write(out, &renderer->stats, sizeof renderer->stats)
                    : REFUSE_NULL(renderer);
}

/* With `merged`, a pane that is fused into another has that one's item. */
static pel_status find_pane(const pel_renderer *renderer, const pel_node *pane, bool merged,
                            const struct item **item) {
    if (!renderer || !pane) {
        return REFUSE_EITHER_NULL(renderer, pane);
    }
    if (pane->scene != renderer->scene) {
        return REFUSE_FOREIGN(pane);
    }
    if (!node_is_pane(pane)) {
        return PEL_ERROR_NODE_TYPE;
    }
    const struct draw_list *list = &renderer->plan.list;
    if (list->rebuild || pane->slot >= record_count(list) || !record_of(list, pane)->in_view ||
        record_of(list, pane)->id != pane->id) {
        return PEL_ERROR_UNAVAILABLE;
    }
    const struct record *record = record_of(list, pane);
    *item = (merged ? record_at(list, record->details->drawn_by) : record)->body;
    return *item && (*item)->look.paint != PAINT_NONE ? PEL_OK : PEL_ERROR_UNAVAILABLE;
}

pel_status pel_renderer_pane_stats(const pel_renderer *renderer, const pel_node *pane,
                                   pel_pane_stats *out) {
    const struct item *item = NULL;
    pel_status status = find_pane(renderer, pane, false, &item);
    if (status != PEL_OK) {
        return status;
    }
    pel_pane_stats stats = {.fraction = 1};
    if (item->look.paint == PAINT_PANE) {
        const struct material *material = &item->look.material;
        stats.fraction = item->details->tier.fraction;
        const struct filter *finest = &material->filters[material_finest_layer(material)];
        const int32_t *size = renderer->plan.list.view.size;
        stats.input_scale =
            (float)filter_grid(finest, size)[0] / (float)size[0] / (float)(1 << finest->level[0]);
        stats.retained_px = material->retained;
        stats.score = item->details->tier.score;
    }
    return pel_sized_write(out, &stats, sizeof stats);
}

pel_status pel_renderer_luminance(const pel_renderer *renderer, const pel_node *pane, float *out) {
    pel_status status = out ? renderer_idle(renderer) : REFUSE_NULL(out);
    if (status != PEL_OK) {
        return status;
    }
    const struct item *item = NULL;
    status = find_pane(renderer, pane, true, &item);
    if (status != PEL_OK) {
        return status;
    }
    return pel_pane_luminance(item, record_of(&renderer->plan.list, pane)->details->edges, out);
}

pel_status pel_renderer_darkness(const pel_renderer *renderer, const pel_node *pane, float *out) {
    const struct item *item = NULL;
    pel_status status = out ? find_pane(renderer, pane, true, &item) : REFUSE_NULL(out);
    if (status != PEL_OK) {
        return status;
    }
    if (item->look.paint != PAINT_PANE || !item->look.material.adapts ||
        !item->details->following.adaptation.known) {
        return PEL_ERROR_UNAVAILABLE;
    }
    *out = pel_adaptation_darkness(&item->details->following.adaptation);
    return PEL_OK;
}
