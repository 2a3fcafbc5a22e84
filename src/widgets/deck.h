/* The deck's insides. Its mode is never stored: it follows from the gesture and the springs. */
#ifndef PEL_WIDGETS_DECK_H
#define PEL_WIDGETS_DECK_H

#include <pellucid/deck.h>

#include "base/heap.h"
#include "base/matrix.h"
#include "widgets/finger.h"
#include "widgets/motion.h"

enum {
    NO_CARD = -1,
    MOST_OFFERS = 32
};

struct card {
    pel_card_id id;
    struct motion shift; /* in slots from its own, while a gap closes */
    struct motion lift;  /* upward */
    bool close_requested;
    bool thrown;
    int64_t return_ns;
};

enum gesture {
    GESTURE_NONE,
    GESTURE_EDGE,  /* within the slop, and still the client's */
    GESTURE_PRESS, /* within the slop, in the deck */
    GESTURE_ENTER,
    GESTURE_SWITCH,
    GESTURE_SLIDE,
    GESTURE_LIFT
};

struct grip {
    enum gesture gesture;
    struct finger finger;
    pel_card_id card; /* under the finger when it came down */
    bool caught;      /* it stopped something, so it is no tap */
    double start;     /* the position or lift that the finger's travel is added to */
    float highest;    /* the least y so far */
};

/* A touch that is down. */
struct offer {
    int32_t touch;
    bool taken;
};

struct pel_deck {
    struct heap heap;
    pel_deck_options options;
    int64_t now_ns;
    bool reduced_motion;
    bool changed; /* since the last update */
    bool open;    /* where it is heading */
    bool focused;
    int32_t count, current;
    pel_card_id entered_from;
    struct motion scale;
    struct motion position; /* the slot in the middle of the panel */
    struct motion pan_x, pan_y;
    struct grip grip;
    struct offer offers[MOST_OFFERS]; /* the oldest first */
    int32_t offer_count;
    struct card cards[];
};

static inline double deck_value(const pel_deck *deck, const struct motion *motion) {
    return pel_motion_at(motion, deck->now_ns).value;
}

/* deck_flow.c. `slots` is how many places a card is to the right of the panel's middle. */

/* From the panel's middle to the card's, in card widths. */
double pel_flow_offset(const pel_deck_options *options, double slots);

/* How fast that offset grows in the middle, in card widths for each slot. */
double pel_flow_pitch(const pel_deck_options *options);

/* Tilts a card of this width about its middle, and pushes it back. */
struct matrix pel_flow_turn(double slots, double openness, double width);

/* deck_layout.c */

/* The travel of a finger that slides the deck by one card, at the present scale. */
double pel_deck_pitch(const pel_deck *deck);

/* The frontmost card that is drawn at this point and not thrown, or NO_CARD. */
int32_t pel_deck_card_at(const pel_deck *deck, pel_point point);

/* Whether the scale, position and pan have all arrived. */
bool pel_deck_view_arrived(const pel_deck *deck);

/* deck_moves.c */

int32_t pel_deck_find(const pel_deck *deck, pel_card_id id);
int32_t pel_deck_nearest(const pel_deck *deck, double position);

/* Moves the clock on, for a call that may change something. */
void pel_deck_advance(pel_deck *deck, int64_t time_ns);

/* `unit` is how many logical units 1 of the motion's value is worth. */
struct tuning pel_deck_tuning(const pel_deck *deck, float duration_ms, double unit);

/* Gives a motion the speed of the finger that held it; the next move keeps that speed. */
void pel_deck_let_go(const pel_deck *deck, struct motion *motion, double speed);

/* Heads for the open deck, or for the full panel, with this card in the middle. */
void pel_deck_open_on(pel_deck *deck, int32_t index);
void pel_deck_fill_with(pel_deck *deck, int32_t index);

void pel_deck_throw(pel_deck *deck, struct card *card);
void pel_deck_drop(const pel_deck *deck, struct card *card, int64_t time_ns);

/* Ends the gesture, if there is one, without its effect. */
void pel_deck_interrupt(pel_deck *deck);

void pel_deck_finish_motions(pel_deck *deck);

#endif
