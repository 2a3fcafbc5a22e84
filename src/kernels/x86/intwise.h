/* The primitives that are the same SSE4.1 instruction at every vector size. */
#ifndef PEL_KERNELS_X86_INTWISE_H
#define PEL_KERNELS_X86_INTWISE_H

#include "kernels/x86/lanewise.h"

INLINE vector_int min_ints(vector_int a, vector_int b) {
    return (vector_int)X86(min_epi32)((native)a, (native)b);
}

INLINE vector_int max_ints(vector_int a, vector_int b) {
    return (vector_int)X86(max_epi32)((native)a, (native)b);
}

#endif
