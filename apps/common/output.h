/* A file that appears whole or not at all. Devices, pipes and "-" are written to directly. */
#ifndef APPS_OUTPUT_H
#define APPS_OUTPUT_H

#include "problem.h"

struct output;

/* Makes a closed pipe or a file size limit an error instead of a signal, and removes unfinished
 * files when the program is interrupted. Call it once, at the start. */
void output_handle_signals(void);

/* Whether the path is "-", a device or a pipe. */
bool output_is_stream(const char *path);

struct output *output_open(const char *path, struct problem *problem);

/* After one failure, every later write, flush and commit fails with the same cause. */
bool output_write(struct output *output, const void *bytes, size_t size, struct problem *problem);

/* Gets every byte to the disk, so that several outputs can be checked before any is committed. */
bool output_flush(struct output *output, struct problem *problem);

/* Flushes, and gives the file its name. */
bool output_commit(struct output *output, struct problem *problem);

/* Discards whatever was not committed. Takes NULL. */
void output_close(struct output *output);

#endif
