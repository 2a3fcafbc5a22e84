/* A display in memory: a renderer, and the targets that it draws into in turn. */
#ifndef CLI_SCREEN_H
#define CLI_SCREEN_H

#include "options.h"

#include <pellucid/gles.h>
#include <pellucid/pellucid.h>

#include <jansson.h>

struct screen {
    pel_renderer *renderer;
    pel_pixels front; /* the latest frame, rows packed */
    pel_stats stats;  /* of that frame */
    GArray *changed;  /* if set, gets the pel_boxes of each frame that changes anything */
    bool unseen;      /* if set, frames are not read back from GLES into `front` */

    struct gpu *gpu;      /* NULL on the CPU */
    pel_gles_info device; /* with a gpu */
    struct options options;
    uint8_t *buffers, *band;
    uint64_t frames_drawn;
};

/* The size is that of the upright picture. Finish the screen even if this fails. */
bool screen_init(struct screen *screen, pel_scene *scene, int32_t width, int32_t height,
                 float scale, const struct options *options, struct problem *problem);

/* Also takes a screen of zeros. */
void screen_finish(struct screen *screen);

bool screen_draw(struct screen *screen, double time_ms, struct problem *problem);

/* Whether the latest frame may go into a file: it was not simplified, or the user allowed that with
 * a budget or a rung. */
bool screen_check_quality(const struct screen *screen, struct problem *problem);

/* The name of the GL device, and whether it is software. */
json_t *screen_device_json(const struct screen *screen);

/* Of the latest frame. All zeros if the pane was off screen, or merged into another. */
pel_pane_stats screen_pane_stats(const struct screen *screen, const pel_node *pane);

#endif
