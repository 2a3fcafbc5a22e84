/* Results for a terminal. */
#include <math.h>
#include <stdio.h>

#include "report.h"

void print_heading(const char *isa) {
    printf("\n== %s. Times are ms a frame, and a ratio is the row's time over the first row's.\n",
           isa);
    printf("%-28s %5s %5s %8s %8s %8s  %s\n", "", "dB", "floor", "median", "least", "turns",
           "ratio (quartiles)");
}

static void print_figures(const json_t *row) {
    static const struct {
        const char *key, *unit;
        double factor;
    } figures[] = {{"memory_bytes", "MB held", 1e-6},         {"layer_bytes", "MB of layers", 1e-6},
                   {"texture_bytes", "MB of textures", 1e-6}, {"blurred_px", "Mpx blurred", 1e-6},
                   {"damage_px", "kpx of damage", 1e-3},      {"allocations", "allocations", 1},
                   {"page_faults", "page faults", 1}};
    const char *separator = " ";
    for (size_t i = 0; i < sizeof figures / sizeof figures[0]; i++) {
        double figure = number_at(row, figures[i].key) * figures[i].factor;
        if (figure >= 0.01) {
            printf("%s%s %s", separator, phrase_of_number(figure).text, figures[i].unit);
            separator = ", ";
        }
    }
}

static void print_row(const json_t *row, int rounds) {
    const json_t *time = json_object_get(row, "ms"), *ratio = json_object_get(row, "ratio");
    printf("  %-26s %5s %5s", text_at(row, "name"), phrase_of_number(number_at(row, "psnr")).text,
           phrase_of_number(number_at(row, "least_psnr")).text);
    if (!json_is_true(json_object_get(row, "right"))) {
        printf("  WRONG PICTURE, not timed\n");
        return;
    }
    if (isnan(number_at(time, "median"))) {
        printf(" %17s", "STARVED");
    } else {
        printf(" %8.4f %8.4f", number_at(time, "median"), number_at(time, "least"));
    }
    printf(" %4.0f/%-3d", number_at(time, "samples"), rounds);
    char text[48] = "";
    if (!isnan(number_at(ratio, "median"))) {
        snprintf(text, sizeof text, "%.2fx (%.2f-%.2f)", number_at(ratio, "median"),
                 number_at(ratio, "low"), number_at(ratio, "high"));
    }
    printf("  %-20s", text);
    print_figures(row);
    printf("\n");
}

void print_rows(const json_t *result) {
    const json_t *rows = json_object_get(result, "rows");
    printf("%s%s%s\n", text_at(result, "title"),
           json_is_true(json_object_get(result, "net")) ? "; times are what the panes add" : "",
           json_is_true(json_object_get(result, "ladder")) ? "; ratios are to the step above" : "");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        print_row(json_array_get(rows, i), (int)number_at(result, "rounds"));
    }
    if (json_object_get(result, "full_ms")) {
        printf("  a full frame costs %.2f ms (%.2f afterwards); %.0f changes of rung; %s at rest\n",
               number_at(result, "full_ms"), number_at(result, "full_ms_after"),
               number_at(result, "changes_of_rung"),
               json_is_true(json_object_get(result, "right")) ? "full quality" : "WRONG PICTURE");
    }
    fflush(stdout);
}

struct tally {
    int met, missed, unknown;
};

static void print_cell(const json_t *claim, struct tally *tally) {
    const json_t *met = json_object_get(claim, "met");
    struct phrase target = phrase_of_target(claim, ">=", "<=");
    const char *verdict = json_is_true(met) ? "met" : "MISSED";
    tally->met += json_is_true(met);
    tally->missed += json_is_false(met);
    tally->unknown += target.text[0] && !met;
    printf(" | %-18s %6s %-6s %6s %5s", phrase_of_value(claim).text, target.text,
           met ? verdict : "", phrase_of_number(median_at(claim, "ms")).text,
           phrase_of_number(median_at(claim, "over_limit")).text);
}

void print_claims(const json_t *report) {
    struct lines lines = {.report = report};
    struct tally tally = {0};
    printf("\n== The targets. \"limit\" is Pellucid's time over the memory limit's.\n%-42s", "");
    for (size_t isa = 0; isa < report_isa_count(report); isa++) {
        printf(" | %-18s %6s %-6s %6s %5s", report_isa(report, isa), "target", "", "ms", "limit");
    }
    printf("\n");
    while (lines_next(&lines)) {
        if (lines.line.first) {
            printf("%s\n", lines.line.title);
        }
        printf("  %-40s", lines.line.label);
        for (size_t isa = 0; isa < report_isa_count(report); isa++) {
            print_cell(lines.line.claims[isa], &tally);
        }
        printf("\n");
    }
    printf("%d targets met, %d missed, %d not measured\n", tally.met, tally.missed, tally.unknown);
}
