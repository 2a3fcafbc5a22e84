/* From items to the shader's features and uniforms. */
#ifndef PEL_GLES_BRUSH_H
#define PEL_GLES_BRUSH_H

#include "gles/gles.h"

/* The ways in which an item is drawn. */
enum draw_step {
    STEP_WHOLE,
    /* A pane at a fraction of its pixels takes two: its optics into a smaller layer, and then that
     * layer with the rim and the outline at full size. */
    STEP_OPTICS,
    STEP_FINISH
};

static inline bool takes_two_steps(const struct look *look) {
    return look->paint == PAINT_PANE && look->material.spread > 0;
}

/* How far inside its outline a step has more to do than further in. */
float pel_step_inset(const struct look *look, enum draw_step step);

features pel_step_features(const struct item *item, enum draw_step step, enum zone zone);

/* Each of these starts the brush afresh. */
void pel_brush_item(const struct gles *gles, struct brush *brush, const struct item *item);

/* One that reads back what was drawn on a canvas. */
void pel_brush_layer(const struct gles *gles, struct brush *brush, const struct canvas *canvas);

/* One whose first source is the part of an opaque image that lies in a box of the screen. Returns
 * the features that reading it takes, or 0 if its texels are not the screen's pixels. */
features pel_brush_image_as_source(const struct gles *gles, struct brush *brush,
                                   const struct item *item, pel_box box);

/* Has a brush read such a canvas, as well as all that it did. */
void pel_brush_add_layer(const struct gles *gles, struct brush *brush, const struct canvas *canvas);

#endif
