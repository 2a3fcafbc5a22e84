/* A float as an integer, in loops that the compiler vectorises. */
#ifndef PEL_KERNELS_WHOLE_PART_H
#define PEL_KERNELS_WHOLE_PART_H

#include <stdint.h>
#include <string.h>

/* Rounds down a value from 0 to 2^22. */
static inline int32_t whole_part(float value) {
#ifdef __riscv_vector
    /* A cast would become vfcvt.rtz, on which QEMU 7.2 aborts. At 2^23, a float's last bit is 1. */
    const float units = 0x1p23F;
    float rounded = value + units;
    int32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return (bits & 0x007fffff) - (rounded - units > value);
#else
    return (int32_t)value;
#endif
}

#endif
