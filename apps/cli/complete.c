/* Answers the scripts in completion/, so that no shell has a list of its own. The answer is a line
 * for each word that fits, with a tab and a description if it has one; or the one line ":files". */
#include "commands.h"
#include "option_table.h"

#include <string.h>

#define FILES ":files\n"

static void offer(GString *answer, const char *typed, const char *word, const char *description) {
    if (g_str_has_prefix(word, typed)) {
        g_string_append_printf(answer, "%s%s%s\n", word, *description ? "\t" : "", description);
    }
}

static void offer_verbs(GString *answer, const char *typed, const struct verb *verbs) {
    for (const struct verb *verb = verbs; verb->name; verb++) {
        offer(answer, typed, verb->name, verb->summary);
    }
    if (*typed == '-') {
        offer(answer, typed, "--help", "list the commands");
        offer(answer, typed, "--version", "print the version");
    }
}

static void offer_values(GString *answer, const char *typed, const struct option_spec *option) {
    struct name choices[MOST_CHOICES + 1];
    option_choices(option, choices);
    for (const struct name *choice = choices; choice->text; choice++) {
        offer(answer, typed, choice->text, "");
    }
    if (option->kind == OPTION_PATH) {
        g_string_append(answer, FILES);
    }
}

static void offer_arguments(GString *answer, enum command command, char *const *words) {
    const struct option_spec *awaiting = NULL;
    bool needs_input = command & (unsigned)READS;
    bool options_ended = false;
    for (; words[1]; words++) {
        const char *word = *words;
        if (awaiting) {
            awaiting = NULL;
        } else if (options_ended || word[0] != '-' || word[1] == '\0') {
            needs_input = false;
        } else {
            const struct option_spec *option = option_named(command, word);
            awaiting = option && option->operand ? option : NULL;
            options_ended = strcmp(word, "--") == 0;
        }
    }
    const char *typed = *words;
    if (awaiting) {
        offer_values(answer, typed, awaiting);
    } else if (needs_input && (*typed != '-' || options_ended)) {
        g_string_append(answer, FILES);
    } else if (!options_ended) {
        for (const struct option_spec *option = option_table; option->name; option++) {
            if (option->commands & command) {
                offer(answer, typed, option->name, option->help);
            }
        }
    }
}

GString *complete(const struct verb *verbs, char *const *words) {
    GString *answer = g_string_new(NULL);
    if (!words[0] || !words[1]) {
        offer_verbs(answer, words[0] ? words[0] : "", verbs);
        return answer;
    }
    for (const struct verb *verb = verbs; verb->name; verb++) {
        if (strcmp(verb->name, words[0]) == 0) {
            offer_arguments(answer, verb->command, words + 1);
        }
    }
    return answer;
}
