#include "gles/timer.h"

enum {
    SANE_TO_BELIEVE = 8,
    LEAST_NS = 1000
};

/* Software renderers answer queries, but with the time that it took to queue the work. */
void pel_timer_init(struct timer *timer, const struct device *device) {
    if ((device->gl.extras & EXTRA_TIMERS) && !device->software) {
        device->gl.GenQueries(TIMER_QUERIES, timer->queries);
    }
}

void pel_timer_finish(struct timer *timer, const struct device *device) {
    if (timer->queries[0]) {
        device->gl.DeleteQueries(TIMER_QUERIES, timer->queries);
    }
}

static void read_results(struct timer *timer, const struct gl *gl, int64_t now) {
    int disjoint = 0;
    gl->GetIntegerv(GL_GPU_DISJOINT, &disjoint);
    /* The device's clock has jumped, and all that is pending is void. */
    timer->read = disjoint ? timer->begun : timer->read;
    for (; timer->read < timer->begun; timer->read++) {
        size_t index = timer->read % TIMER_QUERIES;
        uint32_t value = 0;
        gl->GetQueryObjectuiv(timer->queries[index], GL_QUERY_RESULT_AVAILABLE, &value);
        if (!value) {
            return;
        }
        gl->GetQueryObjectuiv(timer->queries[index], GL_QUERY_RESULT, &value);
        /* No frame takes no time, nor longer than has passed since it began. */
        bool sane = value >= LEAST_NS && value <= now - timer->begun_at[index];
        timer->sane = sane ? timer->sane + (timer->sane < SANE_TO_BELIEVE) : 0;
        timer->result = value;
        timer->result_begun_at = timer->begun_at[index];
    }
}

void pel_timer_begin(struct timer *timer, const struct device *device, int64_t now) {
    if (!timer->queries[0] || device->status != PEL_OK) {
        return;
    }
    /* Only one such query can be open, and reading results would clear the flag that tells the
     * caller whether its own are void. */
    int callers_query = 0;
    device->gl.GetQueryiv(GL_TIME_ELAPSED, GL_CURRENT_QUERY, &callers_query);
    if (callers_query != 0) {
        timer->result = 0;
        return;
    }
    read_results(timer, &device->gl, now);
    timer->running = timer->begun - timer->read < TIMER_QUERIES;
    if (timer->running) {
        size_t index = timer->begun++ % TIMER_QUERIES;
        timer->begun_at[index] = now;
        device->gl.BeginQuery(GL_TIME_ELAPSED, timer->queries[index]);
    }
}

void pel_timer_end(struct timer *timer, const struct device *device) {
    if (timer->running) {
        timer->running = false;
        device->gl.EndQuery(GL_TIME_ELAPSED);
    }
}

int64_t pel_timer_result(const struct timer *timer) {
    return timer->sane == SANE_TO_BELIEVE ? timer->result : 0;
}
