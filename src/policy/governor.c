#include "policy/governor.h"

#include <float.h>

#include "base/number.h"

enum {
    OVERRUNS_TO_DROP = 2,
    /* A near miss is forgotten over this many frames that fit, and a few at once are a drop. */
    STRAIN_OF_A_MISS = 40,
    STRAIN_TO_DROP = 3 * STRAIN_OF_A_MISS,
    /* Frames that must fit before a step up: when it should fit, when that is in doubt, and when
     * it should not, since the scene may have changed in ways that the cost does not show. */
    CALM_WHEN_SURE = 8,
    CALM_WHEN_IN_DOUBT = 30,
    CALM_WHEN_UNLIKELY = 1800,
    MOST_FAILURES = 3,
    /* A try that lasts this long has succeeded. */
    TRY_FRAMES = 60,
    /* A step's saving goes by the quickest of its first frames, since noise only adds time. */
    JUDGED_FRAMES = 8,
    LAST_STEP = GOVERNOR_STEPS - 1
};

/* The share of the budget that a step should leave unused, to be worth going to. */
#define HEADROOM 0.15
#define PLAINLY_FITS 0.65
/* In budgets. A lone frame beyond this is a spike, which a step down would not cure. */
#define NEAR_MISS 1.25
#define SMOOTHING 0.25
#define GREATEST_SAVING 16.0
/* A step pays if it takes a tenth off the time. */
#define LEAST_SAVING (1 / 0.9)
/* Loads within this factor of each other are taken to be the same. */
#define SAME_LOAD 1.25

static void move_to(struct governor *governor, int32_t step, double above) {
    governor->above = above;
    governor->trying = step < governor->step;
    governor->step = step;
    governor->frames = 0;
    governor->overruns = 0;
    governor->strain = 0;
    governor->calm = 0;
}

/* The nearest step that is not futile, in a direction of 1 or -1. It is GOVERNOR_STEPS if none
 * below is. */
static int32_t next_step(const struct governor *governor, int32_t step, int32_t direction) {
    do {
        step += direction;
        assert(step >= 0);
    } while (step < GOVERNOR_STEPS && governor_spares(governor, step));
    return step;
}

static void forget_futility(struct governor *governor, int32_t first, int32_t end) {
    for (struct step_record *step = &governor->steps[first]; step < &governor->steps[end]; step++) {
        *step = step->futile ? (struct step_record){0} : *step;
    }
}

/* What was futile under another load, or in another scene, may pay now. */
static void note_overload(struct governor *governor, uint32_t scene) {
    struct step_record *here = &governor->steps[governor->step];
    if (scene != here->overran_in || governor->cost > here->overran_at * SAME_LOAD ||
        governor->cost * SAME_LOAD < here->overran_at) {
        here->overran_in = scene;
        here->overran_at = governor->cost;
        forget_futility(governor, governor->step + 1, GOVERNOR_STEPS);
    }
}

/* Leaves a step that has just been found to save too little, and that does not fit. */
static void pass_over(struct governor *governor) {
    governor->steps[governor->step].futile = true;
    int32_t below = next_step(governor, governor->step, 1);
    if (below < GOVERNOR_STEPS) {
        governor->steps[below].proven = false;
        move_to(governor, below, governor->above);
        return;
    }
    /* Nothing that is left would help, so nothing more is given up. */
    move_to(governor, next_step(governor, governor->step, -1), 0);
    governor->trying = false;
}

/* Goes down, past the steps that are known to be futile or not to be enough. */
static void drop(struct governor *governor, uint32_t scene) {
    bool tried = governor->trying;
    if (!tried) {
        note_overload(governor, scene);
    }
    governor->doubting = false;
    int32_t first = next_step(governor, governor->step, 1);
    if (first == GOVERNOR_STEPS) {
        return;
    }
    struct step_record *record = &governor->steps[first];
    record->proven = tried || governor->strain == STRAIN_TO_DROP;
    record->failures = min_int(record->failures + tried, MOST_FAILURES);
    int32_t step = first;
    double cost = governor->cost;
    while (!tried && next_step(governor, step, 1) < GOVERNOR_STEPS &&
           governor->steps[step].saving >= LEAST_SAVING) {
        cost /= governor->steps[step].saving;
        if (cost <= (double)governor->budget) {
            break;
        }
        step = next_step(governor, step, 1);
    }
    /* A step that was left for overrunning costs the budget at least, whatever its mean says. */
    double above = clamp_double(governor->cost, (double)governor->budget, DBL_MAX);
    move_to(governor, step, step == first ? above : 0);
}

