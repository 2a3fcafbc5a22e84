/* What the decoders of this folder share. */
#ifndef APPS_DECODE_H
#define APPS_DECODE_H

#include "picture.h"

enum {
    /* Enough to tell the formats apart, and for a WebP to give its size. */
    SIGNATURE_BYTES = 32,
    ORIENTATION_UPRIGHT = 1,
};

/* One file on its way into a picture. It is read once from its start, so it may be a pipe. */
struct decoding {
    FILE *stream;
    uint8_t signature[SIGNATURE_BYTES];
    size_t signature_size, signature_used;
    int error; /* of a read that failed */
    uint32_t longest_side;
    struct picture *picture;
    unsigned orientation; /* EXIF's, from 1 to 8 */
    struct problem *problem;
};

/* As fread, beginning with the signature. */
size_t decoding_read(struct decoding *decoding, void *bytes, size_t size);

/* Makes the picture, unless it is past a limit. */
bool decoding_start(struct decoding *decoding, uint32_t width, uint32_t height);

/* Each leaves the rows as they are stored, in sRGB with straight alpha, and sets `opaque` if the
 * format has no alpha. After a failure the picture still has to be finished. */
bool decode_png(struct decoding *decoding);
bool decode_jpeg(struct decoding *decoding);
bool decode_webp(struct decoding *decoding);

/* Takes EXIF data with or without its "Exif" heading. Upright unless it says otherwise. */
unsigned exif_orientation(const uint8_t *data, size_t size);

bool picture_turn_upright(struct picture *picture, unsigned orientation, struct problem *problem);

#endif
