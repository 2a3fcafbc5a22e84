/* What this CPU and its operating system can run, beyond what the compiler's target promises. */
#ifndef PEL_KERNELS_CPU_H
#define PEL_KERNELS_CPU_H

#include <stdint.h>

enum {
    CPU_SSSE3 = 1 << 0,
    CPU_AVX2 = 1 << 1,
    CPU_AVX512 = 1 << 2,
    CPU_NEON = 1 << 3,
    CPU_RVV = 1 << 4
};

/* Those of the above that it has. A feature comes only with its family's earlier ones. */
uint32_t pel_cpu_features(void);

#endif
