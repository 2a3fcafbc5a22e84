/* One touch: where it began, where it is, and how fast it goes. */
#ifndef PEL_WIDGETS_FINGER_H
#define PEL_WIDGETS_FINGER_H

#include <pellucid/base.h>

enum {
    FINGER_SAMPLES = 32
};

struct sample {
    int64_t time_ns;
    pel_point point;
};

struct finger {
    int32_t touch;
    pel_point origin, point;
    float window_ms, pause_ms;
    struct sample samples[FINGER_SAMPLES]; /* the newest first */
    int count;
};

/* Refuses NaN and infinity, and brings any other point to within a million of the origin. */
pel_status pel_finger_accept(pel_point *point);

void pel_finger_begin(struct finger *finger, int32_t touch, struct sample first, float window_ms,
                      float pause_ms);
void pel_finger_move(struct finger *finger, struct sample sample);

/* In units per millisecond, for a release at this time. */
pel_point pel_finger_speed(const struct finger *finger, int64_t time_ns);

static inline pel_point finger_travel(const struct finger *finger) {
    return (pel_point){finger->point.x - finger->origin.x, finger->point.y - finger->origin.y};
}

static inline bool finger_past(const struct finger *finger, float slop) {
    pel_point travel = finger_travel(finger);
    return travel.x * travel.x + travel.y * travel.y > slop * slop;
}

/* Follows `value` between 0 and `last`, and only that share of it beyond. */
static inline double resist(double value, double last, double share) {
    double inside = value < 0 ? 0 : value;
    inside = inside > last ? last : inside;
    return inside + (value - inside) * share;
}

#endif
