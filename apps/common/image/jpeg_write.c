#include "encode.h"
#include "exif.h"
#include "jpeg_errors.h"
#include "unpack.h"

enum {
    QUALITY = 92,
    BUFFER_BYTES = 16384,
};

struct session {
    struct jpeg_errors errors;
    struct output *output;
    GBytes *exif;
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

static void put_bytes(j_compress_ptr jpeg, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        jpeg_write_m_byte(jpeg, ((const uint8_t *)bytes)[i]);
    }
}

static void write_exif(j_compress_ptr jpeg, GBytes *exif) {
    const size_t size = g_bytes_get_size(exif);
    jpeg_write_m_header(jpeg, JPEG_APP0 + 1, (unsigned)(sizeof EXIF_HEADING + size));
    put_bytes(jpeg, EXIF_HEADING, sizeof EXIF_HEADING);
    put_bytes(jpeg, g_bytes_get_data(exif, NULL), size);
}

static void lay_over_white(uint8_t *pixel, int32_t width) {
    for (int32_t x = 0; x < width; x++, pixel += PICTURE_PIXEL_BYTES) {
        for (int channel = 0; channel < 3; channel++) {
            const int ink =
                (((UINT8_MAX - pixel[channel]) * pixel[3]) + (UINT8_MAX / 2)) / UINT8_MAX;
            pixel[channel] = (uint8_t)(UINT8_MAX - ink);
        }
    }
}

static void write_rows(j_compress_ptr jpeg, const pel_pixels *pixels, uint8_t *row) {
    const struct session *session = jpeg->client_data;
    jpeg->image_width = (JDIMENSION)pixels->width;
    jpeg->image_height = (JDIMENSION)pixels->height;
    jpeg->input_components = PICTURE_PIXEL_BYTES;
    jpeg->in_color_space = JCS_EXT_BGRX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, QUALITY, TRUE);
    /* Colour at full resolution, for the sake of text and rims. */
    jpeg->comp_info[0].h_samp_factor = 1;
    jpeg->comp_info[0].v_samp_factor = 1;
    /* EXIF's marker and JFIF's each ask to come first. */
    jpeg->write_JFIF_header = !session->exif;
    jpeg_start_compress(jpeg, TRUE);
    if (session->exif) {
        write_exif(jpeg, session->exif);
    }
    for (int32_t y = 0; y < pixels->height; y++) {
        pixels_unpack_row(pixels, y, row);
        if (pixels_have_alpha(pixels)) {
            lay_over_white(row, pixels->width);
        }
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

bool encode_jpeg(const pel_pixels *pixels, GBytes *exif, struct output *output,
                 struct problem *problem) {
    struct session session = {.output = output, .exif = exif};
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
