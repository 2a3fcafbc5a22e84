#include "decode.h"
#include "png_errors.h"
#include "profile.h"

enum {
    /* For a profile or EXIF data. A larger chunk is passed over. */
    MOST_CHUNK_BYTES = 32 << 20
};

struct session {
    struct decoding *decoding;
    png_structp png;
    png_infop info;
    struct profile *profile;
};

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    if (decoding_read(png_get_io_ptr(png), bytes, size) != size) {
        png_error(png, "the file is cut short");
    }
}

/* Chunks that no pixel depends on are skipped rather than inflated. EXIF data is taken raw, since
 * libpng's reader of it allocates whatever length the chunk claims. */
static void choose_chunks(png_structp png) {
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "iCCP", 1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep) "eXIf", 1);
    png_set_chunk_malloc_max(png, MOST_CHUNK_BYTES);
}

static void convert_row(png_structp png, png_row_infop row, png_bytep pixels) {
    profile_convert(png_get_user_transform_ptr(png), pixels, row->width);
}

/* A profile gets all 16 bits, which the shadows of a linear picture need. */
static void ask_for_srgb(struct session *session) {
    png_structp png = session->png;
    const png_byte type = png_get_color_type(png, session->info);
    const bool wide = png_get_bit_depth(png, session->info) == 16;
    png_charp name = NULL;
    int compression = 0;
    png_bytep data = NULL;
    png_uint_32 size = 0;
    png_get_iCCP(png, session->info, &name, &compression, &data, &size);
    session->profile = profile_create(data, size, wide ? SAMPLES_BGRA_16 : SAMPLES_BGRA,
                                      !(type & PNG_COLOR_MASK_COLOR));
    if (session->profile) {
        png_set_read_user_transform_fn(png, convert_row);
        png_set_user_transform_info(png, session->profile, 8, PICTURE_PIXEL_BYTES);
    } else {
        png_set_scale_16(png);
    }
    session->decoding->picture->opaque =
        !(type & PNG_COLOR_MASK_ALPHA) && !png_get_valid(png, session->info, PNG_INFO_tRNS);
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_bgr(png);
    png_set_filler(png, UINT16_MAX, PNG_FILLER_AFTER);
}

static bool read_image(struct session *session) {
    struct decoding *decoding = session->decoding;
    png_structp png = session->png;
    png_infop info = session->info;
    png_set_read_fn(png, decoding, read_bytes);
    /* The size is left for decoding_start to judge, whose message names the limit. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    choose_chunks(png);
    png_read_info(png, info);
    if (!decoding_start(decoding, png_get_image_width(png, info),
                        png_get_image_height(png, info))) {
        return false;
    }
    ask_for_srgb(session);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (int32_t y = 0; y < decoding->picture->height; y++) {
            png_read_row(png, picture_row(decoding->picture, y), NULL);
        }
    }
    /* Some editors put the EXIF data after the pixels. */
    png_read_end(png, info);
    png_unknown_chunkp exif = NULL;
    if (png_get_unknown_chunks(png, info, &exif) > 0 && exif->size > 0) {
        decoding->orientation = exif_orientation(exif->data, exif->size);
    }
    return true;
}

static bool try_read(struct session *session) {
    if (setjmp(png_jmpbuf(session->png))) {
        return false;
    }
    return read_image(session);
}

bool decode_png(struct decoding *decoding) {
    struct session session = {.decoding = decoding};
    session.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, decoding->problem, on_png_error,
                                         on_png_warning);
    session.info = png_create_info_struct(session.png);
    const bool done =
        session.info ? try_read(&session) : FAIL(decoding->problem, "not enough memory");
    png_destroy_read_struct(&session.png, &session.info, NULL);
    profile_destroy(session.profile);
    return done;
}
