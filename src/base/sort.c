#include "base/sort.h"

/* Shell sort, with Ciura's gaps: on the short lists of most frames it is an insertion sort. */
void pel_sort(struct keyed *entries, size_t count) {
    static const size_t gaps[] = {90000, 40000, 17961, 7983, 3548, 1577, 701,
                                  301,   132,   57,    23,   10,   4,    1};
    for (size_t pass = 0; pass < sizeof gaps / sizeof *gaps; pass++) {
        size_t gap = gaps[pass];
        for (size_t i = gap; i < count; i++) {
            struct keyed entry = entries[i];
            size_t place = i;
            for (; place >= gap && entries[place - gap].key > entry.key; place -= gap) {
                entries[place] = entries[place - gap];
            }
            entries[place] = entry;
        }
    }
}
