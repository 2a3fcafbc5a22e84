#include "encode.h"
#include "unpack.h"

#include <webp/encode.h>
#include <webp/mux.h>

enum {
    /* Less shows blocks in a blur's slow gradients. */
    QUALITY = 95,
    METHOD = 2,
};

bool webp_check_size(int32_t width, int32_t height, struct problem *problem) {
    return MAX(width, height) <= WEBP_MAX_DIMENSION ||
           FAIL(problem, "a WebP is limited to %d pixels a side", WEBP_MAX_DIMENSION);
}

static bool compress(const pel_pixels *pixels, WebPMemoryWriter *encoded) {
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigPreset(&config, WEBP_PRESET_PHOTO, QUALITY) || !WebPPictureInit(&picture)) {
        return false;
    }
    config.method = METHOD;
    picture.use_argb = true;
    picture.width = pixels->width;
    picture.height = pixels->height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = encoded;
    bool done = WebPPictureAlloc(&picture);
    for (int32_t y = 0; y < pixels->height && done; y++) {
        pixels_unpack_row(pixels, y, (uint8_t *)(picture.argb + (y * picture.argb_stride)));
    }
    done = done && WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return done;
}

static bool write_with_exif(WebPData image, GBytes *exif, struct output *output,
                            struct problem *problem) {
    const WebPData chunk = {g_bytes_get_data(exif, NULL), g_bytes_get_size(exif)};
    WebPMux *mux = WebPMuxCreate(&image, false);
    WebPData file = {0};
    const bool assembled = mux && WebPMuxSetChunk(mux, "EXIF", &chunk, false) == WEBP_MUX_OK &&
                           WebPMuxAssemble(mux, &file) == WEBP_MUX_OK;
    const bool done = assembled ? output_write(output, file.bytes, file.size, problem)
                                : FAIL(problem, WEBP_FAILURE);
    WebPDataClear(&file);
    WebPMuxDelete(mux);
    return done;
}

bool encode_webp(const pel_pixels *pixels, GBytes *exif, struct output *output,
                 struct problem *problem) {
    WebPMemoryWriter encoded;
    WebPMemoryWriterInit(&encoded);
    const bool done =
        webp_check_size(pixels->width, pixels->height, problem) &&
        (compress(pixels, &encoded) || FAIL(problem, WEBP_FAILURE)) &&
        (exif ? write_with_exif((WebPData){encoded.mem, encoded.size}, exif, output, problem)
              : output_write(output, encoded.mem, encoded.size, problem));
    WebPMemoryWriterClear(&encoded);
    return done;
}
