#include "base/damage.h"

#include "base/region.h"

enum {
    USUAL_BOXES = 32,
    /* Many boxes are made disjoint in strips of rows, about this many at a time. */
    BOXES_PER_STRIP = 64,
    MOST_STRIPS = 64,
    /* To draw one more box takes about as long as to draw this many more pixels. */
    BOX_COST = 1024
};

static pel_box *boxes_of(struct damage *damage) {
    return damage->memory.data ? damage->memory.data : &damage->lone;
}

static pel_box bounds_of(const pel_box *boxes, size_t count) {
    pel_box bounds = BOX_NONE;
    for (size_t i = 0; i < count; i++) {
        bounds = box_union(bounds, boxes[i]);
    }
    return bounds;
}

/* Returns false if memory runs out. */
static bool make_room(struct damage *damage, size_t count) {
    bool had_memory = damage->memory.data != NULL;
    if (!pel_block_grow(damage->heap, &damage->memory, count * sizeof(pel_box))) {
        return count == 1;
    }
    if (!had_memory) {
        *boxes_of(damage) = damage->lone;
    }
    return true;
}

void pel_damage_reserve(struct damage *damage) {
    (void)make_room(damage, 1);
}

void pel_damage_reserve_for(struct damage *damage, size_t count) {
    if (count > 1) {
        (void)make_room(damage, count);
    }
}

void pel_damage_trim(struct damage *damage) {
    if (damage->count > USUAL_BOXES) {
        *boxes_of(damage) = bounds_of(boxes_of(damage), damage->count);
        damage->count = 1;
    }
    pel_block_shrink(damage->heap, &damage->memory, damage->count * sizeof(pel_box));
}

void pel_damage_finish(struct damage *damage) {
    pel_block_release(damage->heap, &damage->memory);
    damage->count = 0;
}

void pel_damage_add(struct damage *damage, pel_box box) {
    if (box_empty(box)) {
        return;
    }
    if (damage->count == 0 || make_room(damage, damage->count + 1)) {
        boxes_of(damage)[damage->count++] = box;
        return;
    }
    pel_box *last = &boxes_of(damage)[damage->count - 1];
    *last = box_union(*last, box);
}

void pel_damage_add_all(struct damage *damage, const struct damage *other) {
    for (size_t i = 0; i < other->count; i++) {
        pel_damage_add(damage, damage_boxes(other)[i]);
    }
}

bool pel_damage_copy(struct damage *damage, const struct damage *other) {
    pel_damage_reserve_for(damage, other->count);
    return pel_damage_copy_in_place(damage, other);
}

bool pel_damage_copy_in_place(struct damage *damage, const struct damage *other) {
    const pel_box *boxes = damage_boxes(other);
    if (other->count < 2 || other->count * sizeof *boxes <= damage->memory.size) {
        memcpy(boxes_of(damage), boxes, other->count * sizeof *boxes);
        damage->count = other->count;
        return true;
    }
    *boxes_of(damage) = bounds_of(boxes, other->count);
    damage->count = 1;
    return false;
}

void pel_damage_transform(struct damage *damage, pel_transform transform, int32_t width,
                          int32_t height) {
    for (size_t i = 0; i < damage->count; i++) {
        boxes_of(damage)[i] = pel_box_transform(boxes_of(damage)[i], transform, width, height);
    }
}

/* What some boxes hold of a strip. */
static void gather_strip(const pel_box *boxes, size_t count, pel_box strip, struct region *region) {
    pel_box bounds = BOX_NONE;
    int64_t cost = 0;
    region->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (boxes[i].y0 < strip.y1 && boxes[i].y1 > strip.y0) {
            pel_box part = box_intersect(boxes[i], strip);
            bounds = box_union(bounds, part);
            cost += box_area(part) + BOX_COST;
            pel_region_add(region, part);
        }
    }
    if (count > REGION_BOXES && cost > box_area(bounds)) {
        region_set(region, bounds);
    }
}

/* The indices of some boxes that end on the last row of a strip. */
struct open_ends {
    int count;
    uint32_t indices[BOXES_PER_STRIP];
};

/* Writes a strip's boxes from `end` on, and returns the new end. One that goes on from a box of the
 * strip above is joined to it again. */
static size_t append_strip(pel_box *boxes, size_t end, const struct region *region, pel_box strip,
                           struct open_ends *above) {
    struct open_ends own = {.count = 0};
    for (int i = 0; i < region->count; i++) {
        pel_box box = region->boxes[i];
        size_t index = end;
        for (int j = 0; j < above->count && box.y0 == strip.y0; j++) {
            const pel_box *upper = &boxes[above->indices[j]];
            index = upper->x0 == box.x0 && upper->x1 == box.x1 ? above->indices[j] : index;
        }
        box.y0 = index < end ? boxes[index].y0 : box.y0;
        boxes[index] = box;
        end += index == end;
        if (box.y1 == strip.y1 && own.count < BOXES_PER_STRIP) {
            own.indices[own.count++] = (uint32_t)index;
        }
    }
    *above = own;
    return end;
}

void pel_damage_make_disjoint(struct damage *damage) {
    size_t given = damage->count;
    if (given < 2) {
        return;
    }
    pel_box bounds = bounds_of(boxes_of(damage), given);
    int32_t strips =
        given <= REGION_BOXES ? 1 : (int32_t)min_size(given / BOXES_PER_STRIP, MOST_STRIPS);
    struct chunks rows =
        chunks_of(bounds, box_width(bounds), (box_height(bounds) - 1) / strips + 1);
    /* The results go after the boxes that were given, unless one strip has read them all. */
    size_t first = strips > 1 ? given : 0;
    size_t end = first;
    struct open_ends open_ends = {.count = 0};
    while (chunks_next(&rows)) {
        struct region region;
        gather_strip(boxes_of(damage), given, rows.box, &region);
        if (!make_room(damage, end + (size_t)region.count)) {
            *boxes_of(damage) = bounds;
            damage->count = 1;
            return;
        }
        end = append_strip(boxes_of(damage), end, &region, rows.box, &open_ends);
    }
    damage->count = end - first;
    memmove(boxes_of(damage), boxes_of(damage) + first, damage->count * sizeof(pel_box));
}

int64_t pel_damage_area(const struct damage *damage) {
    int64_t area = 0;
    for (size_t i = 0; i < damage->count; i++) {
        area += box_area(damage_boxes(damage)[i]);
    }
    return area;
}
