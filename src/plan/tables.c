#include "plan/tables.h"

#include "lean/relief.h"
#include "list/stencils.h"

enum {
    /* A smaller image is scaled each time, which costs less than keeping it. */
    LEAST_SCALED_PIXELS = 4096,
    /* A size has to hold for this many frames before it is worth a copy. */
    STEADY_FRAMES = 3,
    /* A field or a lean relief lies in its plane as plain bytes, in rows of this many. */
    PLAIN_ROW_BYTES = 1008
};

/* Recipes. Those that return a bool return false if the item has no such plane. */

static void plain_recipe(const struct back_end *back_end, enum plane_kind kind, size_t bytes,
                         struct recipe *recipe) {
    pel_recipe_init(recipe, back_end, kind, PLAIN_ROW_BYTES,
                    (int32_t)(bytes / PLAIN_ROW_BYTES + 1));
    recipe->texel_bytes = 1;
}

static bool image_recipe(const struct back_end *back_end, const struct item *item,
                         struct recipe *recipe) {
    const struct image_paint *image = &item->look.image;
    const struct picture *picture = item->details->picture;
    const struct buffer *buffer = &picture->buffer;
    bool kept = false;
    if (image_halved(image)) {
        kept = pel_recipe_init(recipe, back_end, PLANE_PREFILTERED, image->axes[0].size,
                               image->axes[1].size);
        recipe->filter.level[0] = image->axes[0].level;
        recipe->filter.level[1] = image->axes[1].level;
        recipe->cutout = image->cutout;
    } else {
        kept = pel_recipe_init(recipe, back_end, PLANE_PICTURE, buffer->width, buffer->height);
        recipe->cutout = (struct cutout){buffer_box(buffer), PEL_TRANSFORM_NORMAL};
    }
    recipe->owner = image->id;
    return kept && picture->texture == 0;
}

static bool relief_recipe(const struct back_end *back_end, const struct relief *relief,
                          uint32_t maps, int32_t width, int32_t height, struct recipe *recipe) {
    bool kept = pel_recipe_init(recipe, back_end, PLANE_RELIEF, width, height);
    memcpy(&recipe->relief, relief, sizeof *relief);
    recipe->relief.maps = maps;
    recipe->texel_bytes = relief_bytes_before(&recipe->relief, MAP_COUNT);
    return kept && maps != 0;
}

/* No two pixels of a posed pane have the same maps, so it works them out as it is drawn. */
static bool pane_recipe(const struct back_end *back_end, const struct look *look,
                        struct recipe *recipe) {
    const struct material *material = &look->material;
    const struct relief *relief = &material->relief;
    if (relief->lean) {
        plain_recipe(back_end, PLANE_LEAN_RELIEF, pel_lean_relief_size(relief), recipe);
        memcpy(&recipe->relief, relief, sizeof *relief);
        return true;
    }
    uint32_t maps = relief->maps & (material->mirrored ? ~SHIFT_MAPS : ~0U);
    return relief_recipe(back_end, relief, maps, (int32_t)relief->shape.width,
                         (int32_t)relief->shape.height, recipe) &&
           !look_is_posed(look);
}

static bool paint_recipe(const struct back_end *back_end, const struct item *item,
                         struct recipe *recipe) {
    const struct look *look = &item->look;
    switch (look->paint) {
    case PAINT_IMAGE:
        return image_recipe(back_end, item, recipe);
    case PAINT_SHADOW:
        pel_recipe_init(recipe, back_end, PLANE_SHADOW, look->shadow.axes[0].size,
                        look->shadow.axes[1].size);
        recipe->filter.sigma[0] = look->shadow.texture.sigma;
        recipe->filter.sigma[1] = look->shadow.texture.sigma;
        memcpy(&recipe->shadow, &look->shadow.texture, sizeof recipe->shadow);
        return true;
    case PAINT_GRADIENT:
        pel_recipe_init(recipe, back_end, PLANE_GRADIENT, look->gradient.size, 1);
        recipe->owner = look->gradient.id;
        recipe->reversed = look->gradient.reversed;
        return true;
    case PAINT_PANE:
    case PAINT_SURFACE:
        return pane_recipe(back_end, look, recipe);
    default:
        return false;
    }
}

