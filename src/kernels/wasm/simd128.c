#include "kernels/wasm/simd128.h"

#include "kernels/vector/taps_gathered.h"

#include "kernels/vector/body.h"
#include "kernels/wasm/enlarge.h"

ISA_INIT(simd128);

void pel_simd128_init(struct kernels *kernels) {
    body_init(kernels);
    kernels->resample = resample_or_enlarge;
}
