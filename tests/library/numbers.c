/* Degenerate numbers in every field: an error that changes nothing, or a frame that is right. */
#include <float.h>
#include <stdio.h>

#include "support/stage.h"

enum {
    MAX_FIELDS = 8,
    /* A length may not be negative. Any other field takes all finite numbers. */
    FIRST_IS_LENGTH = 0x1,
    FOUR_LENGTHS = 0xf
};

static const float extremes[] = {0,     -0.0F, -1,      1e-42F,   1e-6F, 3000,     5e6F,
                                 -5e6F, 3e9F,  FLT_MAX, -FLT_MAX, NAN,   INFINITY, -INFINITY};

struct setter {
    const char *name;
    pel_status (*set)(pel_node *node, const float *v);
    int count;
    float usual[MAX_FIELDS];
    unsigned lengths;
};

static pel_color color_from(const float *v) {
    return (pel_color){v[0], v[1], v[2], v[3]};
}

static pel_status set_rect(pel_node *node, const float *v) {
    return pel_node_set_rect(node, (pel_rect){v[0], v[1], v[2], v[3]});
}

static pel_status set_radii(pel_node *node, const float *v) {
    return pel_node_set_radii(node, v[0], v[1], v[2], v[3]);
}

static pel_status set_radius(pel_node *node, const float *v) {
    return pel_node_set_radius(node, v[0]);
}

static pel_status set_opacity(pel_node *node, const float *v) {
    return pel_node_set_opacity(node, v[0]);
}

static pel_status set_shadow(pel_node *node, const float *v) {
    return pel_node_set_shadow(node, v[0], (pel_point){v[1], v[2]}, color_from(v + 3));
}

static pel_status set_border(pel_node *node, const float *v) {
    return pel_node_set_border(node, v[0], color_from(v + 1));
}

static pel_status set_scale(pel_node *node, const float *v) {
    return pel_node_set_scale(node, v[0]);
}

static pel_status set_color(pel_node *node, const float *v) {
    return pel_node_set_color(node, color_from(v));
}

static pel_status set_gradient(pel_node *node, const float *v) {
    const pel_color colors[] = {RED, color_from(v + 4)};
    return pel_node_set_gradient(node, (pel_point){v[0], v[1]}, (pel_point){v[2], v[3]}, NULL,
                                 colors, 2);
}

static pel_status set_crop(pel_node *node, const float *v) {
    return pel_node_set_crop(node, (pel_rect){v[0], v[1], v[2], v[3]});
}

static pel_status set_merge(pel_node *node, const float *v) {
    return pel_node_set_merge(node, v[0]);
}

static pel_status set_press(pel_node *node, const float *v) {
    return pel_node_set_press(node, (pel_point){v[0], v[1]}, v[2]);
}

static pel_status set_materialize(pel_node *node, const float *v) {
    return pel_node_set_materialize(node, v[0]);
}

static pel_status set_spread(pel_node *node, const float *v) {
    return pel_node_set_shadow_spread(node, v[0]);
}

static pel_status set_linear(pel_node *node, const float *v) {
    return pel_node_set_progression(node, PEL_PROGRESSION_LINEAR, (pel_point){v[0], v[1]},
                                    (pel_point){v[2], v[3]});
}

static pel_status set_radial(pel_node *node, const float *v) {
    return pel_node_set_progression(node, PEL_PROGRESSION_RADIAL, (pel_point){v[0], v[1]},
                                    (pel_point){v[2], v[3]});
}

/* A small output, since there are thousands of frames. */
static struct sampler prepare(struct stage *stage) {
    struct sampler sampler = add_sampler(stage);
    use_view(stage, (struct view_setup){.options = {.width = 64, .height = 48, .scale = 0.34F}});
    return sampler;
}

static void expect_outcome(struct stage *stage, pel_status status, bool valid) {
    FAILS(valid ? PEL_OK : PEL_ERROR_NUMBER, status);
    if (valid) {
        expect_cold(stage);
        pel_scene_node_at(stage->scene, (pel_point){70, 60}, &(pel_point){0, 0});
    } else {
        EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NEVER);
    }
}

