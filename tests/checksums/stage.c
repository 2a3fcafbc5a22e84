#include "stage.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    /* In place of a pel_format: ARGB8888 with straight alpha. */
    STRAIGHT = 1
};

static const pel_color shadow_color = {0, 0, 0.1F, 0.5F};
static const pel_rect pane_rect = {22, 30, 250, 140};

void must(pel_status status, const char *call) {
    if (status != PEL_OK) {
        fprintf(stderr, "%s: %s\n", call, pel_status_text(status));
        exit(EXIT_FAILURE);
    }
}

/* Ramps, squares and grain. A fourth byte is the greatest, as premultiplied alpha must be. */
static void paint_pixel(uint8_t *bytes, size_t size, uint32_t x, uint32_t y) {
    uint32_t grain = (x * 0x9e3779b1U ^ y * 0x85ebca77U) * 0xc2b2ae3dU;
    uint32_t square = (x / 19 + y / 13) % 2 * 96;
    uint8_t greatest = 0;
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)((x * i + y * (3 - i)) / 2 + square + (grain >> (8 * i + 3) & 31));
        greatest = bytes[i] > greatest ? bytes[i] : greatest;
    }
    if (size == 4) {
        bytes[3] = greatest;
    }
}

static pel_image *create_image(struct stage *stage, uint32_t format, int32_t width,
                               int32_t height) {
    pel_pixels pixels = {.struct_size = sizeof pixels,
                         .width = width,
                         .height = height,
                         .format = format == STRAIGHT ? PEL_FORMAT_ARGB8888 : format,
                         .straight_alpha = format == STRAIGHT,
                         .release = free};
    size_t size = pel_format_bytes(pixels.format);
    uint8_t *bytes = malloc(size * (size_t)(width * height));
    must(bytes ? PEL_OK : PEL_ERROR_MEMORY, "malloc");
    pixels.data = pixels.release_data = bytes;
    for (int32_t i = 0; bytes && i < width * height; i++) {
        paint_pixel(bytes + (size_t)i * size, size, (uint32_t)(i % width), (uint32_t)(i / width));
    }
    pel_image *image = NULL;
    MUST(pel_image_create(stage->scene, &pixels, &image));
    return image;
}

/* Any bytes are valid video. Each variant has a standard of its own. */
static pel_image *create_video(struct stage *stage, uint32_t variant, int32_t width,
                               int32_t height) {
    static const pel_format formats[] = {PEL_FORMAT_NV12, PEL_FORMAT_NV21, PEL_FORMAT_YUV420,
                                         PEL_FORMAT_YUYV, PEL_FORMAT_UYVY};
    const uint32_t row = (uint32_t)(width + 1) * (variant < 3 ? 1 : 2);
    const uint32_t size = row * 2 * (uint32_t)height;
    uint8_t *bytes = malloc(size);
    must(bytes ? PEL_OK : PEL_ERROR_MEMORY, "malloc");
    for (uint32_t i = 0; bytes && i < size; i++) {
        paint_pixel(bytes + i, 1, i % row, i / row);
    }
    const pel_pixels pixels = {sizeof pixels,
                               bytes,
                               width,
                               height,
                               (ptrdiff_t)row,
                               formats[variant],
                               .release = free,
                               .release_data = bytes,
                               .encoding = variant & 1 ? PEL_ENCODING_BT709 : PEL_ENCODING_BT601,
                               .full_range = variant & 2};
    pel_image *image = NULL;
    MUST(pel_image_create(stage->scene, &pixels, &image));
    return image;
}

static pel_node *add(pel_node *parent, pel_node_type type, pel_rect rect, float radius) {
    pel_node *node = NULL;
    MUST(pel_node_create(parent, type, &node));
    MUST(pel_node_set_rect(node, rect));
    MUST(pel_node_set_radius(node, radius));
    return node;
}

