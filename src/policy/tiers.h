/* Adaptive sampling without a budget: numbers in, numbers out. Times are nanoseconds. */
#ifndef PEL_POLICY_TIERS_H
#define PEL_POLICY_TIERS_H

#include <stdbool.h>
#include <stdint.h>

/* Changes no further apart than this are one motion. */
#define QUIET_NS ((int64_t)100000000)

/* The fraction of the lowest tier. Below it a rim stops reading as a lens. */
#define LOWEST_FRACTION 0.25F

/* Whether `then` is at most QUIET_NS ago. After a clock has run backwards, nothing is. */
static inline bool is_recent(int64_t then, int64_t now) {
    return now >= then && (uint64_t)now - (uint64_t)then <= (uint64_t)QUIET_NS;
}

/* The first time at which `then` is no longer recent. */
static inline int64_t end_of_recent(int64_t then) {
    return then < INT64_MAX - QUIET_NS - 1 ? then + QUIET_NS + 1 : INT64_MAX - 1;
}

/* A pane's history. Zero is none. */
struct cadence {
    int64_t updated;
    int32_t burst;
    int32_t tier; /* 0 is the best */
};

void pel_cadence_update(struct cadence *cadence, int64_t now);

/* 1, 2 or 3. */
int32_t pel_cadence_multiplier(const struct cadence *cadence, int64_t now);

/* Each moves the tier by its rule, and returns the fraction of pixels. Unless the work is
 * `sustained`, neither gives the lowest tier or goes by the tier before. `radius` is the square
 * root of 3 times sigma. */
float pel_glass_fraction(struct cadence *cadence, bool sustained, uint64_t score);
float pel_blur_fraction(struct cadence *cadence, bool sustained, uint64_t score, float radius,
                        bool progressive);

#endif
