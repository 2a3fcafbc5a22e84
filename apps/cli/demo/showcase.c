#include "showcase.h"

#include "chrome.h"
#include "page.h"

enum {
    PAGE_COUNT = 5,
    TAB_GLYPH = 46,
    ACTION_GLYPH = 56,
    BAR_TRAVEL = 150 /* takes it off the screen, shadow and all */
};

static const struct page_kind *const kinds[PAGE_COUNT] = {&deck_page, &photos_page, &glass_page,
                                                          &watch_page, &calibration_page};
static const pel_rect bar_rect = {24, 1124, SCREEN_WIDTH - 48, 88};

static const char keys[] = "Tab, 1 to 5\tChoose a page\n"
                           "Arrows, wheel\tMove through cards, photos, covers or controls\n"
                           "Enter\tOpen the card or the menu, or use a control\n"
                           "Escape\tGo between the deck and the app\n"
                           "Delete\tClose the card\n"
                           "I, J, K, L\tMove a pane\n"
                           "A\tThe round button\n"
                           "P\tThe deck as pixman would draw it\n\n";

struct showcase {
    struct kit kit;
    struct page *pages[PAGE_COUNT];
    pel_node *action_glyphs[PAGE_COUNT];
    pel_node *stack, *status;
    struct bar *bar;
    uint32_t current, previous;
    pel_spring *fade; /* of the current page, over the previous */
    int64_t due_ns;
};

bool drag_follow(struct drag *drag, struct touch touch) {
    if (touch.phase == TOUCH_DOWN && (!drag->held || drag->id == touch.id)) {
        *drag = (struct drag){.held = true, .id = touch.id, .last = touch.point};
        return true;
    }
    if (!drag->held || (touch.id != drag->id && touch.phase != TOUCH_CANCEL)) {
        return false;
    }
    drag->held = touch.phase == TOUCH_MOVE;
    const pel_point point = drag->held ? touch.point : drag->last;
    drag->step = (pel_point){point.x - drag->last.x, point.y - drag->last.y};
    drag->last = point;
    return true;
}

static void paint_in_square(cairo_t *canvas, const struct surface *surface,
                            void (*paint)(cairo_t *canvas)) {
    cairo_save(canvas);
    cairo_scale(canvas, surface->size.x / ICON_UNITS, surface->size.y / ICON_UNITS);
    paint(canvas);
    cairo_restore(canvas);
}

static void paint_tab_glyph(cairo_t *canvas, const struct surface *surface) {
    paint_in_square(canvas, surface, ((const struct page_kind *)surface->data)->paint_glyph);
}

static void paint_action_glyph(cairo_t *canvas, const struct surface *surface) {
    paint_in_square(canvas, surface, ((const struct page_kind *)surface->data)->paint_action_glyph);
}

static void paint_status(cairo_t *canvas, const struct surface *surface) {
    (void)surface;
    paint_status_bar(canvas);
}

static void build_bar(struct showcase *self, pel_node *root) {
    struct kit *kit = &self->kit;
    self->bar = add_bar(
        kit, (pel_tab_bar_options){.parent = root, .count = PAGE_COUNT, .button = true}, bar_rect);
    pel_node *button = pel_tab_bar_node(self->bar->tabs, PEL_TAB_BAR_BUTTON);
    const pel_rect glyph = {-TAB_GLYPH / 2.0F, -34, TAB_GLYPH, TAB_GLYPH};
    const pel_rect action = {-ACTION_GLYPH / 2.0F, -ACTION_GLYPH / 2.0F, ACTION_GLYPH,
                             ACTION_GLYPH};
    for (uint32_t i = 0; i < PAGE_COUNT; i++) {
        pel_node *tab = pel_tab_bar_tab(self->bar->tabs, i);
        surface_allow_scaling(add_ink(kit, tab, glyph, paint_tab_glyph, kinds[i]));
        surface_allow_scaling(add_ink_label(kit, tab, (pel_rect){-40, 8, 80, 22},
                                            (struct font){"Semi-Bold 15", WHITE, TEXT_MIDDLE},
                                            kinds[i]->name));
        self->action_glyphs[i] = add_ink(kit, button, action, paint_action_glyph, kinds[i])->node;
    }
}

static void build(struct showcase *self) {
    struct kit *kit = &self->kit;
    pel_node *root = pel_scene_root(kit->show.scene);
    self->stack = add_node(kit, root, PEL_NODE_GROUP, SCREEN_RECT);
    for (size_t i = 0; i < PAGE_COUNT; i++) {
        self->pages[i] = g_malloc0(kinds[i]->size);
        *self->pages[i] = (struct page){
            kit, add_node(kit, self->stack, PEL_NODE_GROUP, SCREEN_RECT), .chrome = 1};
        kinds[i]->build(self->pages[i]);
    }
    self->status = add_node(kit, root, PEL_NODE_GROUP, SCREEN_RECT);
    add_ink(kit, self->status, (pel_rect){0, 0, SCREEN_WIDTH, STATUS_HEIGHT}, paint_status, NULL);
    build_bar(self, root);
    self->fade = add_spring(kit, (pel_spring_options){.duration_ms = 240});
    check(kit, pel_spring_jump(self->fade, 1));
}

