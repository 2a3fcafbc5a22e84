/* Patches one node's items, and records what that changes. */
#include "list/cuts.h"
#include "list/record.h"
#include "list/stencils.h"
#include "scene/image.h"
#include "scene/pose.h"

struct patch {
    struct draw_list *list;
    struct record *record;
    struct placed_node placed;
    struct inherited inner; /* as it stands after the parts that have been patched */
    struct group_change *above;
    struct cut *cut;  /* for a pane */
    bool path_edited; /* and the list has the pixels of the field that differ */
};

static void note_image_damage(struct draw_list *list, struct item *item) {
    struct item_details *details = item->details;
    assert(details->picture);
    if (details->picture_id != details->picture->id) {
        details->picture_id = details->picture->id;
        details->picture_version = details->picture->version;
    }
    int64_t area = 0;
    pel_box box;
    while (pel_picture_next_damage(details->picture, &details->picture_version, &box)) {
        box = pel_image_paint_changes(&item->look.image, box);
        if (look_is_posed(&item->look) && !box_empty(box)) {
            box = pel_posed_image_changes(&item->look, box);
        }
        box = box_intersect(box, item->look.bounds);
        area += box_area(box);
        pel_item_changed(list, item, item->order, box);
    }
    /* To mend more than half of a scaled copy costs more than to scale without one. */
    if (2 * area > box_area(item->look.bounds)) {
        item_note_renewal(item, list->updates);
    }
}

static void point_at_sources(const struct patch *patch, struct item *item) {
    const pel_node *node = patch->placed.node;
    struct item_details *details = item->details;
    details->slot = node->slot;
    details->picture =
        item->look.paint == PAINT_IMAGE ? &image_in_use(&node->details->content)->picture : NULL;
    details->stops = node->details->gradient.stops;
    details->stop_count = node->details->gradient.count;
    details->field_source = pel_node_field_source(node);
    details->outline.fusion = patch->record->details->fusion;
}

/* A node's labels run from `begin` to `end`, with those of its children in the middle:
 *
 *   begin   +1       +2     ...children...   end - 3   end - 2   end - 1       end
 *   wrap    shadow   body                    veil      border    body closes   wrap closes
 */
static void place_item(const struct patch *patch, struct item *item, enum part part) {
    order end = record_end(patch->record, patch->placed.node);
    item->order = part > PART_BODY ? end - 2 - (PART_BORDER - part) : patch->record->begin + part;
    item->bracket = patch->inner.bracket;
    if (item->look.paint == PAINT_BRACKET) {
        item->details->end = part == PART_WRAP ? end : end - 1;
    }
    pel_item_set_visible(patch->inner.bins, item,
                         box_intersect(item->look.bounds, patch->inner.clip));
}

static void note_change(const struct patch *patch, const struct item *item, bool own) {
    const struct group_change *above = patch->above;
    own = own || above->reclipped;
    if (item->look.paint != PAINT_BRACKET && (own || above->remixed_at != ORDER_LAST)) {
        pel_item_changed(patch->list, item, own ? item->order : above->remixed_at, BOX_ALL);
    }
}

/* What follows a bracket lies within it. */
static void open_bracket(struct patch *patch, struct item *bracket) {
    struct inherited *inner = &patch->inner;
    inner->bracket = bracket;
    inner->bracket_depth++;
    inner->clip = box_intersect(inner->clip, bracket->look.bounds);
    patch->list->bracket_depth = max_int(patch->list->bracket_depth, inner->bracket_depth);
}

static bool is_resized_image(const struct look *before, const struct look *after) {
    if (before->paint != PAINT_IMAGE || after->paint != PAINT_IMAGE) {
        return false;
    }
    const struct mapping *a = before->image.axes;
    const struct mapping *b = after->image.axes;
    return a[0].step != b[0].step || a[1].step != b[1].step || a[0].size != b[0].size;
}

/* Whether two looks of one part clip what follows them in the same way. */
static bool same_clip(const struct look *a, const struct look *b, const struct view *view) {
    struct shape screen;
    pel_shape_of_box(&screen, view_box(view));
    screen.space = (a->paint == PAINT_BRACKET ? a : b)->shape.space;
    return same_bytes(a->paint == PAINT_BRACKET ? &a->shape : &screen,
                      b->paint == PAINT_BRACKET ? &b->shape : &screen, sizeof screen) &&
           same_bytes(&a->posed, &b->posed, sizeof a->posed);
}

/* Gives an item a look that differs only in its path, and records just what that changes. */
static void redraw_path(const struct patch *patch, struct item *item, const struct look *look,
                        struct cut *cut) {
    /* For now it shows wherever it did or will. */
    pel_box after = box_intersect(look->bounds, patch->inner.clip);
    note_change(patch, item, false);
    pel_item_set_visible(patch->inner.bins, item, box_union(item_visible(item), after));
    pel_note_path_edit(patch->list, item, &patch->placed);
    pel_item_set_look(patch->list, item, look, cut);
}

