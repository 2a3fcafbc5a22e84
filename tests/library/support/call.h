/* Seeded one-call drawings. */
#ifndef TESTS_CALL_H
#define TESTS_CALL_H

#include "random.h"
#include "stage.h"

/* `drawing` points into it, so it is not copied. */
struct call {
    pel_node_type type;
    pel_drawing drawing;
    float radii[4];
    pel_box clip;
};

/* A blur or glass, or with `images` maybe an image, on or near a screen of this size. */
void call_init(struct call *call, struct random *random, int width, int height, bool images);

pel_status call_draw(const struct call *call, pel_context *context, struct surface *target,
                     const struct surface *image);

/* A painted surface of any layout. */
struct surface *random_surface(struct random *random, int width, int height);

/* The same, or video. */
struct surface *random_image(struct random *random, int width, int height);

/* On the stage's heap. `options` may be zero. */
pel_context *new_context(struct stage *stage, pel_context_options options);

#endif
