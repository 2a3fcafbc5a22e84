/* The device's time for a frame, from timer queries that are believed only once they have proved
 * sane. */
#ifndef PEL_GLES_TIMER_H
#define PEL_GLES_TIMER_H

#include "gles/device.h"

enum {
    TIMER_QUERIES = 4
};

struct timer {
    uint32_t queries[TIMER_QUERIES];
    int64_t begun_at[TIMER_QUERIES];
    uint64_t begun, read; /* counts of queries */
    bool running;
    int32_t sane; /* results in a row */
    int64_t result, result_begun_at;
};

void pel_timer_init(struct timer *timer, const struct device *device);
void pel_timer_finish(struct timer *timer, const struct device *device);

/* Around a frame. They never wait for the device. `now` is on the renderer's clock. */
void pel_timer_begin(struct timer *timer, const struct device *device, int64_t now);
void pel_timer_end(struct timer *timer, const struct device *device);

/* That of a recent frame, or 0 if the queries are not to be believed or the caller is timing. */
int64_t pel_timer_result(const struct timer *timer);

#endif
