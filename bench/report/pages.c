/* Rewrites the parts of Markdown pages that lie between <!-- bench: NAME --> and <!-- end -->.
 * NAME is one of:
 * - "machine", for the processor, the compiler and the peers' versions;
 * - a table of headlines, or "watch" for the table of small CPUs;
 * - a headline's key, for its figure with AVX2;
 * - the name of one of the watch's counts, for its millions of instructions. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"

struct figures {
    const json_t *report, *watch;
};

static void write_machine(FILE *out, const json_t *report) {
    const json_t *machine = json_object_get(report, "machine");
    fprintf(out, "%s, with %s, pixman %s, OpenCV %s, libyuv %.0f and cairo %s",
            text_at(machine, "processor"), text_at(machine, "compiler"), text_at(machine, "pixman"),
            text_at(machine, "opencv"), number_at(machine, "libyuv"), text_at(machine, "cairo"));
    if (json_is_true(json_object_get(report, "by_cpu_time"))) {
        fputs(", and with `--cpu-time`, so they are rough", out);
    }
}

/* A ratio is good to about a tenth, so two figures are enough. */
static void write_ratio(FILE *out, const json_t *claim) {
    double ratio = median_at(claim, "value");
    fprintf(out, "%.*f", (ratio < 9.95) + (ratio < 0.995), ratio);
}

static void write_row(FILE *out, const struct headline *headline, const struct line *line,
                      size_t isas) {
    fprintf(out, "| %s%s| %s |", headline->what, headline->what[0] ? " " : "", headline->against);
    for (size_t isa = 0; isa < isas; isa++) {
        const json_t *claim = line->claims[isa];
        const char *bold = json_is_false(json_object_get(claim, "met")) ? "**" : "";
        fprintf(out, " %s", bold);
        write_ratio(out, claim);
        fprintf(out, "%s%s |", json_is_true(json_object_get(claim, "speed")) ? "×" : "", bold);
    }
    struct phrase target = phrase_of_target(line->claims[0], " ≥", " ≤");
    fprintf(out, "%s | %s |\n", target.text,
            phrase_of_number(median_at(line->claims[isas - 1], "ms")).text);
}

/* Some workloads run on the first ISA alone. */
static size_t isas_of(const struct line *line) {
    size_t count = 0;
    while (count < MAX_ISAS && line->claims[count]) {
        count++;
    }
    return count;
}

static void write_table(FILE *out, const json_t *report, const struct headline *first) {
    struct line line = report_line(report, first);
    const size_t isas = isas_of(&line);
    fputs("\n\n| Workload | Against |", out);
    for (size_t isa = 0; isa < isas; isa++) {
        fprintf(out, " %s |", report_isa(report, isa));
    }
    fprintf(out, " Target | ms, %s |\n|---|---|", report_isa(report, isas - 1));
    for (size_t column = 0; column < isas + 2; column++) {
        fputs("--:|", out);
    }
    fputs("\n", out);
    for (const struct headline *row = first; row->table; row++) {
        if (strcmp(row->table, first->table) == 0) {
            line = report_line(report, row);
            write_row(out, row, &line, isas);
        }
    }
    fputs("\n", out);
}

/* Returns the report's count of ISAs if AVX2 is not among them. */
static size_t index_of_avx2(const json_t *report) {
    size_t isa = 0;
    while (isa < report_isa_count(report) && strcmp(report_isa(report, isa), "AVX2") != 0) {
        isa++;
    }
    return isa;
}

/* Returns false if nothing has that name. A table needs blank lines around it. */
static bool write_part(FILE *out, struct figures figures, const char *name) {
    if (strcmp(name, "machine") == 0) {
        write_machine(out, figures.report);
        return true;
    }
    if (strcmp(name, "watch") == 0) {
        fputs("\n\n", out);
        return watch_write_table(out, figures.watch) && fputs("\n", out) >= 0;
    }
    if (json_object_get(figures.watch, name)) {
        fprintf(out, "%.1f", number_at(figures.watch, name));
        return true;
    }
    for (const struct headline *headline = headlines; headline->table; headline++) {
        if (strcmp(headline->table, name) == 0) {
            write_table(out, figures.report, headline);
            return true;
        }
        if (headline->key && strcmp(headline->key, name) == 0) {
            struct line line = report_line(figures.report, headline);
            write_ratio(out, line.claims[index_of_avx2(figures.report)]);
            return true;
        }
    }
    return false;
}

/* Returns what is wrong with the page, or NULL. */
static const char *rewrite(FILE *out, const char *page, struct figures figures) {
    static const char opening[] = "<!-- bench: ", closing[] = "<!-- end -->";
    for (const char *mark = strstr(page, opening); mark; mark = strstr(page, opening)) {
        const char *rest = mark + strlen(opening), *end = strstr(rest, closing);
        const char *name_end = strstr(rest, " -->"), *next = strstr(rest, opening);
        if (!end || name_end > end || (next && next < end)) {
            return "a marked part has no <!-- end -->";
        }
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)(name_end - rest), rest);
        fprintf(out, "%.*s -->", (int)(name_end - page), page);
        if (!write_part(out, figures, name)) {
            return "a marked part names no known figures";
        }
        page = end;
    }
    fputs(page, out);
    return NULL;
}

/* Returns NULL if it cannot be read. The caller frees it. */
static char *read_page(const char *path) {
    char *text = NULL;
    size_t capacity = 0;
    FILE *file = fopen(path, "r");
    if (!file) {
        return NULL;
    }
    if (getdelim(&text, &capacity, '\0', file) < 0) {
        free(text);
        text = NULL;
    }
    fclose(file);
    return text;
}

/* The page is replaced only once the whole of the new one is written. */
static bool publish_page(struct figures figures, const char *path) {
    char draft[FILENAME_MAX];
    snprintf(draft, sizeof draft, "%s.new", path);
    char *page = read_page(path);
    FILE *out = page ? fopen(draft, "w") : NULL;
    const char *fault = out ? rewrite(out, page, figures) : "cannot be opened";
    free(page);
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
    if (!report_is_right(report)) {
        return "a picture was wrong";
    }
    if (index_of_avx2(report) == report_isa_count(report)) {
        return "it has no pass with AVX2";
    }
    for (const struct headline *headline = headlines; headline->table; headline++) {
        struct line line = report_line(report, headline);
        if (!line.claims[0]) {
            return "it lacks a row that the manual shows";
        }
        for (size_t isa = 0; isa < isas_of(&line); isa++) {
            if (isnan(median_at(line.claims[isa], "value"))) {
                return "a workload was starved; run again on a quiet machine";
            }
        }
    }
    return NULL;
}

bool publish(const char *report_path, const char *watch_path, const char *chart_path,
             char **pages) {
    json_error_t error;
    json_t *report = json_load_file(report_path, 0, &error), *watch = watch_load(watch_path);
    const char *objection = report ? objection_to(report) : error.text;
    if (objection) {
        fprintf(stderr, "pellucid-bench: cannot publish %s: %s\n", report_path, objection);
    }
    bool done = !objection && watch && chart_save(report, chart_path);
    for (; done && *pages; pages++) {
        done = publish_page((struct figures){report, watch}, *pages);
    }
    json_decref(watch);
    json_decref(report);
    return done;
}
