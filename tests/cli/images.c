#include "images.h"

#include <stdio.h>
#include <string.h>

#include <jpeglib.h>
#include <png.h>
#include <webp/demux.h>

struct image image_filled(uint32_t width, uint32_t height, uint32_t color) {
    const size_t count = (size_t)width * height;
    const struct image image = {keep(g_new(uint32_t, count)), width, height};
    for (size_t i = 0; i < count; i++) {
        image.pixels[i] = color;
    }
    return image;
}

void write_png(const char *path, struct image image) {
    png_image png = {
        .version = PNG_IMAGE_VERSION,
        .width = image.width,
        .height = image.height,
        .format = PNG_FORMAT_BGRA,
    };
    assert_true(png_image_write_to_file(&png, path, 0, image.pixels, 0, NULL));
}

struct image read_png(const char *path) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, path));
    png.format = PNG_FORMAT_BGRA;
    const struct image image = image_filled(png.width, png.height, 0);
    assert_true(png_image_finish_read(&png, NULL, image.pixels, 0, NULL));
    return image;
}

void write_jpeg(const char *path, struct image image, enum jpeg_kind kind) {
    FILE *stream = fopen(path, "wb");
    if (!stream) {
        fail_msg("cannot write %s", path);
        return;
    }
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, stream);
    jpeg.image_width = image.width;
    jpeg.image_height = image.height;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_BGRX;
    jpeg_set_defaults(&jpeg);
    if (kind == JPEG_GREY) {
        jpeg_set_colorspace(&jpeg, JCS_GRAYSCALE);
    } else if (kind == JPEG_PROGRESSIVE) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    for (size_t y = 0; y < image.height; y++) {
        JSAMPROW row = (JSAMPROW)(image.pixels + y * image.width);
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    assert_int_equal(fclose(stream), 0);
}

struct animation read_webp(const char *path) {
    const struct bytes file = read_file(path);
    const WebPData data = {file.data, file.size};
    const WebPAnimDecoderOptions options = {.color_mode = MODE_BGRA};
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, &options);
    WebPAnimInfo info = {0};
    assert_true(decoder && WebPAnimDecoderGetInfo(decoder, &info));
    struct animation animation = {
        .last = image_filled(info.canvas_width, info.canvas_height, 0),
        .frames = info.frame_count,
    };
    for (uint32_t i = 0; i < info.frame_count; i++) {
        uint8_t *pixels = NULL;
        assert_true(WebPAnimDecoderGetNext(decoder, &pixels, &animation.duration_ms));
        memcpy(animation.last.pixels, pixels, (size_t)info.canvas_width * info.canvas_height * 4);
    }
    WebPAnimDecoderDelete(decoder);
    return animation;
}
