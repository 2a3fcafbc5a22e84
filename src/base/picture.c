#include "base/picture.h"

#include "base/region.h"

enum {
    /* A commit with more boxes than this is coarsened. */
    MOST_RECORDED = 4096,
    COARSE_COMMIT_SIDE = 4
};

_Static_assert(2 * COARSE_COMMIT_SIDE * COARSE_COMMIT_SIDE <= SHORT_HISTORY, "two commits fit");

/* A power of two. */
static size_t history_length(const struct picture *picture) {
    return picture->long_history.data ? picture->long_history.size / sizeof(pel_box)
                                      : SHORT_HISTORY;
}

static pel_box *recorded(const struct picture *picture, uint64_t version) {
    pel_box *history =
        picture->long_history.data ? picture->long_history.data : (pel_box *)picture->short_history;
    return history + (version & (history_length(picture) - 1));
}

/* One commit takes no more than half of the history, so that a slower reader can still catch up.
 * Returns false if memory runs out. */
static bool make_room(struct picture *picture, struct heap *heap, size_t count) {
    size_t before = history_length(picture);
    size_t length = before;
    while (length < 2 * count) {
        length *= 4;
    }
    struct block history = {0};
    if (length == before || !pel_block_reserve(heap, &history, length * sizeof(pel_box))) {
        return length == before;
    }
    /* What the shorter history has forgotten is taken to have been everything. */
    for (uint64_t back = 1; back <= length; back++) {
        uint64_t version = picture->version - back;
        ((pel_box *)history.data)[version & (length - 1)] =
            back <= before ? *recorded(picture, version) : buffer_box(&picture->buffer);
    }
    pel_block_release(heap, &picture->long_history);
    picture->long_history = history;
    return true;
}

void pel_picture_finish(struct picture *picture, struct heap *heap) {
    pel_block_release(heap, &picture->long_history);
}

static void record(struct picture *picture, const pel_box *boxes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        pel_box box = buffer_damaged_by(&picture->buffer, boxes[i]);
        if (!box_empty(box)) {
            *recorded(picture, picture->version++) = box;
        }
    }
}

void pel_picture_damage(struct picture *picture, struct heap *heap, const pel_box *boxes,
                        size_t count) {
    if (count == 0) {
        *recorded(picture, picture->version++) = buffer_box(&picture->buffer);
        return;
    }
    if (count <= MOST_RECORDED && make_room(picture, heap, count)) {
        record(picture, boxes, count);
        return;
    }
    struct region damage;
    damage.count = 0;
    for (size_t i = 0; i < count; i++) {
        pel_region_add(&damage, box_intersect(boxes[i], buffer_box(&picture->buffer)));
    }
    if (count <= MOST_RECORDED || !make_room(picture, heap, (size_t)damage.count)) {
        pel_region_coarsen(&damage, BOX_NONE, COARSE_COMMIT_SIDE);
    }
    record(picture, damage.boxes, (size_t)damage.count);
}

bool pel_picture_next_damage(const struct picture *picture, uint64_t *version, pel_box *box) {
    if (*version == picture->version) {
        return false;
    }
    if (picture->version - *version > history_length(picture)) {
        *box = buffer_box(&picture->buffer);
        *version = picture->version;
    } else {
        *box = *recorded(picture, (*version)++);
    }
    return true;
}
