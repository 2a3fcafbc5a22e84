#include "plan/record.h"

struct update {
    struct draw_list *list;
    const pel_scene *scene;
    bool failed;
};

enum {
    FEW_CHANGES = 32
};

/* How often to look whether a field has been built. */
#define FIELD_POLL_NS 4000000

void pel_draw_list_init(struct draw_list *list, struct cache *cache,
                        const struct geometry_kernels *kernels) {
    memset(list, 0, sizeof *list);
    list->heap = cache->heap;
    list->cache = cache;
    list->fields.cache = cache;
    list->fields.kernels = kernels;
    list->rebuild = true;
    list->changes.heap = cache->heap;
    list_init(&list->cuts);
    list_init(&list->awake);
    list_init(&list->moving);
}

static void clear_records(struct draw_list *list) {
    for (uint32_t slot = 0; slot < record_count(list); slot++) {
        pel_record_clear(list, record_at(list, slot));
    }
}

void pel_draw_list_finish(struct draw_list *list) {
    list->changes.everything = true;
    clear_records(list);
    pel_fields_finish(&list->fields);
    pel_block_release(list->heap, &list->records);
    pel_block_release(list->heap, &list->bins.memory);
    pel_block_release(list->heap, &list->interests.memory);
    pel_block_release(list->heap, &list->changes.entries);
}

static void update_tree(struct update *update, const pel_node *node,
                        const struct surroundings *around, struct upheaval upheaval) {
    struct draw_list *list = update->list;
    struct record *record = record_of(list, node);
    record->updated = list->updates;
    list->visited++;
    upheaval.moved = upheaval.moved || node->placed > list->serial;
    update->failed = update->failed || !pel_update_items(list, node, around, &upheaval);
    for (const pel_node *child = pel_node_first_child(node); child && !update->failed;
         child = pel_node_next_sibling(child)) {
        update_tree(update, child, &record->inner, upheaval);
    }
}

static void update_from(struct update *update, const pel_node *node) {
    /* A merge is worked out for all its members at once. */
    if (node->parent && node->parent->merge > 0 && node->type == PEL_NODE_GLASS) {
        node = node->parent;
    }
    const struct view *view = &update->list->view;
    const struct surroundings screen = {.placement = {0, 0, view->scale}, .clip = view_box(view)};
    update_tree(update, node,
                node->parent ? &record_of(update->list, node->parent)->inner : &screen,
                (struct upheaval){.remixed_at = ORDER_LAST});
}

/* The slot that changed before `index`, or the last of all after SLOT_NONE, if it is news. */
static uint32_t next_changed(const struct update *update, uint32_t index) {
    const pel_scene *scene = update->scene;
    index = index == SLOT_NONE ? scene->latest : scene_slot(scene, index)->earlier;
    bool news = index != SLOT_NONE && scene_slot(scene, index)->serial > update->list->serial;
    return news ? index : SLOT_NONE;
}

static void clear_lost_nodes(struct update *update) {
    for (uint32_t index = next_changed(update, SLOT_NONE); index != SLOT_NONE;
         index = next_changed(update, index)) {
        const pel_node *node = scene_slot(update->scene, index)->node;
        struct record *record = record_at(update->list, index);
        if (!node || node->id != record->id) {
            pel_record_clear(update->list, record);
        }
    }
}

/* False if labels ran out. */
static bool label_new_places(struct update *update) {
    for (uint32_t index = next_changed(update, SLOT_NONE); index != SLOT_NONE;
         index = next_changed(update, index)) {
        const pel_node *outermost = NULL;
        for (const pel_node *at = scene_slot(update->scene, index)->node; at; at = at->parent) {
            outermost = lacks_labels(update->list, at) ? at : outermost;
        }
        if (outermost && !pel_label_node(update->list, outermost)) {
            return false;
        }
    }
    return true;
}