static void relieve(struct governor *governor, uint32_t scene) {
    bool pays = governor->above == 0 || governor->steps[governor->step].saving >= LEAST_SAVING;
    if (pays) {
        drop(governor, scene);
    } else if (next_step(governor, governor->step, 1) < GOVERNOR_STEPS ||
               governor->frames >= JUDGED_FRAMES) {
        /* The last hope is not given up on the evidence of a spike. */
        pass_over(governor);
    }
}

/* Whether what has been learnt says that the step above would fit. */
static bool has_room(const struct governor *governor, double share) {
    double saving = governor->steps[governor->step].saving;
    return governor->cost * (saving > 0 ? saving : 1) <= (double)governor->budget * share;
}

static void climb(struct governor *governor) {
    if (governor->doubting) {
        forget_futility(governor, 0, GOVERNOR_STEPS);
    }
    governor->doubting = !has_room(governor, 1 - HEADROOM);
    move_to(governor, next_step(governor, governor->step, -1), 0);
}

static int32_t calm_needed(const struct governor *governor) {
    const struct step_record *here = &governor->steps[governor->step];
    if (has_room(governor, 1 - HEADROOM)) {
        /* Each try that failed makes the next wait longer, unless the load has plainly fallen. */
        return CALM_WHEN_SURE << (has_room(governor, PLAINLY_FITS) ? 0 : 2 * here->failures);
    }
    bool doubtful = !here->proven && governor->cost <= (double)governor->budget * (1 - HEADROOM);
    return doubtful ? CALM_WHEN_IN_DOUBT : CALM_WHEN_UNLIKELY;
}

/* The first frame at a step also pays for the change, or for a cold start, so it says nothing
 * unless it fits. */
static bool take_in(struct governor *governor, double cost) {
    bool over = cost > (double)governor->budget;
    if (governor->frames++ == 0 && over) {
        governor->cost = 0;
        return false;
    }
    bool first = governor->frames == 1 || governor->cost == 0;
    if (first) {
        governor->cost = cost;
    } else if (over && governor->overruns > 0) {
        governor->cost = cost < governor->last ? cost : governor->last;
    } else if (!over) {
        governor->cost += (cost - governor->cost) * SMOOTHING;
    }
    double *saving = &governor->steps[governor->step].saving;
    if (governor->above > 0 &&
        (first || (*saving < LEAST_SAVING && governor->frames <= JUDGED_FRAMES))) {
        *saving = clamp_double(governor->above / cost, first ? 1 : *saving, GREATEST_SAVING);
    }
    /* On the way down, one more overrun is evidence enough. */
    governor->overruns = over ? governor->overruns + 1 + (first && governor->above > 0) : 0;
    governor->calm = over ? governor->calm / 2 : governor->calm + 1;
    bool near_miss = over && cost < NEAR_MISS * (double)governor->budget;
    governor->strain =
        clamp_int(governor->strain + (near_miss ? STRAIN_OF_A_MISS : -1), 0, STRAIN_TO_DROP);
    governor->last = cost;
    return true;
}

void pel_governor_measure(struct governor *governor, int64_t cost, uint32_t scene) {
    /* A clock that stalls or runs backwards measures nothing. */
    if (governor->budget <= 0 || cost <= 0 || !take_in(governor, (double)cost)) {
        return;
    }
    governor->frames = min_int(governor->frames, TRY_FRAMES);
    governor->calm = min_int(governor->calm, CALM_WHEN_UNLIKELY);
    governor->overruns = min_int(governor->overruns, OVERRUNS_TO_DROP);
    if (governor->frames == TRY_FRAMES) {
        forget_futility(governor, 0, governor->doubting ? GOVERNOR_STEPS : 0);
        governor->trying = false;
        governor->doubting = false;
    }
    if (governor->overruns == OVERRUNS_TO_DROP || governor->strain == STRAIN_TO_DROP) {
        relieve(governor, scene);
    } else if (governor->step > 0 && governor->calm >= calm_needed(governor)) {
        climb(governor);
    }
}

void pel_governor_rest(struct governor *governor) {
    move_to(governor, 0, 0);
    governor->trying = false;
    governor->doubting = false;
}
