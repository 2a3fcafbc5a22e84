/* Bad input gets a status that names the cause, and changes nothing. */
#include <stdio.h>
#include <string.h>

#include "support/stage.h"

#define BAD_ARGUMENT(call) FAILS(PEL_ERROR_ARGUMENT, call)

static const pel_point origin = {0, 0};

/* No enumeration has this value, or its negative. */
static int unknown = 99;

static void expect_unchanged(struct stage *stage) {
    EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NEVER);
    expect_cold(stage);
    EXPECT_EQUAL(stage->view.stats.damage_px, 0);
}

static void common_edits_fail(pel_status status, pel_node *node) {
    FAILS(status, pel_node_set_rect(node, SCREEN));
    FAILS(status, pel_node_set_snap(node, false));
    FAILS(status, pel_node_set_radius(node, 1));
    FAILS(status, pel_node_set_radii(node, 1, 2, 3, 4));
    FAILS(status, pel_node_set_opacity(node, 0.5F));
    FAILS(status, pel_node_set_visible(node, false));
    FAILS(status, pel_node_set_hittable(node, false));
    FAILS(status, pel_node_set_shadow(node, 1, origin, RED));
    FAILS(status, pel_node_set_shadow_spread(node, 1));
    FAILS(status, pel_node_set_border(node, 1, RED));
    FAILS(status, pel_node_set_corner_power(node, 4));
    FAILS(status, pel_node_set_path(node, NULL, origin));
    FAILS(status, pel_node_set_stroke(node, 1));
    FAILS(status, pel_node_set_fill_rule(node, PEL_FILL_EVENODD));
    FAILS(status, pel_node_set_mask(node, NULL));
    FAILS(status, pel_node_set_moving(node, true));
}

static void typed_edits_fail(pel_status status, struct sampler nodes, pel_node *movable) {
    pel_node *made = NULL;
    FAILS(status, pel_node_create(nodes.group, PEL_NODE_RECT, &made));
    FAILS(status, pel_node_place(movable, nodes.group, NULL));
    FAILS(status, pel_node_set_clip(nodes.group, false));
    FAILS(status, pel_node_set_scale(nodes.group, 2));
    FAILS(status, pel_node_set_shared_backdrop(nodes.group, true));
    FAILS(status, pel_node_set_color(nodes.rect, RED));
    FAILS(status, pel_node_set_gradient(nodes.rect, origin, origin, NULL, &RED, 1));
    FAILS(status, pel_node_set_image(nodes.image, NULL));
    FAILS(status, pel_node_set_crop(nodes.image, (pel_rect){1, 1, 9, 9}));
    FAILS(status, pel_node_set_transform(nodes.image, PEL_TRANSFORM_90));
    FAILS(status, pel_node_set_fit(nodes.image, PEL_FIT_COVER));
    FAILS(status, pel_node_set_filter(nodes.image, PEL_FILTER_NEAREST));
    FAILS(status, pel_node_set_style(nodes.blur, NULL));
    FAILS(status, pel_node_set_merge(nodes.group, 9));
    FAILS(status, pel_node_set_theme(nodes.group, PEL_THEME_DARK, true));
    FAILS(status, pel_node_unset_theme(nodes.group, PEL_THEME_DARK));
    FAILS(status, pel_node_set_sampling(nodes.blur, PEL_SAMPLING_FIXED, 1));
    FAILS(status, pel_node_set_materialize(nodes.blur, 0.5F));
    FAILS(status, pel_node_set_contained(nodes.blur, true));
    FAILS(status, pel_node_set_auto_color(nodes.rect, true));
    FAILS(status, pel_node_set_progression(nodes.blur, PEL_PROGRESSION_RADIAL, origin, origin));
    FAILS(status, pel_node_set_press(nodes.glass, origin, 1));
    EXPECT(!made);
}

static void path_edits_fail(pel_status status, pel_scene *scene, pel_path *path) {
    FAILS(status, pel_path_create(scene, &path));
    FAILS(status, pel_path_clear(path));
    FAILS(status, pel_path_move_to(path, origin));
    FAILS(status, pel_path_line_to(path, origin));
    FAILS(status, pel_path_quadratic_to(path, origin, origin));
    FAILS(status, pel_path_cubic_to(path, origin, origin, origin));
    FAILS(status, pel_path_arc(path, origin, 1, 0, 90));
    FAILS(status, pel_path_set_svg(path, "M0 0", NULL));
}

