/* A finger that goes through the showcase, and leaves it as it found it. */
#ifndef DEMO_TOUR_H
#define DEMO_TOUR_H

#include "cli/show.h"

enum {
    TOUR_MS = 12800
};

/* Makes the disc that shows where the finger is. */
pel_status tour_add_finger(struct show *show, pel_node **out);

/* Sends the touches from `from_ns` up to `to_ns`, and moves the disc. The tour repeats. */
pel_status tour_play(struct show *show, pel_node *finger, int64_t from_ns, int64_t to_ns);

#endif
