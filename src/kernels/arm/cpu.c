#include "kernels/cpu.h"

#if defined(__linux__) && !defined(__ARM_NEON)
#include <sys/auxv.h>
#endif

size_t pel_cpu_isa_count(void) {
#if defined(__ARM_NEON)
    return 1;
#elif defined(__linux__)
    const unsigned long neon = 1UL << 12;
    return (getauxval(AT_HWCAP) & neon) != 0;
#else
    return 0;
#endif
}
