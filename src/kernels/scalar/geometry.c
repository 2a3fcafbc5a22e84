#include "kernels/geometry_body.h"
#include "kernels/scalar/scalar.h"

void pel_scalar_geometry_init(struct kernels *kernels) {
    geometry_init(&kernels->geometry);
}
