/* What each call of the adapter promises. */
#include "desk.h"

#include <math.h>
#include <wlr/interfaces/wlr_output.h>

static const struct wlr_box everywhere = {0, 0, 2 * MONITOR_WIDTH, MONITOR_HEIGHT};

static size_t damage_of_next_frame(struct monitor *monitor) {
    monitor->damaged_pixels = 0;
    monitor_draw(monitor);
    return monitor->damaged_pixels;
}

static void a_tree_is_cut_as_one(void **state) {
    (void)state;
    struct monitor *monitor = monitor_add((struct setting){0});
    add_rect(desk.root, everywhere, 0xff0000ff);
    struct wlr_scene_node *tree = add_tree(desk.root, 30, 30);
    add_rect(tree, (struct wlr_box){-10, -10, 60, 100}, 0xffff0000);
    add_rect(add_tree(tree, 50, 0), (struct wlr_box){0, -10, 40, 100}, 0xff00ff00);
    monitor_draw(monitor);
    OK(pel_wlr_set_radius(desk.adapter, tree, 20));
    monitor_draw(monitor);
    assert_int_equal(monitor_pixel(monitor, 22, 22), 0x0000ff);
    assert_int_equal(monitor_pixel(monitor, 117, 117), 0x0000ff);
    assert_int_equal(monitor_pixel(monitor, 79, 20), 0xff0000);
    assert_int_equal(monitor_pixel(monitor, 80, 119), 0x00ff00);
    BETWEEN(monitor_pixel(monitor, 25, 26) >> 16, 1, 254);

    OK(pel_wlr_set_shadow(desk.adapter, tree, 4, (pel_point){0, 20}, (pel_color){0, 0, 0, 1}));
    monitor_draw(monitor);
    BETWEEN(monitor_pixel(monitor, 70, 125), 0, 8);

    /* The opaque window had hidden these corners from wlr_scene. */
    pel_wlr_destroy(desk.adapter);
    desk.adapter = NULL;
    monitor_draw_plainly(monitor);
    assert_int_equal(monitor_pixel(monitor, 22, 22), 0xff0000);
    assert_int_equal(monitor_pixel(monitor, 70, 125), 0x0000ff);
}

/* A window with a clear border of 8 pixels, to catch the pointer. */
static struct wlr_scene_node *add_bordered_window(void) {
    struct wlr_scene_node *tree = add_tree(desk.root, 50, 40);
    add_rect(tree, (struct wlr_box){-8, -8, 116, 96}, 0);
    add_rect(tree, (struct wlr_box){0, 0, 100, 80}, 0xffff0000);
    OK(pel_wlr_set_radius(desk.adapter, tree, 20));
    return tree;
}

static void what_draws_nothing_is_not_in_the_outline(void **state) {
    (void)state;
    struct monitor *monitor = monitor_add((struct setting){0});
    add_rect(desk.root, everywhere, 0xff0000ff);
    struct wlr_scene_node *tree = add_bordered_window();
    OK(pel_wlr_set_shadow(desk.adapter, tree, 0, (pel_point){0, 4}, (pel_color){0, 1, 0, 1}));
    monitor_draw(monitor);
    assert_int_equal(monitor_pixel(monitor, 53, 43), 0x0000ff);
    assert_int_equal(monitor_pixel(monitor, 100, 122), 0x00ff00);
    assert_int_equal(monitor_pixel(monitor, 100, 130), 0x0000ff);

    /* A clear rect with a backdrop does draw. */
    struct wlr_scene_node *pane = add_rect(tree, (struct wlr_box){0, 80, 100, 20}, 0);
    OK(pel_wlr_set_backdrop(desk.adapter, pane, PEL_WLR_BACKDROP_BLUR, NULL));
    monitor_draw(monitor);
    assert_int_equal(monitor_pixel(monitor, 100, 142), 0x00ff00);
}

