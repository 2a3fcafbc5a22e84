/* A row of coverage, packed as runs of pixels that are clear, solid or partly covered.
 *
 * A run starts with a byte that holds its kind in the top two bits, and its length in the rest. A
 * length of 0 there means that the next two bytes hold the length, less one. A partial run is then
 * followed by the coverage of each pixel. The row ends with RUN_END, and is clear from there on. */
#ifndef PEL_SHAPE_RUNS_H
#define PEL_SHAPE_RUNS_H

#include "base/number.h"

enum run_kind {
    RUN_END,
    RUN_CLEAR,
    RUN_SOLID,
    RUN_PARTIAL
};

enum {
    RUN_KIND_SHIFT = 6,
    LONGEST_SHORT_RUN = 63
};

/* The most bytes that a row takes. */
static inline size_t runs_most_bytes(int32_t width) {
    return 2 * (size_t)width + 1;
}

/* Returns the end of what it wrote. Only a partial run reads `levels`. */
static inline uint8_t *run_write(uint8_t *out, enum run_kind kind, int32_t length,
                                 const uint8_t *levels) {
    bool is_short = length <= LONGEST_SHORT_RUN;
    *out++ = (uint8_t)((int32_t)kind << RUN_KIND_SHIFT | (is_short ? length : 0));
    if (!is_short) {
        *out++ = (uint8_t)(length - 1);
        *out++ = (uint8_t)((length - 1) >> 8);
    }
    for (int32_t i = 0; kind == RUN_PARTIAL && i < length; i++) {
        *out++ = levels[i];
    }
    return out;
}

/* One run of a row that is being read. The last is RUN_END, and has no end. */
struct run {
    enum run_kind kind;
    int32_t start, end;
    const uint8_t *bytes; /* those after its length */
};

static inline struct run run_at(const uint8_t *bytes, int32_t start) {
    enum run_kind kind = (enum run_kind)(*bytes >> RUN_KIND_SHIFT);
    int32_t length = *bytes++ & LONGEST_SHORT_RUN;
    if (length > 0) {
        return (struct run){kind, start, start + length, bytes};
    }
    return kind == RUN_END
               ? (struct run){kind, start, INT32_MAX, bytes}
               : (struct run){kind, start, start + 1 + bytes[0] + (bytes[1] << 8), bytes + 2};
}

static inline struct run run_after(struct run run) {
    return run_at(run.bytes + (run.kind == RUN_PARTIAL ? run.end - run.start : 0), run.end);
}

/* Moves on to the run that holds a column, if that is not behind this one. */
static inline struct run run_seek(struct run run, int32_t x) {
    while (run.end <= x) {
        run = run_after(run);
    }
    return run;
}

static inline bool run_is_clear(struct run run) {
    return run.kind <= RUN_CLEAR;
}

/* The coverage of a column that the run holds. */
static inline uint8_t run_level(struct run run, int32_t x) {
    return run.kind == RUN_PARTIAL ? run.bytes[x - run.start] : run.kind == RUN_SOLID ? 255 : 0;
}

/* Stores the columns of a row from `start` to just before `end` in bytes that are zero. */
static inline void runs_unpack(const uint8_t *row, int32_t start, int32_t end, uint8_t *out) {
    for (struct run run = run_seek(run_at(row, 0), start); run.kind != RUN_END && run.start < end;
         run = run_after(run)) {
        int32_t first = max_int(run.start, start);
        int32_t last = min_int(run.end, end);
        if (run.kind == RUN_SOLID) {
            memset(out + (first - start), 255, (size_t)(last - first));
        }
        for (int32_t x = first; run.kind == RUN_PARTIAL && x < last; x++) {
            out[x - start] = run.bytes[x - run.start];
        }
    }
}

#endif
