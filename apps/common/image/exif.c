#include "exif.h"

#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* With the heading. libexif reads no more than a JPEG's marker can hold. */
    MOST_EXIF_BYTES = 65533,
    COLOR_SPACE_SRGB = 1,
};

/* The data from its TIFF header on. */
static const uint8_t *body_of(GBytes *bytes, size_t *size) {
    const uint8_t *data = g_bytes_get_data(bytes, size);
    if (*size < sizeof EXIF_HEADING || memcmp(data, EXIF_HEADING, sizeof EXIF_HEADING) != 0) {
        return data;
    }
    *size -= sizeof EXIF_HEADING;
    return data + sizeof EXIF_HEADING;
}

/* Keeps every tag as it is, known or not. */
static ExifData *parse(GBytes *bytes, struct problem *problem) {
    ExifData *exif = exif_data_new();
    if (!exif) {
        problem_set(problem, "not enough memory");
        return NULL;
    }
    size_t size = 0;
    const uint8_t *body = body_of(bytes, &size);
    g_autoptr(GByteArray) headed = g_byte_array_new();
    g_byte_array_append(headed, (const uint8_t *)EXIF_HEADING, sizeof EXIF_HEADING);
    g_byte_array_append(headed, body, (guint)MIN(size, MOST_EXIF_BYTES));
    exif_data_unset_option(exif, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_unset_option(exif, EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS);
    exif_data_load_data(exif, headed->data, headed->len);
    return exif;
}

static bool holds(const ExifEntry *entry, ExifFormat format) {
    return entry && entry->format == format && entry->size >= exif_format_get_size(format);
}

bool exif_orientation(GBytes *exif, unsigned *out, struct problem *problem) {
    ExifData *data = parse(exif, problem);
    if (!data) {
        return false;
    }
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    const ExifByteOrder order = exif_data_get_byte_order(data);
    unsigned stated = 0;
    if (holds(entry, EXIF_FORMAT_SHORT)) {
        stated = exif_get_short(entry->data, order);
    } else if (holds(entry, EXIF_FORMAT_LONG)) {
        stated = exif_get_long(entry->data, order);
    }
    exif_data_unref(data);
    *out =
        stated >= ORIENTATION_UPRIGHT && stated <= LAST_ORIENTATION ? stated : ORIENTATION_UPRIGHT;
    return true;
}

/* Changes a number, if the data has it. */
static void correct(ExifData *data, ExifIfd ifd, ExifTag tag, int32_t number) {
    ExifEntry *entry = exif_content_get_entry(data->ifd[ifd], tag);
    if (holds(entry, EXIF_FORMAT_SHORT)) {
        exif_set_short(entry->data, exif_data_get_byte_order(data), (ExifShort)number);
    } else if (holds(entry, EXIF_FORMAT_LONG)) {
        exif_set_long(entry->data, exif_data_get_byte_order(data), (ExifLong)number);
    }
}

static bool contains_jpeg(const ExifEntry *entry) {
    static const uint8_t start[] = {0xff, 0xd8, 0xff};
    for (size_t at = 0; at + sizeof start <= entry->size; at++) {
        if (memcmp(entry->data + at, start, sizeof start) == 0) {
            return true;
        }
    }
    return false;
}

/* There is one of EXIF's own, and some cameras put another in their maker note. */
static void remove_thumbnails(ExifData *data) {
    ExifContent *thumbnail_tags = data->ifd[EXIF_IFD_1];
    while (thumbnail_tags->count > 0) {
        exif_content_remove_entry(thumbnail_tags, thumbnail_tags->entries[0]);
    }
    free(g_steal_pointer(&data->data));
    data->size = 0;
    ExifEntry *note = exif_data_get_entry(data, EXIF_TAG_MAKER_NOTE);
    if (note && contains_jpeg(note)) {
        exif_content_remove_entry(note->parent, note);
    }
}

GBytes *exif_for_retouched(GBytes *exif, const struct picture *picture, struct problem *problem) {
    ExifData *data = parse(exif, problem);
    if (!data) {
        return NULL;
    }
    remove_thumbnails(data);
    correct(data, EXIF_IFD_0, EXIF_TAG_ORIENTATION, ORIENTATION_UPRIGHT);
    correct(data, EXIF_IFD_0, EXIF_TAG_IMAGE_WIDTH, picture->width);
    correct(data, EXIF_IFD_0, EXIF_TAG_IMAGE_LENGTH, picture->height);
    correct(data, EXIF_IFD_EXIF, EXIF_TAG_PIXEL_X_DIMENSION, picture->width);
    correct(data, EXIF_IFD_EXIF, EXIF_TAG_PIXEL_Y_DIMENSION, picture->height);
    correct(data, EXIF_IFD_EXIF, EXIF_TAG_COLOR_SPACE, COLOR_SPACE_SRGB);
    uint8_t *saved = NULL;
    unsigned size = 0;
    exif_data_save_data(data, &saved, &size);
    exif_data_unref(data);
    GBytes *body = NULL;
    if (size <= sizeof EXIF_HEADING) {
        problem_set(problem, "not enough memory");
    } else if (MAX(size, g_bytes_get_size(exif)) > MOST_EXIF_BYTES) {
        problem_set(problem, "EXIF data of more than 64 KiB cannot be kept; name another output");
    } else {
        body = g_bytes_new(saved + sizeof EXIF_HEADING, size - sizeof EXIF_HEADING);
    }
    free(saved);
    return body;
}
