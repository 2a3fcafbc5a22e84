/* From a file of any known format to an upright, premultiplied picture. */
#include "decode.h"
#include "profile.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#if HAVE_GIFLIB
#define GIF_DECODER decode_gif
#else
#define GIF_DECODER NULL, "giflib"
#endif

#if HAVE_LIBHEIF
#define HEIF_DECODER decode_heif
#else
#define HEIF_DECODER NULL, "libheif"
#endif

enum {
    FIRST_READ_BYTES = 65536
};

struct format {
    const char *name;
    size_t offset;
    const char *mark;
    bool (*decode)(struct decoding *decoding); /* NULL if it is known only to be named */
    const char *missing_library;               /* with which a build would read it */
};

static const struct format formats[] = {
    {"PNG", 0, "\x89PNG", .decode = decode_png},
    {"JPEG", 0, "\xff\xd8\xff", .decode = decode_jpeg},
    {"WebP", 8, "WEBP", .decode = decode_webp},
    {"GIF", 0, "GIF8", .decode = GIF_DECODER},
    {"AVIF", 4, "ftypavi", .decode = HEIF_DECODER},
    {"HEIC", 4, "ftyphe", .decode = HEIF_DECODER},
    {"HEIF", 4, "ftypmif1", .decode = HEIF_DECODER},
    {"HEIF", 4, "ftypmsf1", .decode = HEIF_DECODER},
    {"JPEG XL", 0, .mark = "\xff\x0a"},
    {"JPEG XL", 4, .mark = "JXL "},
    {"TIFF or camera raw", 0, .mark = "II*"},
    {"TIFF or camera raw", 0, .mark = "MM"},
    {"BMP", 0, .mark = "BM"},
    {"PPM", 0, .mark = "P6\n"},
};

size_t decoding_read(struct decoding *decoding, void *bytes, size_t size) {
    const size_t kept = MIN(size, decoding->signature_size - decoding->signature_used);
    memcpy(bytes, decoding->signature + decoding->signature_used, kept);
    decoding->signature_used += kept;
    const size_t fresh = fread((uint8_t *)bytes + kept, 1, size - kept, decoding->stream);
    if (ferror(decoding->stream) && !decoding->error) {
        decoding->error = errno;
    }
    return kept + fresh;
}

/* Memory grows with the bytes that arrive, and not with those that a header promises. */
uint8_t *decoding_read_up_to(struct decoding *decoding, uint64_t most, size_t *size) {
    uint8_t *bytes = NULL;
    size_t room = 0;
    *size = 0;
    do {
        room = (size_t)MIN(most, (2 * (uint64_t)room) + FIRST_READ_BYTES);
        uint8_t *grown = realloc(bytes, room);
        if (!grown) {
            free(bytes);
            problem_set(decoding->problem, "not enough memory for the file");
            return NULL;
        }
        bytes = grown;
        *size += decoding_read(decoding, bytes + *size, room - *size);
    } while (*size == room && room < most);
    return bytes;
}

void decoding_convert(struct decoding *decoding, cmsHPROFILE source) {
    const struct picture *picture = decoding->picture;
    struct profile *profile =
        profile_create(source, SAMPLES_BGRA, false, &decoding->extras->bad_profile);
    for (int32_t y = 0; profile && y < picture->height; y++) {
        profile_convert(profile, picture_row(picture, y), (uint32_t)picture->width);
    }
    profile_destroy(profile);
}

bool decoding_start(struct decoding *decoding, uint32_t width, uint32_t height) {
    if (!picture_check_size(width, height, decoding->problem)) {
        return false;
    }
    if (MAX(width, height) > decoding->longest_side) {
        return FAIL(decoding->problem, "%ux%u is past the output's limit of %u pixels a side",
                    width, height, decoding->longest_side);
    }
    return picture_init(decoding->picture, width, height, decoding->problem);
}

static bool refuse_format(const struct format *format, struct problem *problem) {
    if (format->missing_library) {
        return FAIL(problem, "this build reads no %s files, since it was made without %s",
                    format->name, format->missing_library);
    }
    return FAIL(problem, "%s files cannot be read; save it as PNG, JPEG or WebP", format->name);
}

