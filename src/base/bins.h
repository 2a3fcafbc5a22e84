/* An index that finds the things that touch a box.
 *
 * Things are classed by width and by height, and each class has a grid whose cells are at least as
 * large as its things. A thing is filed under one cell only, that of its top-left corner, so a
 * search looks one cell further up and to the left. Cells are hashed into bins, so the grids have
 * no edges, and memory follows the number of things. Moving a thing allocates nothing.
 */
#ifndef PEL_BASE_BINS_H
#define PEL_BASE_BINS_H

#include "base/box.h"
#include "base/heap.h"

enum {
    FEWEST_BINS = 8
};

/* It lives inside the thing. One that is all zero is in no bin. */
struct bin_entry {
    pel_box box; /* within BOX_ALL */
    struct bin_entry *next, **place;
};

/* An empty index is all zero. It must not move while it holds entries. */
struct bins {
    struct bin_entry *few[FEWEST_BINS]; /* the bins, until `table` has more */
    struct block table;
    uint64_t classes; /* a bit for each that may have entries */
};

/* Takes every entry out, and frees the table. */
void pel_bins_finish(struct bins *bins, struct heap *heap);

/* Suits the number of bins to that of the entries. If memory runs out, searches are only slower. */
void pel_bins_fit(struct bins *bins, struct heap *heap, size_t entries);

/* Files an entry that is in no bin under its box, unless that is empty. */
void pel_bins_add(struct bins *bins, struct bin_entry *entry);

/* Does nothing to an entry that is in no bin. */
void pel_bins_remove(struct bin_entry *entry);

/* Returns false to end the search. It must not add or remove entries. */
typedef bool (*bin_visitor)(void *data, struct bin_entry *entry);

/* Visits each entry that overlaps a box, once and in no order. Returns false if it was ended. */
bool pel_bins_search(const struct bins *bins, pel_box box, bin_visitor visit, void *data);

#endif
