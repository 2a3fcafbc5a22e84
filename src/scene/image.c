#include "scene/image.h"

#include <pellucid/gles.h>

#include "base/argument.h"
#include "base/sized.h"

static void release_pixels(const pel_pixels *pixels) {
    if (pixels->release) {
        pixels->release(pixels->release_data);
    }
}

static void finish(struct shared *shared) {
    pel_image *image = CONTAINER_OF(shared, pel_image, shared);
    release_pixels(&image->pixels);
    pel_picture_finish(&image->picture, &shared->scene->heap);
    pel_heap_release(&shared->scene->heap, image, sizeof *image);
}

/* With no pixels, both come back zeroed. */
static pel_status accept(const pel_pixels *pixels, struct buffer *buffer, pel_pixels *copy) {
    *buffer = (struct buffer){0};
    *copy = (pel_pixels){0};
    pel_status status = pixels ? pel_buffer_init_image(buffer, pixels, "pixels", copy) : PEL_OK;
    if (status == PEL_OK && box_area(buffer_box(buffer)) > PEL_MAX_IMAGE_PIXELS) {
        return PEL_ERROR_LIMIT;
    }
    return status;
}

pel_status pel_image_create(pel_scene *scene, const pel_pixels *pixels, pel_image **out) {
    if (!scene || !out) {
        return REFUSE_EITHER_NULL(scene, out);
    }
    pel_image made = {0};
    pel_status status = accept(pixels, &made.picture.buffer, &made.pixels);
    if (status != PEL_OK) {
        return status;
    }
    status = scene_editable(scene);
    if (status != PEL_OK) {
        return status;
    }
    pel_image *image = pel_heap_allocate(&scene->heap, sizeof *image);
    if (!image) {
        return PEL_ERROR_MEMORY;
    }
    *image = made;
    image->picture.id = scene_next_id(scene);
    pel_shared_init(&image->shared, scene, finish);
    *out = image;
    return PEL_OK;
}

void pel_image_destroy(pel_image *image) {
    if (image) {
        pel_shared_drop_handle(&image->shared);
    }
}

static pel_status check_edit(const pel_image *image, const pel_box *boxes, size_t count) {
    if (!image) {
        return REFUSE_NULL(image);
    }
    if (count > 0 && !boxes) {
        return refuse("count", "is above 0, but the boxes are NULL");
    }
    return scene_editable(image->shared.scene);
}

static bool same_kind(const struct picture *picture, const struct buffer *after, uint32_t texture) {
    const struct buffer *before = &picture->buffer;
    return before->width == after->width && before->height == after->height &&
           same_bytes(&before->format, &after->format, sizeof after->format) &&
           (picture->texture != 0) == (texture != 0);
}

/* `pixels` matters only for its release. */
static void swap_in(pel_image *image, const struct picture *next, const pel_pixels *pixels,
                    const pel_box *damage, size_t count) {
    struct picture *picture = &image->picture;
    bool same =
        same_kind(picture, &next->buffer, next->texture) && picture->bottom_up == next->bottom_up;
    pel_pixels before = image->pixels;
    image->pixels = *pixels;
    picture->buffer = next->buffer;
    picture->texture = next->texture;
    picture->bottom_up = next->bottom_up;
    if (same) {
        pel_picture_damage(picture, &image->shared.scene->heap, damage, count);
    } else {
        picture->id = scene_next_id(image->shared.scene);
    }
    pel_shared_touch(&image->shared);
    release_pixels(&before);
}

pel_status pel_image_attach(pel_image *image, const pel_pixels *pixels, const pel_box *damage,
                            size_t count) {
    struct picture next = {0};
    pel_pixels copy;
    pel_status status = check_edit(image, damage, count);
    if (status != PEL_OK) {
        return status;
    }
    status = accept(pixels, &next.buffer, &copy);
    if (status == PEL_OK) {
        swap_in(image, &next, &copy, damage, count);
    }
    return status;
}

static pel_status check_texture(const pel_gles_texture *texture) {
    if (texture->name == 0) {
        return refuse("texture.name", "is 0");
    }
    if (texture->width <= 0 || texture->height <= 0) {
        return PEL_ERROR_NUMBER;
    }
    return max_int(texture->width, texture->height) <= PEL_MAX_IMAGE_SIDE ? PEL_OK
                                                                          : PEL_ERROR_LIMIT;
}

pel_status pel_gles_image_attach(pel_image *image, const pel_gles_texture *texture,
                                 const pel_box *damage, size_t count) {
    if (!texture) {
        return pel_image_attach(image, NULL, damage, count);
    }
    pel_gles_texture given;
    pel_status status = check_edit(image, damage, count);
    if (status != PEL_OK) {
        return status;
    }
    status = pel_sized_read(&given, sizeof given, texture, "texture");
    if (status != PEL_OK) {
        return status;
    }
    status = check_texture(&given);
    if (status == PEL_OK) {
        const struct picture next = {
            .buffer = {NULL, 0, given.width, given.height,
                       .format = {.bytes = 4, .alpha = !given.opaque}},
            .texture = given.name,
            .bottom_up = given.bottom_up,
        };
        const pel_pixels release = {.release = given.release, .release_data = given.release_data};
        swap_in(image, &next, &release, damage, count);
    }
    return status;
}

pel_status pel_image_damage(pel_image *image, const pel_box *damage, size_t count) {
    pel_status status = check_edit(image, damage, count);
    if (status == PEL_OK) {
        pel_picture_damage(&image->picture, &image->shared.scene->heap, damage, count);
        pel_shared_touch(&image->shared);
    }
    return status;
}

/* Regions come as bands from the top down, so runs of touching boxes are joined as they come. */
static pel_box largest_box(const pel_box *boxes, size_t count) {
    const pel_box limit = {0, 0, PEL_MAX_IMAGE_SIDE, PEL_MAX_IMAGE_SIDE};
    pel_box best = BOX_NONE;
    pel_box run = BOX_NONE;
    for (size_t i = 0; i < count; i++) {
        pel_box box = box_intersect(boxes[i], limit);
        pel_box joined = {max_int(run.x0, box.x0), run.y0, min_int(run.x1, box.x1), box.y1};
        run = run.y1 == box.y0 && box_area(joined) > box_area(box) ? joined : box;
        best = box_area(run) > box_area(best) ? run : best;
    }
    return best;
}

pel_status pel_image_set_opaque(pel_image *image, const pel_box *boxes, size_t count) {
    pel_status status = check_edit(image, boxes, count);
    if (status != PEL_OK) {
        return status;
    }
    pel_box opaque = largest_box(boxes, count);
    if (!box_equal(opaque, image->picture.opaque)) {
        image->picture.opaque = opaque;
        pel_shared_touch(&image->shared);
    }
    return PEL_OK;
}
