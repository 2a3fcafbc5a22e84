#include "jpeg_attachments.h"

#include <glib.h>
#include <libexif/exif-utils.h>
#include <string.h>

#define XMP_HEADING "http://ns.adobe.com/xap/1.0/"
#define MULTI_PICTURE_HEADING "MPF"

/* The Multi-Picture Format, CIPA DC-007, lists its pictures under a tag of a TIFF directory. */
enum {
    TIFF_HEADER_BYTES = 8,
    TAG_BYTES = 12,
    PICTURE_LIST_TAG = 0xb002,
    PICTURE_ENTRY_BYTES = 16,
    PREVIEW_CLASS = 1,
};

struct tiff {
    const uint8_t *data;
    size_t size;
    ExifByteOrder order;
};

/* These two give 0 past the end. */
static uint32_t short_at(const struct tiff *tiff, uint64_t at) {
    return at + 2 <= tiff->size ? exif_get_short(tiff->data + at, tiff->order) : 0;
}

static uint32_t long_at(const struct tiff *tiff, uint64_t at) {
    return at + 4 <= tiff->size ? exif_get_long(tiff->data + at, tiff->order) : 0;
}

/* The first entry is the JPEG's own picture. */
static bool lists_more_than_previews(const struct tiff *tiff, uint64_t start, uint64_t length) {
    const uint64_t end = MIN(start + length, tiff->size);
    for (uint64_t at = start + PICTURE_ENTRY_BYTES; at < end; at += PICTURE_ENTRY_BYTES) {
        if (((long_at(tiff, at) >> 16) & 0xff) != PREVIEW_CLASS) {
            return true;
        }
    }
    return false;
}

static bool has_further_pictures(const uint8_t *data, size_t size) {
    if (size < TIFF_HEADER_BYTES) {
        return false;
    }
    const struct tiff tiff = {data, size,
                              data[0] == 'I' ? EXIF_BYTE_ORDER_INTEL : EXIF_BYTE_ORDER_MOTOROLA};
    const uint64_t directory = long_at(&tiff, 4);
    const uint64_t end = MIN(directory + (TAG_BYTES * (uint64_t)short_at(&tiff, directory)), size);
    for (uint64_t tag = directory + 2; tag < end; tag += TAG_BYTES) {
        if (short_at(&tiff, tag) == PICTURE_LIST_TAG) {
            return lists_more_than_previews(&tiff, long_at(&tiff, tag + 8),
                                            long_at(&tiff, tag + 4));
        }
    }
    return false;
}

/* Android's motion photos, under their present name and their earlier one. */
static bool has_video(const uint8_t *xmp, size_t size) {
    g_autofree char *text = g_strndup((const char *)xmp, size);
    return g_regex_match_simple(":(MotionPhoto|MicroVideo)(=[\"']|>)1", text, G_REGEX_RAW, 0);
}

/* A heading ends in a zero byte. */
static bool starts_with(const uint8_t *data, size_t size, const char *heading) {
    return size > strlen(heading) && memcmp(data, heading, strlen(heading) + 1) == 0;
}

bool jpeg_marker_announces_attachment(const uint8_t *data, size_t size) {
    if (starts_with(data, size, XMP_HEADING)) {
        return has_video(data + sizeof XMP_HEADING, size - sizeof XMP_HEADING);
    }
    return starts_with(data, size, MULTI_PICTURE_HEADING) &&
           has_further_pictures(data + sizeof MULTI_PICTURE_HEADING,
                                size - sizeof MULTI_PICTURE_HEADING);
}
