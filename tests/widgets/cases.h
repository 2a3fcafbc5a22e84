/* A table of test functions as a program. */
#ifndef TESTS_WIDGETS_CASES_H
#define TESTS_WIDGETS_CASES_H

#include "../library/support/check.h"

#define MS(milliseconds) ((int64_t)((milliseconds) * 1e6))
#define EXPECT_NEAR(value, wanted, by) EXPECT_WITHIN(value, (wanted) - (by), (wanted) + (by))

struct test_case {
    const char *name;
    void (*run)(void);
};

#define CASE(function) {#function, function}

/* Runs each of `cases` once at every rate, which the test finds in `hand_hertz`. */
int run_at_every_rate(const struct test_case *cases, size_t count);
int run_once(const struct test_case *cases, size_t count);

#endif
