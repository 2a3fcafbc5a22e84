#include "problem.h"

#include <stdarg.h>
#include <stdio.h>

void problem_set(struct problem *problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
}

void problem_prefix(struct problem *problem, const char *context) {
    const struct problem cause = *problem;
    /* However long the context is, the cause has to fit. */
    problem_set(problem, "%.*s: %s", PROBLEM_CAPACITY / 4, context, cause.text);
}

void problem_prefix_line(struct problem *problem, uint32_t line) {
    if (line > 0) {
        char context[32];
        g_snprintf(context, sizeof context, "line %u", line);
        problem_prefix(problem, context);
    }
}

bool succeeded(pel_status status, const char *action, struct problem *problem) {
    return status == PEL_OK || FAIL(problem, "cannot %s: %s", action, pel_status_text(status));
}

void problem_print(const struct problem *problem, const char *program) {
    char *line = g_utf8_make_valid(problem->text, -1);
    for (char *at = line; *at; at++) {
        if (g_ascii_iscntrl(*at)) {
            *at = '?';
        }
    }
    (void)fprintf(stderr, "%s: %s\n", program, line);
    g_free(line);
}

void warn_user(const char *format, ...) {
    struct problem warning;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(warning.text, sizeof warning.text, format, arguments);
    va_end(arguments);
    problem_print(&warning, "pellucid: warning");
}
