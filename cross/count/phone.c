#include "phone.h"

#include <math.h>

#include "screen.h"

enum {
    CARD_COUNT = 4
};

/* As large as the largest that a client of the demo repaints. */
static const pel_box live_box = {32, 800, 536, 930};

struct phone {
    struct screen screen;
    pel_node *cards[CARD_COUNT], *titles[CARD_COUNT], *marker;
    pel_image *windows[CARD_COUNT];
};

static pel_node *add(struct phone *phone, pel_node_type type, pel_rect rect, float radius) {
    pel_node *node = screen_add(pel_scene_root(phone->screen.scene), type, rect);
    MUST(pel_node_set_radius(node, radius));
    return node;
}

static void give_shadow(pel_node *node, float sigma, float drop, float alpha) {
    MUST(pel_node_set_shadow(node, sigma, (pel_point){0, drop}, (pel_color){0, 0, 0, alpha}));
}

static pel_node *add_overlay(struct run *run, pel_rect rect, float radius) {
    struct phone *phone = run->state;
    pel_pixels pixels = run->sources[1];
    pixels.width = (int32_t)rect.width;
    pixels.height = (int32_t)rect.height;
    pixels.format = PEL_FORMAT_ARGB8888;
    pel_image *image = NULL;
    MUST(pel_image_create(phone->screen.scene, &pixels, &image));
    pel_node *node = add(phone, PEL_NODE_IMAGE, rect, radius);
    MUST(pel_node_set_image(node, image));
    return node;
}

static void add_dock(struct run *run) {
    struct phone *phone = run->state;
    pel_style *style = NULL;
    MUST(pel_style_create(phone->screen.scene, PEL_PRESET_CLEAR, &style));
    MUST(pel_style_set_number(style, PEL_STYLE_BLUR, 2));
    MUST(pel_style_set_number(style, PEL_STYLE_SATURATION, 1.3F));
    MUST(pel_style_set_number(style, PEL_STYLE_BAND, 30));
    MUST(pel_style_set_number(style, PEL_STYLE_DEPTH, 38));
    MUST(pel_style_set_number(style, PEL_STYLE_BEVEL, 1.5F));
    MUST(pel_style_set_color(style, PEL_STYLE_TINT, (pel_color){1, 1, 1, 0.15F}));
    pel_node *dock = add(phone, PEL_NODE_GLASS, (pel_rect){28, 1078, 512, 128}, 48);
    MUST(pel_node_set_style(dock, style));
    give_shadow(dock, 12, 6, 0.38F);
    for (int i = 0; i < CARD_COUNT; i++) {
        pel_rect rect = {(float)(72 + 116 * i), 1104, 76, 76};
        give_shadow(add_overlay(run, rect, 20.5F), 4, 3, 0.31F);
    }
    phone->marker = add(phone, PEL_NODE_RECT, (pel_rect){0}, 3);
    MUST(pel_node_set_color(phone->marker, (pel_color){1, 1, 1, 1}));
}

static void start(struct run *run) {
    struct phone *phone = run->state;
    screen_start(run);
    for (int i = 0; i < CARD_COUNT; i++) {
        MUST(pel_image_create(phone->screen.scene, &run->sources[i], &phone->windows[i]));
        phone->cards[i] = add(phone, PEL_NODE_IMAGE, (pel_rect){0}, 0);
        MUST(pel_node_set_image(phone->cards[i], phone->windows[i]));
        give_shadow(phone->cards[i], 10, 8, 0.56F);
        phone->titles[i] = add_overlay(run, (pel_rect){0, 0, 220, 36}, 0);
    }
    add_overlay(run, (pel_rect){0, 0, (float)run->settings->width, 60}, 0);
    add_dock(run);
}

static void draw(struct run *run, float position, float closed) {
    struct phone *phone = run->state;
    float screen_width = (float)run->settings->width;
    float scale = 1 - 0.2F * closed;
    pel_rect rect = {0, roundf(144 * closed), roundf(screen_width * scale),
                     roundf((float)run->settings->height * scale)};
    for (int i = 0; i < CARD_COUNT; i++) {
        rect.x =
            roundf((screen_width - rect.width) / 2 + ((float)i - position) * (rect.width + 20));
        MUST(pel_node_set_rect(phone->cards[i], rect));
        MUST(pel_node_set_radius(phone->cards[i], 34 * closed));
        MUST(pel_node_set_border(phone->cards[i], closed, (pel_color){1, 1, 1, 0.19F}));
        MUST(pel_node_set_rect(phone->titles[i], (pel_rect){rect.x + 14, rect.y - 50, 220, 36}));
        MUST(pel_node_set_opacity(phone->titles[i], 3 * closed - 2));
        if (rect.x < screen_width && rect.x + rect.width > 0) {
            MUST(pel_image_damage(phone->windows[i], &live_box, 1));
        }
    }
    MUST(pel_node_set_rect(phone->marker, (pel_rect){roundf(99 + 116 * position), 1190, 22, 5}));
    screen_draw(run);
}

static void draw_sliding(struct run *run, int frame) {
    draw(run, 1 + (float)(frame % CYCLE_FRAMES) / CYCLE_FRAMES, 1);
}

static void draw_opening(struct run *run, int frame) {
    draw(run, 1, 1 - (float)(frame % CYCLE_FRAMES) / CYCLE_FRAMES);
}

const struct engine phone_sliding = {"pellucid", .state_size = sizeof(struct phone), .start = start,
                                     .draw = draw_sliding, .stop = screen_stop};
const struct engine phone_opening = {"pellucid", .state_size = sizeof(struct phone), .start = start,
                                     .draw = draw_opening, .stop = screen_stop};