static void update_item(struct patch *patch, enum part part, struct item *item,
                        const struct look *look) {
    struct draw_list *list = patch->list;
    struct group_change *above = patch->above;
    struct cut *cut = part == PART_VEIL ? patch->record->details->veil : patch->cut;
    bool differs = above->moved || (look_has_cut(look) && item->details->cut != cut);
    if (!differs && patch->path_edited && pel_only_path_differs(&item->look, look)) {
        redraw_path(patch, item, look, cut);
    }
    differs = differs || !same_bytes(&item->look, look, item_look_size(item));
    if (differs && (item->look.paint == PAINT_BRACKET || look->paint == PAINT_BRACKET)) {
        above->remixed_at = record_end(patch->record, patch->placed.node) - 1;
        above->reclipped = above->reclipped || !same_clip(&item->look, look, patch->placed.view);
    }
    note_change(patch, item, differs); /* where it was */
    if (is_resized_image(&item->look, look)) {
        item->details->resized = list->updates;
    }
    if (differs) {
        pel_item_set_look(list, item, look, cut);
    }
    if (patch->placed.hidden) {
        pel_item_drop_planes(list, item);
    }
    place_item(patch, item, part);
    note_change(patch, item, differs); /* where it is now */
    if (!item_is_plain(item)) {
        point_at_sources(patch, item);
    }
    if (look->paint == PAINT_IMAGE) {
        note_image_damage(list, item);
    } else if (look->paint == PAINT_BRACKET) {
        open_bracket(patch, item);
    }
}

/* Completes a pane's look with what its past decides: how dark it is, and its tier or else the
 * colour that it keeps. */
static void apply_history(const struct view *view, struct item_details *pane, struct look *look) {
    struct tier_state *tier = &pane->tier;
    pel_adaptation_apply(&pane->following.adaptation, &look->material);
    if (look->paint == PAINT_PANE) {
        tier->effects_since = tier->has_effects ? tier->effects_since : view->frame;
        tier->has_effects = true;
        if (tier->fraction > 0) {
            pel_material_set_filters(&look->material, view, tier->fraction);
        }
        return;
    }
    /* Effects that were only tried in this frame, and did not fit in memory, were never seen. */
    tier->needs_mean = tier->needs_mean || (tier->has_effects && tier->effects_since < view->frame);
    tier->has_effects = false;
    pel_material_set_cover(&look->material, tier->mean);
}

/* With `as_space`, the part is the one that shows the node's space. Returns false if memory runs
 * out. */
static bool update_part(struct patch *patch, enum part part, bool as_space) {
    struct record *record = patch->record;
    struct item **item = part == PART_BODY ? &record->body : &record->details->items[part];
    struct look look;
    bool shows = as_space ? pel_resolve_space(&patch->placed, patch->inner.placement,
                                              pel_upright_extent(patch->placed.node, record), &look)
                          : pel_resolve(&patch->placed, part, &look);
    if (!shows && !*item) {
        return true;
    }
    *item = *item ? *item : pel_item_create(patch->list->heap, !record->details);
    if (!*item) {
        return false;
    }
    if (look_has_cut(&look)) {
        apply_history(&patch->list->view, (*item)->details, &look);
    } else if (look_is_ink(&look) && (*item)->details->ink != 0) {
        look.color = (*item)->details->ink;
    }
    update_item(patch, part, *item, &look);
    return true;
}

static void pair_shadow(struct item *shadow, struct item *body) {
    if (!shadow || !body) {
        return;
    }
    bool paired = shadow->look.paint == PAINT_SHADOW && !box_empty(shadow->look.shadow.hole) &&
                  body->look.paint != PAINT_NONE;
    shadow->details->caster = paired ? body : NULL;
    body->details->shadow = paired ? shadow : NULL;
}

/* Whether the node's size or place has changed of late. One that has just come into view has moved
 * to get there, unless it is new. */
static bool track_motion(const struct patch *patch, struct edges edges) {
    struct record_details *details = patch->record->details;
    int64_t now = patch->list->view.now;
    bool is_new = !patch->record->in_view && patch->above->moved;
    if (!is_new && !same_bytes(&edges, &details->edges, sizeof edges)) {
        details->has_moved = true;
        details->moved_at = now;
    }
    details->edges = edges;
    details->has_moved = details->has_moved && is_recent(details->moved_at, now);
    return details->has_moved;
}

static void place_cut(const struct patch *patch, struct cut *cut, order at) {
    if (!cut) {
        return;
    }
    if (patch->above->moved) {
        pel_cut_renew(patch->list, cut);
    }
    cut->order = at;
}

/* Finds the cut that a pane looks through, and the one that a group's panes share. Returns false if
 * memory runs out. */
