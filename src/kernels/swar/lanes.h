/* The primitives of the SWAR kernels, which work on several channels in one integer register.
 *
 * `lanes` holds a pixel's channels at 16 bits each, in the order blue, red, green, alpha: in one
 * 64-bit word, or in two of 32 bits. Arm's DSP instructions (Armv7E-M, and ARMv6 on) shorten some
 * steps, and everything else is plain C for a little-endian CPU. */
#ifndef PEL_KERNELS_SWAR_LANES_H
#define PEL_KERNELS_SWAR_LANES_H

#include "kernels/pixel.h"

#if defined(__GNUC__) && defined(__ARM_FEATURE_SIMD32)
#define HAS_DSP 1
#else
#define HAS_DSP 0
#endif

#ifdef __GNUC__
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")
#define RARELY(condition) __builtin_expect(!!(condition), 0)
/* Hides a value from the compiler, which would build a constant anew at each use, or turn a
 * multiplication by it into several shifts. */
#define KEEP_IN_REGISTER(value) __asm__("" : "+r"(value))
#else
#define INLINE static inline
#define UNROLLED
#define RARELY(condition) (condition)
#define KEEP_IN_REGISTER(value) (void)(value)
#endif

/* Keeps the compiler from starting on later loads early, for which 32-bit Arm lacks registers. */
#if defined(__GNUC__) && defined(__arm__)
#define IN_ORDER() __asm__ volatile("" : : : "memory")
#else
#define IN_ORDER() (void)0
#endif

#if HAS_DSP
/* The body of a function of `a` and `b` that is one instruction. GCC has intrinsics for these only
 * from version 10 on. */
