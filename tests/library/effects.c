/* Blur and glass have the right values, and none of the usual flaws. */
#include "support/ideal.h"

static struct ideal ideal, backdrop;

struct material {
    float blur, band, depth, saturation, lift, bevel, specular, light_angle;
    pel_color tint;
    struct outline outline; /* with equal radii */
};

static struct shade toned(struct shade shade, const struct material *material) {
    double luma = 0.0722 * shade.c[0] + 0.7152 * shade.c[1] + 0.2126 * shade.c[2];
    for (int c = 0; c < 3; c++) {
        shade.c[c] = clamp(luma + (shade.c[c] - luma) * material->saturation, 0, 1);
    }
    return shade_over(shade_of(material->tint), shade);
}

/* The way out of the pane, by an outline with rounder corners. Zero deep inside. */
static pel_point outward(const struct material *material, double x, double y) {
    pel_rect rect = material->outline.rect;
    double radius =
        fmax(1.5 * material->outline.radii[0], fmaxf(material->band, 2 * material->bevel));
    radius = fmin(radius, fminf(rect.width, rect.height) / 2);
    x -= clamp(x, rect.x + radius, rect.x + rect.width - radius);
    y -= clamp(y, rect.y + radius, rect.y + rect.height - radius);
    double length = fmax(hypot(x, y), 1e-9);
    return (pel_point){(float)(x / length), (float)(y / length)};
}

/* The edge profile, tone and the rim light, over `backdrop`, which is blurred already. */
static struct shade paint_glass(const void *paint, double x, double y) {
    const struct material *material = paint;
    double depth = fmax(-outline_distance(&material->outline, x, y), 0);
    double share = material->band > 0 ? fmin(depth / material->band, 1) : 1;
    double shift = material->depth * exp(-share / 0.225) * pow(1 - share * share, 2);
    pel_point normal = outward(material, x, y);
    struct shade shade =
        toned(ideal_sample(&backdrop, x - normal.x * shift, y - normal.y * shift), material);

    double angle = material->light_angle * acos(-1) / 180;
    double facing = normal.x * sin(angle) - normal.y * cos(angle);
    double rise = fmin(depth / (2 * material->bevel), 1);
    double light = material->specular * pow(facing, 4) * (facing > 0 ? 1 : 0.5) *
                   (1 - rise * rise * (3 - 2 * rise));
    for (int c = 0; c < 3; c++) {
        shade.c[c] = clamp(shade.c[c] + material->lift + light, 0, 1);
    }
    return shade;
}

static void draw_ideal_pane(const struct material *material) {
    backdrop = ideal;
    ideal_blur(&backdrop, material->blur);
    ideal_draw(&ideal, &(struct figure){material->outline, paint_glass, .paint = material});
}

static pel_node *add_material(struct stage *stage, pel_node_type type,
                              const struct material *material) {
    const struct {
        pel_style_key key;
        float value;
    } numbers[] = {
        {PEL_STYLE_BLUR, material->blur},         {PEL_STYLE_BAND, material->band},
        {PEL_STYLE_DEPTH, material->depth},       {PEL_STYLE_SATURATION, material->saturation},
        {PEL_STYLE_LIFT, material->lift},         {PEL_STYLE_BEVEL, material->bevel},
        {PEL_STYLE_SPECULAR, material->specular}, {PEL_STYLE_LIGHT_ANGLE, material->light_angle}};
    pel_node *node = type == PEL_NODE_BLUR ? add_blur(stage, SCREEN, 0)
                                           : add_glass(stage, SCREEN, PEL_PRESET_NONE);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        OK(pel_style_set_number(stage->style, numbers[i].key, numbers[i].value));
    }
    OK(pel_style_set_color(stage->style, PEL_STYLE_TINT, material->tint));
    dress_as(node, &(struct figure){.outline = material->outline});
    return node;
}

static struct material plain_blur(pel_rect rect, float sigma) {
    return (struct material){sigma, .saturation = 1, .bevel = 1, .outline.rect = rect};
}

static void blur_is_a_gaussian_mirrored_at_the_edges(struct stage *stage) {
    static const float sigmas[] = {0, 0.6F, 1, 2, 3.3F, 4, 6, 8.5F, 16, 23, 40};
    struct surface *wallpaper = add_wallpaper(stage);
    for (size_t i = 0; i < COUNT_OF(sigmas); i++) {
        pel_node *pane = add_blur(stage, SCREEN, sigmas[i]);
        ideal_load(&ideal, wallpaper);
        ideal_blur(&ideal, sigmas[i]);
        check_context("sigma %g", sigmas[i]);
        EXPECT_AT_LEAST(ideal_psnr(&ideal, draw(stage), SCREEN_BOX), 48);
        OK(pel_node_destroy(pane));
    }
}