static void other_edits_fail(pel_status status, pel_scene *scene, pel_image *image,
                             pel_style *style, pel_renderer *renderer) {
    pel_frame *frame = NULL;
    FAILS(status, pel_scene_set_background(scene, RED));
    FAILS(status, pel_image_create(scene, NULL, &image));
    FAILS(status, pel_image_attach(image, NULL, NULL, 0));
    FAILS(status, pel_image_damage(image, NULL, 0));
    FAILS(status, pel_image_set_opaque(image, &SCREEN_BOX, 1));
    FAILS(status, pel_style_create(scene, PEL_PRESET_NONE, &style));
    FAILS(status, pel_style_set_preset(style, PEL_PRESET_LENS));
    FAILS(status, pel_style_set_number(style, PEL_STYLE_BLUR, 9));
    FAILS(status, pel_style_set_color(style, PEL_STYLE_TINT, RED));
    FAILS(status, pel_style_unset(style, PEL_STYLE_BLUR));
    FAILS(status, pel_renderer_set_output(renderer, 9, 9, 1, PEL_TRANSFORM_90));
    FAILS(status, pel_renderer_set_memory_limit(renderer, 1));
    FAILS(status, pel_renderer_trim(renderer));
    FAILS(status, pel_renderer_set_sampling(renderer, PEL_SAMPLING_FIXED, 1));
    FAILS(status, pel_renderer_set_effects(renderer, false));
    FAILS(status, pel_renderer_set_motion_filter(renderer, PEL_FILTER_NEAREST));
    FAILS(status, pel_renderer_set_budget(renderer, 1));
    FAILS(status, pel_renderer_pin_rung(renderer, PEL_RUNG_EFFECTS));
    FAILS(status, pel_renderer_unpin_rung(renderer));
    FAILS(status, pel_frame_begin(renderer, 0, 0, &frame));
}

static void null_handles_are_refused(struct stage *stage) {
    pel_renderer *renderer = NULL;
    common_edits_fail(PEL_ERROR_ARGUMENT, NULL);
    typed_edits_fail(PEL_ERROR_ARGUMENT, (struct sampler){0}, NULL);
    other_edits_fail(PEL_ERROR_ARGUMENT, NULL, NULL, NULL, NULL);
    path_edits_fail(PEL_ERROR_ARGUMENT, NULL, NULL);
    BAD_ARGUMENT(pel_renderer_create(NULL, &stage->view.setup.options, &renderer));
    BAD_ARGUMENT(pel_renderer_stats(NULL, &stage->view.stats));
    BAD_ARGUMENT(pel_frame_draw(NULL, &stage->view.shown->pixels, 0, 0));
    BAD_ARGUMENT(pel_style_number(NULL, PEL_STYLE_BLUR, &(float){0}));
    BAD_ARGUMENT(pel_style_color(NULL, PEL_STYLE_TINT, &RED));
    EXPECT(!pel_scene_root(NULL) && !pel_scene_node_at(NULL, origin, NULL));
    EXPECT(!pel_node_parent(NULL) && !pel_node_first_child(NULL) && !pel_node_next_sibling(NULL));
    EXPECT(!pel_node_data(NULL) && !pel_node_type_of(NULL) && pel_node_rect(NULL).width == 0);
    EXPECT(pel_frame_changed(NULL, NULL) == 0 && pel_frame_repaint(NULL, NULL) == 0);
    EXPECT(pel_renderer_next_due(NULL) == PEL_DUE_NEVER);
    OK(pel_node_destroy(NULL));
    pel_node_set_data(NULL, stage);
    pel_frame_end(NULL, true);
    pel_image_destroy(NULL);
    pel_style_destroy(NULL);
    pel_path_destroy(NULL);
    pel_renderer_destroy(NULL);
    pel_scene_destroy(NULL);
}

static void null_pointers_are_refused(struct stage *stage) {
    struct sampler sampler = add_sampler(stage);
    pel_renderer *renderer = stage->view.renderer;
    draw(stage);
    BAD_ARGUMENT(pel_scene_create(NULL, NULL));
    BAD_ARGUMENT(pel_node_create(stage->root, PEL_NODE_RECT, NULL));
    BAD_ARGUMENT(pel_node_set_gradient(sampler.rect, origin, origin, NULL, NULL, 1));
    BAD_ARGUMENT(pel_node_set_gradient(sampler.rect, origin, origin, NULL, &RED, 0));
    BAD_ARGUMENT(pel_image_create(stage->scene, NULL, NULL));
    BAD_ARGUMENT(pel_path_create(stage->scene, NULL));
    OK(pel_path_create(stage->scene, &stage->path));
    BAD_ARGUMENT(pel_path_set_svg(stage->path, NULL, NULL));
    BAD_ARGUMENT(pel_image_damage(stage->image, NULL, 1));
    BAD_ARGUMENT(pel_image_set_opaque(stage->image, NULL, 1));
    BAD_ARGUMENT(pel_style_create(stage->scene, PEL_PRESET_NONE, NULL));
    BAD_ARGUMENT(pel_style_number(stage->style, PEL_STYLE_BLUR, NULL));
    BAD_ARGUMENT(pel_style_key_range(PEL_STYLE_BLUR, NULL, NULL));
    BAD_ARGUMENT(pel_renderer_create(stage->scene, NULL, &renderer));
    BAD_ARGUMENT(pel_renderer_create(stage->scene, &stage->view.setup.options, NULL));
    BAD_ARGUMENT(pel_renderer_stats(renderer, NULL));
    BAD_ARGUMENT(pel_frame_begin(renderer, 0, 0, NULL));
    expect_unchanged(stage);
}

