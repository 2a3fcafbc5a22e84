/* Assertions that say what failed, and in what circumstances. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <math.h>

#include <pellucid/pellucid.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(place) __attribute__((format(printf, (place), (place) + 1)))

#define EXPECT_THAT(condition, ...)                                                                \
    ((condition) ? (void)0 : check_fail(__FILE__, __LINE__, __VA_ARGS__))
#define EXPECT(condition) EXPECT_THAT(condition, "not so: %s", #condition)
#define EXPECT_WITHIN(value, least, greatest)                                                      \
    check_within((double)(value), (double)(least), (double)(greatest), #value, __FILE__, __LINE__)
#define EXPECT_EQUAL(value, wanted)                                                                \
    check_equal((double)(value), (double)(wanted), #value, __FILE__, __LINE__)
#define EXPECT_AT_LEAST(value, least) EXPECT_WITHIN(value, least, INFINITY)
#define FAILS(wanted, call)                                                                        \
    (pel_set_argument_error(NULL, NULL), check_status((call), (wanted), #call, __FILE__, __LINE__))
#define OK(call) check_status((call), PEL_OK, #call, __FILE__, __LINE__)

/* Names the step of a sweep, for any failure that follows. */
PRINTF_LIKE(1) void check_context(const char *format, ...);

PRINTF_LIKE(3) _Noreturn void check_fail(const char *file, int line, const char *format, ...);
void check_within(double value, double least, double greatest, const char *text, const char *file,
                  int line);
void check_equal(double value, double wanted, const char *text, const char *file, int line);
void check_status(pel_status status, pel_status wanted, const char *text, const char *file,
                  int line);

/* Zeroed memory, or the end of the test. */
void *must_allocate(size_t size);

/* From run_cmocka.c or run_plain.c */

_Noreturn void check_end_test(const char *file, int line);

/* Runs `run` once for each index as a test, and returns the program's exit status. */
int check_run(size_t count, const char *(*name)(size_t index), void (*run)(size_t index));

static inline int last_style_key(void) {
    int key = PEL_STYLE_BLUR;
    while (pel_style_key_name((pel_style_key)(key + 1))) {
        key++;
    }
    return key;
}

#endif
