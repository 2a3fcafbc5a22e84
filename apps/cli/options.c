#include "claims.h"
#include "option_table.h"

#include "common/literals.h"

#include <pellucid/renderer.h>
#include <pellucid/style.h>

#include <getopt.h>
#include <math.h>
#include <string.h>

struct options options_default(void) {
    struct options options = {
        .step_ms = 1000.0 / 60,
        .sigma = NOT_GIVEN,
        .radius = NOT_GIVEN,
        .tint = {.a = NOT_GIVEN},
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
static bool parse_number(const struct option_spec *option, const char *word, double *out,
                         struct problem *problem) {
    g_auto(GStrv) terms = g_strsplit(word, "/", 2);
    double number = 0;
    double divisor = 1;
    const bool parsed =
        number_parse(terms[0], &number) && (!terms[1] || number_parse(terms[1], &divisor));
    number /= divisor;
    const bool whole = option->kind == OPTION_COUNT;
    const bool in_range = number >= option->least && number <= option->greatest;
    if (!parsed || !in_range || (whole && number != floor(number))) {
        return FAIL(problem, "expected a %snumber from %.10g to %.10g, not \"%.60s\"",
                    whole ? "whole " : "", option->least, option->greatest, word);
    }
    *out = number;
    return true;
}

static bool parse_name(const struct option_spec *option, const char *word, uint32_t *out,
                       struct problem *problem) {
    struct name choices[MOST_CHOICES + 1];
    option_choices(option, choices);
    return name_parse(choices, word, out, problem);
}

/* X,Y,W,H; or as slurp prints it, "X,Y WxH". */
static bool parse_rect(const char *word, pel_rect *out, struct problem *problem) {
    g_auto(GStrv) parts = g_regex_split_simple("[, ]|(?<!p)x", word, 0, 0);
    float numbers[4] = {0};
    size_t count = 0;
    bool fine = true;
    for (char **part = parts; *part && fine; part++) {
        if (**part) {
            double number = 0;
            fine = number_parse(*part, &number) && fabs(number) <= LARGEST_LENGTH &&
                   count < G_N_ELEMENTS(numbers);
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
    return color_parse_hex(word, out) || color_parse(word, out) ||
           FAIL(problem, "expected " COLOR_FORMS ", not \"%.60s\"", word);
}

static bool parse_sampling(const struct option_spec *option, const char *word, struct sampling *out,
                           struct problem *problem) {
    *out = (struct sampling){PEL_SAMPLING_FIXED, 1};
    return parse_name(option, word, &out->kind, problem) ||
           parse_number(option, word, &out->fraction, problem) ||
           FAIL(problem, "expected adaptive, full, or a fraction from %g to 1, not \"%.60s\"",
                option->least, word);
}

static bool store(struct options *options, const struct option_spec *option, const char *word,
                  struct problem *problem) {
    void *field = (char *)options + option->offset;
    if (option->kind == OPTION_FLAG) {
        *(bool *)field = true;
        return true;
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

enum {
    /* What getopt_long returns for an operand. */
    CODE_OPERAND = 1,
    /* For a long option, it returns this plus the option's index in the table. */
    CODE_FIRST_LONG = 256,
};

/* A command's part of the table, as getopt_long takes it. */
static struct option *list_long_options(enum command command, GString *letters) {
    GArray *list = g_array_new(true, true, sizeof(struct option));
    for (const struct option_spec *spec = option_table; spec->name; spec++) {
        if (!(spec->commands & command)) {
            continue;
        }
        const struct option entry = {
            .name = spec->name + strlen("--"),
            .has_arg = spec->operand ? required_argument : no_argument,
            .val = CODE_FIRST_LONG + (int)(spec - option_table),
        };
        g_array_append_vals(list, &entry, 1);
        if (spec->short_name) {
            g_string_append_printf(letters, "%c%s", spec->short_name[1], spec->operand ? ":" : "");
        }
    }
    return (void *)g_array_free(list, false);
}

static const struct option_spec *option_for(enum command command, int code) {
    const char letter[] = {'-', (char)code, '\0'};
    return code >= CODE_FIRST_LONG ? &option_table[code - CODE_FIRST_LONG]
                                   : option_named(command, letter);
}

/* `name` is as it was typed, without any value. */
static bool refuse_unknown(enum command command, const char *name, struct problem *problem) {
    struct suggestion suggestion = {.word = name};
    for (const struct option_spec *option = option_table; option->name; option++) {
        if (g_str_equal(option->name, name) || g_strcmp0(option->short_name, name) == 0) {
            return FAIL(problem, "%s does not apply here", name);
        }
        if (option->commands & command) {
            suggestion_offer(&suggestion, option->name);
        }
    }
    if (suggestion.nearest) {
        return FAIL(problem, "unknown option %.60s; did you mean %s?", name, suggestion.nearest);
    }
    return FAIL(problem, "unknown option %.60s; --help lists the options", name);
}

static bool take_operand(struct options *options, enum command command, const char *word,
                         struct problem *problem) {
    if (options->input || !(command & (unsigned)READS)) {
        return FAIL(problem, "unexpected argument \"%.200s\"", word);
    }
    options->input = word;
    return true;
}

/* Acts on the code that getopt_long returned for `word`. */
static bool take_word(struct options *options, enum command command, int code, const char *word,
                      struct problem *problem) {
    if (code == CODE_OPERAND) {
        return take_operand(options, command, word, problem);
    }
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    if (code == '?') {
        return optopt >= CODE_FIRST_LONG ? FAIL(problem, "%s: takes no value", name)
                                         : refuse_unknown(command, name, problem);
    }
    const bool lacks_value = code == ':';
    const char *value = lacks_value ? NULL : optarg;
    /* getopt_long leaves the = of -o=FILE in the value. */
    if (value == word + strlen("-o") && *value == '=') {
        value++;
    }
    return store(options, option_for(command, lacks_value ? optopt : code), value, problem) ||
           FAIL_WITHIN(problem, name);
}

static bool take_words(struct options *options, enum command command, char *const *words,
                       struct problem *problem) {
    const int count = (int)g_strv_length((char **)words);
    /* Operands come in their turn, and errors are returned instead of printed. */
    g_autoptr(GString) letters = g_string_new("-:");
    g_autofree struct option *long_options = list_long_options(command, letters);
    optind = 0; /* starts afresh, since --vs is a second command line */
    for (;;) {
        const char *word = words[MAX(optind, 1)];
        const int code = word ? getopt_long(count, words, letters->str, long_options, NULL) : -1;
        if (code == -1) {
            break;
        }
        if (!take_word(options, command, code, word, problem)) {
            return false;
        }
    }
    for (int i = MAX(optind, 1); i < count; i++) {
        if (!take_operand(options, command, words[i], problem)) {
            return false;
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
    if (!take_words(options, command, words, problem) || !claims_check(options, NULL, problem)) {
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
