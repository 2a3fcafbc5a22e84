/* Six panes of known sizes over a moving test card: the hardest ordinary load for the glass. */
#include "page.h"

#include <math.h>

enum {
    PERIOD = 308, /* the test card repeats after this */
    CELL = 22,
    KEY_STEP = 11
};

/* The panes are measured in the pixels of a 1080x2400 screen. */
static const float pane_scale = SCREEN_WIDTH / 1080.0F;
static const float units_per_ms = 0.05F;

static const struct {
    pel_rect rect;
    const char *label;
} panes[] = {
    {{40, 260, 1000, 168}, "1000 × 168"}, {{96, 1000, 144, 144}, "144"},
    {{344, 1000, 144, 144}, "144"},       {{592, 1000, 144, 144}, "144"},
    {{840, 1000, 144, 144}, "144"},       {{160, 1720, 760, 144}, "760 × 144"},
};

struct calibration_page {
    struct page page;
    struct surface *card;
    struct drag drag;
    float offset;
    bool stopped;
    int64_t updated_ns;
};

static void paint_glyph(cairo_t *canvas) {
    const pel_point ticks[][2] = {
        {{50, 18}, {50, 34}}, {{50, 66}, {50, 82}}, {{18, 50}, {34, 50}}, {{66, 50}, {82, 50}}};
    trace_arc(canvas, 50, 50, 24, 0, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(ticks); i++) {
        trace_points(canvas, ticks[i], 2);
    }
    paint_stroke(canvas, 6.5, WHITE);
    paint_disc(canvas, 50, 50, 5, WHITE);
}

static void paint_play_pause(cairo_t *canvas) {
    const pel_point arrow[] = {{24, 33}, {48, 50}, {24, 67}};
    trace_points(canvas, arrow, G_N_ELEMENTS(arrow));
    cairo_close_path(canvas);
    use_color(canvas, WHITE);
    cairo_fill_preserve(canvas);
    paint_stroke(canvas, 5, WHITE);
    paint_box(canvas, (pel_rect){57, 31, 8, 38}, 3, WHITE);
    paint_box(canvas, (pel_rect){71, 31, 8, 38}, 3, WHITE);
}

static void paint_period(cairo_t *canvas) {
    static const uint32_t hues[] = {0xff4d5effU, 0xff9a2effU, 0xffd93dffU, 0x3ddc84ffU,
                                    0x22d3eeffU, 0x3b82f6ffU, 0x8b5cf6ffU, 0xec4899ffU};
    const size_t count = G_N_ELEMENTS(hues);
    const float bar = (float)SCREEN_WIDTH / (float)count;
    for (int x = CELL - 2; x < SCREEN_WIDTH; x += CELL) {
        paint_box(canvas, (pel_rect){(float)x, 0, 1, PERIOD}, 0, 0xffffff24U);
    }
    for (int y = 0; y < PERIOD; y += CELL) {
        paint_box(canvas, (pel_rect){0, (float)y, SCREEN_WIDTH, 1}, 0, 0xffffff24U);
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t level = (uint32_t)(i * UINT8_MAX / (count - 1));
        paint_box(canvas, (pel_rect){(float)i * bar, CELL, bar + 1, 3 * CELL}, 0, hues[i]);
        paint_box(canvas, (pel_rect){(float)i * bar, 4 * CELL, bar + 1, CELL}, 0,
                  level * 0x01010100U | 0xffU);
    }
    paint_text(canvas, (pel_rect){0, 6 * CELL, SCREEN_WIDTH, 3 * CELL},
               (struct font){"Bold 46", WHITE, TEXT_MIDDLE}, "Six panes, sigma 12");
    for (int column = 0; column * CELL < SCREEN_WIDTH + CELL; column++) {
        const pel_rect square = {(float)(column * CELL - 2), (float)((10 + column % 2) * CELL),
                                 CELL, CELL};
        paint_box(canvas, square, 0, 0xe8eaf0ffU);
    }
}

