/* An error on its way to the user: one line, which each caller may put in its context. */
#ifndef APPS_PROBLEM_H
#define APPS_PROBLEM_H

#include <pellucid/base.h>

#include <glib.h>

enum {
    PROBLEM_CAPACITY = 4096
};

struct problem {
    char text[PROBLEM_CAPACITY];
};

/* States the cause. */
void problem_set(struct problem *problem, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Puts "context: " before the text. */
void problem_prefix(struct problem *problem, const char *context);

/* Puts "line N: " before the text, unless the line is 0. */
void problem_prefix_line(struct problem *problem, uint32_t line);

/* problem_set and problem_prefix as expressions that are false, for `return FAIL(...)`. */
#define FAIL(problem, ...) (problem_set(problem, __VA_ARGS__), false)
#define FAIL_WITHIN(problem, context) (problem_prefix(problem, context), false)

/* True for PEL_OK. Otherwise the problem says "cannot `action`", and why. */
bool succeeded(pel_status status, const char *action, struct problem *problem);

/* Writes the line to standard error, with control characters made harmless. */
void problem_print(const struct problem *problem, const char *program);

/* Writes a line in the same way, of something that does not stop the program. */
void warn_user(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
