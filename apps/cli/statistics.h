/* The lines of a --stats file. */
#ifndef CLI_STATISTICS_H
#define CLI_STATISTICS_H

#include "screen.h"

#include "common/scene/scene_file.h"

#include <jansson.h>

/* Of the screen's latest frame, which showed that file. */
json_t *statistics_json(const struct screen *screen, const struct scene_file *file);

#endif
