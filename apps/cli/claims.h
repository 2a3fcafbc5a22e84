/* Keeps an output from taking the place of an input, or of another output. */
#ifndef CLI_CLAIMS_H
#define CLI_CLAIMS_H

#include "options.h"

#include "common/scene/scene_file.h"

/* Whether -o, --stats and --trace are three files, none of which the scene reads. The scene may be
 * NULL. */
bool claims_check(const struct options *options, const struct scene_file *scene,
                  struct problem *problem);

/* The same, and for each of the numbered files that -o stands for. */
bool claims_check_frames(const struct options *options, const struct scene_file *scene,
                         size_t frames, struct problem *problem);

#endif
