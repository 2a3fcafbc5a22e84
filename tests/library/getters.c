/* What is set on a node can be read back. */
#include <string.h>

#include "support/stage.h"

#define EXPECT_BYTES(type, value, wanted)                                                          \
    do {                                                                                           \
        const type found = (value);                                                                \
        const type expected = (wanted);                                                            \
        EXPECT_THAT(same_numbers(&found, &expected, sizeof found), "%s is not %s", #value,         \
                    #wanted);                                                                      \
    } while (0)

/* Checks a property's first value, sets it, and checks that it reads so. */
#define ROUND_TRIP(type, node, name, first, given)                                                 \
    do {                                                                                           \
        EXPECT_BYTES(type, pel_node_##name(node), first);                                          \
        OK(pel_node_set_##name(node, given));                                                      \
        EXPECT_BYTES(type, pel_node_##name(node), given);                                          \
    } while (0)

static bool same_numbers(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static pel_node *new_node(struct stage *stage, pel_node_type type) {
    pel_node *node = NULL;
    OK(pel_node_create(stage->root, type, &node));
    return node;
}

static void flags_and_outlines_are_read_back(struct stage *stage) {
    pel_node *node = new_node(stage, PEL_NODE_RECT);
    ROUND_TRIP(pel_rect, node, rect, PEL_RECT(0, 0, 0, 0), PEL_RECT(1, 2, 3, 4));
    ROUND_TRIP(bool, node, snap, true, false);
    ROUND_TRIP(float, node, opacity, 1, 0.25F);
    ROUND_TRIP(bool, node, visible, true, false);
    ROUND_TRIP(bool, node, hittable, true, false);
    ROUND_TRIP(bool, node, moving, false, true);
    ROUND_TRIP(float, node, radius, 0, 7);
    ROUND_TRIP(float, node, corner_power, 2, 4);
    ROUND_TRIP(float, node, stroke, 0, 3);
    ROUND_TRIP(pel_fill_rule, node, fill_rule, PEL_FILL_NONZERO, PEL_FILL_EVENODD);
    float radii[4];
    OK(pel_node_set_radii(node, 1, 2, 3, 4));
    pel_node_radii(node, radii);
    EXPECT(same_numbers(radii, (float[]){1, 2, 3, 4}, sizeof radii));
    OK(pel_node_set_opacity(node, 9));
    EXPECT_EQUAL(pel_node_opacity(node), 1);
}

static void shadows_and_borders_are_read_back(struct stage *stage) {
    pel_node *node = new_node(stage, PEL_NODE_RECT);
    ROUND_TRIP(float, node, shadow_spread, 0, -2);
    OK(pel_node_set_shadow(node, 5, PEL_POINT(6, 7), PEL_COLOR(0.5, 2, -1, 0.25)));
    OK(pel_node_set_border(node, 8, RED));
    EXPECT_EQUAL(pel_node_shadow_sigma(node), 5);
    EXPECT_BYTES(pel_point, pel_node_shadow_offset(node), PEL_POINT(6, 7));
    EXPECT_BYTES(pel_color, pel_node_shadow_color(node), PEL_COLOR(0.5, 1, 0, 0.25));
    EXPECT_EQUAL(pel_node_border_width(node), 8);
    EXPECT_BYTES(pel_color, pel_node_border_color(node), RED);
}

static void poses_are_read_back(struct stage *stage) {
    pel_node *node = new_node(stage, PEL_NODE_RECT);
    ROUND_TRIP(float, node, rotate, 0, 30);
    ROUND_TRIP(pel_point, node, tilt, PEL_POINT(0, 0), PEL_POINT(10, 20));
    ROUND_TRIP(float, node, perspective, 1000, 500);
    ROUND_TRIP(pel_point, node, origin, PEL_POINT(0.5, 0.5), PEL_POINT(0, 1));
    ROUND_TRIP(float, node, content_blur, 0, 6);
    const float given[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    float matrix[9];
    pel_node_matrix(node, matrix);
    EXPECT(same_numbers(matrix, (float[]){1, 0, 0, 0, 1, 0, 0, 0, 1}, sizeof matrix));
    OK(pel_node_set_matrix(node, given));
    pel_node_matrix(node, matrix);
    EXPECT(same_numbers(matrix, given, sizeof matrix));
}

static void groups_and_images_are_read_back(struct stage *stage) {
    pel_node *group = new_node(stage, PEL_NODE_GROUP);
    ROUND_TRIP(bool, group, clip, false, true);
    ROUND_TRIP(float, group, scale, 1, 2);
    ROUND_TRIP(bool, group, shared_backdrop, false, true);
    ROUND_TRIP(float, group, merge, 0, 12);
    pel_node *image = new_node(stage, PEL_NODE_IMAGE);
    ROUND_TRIP(pel_rect, image, crop, PEL_RECT(0, 0, 0, 0), PEL_RECT(4, 3, 2, 1));
    ROUND_TRIP(pel_transform, image, transform, PEL_TRANSFORM_NORMAL, PEL_TRANSFORM_270);
    ROUND_TRIP(pel_fit, image, fit, PEL_FIT_FILL, PEL_FIT_CONTAIN);
    ROUND_TRIP(pel_filter, image, filter, PEL_FILTER_SMOOTH, PEL_FILTER_NEAREST);
    OK(pel_scene_set_background(stage->scene, RED));
    EXPECT_BYTES(pel_color, pel_scene_background(stage->scene), RED);
}

static void fills_are_read_back(struct stage *stage) {
    pel_node *rect = new_node(stage, PEL_NODE_RECT);
    ROUND_TRIP(pel_color, rect, color, PEL_COLOR(0, 0, 0, 0), RED);
    ROUND_TRIP(bool, rect, auto_color, false, true);
    const pel_color given[3] = {RED, {0, 1, 0, 1}, {0, 0, 1, 0.5F}};
    OK(pel_node_set_gradient(rect, PEL_POINT(1, 2), PEL_POINT(3, 4), NULL, given, 3));
    pel_point ends[2];
    float offsets[3] = {9, 9, 9};
    pel_color colors[2];
    EXPECT_EQUAL(pel_node_gradient(rect, &ends[0], &ends[1], offsets, colors, 2), 3);
    EXPECT(same_numbers(ends, (float[]){1, 2, 3, 4}, sizeof ends));
    EXPECT(same_numbers(offsets, (float[]){0, 0.5F, 9}, sizeof offsets));
    EXPECT(same_numbers(colors, given, sizeof colors));
    EXPECT_EQUAL(pel_node_gradient(rect, NULL, NULL, NULL, NULL, 3), 3);
    OK(pel_node_set_color(rect, RED));
    EXPECT_EQUAL(pel_node_gradient(rect, NULL, NULL, offsets, colors, 2), 0);
}

static void panes_are_read_back(struct stage *stage) {
    pel_node *glass = new_node(stage, PEL_NODE_GLASS);
    ROUND_TRIP(float, glass, materialize, 1, 0.5F);
    ROUND_TRIP(bool, glass, contained, false, true);
    OK(pel_node_set_press(glass, PEL_POINT(3, 4), 0.75F));
    EXPECT_EQUAL(pel_node_press(glass), 0.75);
    EXPECT_BYTES(pel_point, pel_node_press_point(glass), PEL_POINT(3, 4));

    float fraction = 0;
    OK(pel_node_set_sampling(stage->root, PEL_SAMPLING_FIXED, 0.5F));
    EXPECT(pel_node_sampling(stage->root, &fraction) == PEL_SAMPLING_FIXED && fraction == 0.5F);
    EXPECT(pel_node_sampling(glass, NULL) == PEL_SAMPLING_INHERIT);

    pel_node *blur = new_node(stage, PEL_NODE_BLUR);
    pel_point ends[2];
    EXPECT(pel_node_progression(blur, NULL, NULL) == PEL_PROGRESSION_NONE);
    OK(pel_node_set_progression(blur, PEL_PROGRESSION_RADIAL, PEL_POINT(1, 2), PEL_POINT(3, 4)));
    EXPECT(pel_node_progression(blur, &ends[0], &ends[1]) == PEL_PROGRESSION_RADIAL);
    EXPECT(same_numbers(ends, (float[]){1, 2, 3, 4}, sizeof ends));
}

static void what_a_node_uses_outlives_its_handle(struct stage *stage) {
    pel_node *image = new_node(stage, PEL_NODE_IMAGE);
    pel_node *glass = new_node(stage, PEL_NODE_GLASS);
    OK(pel_image_create(stage->scene, NULL, &stage->image));
    OK(pel_style_create(stage->scene, PEL_PRESET_NONE, &stage->style));
    OK(pel_path_create(stage->scene, &stage->path));
    OK(pel_node_set_image(image, stage->image));
    OK(pel_node_set_style(glass, stage->style));
    OK(pel_node_set_mask(glass, stage->image));
    OK(pel_node_set_path(glass, stage->path, PEL_POINT(24, 12)));
    EXPECT(pel_node_image(image) == stage->image && !pel_node_image(glass));
    EXPECT(pel_node_style(glass) == stage->style && !pel_node_style(image));
    EXPECT(pel_node_mask(glass) == stage->image && !pel_node_mask(image));
    EXPECT(pel_node_path(glass) == stage->path && !pel_node_path(image));
    EXPECT_BYTES(pel_point, pel_node_path_box(glass), PEL_POINT(24, 12));
    pel_style_destroy(stage->style);
    OK(pel_style_set_number(pel_node_style(glass), PEL_STYLE_BLUR, 3));
}

static void null_reads_as_zero(struct stage *stage) {
    (void)stage;
    float matrix[9] = {1};
    pel_node_matrix(NULL, matrix);
    EXPECT(matrix[0] == 0 && pel_node_scale(NULL) == 0 && !pel_node_visible(NULL));
    EXPECT(!pel_node_image(NULL) && !pel_node_style(NULL) && !pel_node_path(NULL));
    EXPECT(pel_node_gradient(NULL, NULL, NULL, matrix, NULL, 9) == 0);
    EXPECT(pel_scene_background(NULL).a == 0);
}

int main(void) {
    static const struct test tests[] = {
        TEST(flags_and_outlines_are_read_back),
        TEST(shadows_and_borders_are_read_back),
        TEST(poses_are_read_back),
        TEST(groups_and_images_are_read_back),
        TEST(fills_are_read_back),
        TEST(panes_are_read_back),
        TEST(what_a_node_uses_outlives_its_handle),
        TEST(null_reads_as_zero),
    };
    return stage_run(tests, COUNT_OF(tests));
}
