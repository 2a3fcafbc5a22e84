#include "statistics.h"

#include "report.h"
#include "timings.h"

static json_t *degraded_names(uint32_t degraded) {
    json_t *names = json_array();
    for (uint32_t bit = 1; bit != 0; bit <<= 1U) {
        if (degraded & bit) {
            json_array_append_new(names, json_string(pel_degraded_name(bit)));
        }
    }
    return names;
}

static json_t *put(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, json_integer((json_int_t)count));
    return object;
}

static json_t *put_object(json_t *parent, const char *key) {
    json_t *object = json_object();
    return json_object_set_new(parent, key, object) == 0 ? object : NULL;
}

static json_t *effect_json(const struct screen *screen, const struct scene_pane *pane) {
    const pel_pane_stats effect = screen_pane_stats(screen, pane->node);
    json_t *json =
        json_pack("{ss? sf sf}", "id", pane->id, "fraction", report_float(effect.fraction),
                  "input_scale", report_float(effect.input_scale));
    put(json, "retained_px", effect.retained_px);
    put(json, "score", effect.score);
    float luminance = 0;
    if (pel_renderer_luminance(screen->renderer, pane->node, &luminance) == PEL_OK) {
        json_object_set_new(json, "luminance", json_real(report_float(luminance)));
    }
    return json;
}

static json_t *effects_json(const struct screen *screen, const GArray *panes) {
    json_t *effects = json_array();
    for (guint i = 0; i < panes->len; i++) {
        json_array_append_new(effects,
                              effect_json(screen, &g_array_index(panes, struct scene_pane, i)));
    }
    return effects;
}

json_t *statistics_json(const struct screen *screen, const struct scene_file *file) {
    const pel_stats *stats = &screen->stats;
    json_t *json = put(json_object(), "frame", stats->frame);
    json_object_set_new(json, "time_ms", json_real((double)stats->time_ns / 1e6));
    json_t *cpu = put_object(json, "cpu_ns");
    for (enum stage stage = STAGE_PLAN; stage < STAGE_COUNT; stage++) {
        put(cpu, stage_names[stage], (uint64_t)stage_ns(stats, stage));
    }
    put(json, "damage_px", stats->damage_px);
    put(json, "written_px", stats->written_px);
    put(json, "backdrops", stats->backdrops);
    put(json, "blurred_px", stats->blurred_px);
    put(json, "upright_px", stats->upright_px);
    put(json, "nodes_visited", stats->nodes_visited);
    json_t *filter = put_object(json, "filter");
    put(filter, "nearest", stats->filter_nearest);
    put(filter, "smooth", stats->filter_smooth);
    json_t *cache = put_object(json, "scaled_cache");
    put(cache, "hits", stats->scaled_hits);
    put(cache, "misses", stats->scaled_misses);
    put(cache, "fallbacks", stats->scaled_fallbacks);
    put(cache, "bytes", stats->scaled_bytes);
    put(json, "fields_built", stats->fields_built);
    json_object_set_new(json, "effects", effects_json(screen, file->panes));
    put(json, "allocations", stats->allocations);
    put(json, "memory_bytes", stats->memory_bytes);
    put(json, "backdrop_bytes", stats->backdrop_bytes);
    put(json, "workspace_bytes", stats->workspace_bytes);
    const char *rung = name_of(rung_names, pel_renderer_rung(screen->renderer));
    json_object_set_new(json, "rung", json_string(rung));
    json_object_set_new(json, "degraded", degraded_names(stats->degraded));
    return json;
}
