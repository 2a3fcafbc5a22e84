#include "pacing.h"

#include "shared/clock.h"

#include <stdbool.h>

/* For a frame that is dearer than the last few, and for the driver. */
#define MARGIN (3 * NS_PER_MS / 2)
#define LEAST_SHARE 4 /* of the period, which even the cheapest frames get one part in */
#define GOOD_TIME (NS_PER_MS / 2) /* before the refresh, for a commit */
#define CAUTION_PER_MISS (2 * NS_PER_MS)
#define CAUTION_DECAY 4096 /* it loses one part in this many at each frame */
/* For so long after a present, the refreshes that follow it can be foreseen. */
#define FORESIGHT NS_PER_SECOND

/* Returns 0 if it is not known. */
static int64_t next_refresh(const struct pacing *pacing, int64_t now) {
    const int64_t since = now > pacing->last_present ? now - pacing->last_present : 0;
    if (pacing->period == 0 || since > FORESIGHT) {
        return 0;
    }
    return pacing->last_present + (since / pacing->period + 1) * pacing->period;
}

int64_t pacing_deadline(struct pacing *pacing, int64_t now) {
    if (pacing->waited_for) {
        return pacing->waited_for;
    }
    int64_t dearest = 0;
    for (size_t i = 0; i < PACING_FRAMES; i++) {
        dearest = pacing->costs[i] > dearest ? pacing->costs[i] : dearest;
    }
    const int64_t least = pacing->period / LEAST_SHARE;
    const int64_t lead = dearest + MARGIN > least ? dearest + MARGIN : least;
    const int64_t deadline = next_refresh(pacing, now) - lead - pacing->caution;
    pacing->waited_for = deadline > now ? deadline : 0;
    return deadline;
}

void pacing_skipped(struct pacing *pacing) {
    pacing->waited_for = 0;
}

void pacing_drawn(struct pacing *pacing, int64_t start, int64_t end) {
    /* A timer that rings late is part of the cost. */
    const int64_t due = pacing->waited_for ? pacing->waited_for : start;
    const int64_t refresh = next_refresh(pacing, due);
    pacing->costs[pacing->frames++ % PACING_FRAMES] = end - due;
    pacing->waited_for = 0;
    pacing->aim = end + GOOD_TIME + pacing->caution < refresh ? refresh : 0;
}

void pacing_presented(struct pacing *pacing, int64_t time, int64_t period) {
    const bool missed = pacing->aim && time - pacing->aim > period / 2;
    pacing->caution -= pacing->caution / CAUTION_DECAY;
    pacing->caution += missed ? CAUTION_PER_MISS : 0;
    pacing->aim = 0;
    pacing->last_present = time;
    pacing->period = period;
}
