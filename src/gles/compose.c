/* The items before a cut, drawn in order, each where the opaque ones above leave it showing. */
#include "gles/brush.h"
#include "list/gather.h"

enum {
    /* An item that shows in more boxes than this is drawn in the one around them. */
    SHOWN_BOXES = 8,
    MOST_PIECES = SHOWN_BOXES * (4 * SHAPE_MAX_PIECES + 4)
};

struct mark {
    int count;
    pel_box shown[SHOWN_BOXES];
    texture_id layer; /* a pane's optics, or what lay under a bracket */
};

struct pass {
    struct gles *gles;
    const struct canvas *canvas;
    const struct entry *entries;
    struct mark *marks;
    int32_t count;
};

/* Boxes of a canvas's grid that are drawn alike. */
struct batch {
    int count;
    pel_box boxes[MOST_PIECES];
};

size_t pel_gles_marks_size(const struct draw_list *list) {
    return (most_entries(list) + 1) * (sizeof(struct mark) + sizeof(struct entry));
}

static void batch_add(struct batch *batch, const struct canvas *canvas, pel_box pixels) {
    batch->boxes[batch->count] = box_intersect(pel_canvas_texels(canvas, pixels), canvas->clip);
    batch->count += !box_empty(batch->boxes[batch->count]);
}

static void draw(const struct pass *pass, struct brush *brush, features key, enum blend blend,
                 const struct batch *batch) {
    pel_painter_draw(&pass->gles->painter, brush, key, blend, batch->boxes, batch->count);
}

static uint32_t background_of(const struct pass *pass) {
    return pass->gles->space ? 0 : pass->gles->plan->list.background;
}

/* Lays a colour over what is there by its weight alone, whatever its own alpha. */
static void draw_mixed(const struct pass *pass, struct brush *brush, features key,
                       const struct batch *batch) {
    const features of_outline = WITH(MEASURED) | WITH(SQUIRCLE) | WITH(FUSED) | WITH(FIELD) |
                                WITH(COVERED) | WITH(INVERTED) | WITH(POSED) | WITH(SHARED);
    if (background_of(pass) >= OPAQUE_ALPHA) {
        draw(pass, brush, key, BLEND_OVER, batch);
        return;
    }
    draw(pass, brush, (key & of_outline) | WITH(ERASING), BLEND_ERASE, batch);
    draw(pass, brush, key, BLEND_ADD, batch);
}

/* What shows */

static void mark_shown(struct mark *mark, const struct region *shown, pel_box box) {
    pel_box all = BOX_NONE;
    int count = 0;
    for (int i = 0; i < shown->count; i++) {
        pel_box part = box_intersect(shown->boxes[i], box);
        if (!box_empty(part)) {
            mark->shown[count++ % SHOWN_BOXES] = part;
            all = box_union(all, part);
        }
    }
    mark->count = count <= SHOWN_BOXES ? count : 1;
    mark->shown[0] = count <= SHOWN_BOXES ? mark->shown[0] : all;
    mark->layer = 0;
}

/* Leaves in `shown` where the background shows. */
static void find_shown(const struct pass *pass, order cut, struct region *shown) {
    for (int32_t index = pass->count - 1; index >= 0; index--) {
        const struct entry *entry = &pass->entries[index];
        if (entry->partner <= index) {
            mark_shown(&pass->marks[index], shown, entry->box);
        }
        if (entry->partner == index) {
            pel_item_occlude(entry->item, cut, shown);
        }
    }
}

/* Items */

struct zones {
    struct batch edge, inside, opaque;
};

/* Outside a posed outline there may still be a shadow to draw, a bracket to undo, or optics that
 * the pixels on the outline read. */
static void sort_strips(struct zones *zones, const struct canvas *canvas, const struct item *item,
                        enum draw_step step, pel_box box) {
    const struct look *look = &item->look;
    bool whole = item->details->shadow || look->paint == PAINT_BRACKET || step == STEP_OPTICS;
    struct fence around;
    struct fence within;
    pel_fence_around(&around, &look->posed, &look->posed.upright);
    pel_item_fence_within(item, pel_step_inset(look, step), &within);
    /* They are the same strips for any box, since the zones round differently. */
    int32_t rows = 2 * coarse_strip_rows(look->bounds);
    for (int32_t y = box.y0 & -rows; y < box.y1; y += rows) {
        pel_box strip = {look->bounds.x0, y, look->bounds.x1, y + rows};
        pel_box inside = box_intersect(pel_fence_holds(&within, strip), box);
        pel_box parts[4];
        strip = box_intersect(whole ? strip : pel_fence_touches(&around, strip), box);
        for (int i = pel_box_subtract(strip, inside, parts); i-- > 0;) {
            batch_add(&zones->edge, canvas, parts[i]);
        }
        batch_add(box_empty(look->opaque) ? &zones->inside : &zones->opaque, canvas, inside);
    }
}

