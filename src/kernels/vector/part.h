/* Loads and stores of part of 16 bytes, for CPUs that cannot mask them. */
#ifndef PEL_KERNELS_VECTOR_PART_H
#define PEL_KERNELS_VECTOR_PART_H

#include "kernels/vector/types.h"

typedef uint64_t quads __attribute__((vector_size(16)));

/* Up to 8 bytes, with zeros above them. */
INLINE uint64_t load_quad(const uint8_t *from, size_t size) {
    uint64_t value = 0;
    if (size == 8) {
        memcpy(&value, from, 8);
        return value;
    }
    if (size & 1) {
        value = from[size - 1];
    }
    if (size & 2) {
        uint16_t half;
        memcpy(&half, from + (size & 4), 2);
        value = value << 16 | half;
    }
    return size & 4 ? value << 32 | pixel_load(from, 0) : value;
}

/* Under 16 bytes. */
INLINE quads load_quads(const uint8_t *from, size_t size) {
    if (size & 8) {
        return (quads){load_quad(from, 8), load_quad(from + 8, size & 7)};
    }
    return (quads){load_quad(from, size & 7), 0};
}

/* Under 16 bytes. */
INLINE void store_quads(uint8_t *to, quads value, size_t size) {
    uint64_t rest = value[0];
    if (size & 8) {
        memcpy(to, &rest, 8);
        rest = value[1];
    }
    if (size & 4) {
        pixel_store(to + (size & 8), 0, (uint32_t)rest);
        rest >>= 32;
    }
    if (size & 2) {
        memcpy(to + (size & 12), &rest, 2);
        rest >>= 16;
    }
    if (size & 1) {
        to[size - 1] = (uint8_t)rest;
    }
}

/* The pairs of pixels at two byte offsets. */
INLINE quads load_two_pairs(const uint8_t *base, const int32_t *offsets) {
    return (quads){load_quad(base + offsets[0], 8), load_quad(base + offsets[1], 8)};
}

#endif
