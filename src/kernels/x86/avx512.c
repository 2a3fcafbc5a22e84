#include "kernels/x86/avx512.h"

#include "kernels/vector/taps_windowed.h"

#include "kernels/vector/body.h"

ISA_INIT(avx512);

void pel_avx512_init(struct kernels *kernels) {
    body_init(kernels);
    /* Windows this wide make bilinear samples cheaper than single loads. */
    kernels->resample_nearest = resample;
}