static pel_node *add_card(pel_node *parent, pel_image *image, pel_rect rect, float radius) {
    pel_node *card = add(parent, PEL_NODE_IMAGE, rect, radius);
    MUST(pel_node_set_image(card, image));
    return card;
}

static pel_style *give_style(struct stage *stage, pel_node *node, pel_preset preset) {
    pel_style *style = NULL;
    MUST(pel_style_create(stage->scene, preset, &style));
    MUST(pel_node_set_style(node, style));
    return style;
}

static pel_node *add_glass(struct stage *stage, pel_preset preset) {
    pel_node *glass = add(stage->root, PEL_NODE_GLASS, pane_rect, 40);
    give_style(stage, glass, preset);
    MUST(pel_node_set_shadow(glass, 6, (pel_point){0, 4}, shadow_color));
    return glass;
}

struct stage stage_create(void) {
    struct stage stage = {0};
    MUST(pel_scene_create(NULL, &stage.scene));
    stage.root = pel_scene_root(stage.scene);
    pel_image *image = create_image(&stage, PEL_FORMAT_XRGB8888, STAGE_WIDTH, STAGE_HEIGHT);
    stage.wallpaper = add_card(stage.root, image, (pel_rect){0, 0, STAGE_WIDTH, STAGE_HEIGHT}, 0);
    return stage;
}

void build_cards(struct stage *stage, uint32_t format) {
    pel_image *image = create_image(stage, format, 150, 170);
    pel_node *card = add_card(stage->root, image, (pel_rect){-20, 20, 121, 139}, 16);
    MUST(pel_node_set_shadow(card, 5, (pel_point){2, 5}, shadow_color));
    MUST(pel_node_set_border(card, 1.5F, (pel_color){1, 1, 1, 0.4F}));
    card = add_card(stage->root, image, (pel_rect){90.3F, 8.6F, 190.2F, 187.7F}, 24);
    MUST(pel_node_set_snap(card, false));
    MUST(pel_node_set_opacity(card, 0.8F));
    card = add_card(stage->root, image, (pel_rect){240, 140, 41, 47}, 6);
    MUST(pel_node_set_transform(card, PEL_TRANSFORM_FLIPPED_90));
}

/* Unscaled from an odd corner, shrunk, enlarged, and turned. */
static void build_video(struct stage *stage, uint32_t variant) {
    pel_image *image = create_video(stage, variant, 151, 101);
    MUST(pel_node_set_crop(add_card(stage->root, image, (pel_rect){4, 4, 140, 90}, 12),
                           (pel_rect){3, 5, 140, 90}));
    add_card(stage->root, image, (pel_rect){10, 110, 83, 57}, 8);
    add_card(stage->root, image, (pel_rect){130, 70, 190, 140}, 20);
    MUST(pel_node_set_transform(add_card(stage->root, image, (pel_rect){220, 3, 41, 60}, 0),
                                PEL_TRANSFORM_90));
}

static void build_groups(struct stage *stage, uint32_t filter) {
    pel_node *group = add(stage->root, PEL_NODE_GROUP, pane_rect, 30);
    MUST(pel_node_set_clip(group, true));
    MUST(pel_node_set_scale(group, 0.83F));
    MUST(pel_node_set_opacity(group, 0.9F));
    pel_image *image = create_image(stage, PEL_FORMAT_XRGB8888, 200, 180);
    MUST(pel_node_set_filter(add_card(group, image, (pel_rect){0, 0, 200, 180}, 0), filter));
    const pel_color stops[] = {{1, 0.2F, 0, 1}, {0, 1, 0.5F, 0.3F}, {0.1F, 0, 1, 1}};
    MUST(pel_node_set_gradient(add(group, PEL_NODE_RECT, (pel_rect){170, 10, 150, 150}, 12),
                               (pel_point){0, 0}, (pel_point){1, 0.7F}, NULL, stops,
                               COUNT_OF(stops)));
}

