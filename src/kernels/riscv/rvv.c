#include "kernels/riscv/rvv.h"

#include "kernels/isas.h"
#include "kernels/yuv.h"

ISA_INIT(rvv);

void pel_rvv_init(struct kernels *kernels) {
    pel_rvv_blend_init(kernels);
    pel_rvv_format_init(kernels);
    kernels->load_yuv = VIDEO_KERNEL(pel_rvv_load_yuv);
    pel_rvv_sample_init(kernels);
    pel_rvv_blur_init(kernels);
    pel_rvv_glass_init(kernels);
    ISA_GEOMETRY_INIT(kernels);
    pel_lean_kernels_init(&kernels->lean);
}
