/* What this x86-64 CPU and its operating system can run. */
#ifndef PEL_KERNELS_X86_CPU_H
#define PEL_KERNELS_X86_CPU_H

#include <stddef.h>

/* How many of SSE2, SSSE3, AVX2 and AVX-512 are usable. Each needs those before it. */
size_t pel_x86_tier_count(void);

#endif