/* Shrunken pictures, thin things, and shadows under what is translucent. */
static void build_fine(struct stage *stage, uint32_t unused) {
    (void)unused;
    const pel_color veil = {1, 1, 1, 0.3F};
    pel_image *image = create_image(stage, PEL_FORMAT_ARGB8888, 150, 130);
    for (int i = 0; i < 4; i++) {
        float step = (float)i;
        add_card(stage->root, image, (pel_rect){5 + 75 * step, 9, 97 - 26 * step, 11 + 23 * step},
                 3);
        pel_node *node =
            add(stage->root, PEL_NODE_RECT,
                (pel_rect){9.3F + 72 * step, 120.6F, 60, 0.4F + step * step * 7}, step * 4);
        MUST(pel_node_set_snap(node, false));
        MUST(pel_node_set_color(node, veil));
        MUST(pel_node_set_border(node, 0.3F * step, (pel_color){1, 0, 0, 1}));
        MUST(pel_node_set_shadow(node, 3 - step, (pel_point){2, 3}, shadow_color));
    }
}

static void build_blur(struct stage *stage, uint32_t sigma) {
    pel_style *style = give_style(stage, add(stage->root, PEL_NODE_BLUR, pane_rect, 20), 0);
    MUST(pel_style_set_number(style, PEL_STYLE_BLUR, (float)sigma));
}

static void build_progressive(struct stage *stage, uint32_t progression) {
    pel_node *blur = add(stage->root, PEL_NODE_BLUR, pane_rect, 0);
    pel_style *style = give_style(stage, blur, PEL_PRESET_NONE);
    MUST(pel_style_set_number(style, PEL_STYLE_BLUR, 9));
    MUST(pel_style_set_number(style, PEL_STYLE_SATURATION, 1.7F));
    MUST(pel_style_set_number(style, PEL_STYLE_NOISE, 0.1F));
    MUST(pel_node_set_progression(blur, progression, (pel_point){0.4F, 0.2F}, (pel_point){1, 1}));
}

static void build_glass(struct stage *stage, uint32_t preset) {
    add_glass(stage, preset);
}

static void build_sampled(struct stage *stage, uint32_t preset) {
    MUST(pel_node_set_sampling(add_glass(stage, preset), PEL_SAMPLING_FIXED, 0.25F));
}

static void build_pressed(struct stage *stage, uint32_t preset) {
    pel_node *glass = add_glass(stage, preset);
    MUST(pel_node_set_corner_power(glass, 4.5F));
    MUST(pel_node_set_press(glass, (pel_point){60, 50}, 0.8F));
    pel_style *style = give_style(stage, glass, preset);
    MUST(pel_style_set_number(style, PEL_STYLE_PROFILE, PEL_PROFILE_SNELL));
    MUST(pel_style_set_number(style, PEL_STYLE_MIRROR, 0.4F));
    MUST(pel_style_set_number(style, PEL_STYLE_SHADOW_INSIDE, 0.5F));
}

static void build_path(struct stage *stage, uint32_t preset) {
    pel_path *path = NULL;
    MUST(pel_path_create(stage->scene, &path));
    MUST(pel_path_set_svg(path,
                          "M5 50C5 -10 60 0 70 20Q99 10 95 60A30 25 20 0 1 40 90L20 95z"
                          "M40 40v20h22.5l-3 -20z",
                          NULL));
    MUST(pel_node_set_path(add_glass(stage, preset), path, (pel_point){100, 100}));
}

