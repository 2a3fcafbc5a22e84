/* A --trace file, in Chrome's trace event format. */
#ifndef CLI_TRACE_H
#define CLI_TRACE_H

#include "screen.h"

#include "common/output.h"
#include "common/scene/scene_file.h"

/* All zeros but for `output` is an empty one. */
struct trace {
    struct output *output;
    size_t events;
    int64_t end_us; /* of the last frame */
};

/* Adds the screen's latest frame, which showed that file. */
bool trace_add(struct trace *trace, const struct screen *screen, const struct scene_file *file,
               struct problem *problem);

/* Ends the list of events, of which there must be one by now. */
bool trace_end(struct trace *trace, struct problem *problem);

#endif
