#include "check.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

struct job {
    void (*run)(size_t index);
    size_t index;
    char name[96];
};

static char context[256];

void check_context(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
}

void check_fail(const char *file, int line, const char *format, ...) {
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    print_error("%s%s%s\n", context, context[0] ? ": " : "", message);
    _fail(file, line);
    abort();
}

void check_within(double value, double least, double greatest, const char *text, const char *file,
                  int line) {
    if (!(value >= least && value <= greatest)) {
        check_fail(file, line, "%s is %.12g, not from %.12g to %.12g", text, value, least,
                   greatest);
    }
}

void check_status(pel_status status, pel_status wanted, const char *text, const char *file,
                  int line) {
    if (status != wanted) {
        check_fail(file, line, "%s gave \"%s\", not \"%s\"", text, pel_status_text(status),
                   pel_status_text(wanted));
    }
}

void *must_allocate(size_t size) {
    void *memory = calloc(1, size);
    EXPECT_THAT(memory, "no memory for %zu bytes", size);
    return memory;
}

static void run_job(void **state) {
    const struct job *job = *state;
    context[0] = '\0';
    job->run(job->index);
}

int check_run(size_t count, const char *(*name)(size_t index), void (*run)(size_t index)) {
    struct job *jobs = must_allocate(count * sizeof *jobs);
    struct CMUnitTest *tests = must_allocate(count * sizeof *tests);
    for (size_t i = 0; i < count; i++) {
        jobs[i] = (struct job){.run = run, .index = i};
        snprintf(jobs[i].name, sizeof jobs[i].name, "%s", name(i));
        tests[i] = (struct CMUnitTest){jobs[i].name, run_job, .initial_state = &jobs[i]};
    }
    int failures = _cmocka_run_group_tests("library", tests, count, NULL, NULL);
    free(tests);
    free(jobs);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
