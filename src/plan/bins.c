#include "plan/bins.h"

/* Bins are 64, 256, 1024, 4096 or 16384 pixels a side. */
static int32_t class_bits(int size_class) {
    return 6 + 2 * size_class;
}

static int class_of(int32_t length) {
    int size_class = 0;
    while (length > 1 << class_bits(size_class)) {
        size_class++;
    }
    return size_class;
}

bool pel_bins_resize(struct bins *bins, struct heap *heap, const int32_t size[2]) {
    size_t columns = 0;
    size_t rows = 0;
    for (int size_class = 0; size_class < BIN_CLASSES; size_class++) {
        columns += (size_t)shift_up(size[0], class_bits(size_class));
        rows += (size_t)shift_up(size[1], class_bits(size_class));
    }
    if (!pel_block_grow(heap, &bins->memory, columns * rows * sizeof(struct resident *))) {
        return false;
    }
    struct resident **next = (struct resident **)bins->memory.data;
    for (int tall = 0; tall < BIN_CLASSES; tall++) {
        for (int wide = 0; wide < BIN_CLASSES; wide++) {
            struct bin_grid *grid = &bins->grids[tall][wide];
            *grid = (struct bin_grid){next, shift_up(size[0], class_bits(wide)), 0};
            next += (ptrdiff_t)grid->columns * shift_up(size[1], class_bits(tall));
        }
    }
    return true;
}

void pel_bins_add(struct bins *bins, struct resident *resident, pel_box box) {
    int wide = class_of(box_width(box));
    int tall = class_of(box_height(box));
    struct bin_grid *grid = &bins->grids[tall][wide];
    struct resident **bin = grid->bins + (ptrdiff_t)(box.y0 >> class_bits(tall)) * grid->columns +
                            (box.x0 >> class_bits(wide));
    *resident = (struct resident){box, *bin, bin};
    if (*bin) {
        (*bin)->place = &resident->next;
    }
    *bin = resident;
    grid->residents++;
}

void pel_bins_remove(struct bins *bins, struct resident *resident) {
    if (!resident->place) {
        return;
    }
    *resident->place = resident->next;
    if (resident->next) {
        resident->next->place = resident->place;
    }
    resident->place = NULL;
    bins->grids[class_of(box_height(resident->box))][class_of(box_width(resident->box))]
        .residents--;
}

static size_t search_grid(const struct bin_grid *grid, pel_box cells, pel_box box,
                          struct keyed *found) {
    size_t count = 0;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (int32_t x = cells.x0; x < cells.x1; x++) {
            for (struct resident *at = grid->bins[y * grid->columns + x]; at; at = at->next) {
                if (box_overlaps(at->box, box)) {
                    found[count++].value = at;
                }
            }
        }
    }
    return count;
}

size_t pel_bins_search(const struct bins *bins, pel_box box, struct keyed *found) {
    size_t count = 0;
    for (int tall = 0; tall < BIN_CLASSES; tall++) {
        for (int wide = 0; wide < BIN_CLASSES; wide++) {
            if (bins->grids[tall][wide].residents == 0) {
                continue;
            }
            int32_t x_bits = class_bits(wide);
            int32_t y_bits = class_bits(tall);
            pel_box cells = {max_int((box.x0 >> x_bits) - 1, 0), max_int((box.y0 >> y_bits) - 1, 0),
                             shift_up(box.x1, x_bits), shift_up(box.y1, y_bits)};
            count += search_grid(&bins->grids[tall][wide], cells, box, found + count);
        }
    }
    return count;
}
