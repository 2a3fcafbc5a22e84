/* What the commands print. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "common/output.h"

#include <jansson.h>

/* Each writes to standard output, and takes over its first argument. */
bool report_text(GString *text, struct problem *problem);
bool report_json(json_t *json, struct problem *problem);

/* The same, to any output. */
bool report_line(struct output *output, json_t *json, struct problem *problem);

/* Drops the digits that a float does not have, so that 0.1 is printed as 0.1. */
double report_float(float number);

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
