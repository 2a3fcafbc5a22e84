#include "kernels/swar/swar.h"

#include "kernels/isas.h"
#include "kernels/yuv.h"

ISA_INIT(swar);

void pel_swar_init(struct kernels *kernels) {
    pel_scalar_geometry_init(kernels);
    pel_swar_blend_init(kernels);
    pel_swar_format_init(kernels);
    kernels->load_yuv = VIDEO_KERNEL(pel_swar_load_yuv);
    pel_swar_resample_init(kernels);
    pel_swar_warp_init(kernels);
    pel_swar_blur_init(kernels);
    pel_swar_glass_init(kernels);
    pel_lean_kernels_init(&kernels->lean);
}
