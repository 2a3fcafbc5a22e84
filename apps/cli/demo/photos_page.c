/* A list of photographs that scrolls under the tab bar, and into a blur at the top. */
#include "page.h"

#include <math.h>

enum {
    SIDE = 20,
    GAP = 14,
    HALF = (SCREEN_WIDTH - 2 * SIDE - GAP) / 2,
    FIRST_TOP = 196,
    TAIL = 150, /* room for the bar under the last photograph */
    BLUR_HEIGHT = 92,
    KEY_STEP = 220,
    FLING_MS = 340,
    SPEED_MS = 40, /* the finger's speed is smoothed over about this */
    PAUSE_MS = 80,
    SCROLL_MS = 1100
};

static const float resistance = 0.35F;

struct tile {
    bool wide;
    float height;
    enum photo photo;
    struct view view;
    const char *caption;
};

static const struct tile tiles[] = {
    {true, 420, PHOTO_DANDELIONS, {0.5F, 0.5F, 1}, "Last light in the meadow"},
    {false, 330, PHOTO_FIG, {0.52F, 0.5F, 0.55F}, "Market day"},
    {false, 330, PHOTO_BRUSHES, {0.5F, 0.25F, 0.8F}, "Studio"},
    {true, 440, PHOTO_MOUNTAINS, {0.5F, 0.5F, 1}, "The way to the pass"},
    {true, 300, PHOTO_BRUSHES, {0.5F, 0.6F, 1}, "Wet paint"},
    {false, 330, PHOTO_MOUNTAINS, {0.25F, 0.62F, 0.45F}, "The path"},
    {false, 330, PHOTO_DANDELIONS, {0.32F, 0.35F, 0.42F}, "Seeds"},
    {true, 400, PHOTO_FIG, {0.5F, 0.5F, 1}, "Figs, cut and ready"},
    {true, 300, PHOTO_MOUNTAINS, {0.5F, 0.28F, 1}, "Limestone and cloud"},
    {false, 330, PHOTO_BRUSHES, {0.4F, 0.85F, 0.7F}, "Blues"},
    {false, 330, PHOTO_DANDELIONS, {0.75F, 0.3F, 0.45F}, "Evening"},
};

struct photos_page {
    struct page page;
    pel_node *list;
    pel_spring *scroll;
    float target, farthest;
    struct drag drag;
    float speed;
    int64_t moved_ns;
};

static void paint_glyph(cairo_t *canvas) {
    cairo_translate(canvas, ICON_UNITS / 2.0, ICON_UNITS / 2.0);
    cairo_scale(canvas, 1.2, 1.2);
    cairo_translate(canvas, -ICON_UNITS / 2.0, -ICON_UNITS / 2.0);
    gallery_client.paint_glyph(canvas);
}

static void paint_arrow(cairo_t *canvas) {
    const pel_point shaft[] = {{50, 73}, {50, 28}};
    const pel_point head[] = {{31, 46}, {50, 27}, {69, 46}};
    trace_points(canvas, shaft, G_N_ELEMENTS(shaft));
    trace_points(canvas, head, G_N_ELEMENTS(head));
    paint_stroke(canvas, 7, WHITE);
}

static void paint_tile(cairo_t *canvas, const struct surface *surface) {
    const struct tile *tile = surface->data;
    const pel_point size = surface->size;
    paint_photo(canvas, (pel_rect){0, 0, size.x, size.y}, 0, &surface->kit->photos[tile->photo],
                tile->view);
    paint_fade(canvas, (pel_rect){0, size.y - 120, size.x, 120}, 0, 0x00000000U, 0x00000098U);
    paint_text(canvas, (pel_rect){22, size.y - 58, size.x - 44, 36},
               (struct font){"Semi-Bold 24", WHITE, TEXT_START}, tile->caption);
}

static void add_top_blur(struct kit *kit, pel_node *group) {
    const pel_rect rect = {0, 0, SCREEN_WIDTH, BLUR_HEIGHT};
    const pel_point top = {0, 0};
    const pel_point bottom = {0, 1};
    const pel_color shades[] = {color_of(0x101116b0U), color_of(0x10111600U)};
    pel_style *style = NULL;
    pel_node *blur = add_node(kit, group, PEL_NODE_BLUR, rect);
    check(kit, pel_style_create(kit->show.scene, PEL_PRESET_NONE, &style));
    check(kit, pel_style_set_number(style, PEL_STYLE_BLUR, 8));
    check(kit, pel_node_set_style(blur, style));
    check(kit, pel_node_set_progression(blur, PEL_PROGRESSION_LINEAR, bottom, top));
    check(kit, pel_node_set_gradient(add_node(kit, group, PEL_NODE_RECT, rect), top, bottom, NULL,
                                     shades, G_N_ELEMENTS(shades)));
    pel_style_destroy(style);
}

