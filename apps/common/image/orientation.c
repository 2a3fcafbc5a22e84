/* EXIF's orientation: how a camera was held, and so how its rows are to be turned. */
#include "decode.h"

#include <libexif/exif-data.h>
#include <string.h>

enum {
    LAST_ORIENTATION = 8,
    /* libexif reads no more than a JPEG's marker can hold. */
    MOST_EXIF_BYTES = 65533,
    /* Squares of this side stay in the cache while they are read down their columns. */
    TILE = 32,
};

static unsigned find_orientation(ExifData *exif) {
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    const ExifByteOrder order = exif_data_get_byte_order(exif);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort)) {
        return exif_get_short(entry->data, order);
    }
    if (entry && entry->format == EXIF_FORMAT_LONG && entry->size >= sizeof(ExifLong)) {
        return exif_get_long(entry->data, order);
    }
    return ORIENTATION_UPRIGHT;
}

unsigned exif_orientation(const uint8_t *data, size_t size) {
    static const uint8_t heading[] = {'E', 'x', 'i', 'f', 0, 0};
    ExifData *exif = exif_data_new();
    if (!exif) {
        return ORIENTATION_UPRIGHT;
    }
    GByteArray *headed = g_byte_array_new();
    if (size < sizeof heading || memcmp(data, heading, sizeof heading) != 0) {
        g_byte_array_append(headed, heading, sizeof heading);
    }
    g_byte_array_append(headed, data, (guint)MIN(size, MOST_EXIF_BYTES));
    exif_data_unset_option(exif, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(exif, headed->data, headed->len);
    const unsigned orientation = find_orientation(exif);
    g_byte_array_unref(headed);
    exif_data_unref(exif);
    return orientation >= ORIENTATION_UPRIGHT && orientation <= LAST_ORIENTATION
               ? orientation
               : ORIENTATION_UPRIGHT;
}

/* Where the upright picture's pixels lie among the stored ones. */
struct walk {
    const uint8_t *corner;
    ptrdiff_t right, down;
};

static void copy_tile(const struct picture *upright, struct walk walk, int32_t left, int32_t top) {
    const int32_t right = MIN(left + TILE, upright->width);
    const int32_t bottom = MIN(top + TILE, upright->height);
    for (int32_t y = top; y < bottom; y++) {
        uint8_t *row = picture_row(upright, y);
        for (int32_t x = left; x < right; x++) {
            memcpy(row + (x * PICTURE_PIXEL_BYTES),
                   walk.corner + (y * walk.down) + (x * walk.right), PICTURE_PIXEL_BYTES);
        }
    }
}

bool picture_turn_upright(struct picture *picture, unsigned orientation, struct problem *problem) {
    static const struct {
        bool from_right, from_bottom, transposed;
    } turns[LAST_ORIENTATION + 1] = {
        [2] = {true, false, false}, [3] = {true, true, false}, [4] = {false, true, false},
        [5] = {false, false, true}, [6] = {false, true, true}, [7] = {true, true, true},
        [8] = {true, false, true},
    };
    if (orientation == ORIENTATION_UPRIGHT) {
        return true;
    }
    const bool transposed = turns[orientation].transposed;
    struct picture upright;
    if (!picture_init(&upright, (uint32_t)(transposed ? picture->height : picture->width),
                      (uint32_t)(transposed ? picture->width : picture->height), problem)) {
        return false;
    }
    struct walk walk = {picture->bytes, PICTURE_PIXEL_BYTES, picture_pixels(picture).stride};
    if (turns[orientation].from_right) {
        walk.corner += (picture->width - 1) * walk.right;
        walk.right = -walk.right;
    }
    if (turns[orientation].from_bottom) {
        walk.corner += (picture->height - 1) * walk.down;
        walk.down = -walk.down;
    }
    if (transposed) {
        walk = (struct walk){walk.corner, walk.down, walk.right};
    }
    for (int32_t top = 0; top < upright.height; top += TILE) {
        for (int32_t left = 0; left < upright.width; left += TILE) {
            copy_tile(&upright, walk, left, top);
        }
    }
    upright.opaque = picture->opaque;
    picture_finish(picture);
    *picture = upright;
    return true;
}
