#include "pacing.h"

#include "shared/clock.h"

/* A timer rings up to a millisecond late, and a driver needs the buffer before the refresh. */
#define MARGIN (5 * NS_PER_MS / 2)
#define CAUTION_PER_MISS NS_PER_MS
#define CAUTION_DECAY 64 /* it loses one part in this many at each frame */

int64_t pacing_deadline(const struct pacing *pacing) {
    int64_t dearest = 0;
    for (size_t i = 0; i < PACING_FRAMES; i++) {
        dearest = pacing->costs[i] > dearest ? pacing->costs[i] : dearest;
    }
    return pacing->next_refresh - dearest - MARGIN - pacing->caution;
}

void pacing_drawn(struct pacing *pacing, int64_t start, int64_t end) {
    pacing->costs[pacing->frames++ % PACING_FRAMES] = end - start;
    pacing->aim = start < pacing->next_refresh - NS_PER_MS ? pacing->next_refresh : 0;
}

void pacing_presented(struct pacing *pacing, int64_t time, int64_t period) {
    const int64_t lateness = time - pacing->aim;
    pacing->caution -= pacing->caution / CAUTION_DECAY;
    if (lateness > period / 2 && lateness < period * 3 / 2 && pacing->caution < period) {
        pacing->caution += CAUTION_PER_MISS;
    }
    pacing->aim = 0;
    pacing->next_refresh = time + period;
}
