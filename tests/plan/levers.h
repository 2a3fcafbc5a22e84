/* What a test that otherwise keeps to the public API needs of a renderer's insides. */
#ifndef TESTS_LEVERS_H
#define TESTS_LEVERS_H

#include <pellucid/renderer.h>

/* Has the next frame drawn as if a usual one had been found not to fit in memory, or had not. */
void set_thrifty(pel_renderer *renderer, bool thrifty);

/* The panes that the last frame streamed. */
int count_streams(const pel_renderer *renderer);

#endif