static void sweep(struct stage *stage, pel_node *node, const char *kind,
                  const struct setter *setter) {
    OK(setter->set(node, setter->usual));
    struct surface *usual = snapshot(stage);
    for (int field = 0; field < setter->count; field++) {
        for (size_t i = 0; i < COUNT_OF(extremes); i++) {
            struct setter changed = *setter;
            float value = changed.usual[field] = extremes[i];
            check_context("%s of %s, field %d is %g", setter->name, kind, field, value);
            bool valid = isfinite(value) && (value >= 0 || !(setter->lengths >> field & 1));
            expect_outcome(stage, setter->set(node, changed.usual), valid);
            OK(setter->set(node, setter->usual));
            surface_expect_same(draw(stage), usual, "the next frame");
        }
    }
}

static const struct setter common_setters[] = {
    {"rect", set_rect, 4, {12, 15, 110, 80}, 0},
    {"radii", set_radii, 4, {5, 10, 15, 20}, FOUR_LENGTHS},
    {"radius", set_radius, 1, {14}, FIRST_IS_LENGTH},
    {"opacity", set_opacity, 1, {0.9F}, 0},
    {"shadow", set_shadow, 7, {4, 2, 3, 0, 0, 0, 0.5F}, FIRST_IS_LENGTH},
    {"border", set_border, 5, {2, 1, 1, 1, 0.5F}, FIRST_IS_LENGTH}};

static void sweep_common(struct stage *stage, pel_node *node, const char *kind) {
    for (size_t i = 0; i < COUNT_OF(common_setters); i++) {
        sweep(stage, node, kind, &common_setters[i]);
    }
    OK(pel_node_set_snap(node, false));
    sweep(stage, node, kind, &common_setters[0]);
}

static void in_what_every_node_has(struct stage *stage) {
    static const char *const kinds[] = {"root", "group", "rect", "image", "blur", "glass"};
    struct sampler sampler = prepare(stage);
    pel_node *nodes[] = {stage->root,   sampler.group, sampler.rect,
                         sampler.image, sampler.blur,  sampler.glass};
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        sweep_common(stage, nodes[i], kinds[i]);
    }
}

static void in_what_panes_have(struct stage *stage) {
    const struct setter materialize = {"materialize", set_materialize, 1, {0.8F}, 0};
    struct sampler sampler = prepare(stage);
    sweep(stage, sampler.glass, "glass",
          &(struct setter){"press", set_press, 3, {30, 20, 0.7F}, 0});
    sweep(stage, sampler.glass, "glass", &materialize);
    sweep(stage, sampler.glass, "glass", &(struct setter){"spread", set_spread, 1, {3}, 0});
    sweep(stage, sampler.blur, "blur", &(struct setter){"radial", set_radial, 4, {0, 0, 0, 1}, 0});
    sweep(stage, sampler.blur, "blur", &(struct setter){"linear", set_linear, 4, {0, 0, 0, 1}, 0});
    sweep(stage, sampler.blur, "blur", &materialize);
    sweep(stage, sampler.blur, "progressive blur", &common_setters[0]);
    sweep(stage, sampler.glass, "pressed glass", &common_setters[0]);
}

static void in_squircles_and_merges(struct stage *stage) {
    struct sampler sampler = prepare(stage);
    OK(pel_style_set_preset(stage->style, PEL_PRESET_THICK));
    OK(pel_node_set_corner_power(sampler.glass, 5));
    sweep_common(stage, sampler.glass, "squircle");
    add_glass(stage, (pel_rect){100, 60, 60, 60}, PEL_PRESET_CLEAR);
    sweep(stage, stage->root, "root",
          &(struct setter){"merge", set_merge, 1, {20}, FIRST_IS_LENGTH});
    sweep_common(stage, sampler.glass, "merged glass");
}

static void in_nodes_with_a_path_or_a_mask(struct stage *stage) {
    struct sampler sampler = prepare(stage);
    with_path(stage, sampler.glass, "M0 0C90 0 200 60 60 70");
    sweep_common(stage, sampler.glass, "glass with a path");
    OK(pel_node_set_mask(sampler.rect, stage->image));
    sweep(stage, sampler.rect, "rect with a mask", &common_setters[0]);
}