static void update_changed_nodes(struct update *update) {
    const pel_scene *scene = update->scene;
    for (uint32_t index = next_changed(update, SLOT_NONE); index != SLOT_NONE && !update->failed;
         index = next_changed(update, index)) {
        const pel_node *outermost = scene_slot(scene, index)->node;
        if (!outermost || record_at(update->list, index)->updated == update->list->updates) {
            continue;
        }
        for (const pel_node *at = outermost->parent; at; at = at->parent) {
            outermost = scene_slot(scene, at->slot)->serial > update->list->serial ? at : outermost;
        }
        update_from(update, outermost);
    }
}

/* Images that have been still for long enough are smooth again. */
static void settle_images(struct update *update) {
    struct draw_list *list = update->list;
    struct link *at = list->moving.next;
    while (at != &list->moving && !update->failed) {
        struct item *item = CONTAINER_OF(at, struct item, link);
        at = at->next;
        int64_t moved_at = record_at(list, item->slot)->moved_at;
        if (is_recent(moved_at, list->view.now)) {
            draw_list_settle_at(list, end_of_recent(moved_at));
        } else {
            list_remove(&item->link);
            update_from(update, scene_slot(update->scene, item->slot)->node);
        }
    }
}

static void tend_fields(struct update *update) {
    struct draw_list *list = update->list;
    const pel_node *node = pel_adopt_field(list, update->scene);
    do {
        if (node) {
            update_from(update, node);
        }
        node = update->failed ? NULL : pel_start_next_field(list, update->scene);
    } while (node);
    if (list->fields.running) {
        int64_t now = list->view.now;
        draw_list_settle_at(list, now < INT64_MAX - FIELD_POLL_NS ? now + FIELD_POLL_NS : now);
    }
}

static bool start_afresh(struct draw_list *list) {
    list->serial = 0;
    list->changes.everything = true;
    clear_records(list);
    /* Where everything changes in every frame, no change has to be kept or traced to a cut. */
    return pel_bins_resize(&list->bins, list->heap, list->view.size) &&
           (list->view.fleeting ||
            (pel_bins_resize(&list->interests, list->heap, list->view.size) &&
             pel_block_grow(list->heap, &list->changes.entries,
                            FEW_CHANGES * sizeof(struct change))));
}

static void wake_all(struct draw_list *list) {
    LIST_EACH (at, &list->cuts) {
        draw_list_wake(list, CONTAINER_OF(at, struct cut, link));
    }
}

bool pel_draw_list_update(struct draw_list *list, const pel_scene *scene, const struct view *view) {
    bool afresh = list->rebuild || !box_equal(view_box(view), view_box(&list->view)) ||
                  view->scale != list->view.scale || view->simple != list->view.simple;
    bool requalified = !same_bytes(&view->quality, &list->view.quality, sizeof view->quality);
    list->view = *view;
    list->updates++;
    list->visited = 0;
    list->settles = INT64_MAX;
    list->rebuild = true;
    size_t size = scene->slot_count * sizeof(struct record);
    if ((afresh && !start_afresh(list)) || !pel_block_grow(list->heap, &list->records, size)) {
        return false;
    }
    if (view->fleeting || list->background != color_pixel(scene->background)) {
        list->background = color_pixel(scene->background);
        list->changes.everything = true;
    }
    struct update update = {list, scene, false};
    clear_lost_nodes(&update);
    if (!label_new_places(&update)) {
        pel_label_all(list, scene);
        update_from(&update, scene->root);
        pel_changes_forget_order(&list->changes);
    } else if (requalified) {
        update_from(&update, scene->root);
    } else {
        update_changed_nodes(&update);
    }
    list->serial = scene->serial;
    if (!update.failed) {
        settle_images(&update);
        tend_fields(&update);
    }
    /* The governor's rungs weigh all panes against each other. */
    if (requalified || view->quality.rung != PEL_RUNG_FULL) {
        wake_all(list);
    }
    list->rebuild = update.failed;
    return !update.failed;
}

void pel_draw_list_compact(struct draw_list *list, const pel_scene *scene) {
    size_t before = list->records.size;
    /* Records past the scene's slots are all clear, once the list is up to date. */
    (void)pel_block_fit(list->heap, &list->records, scene->slot_count * sizeof(struct record));
    list->changes.oversized = list->records.size < before;
}
