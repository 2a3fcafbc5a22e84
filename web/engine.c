/* What the JavaScript package needs besides the library's own functions, which it calls directly:
 * the calls that take a struct with a size, and the passage of ImageData's pixels in and out. */
#include <pellucid/pellucid.h>
#include <stdlib.h>
#include <wasm_simd128.h>

#include "export.h"

/* How a band is drawn. Each kind ends as ImageData's bytes: R, G, B and straight alpha. */
enum band_kind {
    BAND_TRANSLUCENT,
    BAND_OPAQUE,
    BAND_RGB565
};

EXPORT(web_reorder) bool web_reorder(uint32_t *pixels, size_t count);
EXPORT(web_image_create)
pel_status web_image_create(pel_scene *scene, void *data, int32_t width, int32_t height,
                            bool opaque, pel_image **out);
EXPORT(web_renderer_create) pel_status web_renderer_create(pel_scene *scene, pel_renderer **out);
EXPORT(web_draw_band)
pel_status web_draw_band(pel_frame *frame, uint32_t *band, const pel_box *box, enum band_kind kind);

/* Exchanges red and blue, which gives ImageData's pixels the order that the library reads fastest.
 * Returns true if all of them are opaque. */
bool web_reorder(uint32_t *pixels, size_t count) {
    v128_t common = wasm_i32x4_splat(-1);
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        const v128_t four = wasm_v128_load(pixels + i);
        common = wasm_v128_and(common, four);
        wasm_v128_store(pixels + i, wasm_i8x16_shuffle(four, four, 2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8,
                                                       11, 14, 13, 12, 15));
    }
    for (; i < count; i++) {
        const uint32_t pixel = pixels[i];
        common = wasm_v128_and(common, wasm_u32x4_splat(pixel));
        pixels[i] = (pixel & 0xff00ff00) | (pixel >> 16 & 0xff) | (pixel & 0xff) << 16;
    }
    return wasm_i32x4_all_true(wasm_u32x4_ge(common, wasm_u32x4_splat(0xff000000)));
}

/* `data` is from malloc, and has been through web_reorder. This frees it, now if the call fails and
 * otherwise when no node shows the image any longer. */
pel_status web_image_create(pel_scene *scene, void *data, int32_t width, int32_t height,
                            bool opaque, pel_image **out) {
    const pel_pixels pixels =
        PEL_PIXELS(.data = data, .width = width, .height = height,
                   .format = opaque ? PEL_FORMAT_XRGB8888 : PEL_FORMAT_ARGB8888,
                   .straight_alpha = true, .release = free, .release_data = data);
    const pel_status status = pel_image_create(scene, &pixels, out);
    if (status != PEL_OK) {
        free(data);
    }
    return status;
}

/* The caller then gives it a size, with pel_renderer_set_output. */
pel_status web_renderer_create(pel_scene *scene, pel_renderer **out) {
    const pel_renderer_options options = PEL_RENDERER_OPTIONS(.width = 1, .height = 1);
    return pel_renderer_create(scene, &options, out);
}

/* Gives each channel its nearest byte, as the command's pictures do. The products stand for
 * divisions by 31 and 63. */
static v128_t widened(v128_t words) {
    typedef uint32_t lanes __attribute__((vector_size(16)));
    const lanes word = (lanes)words;
    const lanes red = ((word >> 11) * 527 + 23) >> 6, blue = ((word & 31) * 527 + 23) >> 6;
    const lanes green = ((word >> 5 & 63) * 259 + 33) >> 6;
    return (v128_t)(red | green << 8 | blue << 16 | 0xff000000);
}

/* Works from the end, since the wider pixels take the place of the narrow ones. */
static void widen_565(uint32_t *band, size_t count) {
    const uint8_t *narrow = (const uint8_t *)band;
    while (count % 4 != 0) {
        count--;
        const v128_t word = wasm_u32x4_extend_low_u16x8(wasm_v128_load16_splat(narrow + 2 * count));
        wasm_v128_store32_lane(band + count, widened(word), 0);
    }
    while (count > 0) {
        count -= 4;
        wasm_v128_store(band + count, widened(wasm_u32x4_load16x4(narrow + 2 * count)));
    }
}

/* Draws the part of the frame's repaint that lies in `box` into `band`, whose rows are packed. */
pel_status web_draw_band(pel_frame *frame, uint32_t *band, const pel_box *box,
                         enum band_kind kind) {
    static const pel_format formats[] = {[BAND_TRANSLUCENT] = PEL_FORMAT_ABGR8888,
                                         [BAND_OPAQUE] = PEL_FORMAT_XBGR8888,
                                         [BAND_RGB565] = PEL_FORMAT_RGB565};
    const pel_pixels target =
        PEL_PIXELS(.data = band, .width = box->x1 - box->x0, .height = box->y1 - box->y0,
                   .format = formats[kind], .straight_alpha = true);
    const pel_status status = pel_frame_draw(frame, &target, box->x0, box->y0);
    if (kind == BAND_RGB565) {
        widen_565(band, (size_t)target.width * (size_t)target.height);
    }
    return status;
}
