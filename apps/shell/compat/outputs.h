/* Configuring outputs, and the headless one. */
#ifndef SHELL_COMPAT_OUTPUTS_H
#define SHELL_COMPAT_OUTPUTS_H

#include "platform.h"

#include <pellucid/pixels.h>
#include <wlr/types/wlr_output.h>

struct mode {
    int32_t width, height, millihertz;
};

struct output_settings {
    bool enabled;
    /* An output that has modes takes the one that matches, or else its preferred one. For any
     * other, zeros keep what it has. */
    struct mode mode;
    float scale;
    pel_transform transform;
    pel_format format;
};

bool compat_output_configure(struct wlr_output *output, const struct output_settings *settings);

/* For a window that its host resizes: pass the signal's event to compat_output_accept_resize. */
struct wl_signal *compat_output_resize_signal(struct wlr_output *output);
void compat_output_accept_resize(struct wlr_output *output, void *event);

int64_t compat_present_time(const struct wlr_output_event_present *event);

/* An output that shows nothing, but holds its buffers and keeps time as a panel does. */
struct wlr_output *compat_headless_output_create(struct platform *platform, struct mode mode);

#endif
