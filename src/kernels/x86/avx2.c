#include "kernels/x86/avx2.h"

#include "kernels/x86/body.h"
#include "kernels/x86/convolve.h"
#include "kernels/x86/format.h"
#include "kernels/x86/scale.h"

ISA_INIT(avx2);

void pel_avx2_init(struct kernels *kernels) {
    x86_body_init(kernels);
    kernels->convolve = convolve_by_pairs;
    kernels->resample = resample_in_bands;
    kernels->store_565 = store_565_in_halves;
}
