#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    QUIET_US = 400000,
    REFRESH_US = 100000,
    SIGNIFICANT_DIGITS = 12
};

bool report_text(GString *text, struct problem *problem) {
    struct output *output = output_open("-", problem);
    const bool done = output && output_write(output, text->str, text->len, problem) &&
                      output_commit(output, problem);
    output_close(output);
    g_string_free(text, true);
    return done;
}

/* Takes over the value. NULL if memory ran out, then or while it was built. */
static GString *json_line(json_t *json, struct problem *problem) {
    char *text = json_dumps(json, JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    json_decref(json);
    if (!text) {
        problem_set(problem, "not enough memory");
        return NULL;
    }
    GString *line = g_string_append(g_string_new(text), "\n");
    free(text);
    return line;
}

bool report_json(json_t *json, struct problem *problem) {
    GString *line = json_line(json, problem);
    return line && report_text(line, problem);
}

double report_float(float number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.6g", number), NULL);
}

bool report_line(struct output *output, json_t *json, struct problem *problem) {
    GString *line = json_line(json, problem);
    if (!line) {
        return false;
    }
    const bool done = output_write(output, line->str, line->len, problem);
    g_string_free(line, true);
    return done;
}

struct progress progress_start(const char *activity, size_t total) {
    return (struct progress){
        .activity = activity,
        .total = total,
        .due_us = g_get_monotonic_time() + QUIET_US,
        .on_terminal = isatty(STDERR_FILENO),
    };
}

void progress_show(struct progress *progress, size_t done) {
    if (progress->on_terminal && g_get_monotonic_time() >= progress->due_us) {
        fprintf(stderr, "\r%s frame %zu of %zu (%zu%%)", progress->activity, done, progress->total,
                done * 100 / progress->total);
        progress->due_us = g_get_monotonic_time() + REFRESH_US;
        progress->shown = true;
    }
}

void progress_finish(struct progress *progress) {
    if (progress->shown) {
        fputs("\r\033[K", stderr);
        progress->shown = false;
    }
}
