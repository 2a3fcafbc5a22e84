/* Inputs as files, which is how the loaders take them. */
#ifndef TESTS_FUZZ_SCRATCH_H
#define TESTS_FUZZ_SCRATCH_H

#include <stddef.h>

/* Writes a file in a folder that is removed at exit. The path lasts until the next call. */
const char *scratch_write(const char *name, const void *data, size_t size);

#endif
