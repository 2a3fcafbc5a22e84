/* Any bytes as an image file give a sound picture or a message. */
#include "../fuzz.h"
#include "scratch.h"

#include "common/image/exif.h"
#include "common/image/picture.h"

#include <string.h>
#include <zlib.h>

enum {
    LONGEST_SIDE = 300,
    PNG_SIGNATURE_BYTES = 8,
    WORD = 4,
};

/* Or hardly any change to a PNG would get past libpng. */
static void mend_checksums(uint8_t *file, size_t size) {
    for (size_t at = PNG_SIGNATURE_BYTES; at + (3 * WORD) <= size;) {
        uint32_t word = 0;
        memcpy(&word, file + at, WORD);
        const uint32_t length = GUINT32_FROM_BE(word);
        if (length > size - at - (3 * WORD)) {
            return;
        }
        const uint32_t sum = (uint32_t)crc32(0, file + at + WORD, WORD + length);
        word = GUINT32_TO_BE(sum);
        at += (2 * WORD) + length;
        memcpy(file + at, &word, WORD);
        at += WORD;
    }
}

static void check_picture(const struct picture *picture) {
    REQUIRE(picture->width > 0 && picture->width <= LONGEST_SIDE);
    REQUIRE(picture->height > 0 && picture->height <= LONGEST_SIDE);
    const uint8_t *end = picture_row(picture, picture->height);
    bool opaque = true;
    for (const uint8_t *pixel = picture->bytes; pixel < end; pixel += PICTURE_PIXEL_BYTES) {
        REQUIRE(pixel[0] <= pixel[3] && pixel[1] <= pixel[3] && pixel[2] <= pixel[3]);
        opaque = opaque && pixel[3] == UINT8_MAX;
    }
    REQUIRE(picture->opaque == opaque);
}

/* What retouching in place would write back. */
static void check_exif(GBytes *exif, const struct picture *picture) {
    struct problem problem = {{0}};
    g_autoptr(GBytes) kept = exif_for_retouched(exif, picture, &problem);
    REQUIRE(kept || problem.text[0]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree uint8_t *file = g_memdup2(data, size);
    if (size > WORD && memcmp(file, "\x89PNG", WORD) == 0) {
        mend_checksums(file, size);
    }
    struct problem problem = {{0}};
    struct picture picture;
    struct picture_extras extras;
    const char *path = scratch_write("image", file, size);
    if (picture_load_with_extras(&picture, &extras, path, LONGEST_SIDE, &problem)) {
        check_picture(&picture);
        if (extras.exif) {
            check_exif(extras.exif, &picture);
            g_bytes_unref(extras.exif);
        }
        picture_finish(&picture);
    } else {
        REQUIRE(problem.text[0] && !picture.bytes);
    }
    return 0;
}
