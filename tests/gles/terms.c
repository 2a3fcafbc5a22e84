/* Each node, outline and glass term alone, on both back ends, near the origin and far from it. */
#include "panel.h"

#include <stdlib.h>

enum {
    FAR_X = 3776, /* a multiple of every layer's grid, so that both places blur alike */
    MARGIN = 64   /* of wallpaper to either side, so that the screen's edges play no part */
};

static const double least_psnr = 48;
/* Every term changes the picture by more than this, so that leaving it out would show. */
static const double greatest_psnr_without = 40;
static const double least_psnr_between_places = 60;
static const pel_rect place = {24, 22, 140, 96};

struct term {
    const char *name;
    pel_node_type type;
    void (*apply)(struct stage *stage, pel_node *node);
    struct {
        pel_style_key key;
        float value;
    } before, number;
};

static void gradient(struct stage *stage, pel_node *node) {
    (void)stage;
    const pel_color colors[] = {RED, SHADE, WHITE};
    OK(pel_node_set_gradient(node, (pel_point){0.1F, 0}, (pel_point){0.9F, 1}, NULL, colors, 3));
}

static void radii(struct stage *stage, pel_node *node) {
    (void)stage;
    OK(pel_node_set_radii(node, 0, 44, 9, 30));
}

static void squircle(struct stage *stage, pel_node *node) {
    (void)stage;
    OK(pel_node_set_corner_power(node, 4.5F));
}

static void path(struct stage *stage, pel_node *node) {
    pel_path *outline = NULL;
    OK(pel_path_create(stage->scene, &outline));
    OK(pel_path_set_svg(outline, "M4 40Q60-30 136 10L100 50L130 92C80 70 40 110 4 40Z", NULL));
    OK(pel_node_set_path(node, outline, (pel_point){0}));
}

static void stroked(struct stage *stage, pel_node *node) {
    path(stage, node);
    OK(pel_node_set_stroke(node, 14));
}

static void even_odd(struct stage *stage, pel_node *node) {
    with_path(stage, node, "M70 4 100 92 24 36H116L40 92");
    OK(pel_node_set_fill_rule(node, PEL_FILL_EVENODD));
    OK(pel_node_set_snap(node, false));
    move_to(node, pel_node_rect(node).x + 0.3F, pel_node_rect(node).y + 0.6F);
}

static void mask(struct stage *stage, pel_node *node) {
    struct surface *alpha =
        keep(stage, surface_create(70, 48, (struct layout){.format = PEL_FORMAT_A8}));
    surface_fill(alpha, surface_box(alpha), 0);
    surface_fill(alpha, (pel_box){4, 14, 66, 36}, 0xff000000);
    surface_fill(alpha, (pel_box){20, 3, 46, 45}, 0xff000000);
    OK(pel_image_create(stage->scene, &alpha->pixels, &stage->image));
    OK(pel_node_set_mask(node, stage->image));
}

static void merge(struct stage *stage, pel_node *node) {
    OK(pel_node_set_rect(node, (pel_rect){14, 22, 80, 80}));
    OK(pel_node_set_radius(add_node(stage, PEL_NODE_GLASS, (pel_rect){100, 40, 76, 76}), 38));
    OK(pel_node_set_merge(stage->parent, 40));
}

static void merge_styles(struct stage *stage, pel_node *node) {
    OK(pel_node_set_rect(node, (pel_rect){14, 22, 80, 80}));
    pel_node *other = add_glass(stage, (pel_rect){100, 40, 76, 76}, PEL_PRESET_REGULAR_DARK);
    OK(pel_node_set_radius(other, 38));
    OK(pel_node_set_opacity(other, 0.8F));
    OK(pel_node_set_merge(stage->parent, 40));
}

static void contained(struct stage *stage, pel_node *node) {
    OK(pel_node_set_contained(node, true));
    OK(pel_style_set_number(stage->style, PEL_STYLE_BLUR, 9));
}

static void adapting(struct stage *stage, pel_node *node) {
    (void)node;
    OK(pel_style_set_preset(stage->style, PEL_PRESET_AUTO));
    OK(pel_node_set_auto_color(add_node(stage, PEL_NODE_RECT, (pel_rect){70, 60, 40, 9}), true));
}

