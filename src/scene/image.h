#ifndef PEL_SCENE_IMAGE_H
#define PEL_SCENE_IMAGE_H

#include <pellucid/image.h>

#include "base/picture.h"
#include "scene/shared.h"

struct pel_image {
    struct shared shared;
    struct picture picture;
    pel_pixels pixels; /* as attached */
};

/* The image that a node uses, or NULL. */
static inline pel_image *image_in_use(const struct use *use) {
    return use->shared ? CONTAINER_OF(use->shared, pel_image, shared) : NULL;
}

#endif
