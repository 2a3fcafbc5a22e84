#include "plan/record.h"
#include "scene/image.h"

/* What a change of a node means for all within it, even those whose own looks are as they were. */
struct upheaval {
    bool moved;       /* in paint order */
    order remixed_at; /* the end of the innermost bracket that changed; ORDER_LAST for none */
};

struct update {
    struct draw_list *list;
    const pel_scene *scene;
    bool failed;
};

void pel_draw_list_init(struct draw_list *list, struct heap *heap, struct cache *cache) {
    memset(list, 0, sizeof *list);
    list->heap = heap;
    list->cache = cache;
    list->rebuild = true;
    list_init(&list->cuts);
}

static void clear_records(struct draw_list *list) {
    for (uint32_t slot = 0; slot < list->records.size / sizeof(struct record); slot++) {
        pel_record_clear(list, record_at(list, slot));
    }
}

void pel_draw_list_finish(struct draw_list *list) {
    list->changes.everything = true;
    clear_records(list);
    pel_block_release(list->heap, &list->records);
    pel_block_release(list->heap, &list->bins.memory);
}

static void note_image_damage(struct draw_list *list, struct item *item) {
    pel_box box;
    while (pel_picture_next_damage(item->picture, &item->picture_version, &box)) {
        pel_changes_add(&list->changes, item, item->order,
                        pel_image_paint_changes(&item->look.image, box));
    }
}

static void point_at_sources(struct item *item, const pel_node *node) {
    item->picture = item->look.paint == PAINT_IMAGE ? &image_in_use(&node->content)->picture : NULL;
    item->stops = node->gradient.stops;
    item->stop_count = node->gradient.count;
}

static void place_item(struct item *item, const struct record *record, enum part part,
                       const struct surroundings *around) {
    item->order = part == PART_BORDER ? record->end - 2 : record->begin + part;
    item->end = part == PART_FADE ? record->end : record->end - 1;
    item->bracket = around->bracket;
    item->visible = box_intersect(item->look.bounds, around->clip);
    item->clip_end = around->clip_end;
}

static struct item *item_for(struct update *update, struct record *record, enum part part) {
    if (!record->items[part]) {
        record->items[part] = pel_heap_zeroed(update->list->heap, sizeof(struct item));
        if (!record->items[part]) {
            update->failed = true;
            return NULL;
        }
        list_init(&record->items[part]->link);
    }
    return record->items[part];
}

static void note_change(struct draw_list *list, const struct item *item, bool own,
                        const struct upheaval *upheaval) {
    if (item->look.paint != PAINT_BRACKET && (own || upheaval->remixed_at != ORDER_LAST)) {
        pel_changes_add(&list->changes, item, own ? item->order : upheaval->remixed_at, BOX_ALL);
    }
}

static bool keeps_planes(const struct look *before, const struct look *after) {
    if (before->paint == PAINT_PANE) {
        /* A cut with no panes hears of no damage, so its planes must go with them. */
        return after->paint == PAINT_PANE && after->material.cut == before->material.cut;
    }
    /* What slides off screen is likely to come back. */
    return after->paint == before->paint || after->paint == PAINT_NONE ||
           before->paint == PAINT_NONE;
}

/* What follows a bracket lies within it. */
static void open_bracket(struct draw_list *list, struct item *bracket,
                         struct surroundings *around) {
    around->bracket = bracket;
    around->bracket_depth++;
    around->clip = box_intersect(around->clip, bracket->look.bounds);
    if (around->clip_end == 0 && !box_equal(bracket->look.bounds, view_box(&list->view))) {
        around->clip_end = bracket->end;
    }
    list->bracket_depth = max_int(list->bracket_depth, around->bracket_depth);
}

