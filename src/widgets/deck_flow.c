/* The shape of the cover-flow. Lengths are shares of a card's width. */
#include <math.h>

#include "base/number.h"
#include "widgets/deck.h"

/* A card in a stack is tilted by so many degrees, and pushed back so far that even its near edge is
 * behind the middle card. So no card is ever drawn taller than its rect. */
#define STACK_TILT 55
#define STACK_DEPTH 0.5
#define VIEWER_DISTANCE 2.5

/* How far from the middle two cards are as they trade places in the paint order. That is enough for
 * them not to overlap, however far the deck has opened, so the trade cannot be seen. */
#define PASSING_OFFSET 0.37

/* From 0 in the middle to 1 in a stack, which a card joins without a jolt. */
static double stacked_share(double slots) {
    double left = fmax(1 - fabs(slots), 0);
    return 1 - left * left;
}

/* How far a card moves on its way into a stack, beyond the step that it would take within one. */
static double clearance(const pel_deck_options *options) {
    return (PASSING_OFFSET - options->stack_step / 2.0) / stacked_share(0.5);
}

double pel_flow_offset(const pel_deck_options *options, double slots) {
    return slots * options->stack_step + copysign(clearance(options) * stacked_share(slots), slots);
}

double pel_flow_pitch(const pel_deck_options *options) {
    return options->stack_step + 2 * clearance(options);
}

struct matrix pel_flow_turn(double slots, double openness, double width) {
    double share = stacked_share(slots) * openness;
    double sine = 0;
    double cosine = 0;
    pel_sin_cos(copysign(STACK_TILT * share, slots), &sine, &cosine);
    return (struct matrix){{cosine, 0, 0, 0, 1, 0, -sine / (VIEWER_DISTANCE * width), 0,
                            1 + STACK_DEPTH * share / VIEWER_DISTANCE}};
}
