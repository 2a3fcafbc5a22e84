#include "kernels/x86/sse2.h"

#include "kernels/vector/taps_gathered.h"

#include "kernels/vector/body.h"

ISA_INIT(sse2);

void pel_sse2_init(struct kernels *kernels) {
    body_init(kernels);
}
