/* Rewrites the parts of Markdown pages that lie between <!-- bench: NAME --> and <!-- end -->. NAME
 * is a suite, for its table, or "run", for a line on the machine. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"

static void write_run(FILE *out, const json_t *report) {
    const json_t *machine = json_object_get(report, "machine");
    int met = 0, all = 0;
    for (struct lines lines = {.report = report}; lines_next(&lines);) {
        for (size_t isa = 0; isa < report_isa_count(report); isa++) {
            const json_t *verdict = json_object_get(lines.line.claims[isa], "met");
            met += json_is_true(verdict);
            all += verdict != NULL;
        }
    }
    fprintf(out,
            "These are from one run of `./dev bench` on %.0f cores of an %s, built by %s,\n"
            "against pixman %s and OpenCV %s. It met %d of its %d targets.\n",
            number_at(machine, "cores"), text_at(machine, "processor"),
            text_at(machine, "compiler"), text_at(machine, "pixman"), text_at(machine, "opencv"),
            met, all);
    if (json_is_true(json_object_get(report, "by_cpu_time"))) {
        fputs("The machine was busy, so the run had `--cpu-time`, and the figures are rough.\n",
              out);
    }
}

/* Which of the optional columns a suite has anything for. */
struct columns {
    size_t isas;
    bool targets, limits;
};

static struct columns columns_of(const json_t *report, const char *suite) {
    struct columns columns = {0};
    for (struct lines lines = {.report = report}; lines_next(&lines);) {
        for (size_t isa = 0; isa < MAX_ISAS && strcmp(lines.line.suite, suite) == 0; isa++) {
            const json_t *claim = lines.line.claims[isa];
            columns.isas = claim && isa >= columns.isas ? isa + 1 : columns.isas;
            columns.targets = columns.targets || json_object_get(claim, "met");
            columns.limits = columns.limits || json_object_get(claim, "over_limit");
        }
    }
    return columns;
}

/* One cell, with a figure for each ISA. */
static void write_figures(FILE *out, const struct line *line, size_t isas, const char *key) {
    const char *separator = " ";
    for (size_t isa = 0; isa < isas; isa++) {
        if (!isnan(median_at(line->claims[isa], key))) {
            fprintf(out, "%s%s", separator,
                    phrase_of_number(median_at(line->claims[isa], key)).text);
            separator = ", ";
        }
    }
    fputs(" |", out);
}

static void write_targets(FILE *out, const struct line *line, size_t isas) {
    struct phrase first = phrase_of_target(line->claims[0], "≥ ", "≤ ");
    fprintf(out, "%s%s", first.text[0] ? " " : "", first.text);
    for (size_t isa = 1; isa < isas; isa++) {
        if (strcmp(phrase_of_target(line->claims[isa], "≥ ", "≤ ").text, first.text) != 0) {
            struct phrase other = phrase_of_target(line->claims[isa], "", "");
            fprintf(out, ", %s", other.text[0] ? other.text : "none");
        }
    }
    fputs(" |", out);
}

static void write_line(FILE *out, const struct line *line, struct columns columns) {
    fprintf(out, "| %s%s| %s |", line->first ? line->title : "", line->first ? " " : "",
            line->label);
    for (size_t isa = 0; isa < columns.isas; isa++) {
        bool missed = json_is_false(json_object_get(line->claims[isa], "met"));
        fprintf(out, " %s%s |", phrase_of_value(line->claims[isa], "–").text,
                missed ? " **missed**" : "");
    }
    if (columns.targets) {
        write_targets(out, line, columns.isas);
    }
    write_figures(out, line, columns.isas, "ms");
    if (columns.limits) {
        write_figures(out, line, columns.isas, "over_limit");
    }
    fputs("\n", out);
}

static bool write_table(FILE *out, const json_t *report, const char *suite) {
    struct columns columns = columns_of(report, suite);
    fputs("| Workload | Measure |", out);
    for (size_t isa = 0; isa < columns.isas; isa++) {
        fprintf(out, " %s |", report_isa(report, isa));
    }
    fprintf(out, "%s ms |%s\n|", columns.targets ? " Target |" : "",
            columns.limits ? " × limit |" : "");
    for (size_t i = 0; i < 3 + columns.isas + columns.targets + columns.limits; i++) {
        fputs("---|", out);
    }
    fputs("\n", out);
    for (struct lines lines = {.report = report}; lines_next(&lines);) {
        if (strcmp(lines.line.suite, suite) == 0) {
            write_line(out, &lines.line, columns);
        }
    }
    return columns.isas > 0;
}

/* Returns what is wrong with the page, or NULL. */
static const char *rewrite(FILE *out, FILE *in, const json_t *report) {
    char *line = NULL, name[32];
    size_t capacity = 0;
    bool within = false, known = true;
    while (known && getline(&line, &capacity, in) > 0) {
        bool opens = sscanf(line, "<!-- bench: %31s", name) == 1;
        if (within && opens) {
            break;
        }
        within = within && strncmp(line, "<!-- end -->", strlen("<!-- end -->")) != 0;
        if (!within) {
            fputs(line, out);
        }
        if (opens && strcmp(name, "run") == 0) {
            write_run(out, report);
        } else if (opens) {
            /* Some renderers see a table only between blank lines. */
            fputs("\n", out);
            known = write_table(out, report, name);
            fputs("\n", out);
        }
        within = within || opens;
    }
    free(line);
    if (!known) {
        return "a marked part names no suite of this run";
    }
    return within ? "a marked part has no <!-- end -->" : NULL;
}

/* The page is replaced only once the whole of the new one is written. */
static bool publish_page(const json_t *report, const char *path) {
    char draft[FILENAME_MAX];
    snprintf(draft, sizeof draft, "%s.new", path);
    FILE *in = fopen(path, "r"), *out = in ? fopen(draft, "w") : NULL;
    const char *fault = out ? rewrite(out, in, report) : "cannot be opened";
    if (in) {
        fclose(in);
    }
    if (out && (fclose(out) != 0 || fault || rename(draft, path) != 0)) {
        fault = fault ? fault : "cannot be written";
        remove(draft);
    }
    if (fault) {
        fprintf(stderr, "pellucid-bench: %s: %s\n", path, fault);
    }
    return !fault;
}

static const char *objection_to(const json_t *report) {
    if (!json_is_true(json_object_get(report, "complete"))) {
        return "it is not a run of every workload";
    }
    if (!report_is_right(report)) {
        return "a picture was wrong";
    }
    for (struct lines lines = {.report = report}; lines_next(&lines);) {
        for (size_t isa = 0; isa < MAX_ISAS; isa++) {
            if (lines.line.claims[isa] && isnan(median_at(lines.line.claims[isa], "value"))) {
                return "a workload was starved; run again on a quiet machine";
            }
        }
    }
    return NULL;
}

bool publish(const char *report_path, const char *chart_path, char **pages) {
    json_error_t error;
    json_t *report = json_load_file(report_path, 0, &error);
    const char *objection = report ? objection_to(report) : error.text;
    if (objection) {
        fprintf(stderr, "pellucid-bench: cannot publish %s: %s\n", report_path, objection);
    }
    bool done = !objection && chart_save(report, chart_path);
    for (; done && *pages; pages++) {
        done = publish_page(report, *pages);
    }
    json_decref(report);
    return done;
}
