#include "kernels/x86/avx2.h"

#include "kernels/vector/taps_windowed.h"

#include "kernels/vector/body.h"

ISA_INIT(avx2);

void pel_avx2_init(struct kernels *kernels) {
    body_init(kernels);
}
