/* Runs a workload under a budget that its full-quality frame overruns, and prints how it fared. */
#ifndef BENCH_GOVERN_H
#define BENCH_GOVERN_H

#include "race.h"

/* False if the picture at rest was not the full-quality one. */
bool govern(const struct workload *workload, const struct rules *rules);

#endif