static bool decode(struct decoding *decoding) {
    uint8_t signature[SIGNATURE_BYTES] = {0};
    decoding->signature_size = decoding_read(decoding, signature, sizeof signature);
    memcpy(decoding->signature, signature, sizeof signature);
    if (decoding->signature_size == 0) {
        return FAIL(decoding->problem, "the file is empty");
    }
    for (const struct format *format = formats; format < formats + G_N_ELEMENTS(formats);
         format++) {
        if (memcmp(signature + format->offset, format->mark, strlen(format->mark)) == 0) {
            return format->decode ? format->decode(decoding)
                                  : refuse_format(format, decoding->problem);
        }
    }
    return FAIL(decoding->problem, "not a PNG, JPEG, WebP, GIF, HEIC or AVIF image");
}

static void premultiply(struct picture *picture) {
    bool opaque = true;
    const uint8_t *end = picture_row(picture, picture->height);
    for (uint8_t *pixel = picture->bytes; pixel < end; pixel += PICTURE_PIXEL_BYTES) {
        const unsigned alpha = pixel[3];
        if (alpha == UINT8_MAX) {
            continue;
        }
        opaque = false;
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)((pixel[channel] * alpha + UINT8_MAX / 2) / UINT8_MAX);
        }
    }
    picture->opaque = opaque;
}

static bool turn_upright(const struct decoding *decoding) {
    GBytes *exif = decoding->extras->exif;
    unsigned orientation = ORIENTATION_UPRIGHT;
    return !exif || decoding->upright ||
           (exif_orientation(exif, &orientation, decoding->problem) &&
            picture_turn_upright(decoding->picture, orientation, decoding->problem));
}

/* The picture and the extras start empty, and are so again after a failure. */
static bool read_within(struct picture *picture, struct picture_extras *extras, FILE *stream,
                        uint32_t longest_side, struct problem *problem) {
    struct decoding decoding = {
        .stream = stream,
        .longest_side = longest_side,
        .picture = picture,
        .extras = extras,
        .problem = problem,
    };
    if (!decode(&decoding) || !turn_upright(&decoding)) {
        picture_finish(picture);
        g_bytes_unref(extras->exif);
        *extras = (struct picture_extras){0};
        return decoding.error ? FAIL(problem, "%s", g_strerror(decoding.error)) : false;
    }
    if (!picture->opaque) {
        premultiply(picture);
    }
    return true;
}

bool picture_read(struct picture *picture, FILE *stream, struct problem *problem) {
    struct picture_extras extras = {0};
    *picture = (struct picture){0};
    const bool done = read_within(picture, &extras, stream, PEL_MAX_IMAGE_SIDE, problem);
    g_bytes_unref(extras.exif);
    return done;
}

/* What writes to the pipe would otherwise fail over the bytes that follow the image. */
static void drain(FILE *stream) {
    char rest[BUFSIZ];
    size_t size = sizeof rest;
    while (size == sizeof rest) {
        size = fread(rest, 1, sizeof rest, stream);
    }
}

bool picture_load_with_extras(struct picture *picture, struct picture_extras *extras,
                              const char *path, uint32_t longest_side, struct problem *problem) {
    *picture = (struct picture){0};
    *extras = (struct picture_extras){0};
    if (!path) {
        const bool done = read_within(picture, extras, stdin, longest_side, problem);
        if (done) {
            drain(stdin);
        }
        return done;
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return FAIL(problem, "%s", g_strerror(errno));
    }
    const bool done = read_within(picture, extras, stream, longest_side, problem);
    (void)fclose(stream);
    return done;
}

void picture_warn_of_profile(const char *name) {
    warn_user("%.1000s: its colour profile is damaged or unsuitable, so it is taken as sRGB", name);
}

bool picture_load(struct picture *picture, const char *path, uint32_t longest_side,
                  struct problem *problem) {
    struct picture_extras extras;
    const bool done = picture_load_with_extras(picture, &extras, path, longest_side, problem);
    if (extras.bad_profile) {
        picture_warn_of_profile(path ? path : "standard input");
    }
    g_bytes_unref(extras.exif);
    return done;
}
