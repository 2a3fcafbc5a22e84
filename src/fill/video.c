#include "fill/video.h"

/* From the luma weights of each standard: red 0.299 and blue 0.114 in BT.601, and 0.2126 and 0.0722
 * in BT.709. Limited range stretches Y by 255/219, and U and V by 255/224. */
static const struct yuv_matrix *matrix_of(struct format format) {
    static const struct yuv_matrix matrices[2][2] = {
        {{16, 9539, 16525, 13075, 13, 27, -987}, {0, 8192, 14516, 11485, 13, 27, -867}},
        {{16, 9539, 17305, 14686, 2, 5, -3493}, {0, 8192, 15201, 12901, 2, 5, -3068}}};
    return &matrices[format.bt709][format.full_range];
}

struct yuv pel_video_samples(const struct buffer *buffer) {
    const struct format format = buffer->format;
    const struct chroma_plane *chroma = buffer->chroma;
    const int swap = format.swapped;
    struct yuv yuv = {{buffer->data, buffer->stride},     {chroma[0].data, chroma[0].stride},
                      {chroma[1].data, chroma[1].stride}, format.video,
                      video_row_shift(format.video),      .matrix = matrix_of(format)};
    if (format.video == VIDEO_PAIRED) {
        yuv.v = (struct rows){yuv.u.data + 1 - swap, yuv.u.stride};
        yuv.u.data += swap;
    } else if (format.video == VIDEO_PACKED) {
        yuv.u = (struct rows){buffer->data + 1 - swap, buffer->stride};
        yuv.v = (struct rows){buffer->data + 3 - swap, buffer->stride};
        yuv.y.data += swap;
    }
    return yuv;
}

/* Where the columns end if they go on to whole vectors of any size, but to no more than `most`. */
static int32_t end_of_runs(const struct buffer *buffer, struct span columns, int32_t most) {
    const int32_t longest_run = 64;
    int32_t width = min_int((span_length(columns) + longest_run - 1) & -longest_run, most);
    return min_int(columns.start + width, buffer->width);
}

pel_box pel_video_in_whole_runs(const struct buffer *buffer, pel_box box) {
    int32_t most = 2 * box_width(box);
    box.x0 &= ~1;
    box.x1 = end_of_runs(buffer, box_span(box, 0), most);
    return box;
}

/* The same mix, of the rows of U and V that its rows have. Its first row is `top` further down. */
static struct row_mix chroma_mix(const struct row_mix *luma, int32_t top) {
    const int32_t first = luma->first + top;
    struct row_mix mix = {.first = first >> 1,
                          .count = (uint16_t)((first % 2 + luma->count + 1) / 2)};
    for (int32_t i = 0; i < luma->count + luma->count % 2; i++) {
        mix.weights[(first % 2 + min_int(i, luma->count - 1)) / 2] += luma->weights[i];
    }
    if (mix.count == 1) {
        mix.weights[0] = mix.weights[1] = POSITION_ONE / 2;
    }
    return mix;
}

/* Mixes at least four bytes of each row, four at a time as if they were pixels. */
static struct rows mix_bytes(struct worker *worker, struct rows src, int32_t size,
                             const struct row_mix *mixes, int32_t origin, int32_t count) {
    struct rows dst = scratch_pixels(worker, (pel_box){0, 0, (size + 3) / 4, count});
    worker->kernels->mix_rows(dst, src, mixes, origin, 0, size / 4, count);
    if (size % 4 != 0) {
        worker->kernels->mix_rows((struct rows){dst.data + size - 4, dst.stride},
                                  (struct rows){src.data + size - 4, src.stride}, mixes, origin, 0,
                                  1, count);
    }
    return dst;
}

struct mixed_video pel_video_mix(struct worker *worker, const struct buffer *buffer, pel_box crop,
                                 struct span columns, const struct row_mix *mixes, int32_t count) {
    const enum video_layout layout = buffer->format.video;
    const int32_t left =
        min_int(crop.x0 + columns.start, buffer->width - VIDEO_WORD_PIXELS) & -VIDEO_WORD_PIXELS;
    const int32_t right = (crop.x0 + columns.end + VIDEO_WORD_PIXELS - 1) & -VIDEO_WORD_PIXELS;
    const int32_t width = min_int(right, buffer->width) - left;
    const int32_t chroma_size = (width + 1) / 2 * video_chroma_step(layout);
    struct rows rows = {buffer_at(buffer, left, 0), buffer->stride};
    rows = mix_bytes(worker, rows, layout == VIDEO_PACKED ? chroma_size : width, mixes, -crop.y0,
                     count);
    const int32_t end = mixes[count - 1].first + mixes[count - 1].count;
    const struct yuv_next next = {pel_video_samples(buffer), left, crop.y0 + end,
                                  (end - mixes[0].first) * 256 / count};
    struct mixed_video mixed = {
        {rows.data, rows.stride, width, count, .format = buffer->format}, left - crop.x0, next};
    if (layout == VIDEO_PACKED) {
        return mixed;
    }
    struct row_mix *halved = scratch_take(worker, (size_t)count * sizeof *halved);
    for (int32_t i = 0; i < count; i++) {
        halved[i] = chroma_mix(&mixes[i], crop.y0);
    }
    const ptrdiff_t start = (ptrdiff_t)(left / 2) * video_chroma_step(layout);
    for (int i = 0; i < video_chroma_planes(layout); i++) {
        rows = (struct rows){buffer->chroma[i].data + start, buffer->chroma[i].stride};
        rows = mix_bytes(worker, rows, chroma_size, halved, 0, count);
        mixed.buffer.chroma[i] = (struct chroma_plane){rows.data, rows.stride};
    }
    return mixed;
}

struct rows pel_video_load_mixed(const struct kernels *kernels, const struct mixed_video *mixed,
                                 struct span columns, struct rows room, int32_t room_width) {
    const int32_t first = columns.start - mixed->origin;
    struct span loaded = {first & ~1, columns.end - mixed->origin};
    loaded.end = end_of_runs(&mixed->buffer, loaded, room_width);
    struct yuv samples = pel_video_samples(&mixed->buffer);
    samples.row_shift = 0;
    samples.next = &mixed->next;
    kernels->load_yuv(room, &samples, loaded.start, 0, span_length(loaded), mixed->buffer.height);
    return rows_from(room, first % 2, 0);
}
