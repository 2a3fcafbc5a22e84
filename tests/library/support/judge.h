/* Between surfaces and the float model of blur and glass. */
#ifndef TESTS_JUDGE_H
#define TESTS_JUDGE_H

#include "model.h"
#include "stage.h"

struct model model_of(const struct surface *surface);

/* In dB, within the box. Frees the model. */
double judge_model(struct model model, const struct surface *surface, pel_box box);

/* The pane that a glass node with the last style made should draw, on the stage's view. */
struct model_pane model_pane_of(const struct stage *stage, const pel_node *node, float radius);

/* Draws a frame, and judges that pane over a picture of what is below it. */
double judge_pane(struct stage *stage, const struct surface *below, const pel_node *node,
                  float radius);

#endif
