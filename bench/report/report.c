#include "report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double number_at(const json_t *object, const char *key) {
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? json_number_value(number) : NAN;
}

double median_at(const json_t *object, const char *key) {
    return number_at(json_object_get(object, key), "median");
}

size_t report_isa_count(const json_t *report) {
    size_t count = json_array_size(json_object_get(report, "isas"));
    return count < MAX_ISAS ? count : MAX_ISAS;
}

static const char *isa_key(const json_t *report, size_t index) {
    const char *key = json_string_value(json_array_get(json_object_get(report, "isas"), index));
    return key ? key : "";
}

const char *report_isa(const json_t *report, size_t index) {
    static const char *const names[][2] = {{"avx512", "AVX-512"},
                                           {"avx2", "AVX2"},
                                           {"ssse3", "SSSE3"},
                                           {"sse2", "SSE2"},
                                           {"neon", "NEON"}};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        if (strcmp(isa_key(report, index), names[i][0]) == 0) {
            return names[i][1];
        }
    }
    return isa_key(report, index);
}

static const json_t *claim_on(const struct lines *lines, size_t isa) {
    const json_t *results = json_object_get(lines->report, "results");
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i);
        if (strcmp(text_at(result, "title"), lines->line.title) == 0 &&
            strcmp(text_at(result, "isa"), isa_key(lines->report, isa)) == 0) {
            return json_array_get(json_object_get(result, "claims"), lines->claim);
        }
    }
    return NULL;
}

/* The first ISA has run every workload that any has. */
bool lines_next(struct lines *lines) {
    const json_t *results = json_object_get(lines->report, "results");
    for (; lines->result < json_array_size(results); lines->result++, lines->claim = 0) {
        const json_t *result = json_array_get(results, lines->result);
        const json_t *claim = json_array_get(json_object_get(result, "claims"), lines->claim);
        if (!claim || strcmp(text_at(result, "isa"), isa_key(lines->report, 0)) != 0) {
            continue;
        }
        lines->line = (struct line){text_at(result, "title"), text_at(claim, "label"),
                                    .first = lines->claim == 0};
        for (size_t isa = 0; isa < report_isa_count(lines->report); isa++) {
            lines->line.claims[isa] = claim_on(lines, isa);
        }
        lines->claim++;
        return true;
    }
    return false;
}

struct line report_line(const json_t *report, const struct headline *headline) {
    for (struct lines lines = {.report = report}; lines_next(&lines);) {
        if (strcmp(lines.line.title, headline->title) == 0 &&
            strcmp(lines.line.label, headline->label) == 0) {
            return lines.line;
        }
    }
    return (struct line){0};
}

bool report_is_right(const json_t *report) {
    const json_t *results = json_object_get(report, "results");
    for (size_t i = 0; i < json_array_size(results); i++) {
        if (!json_is_true(json_object_get(json_array_get(results, i), "right"))) {
            return false;
        }
    }
    return true;
}

bool report_save(const json_t *report, const char *path) {
    if (json_dump_file(report, path, JSON_INDENT(1) | JSON_REAL_PRECISION(5)) != 0) {
        perror(path);
        return false;
    }
    return true;
}

struct phrase phrase_of_number(double number) {
    struct phrase phrase = {""};
    double size = fabs(number);
    int decimals = size == 0 ? 0 : (size < 100) + (size < 10) + (size < 0.1) + (size < 0.01);
    if (!isnan(number)) {
        snprintf(phrase.text, sizeof phrase.text, "%.*f", decimals, number);
    }
    return phrase;
}

struct phrase phrase_of_value(const json_t *claim) {
    const json_t *value = json_object_get(claim, "value");
    struct phrase phrase = phrase_of_number(number_at(value, "median"));
    if (json_object_get(value, "low")) {
        snprintf(phrase.text, sizeof phrase.text, "%.12s (%.12s-%.12s)",
                 phrase_of_number(number_at(value, "median")).text,
                 phrase_of_number(number_at(value, "low")).text,
                 phrase_of_number(number_at(value, "high")).text);
    } else if (claim && !json_object_get(value, "median")) {
        snprintf(phrase.text, sizeof phrase.text, "%s",
                 json_object_get(value, "samples") ? "STARVED" : "WRONG");
    }
    return phrase;
}

struct phrase phrase_of_target(const json_t *claim, const char *at_least, const char *at_most) {
    struct phrase phrase = {""};
    if (json_object_get(claim, "at_least")) {
        snprintf(phrase.text, sizeof phrase.text, "%s%g", at_least, number_at(claim, "at_least"));
    } else if (json_object_get(claim, "at_most")) {
        snprintf(phrase.text, sizeof phrase.text, "%s%g", at_most, number_at(claim, "at_most"));
    }
    return phrase;
}