static void the_compositor_may_give_the_outline(void **state) {
    (void)state;
    struct monitor *monitor = monitor_add((struct setting){0});
    struct wlr_scene_node *nodes[] = {
        add_tree(desk.root, 20, 20), add_rect(desk.root, (struct wlr_box){130, 20, 100, 100}, ~0U)};
    add_rect(nodes[0], (struct wlr_box){0, 0, 100, 100}, ~0U);
    for (int i = 0; i < 2; i++) {
        const int left = 20 + 110 * i;
        OK(pel_wlr_set_radius(desk.adapter, nodes[i], 10));
        OK(pel_wlr_set_shadow(desk.adapter, nodes[i], 0, (pel_point){0, 4},
                              (pel_color){1, 0, 0, 1}));
        monitor_draw(monitor);
        OK(pel_wlr_set_outline(desk.adapter, nodes[i], &(struct wlr_box){10, 20, 60, 50}));
        monitor_draw(monitor);
        assert_int_equal(monitor_pixel(monitor, left + 9, 60), 0);
        assert_int_equal(monitor_pixel(monitor, left + 10, 60), 0xffffff);
        assert_int_equal(monitor_pixel(monitor, left + 11, 41), 0);
        assert_int_equal(monitor_pixel(monitor, left + 40, 92), 0xff0000);
        OK(pel_wlr_set_outline(desk.adapter, nodes[i], &(struct wlr_box){10, 20, 60, 50}));
        assert_false(monitor->output->needs_frame);
        OK(pel_wlr_set_outline(desk.adapter, nodes[i], NULL));
        monitor_draw(monitor);
        assert_int_equal(monitor_pixel(monitor, left + 9, 60), 0xffffff);
    }
    assert_int_equal(pel_wlr_set_outline(desk.adapter, nodes[0], &(struct wlr_box){0, 0, -1, 5}),
                     PEL_ERROR_NUMBER);
    assert_int_equal(
        pel_wlr_set_outline(desk.adapter, nodes[0], &(struct wlr_box){INT32_MIN, 0, 5, 5}),
        PEL_ERROR_LIMIT);
}

static void input_goes_to_what_shows(void **state) {
    (void)state;
    struct monitor *monitor = monitor_add((struct setting){0});
    struct wlr_scene_node *ground = add_rect(desk.root, everywhere, 0xff0000ff);
    add_bordered_window();
    monitor_draw(monitor);
    for (int y = 0; y < MONITOR_HEIGHT; y++) {
        for (int x = 0; x < MONITOR_WIDTH; x++) {
            double at[4] = {0};
            struct wlr_scene_node *ours =
                pel_wlr_node_at(desk.adapter, desk.root, x + 0.5, y + 0.5, &at[0], &at[1]);
            struct wlr_scene_node *plain =
                wlr_scene_node_at(desk.root, x + 0.5, y + 0.5, &at[2], &at[3]);
            const uint32_t red = monitor_pixel(monitor, x, y) >> 16;
            if (red > 0xa0 || !wlr_box_contains_point(&(struct wlr_box){50, 40, 100, 80}, x, y)) {
                assert_true(ours == plain && at[0] == at[2] && at[1] == at[3]);
            } else if (red < 0x60) {
                assert_true(ours == ground && at[0] == x + 0.5 && at[1] == y + 0.5);
            }
        }
    }
    assert_ptr_equal(pel_wlr_node_at(desk.adapter, desk.root, 51, 41, NULL, NULL), ground);
    assert_null(pel_wlr_node_at(desk.adapter, desk.root, NAN, 41, NULL, NULL));
}

#if WLR_VERSION_MINOR == 15
static void a_frame_joins_the_pending_state(void **state) {
    (void)state;
    struct monitor *monitor = monitor_add((struct setting){0});
    struct wlr_output *output = monitor->output;
    add_bordered_window();
    wlr_output_set_scale(output, 0.5F);
    assert_true(pel_wlr_output_build_state(desk.adapter, monitor->view, &output->pending, NULL));
    wlr_output_send_frame(output);
    assert_true(wlr_output_commit(output));
    assert_int_equal(monitor_pixel(monitor, 25, 40), 0xff0000);
    assert_int_equal(monitor_pixel(monitor, 25, 20), 0);
}
#endif

