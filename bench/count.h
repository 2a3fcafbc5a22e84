/* Draws frames for callgrind to count. tools/tasks/bench.sh runs it, and reads the counts. */
#ifndef BENCH_COUNT_H
#define BENCH_COUNT_H

#include "workload.h"

/* Dumps one profile for each of Pellucid's rows that is `counted`, or else for every one. */
void count_instructions(const struct workload *workload, const char *isa, bool every_row);

#endif
