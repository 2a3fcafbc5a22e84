#include "plan/tables.h"

enum {
    /* A smaller image is scaled each time, which costs less than keeping it. */
    LEAST_SCALED_PIXELS = 4096,
    /* A size has to hold for this many frames before it is worth a copy. */
    STEADY_FRAMES = 3
};

/* A GPU needs a copy of any picture in memory: at full size, that is of the buffer as it lies. */
static bool picture_recipe(const struct item *item, const struct view *view,
                           struct recipe *recipe) {
    const struct image_paint *image = &item->look.image;
    const struct buffer *buffer = &item->picture->buffer;
    bool halved = image_halved(image);
    recipe_init(recipe, PLANE_PREFILTERED, image->id, halved ? image->axes[0].size : buffer->width,
                halved ? image->axes[1].size : buffer->height);
    recipe_keep_on_device(recipe, view);
    recipe->filter.level[0] = image->axes[0].level;
    recipe->filter.level[1] = image->axes[1].level;
    recipe->cutout =
        halved ? image->cutout : (struct cutout){buffer_box(buffer), PEL_TRANSFORM_NORMAL};
    return item->picture->texture == 0 && (halved || view->on_device);
}

/* False if the item has none. */
static bool table_recipe(const struct item *item, const struct view *view, struct recipe *recipe) {
    const struct look *look = &item->look;
    const struct material *material = &look->material;
    switch (look->paint) {
    case PAINT_IMAGE:
        return picture_recipe(item, view, recipe);
    case PAINT_SHADOW:
        recipe_init(recipe, PLANE_SHADOW, 0, look->shadow.axes[0].size, look->shadow.axes[1].size);
        recipe->filter.sigma[0] = look->shadow.texture.sigma;
        recipe->filter.sigma[1] = look->shadow.texture.sigma;
        memcpy(&recipe->shadow, &look->shadow.texture, sizeof recipe->shadow);
        return true;
    case PAINT_GRADIENT:
        recipe_init(recipe, PLANE_GRADIENT, look->gradient.id, look->gradient.size, 1);
        recipe->reversed = look->gradient.reversed;
        return true;
    case PAINT_PANE:
    case PAINT_SURFACE:
        if (material->noise > 0) {
            recipe_init(recipe, PLANE_NOISE, 0, NOISE_SIZE, NOISE_SIZE);
            return true;
        }
        recipe_init(recipe, PLANE_RELIEF, 0, (int32_t)material->relief.shape.width,
                    (int32_t)material->relief.shape.height);
        recipe->texel_bytes = relief_bytes_before(&material->relief, MAP_COUNT);
        memcpy(&recipe->relief, &material->relief, sizeof recipe->relief);
        return material->relief.maps != 0 && !view->on_device;
    default:
        return false;
    }
}

static pel_box table_reads(const struct look *look, const struct recipe *recipe, pel_box box) {
    if (recipe->kind == PLANE_PREFILTERED) {
        box = mapping_box_reads(look->image.axes, box);
        bool halved = filter_halves(&recipe->filter);
        /* A GPU may round a position the other way. */
        box = box_intersect(box_grow(box, recipe->device_bytes > 0),
                            (pel_box){0, 0, look->image.axes[0].size, look->image.axes[1].size});
        return halved ? box : pel_cutout_in_buffer(&look->image.cutout, box);
    }
    if (recipe->kind == PLANE_SHADOW) {
        return mapping_box_reads(look->shadow.axes, box);
    }
    if (recipe->kind != PLANE_RELIEF) {
        return recipe_box(recipe);
    }
    return material_fold_box(&look->material, shape_local(&look->shape, box));
}

static bool want(struct plan *plan, struct plane *plane, pel_box texels) {
    bool wanted = pel_plane_want(plane, texels);
    if (wanted && list_empty(&plane->link)) {
        list_move_before(&plan->tables, &plane->link);
    }
    return wanted;
}

/* `box` holds all of the item that will be drawn. */
static bool admit_table(struct plan *plan, struct item *item, pel_box box) {
    struct recipe recipe;
    if (!table_recipe(item, &plan->list.view, &recipe)) {
        pel_cache_unbind(&plan->cache, &item->table);
        return true;
    }
    if (!pel_cache_bind(&plan->cache, &item->table, &recipe,
                        table_reads(&item->look, &recipe, box))) {
        return false;
    }
    struct plane *table = item->table;
    table->item = item;
    /* A back end may draw part of a pane that is then covered. Its displacements say where to read,
     * so they must be right there too. */
    if (recipe.kind == PLANE_RELIEF && !box_empty(item->visible)) {
        want(plan, table, table_reads(&item->look, &recipe, item->visible));
    }
    pel_box damage;
    while (item->picture &&
           pel_picture_next_damage(item->picture, &table->picture_version, &damage)) {
        pel_plane_invalidate(table, pel_cutout_texels(&recipe.cutout, recipe.filter.level, damage));
    }
    return true;
}

