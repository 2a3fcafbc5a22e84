/* The photographs that are built into the program. */
#ifndef DEMO_EMBEDDED_H
#define DEMO_EMBEDDED_H

#include <stddef.h>

/* In the order of apps/meson.build. */
enum photo {
    PHOTO_BRUSHES,
    PHOTO_DANDELIONS,
    PHOTO_FIG,
    PHOTO_MOUNTAINS,
    PHOTO_COUNT
};

struct embedded_file {
    const unsigned char *bytes;
    size_t size;
};

extern const struct embedded_file embedded_files[PHOTO_COUNT];

#endif
