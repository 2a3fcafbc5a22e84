#include "scene/image.h"

static void release_pixels(const pel_pixels *pixels) {
    if (pixels->release) {
        pixels->release(pixels->release_data);
    }
}

static void finish(struct shared *shared) {
    pel_image *image = CONTAINER_OF(shared, pel_image, shared);
    release_pixels(&image->pixels);
    pel_heap_release(&shared->scene->heap, image, sizeof *image);
}

/* With no pixels, both come back zeroed. */
static pel_status accept(const pel_pixels *pixels, struct buffer *buffer, pel_pixels *copy) {
    *buffer = (struct buffer){0};
    *copy = (pel_pixels){0};
    pel_status status = pixels ? pel_buffer_init(buffer, pixels, copy) : PEL_OK;
    if (status == PEL_OK && box_area(buffer_box(buffer)) > PEL_MAX_IMAGE_PIXELS) {
        return PEL_ERROR_LIMIT;
    }
    return status;
}

pel_status pel_image_create(pel_scene *scene, const pel_pixels *pixels, pel_image **out) {
    if (!scene || !out) {
        return PEL_ERROR_ARGUMENT;
    }
    pel_image made = {0};
    pel_status status = accept(pixels, &made.picture.buffer, &made.pixels);
    status = status == PEL_OK ? scene_editable(scene) : status;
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
    if (!image || (count > 0 && !boxes)) {
        return PEL_ERROR_ARGUMENT;
    }
    return scene_editable(image->shared.scene);
}

static bool same_kind(const pel_pixels *a, const pel_pixels *b) {
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           a->straight_alpha == b->straight_alpha;
}

pel_status pel_image_attach(pel_image *image, const pel_pixels *pixels, const pel_box *damage,
                            size_t count) {
    struct buffer buffer;
    pel_pixels copy;
    pel_status status = check_edit(image, damage, count);
    status = status == PEL_OK ? accept(pixels, &buffer, &copy) : status;
    if (status != PEL_OK) {
        return status;
    }
    pel_pixels before = image->pixels;
    image->pixels = copy;
    image->picture.buffer = buffer;
    if (same_kind(&before, &copy)) {
        pel_picture_damage(&image->picture, damage, count);
    } else {
        image->picture.id = scene_next_id(image->shared.scene);
    }
    pel_shared_touch(&image->shared);
    release_pixels(&before);
    return PEL_OK;
}

pel_status pel_image_damage(pel_image *image, const pel_box *damage, size_t count) {
    pel_status status = check_edit(image, damage, count);
    if (status == PEL_OK) {
        pel_picture_damage(&image->picture, damage, count);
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
