#ifndef MUST_H
#define MUST_H

#include <stdio.h>
#include <stdlib.h>

#include <pellucid/pellucid.h>

#define MUST(call) holds((call) == PEL_OK, #call)
#define HOLDS(condition) holds(condition, #condition)

static inline void holds(bool condition, const char *text) {
    if (!condition) {
        fprintf(stderr, "failed: %s\n", text);
        exit(EXIT_FAILURE);
    }
}

/* A later version may round differently. */
static inline bool near(uint32_t level, int wanted) {
    return abs((int)(level & 0xff) - wanted) <= 8;
}

#endif
