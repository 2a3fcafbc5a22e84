/* The governor: a pure function from measured frames to a step on the ladder of quality.
 *
 * It steps down after two frames in a row that overrun, or a few near misses close together. It
 * learns what each step saved, and steps up when that says the step above would fit with room to
 * spare. A saving that was measured only on the way down may be a spike's, so it is checked once by
 * trying.
 */
#ifndef PEL_POLICY_GOVERNOR_H
#define PEL_POLICY_GOVERNOR_H

#include <stdbool.h>
#include <stdint.h>

enum {
    GOVERNOR_STEPS = 6
};

/* Zero is a governor with no budget, at full quality. */
struct governor {
    int64_t budget;
    int32_t step;
    int32_t frames;   /* measured at this step */
    int32_t overruns; /* in a row */
    int32_t strain;   /* from recent near misses */
    int32_t calm;     /* frames in a row that fitted */
    double cost;      /* smoothed, at this step */
    double last;      /* of the frame before */
    double above;     /* the cost at the step above, if that is where it came from; else 0 */
    bool trying;      /* it has just stepped up */

    /* For each step: the cost of the one above over its own, or 0 if that is not known; and
     * whether a try, or lasting strain, has borne that out. */
    double saving[GOVERNOR_STEPS];
    bool proven[GOVERNOR_STEPS];
    int32_t failures[GOVERNOR_STEPS]; /* of tries at the step above */
};

/* Takes the cost of a frame that was drawn at the current step. */
void pel_governor_measure(struct governor *governor, int64_t cost);

/* Nothing has changed for a while: back to full quality, keeping what was learnt. */
void pel_governor_rest(struct governor *governor);

#endif
