#include "output.h"

#include <wlr/types/wlr_output_management_v1.h>
#include <wlr/types/wlr_output_power_management_v1.h>
#include <wlr/types/wlr_xdg_output_v1.h>

enum {
    LEAST_SIDE = 64,
    LEAST_MILLIHERTZ = 1000,
    MOST_MILLIHERTZ = 1000000
};

void output_announce(struct output *output) {
    struct wlr_output_configuration_v1 *configuration = wlr_output_configuration_v1_create();
    if (configuration) {
        wlr_output_configuration_head_v1_create(configuration, output->wlr);
        wlr_output_manager_v1_set_configuration(output->manager, configuration);
    }
}

static bool is_sound(const struct output *output, struct mode mode) {
    return wl_list_empty(&output->wlr->modes) && MIN(mode.width, mode.height) >= LEAST_SIDE &&
           MAX(mode.width, mode.height) <= PEL_MAX_OUTPUT_SIDE &&
           (mode.millihertz == 0 ||
            (mode.millihertz >= LEAST_MILLIHERTZ && mode.millihertz <= MOST_MILLIHERTZ));
}

/* Returns false for what the shell cannot do. An output's place means nothing, as it is alone. */
static bool read_request(const struct output *output, struct wlr_output_configuration_v1 *request,
                         struct output_settings *settings) {
    if (wl_list_length(&request->heads) != 1) {
        return false;
    }
    const struct wlr_output_configuration_head_v1 *head =
        wl_container_of(request->heads.next, head, link);
    const struct wlr_output_head_v1_state *state = &head->state;
    *settings = output->wanted;
    settings->enabled = state->enabled;
    if (state->output != output->wlr || !state->enabled) {
        return state->output == output->wlr;
    }
    settings->scale = state->scale;
    settings->transform = (pel_transform)state->transform;
    if (state->mode) {
        settings->mode =
            (struct mode){state->mode->width, state->mode->height, state->mode->refresh};
    } else if (state->custom_mode.width > 0) {
        settings->mode = (struct mode){state->custom_mode.width, state->custom_mode.height,
                                       state->custom_mode.refresh};
        if (!is_sound(output, settings->mode)) {
            return false;
        }
    }
    return state->scale >= 0.25F && state->scale <= 8;
}

static void answer(struct wlr_output_configuration_v1 *request, bool fine) {
    if (fine) {
        wlr_output_configuration_v1_send_succeeded(request);
    } else {
        wlr_output_configuration_v1_send_failed(request);
    }
    wlr_output_configuration_v1_destroy(request);
}

static void on_test(void *output, void *request) {
    struct output_settings settings;
    answer(request, read_request(output, request, &settings));
}

static void on_apply(void *output, void *request) {
    struct output_settings settings;
    answer(request, read_request(output, request, &settings) && output_change(output, settings));
}

static void on_power(void *output, void *data) {
    const struct wlr_output_power_v1_set_mode_event *event = data;
    output_set_power(output, event->mode == ZWLR_OUTPUT_POWER_V1_MODE_ON);
}

bool output_offer_management(struct output *output) {
    struct wl_display *display = output->core->display;
    struct wlr_output_power_manager_v1 *power = wlr_output_power_manager_v1_create(display);
    output->manager = wlr_output_manager_v1_create(display);
    if (!power || !output->manager) {
        return false;
    }
    hooks_add(&output->hooks, &power->events.set_mode, on_power, output);
    hooks_add(&output->hooks, &output->manager->events.test, on_test, output);
    hooks_add(&output->hooks, &output->manager->events.apply, on_apply, output);
    return wlr_xdg_output_manager_v1_create(display, output->platform->layout);
}
