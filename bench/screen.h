/* What Pellucid's side of every workload shares. Its engines' states begin with a screen. */
#ifndef BENCH_SCREEN_H
#define BENCH_SCREEN_H

#include "workload.h"

struct screen {
    pel_scene *scene;
    pel_renderer *renderer;
    pel_image *wallpaper; /* the first source, over the whole output */
    int64_t time_ns;
};

void screen_start(struct run *run);
void screen_stop(struct run *run);

/* Draws every pixel of the target, as the peers do, however little has changed. */
void screen_draw(struct run *run);

pel_node *screen_add(pel_node *parent, pel_node_type type, pel_rect rect);

#endif
