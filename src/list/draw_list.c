/* Brings the list up to date with the scene. Each node that has changed is marked as dirty, given
 * its place in paint order and its extent, and then visited. A visit to a group goes on to those of
 * its children that are in view, and to no others. */
#include "list/following.h"
#include "list/record.h"

struct update {
    struct draw_list *list;
    const pel_scene *scene;
    bool failed;
};

enum {
    FEW_CHANGES = 32,
    FIRST_GATHER_ROOM = 512
};

/* How often to look whether a field has been built. */
#define FIELD_POLL_NS 4000000

void pel_draw_list_init(struct draw_list *list, struct cache *cache,
                        const struct geometry_kernels *kernels) {
    memset(list, 0, sizeof *list);
    list->heap = cache->heap;
    list->cache = cache;
    list->builder.heap = cache->heap;
    list->builder.kernels = kernels;
    list->rebuild = true;
    list->gather_room = FIRST_GATHER_ROOM;
    list->changes.heap = cache->heap;
    list->redrawn.heap = cache->heap;
    list_init(&list->cuts);
    list_init(&list->awake);
    list_init(&list->inks);
    list_init(&list->moving);
    list_init(&list->changed_spaces);
}

static void clear_records(struct draw_list *list) {
    for (uint32_t slot = 0; slot < record_count(list); slot++) {
        pel_record_clear(list, record_at(list, slot));
    }
}

void pel_draw_list_finish(struct draw_list *list) {
    list->changes.everything = true;
    clear_records(list);
    pel_builder_clear(&list->builder);
    (void)pel_records_resize(list, 0);
    pel_block_release(list->heap, &list->pages);
    pel_bins_finish(&list->bins, list->heap);
    pel_bins_finish(&list->interests, list->heap);
    pel_block_release(list->heap, &list->changes.entries);
    pel_damage_finish(&list->redrawn);
}

/* Visiting */

static struct record *record_at_extent(struct bin_entry *extent) {
    return CONTAINER_OF(extent, struct record, extent);
}

static void leave_view(struct draw_list *list, struct record *record);

static bool child_leaves_view(void *list, struct bin_entry *extent) {
    leave_view(list, record_at_extent(extent));
    return true;
}

static void leave_view(struct draw_list *list, struct record *record) {
    record->dirty = false;
    if (!record->in_view) {
        return;
    }
    record->in_view = false;
    for (int part = 0; part < PART_COUNT; part++) {
        struct item *item = record_item(record, (enum part)part);
        if (item) {
            pel_item_withdraw(list, item);
        }
    }
    struct record_details *details = record->details;
    if (details) {
        pel_bins_search(&details->children, details->reach, child_leaves_view, list);
        details->reach = BOX_NONE;
    }
}

/* A visit to the children of one group. */
struct descent {
    struct update *update;
    const struct record_details *group;
    struct group_change above;
};

static void visit(struct update *update, const pel_node *node, const struct inherited *around,
                  struct group_change above);

static bool leave_if_out_of_reach(void *data, struct bin_entry *extent) {
    const struct descent *descent = data;
    if (!box_overlaps(extent->box, descent->group->reach)) {
        leave_view(descent->update->list, record_at_extent(extent));
    }
    return true;
}

static bool visit_child(void *data, struct bin_entry *extent) {
    const struct descent *descent = data;
    struct update *update = descent->update;
    visit(update, scene_node(update->scene, record_at_extent(extent)->slot), &descent->group->inner,
          descent->above);
    return !update->failed;
}

static void visit(struct update *update, const pel_node *node, const struct inherited *around,
                  struct group_change above) {
    struct draw_list *list = update->list;
    struct record *record = record_of(list, node);
    list->visited++;
    above.moved = above.moved || node->inserted > list->serial;
    update->failed = !pel_update_items(list, node, around, &above);
    record->dirty = false;
    record->in_view = true;
    if (update->failed || node->type != PEL_NODE_GROUP) {
        return;
    }
    struct record_details *group = record->details;
    struct descent descent = {update, group, above};
    pel_box before = group->reach;
    group->reach = pel_reach_of(node, &group->inner);
    if (!box_contains(group->reach, before)) {
        pel_bins_search(&group->children, before, leave_if_out_of_reach, &descent);
    }
    pel_bins_search(&group->children, group->reach, visit_child, &descent);
}

