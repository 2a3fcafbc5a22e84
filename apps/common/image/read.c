/* From a file of any known format to an upright, premultiplied picture. */
#include "decode.h"

#include <errno.h>
#include <string.h>

struct format {
    const char *name;
    size_t offset;
    const char *mark;
    bool (*decode)(struct decoding *decoding); /* NULL if it is known only to be named */
};

static const struct format formats[] = {
    {"PNG", 0, "\x89PNG", decode_png},
    {"JPEG", 0, "\xff\xd8\xff", decode_jpeg},
    {"WebP", 8, "WEBP", decode_webp},
    {"AVIF", 4, "ftypavi", NULL},
    {"HEIF", 4, "ftyphei", NULL},
    {"HEIF", 4, "ftypmif1", NULL},
    {"JPEG XL", 0, "\xff\x0a", NULL},
    {"JPEG XL", 4, "JXL ", NULL},
    {"GIF", 0, "GIF8", NULL},
    {"TIFF or camera raw", 0, "II*", NULL},
    {"TIFF or camera raw", 0, "MM", NULL},
    {"BMP", 0, "BM", NULL},
    {"PPM", 0, "P6\n", NULL},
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
                                  : FAIL(decoding->problem,
                                         "%s files cannot be read; save it as PNG, JPEG or WebP",
                                         format->name);
        }
    }
    return FAIL(decoding->problem, "not a PNG, JPEG or WebP image");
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

static bool read_within(struct picture *picture, FILE *stream, uint32_t longest_side,
                        struct problem *problem) {
    *picture = (struct picture){0};
    struct decoding decoding = {
        .stream = stream,
        .longest_side = longest_side,
        .picture = picture,
        .orientation = ORIENTATION_UPRIGHT,
        .problem = problem,
    };
    if (!decode(&decoding) || !picture_turn_upright(picture, decoding.orientation, problem)) {
        picture_finish(picture);
        return decoding.error ? FAIL(problem, "%s", g_strerror(decoding.error)) : false;
    }
    if (!picture->opaque) {
        premultiply(picture);
    }
    return true;
}

bool picture_read(struct picture *picture, FILE *stream, struct problem *problem) {
    return read_within(picture, stream, PEL_MAX_IMAGE_SIDE, problem);
}

/* What writes to the pipe would otherwise fail over the bytes that follow the image. */
static void drain(FILE *stream) {
    char rest[BUFSIZ];
    size_t size = sizeof rest;
    while (size == sizeof rest) {
        size = fread(rest, 1, sizeof rest, stream);
    }
}

bool picture_load(struct picture *picture, const char *path, uint32_t longest_side,
                  struct problem *problem) {
    if (!path) {
        const bool done = read_within(picture, stdin, longest_side, problem);
        if (done) {
            drain(stdin);
        }
        return done;
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        *picture = (struct picture){0};
        return FAIL(problem, "%s", g_strerror(errno));
    }
    const bool done = read_within(picture, stream, longest_side, problem);
    (void)fclose(stream);
    return done;
}
