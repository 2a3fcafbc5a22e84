#include "color_tags.h"
#include "decode.h"
#include "png_errors.h"
#include "profile.h"

#include <string.h>

enum {
    /* For a profile or EXIF data. A larger chunk is passed over. */
    MOST_CHUNK_BYTES = 32 << 20
};

struct session {
    struct decoding *decoding;
    png_structp png;
    png_infop info;
    struct profile *profile;
    bool has_icc_chunk; /* libpng drops a damaged one without a trace */
    bool after_header;  /* the next read is the start of a chunk's data */
};

static bool is_reading(png_structp png, const char *chunk) {
    return png_get_io_chunk_type(png) == png_get_uint_32((png_const_bytep)chunk);
}

static bool starts_with(const png_byte *bytes, size_t size, const char *prefix) {
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

/* Screenshot tools and converters stamp each file with their name, or with the file's own dates.
 * Those say nothing of the picture, and would be out of date in the result. */
static bool is_text(png_structp png, const png_byte *data, size_t size) {
    return (is_reading(png, "tEXt") || is_reading(png, "zTXt") || is_reading(png, "iTXt")) &&
           !starts_with(data, size, "Software") && !starts_with(data, size, "date:");
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    struct session *session = png_get_io_ptr(png);
    session->has_icc_chunk |= is_reading(png, "iCCP");
    if (decoding_read(session->decoding, bytes, size) != size) {
        png_error(png, "the file is cut short");
    }
    session->decoding->extras->text |= session->after_header && is_text(png, bytes, size);
    session->after_header = (png_get_io_state(png) & PNG_IO_CHUNK_HDR) != 0;
}

/* Chunks that no pixel depends on are skipped rather than inflated. EXIF data is taken raw, since
 * libpng's reader of it allocates whatever length the chunk claims. So are the colour tags, some of
 * which only newer versions of libpng know. */
static void choose_chunks(png_structp png) {
    static const png_byte raw[][5] = {"eXIf", "acTL", "cICP", "sRGB", "gAMA", "cHRM"};
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "iCCP", 1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep)raw,
                                G_N_ELEMENTS(raw));
    png_set_chunk_malloc_max(png, MOST_CHUNK_BYTES);
}

/* The first raw chunk of this name that has been read, or NULL. */
static const png_unknown_chunk *find_chunk(const struct session *session, const char *name) {
    png_unknown_chunkp chunks = NULL;
    const int count = png_get_unknown_chunks(session->png, session->info, &chunks);
    for (int i = 0; i < count; i++) {
        if (strcmp((const char *)chunks[i].name, name) == 0) {
            return &chunks[i];
        }
    }
    return NULL;
}

/* The numbers of gAMA and cHRM count hundred-thousandths. */
static double number_in(const png_unknown_chunk *chunk, size_t index) {
    return png_get_uint_32(chunk->data + (4 * index)) / 100000.0;
}

static cmsCIExyY point_in(const png_unknown_chunk *chunk, size_t index) {
    return (cmsCIExyY){number_in(chunk, 2 * index), number_in(chunk, (2 * index) + 1), 1};
}

/* Either chunk may be NULL. */
static cmsHPROFILE open_gamma(const png_unknown_chunk *gama, const png_unknown_chunk *chrm) {
    const double gamma = gama && gama->size == 4 ? number_in(gama, 0) : 0;
    if ((gama && (gamma < 0.01 || gamma > 100)) || (chrm && chrm->size != 32)) {
        return NULL;
    }
    if (!chrm) {
        return profile_of_gamma(NULL, gamma);
    }
    const struct chromaticities space = {point_in(chrm, 0),
                                         {point_in(chrm, 1), point_in(chrm, 2), point_in(chrm, 3)}};
    return profile_of_gamma(&space, gamma);
}

/* Takes the tags in the specification's order: cICP if its codes are known, iCCP, sRGB, and then
 * gAMA with cHRM. Returns false if they leave the pixels as sRGB. `out` is NULL for a bad tag. */
static bool open_tags(const struct session *session, cmsHPROFILE *out) {
    const png_unknown_chunk *cicp = find_chunk(session, "cICP");
    const png_unknown_chunk *gama = find_chunk(session, "gAMA");
    const png_unknown_chunk *chrm = find_chunk(session, "cHRM");
    *out = cicp && cicp->size == 4
               ? profile_of_code_points(cicp->data[0], cicp->data[1], cicp->data[3])
               : NULL;
    if (*out) {
        return true;
    }
    if (session->has_icc_chunk) {
        png_charp name = NULL;
        int compression = 0;
        png_bytep data = NULL;
        png_uint_32 size = 0;
        if (png_get_iCCP(session->png, session->info, &name, &compression, &data, &size)) {
            *out = cmsOpenProfileFromMem(data, size);
        }
        return true;
    }
    if (find_chunk(session, "sRGB")) {
        return false;
    }
    *out = gama || chrm ? open_gamma(gama, chrm) : NULL;
    return cicp || gama || chrm;
}

static void convert_row(png_structp png, png_row_infop row, png_bytep pixels) {
    profile_convert(png_get_user_transform_ptr(png), pixels, row->width);
}

/* A profile gets all 16 bits, which the shadows of a linear picture need. */
static void ask_for_srgb(struct session *session) {
    png_structp png = session->png;
    const png_byte type = png_get_color_type(png, session->info);
    const bool wide = png_get_bit_depth(png, session->info) == 16;
    struct picture_extras *extras = session->decoding->extras;
    extras->deep = wide;
    cmsHPROFILE source = NULL;
    if (open_tags(session, &source)) {
        session->profile = profile_create(source, wide ? SAMPLES_BGRA_16 : SAMPLES_BGRA,
                                          !(type & PNG_COLOR_MASK_COLOR), &extras->bad_profile);
    }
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
    png_set_read_fn(png, session, read_bytes);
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
    const png_unknown_chunk *exif = find_chunk(session, "eXIf");
    if (exif && exif->size > 0) {
        decoding->extras->exif = g_bytes_new(exif->data, exif->size);
    }
    decoding->extras->more_frames = find_chunk(session, "acTL") != NULL;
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
