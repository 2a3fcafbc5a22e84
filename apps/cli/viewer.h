/* A show in a window. The viewer folder has it, where SDL2 is found. */
#ifndef CLI_VIEWER_H
#define CLI_VIEWER_H

#include "options.h"
#include "show.h"

/* Fails if there is no display, or no SDL2 in this build. */
bool viewer_connect(struct problem *problem);

/* Runs until the user quits, then destroys the show and disconnects. */
bool viewer_run(struct show *show, const struct options *options, struct problem *problem);

#endif
