/* A GLES renderer with its swap chain, on a context that stays current for a whole program. */
#ifndef TESTS_GLES_PANEL_H
#define TESTS_GLES_PANEL_H

#include "spy.h"

#include "gl/offscreen.h"
#include "support/stage.h"

enum {
    MAX_TARGETS = 3,
    PERIOD_NS = 16000000,
    EXIT_SKIPPED = 77
};

struct panel_setup {
    pel_renderer_options options; /* the size is WIDTH by HEIGHT unless this has one */
    int buffers;                  /* default 1 */
    bool bottom_up;
    bool ageless; /* every frame is drawn whole */
};

struct panel {
    struct panel_setup setup;
    pel_renderer *renderer; /* at full sampling, and on the spy's loader */
    struct gl_target targets[MAX_TARGETS];
    struct surface *shown; /* the last frame, with GL's y = 0 first */
    int presented;
};

/* False, with a line that says why, where there is no GLES. */
bool device_open(void);
void device_close(void);

/* As stage_run, within a device. */
int device_run(const struct test *tests, size_t count);

struct panel panel_create(pel_scene *scene, struct panel_setup setup);
void panel_finish(struct panel *panel);

pel_status panel_try_draw(struct panel *panel);
const struct surface *panel_draw(struct panel *panel);
pel_gles_info panel_info(const struct panel *panel);

/* The first frame of a new renderer of either back end, as ABGR8888. The caller destroys it. */
struct surface *draw_on_gles(pel_scene *scene, pel_renderer_options options);
struct surface *draw_on_cpu(pel_scene *scene, pel_renderer_options options);

/* Over all four channels, in dB; 99 for equal pictures. */
double psnr_within(const struct surface *a, const struct surface *b, pel_box box);
void expect_psnr(const struct surface *got, const struct surface *wanted, pel_box box,
                 double least);

/* No channel differs by more than `levels`. */
void expect_near(const struct surface *got, const struct surface *wanted, int levels);

#endif