static bool field_recipe(const struct back_end *back_end, const struct outline *outline,
                         struct recipe *recipe) {
    if (outline->kind != OUTLINE_FIELD) {
        return false;
    }
    plain_recipe(back_end, PLANE_FIELD, pel_field_bytes(&outline->key), recipe);
    recipe->field = outline->key;
    return true;
}

static bool scaled_recipe(const struct back_end *back_end, const struct item *item,
                          struct recipe *recipe) {
    const struct look *look = &item->look;
    pel_box box = look->shape.box;
    if (look->paint != PAINT_IMAGE || !look->image.scaled || look_is_posed(look) ||
        !pel_recipe_init(recipe, back_end, PLANE_SCALED, box_width(box), box_height(box))) {
        return false;
    }
    recipe->owner = (uintptr_t)item;
    memcpy(&recipe->scaled, &look->image, sizeof recipe->scaled);
    recipe->scaled.axes[0].start += box.x0 * look->image.axes[0].step;
    recipe->scaled.axes[1].start += box.y0 * look->image.axes[1].step;
    recipe->scaled.opaque =
        box_empty(look->image.opaque) ? BOX_NONE : shape_local(&look->shape, look->image.opaque);
    return true;
}

/* Admission */

/* Returns true if any of the texels were stale. */
static bool want_texels(struct plan *plan, struct plane *plane, pel_box texels) {
    bool wanted = pel_plane_want(plane, texels);
    if (wanted && list_empty(&plane->link)) {
        list_move_before(&plan->tables, &plane->link);
    }
    return wanted;
}

static bool want(struct plan *plan, struct plane *plane, const struct item *item, pel_box pixels) {
    const struct recipe *recipe = &plane->recipe;
    return want_texels(plan, plane,
                       pel_geometry_of(recipe->kind)->needed(recipe, &item->look, pixels));
}

/* Gives a box of an item a plane of this recipe, and catches up with its picture's damage. */
static bool bind(struct plan *plan, struct item *item, struct plane **holder,
                 const struct recipe *recipe, pel_box pixels) {
    const struct plane_geometry *geometry = pel_geometry_of(recipe->kind);
    if (!pel_cache_bind(&plan->cache, holder, recipe,
                        geometry->needed(recipe, &item->look, pixels))) {
        return false;
    }
    struct plane *plane = *holder;
    plane->item = item;
    plane->shown_in = box_union(plane->shown_in, item_shown_in(item));
    pel_box damage;
    while (geometry->stales &&
           pel_picture_next_damage(item->details->picture, &plane->picture_version, &damage)) {
        pel_plane_invalidate(plane, geometry->stales(recipe, &plan->list.view, damage));
    }
    return true;
}

static bool admit_stencil(struct plan *plan, struct item *item, const struct field_key *key) {
    struct item_details *details = item->details;
    if (!pel_bind_stencil(&plan->cache, &details->field, key, details->field_source.path)) {
        return false;
    }
    struct plane *plane = details->field;
    plane->item = item;
    plane->shown_in = box_union(plane->shown_in, item_shown_in(item));
    details->outline.field = (struct field){.size = {key->size[0], key->size[1]}};
    details->outline.stencil = plane_stencil(plane);
    want_texels(plan, plane, BOX_ALL);
    return true;
}

