/* A workload is a family of pictures with settings; the engines of its family race to draw it. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "canvas.h"

enum {
    CYCLE_FRAMES = 8, /* every animation repeats after this many */
    MAX_SOURCES = 4,
    MAX_ENGINES = 6
};

struct settings {
    int width, height; /* upright */
    pel_format format;
    bool turned; /* 90 degrees counter-clockwise */
    bool grouped_cards;
    float sigma;
};

/* One engine at work on one workload. */
struct run {
    const struct settings *settings;
    const pel_pixels *sources; /* of the output's size, and shared by all engines */
    const char *isa;           /* for Pellucid */
    pel_pixels target;
    void *state; /* the engine's own, zeroed at first */
};

struct engine {
    const char *name;
    double least_psnr; /* in 8888; 0 for a limit, which moves the bytes but draws no picture */
    size_t state_size;
    void (*start)(struct run *run); /* optional, and not timed */
    void (*draw)(struct run *run, int frame);
    void (*stop)(struct run *run); /* optional */
};

struct family {
    int source_count;
    float text_shares[MAX_SOURCES];
    struct ideal (*ideal)(const struct settings *settings, const pel_pixels *sources, int frame);
    const struct engine *engines[MAX_ENGINES]; /* Pellucid first */
};

struct workload {
    const char *name, *variant;
    const struct family *family;
    struct settings settings;
    /* If named, Pellucid also draws the same sources with these other settings. */
    const char *baseline_name;
    struct settings baseline;
};

extern const struct family deck_family, blur_family;

extern const struct workload workloads[];
extern const size_t workload_count;

#endif