static void sort_pieces(struct zones *zones, const struct canvas *canvas, const struct item *item,
                        enum draw_step step, pel_box box) {
    const struct look *look = &item->look;
    if (look_is_posed(look)) {
        sort_strips(zones, canvas, item, step, box_intersect(box, look->shape.box));
        return;
    }
    struct piece pieces[SHAPE_MAX_PIECES];
    pel_box within = box_intersect(box, look->shape.box);
    int count = box_empty(within)
                    ? 0
                    : pel_shape_split(&look->shape, pel_step_inset(look, step), within, pieces);
    for (int i = 0; i < count; i++) {
        if (pieces[i].zone == ZONE_EDGE) {
            batch_add(&zones->edge, canvas, pieces[i].box);
            continue;
        }
        pel_box parts[4];
        for (int j = pel_box_subtract(pieces[i].box, look->opaque, parts); j > 0; j--) {
            batch_add(&zones->inside, canvas, parts[j - 1]);
        }
        batch_add(&zones->opaque, canvas, box_intersect(pieces[i].box, look->opaque));
    }
}

static void zones_clear(struct zones *zones) {
    zones->edge.count = 0;
    zones->inside.count = 0;
    zones->opaque.count = 0;
}

static struct canvas optics_canvas(const struct pass *pass, const struct item *pane,
                                   texture_id layer) {
    const struct material *material = &pane->look.material;
    const struct filter *filter = &material->filters[material_finest_layer(material)];
    return pel_gles_canvas(pass->gles, layer,
                           filter_is_reduced(filter) ? filter->grid : pass->canvas->screen);
}

/* This comes before all else, so that the canvas is never left half drawn. */
static void draw_optics(const struct pass *pass, const struct item *pane, struct mark *mark) {
    const struct look *look = &pane->look;
    pel_box box = BOX_NONE;
    for (int i = 0; i < mark->count; i++) {
        box = box_union(box, mark->shown[i]);
    }
    box = box_intersect(box_grow(box, look->material.spread), view_box(gles_view(pass->gles)));
    struct canvas canvas = optics_canvas(pass, pane, 0);
    mark->layer =
        pel_texture_take(&pass->gles->textures, pel_canvas_texels(&canvas, box), false, true);
    canvas = optics_canvas(pass, pane, mark->layer);

    struct zones zones;
    zones_clear(&zones);
    sort_pieces(&zones, &canvas, pane, STEP_OPTICS, box);
    pel_box around[4];
    for (int i = pel_box_subtract(box, look->shape.box, around); i > 0; i--) {
        batch_add(&zones.edge, &canvas, around[i - 1]);
    }
    struct brush brush;
    pel_brush_item(pass->gles, &brush, pane);
    brush.uniforms.at[U_WEIGHT][0] = 1;
    pel_painter_aim(&pass->gles->painter, &canvas);
    features inside = pel_step_features(pane, STEP_OPTICS, ZONE_INSIDE);
    draw(pass, &brush, pel_step_features(pane, STEP_OPTICS, ZONE_EDGE), BLEND_REPLACE, &zones.edge);
    draw(pass, &brush, inside, BLEND_REPLACE, &zones.inside);
    draw(pass, &brush, inside, BLEND_REPLACE, &zones.opaque);
}

static void draw_item(const struct pass *pass, const struct item *item, const struct mark *mark) {
    const struct look *look = &item->look;
    enum draw_step step = takes_two_steps(look) ? STEP_FINISH : STEP_WHOLE;
    struct zones zones;
    zones_clear(&zones);
    for (int i = 0; i < mark->count; i++) {
        pel_box hole = look->paint == PAINT_SHADOW ? look->shadow.hole : BOX_NONE;
        pel_box parts[4];
        for (int j = pel_box_subtract(mark->shown[i], hole, parts); j-- > 0;) {
            sort_pieces(&zones, pass->canvas, item, step, parts[j]);
        }
    }
    struct brush brush;
    pel_brush_item(pass->gles, &brush, item);
    if (step == STEP_FINISH) {
        struct canvas optics = optics_canvas(pass, item, mark->layer);
        pel_brush_add_layer(pass->gles, &brush, &optics);
    }
    features edge = pel_step_features(item, step, ZONE_EDGE);
    features inside = pel_step_features(item, step, ZONE_INSIDE);
    draw(pass, &brush, inside, BLEND_REPLACE, &zones.opaque);
    if (look->paint == PAINT_PANE) {
        draw_mixed(pass, &brush, inside, &zones.inside);
        draw_mixed(pass, &brush, edge, &zones.edge);
        return;
    }
    if (look->paint != PAINT_COLOR || look->color != 0) {
        draw(pass, &brush, inside, BLEND_OVER, &zones.inside);
    }
    draw(pass, &brush, edge, BLEND_OVER, &zones.edge);
}

/* Brackets. Only what has a fractional weight is saved, and mixed back in at the end. */

static void bracket_zones(const struct pass *pass, const struct entry *entry, struct zones *zones) {
    zones_clear(zones);
    sort_pieces(zones, pass->canvas, entry->item, STEP_WHOLE, entry->box);
    zones->inside.count = entry->opacity < 255 ? zones->inside.count : 0;
}