static void a_pane_sees_through_the_panes_below(struct stage *stage) {
    struct material lower = plain_blur((pel_rect){10, 10, 120, 90}, 3);
    struct material upper = plain_blur((pel_rect){70, 50, 110, 80}, 5);
    lower.tint = (pel_color){1, 0.5F, 0, 0.4F};
    upper.saturation = 1.6F;
    ideal_load(&ideal, add_wallpaper(stage));
    add_material(stage, PEL_NODE_BLUR, &lower);
    add_material(stage, PEL_NODE_BLUR, &upper);
    draw_ideal_pane(&lower);
    draw_ideal_pane(&upper);
    EXPECT_AT_LEAST(ideal_psnr(&ideal, draw(stage), (pel_box){70, 50, 180, 130}), 46);
}

static void glass_bends_tones_and_lights(struct stage *stage) {
    static const struct material materials[] = {
        {0, 16, 20, .saturation = 1, .bevel = 1},
        {2, 20, 26, 1.5F, 0.05F, .bevel = 1, .tint = {1, 1, 1, 0.3F}},
        {1, 0, 0, 1, 0, 2, 0.7F, .light_angle = -30},
        {7, 12, 10, 0.4F, -0.1F, 1.5F, 0.5F, 110, .tint = {0, 0, 0.3F, 0.4F}}};
    static const struct outline outlines[] = {{{20, 30, 150, 80}, {24, 24, 24, 24}},
                                              {{20.5F, 30.25F, 150, 80}, {40, 40, 40, 40}},
                                              {.rect = {20, 30, 150, 80}}};
    struct surface *wallpaper = add_wallpaper(stage);
    for (size_t i = 0; i < COUNT_OF(materials) * COUNT_OF(outlines); i++) {
        struct material material = materials[i % COUNT_OF(materials)];
        material.outline = outlines[i / COUNT_OF(materials)];
        pel_node *pane = add_material(stage, PEL_NODE_GLASS, &material);
        ideal_load(&ideal, wallpaper);
        draw_ideal_pane(&material);
        check_context("case %zu", i);
        EXPECT_AT_LEAST(ideal_psnr(&ideal, draw(stage), (pel_box){20, 30, 171, 111}), 44);
        OK(pel_node_destroy(pane));
    }
}

static void neutral_panes_are_invisible(struct stage *stage) {
    add_wallpaper(stage);
    struct surface *wanted = snapshot(stage);
    add_node(stage, PEL_NODE_BLUR, SCREEN);
    OK(pel_node_set_radius(add_glass(stage, (pel_rect){9, 9, 99, 77}, PEL_PRESET_NONE), 20));
    surface_expect_same(draw(stage), wanted, "under neutral panes");
}

static void glass_without_a_style_is_regular(struct stage *stage) {
    struct surface *wallpaper = add_wallpaper(stage);
    pel_node *pane = add_glass(stage, (pel_rect){9, 9, 150, 77}, PEL_PRESET_REGULAR);
    struct surface *wanted = snapshot(stage);
    EXPECT_AT_LEAST(surface_difference(wanted, wallpaper, SCREEN_BOX), 40);
    OK(pel_node_set_style(pane, NULL));
    surface_expect_same(draw(stage), wanted, "without a style");
}

static void flat_colours_have_no_halo_at_the_screen_s_edges(struct stage *stage) {
    static const pel_rect rects[] = {{0, 0, WIDTH, HEIGHT},
                                     {-9, 30, 60, 60},
                                     {50, -20, 80, 50},
                                     {150, 30, 42, 70},
                                     {20, 100, 90, 70}};
    static const float sigmas[] = {0.7F, 3, 11, 37, 300};
    static const pel_color colors[] = {
        {1, 1, 1, 1}, {0.9F, 0.31F, 0.004F, 1}, {0.2F, 1, 0.6F, 0.5F}};
    use_view(stage, (struct view_setup){.layout.format = PEL_FORMAT_ARGB8888});
    for (int i = 0; i < 25; i++) {
        check_context("case %d", i);
        OK(pel_scene_set_background(stage->scene, colors[i % 3]));
        struct surface *wanted = snapshot(stage);
        add_blur(stage, rects[i / 5], sigmas[i % 5]);
        OK(pel_node_set_radius(add_glass(stage, rects[i / 5], PEL_PRESET_NONE), 12));
        OK(pel_style_set_number(stage->style, PEL_STYLE_BLUR, sigmas[i % 5]));
        OK(pel_style_set_number(stage->style, PEL_STYLE_PROFILE, (float)(i % 2)));
        OK(pel_style_set_number(stage->style, PEL_STYLE_BAND, 14));
        OK(pel_style_set_number(stage->style, PEL_STYLE_DEPTH, 25));
        surface_expect_same(draw(stage), wanted, "flat colour");
        remove_nodes(stage);
    }
}

