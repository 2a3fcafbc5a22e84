/* The shared kernels, with those in their place that SSSE3's instructions do better. */
#ifndef PEL_KERNELS_X86_BODY_H
#define PEL_KERNELS_X86_BODY_H

#include "kernels/vector/taps_windowed.h"

#include "kernels/vector/body.h"
#include "kernels/x86/stretch.h"
#include "kernels/x86/tone.h"
#include "kernels/x86/warp.h"

static void x86_body_init(struct kernels *kernels) {
    body_init(kernels);
    kernels->resample = resample_or_stretch;
    kernels->warp = warp_in_whole_vectors;
    kernels->tone = tone_by_shortcuts;
    kernels->tone_detail = tone_detail_by_shortcut;
}

#endif
