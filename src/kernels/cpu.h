/* What this CPU and its operating system can run. Each family that has to ask has a cpu.c. */
#ifndef PEL_KERNELS_CPU_H
#define PEL_KERNELS_CPU_H

#include <stddef.h>

/* How many of the build's vector ISAs are usable. Each needs those before it. */
size_t pel_cpu_isa_count(void);

#endif
