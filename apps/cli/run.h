/* One side of a benchmark: a player, and what its frames cost. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "player.h"
#include "timings.h"

struct run {
    struct player player;
    struct timings timings;
    double budget_ms; /* 0 for none */
    size_t over_budget, starved_frames, degraded_frames;
};

/* Finish the run even if this fails. */
bool run_init(struct run *run, const struct options *options, struct problem *problem);
void run_finish(struct run *run);

/* Draws the next frame. `cost_ns` gets its time, or NaN if it had to wait for a CPU. */
bool run_draw(struct run *run, double *cost_ns, struct problem *problem);

void run_append(GString *text, const char *title, struct run *run);
json_t *run_json(struct run *run);

#endif
