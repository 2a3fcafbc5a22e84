#include "kernels/x86/avx512.h"

#include "kernels/x86/body.h"
#include "kernels/x86/convolve.h"

ISA_INIT(avx512);

void pel_avx512_init(struct kernels *kernels) {
    x86_body_init(kernels);
    kernels->convolve = convolve_by_pairs;
    /* Windows this wide make bilinear samples cheaper than single loads. */
    kernels->resample_nearest = resample;
}
