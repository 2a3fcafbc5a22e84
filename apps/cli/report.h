/* What the commands print. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "common/output.h"

#include <jansson.h>
#include <pellucid/stats.h>

/* Each writes to standard output, and takes over its first argument. */
bool report_text(GString *text, struct problem *problem);
bool report_json(json_t *json, struct problem *problem);

/* One line of a --stats file. */
bool report_stats(struct output *output, const pel_stats *stats, struct problem *problem);

/* A line on standard error, if that is a terminal and the work turns out to be long. */
struct progress {
    const char *activity;
    size_t total;
    int64_t due_us;
    bool on_terminal, shown;
};

struct progress progress_start(const char *activity, size_t total);
void progress_show(struct progress *progress, size_t done);
void progress_finish(struct progress *progress);

#endif
