/* How the samples of a video picture lie in memory. */
#ifndef PEL_BASE_VIDEO_H
#define PEL_BASE_VIDEO_H

#include "base/features.h"

/* Each pixel has a Y of its own, and two that lie side by side share a U and a V. */
enum video_layout {
    VIDEO_NONE,
    VIDEO_PLANAR, /* a plane each for Y, U and V; two rows share their U and V */
    VIDEO_PAIRED, /* the same, with U and V in turn in one plane */
    VIDEO_PACKED  /* one plane, in which four bytes hold two pixels */
};

/* How many planes follow the first. */
static inline int video_chroma_planes(enum video_layout layout) {
    return layout == VIDEO_PLANAR ? 2 : layout == VIDEO_PAIRED;
}

/* How far to shift a row's number to get that of its U and V. */
static inline int video_row_shift(enum video_layout layout) {
    return layout != VIDEO_PACKED;
}

/* The bytes from one Y to the next in a row, and from one U or V to the next. */
static inline int video_luma_step(enum video_layout layout) {
    return layout == VIDEO_PACKED ? 2 : 1;
}

static inline int video_chroma_step(enum video_layout layout) {
    return layout == VIDEO_PLANAR ? 1 : 2 * video_luma_step(layout);
}

#endif
