/* What Pellucid's side of every workload shares. Its engines' states begin with a screen. */
#ifndef BENCH_SCREEN_H
#define BENCH_SCREEN_H

#include "gl_screen.h"

struct screen {
    pel_scene *scene;
    pel_renderer *renderer;
    pel_image *wallpaper; /* the first source, over the whole output */
    int64_t time_ns;
    struct gl_screen gl; /* with the `gles` setting */
};

static inline float screen_scale(const struct settings *settings) {
    return settings->scale > 0 ? settings->scale : 1;
}

pel_renderer *screen_create_renderer(pel_scene *scene, const struct run *run);

void screen_start(struct run *run);
void screen_stop(struct run *run);

/* Makes that source the wallpaper. */
void screen_attach(struct run *run, int source);

/* Draws every pixel of the target, as the peers do, however little has changed. */
void screen_draw(struct run *run);
void screen_show(struct run *run);
pel_stats screen_stats(const struct run *run);

pel_node *screen_add(pel_node *parent, pel_node_type type, pel_rect rect);

#endif
