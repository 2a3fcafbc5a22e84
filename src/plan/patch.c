/* Patches one node's items, and records what that changes. */
#include "plan/record.h"
#include "scene/image.h"

static void note_image_damage(struct draw_list *list, struct item *item) {
    int64_t area = 0;
    pel_box box;
    while (pel_picture_next_damage(item->picture, &item->picture_version, &box)) {
        box = box_intersect(pel_image_paint_changes(&item->look.image, box), item->look.bounds);
        area += box_area(box);
        pel_changes_add(&list->changes, item, item->order, box);
    }
    if (2 * area > box_area(item->look.bounds)) {
        item->repainted = list->updates;
    }
}

static void point_at_sources(struct item *item, const pel_node *node, const struct record *record) {
    item->slot = node->slot;
    item->picture = item->look.paint == PAINT_IMAGE ? &image_in_use(&node->content)->picture : NULL;
    item->stops = node->gradient.stops;
    item->stop_count = node->gradient.count;
    item->field_source = pel_node_field_source(node);
    item->outline.fusion = record->fusion;
}

static void place_item(struct item *item, const struct record *record, enum part part,
                       const struct surroundings *around) {
    item->order = part == PART_BORDER ? record->end - 2 : record->begin + part;
    item->end = part == PART_FADE ? record->end : record->end - 1;
    item->bracket = around->bracket;
    item->visible = box_intersect(item->look.bounds, around->clip);
}

static struct item *item_create(struct draw_list *list) {
    struct item *item = pel_heap_zeroed(list->heap, sizeof *item);
    if (item) {
        list_init(&item->link);
    }
    return item;
}

static void note_change(struct draw_list *list, const struct item *item, bool own,
                        const struct upheaval *upheaval) {
    own = own || upheaval->reclipped;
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
    list->bracket_depth = max_int(list->bracket_depth, around->bracket_depth);
}

static void change_look(struct draw_list *list, struct item *item, const struct look *look,
                        struct cut *cut, bool hidden) {
    pel_item_leave(list, item);
    if (hidden || !keeps_planes(&item->look, look)) {
        pel_item_drop_planes(list, item);
    }
    if (item->look.paint == PAINT_IMAGE && look->paint == PAINT_IMAGE &&
        (item->look.image.axes[0].step != look->image.axes[0].step ||
         item->look.image.axes[1].step != look->image.axes[1].step ||
         item->look.image.axes[0].size != look->image.axes[0].size)) {
        item->resized = list->updates;
    }
    memcpy(&item->look, look, sizeof *look);
    item->cut = look->paint == PAINT_PANE ? cut : NULL;
    item->sampler.edited = true;
    pel_item_enter(list, item);
}

/* Whether two looks of one part cut what follows them in the same way. */
static bool same_clip(const struct look *a, const struct look *b, const struct view *view) {
    struct shape screen;
    pel_shape_of_box(&screen, view_box(view));
    return same_bytes(a->paint == PAINT_BRACKET ? &a->shape : &screen,
                      b->paint == PAINT_BRACKET ? &b->shape : &screen, sizeof screen);
}

static bool update_part(struct draw_list *list, const struct subject *subject, enum part part,
                        struct cut *cut, struct upheaval *upheaval) {
    struct record *record = record_of(list, subject->node);
    struct item *item = record->items[part];
    struct look look;
    if (!pel_resolve(subject, part, &look) && !item) {
        return true;
    }
    item = record->items[part] = item ? item : item_create(list);
    if (!item) {
        return false;
    }
    if (look.paint == PAINT_PANE && item->sampler.fraction > 0) {
        pel_material_set_filters(&look.material, &list->view, item->sampler.fraction);
    }
    bool differs = upheaval->moved || !same_bytes(&item->look, &look, sizeof look);
    if (differs && (item->look.paint == PAINT_BRACKET || look.paint == PAINT_BRACKET)) {
        upheaval->remixed_at = record->end - 1;
        upheaval->reclipped = upheaval->reclipped || !same_clip(&item->look, &look, &list->view);
    }
    note_change(list, item, differs, upheaval);
    if (differs) {
        change_look(list, item, &look, cut, subject->hidden);
    }
    place_item(item, record, part, &record->inner);
    point_at_sources(item, subject->node, record);
    note_change(list, item, differs, upheaval);
    if (item->picture) {
        if (item->picture_id != item->picture->id) {
            item->picture_id = item->picture->id;
            item->picture_version = item->picture->version;
        }
        note_image_damage(list, item);
    }
    if (look.paint == PAINT_BRACKET) {
        open_bracket(list, item, &record->inner);
    }
    return true;
}

static void pair_shadow(struct item *shadow, struct item *body) {
    if (!shadow || !body) {
        return;
    }
    bool paired = shadow->look.paint == PAINT_SHADOW && !box_empty(shadow->look.shadow.hole) &&
                  body->look.paint != PAINT_NONE;
    shadow->caster = paired ? body : NULL;
    body->shadow = paired ? shadow : NULL;
}

/* Whether the node's size or place has changed of late. */
static bool track_motion(const struct view *view, struct record *record, struct edges edges,
                         bool known) {
    if (known && !same_bytes(&edges, &record->edges, sizeof edges)) {
        record->has_moved = true;
        record->moved_at = view->now;
    }
    record->edges = edges;
    record->has_moved = record->has_moved && is_recent(record->moved_at, view->now);
    return record->has_moved;
}

bool pel_update_items(struct draw_list *list, const pel_node *node,
                      const struct surroundings *around, struct upheaval *upheaval) {
    struct record *record = record_of(list, node);
    const struct view *view = &list->view;
    bool merges = node->parent && node->parent->merge > 0 && record->membership.dress;
    struct subject subject;
    pel_subject_init(&subject, node, view, around->placement, merges ? &record->membership : NULL);
    subject.hidden = subject.hidden || around->hidden;
    pel_serve_field(list, record, &subject);
    bool moved =
        track_motion(view, record, pel_device_edges(node, around->placement), record->id != 0);
    record->id = node->id;
    record->drawn_by = merges ? record->membership.leader : node->slot;
    record->inner = *around;
    record->inner.placement = pel_placement_of_children(node, around->placement);
    record->inner.hidden = subject.hidden;
    record->inner.moving = around->moving || node->moving;
    subject.rough =
        (moved || record->inner.moving) && (view->quality.motion_filter == PEL_FILTER_NEAREST ||
                                            view->quality.rung >= PEL_RUNG_NEAREST);

    struct cut *cut = around->shared;
    bool needs_cut = node->shared_backdrop || ((node_is_pane(node) || node->merge > 0) && !cut);
    if (needs_cut || record->cut) {
        struct cut *own = pel_record_cut(list, record, upheaval->moved || !needs_cut);
        if (!own) {
            return false;
        }
        cut = needs_cut ? own : cut;
    }
    /* A merge shares its backdrop among its own members only. */
    record->inner.shared = node->shared_backdrop ? cut : around->shared;
    cut = merges && !around->shared ? record_of(list, node->parent)->cut : cut;
    subject.cut = cut ? cut->id : 0;
    for (int part = 0; part < PART_COUNT; part++) {
        if (!update_part(list, &subject, (enum part)part, cut, upheaval)) {
            return false;
        }
    }
    struct item *body = record->items[PART_BODY];
    pair_shadow(record->items[PART_SHADOW], body);
    if (body && body->look.paint == PAINT_IMAGE && subject.rough && moved) {
        list_move_before(&list->moving, &body->link);
    }
    return node->merge == 0 || pel_merge_children(list, node);
}
