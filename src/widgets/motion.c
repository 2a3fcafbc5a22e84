#include "widgets/motion.h"

#include <math.h>

#include "base/number.h"

/* (1 + x) / e^x, what is left of a critically damped move, is 0.005 here. */
#define RADIANS_PER_DURATION 7.43
#define DEGREES_PER_RADIAN 57.29577951308232

struct pose pel_motion_at(const struct motion *motion, int64_t time_ns) {
    const struct pose rest = {motion->target, 0, true};
    if (motion->tuning.duration_ms == 0) {
        return rest;
    }
    double time = fmax(elapsed_ms(motion->start_ns, time_ns), 0);
    double frequency = RADIANS_PER_DURATION / motion->tuning.duration_ms;
    double damping = motion->tuning.damping;
    double decay = damping * frequency;
    double envelope = pel_exp(-decay * time);

    /* sin(wt) / w and cos(wt), which at critical damping, where w is 0, become t and 1. */
    double sine = time;
    double cosine = 1;
    if (damping < 1) {
        double ringing = frequency * sqrt(1 - damping * damping);
        pel_sin_cos(ringing * time * DEGREES_PER_RADIAN, &sine, &cosine);
        sine /= ringing;
    }
    double offset = motion->offset * cosine + (motion->speed + decay * motion->offset) * sine;
    double pull = decay * motion->speed + frequency * frequency * motion->offset;
    double speed = motion->speed * cosine - pull * sine;
    offset *= envelope;
    speed *= envelope;

    /* The energy only falls, so a spring that has arrived stays so at every later time. */
    double swing = speed / frequency;
    double tolerance = motion->tuning.tolerance;
    if (offset * offset + swing * swing <= tolerance * tolerance) {
        return rest;
    }
    return (struct pose){motion->target + offset, speed, false};
}

void pel_motion_launch(struct motion *motion, int64_t time_ns, struct pose from, double target,
                       struct tuning tuning) {
    *motion = (struct motion){target, from.value - target, from.speed, time_ns, tuning};
}
