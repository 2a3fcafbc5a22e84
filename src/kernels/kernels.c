#include "kernels/kernels.h"

#include "kernels/scalar/scalar.h"

const char *pel_kernels_name(size_t index) {
    return index == 0 ? "scalar" : NULL;
}

void pel_kernels_init(struct kernels *kernels, size_t index) {
    (void)index;
    pel_scalar_blend_init(kernels);
    pel_scalar_format_init(kernels);
    pel_scalar_sample_init(kernels);
    pel_scalar_blur_init(kernels);
    pel_scalar_glass_init(kernels);
    pel_scalar_geometry_init(kernels);
}
