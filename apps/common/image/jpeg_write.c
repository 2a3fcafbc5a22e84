#include "encode.h"
#include "jpeg_errors.h"
#include "unpack.h"

enum {
    QUALITY = 92,
    BUFFER_BYTES = 16384,
};

struct session {
    struct jpeg_errors errors;
    struct output *output;
    JOCTET buffer[BUFFER_BYTES];
};

static void offer_buffer(j_compress_ptr jpeg) {
    struct session *session = jpeg->client_data;
    jpeg->dest->next_output_byte = session->buffer;
    jpeg->dest->free_in_buffer = BUFFER_BYTES;
}

static void write_buffer(j_compress_ptr jpeg, size_t size) {
    struct session *session = jpeg->client_data;
    if (!output_write(session->output, session->buffer, size, session->errors.problem)) {
        longjmp(session->errors.escape, 1);
    }
    offer_buffer(jpeg);
}

static boolean write_full_buffer(j_compress_ptr jpeg) {
    write_buffer(jpeg, BUFFER_BYTES);
    return TRUE;
}

static void write_rest(j_compress_ptr jpeg) {
    write_buffer(jpeg, BUFFER_BYTES - jpeg->dest->free_in_buffer);
}

static void write_rows(j_compress_ptr jpeg, const pel_pixels *pixels, uint8_t *row) {
    jpeg->image_width = (JDIMENSION)pixels->width;
    jpeg->image_height = (JDIMENSION)pixels->height;
    jpeg->input_components = PICTURE_PIXEL_BYTES;
    jpeg->in_color_space = JCS_EXT_BGRX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, QUALITY, TRUE);
    /* Colour at full resolution, for the sake of text and rims. */
    jpeg->comp_info[0].h_samp_factor = 1;
    jpeg->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(jpeg, TRUE);
    /* Premultiplied colour without its alpha is the picture over black. */
    pel_pixels opaque = *pixels;
    if (pixels_have_alpha(pixels)) {
        opaque.format =
            pixels->format == PEL_FORMAT_ARGB8888 ? PEL_FORMAT_XRGB8888 : PEL_FORMAT_XBGR8888;
    }
    for (int32_t y = 0; y < pixels->height; y++) {
        pixels_unpack_row(&opaque, y, row);
        jpeg_write_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_compress(jpeg);
}

static bool try_write(j_compress_ptr jpeg, struct jpeg_destination_mgr *destination,
                      const pel_pixels *pixels, uint8_t *row) {
    struct session *session = jpeg->client_data;
    if (setjmp(session->errors.escape)) {
        return false;
    }
    jpeg_create_compress(jpeg);
    jpeg->dest = destination;
    write_rows(jpeg, pixels, row);
    return true;
}

bool encode_jpeg(const pel_pixels *pixels, struct output *output, struct problem *problem) {
    struct session session = {.output = output};
    struct jpeg_destination_mgr destination = {
        .init_destination = offer_buffer,
        .empty_output_buffer = write_full_buffer,
        .term_destination = write_rest,
    };
    struct jpeg_compress_struct jpeg = {.err = jpeg_errors_init(&session.errors, problem),
                                        .client_data = &session};
    uint8_t *row = g_malloc_n((size_t)pixels->width, PICTURE_PIXEL_BYTES);
    const bool done = try_write(&jpeg, &destination, pixels, row);
    jpeg_destroy_compress(&jpeg);
    g_free(row);
    return done;
}