static void shared(struct stage *stage, pel_node *node) {
    OK(pel_node_set_shared_backdrop(pel_node_parent(node), true));
    add_glass(stage, (pel_rect){90, 60, 90, 70}, PEL_PRESET_CHROME);
}

static void stacked(struct stage *stage, pel_node *node) {
    (void)node;
    add_glass(stage, (pel_rect){90, 60, 90, 70}, PEL_PRESET_CHROME);
}

static void unsnapped(struct stage *stage, pel_node *node) {
    (void)stage;
    OK(pel_node_set_snap(node, false));
    move_to(node, place.x + 0.5F, place.y + 0.25F);
}

static void faded(struct stage *stage, pel_node *node) {
    (void)stage;
    OK(pel_node_set_opacity(node, 0.5F));
}

static void shadow(struct stage *stage, pel_node *node) {
    (void)stage;
    OK(pel_node_set_shadow(node, 6, (pel_point){3, 7}, SHADE));
}

static void spread(struct stage *stage, pel_node *node) {
    shadow(stage, node);
    OK(pel_node_set_shadow_spread(node, 7));
}

static void border(struct stage *stage, pel_node *node) {
    (void)stage;
    OK(pel_node_set_border(node, 3.5F, SHADE));
}

static void cropped(struct stage *stage, pel_node *node) {
    (void)stage;
    OK(pel_node_set_crop(node, (pel_rect){10.5F, 7, 60, 50.25F}));
}

static void turned(struct stage *stage, pel_node *node) {
    (void)stage;
    OK(pel_node_set_transform(node, PEL_TRANSFORM_FLIPPED_90));
}

static void shrunk(struct stage *stage, pel_node *node) {
    (void)stage;
    OK(pel_node_set_rect(node, (pel_rect){30, 30, 31, 27}));
}

static void nearest(struct stage *stage, pel_node *node) {
    (void)stage;
    OK(pel_node_set_crop(node, (pel_rect){0, 0, 35, 24}));
    OK(pel_node_set_filter(node, PEL_FILTER_NEAREST));
}

static void tinted(struct stage *stage, pel_node *node) {
    (void)node;
    OK(pel_style_set_color(stage->style, PEL_STYLE_TINT, SHADE));
}

static void pressed(struct stage *stage, pel_node *node) {
    (void)stage;
    OK(pel_node_set_press(node, (pel_point){50, 40}, 1));
}

static void forming(struct stage *stage, pel_node *node) {
    (void)stage;
    OK(pel_node_set_materialize(node, 0.4F));
}

static void linear(struct stage *stage, pel_node *node) {
    (void)stage;
    OK(pel_node_set_progression(node, PEL_PROGRESSION_LINEAR, (pel_point){0, 0},
                                (pel_point){0.2F, 1}));
}

static void radial(struct stage *stage, pel_node *node) {
    (void)stage;
    OK(pel_node_set_progression(node, PEL_PROGRESSION_RADIAL, (pel_point){0.5F, 0.5F},
                                (pel_point){1, 1}));
}

static void no_effects(struct stage *stage, pel_node *node) {
    (void)node;
    OK(pel_node_set_theme(stage->parent, PEL_THEME_EFFECTS, false));
}

#define SHAPED(function, type) {#type " " #function, PEL_NODE_##type, .apply = (function)}
#define KEY(type, key, value)                                                                      \
    {                                                                                              \
        #type " " #key " " #value, PEL_NODE_##type, .number = { PEL_STYLE_##key, value }           \
    }
#define KEY_AFTER(first, first_value, key, value)                                                  \
    {                                                                                              \
        "GLASS " #key, PEL_NODE_GLASS, .before = {PEL_STYLE_##first, first_value}, .number = {     \
            PEL_STYLE_##key,                                                                       \
            value                                                                                  \
        }                                                                                          \
    }

