#include "phone.h"

#include <math.h>

#include "screen.h"

enum {
    CARD_COUNT = 4,
    PAGE_COUNT = 4,
    BAR_TRAVEL = 150,
    SWITCH_TRAVEL = 90
};

/* As large as the largest that a client of the demo repaints. */
static const pel_box live_box = {32, 800, 536, 930};
static const pel_rect bar_rect = {24, 1124, 520, 88};
static const pel_rect switch_rect = {160, 10, 216, 46};

struct phone {
    struct screen screen;
    pel_node *cards[CARD_COUNT], *titles[CARD_COUNT];
    pel_tab_bar *bar, *engines;
    pel_image *windows[CARD_COUNT];
};

static pel_node *add_overlay(struct run *run, pel_node *parent, pel_rect rect) {
    struct phone *phone = run->state;
    pel_pixels pixels = run->sources[1];
    pixels.width = (int32_t)rect.width;
    pixels.height = (int32_t)rect.height;
    pixels.format = PEL_FORMAT_ARGB8888;
    pel_image *image = NULL;
    MUST(pel_image_create(phone->screen.scene, &pixels, &image));
    pel_node *node = screen_add(parent, PEL_NODE_IMAGE, rect);
    MUST(pel_node_set_image(node, image));
    return node;
}

static pel_tab_bar *add_bar(pel_scene *scene, uint32_t count, bool button, float height) {
    pel_tab_bar_options options = {sizeof options, .count = count, .button = button};
    pel_tab_bar *bar = NULL;
    pel_style *style = NULL;
    MUST(pel_tab_bar_create(scene, &options, &bar));
    MUST(pel_style_create(scene, PEL_PRESET_CLEAR, &style));
    MUST(pel_style_set_number(style, PEL_STYLE_BLUR, 4));
    MUST(pel_style_set_number(style, PEL_STYLE_SATURATION, 1.5F));
    MUST(pel_style_set_number(style, PEL_STYLE_BAND, height * 0.26F));
    MUST(pel_style_set_number(style, PEL_STYLE_DEPTH, height * 0.34F));
    MUST(pel_style_set_number(style, PEL_STYLE_BEVEL, 1.2F));
    MUST(pel_style_set_color(style, PEL_STYLE_TINT, (pel_color){0.08F, 0.09F, 0.13F, 0.4F}));
    MUST(pel_node_set_style(pel_tab_bar_node(bar, PEL_TAB_BAR_CAPSULE), style));
    return bar;
}

static void add_bars(struct run *run) {
    struct phone *phone = run->state;
    phone->engines = add_bar(phone->screen.scene, 2, false, switch_rect.height);
    for (uint32_t i = 0; i < 2; i++) {
        add_overlay(run, pel_tab_bar_tab(phone->engines, i), (pel_rect){-48, -14, 96, 28});
    }
    phone->bar = add_bar(phone->screen.scene, PAGE_COUNT, true, bar_rect.height);
    for (uint32_t i = 0; i < PAGE_COUNT; i++) {
        add_overlay(run, pel_tab_bar_tab(phone->bar, i), (pel_rect){-23, -34, 46, 46});
        add_overlay(run, pel_tab_bar_tab(phone->bar, i), (pel_rect){-48, 8, 96, 22});
    }
    add_overlay(run, pel_tab_bar_node(phone->bar, PEL_TAB_BAR_BUTTON),
                (pel_rect){-28, -28, 56, 56});
}

static void start(struct run *run) {
    struct phone *phone = run->state;
    screen_start(run);
    pel_node *root = pel_scene_root(phone->screen.scene);
    for (int i = 0; i < CARD_COUNT; i++) {
        MUST(pel_image_create(phone->screen.scene, &run->sources[i], &phone->windows[i]));
        phone->cards[i] = screen_add(root, PEL_NODE_IMAGE, (pel_rect){0});
        MUST(pel_node_set_image(phone->cards[i], phone->windows[i]));
        MUST(pel_node_set_shadow(phone->cards[i], 10, (pel_point){0, 8},
                                 (pel_color){0, 0, 0, 0.56F}));
        phone->titles[i] = add_overlay(run, root, (pel_rect){0, 0, 220, 36});
    }
    add_bars(run);
    add_overlay(run, root, (pel_rect){0, 0, (float)run->settings->width, 60});
}

static void stop(struct run *run) {
    struct phone *phone = run->state;
    MUST(pel_tab_bar_destroy(phone->bar));
    MUST(pel_tab_bar_destroy(phone->engines));
    screen_stop(run);
}

static void place_bar(pel_tab_bar *bar, pel_rect rect, float drop) {
    rect.y += drop;
    MUST(pel_tab_bar_set_rect(bar, rect));
    MUST(pel_tab_bar_update(bar, 0));
}

static void draw(struct run *run, float position, float closed) {
    struct phone *phone = run->state;
    float screen_width = (float)run->settings->width;
    float scale = 1 - 0.2F * closed;
    pel_rect rect = {0, roundf(144 * closed), roundf(screen_width * scale),
                     roundf((float)run->settings->height * scale)};
    for (int i = 0; i < CARD_COUNT; i++) {
        rect.x =
            roundf((screen_width - rect.width) / 2 + ((float)i - position) * (rect.width + 10));
        MUST(pel_node_set_rect(phone->cards[i], rect));
        MUST(pel_node_set_radius(phone->cards[i], 26 * closed));
        MUST(pel_node_set_border(phone->cards[i], closed, (pel_color){1, 1, 1, 0.19F}));
        MUST(pel_node_set_rect(phone->titles[i], (pel_rect){rect.x + 14, rect.y - 50, 220, 36}));
        MUST(pel_node_set_opacity(phone->titles[i], 3 * closed - 2));
        if (rect.x < screen_width && rect.x + rect.width > 0) {
            MUST(pel_image_damage(phone->windows[i], &live_box, 1));
        }
    }
    place_bar(phone->bar, bar_rect, BAR_TRAVEL * (1 - closed));
    place_bar(phone->engines, switch_rect, -SWITCH_TRAVEL * (1 - closed));
    screen_draw(run);
}

static void draw_sliding(struct run *run, int frame) {
    draw(run, 1 + (float)(frame % CYCLE_FRAMES) / CYCLE_FRAMES, 1);
}

static void draw_opening(struct run *run, int frame) {
    draw(run, 1, 1 - (float)(frame % CYCLE_FRAMES) / CYCLE_FRAMES);
}

const struct engine phone_sliding = {"pellucid", .state_size = sizeof(struct phone), .start = start,
                                     .draw = draw_sliding, .stop = stop};
const struct engine phone_opening = {"pellucid", .state_size = sizeof(struct phone), .start = start,
                                     .draw = draw_opening, .stop = stop};
