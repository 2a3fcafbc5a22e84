/* The manual's excerpts on paths, text and controls, and what it says that they draw. */
#include "support/stage.h"

#define MUST OK

static void a_gauge(struct stage *stage) {
    use_view(stage, (struct view_setup){.options = {.width = 466, .height = 466}});
    pel_scene *scene = stage->scene;
    pel_path *arc = NULL;
    pel_node *gauge = NULL;
    MUST(pel_path_create(scene, &arc));
    MUST(pel_node_create(pel_scene_root(scene), PEL_NODE_RECT, &gauge));
    MUST(pel_node_set_rect(gauge, PEL_RECT(0, 0, 466, 466)));
    MUST(pel_node_set_color(gauge, PEL_COLOR(1, 0.6F, 0.2F, 1)));
    MUST(pel_node_set_path(gauge, arc, PEL_POINT(0, 0)));
    MUST(pel_node_set_stroke(gauge, 24));
    for (int percent = 40; percent <= 60; percent += 20) {
        float value = (float)percent / 100;
        MUST(pel_path_clear(arc));
        MUST(pel_path_arc(arc, PEL_POINT(233, 233), 210, 135, 270 * value));
        EXPECT_EQUAL(surface_get(draw(stage), 233, 23), percent > 50 ? 0xffff9933 : grey(0));
    }
}

static void a_label_has_its_mask_s_bytes(struct stage *stage) {
    const int width = 5, height = 2;
    static uint8_t coverage[] = {0, 255, 3, 128, 77, 200, 0, 255, 1, 254};
    const float scale = 1.5F;
    use_view(stage, (struct view_setup){.options.scale = scale});
    pel_scene *scene = stage->scene;
    pel_pixels glyphs =
        PEL_PIXELS(.data = coverage, .width = width, .height = height, .format = PEL_FORMAT_A8);
    pel_image *mask = NULL;
    pel_node *label = NULL;
    MUST(pel_image_create(scene, &glyphs, &mask));
    MUST(pel_node_create(pel_scene_root(scene), PEL_NODE_RECT, &label));
    MUST(pel_node_set_rect(label, PEL_RECT(24, 40, width / scale, height / scale)));
    MUST(pel_node_set_color(label, PEL_COLOR(1, 1, 1, 1)));
    MUST(pel_node_set_mask(label, mask));
    const struct surface *picture = draw(stage);
    for (int i = 0; i < width * height; i++) {
        EXPECT_EQUAL(surface_get(picture, 36 + i % width, 60 + i / width), grey(coverage[i]));
    }
}

static void a_slider_sets_the_volume(struct stage *stage) {
    pel_scene *scene = stage->scene;
    const int64_t now = 0;
    const pel_point point = {299, 42};
    bool taken = false;
    float volume = 0;
    pel_control_options options = PEL_CONTROL_OPTIONS(.kind = PEL_CONTROL_SLIDER, .value = 0.5F);
    pel_control *slider = NULL;
    MUST(pel_control_create(scene, &options, &slider));
    MUST(pel_control_set_rect(slider, PEL_RECT(20, 20, 280, 44)));
    MUST(pel_control_touch_down(slider, now, 0, point, &taken));
    pel_control_state state = PEL_CONTROL_STATE();
    if (pel_control_take_change(slider)) {
        MUST(pel_control_describe(slider, &state));
        volume = state.value;
    }
    MUST(pel_control_update(slider, now));
    EXPECT(taken && volume == 1);
    MUST(pel_control_destroy(slider));
}

int main(void) {
    static const struct test tests[] = {TEST(a_gauge), TEST(a_label_has_its_mask_s_bytes),
                                        TEST(a_slider_sets_the_volume)};
    return stage_run(tests, COUNT_OF(tests));
}
