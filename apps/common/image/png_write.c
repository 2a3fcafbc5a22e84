#include "encode.h"
#include "png_errors.h"
#include "unpack.h"

enum {
    COMPRESSION_LEVEL = 2
};

static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
    if (!output_write(png_get_io_ptr(png), bytes, size, png_get_error_ptr(png))) {
        png_longjmp(png, 1);
    }
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void write_rows(png_structp png, png_infop info, const pel_pixels *pixels, GBytes *exif,
                       uint8_t *row) {
    const bool has_alpha = pixels_have_alpha(pixels);
    png_set_IHDR(png, info, (uint32_t)pixels->width, (uint32_t)pixels->height, 8,
                 has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Under half the time of trying every filter at level 4, for at most a sixth more bytes. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_write_info(png, info);
    if (exif) {
        png_write_chunk(png, (png_const_bytep) "eXIf", g_bytes_get_data(exif, NULL),
                        g_bytes_get_size(exif));
    }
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

static bool try_write(png_structp png, png_infop info, const pel_pixels *pixels, GBytes *exif,
                      uint8_t *row) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    write_rows(png, info, pixels, exif, row);
    return true;
}

bool encode_png(const pel_pixels *pixels, GBytes *exif, struct output *output,
                struct problem *problem) {
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, problem, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    uint8_t *row = g_malloc_n((size_t)pixels->width, PICTURE_PIXEL_BYTES);
    png_set_write_fn(png, output, write_bytes, flush_nothing);
    const bool done =
        info ? try_write(png, info, pixels, exif, row) : FAIL(problem, "not enough memory");
    png_destroy_write_struct(&png, &info);
    g_free(row);
    return done;
}
