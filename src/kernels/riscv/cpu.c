#include "kernels/cpu.h"

#include "kernels/riscv/cpu.h"

#if defined(__linux__) && !defined(__riscv_vector)
#include <sys/auxv.h>
#endif

size_t pel_cpu_isa_count(void) {
#if defined(__riscv_vector)
    return 1;
#elif defined(__linux__)
    const unsigned long vectors = 1UL << ('V' - 'A');
    return (getauxval(AT_HWCAP) & vectors) && pel_rvv_ratified();
#else
    return 0;
#endif
}
