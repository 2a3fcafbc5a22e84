/* The primitives that compilers get right from plain C on any CPU with 16-byte vectors. */
#ifndef PEL_KERNELS_VECTOR_PLAIN128_H
#define PEL_KERNELS_VECTOR_PLAIN128_H

#include "kernels/vector/part.h"

/* Fewer than VECTOR_BYTES bytes. The rest of the vector is zero. */
INLINE vector32 load_part(const uint8_t *from, size_t size) {
    return (vector32)load_quads(from, size);
}

INLINE void store_part(uint8_t *to, vector32 value, size_t size) {
    store_quads(to, (quads)value, size);
}

/* The pairs of pixels at two byte offsets. In a longer vector, each further 16 bytes take their
 * two offsets from four entries further on. */
INLINE vector32 gather_pairs(const uint8_t *base, const int32_t *offsets) {
    return (vector32)load_two_pairs(base, offsets);
}

INLINE vector_int min_ints(vector_int a, vector_int b) {
    return b ^ ((a ^ b) & (a < b));
}

INLINE vector_int max_ints(vector_int a, vector_int b) {
    return a ^ ((a ^ b) & (a < b));
}

INLINE bool any_set(vector32 a) {
    return (((quads)a)[0] | ((quads)a)[1]) != 0;
}

INLINE vector32 reverse(vector32 a) {
    return (vector32){a[3], a[2], a[1], a[0]};
}

/* The even lanes of a then b, and their odd lanes. */
INLINE struct pair32 unzip(vector32 a, vector32 b) {
    return (struct pair32){{a[0], a[2], b[0], b[2]}, {a[1], a[3], b[1], b[3]}};
}

/* The same for 16-bit lanes. */
INLINE struct pair32 unzip_halves(vector32 a, vector32 b) {
    struct pair32 lanes = unzip(a, b);
    return exchange_halves(lanes.first, lanes.second);
}

/* One round of a transposition. Any steps will do that end as that many of unzip would. */
INLINE struct pair32 transposing_unzip(vector32 a, vector32 b, int round) {
    (void)round;
    return unzip(a, b);
}

/* The inverse of unzip. */
INLINE struct pair32 zip(vector32 a, vector32 b) {
    return (struct pair32){{a[0], b[0], a[1], b[1]}, {a[2], b[2], a[3], b[3]}};
}

/* Three bytes into each lane. The fourth is junk. */
INLINE vector32 spread_triples(vector32 bytes) {
    quads in = (quads)bytes;
    quads pairs = {in[0], in[0] >> 48 | in[1] << 16};
    return (vector32)((pairs & 0xffffffff) | pairs >> 24 << 32);
}

/* The inverse. The last quarter is junk. */
INLINE vector32 pack_triples(vector32 pixels) {
    quads in = (quads)(pixels & 0xffffff);
    quads pairs = (in & 0xffffffff) | in >> 32 << 24;
    return (vector32)(quads){pairs[0] | pairs[1] << 48, pairs[1] >> 16};
}

#endif
