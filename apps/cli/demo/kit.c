#include "kit.h"

#include "embedded.h"

#include <math.h>
#include <string.h>

/* Past this, pictures are stretched. The photographs are, past a scale of 2. */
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

static void control_destroy(void *control) {
    pel_control_destroy(control);
}

static void spring_destroy(void *spring) {
    pel_spring_destroy(spring);
}

bool kit_init(struct kit *kit, struct problem *problem) {
    kit->surfaces = g_ptr_array_new_with_free_func(surface_destroy);
    kit->bars = g_ptr_array_new_with_free_func(bar_destroy);
    kit->controls = g_ptr_array_new_with_free_func(control_destroy);
    kit->springs = g_ptr_array_new_with_free_func(spring_destroy);
    check(kit, pel_scene_create(NULL, &kit->show.scene));
    check(kit, pel_style_create(kit->show.scene, PEL_PRESET_AUTO, &kit->auto_style));
    check(kit, pel_style_set_number(kit->auto_style, PEL_STYLE_BLUR, 3));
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
    g_ptr_array_unref(kit->controls);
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

pel_color color_between(uint32_t from, uint32_t to, float share) {
    const pel_color start = color_of(from);
    const pel_color end = color_of(to);
    return (pel_color){start.r + (end.r - start.r) * share, start.g + (end.g - start.g) * share,
                       start.b + (end.b - start.b) * share, start.a + (end.a - start.a) * share};
}

void spring_aim(struct kit *kit, pel_spring *spring, int64_t time_ns, float target) {
    check(kit, motion_reduced(&kit->show) ? pel_spring_jump(spring, target)
                                          : pel_spring_set_target(spring, time_ns, target));
}

struct surface *add_surface(struct kit *kit, pel_node *parent, pel_rect rect, painter *paint,
                            const void *data) {
    struct surface *surface = g_new(struct surface, 1);
    *surface =
        (struct surface){kit,          {rect.x, rect.y}, {rect.width, rect.height}, .paint = paint,
                         .data = data, .oversampling = 1};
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

struct surface *add_ink(struct kit *kit, pel_node *parent, pel_rect rect, painter *paint,
                        const void *data) {
    struct surface *ink = add_surface(kit, NULL, rect, paint, data);
    ink->node = add_box(kit, parent, rect, 0, WHITE);
    check(kit, pel_node_set_mask(ink->node, ink->image));
    check(kit, pel_node_set_auto_color(ink->node, true));
    return ink;
}

struct surface *add_ink_label(struct kit *kit, pel_node *parent, pel_rect rect, struct font font,
                              const char *text) {
    struct surface *label = add_ink(kit, parent, rect, paint_label, NULL);
    label->font = font;
    label_set(label, text);
    return label;
}

void color_inks(struct kit *kit, const pel_node *group, pel_color color) {
    for (pel_node *ink = pel_node_first_child(group); ink; ink = pel_node_next_sibling(ink)) {
        check(kit, pel_node_set_auto_color(ink, false));
        check(kit, pel_node_set_color(ink, color));
    }
}

void surface_allow_scaling(struct surface *surface) {
    surface->oversampling = 3;
    check(surface->kit, pel_node_set_snap(surface->node, false));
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
    const float width = fmaxf(roundf(surface->size.x * scale), 1) * surface->oversampling;
    const float height = fmaxf(roundf(surface->size.y * scale), 1) * surface->oversampling;
    if (!picture_init(&picture, (uint32_t)width, (uint32_t)height, &problem)) {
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
    bar->light = 0.5F;
    bar->accent = add_spring(kit, (pel_spring_options){.duration_ms = 240, .value = bar->light});
    options.struct_size = sizeof options;
    check(kit, pel_tab_bar_create(kit->show.scene, &options, &bar->tabs));
    check(kit, pel_tab_bar_set_rect(bar->tabs, rect));
    check(kit,
          pel_node_set_style(pel_tab_bar_node(bar->tabs, PEL_TAB_BAR_CAPSULE), kit->auto_style));
    check(kit, pel_node_set_color(pel_tab_bar_node(bar->tabs, PEL_TAB_BAR_HIGHLIGHT),
                                  color_of(0x80808824U)));
    return bar;
}

struct bar *add_chooser(struct kit *kit, pel_node *parent, pel_rect rect,
                        const char *const *words) {
    const uint32_t count = g_strv_length((char **)words);
    struct bar *bar = add_bar(kit, (pel_tab_bar_options){.parent = parent, .count = count}, rect);
    for (uint32_t i = 0; i < count; i++) {
        surface_allow_scaling(
            add_ink_label(kit, pel_tab_bar_tab(bar->tabs, i), (pel_rect){-42, -14, 84, 28},
                          (struct font){"Semi-Bold 17", WHITE, TEXT_MIDDLE}, words[i]));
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

static float lightness_of(const struct kit *kit, const struct bar *bar) {
    const pel_node *capsule = pel_tab_bar_node(bar->tabs, PEL_TAB_BAR_CAPSULE);
    float darkness = 0;
    if (pel_renderer_darkness(kit->renderer, capsule, &darkness) != PEL_OK) {
        return 0.5F;
    }
    return darkness < 0.5F ? 1 : 0;
}

/* The accent is pale on dark glass, and deep on light glass. */
int64_t bar_update(struct kit *kit, struct bar *bar, int64_t time_ns) {
    const float light = lightness_of(kit, bar);
    if (light != bar->light) {
        bar->light = light;
        spring_aim(kit, bar->accent, time_ns, light);
    }
    const float depth = pel_spring_value(bar->accent, time_ns);
    check(kit, pel_tab_bar_set_accent(bar->tabs, color_between(0x6cc4ffffU, 0x0058dcffU, depth)));
    check(kit, pel_tab_bar_update(bar->tabs, time_ns));
    return pel_spring_arrived(bar->accent, time_ns) ? pel_tab_bar_next_due(bar->tabs) : PEL_DUE_NOW;
}

pel_control *add_control(struct kit *kit, pel_control_options options, pel_rect rect) {
    pel_control *control = NULL;
    options.struct_size = sizeof options;
    check(kit, pel_control_create(kit->show.scene, &options, &control));
    g_ptr_array_add(kit->controls, control);
    check(kit, pel_control_set_rect(control, rect));
    check(kit, pel_control_set_accent(control, color_of(ACCENT)));
    check(kit,
          pel_node_set_style(pel_control_node(control, PEL_CONTROL_PART_ROOT), kit->auto_style));
    return control;
}

pel_control_state control_state(const pel_control *control) {
    pel_control_state state = {.struct_size = sizeof state};
    pel_control_describe(control, &state);
    return state;
}

bool control_touch(pel_control *control, struct touch touch) {
    const bool was_held = control_state(control).held;
    bool taken = false;
    switch (touch.phase) {
    case TOUCH_DOWN:
        pel_control_touch_down(control, touch.time_ns, touch.id, touch.point, &taken);
        return taken;
    case TOUCH_MOVE:
        pel_control_touch_move(control, touch.time_ns, touch.id, touch.point, &taken);
        return taken;
    case TOUCH_UP:
        pel_control_touch_up(control, touch.time_ns, touch.id);
        return was_held && !control_state(control).held;
    default:
        pel_control_cancel(control, touch.time_ns);
        return false;
    }
}

bool control_stroke(pel_control *control, int64_t time_ns, int stroke) {
    static const struct {
        int stroke;
        pel_key key;
    } keys[] = {
        {STROKE_ENTER, PEL_KEY_ACTIVATE}, {STROKE_ESCAPE, PEL_KEY_ESCAPE},
        {STROKE_LEFT, PEL_KEY_LEFT},      {STROKE_RIGHT, PEL_KEY_RIGHT},
        {STROKE_UP, PEL_KEY_UP},          {STROKE_DOWN, PEL_KEY_DOWN},
        {STROKE_WHEEL_UP, PEL_KEY_RIGHT}, {STROKE_WHEEL_DOWN, PEL_KEY_LEFT},
    };
    bool taken = false;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (keys[i].stroke == stroke) {
            pel_control_press_key(control, time_ns, keys[i].key, &taken);
        }
    }
    return taken;
}

int64_t control_update(struct kit *kit, pel_control *control, int64_t time_ns) {
    check(kit, pel_control_update(control, time_ns));
    return pel_control_next_due(control);
}
