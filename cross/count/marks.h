/* The two calls between which the plugin counts. */
#ifndef CROSS_COUNT_MARKS_H
#define CROSS_COUNT_MARKS_H

#include <stdbool.h>

/* The plugin knows these by name. They differ, or the linker might fold them. */
static volatile bool counting;

static __attribute__((noinline)) void count_begin(void) {
    counting = true;
}

static __attribute__((noinline)) void count_end(void) {
    counting = false;
}

#endif
