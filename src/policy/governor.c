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
    TRY_FRAMES = 60
};

/* The share of the budget that a step should leave unused, to be worth going to. */
#define HEADROOM 0.15
#define PLAINLY_FITS 0.65
/* In budgets. A lone frame beyond this is a spike, which a step down would not cure. */
#define NEAR_MISS 1.25
#define SMOOTHING 0.25
#define GREATEST_SAVING 16.0

static void move_to(struct governor *governor, int32_t step) {
    /* A step that was left for overrunning costs the budget at least, whatever its mean says. */
    double cost = clamp_double(governor->cost, (double)governor->budget, DBL_MAX);
    governor->above = step == governor->step + 1 ? cost : 0;
    governor->trying = step < governor->step;
    governor->step = step;
    governor->frames = 0;
    governor->overruns = 0;
    governor->strain = 0;
    governor->calm = 0;
}

/* Passes over the steps that are known not to be enough. */
static void drop(struct governor *governor) {
    int32_t step = governor->step + 1;
    governor->proven[step] = governor->trying || governor->strain == STRAIN_TO_DROP;
    governor->failures[step] = min_int(governor->failures[step] + governor->trying, MOST_FAILURES);
    double cost = governor->cost;
    while (!governor->trying && step < GOVERNOR_STEPS - 1 && governor->saving[step] > 0) {
        cost /= governor->saving[step];
        if (cost <= (double)governor->budget) {
            break;
        }
        step++;
    }
    move_to(governor, step);
}

static int32_t calm_needed(const struct governor *governor) {
    double saving = governor->saving[governor->step];
    double room = (double)governor->budget * (1 - HEADROOM);
    double expected = governor->cost * (saving > 0 ? saving : 1);
    if (expected <= room) {
        /* Each try that failed makes the next wait longer, unless the load has plainly fallen. */
        bool plainly = expected <= (double)governor->budget * PLAINLY_FITS;
        return CALM_WHEN_SURE << (plainly ? 0 : 2 * governor->failures[governor->step]);
    }
    bool doubtful = !governor->proven[governor->step] && governor->cost <= room;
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
    if (first && governor->above > 0) {
        governor->saving[governor->step] = clamp_double(governor->above / cost, 1, GREATEST_SAVING);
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

void pel_governor_measure(struct governor *governor, int64_t cost) {
    /* A clock that stalls or runs backwards measures nothing. */
    if (governor->budget <= 0 || cost <= 0 || !take_in(governor, (double)cost)) {
        return;
    }
    governor->frames = min_int(governor->frames, TRY_FRAMES);
    governor->calm = min_int(governor->calm, CALM_WHEN_UNLIKELY);
    governor->overruns = min_int(governor->overruns, OVERRUNS_TO_DROP);
    governor->trying = governor->trying && governor->frames < TRY_FRAMES;
    bool overloaded = governor->overruns == OVERRUNS_TO_DROP || governor->strain == STRAIN_TO_DROP;
    if (overloaded && governor->step < GOVERNOR_STEPS - 1) {
        drop(governor);
    } else if (governor->step > 0 && governor->calm >= calm_needed(governor)) {
        move_to(governor, governor->step - 1);
    }
}

void pel_governor_rest(struct governor *governor) {
    move_to(governor, 0);
    governor->trying = false;
}
