/* When to draw: the later a frame begins before its refresh, the fresher is the input in it. */
#ifndef SHELL_OUTPUT_PACING_H
#define SHELL_OUTPUT_PACING_H

#include <stddef.h>
#include <stdint.h>

enum {
    PACING_FRAMES = 16
};

/* All zeros draws at once. */
struct pacing {
    int64_t last_present, period;
    int64_t costs[PACING_FRAMES];
    size_t frames;
    int64_t caution;    /* added time, which grows with each refresh that a punctual frame missed */
    int64_t waited_for; /* the deadline of a frame that has been put off, or 0 */
    int64_t aim;        /* the refresh that the frame in flight was in good time for, or 0 */
};

/* The latest time at which a frame like the last few can begin and still make the next refresh.
 * It may have passed. One that lies ahead holds until pacing_drawn or pacing_skipped. */
int64_t pacing_deadline(struct pacing *pacing, int64_t now);
/* Gives the deadline up: there was nothing to draw, or the frame cannot wait. */
void pacing_skipped(struct pacing *pacing);

/* With the times at which a frame began and was committed. */
void pacing_drawn(struct pacing *pacing, int64_t start, int64_t end);
void pacing_presented(struct pacing *pacing, int64_t time, int64_t period);

#endif
