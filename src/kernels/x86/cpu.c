#include "kernels/cpu.h"

#include <cpuid.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    LEAF_FEATURES = 1,
    LEAF_EXTENDED_FEATURES = 7,
    /* The registers that the operating system saves, as bits of XCR0. */
    SAVES_YMM = 0x06,
    SAVES_ZMM = 0xe6
};

struct leaf {
    uint32_t eax, ebx, ecx, edx;
};

/* All zero if the CPU has no such leaf. */
static struct leaf read_leaf(uint32_t number) {
    struct leaf leaf = {0};
    __get_cpuid_count(number, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
    return leaf;
}

static uint32_t saved_registers(void) {
    uint32_t low;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}

static bool has(uint32_t bits, uint32_t wanted) {
    return (bits & wanted) == wanted;
}

size_t pel_cpu_isa_count(void) {
    struct leaf basic = read_leaf(LEAF_FEATURES);
    if (!has(basic.ecx, bit_SSSE3)) {
        return 1;
    }
    uint32_t saved = has(basic.ecx, bit_OSXSAVE | bit_AVX) ? saved_registers() : 0;
    struct leaf extended = read_leaf(LEAF_EXTENDED_FEATURES);
    if (!has(saved, SAVES_YMM) || !has(extended.ebx, bit_AVX2)) {
        return 2;
    }
    bool avx512 = has(saved, SAVES_ZMM) && has(extended.ecx, bit_AVX512VBMI) &&
                  has(extended.ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL);
    return avx512 ? 4 : 3;
}
