#include "options.h"

#include <pellucid/renderer.h>

#include <math.h>
#include <string.h>

enum {
    MOST_BUFFERS = 16,
    MOST_ISAS = 16,
    LONGEST_MS = 1000000000
};

enum {
    RUNS = COMMAND_RENDER | COMMAND_BENCH,
    LOADS = RUNS | COMMAND_VIEW,
    SHOWS = COMMAND_VIEW | COMMAND_DEMO,
    PLAYS = LOADS | COMMAND_VS,
    DRAWS = PLAYS | COMMAND_DEMO,
};

enum option_kind {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_REAL,
    OPTION_COUNT,
    OPTION_NAME,
    OPTION_ISA,
    OPTION_SAMPLING,
};

struct option {
    const char *name, *operand, *help;
    unsigned commands;
    enum option_kind kind;
    size_t offset;
    double least, greatest;
    const struct name *names;
    const char *short_name;
};

const struct name redraw_names[] = {
    {"damage", REDRAW_DAMAGE},
    {"full", REDRAW_FULL},
    {"cold", REDRAW_COLD},
    {0},
};
const struct name backend_names[] = {{"cpu", BACKEND_CPU}, {"gles", BACKEND_GLES}, {0}};
const struct name rung_names[] = {
    {"full", PEL_RUNG_FULL},
    {"costliest", PEL_RUNG_COSTLIEST},
    {"sampling", PEL_RUNG_SAMPLING},
    {"optics", PEL_RUNG_OPTICS},
    {"nearest", PEL_RUNG_NEAREST},
    {"effects", PEL_RUNG_EFFECTS},
    {0},
};
static const struct name switch_names[] = {{"on", true}, {"off", false}, {0}};

#define FIELD(member) .offset = offsetof(struct options, member)

static const struct option table[] = {
    {"--output", "OUT", "where the frames go", COMMAND_RENDER, OPTION_TEXT, FIELD(out),
     .short_name = "-o"},
    {"--time", "MS", "the scene's time in the first frame (0)", PLAYS, OPTION_REAL, FIELD(time_ms),
     -LONGEST_MS, LONGEST_MS},
    {"--frames", "N", "how many frames to draw", RUNS, OPTION_COUNT, FIELD(frames), 1, MOST_FRAMES},
    {"--step", "MS", "the time between frames (1000/60)", PLAYS, OPTION_REAL, FIELD(step_ms), 0,
     LONGEST_MS},
    {"--format", "F", "xrgb8888, argb8888, xbgr8888, abgr8888, rgb888, bgr888, rgb565, rgb565be",
     PLAYS, OPTION_NAME, FIELD(format), .names = format_names},
    {"--dither", "on|off", "ordered dither, for the 565 formats", PLAYS, OPTION_NAME, FIELD(dither),
     .names = switch_names},
    {"--transform", "T", "normal, 90, 180, 270, flipped, flipped-90, flipped-180, flipped-270",
     PLAYS, OPTION_NAME, FIELD(transform), .names = transform_names},
    {"--backend", "NAME", "what draws: cpu or gles", DRAWS, OPTION_NAME, FIELD(backend),
     .names = backend_names},
    {"--isa", "NAME", "a kernel set that `pellucid info` lists (the best)", DRAWS, OPTION_ISA,
     FIELD(isa)},
    {"--threads", "N", "how many threads draw (1)", DRAWS, OPTION_COUNT, FIELD(threads), 1,
     PEL_MAX_THREADS},
    {"--redraw", "HOW", "damage, full (every pixel) or cold (and no caches)", PLAYS, OPTION_NAME,
     FIELD(redraw), .names = redraw_names},
    {"--buffers", "N", "cycle through N targets (1)", PLAYS, OPTION_COUNT, FIELD(buffers), 1,
     MOST_BUFFERS},
    {"--band", "ROWS", "draw through a target of that many rows", PLAYS, OPTION_COUNT, FIELD(band),
     1, PEL_MAX_OUTPUT_SIDE},
    {"--sampling", "HOW", "adaptive, full or a fraction, for every pane (as the scene says)", PLAYS,
     OPTION_SAMPLING, FIELD(sampling), 0.000001, 1},
    {"--motion-filter", "F", "smooth or nearest, for images in motion", PLAYS, OPTION_NAME,
     FIELD(motion_filter), .names = filter_names},
    {"--effects", "on|off", "off draws panes as plain tinted surfaces", PLAYS, OPTION_NAME,
     FIELD(effects), .names = switch_names},
    {"--budget", "MS", "lower the quality when frames take longer", PLAYS, OPTION_REAL,
     FIELD(budget_ms), 0.000001, LONGEST_MS},
    {"--rung", "NAME", "pin the governor: full, costliest, sampling, optics, nearest, effects",
     PLAYS, OPTION_NAME, FIELD(rung), .names = rung_names},
    {"--stats", "FILE", "write one JSON object a frame", RUNS, OPTION_TEXT, FIELD(stats)},
    {"--trace", "FILE", "write a trace that Perfetto opens", RUNS, OPTION_TEXT, FIELD(trace)},
    {"--warmup", "N", "frames drawn first and not counted (10)", COMMAND_BENCH, OPTION_COUNT,
     FIELD(warmup), 0, MOST_FRAMES},
    {"--vs", "\"OPTIONS\"", "compare with a run that has these options as well, or another scene",
     COMMAND_BENCH, OPTION_TEXT, FIELD(vs)},
    {"--scale", "S", "pixels per unit; a window is made smaller if it would not fit", SHOWS,
     OPTION_REAL, FIELD(scale), 0.1, 8},
    {"--reduce-motion", NULL, "start with motion reduced", SHOWS, OPTION_FLAG,
     FIELD(reduce_motion)},
    {"--paused", NULL, "start paused", COMMAND_VIEW, OPTION_FLAG, FIELD(paused)},
    {"--record", NULL, "write files even if there is a display", COMMAND_DEMO, OPTION_FLAG,
     FIELD(record)},
    {"--json", NULL, "print JSON", COMMAND_BENCH | COMMAND_INFO | COMMAND_DEMO, OPTION_FLAG,
     FIELD(json)},
    {"--help", NULL, "print this help", LOADS | COMMAND_INFO | COMMAND_DEMO, OPTION_FLAG,
     FIELD(help), .short_name = "-h"},
    {0},
};

