/* Every struct that begins with `struct_size` works at an older size and at a newer one. Those that
 * need a GL context are in tests/gles. */
#include "support/sized.h"
#include "support/stage.h"

#define READ(call, type, last, ...)                                                                \
    expect_read_at_any_size(call, stage, &(type){sizeof(type), __VA_ARGS__}, sizeof(type),         \
                            offsetof(type, last) + sizeof((type){0}.last))
#define FILLED(call, data, type, member)                                                           \
    expect_filled_at_any_size(call, data, sizeof(type), offsetof(type, member))

static pel_status make_scene(void *data, void *options) {
    (void)data;
    pel_scene *scene = NULL;
    pel_status status = pel_scene_create(options, &scene);
    pel_scene_destroy(scene);
    return status;
}

static pel_status make_scene_with(void *data, void *allocator) {
    return make_scene(data, &(pel_scene_options){sizeof(pel_scene_options), allocator});
}

static pel_status draw_a_frame(void *data, void *options) {
    struct stage *stage = data;
    pel_renderer *renderer = NULL;
    pel_frame *frame = NULL;
    pel_status status = pel_renderer_create(stage->scene, options, &renderer);
    if (status == PEL_OK) {
        const struct surface *wanted = draw(stage);
        struct surface *target = surface_create(WIDTH, HEIGHT, (struct layout){0});
        OK(pel_frame_begin(renderer, 0, 0, &frame));
        OK(pel_frame_draw(frame, &target->pixels, 0, 0));
        surface_expect_same(target, wanted, "with the options that it lacks at their defaults");
        surface_destroy(target);
    }
    pel_renderer_destroy(renderer);
    return status;
}

static pel_status attach_pixels(void *data, void *pixels) {
    return pel_image_attach(((struct stage *)data)->image, pixels, NULL, 0);
}

static pel_status attach_texture(void *data, void *texture) {
    return pel_gles_image_attach(((struct stage *)data)->image, texture, NULL, 0);
}

static void those_of_scenes(struct stage *stage) {
    const pel_allocator *heap = &stage->heap.allocator;
    struct surface *picture = add_wallpaper(stage);
    READ(make_scene, pel_scene_options, struct_size, NULL);
    READ(make_scene_with, pel_allocator, data, heap->allocate, heap->release, heap->data);
    READ(draw_a_frame, pel_renderer_options, height, .width = WIDTH, .height = HEIGHT);
    READ(attach_texture, pel_gles_texture, height, .name = 1, .width = 8, .height = 8);
    READ(attach_pixels, pel_pixels, format, picture->pixels.data, WIDTH, HEIGHT,
         .format = PEL_FORMAT_XRGB8888);
    EXPECT_EQUAL(surface_difference(draw(stage), picture, SCREEN_BOX), 0);
}

static pel_status make_context(void *data, void *options) {
    (void)data;
    pel_context *context = NULL;
    pel_status status = pel_context_create(options, &context);
    pel_context_destroy(context);
    return status;
}

static pel_status draw_glass(void *data, void *drawing) {
    struct stage *stage = data;
    return pel_glass(NULL, &stage->view.shown->pixels, drawing);
}

static void those_of_one_call_drawing(struct stage *stage) {
    draw(stage);
    READ(make_context, pel_context_options, struct_size, .allocator = NULL);
    READ(draw_glass, pel_drawing, rect, .rect = {4, 4, 20, 20});
}

static pel_status make_spring(void *data, void *options) {
    (void)data;
    pel_spring *spring = NULL;
    pel_status status = pel_spring_create(options, &spring);
    pel_spring_destroy(spring);
    return status;
}

static pel_status make_deck(void *data, void *options) {
    (void)data;
    pel_deck *deck = NULL;
    pel_status status = pel_deck_create(options, &deck);
    FAILS(deck ? PEL_OK : PEL_ERROR_ARGUMENT, pel_deck_set_options(deck, options));
    pel_deck_destroy(deck);
    return status;
}

static pel_status make_bar(void *data, void *options) {
    pel_tab_bar *bar = NULL;
    pel_status status = pel_tab_bar_create(((struct stage *)data)->scene, options, &bar);
    OK(pel_tab_bar_destroy(bar));
    return status;
}

static pel_status make_control(void *data, void *options) {
    pel_control *control = NULL;
    pel_status status = pel_control_create(((struct stage *)data)->scene, options, &control);
    OK(pel_control_destroy(control));
    return status;
}

static pel_status describe_control(void *control, void *out) {
    return pel_control_describe(control, out);
}

static void those_of_controls(struct stage *stage) {
    READ(make_control, pel_control_options, kind, .kind = PEL_CONTROL_SWITCH);

    const pel_control_options options = {sizeof options, .kind = PEL_CONTROL_SWITCH, .value = 1};
    pel_control *control = NULL;
    OK(pel_control_create(stage->scene, &options, &control));
    FILLED(describe_control, control, pel_control_state, value);
    OK(pel_control_destroy(control));
}

static pel_status describe_deck(void *deck, void *out) {
    return pel_deck_describe(deck, out);
}

static pel_status describe_card(void *deck, void *out) {
    return pel_deck_card(deck, 0, out);
}

static pel_status describe_bar(void *bar, void *out) {
    return pel_tab_bar_describe(bar, out);
}

static void those_of_widgets(struct stage *stage) {
    READ(make_spring, pel_spring_options, struct_size, .allocator = NULL);
    READ(make_deck, pel_deck_options, height, .width = 90, .height = 90);
    READ(make_bar, pel_tab_bar_options, count, .count = 3);

    const pel_deck_options panel = {sizeof panel, .width = 90, .height = 90};
    const pel_tab_bar_options tabs = {sizeof tabs, .count = 3};
    pel_deck *deck = NULL;
    pel_tab_bar *bar = NULL;
    OK(pel_deck_create(&panel, &deck));
    OK(pel_deck_add(deck, 0, 7));
    OK(pel_tab_bar_create(stage->scene, &tabs, &bar));
    FILLED(describe_deck, deck, pel_deck_state, current);
    FILLED(describe_card, deck, pel_card, scale);
    FILLED(describe_bar, bar, pel_tab_bar_state, count);
    pel_deck_destroy(deck);
    OK(pel_tab_bar_destroy(bar));
}

static pel_status describe_frame(void *data, void *out) {
    return pel_renderer_stats(((struct stage *)data)->view.renderer, out);
}

static pel_status describe_pane(void *data, void *out) {
    struct stage *stage = data;
    return pel_renderer_pane_stats(stage->view.renderer, pel_node_first_child(stage->root), out);
}

static void statistics(struct stage *stage) {
    add_blur(stage, SCREEN, 4);
    draw(stage);
    FILLED(describe_frame, stage, pel_stats, damage_px);
    FILLED(describe_pane, stage, pel_pane_stats, fraction);
}

int main(void) {
    static const struct test tests[] = {
        TEST(those_of_scenes),  TEST(those_of_one_call_drawing),
        TEST(those_of_widgets), TEST(those_of_controls),
        TEST(statistics),
    };
    return stage_run(tests, COUNT_OF(tests));
}
