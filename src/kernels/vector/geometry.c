/* Compiled once for each tier, with its flags. The build names the function. */
#include "kernels/geometry_body.h"
#include "kernels/tiers.h"

void TIER_GEOMETRY_INIT(struct kernels *kernels) {
    geometry_init(&kernels->geometry);
}
