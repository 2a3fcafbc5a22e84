/* Small numeric helpers. Nothing here calls a libm transcendental, whose last bit varies. */
#ifndef PEL_BASE_NUMBER_H
#define PEL_BASE_NUMBER_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/gcc_faults.h"

/* The x87 keeps more digits than a float has, and every CPU must draw the same bytes. */
#if defined(__i386__) && !defined(__SSE2_MATH__)
#error "On 32-bit x86, compile Pellucid with -msse2 -mfpmath=sse"
#endif

#ifdef __GNUC__
#define NEVER_INLINE static __attribute__((noinline))
#else
#define NEVER_INLINE static
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For structs that have no padding, or that were zeroed before they were filled. */
static inline bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static inline int32_t min_int(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_int(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t clamp_int(int32_t value, int32_t low, int32_t high) {
    return min_int(max_int(value, low), high);
}

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline size_t align_size(size_t size, size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

/* NaN becomes `low`. */
static inline double clamp_double(double value, double low, double high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

/* These take values that fit the result. */
static inline int64_t floor_long(double value) {
    int64_t whole = (int64_t)value;
    return whole - ((double)whole > value);
}

static inline int32_t floor_int(double value) {
    /* A 32-bit CPU converts this in one instruction, and to 64 bits in a hundred. */
    int32_t whole = (int32_t)value;
    return whole - ((double)whole > value);
}

static inline int32_t ceil_int(double value) {
    return -floor_int(-value);
}

static inline int32_t round_int(double value) {
    return floor_int(value + 0.5);
}

/* value / 2^bits, rounded up. */
static inline int32_t shift_up(int32_t value, int32_t bits) {
    assert(bits >= 0);
    return -(-value >> bits);
}

/* Adds bytes, a multiple of 8 of them, to a hash. */
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t at = 0; at + sizeof hash <= size; at += sizeof hash) {
        uint64_t word;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return hash;
}

/* e^x for x <= 0, to about nine digits. */
double pel_exp(double x);

/* The sine and cosine of an angle in degrees, exact at right angles. */
void pel_sin_cos(double degrees, double *sine, double *cosine);

#endif
