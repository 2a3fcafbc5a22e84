#include "base/bins.h"

enum {
    /* Along each axis, cells are 64 units long, or 256, 1024 and so on. The last holds anything. */
    AXIS_CLASSES = 8,
    /* Up to this many bins, there are two for each entry. Past it the entries mostly share cells,
     * so that more bins would shorten few chains. */
    AMPLE_BINS = 8192,
    MOST_ENTRIES_PER_BIN = 4,
    /* So many entries do without a table. */
    FEW_ENTRIES = 32
};

static int32_t cell_bits(int axis_class) {
    return axis_class == AXIS_CLASSES - 1 ? 30 : 6 + 2 * axis_class;
}

static int axis_class_of(int32_t length) {
    int axis_class = 0;
    while (length > 1 << cell_bits(axis_class)) {
        axis_class++;
    }
    return axis_class;
}

struct cell {
    int size_class;
    int32_t x, y;
};

static struct cell cell_of(pel_box box) {
    int wide = axis_class_of(box_width(box));
    int tall = axis_class_of(box_height(box));
    return (struct cell){tall * AXIS_CLASSES + wide, box.x0 >> cell_bits(wide),
                         box.y0 >> cell_bits(tall)};
}

/* A power of two. */
static size_t bin_count(const struct bins *bins) {
    return bins->table.data ? bins->table.size / sizeof(struct bin_entry *) : FEWEST_BINS;
}

static struct bin_entry **first_bin(const struct bins *bins) {
    return bins->table.data ? (struct bin_entry **)bins->table.data
                            : (struct bin_entry **)bins->few;
}

/* Neighbours along a row lie in neighbouring bins. */
static size_t hash_of(struct cell cell) {
    return (uint32_t)cell.x +
           (((uint32_t)cell.y * 64 + (uint32_t)cell.size_class) * 0x9e3779b1U >> 12);
}

void pel_bins_add(struct bins *bins, struct bin_entry *entry) {
    if (box_empty(entry->box)) {
        return;
    }
    struct cell cell = cell_of(entry->box);
    entry->place = first_bin(bins) + (hash_of(cell) & (bin_count(bins) - 1));
    entry->next = *entry->place;
    if (entry->next) {
        entry->next->place = &entry->next;
    }
    *entry->place = entry;
    bins->classes |= (uint64_t)1 << cell.size_class;
}

void pel_bins_remove(struct bin_entry *entry) {
    if (!entry->place) {
        return;
    }
    *entry->place = entry->next;
    if (entry->next) {
        entry->next->place = entry->place;
    }
    entry->place = NULL;
}

/* Empties the bins, and returns their entries as one chain. */
static struct bin_entry *take_all(struct bins *bins) {
    struct bin_entry *chain = NULL;
    for (size_t i = 0; i < bin_count(bins); i++) {
        for (struct bin_entry *entry; (entry = first_bin(bins)[i]);) {
            pel_bins_remove(entry);
            entry->next = chain;
            chain = entry;
        }
    }
    bins->classes = 0;
    return chain;
}

void pel_bins_finish(struct bins *bins, struct heap *heap) {
    take_all(bins);
    pel_block_release(heap, &bins->table);
}

void pel_bins_fit(struct bins *bins, struct heap *heap, size_t entries) {
    const size_t least_table = 128;
    size_t wanted = entries <= FEW_ENTRIES ? 0
                                           : max_size(min_size(2 * entries, AMPLE_BINS),
                                                      entries / MOST_ENTRIES_PER_BIN);
    size_t count = bin_count(bins);
    if (wanted <= count && (count <= least_table || wanted >= count / 16)) {
        return;
    }
    for (count = least_table; count < wanted;) {
        count *= 2;
    }
    struct block table = {0};
    if (!pel_block_reserve(heap, &table, count * sizeof(struct bin_entry *))) {
        return;
    }
    struct bin_entry *chain = take_all(bins);
    pel_block_release(heap, &bins->table);
    bins->table = table;
    memset(table.data, 0, table.size);
    while (chain) {
        struct bin_entry *entry = chain;
        chain = entry->next;
        pel_bins_add(bins, entry);
    }
}

/* The cells of one class whose things may touch a box. */
static pel_box cells_near(int size_class, pel_box box) {
    int32_t x_bits = cell_bits(size_class % AXIS_CLASSES);
    int32_t y_bits = cell_bits(size_class / AXIS_CLASSES);
    return (pel_box){(box.x0 >> x_bits) - 1, (box.y0 >> y_bits) - 1, shift_up(box.x1, x_bits),
                     shift_up(box.y1, y_bits)};
}

static bool search_every_bin(const struct bins *bins, pel_box box, bin_visitor visit, void *data) {
    struct bin_entry *const *bin = first_bin(bins);
    for (size_t i = bin_count(bins); i > 0; i--, bin++) {
        for (struct bin_entry *at = *bin; at; at = at->next) {
            if (box_overlaps(at->box, box) && !visit(data, at)) {
                return false;
            }
        }
    }
    return true;
}

/* Cells share bins, so an entry counts only when its own cell is searched. */
static bool is_filed_under(pel_box box, struct cell cell) {
    struct cell own = cell_of(box);
    return own.size_class == cell.size_class && own.x == cell.x && own.y == cell.y;
}

static bool search_class(const struct bins *bins, int size_class, pel_box box, bin_visitor visit,
                         void *data) {
    pel_box cells = cells_near(size_class, box);
    struct bin_entry *const *table = first_bin(bins);
    size_t mask = bin_count(bins) - 1;
    for (struct cell cell = {size_class, .y = cells.y0}; cell.y < cells.y1; cell.y++) {
        for (cell.x = cells.x0; cell.x < cells.x1; cell.x++) {
            for (struct bin_entry *at = table[hash_of(cell) & mask]; at; at = at->next) {
                if (box_overlaps(at->box, box) && is_filed_under(at->box, cell) &&
                    !visit(data, at)) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool pel_bins_search(const struct bins *bins, pel_box box, bin_visitor visit, void *data) {
    if (!bins->table.data || box_empty(box)) {
        return box_empty(box) || search_every_bin(bins, box, visit, data);
    }
    int classes[AXIS_CLASSES * AXIS_CLASSES];
    int count = 0;
    int64_t cells = 0;
    int size_class = 0;
    for (uint64_t bits = bins->classes; bits != 0; bits >>= 1, size_class++) {
        if (bits & 1) {
            classes[count++] = size_class;
            cells += box_area(cells_near(size_class, box));
        }
    }
    if (cells >= (int64_t)bin_count(bins)) {
        return search_every_bin(bins, box, visit, data);
    }
    for (int i = 0; i < count; i++) {
        if (!search_class(bins, classes[i], box, visit, data)) {
            return false;
        }
    }
    return true;
}