/* Visits each dirty node from the root down to this one, or has it leave the view. */
static void clean(struct update *update, const pel_node *node) {
    struct draw_list *list = update->list;
    struct record *record = record_of(list, node);
    const struct group_change none = {.remixed_at = ORDER_LAST};
    if (node->parent) {
        clean(update, node->parent);
    }
    if (!record->dirty || update->failed) {
        return;
    }
    if (!node->parent) {
        const struct inherited screen = {.placement = {0, 0, list->view.scale},
                                         .bins = &list->bins,
                                         .clip = view_box(&list->view)};
        visit(update, node, &screen, none);
        return;
    }
    const struct record_details *parent = record_of(list, node->parent)->details;
    if (box_overlaps(record->extent.box, parent->reach)) {
        visit(update, node, &parent->inner, none);
    } else {
        leave_view(list, record);
    }
}

static void mark_dirty(struct draw_list *list, const pel_node *node) {
    record_of(list, node)->dirty = true;
    /* A merge is worked out for all its members at once. */
    if (node->parent && node->parent->details->merge > 0 && node->type == PEL_NODE_GLASS) {
        record_of(list, node->parent)->dirty = true;
    }
}

static void update_from(struct update *update, const pel_node *node) {
    mark_dirty(update->list, node);
    clean(update, node);
}

/* The scene's record of changes */

