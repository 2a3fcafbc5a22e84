#include "codecs.h"
#include "encode.h"

#include <jpeglib.h>

#include <jerror.h>
#include <setjmp.h>

enum {
    QUALITY = 92,
    /* Each scan of a progressive file costs a pass over the picture, however few bytes it has. */
    MOST_SCANS = 256,
    BUFFER_BYTES = 16384,
};

struct session {
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    struct problem *problem;
    struct output *output;
    JOCTET buffer[BUFFER_BYTES];
};

static void on_error(j_common_ptr jpeg) {
    struct session *session = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    problem_set(session->problem, "bad JPEG: %s",
                jpeg->err->msg_code == JWRN_JPEG_EOF ? "the file is cut short" : message);
    longjmp(session->escape, 1);
}

/* libjpeg only warns of missing or damaged data, and goes on with grey. */
static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                          code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) {
        on_error(jpeg);
    }
}

static struct jpeg_error_mgr *session_errors(struct session *session) {
    jpeg_std_error(&session->errors);
    session->errors.error_exit = on_error;
    session->errors.emit_message = on_message;
    return &session->errors;
}

static void limit_scans(j_common_ptr jpeg) {
    struct session *session = jpeg->client_data;
    if (((j_decompress_ptr)jpeg)->input_scan_number > MOST_SCANS) {
        problem_set(session->problem, "the JPEG is past the limit of %d scans", MOST_SCANS);
        longjmp(session->escape, 1);
    }
}

static bool read_rows(j_decompress_ptr jpeg, struct picture *picture, struct problem *problem) {
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->jpeg_color_space == JCS_CMYK || jpeg->jpeg_color_space == JCS_YCCK) {
        return FAIL(problem, "CMYK JPEGs cannot be read; save it as RGB");
    }
    if (!picture_init(picture, jpeg->image_width, jpeg->image_height, problem)) {
        return false;
    }
    jpeg->out_color_space = JCS_EXT_BGRA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = picture_row(picture, (int32_t)jpeg->output_scanline);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    return jpeg_finish_decompress(jpeg);
}

static bool try_read(j_decompress_ptr jpeg, struct jpeg_progress_mgr *progress, FILE *stream,
                     struct picture *picture) {
    struct session *session = jpeg->client_data;
    if (setjmp(session->escape)) {
        return false;
    }
    jpeg_create_decompress(jpeg);
    jpeg->progress = progress;
    jpeg_stdio_src(jpeg, stream);
    return read_rows(jpeg, picture, session->problem);
}

bool decode_jpeg(struct picture *picture, FILE *stream, struct problem *problem) {
    struct session session = {.problem = problem};
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    struct jpeg_decompress_struct jpeg = {.err = session_errors(&session), .client_data = &session};
    const bool done = try_read(&jpeg, &progress, stream, picture);
    jpeg_destroy_decompress(&jpeg);
    return done;
}

static void offer_buffer(j_compress_ptr jpeg) {
    struct session *session = jpeg->client_data;
    jpeg->dest->next_output_byte = session->buffer;
    jpeg->dest->free_in_buffer = BUFFER_BYTES;
}

static void write_buffer(j_compress_ptr jpeg, size_t size) {
    struct session *session = jpeg->client_data;
    if (!output_write(session->output, session->buffer, size, session->problem)) {
        longjmp(session->escape, 1);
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
    if (setjmp(session->escape)) {
        return false;
    }
    jpeg_create_compress(jpeg);
    jpeg->dest = destination;
    write_rows(jpeg, pixels, row);
    return true;
}

bool encode_jpeg(const pel_pixels *pixels, struct output *output, struct problem *problem) {
    struct session session = {.problem = problem, .output = output};
    struct jpeg_destination_mgr destination = {
        .init_destination = offer_buffer,
        .empty_output_buffer = write_full_buffer,
        .term_destination = write_rest,
    };
    struct jpeg_compress_struct jpeg = {.err = session_errors(&session), .client_data = &session};
    uint8_t *row = g_malloc_n((size_t)pixels->width, PICTURE_PIXEL_BYTES);
    const bool done = try_write(&jpeg, &destination, pixels, row);
    jpeg_destroy_compress(&jpeg);
    g_free(row);
    return done;
}
