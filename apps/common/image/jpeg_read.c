#include "decode.h"
#include "jpeg_attachments.h"
#include "jpeg_errors.h"
#include "profile.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Each scan of a progressive file costs a pass over the picture, however few bytes it has. */
    MOST_SCANS = 256,
    /* libjpeg walks all the markers that it has kept to add one. */
    MOST_MARKERS = 4096,
    EXIF_MARKER = JPEG_APP0 + 1,
    PROFILE_MARKER = JPEG_APP0 + 2,
    IPTC_MARKER = JPEG_APP0 + 13,
    WHOLE_MARKER = 0xffff,
    BUFFER_BYTES = 16384,
};

struct session {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_errors errors;
    struct jpeg_source_mgr source;
    struct jpeg_progress_mgr progress;
    struct decoding *decoding;
    struct profile *profile;
    bool may_end, ended;
    JOCTET buffer[BUFFER_BYTES];
};

static _Noreturn void give_up(struct session *session) {
    longjmp(session->errors.escape, 1);
}

static _Noreturn void fail_cut_short(struct session *session) {
    problem_set(session->errors.problem, "bad JPEG: the file is cut short");
    give_up(session);
}

/* libjpeg only warns of missing or damaged data, and goes on with grey. */
static void on_message(j_common_ptr jpeg, int level) {
    struct session *session = jpeg->client_data;
    const int code = jpeg->err->msg_code;
    const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                          code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL ||
                          code == JWRN_BOGUS_ICC;
    session->decoding->extras->bad_profile |= code == JWRN_BOGUS_ICC;
    if (level >= 0 || harmless) {
        return;
    }
    if (session->ended) {
        fail_cut_short(session);
    }
    on_jpeg_error(jpeg);
}

static void limit_scans(j_common_ptr jpeg) {
    struct session *session = jpeg->client_data;
    if (session->jpeg.input_scan_number > MOST_SCANS) {
        problem_set(session->errors.problem, "the JPEG is past the limit of %d scans", MOST_SCANS);
        give_up(session);
    }
}

static void limit_markers(struct session *session) {
    size_t count = 0;
    for (jpeg_saved_marker_ptr marker = session->jpeg.marker_list; marker; marker = marker->next) {
        count++;
    }
    if (count > MOST_MARKERS) {
        problem_set(session->errors.problem, "the JPEG is past the limit of %d blocks of metadata",
                    MOST_MARKERS);
        give_up(session);
    }
}

static boolean fill_buffer(j_decompress_ptr jpeg) {
    static const JOCTET end_of_image[] = {0xff, JPEG_EOI};
    struct session *session = jpeg->client_data;
    if (jpeg->input_scan_number == 0) {
        limit_markers(session);
    }
    session->source.next_input_byte = session->buffer;
    session->source.bytes_in_buffer =
        decoding_read(session->decoding, session->buffer, sizeof session->buffer);
    if (session->source.bytes_in_buffer == 0) {
        if (!session->may_end) {
            fail_cut_short(session);
        }
        session->ended = true;
        session->source.next_input_byte = end_of_image;
        session->source.bytes_in_buffer = sizeof end_of_image;
    }
    return TRUE;
}

static void skip_bytes(j_decompress_ptr jpeg, long count) {
    size_t left = (size_t)MAX(count, 0);
    while (left > jpeg->src->bytes_in_buffer) {
        left -= jpeg->src->bytes_in_buffer;
        fill_buffer(jpeg);
    }
    jpeg->src->next_input_byte += left;
    jpeg->src->bytes_in_buffer -= left;
}

static void do_nothing(j_decompress_ptr jpeg) {
    (void)jpeg;
}

/* XMP uses the same marker. */
static GBytes *find_exif(j_decompress_ptr jpeg) {
    static const char heading[] = "Exif";
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        if (marker->marker == EXIF_MARKER && marker->data_length >= sizeof heading &&
            memcmp(marker->data, heading, sizeof heading) == 0) {
            return g_bytes_new(marker->data, marker->data_length);
        }
    }
    return NULL;
}

static bool has_attachments(j_decompress_ptr jpeg) {
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        if (jpeg_marker_announces_attachment(marker->data, marker->data_length)) {
            return true;
        }
    }
    return false;
}

static bool has_text(j_decompress_ptr jpeg) {
    static const char xmp[] = "http://ns.adobe.com/";
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        if (marker->marker == JPEG_COM || marker->marker == IPTC_MARKER ||
            (marker->data_length >= strlen(xmp) && memcmp(marker->data, xmp, strlen(xmp)) == 0)) {
            return true;
        }
    }
    return false;
}