struct options options_default(void) {
    struct options options = {
        .step_ms = 1000.0 / 60,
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

static bool parse_isa(const char *word, uint32_t *out, struct problem *problem) {
    struct name names[MOST_ISAS + 1] = {{0}};
    for (uint32_t i = 0; i < MOST_ISAS && pel_isa_name(i); i++) {
        names[i] = (struct name){pel_isa_name(i), i};
    }
    return name_parse(names, word, out, problem);
}

static bool parse_sampling(const struct option *option, const char *word, struct sampling *out,
                           struct problem *problem) {
    *out = (struct sampling){PEL_SAMPLING_FIXED, 1};
    return name_parse(sampling_names, word, &out->kind, problem) ||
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
    if (!word || (!*word && option->offset != offsetof(struct options, vs))) {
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
        return name_parse(option->names, word, field, problem);
    case OPTION_ISA:
        return parse_isa(word, field, problem);
    case OPTION_SAMPLING:
        return parse_sampling(option, word, field, problem);
    default:
        *(const char **)field = word;
        return true;
    }
}

static const struct option *find_option(enum command command, const char *name,
                                        struct problem *problem) {
    struct suggestion suggestion = {.word = name};
    for (const struct option *option = table; option->name; option++) {
        const bool applies = option->commands & command;
        if (strcmp(option->name, name) == 0 || g_strcmp0(option->short_name, name) == 0) {
            if (!applies) {
                problem_set(problem, "%s does not apply here", name);
            }
            return applies ? option : NULL;
        }
        if (applies) {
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

bool options_parse(struct options *options, enum command command, char *const *words,
                   struct problem *problem) {
    bool options_ended = false;
    while (*words) {
        const char *word = *words;
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            if (options->scene || !(command & (unsigned)PLAYS)) {
                return FAIL(problem, "unexpected argument \"%.200s\"", word);
            }
            options->scene = *words++;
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
    return options->help || options->scene || !(command & (unsigned)LOADS) ||
           FAIL(problem, "name a scene file; --help shows how");
}

void options_describe(enum command command, GString *text) {
    for (const struct option *option = table; option->name; option++) {
        if (option->commands & command) {
            char usage[64];
            g_snprintf(usage, sizeof usage, "%s%s%s %s",
                       option->short_name ? option->short_name : "", option->short_name ? ", " : "",
                       option->name, option->operand ? option->operand : "");
            g_string_append_printf(text, "  %-18s %s\n", usage, option->help);
        }
    }
}

pel_status options_set_quality(const struct options *options, pel_renderer *renderer) {
    pel_status status = pel_renderer_set_sampling(renderer, (pel_sampling)options->sampling.kind,
                                                  (float)options->sampling.fraction);
    if (status == PEL_OK) {
        status = pel_renderer_set_motion_filter(renderer, (pel_filter)options->motion_filter);
    }
    if (status == PEL_OK) {
        status = pel_renderer_set_effects(renderer, options->effects);
    }
    if (status == PEL_OK && options->budget_ms > 0) {
        status = pel_renderer_set_budget(renderer, llround(options->budget_ms * 1e6));
    }
    if (status == PEL_OK && options->rung != NO_RUNG) {
        status = pel_renderer_pin_rung(renderer, (pel_rung)options->rung);
    }
    return status;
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