static void in_paths_powers_and_fractions(struct stage *stage) {
    const pel_point usual = {60, 50};
    struct sampler sampler = prepare(stage);
    with_path(stage, sampler.glass, "");
    for (size_t i = 0; i < 2 * COUNT_OF(extremes); i++) {
        float value = extremes[i / 2];
        pel_point point = i % 2 ? (pel_point){value, 30} : (pel_point){30, value};
        check_context("%g, %g", point.x, point.y);
        expect_outcome(stage, pel_path_set_svg(stage->path, "M9 9H99V40", NULL), true);
        expect_outcome(stage, pel_node_set_path(sampler.glass, stage->path, point),
                       isfinite(value) && value > 0);
        expect_outcome(stage, pel_node_set_path(sampler.glass, stage->path, (pel_point){0, 0}),
                       true);
        expect_outcome(stage, pel_path_line_to(stage->path, point), isfinite(value));
        expect_outcome(stage, pel_path_quadratic_to(stage->path, point, usual), isfinite(value));
        expect_outcome(stage, pel_path_move_to(stage->path, point), isfinite(value));
        expect_outcome(stage, pel_path_cubic_to(stage->path, usual, point, usual), isfinite(value));
        expect_outcome(stage, pel_path_arc(stage->path, point, 20, value, 90), isfinite(value));
        expect_outcome(stage, pel_path_arc(stage->path, usual, value, 0, value),
                       isfinite(value) && value >= 0);
        expect_outcome(stage, pel_node_set_stroke(sampler.glass, value),
                       isfinite(value) && value >= 0);
        expect_outcome(stage, pel_node_set_stroke(sampler.glass, i % 2 ? 0 : 5), true);
        expect_outcome(stage, pel_node_set_corner_power(sampler.rect, value),
                       value >= 2 && value <= 16);
        bool fraction = value > 0 && value <= 1;
        expect_outcome(stage, pel_node_set_sampling(sampler.blur, PEL_SAMPLING_FIXED, value),
                       fraction);
        FAILS(fraction ? PEL_OK : PEL_ERROR_NUMBER,
              pel_renderer_set_sampling(stage->view.renderer, PEL_SAMPLING_FIXED, value));
        OK(pel_renderer_set_sampling(stage->view.renderer, PEL_SAMPLING_INHERIT, value));
    }
}

static void in_arcs(struct stage *stage) {
    with_path(stage, prepare(stage).glass, "");
    for (size_t i = 0; i < 5 * COUNT_OF(extremes); i++) {
        float numbers[5] = {40, 30, 20, 90, 40};
        char svg[160];
        numbers[i % 5] = extremes[i / 5];
        snprintf(svg, sizeof svg, "M30 30A%g %g %g 1 0 %g %g", numbers[0], numbers[1], numbers[2],
                 numbers[3], numbers[4]);
        check_context("%s", svg);
        FAILS(isfinite(extremes[i / 5]) ? PEL_OK : PEL_ERROR_SYNTAX,
              pel_path_set_svg(stage->path, svg, NULL));
        expect_cold(stage);
    }
}

static void in_what_one_type_has(struct stage *stage) {
    struct sampler sampler = prepare(stage);
    sweep(stage, sampler.rect, "rect", &(struct setter){"color", set_color, 4, {1, 0, 1, 1}, 0});
    sweep(stage, sampler.rect, "rect",
          &(struct setter){"gradient", set_gradient, 8, {0, 0, 1, 0, 0, 1, 0, 1}, 0});
    for (pel_fit fit = PEL_FIT_FILL; fit <= PEL_FIT_CONTAIN; fit++) {
        OK(pel_node_set_fit(sampler.image, fit));
        sweep(stage, sampler.image, "image",
              &(struct setter){"crop", set_crop, 4, {5, 5, 90, 70}, 0});
    }
    const struct setter scale = {"scale", set_scale, 1, {1}, FIRST_IS_LENGTH};
    sweep(stage, sampler.group, "group", &scale);
    sweep(stage, stage->root, "root", &scale);
}

static void in_the_scales_of_nested_groups(struct stage *stage) {
    pel_node *groups[12];
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        stage->parent = groups[i] = add_node(stage, PEL_NODE_GROUP, (pel_rect){1, -1, 0, 0});
    }
    prepare(stage);
    struct surface *usual = snapshot(stage);
    for (size_t i = 0; i < COUNT_OF(extremes); i++) {
        check_context("scale %g", extremes[i]);
        for (size_t j = 0; j < COUNT_OF(groups) && extremes[i] >= 0 && isfinite(extremes[i]); j++) {
            expect_outcome(stage, pel_node_set_scale(groups[j], extremes[i]), true);
        }
    }
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        OK(pel_node_set_scale(groups[i], 1));
    }
    surface_expect_same(draw(stage), usual, "the next frame");
}

