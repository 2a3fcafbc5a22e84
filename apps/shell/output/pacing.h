/* When to draw. The later a frame begins before its refresh, the fresher the input that it shows.
 */
#ifndef SHELL_OUTPUT_PACING_H
#define SHELL_OUTPUT_PACING_H

#include <stddef.h>
#include <stdint.h>

enum {
    PACING_FRAMES = 16
};

/* All zeros draws at once. */
struct pacing {
    int64_t next_refresh; /* the one after the last present */
    int64_t costs[PACING_FRAMES];
    size_t frames;
    int64_t caution; /* added time, which grows with each refresh that was missed by waiting */
    int64_t aim;     /* the refresh that the frame in flight waited for, or 0 */
};

/* The latest time at which a frame like the last few can begin and still make the next refresh. */
int64_t pacing_deadline(const struct pacing *pacing);

/* With the times at which a frame began and was committed. */
void pacing_drawn(struct pacing *pacing, int64_t start, int64_t end);
void pacing_presented(struct pacing *pacing, int64_t time, int64_t period);

#endif
