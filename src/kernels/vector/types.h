/* The vector types, for a primitives header that has defined VECTOR_BYTES. vector/generic.h lists
 * the primitives and what they mean. Lanes are little-endian. */
#ifndef PEL_KERNELS_VECTOR_TYPES_H
#define PEL_KERNELS_VECTOR_TYPES_H

#include "kernels/pixel.h"

/* For helpers whose constant arguments select the code of an inner loop. */
#define INLINE static inline __attribute__((always_inline))

/* A header may define this to make the compiler forget where a value came from. */
#ifndef KEEP_IN_REGISTER
#define KEEP_IN_REGISTER(value) (void)(value)
#endif

/* A header whose store_colors takes the pixels in another order than their own defines this, to put
 * each four bytes of a vector where that wants them. */
#ifndef IN_COLOR_ORDER
#define IN_COLOR_ORDER(bytes) (bytes)
#endif

/* A header may define this as 1, for small tables on the stack and no prefetching. */
#ifndef IS_MICROCONTROLLER
#define IS_MICROCONTROLLER 0
#endif

enum {
    LANES = VECTOR_BYTES / 4
};

typedef uint16_t vector16 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t vector32 __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t vector_short __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vector_int __attribute__((vector_size(VECTOR_BYTES)));
typedef float vector_float __attribute__((vector_size(VECTOR_BYTES)));

struct pair32 {
    vector32 first, second;
};

/* The channels of LANES pixels, at 16 bits each. */
struct wide {
    vector16 first, second;
};

INLINE vector16 splat16(int32_t value) {
    return (vector16){0} + (uint16_t)value;
}

INLINE vector32 splat32(uint32_t value) {
    return (vector32){0} + value;
}

INLINE vector_int splat_int(int32_t value) {
    return (vector_int){0} + value;
}

/* `low` and `high` in the halves of every 32-bit lane. */
INLINE vector16 splat_halves(int32_t low, int32_t high) {
    return (vector16)splat32((uint16_t)low | (uint32_t)high << 16);
}

/* The low halves of a and b side by side, and their high halves. It is its own inverse. */
INLINE struct pair32 exchange_halves(vector32 a, vector32 b) {
    return (struct pair32){(a & 0xffff) | b << 16, a >> 16 | (b & 0xffff0000)};
}

/* A header defines LOAD_VECTOR and STORE_VECTOR where a memcpy would not be one instruction. */
INLINE vector32 load_vector(const void *from) {
#ifdef LOAD_VECTOR
    return (vector32)LOAD_VECTOR(from);
#else
    vector32 value;
    memcpy(&value, from, sizeof value);
    return value;
#endif
}

/* GCC would sooner load a vector again than copy it, even one that straddles cache lines. */
INLINE vector32 load_once(const void *from) {
    vector32 value = load_vector(from);
    KEEP_IN_REGISTER(value);
    return value;
}

INLINE void store_vector(void *to, vector32 value) {
#ifdef STORE_VECTOR
    STORE_VECTOR(to, value);
#else
    memcpy(to, &value, sizeof value);
#endif
}

#endif
