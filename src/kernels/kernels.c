#include "kernels/kernels.h"

#include "base/number.h"
#include "kernels/cpu.h"
#include "kernels/isas.h"
#include "kernels/scalar/scalar.h"

struct isa {
    const char *name;
    void (*init)(struct kernels *kernels);
};

static void scalar_init(struct kernels *kernels) {
    pel_scalar_blend_init(kernels);
    pel_scalar_format_init(kernels);
    pel_scalar_sample_init(kernels);
    pel_scalar_blur_init(kernels);
    pel_scalar_glass_init(kernels);
    pel_scalar_geometry_init(kernels);
}

static const struct isa isas[] = {
    {"scalar", scalar_init},
#if defined(PEL_ISAS_X86)
    {"vector", pel_sse2_init}, {"ssse3", pel_ssse3_init},
    {"avx2", pel_avx2_init},   {"avx512", pel_avx512_init},
#elif defined(PEL_ISAS_NEON)
    {"neon", pel_neon_init},
#elif defined(PEL_ISAS_RVV)
    {"rvv", pel_rvv_init},
#elif defined(PEL_ISAS_SIMD128)
    {"simd128", pel_simd128_init},
#elif defined(PEL_ISAS_GENERIC)
    {"vector", pel_generic_init},
#endif
};

size_t pel_kernels_count(void) {
#if defined(PEL_ISAS_X86) || defined(PEL_ISAS_NEON) || defined(PEL_ISAS_RVV)
    return 1 + pel_cpu_isa_count();
#else
    return COUNT_OF(isas);
#endif
}

const char *pel_kernels_name(size_t index) {
    return isas[index].name;
}

void pel_kernels_init(struct kernels *kernels, size_t index) {
    for (size_t i = 0; i <= index && i < COUNT_OF(isas); i++) {
        isas[i].init(kernels);
    }
}
