/* The files that are built into a program, in the order in which its meson.build lists them. */
#ifndef DEMO_EMBEDDED_H
#define DEMO_EMBEDDED_H

#include <stddef.h>

struct embedded_file {
    const unsigned char *bytes;
    size_t size;
};

extern const struct embedded_file embedded_files[];

#endif
