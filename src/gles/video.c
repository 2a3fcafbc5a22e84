/* Video goes up as it is, four bytes to a texel, and the device converts it into the picture's
 * texture. That is under half of the bytes, and no work for the CPU. */
#include "fill/video.h"

#include "gles/gles.h"

static bool has_rows_of_words(const struct buffer *buffer) {
    bool has = stride_uploads(buffer->stride);
    for (int i = 0; i < video_chroma_planes(buffer->format.video); i++) {
        has = has && stride_uploads(buffer->chroma[i].stride);
    }
    return has;
}

/* Uploads a box of a plane's bytes, whose sides are whole words, for the length of one pass. */
static texture_id upload_bytes(struct gles *gles, struct rows plane, pel_box bytes) {
    const pel_box words = {bytes.x0 / 4, bytes.y0, bytes.x1 / 4, bytes.y1};
    texture_id id = pel_texture_take(&gles->textures, words, false, true);
    if (id != 0) {
        pel_gles_send(gles, texture_at(&gles->textures, id), words,
                      rows_from(plane, words.x0, words.y0));
    }
    return id;
}

static void convert_on_device(struct gles *gles, const struct plane *plane, pel_box box) {
    const struct buffer *buffer = &plane->item->details->picture->buffer;
    const struct yuv samples = pel_video_samples(buffer);
    const int luma_step = video_luma_step(samples.layout);
    const int chroma_step = video_chroma_step(samples.layout);
    const pel_box sent = {box.x0 & -VIDEO_WORD_PIXELS, box.y0 & ~samples.row_shift,
                          (box.x1 + VIDEO_WORD_PIXELS - 1) & -VIDEO_WORD_PIXELS, box.y1};
    const pel_box chroma = {sent.x0 / 2 * chroma_step, sent.y0 / 2, sent.x1 / 2 * chroma_step,
                            (sent.y1 + 1) / 2};
    struct brush brush = {0};
    texture_id uploads[3] = {0};
    /* The plane that holds each of Y, U and V. */
    struct rows planes[3];
    for (int i = 0; i < 3; i++) {
        if (i > video_chroma_planes(samples.layout)) {
            planes[i] = planes[i - 1];
            brush.textures[i] = brush.textures[i - 1];
            continue;
        }
        planes[i] = i == 0
                        ? (struct rows){buffer->data, buffer->stride}
                        : (struct rows){buffer->chroma[i - 1].data, buffer->chroma[i - 1].stride};
        uploads[i] = upload_bytes(
            gles, planes[i],
            i == 0 ? (pel_box){sent.x0 * luma_step, sent.y0, sent.x1 * luma_step, sent.y1}
                   : chroma);
        brush.textures[i] = texture_at(&gles->textures, uploads[i])->name;
    }
    const struct yuv_matrix *matrix = samples.matrix;
    brush_set(&brush, U_WEIGHTS, matrix->black, matrix->grey, matrix->blue, matrix->red);
    brush_set(&brush, U_WEIGHTS_1, matrix->green_u, matrix->green_v, matrix->green, 0);
    brush_set(&brush, U_WEIGHTS_2, sent.x0, sent.y0, luma_step, chroma_step);
    brush_set(&brush, U_WEIGHTS_3, (double)(samples.y.data - planes[0].data),
              (double)(samples.u.data - planes[1].data), (double)(samples.v.data - planes[2].data),
              samples.row_shift);
    const struct canvas canvas = pel_gles_canvas(gles, plane->on_device, plane->recipe.size);
    pel_painter_aim(&gles->painter, &canvas);
    pel_painter_draw(&gles->painter, &brush, WITH(VIDEO), BLEND_REPLACE, &box, 1);
    for (int i = 0; i < 3; i++) {
        pel_texture_give_back(&gles->textures, uploads[i]);
    }
}

pel_box pel_gles_convert_video(struct gles *gles, const struct fill *fill) {
    const struct buffer *buffer = &fill->plane->item->details->picture->buffer;
    pel_box box = fill->box;
    box.x1 = min_int(box.x1, buffer->width & -VIDEO_WORD_PIXELS);
    if (box_empty(box) || !has_rows_of_words(buffer)) {
        return fill->box;
    }
    convert_on_device(gles, fill->plane, box);
    return (pel_box){box.x1, box.y0, fill->box.x1, box.y1};
}
