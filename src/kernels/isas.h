/* The sets of kernels, which isas.ini lists. */
#ifndef PEL_KERNELS_ISAS_H
#define PEL_KERNELS_ISAS_H

#include "kernels/kernels.h"

/* Declares the function by which an ISA fills the whole table. */
#define ISA_INIT(id) void pel_##id##_init(struct kernels *kernels)

ISA_INIT(scalar);

#ifdef ISA_GEOMETRY_INIT
void ISA_GEOMETRY_INIT(struct kernels *kernels);
#endif

#endif
