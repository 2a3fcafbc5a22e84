/* The commonest call of the JavaScript package: a blur of a whole opaque picture, with no option
 * but its sigma. The picture passes through one band that stays in the CPU's cache, and is never
 * copied whole. Such a blur treats red and blue alike, so ImageData's bytes need no reordering
 * either. */
#include <pellucid/pellucid.h>
#include <wasm_simd128.h>

#include "export.h"

EXPORT(web_blur_begin)
pel_status web_blur_begin(int32_t width, int32_t height, float sigma, pel_context **out);
EXPORT(web_is_opaque) bool web_is_opaque(const uint32_t *pixels, size_t count);
EXPORT(web_blur_feed)
pel_status web_blur_feed(pel_context *context, void *band, int32_t width, int32_t rows, int32_t y);
EXPORT(web_blur_draw)
pel_status web_blur_draw(pel_context *context, void *band, int32_t width, int32_t rows, int32_t y);

enum {
    /* Enough for the library to work in its widest pieces. */
    SCRATCH_BYTES = 1 << 20
};

/* The caller destroys the context. */
pel_status web_blur_begin(int32_t width, int32_t height, float sigma, pel_context **out) {
    const pel_context_options options = PEL_CONTEXT_OPTIONS(.scratch_limit = SCRATCH_BYTES);
    const pel_drawing blur = PEL_DRAWING(.rect = PEL_RECT(0, 0, width, height), .sigma = sigma);
    pel_box backdrop;
    pel_status status = pel_context_create(&options, out);
    if (status != PEL_OK) {
        return status;
    }
    status = pel_bands_begin(*out, PEL_NODE_BLUR, &blur, width, height, &backdrop);
    if (status != PEL_OK) {
        pel_context_destroy(*out);
    }
    return status;
}

bool web_is_opaque(const uint32_t *pixels, size_t count) {
    v128_t common = wasm_i32x4_splat(-1);
    const uint32_t *end = pixels + count;
    for (; end - pixels >= 16; pixels += 16) {
        const v128_t first = wasm_v128_load(pixels) & wasm_v128_load(pixels + 4);
        common &= first & (wasm_v128_load(pixels + 8) & wasm_v128_load(pixels + 12));
    }
    for (; pixels < end; pixels++) {
        common &= wasm_u32x4_splat(*pixels);
    }
    return wasm_i32x4_all_true(wasm_u32x4_ge(common, wasm_u32x4_splat(0xff000000)));
}

static pel_pixels band_of(void *band, int32_t width, int32_t rows) {
    return (pel_pixels)PEL_PIXELS(.data = band, .width = width, .height = rows,
                                  .format = PEL_FORMAT_XRGB8888);
}

pel_status web_blur_feed(pel_context *context, void *band, int32_t width, int32_t rows, int32_t y) {
    const pel_pixels pixels = band_of(band, width, rows);
    return pel_bands_feed(context, &pixels, 0, y);
}

/* The blur covers every pixel, so it does not matter what the band holds. */
pel_status web_blur_draw(pel_context *context, void *band, int32_t width, int32_t rows, int32_t y) {
    const pel_pixels pixels = band_of(band, width, rows);
    return pel_bands_draw(context, &pixels, 0, y);
}
