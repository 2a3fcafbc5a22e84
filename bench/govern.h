/* Runs a workload under a budget that its full-quality frame overruns, to see how it fares. */
#ifndef BENCH_GOVERN_H
#define BENCH_GOVERN_H

#include "race.h"

/* Returns what race_run does. The picture at rest must be the full-quality one. */
json_t *govern(const struct workload *workload, const struct rules *rules);

#endif
