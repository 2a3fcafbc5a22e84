#include "kernels/geometry_body.h"
#include "kernels/scalar/scalar.h"

void pel_scalar_geometry_init(struct kernels *kernels) {
    geometry_init(&kernels->geometry);
}

void pel_scalar_lean_geometry_init(struct geometry_kernels *kernels) {
    lean_geometry_init(kernels);
}
