/* What the decoders of this folder share. */
#ifndef APPS_DECODE_H
#define APPS_DECODE_H

#include "exif.h"

#include <lcms2.h>

enum {
    /* Enough to tell the formats apart, and for a WebP to give its size. */
    SIGNATURE_BYTES = 32,
};

/* One file on its way into a picture. It is read once from its start, so it may be a pipe. */
struct decoding {
    FILE *stream;
    uint8_t signature[SIGNATURE_BYTES];
    size_t signature_size, signature_used;
    int error; /* of a read that failed */
    uint32_t longest_side;
    struct picture *picture;
    struct picture_extras *extras;
    bool upright; /* already, whatever the EXIF data says */
    struct problem *problem;
};

/* As fread, beginning with the signature. */
size_t decoding_read(struct decoding *decoding, void *bytes, size_t size);

/* Reads to the end of the file, or `most` bytes, into a block from malloc. Returns NULL, with a
 * problem, if memory runs out. */
uint8_t *decoding_read_up_to(struct decoding *decoding, uint64_t most, size_t *size);

/* Converts the whole picture to sRGB from `source`, which is taken as profile_create does. */
void decoding_convert(struct decoding *decoding, cmsHPROFILE source);

/* Makes the picture, unless it is past a limit. */
bool decoding_start(struct decoding *decoding, uint32_t width, uint32_t height);

/* Each leaves the rows as they are stored, in sRGB with straight alpha, and sets `opaque` if the
 * format has no alpha. After a failure the picture still has to be finished. */
bool decode_png(struct decoding *decoding);
bool decode_jpeg(struct decoding *decoding);
bool decode_webp(struct decoding *decoding);
bool decode_gif(struct decoding *decoding);  /* in a build with giflib */
bool decode_heif(struct decoding *decoding); /* in a build with libheif */

bool picture_turn_upright(struct picture *picture, unsigned orientation, struct problem *problem);

#endif
