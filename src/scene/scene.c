#include "scene/scene.h"

#include <string.h>

#include "base/sized.h"
#include "scene/image.h"
#include "scene/node.h"
#include "scene/style.h"

pel_status pel_scene_create(const pel_scene_options *options, pel_scene **out) {
    pel_scene_options given = {0};
    pel_status status = options ? pel_sized_read(&given, sizeof given, options) : PEL_OK;
    if (status != PEL_OK || !out) {
        return out ? status : PEL_ERROR_ARGUMENT;
    }
    struct heap heap;
    status = pel_heap_init(&heap, given.allocator);
    if (status != PEL_OK) {
        return status;
    }
    pel_scene *scene = pel_heap_allocate(&heap, sizeof *scene);
    if (!scene) {
        return PEL_ERROR_MEMORY;
    }
    *scene = (pel_scene){
        .heap = heap,
        .references = 1,
        .background = {0, 0, 0, 1},
        .latest = SLOT_NONE,
        .first_free = SLOT_NONE,
    };
    list_init(&scene->images);
    list_init(&scene->styles);
    status = pel_node_allocate(scene, PEL_NODE_GROUP, &scene->root);
    if (status != PEL_OK) {
        pel_scene_destroy(scene);
        return status;
    }
    *out = scene;
    return PEL_OK;
}

void pel_scene_destroy(pel_scene *scene) {
    if (!scene || --scene->references > 0) {
        return;
    }
    if (scene->root) {
        pel_node_free(scene->root);
    }
    while (!list_empty(&scene->images)) {
        pel_image_destroy(CONTAINER_OF(scene->images.next, pel_image, shared.link));
    }
    while (!list_empty(&scene->styles)) {
        pel_style_destroy(CONTAINER_OF(scene->styles.next, pel_style, shared.link));
    }
    pel_block_release(&scene->heap, &scene->slots);
    pel_heap_release(&scene->heap, scene, sizeof *scene);
}

pel_node *pel_scene_root(pel_scene *scene) {
    return scene ? scene->root : NULL;
}

pel_status pel_scene_set_background(pel_scene *scene, pel_color color) {
    if (!scene) {
        return PEL_ERROR_ARGUMENT;
    }
    pel_status status = color_accept(&color) ? scene_editable(scene) : PEL_ERROR_NUMBER;
    if (status == PEL_OK && color_pixel(color) != color_pixel(scene->background)) {
        scene->background = color;
        scene_next_serial(scene);
    }
    return status;
}

void pel_scene_touch(pel_scene *scene, uint32_t index) {
    struct slot *slot = scene_slot(scene, index);
    slot->serial = scene_next_serial(scene);
    if (scene->latest == index) {
        return;
    }
    if (slot->earlier != SLOT_NONE) {
        scene_slot(scene, slot->earlier)->later = slot->later;
    }
    if (slot->later != SLOT_NONE) {
        scene_slot(scene, slot->later)->earlier = slot->earlier;
    }
    if (scene->latest != SLOT_NONE) {
        scene_slot(scene, scene->latest)->later = index;
    }
    slot->earlier = scene->latest;
    slot->later = SLOT_NONE;
    scene->latest = index;
}

pel_status pel_scene_take_slot(pel_scene *scene, pel_node *node, uint32_t *index) {
    if (scene->node_count > PEL_MAX_NODES) {
        return PEL_ERROR_LIMIT;
    }
    if (scene->first_free != SLOT_NONE) {
        *index = scene->first_free;
        scene->first_free = scene_slot(scene, *index)->next_free;
    } else {
        size_t size = ((size_t)scene->slot_count + 1) * sizeof(struct slot);
        if (!pel_block_grow(&scene->heap, &scene->slots, size)) {
            return PEL_ERROR_MEMORY;
        }
        *index = scene->slot_count++;
        *scene_slot(scene, *index) = (struct slot){.earlier = SLOT_NONE, .later = SLOT_NONE};
    }
    scene->node_count++;
    scene_slot(scene, *index)->node = node;
    pel_scene_touch(scene, *index);
    return PEL_OK;
}

void pel_scene_free_slot(pel_scene *scene, uint32_t index) {
    struct slot *slot = scene_slot(scene, index);
    slot->node = NULL;
    slot->next_free = scene->first_free;
    scene->first_free = index;
    scene->node_count--;
    pel_scene_touch(scene, index);
}
