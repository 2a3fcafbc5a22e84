/* Checks the engines' pictures of one workload, times them in turns, and prints their rows. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "workload.h"

enum {
    MAX_ISAS = 4
};

struct rules {
    const char *isas[MAX_ISAS];
    int isa_count;
    double seconds; /* for each workload */
};

void race_print_heading(const struct rules *rules);

/* False if a picture was wrong. */
bool race(const struct workload *workload, const struct rules *rules);

#endif
