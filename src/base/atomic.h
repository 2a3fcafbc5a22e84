/* A 32-bit word that threads share, in a build with threads. Every operation is sequentially
 * consistent, and those that change the word return what it held before. A zeroed one holds 0. */
#ifndef PEL_BASE_ATOMIC_H
#define PEL_BASE_ATOMIC_H

#include <stdbool.h>
#include <stdint.h>

#if defined(PEL_HAVE_THREADS) && defined(_MSC_VER)

/* MSVC has no stdatomic.h unless it is given an experimental option. */
#include <intrin.h>

typedef volatile long atomic_word;

static inline uint32_t atomic_word_load(const atomic_word *word) {
#if defined(_M_IX86) || defined(_M_X64)
    /* A plain load is ordered on x86, and lets threads that poll share the cache line. */
    long value = *word;
    _ReadWriteBarrier();
    return (uint32_t)value;
#else
    return (uint32_t)_InterlockedOr((atomic_word *)word, 0);
#endif
}

static inline void atomic_word_store(atomic_word *word, uint32_t value) {
    _InterlockedExchange(word, (long)value);
}

static inline uint32_t atomic_word_add(atomic_word *word, int32_t amount) {
    return (uint32_t)_InterlockedExchangeAdd(word, amount);
}

static inline uint32_t atomic_word_or(atomic_word *word, uint32_t bits) {
    return (uint32_t)_InterlockedOr(word, (long)bits);
}

/* Stores `value` only if the word holds `expected`. */
static inline uint32_t atomic_word_replace(atomic_word *word, uint32_t expected, uint32_t value) {
    return (uint32_t)_InterlockedCompareExchange(word, (long)value, (long)expected);
}

#elif defined(PEL_HAVE_THREADS)

#include <stdatomic.h>

typedef _Atomic uint32_t atomic_word;

static inline uint32_t atomic_word_load(const atomic_word *word) {
    return atomic_load(word);
}

static inline void atomic_word_store(atomic_word *word, uint32_t value) {
    atomic_store(word, value);
}

static inline uint32_t atomic_word_add(atomic_word *word, int32_t amount) {
    return atomic_fetch_add(word, (uint32_t)amount);
}

static inline uint32_t atomic_word_or(atomic_word *word, uint32_t bits) {
    return atomic_fetch_or(word, bits);
}

/* Stores `value` only if the word holds `expected`. */
static inline uint32_t atomic_word_replace(atomic_word *word, uint32_t expected, uint32_t value) {
    atomic_compare_exchange_strong(word, &expected, value);
    return expected;
}

#endif

#endif