static const struct term terms[] = {
    SHAPED(gradient, RECT),
    SHAPED(radii, RECT),
    SHAPED(squircle, RECT),
    SHAPED(path, RECT),
    SHAPED(stroked, RECT),
    SHAPED(even_odd, RECT),
    SHAPED(mask, RECT),
    SHAPED(unsnapped, RECT),
    SHAPED(faded, RECT),
    SHAPED(shadow, RECT),
    SHAPED(spread, RECT),
    SHAPED(border, RECT),
    SHAPED(cropped, IMAGE),
    SHAPED(turned, IMAGE),
    SHAPED(shrunk, IMAGE),
    SHAPED(nearest, IMAGE),
    SHAPED(unsnapped, IMAGE),
    SHAPED(faded, GROUP),
    SHAPED(path, GROUP),
    SHAPED(stroked, GROUP),
    SHAPED(border, GROUP),
    KEY(BLUR, BLUR, 0.7F),
    KEY(BLUR, BLUR, 14),
    KEY(BLUR, SATURATION, 2),
    KEY(BLUR, NOISE, 0.3F),
    KEY(BLUR, CONTRAST, 1.6F),
    SHAPED(contained, BLUR),
    SHAPED(tinted, BLUR),
    SHAPED(linear, BLUR),
    SHAPED(radial, BLUR),
    KEY(GLASS, BLUR, 6),
    KEY(GLASS, SCATTER, 12),
    KEY(GLASS, PROFILE, PEL_PROFILE_SNELL),
    KEY(GLASS, BAND, 40),
    KEY(GLASS, DEPTH, 30),
    KEY(GLASS, DISPERSION, 0.4F),
    KEY(GLASS, MIRROR, 0.8F),
    KEY(GLASS, ZOOM, 1.5F),
    KEY(GLASS, SATURATION, 2),
    KEY(GLASS, LIFT, 0.2F),
    KEY(GLASS, SPECULAR, 1),
    KEY(GLASS, FRESNEL, 2),
    KEY(GLASS, CONTOUR, 1),
    KEY(GLASS, NOISE, 0.3F),
    KEY(GLASS, CONTRAST, 0.5F),
    KEY_AFTER(SPECULAR, 1, EDGE, 0.8F),
    KEY_AFTER(FINE_SHARE, 0.2F, WIDE, 10),
    KEY_AFTER(WIDE, 10, HIGH_PASS, 1),
    KEY_AFTER(PROFILE, PEL_PROFILE_SNELL, IOR, 1.05F),
    KEY_AFTER(SPECULAR, 1, BEVEL, 5),
    KEY_AFTER(SPECULAR, 1, SPECULAR_POWER, 0.5F),
    KEY_AFTER(SPECULAR, 1, COUNTER_LIGHT, 0),
    KEY_AFTER(SPECULAR, 1, LIGHT_ANGLE, 70),
    {"GLASS SHADOW_INSIDE", PEL_NODE_GLASS, shadow, .number = {PEL_STYLE_SHADOW_INSIDE, 1}},
    SHAPED(tinted, GLASS),
    SHAPED(squircle, GLASS),
    SHAPED(path, GLASS),
    SHAPED(stroked, GLASS),
    SHAPED(mask, GLASS),
    SHAPED(merge, GLASS),
    SHAPED(merge_styles, GLASS),
    SHAPED(contained, GLASS),
    SHAPED(adapting, GLASS),
    SHAPED(shared, GLASS),
    SHAPED(stacked, GLASS),
    SHAPED(pressed, GLASS),
    SHAPED(forming, GLASS),
    SHAPED(border, GLASS),
    SHAPED(faded, GLASS),
    SHAPED(no_effects, GLASS),
};

static pel_node *add_subject(struct stage *stage, pel_node_type type) {
    struct layout translucent = {.format = PEL_FORMAT_ARGB8888};
    pel_node *node = NULL;
    if (type == PEL_NODE_RECT) {
        node = add_rect(stage, place, RED);
    } else if (type == PEL_NODE_IMAGE) {
        node = add_image(stage, place, new_picture(stage, 150, 130, translucent));
    } else if (type == PEL_NODE_BLUR) {
        node = add_blur(stage, place, 5);
    } else if (type == PEL_NODE_GLASS) {
        node = add_glass(stage, place, PEL_PRESET_NONE);
        OK(pel_style_set_number(stage->style, PEL_STYLE_BLUR, 1.5F));
        OK(pel_style_set_number(stage->style, PEL_STYLE_BAND, 20));
        OK(pel_style_set_number(stage->style, PEL_STYLE_DEPTH, 14));
    } else {
        stage->parent = node = add_node(stage, PEL_NODE_GROUP, place);
        OK(pel_node_set_clip(node, true));
        add_rect(stage, (pel_rect){-9, -9, 100, 80}, RED);
        add_rect(stage, (pel_rect){50, 30, 110, 80}, WHITE);
    }
    OK(pel_node_set_radius(node, 36));
    return node;
}

