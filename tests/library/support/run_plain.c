/* In place of cmocka: for libFuzzer, which needs a failure to abort, and for MemorySanitizer, which
 * is sound only if it has instrumented all that runs. */
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

void check_end_test(const char *file, int line) {
    fprintf(stderr, "%s:%d: failed\n", file, line);
    abort();
}

int check_run(size_t count, const char *(*name)(size_t index), void (*run)(size_t index)) {
    for (size_t i = 0; i < count; i++) {
        fprintf(stderr, "%s\n", name(i));
        check_context("%s", "");
        run(i);
    }
    return EXIT_SUCCESS;
}