static struct profile *find_profile(j_decompress_ptr jpeg, bool *unusable) {
    JOCTET *data = NULL;
    unsigned size = 0;
    if (!jpeg_read_icc_profile(jpeg, &data, &size)) {
        return NULL;
    }
    struct profile *profile =
        profile_create(cmsOpenProfileFromMem(data, size),
                       jpeg->out_color_space == JCS_CMYK ? SAMPLES_CMYK : SAMPLES_BGRA,
                       jpeg->jpeg_color_space == JCS_GRAYSCALE, unusable);
    free(data);
    return profile;
}

static void invert(uint8_t *row, size_t width) {
    for (size_t i = 0; i < width * PICTURE_PIXEL_BYTES; i++) {
        row[i] = UINT8_MAX - row[i];
    }
}

/* With no profile, each ink is taken to hold back just its own primary. */
static void mix_inks(uint8_t *pixel, size_t width) {
    for (size_t x = 0; x < width; x++, pixel += PICTURE_PIXEL_BYTES) {
        const unsigned passed[] = {pixel[2], pixel[1], pixel[0]};
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)((passed[channel] * pixel[3] + UINT8_MAX / 2) / UINT8_MAX);
        }
        pixel[3] = UINT8_MAX;
    }
}

static void convert_row(const struct session *session, uint8_t *row) {
    const JDIMENSION width = session->jpeg.output_width;
    const bool has_inks = session->jpeg.out_color_space == JCS_CMYK;
    if (has_inks && !session->jpeg.saw_Adobe_marker) {
        invert(row, width);
    }
    if (session->profile) {
        profile_convert(session->profile, row, width);
    } else if (has_inks) {
        mix_inks(row, width);
    }
}

/* Of comments and IPTC data, it matters only that they are there. */
static void save_markers(j_decompress_ptr jpeg, unsigned most_bytes) {
    jpeg_save_markers(jpeg, EXIF_MARKER, most_bytes);
    jpeg_save_markers(jpeg, PROFILE_MARKER, most_bytes);
    jpeg_save_markers(jpeg, IPTC_MARKER, MIN(most_bytes, 1));
    jpeg_save_markers(jpeg, JPEG_COM, MIN(most_bytes, 1));
}

static void read_header(struct session *session) {
    j_decompress_ptr jpeg = &session->jpeg;
    jpeg->src = &session->source;
    jpeg->progress = &session->progress;
    save_markers(jpeg, WHOLE_MARKER);
    jpeg_read_header(jpeg, TRUE);
    limit_markers(session);
    save_markers(jpeg, 0);
    if (jpeg->out_color_space != JCS_CMYK) {
        jpeg->out_color_space = JCS_EXT_BGRA;
    }
    /* Some writers leave off the closing marker. In one Huffman scan, lost pixels would show. */
    session->may_end = !jpeg_has_multiple_scans(jpeg) && !jpeg->arith_code;
}

static bool read_image(struct session *session) {
    j_decompress_ptr jpeg = &session->jpeg;
    struct decoding *decoding = session->decoding;
    read_header(session);
    if (!decoding_start(decoding, jpeg->image_width, jpeg->image_height)) {
        return false;
    }
    decoding->picture->opaque = true;
    decoding->extras->exif = find_exif(jpeg);
    decoding->extras->attachments = has_attachments(jpeg);
    decoding->extras->text = has_text(jpeg);
    session->profile = find_profile(jpeg, &decoding->extras->bad_profile);
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = picture_row(decoding->picture, (int32_t)jpeg->output_scanline);
        jpeg_read_scanlines(jpeg, &row, 1);
        convert_row(session, row);
    }
    return true;
}

static bool try_read(struct session *session) {
    if (setjmp(session->errors.escape)) {
        return false;
    }
    jpeg_create_decompress(&session->jpeg);
    return read_image(session);
}

bool decode_jpeg(struct decoding *decoding) {
    struct session session = {
        .source = {.init_source = do_nothing,
                   .fill_input_buffer = fill_buffer,
                   .skip_input_data = skip_bytes,
                   .resync_to_restart = jpeg_resync_to_restart,
                   .term_source = do_nothing},
        .progress = {.progress_monitor = limit_scans},
        .decoding = decoding,
    };
    session.jpeg.err = jpeg_errors_init(&session.errors, decoding->problem);
    session.jpeg.err->emit_message = on_message;
    session.jpeg.client_data = &session;
    const bool done = try_read(&session);
    jpeg_destroy_decompress(&session.jpeg);
    profile_destroy(session.profile);
    return done;
}
