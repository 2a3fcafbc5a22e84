#include "look/mapping.h"

/* The least difference of position that a kernel sees. */
#define POSITION_UNIT (RAMP_ONE / POSITION_ONE)

enum {
    FAR = 1 << 28
};

static int64_t to_ramp(double texels) {
    const double limit = 1 << 24;
    return floor_long(clamp_double(texels, -limit, limit) * (double)RAMP_ONE + 0.5);
}

struct mapping pel_mapping_linear(int32_t anchor, double first, double step, int32_t size) {
    const double greatest_step = 1 << 21;
    int64_t fixed_step = to_ramp(clamp_double(step, 0, greatest_step));
    return (struct mapping){
        .start = to_ramp(first - 0.5) + POSITION_UNIT / 2 - anchor * fixed_step,
        .step = fixed_step,
        .resume = -FAR,
        .size = size,
        .footprint = {1, 0},
    };
}

int64_t pel_mapping_spread(const struct mapping *mapping) {
    if (!mapping_shrinks(mapping)) {
        return 0;
    }
    return ceil_int((footprint_radius(mapping->footprint) - 0.5) * POSITION_ONE) * POSITION_UNIT;
}

/* The first pixel whose position, less the skip, is at least `position`. */
static int32_t first_at(const struct mapping *mapping, int64_t position) {
    int64_t distance = position + mapping->skip - mapping->start;
    if (mapping->step == 0) {
        return distance > 0 ? FAR : -FAR;
    }
    int64_t pixel = distance / mapping->step + (distance % mapping->step > 0);
    return (int32_t)clamp_double((double)pixel, -FAR, FAR);
}

void pel_mapping_stretch(struct mapping *mapping, int32_t hold, double texels) {
    mapping->hold = hold;
    mapping->skip = to_ramp(texels);
    mapping->resume = first_at(mapping, hold * RAMP_ONE);
}

static int32_t texel_at(const struct mapping *mapping, int32_t pixel, int64_t offset) {
    bool held = pixel < mapping->resume;
    int64_t position = mapping->start + pixel * mapping->step - (held ? 0 : mapping->skip);
    double texel = (double)((position + offset) >> RAMP_BITS);
    return (int32_t)clamp_double(texel, 0, held ? mapping->hold : mapping->size - 1);
}

struct span pel_mapping_reads(const struct mapping *mapping, struct span pixels) {
    int64_t spread = pel_mapping_spread(mapping);
    return (struct span){texel_at(mapping, pixels.start, -spread),
                         texel_at(mapping, pixels.end - 1, spread + RAMP_ONE - POSITION_UNIT) + 1};
}

/* The pixels whose positions lie from `low` to just short of `high`. A texture's edge goes on for
 * ever. */
static struct span pixels_between(const struct mapping *mapping, struct span texels, int64_t low,
                                  int64_t high) {
    return (struct span){texels.start <= 0 ? -FAR : first_at(mapping, low),
                         texels.end >= mapping->size ? FAR : first_at(mapping, high)};
}

struct span pel_mapping_changes(const struct mapping *mapping, struct span texels) {
    int64_t spread = pel_mapping_spread(mapping);
    return pixels_between(mapping, texels, (texels.start - 1) * RAMP_ONE + POSITION_UNIT - spread,
                          texels.end * RAMP_ONE + spread);
}

struct span pel_mapping_within(const struct mapping *mapping, struct span texels) {
    if (texels.start >= texels.end) {
        return (struct span){0, 0};
    }
    int64_t spread = pel_mapping_spread(mapping);
    return pixels_between(mapping, texels, texels.start * RAMP_ONE + spread,
                          (texels.end - 1) * RAMP_ONE + POSITION_UNIT - spread);
}
