/* The tests of fidelity.c run on either back end. A program supplies these. */
#ifndef TESTS_FIDELITY_H
#define TESTS_FIDELITY_H

#include "support/stage.h"

/* Gives the stage's scene a screen at full sampling, in place of any that it had. */
void screen_open(struct stage *stage, pel_renderer_options options);
void screen_close(void);

/* The picture changes with the next frame. */
const struct surface *screen_draw(struct stage *stage);

extern const struct test fidelity_tests[];
extern const size_t fidelity_test_count;

#endif
