/* Chooses among the ISAs that the build lists in PEL_ISAS; isas.ini describes that. */
#include "kernels/kernels.h"

#include "base/number.h"
#include "kernels/cpu.h"
#include "kernels/isas.h"
#include "kernels/scalar/scalar.h"
#include "kernels/yuv.h"

#ifndef PEL_ISAS
#define PEL_ISAS
#endif
#ifndef PEL_SURE_ISA
#define PEL_SURE_ISA ISA(scalar, scalar, 0)
#endif

struct isa {
    const char *name;
    void (*init)(struct kernels *kernels);
    uint32_t features; /* that the CPU must report */
};

void pel_scalar_init(struct kernels *kernels) {
    pel_scalar_blend_init(kernels);
    pel_scalar_format_init(kernels);
    kernels->load_yuv = VIDEO_KERNEL(pel_scalar_load_yuv);
    pel_scalar_sample_init(kernels);
    pel_scalar_blur_init(kernels);
    pel_scalar_glass_init(kernels);
    pel_scalar_geometry_init(kernels);
    pel_lean_kernels_init(&kernels->lean);
}

#define ISA(id, name, features) ISA_INIT(id);
PEL_ISAS
#undef ISA

#define ISA(id, name, features) {#name, pel_##id##_init, features},
#ifdef PEL_ONE_ISA
static const struct isa isas[] = {PEL_SURE_ISA};
#else
static const struct isa isas[] = {ISA(scalar, scalar, 0) PEL_ISAS};
#endif
#undef ISA

size_t pel_kernels_count(void) {
    size_t count = COUNT_OF(isas);
    uint32_t lacking = isas[count - 1].features != 0 ? ~pel_cpu_features() : 0;
    while (count > 1 && (isas[count - 1].features & lacking) != 0) {
        count--;
    }
    return count;
}

const char *pel_kernels_name(size_t index) {
    return isas[index].name;
}

void pel_kernels_init(struct kernels *kernels, size_t index) {
    isas[index].init(kernels);
}

/* The others have vectors for the full picture, and none for the lean one. */
bool pel_kernels_favour_lean(size_t index) {
    const char *name = isas[index].name;
    return strcmp(name, "scalar") == 0 || strcmp(name, "swar") == 0 || strcmp(name, "helium") == 0;
}

void pel_kernels_init_lean(struct kernels *kernels) {
    pel_scalar_lean_geometry_init(&kernels->geometry);
    pel_scalar_format_init(kernels);
    kernels->copy = pel_scalar_copy;
    kernels->mix = pel_scalar_mix;
    kernels->convolve = pel_scalar_convolve;
#if defined(__ARM_FEATURE_MVE) && !defined(PEL_NO_SIMD)
    pel_helium_lean_init(&kernels->lean);
#else
    pel_lean_kernels_init(&kernels->lean);
#endif
}
