/* What Pellucid's side of every workload shares. Its engines' states begin with a screen. */
#ifndef BENCH_SCREEN_H
#define BENCH_SCREEN_H

#include "workload.h"

struct screen {
    pel_scene *scene;
    pel_renderer *renderer; /* if there is none, the next frame makes one */
    pel_image *wallpaper;   /* the first source, over the whole output */
    pel_node *decoy;        /* for EVENT_EVICTION */
    int64_t time_ns;
    void *device; /* the back end's own */
};

/* What a screen does differently on another back end than the CPU's. */
struct back_end {
    pel_status (*create)(const struct run *run, pel_scene *scene,
                         const pel_renderer_options *options, pel_renderer **out);
    pel_status (*attach)(const struct run *run, int source);
    pel_status (*draw)(const struct run *run, pel_frame *frame);
    void (*show)(const struct run *run);
    void (*stop)(const struct run *run);
};

static inline float screen_scale(const struct settings *settings) {
    return settings->scale > 0 ? settings->scale : 1;
}

static inline float screen_fraction(const struct settings *settings) {
    return settings->fraction > 0 ? settings->fraction : 1;
}

void screen_start(struct run *run);
void screen_stop(struct run *run);

/* Makes that source the wallpaper. */
void screen_attach(struct run *run, int source);

/* Brings about the settings' event. */
void screen_prepare(struct run *run, int frame);

/* Unless the settings say otherwise it draws every pixel, as the peers do. */
void screen_draw(struct run *run);
void screen_show(struct run *run);
pel_stats screen_stats(const struct run *run);

/* Whether the target holds what a new renderer draws of the scene, on one thread. */
bool screen_equals_cold(const struct run *run);

pel_node *screen_add(pel_node *parent, pel_node_type type, pel_rect rect);

/* Copies a whole source to the target. */
extern const struct engine copy_limit;

#endif