/* Does what a touch or a key has asked of the bar. */
static void obey_bar(struct showcase *self, int64_t time_ns) {
    struct page *page = self->pages[self->current];
    const struct page_kind *kind = kinds[self->current];
    const uint32_t selected = bar_selected(self->bar);
    if (pel_tab_bar_take_press(self->bar->tabs)) {
        kind->act(page, time_ns);
    }
    if (selected != self->current) {
        kind->touch(page, (struct touch){.phase = TOUCH_CANCEL, .time_ns = time_ns});
        self->previous = self->current;
        self->current = selected;
        check(&self->kit, pel_node_place(self->pages[selected]->group, self->stack, NULL));
        check(&self->kit, pel_spring_jump(self->fade, 0));
        spring_aim(&self->kit, self->fade, time_ns, 1);
    }
}

static void touch(struct show *show, struct touch event) {
    struct showcase *self = (struct showcase *)show;
    if (!bar_touch(self->bar, event)) {
        kinds[self->current]->touch(self->pages[self->current], event);
    }
    obey_bar(self, event.time_ns);
}

static void stroke(struct show *show, int64_t time_ns, int key) {
    struct showcase *self = (struct showcase *)show;
    const struct page_kind *kind = kinds[self->current];
    if (key == STROKE_NEXT_TAB || key == STROKE_PREVIOUS_TAB) {
        const uint32_t step = key == STROKE_NEXT_TAB ? 1 : PAGE_COUNT - 1;
        pel_tab_bar_select(self->bar->tabs, time_ns, (self->current + step) % PAGE_COUNT);
    } else if (key >= '1' && key < '1' + PAGE_COUNT) {
        pel_tab_bar_select(self->bar->tabs, time_ns, (uint32_t)(key - '1'));
    } else if (key == 'a' || (key == STROKE_ENTER && !kind->takes_enter)) {
        kind->act(self->pages[self->current], time_ns);
    } else {
        kind->stroke(self->pages[self->current], time_ns, key);
    }
    obey_bar(self, time_ns);
}

static bool update(struct show *show, pel_renderer *renderer, int64_t time_ns,
                   struct problem *problem) {
    struct showcase *self = (struct showcase *)show;
    struct kit *kit = &self->kit;
    const float fade = pel_spring_value(self->fade, time_ns);
    const bool faded = pel_spring_arrived(self->fade, time_ns);
    kit->renderer = renderer;
    self->due_ns = due_unless(faded);
    for (uint32_t i = 0; i < PAGE_COUNT; i++) {
        const bool current = i == self->current;
        const bool visible = current || (i == self->previous && !faded);
        const int64_t due_ns = visible ? kinds[i]->update(self->pages[i], time_ns) : PEL_DUE_NEVER;
        self->due_ns = MIN(self->due_ns, due_ns);
        check(kit, pel_node_set_visible(self->pages[i]->group, visible));
        check(kit, pel_node_set_opacity(self->pages[i]->group, current ? fade : 1));
        check(kit, pel_node_set_visible(self->action_glyphs[i], current));
    }
    const struct page *page = self->pages[self->current];
    const struct page *previous = self->pages[self->previous];
    const float chrome = page->chrome * fade + previous->chrome * (1 - fade);
    const float light = page->light * fade + previous->light * (1 - fade);
    color_inks(kit, self->status, color_between(WHITE, NIGHT, light));
    pel_rect rect = bar_rect;
    rect.y += BAR_TRAVEL * (1 - chrome);
    check(kit, pel_tab_bar_set_rect(self->bar->tabs, rect));
    const int64_t bar_ns = bar_update(kit, self->bar, time_ns);
    self->due_ns = MIN(self->due_ns, bar_ns);

    check(kit, pel_renderer_set_effects(renderer, !page->as_pixman));
    check(kit, pel_renderer_set_motion_filter(renderer, page->as_pixman ? PEL_FILTER_NEAREST
                                                                        : PEL_FILTER_SMOOTH));
    return succeeded(kit->status, "animate the showcase", problem);
}

static int64_t next_due(const struct show *show) {
    return ((const struct showcase *)show)->due_ns;
}

static bool rescale(struct show *show, float scale, struct problem *problem) {
    struct kit *kit = (struct kit *)show;
    kit_rescale(kit, scale);
    return succeeded(kit->status, "paint the showcase", problem);
}

static void destroy(struct show *show) {
    struct showcase *self = (struct showcase *)show;
    for (size_t i = 0; i < PAGE_COUNT && self->pages[i]; i++) {
        if (kinds[i]->finish) {
            kinds[i]->finish(self->pages[i]);
        }
        g_free(self->pages[i]);
    }
    kit_finish(&self->kit);
    g_free(self);
}

struct show *showcase_create(struct problem *problem) {
    struct showcase *self = g_new0(struct showcase, 1);
    struct show *show = &self->kit.show;
    *show = (struct show){
        .size = {SCREEN_WIDTH, SCREEN_HEIGHT},
        .scale = 1,
        .title = "Pellucid",
        .keys = keys,
        .rescale = rescale,
        .update = update,
        .next_due = next_due,
        .destroy = destroy,
        .touch = touch,
        .stroke = stroke,
    };
    if (kit_init(&self->kit, problem)) {
        build(self);
        if (succeeded(self->kit.status, "build the showcase", problem)) {
            return show;
        }
    }
    destroy(show);
    return NULL;
}