/* The slot that changed before `index`, or the last of all after SLOT_NONE, if it is news. */
static uint32_t next_changed(const struct update *update, uint32_t index) {
    const pel_scene *scene = update->scene;
    index = index == SLOT_NONE ? scene->latest : scene_slot(scene, index)->earlier;
    bool news = index != SLOT_NONE && scene_changed_since(scene, index, update->list->serial);
    return news ? index : SLOT_NONE;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `index` is declared here. */
#define EACH_CHANGED(index, update)                                                                \
    for (uint32_t index = next_changed(update, SLOT_NONE); index != SLOT_NONE;                     \
         index = next_changed(update, index))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Clears the records of nodes that have gone, and starts those of new ones. Returns false if memory
 * runs out. */
static bool match_records(const struct update *update) {
    struct draw_list *list = update->list;
    EACH_CHANGED (index, update) {
        const pel_node *node = scene_node(update->scene, index);
        struct record *record = record_at(list, index);
        if (record->taken && (!node || node->id != record->id)) {
            pel_record_clear(list, record);
        }
        if (!node) {
            continue;
        }
        record->taken = true;
        record->id = node->id;
        record->slot = index;
        record->unlabelled = node->inserted > list->serial;
        if (node->type == PEL_NODE_GROUP && !pel_record_add_details(list, record)) {
            return false;
        }
    }
    return true;
}

/* Returns false if labels ran out. */
static bool label_new_places(const struct update *update) {
    EACH_CHANGED (index, update) {
        const pel_node *outermost = NULL;
        for (const pel_node *at = scene_node(update->scene, index); at; at = at->parent) {
            outermost = record_of(update->list, at)->unlabelled ? at : outermost;
        }
        if (outermost && !pel_label_node(update->list, outermost)) {
            return false;
        }
    }
    return true;
}

/* With `all`, every node in view is visited, and not only those that have changed. */
static void update_changed_nodes(struct update *update, bool all) {
    struct draw_list *list = update->list;
    EACH_CHANGED (index, update) {
        const pel_node *node = scene_node(update->scene, index);
        if (node) {
            mark_dirty(list, node);
            pel_measure_node(list, node);
        }
    }
    if (all) {
        update_from(update, update->scene->root);
    }
    EACH_CHANGED (index, update) {
        if (record_at(list, index)->dirty) {
            clean(update, scene_node(update->scene, index));
        }
    }
}

/* What time alone changes */

/* Images that have been still for long enough are smooth again. */
static void settle_images(struct update *update) {
    struct draw_list *list = update->list;
    struct link *at = list->moving.next;
    while (at != &list->moving && !update->failed) {
        struct item_details *image = pel_item_at_link(at)->details;
        at = at->next;
        int64_t moved_at = record_at(list, image->slot)->details->moved_at;
        if (is_recent(moved_at, list->view.now)) {
            draw_list_settle_at(list, end_of_recent(moved_at));
        } else {
            list_remove(&image->link);
            update_from(update, scene_node(update->scene, image->slot));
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
    if (list->builder.running) {
        int64_t now = list->view.now;
        draw_list_settle_at(list, now < INT64_MAX - FIELD_POLL_NS ? now + FIELD_POLL_NS : now);
    }
}

static bool start_afresh(struct draw_list *list) {
    list->serial = 0;
    list->changes.everything = true;
    clear_records(list);
    /* Where everything changes in every frame, no change has to be kept. */
    return list->view.fleeting ||
           pel_block_grow(list->heap, &list->changes.entries, FEW_CHANGES * sizeof(struct change));
}

static void wake_all(struct draw_list *list) {
    LIST_EACH (at, &list->cuts) {
        draw_list_wake(list, CONTAINER_OF(at, struct cut, link));
    }
}

bool pel_draw_list_update(struct draw_list *list, const pel_scene *scene, const struct view *view) {
    bool afresh = list->rebuild || !box_equal(view_box(view), view_box(&list->view)) ||
                  view->scale != list->view.scale;
    bool requalified = view->simple != list->view.simple ||
                       !same_bytes(&view->quality, &list->view.quality, sizeof view->quality);
    list->view = list->space_view = *view;
    list->space_view.size[0] = list->space_view.size[1] = SPACE_SIDE;
    list->updates++;
    list->visited = 0;
    list->settles = INT64_MAX;
    list->rebuild = true;
    struct update update = {list, scene, false};
    bool grows = scene->slot_count > record_count(list);
    if ((afresh && !start_afresh(list)) ||
        (grows && !pel_records_resize(list, scene->slot_count)) || !match_records(&update)) {
        return false;
    }
    if (view->fleeting || list->background != color_pixel(scene->background)) {
        list->background = color_pixel(scene->background);
        list->changes.everything = true;
    }
    bool relabelled = !label_new_places(&update);
    if (relabelled) {
        pel_label_all(list, scene);
    }
    list->changes.by_policy = requalified;
    update_changed_nodes(&update, relabelled || requalified);
    if (relabelled) {
        pel_changes_forget_order(&list->changes);
    }
    list->serial = scene->serial;
    list->changes.by_policy = true;
    if (!update.failed) {
        settle_images(&update);
        tend_fields(&update);
    }
    if (!update.failed) {
        pel_follow_backdrops(list);
    }
    list->changes.by_policy = false;
    pel_spaces_settle(list);
    /* The governor's rungs weigh all panes against each other. */
    if (requalified || view->quality.rung != PEL_RUNG_FULL) {
        wake_all(list);
    }
    pel_bins_fit(&list->bins, list->heap, list->counts.items);
    pel_bins_fit(&list->interests, list->heap, list->cut_count);
    list->rebuild = update.failed;
    return !update.failed;
}

void pel_draw_list_compact(struct draw_list *list, const pel_scene *scene) {
    uint32_t before = list->page_count;
    /* Records past the scene's slots are all clear, once the list is up to date. */
    (void)pel_records_resize(list, scene->slot_count);
    list->changes.oversized = list->page_count < before;
    /* This visits every record, so it is paid for by having dropped as many. */
    for (uint32_t slot = 0; slot < scene->slot_count && list->page_count <= before / 2; slot++) {
        struct record_details *details = record_at(list, slot)->details;
        if (details) {
            pel_bins_fit(&details->children, list->heap,
                         scene_node(scene, slot)->details->child_count);
        }
    }
}
