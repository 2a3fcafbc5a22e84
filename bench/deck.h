/* The deck: a wallpaper, and three rounded cards that change their scale or slide every frame. The
 * middle card's neighbours run off the screen. Source 0 is the wallpaper. */
#ifndef BENCH_DECK_H
#define BENCH_DECK_H

#include "workload.h"

enum {
    CARDS = 3,
    MAX_PARTS = 3
};

/* A card is one surface, or three from top to bottom. Part i is the source's rows from
 * source_edges[i] to source_edges[i + 1], shown between the screen's rows of `edges`. */
struct deck {
    float scale;
    int radius, parts;
    int source_edges[MAX_PARTS + 1], edges[MAX_PARTS + 1];
    pel_box cards[CARDS];
    pel_box patch; /* of each source, which its client repaints during a drag */
};

struct deck deck_at(const struct settings *settings, int frame);

/* The float reference. */
struct model deck_ideal(const struct settings *settings, const pel_pixels *sources, int frame);

#define DECK_SOURCES                                                                               \
    .source_count = 1 + CARDS, .text_shares = {0, 0.5F, 0.5F, 0.5F}, .ideal = deck_ideal

/* How much of the pixel (x, y) a rounded box covers. */
float deck_coverage(pel_box box, int radius, int x, int y);

#endif