/* A stroke of glass, and the same path filled by the even-odd rule and stroked thinly. */
static void build_strokes(struct stage *stage, uint32_t preset) {
    const pel_point box = {100, 100};
    pel_path *path = NULL;
    MUST(pel_path_create(stage->scene, &path));
    MUST(pel_path_set_svg(path, "M50 12 74 80 14 38H86L26 80", NULL));
    MUST(pel_path_arc(path, (pel_point){50, 50}, 40, 130, 250));
    pel_node *glass = add_glass(stage, preset);
    MUST(pel_node_set_path(glass, path, box));
    MUST(pel_node_set_stroke(glass, 9));
    for (int i = 0; i < 2; i++) {
        pel_node *rect =
            add(stage->root, PEL_NODE_RECT, (pel_rect){10.3F + 170 * (float)i, 90, 120, 110}, 0);
        MUST(pel_node_set_color(rect, (pel_color){1, 0.6F, 0.1F, 0.8F}));
        MUST(pel_node_set_shadow(rect, 3, (pel_point){2, 3}, (pel_color){0, 0, 0, 0.6F}));
        MUST(pel_node_set_snap(rect, i == 0));
        MUST(pel_node_set_path(rect, path, box));
        MUST(pel_node_set_fill_rule(rect, PEL_FILL_EVENODD));
        MUST(pel_node_set_stroke(rect, 1.5F * (float)i));
    }
}

static void build_mask(struct stage *stage, uint32_t preset) {
    MUST(pel_node_set_mask(add_glass(stage, preset), create_image(stage, PEL_FORMAT_A8, 57, 39)));
}

static void build_merged(struct stage *stage, uint32_t preset) {
    pel_node *group = add(stage->root, PEL_NODE_GROUP, (pel_rect){0}, 0);
    give_style(stage, group, preset);
    MUST(pel_node_set_merge(group, 40));
    add(group, PEL_NODE_GLASS, (pel_rect){20, 40, 150, 90}, 45);
    add(group, PEL_NODE_GLASS, (pel_rect){178, 70, 100, 100}, 30);
}

/* A pane that adapts, with its ink, fused with one of another style that is grainy and contained.
 */
static void build_adapting(struct stage *stage, uint32_t preset) {
    pel_node *group = add(stage->root, PEL_NODE_GROUP, (pel_rect){0}, 0);
    MUST(pel_node_set_merge(group, 40));
    pel_node *bar = add(group, PEL_NODE_GLASS, (pel_rect){20, 40, 150, 50}, 25);
    give_style(stage, bar, PEL_PRESET_AUTO);
    MUST(pel_node_set_shadow(bar, 5, (pel_point){0, 3}, shadow_color));
    MUST(pel_node_set_shadow_spread(bar, 4));
    pel_node *button = add(group, PEL_NODE_GLASS, (pel_rect){178, 50, 100, 100}, 30);
    pel_style *style = give_style(stage, button, preset);
    MUST(pel_style_set_number(style, PEL_STYLE_NOISE, 0.1F));
    MUST(pel_style_set_number(style, PEL_STYLE_CONTRAST, 1.4F));
    MUST(pel_node_set_contained(button, true));
    MUST(pel_node_set_auto_color(add(stage->root, PEL_NODE_RECT, (pel_rect){50, 60, 60, 9}, 3),
                                 true));
}

/* A card, a thin hand, a group that is blurred, and a pane: all turned, or also tilted. */
static void build_posed(struct stage *stage, uint32_t tilt) {
    pel_image *image = create_image(stage, PEL_FORMAT_ARGB8888, 150, 130);
    pel_node *group = add(stage->root, PEL_NODE_GROUP, (pel_rect){190, 90, 100, 90}, 14);
    MUST(pel_node_set_clip(group, true));
    MUST(pel_node_set_content_blur(group, 1.5F));
    add_card(group, image, (pel_rect){-10, 5, 150, 130}, 0);
    pel_node *const nodes[] = {group,
                               add_card(stage->root, image, (pel_rect){10, 10, 140, 120}, 12),
                               add(stage->root, PEL_NODE_RECT, (pel_rect){230, 5, 0.7F, 70}, 0),
                               add_glass(stage, PEL_PRESET_CLEAR)};
    MUST(pel_node_set_shadow(nodes[1], 4, (pel_point){2, 3}, shadow_color));
    MUST(pel_node_set_border(nodes[1], 1.5F, (pel_color){1, 1, 1, 0.4F}));
    MUST(pel_node_set_color(nodes[2], (pel_color){1, 1, 1, 1}));
    MUST(pel_node_set_rect(nodes[3], (pel_rect){60, 110, 150, 60}));
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        MUST(pel_node_set_rotate(nodes[i], 17 - 13 * (float)i));
        MUST(pel_node_set_tilt(nodes[i], (pel_point){(float)tilt / 4, (float)tilt}));
        MUST(pel_node_set_perspective(nodes[i], 300));
    }
}

