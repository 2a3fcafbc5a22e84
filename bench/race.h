/* Checks the engines' pictures of one workload, and times them in turns. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include <jansson.h>

#include "entrant.h"

enum {
    MAX_ENTRANTS = 2 * (1 + MAX_VARIANTS) + MAX_PEERS
};

struct rules {
    const char *isa;
    double seconds; /* for each workload */
    bool by_cpu_time;
};

struct race {
    const struct workload *workload;
    const char *isa;
    struct entrant entrants[MAX_ENTRANTS]; /* Pellucid, its variants, the peers, the limits */
    int count, rounds;
};

/* Each returns an object with "rows", "claims", and "right", which is false if a picture was not.
 */
json_t *race_run(const struct workload *workload, const struct rules *rules);
json_t *race_score(const struct race *race);

#endif