static void a_backdrop_shows_through_its_node(void **state) {
    (void)state;
    struct monitor *monitor = monitor_add((struct setting){0});
    add_rect(desk.root, (struct wlr_box){120, 0, 120, 180}, 0xffffffff);
    struct wlr_scene_node *pane = add_rect(desk.root, (struct wlr_box){20, 20, 200, 100}, 0);
    add_rect(desk.root, (struct wlr_box){110, 30, 20, 10}, 0xffff0000);
    OK(pel_wlr_set_backdrop(desk.adapter, pane, PEL_WLR_BACKDROP_BLUR, NULL));
    monitor_draw(monitor);
    /* One sigma from an edge, a Gaussian leaves 16%. */
    BETWEEN(monitor_pixel(monitor, 104, 70) & 0xff, 36, 48);
    assert_int_equal(monitor_pixel(monitor, 104, 130), 0);
    assert_int_equal(monitor_pixel(monitor, 110, 30), 0xff0000);

    pel_style *style = NULL;
    OK(pel_style_create(pel_wlr_scene(desk.adapter), PEL_PRESET_NONE, &style));
    OK(pel_style_set_color(style, PEL_STYLE_TINT, (pel_color){0, 1, 0, 1}));
    OK(pel_wlr_set_backdrop(desk.adapter, pane, PEL_WLR_BACKDROP_GLASS, style));
    pel_style_destroy(style);
    for (int enabled = 0; enabled < 2; enabled++) {
        wlr_scene_node_set_enabled(pane, enabled);
        monitor_draw(monitor);
        assert_int_equal(monitor_pixel(monitor, 104, 70), enabled ? 0x00ff00 : 0);
    }
    OK(pel_wlr_set_backdrop(desk.adapter, pane, PEL_WLR_BACKDROP_NONE, NULL));
    monitor_draw(monitor);
    assert_int_equal(monitor_pixel(monitor, 104, 70), 0);
}

static void work_follows_change(void **state) {
    (void)state;
    struct monitor *left = monitor_add((struct setting){0});
    struct monitor *right = monitor_add((struct setting){.scale = 2});
    wlr_scene_output_set_position(right->view, MONITOR_WIDTH, 0);
    struct wlr_buffer *picture = picture_create(480, 180, PEL_FORMAT_XRGB8888, 0x336699);
    wlr_scene_buffer_create(AS_PARENT(desk.root), picture);
    wlr_buffer_drop(picture);
    struct wlr_scene_node *dot = add_rect(desk.root, (struct wlr_box){10, 10, 10, 10}, 0xffff0000);
    struct wlr_scene_node *bar = add_rect(desk.root, (struct wlr_box){100, 40, 240, 40}, 0);
    OK(pel_wlr_set_backdrop(desk.adapter, bar, PEL_WLR_BACKDROP_GLASS, NULL));
    add_rect(desk.root, (struct wlr_box){0, 0, 1, 1}, 0xffff0000);
    assert_int_equal(damage_of_next_frame(left), MONITOR_PIXELS);
    assert_int_equal(damage_of_next_frame(right), MONITOR_PIXELS);

    const size_t commits = left->commits + right->commits;
    OK(pel_wlr_set_backdrop(desk.adapter, bar, PEL_WLR_BACKDROP_GLASS, NULL));
    OK(pel_wlr_set_radius(desk.adapter, bar, 0));
    monitor_draw(left);
    monitor_draw(right);
    assert_int_equal(left->commits + right->commits, commits);

    wlr_scene_node_set_position(dot, 10, 160);
    assert_int_equal(damage_of_next_frame(left), 200);
    wlr_scene_node_raise_to_top(dot);
    BETWEEN(damage_of_next_frame(left), 0, 101);
    wlr_output_schedule_frame(right->output);
    assert_int_equal(damage_of_next_frame(right), 0);
    assert_int_equal(left->commits + right->commits, commits + 3);
}

