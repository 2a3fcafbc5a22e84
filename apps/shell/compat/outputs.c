#include "outputs.h"

#include "shared/clock.h"
#include "vblank.h"

#include <wlr/interfaces/wlr_output.h>
#include <wlr/version.h>

#if WLR_VERSION_MINOR <= 18
#define PRESENT_TIME(spec) (&(spec))
#else
#define PRESENT_TIME(spec) (spec)
#endif

struct headless {
    struct wlr_output output; /* first, so that its address is the whole's */
    struct vblank vblank;
    struct wlr_buffer *queued, *shown;
    uint32_t queued_commit;
};

static void headless_queue(struct headless *headless, struct wlr_buffer *buffer) {
    headless->vblank.period = refresh_period(headless->output.refresh);
    wlr_buffer_unlock(headless->queued);
    headless->queued = wlr_buffer_lock(buffer);
    headless->queued_commit = headless->output.commit_seq + 1;
    vblank_request(&headless->vblank);
}

static struct wlr_output_mode *choose_mode(struct wlr_output *output, struct mode wanted) {
    struct wlr_output_mode *mode = NULL;
    wl_list_for_each(mode, &output->modes, link) {
        if (mode->width == wanted.width && mode->height == wanted.height &&
            (mode->refresh == wanted.millihertz || wanted.millihertz == 0)) {
            return mode;
        }
    }
    return wlr_output_preferred_mode(output);
}

#if WLR_VERSION_MINOR == 15

bool compat_output_configure(struct wlr_output *output, const struct output_settings *settings) {
    const struct mode mode = settings->mode;
    wlr_output_enable(output, settings->enabled);
    if (settings->enabled) {
        if (!wl_list_empty(&output->modes)) {
            wlr_output_set_mode(output, choose_mode(output, mode));
        } else if (mode.width > 0) {
            wlr_output_set_custom_mode(output, mode.width, mode.height, mode.millihertz);
        }
        wlr_output_set_scale(output, settings->scale);
        wlr_output_set_transform(output, (enum wl_output_transform)settings->transform);
        wlr_output_set_render_format(output, settings->format);
    }
    const bool done = wlr_output_commit(output);
    wlr_output_rollback(output);
    return done;
}

struct wl_signal *compat_output_resize_signal(struct wlr_output *output) {
    return &output->events.mode;
}

void compat_output_accept_resize(struct wlr_output *output, void *event) {
    (void)output;
    (void)event;
}

static bool headless_commit(struct wlr_output *output) {
    if (output->pending.committed & WLR_OUTPUT_STATE_ENABLED) {
        wlr_output_update_enabled(output, output->pending.enabled);
    }
    if (output->pending.committed & WLR_OUTPUT_STATE_MODE) {
        wlr_output_update_custom_mode(output, output->pending.custom_mode.width,
                                      output->pending.custom_mode.height,
                                      output->pending.custom_mode.refresh);
    }
    if (output->pending.committed & WLR_OUTPUT_STATE_BUFFER) {
        headless_queue((struct headless *)output, output->pending.buffer);
    }
    return true;
}

static void headless_init(struct wlr_output *output, const struct wlr_output_impl *functions,
                          struct platform *platform, struct mode mode) {
    wlr_output_init(output, platform->backend, functions, platform->display);
    wlr_output_update_custom_mode(output, mode.width, mode.height, mode.millihertz);
}

#else

bool compat_output_configure(struct wlr_output *output, const struct output_settings *settings) {
    const struct mode mode = settings->mode;
    struct wlr_output_state state;
    wlr_output_state_init(&state);
    wlr_output_state_set_enabled(&state, settings->enabled);
    if (settings->enabled) {
        if (!wl_list_empty(&output->modes)) {
            wlr_output_state_set_mode(&state, choose_mode(output, mode));
        } else if (mode.width > 0) {
            wlr_output_state_set_custom_mode(&state, mode.width, mode.height, mode.millihertz);
        }
        wlr_output_state_set_scale(&state, settings->scale);
        wlr_output_state_set_transform(&state, (enum wl_output_transform)settings->transform);
        wlr_output_state_set_render_format(&state, settings->format);
    }
    const bool done = wlr_output_commit_state(output, &state);
    wlr_output_state_finish(&state);
    return done;
}

struct wl_signal *compat_output_resize_signal(struct wlr_output *output) {
    return &output->events.request_state;
}

void compat_output_accept_resize(struct wlr_output *output, void *event) {
    wlr_output_commit_state(output, ((struct wlr_output_event_request_state *)event)->state);
}

static bool headless_commit(struct wlr_output *output, const struct wlr_output_state *state) {
    if (state->committed & WLR_OUTPUT_STATE_BUFFER) {
        headless_queue((struct headless *)output, state->buffer);
    }
    /* Here every commit waits for a frame event, with a buffer or without. */
    vblank_request(&((struct headless *)output)->vblank);
    return true;
}

static void headless_init(struct wlr_output *output, const struct wlr_output_impl *functions,
                          struct platform *platform, struct mode mode) {
    struct wlr_output_state state;
    wlr_output_state_init(&state);
    wlr_output_state_set_custom_mode(&state, mode.width, mode.height, mode.millihertz);
    wlr_output_init(output, platform->backend, functions,
                    wl_display_get_event_loop(platform->display), &state);
    wlr_output_state_finish(&state);
}

#endif

int64_t compat_present_time(const struct wlr_output_event_present *event) {
#if WLR_VERSION_MINOR <= 18
    return time_from_spec(*event->when);
#else
    return time_from_spec(event->when);
#endif
}

static void headless_destroy(struct wlr_output *output) {
    struct headless *headless = (struct headless *)output;
#if WLR_VERSION_MINOR > 18
    wlr_output_finish(output);
#endif
    vblank_finish(&headless->vblank);
    wlr_buffer_unlock(headless->queued);
    wlr_buffer_unlock(headless->shown);
    g_free(headless);
}

static void headless_flip(void *data, int64_t time) {
    struct headless *headless = data;
    struct timespec when = time_to_spec(time);
    struct wlr_output_event_present event = {
        .commit_seq = headless->queued_commit,
        .presented = true,
        .when = PRESENT_TIME(when),
        .seq = (unsigned)(time / headless->vblank.period),
        .refresh = (int)headless->vblank.period,
        .flags = WLR_OUTPUT_PRESENT_VSYNC,
    };
    if (headless->queued) {
        wlr_buffer_unlock(headless->shown);
        headless->shown = headless->queued;
        headless->queued = NULL;
        wlr_output_send_present(&headless->output, &event);
    }
    wlr_output_send_frame(&headless->output);
}

struct wlr_output *compat_headless_output_create(struct platform *platform, struct mode mode) {
    static const struct wlr_output_impl functions = {
        .commit = headless_commit,
        .destroy = headless_destroy,
    };
    struct headless *headless = g_new0(struct headless, 1);
    struct wl_event_loop *loop = wl_display_get_event_loop(platform->display);
    if (!vblank_init(&headless->vblank, loop, mode.millihertz, headless_flip, headless)) {
        g_free(headless);
        return NULL;
    }
    headless_init(&headless->output, &functions, platform, mode);
    wlr_output_set_name(&headless->output, "HEADLESS-1");
    return &headless->output;
}
