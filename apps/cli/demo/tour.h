/* A finger that goes through the showcase, and leaves it as it found it. */
#ifndef DEMO_TOUR_H
#define DEMO_TOUR_H

#include "cli/show.h"

struct tour {
    const struct gesture *gestures;
    size_t count;
    int duration_ms;
};

/* The first visits four pages. The second makes the same gestures on the deck and the covers each
 * time. */
extern const struct tour whole_tour, steady_tour;

/* A tour under way. Times are from its start, which is `start_ns` on the show's clock. */
struct guide {
    struct show *show;
    pel_node *disc; /* shows where the finger is */
    const struct tour *tour;
    int64_t start_ns;
    int sent_ms;
};

pel_status guide_init(struct guide *guide, struct show *show);

/* Starts this tour at the end of the last. */
void guide_start(struct guide *guide, const struct tour *tour);

/* Sends the touches up to this time, and moves the disc. */
pel_status guide_advance(struct guide *guide, double time_ms);

#endif