static bool update_cut(struct patch *patch, bool merges) {
    const pel_node *node = patch->placed.node;
    struct record_details *details = patch->record->details;
    struct cut *shared = patch->inner.shared;
    bool needs_own = node->details->shared_backdrop ||
                     ((node_is_pane(node) || node->details->merge > 0) && !shared);
    if (needs_own && !ensure_cut(patch->list, &details->cut)) {
        return false;
    }
    bool veiled = node->details->content_blur > 0 && node_has_panes(node);
    if (veiled && !ensure_cut(patch->list, &details->veil)) {
        return false;
    }
    place_cut(patch, details->cut, patch->record->begin);
    place_cut(patch, details->veil, record_end(patch->record, node) - 3);
    patch->cut = needs_own ? details->cut : shared;
    patch->inner.shared = node->details->shared_backdrop ? details->cut : shared;
    /* A merge shares its backdrop among its own members only. */
    if (merges && !shared) {
        patch->cut = record_of(patch->list, node->parent)->details->cut;
    }
    return true;
}

/* Works out where the node lies, among the items that `inner` describes. */
static void place_node(struct patch *patch, const pel_node *node,
                       const struct membership *membership) {
    const struct inherited *inner = &patch->inner;
    const struct view *view = inner->space != 0 ? &patch->list->space_view : &patch->list->view;
    pel_place_node(&patch->placed, node, view, inner->placement, membership);
    patch->placed.space = inner->space;
    patch->placed.hidden = patch->placed.hidden || inner->hidden;
}

/* Updates the item that shows the node's space, and has all its other items, and its children's, go
 * into that space. Returns false if memory runs out. */
static bool enter_space(struct patch *patch) {
    struct draw_list *list = patch->list;
    const pel_node *node = patch->placed.node;
    struct record_details *details = patch->record->details;
    if (!pel_space_prepare(list, node) || !update_part(patch, PART_WRAP, true)) {
        return false;
    }
    struct space *space = details->space;
    space->item = details->items[PART_WRAP];
    if (space->item) {
        space->item->details->space = space;
    }
    pel_space_touch(list, space);
    patch->inner = (struct inherited){
        .placement = pel_placement_in_space(&patch->placed, patch->inner.placement),
        .bins = &space->bins,
        .space = node->slot + 1,
        .space_depth = patch->inner.space_depth + 1,
        .hidden = patch->placed.hidden,
        .moving = patch->inner.moving,
        .clip = view_box(&list->space_view),
    };
    list->space_depth = max_int(list->space_depth, patch->inner.space_depth);
    /* What the brackets outside do to the space does not change what is in it. */
    patch->above->reclipped = false;
    patch->above->remixed_at = ORDER_LAST;
    place_node(patch, node, NULL);
    patch->placed.opacity = 1;
    return true;
}

/* All but a plain rect take this way. Returns false if memory runs out. */
static bool update_details(struct patch *patch, bool merges) {
    struct draw_list *list = patch->list;
    const pel_node *node = patch->placed.node;
    const struct quality *quality = &list->view.quality;
    struct record_details *details = patch->record->details;
    struct inherited *inner = &patch->inner;
    bool posed = (inner->pose || pel_node_has_pose(node)) &&
                 pel_place_pose(node, inner->placement, inner->pose, &details->pose);
    inner->pose = patch->placed.pose = posed ? &details->pose : NULL;
    bool spaced = pel_needs_space(&patch->placed);
    if (spaced && !enter_space(patch)) {
        return false;
    }
    pel_serve_field(list, patch->record, &patch->placed);
    patch->path_edited = pel_compare_paths(list, patch->record, &patch->placed);
    details->drawn_by = merges ? details->membership.leader : node->slot;
    bool moved = track_motion(patch, pel_device_edges(node, inner->placement));
    inner->placement = pel_placement_of_children(node, inner->placement);
    inner->hidden = patch->placed.hidden;
    inner->moving = inner->moving || node->details->moving;
    patch->placed.rough = (moved || inner->moving) && !inner->pose &&
                          (quality->motion_filter == PEL_FILTER_NEAREST ||
                           quality_gives_up(quality, PEL_RUNG_NEAREST));
    if (!update_cut(patch, merges)) {
        return false;
    }
    for (int part = spaced ? PART_SHADOW : PART_WRAP; part < PART_COUNT; part++) {
        if (!update_part(patch, (enum part)part, false)) {
            return false;
        }
    }
    details->inner = *inner;
    struct item *body = patch->record->body;
    pair_shadow(details->items[PART_SHADOW], body);
    if (body && body->look.paint == PAINT_IMAGE && patch->placed.rough && moved) {
        list_move_before(&list->moving, &body->details->link);
    }
    return node->details->merge == 0 || pel_merge_children(list, node);
}

bool pel_update_items(struct draw_list *list, const pel_node *node, const struct inherited *around,
                      struct group_change *above) {
    struct record *record = record_of(list, node);
    if ((!pel_node_is_plain(node) || around->pose) && !pel_record_add_details(list, record)) {
        return false;
    }
    struct patch patch;
    patch.list = list;
    patch.record = record;
    patch.inner = *around;
    patch.above = above;
    patch.cut = NULL;
    patch.path_edited = false;
    struct record_details *details = record->details;
    bool merges =
        node->parent && node->parent->details->merge > 0 && details && details->membership.first;
    place_node(&patch, node, merges ? &details->membership : NULL);
    return details ? update_details(&patch, merges) : update_part(&patch, PART_BODY, false);
}
