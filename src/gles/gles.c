#include "gles/gles.h"

#include "fill/tables.h"
#include "gles/brush.h"

static float detail_for(float fraction) {
    const float least = 1.0F / 1024;
    return max_float(fraction, least);
}

static double grid_scale(float detail) {
    return sqrt((double)detail);
}

static size_t usual_scratch(const struct plan *plan, const struct pieces *pieces) {
    (void)plan;
    /* Four chunks wait to be uploaded, and converting them takes twice as many again. */
    return 13 * (size_t)pieces->chunk * 4;
}

const struct back_end *pel_gles_back_end(void) {
    static const struct back_end back_end = {
        .abilities = {detail_for, grid_scale, .coarseness = 1.2, .shows_textures = true},
        .makers =
            {
                [PLANE_MEAN] = {HOME_MEMORY, NULL, pel_gles_fill_mean},
                [PLANE_BACKDROP] = {HOME_DEVICE, NULL, pel_gles_fill_backdrop},
                [PLANE_STREAMED] = {HOME_NONE, NULL, NULL},
                [PLANE_SCALED] = {HOME_NONE, NULL, NULL},
                [PLANE_PREFILTERED] = {HOME_DEVICE, pel_prefiltered_scratch,
                                       pel_gles_upload_prefiltered},
                [PLANE_PICTURE] = {HOME_DEVICE, NULL, pel_gles_upload_picture},
                [PLANE_SHADOW] = {HOME_MEMORY, pel_shadow_scratch, pel_gles_upload_shadow},
                [PLANE_GRADIENT] = {HOME_MEMORY, NULL, pel_gles_upload_gradient},
                [PLANE_RELIEF] = {HOME_NONE, NULL, NULL},
                [PLANE_LEAN_RELIEF] = {HOME_NONE, NULL, NULL},
                [PLANE_NOISE] = {HOME_MEMORY, NULL, pel_gles_upload_noise},
                [PLANE_FIELD] = {HOME_MEMORY, pel_field_scratch, pel_gles_upload_field},
            },
        .usual_scratch = usual_scratch,
    };
    return &back_end;
}

static void give_back(void *data, uint32_t texture) {
    pel_texture_give_back(data, texture);
}

pel_status pel_gles_init(struct gles *gles, const pel_gles_options *options, struct plan *plan,
                         struct crew *crew) {
    gles->plan = plan;
    gles->crew = crew;
    plan->back_end = pel_gles_back_end();
    gles->textures.device = &gles->device;
    gles->painter.device = &gles->device;
    gles->painter.textures = &gles->textures;
    plan->cache.release_on_device = give_back;
    plan->cache.device = &gles->textures;
    pel_status status = pel_device_init(&gles->device, options);
    if (status == PEL_OK) {
        pel_timer_init(&gles->timer, &gles->device);
    }
    return status;
}

void pel_gles_finish(struct gles *gles, struct heap *heap) {
    pel_textures_shrink(&gles->textures, 0, true);
    pel_painter_finish(&gles->painter);
    pel_timer_finish(&gles->timer, &gles->device);
    pel_device_finish(&gles->device);
    pel_block_release(heap, &gles->textures.memory);
    pel_block_release(heap, &gles->marks);
}

bool pel_gles_admit(struct gles *gles) {
    const struct draw_list *list = &gles->plan->list;
    const size_t passes = 16;
    /* Two for each plane, and a layer for each pane and each open bracket. */
    size_t most = 2 * (size_t)list->cache->plane_count + list->counts.panes +
                  (size_t)list->bracket_depth + passes;
    return pel_textures_reserve(&gles->textures, list->heap, most) &&
           pel_block_fit(list->heap, &gles->marks, pel_gles_marks_size(list));
}

struct canvas pel_gles_canvas(const struct gles *gles, texture_id texture, const int32_t grid[2]) {
    const int32_t *screen = gles_screen(gles);
    return (struct canvas){.texture = texture,
                           .window = texture_at(&gles->textures, texture)->box,
                           .clip = texture_at(&gles->textures, texture)->box,
                           .grid = {grid[0], grid[1]},
                           .screen = {screen[0], screen[1]}};
}

static void adopt_framebuffer(struct gles *gles, const struct gles_output *output) {
    gles->target = pel_device_adopt_framebuffer(&gles->device, output->framebuffer, output->dither);
    const struct picture *const *pictures =
        (const struct picture *const *)gles->plan->pictures.data;
    for (size_t i = 0; gles->target.texture != 0 && i < gles->plan->picture_count; i++) {
        if (pictures[i]->texture == gles->target.texture) {
            pel_device_fail(&gles->device, PEL_ERROR_OVERLAP,
                            "the framebuffer's texture is also a source", NULL);
        }
    }
}