static void unknown_enumerators_are_refused(struct stage *stage) {
    struct sampler sampler = add_sampler(stage);
    pel_node *node = NULL;
    draw(stage);
    for (int i = 0; i < 2; i++, unknown = -unknown) {
        BAD_ARGUMENT(pel_node_create(stage->root, unknown, &node));
        BAD_ARGUMENT(pel_node_set_transform(sampler.image, unknown));
        BAD_ARGUMENT(pel_node_set_fit(sampler.image, unknown));
        BAD_ARGUMENT(pel_node_set_filter(sampler.image, unknown));
        BAD_ARGUMENT(pel_style_create(stage->scene, unknown, &stage->style));
        BAD_ARGUMENT(pel_style_set_preset(stage->style, unknown));
        BAD_ARGUMENT(pel_style_set_number(stage->style, unknown, 0));
        BAD_ARGUMENT(pel_style_unset(stage->style, unknown));
        BAD_ARGUMENT(pel_renderer_set_output(stage->view.renderer, 9, 9, 1, unknown));
        BAD_ARGUMENT(pel_node_set_progression(sampler.blur, unknown, origin, origin));
        BAD_ARGUMENT(pel_node_set_sampling(sampler.blur, unknown, 1));
        BAD_ARGUMENT(pel_node_set_theme(sampler.group, unknown, true));
        BAD_ARGUMENT(pel_node_unset_theme(sampler.group, unknown));
        BAD_ARGUMENT(pel_renderer_set_sampling(stage->view.renderer, unknown, 1));
        BAD_ARGUMENT(pel_renderer_set_motion_filter(stage->view.renderer, unknown));
        BAD_ARGUMENT(pel_renderer_pin_rung(stage->view.renderer, unknown));
        EXPECT(pel_status_text(unknown) && !pel_node_theme(sampler.group, unknown));
    }
    BAD_ARGUMENT(pel_style_set_number(stage->style, PEL_STYLE_TINT, 0));
    BAD_ARGUMENT(pel_style_set_color(stage->style, PEL_STYLE_BLUR, RED));
    expect_unchanged(stage);
}

static void the_tree_stays_a_tree_of_one_scene(struct stage *stage) {
    struct sampler sampler = add_sampler(stage);
    stage->parent = sampler.group;
    pel_node *inner = add_node(stage, PEL_NODE_GROUP, SCREEN);
    draw(stage);
    BAD_ARGUMENT(pel_node_destroy(stage->root));
    BAD_ARGUMENT(pel_node_place(stage->root, inner, NULL));
    BAD_ARGUMENT(pel_node_place(sampler.group, sampler.group, NULL));
    BAD_ARGUMENT(pel_node_place(sampler.group, inner, NULL));
    BAD_ARGUMENT(pel_node_place(sampler.glass, stage->root, sampler.rect));

    pel_scene *other = NULL;
    OK(pel_scene_create(NULL, &other));
    OK(pel_image_create(other, NULL, &stage->image));
    OK(pel_style_create(other, PEL_PRESET_NONE, &stage->style));
    BAD_ARGUMENT(pel_node_place(sampler.rect, pel_scene_root(other), NULL));
    BAD_ARGUMENT(pel_node_set_image(sampler.image, stage->image));
    BAD_ARGUMENT(pel_node_set_style(sampler.glass, stage->style));
    OK(pel_path_create(other, &stage->path));
    BAD_ARGUMENT(pel_node_set_path(sampler.glass, stage->path, origin));
    BAD_ARGUMENT(pel_node_set_mask(sampler.glass, stage->image));
    pel_scene_destroy(other);
    expect_unchanged(stage);
}