static void panes_with_a_shared_backdrop_show_no_seam(struct stage *stage) {
    add_wallpaper(stage);
    stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
    OK(pel_node_set_shared_backdrop(stage->parent, true));
    pel_node *left = add_blur(stage, (pel_rect){10, 20, 170, 90}, 7);
    pel_node *right = add_blur(stage, (pel_rect){0}, 7);
    struct surface *one = snapshot(stage);
    for (int width = 70; width < 87; width++) {
        OK(pel_node_set_rect(left, (pel_rect){10, 20, width, 90}));
        OK(pel_node_set_rect(right, (pel_rect){10 + width, 20, 170 - width, 90}));
        EXPECT_WITHIN(surface_difference(draw(stage), one, SCREEN_BOX), 0, 1);
    }
    OK(pel_node_set_shared_backdrop(stage->parent, false));
    EXPECT_AT_LEAST(surface_difference(draw(stage), one, SCREEN_BOX), 2);
}

static void blur_does_not_shimmer_under_scrolling(struct stage *stage) {
    static const float sigmas[] = {2, 4, 8, 12};
    struct surface *lines = new_picture(stage, WIDTH, 2 * HEIGHT, (struct layout){0});
    for (int y = 0; y < lines->height; y++) {
        surface_fill(lines, (pel_box){0, y, WIDTH, y + 1},
                     grey(y % 7 == 0 || y % 31 == 0 ? 0 : 255));
    }
    pel_node *page = add_image(stage, (pel_rect){0, 0, WIDTH, 2 * HEIGHT}, lines);
    struct surface *realigned = snapshot(stage);
    for (size_t i = 0; i < COUNT_OF(sigmas); i++) {
        pel_node *pane = add_blur(stage, SCREEN, sigmas[i]);
        move_to(page, 0, 0);
        struct surface *first = snapshot(stage);
        for (int shift = 1; shift <= 16; shift++) {
            check_context("sigma %g, shift %d", sigmas[i], shift);
            move_to(page, 0, (float)-shift);
            surface_copy(realigned, 0, shift, draw(stage), SCREEN_BOX);
            EXPECT_WITHIN(surface_difference(realigned, first, (pel_box){0, 60, WIDTH, 100}), 0, 3);
        }
        OK(pel_node_destroy(pane));
    }
}

static void nothing_changes_outside_a_pane_s_outline(struct stage *stage) {
    add_wallpaper(stage);
    struct surface *before = snapshot(stage);
    for (int i = 0; i < 32; i++) {
        float fraction = (float)i / 16;
        struct figure figure = {.outline = {{30 + fraction, 20 + 3 * fraction, 110 - fraction, 70},
                                            {500, 9 * fraction, 0, 33}}};
        pel_node *pane = i % 2 ? add_blur(stage, SCREEN, 6)
                               : add_glass(stage, SCREEN, PEL_PRESET_REGULAR + i / 2 % 6);
        dress_as(pane, &figure);
        const struct surface *after = draw(stage);
        EXPECT_AT_LEAST(surface_difference(after, before, SCREEN_BOX), 20);
        for (int j = 0; j < WIDTH * HEIGHT; j++) {
            int x = j % WIDTH, y = j / WIDTH;
            EXPECT_THAT(outline_distance(&figure.outline, x + 0.5, y + 0.5) < 0.5 ||
                            surface_get(after, x, y) == surface_get(before, x, y),
                        "case %d: (%d, %d) changed", i, x, y);
        }
        OK(pel_node_destroy(pane));
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(blur_is_a_gaussian_mirrored_at_the_edges),
        TEST(a_pane_sees_through_the_panes_below),
        TEST(glass_bends_tones_and_lights),
        TEST(neutral_panes_are_invisible),
        TEST(glass_without_a_style_is_regular),
        TEST(flat_colours_have_no_halo_at_the_screen_s_edges),
        TEST(panes_with_a_shared_backdrop_show_no_seam),
        TEST(blur_does_not_shimmer_under_scrolling),
        TEST(nothing_changes_outside_a_pane_s_outline),
    };
    return stage_run(tests, COUNT_OF(tests));
}
