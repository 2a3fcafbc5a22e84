/* EXIF's orientation: how a camera was held, and so how its rows are to be turned. */
#include "decode.h"

#include <string.h>

enum {
    /* Squares of this side stay in the cache while they are read down their columns. */
    TILE = 32,
};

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
