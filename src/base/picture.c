#include "base/picture.h"

#include "base/region.h"

/* One commit takes no more than half of the history, so that a slower reader can still catch up. */
enum {
    LONG_HISTORY = 2 * REGION_BOXES,
    SHORT_COMMIT_SIDE = 4
};

_Static_assert(2 * SHORT_COMMIT_SIDE * SHORT_COMMIT_SIDE <= SHORT_HISTORY, "two commits fit");

static pel_box recorded(const struct picture *picture, uint64_t version) {
    return picture->long_history ? picture->long_history[version % LONG_HISTORY]
                                 : picture->short_history[version % SHORT_HISTORY];
}

static void record(struct picture *picture, pel_box box) {
    if (picture->long_history) {
        picture->long_history[picture->version++ % LONG_HISTORY] = box;
    } else {
        picture->short_history[picture->version++ % SHORT_HISTORY] = box;
    }
}

/* What the short history has forgotten is taken to have been everything. */
static bool lengthen_history(struct picture *picture, struct heap *heap) {
    pel_box *history = pel_heap_allocate(heap, LONG_HISTORY * sizeof *history);
    for (uint64_t back = 1; history && back <= LONG_HISTORY; back++) {
        uint64_t version = picture->version - back;
        history[version % LONG_HISTORY] =
            back <= SHORT_HISTORY ? recorded(picture, version) : buffer_box(&picture->buffer);
    }
    picture->long_history = history;
    return history != NULL;
}

void pel_picture_finish(struct picture *picture, struct heap *heap) {
    pel_heap_release(heap, picture->long_history, LONG_HISTORY * sizeof(pel_box));
}

void pel_picture_damage(struct picture *picture, struct heap *heap, const pel_box *boxes,
                        size_t count) {
    pel_box whole = buffer_box(&picture->buffer);
    if (count == 0) {
        record(picture, whole);
        return;
    }
    struct region damage;
    damage.count = 0;
    for (size_t i = 0; i < count; i++) {
        pel_box box = box_intersect(boxes[i], whole);
        /* Overlaps do no harm here, so boxes are set against each other only if they do not fit. */
        if (count > REGION_BOXES) {
            pel_region_add(&damage, box);
        } else if (!box_empty(box)) {
            damage.boxes[damage.count++] = box;
        }
    }
    if (damage.count > SHORT_HISTORY / 2 && !picture->long_history &&
        !lengthen_history(picture, heap)) {
        pel_region_coarsen(&damage, BOX_NONE, SHORT_COMMIT_SIDE);
    }
    for (int i = 0; i < damage.count; i++) {
        record(picture, damage.boxes[i]);
    }
}

bool pel_picture_next_damage(const struct picture *picture, uint64_t *version, pel_box *box) {
    if (*version == picture->version) {
        return false;
    }
    if (picture->version - *version > (picture->long_history ? LONG_HISTORY : SHORT_HISTORY)) {
        *box = buffer_box(&picture->buffer);
        *version = picture->version;
    } else {
        *box = recorded(picture, (*version)++);
    }
    return true;
}
