/* Seeded numbers. Draw one a statement: C leaves the order within an expression open, and a seed
 * must mean the same under every compiler. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

struct random {
    uint64_t state;
};

static inline uint32_t random_bits(struct random *random) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    uint64_t mixed = (random->state ^ random->state >> 29) * 0xbf58476d1ce4e5b9U;
    return (uint32_t)(mixed >> 32);
}

/* Both ends are included. */
static inline int random_int(struct random *random, int least, int greatest) {
    uint32_t bits = random_bits(random);
    return greatest > least ? least + (int)(bits % ((uint32_t)(greatest - least) + 1)) : least;
}

static inline float random_float(struct random *random, float least, float greatest) {
    return least + (greatest - least) * ((float)random_int(random, 0, 4096) / 4096);
}

static inline bool one_in(struct random *random, int count) {
    return random_int(random, 1, count) == 1;
}

#define RANDOM_ITEM(random, array)                                                                 \
    (array)[random_bits(random) % (sizeof(array) / sizeof((array)[0]))]

#endif
