#include "images.h"

#include <stdio.h>
#include <string.h>

#include <jpeglib.h>
#include <png.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>
#include <zlib.h>

struct image image_filled(uint32_t width, uint32_t height, uint32_t color) {
    const size_t count = (size_t)width * height;
    const struct image image = {keep(g_new(uint32_t, count)), width, height};
    for (size_t i = 0; i < count; i++) {
        image.pixels[i] = color;
    }
    return image;
}

struct image image_noise(uint32_t width, uint32_t height) {
    const struct image image = image_filled(width, height, 0);
    for (uint32_t i = 0; i < width * height; i++) {
        image.pixels[i] = i * i * 2654435761U >> 8U | 0xff000000;
    }
    return image;
}

void assert_same_image(struct image a, struct image b) {
    assert_int_equal(a.width, b.width);
    assert_int_equal(a.height, b.height);
    assert_true(memcmp(a.pixels, b.pixels, (size_t)a.width * a.height * sizeof *a.pixels) == 0);
}

static void append_bytes(png_structp png, png_bytep bytes, size_t size) {
    g_byte_array_append(png_get_io_ptr(png), bytes, (guint)size);
}

/* By hand, since libpng will not write a profile that is wrong. */
static void write_profile_chunk(png_structp png, struct bytes profile) {
    static const char name_and_method[] = "test\0";
    uLongf size = compressBound(profile.size);
    uint8_t *chunk = keep(g_malloc(sizeof name_and_method + size));
    memcpy(chunk, name_and_method, sizeof name_and_method);
    assert_int_equal(
        compress2(chunk + sizeof name_and_method, &size, profile.data, profile.size, 0), Z_OK);
    png_write_chunk(png, (png_const_bytep) "iCCP", chunk, sizeof name_and_method + size);
}

static void write_exif_chunk(png_structp png, struct bytes exif) {
    if (exif.size > 0) {
        png_write_chunk(png, (png_const_bytep) "eXIf", exif.data, exif.size);
    }
}

/* The samples are packed, in the order blue, green, red, alpha; or grey, alpha. */
static void write_samples(const char *path, const uint8_t *samples, uint32_t width, uint32_t height,
                          enum png_kind kind, struct metadata metadata) {
    GByteArray *file = g_byte_array_new();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, append_bytes, NULL);
    png_set_IHDR(png, info, width, height, kind == PNG_DEEP || kind == PNG_DEEP_GREY ? 16 : 8,
                 kind >= PNG_GREY ? PNG_COLOR_TYPE_GA : PNG_COLOR_TYPE_RGBA,
                 kind == PNG_INTERLACED || kind == PNG_DEEP, 0, 0);
    png_write_info(png, info);
    if (metadata.profile.size > 0) {
        write_profile_chunk(png, metadata.profile);
    }
    write_exif_chunk(png, kind == PNG_EXIF_LAST ? (struct bytes){0} : metadata.exif);
    png_set_bgr(png);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
        for (size_t y = 0; y < height; y++) {
            png_write_row(png, samples + (y * png_get_rowbytes(png, info)));
        }
    }
    write_exif_chunk(png, kind == PNG_EXIF_LAST ? metadata.exif : (struct bytes){0});
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    write_file(path, file->data, file->len);
    g_byte_array_unref(file);
}

void write_png_with(const char *path, struct image image, enum png_kind kind,
                    struct metadata metadata) {
    const size_t depth = kind == PNG_DEEP || kind == PNG_DEEP_GREY ? 2 : 1;
    const size_t size = (size_t)image.width * image.height * sizeof *image.pixels;
    uint8_t *samples = keep(g_malloc(size * depth));
    uint8_t *at = samples;
    for (size_t i = 0; i < size; i++) {
        if (kind < PNG_GREY || i % 4 >= 2) {
            memset(at, ((const uint8_t *)image.pixels)[i], depth);
            at += depth;
        }
    }
    write_samples(path, samples, image.width, image.height, kind, metadata);
}

void write_png(const char *path, struct image image) {
    write_png_with(path, image, PNG_PLAIN, (struct metadata){0});
}

void write_deep_png(const char *path, uint16_t level, struct metadata metadata) {
    uint16_t samples[16 * 16 * 4];
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        samples[i] = i % 4 == 3 ? UINT16_MAX : GUINT16_TO_BE(level);
    }
    write_samples(path, (const uint8_t *)samples, 16, 16, PNG_DEEP, metadata);
}

void add_png_chunk(const char *path, const char *name, const void *data, uint32_t size) {
    const gssize header_end = 33;
    const struct bytes png = read_file(path);
    const uint32_t length = GUINT32_TO_BE(size);
    const uint32_t sum = (uint32_t)crc32(crc32(0, (const Bytef *)name, 4), data, size);
    const uint32_t stored_sum = GUINT32_TO_BE(sum);
    g_autoptr(GString) file = g_string_new_len((const char *)png.data, (gssize)png.size);
    g_string_insert_len(file, header_end, (const char *)&stored_sum, sizeof stored_sum);
    g_string_insert_len(file, header_end, data, size);
    g_string_insert(file, header_end, name);
    g_string_insert_len(file, header_end, (const char *)&length, sizeof length);
    write_file(path, file->str, file->len);
}

