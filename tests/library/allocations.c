/* Seeded scripts of calls to the whole API, with each of their allocations failing in turn. */
#include <stdio.h>

#include "calls/machine.h"
#include "support/random.h"

enum {
    SEEDS = 12,
    SCRIPT_BYTES = 250,
    LONG_SHORTAGE = 50 /* allocations */
};

static void fail_each_allocation(size_t seed) {
    struct random random = {seed};
    uint8_t bytes[SCRIPT_BYTES];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)random_bits(&random);
    }
    const struct script script = {bytes, sizeof bytes};
    size_t count = machine_run(script, 0, 0);
    EXPECT(count > 0);
    for (size_t n = 1; n <= count; n++) {
        size_t last = seed % 2 ? n + LONG_SHORTAGE : n;
        check_context("allocations %zu to %zu", n, last);
        machine_run(script, n, last);
    }
}

static const char *seed_name(size_t seed) {
    static char name[32];
    snprintf(name, sizeof name, "seed %zu", seed);
    return name;
}

int main(void) {
    return check_run(SEEDS, seed_name, fail_each_allocation);
}
