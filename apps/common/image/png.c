#include "codecs.h"
#include "encode.h"

#include <png.h>

enum {
    COMPRESSION_LEVEL = 4
};

static void on_error(png_structp png, png_const_charp message) {
    problem_set(png_get_error_ptr(png), "bad PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    if (fread(bytes, 1, size, png_get_io_ptr(png)) != size) {
        png_error(png, "the file is cut short");
    }
}

static bool read_rows(png_structp png, png_infop info, struct picture *picture,
                      struct problem *problem) {
    /* The size is left for picture_init to judge, whose message names the limit. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Chunks that no pixel depends on are skipped rather than inflated. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    if (!picture_init(picture, png_get_image_width(png, info), png_get_image_height(png, info),
                      problem)) {
        return false;
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_bgr(png);
    png_set_filler(png, UINT8_MAX, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (int32_t y = 0; y < picture->height; y++) {
            png_read_row(png, picture_row(picture, y), NULL);
        }
    }
    png_read_end(png, NULL);
    return true;
}

static bool try_read(png_structp png, png_infop info, struct picture *picture,
                     struct problem *problem) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return read_rows(png, info, picture, problem);
}

bool decode_png(struct picture *picture, FILE *stream, struct problem *problem) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, problem, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, stream, read_bytes);
    const bool done =
        info ? try_read(png, info, picture, problem) : FAIL(problem, "not enough memory");
    png_destroy_read_struct(&png, &info, NULL);
    return done;
}

static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
    if (!output_write(png_get_io_ptr(png), bytes, size, png_get_error_ptr(png))) {
        png_longjmp(png, 1);
    }
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void write_rows(png_structp png, png_infop info, const pel_pixels *pixels, uint8_t *row) {
    const bool has_alpha = pixels_have_alpha(pixels);
    png_set_IHDR(png, info, (uint32_t)pixels->width, (uint32_t)pixels->height, 8,
                 has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_write_info(png, info);
    png_set_bgr(png);
    if (!has_alpha) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    for (int32_t y = 0; y < pixels->height; y++) {
        pixels_unpack_row(pixels, y, row);
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
}

static bool try_write(png_structp png, png_infop info, const pel_pixels *pixels, uint8_t *row) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    write_rows(png, info, pixels, row);
    return true;
}

bool encode_png(const pel_pixels *pixels, struct output *output, struct problem *problem) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, problem, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    uint8_t *row = g_malloc_n((size_t)pixels->width, PICTURE_PIXEL_BYTES);
    png_set_write_fn(png, output, write_bytes, flush_nothing);
    const bool done = info ? try_write(png, info, pixels, row) : FAIL(problem, "not enough memory");
    png_destroy_write_struct(&png, &info);
    g_free(row);
    return done;
}