static void quality_settles_by_itself(void **state) {
    (void)state;
    struct monitor *monitor = monitor_add((struct setting){0});
    pel_renderer *renderer = pel_wlr_renderer(desk.adapter, monitor->output);
    OK(pel_renderer_set_motion_filter(renderer, PEL_FILTER_NEAREST));
    struct wlr_buffer *picture = picture_create(2, 1, PEL_FORMAT_XRGB8888, 0);
    picture_pixels(picture)[1] = 0xffffff;
    struct wlr_scene_buffer *node = wlr_scene_buffer_create(AS_PARENT(desk.root), picture);
    wlr_buffer_drop(picture);
    for (int width = 90; width <= 100; width += 10) {
        wlr_scene_buffer_set_dest_size(node, width, 50);
        monitor_draw(monitor);
    }
    assert_int_equal(monitor_pixel(monitor, 48, 10), 0);
    for (int turn = 0; turn < 3000 && monitor_pixel(monitor, 48, 10) == 0; turn++) {
        wl_event_loop_dispatch(wl_display_get_event_loop(desk.display), 10);
        monitor_draw(monitor);
    }
    BETWEEN(monitor_pixel(monitor, 48, 10) & 0xff, 100, 140);
}

static void others_may_commit_in_between(void **state) {
    (void)state;
    struct monitor *monitor = monitor_add((struct setting){0});
    struct wlr_scene_node *rect = add_rect(desk.root, (struct wlr_box){0, 0, 100, 100}, ~0U);
    OK(pel_wlr_set_radius(desk.adapter, rect, 30));
    monitor_draw(monitor);
    wlr_scene_node_set_position(rect, 1, 0);
    wlr_scene_node_set_position(rect, 0, 0);
    monitor_draw_plainly(monitor);
    assert_int_equal(monitor_pixel(monitor, 1, 1), 0xffffff);
    monitor_draw(monitor);
    assert_int_equal(monitor_pixel(monitor, 1, 1), 0);

    monitor_set(monitor, (struct setting){.scale = 0.5F, .transform = WL_OUTPUT_TRANSFORM_180});
    monitor_draw(monitor);
    assert_int_equal(monitor_pixel(monitor, MONITOR_WIDTH - 50, MONITOR_HEIGHT - 25), 0xffffff);
    assert_int_equal(monitor_pixel(monitor, MONITOR_WIDTH - 51, MONITOR_HEIGHT - 25), 0);
}

static void other_formats(void **state) {
    (void)state;
    struct monitor *monitor = monitor_add((struct setting){0});
    struct wlr_buffer *picture = picture_create(50, 50, WL_SHM_FORMAT_RGBX8888, 0x11223300);
    struct wlr_scene_node *node = &wlr_scene_buffer_create(AS_PARENT(desk.root), picture)->node;
    wlr_buffer_drop(picture);
    OK(pel_wlr_set_radius(desk.adapter, node, 20));
    monitor_draw(monitor);
    assert_int_equal(monitor_pixel(monitor, 25, 25), 0x112233);
    assert_int_equal(monitor_pixel(monitor, 0, 0), 0);

    monitor_set(monitor, (struct setting){.format = WL_SHM_FORMAT_XRGB2101010});
    monitor_draw(monitor);
    assert_int_equal(monitor_pixel(monitor, 0, 0), 0x112233);
}

