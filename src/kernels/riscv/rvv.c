#include "kernels/riscv/rvv.h"

#include "kernels/isas.h"
#include "kernels/riscv/cpu.h"

/* The draft 0.7.1 has no tail policy, and sets vtype's sign bit when asked for one. */
bool pel_rvv_ratified(void) {
    long type = 0;
    __asm__ volatile("vsetvli t0, zero, e8, m1, ta, ma\n\tcsrr %0, vtype"
                     : "=r"(type)
                     :
                     : "t0", "vl", "vtype");
    return type >= 0;
}

void pel_rvv_init(struct kernels *kernels) {
    pel_rvv_blend_init(kernels);
    pel_rvv_format_init(kernels);
    pel_rvv_sample_init(kernels);
    pel_rvv_blur_init(kernels);
    pel_rvv_glass_init(kernels);
    ISA_GEOMETRY_INIT(kernels);
}
