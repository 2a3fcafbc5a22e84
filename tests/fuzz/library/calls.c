/* Sequences of calls to the whole API. */
#include "../fuzz.h"
#include "calls/machine.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    machine_run((struct script){data, size}, 0, 0);
    return 0;
}
