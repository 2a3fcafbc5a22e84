#include "kernels/cpu.h"

#include <stdbool.h>

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))

#include <cpuid.h>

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

uint32_t pel_cpu_features(void) {
    struct leaf basic = read_leaf(LEAF_FEATURES);
    if (!has(basic.ecx, bit_SSSE3)) {
        return 0;
    }
    uint32_t saved = has(basic.ecx, bit_OSXSAVE | bit_AVX) ? saved_registers() : 0;
    struct leaf extended = read_leaf(LEAF_EXTENDED_FEATURES);
    if (!has(saved, SAVES_YMM) || !has(extended.ebx, bit_AVX2)) {
        return CPU_SSSE3;
    }
    bool avx512 = has(saved, SAVES_ZMM) && has(extended.ecx, bit_AVX512VBMI) &&
                  has(extended.ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL);
    return CPU_SSSE3 | CPU_AVX2 | (avx512 ? CPU_AVX512 : 0);
}

#elif defined(__linux__) && defined(__arm__)

#include <sys/auxv.h>

uint32_t pel_cpu_features(void) {
    const unsigned long neon = 1UL << 12;
    return getauxval(AT_HWCAP) & neon ? CPU_NEON : 0;
}

#elif defined(__linux__) && defined(__riscv) && !defined(__riscv_v)

#include <sys/auxv.h>

/* The draft 0.7.1 has no tail policy, and sets vtype's sign bit when asked for one. This file is
 * compiled without vectors, so "vsetvli t0, zero, e8, m1, ta, ma" and vtype are given by number. */
static bool vectors_are_ratified(void) {
    long type = 0;
    __asm__ volatile(".insn i 0x57, 7, t0, zero, 0xc0\n\tcsrr %0, 0xc21" : "=r"(type) : : "t0");
    return type >= 0;
}

uint32_t pel_cpu_features(void) {
    const unsigned long vectors = 1UL << ('V' - 'A');
    return (getauxval(AT_HWCAP) & vectors) && vectors_are_ratified() ? CPU_RVV : 0;
}

#else

uint32_t pel_cpu_features(void) {
    return 0;
}

#endif
