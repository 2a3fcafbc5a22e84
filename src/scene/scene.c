#include "scene/scene.h"

#include <string.h>

#include "base/argument.h"
#include "base/sized.h"
#include "scene/node.h"

pel_status pel_scene_create(const pel_scene_options *options, pel_scene **out) {
    pel_scene_options given = {0};
    pel_status status = options ? pel_sized_read(&given, sizeof given, options, "options") : PEL_OK;
    if (status != PEL_OK || !out) {
        return out ? status : REFUSE_NULL(out);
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
    list_init(&scene->handles);
    list_init(&scene->readers);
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
    while (!list_empty(&scene->handles)) {
        pel_shared_drop_handle(CONTAINER_OF(scene->handles.next, struct shared, link));
    }
    pel_block_release(&scene->heap, &scene->slots);
    pel_heap_release(&scene->heap, scene, sizeof *scene);
}

pel_node *pel_scene_root(pel_scene *scene) {
    return scene ? scene->root : NULL;
}

pel_color pel_scene_background(const pel_scene *scene) {
    return scene ? scene->background : (pel_color){0, 0, 0, 0};
}

pel_status pel_scene_set_background(pel_scene *scene, pel_color color) {
    if (!scene) {
        return REFUSE_NULL(scene);
    }
    pel_status status = color_accept(&color) ? scene_editable(scene) : PEL_ERROR_NUMBER;
    if (status == PEL_OK && color_pixel(color) != color_pixel(scene->background)) {
        scene->background = color;
        scene_next_serial(scene);
    }
    return status;
}

static void unlink_slot(pel_scene *scene, uint32_t index) {
    const struct slot *slot = scene_slot(scene, index);
    if (slot->earlier != SLOT_NONE) {
        scene_slot(scene, slot->earlier)->later = slot->later;
    }
    if (slot->later != SLOT_NONE) {
        scene_slot(scene, slot->later)->earlier = slot->earlier;
    }
    scene->latest = scene->latest == index ? slot->earlier : scene->latest;
}

void pel_scene_touch(pel_scene *scene, uint32_t index) {
    unlink_slot(scene, index);
    struct slot *slot = scene_slot(scene, index);
    slot->stamp = 2 * scene_next_serial(scene) + slot->stamp % 2;
    slot->earlier = scene->latest;
    slot->later = SLOT_NONE;
    if (scene->latest != SLOT_NONE) {
        scene_slot(scene, scene->latest)->later = index;
    }
    scene->latest = index;
}

static void push_free(pel_scene *scene, uint32_t index) {
    scene_slot(scene, index)->next_free = scene->first_free;
    scene_slot(scene, index)->previous_free = SLOT_NONE;
    if (scene->first_free != SLOT_NONE) {
        scene_slot(scene, scene->first_free)->previous_free = index;
    }
    scene->first_free = index;
}

static void unlink_free(pel_scene *scene, uint32_t index) {
    const struct slot *slot = scene_slot(scene, index);
    if (slot->next_free != SLOT_NONE) {
        scene_slot(scene, slot->next_free)->previous_free = slot->previous_free;
    }
    if (slot->previous_free != SLOT_NONE) {
        scene_slot(scene, slot->previous_free)->next_free = slot->next_free;
    } else {
        scene->first_free = slot->next_free;
    }
}

/* New nodes then take the lowest slots, and keep the end free. */
static void order_free_slots(pel_scene *scene) {
    scene->first_free = SLOT_NONE;
    for (uint32_t index = scene->slot_count; index-- > 0;) {
        if (!scene_node(scene, index)) {
            push_free(scene, index);
        }
    }
}

void pel_scene_compact(pel_scene *scene) {
    enum {
        LEAST_SLOTS = 64
    };
    if (scene->slot_count < LEAST_SLOTS || scene->node_count > scene->slot_count / 8 ||
        scene_node(scene, scene->slot_count - 1)) {
        return;
    }
    LIST_EACH (at, &scene->readers) {
        if (*CONTAINER_OF(at, struct reader, link)->serial != scene->serial) {
            return;
        }
    }
    uint32_t before = scene->slot_count;
    while (!scene_node(scene, scene->slot_count - 1)) {
        unlink_slot(scene, --scene->slot_count);
        unlink_free(scene, scene->slot_count);
    }
    /* That visits every slot, so it is paid for by having dropped as many. */
    if (scene->slot_count <= before / 2) {
        order_free_slots(scene);
    }
    (void)pel_block_fit(&scene->heap, &scene->slots, scene->slot_count * sizeof(struct slot));
}

pel_status pel_scene_take_slot(pel_scene *scene, pel_node *node, uint32_t *index) {
    if (scene->node_count > PEL_MAX_NODES) {
        return PEL_ERROR_LIMIT;
    }
    if (scene->first_free != SLOT_NONE) {
        *index = scene->first_free;
        unlink_free(scene, *index);
    } else {
        size_t size = ((size_t)scene->slot_count + 1) * sizeof(struct slot);
        if (!pel_block_grow(&scene->heap, &scene->slots, size)) {
            return PEL_ERROR_MEMORY;
        }
        *index = scene->slot_count++;
        *scene_slot(scene, *index) = (struct slot){.earlier = SLOT_NONE, .later = SLOT_NONE};
    }
    scene->node_count++;
    scene_slot(scene, *index)->stamp = 0;
    scene_slot(scene, *index)->node = node;
    pel_scene_touch(scene, *index);
    return PEL_OK;
}

void pel_scene_free_slot(pel_scene *scene, uint32_t index) {
    scene_slot(scene, index)->stamp = 1;
    push_free(scene, index);
    scene->node_count--;
    pel_scene_touch(scene, index);
}
