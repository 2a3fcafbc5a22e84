#include "option_table.h"

#include <pellucid/renderer.h>
#include <pellucid/style.h>

#include <math.h>
#include <string.h>

struct options options_default(void) {
    struct options options = {
        .step_ms = 1000.0 / 60,
        .sigma = NOT_GIVEN,
        .radius = NOT_GIVEN,
        .style = PEL_PRESET_REGULAR,
        .warmup = 10,
        .dither = true,
        .effects = true,
        .rung = NO_RUNG,
        .threads = 1,
        .buffers = 1,
    };
    while (pel_isa_name(options.isa + 1)) {
        options.isa++;
    }
    return options;
}

/* A decimal, or a fraction such as 1000/60. */
static bool parse_number(const struct option *option, const char *word, double *out,
                         struct problem *problem) {
    char *end = NULL;
    double number = g_ascii_strtod(word, &end);
    if (end != word && *end == '/') {
        number /= g_ascii_strtod(end + 1, &end);
    }
    const bool whole = option->kind == OPTION_COUNT;
    const bool in_range = number >= option->least && number <= option->greatest;
    if (end == word || *end || !in_range || (whole && number != floor(number))) {
        return FAIL(problem, "expected a %snumber from %.10g to %.10g, not \"%.60s\"",
                    whole ? "whole " : "", option->least, option->greatest, word);
    }
    *out = number;
    return true;
}

static bool parse_name(const struct option *option, const char *word, uint32_t *out,
                       struct problem *problem) {
    struct name choices[MOST_CHOICES + 1];
    option_choices(option, choices);
    return name_parse(choices, word, out, problem);
}

/* X,Y,W,H; or as slurp prints it, "X,Y WxH". */
static bool parse_rect(const char *word, pel_rect *out, struct problem *problem) {
    g_auto(GStrv) parts = g_strsplit_set(word, ", x", -1);
    float numbers[4] = {0};
    size_t count = 0;
    bool fine = true;
    for (char **part = parts; *part && fine; part++) {
        if (**part) {
            char *end = NULL;
            const double number = g_ascii_strtod(*part, &end);
            fine = !*end && fabs(number) <= LARGEST_LENGTH && count < G_N_ELEMENTS(numbers);
            if (fine) {
                numbers[count++] = (float)number;
            }
        }
    }
    *out = (pel_rect){numbers[0], numbers[1], numbers[2], numbers[3]};
    return (fine && out->width > 0 && out->height > 0) ||
           FAIL(problem, "expected X,Y,W,H with a width and a height above 0, not \"%.60s\"", word);
}

/* A shell takes a bare # for a comment, so it may be left off. */
static bool parse_color(const char *word, pel_color *out, struct problem *problem) {
    return color_parse(word + (*word == '#'), out) ||
           FAIL(problem, "expected " COLOR_FORMS ", not \"%.60s\"", word);
}

static bool parse_sampling(const struct option *option, const char *word, struct sampling *out,
                           struct problem *problem) {
    *out = (struct sampling){PEL_SAMPLING_FIXED, 1};
    return parse_name(option, word, &out->kind, problem) ||
           parse_number(option, word, &out->fraction, problem) ||
           FAIL(problem, "expected adaptive, full, or a fraction from %g to 1, not \"%.60s\"",
                option->least, word);
}

static bool store(struct options *options, const struct option *option, const char *word,
                  struct problem *problem) {
    void *field = (char *)options + option->offset;
    if (option->kind == OPTION_FLAG) {
        *(bool *)field = true;
        return !word || FAIL(problem, "takes no value");
    }
    if (!word || (!*word && option->kind != OPTION_TEXT)) {
        return FAIL(problem, "needs a value: %s", option->operand);
    }
    double number = 0;
    switch (option->kind) {
    case OPTION_REAL:
        return parse_number(option, word, field, problem);
    case OPTION_COUNT:
        if (!parse_number(option, word, &number, problem)) {
            return false;
        }
        *(uint32_t *)field = (uint32_t)number;
        return true;
    case OPTION_NAME:
    case OPTION_ISA:
        return parse_name(option, word, field, problem);
    case OPTION_RECT:
        return parse_rect(word, field, problem);
    case OPTION_COLOR:
        return parse_color(word, field, problem);
    case OPTION_SAMPLING:
        return parse_sampling(option, word, field, problem);
    default:
        *(const char **)field = word;
        return true;
    }
}

