#include "gles/textures.h"

static uint64_t bytes_of(const struct pooled *texture) {
    return (uint64_t)texture->width * (uint64_t)texture->height * (texture->floats ? 8 : 4);
}

bool pel_textures_reserve(struct textures *textures, struct heap *heap, size_t more) {
    size_t taken = 0;
    for (texture_id id = 1; id < textures->count; id++) {
        taken += texture_at(textures, id)->taken;
    }
    textures->count = textures->count > 0 ? textures->count : 1;
    return pel_block_grow(heap, &textures->memory, (1 + taken + more) * sizeof(struct pooled));
}

static void delete_texture(struct textures *textures, struct pooled *texture) {
    struct device *device = textures->device;
    device->gl.DeleteTextures(1, &texture->name);
    /* GL may hand the name out again. */
    memset(device->bound, -1, sizeof device->bound);
    device->attached = UINT32_MAX;
    textures->bytes -= bytes_of(texture);
    *texture = (struct pooled){0};
}

/* 0 if none is free. */
static texture_id longest_unused(const struct textures *textures) {
    texture_id oldest = 0;
    for (texture_id id = 1; id < textures->count; id++) {
        const struct pooled *texture = texture_at(textures, id);
        if (texture->name && !texture->taken &&
            (oldest == 0 || texture->frame < texture_at(textures, oldest)->frame)) {
            oldest = id;
        }
    }
    return oldest;
}

static texture_id empty_place(struct textures *textures) {
    for (texture_id id = 1; id < textures->count; id++) {
        if (texture_at(textures, id)->name == 0) {
            return id;
        }
    }
    if ((textures->count + 1) * sizeof(struct pooled) <= textures->memory.size) {
        return textures->count++;
    }
    texture_id id = longest_unused(textures);
    if (id != 0) {
        delete_texture(textures, texture_at(textures, id));
    }
    return id;
}

/* Sides go up in steps, so that a texture suits its near neighbours. */
static int32_t side_for(int32_t length, int32_t steps, int32_t greatest) {
    int32_t step = 16;
    while (step * steps < length) {
        step *= 2;
    }
    return min_int((length + step - 1) / step * step, greatest);
}

static texture_id create(struct textures *textures, pel_box box, bool floats, bool brief) {
    struct device *device = textures->device;
    texture_id id = empty_place(textures);
    if (id == 0) {
        pel_device_fail(device, PEL_ERROR_MEMORY, "the frame needs too many textures", NULL);
        return 0;
    }
    struct pooled *texture = texture_at(textures, id);
    int32_t steps = brief ? 4 : 16;
    texture->width = side_for(box_width(box), steps, device->max_size);
    texture->height = side_for(box_height(box), steps, device->max_size);
    texture->floats = floats;
    device->gl.GenTextures(1, &texture->name);
    pel_device_bind(device, 0, texture->name);
    device->gl.TexStorage2D(GL_TEXTURE_2D, 1, floats ? GL_RGBA16F : GL_RGBA8, texture->width,
                            texture->height);
    device->objects_created++;
    textures->bytes += bytes_of(texture);
    return id;
}

texture_id pel_texture_take(struct textures *textures, pel_box box, bool floats, bool brief) {
    struct device *device = textures->device;
    if (box_width(box) > device->max_size || box_height(box) > device->max_size) {
        pel_device_fail(device, PEL_ERROR_LIMIT,
                        "an image, outline or layer is larger than the device's largest texture",
                        NULL);
    }
    if (device->status != PEL_OK) {
        return 0;
    }
    const int64_t always_small = 64 * 64;
    int64_t least = brief ? INT64_MAX : 2 * box_area(box) + always_small;
    texture_id best = 0;
    for (texture_id id = 1; id < textures->count; id++) {
        const struct pooled *texture = texture_at(textures, id);
        int64_t area = (int64_t)texture->width * texture->height;
        if (!texture->taken && texture->floats == floats && texture->width >= box_width(box) &&
            texture->height >= box_height(box) && texture->name && area < least) {
            best = id;
            least = area;
        }
    }
    best = best != 0 ? best : create(textures, box, floats, brief);
    if (best != 0) {
        struct pooled *texture = texture_at(textures, best);
        texture->taken = true;
        texture->frame = textures->frame;
        texture->box = box;
    }
    return best;
}

void pel_texture_give_back(struct textures *textures, texture_id id) {
    while (id != 0) {
        struct pooled *texture = texture_at(textures, id);
        texture->taken = false;
        id = texture->partner;
        texture->partner = 0;
    }
}

void pel_textures_shrink(struct textures *textures, uint64_t bytes, bool all) {
    while (textures->bytes > bytes) {
        struct pooled *texture = texture_at(textures, longest_unused(textures));
        if (!texture->name || (!all && texture->frame == textures->frame)) {
            return;
        }
        delete_texture(textures, texture);
    }
}
