#include "kernels/yuv.h"

static uint32_t yuv_pixel(const struct yuv_matrix *matrix, int32_t y, int32_t u, int32_t v) {
    int32_t grey = mul_q15(YUV_SCALE * (y - matrix->black), matrix->grey);
    u -= NO_CHROMA;
    v -= NO_CHROMA;
    int32_t blue = grey + mul_q15(YUV_SCALE * u, matrix->blue);
    int32_t green = grey + mul_q15(u * matrix->green_u + v * matrix->green_v, matrix->green);
    int32_t red = grey + mul_q15(YUV_SCALE * v, matrix->red);
    return OPAQUE_ALPHA | (uint32_t)(clamp_int(red, 0, 255) << 16 | clamp_int(green, 0, 255) << 8 |
                                     clamp_int(blue, 0, 255));
}

void pel_scalar_load_yuv(struct rows dst, const struct yuv *src, int left, int top, int width,
                         int height) {
    const ptrdiff_t luma_step = video_luma_step(src->layout);
    const ptrdiff_t chroma_step = video_chroma_step(src->layout);
    for (int row = 0; row < height; row++) {
        int chroma_row = (top + row) >> src->row_shift;
        const uint8_t *ys = row_at(src->y, top + row);
        const uint8_t *us = row_at(src->u, chroma_row);
        const uint8_t *vs = row_at(src->v, chroma_row);
        for (int column = 0; column < width; column++) {
            ptrdiff_t chroma = (left + column) / 2 * chroma_step;
            pixel_store(
                row_at(dst, row), column,
                yuv_pixel(src->matrix, ys[(left + column) * luma_step], us[chroma], vs[chroma]));
        }
    }
}
