/* What frames cost, and how soon they were shown. */
#ifndef SHELL_TELEMETRY_H
#define SHELL_TELEMETRY_H

#include <jansson.h>
#include <pellucid/pellucid.h>

enum measure {
    MEASURE_PLAN,
    MEASURE_BACKDROP,
    MEASURE_DRAW,
    MEASURE_COMMIT,
    MEASURE_INTERVAL, /* between presents, while the shell has something to show */
    MEASURE_TRACKING, /* the same, while something follows a moving finger */
    MEASURE_LATENCY,  /* from the oldest input that a frame answers to its present */
    MEASURE_COUNT
};

enum {
    KEPT_SAMPLES = 4096
};

/* All zeros is an empty one. */
struct telemetry {
    struct {
        float ms[KEPT_SAMPLES]; /* the latest, in a ring */
        size_t count;
    } series[MEASURE_COUNT];
    uint64_t frames, degraded_frames, missed_frames, wakes;
    pel_stats sums;
    int64_t waiting_input, drawn_input, last_present; /* 0 for none */
    bool in_flight, back_to_back, tracking, was_tracking;
};

void telemetry_add(struct telemetry *telemetry, enum measure measure, int64_t nanoseconds);
void telemetry_input(struct telemetry *telemetry, int64_t time);
void telemetry_drawn(struct telemetry *telemetry, const pel_renderer *renderer, bool tracking);
/* The output was ready, and there was nothing to draw. */
void telemetry_no_frame(struct telemetry *telemetry);
void telemetry_presented(struct telemetry *telemetry, int64_t time, int64_t period);
json_t *telemetry_json(const struct telemetry *telemetry);

#endif
