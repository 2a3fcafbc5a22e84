#include "kit.h"

#include <math.h>
#include <string.h>

/* Past this, pictures are stretched: the photographs have no more to give. */
#define FINEST_SCALE 3.0F

static void surface_destroy(void *pointer) {
    struct surface *surface = pointer;
    cairo_destroy(surface->canvas);
    picture_finish(&surface->picture);
    g_free(surface);
}

static void bar_destroy(void *pointer) {
    struct bar *bar = pointer;
    pel_tab_bar_destroy(bar->tabs);
    g_free(bar);
}

static void spring_destroy(void *spring) {
    pel_spring_destroy(spring);
}

bool kit_init(struct kit *kit, struct problem *problem) {
    kit->surfaces = g_ptr_array_new_with_free_func(surface_destroy);
    kit->bars = g_ptr_array_new_with_free_func(bar_destroy);
    kit->springs = g_ptr_array_new_with_free_func(spring_destroy);
    check(kit, pel_scene_create(NULL, &kit->show.scene));
    bool done = true;
    for (size_t i = 0; i < PHOTO_COUNT && done; i++) {
        FILE *stream = fmemopen((void *)embedded_files[i].bytes, embedded_files[i].size, "rb");
        if (!stream) {
            return FAIL(problem, "not enough memory");
        }
        done = picture_read(&kit->photos[i], stream, problem);
        fclose(stream);
    }
    return done;
}

void kit_finish(struct kit *kit) {
    g_free(kit->show.notice);
    g_ptr_array_unref(kit->bars);
    pel_scene_destroy(kit->show.scene);
    g_ptr_array_unref(kit->surfaces);
    g_ptr_array_unref(kit->springs);
    for (size_t i = 0; i < PHOTO_COUNT; i++) {
        picture_finish(&kit->photos[i]);
    }
}

void check(struct kit *kit, pel_status status) {
    if (kit->status == PEL_OK) {
        kit->status = status;
    }
}

pel_node *add_node(struct kit *kit, pel_node *parent, pel_node_type type, pel_rect rect) {
    pel_node *node = NULL;
    check(kit, pel_node_create(parent, type, &node));
    check(kit, pel_node_set_rect(node, rect));
    return node;
}

pel_node *add_box(struct kit *kit, pel_node *parent, pel_rect rect, float radius, uint32_t color) {
    pel_node *node = add_node(kit, parent, PEL_NODE_RECT, rect);
    check(kit, pel_node_set_radius(node, radius));
    check(kit, pel_node_set_color(node, color_of(color)));
    return node;
}

pel_spring *add_spring(struct kit *kit, pel_spring_options options) {
    pel_spring *spring = NULL;
    options.struct_size = sizeof options;
    check(kit, pel_spring_create(&options, &spring));
    g_ptr_array_add(kit->springs, spring);
    return spring;
}

void spring_aim(struct kit *kit, pel_spring *spring, int64_t time_ns, float target) {
    check(kit, motion_reduced(&kit->show) ? pel_spring_jump(spring, target)
                                          : pel_spring_set_target(spring, time_ns, target));
}

struct surface *add_surface(struct kit *kit, pel_node *parent, pel_rect rect, painter *paint,
                            const void *data) {
    struct surface *surface = g_new(struct surface, 1);
    *surface = (struct surface){
        kit, {rect.x, rect.y}, {rect.width, rect.height}, .paint = paint, .data = data};
    g_ptr_array_add(kit->surfaces, surface);
    check(kit, pel_image_create(kit->show.scene, NULL, &surface->image));
    if (parent) {
        surface->node = add_node(kit, parent, PEL_NODE_IMAGE, rect);
        check(kit, pel_node_set_image(surface->node, surface->image));
    }
    return surface;
}

static void paint_label(cairo_t *canvas, const struct surface *label) {
    paint_text(canvas, (pel_rect){0, 0, label->size.x, label->size.y}, label->font, label->text);
}

struct surface *add_label(struct kit *kit, pel_node *parent, pel_rect rect, struct font font,
                          const char *text) {
    struct surface *label = add_surface(kit, parent, rect, paint_label, NULL);
    label->font = font;
    label_set(label, text);
    return label;
}

static void surface_repaint(struct surface *surface) {
    cairo_t *canvas = surface->canvas;
    if (!canvas) {
        return;
    }
    cairo_save(canvas);
    cairo_set_operator(canvas, CAIRO_OPERATOR_CLEAR);
    cairo_paint(canvas);
    cairo_restore(canvas);
    surface->paint(canvas, surface);
    cairo_surface_flush(cairo_get_target(canvas));
    check(surface->kit, pel_image_damage(surface->image, NULL, 0));
}

void label_set(struct surface *label, const char *text) {
    if (strcmp(label->text, text) != 0) {
        g_strlcpy(label->text, text, sizeof label->text);
        surface_repaint(label);
    }
}