#define RETURN_DSP(instruction)                                                                    \
    __asm__(instruction " %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));                                 \
    return a

INLINE uint32_t dsp_add_low_bytes(uint32_t a, uint32_t b) {
    RETURN_DSP("uxtab16");
}

INLINE uint32_t dsp_add_saturating(uint32_t a, uint32_t b) {
    RETURN_DSP("uqadd8");
}

INLINE uint32_t dsp_subtract_saturating(uint32_t a, uint32_t b) {
    RETURN_DSP("uqsub8");
}

INLINE uint32_t dsp_subtract(uint32_t a, uint32_t b) {
    RETURN_DSP("usub8");
}

INLINE uint32_t dsp_half_sum(uint32_t a, uint32_t b) {
    RETURN_DSP("uhadd8");
}

INLINE uint32_t dsp_half_difference(uint32_t a, uint32_t b) {
    RETURN_DSP("uhsub8");
}
#endif

/* Memory */

/* Where a load must be aligned, a pixel at an unknown address costs four loads. So on such a CPU
 * these kernels take aligned rows, and leave any others to the scalar ones. */
#if !defined(__GNUC__) || defined(__ARM_FEATURE_UNALIGNED) || defined(__i386__) ||                 \
    defined(__x86_64__) || defined(__wasm__)
#define NEEDS_ALIGNMENT 0
#define ASSUME_ALIGNED(pointer, size) (pointer)
#else
#define NEEDS_ALIGNMENT 1
#define ASSUME_ALIGNED(pointer, size) __builtin_assume_aligned(pointer, size)
#endif

/* The bits that decide the alignment of every row. Those of several blocks can be OR-ed. */
INLINE uintptr_t address_bits(struct rows rows) {
    return (uintptr_t)rows.data | (uintptr_t)rows.stride;
}

INLINE bool misaligned(uintptr_t bits) {
    return NEEDS_ALIGNMENT && bits % 4 != 0;
}

INLINE uint32_t word_at(const uint8_t *row, ptrdiff_t x) {
    uint32_t pixel;
    memcpy(&pixel, ASSUME_ALIGNED(row + x * 4, 4), sizeof pixel);
    return pixel;
}

INLINE void put_word(uint8_t *row, ptrdiff_t x, uint32_t pixel) {
    memcpy(ASSUME_ALIGNED(row + x * 4, 4), &pixel, sizeof pixel);
}

/* Words */

#if UINTPTR_MAX > UINT32_MAX
#define WORD_BITS 64
typedef uint64_t word;
#else
#define WORD_BITS 32
typedef uint32_t word;
#endif

/* A value in each 16 bits of a word. */
#define IN_EACH_LANE(value) (~(word)0 / 0xffff * (value))

/* The low byte of each 16 bits, and the high byte moved down to there. */
INLINE word low_bytes(word value) {
    return value & IN_EACH_LANE(0xff);
}

INLINE word high_bytes(word value) {
#if HAS_DSP
    __asm__("uxtb16 %0, %1, ror #8" : "=r"(value) : "r"(value));
    return value;
#else
    return low_bytes(value >> 8);
#endif
}

/* These two add such bytes to lanes that have room for them. */
INLINE word add_low_bytes(word sums, word value) {
#if HAS_DSP
    return dsp_add_low_bytes(sums, value);
#else
    return sums + low_bytes(value);
#endif
}

INLINE word add_high_bytes(word sums, word value) {
#if HAS_DSP
    __asm__("uxtab16 %0, %1, %2, ror #8" : "=r"(sums) : "r"(sums), "r"(value));
    return sums;
#else
    return sums + high_bytes(value);
#endif
}

/* sum + a * b. Left to itself, GCC regroups a chain of these into more instructions. */
INLINE word multiply_add(word sum, word a, word b) {
#if HAS_DSP
    __asm__ volatile("mla %0, %1, %2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(sum));
    return sum;
#else
    return sum + a * b;
#endif
}

/* Lanes. No operation may carry out of a lane. */

#if WORD_BITS == 64

typedef uint64_t lanes;

INLINE lanes spread(uint32_t pixel) {
    return low_bytes(pixel | (uint64_t)pixel << 24);
}

INLINE lanes same_lanes(word each) {
    return each;
}

/* The sum of two pixels. */
INLINE lanes spread_sum(uint32_t a, uint32_t b) {
    return spread(a) + spread(b);
}

/* sums + values * weight */
INLINE lanes add_weighed(lanes sums, lanes values, uint32_t weight) {
    return multiply_add(sums, values, weight);
}

/* The pixel that the high byte of each lane makes. */
INLINE uint32_t join_high(lanes values) {
    values = high_bytes(values);
    return (uint32_t)(values | values >> 24);
}

/* Each lane times 257 / 256. */
INLINE lanes stretch_257(lanes values) {
    return add_high_bytes(values, values);
}

#else

typedef struct {
    uint32_t even, odd;
} lanes;

INLINE lanes spread(uint32_t pixel) {
    return (lanes){low_bytes(pixel), high_bytes(pixel)};
}

INLINE lanes same_lanes(word each) {
    return (lanes){each, each};
}

INLINE lanes spread_sum(uint32_t a, uint32_t b) {
    return (lanes){add_low_bytes(low_bytes(a), b), add_high_bytes(high_bytes(a), b)};
}

INLINE lanes add_weighed(lanes sums, lanes values, uint32_t weight) {
    return (lanes){multiply_add(sums.even, values.even, weight),
                   multiply_add(sums.odd, values.odd, weight)};
}

INLINE uint32_t join_high(lanes values) {
    return high_bytes(values.even) | (values.odd & ~EVEN_BYTES);
}

INLINE lanes stretch_257(lanes values) {
    return (lanes){add_high_bytes(values.even, values.even),
                   add_high_bytes(values.odd, values.odd)};
}

#endif

/* start + a * a_weight + b * b_weight, where `start` is what each lane begins with. */
INLINE lanes weigh_two(word start, lanes a, uint32_t a_weight, lanes b, uint32_t b_weight) {
    return add_weighed(add_weighed(same_lanes(start), a, a_weight), b, b_weight);
}

/* Pixels, as in kernels/pixel.h */

INLINE uint32_t scaled(uint32_t pixel, uint32_t weight) {
    return join_high(
        stretch_257(add_weighed(same_lanes(IN_EACH_LANE(128)), spread(pixel), weight)));
}

INLINE uint32_t added(uint32_t a, uint32_t b) {
#if HAS_DSP
    return dsp_add_saturating(a, b);
#else
    /* Valid pixels never overflow, so only a carry out of some byte takes the long way. */
    uint32_t sum = a + b;
    return RARELY(((a & b) | ((a | b) & ~sum)) & 0x80808080) ? pixel_add(a, b) : sum;
#endif
}

INLINE uint32_t laid_over(uint32_t top, uint32_t below) {
    return added(top, scaled(below, ~top >> 24));
}

#endif
