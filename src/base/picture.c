#include "base/picture.h"

#include "base/region.h"

/* One commit takes no more of the history than this, so that a slower reader can still catch up. */
enum {
    BOXES_PER_COMMIT = PICTURE_HISTORY / 2
};

static void record(struct picture *picture, pel_box box) {
    picture->history[picture->version++ % PICTURE_HISTORY] = box;
}

void pel_picture_damage(struct picture *picture, const pel_box *boxes, size_t count) {
    pel_box whole = buffer_box(&picture->buffer);
    if (count == 0) {
        record(picture, whole);
        return;
    }
    pel_box kept[BOXES_PER_COMMIT];
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        pel_box box = box_intersect(boxes[i], whole);
        if (box_empty(box)) {
            continue;
        }
        if (used < BOXES_PER_COMMIT) {
            kept[used++] = box;
            continue;
        }
        size_t best = 0;
        for (size_t j = 1; j < used; j++) {
            best = box_join_waste(kept[j], box) < box_join_waste(kept[best], box) ? j : best;
        }
        kept[best] = box_union(kept[best], box);
    }
    for (size_t i = 0; i < used; i++) {
        record(picture, kept[i]);
    }
}

bool pel_picture_next_damage(const struct picture *picture, uint64_t *version, pel_box *box) {
    if (*version == picture->version) {
        return false;
    }
    if (picture->version - *version > PICTURE_HISTORY) {
        *box = buffer_box(&picture->buffer);
        *version = picture->version;
    } else {
        *box = picture->history[(*version)++ % PICTURE_HISTORY];
    }
    return true;
}
