/* The playground: panes to drag, press and merge, over a photograph and print. */
#include "material.h"

enum {
    PANE_COUNT = 3,
    PHOTO_HEIGHT = 430,
    FIELD_TOP = 64,
    KEY_STEP = 24
};

static const struct {
    pel_rect rect;
    float radius;
} shapes[PANE_COUNT] = {
    {{36, 250, 290, 124}, 62},
    {{398, 150, 132, 132}, 66},
    {{376, 372, 156, 132}, 44},
};

struct pane {
    pel_node *node;
    pel_spring *press;
    pel_point finger; /* from its corner */
};

struct glass_page {
    struct page page;
    pel_node *ground, *print;
    struct material material;
    struct pane panes[PANE_COUNT];
    struct pane *held; /* the last to be touched, which keys move too */
    struct drag drag;
};

static void paint_glyph(cairo_t *canvas) {
    trace_arc(canvas, 39, 56, 21, 0, 1);
    paint_stroke(canvas, 6.5, WHITE);
    paint_disc(canvas, 62, 42, 23, MUTED);
}

static void paint_save(cairo_t *canvas) {
    const pel_point shaft[] = {{50, 24}, {50, 58}};
    const pel_point head[] = {{36, 45}, {50, 59}, {64, 45}};
    const pel_point tray[] = {{27, 62}, {27, 74}, {73, 74}, {73, 62}};
    trace_points(canvas, shaft, G_N_ELEMENTS(shaft));
    trace_points(canvas, head, G_N_ELEMENTS(head));
    trace_points(canvas, tray, G_N_ELEMENTS(tray));
    paint_stroke(canvas, 7, WHITE);
}

static void paint_mountains(cairo_t *canvas, const struct surface *surface) {
    paint_photo(canvas, (pel_rect){0, 0, SCREEN_WIDTH, PHOTO_HEIGHT}, 0,
                &surface->kit->photos[PHOTO_MOUNTAINS], (struct view){0.5F, 0.3F, 1});
    paint_fade(canvas, (pel_rect){0, 0, SCREEN_WIDTH, 120}, 0, 0x0a184070U, 0x0a184000U);
}

static void paint_print(cairo_t *canvas, const struct surface *surface) {
    (void)surface;
    paint_text(canvas, (pel_rect){0, 0, COLUMN, 84}, (struct font){"Bold 68", WHITE, TEXT_START},
               "Bend the light");
    paint_text(canvas, (pel_rect){0, 82, COLUMN, 104},
               (struct font){"Medium 23", 0xffffffd0U, TEXT_START},
               "Drag a pane over these words. Press it, or push two together until they run into "
               "one. The round button saves your glass.");
}

static void build(struct page *page) {
    struct glass_page *self = (struct glass_page *)page;
    struct kit *kit = page->kit;
    const pel_rect photo = {0, 0, SCREEN_WIDTH, PHOTO_HEIGHT};
    self->ground = add_node(kit, page->group, PEL_NODE_RECT, SCREEN_RECT);
    add_surface(kit, page->group, photo, paint_mountains, NULL)->picture.opaque = true;
    self->print = add_node(kit, page->group, PEL_NODE_GROUP, SCREEN_RECT);
    add_ink(kit, self->print, (pel_rect){MARGIN, PHOTO_HEIGHT + 18, COLUMN, 186}, paint_print,
            NULL);
    pel_node *panes = add_node(kit, page->group, PEL_NODE_GROUP, SCREEN_RECT);
    material_init(&self->material, kit, page->group, self->print, panes);
    for (size_t i = 0; i < PANE_COUNT; i++) {
        struct pane *pane = &self->panes[i];
        pane->node = add_node(kit, panes, PEL_NODE_GLASS, shapes[i].rect);
        pane->press = add_spring(kit, (pel_spring_options){.duration_ms = 260});
        check(kit, pel_node_set_radius(pane->node, shapes[i].radius));
        check(kit, pel_node_set_style(pane->node, self->material.style));
        check(kit, pel_node_set_shadow(pane->node, 12, (pel_point){0, 8}, color_of(0x00000038U)));
    }
    self->held = &self->panes[1];
}

static void move_pane(const struct glass_page *self, pel_point corner) {
    pel_rect rect = pel_node_rect(self->held->node);
    rect.x = CLAMP(corner.x, 0, SCREEN_WIDTH - rect.width);
    rect.y = CLAMP(corner.y, FIELD_TOP, MATERIAL_TOP - rect.height);
    check(self->page.kit, pel_node_set_rect(self->held->node, rect));
}

static struct pane *pane_at(struct glass_page *self, pel_point point) {
    for (struct pane *pane = self->panes + PANE_COUNT; pane-- > self->panes;) {
        const pel_rect rect = pel_node_rect(pane->node);
        const pel_point local = {point.x - rect.x, point.y - rect.y};
        if (local.x >= 0 && local.x < rect.width && local.y >= 0 && local.y < rect.height) {
            pane->finger = local;
            return pane;
        }
    }
    return NULL;
}

static void touch(struct page *page, struct touch event) {
    struct glass_page *self = (struct glass_page *)page;
    if (material_touch(&self->material, event)) {
        return;
    }
    if (event.phase == TOUCH_DOWN) {
        struct pane *pane = self->drag.held ? NULL : pane_at(self, event.point);
        if (!pane) {
            return;
        }
        self->held = pane;
    }
    if (drag_follow(&self->drag, event)) {
        const pel_point finger = self->held->finger;
        spring_aim(page->kit, self->held->press, event.time_ns, self->drag.held);
        move_pane(self, (pel_point){self->drag.last.x - finger.x, self->drag.last.y - finger.y});
    }
}

static void stroke(struct page *page, int64_t time_ns, int key) {
    struct glass_page *self = (struct glass_page *)page;
    const pel_rect rect = pel_node_rect(self->held->node);
    const int across = (key == 'l') - (key == 'j');
    const int down = (key == 'k') - (key == 'i');
    move_pane(self,
              (pel_point){rect.x + (float)(across * KEY_STEP), rect.y + (float)(down * KEY_STEP)});
    material_stroke(&self->material, time_ns, key);
}

static void save(struct page *page, int64_t time_ns) {
    (void)time_ns;
    material_save(&((struct glass_page *)page)->material);
}

static int64_t update(struct page *page, int64_t time_ns) {
    struct glass_page *self = (struct glass_page *)page;
    bool still = pel_spring_arrived(self->material.darkness, time_ns);
    for (const struct pane *pane = self->panes; pane < self->panes + PANE_COUNT; pane++) {
        check(page->kit,
              pel_node_set_press(pane->node, pane->finger, pel_spring_value(pane->press, time_ns)));
        still = still && pel_spring_arrived(pane->press, time_ns);
    }
    const float darkness = pel_spring_value(self->material.darkness, time_ns);
    check(page->kit, pel_node_set_theme(page->group, PEL_THEME_DARK, darkness > 0.5F));
    check(page->kit, pel_node_set_color(self->ground, color_between(PAPER, NIGHT, darkness)));
    color_inks(page->kit, self->print, color_between(NIGHT, WHITE, darkness));
    const int64_t controls_ns = material_update(&self->material, time_ns);
    return still ? controls_ns : PEL_DUE_NOW;
}

const struct page_kind glass_page = {
    .name = "Glass",
    .paint_glyph = paint_glyph,
    .paint_action_glyph = paint_save,
    .takes_enter = true,
    .size = sizeof(struct glass_page),
    .build = build,
    .touch = touch,
    .stroke = stroke,
    .act = save,
    .update = update,
};