/* The part of the screen around the subject, with the group that holds it at `x`. */
static struct surface *draw_at(struct stage *stage, pel_node *group, int x, bool on_gles) {
    pel_renderer_options options = {.width = x + WIDTH + MARGIN, .height = HEIGHT};
    move_to(group, (float)x, 0);
    struct surface *whole = (on_gles ? draw_on_gles : draw_on_cpu)(stage->scene, options);
    struct surface *part = keep(stage, surface_create(WIDTH, HEIGHT, whole->layout));
    surface_copy(part, 0, 0, whole, (pel_box){x, 0, x + WIDTH, HEIGHT});
    surface_destroy(whole);
    return part;
}

static void check_next_term(struct stage *stage) {
    static const struct term *next = terms;
    const struct term *term = next++;
    pel_node *group = stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){0});
    add_image(stage, (pel_rect){-MARGIN, 0, WIDTH + 2 * MARGIN, HEIGHT},
              new_picture(stage, WIDTH + 2 * MARGIN, HEIGHT, (struct layout){0}));
    stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){0});
    pel_node *node = add_subject(stage, term->type);
    if (term->before.key) {
        OK(pel_style_set_number(stage->style, term->before.key, term->before.value));
    }
    const struct surface *without = draw_at(stage, group, MARGIN, false);
    if (term->apply) {
        term->apply(stage, node);
    }
    if (term->number.key) {
        OK(pel_style_set_number(stage->style, term->number.key, term->number.value));
    }
    const struct surface *wanted = draw_at(stage, group, MARGIN, false);
    const struct surface *near = draw_at(stage, group, MARGIN, true);
    const struct surface *far = draw_at(stage, group, FAR_X, true);
    EXPECT_WITHIN(psnr_within(without, wanted, SCREEN_BOX), 0, greatest_psnr_without);
    expect_psnr(near, wanted, SCREEN_BOX, least_psnr);
    expect_psnr(far, near, SCREEN_BOX, least_psnr_between_places);
}

static int count_coloured(const struct surface *picture) {
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t pixel = surface_get(picture, i % WIDTH, i / WIDTH);
        count += abs(channel(pixel, 0) - channel(pixel, 2)) > 1;
    }
    return count;
}

/* The end of the fringe is too faint for a PSNR, but over black and white it is the only colour. */
static void the_fringe_ends_at_the_same_depth(struct stage *stage) {
    struct surface *checks = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        surface_set(checks, i % WIDTH, i / WIDTH, (i % WIDTH + i / WIDTH) % 2 ? ~0U : 0xff000000);
    }
    add_image(stage, (pel_rect){0, 0, WIDTH, HEIGHT}, checks);
    add_glass(stage, place, PEL_PRESET_NONE);
    OK(pel_style_set_number(stage->style, PEL_STYLE_BAND, 46));
    OK(pel_style_set_number(stage->style, PEL_STYLE_DEPTH, 4));
    OK(pel_style_set_number(stage->style, PEL_STYLE_DISPERSION, 0.1F));
    const pel_renderer_options options = {0};
    int on_cpu = count_coloured(keep(stage, draw_on_cpu(stage->scene, options)));
    int on_gles = count_coloured(keep(stage, draw_on_gles(stage->scene, options)));
    EXPECT_AT_LEAST(on_cpu, 1000);
    EXPECT_WITHIN(on_gles, 0.85 * on_cpu, 1.15 * on_cpu);
}

int main(void) {
    struct test tests[COUNT_OF(terms) + 1] = {[COUNT_OF(terms)] =
                                                  TEST(the_fringe_ends_at_the_same_depth)};
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        tests[i] = (struct test){terms[i].name, check_next_term};
    }
    return device_run(tests, COUNT_OF(tests));
}
