/* A watch: a photograph for a dial, stroked marks, an arc of the seconds and three turning hands.
 */
#ifndef DEMO_WATCH_H
#define DEMO_WATCH_H

#include "kit.h"

enum {
    WATCH_SIDE = 466,
    DIAL_SIDE = 398,
    HAND_COUNT = 3
};

struct watch {
    struct kit *kit;
    pel_node *body;
    pel_node *photo, *last_photo; /* the first fades in over the second */
    pel_node *hands[HAND_COUNT];
    pel_path *arc;
};

/* `corner` is where its square lies in the parent. */
void watch_init(struct watch *watch, struct kit *kit, pel_node *parent, pel_point corner);

/* `fade` runs from 0, which shows `last`, to 1. */
void watch_set_photo(struct watch *watch, pel_image *last, pel_image *image, float fade);

/* The hour and minute hands show `minutes` since noon. The second hand and the arc show `seconds`,
 * so that winding the first two does not spin them. */
void watch_set_time(struct watch *watch, double minutes, double seconds);

#endif
