/* pel_wlr_output_build_state, as compositors use it that commit a state of their own. */
#include "desk.h"

#include <wlr/interfaces/wlr_output.h>
#include <wlr/render/swapchain.h>
#include <wlr/render/wlr_renderer.h>
#include <wlr/types/wlr_gamma_control_v1.h>

enum {
    WHITE = 0xffffff,
    MAGENTA = 0xff00ff
};

static struct wlr_scene_node *add_round_square(void) {
    struct wlr_scene_node *rect = add_rect(desk.root, (struct wlr_box){0, 0, 100, 100}, ~0U);
    OK(pel_wlr_set_radius(desk.adapter, rect, 30));
    return rect;
}

static struct wlr_output_state built(struct monitor *monitor) {
    struct wlr_output_state state;
    wlr_output_state_init(&state);
    assert_true(pel_wlr_output_build_state(desk.adapter, monitor->view, &state, NULL));
    return state;
}

static void commit(struct monitor *monitor, struct wlr_output_state state) {
    monitor->stray_pixels = 0;
    assert_true(wlr_output_commit_state(monitor->output, &state));
    wlr_output_state_finish(&state);
}

static void drop(struct wlr_output_state state) {
    wlr_output_state_finish(&state);
}

static void the_rest_of_the_state_is_kept(void **unused) {
    (void)unused;
    struct monitor *monitor = monitor_add((struct setting){0});
    struct wlr_scene_timer timer = {0};
    const struct wlr_scene_output_state_options options = {.timer = &timer};
    struct wlr_output_state state;
    wlr_output_state_init(&state);
    wlr_output_state_set_subpixel(&state, WL_OUTPUT_SUBPIXEL_VERTICAL_BGR);
    state.tearing_page_flip = true;
    assert_true(pel_wlr_output_build_state(desk.adapter, monitor->view, &state, &options));
    assert_int_equal(state.committed,
                     WLR_OUTPUT_STATE_SUBPIXEL | WLR_OUTPUT_STATE_BUFFER | WLR_OUTPUT_STATE_DAMAGE);
    assert_true(state.tearing_page_flip);
    assert_true(wlr_scene_timer_get_duration_ns(&timer) > 0);
    assert_int_equal(monitor->commits, 1);
    drop(state);

    wlr_output_state_init(&state);
    wlr_output_state_set_enabled(&state, false);
    assert_true(pel_wlr_output_build_state(desk.adapter, monitor->view, &state, NULL));
    assert_int_equal(state.committed, WLR_OUTPUT_STATE_ENABLED);
    assert_false(pel_wlr_output_build_state(desk.adapter, monitor->view, NULL, NULL));
    assert_false(pel_wlr_output_build_state(NULL, monitor->view, &state, NULL));
    drop(state);
}

static void the_frame_is_for_the_pending_output(void **unused) {
    (void)unused;
    struct monitor *monitor = monitor_add((struct setting){0});
    add_round_square();
    commit(monitor, built(monitor));
    struct wlr_output_state state;
    wlr_output_state_init(&state);
    wlr_output_state_set_scale(&state, 0.5F);
    wlr_output_state_set_transform(&state, WL_OUTPUT_TRANSFORM_180);
    wlr_output_state_set_render_format(&state, PEL_FORMAT_RGB565);
    assert_true(pel_wlr_output_build_state(desk.adapter, monitor->view, &state, NULL));
    commit(monitor, state);
    assert_int_equal(monitor->stray_pixels, 0);
    assert_int_equal(monitor_pixel(monitor, MONITOR_WIDTH - 50, MONITOR_HEIGHT - 25), 0xf8fcf8);
    assert_int_equal(monitor_pixel(monitor, MONITOR_WIDTH - 51, MONITOR_HEIGHT - 25), 0);
    assert_int_equal(monitor_pixel(monitor, MONITOR_WIDTH - 1, MONITOR_HEIGHT - 1), 0);

    /* A format without effects is wlr_scene's to draw. */
    wlr_output_state_init(&state);
    wlr_output_state_set_render_format(&state, WL_SHM_FORMAT_XRGB2101010);
    assert_true(pel_wlr_output_build_state(desk.adapter, monitor->view, &state, NULL));
    commit(monitor, state);
    assert_int_equal(monitor_pixel(monitor, MONITOR_WIDTH - 1, MONITOR_HEIGHT - 1), WHITE);
    assert_ptr_not_equal(pel_wlr_node_at(desk.adapter, desk.root, 1, 1, NULL, NULL), NULL);
}

