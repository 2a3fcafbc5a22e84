#include "widgets/finger.h"

#include <math.h>

#include "base/number.h"
#include "widgets/figures.h"
#include "widgets/motion.h"

/* Faster than any hand: more comes only from events that were stamped in a batch. */
#define GREATEST_SPEED 20.0

pel_status pel_finger_accept(pel_point *point) {
    if (!isfinite(point->x) || !isfinite(point->y)) {
        return PEL_ERROR_NUMBER;
    }
    point->x = clamp_float(point->x, -GREATEST_FIGURE, GREATEST_FIGURE);
    point->y = clamp_float(point->y, -GREATEST_FIGURE, GREATEST_FIGURE);
    return PEL_OK;
}

void pel_finger_begin(struct finger *finger, int32_t touch, struct sample first, float window_ms,
                      float pause_ms) {
    *finger = (struct finger){touch, first.point, first.point, window_ms, pause_ms, {first}, 1};
}

void pel_finger_move(struct finger *finger, struct sample sample) {
    struct sample *samples = finger->samples;
    if (sample.point.x == finger->point.x && sample.point.y == finger->point.y) {
        return;
    }
    finger->point = sample.point;
    double gap = elapsed_ms(samples[0].time_ns, sample.time_ns);
    if (gap < 0) {
        sample.time_ns = samples[0].time_ns;
    } else if (gap >= finger->pause_ms) {
        finger->count = 0;
    }
    /* Close samples replace each other, so that a fast mouse still fills the whole window. */
    double spacing = finger->window_ms / (FINGER_SAMPLES - 2);
    if (finger->count < 2 || elapsed_ms(samples[1].time_ns, samples[0].time_ns) >= spacing) {
        finger->count = min_int(finger->count + 1, FINGER_SAMPLES);
        memmove(samples + 1, samples, (size_t)(finger->count - 1) * sizeof *samples);
    }
    samples[0] = sample;
}

static float limited(double speed) {
    return (float)clamp_double(speed, -GREATEST_SPEED, GREATEST_SPEED);
}

pel_point pel_finger_speed(const struct finger *finger, int64_t time_ns) {
    const struct sample *samples = finger->samples;
    double x = 0;
    double y = 0;
    double span = 0;
    /* The step that crosses the window's start counts in part, so the input's rate drops out. */
    for (int i = 1; i < finger->count && span < finger->window_ms; i++) {
        double step = elapsed_ms(samples[i].time_ns, samples[i - 1].time_ns);
        double share = span + step > finger->window_ms ? (finger->window_ms - span) / step : 1;
        x += share * (samples[i - 1].point.x - samples[i].point.x);
        y += share * (samples[i - 1].point.y - samples[i].point.y);
        span += share * step;
    }
    if (span <= 0 || elapsed_ms(samples[0].time_ns, time_ns) >= finger->pause_ms) {
        return (pel_point){0, 0};
    }
    return (pel_point){limited(x / span), limited(y / span)};
}
