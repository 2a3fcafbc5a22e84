/* Time, as nanoseconds on the monotonic clock. */
#ifndef SHARED_CLOCK_H
#define SHARED_CLOCK_H

#include <stdint.h>
#include <time.h>

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND INT64_C(1000000000)

static inline int64_t time_from_spec(struct timespec spec) {
    return spec.tv_sec * NS_PER_SECOND + spec.tv_nsec;
}

static inline struct timespec time_to_spec(int64_t time) {
    return (struct timespec){.tv_sec = time / NS_PER_SECOND, .tv_nsec = time % NS_PER_SECOND};
}

static inline int64_t time_now(void) {
    struct timespec spec;
    clock_gettime(CLOCK_MONOTONIC, &spec);
    return time_from_spec(spec);
}

static inline uint32_t time_to_ms(int64_t time) {
    return (uint32_t)(time / NS_PER_MS);
}

/* Devices count milliseconds in 32 bits. One whose clock is not ours gets the present time. */
static inline int64_t time_from_ms(uint32_t milliseconds) {
    const uint32_t oldest_ms = 60000;
    const int64_t now = time_now();
    const uint32_t age = time_to_ms(now) - milliseconds;
    return age < oldest_ms ? (now / NS_PER_MS - age) * NS_PER_MS : now;
}

static inline int64_t refresh_period(int32_t millihertz) {
    const int32_t usual = 60000;
    return NS_PER_SECOND * 1000 / (millihertz > 0 ? millihertz : usual);
}

#endif