static void a_property_of_another_type_is_refused(struct stage *stage) {
    struct sampler nodes = add_sampler(stage);
    draw(stage);
    typed_edits_fail(PEL_ERROR_NODE_TYPE,
                     (struct sampler){nodes.rect, nodes.image, nodes.blur, nodes.rect, nodes.blur},
                     nodes.glass);
    expect_unchanged(stage);
}

static void edits_are_refused_while_any_frame_is_open(struct stage *stage) {
    struct sampler sampler = add_sampler(stage);
    struct view second;
    pel_frame *frames[2] = {NULL, NULL};
    with_path(stage, sampler.rect, "M0 0H50V50");
    view_init(&second, stage->scene, stage->view.setup);
    draw(stage);
    OK(pel_frame_begin(stage->view.renderer, 0, 1, &frames[0]));
    OK(pel_frame_begin(second.renderer, 0, 0, &frames[1]));
    for (int i = 0; i < 2; i++) {
        common_edits_fail(PEL_ERROR_BUSY, sampler.glass);
        typed_edits_fail(PEL_ERROR_BUSY, sampler, sampler.glass);
        other_edits_fail(PEL_ERROR_BUSY, stage->scene, stage->image, stage->style, second.renderer);
        path_edits_fail(PEL_ERROR_BUSY, stage->scene, stage->path);
        FAILS(PEL_ERROR_BUSY, pel_node_destroy(sampler.rect));
        pel_frame_end(frames[i], i == 0);
    }
    view_finish(&second);
    expect_unchanged(stage);
    OK(pel_node_destroy(sampler.rect));
}

static void expect_refused(struct stage *stage, pel_status status, pel_pixels pixels) {
    pel_frame *frame = NULL;
    FAILS(status, pel_image_create(stage->scene, &pixels, &stage->image));
    FAILS(status, pel_image_attach(stage->image, &pixels, NULL, 0));
    OK(pel_frame_begin(stage->view.renderer, 0, 0, &frame));
    FAILS(status, pel_frame_draw(frame, &pixels, 0, 0));
    pel_frame_end(frame, false);
}

static void bad_pixels_are_refused_as_source_and_target(struct stage *stage) {
    static const struct {
        pel_status status;
        int32_t width, height;
        ptrdiff_t stride;
        pel_format format;
    } cases[] = {{PEL_ERROR_FORMAT, 8, 8, 32, 0x30313050}, /* P010 */
                 {PEL_ERROR_NUMBER, 0, 8, 32, PEL_FORMAT_XRGB8888},
                 {PEL_ERROR_NUMBER, 8, INT32_MIN, 32, PEL_FORMAT_XRGB8888},
                 {PEL_ERROR_STRIDE, 8, 8, 31, PEL_FORMAT_XRGB8888},
                 {PEL_ERROR_STRIDE, 8, 8, -23, PEL_FORMAT_RGB888},
                 {PEL_ERROR_STRIDE, 8, 8, PTRDIFF_MAX, PEL_FORMAT_A8},
                 {PEL_ERROR_STRIDE, 8, 8, PTRDIFF_MIN, PEL_FORMAT_A8},
                 {PEL_ERROR_LIMIT, PEL_MAX_IMAGE_SIDE + 1, 1, 0, PEL_FORMAT_A8},
                 {PEL_ERROR_LIMIT, INT32_MAX, INT32_MAX, 0, PEL_FORMAT_XRGB8888}};
    struct surface *memory = new_picture(stage, 8, 8, (struct layout){0});
    struct surface *before = keep(stage, surface_clone(memory));
    add_wallpaper(stage);
    draw(stage);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_context("case %zu", i);
        expect_refused(stage, cases[i].status,
                       (pel_pixels){sizeof(pel_pixels), memory->memory, cases[i].width,
                                    cases[i].height, cases[i].stride, .format = cases[i].format});
    }
    pel_pixels nowhere = memory->pixels;
    nowhere.data = NULL;
    expect_refused(stage, PEL_ERROR_ARGUMENT, nowhere);
    surface_expect_same(memory, before, "a refused target");
    expect_unchanged(stage);
}

static void a_target_that_is_also_a_source_is_refused(struct stage *stage) {
    struct surface *atlas = new_picture(stage, 2 * WIDTH, HEIGHT, (struct layout){0});
    struct surface *before = keep(stage, surface_clone(atlas));
    pel_pixels half = atlas->pixels;
    pel_frame *frame = NULL;
    half.width = WIDTH;
    add_image(stage, SCREEN, atlas);
    OK(pel_image_attach(stage->image, &half, NULL, 0));
    OK(pel_frame_begin(stage->view.renderer, 0, 0, &frame));
    FAILS(PEL_ERROR_OVERLAP, pel_frame_draw(frame, &half, 0, 0));
    half.data = surface_at(atlas, WIDTH - 1, 0);
    FAILS(PEL_ERROR_OVERLAP, pel_frame_draw(frame, &half, 0, 0));
    surface_expect_same(atlas, before, "a refused target");
    half.data = surface_at(atlas, WIDTH, 0);
    OK(pel_frame_draw(frame, &half, 0, 0));
    pel_frame_end(frame, true);
    EXPECT_EQUAL(surface_get(atlas, WIDTH + 7, 9), surface_get(before, 7, 9));
}

