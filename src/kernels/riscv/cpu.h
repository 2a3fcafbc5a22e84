#ifndef PEL_KERNELS_RISCV_CPU_H
#define PEL_KERNELS_RISCV_CPU_H

#include <stdbool.h>

/* Whether a core that reports vectors has those of version 1.0. */
bool pel_rvv_ratified(void);

#endif