static const struct option *find_option(enum command command, const char *name,
                                        struct problem *problem) {
    const struct option *found = option_named(command, name);
    if (found) {
        return found;
    }
    struct suggestion suggestion = {.word = name};
    for (const struct option *option = option_table; option->name; option++) {
        if (g_str_equal(option->name, name) || g_strcmp0(option->short_name, name) == 0) {
            problem_set(problem, "%s does not apply here", name);
            return NULL;
        }
        if (option->commands & command) {
            suggestion_offer(&suggestion, option->name);
        }
    }
    const size_t most_slips = 3;
    if (suggestion.nearest && suggestion.distance <= most_slips) {
        problem_set(problem, "unknown option %s; did you mean %s?", name, suggestion.nearest);
    } else {
        problem_set(problem, "unknown option %s; --help lists the options", name);
    }
    return NULL;
}

/* Takes --name, --name=value, or --name and the word after it. */
static bool parse_option(struct options *options, enum command command, char *const **words,
                         struct problem *problem) {
    const char *word = *(*words)++;
    const size_t length = strcspn(word, "=");
    char name[64];
    g_strlcpy(name, word, MIN(length + 1, sizeof name));
    const struct option *option = find_option(command, name, problem);
    if (!option) {
        return false;
    }
    const char *operand = word[length] ? word + length + 1 : NULL;
    if (!operand && option->operand && **words) {
        operand = *(*words)++;
    }
    return store(options, option, operand, problem) || FAIL_WITHIN(problem, name);
}

static bool same_path(const char *first, const char *second) {
    char *a = g_canonicalize_filename(first, NULL);
    char *b = g_canonicalize_filename(second, NULL);
    const bool same = g_str_equal(a, b);
    g_free(a);
    g_free(b);
    return same;
}

static bool outputs_differ(const struct options *options, struct problem *problem) {
    static const char *const names[] = {"-o", "--stats", "--trace"};
    const char *const paths[] = {options->out, options->stats, options->trace};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        for (size_t j = 0; j < i && paths[i] && !g_str_equal(paths[i], "/dev/null"); j++) {
            if (paths[j] && same_path(paths[i], paths[j])) {
                return FAIL(problem, "%s and %s name the same file", names[j], names[i]);
            }
        }
    }
    return true;
}

static bool check_operands(const struct options *options, enum command command,
                           struct problem *problem) {
    if (!options->input && command & (unsigned)(LOADS | PHOTOS)) {
        return FAIL(problem, "name %s; --help shows how",
                    command & (unsigned)PHOTOS ? "an image file" : "a scene file");
    }
    return options->out || !(command & (unsigned)WRITES) ||
           FAIL(problem, "name an output, such as -o picture.png");
}

bool options_parse(struct options *options, enum command command, char *const *words,
                   struct problem *problem) {
    bool options_ended = false;
    while (*words) {
        const char *word = *words;
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            if (options->input || !(command & (unsigned)READS)) {
                return FAIL(problem, "unexpected argument \"%.200s\"", word);
            }
            options->input = *words++;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
            words++;
        } else if (!parse_option(options, command, &words, problem)) {
            return false;
        }
    }
    if (!outputs_differ(options, problem)) {
        return false;
    }
    if (options->band && options->backend == BACKEND_GLES) {
        return FAIL(problem, "--band needs --backend cpu, since GLES draws whole framebuffers");
    }
    return options->help || check_operands(options, command, problem);
}

void options_append_engine(GString *text, const struct options *options) {
    if (options->backend == BACKEND_CPU) {
        g_string_append_printf(text, "%s, %u thread%s", pel_isa_name(options->isa),
                               options->threads, options->threads == 1 ? "" : "s");
    } else {
        g_string_append(text, name_of(backend_names, options->backend));
    }
}

double options_frames_until(const struct options *options, double end_ms) {
    const double slack = 1e-6;
    if (options->step_ms <= 0 || end_ms <= options->time_ms) {
        return 1;
    }
    return ceil(((end_ms - options->time_ms) / options->step_ms) - slack) + 1;
}