struct image read_png(const char *path) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, path));
    png.format = PNG_FORMAT_BGRA;
    const struct image image = image_filled(png.width, png.height, 0);
    assert_true(png_image_finish_read(&png, NULL, image.pixels, 0, NULL));
    return image;
}

/* XMP comes first, under the same marker as EXIF. */
static void write_markers(j_compress_ptr jpeg, struct metadata metadata) {
    static const char heading[] = "Exif\0";
    if (metadata.xmp.size > 0) {
        jpeg_write_marker(jpeg, JPEG_APP0 + 1, metadata.xmp.data, (unsigned)metadata.xmp.size);
    }
    if (metadata.exif.size > 0) {
        uint8_t *exif = keep(g_malloc(sizeof heading + metadata.exif.size));
        memcpy(exif, heading, sizeof heading);
        memcpy(exif + sizeof heading, metadata.exif.data, metadata.exif.size);
        jpeg_write_marker(jpeg, JPEG_APP0 + 1, exif,
                          (unsigned)(sizeof heading + metadata.exif.size));
    }
    if (metadata.profile.size > 0) {
        jpeg_write_icc_profile(jpeg, metadata.profile.data, (unsigned)metadata.profile.size);
    }
}

void write_jpeg_with(const char *path, struct image image, enum jpeg_kind kind,
                     struct metadata metadata) {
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
    jpeg.in_color_space = kind >= JPEG_CMYK ? JCS_CMYK : JCS_EXT_BGRX;
    jpeg_set_defaults(&jpeg);
    if (kind == JPEG_GREY) {
        jpeg_set_colorspace(&jpeg, JCS_GRAYSCALE);
    } else if (kind == JPEG_PROGRESSIVE) {
        jpeg_simple_progression(&jpeg);
    } else if (kind == JPEG_YCCK) {
        jpeg_set_colorspace(&jpeg, JCS_YCCK);
    } else if (kind == JPEG_PLAIN_CMYK) {
        jpeg.write_Adobe_marker = FALSE;
    }
    jpeg_start_compress(&jpeg, TRUE);
    write_markers(&jpeg, metadata);
    uint32_t *pixels = image_filled(image.width, 1, 0).pixels;
    for (size_t y = 0; y < image.height; y++) {
        for (size_t x = 0; x < image.width; x++) {
            const uint32_t pixel = image.pixels[(y * image.width) + x];
            pixels[x] = jpeg.write_Adobe_marker ? ~pixel : pixel;
        }
        JSAMPROW row = (JSAMPROW)pixels;
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    assert_int_equal(fclose(stream), 0);
}

void write_jpeg(const char *path, struct image image, enum jpeg_kind kind) {
    write_jpeg_with(path, image, kind, (struct metadata){0});
}

static void add_frames(WebPMux *mux, WebPData image) {
    WebPMuxFrameInfo frame = {image, ANIMATION_MARGIN, ANIMATION_MARGIN, .id = WEBP_CHUNK_ANMF};
    assert_int_equal(WebPMuxSetAnimationParams(mux, &(WebPMuxAnimParams){0}), WEBP_MUX_OK);
    assert_int_equal(WebPMuxPushFrame(mux, &frame, true), WEBP_MUX_OK);
    frame.x_offset = 0;
    assert_int_equal(WebPMuxPushFrame(mux, &frame, true), WEBP_MUX_OK);
}

static void add_chunk(WebPMux *mux, const char *name, struct bytes chunk) {
    if (chunk.size > 0) {
        assert_int_equal(WebPMuxSetChunk(mux, name, &(WebPData){chunk.data, chunk.size}, true),
                         WEBP_MUX_OK);
    }
}

void write_webp(const char *path, struct image image, enum webp_kind kind,
                struct metadata metadata) {
    const uint8_t *pixels = (const uint8_t *)image.pixels;
    const int width = (int)image.width;
    const int height = (int)image.height;
    uint8_t *encoded = NULL;
    const size_t size = kind == WEBP_LOSSY
                            ? WebPEncodeBGRA(pixels, width, height, width * 4, 90, &encoded)
                            : WebPEncodeLosslessBGRA(pixels, width, height, width * 4, &encoded);
    WebPData data = {encoded, size};
    WebPMux *mux = WebPMuxNew();
    if (kind == WEBP_ANIMATED) {
        add_frames(mux, data);
    } else {
        assert_int_equal(WebPMuxSetImage(mux, &data, true), WEBP_MUX_OK);
    }
    add_chunk(mux, "EXIF", metadata.exif);
    add_chunk(mux, "ICCP", metadata.profile);
    add_chunk(mux, "XMP ", metadata.xmp);
    assert_int_equal(WebPMuxAssemble(mux, &data), WEBP_MUX_OK);
    write_file(path, data.bytes, data.size);
    WebPDataClear(&data);
    WebPMuxDelete(mux);
    WebPFree(encoded);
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

bool copy_picture(const char *name, const char *path) {
    static const bool has_library[] = {HAVE_LIBHEIF, HAVE_GIFLIB};
    const struct bytes file =
        read_file(keep(g_strconcat(g_getenv("SCENES"), "/../tests/cli/pictures/", name, NULL)));
    write_file(path, file.data, file.size);
    return has_library[g_str_has_suffix(name, ".gif")];
}
