/* The scalar kernel's bilinear sample is (S + 8256) >> 14, where S is the exact sum of the four
 * texels by their 14-bit weights. So either axis may go first. And where the two fractions need
 * only 8 bits between them, it is (S / 64 + 129) >> 8, which fits a lane. */
#ifndef PEL_KERNELS_SWAR_BILINEAR_H
#define PEL_KERNELS_SWAR_BILINEAR_H

#include "kernels/swar/lanes.h"

enum {
    FRACTION_MASK = POSITION_ONE - 1,
    EXACT_ROUNDING = 8256,
    EXACT_BITS = 2 * POSITION_BITS,
    LANE_ROUNDING = 129,
    LANE_BITS = 8,
    LANE_ONE = 1 << LANE_BITS
};

#endif
