/* The way from device pixels to texels along one axis. */
#ifndef PEL_LOOK_MAPPING_H
#define PEL_LOOK_MAPPING_H

#include "base/box.h"
#include "base/footprint.h"
#include "kernels/kernels.h"

#define RAMP_ONE ((int64_t)1 << RAMP_BITS)

/* Pixel p samples at start + p * step, in 1/RAMP_ONE texel, where texel i is centred on i. The
 * middle of a shadow is stretched: pixels before `resume` stop at `hold`, and the rest go on from
 * there, `skip` behind. */
struct mapping {
    int64_t start, step, skip;
    int32_t hold; /* a texel */
    int32_t resume;
    int32_t size;  /* of the texture */
    int32_t level; /* how many times the picture was halved to make the texture */
    struct footprint footprint;
};

/* Whether a pixel averages more than the two texels around it. */
static inline bool mapping_shrinks(const struct mapping *mapping) {
    return mapping->footprint.wide > 1;
}

/* How much further a pixel reads each way than bilinear sampling would, in 1/RAMP_ONE texel. */
int64_t pel_mapping_spread(const struct mapping *mapping);

/* `first` is the texel coordinate, with texel i centred on i + 0.5, at the centre of pixel
 * `anchor`. Equal pictures at different anchors sample alike. */
struct mapping pel_mapping_linear(int32_t anchor, double first, double step, int32_t size);

/* Holds the mapping at texel `hold` for a length of `texels`. */
void pel_mapping_stretch(struct mapping *mapping, int32_t hold, double texels);

/* The texels that these pixels read. */
struct span pel_mapping_reads(const struct mapping *mapping, struct span pixels);

/* Of an unstretched mapping: the pixels that read any of these texels, and those that read no
 * others. */
struct span pel_mapping_changes(const struct mapping *mapping, struct span texels);
struct span pel_mapping_within(const struct mapping *mapping, struct span texels);

/* What to add to a pixel to get its texel, where each pixel is exactly one. */
static inline int32_t mapping_offset(const struct mapping *mapping) {
    return (int32_t)(mapping->start >> RAMP_BITS);
}

static inline pel_box mapping_box_reads(const struct mapping axes[2], pel_box box) {
    return box_of_spans(pel_mapping_reads(&axes[0], box_span(box, 0)),
                        pel_mapping_reads(&axes[1], box_span(box, 1)));
}

#endif
