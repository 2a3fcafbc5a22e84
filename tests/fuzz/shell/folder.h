/* A folder of the process's own, which is also its home and its place for sockets. */
#ifndef TESTS_FUZZ_FOLDER_H
#define TESTS_FUZZ_FOLDER_H

#include <stddef.h>

/* Writes the one file that it holds, and returns its path. Both go when the process ends. */
const char *folder_write_config(const void *bytes, size_t size);

#endif
