/* An album of light and dark chapters. It scrolls under the tab bar and a menu, which turn light
 * and dark with it, and into a blur at the top. */
#include "page.h"

#include <math.h>

enum {
    SIDE = 20,
    GAP = 14,
    HALF = (SCREEN_WIDTH - 2 * SIDE - GAP) / 2,
    WHOLE = 2 * HALF + GAP,
    HEADING_HEIGHT = 196,
    PASSAGE_HEIGHT = 156,
    TAIL = 150, /* room for the bar under the last photograph */
    CHAPTER_COUNT = 3,
    BLOCK_COUNT = 5, /* in each */
    MENU_WIDTH = 290,
    MENU_ROW = 72,
    BLUR_HEIGHT = 92,
    KEY_STEP = 220,
    FLING_MS = 340,
    SPEED_MS = 40, /* the finger's speed is smoothed over about this */
    PAUSE_MS = 80,
    SCROLL_MS = 1100
};

static const float resistance = 0.35F;

static const pel_rect menu_button = {SCREEN_WIDTH - SIDE - 72, 88, 72, 72};

/* A photograph with a caption, or with no height a passage of text. */
struct block {
    float width, height;
    const char *text;
    enum photo photo;
    struct view view;
};

static const struct chapter {
    const char *title, *subtitle;
    bool light;
    struct block blocks[BLOCK_COUNT];
} chapters[CHAPTER_COUNT] = {
    {"Summer",
     "Scroll, and watch the glass",
     true,
     {{WHOLE, 470, "The way to the pass", PHOTO_MOUNTAINS, {0.5F, 0.42F, 1}},
      {WHOLE, .text = "We left the village at six, while the path was still in shadow. By noon "
                      "there was only limestone, old snow and a single small cloud over the pass."},
      {HALF, 440, "Market day", PHOTO_FIG, {0.52F, 0.5F, 0.34F}},
      {HALF, 440, "New brushes", PHOTO_BRUSHES, {0.42F, 0.42F, 0.4F}},
      {WHOLE, .text = "Lunch was bread and figs from the market, eaten on a wall in the sun. "
                      "Nobody wanted to be the first to stand up and walk on."}}},
    {"Last light",
     "The same glass, after dark",
     false,
     {{WHOLE, 420, "The meadow", PHOTO_DANDELIONS, {0.5F, 0.5F, 1}},
      {WHOLE, .text = "The wind dropped as the sun did. For ten minutes every seed in the meadow "
                      "was lit from behind, and then it was night."},
      {HALF, 340, "Low sun", PHOTO_DANDELIONS, {0.8F, 0.2F, 0.4F}},
      {HALF, 340, "Seeds", PHOTO_DANDELIONS, {0.36F, 0.36F, 0.42F}},
      {WHOLE, .text = "We came down by torchlight, and slowly. The village had gone to bed, but "
                      "someone had left a lamp on over the door."}}},
    {"Studio",
     "Colour, under glass",
     true,
     {{WHOLE, 414, "Wet paint", PHOTO_BRUSHES, {0.5F, 0.5F, 1}},
      {WHOLE, .text = "It rained for a week, so we painted what we had seen. None of the blues "
                      "was quite the blue of that morning."},
      {HALF, 320, "Still life", PHOTO_FIG, {0.52F, 0.5F, 0.4F}},
      {HALF, 320, "Blues", PHOTO_BRUSHES, {0.2F, 0.6F, 0.4F}},
      {WHOLE, 300, "Pinks and greens", PHOTO_BRUSHES, {0.4F, 0.5F, 0.8F}}}},
};

