/* A pool of textures, for planes and for the layers of a single frame. */
#ifndef PEL_GLES_TEXTURES_H
#define PEL_GLES_TEXTURES_H

#include "base/box.h"
#include "base/heap.h"
#include "gles/device.h"

/* A texture's index in the pool, counted from 1. 0 is none, and may be read as a texture of no
 * size. */
typedef uint32_t texture_id;

struct pooled {
    uint32_t name; /* 0 for an empty place in the pool */
    int32_t width, height;
    bool floats, taken;
    uint64_t frame;     /* the last in which it was taken */
    pel_box box;        /* of some grid; it lies at the texture's corner */
    texture_id partner; /* goes back to the pool with it */
};

struct textures {
    struct device *device;
    struct block memory;
    uint32_t count; /* places in use, the one for none included */
    uint64_t bytes;
    uint64_t frame;
};

static inline struct pooled *texture_at(const struct textures *textures, texture_id id) {
    return (struct pooled *)textures->memory.data + id;
}

/* Makes room for this many more to be taken, so that drawing need not allocate. */
bool pel_textures_reserve(struct textures *textures, struct heap *heap, size_t more);

/* One that can hold the box; 0 if the device has failed, or fails now. A `brief` one is given back
 * within the frame, so it may be of any size that is large enough. */
texture_id pel_texture_take(struct textures *textures, pel_box box, bool floats, bool brief);

/* Makes no GL call. */
void pel_texture_give_back(struct textures *textures, texture_id id);

/* Deletes free textures, the longest unused first, until `bytes` or fewer are held. With `all`,
 * also those of this frame. */
void pel_textures_shrink(struct textures *textures, uint64_t bytes, bool all);

#endif