#define REFUSED(words, call)                                                                       \
    do {                                                                                           \
        BAD_ARGUMENT(call);                                                                        \
        EXPECT_THAT(strcmp(pel_argument_error(), words) == 0, "said: %s", pel_argument_error());   \
    } while (0)

static void a_wrong_argument_is_named_with_its_cause(struct stage *stage) {
    struct sampler nodes = add_sampler(stage);
    pel_node *node = NULL;
    REFUSED("parent is NULL", pel_node_create(NULL, PEL_NODE_RECT, &node));
    REFUSED("out is NULL", pel_node_create(stage->root, PEL_NODE_RECT, NULL));
    REFUSED("type is not a known value", pel_node_create(stage->root, unknown, &node));
    REFUSED("node is the root", pel_node_destroy(stage->root));
    REFUSED("parent is the node itself, or lies within it",
            pel_node_place(stage->root, nodes.group, NULL));
    REFUSED("key is not that of a number", pel_style_set_number(stage->style, PEL_STYLE_TINT, 0));

    pel_scene *other = NULL;
    OK(pel_scene_create(NULL, &other));
    OK(pel_image_create(other, NULL, &stage->image));
    REFUSED("image belongs to another scene", pel_node_set_image(nodes.image, stage->image));
    REFUSED("mask belongs to another scene", pel_node_set_mask(nodes.image, stage->image));
    pel_scene_destroy(other);
}

static void a_wrong_member_of_a_drawing_is_named(struct stage *stage) {
    const pel_pixels *pixels = &new_picture(stage, 8, 8, (struct layout){0})->pixels;
    const pel_pixels *image = &new_picture(stage, 8, 8, (struct layout){0})->pixels;
    const pel_pixels unsized = {.data = pixels->data};
    const pel_pixels empty = PEL_PIXELS(.width = 8, .height = 8);
    const pel_drawing plain = PEL_DRAWING();
    const pel_drawing unfit = PEL_DRAWING(.fit = unknown);
    const pel_drawing strange = PEL_DRAWING(.preset = unknown);
    REFUSED("drawing is NULL", pel_glass(NULL, pixels, NULL));
    REFUSED("drawing lacks its struct_size", pel_glass(NULL, pixels, &(pel_drawing){0}));
    REFUSED("pixels lacks its struct_size", pel_blur(NULL, &unsized, &plain));
    REFUSED("image has no data", pel_draw_image(NULL, pixels, &empty, &plain));
    REFUSED("fit is not a known value", pel_draw_image(NULL, pixels, image, &unfit));
    REFUSED("preset is not a known value", pel_glass(NULL, pixels, &strange));
}

static void every_status_has_words_of_its_own(struct stage *stage) {
    (void)stage;
    for (pel_status a = PEL_OK; a <= PEL_ERROR_ORDER; a++) {
        EXPECT(strcmp(pel_status_text(a), pel_status_text(unknown)) != 0);
        for (pel_status b = PEL_OK; b < a; b++) {
            EXPECT(strcmp(pel_status_text(a), pel_status_text(b)) != 0);
        }
    }
    EXPECT(strcmp(pel_version(), VERSION) == 0);
    char start[32];
    int length = snprintf(start, sizeof start, "%d.%d.", PEL_VERSION_MAJOR, PEL_VERSION_MINOR);
    EXPECT(strncmp(pel_version(), start, (size_t)length) == 0);
}

int main(void) {
    static const struct test tests[] = {
        TEST(null_handles_are_refused),
        TEST(null_pointers_are_refused),
        TEST(unknown_enumerators_are_refused),
        TEST(the_tree_stays_a_tree_of_one_scene),
        TEST(a_property_of_another_type_is_refused),
        TEST(edits_are_refused_while_any_frame_is_open),
        TEST(bad_pixels_are_refused_as_source_and_target),
        TEST(a_target_that_is_also_a_source_is_refused),
        TEST(a_wrong_argument_is_named_with_its_cause),
        TEST(a_wrong_member_of_a_drawing_is_named),
        TEST(every_status_has_words_of_its_own),
    };
    return stage_run(tests, COUNT_OF(tests));
}
