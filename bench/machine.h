/* The machine that a run is on, and holding the peers to less than it can do. */
#ifndef BENCH_MACHINE_H
#define BENCH_MACHINE_H

#include <jansson.h>
#include <stdbool.h>

const char *machine_best_isa(void);

/* The processor, the compiler and the peers' versions. */
json_t *machine_describe(void);

/* The peers pick their code as they load, so a pass on a lesser ISA needs a process of its own. */
bool machine_must_hold(const char *isa);

/* Runs this program again with the peers held, and returns what that hands back. */
json_t *machine_run_held(char **arguments, const char *isa);

/* In that process, the ISA; in any other, NULL. */
const char *machine_held_to(void);
bool machine_hand_back(json_t *results);

#endif
