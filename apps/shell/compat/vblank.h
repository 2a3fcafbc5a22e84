/* The refresh clock of a headless output. It ticks only when asked, on an exact grid. */
#ifndef SHELL_VBLANK_H
#define SHELL_VBLANK_H

#include <stdbool.h>
#include <wayland-server-core.h>

typedef void (*vblank_function)(void *data, int64_t time);

struct vblank {
    int timer;
    struct wl_event_source *source;
    int64_t period, next;
    vblank_function function;
    void *data;
};

bool vblank_init(struct vblank *vblank, struct wl_event_loop *loop, int32_t millihertz,
                 vblank_function function, void *data);
void vblank_finish(struct vblank *vblank);

/* Calls the function once, at the next refresh. */
void vblank_request(struct vblank *vblank);

#endif
