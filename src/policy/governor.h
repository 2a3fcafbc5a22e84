/* The governor: a pure function from measured frames to a step on the ladder of quality.
 *
 * It steps down after two frames in a row that overrun, or a few near misses close together. It
 * learns what each step saved, and steps up when that says the step above would fit with room to
 * spare. A saving that was measured only on the way down may be a spike's, so it is checked once by
 * trying.
 *
 * A step that saved too little is futile. It is passed over in both directions, and what it would
 * give up is kept on the steps below it, until the load or the scene is no longer the same.
 */
#ifndef PEL_POLICY_GOVERNOR_H
#define PEL_POLICY_GOVERNOR_H

#include <stdbool.h>
#include <stdint.h>

enum {
    GOVERNOR_STEPS = 8
};

/* What has been learnt about one step. */
struct step_record {
    double saving; /* the cost of the step before it over its own; 0 if that is not known */
    bool futile;
    bool proven;      /* a try, or lasting strain, has borne the saving out */
    int32_t failures; /* of tries at the step above */
    /* The cost and the scene when it last overran, for which the steps below were judged */
    double overran_at;
    uint32_t overran_in;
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
    double above;     /* the cost at the step before, while this one's saving is measured; else 0 */
    bool trying;      /* it has just stepped up */
    bool doubting;    /* that was against what it has learnt, so no step counts as futile */
    uint32_t barred;  /* a bit for each step that cannot pay on this renderer, and is never tried */
    struct step_record steps[GOVERNOR_STEPS];
};

/* Whether what a step gives up is kept after all. */
static inline bool governor_spares(const struct governor *governor, int32_t step) {
    return (governor->barred >> step & 1) || (governor->steps[step].futile && !governor->doubting);
}

/* Takes the cost of a frame that was drawn at the current step. `scene` is any number that differs
 * between scenes in which different steps may pay. */
void pel_governor_measure(struct governor *governor, int64_t cost, uint32_t scene);

/* Nothing has changed for a while: back to full quality, keeping what was learnt. */
void pel_governor_rest(struct governor *governor);

#endif
