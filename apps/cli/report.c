#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    QUIET_US = 400000,
    REFRESH_US = 100000,
    SIGNIFICANT_DIGITS = 12
};

bool report_text(GString *text, struct problem *problem) {
    struct output *output = output_open("-", problem);
    const bool done = output && output_write(output, text->str, text->len, problem) &&
                      output_commit(output, problem);
    output_close(output);
    g_string_free(text, true);
    return done;
}

/* Takes over the value. NULL if memory ran out, then or while it was built. */
static GString *json_line(json_t *json, struct problem *problem) {
    char *text = json_dumps(json, JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    json_decref(json);
    if (!text) {
        problem_set(problem, "not enough memory");
        return NULL;
    }
    GString *line = g_string_append(g_string_new(text), "\n");
    free(text);
    return line;
}

bool report_json(json_t *json, struct problem *problem) {
    GString *line = json_line(json, problem);
    return line && report_text(line, problem);
}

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

static json_t *stats_json(const pel_stats *stats) {
    json_t *json = put(json_object(), "frame", stats->frame);
    json_object_set_new(json, "time_ms", json_real((double)stats->time_ns / 1e6));
    json_t *cpu = put_object(json, "cpu_ns");
    put(cpu, "plan", (uint64_t)stats->plan_ns);
    put(cpu, "backdrop", (uint64_t)stats->backdrop_ns);
    put(cpu, "draw", (uint64_t)stats->draw_ns);
    put(cpu, "total", (uint64_t)stats->total_ns);
    put(json, "damage_px", stats->damage_px);
    put(json, "written_px", stats->written_px);
    put(json, "backdrops", stats->backdrops);
    put(json, "blurred_px", stats->blurred_px);
    put(json, "nodes_visited", stats->nodes_visited);
    json_t *filter = put_object(json, "filter");
    put(filter, "nearest", stats->filter_nearest);
    put(filter, "smooth", stats->filter_smooth);
    json_t *cache = put_object(json, "scaled_cache");
    put(cache, "hits", stats->scaled_hits);
    put(cache, "misses", stats->scaled_misses);
    put(cache, "fallbacks", stats->scaled_fallbacks);
    put(cache, "bytes", stats->scaled_bytes);
    put(json, "allocations", stats->allocations);
    put(json, "memory_bytes", stats->memory_bytes);
    json_object_set_new(json, "degraded", degraded_names(stats->degraded));
    return json;
}

bool report_stats(struct output *output, const pel_stats *stats, struct problem *problem) {
    GString *line = json_line(stats_json(stats), problem);
    if (!line) {
        return false;
    }
    const bool done = output_write(output, line->str, line->len, problem);
    g_string_free(line, true);
    return done;
}

struct progress progress_start(const char *activity, size_t total) {
    return (struct progress){
        .activity = activity,
        .total = total,
        .due_us = g_get_monotonic_time() + QUIET_US,
        .on_terminal = isatty(STDERR_FILENO),
    };
}

void progress_show(struct progress *progress, size_t done) {
    if (progress->on_terminal && g_get_monotonic_time() >= progress->due_us) {
        fprintf(stderr, "\r%s frame %zu of %zu (%zu%%)", progress->activity, done, progress->total,
                done * 100 / progress->total);
        progress->due_us = g_get_monotonic_time() + REFRESH_US;
        progress->shown = true;
    }
}

void progress_finish(struct progress *progress) {
    if (progress->shown) {
        fputs("\r\033[K", stderr);
        progress->shown = false;
    }
}
