#include "kernels/geometry.h"
static void geometry_init(struct geometry_kernels *kernels) {
    kernels->placeholder = 0;
}
