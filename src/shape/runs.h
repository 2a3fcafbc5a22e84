/* A row of coverage, packed as runs. A run is some pixels that are all clear or all solid, and then
 * some that have levels of their own. Its first byte counts the former. Its second counts the
 * latter, and has RUN_SOLID if the former are solid. The levels follow. The rest of the row, after
 * the last run, is clear. */
#ifndef PEL_SHAPE_RUNS_H
#define PEL_SHAPE_RUNS_H

#include "base/number.h"

enum {
    RUN_SOLID = 0x80,
    RUN_MOST_EVEN = 255,
    RUN_MOST_LEVELS = RUN_SOLID - 1
};

/* The most bytes that a row takes. */
static inline size_t runs_most_bytes(int32_t width) {
    return 3 * ((size_t)width + 2);
}

/* One run of a row that is being read. */
struct run {
    int32_t from;       /* its even pixels begin here */
    int32_t start, end; /* of its levels; both are INT32_MAX past the last run */
    bool solid;
    const uint8_t *levels, *row_end;
};

static inline struct run run_at(const uint8_t *bytes, const uint8_t *row_end, int32_t from) {
    if (bytes == row_end) {
        return (struct run){from, INT32_MAX, INT32_MAX, false, bytes, row_end};
    }
    int32_t start = from + bytes[0];
    return (struct run){
        from,      start,  start + (bytes[1] & RUN_MOST_LEVELS), bytes[1] >= RUN_SOLID,
        bytes + 2, row_end};
}

static inline struct run run_after(struct run run) {
    return run_at(run.levels + (run.end - run.start), run.row_end, run.end);
}

static inline bool run_is_past(struct run run) {
    return run.end == INT32_MAX;
}

/* Moves on to the run that holds a column, if that is not behind this one. */
static inline struct run run_seek(struct run run, int32_t x) {
    while (run.end <= x) {
        run = run_after(run);
    }
    return run;
}

/* The coverage of a column that the run holds. */
static inline uint8_t run_level(struct run run, int32_t x) {
    uint8_t even = run.solid ? 255 : 0;
    return x >= run.start ? run.levels[x - run.start] : even;
}

/* Stores a row's columns, from `start` to just before `end`, in bytes that are zero. */
static inline void runs_unpack(struct run run, int32_t start, int32_t end, uint8_t *out) {
    for (run = run_seek(run, start); !run_is_past(run) && run.from < end; run = run_after(run)) {
        int32_t from = max_int(run.from, start);
        if (run.solid && run.start > from) {
            memset(out + (from - start), 255, (size_t)(min_int(run.start, end) - from));
        }
        for (int32_t x = max_int(run.start, start); x < min_int(run.end, end); x++) {
            out[x - start] = run.levels[x - run.start];
        }
    }
}

#endif
