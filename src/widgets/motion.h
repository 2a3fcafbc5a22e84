/* The damped spring behind pel_spring and the widgets, as a plain value. */
#ifndef PEL_WIDGETS_MOTION_H
#define PEL_WIDGETS_MOTION_H

#include <pellucid/base.h>

#define NS_PER_MS 1e6

/* In doubles, since the difference of any two times may not fit an integer. */
static inline double elapsed_ms(int64_t from_ns, int64_t to_ns) {
    return ((double)to_ns - (double)from_ns) / NS_PER_MS;
}

/* As in pel_spring_options. A duration of 0 makes every move a jump. */
struct tuning {
    double duration_ms, damping, tolerance;
};

/* All zero is at rest at 0. Speeds are per millisecond. */
struct motion {
    double target;
    double offset, speed; /* at `start_ns`; the offset is from the target */
    int64_t start_ns;
    struct tuning tuning;
};

struct pose {
    double value, speed;
    bool arrived;
};

struct pose pel_motion_at(const struct motion *motion, int64_t time_ns);

/* Starts from this value and speed. */
void pel_motion_launch(struct motion *motion, int64_t time_ns, struct pose from, double target,
                       struct tuning tuning);

static inline void motion_aim(struct motion *motion, int64_t time_ns, double target,
                              struct tuning tuning) {
    pel_motion_launch(motion, time_ns, pel_motion_at(motion, time_ns), target, tuning);
}

static inline void motion_jump(struct motion *motion, double value) {
    *motion = (struct motion){.target = value};
}

static inline void motion_finish(struct motion *motion) {
    motion_jump(motion, motion->target);
}

#endif
