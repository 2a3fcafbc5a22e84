/* Who owns what, and for how long. */
#include "support/stage.h"

static void count_release(void *data) {
    ++*(int *)data;
}

static pel_pixels counted(struct stage *stage, int *releases) {
    pel_pixels pixels = new_picture(stage, 20, 20, (struct layout){0})->pixels;
    pixels.release = count_release;
    *releases = 0;
    pixels.release_data = releases;
    return pixels;
}

static void attaching_releases_the_buffer_before(struct stage *stage) {
    int first, second;
    pel_pixels pixels[] = {counted(stage, &first), counted(stage, &second)};
    pel_image *image = NULL;
    OK(pel_image_create(stage->scene, &pixels[0], &image));
    OK(pel_node_set_image(add_node(stage, PEL_NODE_IMAGE, SCREEN), image));
    draw(stage);
    OK(pel_image_damage(image, NULL, 0));
    EXPECT_EQUAL(first, 0);
    OK(pel_image_attach(image, &pixels[1], NULL, 0));
    EXPECT(first == 1 && second == 0);
    OK(pel_image_attach(image, NULL, NULL, 0));
    EXPECT_EQUAL(surface_get(draw(stage), 9, 9), grey(0));
    remove_nodes(stage);
    pel_image_destroy(image);
    EXPECT(first == 1 && second == 1);
}

static void an_image_lives_while_a_node_shows_it(struct stage *stage) {
    int releases;
    pel_pixels pixels = counted(stage, &releases);
    pel_image *image = NULL;
    OK(pel_image_create(stage->scene, &pixels, &image));
    pel_node *first = add_node(stage, PEL_NODE_IMAGE, SCREEN);
    pel_node *second = add_node(stage, PEL_NODE_IMAGE, SCREEN);
    OK(pel_node_set_image(first, image));
    OK(pel_node_set_image(second, image));
    struct surface *wanted = snapshot(stage);
    pel_image_destroy(image);
    OK(pel_node_set_image(second, NULL));
    surface_expect_same(draw(stage), wanted, "without its handle");
    EXPECT_EQUAL(releases, 0);
    OK(pel_node_destroy(first));
    EXPECT_EQUAL(releases, 1);
    expect_cold(stage);
}

static void pixels_that_were_refused_are_not_released(struct stage *stage) {
    int kept, refused;
    pel_pixels good = counted(stage, &kept), bad = counted(stage, &refused);
    pel_image *image = NULL;
    stage->heap.last_failure = SIZE_MAX;
    FAILS(PEL_ERROR_MEMORY, pel_image_create(stage->scene, &bad, &image));
    stage->heap.last_failure = 0;
    bad.stride = 1;
    FAILS(PEL_ERROR_STRIDE, pel_image_create(stage->scene, &bad, &image));
    OK(pel_image_create(stage->scene, &good, &image));
    FAILS(PEL_ERROR_STRIDE, pel_image_attach(image, &bad, NULL, 0));
    EXPECT_EQUAL(kept, 0);
    pel_image_destroy(image);
    EXPECT(kept == 1 && refused == 0);
}

static void a_scene_lives_while_a_renderer_shows_it(struct stage *stage) {
    int releases;
    pel_pixels pixels = counted(stage, &releases);
    pel_image *image = NULL;
    OK(pel_image_create(stage->scene, &pixels, &image));
    add_sampler(stage);
    struct surface *wanted = keep(stage, draw_cold(stage->scene, &stage->view.setup));
    pel_scene_destroy(stage->scene);
    stage->scene = NULL;
    surface_expect_same(draw(stage), wanted, "without the scene's handle");
    EXPECT_EQUAL(releases, 0);
    view_finish(&stage->view);
    EXPECT_EQUAL(releases, 1);
}

static void handles_may_be_given_up_during_a_frame(struct stage *stage) {
    add_sampler(stage);
    struct surface *wanted = snapshot(stage);
    struct surface *target = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    pel_frame *frame = NULL;
    OK(pel_frame_begin(stage->view.renderer, 0, 0, &frame));
    pel_image_destroy(stage->image);
    pel_style_destroy(stage->style);
    OK(pel_frame_draw(frame, &target->pixels, 0, 0));
    surface_expect_same(target, wanted, "without handles");

    /* Destroying the renderer ends the frame, so edits are taken again. */
    view_finish(&stage->view);
    add_rect(stage, SCREEN, RED);
}

static void a_style_s_unset_keys_follow_its_preset(struct stage *stage) {
    pel_style *style = NULL;
    float value = 0;
    pel_color tint = RED;
    OK(pel_style_create(stage->scene, PEL_PRESET_NONE, &style));
    OK(pel_style_number(style, PEL_STYLE_IOR, &value));
    EXPECT_EQUAL(value, 1.5);
    OK(pel_style_color(style, PEL_STYLE_TINT, &tint));
    EXPECT_EQUAL(tint.a, 0);

    OK(pel_style_set_number(style, PEL_STYLE_BAND, 0));
    OK(pel_style_set_color(style, PEL_STYLE_TINT, (pel_color){2, -1, 0.5F, 1}));
    OK(pel_style_set_preset(style, PEL_PRESET_LENS));
    OK(pel_style_number(style, PEL_STYLE_BAND, &value));
    EXPECT_EQUAL(value, 0);
    OK(pel_style_color(style, PEL_STYLE_TINT, &tint));
    EXPECT(tint.r == 1 && tint.g == 0 && tint.b == 0.5F);
    OK(pel_style_unset(style, PEL_STYLE_BAND));
    OK(pel_style_number(style, PEL_STYLE_BAND, &value));
    EXPECT(value > 0);
}

int main(void) {
    static const struct test tests[] = {
        TEST(attaching_releases_the_buffer_before),
        TEST(an_image_lives_while_a_node_shows_it),
        TEST(pixels_that_were_refused_are_not_released),
        TEST(a_scene_lives_while_a_renderer_shows_it),
        TEST(handles_may_be_given_up_during_a_frame),
        TEST(a_style_s_unset_keys_follow_its_preset),
    };
    return stage_run(tests, COUNT_OF(tests));
}
