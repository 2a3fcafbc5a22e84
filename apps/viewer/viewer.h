/* A show in a window. */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "cli/options.h"
#include "cli/show.h"

/* Fails if there is no display, or no SDL2 in this build. */
bool viewer_connect(struct problem *problem);

/* Runs until the user quits, then destroys the show and disconnects. */
bool viewer_run(struct show *show, const struct options *options, struct problem *problem);

#endif