void build_translucent(struct stage *stage, uint32_t unused) {
    (void)unused;
    MUST(pel_scene_set_background(stage->scene, (pel_color){0.2F, 0.4F, 0.6F, 0.3F}));
    MUST(pel_node_set_opacity(stage->wallpaper, 0.5F));
    build_cards(stage, PEL_FORMAT_ARGB8888);
    MUST(pel_node_set_rect(add_glass(stage, PEL_PRESET_CHROME), (pel_rect){30, 130, 200, 50}));
}

const struct scene scenes[] = {
    {"fine", build_fine, 0},
    {"cards/xrgb8888", build_cards, PEL_FORMAT_XRGB8888},
    {"cards/argb8888", build_cards, PEL_FORMAT_ARGB8888},
    {"cards/xbgr8888", build_cards, PEL_FORMAT_XBGR8888},
    {"cards/abgr8888", build_cards, PEL_FORMAT_ABGR8888},
    {"cards/straight", build_cards, STRAIGHT},
    {"cards/rgb888", build_cards, PEL_FORMAT_RGB888},
    {"cards/bgr888", build_cards, PEL_FORMAT_BGR888},
    {"cards/rgb565", build_cards, PEL_FORMAT_RGB565},
    {"cards/rgb565-be", build_cards, PEL_FORMAT_RGB565_BE},
    {"cards/a8", build_cards, PEL_FORMAT_A8},
    {"video/nv12", build_video, 0},
    {"video/nv21", build_video, 1},
    {"video/yuv420", build_video, 2},
    {"video/yuyv", build_video, 3},
    {"video/uyvy", build_video, 4},
    {"groups/smooth", build_groups, PEL_FILTER_SMOOTH},
    {"groups/nearest", build_groups, PEL_FILTER_NEAREST},
    {"blur/1", build_blur, 1},
    {"blur/4", build_blur, 4},
    {"blur/16", build_blur, 16},
    {"blur/40", build_blur, 40},
    {"blur/linear", build_progressive, PEL_PROGRESSION_LINEAR},
    {"blur/radial", build_progressive, PEL_PROGRESSION_RADIAL},
    {"glass/regular", build_glass, PEL_PRESET_REGULAR},
    {"glass/regular-dark", build_glass, PEL_PRESET_REGULAR_DARK},
    {"glass/clear", build_glass, PEL_PRESET_CLEAR},
    {"glass/chrome", build_glass, PEL_PRESET_CHROME},
    {"glass/thick", build_glass, PEL_PRESET_THICK},
    {"glass/lens", build_glass, PEL_PRESET_LENS},
    {"glass/sampled", build_sampled, PEL_PRESET_REGULAR},
    {"glass/sampled-lens", build_sampled, PEL_PRESET_LENS},
    {"glass/pressed", build_pressed, PEL_PRESET_CLEAR},
    {"outline/path", build_path, PEL_PRESET_CLEAR},
    {"outline/strokes", build_strokes, PEL_PRESET_CLEAR},
    {"outline/mask", build_mask, PEL_PRESET_CHROME},
    {"outline/merged", build_merged, PEL_PRESET_THICK},
    {"outline/adapting", build_adapting, PEL_PRESET_CLEAR},
    {"posed/turned", build_posed, 0},
    {"posed/tilted", build_posed, 55},
    {0},
};