void pel_gles_begin(struct gles *gles, const struct gles_output *output) {
    bool failed_before = gles->device.status != PEL_OK;
    gles->textures.frame++;
    pel_device_begin(&gles->device);
    if (failed_before && gles->device.status == PEL_OK) {
        /* The pool may hold textures whose storage was refused. */
        pel_textures_shrink(&gles->textures, 0, true);
    }
    pel_painter_begin(&gles->painter);
    if (gles->device.status == PEL_OK) {
        adopt_framebuffer(gles, output);
    }
}

/* Gives a plane a texture for its window, with the texels that it had. */
static void house(struct gles *gles, struct plane *plane) {
    struct device *device = &gles->device;
    texture_id before = plane->on_device;
    if (before && box_equal(texture_at(&gles->textures, before)->box, plane->window.box)) {
        return;
    }
    plane->on_device = pel_texture_take(&gles->textures, plane->window.box, false, false);
    const struct pooled *old = texture_at(&gles->textures, before);
    pel_box box = plane->window.box;
    pel_box kept = box_intersect(old->box, box);
    if (plane->on_device && !box_empty(kept)) {
        pel_device_attach(device, old->name);
        pel_device_bind(device, 0, plane_on_device(gles, plane)->name);
        device->gl.CopyTexSubImage2D(GL_TEXTURE_2D, 0, kept.x0 - box.x0, kept.y0 - box.y0,
                                     kept.x0 - old->box.x0, kept.y0 - old->box.y0, box_width(kept),
                                     box_height(kept));
    }
    pel_texture_give_back(&gles->textures, before);
}

void pel_gles_fill(struct gles *gles) {
    struct cache *cache = &gles->plan->cache;
    for (struct link *at = cache->recency.previous; at != &cache->recency; at = at->previous) {
        struct plane *plane = CONTAINER_OF(at, struct plane, recency);
        if (plane->frame != cache->frame) {
            break;
        }
        /* A field's two textures have sizes of their own. */
        if (plane->recipe.kind != PLANE_FIELD) {
            house(gles, plane);
        }
    }
    struct worker *worker = crew_worker(gles->crew, 0);
    worker->device = gles;
    for (size_t i = 0; i < gles->plan->fill_count && gles->device.status == PEL_OK; i++) {
        const struct fill *fill = fill_at(gles->plan, i);
        maker_for(gles->plan->back_end, fill->plane)->fill(worker, fill);
    }
}

/* A bracket has to read what is below it, which the caller's framebuffer may not allow. And one
 * that encodes would blend in linear light, so it gets finished pixels, decoded to come out the
 * same. */
static void output_through_layer(struct gles *gles, pel_box box, const struct canvas *target) {
    const int32_t *screen = gles_screen(gles);
    texture_id layer = pel_texture_take(&gles->textures, box, false, true);
    struct canvas canvas = pel_gles_canvas(gles, layer, screen);
    pel_gles_compose(gles, ORDER_LAST, box, &canvas);
    struct brush brush;
    pel_brush_layer(gles, &brush, &canvas);
    pel_painter_aim(&gles->painter, target);
    features key = WITH(LAYER) | (gles->target.encodes ? WITH(DECODED) : 0);
    pel_painter_draw(&gles->painter, &brush, key, BLEND_REPLACE, &box, 1);
    pel_texture_give_back(&gles->textures, layer);
}

static bool is_in_no_bracket(void *data, struct bin_entry *entry) {
    (void)data;
    return !item_at_entry(entry)->bracket;
}

static bool has_brackets(const struct draw_list *list, pel_box box) {
    return list->counts.brackets > 0 && !pel_bins_search(&list->bins, box, is_in_no_bracket, NULL);
}

pel_status pel_gles_output(struct gles *gles, const struct damage *boxes,
                           const struct gles_output *output) {
    const struct view *view = gles_view(gles);
    const struct canvas target = {
        .framebuffer = output->framebuffer,
        .window = view_box(view),
        .clip = view_box(view),
        .grid = {view->size[0], view->size[1]},
        .screen = {view->size[0], view->size[1]},
        .transform = output->transform,
        .bottom_up = output->bottom_up,
    };
    for (size_t i = 0; i < boxes->count && gles->device.status == PEL_OK; i++) {
        pel_box box = damage_boxes(boxes)[i];
        if (gles->target.encodes || has_brackets(&gles->plan->list, box)) {
            output_through_layer(gles, box, &target);
        } else {
            pel_gles_compose(gles, ORDER_LAST, box, &target);
        }
    }
    pel_timer_end(&gles->timer, &gles->device);
    pel_textures_shrink(&gles->textures, gles->plan->cache.budget, false);
    pel_device_use_framebuffer(&gles->device, output->framebuffer);
    return pel_device_end(&gles->device);
}