static void update_part(struct update *update, const struct subject *subject, enum part part,
                        struct cut *cut, struct upheaval *upheaval) {
    struct draw_list *list = update->list;
    struct record *record = record_of(list, subject->node);
    struct look look;
    if (record->inner.hidden) {
        memset(&look, 0, sizeof look);
    } else {
        pel_resolve(subject, part, &look);
    }
    struct item *item =
        look.paint == PAINT_NONE ? record->items[part] : item_for(update, record, part);
    if (!item) {
        return;
    }
    bool differs = upheaval->moved || !same_bytes(&item->look, &look, sizeof look);
    if (differs && (item->look.paint == PAINT_BRACKET || look.paint == PAINT_BRACKET)) {
        upheaval->remixed_at = record->end - 1;
    }
    note_change(list, item, differs, upheaval);
    if (differs) {
        pel_item_leave(list, item);
        if (record->inner.hidden || !keeps_planes(&item->look, &look)) {
            pel_item_drop_planes(list, item);
        }
        memcpy(&item->look, &look, sizeof look);
        item->cut = look.paint == PAINT_PANE ? cut : NULL;
        pel_item_enter(list, item);
    }
    place_item(item, record, part, &record->inner);
    point_at_sources(item, subject->node);
    note_change(list, item, differs, upheaval);
    if (item->picture) {
        item->picture_version = differs ? item->picture->version : item->picture_version;
        note_image_damage(list, item);
    }
    if (look.paint == PAINT_BRACKET) {
        open_bracket(list, item, &record->inner);
    }
}

/* Leaves the surroundings of the node's children in its record. */
static void update_items(struct update *update, const pel_node *node,
                         const struct surroundings *around, struct upheaval *upheaval) {
    struct draw_list *list = update->list;
    struct record *record = record_of(list, node);
    struct subject subject;
    pel_subject_init(&subject, node, &list->view, around->placement);
    record->inner = *around;
    record->inner.placement = pel_placement_of_children(node, around->placement);
    record->inner.hidden = around->hidden || pel_subject_hidden(&subject);

    struct cut *cut = around->shared;
    bool needs_cut = node->shared_backdrop || (node_is_pane(node) && !cut);
    if (needs_cut || record->cut) {
        struct cut *own = pel_record_cut(list, record, upheaval->moved || !needs_cut);
        update->failed = update->failed || !own;
        cut = needs_cut ? own : cut;
    }
    record->inner.shared = cut;
    subject.cut = cut ? cut->id : 0;
    for (int part = 0; part < PART_COUNT && !update->failed; part++) {
        update_part(update, &subject, (enum part)part, cut, upheaval);
    }
}

static void update_tree(struct update *update, const pel_node *node,
                        const struct surroundings *around, struct upheaval upheaval) {
    struct draw_list *list = update->list;
    struct record *record = record_of(list, node);
    record->id = node->id;
    record->updated = update->scene->serial;
    list->visited++;
    upheaval.moved = upheaval.moved || node->placed > list->serial;
    update_items(update, node, around, &upheaval);
    for (const pel_node *child = pel_node_first_child(node); child && !update->failed;
         child = pel_node_next_sibling(child)) {
        update_tree(update, child, &record->inner, upheaval);
    }
}

static void update_from(struct update *update, const pel_node *node) {
    const struct view *view = &update->list->view;
    const struct surroundings screen = {.placement = {0, 0, view->scale}, .clip = view_box(view)};
    update_tree(update, node,
                node->parent ? &record_of(update->list, node->parent)->inner : &screen,
                (struct upheaval){false, ORDER_LAST});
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
        if (!outermost || record_at(update->list, index)->updated == scene->serial) {
            continue;
        }
        for (const pel_node *at = outermost->parent; at; at = at->parent) {
            outermost = scene_slot(scene, at->slot)->serial > update->list->serial ? at : outermost;
        }
        update_from(update, outermost);
    }
}

static bool start_afresh(struct draw_list *list, const struct view *view) {
    list->view = *view;
    list->serial = 0;
    pel_changes_add_everything(&list->changes, view_box(view));
    clear_records(list);
    return pel_bins_resize(&list->bins, list->heap, view->size);
}

bool pel_draw_list_update(struct draw_list *list, const pel_scene *scene, const struct view *view) {
    bool afresh = list->rebuild || !box_equal(view_box(view), view_box(&list->view)) ||
                  view->scale != list->view.scale || view->simple != list->view.simple;
    list->visited = 0;
    list->rebuild = true;
    if ((afresh && !start_afresh(list, view)) ||
        !pel_block_grow(list->heap, &list->records, scene->slot_count * sizeof(struct record))) {
        return false;
    }
    if (list->background != color_pixel(scene->background)) {
        list->background = color_pixel(scene->background);
        pel_changes_add_everything(&list->changes, view_box(view));
    }
    struct update update = {list, scene, false};
    clear_lost_nodes(&update);
    if (label_new_places(&update)) {
        update_changed_nodes(&update);
    } else {
        pel_label_all(list, scene);
        update_from(&update, scene->root);
        pel_changes_forget_order(&list->changes);
    }
    list->serial = scene->serial;
    list->rebuild = update.failed;
    return !update.failed;
}
