#include "check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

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
    fprintf(stderr, "%s%s%s\n", context, context[0] ? ": " : "", message);
    check_end_test(file, line);
}

void check_within(double value, double least, double greatest, const char *text, const char *file,
                  int line) {
    if (!(value >= least && value <= greatest)) {
        check_fail(file, line, "%s is %.12g, not from %.12g to %.12g", text, value, least,
                   greatest);
    }
}

void check_equal(double value, double wanted, const char *text, const char *file, int line) {
    if (value != wanted) {
        check_fail(file, line, "%s is %.12g, not %.12g", text, value, wanted);
    }
}

void check_status(pel_status status, pel_status wanted, const char *text, const char *file,
                  int line) {
    if (status != wanted) {
        check_fail(file, line, "%s gave \"%s\", not \"%s\"", text, pel_status_text(status),
                   pel_status_text(wanted));
    }
    if (status == PEL_ERROR_ARGUMENT && pel_argument_error()[0] == '\0') {
        check_fail(file, line, "%s did not say which argument was wrong", text);
    }
}

void *must_allocate(size_t size) {
    void *memory = calloc(1, size);
    EXPECT_THAT(memory, "no memory for %zu bytes", size);
    return memory;
}
