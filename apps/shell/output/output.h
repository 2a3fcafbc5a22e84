/* The one output that the shell draws on. Any others wait their turn. */
#ifndef SHELL_OUTPUT_OUTPUT_H
#define SHELL_OUTPUT_OUTPUT_H

#include "base/core.h"
#include "capture.h"
#include "compat/outputs.h"
#include "pacing.h"
#include "telemetry.h"

struct output {
    struct core *core;
    struct platform *platform;
    struct wlr_output *wlr; /* NULL while there is none */
    GQueue connected;
    struct hooks hooks, wlr_hooks;
    bool headless;

    /* These outlast the output. They may be changed while there is none, or while another console
     * has the screen, and are applied as soon as that is possible. */
    struct output_settings wanted;
    int attempts_left; /* to apply them; 0 once they hold */
    int64_t next_attempt;
    float budget; /* the share of a refresh that drawing may take */

    pel_renderer *renderer;
    struct canvas canvas;
    struct capture capture;
    struct pacing pacing;
    struct telemetry telemetry;
    struct wlr_output_manager_v1 *manager;

    /* Emitted when `wlr`, its size or its power changes, or another console takes the screen. */
    struct wl_signal interrupted;
};

/* `headless` is zeros for a real or nested output. output_finish must follow even if it fails. */
bool output_init(struct output *output, struct core *core, struct platform *platform,
                 struct mode headless);
/* Call it once the back end has started. Returns false if there is no timer for a headless one. */
bool output_start(struct output *output);
void output_finish(struct output *output);

/* Returns false if the output refuses, in which case the settings stay as they were. */
bool output_change(struct output *output, struct output_settings settings);
void output_set_power(struct output *output, bool on);
/* With this many quarter turns in place of its own, and flipped as it was. */
static inline pel_transform transform_turned(pel_transform transform, unsigned turns) {
    return (transform & ~(unsigned)PEL_TRANSFORM_270) | (turns & PEL_TRANSFORM_270);
}
/* A quarter turn more. */
void output_rotate(struct output *output);

/* In each step: applies settings that had to wait. */
void output_update(struct output *output, int64_t now);

bool output_ready(const struct output *output);
/* Whether it shows nothing of the shell: it is off or gone, or another console has it. */
bool output_is_dark(const struct output *output);
/* Whether a frame is needed even if the scene has not changed. */
bool output_owes_frame(const struct output *output);

/* Draws the scene as it has been stated, and serves captures. If it succeeds, output_commit must
 * follow. */
bool output_draw(struct output *output, const struct scene_secrets *secrets, int64_t now);
bool output_commit(struct output *output);

/* management.c: the protocols with which clients turn, scale and blank the output. */
bool output_offer_management(struct output *output);
void output_announce(struct output *output);

#endif
