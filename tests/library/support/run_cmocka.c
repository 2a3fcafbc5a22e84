#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#include "check.h"

struct job {
    void (*run)(size_t index);
    size_t index;
    char name[96];
};

void check_end_test(const char *file, int line) {
    _fail(file, line);
    abort();
}

static void run_job(void **state) {
    const struct job *job = *state;
    check_context("%s", "");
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
