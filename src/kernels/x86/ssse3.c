#include "kernels/x86/ssse3.h"

#include "kernels/vector/taps_windowed.h"

#include "kernels/vector/body.h"

ISA_INIT(ssse3);

void pel_ssse3_init(struct kernels *kernels) {
    body_init(kernels);
}
