#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#if HAS_GUARD_PAGES
#include <sys/mman.h>
#endif

enum {
    /* Both are multiples of any page size. */
    GUARD_SIZE = 1 << 16,
    ARENA_SIZE = 1 << 22,
    /* The bytes on each side of a buffer that are watched for stray writes. */
    MARGIN = 256,
    CACHE_LINE = 64
};

static void give_up(const char *reason) {
    (void)fprintf(stderr, "%s\n", reason);
    abort();
}

uint32_t random_word(struct trial *trial) {
    trial->random = trial->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(trial->random >> 32);
}

bool sometimes(struct trial *trial, uint32_t odds) {
    return !trial->timed && random_word(trial) % odds == 0;
}

int32_t random_int(struct trial *trial, int32_t low, int32_t high) {
    if (sometimes(trial, 8)) {
        return sometimes(trial, 2) ? low : high;
    }
    return (int32_t)(low + random_word(trial) % ((int64_t)high - low + 1));
}

float random_float(struct trial *trial, float low, float high) {
    const int32_t steps = 1 << 24;
    return low + (high - low) * ((float)random_int(trial, 0, steps) / (float)steps);
}

uint32_t random_alpha(struct trial *trial) {
    return sometimes(trial, 2) ? OPAQUE_ALPHA : 0;
}

/* One buffer in three holds only 0 and 255, which drives every sum to its limits. */
static void fill_randomly(struct trial *trial, uint8_t *bytes, size_t size) {
    bool extreme = sometimes(trial, 3);
    for (size_t i = 0; i < size; i += 4) {
        uint32_t word = random_word(trial);
        word = extreme ? ((word | word >> 1) & 0x01010101) * 255 : word;
        memcpy(bytes + i, &word, 4);
    }
}

/* Returns the end of the arena, which has room for `size` bytes. */
static uint8_t *reserve(struct arena *arena, size_t size) {
#if HAS_GUARD_PAGES
    (void)size;
    if (!arena->start) {
        uint8_t *all =
            mmap(NULL, ARENA_SIZE + 2 * GUARD_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (all == MAP_FAILED ||
            mprotect(all + GUARD_SIZE, ARENA_SIZE, PROT_READ | PROT_WRITE) != 0) {
            give_up("cannot map memory with guard pages");
        }
        arena->start = all + GUARD_SIZE;
    }
    return arena->start + ARENA_SIZE;
#else
    free(arena->start);
    arena->start = malloc(size);
    if (!arena->start) {
        give_up("out of memory");
    }
    return arena->start + size;
#endif
}

void *take_bytes(struct trial *trial, size_t size, size_t alignment) {
    if (trial->buffer_count == TRIAL_MAX_BUFFERS || size > ARENA_SIZE - GUARD_SIZE) {
        give_up("a check takes too much memory");
    }
    struct arena *arena = &trial->arenas[trial->buffer_count++];
    /* Timed buffers are staggered, so that they do not compete for the same cache sets. */
    size_t offset = trial->timed ? (size_t)trial->buffer_count * 9 * CACHE_LINE : 0;
    if (sometimes(trial, 4)) {
        offset = random_word(trial) % MARGIN / alignment * alignment;
    }
    arena->used_size = align_size(offset + size + MARGIN, CACHE_LINE);
    uint8_t *end = reserve(arena, arena->used_size);
    arena->used = arena->start;
    if (sometimes(trial, 2)) {
        arena->used = end - arena->used_size;
        offset = arena->used_size - size - offset;
    }
    fill_randomly(trial, arena->used, arena->used_size);
    return arena->used + offset;
}

void *take_words(struct trial *trial, int count) {
    return take_bytes(trial, (size_t)count * 4, 4);
}

struct rows take_rows(struct trial *trial, int row_size, int height) {
    ptrdiff_t stride = row_size + (sometimes(trial, 2) ? random_int(trial, 1, 70) : 0);
    struct rows rows = {take_bytes(trial, (size_t)(stride * (height - 1) + row_size), 1), stride};
    return sometimes(trial, 3) ? (struct rows){row_at(rows, height - 1), -stride} : rows;
}

struct rows take_block(struct trial *trial, int pixel_size) {
    return take_rows(trial, trial->width * pixel_size, trial->height);
}

struct rows take_source(struct trial *trial, int pixel_size) {
    struct rows rows = take_block(trial, pixel_size);
    rows.stride = sometimes(trial, 8) ? 0 : rows.stride;
    return rows;
}

double trial_clock(const struct trial *trial) {
    struct timespec now = {0};
#if HAS_GUARD_PAGES || defined(__wasm__)
    if (trial->timed) {
        clock_gettime(CLOCK_MONOTONIC, &now);
    }
#else
    /* A microcontroller has no clock that all boards share. */
    (void)trial;
#endif
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void trial_run(struct trial *trial, const struct check *check, const struct kernels *kernels,
               uint64_t seed) {
    trial->kernels = kernels;
    trial->random = seed * 0x9e3779b97f4a7c15U;
    trial->buffer_count = 0;
    check->run(trial);
}

bool trial_equal(const struct trial *expected, const struct trial *actual) {
    for (int buffer = 0; buffer < expected->buffer_count; buffer++) {
        const uint8_t *want = expected->arenas[buffer].used;
        const uint8_t *got = actual->arenas[buffer].used;
        if (memcmp(want, got, expected->arenas[buffer].used_size) != 0) {
            size_t i = 0;
            while (want[i] == got[i]) {
                i++;
            }
            printf("buffer %d, byte %d with its margin: expected %d, got %d\n", buffer, (int)i,
                   want[i], got[i]);
            return false;
        }
    }
    return true;
}
