#include "telemetry.h"

#include "shared/clock.h"

#include <glib.h>
#include <stdlib.h>

void telemetry_add(struct telemetry *telemetry, enum measure measure, int64_t nanoseconds) {
    const size_t slot = telemetry->series[measure].count++ % KEPT_SAMPLES;
    telemetry->series[measure].ms[slot] = (float)nanoseconds / (float)NS_PER_MS;
}

void telemetry_input(struct telemetry *telemetry, int64_t time) {
    if (!telemetry->waiting_input) {
        telemetry->waiting_input = time;
    }
}

void telemetry_drawn(struct telemetry *telemetry, const pel_renderer *renderer, bool tracking) {
    pel_stats stats = {.struct_size = sizeof stats};
    pel_stats *sums = &telemetry->sums;
    pel_renderer_stats(renderer, &stats);
    telemetry_add(telemetry, MEASURE_PLAN, stats.plan_ns);
    telemetry_add(telemetry, MEASURE_BACKDROP, stats.backdrop_ns);
    telemetry_add(telemetry, MEASURE_DRAW, stats.draw_ns);
    telemetry->frames++;
    telemetry->degraded_frames += stats.degraded != 0;
    sums->damage_px += stats.damage_px;
    sums->blurred_px += stats.blurred_px;
    sums->filter_nearest += stats.filter_nearest;
    sums->filter_smooth += stats.filter_smooth;
    sums->scaled_hits += stats.scaled_hits;
    sums->scaled_misses += stats.scaled_misses;
    sums->scaled_fallbacks += stats.scaled_fallbacks;
    sums->memory_bytes = stats.memory_bytes;
    telemetry->drawn_input = telemetry->waiting_input;
    telemetry->waiting_input = 0;
    telemetry->tracking = tracking;
    telemetry->in_flight = true;
}

void telemetry_no_frame(struct telemetry *telemetry) {
    telemetry->waiting_input = 0;
    telemetry->back_to_back = false;
}

void telemetry_presented(struct telemetry *telemetry, int64_t time, int64_t period) {
    if (!telemetry->in_flight) {
        return;
    }
    if (telemetry->back_to_back) {
        telemetry_add(telemetry, MEASURE_INTERVAL, time - telemetry->last_present);
        telemetry->missed_frames += time - telemetry->last_present > period * 3 / 2;
    }
    if (telemetry->back_to_back && telemetry->tracking && telemetry->was_tracking) {
        telemetry_add(telemetry, MEASURE_TRACKING, time - telemetry->last_present);
    }
    if (telemetry->drawn_input) {
        telemetry_add(telemetry, MEASURE_LATENCY, time - telemetry->drawn_input);
    }
    telemetry->last_present = time;
    telemetry->was_tracking = telemetry->tracking;
    telemetry->back_to_back = true;
    telemetry->in_flight = false;
}

static int compare_floats(const void *first, const void *second) {
    const float a = *(const float *)first;
    const float b = *(const float *)second;
    return (a > b) - (a < b);
}

/* By nearest rank. */
static double percentile(const float *sorted, size_t count, size_t percent) {
    return count ? sorted[(count * percent + 99) / 100 - 1] : 0;
}

static json_t *series_json(const float *samples, size_t total) {
    const size_t count = MIN(total, (size_t)KEPT_SAMPLES);
    g_autofree float *sorted = g_memdup2(samples, KEPT_SAMPLES * sizeof *samples);
    qsort(sorted, count, sizeof *sorted, compare_floats);
    return json_pack("{sI sf sf sf}", "count", (json_int_t)count, "p50",
                     percentile(sorted, count, 50), "p95", percentile(sorted, count, 95), "max",
                     percentile(sorted, count, 100));
}

json_t *telemetry_json(const struct telemetry *telemetry) {
    static const char *const names[MEASURE_COUNT] = {
        [MEASURE_PLAN] = "plan_ms",
        [MEASURE_BACKDROP] = "backdrop_ms",
        [MEASURE_DRAW] = "draw_ms",
        [MEASURE_COMMIT] = "commit_ms",
        [MEASURE_INTERVAL] = "present_interval_ms",
        [MEASURE_TRACKING] = "tracking_interval_ms",
        [MEASURE_LATENCY] = "input_to_present_ms",
    };
    const pel_stats *sums = &telemetry->sums;
    const struct {
        const char *name;
        uint64_t value;
    } counts[] = {
        {"frames", telemetry->frames},
        {"degraded_frames", telemetry->degraded_frames},
        {"missed_frames", telemetry->missed_frames},
        {"wakes", telemetry->wakes},
        {"damage_px", sums->damage_px},
        {"blurred_px", sums->blurred_px},
        {"filter_nearest", sums->filter_nearest},
        {"filter_smooth", sums->filter_smooth},
        {"scaled_hits", sums->scaled_hits},
        {"scaled_misses", sums->scaled_misses},
        {"scaled_fallbacks", sums->scaled_fallbacks},
        {"engine_bytes", sums->memory_bytes},
    };
    json_t *json = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        json_object_set_new(json, counts[i].name, json_integer((json_int_t)counts[i].value));
    }
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        json_object_set_new(json, names[i],
                            series_json(telemetry->series[i].ms, telemetry->series[i].count));
    }
    return json;
}
