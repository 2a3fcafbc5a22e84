#include "list/stencils.h"

#include "list/record.h"

enum {
    /* A stencil lies in its plane as plain bytes. The grid has room for any, and the window for
     * just this one. */
    STENCIL_ROW_BYTES = 32,
    STENCIL_ROWS = 1 << 21,
    /* In bytes. If a path makes the workspace larger than this, it is given back at once. */
    KEPT_STENCIL_WORKSPACE = 1 << 20
};

/* Planes */

static void stencil_recipe(const struct field_key *key, struct recipe *recipe) {
    memset(recipe, 0, sizeof *recipe);
    recipe->kind = PLANE_FIELD;
    recipe->texel_bytes = 1;
    recipe->size[0] = STENCIL_ROW_BYTES;
    recipe->size[1] = STENCIL_ROWS;
    recipe->field = *key;
}

/* NULL unless the cache has it. */
static const struct stencil *cached_stencil(const struct cache *cache,
                                            const struct field_key *key) {
    struct recipe recipe;
    stencil_recipe(key, &recipe);
    const struct plane *plane = pel_cache_find(cache, &recipe);
    return plane ? plane_stencil(plane) : NULL;
}

/* A stencil that lies in the cache, or else in the workspace. */
struct draft {
    const struct stencil *stencil; /* NULL if memory ran out */
    size_t bytes;                  /* that it has in the workspace */
    bool grew;                     /* the workspace had to */
};

static struct draft draft_stencil(struct cache *cache, const struct field_key *key,
                                  const struct path *path, const struct stencil *before) {
    struct block *workspace = cache->workspace;
    struct draft draft = {cached_stencil(cache, key), 0, false};
    while (!draft.stencil) {
        struct stencil_place place =
            pel_stencil_make(key, path, before, workspace->data, workspace->size);
        size_t need = place.offset + place.bytes;
        if (need <= workspace->size) {
            const void *made = (const char *)workspace->data + place.offset;
            return (struct draft){made, place.bytes, draft.grew};
        }
        draft.grew = true;
        if (!pel_block_reserve(cache->heap, workspace,
                               need + need / (cache->heap->limit > 0 ? 32 : 4))) {
            break;
        }
    }
    return draft;
}

/* Returns false if memory runs out. */
static bool keep_draft(struct cache *cache, struct plane **holder, const struct field_key *key,
                       struct draft draft) {
    struct recipe recipe;
    stencil_recipe(key, &recipe);
    pel_box need = {0, 0, STENCIL_ROW_BYTES, (int32_t)(draft.bytes / STENCIL_ROW_BYTES) + 1};
    bool bound = draft.stencil && pel_cache_bind(cache, holder, &recipe, need);
    if (bound && draft.bytes > 0) {
        memcpy((*holder)->window.memory.data, draft.stencil, draft.bytes);
    }
    if (draft.grew && cache->workspace->size > KEPT_STENCIL_WORKSPACE) {
        pel_block_release(cache->heap, cache->workspace);
    }
    return bound;
}

bool pel_bind_stencil(struct cache *cache, struct plane **holder, const struct field_key *key,
                      const struct path *path) {
    return keep_draft(cache, holder, key, draft_stencil(cache, key, path, NULL));
}

/* Edits */

/* Gives a key the parts of another that an edit of the path may change. */
static void take_path(struct field_key *key, const struct field_key *other) {
    key->id = other->id;
    key->stroke = other->stroke;
    key->even_odd = other->even_odd;
}

/* The key of the coverage that a node's items have been drawn with. Its size is 0 if none. */
static struct field_key key_shown(const struct record *record) {
    for (int part = 0; part < PART_COUNT; part++) {
        const struct item *item = record_item(record, (enum part)part);
        if (item && look_outline(&item->look)->kind == OUTLINE_FIELD) {
            return field_coverage_key(look_outline(&item->look)->key);
        }
    }
    return (struct field_key){0};
}

