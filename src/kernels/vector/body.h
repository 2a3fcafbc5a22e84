/* Every pixel kernel, written once for vectors of any size. An ISA's source file includes its
 * primitives, then a taps header, then this. */
#ifndef PEL_KERNELS_VECTOR_BODY_H
#define PEL_KERNELS_VECTOR_BODY_H

#include "kernels/isas.h"
#include "kernels/vector/blend.h"
#include "kernels/vector/blur.h"
#include "kernels/vector/format.h"
#include "kernels/vector/gather.h"
#include "kernels/vector/glass.h"
#include "kernels/vector/mix_rows.h"
#include "kernels/vector/orient.h"
#include "kernels/vector/resample.h"
#include "kernels/vector/warp.h"
#include "kernels/vector/yuv.h"

static void body_init(struct kernels *kernels) {
    ISA_GEOMETRY_INIT(kernels);
    blend_init(kernels);
    orient_init(kernels);
    format_init(kernels);
    kernels->load_yuv = VIDEO_KERNEL(load_yuv);
    resample_init(kernels);
    kernels->mix_rows = mix_rows;
    kernels->warp = warp;
    kernels->gather = gather;
    kernels->gather_affine = gather_affine;
    blur_init(kernels);
    glass_init(kernels);
    pel_lean_kernels_init(&kernels->lean);
}

#endif
