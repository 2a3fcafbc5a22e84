#include "commands.h"
#include "option_table.h"
#include "report.h"

#include <string.h>

#define PHOTO_FILES                                                                                \
    "IN is a PNG, JPEG, WebP, GIF, HEIC or AVIF file, or - for standard input. OUT ends in "       \
    ".png,\n"                                                                                      \
    ".jpg, .webp or .raw, or is - for a PNG on standard output.\n"

static const struct verb verbs[] = {
    {"demo", "", "open the showcase",
     "In the window, H lists the keys. With no display, or with --record or --json, it plays a\n"
     "tour, times it, and writes pellucid-demo.png and pellucid-demo.webp here.\n"
     "Photographs: Trevor \"Freespace\" and Aitzol Berasategi (CC BY 4.0), Clemens Engelhardt "
     "(CC0).\n",
     COMMAND_DEMO, run_demo},
    {"blur", "IN -o OUT", "blur a photograph", PHOTO_FILES, COMMAND_BLUR, run_blur},
    {"glass", "IN -o OUT", "lay a pane of glass on a photograph", PHOTO_FILES, COMMAND_GLASS,
     run_glass},
    {"view", "SCENE", "show a scene file in a window",
     "The window follows the file as you save it. H lists the keys.\n", COMMAND_VIEW, run_view},
    {"render", "SCENE -o OUT", "draw a scene file",
     "OUT is one of:\n"
     "  x.png, x.jpg       the last frame\n"
     "  x%03d.png          every frame, numbered from 0\n"
     "  x.webp             an animation, by default of the whole scene\n"
     "  x.raw, -           the target's bytes for every frame, rows packed\n",
     COMMAND_RENDER, run_render},
    {"bench", "SCENE", "time a scene file",
     "The scene plays in a loop: without --frames, for at least 240 frames.\n"
     "A still scene costs nothing after its first frame: give --redraw full or cold.\n",
     COMMAND_BENCH, run_bench},
    {"info", "", "list what this build can use here", "The best kernel set is listed last.\n",
     COMMAND_INFO, run_info},
    {0},
};

static GString *general_help(void) {
    GString *text = g_string_new("Pellucid draws live cards, blur and refracting glass.\n\n"
                                 "Usage:\n");
    for (const struct verb *verb = verbs; verb->name; verb++) {
        g_string_append_printf(text, "  pellucid %-6s %-14s %s\n", verb->name, verb->operands,
                               verb->summary);
    }
    g_string_append(text, "  pellucid --version\n\n"
                          "`pellucid COMMAND --help` lists a command's options.\n");
    return text;
}

static GString *verb_help(const struct verb *verb) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Usage: pellucid %s %s%s[OPTIONS]\n\n%s\nOptions:\n", verb->name,
                    verb->operands, *verb->operands ? " " : "", verb->details);
    options_describe(verb->command, text);
    return text;
}

static enum exit_status print(GString *text, struct problem *problem) {
    return report_text(text, problem) ? STATUS_DONE : STATUS_FAILED;
}

static enum exit_status run_verb(char *const *words, struct problem *problem) {
    struct suggestion suggestion = {.word = words[0]};
    for (const struct verb *verb = verbs; verb->name; verb++) {
        if (strcmp(verb->name, words[0]) == 0) {
            struct options options = options_default();
            if (!options_parse(&options, verb->command, words, problem)) {
                return STATUS_USAGE;
            }
            return options.help ? print(verb_help(verb), problem) : verb->run(&options, problem);
        }
        suggestion_offer(&suggestion, verb->name);
    }
    if (suggestion.nearest) {
        problem_set(problem, "unknown command \"%.60s\"; did you mean \"%s\"?", words[0],
                    suggestion.nearest);
    } else {
        problem_set(problem, "unknown command \"%.60s\"; --help lists the commands", words[0]);
    }
    return STATUS_USAGE;
}

static enum exit_status run(int count, char *const *words, struct problem *problem) {
    static const char *const help_words[] = {"--help", "-h", "help", NULL};
    if (count < 1) {
        problem_set(problem, "name a command, such as `pellucid demo`; --help lists them all");
        return STATUS_USAGE;
    }
    if (g_strv_contains(help_words, words[0])) {
        for (const struct verb *verb = verbs; verb->name; verb++) {
            if (g_strcmp0(verb->name, words[1]) == 0) {
                return print(verb_help(verb), problem);
            }
        }
        return print(general_help(), problem);
    }
    if (strcmp(words[0], "--version") == 0) {
        GString *text = g_string_new(NULL);
        g_string_printf(text, "pellucid %s\n", pel_version());
        return print(text, problem);
    }
    if (strcmp(words[0], "--complete") == 0) {
        return print(complete(verbs, words + 1), problem);
    }
    return run_verb(words, problem);
}

int main(int argc, char **argv) {
    output_handle_signals();
    struct problem problem = {{0}};
    const enum exit_status status = run(argc - 1, argv + 1, &problem);
    if (status != STATUS_DONE) {
        problem_print(&problem, "pellucid");
    }
    return (int)status;
}
