/* The viewer of a build without SDL2. */
#include "viewer.h"

bool viewer_connect(struct problem *problem) {
    return FAIL(problem, "this build lacks SDL2; install it and build with -Dviewer=enabled");
}

bool viewer_run(struct show *show, const struct options *options, struct problem *problem) {
    (void)options;
    show->destroy(show);
    return viewer_connect(problem);
}