static void save(const struct pass *pass, texture_id layer, const struct batch *batch) {
    const struct pooled *saved = texture_at(&pass->gles->textures, layer);
    struct device *device = &pass->gles->device;
    pel_box window = pass->canvas->window;
    pel_device_bind(device, 0, saved->name);
    for (int i = 0; i < batch->count; i++) {
        pel_box box = batch->boxes[i];
        device->gl.CopyTexSubImage2D(GL_TEXTURE_2D, 0, box.x0 - saved->box.x0,
                                     box.y0 - saved->box.y0, box.x0 - window.x0, box.y0 - window.y0,
                                     box_width(box), box_height(box));
    }
}

static texture_id open_bracket(const struct pass *pass, const struct entry *entry) {
    struct zones zones;
    bracket_zones(pass, entry, &zones);
    if (zones.edge.count + zones.inside.count == 0) {
        return 0;
    }
    pel_box box = box_intersect(pel_canvas_texels(pass->canvas, entry->box), pass->canvas->clip);
    texture_id layer = pel_texture_take(&pass->gles->textures, box, false, true);
    if (layer) {
        save(pass, layer, &zones.edge);
        save(pass, layer, &zones.inside);
    }
    return layer;
}

static void close_bracket(const struct pass *pass, const struct entry *entry, texture_id layer) {
    struct zones zones;
    bracket_zones(pass, entry, &zones);
    struct canvas saved = pel_gles_canvas(pass->gles, layer, pass->canvas->grid);
    struct brush brush;
    pel_brush_item(pass->gles, &brush, entry->item);
    brush.uniforms.at[U_WEIGHT][0] = (float)entry->opacity / 255;
    pel_brush_add_layer(pass->gles, &brush, &saved);
    draw_mixed(pass, &brush, pel_step_features(entry->item, STEP_WHOLE, ZONE_EDGE), &zones.edge);
    draw_mixed(pass, &brush, pel_step_features(entry->item, STEP_WHOLE, ZONE_INSIDE),
               &zones.inside);
}

static void draw_background(const struct pass *pass, const struct region *shown) {
    struct brush brush = {0};
    pel_brush_color(&brush, U_COLOR, background_of(pass));
    brush_set(&brush, U_WEIGHT, 1, 0, 0, 0);
    struct batch batch;
    batch.count = 0;
    for (int i = 0; i < shown->count; i++) {
        batch_add(&batch, pass->canvas, shown->boxes[i]);
    }
    draw(pass, &brush, 0, BLEND_REPLACE, &batch);
}

const struct item *pel_gles_lone_image(struct gles *gles, order cut, pel_box box) {
    struct entry *entries = gles->marks.data;
    int32_t count =
        pel_gather(&gles->plan->list, gles->space, cut, box, gles->plan->found.data, entries);
    const struct item *top = pel_topmost_item(entries, count);
    return top && top->look.paint == PAINT_IMAGE && pel_item_shows_alone(top, cut, box) ? top
                                                                                        : NULL;
}

NEVER_INLINE void draw_gathered(struct pass pass, order cut, pel_box box) {
    struct gles *gles = pass.gles;
    const struct entry *entries = pass.entries;
    struct region shown;
    region_set(&shown, box);
    find_shown(&pass, cut, &shown);
    for (int32_t index = 0; index < pass.count; index++) {
        if (takes_two_steps(&entries[index].item->look) && pass.marks[index].count > 0) {
            draw_optics(&pass, entries[index].item, &pass.marks[index]);
        }
    }
    pel_painter_aim(&gles->painter, pass.canvas);
    draw_background(&pass, &shown);
    for (int32_t index = 0; index < pass.count; index++) {
        const struct entry *entry = &entries[index];
        struct mark *mark = &pass.marks[index];
        if (entry->partner > index) {
            pass.marks[entry->partner].layer = open_bracket(&pass, entry);
            continue;
        }
        if (entry->partner < index && mark->layer) {
            close_bracket(&pass, entry, mark->layer);
        } else if (entry->partner == index && mark->count > 0) {
            draw_item(&pass, entry->item, mark);
        }
        pel_texture_give_back(&gles->textures, mark->layer);
    }
}

void pel_gles_compose(struct gles *gles, order cut, pel_box box, const struct canvas *canvas) {
    const struct draw_list *list = &gles->plan->list;
    struct entry *entries = gles->marks.data;
    struct pass pass = {gles, canvas, entries,
                        (struct mark *)(void *)(entries + most_entries(list)),
                        pel_gather(list, gles->space, cut, box, gles->plan->found.data, entries)};
    if (pass.count != TOO_MANY) {
        draw_gathered(pass, cut, box);
        return;
    }
    pel_box halves[2];
    box_halve(box, halves);
    pel_gles_compose(gles, cut, halves[0], canvas);
    pel_gles_compose(gles, cut, halves[1], canvas);
}
