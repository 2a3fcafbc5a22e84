/* The results of a run are JSON, and these show them: as text, as tables in the docs, as a chart.
 *
 * A report has a result for each workload and ISA. A result has rows, one for each engine, and
 * claims, which are ratios of rows. A spread with no "median" had too few samples. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

#include "headlines.h"

enum {
    MAX_ISAS = 4
};

/* A short text, by value. */
struct phrase {
    char text[64];
};

/* One claim of one workload, on each of the report's ISAs. */
struct line {
    const char *title, *label;
    bool first;                     /* of its workload */
    const json_t *claims[MAX_ISAS]; /* NULL where it did not run */
};

struct lines {
    const json_t *report;
    size_t result, claim;
    struct line line;
};

/* Moves on to the next line. False when there is none. */
bool lines_next(struct lines *lines);

/* The line has no claims if the headline was not measured. */
struct line report_line(const json_t *report, const struct headline *headline);

/* A missing string is empty, and a missing number NaN. */
const char *text_at(const json_t *object, const char *key);
double number_at(const json_t *object, const char *key);
double median_at(const json_t *object, const char *key);

size_t report_isa_count(const json_t *report);
const char *report_isa(const json_t *report, size_t index); /* as people write it */
bool report_is_right(const json_t *report);
bool report_save(const json_t *report, const char *path);

/* To about three figures, and empty for NaN. */
struct phrase phrase_of_number(double number);

/* A claim's value with its quartiles. */
struct phrase phrase_of_value(const json_t *claim);
struct phrase phrase_of_target(const json_t *claim, const char *at_least, const char *at_most);

void print_heading(const char *isa);
void print_rows(const json_t *result);
void print_claims(const json_t *report);

bool chart_save(const json_t *report, const char *path);

/* Reads cross/watch/counts.txt into an object of millions of instructions by name. Returns NULL if
 * it cannot. */
json_t *watch_load(const char *path);

/* Returns false if a count is missing. */
bool watch_write_table(FILE *out, const json_t *millions);

/* From a saved report and the watch's counts, draws the chart and rewrites the marked parts of the
 * pages, which end with NULL. It refuses a run that lacks a headline, or was wrong or starved. */
bool publish(const char *report_path, const char *watch_path, const char *chart_path, char **pages);

#endif