static bool admit_field(struct plan *plan, struct item *item) {
    struct item_details *details = item->details;
    if (field_is_stencil(&look_outline(&item->look)->key)) {
        return admit_stencil(plan, item, &look_outline(&item->look)->key);
    }
    details->outline.stencil = NULL;
    struct recipe recipe;
    if (!field_recipe(plan->back_end, look_outline(&item->look), &recipe)) {
        pel_cache_unbind(&plan->cache, &details->field);
        return true;
    }
    if (!bind(plan, item, &details->field, &recipe, BOX_ALL)) {
        return false;
    }
    details->outline.field = pel_field_in(&recipe.field, details->field->window.memory.data);
    want(plan, details->field, item, BOX_ALL);
    return true;
}

/* Gives an item a plane that is needed whole. */
static bool admit_whole(struct plan *plan, struct item *item, struct plane **holder,
                        const struct recipe *recipe) {
    if (!pel_cache_bind(&plan->cache, holder, recipe, recipe_box(recipe))) {
        return false;
    }
    (*holder)->item = item;
    (*holder)->shown_in = box_union((*holder)->shown_in, item_visible(item));
    want_texels(plan, *holder, recipe_box(recipe));
    return true;
}

static bool admit_grain(struct plan *plan, struct item *item) {
    if (item->look.paint != PAINT_PANE || item->look.material.noise == 0) {
        pel_cache_unbind(&plan->cache, &item->details->grain);
        return true;
    }
    struct recipe recipe;
    pel_recipe_init(&recipe, plan->back_end, PLANE_NOISE, NOISE_SIZE, NOISE_SIZE);
    return admit_whole(plan, item, &item->details->grain, &recipe);
}

static bool admit_quadrant(struct plan *plan, struct item *item) {
    const struct relief *relief = &item->look.material.relief;
    struct plane **holder = &item->details->quadrant;
    if (item->look.paint != PAINT_PANE || !item->look.material.mirrored) {
        pel_cache_unbind(&plan->cache, holder);
        return true;
    }
    struct recipe recipe;
    relief_recipe(plan->back_end, relief, relief->maps & SHIFT_MAPS,
                  ((int32_t)relief->shape.width + 1) / 2, ((int32_t)relief->shape.height + 1) / 2,
                  &recipe);
    return admit_whole(plan, item, holder, &recipe);
}

/* `pixels` holds all of the item that will be drawn. */
static bool admit_paint(struct plan *plan, struct item *item, pel_box pixels) {
    struct recipe recipe;
    if (!paint_recipe(plan->back_end, item, &recipe)) {
        pel_cache_unbind(&plan->cache, &item->details->table);
        return true;
    }
    if (!bind(plan, item, &item->details->table, &recipe, pixels)) {
        return false;
    }
    /* A back end may draw part of a pane that is then covered. Its displacements say where to read,
     * so they must be right there too. */
    if (recipe.kind == PLANE_RELIEF && !box_empty(item_visible(item))) {
        want(plan, item->details->table, item, item_visible(item));
    }
    return true;
}

/* A copy serves an image that sits on whole pixels, wherever it moves. Video would soon leave it
 * behind. */
static bool worth_a_copy(const struct plan *plan, const struct item *item) {
    const struct shape *shape = &item->look.shape;
    const struct view *view = &plan->list.view;
    const float none[4] = {0};
    uint64_t resized = item->details->resized;
    return same_bytes(shape->rounded.insets, none, sizeof none) &&
           !format_is_video(item->details->picture->buffer.format) && !view->simple &&
           !view->fleeting && !plan->cache.thrifty && box_area(shape->box) >= LEAST_SCALED_PIXELS &&
           max_int(box_width(shape->box), box_height(shape->box)) <= PEL_MAX_OUTPUT_SIDE &&
           (resized == 0 || resized + STEADY_FRAMES <= plan->list.updates);
}

/* Returns whether the item is to be drawn from a scaled copy. Doing without is no failure, since
 * the pixels are the same. */
