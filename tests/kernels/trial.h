/* One run of one kernel on seeded input. A check is run twice with the same seed, on the scalar
 * table and on another, and all the memory that it took must then be equal. */
#ifndef TESTS_KERNELS_TRIAL_H
#define TESTS_KERNELS_TRIAL_H

#include "kernels/pixel.h"

/* Without them, the margins still show stray writes. */
#if !defined(__unix__) && !defined(__APPLE__)
#define HAS_GUARD_PAGES 0
#else
#define HAS_GUARD_PAGES 1
#endif

enum {
    /* `convolve` takes the most. */
    TRIAL_MAX_BUFFERS = 2 * GAUSS_MAX_RADIUS + 2
};

/* Memory between two guard pages, and the part of it that a buffer and its margins cover. */
struct arena {
    uint8_t *start;
    uint8_t *used;
    size_t used_size;
};

struct trial {
    const struct kernels *kernels;
    uint64_t random;
    int width, height;
    /* A timed trial calls its kernel many times, on input like a frame's. */
    bool timed;
    int calls;
    double seconds;
    size_t entry; /* the offset in the table of the kernel that was called */
    int buffer_count;
    struct arena arenas[TRIAL_MAX_BUFFERS];
};

struct check {
    const char *name;
    void (*run)(struct trial *trial);
    /* The size to time. A kernel of one row has a height of 1. */
    int width, height;
};

/* Each list ends with a check that has no name. */
extern const struct check block_checks[];
extern const struct check sample_checks[];
extern const struct check blur_checks[];
extern const struct check geometry_checks[];
extern const struct check lean_checks[];

/* The arguments must draw no random numbers and take no buffers. */
#define CALL(trial, kernel, ...)                                                                   \
    do {                                                                                           \
        (trial)->entry = offsetof(struct kernels, kernel);                                         \
        double started = trial_clock(trial);                                                       \
        for (int call = 0; call < (trial)->calls; call++) {                                        \
            (trial)->kernels->kernel(__VA_ARGS__);                                                 \
        }                                                                                          \
        (trial)->seconds = trial_clock(trial) - started;                                           \
    } while (0)

void trial_run(struct trial *trial, const struct check *check, const struct kernels *kernels,
               uint64_t seed);
/* Prints the first difference, if there is one. */
bool trial_equal(const struct trial *expected, const struct trial *actual);
double trial_clock(const struct trial *trial);

uint32_t random_word(struct trial *trial);
/* From `low` to `high`, with those two often. */
int32_t random_int(struct trial *trial, int32_t low, int32_t high);
float random_float(struct trial *trial, float low, float high);
/* True one time in `odds`, and never in a timed trial. */
bool sometimes(struct trial *trial, uint32_t odds);
/* Nothing or OPAQUE_ALPHA. */
uint32_t random_alpha(struct trial *trial);

/* Random bytes, which often touch a guard page. */
void *take_bytes(struct trial *trial, size_t size, size_t alignment);
/* The same, for `count` 32-bit values. */
void *take_words(struct trial *trial, int count);
/* Rows of any alignment, padding and direction. */
struct rows take_rows(struct trial *trial, int row_size, int height);
/* Rows of the trial's size. */
struct rows take_block(struct trial *trial, int pixel_size);
/* The same, whose stride may also be zero. */
struct rows take_source(struct trial *trial, int pixel_size);

#endif
