#include "timings.h"

const char *const stage_names[STAGE_COUNT] = {"plan", "backdrop", "draw", "total"};

static const struct {
    const char *name;
    size_t percent;
} ranks[] = {{"p50", 50}, {"p90", 90}, {"p95", 95}, {"p99", 99}, {"max", 100}};

int64_t stage_ns(const pel_stats *stats, enum stage stage) {
    const int64_t costs[STAGE_COUNT] = {stats->plan_ns, stats->backdrop_ns, stats->draw_ns,
                                        stats->total_ns};
    return costs[stage];
}

void timings_add(struct timings *timings, const pel_stats *stats, bool warming_up) {
    timings->peak_bytes = MAX(timings->peak_bytes, stats->memory_bytes);
    timings->peak_backdrop_bytes = MAX(timings->peak_backdrop_bytes, stats->backdrop_bytes);
    if (warming_up) {
        return;
    }
    for (enum stage stage = STAGE_PLAN; stage < STAGE_COUNT; stage++) {
        const int64_t cost = stage_ns(stats, stage);
        if (!timings->nanoseconds[stage]) {
            timings->nanoseconds[stage] = g_array_new(false, false, sizeof(int64_t));
        }
        g_array_append_vals(timings->nanoseconds[stage], &cost, 1);
    }
    timings->sorted = false;
    timings->frames++;
    timings->idle_frames += stats->written_px == 0;
    timings->allocations += stats->allocations;
}

void timings_finish(struct timings *timings) {
    for (size_t stage = 0; stage < STAGE_COUNT && timings->frames > 0; stage++) {
        g_array_unref(timings->nanoseconds[stage]);
    }
    *timings = (struct timings){0};
}

static int compare_times(const void *first, const void *second) {
    const int64_t a = *(const int64_t *)first;
    const int64_t b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

double timings_ms(struct timings *timings, enum stage stage, size_t percent) {
    if (timings->frames == 0) {
        return 0;
    }
    for (size_t i = 0; i < STAGE_COUNT && !timings->sorted; i++) {
        g_array_sort(timings->nanoseconds[i], compare_times);
    }
    timings->sorted = true;
    const size_t rank = (timings->frames * percent + 99) / 100;
    return (double)g_array_index(timings->nanoseconds[stage], int64_t, rank - 1) / 1e6;
}

void timings_append_head(GString *text, const char *label) {
    g_string_append_printf(text, "  %-10s", label);
    for (size_t i = 0; i < G_N_ELEMENTS(ranks); i++) {
        g_string_append_printf(text, " %8s", ranks[i].name);
    }
}

static void append_row(GString *text, const char *label, struct timings *timings, enum stage stage,
                       double less_ms) {
    g_string_append_printf(text, "\n  %-10s", label);
    for (size_t i = 0; i < G_N_ELEMENTS(ranks); i++) {
        g_string_append_printf(text, " %8.3f",
                               timings_ms(timings, stage, ranks[i].percent) - less_ms);
    }
}

void timings_append_row(GString *text, const char *label, struct timings *timings,
                        enum stage stage) {
    append_row(text, label, timings, stage, 0);
}

void timings_append_table(GString *text, struct timings *timings, double budget_ms) {
    timings_append_head(text, "ms");
    for (enum stage stage = STAGE_PLAN; stage < STAGE_COUNT; stage++) {
        timings_append_row(text, stage_names[stage], timings, stage);
    }
    if (budget_ms > 0) {
        append_row(text, "overrun", timings, STAGE_TOTAL, budget_ms);
    }
}

static json_t *row_json(struct timings *timings, enum stage stage, double less_ms) {
    json_t *times = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(ranks); i++) {
        json_object_set_new(times, ranks[i].name,
                            json_real(timings_ms(timings, stage, ranks[i].percent) - less_ms));
    }
    return times;
}

json_t *timings_json(struct timings *timings) {
    json_t *stages = json_object();
    for (enum stage stage = STAGE_PLAN; stage < STAGE_COUNT; stage++) {
        json_object_set_new(stages, stage_names[stage], row_json(timings, stage, 0));
    }
    return json_pack("{sI sI so sI sI sI}", "frames", (json_int_t)timings->frames, "idle_frames",
                     (json_int_t)timings->idle_frames, "ms", stages, "peak_memory_bytes",
                     (json_int_t)timings->peak_bytes, "peak_backdrop_bytes",
                     (json_int_t)timings->peak_backdrop_bytes, "allocations",
                     (json_int_t)timings->allocations);
}

json_t *timings_overrun_json(struct timings *timings, double budget_ms) {
    return row_json(timings, STAGE_TOTAL, budget_ms);
}

double mebibytes(uint64_t bytes) {
    return (double)bytes / (1024 * 1024);
}
