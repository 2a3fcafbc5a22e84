#ifndef PEL_RENDER_RENDERER_H
#define PEL_RENDER_RENDERER_H

#include <pellucid/frame.h>
#include <pellucid/renderer.h>
#include <pellucid/stats.h>

#include "base/argument.h"
#include "cpu/cpu.h"
#include "policy/governor.h"
#include "scene/scene.h"

enum {
    /* A target older than this is drawn whole. */
    OLDEST_AGE = 5
};

/* Damage is in the upright picture, unless it says otherwise. */
struct pel_frame {
    pel_renderer *renderer;
    bool open;
    bool filled; /* the plan's fills have run */
    bool spoilt; /* a device failed in it, so no plane can be trusted */
    struct damage repaint;
    struct damage turned_changed, turned_repaint; /* in the target */
    pel_stats stats;
};

/* What a renderer asks of a back end that draws on a GPU. */
struct device_calls {
    bool (*admit)(pel_renderer *renderer);
    void (*trim)(pel_renderer *renderer);
    /* The time of a recent frame: 0 if that is not known, and -1 if it began before `since`. */
    int64_t (*time)(const pel_renderer *renderer, int64_t since);
    void (*destroy)(pel_renderer *renderer);
};

struct pel_renderer {
    struct heap heap;
    pel_scene *scene;
    struct reader reader;
    pel_renderer_options options;
    size_t target_bytes; /* per pixel, of the last target */
    struct plan plan;
    struct cpu cpu;
    void *device; /* NULL where the CPU draws */
    const struct device_calls *device_calls;
    int32_t greatest_side;

    bool output_changed;
    struct damage changed;                 /* since the last presented frame */
    struct damage history[OLDEST_AGE - 1]; /* what those before it changed, by their count */
    uint64_t presented;                    /* frames, since the output last changed */

    /* While frames are thrifty: the memory that a usual one was found to need, at the least, and
     * the count of panes then. While they are simplified: what a thrifty one was found to need. */
    size_t usual_need, thrifty_need;
    uint32_t panes_then;
    bool limited; /* it was the memory limit that stood in the way of a thrifty frame */

    /* As the caller set them, and as the last frame had them. */
    struct quality settings, settings_shown;
    bool steering_shown;
    struct governor governor;
    int64_t edited_at;
    int64_t stepped_at; /* on the renderer's clock: when a device's frames last changed rung */
    bool resting;

    pel_frame frame;
    pel_stats stats; /* of the last frame that ended */
    uint64_t frames;
    uint64_t allocations; /* by the renderer and the scene, when it ended */
};

static inline int64_t renderer_now(const pel_renderer *renderer) {
    return renderer->options.clock(renderer->options.clock_data);
}

static inline pel_status renderer_idle(const pel_renderer *renderer) {
    if (!renderer) {
        return REFUSE_NULL(renderer);
    }
    return renderer->frame.open ? PEL_ERROR_BUSY : PEL_OK;
}

/* The quality of a frame that is beginning. */
struct quality pel_quality_begin(pel_renderer *renderer, int64_t now);

/* Works out the statistics of the frame that is ending. */
void pel_stats_close(pel_renderer *renderer);

/* Gives the governor those statistics. */
void pel_quality_end(pel_renderer *renderer);

/* When the settings or the governor need a frame. */
int64_t pel_quality_due(const pel_renderer *renderer);

#endif
