/* One row of a race: an engine with its settings, and what was measured of it. */
#ifndef BENCH_ENTRANT_H
#define BENCH_ENTRANT_H

#include "workload.h"

enum {
    MAX_ROUNDS = 400
};

struct entrant {
    char name[40];
    const struct engine *engine;
    struct run run;
    struct settings bare_settings;
    struct run bare;                /* in a net workload */
    struct run others[TENFOLD - 1]; /* if it is paired or tenfold */
    int other_count;
    double work;
    double psnr, least_psnr; /* 0 if it was not measured */
    bool wrong;
    double times[MAX_ROUNDS]; /* ms a frame in each round, or NaN if starved */
    double figures[FIGURE_COUNT];
    int timed_frames;
};

/* Draws a few frames, and sets `psnr` and `wrong` by the last. */
void entrant_check(struct entrant *entrant, const struct workload *workload);

/* The mean time of a cycle of frames. By the thread's own clock, none is starved. */
double entrant_take_turn(struct entrant *entrant, bool by_cpu_time);

#endif