static void trees_may_be_deeper_than_groups(void **state) {
    (void)state;
    struct monitor *monitor = monitor_add((struct setting){0});
    struct wlr_scene_node *tree = desk.root;
    for (int i = 0; i < 2 * PEL_MAX_DEPTH; i++) {
        tree = add_tree(tree, 1, 0);
    }
    add_rect(tree, (struct wlr_box){0, 0, 1, 1}, ~0U);
    monitor_draw(monitor);
    assert_int_equal(monitor_pixel(monitor, 2 * PEL_MAX_DEPTH, 0), 0xffffff);
}

static void bad_arguments_change_nothing(void **state) {
    (void)state;
    struct monitor *monitor = monitor_add((struct setting){0});
    struct wlr_scene_node *rect = add_rect(desk.root, everywhere, ~0U);
    struct wlr_scene *other = wlr_scene_create();
    pel_wlr *adapter = NULL;
    pel_style *style = NULL;
    const struct {
        pel_wlr_options known;
        size_t newer;
    } newer = {{sizeof newer, 1}, 1};
    const pel_wlr_options many = {sizeof many, PEL_MAX_THREADS + 1};
    const pel_wlr_options older = {sizeof(size_t), PEL_MAX_THREADS + 1};
    monitor_draw(monitor);
    assert_int_equal(pel_wlr_create(desk.scene, NULL, &adapter), PEL_ERROR_ARGUMENT);
    assert_int_equal(pel_wlr_create(NULL, NULL, &adapter), PEL_ERROR_ARGUMENT);
    assert_int_equal(pel_wlr_create(other, &(pel_wlr_options){0}, &adapter), PEL_ERROR_ARGUMENT);
    assert_int_equal(pel_wlr_create(other, &newer.known, &adapter), PEL_ERROR_UNSUPPORTED);
    assert_int_equal(pel_wlr_create(other, &many, &adapter), PEL_ERROR_LIMIT);
    OK(pel_wlr_create(other, &older, &adapter));
    OK(pel_style_create(pel_wlr_scene(adapter), PEL_PRESET_CLEAR, &style));

    assert_int_equal(pel_wlr_set_radius(desk.adapter, rect, NAN), PEL_ERROR_NUMBER);
    assert_int_equal(pel_wlr_set_radius(desk.adapter, rect, -1), PEL_ERROR_NUMBER);
    assert_int_equal(pel_wlr_set_radius(desk.adapter, NULL, 1), PEL_ERROR_ARGUMENT);
    assert_int_equal(pel_wlr_set_radius(adapter, rect, 1), PEL_ERROR_ARGUMENT);
    assert_int_equal(pel_wlr_set_shadow(desk.adapter, rect, -1, (pel_point){0}, (pel_color){0}),
                     PEL_ERROR_NUMBER);
    assert_int_equal(pel_wlr_set_backdrop(desk.adapter, rect, PEL_WLR_BACKDROP_GLASS, style),
                     PEL_ERROR_ARGUMENT);
    assert_false(pel_wlr_output_commit(adapter, monitor->view));
    assert_false(pel_wlr_output_commit(NULL, monitor->view));
    assert_null(pel_wlr_renderer(desk.adapter, NULL));
    assert_false(monitor->output->needs_frame);

    wlr_scene_node_destroy(ROOT(other));
    assert_int_equal(pel_wlr_set_radius(adapter, rect, 1), PEL_ERROR_ARGUMENT);
    pel_wlr_destroy(adapter);
    pel_wlr_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_tree_is_cut_as_one),
        DESK_TEST(what_draws_nothing_is_not_in_the_outline),
        DESK_TEST(the_compositor_may_give_the_outline),
        DESK_TEST(input_goes_to_what_shows),
#if WLR_VERSION_MINOR == 15
        DESK_TEST(a_frame_joins_the_pending_state),
#endif
        DESK_TEST(a_backdrop_shows_through_its_node),
        DESK_TEST(work_follows_change),
        DESK_TEST(quality_settles_by_itself),
        DESK_TEST(others_may_commit_in_between),
        DESK_TEST(other_formats),
        DESK_TEST(trees_may_be_deeper_than_groups),
        DESK_TEST(bad_arguments_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
