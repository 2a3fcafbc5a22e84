#include "kernels/vector/generic.h"

#include "kernels/vector/taps_gathered.h"

#include "kernels/vector/body.h"

ISA_INIT(generic);

void pel_generic_init(struct kernels *kernels) {
    body_init(kernels);
}
