/* The vector ISAs. Each fills the whole table, and the build has those that suit its CPU. */
#ifndef PEL_KERNELS_ISAS_H
#define PEL_KERNELS_ISAS_H

#include "kernels/kernels.h"

void pel_generic_init(struct kernels *kernels);
void pel_sse2_init(struct kernels *kernels);
void pel_ssse3_init(struct kernels *kernels);
void pel_avx2_init(struct kernels *kernels);
void pel_avx512_init(struct kernels *kernels);
void pel_neon_init(struct kernels *kernels);
void pel_rvv_init(struct kernels *kernels);
void pel_simd128_init(struct kernels *kernels);

#ifdef ISA_GEOMETRY_INIT
void ISA_GEOMETRY_INIT(struct kernels *kernels);
#endif

#endif