struct photos_page {
    struct page page;
    pel_node *list, *shade;
    pel_control *menu;
    float tops[CHAPTER_COUNT];
    size_t uppermost; /* the chapter under the status bar */
    pel_spring *scroll, *light;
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

static void paint_picture(cairo_t *canvas, const struct surface *surface) {
    const struct block *block = surface->data;
    paint_photo(canvas, (pel_rect){0, 0, surface->size.x, surface->size.y}, 0,
                &surface->kit->photos[block->photo], block->view);
}

static void paint_tile(cairo_t *canvas, const struct surface *surface) {
    const struct block *block = surface->data;
    const pel_point size = surface->size;
    paint_picture(canvas, surface);
    paint_fade(canvas, (pel_rect){0, size.y - 120, size.x, 120}, 0, 0x00000000U, 0x00000098U);
    paint_text(canvas, (pel_rect){22, size.y - 58, size.x - 44, 36},
               (struct font){"Semi-Bold 24", WHITE, TEXT_START}, block->text);
}

static void paint_words(cairo_t *canvas, const struct surface *surface) {
    const struct block *block = surface->data;
    paint_text(canvas, (pel_rect){0, 0, surface->size.x, surface->size.y}, surface->font,
               block->text);
}

static void paint_dots(cairo_t *canvas, const struct surface *surface) {
    for (int i = -1; i <= 1; i++) {
        paint_disc(canvas, surface->size.x / 2 + 12.0 * i, surface->size.y / 2, 3.6, WHITE);
    }
}

static void add_tile(struct kit *kit, pel_node *parent, pel_rect rect, float radius, painter *paint,
                     const struct block *block) {
    struct surface *surface = add_surface(kit, parent, rect, paint, block);
    surface->picture.opaque = true;
    check(kit, pel_node_set_radius(surface->node, radius));
}

/* Returns where it ends. */
static float add_chapter(struct photos_page *self, const struct chapter *chapter, float top,
                         float tail) {
    struct kit *kit = self->page.kit;
    const uint32_t ink = chapter->light ? NIGHT : WHITE;
    pel_node *ground = add_box(kit, self->list, (pel_rect){0}, 0, chapter->light ? PAPER : NIGHT);
    add_label(kit, self->list, (pel_rect){SIDE + 10, top + 92, COLUMN, 60},
              (struct font){"Bold 48", ink, TEXT_START}, chapter->title);
    add_label(kit, self->list, (pel_rect){SIDE + 10, top + 148, COLUMN, 32},
              (struct font){"22", ink & MUTED, TEXT_START}, chapter->subtitle);
    pel_rect rect = {SIDE, top + HEADING_HEIGHT, 0, 0};
    for (const struct block *block = chapter->blocks; block < chapter->blocks + BLOCK_COUNT;
         block++) {
        rect.width = block->width;
        rect.height = block->height > 0 ? block->height : PASSAGE_HEIGHT;
        if (block->height > 0) {
            add_tile(kit, self->list, rect, 26, paint_tile, block);
        } else {
            const pel_rect passage = {SIDE + 10, rect.y, WHOLE - 20, rect.height};
            add_surface(kit, self->list, passage, paint_words, block)->font =
                (struct font){"25", ink, TEXT_START};
        }
        const bool row_ends = block->width == WHOLE || rect.x > SIDE;
        rect.x = row_ends ? SIDE : SIDE + HALF + GAP;
        rect.y += row_ends ? rect.height + GAP : 0;
    }
    check(kit, pel_node_set_rect(ground, (pel_rect){0, top, SCREEN_WIDTH, rect.y + tail - top}));
    return rect.y + tail;
}

static void add_top_blur(struct photos_page *self) {
    struct kit *kit = self->page.kit;
    const pel_rect rect = {0, 0, SCREEN_WIDTH, BLUR_HEIGHT};
    pel_style *style = NULL;
    pel_node *blur = add_node(kit, self->page.group, PEL_NODE_BLUR, rect);
    check(kit, pel_style_create(kit->show.scene, PEL_PRESET_NONE, &style));
    check(kit, pel_style_set_number(style, PEL_STYLE_BLUR, 8));
    check(kit, pel_node_set_style(blur, style));
    check(kit, pel_node_set_progression(blur, PEL_PROGRESSION_LINEAR, (pel_point){0, 1},
                                        (pel_point){0, 0}));
    pel_style_destroy(style);
    self->shade = add_node(kit, self->page.group, PEL_NODE_RECT, rect);
}

static void add_menu(struct photos_page *self) {
    struct kit *kit = self->page.kit;
    const pel_control_options options = {
        .parent = self->page.group, .kind = PEL_CONTROL_MENU, .count = CHAPTER_COUNT};
    const pel_rect open = {menu_button.width - MENU_WIDTH, menu_button.height + GAP, MENU_WIDTH,
                           CHAPTER_COUNT * MENU_ROW + 20};
    self->menu = add_control(kit, options, menu_button);
    check(kit, pel_control_set_menu_rect(self->menu, open));
    add_ink(kit, pel_control_node(self->menu, PEL_CONTROL_PART_FACE), (pel_rect){-20, -8, 40, 16},
            paint_dots, NULL);
    for (uint32_t i = 0; i < CHAPTER_COUNT; i++) {
        pel_node *item = pel_control_item(self->menu, i);
        add_tile(kit, item, (pel_rect){-123, -24, 48, 48}, 24, paint_picture, chapters[i].blocks);
        add_ink_label(kit, item, (pel_rect){-59, -18, 180, 36},
                      (struct font){"Medium 24", WHITE, TEXT_START}, chapters[i].title);
    }
}

static void build(struct page *page) {
    struct photos_page *self = (struct photos_page *)page;
    struct kit *kit = page->kit;
    add_box(kit, page->group, SCREEN_RECT, 0, PAPER);
    self->list = add_node(kit, page->group, PEL_NODE_GROUP, SCREEN_RECT);
    float end = 0;
    for (size_t i = 0; i < CHAPTER_COUNT; i++) {
        self->tops[i] = end;
        end = add_chapter(self, &chapters[i], end, i + 1 == CHAPTER_COUNT ? TAIL : 0);
    }
    self->farthest = end - SCREEN_HEIGHT;
    self->scroll =
        add_spring(kit, (pel_spring_options){.duration_ms = SCROLL_MS, .tolerance = 0.3F});
    self->light = add_spring(kit, (pel_spring_options){.duration_ms = 240, .value = 1});
    add_top_blur(self);
    add_menu(self);
}

static void scroll_to(struct photos_page *self, int64_t time_ns, float target) {
    self->target = CLAMP(target, 0, self->farthest);
    spring_aim(self->page.kit, self->scroll, time_ns, self->target);
}

static void obey_menu(struct photos_page *self, int64_t time_ns) {
    if (pel_control_take_change(self->menu)) {
        scroll_to(self, time_ns, self->tops[(size_t)control_state(self->menu).value]);
    }
}

static void touch(struct page *page, struct touch event) {
    struct photos_page *self = (struct photos_page *)page;
    if (control_touch(self->menu, event)) {
        obey_menu(self, event.time_ns);
        return;
    }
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
    if (control_stroke(self->menu, time_ns, key)) {
        obey_menu(self, time_ns);
    } else if (key == STROKE_UP || key == STROKE_WHEEL_UP) {
        scroll_to(self, time_ns, self->target - KEY_STEP);
    } else if (key == STROKE_DOWN || key == STROKE_WHEEL_DOWN) {
        scroll_to(self, time_ns, self->target + KEY_STEP);
    }
}

static void scroll_to_top(struct page *page, int64_t time_ns) {
    scroll_to((struct photos_page *)page, time_ns, 0);
}

/* The top of the page fades into the ground of the chapter that is there. */
static void shade_top(struct photos_page *self, int64_t time_ns, float scrolled) {
    struct kit *kit = self->page.kit;
    size_t uppermost = CHAPTER_COUNT - 1;
    while (uppermost > 0 && self->tops[uppermost] > scrolled + BLUR_HEIGHT / 3.0F) {
        uppermost--;
    }
    if (uppermost != self->uppermost) {
        self->uppermost = uppermost;
        spring_aim(kit, self->light, time_ns, chapters[uppermost].light ? 1 : 0);
    }
    self->page.light = pel_spring_value(self->light, time_ns);
    pel_color shades[2];
    shades[0] = shades[1] = color_between(NIGHT, PAPER, self->page.light);
    shades[0].a = 0.85F;
    shades[1].a = 0;
    check(kit, pel_node_set_gradient(self->shade, (pel_point){0, 0}, (pel_point){0, 1}, NULL,
                                     shades, G_N_ELEMENTS(shades)));
}

static int64_t update(struct page *page, int64_t time_ns) {
    struct photos_page *self = (struct photos_page *)page;
    const float scale = page->kit->scale;
    pel_rect rect = SCREEN_RECT;
    rect.y = -roundf(pel_spring_value(self->scroll, time_ns) * scale) / scale;
    check(page->kit, pel_node_set_rect(self->list, rect));
    shade_top(self, time_ns, -rect.y);
    const int64_t menu_ns = control_update(page->kit, self->menu, time_ns);
    const bool still =
        pel_spring_arrived(self->scroll, time_ns) && pel_spring_arrived(self->light, time_ns);
    return still ? menu_ns : PEL_DUE_NOW;
}

const struct page_kind photos_page = {
    .name = "Photos",
    .paint_glyph = paint_glyph,
    .paint_action_glyph = paint_arrow,
    .takes_enter = true,
    .size = sizeof(struct photos_page),
    .build = build,
    .touch = touch,
    .stroke = stroke,
    .act = scroll_to_top,
    .update = update,
};
