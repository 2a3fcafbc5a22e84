/* A finger on a panel that is sampled, and shown, `hand_hertz` times a second. */
#ifndef TESTS_WIDGETS_HAND_H
#define TESTS_WIDGETS_HAND_H

#include "cases.h"

extern int hand_hertz;

struct hand {
    void *widget;
    void (*move)(struct hand *hand); /* to `point`, at `now_ns` */
    void (*frame)(struct hand *hand);
    int64_t now_ns;
    pel_point point;
};

/* In a straight line at an even speed. */
void hand_slide(struct hand *hand, float x, float y, double milliseconds);
void hand_wait(struct hand *hand, double milliseconds);

/* A deck of cards 1 to `count` on a 568x1232 panel, the hand's widget until it is destroyed. */
pel_deck *deck_under(struct hand *hand, int count);
pel_deck_state state_of(const pel_deck *deck);
pel_card card_of(const pel_deck *deck, pel_card_id id);

#endif
