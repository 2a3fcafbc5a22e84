/* From video to the working format. pel_load is the way in for any box of any buffer. */
#ifndef PEL_FILL_VIDEO_H
#define PEL_FILL_VIDEO_H

#include "fill/worker.h"
#include "kernels/yuv.h"

enum {
    /* In this many pixels, every plane has whole words. */
    VIDEO_WORD_PIXELS = 8
};

struct yuv pel_video_samples(const struct buffer *buffer);

/* Video converts fastest from the start of a pair of pixels, and in whole vectors. This widens a
 * box to those, but by no more than its own width. */
pel_box pel_video_in_whole_runs(const struct buffer *buffer, pel_box box);

static inline bool video_mixes(const struct buffer *buffer, const struct cutout *cutout) {
    return format_is_video(buffer->format) && cutout->transform == PEL_TRANSFORM_NORMAL &&
           buffer->width >= VIDEO_WORD_PIXELS;
}

/* Rows of video that are each a mix of several, with a U and a V of their own. */
struct mixed_video {
    struct buffer buffer;
    int32_t origin;       /* the column of the cutout that its first column is */
    struct yuv_next next; /* as many rows again, which are fetched while these are converted */
};

/* Mixes some columns of a cutout, of which video_mixes holds, as the `mix_rows` kernel would its
 * pixels. The result lies in scratch, and takes two bytes a pixel, for up to 2 * VIDEO_WORD_PIXELS
 * more columns than were asked for. */
struct mixed_video pel_video_mix(struct worker *worker, const struct buffer *buffer, pel_box crop,
                                 struct span columns, const struct row_mix *mixes, int32_t count);

/* Converts some of those columns into `room`, whose rows hold `room_width` pixels, which is at
 * least one more. Returns where the first of them lies. */
struct rows pel_video_load_mixed(const struct kernels *kernels, const struct mixed_video *mixed,
                                 struct span columns, struct rows room, int32_t room_width);

#endif
