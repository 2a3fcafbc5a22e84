/* Kernels that turn outlines into masks and into the optics of glass.
 *
 * They work in floats, with only the operations that IEEE 754 rounds exactly, so every CPU gets
 * the same bits. One plain C body (geometry_body.h) serves every tier, vectorised by the compiler.
 */
#ifndef PEL_KERNELS_GEOMETRY_H
#define PEL_KERNELS_GEOMETRY_H

#include <stdbool.h>
#include <stdint.h>

/* Arrays have room to read and write up to the next multiple of this many entries. */
enum {
    GEOMETRY_LANES = 64
};

struct geometry_kernels {
    int placeholder;
};

#endif