static bool admit_scaled(struct plan *plan, struct item *item) {
    struct plane **copy = &item->details->scaled;
    struct recipe recipe;
    bool possible = scaled_recipe(plan->back_end, item, &recipe);
    bool kept = possible && *copy && !box_empty((*copy)->window.box) &&
                same_bytes(&(*copy)->recipe, &recipe, sizeof recipe);
    if (!kept) {
        pel_cache_unbind(&plan->cache, copy);
    }
    /* A client that repaints most of itself would only pay for one more copy. */
    return possible && item->details->renewed[0] != plan->list.updates &&
           (kept || (worth_a_copy(plan, item) && pel_cache_room_for_copy(&plan->cache, &recipe))) &&
           bind(plan, item, copy, &recipe, item->look.shape.box);
}

static bool is_scaled_image(const struct look *look) {
    return look->paint == PAINT_IMAGE && look->image.scaled;
}

bool pel_admit_tables(struct plan *plan, struct item *item) {
    struct item_details *details = item->details;
    if (!admit_field(plan, item) || !admit_quadrant(plan, item) || !admit_grain(plan, item)) {
        return false;
    }
    details->missed = false;
    details->from_copy = admit_scaled(plan, item);
    if (!details->from_copy && !admit_paint(plan, item, item->look.bounds)) {
        return false;
    }
    bool cached = details->from_copy || details->table;
    plan->counts.scaled_hits += is_scaled_image(&item->look) && cached;
    plan->counts.scaled_fallbacks += is_scaled_image(&item->look) && !cached;
    return true;
}

/* Demand */

bool pel_want_tables(struct plan *plan, struct item *item, pel_box box) {
    struct item_details *details = item->details;
    struct plane *plane = details->from_copy ? details->scaled : details->table;
    if (!plane || !want(plan, plane, item, box) || !is_scaled_image(&item->look) ||
        details->missed) {
        return true;
    }
    /* An image counts as a hit until it first asks for cells that are stale. */
    details->missed = true;
    plan->counts.scaled_hits--;
    plan->counts.scaled_misses++;
    /* Only now is a prefiltered picture needed, so it can be evicted while the copy serves. */
    return !details->from_copy || admit_paint(plan, item, item->look.shape.box);
}

static struct plane *source_of(const struct plane *plane) {
    const struct item_details *item = plane->item->details;
    if (plane->recipe.kind == PLANE_SHADOW || plane->recipe.kind == PLANE_RELIEF) {
        return item->field;
    }
    return plane->recipe.kind == PLANE_SCALED ? item->table : NULL;
}

/* A field's workspace follows from its outline, so that is counted before scratch is reserved. */
static void count_segments(struct plan *plan, struct fill *fill) {
    const struct plane *plane = fill->plane;
    const struct field_key *key = &plane->recipe.field;
    plan->counts.fields += key->range > 0;
    if (!field_is_stencil(key) && !builder_field(&plan->list.builder, key)) {
        fill->segments = (uint32_t)pel_field_count(key, plane->item->details->field_source,
                                                   plane->window.memory.data);
    }
}

static bool demand_table(struct plan *plan, struct plane *plane) {
    struct plane *source = source_of(plane);
    struct fill fill = {plane, .source = source};
    while (pel_plane_take_wanted(plane, &fill.box)) {
        if (source) {
            want_texels(plan, source,
                        pel_geometry_of(plane->recipe.kind)->reads(&fill, &plan->list.view));
        }
        if (plane->recipe.kind == PLANE_FIELD) {
            count_segments(plan, &fill);
        }
        if (!pel_plan_add_fill(plan, fill)) {
            return false;
        }
    }
    return true;
}

bool pel_demand_tables(struct plan *plan) {
    for (unsigned kind = 0; kind < PLANE_KINDS; kind++) {
        LIST_EACH (at, &plan->tables) {
            struct plane *plane = CONTAINER_OF(at, struct plane, link);
            if (plane->recipe.kind == kind && !demand_table(plan, plane)) {
                return false;
            }
        }
    }
    return true;
}