static void build(struct page *page) {
    struct photos_page *self = (struct photos_page *)page;
    struct kit *kit = page->kit;
    add_box(kit, page->group, SCREEN_RECT, 0, NIGHT);
    self->list = add_node(kit, page->group, PEL_NODE_GROUP, SCREEN_RECT);
    add_label(kit, self->list, (pel_rect){SIDE + 10, 92, COLUMN, 60},
              (struct font){"Bold 48", WHITE, TEXT_START}, "Summer");
    add_label(kit, self->list, (pel_rect){SIDE + 10, 148, COLUMN, 32},
              (struct font){"22", MUTED, TEXT_START}, "Scroll, and watch the glass below");
    pel_rect rect = {SIDE, FIRST_TOP, 0, 0};
    for (const struct tile *tile = tiles; tile < tiles + G_N_ELEMENTS(tiles); tile++) {
        rect.width = tile->wide ? 2 * HALF + GAP : HALF;
        rect.height = tile->height;
        struct surface *surface = add_surface(kit, self->list, rect, paint_tile, tile);
        surface->picture.opaque = true;
        check(kit, pel_node_set_radius(surface->node, 26));
        const bool row_ends = tile->wide || rect.x > SIDE;
        rect.x = row_ends ? SIDE : SIDE + HALF + GAP;
        rect.y += row_ends ? rect.height + GAP : 0;
    }
    self->farthest = rect.y + TAIL - SCREEN_HEIGHT;
    self->scroll =
        add_spring(kit, (pel_spring_options){.duration_ms = SCROLL_MS, .tolerance = 0.3F});
    add_top_blur(kit, page->group);
}

static void scroll_to(struct photos_page *self, int64_t time_ns, float target) {
    self->target = CLAMP(target, 0, self->farthest);
    spring_aim(self->page.kit, self->scroll, time_ns, self->target);
}

static void touch(struct page *page, struct touch event) {
    struct photos_page *self = (struct photos_page *)page;
    if (!drag_follow(&self->drag, event)) {
        return;
    }
    const float position = pel_spring_value(self->scroll, event.time_ns);
    const bool beyond = position < 0 || position > self->farthest;
    const float elapsed_ms = (float)(event.time_ns - self->moved_ns) / NS_PER_MS;
    if (event.phase == TOUCH_DOWN || elapsed_ms > PAUSE_MS) {
        self->speed = 0;
    }
    if (self->drag.held) {
        const float step = -self->drag.step.y * (beyond ? resistance : 1);
        self->speed = (self->speed * SPEED_MS + step) / (SPEED_MS + fmaxf(elapsed_ms, 0));
        self->moved_ns = event.time_ns;
        pel_spring_jump(self->scroll, position + step);
    } else {
        pel_spring_set_speed(self->scroll, event.time_ns, self->speed);
        scroll_to(self, event.time_ns, position + self->speed * FLING_MS);
    }
}

static void stroke(struct page *page, int64_t time_ns, int key) {
    struct photos_page *self = (struct photos_page *)page;
    if (key == STROKE_UP || key == STROKE_WHEEL_UP) {
        scroll_to(self, time_ns, self->target - KEY_STEP);
    } else if (key == STROKE_DOWN || key == STROKE_WHEEL_DOWN) {
        scroll_to(self, time_ns, self->target + KEY_STEP);
    }
}

static void scroll_to_top(struct page *page, int64_t time_ns) {
    scroll_to((struct photos_page *)page, time_ns, 0);
}

static int64_t update(struct page *page, int64_t time_ns) {
    struct photos_page *self = (struct photos_page *)page;
    const float scale = page->kit->scale;
    pel_rect rect = SCREEN_RECT;
    rect.y = -roundf(pel_spring_value(self->scroll, time_ns) * scale) / scale;
    check(page->kit, pel_node_set_rect(self->list, rect));
    return due_unless(pel_spring_arrived(self->scroll, time_ns));
}

const struct page_kind photos_page = {
    .name = "Photos",
    .paint_glyph = paint_glyph,
    .paint_action_glyph = paint_arrow,
    .size = sizeof(struct photos_page),
    .build = build,
    .touch = touch,
    .stroke = stroke,
    .act = scroll_to_top,
    .update = update,
};
