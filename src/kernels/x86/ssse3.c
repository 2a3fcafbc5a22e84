#include "kernels/x86/ssse3.h"

#include "kernels/x86/body.h"
#include "kernels/x86/scale.h"

ISA_INIT(ssse3);

void pel_ssse3_init(struct kernels *kernels) {
    x86_body_init(kernels);
    kernels->resample = resample_in_bands;
}