static void paint_card(cairo_t *canvas, const struct surface *surface) {
    paint_box(canvas, (pel_rect){0, 0, surface->size.x, surface->size.y}, 0, 0x232b4affU);
    for (int top = 0; top < SCREEN_HEIGHT + PERIOD; top += PERIOD) {
        cairo_save(canvas);
        cairo_translate(canvas, 0, top);
        paint_period(canvas);
        cairo_restore(canvas);
    }
}

static void build(struct page *page) {
    struct calibration_page *self = (struct calibration_page *)page;
    struct kit *kit = page->kit;
    self->card = add_surface(
        kit, page->group, (pel_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT + PERIOD}, paint_card, NULL);
    self->card->picture.opaque = true;
    add_box(kit, page->group, (pel_rect){0, 0, SCREEN_WIDTH, 64}, 0, NIGHT);

    pel_style *style = NULL;
    check(kit, pel_style_create(kit->show.scene, PEL_PRESET_CLEAR, &style));
    check(kit, pel_style_set_number(style, PEL_STYLE_BLUR, 12));
    check(kit, pel_style_set_number(style, PEL_STYLE_BAND, 48));
    check(kit, pel_style_set_number(style, PEL_STYLE_DEPTH, 64));
    check(kit, pel_style_set_number(style, PEL_STYLE_DISPERSION, 0.12F));
    check(kit, pel_style_set_number(style, PEL_STYLE_BEVEL, 2.5F));
    check(kit, pel_style_set_color(style, PEL_STYLE_TINT, color_of(0x20243040U)));
    pel_node *group = add_node(kit, page->group, PEL_NODE_GROUP, SCREEN_RECT);
    check(kit, pel_node_set_scale(group, pane_scale));
    check(kit, pel_node_set_shared_backdrop(group, true));
    for (size_t i = 0; i < G_N_ELEMENTS(panes); i++) {
        const pel_rect rect = panes[i].rect;
        pel_node *pane = add_node(kit, group, PEL_NODE_GLASS, rect);
        check(kit, pel_node_set_radius(pane, rect.height / 2));
        check(kit, pel_node_set_style(pane, style));
        check(kit, pel_node_set_shadow(pane, 20, (pel_point){0, 10}, color_of(0x00000080U)));
        const pel_rect words = {rect.x * pane_scale, rect.y * pane_scale, rect.width * pane_scale,
                                rect.height * pane_scale};
        add_label(kit, page->group, words, (struct font){"Semi-Bold 20", WHITE, TEXT_MIDDLE},
                  panes[i].label);
    }
    pel_style_destroy(style);
}

static void touch(struct page *page, struct touch event) {
    struct calibration_page *self = (struct calibration_page *)page;
    if (drag_follow(&self->drag, event)) {
        self->offset -= self->drag.step.y;
    }
}

static void stroke(struct page *page, int64_t time_ns, int key) {
    (void)time_ns;
    const int step = (key == STROKE_DOWN || key == STROKE_WHEEL_DOWN) -
                     (key == STROKE_UP || key == STROKE_WHEEL_UP);
    ((struct calibration_page *)page)->offset += (float)(step * KEY_STEP);
}

static void stop_or_start(struct page *page, int64_t time_ns) {
    struct calibration_page *self = (struct calibration_page *)page;
    self->stopped = !self->stopped;
    self->updated_ns = time_ns;
}

static int64_t update(struct page *page, int64_t time_ns) {
    struct calibration_page *self = (struct calibration_page *)page;
    const bool still = self->stopped || self->drag.held || motion_reduced(&page->kit->show);
    const float elapsed_ms = (float)(time_ns - self->updated_ns) / NS_PER_MS;
    const float longest_step_ms = 100;
    self->offset += still ? 0 : units_per_ms * fminf(elapsed_ms, longest_step_ms);
    self->offset -= PERIOD * floorf(self->offset / PERIOD);
    self->updated_ns = time_ns;
    check(page->kit,
          pel_node_set_rect(self->card->node, surface_rect(self->card, 0, -self->offset)));
    return due_unless(still);
}

const struct page_kind calibration_page = {
    .name = "Calibrate",
    .paint_glyph = paint_glyph,
    .paint_action_glyph = paint_play_pause,
    .size = sizeof(struct calibration_page),
    .build = build,
    .touch = touch,
    .stroke = stroke,
    .act = stop_or_start,
    .update = update,
};