/* The scaled cache */

/* A copy serves an image that sits on whole pixels, wherever it moves. */
static bool worth_a_copy(const struct plan *plan, const struct item *item) {
    const struct look *look = &item->look;
    const float none[4] = {0};
    int32_t longest = max_int(box_width(look->shape.box), box_height(look->shape.box));
    return same_bytes(look->shape.rounded.insets, none, sizeof none) && !plan->list.view.simple &&
           !plan->list.view.fleeting && box_area(look->shape.box) >= LEAST_SCALED_PIXELS &&
           longest <= PEL_MAX_OUTPUT_SIDE &&
           (item->resized == 0 || item->resized + STEADY_FRAMES <= plan->list.updates);
}

static void scaled_recipe(const struct item *item, struct recipe *recipe) {
    const struct look *look = &item->look;
    pel_box box = look->shape.box;
    recipe_init(recipe, PLANE_SCALED, (uintptr_t)item, box_width(box), box_height(box));
    memcpy(&recipe->scaled, &look->image, sizeof recipe->scaled);
    recipe->scaled.axes[0].start += box.x0 * look->image.axes[0].step;
    recipe->scaled.axes[1].start += box.y0 * look->image.axes[1].step;
    recipe->scaled.opaque =
        box_empty(look->image.opaque) ? BOX_NONE : shape_local(&look->shape, look->image.opaque);
}

/* Sets `from_copy`. Doing without is no failure, since the pixels are the same. */
static void admit_scaled(struct plan *plan, struct item *item) {
    struct recipe recipe;
    scaled_recipe(item, &recipe);
    struct plane *copy = item->scaled;
    bool kept =
        copy && !box_empty(copy->window.box) && same_bytes(&copy->recipe, &recipe, sizeof recipe);
    if (!kept) {
        pel_cache_unbind(&plan->cache, &item->scaled);
    }
    /* A client that repaints most of itself would only pay for one more copy. */
    item->from_copy =
        item->repainted != plan->list.updates &&
        (kept || (worth_a_copy(plan, item) && pel_cache_room_for_copy(&plan->cache, &recipe))) &&
        pel_cache_bind(&plan->cache, &item->scaled, &recipe, recipe_box(&recipe));
    if (!item->from_copy) {
        return;
    }
    copy = item->scaled;
    copy->item = item;
    pel_box damage;
    while (pel_picture_next_damage(item->picture, &copy->picture_version, &damage)) {
        pel_plane_invalidate(copy, pel_image_paint_changes(&recipe.scaled, damage));
    }
}

/* An image counts as a hit until it first asks for cells that are stale. */
static void count_miss(struct plan *plan, struct item *item) {
    if (item->picture && item->look.image.scaled && !item->missed) {
        item->missed = true;
        plan->counts.scaled_hits--;
        plan->counts.scaled_misses++;
    }
}

static bool want_scaled(struct plan *plan, struct item *item, pel_box box) {
    const struct shape *shape = &item->look.shape;
    bool first = list_empty(&item->scaled->link);
    if (!want(plan, item->scaled, shape_local(shape, box))) {
        return true;
    }
    count_miss(plan, item);
    /* Only now is a prefiltered picture needed, so it can be evicted while the copy serves. */
    if (first && !admit_table(plan, item, shape->box)) {
        return false;
    }
    if (item->table) {
        pel_box cells = pel_plane_align(item->scaled, shape_local(shape, box));
        cells = box_move(cells, shape->box.x0, shape->box.y0);
        want(plan, item->table, mapping_box_reads(item->look.image.axes, cells));
    }
    return true;
}

bool pel_admit_tables(struct plan *plan, struct item *item) {
    const struct look *look = &item->look;
    const struct outline *outline = look_outline(look);
    if (outline->kind != OUTLINE_FIELD) {
        pel_cache_unbind(&plan->cache, &item->field);
    } else if (!pel_fields_bind(&plan->list.fields, &item->field, &outline->key, item->field_source,
                                &item->outline.field)) {
        return false;
    }
    bool scaled = look->paint == PAINT_IMAGE && look->image.scaled;
    item->from_copy = false;
    item->missed = false;
    if (scaled && !plan->list.view.on_device) {
        admit_scaled(plan, item);
    } else {
        pel_cache_unbind(&plan->cache, &item->scaled);
    }
    if (!item->from_copy && !admit_table(plan, item, look->bounds)) {
        return false;
    }
    bool cached = item->from_copy || item->table;
    plan->counts.scaled_hits += scaled && cached;
    plan->counts.scaled_fallbacks += scaled && !cached;
    return true;
}

bool pel_want_tables(struct plan *plan, struct item *item, pel_box box) {
    if (item->from_copy) {
        return want_scaled(plan, item, box);
    }
    struct plane *table = item->table;
    if (table && want(plan, table, table_reads(&item->look, &table->recipe, box))) {
        count_miss(plan, item);
    }
    return true;
}
