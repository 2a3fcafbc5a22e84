/* Paths that change on the watch's screen. */
#ifndef CROSS_WATCH_DIAL_H
#define CROSS_WATCH_DIAL_H

#include <stdbool.h>

/* Counts the steps of a thin hand, or of an arc gauge over its track. Returns false if a call
 * fails, or if the picture is not that of a new renderer with the scalar kernels. */
bool dial_count(const char *name, bool is_gauge);

#endif
