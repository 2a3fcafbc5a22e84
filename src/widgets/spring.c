#include <pellucid/spring.h>

#include <float.h>
#include <math.h>

#include "base/argument.h"
#include "base/heap.h"
#include "base/number.h"
#include "base/sized.h"
#include "widgets/figures.h"
#include "widgets/motion.h"

struct pel_spring {
    struct heap heap;
    struct tuning tuning;
    struct motion motion;
};

static const struct figure figures[] = {
    {offsetof(pel_spring_options, duration_ms), 400, 1, LONGEST_MS},
    {offsetof(pel_spring_options, damping), 1, 0.05F, 1},
    {offsetof(pel_spring_options, tolerance), 0.01F, FLT_MIN, FLT_MAX},
    {offsetof(pel_spring_options, value), 0, -FLT_MAX, FLT_MAX},
};

pel_status pel_spring_create(const pel_spring_options *options, pel_spring **out) {
    if (!out) {
        return REFUSE_NULL(out);
    }
    pel_spring_options given = {0};
    struct heap heap;
    pel_status status = options ? pel_sized_read(&given, sizeof given, options, "options") : PEL_OK;
    if (status != PEL_OK) {
        return status;
    }
    status = pel_figures_settle(&given, figures, COUNT_OF(figures));
    if (status != PEL_OK) {
        return status;
    }
    status = pel_heap_init(&heap, given.allocator);
    if (status != PEL_OK) {
        return status;
    }
    pel_spring *spring = pel_heap_allocate(&heap, sizeof *spring);
    if (!spring) {
        return PEL_ERROR_MEMORY;
    }
    *spring = (pel_spring){
        .heap = heap,
        .tuning = {given.duration_ms, given.damping, given.tolerance},
        .motion = {.target = given.value},
    };
    *out = spring;
    return PEL_OK;
}

void pel_spring_destroy(pel_spring *spring) {
    if (spring) {
        pel_heap_release(&spring->heap, spring, sizeof *spring);
    }
}

static pel_status check_edit(const pel_spring *spring, float number) {
    if (!spring) {
        return REFUSE_NULL(spring);
    }
    return isfinite(number) ? PEL_OK : PEL_ERROR_NUMBER;
}

pel_status pel_spring_set_target(pel_spring *spring, int64_t time_ns, float target) {
    pel_status status = check_edit(spring, target);
    if (status == PEL_OK) {
        motion_aim(&spring->motion, time_ns, target, spring->tuning);
    }
    return status;
}

pel_status pel_spring_jump(pel_spring *spring, float value) {
    pel_status status = check_edit(spring, value);
    if (status == PEL_OK) {
        motion_jump(&spring->motion, value);
    }
    return status;
}

pel_status pel_spring_set_speed(pel_spring *spring, int64_t time_ns, float speed) {
    pel_status status = check_edit(spring, speed);
    if (status == PEL_OK) {
        struct pose pose = pel_motion_at(&spring->motion, time_ns);
        pose.speed = speed;
        pel_motion_launch(&spring->motion, time_ns, pose, spring->motion.target, spring->tuning);
    }
    return status;
}

static struct pose pose_at(const pel_spring *spring, int64_t time_ns) {
    return spring ? pel_motion_at(&spring->motion, time_ns) : (struct pose){.arrived = true};
}

float pel_spring_value(const pel_spring *spring, int64_t time_ns) {
    return (float)clamp_double(pose_at(spring, time_ns).value, -FLT_MAX, FLT_MAX);
}

float pel_spring_speed(const pel_spring *spring, int64_t time_ns) {
    return (float)clamp_double(pose_at(spring, time_ns).speed, -FLT_MAX, FLT_MAX);
}

bool pel_spring_arrived(const pel_spring *spring, int64_t time_ns) {
    return pose_at(spring, time_ns).arrived;
}
