/* Compiled once for each ISA, with its flags. The build names the function. */
#include "kernels/geometry_body.h"
#include "kernels/isas.h"

void ISA_GEOMETRY_INIT(struct kernels *kernels) {
    geometry_init(&kernels->geometry);
}