pel_rect surface_rect(const struct surface *surface, float x, float y) {
    const float scale = surface->kit->scale;
    /* Off an exact half pixel, where the two ends could be snapped different ways. */
    const float nudge = 0.01F / scale;
    return (pel_rect){x + nudge, y + nudge, roundf(surface->size.x * scale) / scale,
                      roundf(surface->size.y * scale) / scale};
}

static void surface_rescale(struct surface *surface, float scale) {
    struct kit *kit = surface->kit;
    struct picture picture;
    struct problem problem;
    if (!picture_init(&picture, (uint32_t)fmaxf(roundf(surface->size.x * scale), 1),
                      (uint32_t)fmaxf(roundf(surface->size.y * scale), 1), &problem)) {
        check(kit, PEL_ERROR_MEMORY);
        return;
    }
    picture.opaque = surface->picture.opaque;
    const pel_pixels pixels = picture_pixels(&picture);
    check(kit, pel_image_attach(surface->image, &pixels, NULL, 0));
    cairo_destroy(surface->canvas);
    picture_finish(&surface->picture);
    surface->picture = picture;
    surface->canvas = canvas_create(&picture);
    cairo_scale(surface->canvas, picture.width / (double)surface->size.x,
                picture.height / (double)surface->size.y);
    surface_repaint(surface);
    if (surface->node) {
        check(kit, pel_node_set_rect(surface->node,
                                     surface_rect(surface, surface->place.x, surface->place.y)));
    }
}

void kit_rescale(struct kit *kit, float scale) {
    if (scale != kit->scale) {
        kit->scale = scale;
        for (guint i = 0; i < kit->surfaces->len; i++) {
            surface_rescale(g_ptr_array_index(kit->surfaces, i), fminf(scale, FINEST_SCALE));
        }
    }
}

struct bar *add_bar(struct kit *kit, pel_tab_bar_options options, pel_rect rect) {
    struct bar *bar = g_new0(struct bar, 1);
    g_ptr_array_add(kit->bars, bar);
    options.struct_size = sizeof options;
    check(kit, pel_tab_bar_create(kit->show.scene, &options, &bar->tabs));
    check(kit, pel_tab_bar_set_rect(bar->tabs, rect));

    pel_style *style = NULL;
    check(kit, pel_style_create(kit->show.scene, PEL_PRESET_CLEAR, &style));
    check(kit, pel_style_set_number(style, PEL_STYLE_BLUR, 4));
    check(kit, pel_style_set_number(style, PEL_STYLE_SATURATION, 1.5F));
    check(kit, pel_style_set_number(style, PEL_STYLE_BAND, rect.height * 0.26F));
    check(kit, pel_style_set_number(style, PEL_STYLE_DEPTH, rect.height * 0.34F));
    check(kit, pel_style_set_number(style, PEL_STYLE_BEVEL, 1.2F));
    check(kit, pel_style_set_color(style, PEL_STYLE_TINT, color_of(0x14162266U)));
    check(kit, pel_node_set_style(pel_tab_bar_node(bar->tabs, PEL_TAB_BAR_CAPSULE), style));
    pel_style_destroy(style);
    return bar;
}

struct bar *add_chooser(struct kit *kit, pel_node *parent, pel_rect rect,
                        const char *const *words) {
    const uint32_t count = g_strv_length((char **)words);
    struct bar *bar = add_bar(kit, (pel_tab_bar_options){.parent = parent, .count = count}, rect);
    for (uint32_t i = 0; i < count; i++) {
        add_label(kit, pel_tab_bar_tab(bar->tabs, i), (pel_rect){-48, -14, 96, 28},
                  (struct font){"Semi-Bold 17", WHITE, TEXT_MIDDLE}, words[i]);
    }
    return bar;
}

bool bar_touch(struct bar *bar, struct touch touch) {
    bool taken = bar->held && bar->touch == touch.id;
    switch (touch.phase) {
    case TOUCH_DOWN:
        pel_tab_bar_touch_down(bar->tabs, touch.time_ns, touch.id, touch.point, &taken);
        bar->held = taken || (bar->held && bar->touch != touch.id);
        bar->touch = taken ? touch.id : bar->touch;
        return taken;
    case TOUCH_MOVE:
        pel_tab_bar_touch_move(bar->tabs, touch.time_ns, touch.id, touch.point, NULL);
        return taken;
    case TOUCH_UP:
        pel_tab_bar_touch_up(bar->tabs, touch.time_ns, touch.id);
        bar->held = bar->held && !taken;
        return taken;
    default:
        pel_tab_bar_cancel(bar->tabs, touch.time_ns);
        bar->held = false;
        return false;
    }
}

uint32_t bar_selected(const struct bar *bar) {
    pel_tab_bar_state state = {.struct_size = sizeof state};
    pel_tab_bar_describe(bar->tabs, &state);
    return state.selected;
}
