/* A spring: one number that moves toward a target, as the widgets' numbers do.
 *
 * It is solved in closed form, so its value depends on the time alone and not on how often it is
 * asked. Times are nanoseconds on any one clock. A time before the last edit reads as that edit's.
 */
#ifndef PELLUCID_SPRING_H
#define PELLUCID_SPRING_H

#include <pellucid/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pel_spring pel_spring;

typedef struct pel_spring_options {
    size_t struct_size;
    const pel_allocator *allocator; /* default: malloc and free */
    /* The stiffness, as the time in which a damping of 1 covers 99.5% of a move from rest. It is
     * no deadline. From 1 to 60000; default 400. */
    float duration_ms;
    float damping;   /* from 0.05 to 1, as by default; below 1 it overshoots */
    float tolerance; /* it has arrived once it can never be further away than this; default 0.01 */
    float value;     /* where it is at first; default 0 */
} pel_spring_options;
#define PEL_SPRING_OPTIONS(...) PEL_INIT(pel_spring_options, __VA_ARGS__)

/* It starts at rest. `options` may be NULL. */
PEL_API pel_status pel_spring_create(const pel_spring_options *options, pel_spring **out);
PEL_API void pel_spring_destroy(pel_spring *spring);

/* Heads for a new target from where it is, at the speed that it has. */
PEL_API pel_status pel_spring_set_target(pel_spring *spring, int64_t time_ns, float target);

/* Puts it at rest on `value`: to follow a finger, or in place of a move under reduced motion. */
PEL_API pel_status pel_spring_jump(pel_spring *spring, float value);

/* Gives it a speed, in units per millisecond, as when a finger lets go. */
PEL_API pel_status pel_spring_set_speed(pel_spring *spring, int64_t time_ns, float speed);

/* Once it has arrived, these are exactly the target and 0. For NULL: 0, 0 and true. */
PEL_API float pel_spring_value(const pel_spring *spring, int64_t time_ns);
PEL_API float pel_spring_speed(const pel_spring *spring, int64_t time_ns);
PEL_API bool pel_spring_arrived(const pel_spring *spring, int64_t time_ns);

#ifdef __cplusplus
}
#endif

#endif
