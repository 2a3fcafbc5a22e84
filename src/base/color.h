/* Colours as the caller gives them, and as they are drawn. */
#ifndef PEL_BASE_COLOR_H
#define PEL_BASE_COLOR_H

#include <math.h>
#include <pellucid/base.h>

#include "base/number.h"

struct gradient_stop {
    float offset;
    pel_color color;
};

/* Clamps the channels. Returns false if one is not finite. */
static inline bool color_accept(pel_color *color) {
    if (!isfinite(color->r) || !isfinite(color->g) || !isfinite(color->b) || !isfinite(color->a)) {
        return false;
    }
    *color = (pel_color){clamp_float(color->r, 0, 1), clamp_float(color->g, 0, 1),
                         clamp_float(color->b, 0, 1), clamp_float(color->a, 0, 1)};
    return true;
}

static inline uint8_t unit_to_byte(float unit) {
    return (uint8_t)round_int(unit * 255);
}

static inline pel_color color_premultiply(pel_color color) {
    return (pel_color){color.r * color.a, color.g * color.a, color.b * color.a, color.a};
}

/* 0xAARRGGBB, with the channels as they are. */
static inline uint32_t color_pack(pel_color color) {
    return (uint32_t)unit_to_byte(color.a) << 24 | (uint32_t)unit_to_byte(color.r) << 16 |
           (uint32_t)unit_to_byte(color.g) << 8 | unit_to_byte(color.b);
}

/* The premultiplied pixel of a straight colour. */
static inline uint32_t color_pixel(pel_color color) {
    return color_pack(color_premultiply(color));
}

#endif
