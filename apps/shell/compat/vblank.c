#include "vblank.h"

#include "shared/clock.h"

#include <sys/timerfd.h>
#include <unistd.h>

static int on_tick(int timer, uint32_t mask, void *data) {
    (void)mask;
    const struct vblank *vblank = data;
    uint64_t ticks = 0;
    if (read(timer, &ticks, sizeof ticks) > 0) {
        vblank->function(vblank->data, vblank->next);
    }
    return 0;
}

bool vblank_init(struct vblank *vblank, struct wl_event_loop *loop, int32_t millihertz,
                 vblank_function function, void *data) {
    *vblank = (struct vblank){
        .timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK),
        .period = refresh_period(millihertz),
        .function = function,
        .data = data,
    };
    if (vblank->timer < 0) {
        return false;
    }
    vblank->source = wl_event_loop_add_fd(loop, vblank->timer, WL_EVENT_READABLE, on_tick, vblank);
    if (!vblank->source) {
        close(vblank->timer);
    }
    return vblank->source;
}

void vblank_finish(struct vblank *vblank) {
    wl_event_source_remove(vblank->source);
    close(vblank->timer);
}

void vblank_request(struct vblank *vblank) {
    vblank->next = (time_now() / vblank->period + 1) * vblank->period;
    const struct itimerspec when = {.it_value = time_to_spec(vblank->next)};
    timerfd_settime(vblank->timer, TFD_TIMER_ABSTIME, &when, NULL);
}
