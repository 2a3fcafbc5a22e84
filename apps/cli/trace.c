#include "trace.h"

#include "report.h"
#include "timings.h"

#include <math.h>

enum {
    NS_PER_US = 1000
};

/* Takes over the event. */
static bool write_event(struct trace *trace, json_t *event, struct problem *problem) {
    static const char head[] = "{\"displayTimeUnit\": \"ms\", \"traceEvents\": [\n";
    const bool first = trace->events++ == 0;
    if (!output_write(trace->output, first ? head : ",", first ? sizeof head - 1 : 1, problem)) {
        json_decref(event);
        return false;
    }
    return report_line(trace->output, event, problem);
}

/* Takes over the arguments. */
static json_t *event_json(const char *phase, const char *name, int64_t at_us, json_t *arguments) {
    return json_pack("{ss ss sI si si so}", "ph", phase, "name", name, "ts", (json_int_t)at_us,
                     "pid", 1, "tid", 1, "args", arguments);
}

static json_t *slice_json(const char *name, int64_t start_us, int64_t end_us, json_t *arguments) {
    json_t *slice = event_json("X", name, start_us, arguments);
    json_object_set_new(slice, "dur", json_integer(end_us - start_us));
    return slice;
}

/* Edges are cut to whole microseconds, so that no reader's rounding can make slices overlap. */
static bool write_slices(struct trace *trace, const pel_stats *stats, int64_t start_us,
                         struct problem *problem) {
    json_t *arguments =
        json_pack("{sI sI sI sI}", "frame", (json_int_t)stats->frame, "damage_px",
                  (json_int_t)stats->damage_px, "blurred_px", (json_int_t)stats->blurred_px,
                  "fields_built", (json_int_t)stats->fields_built);
    trace->end_us = start_us + (stats->total_ns / NS_PER_US);
    bool done =
        write_event(trace, slice_json("frame", start_us, trace->end_us, arguments), problem);
    int64_t elapsed_ns = 0;
    for (enum stage stage = STAGE_PLAN; stage < STAGE_TOTAL && done; stage++) {
        const int64_t from_us = start_us + (elapsed_ns / NS_PER_US);
        elapsed_ns += stage_ns(stats, stage);
        const int64_t to_us = start_us + (elapsed_ns / NS_PER_US);
        done = write_event(trace, slice_json(stage_names[stage], from_us, to_us, json_object()),
                           problem);
    }
    return done;
}

static bool write_tiers(struct trace *trace, const struct screen *screen,
                        const struct scene_file *file, int64_t at_us, struct problem *problem) {
    bool done = true;
    for (guint i = 0; i < file->panes->len && done; i++) {
        const struct scene_pane *pane = &g_array_index(file->panes, struct scene_pane, i);
        const pel_pane_stats effect = screen_pane_stats(screen, pane->node);
        json_t *tier = json_pack("{sf sf}", "fraction", report_float(effect.fraction),
                                 "input_scale", report_float(effect.input_scale));
        /* Ids need not be distinct, but the names of counters must. */
        char *name =
            pane->id ? g_strdup_printf("pane %u (%s)", i, pane->id) : g_strdup_printf("pane %u", i);
        done = write_event(trace, event_json("C", name, at_us, tier), problem);
        g_free(name);
    }
    return done;
}

bool trace_add(struct trace *trace, const struct screen *screen, const struct scene_file *file,
               struct problem *problem) {
    const double latest_us = 1e15;
    const pel_stats *stats = &screen->stats;
    const double due_us = (double)stats->frame * screen->options.step_ms * 1e3;
    const int64_t start_us = MAX(llround(fmin(due_us, latest_us)), trace->end_us);
    const int rung = (int)pel_renderer_rung(screen->renderer);
    return write_slices(trace, stats, start_us, problem) &&
           write_event(trace,
                       event_json("C", "governor", start_us, json_pack("{si}", "rung", rung)),
                       problem) &&
           write_event(trace,
                       event_json("C", "memory", start_us,
                                  json_pack("{sI}", "bytes", (json_int_t)stats->memory_bytes)),
                       problem) &&
           write_tiers(trace, screen, file, start_us, problem);
}

bool trace_end(struct trace *trace, struct problem *problem) {
    static const char tail[] = "]}\n";
    return output_write(trace->output, tail, sizeof tail - 1, problem);
}
