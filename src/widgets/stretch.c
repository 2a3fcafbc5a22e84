#include "widgets/stretch.h"

#include <math.h>

#include "base/number.h"

/* The speed is sampled at its own pace, so that the frame rate hardly changes the shape. After a
 * long gap between frames, only the last second of it can still be seen. */
enum {
    STEP_NS = 8000000,
    MOST_STEPS = 128
};

#define GREATEST_STRETCH 0.2
#define STEADY_STRETCH 0.18 /* what the spring heads for at a very high speed */
#define BRISK_SPEED 0.006   /* at this speed it heads for 0.7 of that */
#define BRAKING 0.046 /* the speed that the spring gains for each unit that its target falls */
#define THINNING 0.7  /* the share of the stretch that the thickness gives up */

static const struct tuning wobble = {340, 0.45, 0.002};

void pel_stretch_follow(struct motion *stretch, int64_t from_ns, int64_t to_ns, lens_speed *speed,
                        const void *widget) {
    if (to_ns <= from_ns) {
        return;
    }
    uint64_t earlier_steps = ((uint64_t)to_ns - (uint64_t)from_ns - 1) / STEP_NS;
    for (int step = earlier_steps < MOST_STEPS ? (int)earlier_steps : MOST_STEPS; step >= 0;
         step--) {
        int64_t time_ns = to_ns - (int64_t)step * STEP_NS;
        double pace = fabs(speed(widget, time_ns)) / BRISK_SPEED;
        double target = STEADY_STRETCH * pace / sqrt(1 + pace * pace);
        if (target == stretch->target) {
            continue;
        }
        /* As the lens slows, its tail runs into its head. */
        struct pose pose = pel_motion_at(stretch, time_ns);
        pose.speed += BRAKING * fmin(target - stretch->target, 0);
        pel_motion_launch(stretch, time_ns, pose, target, wobble);
    }
}

pel_point pel_stretch_factors(double stretch) {
    double limited = clamp_double(stretch, -GREATEST_STRETCH, GREATEST_STRETCH);
    return (pel_point){(float)(1 + limited), (float)(1 - THINNING * limited)};
}