static void a_mode_may_be_tried_on_another_swapchain(void **unused) {
    (void)unused;
    struct monitor *monitor = monitor_add((struct setting){0});
    add_round_square();
    commit(monitor, built(monitor));
    const struct wlr_swapchain *own = monitor->output->swapchain;
    const struct wlr_scene_output_state_options options = {
        .swapchain = wlr_swapchain_create(desk.allocator, 320, 200, &own->format)};
    struct wlr_output_state state;
    wlr_output_state_init(&state);
    wlr_output_state_set_custom_mode(&state, 320, 200, 0);
    assert_true(pel_wlr_output_build_state(desk.adapter, monitor->view, &state, &options));
    assert_true(wlr_swapchain_has_buffer(options.swapchain, state.buffer));
    assert_true(wlr_output_test_state(monitor->output, &state));
    assert_ptr_equal(monitor->output->swapchain, own);
    drop(state);
    wlr_swapchain_destroy(options.swapchain);

    commit(monitor, built(monitor));
    assert_int_equal(monitor_pixel(monitor, 99, 50), WHITE);
    assert_int_equal(monitor_pixel(monitor, 99, 99), 0);
}

static void a_dropped_state_loses_no_damage(void **unused) {
    (void)unused;
    struct monitor *monitor = monitor_add((struct setting){0});
    struct wlr_scene_node *square = add_round_square();
    commit(monitor, built(monitor));
    OK(pel_wlr_set_radius(desk.adapter, square, 0));
    drop(built(monitor));
    monitor->damaged_pixels = 0;
    commit(monitor, built(monitor));
    assert_int_equal(monitor->stray_pixels, 0);
    assert_int_equal(monitor_pixel(monitor, 0, 0), WHITE);
    BETWEEN(monitor->damaged_pixels, 1, 100 * 100);

    /* The earlier of two is committed. */
    const struct wlr_output_state earlier = built(monitor);
    OK(pel_wlr_set_radius(desk.adapter, square, 30));
    drop(built(monitor));
    commit(monitor, earlier);
    assert_true(monitor->output->needs_frame);
    commit(monitor, built(monitor));
    assert_int_equal(monitor_pixel(monitor, 0, 0), 0);

    /* wlr_scene draws in the same buffers, and that is dropped. */
    struct wlr_output_state plain;
    wlr_output_state_init(&plain);
    assert_true(wlr_scene_output_build_state(monitor->view, &plain, NULL));
    drop(plain);
    commit(monitor, built(monitor));
    assert_int_equal(monitor->stray_pixels, 0);
}

#if WLR_VERSION_MINOR > 18
/* wlr_scene has the ramp set again after an output was off, and asks for frames until it is. */
static void wlr_scenes_gamma_is_applied(void **unused) {
    (void)unused;
    struct monitor *monitor = monitor_add((struct setting){0});
    wlr_scene_set_gamma_control_manager_v1(desk.scene,
                                           wlr_gamma_control_manager_v1_create(desk.display));
    add_round_square();
    struct wlr_output_state off;
    wlr_output_state_init(&off);
    wlr_output_state_set_enabled(&off, false);
    commit(monitor, off);
    monitor_set(monitor, (struct setting){0});
    monitor_draw(monitor);
    assert_false(wlr_scene_output_needs_frame(monitor->view));
    assert_int_equal(monitor_pixel(monitor, 50, 50), WHITE);
    assert_int_equal(monitor_pixel(monitor, 0, 0), 0);
}
#endif

static void scribble(struct wlr_buffer *buffer, struct wlr_box box) {
    const struct wlr_render_rect_options rect = {.box = box, .color = {1, 0, 1, 1}};
    struct wlr_render_pass *pass = wlr_renderer_begin_buffer_pass(desk.renderer, buffer, NULL);
    wlr_render_pass_add_rect(pass, &rect);
    assert_true(wlr_render_pass_submit(pass));
}

static size_t count_pixels(const struct monitor *monitor, uint32_t color) {
    size_t count = 0;
    for (size_t i = 0; i < MONITOR_PIXELS; i++) {
        count += monitor->shown[i] == color;
    }
    return count;
}

/* As a magnifier does: it draws in the state's buffer, and damages that place for the next. */
static void what_is_drawn_over_a_frame_leaves_no_trail(void **unused) {
    (void)unused;
    struct monitor *monitor = monitor_add((struct setting){.scale = 1.5F});
    struct wlr_scene_node *square = add_round_square();
    for (int step = 0; step < 24; step++) {
        const struct wlr_box box = {5 * step, 3 * step, 41, 31};
        monitor->holds = (size_t)step / 6;
        wlr_scene_node_set_position(square, step / 3, 0);
        struct wlr_output_state state = built(monitor);
        scribble(state.buffer, box);
        state.committed &= ~(uint32_t)WLR_OUTPUT_STATE_DAMAGE;
        commit(monitor, state);
        wlr_damage_ring_add_box(&monitor->view->damage_ring, &box);
        assert_int_equal(count_pixels(monitor, MAGENTA), box.width * box.height);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(the_rest_of_the_state_is_kept),
        DESK_TEST(the_frame_is_for_the_pending_output),
        DESK_TEST(a_mode_may_be_tried_on_another_swapchain),
        DESK_TEST(a_dropped_state_loses_no_damage),
#if WLR_VERSION_MINOR > 18
        DESK_TEST(wlr_scenes_gamma_is_applied),
#endif
        DESK_TEST(what_is_drawn_over_a_frame_leaves_no_trail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