/* A box joins one of the last few, if that adds less than it costs to draw one more. */
static void note_redrawn(void *data, pel_box box) {
    const int64_t box_cost = 256;
    const size_t looks = 4;
    struct damage *redrawn = data;
    pel_box *boxes = redrawn->memory.data;
    for (size_t i = redrawn->count; boxes && i > 0 && i + looks > redrawn->count; i--) {
        pel_box both = box_union(boxes[i - 1], box);
        if (box_area(both) <= box_area(boxes[i - 1]) + box_area(box) + box_cost) {
            boxes[i - 1] = both;
            return;
        }
    }
    pel_damage_add(redrawn, box);
}

/* Lets go of the fields that a node has, so that their memory can serve the next. */
static void drop_fields(struct cache *cache, struct record *record) {
    for (int part = 0; part < PART_COUNT; part++) {
        struct item *item = record_item(record, (enum part)part);
        if (item) {
            pel_cache_unbind(cache, &item->details->field);
        }
    }
    pel_cache_unbind(cache, &record->details->stencil);
}

bool pel_compare_paths(struct draw_list *list, struct record *record,
                       const struct placed_node *placed) {
    struct cache *cache = list->cache;
    struct plane **holder = &record->details->stencil;
    const struct field_key *key = &placed->shape.outline.key;
    if (placed->hidden || list->view.fleeting || !field_is_stencil(key)) {
        pel_cache_unbind(cache, holder);
        return false;
    }
    const struct path *path = pel_node_field_source(placed->node).path;
    bool has_distances = placed->field.range > 0;
    struct field_key shown = key_shown(record);
    struct field_key edited = shown;
    take_path(&edited, key);
    if (same_bytes(&shown, key, sizeof *key)) {
        return false;
    }
    if (!same_bytes(&edited, key, sizeof *key)) {
        pel_cache_unbind(cache, holder);
        /* No item needs this stencil, but the first edit will be compared with it. */
        if (has_distances && shown.size[0] == 0) {
            (void)pel_bind_stencil(cache, holder, key, path);
        }
        return false;
    }
    const struct stencil *before = cached_stencil(cache, &shown);
    struct draft after = draft_stencil(cache, key, path, before);
    bool compared = before && after.stencil;
    list->redrawn.count = 0;
    if (compared && has_distances) {
        /* Distances can change where coverage does not. */
        pel_stencil_compare(before, NULL, note_redrawn, &list->redrawn);
        pel_stencil_compare(after.stencil, NULL, note_redrawn, &list->redrawn);
    } else if (compared) {
        pel_stencil_compare(before, after.stencil, note_redrawn, &list->redrawn);
    }
    if (after.bytes > 0) {
        drop_fields(cache, record);
    }
    /* If this fails, so will the item's admission, which is then dealt with. */
    (void)keep_draft(cache, holder, key, after);
    return compared;
}

bool pel_only_path_differs(const struct look *before, const struct look *after) {
    if (before->paint != after->paint || look_outline(after)->kind != OUTLINE_FIELD ||
        look_is_posed(after)) {
        return false;
    }
    const struct field_key *key = &look_outline(before)->key;
    struct look undone;
    memcpy(&undone, after, sizeof undone);
    undone.bounds = before->bounds;
    undone.opaque = before->opaque;
    if (undone.paint == PAINT_SHADOW) {
        undone.shadow.hole = before->shadow.hole;
        take_path(&undone.shadow.texture.outline.key, key);
    } else {
        take_path(&undone.shape.outline.key, key);
    }
    if (look_is_pane(&undone)) {
        take_path(&undone.material.relief.outline.key, key);
    }
    return same_bytes(before, &undone, sizeof undone);
}

void pel_note_path_edit(struct draw_list *list, const struct item *item,
                        const struct placed_node *placed) {
    for (size_t i = 0; i < list->redrawn.count; i++) {
        pel_box box = damage_boxes(&list->redrawn)[i];
        pel_item_changed(list, item, item->order, pel_field_box_shown(placed, &item->look, box));
    }
}