static void sweep_key(struct stage *stage, pel_style_key key) {
    float range[2] = {0};
    OK(pel_style_key_range(key, &range[0], &range[1]));
    bool whole = key == PEL_STYLE_HIGH_PASS || key == PEL_STYLE_PROFILE;
    struct surface *usual = snapshot(stage);
    for (size_t i = 0; i < 2 + COUNT_OF(extremes); i++) {
        float value = i < 2 ? range[i] : extremes[i - 2];
        check_context("key %d is %g", key, value);
        bool valid = value >= range[0] && value <= range[1] && (!whole || value == floorf(value));
        expect_outcome(stage, pel_style_set_number(stage->style, key, value), valid);
        OK(pel_style_unset(stage->style, key));
        surface_expect_same(draw(stage), usual, "the next frame");
    }
}

static void in_every_key_of_a_style(struct stage *stage) {
    struct sampler sampler = prepare(stage);
    OK(pel_node_set_style(sampler.blur, stage->style));
    for (pel_style_key key = PEL_STYLE_BLUR; pel_style_key_name(key); key++) {
        for (int i = 0; i < 2 && key != PEL_STYLE_TINT; i++) {
            OK(pel_style_set_preset(stage->style, i ? PEL_PRESET_THICK : PEL_PRESET_REGULAR));
            sweep_key(stage, key);
        }
    }
}

static void in_the_tint_the_background_stops_and_the_output(struct stage *stage) {
    struct sampler sampler = prepare(stage);
    draw(stage);
    for (size_t i = 0; i < COUNT_OF(extremes); i++) {
        float value = extremes[i];
        check_context("%g", value);
        const pel_color colors[] = {{value, 0, 1, 0.5F}, {0, 1, 1, value}};
        for (int j = 0; j < 2; j++) {
            expect_outcome(stage, pel_scene_set_background(stage->scene, colors[j]),
                           isfinite(value));
            expect_outcome(stage, pel_style_set_color(stage->style, PEL_STYLE_TINT, colors[j]),
                           isfinite(value));
        }
        pel_point point = {0, 0};
        expect_outcome(stage,
                       pel_node_set_gradient(sampler.rect, point, point, (float[]){0, value},
                                             (pel_color[]){RED, WHITE}, 2),
                       value >= 0 && value <= 1);
        pel_status status = pel_renderer_set_output(stage->view.renderer, 64, 48, value, 0);
        stage->view.setup.options.scale =
            status == PEL_OK ? value : stage->view.setup.options.scale;
        expect_outcome(stage, status, isfinite(value) && value >= 0);
    }
}

static void in_boxes(struct stage *stage) {
    static const pel_box boxes[] = {{INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX},
                                    {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN},
                                    {9, 9, 9, 9},
                                    {-50, -50, -1, -1},
                                    {40, 0, 10, INT32_MAX}};
    add_wallpaper(stage);
    pel_image *opaque = stage->image;
    prepare(stage);
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        expect_outcome(stage, pel_image_damage(stage->image, boxes + i, COUNT_OF(boxes) - i), true);
        expect_outcome(stage, pel_image_set_opaque(opaque, boxes + i, COUNT_OF(boxes) - i), true);
    }
}

static void empty_nodes_draw_nothing(struct stage *stage) {
    static const pel_rect rects[] = {{9, 9, 0, 50}, {90, 90, -50, -50}, {9, 9, 50, -1}};
    struct sampler sampler = add_sampler(stage);
    pel_node *nodes[] = {sampler.rect, sampler.image, sampler.blur, sampler.glass, sampler.group};
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        OK(pel_node_set_visible(nodes[i], false));
        struct surface *without = snapshot(stage);
        OK(pel_node_set_visible(nodes[i], true));
        for (size_t j = 0; j < COUNT_OF(rects); j++) {
            OK(pel_node_set_rect(nodes[i], rects[j]));
            surface_expect_same(draw(stage), without, "with an empty node");
        }
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(in_what_every_node_has),
        TEST(in_what_one_type_has),
        TEST(in_what_panes_have),
        TEST(in_squircles_and_merges),
        TEST(in_nodes_with_a_path_or_a_mask),
        TEST(in_paths_powers_and_fractions),
        TEST(in_arcs),
        TEST(in_the_scales_of_nested_groups),
        TEST(in_every_key_of_a_style),
        TEST(in_the_tint_the_background_stops_and_the_output),
        TEST(in_boxes),
        TEST(empty_nodes_draw_nothing),
    };
    return stage_run(tests, COUNT_OF(tests));
}
