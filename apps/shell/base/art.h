/* Pictures from the user's files, and what stands in for an app's icon where there is none. */
#ifndef SHELL_BASE_ART_H
#define SHELL_BASE_ART_H

#include "common/image/picture.h"

/* As picture_load, but never a pipe or a device, which could hold the shell up. */
bool picture_open(struct picture *picture, const char *path, struct problem *problem);
bool picture_from_bytes(struct picture *picture, const void *bytes, size_t size,
                        struct problem *problem);

/* The first character, as a capital, in new memory. */
char *initial_of(const char *name);
pel_color color_for(const char *name);

#endif
