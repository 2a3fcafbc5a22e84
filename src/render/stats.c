/* What a renderer can say of its last frame. */
#include "base/sized.h"
#include "plan/record.h"
#include "render/renderer.h"

const char *pel_degraded_name(uint32_t bit) {
    static const char *const names[DEGRADED_KINDS] = {"effects",    "prefilter", "sampling",
                                                      "dispersion", "scatter",   "filter"};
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
        bits |= (uint32_t)(list->census.degraded[kind] > 0) << kind;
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
    stats->damage_px = (uint64_t)pel_region_area(&renderer->changed);
    stats->backdrops = counts->backdrops;
    stats->blurred_px = counts->blurred_px;
    stats->filter_nearest = list->census.nearest;
    stats->filter_smooth = list->census.smooth;
    stats->scaled_hits = counts->scaled_hits;
    stats->scaled_misses = counts->scaled_misses;
    stats->scaled_fallbacks = counts->scaled_fallbacks;
    stats->scaled_bytes = bytes[PLANE_SCALED] + bytes[PLANE_PREFILTERED];
    stats->fields_built = list->fields.built - renderer->fields_built;
    stats->backdrop_bytes = bytes[PLANE_BACKDROP];
    stats->workspace_bytes = list->fields.workspace.size;
    stats->allocations = allocations - renderer->allocations;
    stats->memory_bytes = renderer->heap.bytes + renderer->scene->heap.bytes;
    stats->degraded = degraded_in(list);
    renderer->allocations = allocations;
    renderer->fields_built = list->fields.built;
    renderer->frames++;
}

pel_status pel_renderer_stats(const pel_renderer *renderer, pel_stats *out) {
    return renderer ? pel_sized_write(out, &renderer->stats, sizeof renderer->stats)
                    : PEL_ERROR_ARGUMENT;
}

/* With `merged`, a pane that is fused into another has that one's item. */
static pel_status find_pane(const pel_renderer *renderer, const pel_node *node, bool merged,
                            const struct item **item) {
    if (!renderer || !node || node->scene != renderer->scene) {
        return PEL_ERROR_ARGUMENT;
    }
    if (!node_is_pane(node)) {
        return PEL_ERROR_NODE_TYPE;
    }
    const struct draw_list *list = &renderer->plan.list;
    if (list->rebuild || node->slot >= record_count(list) ||
        record_of(list, node)->id != node->id) {
        return PEL_ERROR_UNAVAILABLE;
    }
    const struct record *record = record_of(list, node);
    *item = (merged ? record_at(list, record->drawn_by) : record)->items[PART_BODY];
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
        stats.fraction = item->sampler.fraction;
        const struct filter *finest = &material->filters[material_finest_layer(material)];
        const int32_t *size = renderer->plan.list.view.size;
        stats.input_scale =
            (float)filter_grid(finest, size)[0] / (float)size[0] / (float)(1 << finest->level[0]);
        stats.retained_px = material->retained;
        stats.score = item->sampler.score;
    }
    return pel_sized_write(out, &stats, sizeof stats);
}

/* Over a grid of the texels that are up to date. False if there are none. */
static bool mean_luma(const struct plane *layer, pel_box pixels, float *mean) {
    enum {
        SAMPLES = 48 /* each way, at most */
    };
    const int32_t *level = layer->recipe.filter.level;
    pel_box box = {pixels.x0 >> level[0], pixels.y0 >> level[1], shift_up(pixels.x1, level[0]),
                   shift_up(pixels.y1, level[1])};
    box = box_intersect(box, layer->window.box);
    int32_t step_x = box_width(box) / SAMPLES + 1;
    int32_t step_y = box_height(box) / SAMPLES + 1;
    int64_t sum = 0;
    int64_t count = 0;
    for (int32_t y = box.y0 + (box_height(box) - 1) % step_y / 2; y < box.y1; y += step_y) {
        for (int32_t x = box.x0 + (box_width(box) - 1) % step_x / 2; x < box.x1; x += step_x) {
            if (pel_plane_valid(layer, x, y)) {
                const uint8_t *texel = plane_rows(layer, x, y).data;
                sum += texel[0] * LUMA_BLUE + texel[1] * LUMA_GREEN + texel[2] * LUMA_RED;
                count++;
            }
        }
    }
    if (count > 0) {
        *mean = (float)((double)sum / (double)count / (255.0 * 32768));
    }
    return count > 0;
}

pel_status pel_renderer_luminance(const pel_renderer *renderer, const pel_node *pane, float *out) {
    const struct item *item = NULL;
    pel_status status = out ? renderer_idle(renderer) : PEL_ERROR_ARGUMENT;
    status = status == PEL_OK ? find_pane(renderer, pane, true, &item) : status;
    if (status != PEL_OK) {
        return status;
    }
    struct edges edges = record_of(&renderer->plan.list, pane)->edges;
    const double limit = PEL_MAX_OUTPUT_SIDE;
    pel_box pixels = {
        round_int(clamp_double(edges.x0, 0, limit)), round_int(clamp_double(edges.y0, 0, limit)),
        round_int(clamp_double(edges.x1, 0, limit)), round_int(clamp_double(edges.y1, 0, limit))};
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        /* A progressive blur's last layer covers the most of it. */
        const struct plane *plane = item->layers[LAYER_COUNT - 1 - layer];
        if (plane && !renderer->device && mean_luma(plane, pixels, out)) {
            return PEL_OK;
        }
    }
    return PEL_ERROR_UNAVAILABLE;
}
