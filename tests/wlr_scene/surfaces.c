/* What clients get: frame callbacks, presentation feedback, blur, and their own pixels. */
#include "../library/support/random.h"
#include "desk.h"
#include "guest.h"

#include "ext-background-effect-v1-client-protocol.h"

#include <unistd.h>
#include <wlr/interfaces/wlr_output.h>
#include <wlr/render/wlr_renderer.h>

static struct guest *guest;
static struct monitor *monitor;

static int open_with_guest(void **state) {
    const int failed = desk_open(state);
    wlr_renderer_init_wl_shm(desk.renderer, desk.display);
    create_compositor(desk.display, desk.renderer);
    create_presentation(desk.display, desk.backend, desk.scene);
    OK(pel_wlr_offer_blur(desk.adapter, desk.display, NULL));
    monitor = monitor_add((struct setting){0});
    guest = guest_join(desk.display);
    return failed;
}

static int close_with_guest(void **state) {
    guest_leave(guest);
    wl_display_destroy_clients(desk.display);
    return desk_close(state);
}

#define GUEST_TEST(function)                                                                       \
    cmocka_unit_test_setup_teardown(function, open_with_guest, close_with_guest)

/* All that a compositor does on a frame event. It draws only if somebody has asked. */
static void turn(void) {
    struct timespec now = {0};
    monitor_draw(monitor);
    wlr_scene_output_send_frame_done(monitor->view, &now);
#if WLR_VERSION_MINOR == 15
    /* Its headless output reports each frame before the commit has been counted. */
    wlr_output_send_present(monitor->output,
                            &(struct wlr_output_event_present){
                                .commit_seq = monitor->output->commit_seq, .presented = true});
#endif
    assert_true(guest_sync(guest));
}

static struct surface *add_surface(struct wlr_box box, uint32_t color) {
    const uint32_t format = color >> 24 == 0xff ? WL_SHM_FORMAT_XRGB8888 : WL_SHM_FORMAT_ARGB8888;
    return surface_create(guest, desk.root, box.x, box.y,
                          sheet_create(guest, box.width, box.height, format, color));
}

/* Whether a commit that changes no pixel gets its frame callback. */
static bool is_paced(struct surface *surface) {
    const int before = surface->frames;
    turn();
    surface_ask_frame(surface);
    surface_commit(surface);
    turn();
    return surface->frames > before;
}

/* wlroots 0.15 calls back every surface that is on an output. */
static const bool hidden_are_paced = WLR_VERSION_MINOR == 15;

static void a_client_in_a_corner_goes_on(void **state) {
    (void)state;
    struct surface *corner = add_surface((struct wlr_box){20, 20, 60, 60}, 0xffff0000);
    struct surface *middle = add_surface((struct wlr_box){90, 60, 40, 40}, 0xffff0000);
    struct surface *window = add_surface((struct wlr_box){20, 20, 200, 140}, 0xff0000ff);
    assert_int_equal(is_paced(corner), hidden_are_paced);
    OK(pel_wlr_set_radius(desk.adapter, window->node, 20));
    assert_true(is_paced(corner));
    assert_int_equal(is_paced(middle), hidden_are_paced);

    surface_attach(corner, sheet_create(guest, 60, 60, WL_SHM_FORMAT_XRGB8888, 0x00ff00), NULL);
    surface_ask_feedback(corner);
    surface_commit(corner);
    turn();
    assert_int_equal(monitor_pixel(monitor, 21, 21), 0x00ff00);
    assert_int_equal(corner->presented, 1);

    wlr_scene_node_destroy(corner->node);
    turn();
    assert_int_equal(monitor_pixel(monitor, 21, 21), 0);
}

static void a_client_behind_a_pane_goes_on(void **state) {
    (void)state;
    struct surface *behind = add_surface((struct wlr_box){10, 5, 30, 20}, 0xffff0000);
    struct surface *near = add_surface((struct wlr_box){60, 32, 60, 30}, 0xffff0000);
    struct surface *far = add_surface((struct wlr_box){60, 130, 60, 30}, 0xffff0000);
    /* Only its title bar is translucent, and the blur there reaches under the rest. */
    struct sheet *sheet = sheet_create(guest, 240, 180, WL_SHM_FORMAT_ARGB8888, 0xff0000ff);
    sheet_fill(sheet, (struct wlr_box){0, 0, 240, 30}, 0x40000040);
    struct surface *window = surface_create(guest, desk.root, 0, 0, sheet);
    surface_set_opaque(window, (struct wlr_box){0, 30, 240, 150});
    surface_commit(window);
    assert_true(is_paced(behind));
    assert_int_equal(is_paced(near), hidden_are_paced);
    OK(pel_wlr_set_backdrop(desk.adapter, window->node, PEL_WLR_BACKDROP_BLUR, NULL));
    assert_true(is_paced(near));
    assert_true(monitor_pixel(monitor, 90, 28) >> 16 > 30);
    assert_int_equal(is_paced(far), hidden_are_paced);
}

static void wait_for_discard(struct surface *surface) {
    for (int i = 0; i < 3000 && surface->feedback; i++) {
        wl_event_loop_dispatch(wl_display_get_event_loop(desk.display), 10);
        assert_true(guest_sync(guest));
    }
    assert_int_equal(surface->discarded, 1);
    surface->discarded = 0;
}

static void expect_discard(struct surface *surface) {
    surface_ask_feedback(surface);
    surface_commit(surface);
    wait_for_discard(surface);
}

static void feedback_is_always_answered(void **state) {
    (void)state;
    struct surface *surface = add_surface((struct wlr_box){20, 20, 60, 60}, 0xffff0000);
    struct surface *never_shown = add_surface((struct wlr_box){20, 20, 60, 60}, 0xffff0000);
    wlr_scene_node_set_enabled(never_shown->node, false);
    turn();
    for (int i = 1; i <= 3; i++) {
        surface_ask_feedback(surface);
        surface_commit(surface);
        monitor->damaged_pixels = 0;
        turn();
        assert_int_equal(surface->presented, i);
        assert_int_equal(monitor->damaged_pixels, 0);
    }
    expect_discard(never_shown);

    /* It leaves the output between its commit and the frame. */
    surface_ask_feedback(surface);
    surface_commit(surface);
    wlr_scene_node_set_position(surface->node, -100, 0);
    turn();
    wait_for_discard(surface);
    expect_discard(surface);

    wlr_scene_node_set_position(surface->node, 0, 0);
    if (!hidden_are_paced) {
        add_rect(desk.root, (struct wlr_box){0, 0, 60, 60}, ~0U);
        turn();
        expect_discard(surface);
    }
    assert_int_equal(surface->presented, 3);
}

static void ask_for_blur(struct ext_background_effect_surface_v1 *effect, struct wlr_box box) {
    struct wl_region *region = wl_compositor_create_region(guest->compositor);
    wl_region_add(region, box.x, box.y, box.width, box.height);
    ext_background_effect_surface_v1_set_blur_region(effect, region);
    wl_region_destroy(region);
}

static struct ext_background_effect_surface_v1 *effect_of(const struct surface *surface) {
    return ext_background_effect_manager_v1_get_background_effect(guest->effects, surface->proxy);
}

/* White begins at x = 120, so this is 0 where nothing is blurred. */
static int blur_at(int y) {
    turn();
    return (int)(monitor_pixel(monitor, 104, y) & 0xff);
}

static void a_client_gets_the_blur_it_asks_for(void **state) {
    (void)state;
    add_rect(desk.root, (struct wlr_box){120, 0, 120, 180}, ~0U);
    struct wlr_scene_node *tree = add_tree(desk.root, 20, 20);
    struct surface *surface =
        surface_create(guest, tree, 0, 0, sheet_create(guest, 200, 100, WL_SHM_FORMAT_ARGB8888, 0));
    struct ext_background_effect_surface_v1 *effect = effect_of(surface);
    ask_for_blur(effect, (struct wlr_box){-50, 40, INT32_MAX, 1000});
    assert_true(guest_sync(guest));
    assert_int_equal(blur_at(70), 0);
    surface_commit(surface);
    /* One sigma from an edge, a Gaussian leaves 16%. */
    BETWEEN(blur_at(60), 36, 48);
    BETWEEN(blur_at(119), 36, 48);
    assert_int_equal(blur_at(59), 0);
    assert_int_equal(blur_at(120), 0);

    /* It is cut with the surface's corners, and never doubles the compositor's own blur. */
    OK(pel_wlr_set_radius(desk.adapter, surface->node, 50));
    wlr_scene_node_set_position(tree, 100, 20);
    assert_int_equal(blur_at(119), 0);
    BETWEEN(blur_at(70), 36, 48);
    OK(pel_wlr_set_backdrop(desk.adapter, tree, PEL_WLR_BACKDROP_BLUR, NULL));
    BETWEEN(blur_at(70), 36, 48);
    OK(pel_wlr_set_backdrop(desk.adapter, tree, PEL_WLR_BACKDROP_NONE, NULL));

    ext_background_effect_surface_v1_destroy(effect);
    assert_true(guest_sync(guest));
    BETWEEN(blur_at(70), 36, 48);
    surface_commit(surface);
    assert_int_equal(blur_at(70), 0);
    effect = effect_of(surface);
    ask_for_blur(effect, (struct wlr_box){0, 0, 200, 100});
    surface_commit(surface);
    BETWEEN(blur_at(70), 36, 48);
    ext_background_effect_surface_v1_destroy(effect);
    assert_int_equal(pel_wlr_offer_blur(desk.adapter, desk.display, NULL), PEL_ERROR_ARGUMENT);
}

static void expect_error(const struct wl_interface *expected) {
    const struct wl_interface *interface = NULL;
    assert_false(guest_sync(guest));
    wl_display_get_protocol_error(guest->display, &interface, NULL);
    assert_ptr_equal(interface, expected);
}

static void a_second_effect_is_an_error(void **state) {
    (void)state;
    const struct surface *surface = add_surface((struct wlr_box){0, 0, 9, 9}, 0);
    struct ext_background_effect_surface_v1 *effects[] = {effect_of(surface), effect_of(surface)};
    expect_error(&ext_background_effect_manager_v1_interface);
    ext_background_effect_surface_v1_destroy(effects[0]);
    ext_background_effect_surface_v1_destroy(effects[1]);
}

static void an_effect_without_its_surface_is_an_error(void **state) {
    (void)state;
    struct surface *surface = add_surface((struct wlr_box){0, 0, 9, 9}, 0);
    struct ext_background_effect_surface_v1 *effect = effect_of(surface);
    wl_surface_destroy(surface->proxy);
    surface->proxy = NULL;
    ask_for_blur(effect, (struct wlr_box){0, 0, 9, 9});
    expect_error(&ext_background_effect_surface_v1_interface);
    ext_background_effect_surface_v1_destroy(effect);
}

enum {
    SIDE = 64,
    SURFACES = 4,
    SHEETS = 3
};

/* Surfaces swap buffers, share them and change their format, on and off the output. */
static void the_picture_follows_clients_buffers(void **state) {
    (void)state;
    static const uint32_t formats[SHEETS] = {WL_SHM_FORMAT_XRGB8888, WL_SHM_FORMAT_XRGB8888,
                                             WL_SHM_FORMAT_RGBX8888};
    struct random random = {7};
    struct sheet *sheets[SHEETS];
    struct surface *surfaces[SURFACES];
    uint32_t truth[SIDE * SIDE] = {0};
    for (int i = 0; i < SHEETS; i++) {
        sheets[i] = sheet_create(guest, SIDE, SIDE, formats[i], 0);
    }
    for (int i = 0; i < SURFACES; i++) {
        surfaces[i] = surface_create(guest, desk.root, 0, 0, sheets[0]);
    }
    for (int step = 0; step < 200; step++) {
        const struct wlr_box box = {random_int(&random, 0, 40), random_int(&random, 0, 40),
                                    random_int(&random, 0, 24), random_int(&random, 0, 24)};
        const int which = random_int(&random, 0, SHEETS - 1);
        const uint32_t color = (uint32_t)random_int(&random, 0, 0xffffff);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int row = i / SIDE;
            truth[i] = wlr_box_contains_point(&box, i % SIDE, row) ? color : truth[i];
            sheets[which]->pixels[i] = truth[i] << (which == SHEETS - 1 ? 8 : 0);
        }
        for (int i = 0; i < SURFACES; i++) {
            surface_attach(surfaces[i], sheets[which], &box);
            surface_commit(surfaces[i]);
        }
        const int chosen = random_int(&random, 0, SURFACES - 1);
        for (int i = 0; i < SURFACES; i++) {
            wlr_scene_node_set_enabled(surfaces[i]->node, i == chosen || random_int(&random, 0, 3));
            wlr_scene_node_set_position(surfaces[i]->node, i == chosen ? 0 : 100 * (i + 1), 0);
        }
        monitor->holds = (size_t)random_int(&random, 0, MOST_HELD);
        turn();
        for (int i = 0; i < SIDE * SIDE; i++) {
            assert_int_equal(monitor_pixel(monitor, i % SIDE, i / SIDE), truth[i]);
        }
    }
}

/* Any of the renderer's threads may be the one that meets the missing memory. */
static void a_truncated_pool_harms_nobody(void **state) {
    (void)state;
    if (WLR_VERSION_MINOR == 15) {
        skip();
    }
    const pel_wlr_options options = PEL_WLR_OPTIONS(.threads = 4);
    pel_wlr_destroy(desk.adapter);
    OK(pel_wlr_create(desk.scene, &options, &desk.adapter));
    for (int i = 0; i < 20; i++) {
        struct sheet *sheet = sheet_create(guest, 240, 180, WL_SHM_FORMAT_XRGB8888, 0x00ff00);
        struct surface *surface = surface_create(guest, desk.root, 0, 0, sheet);
        turn();
        assert_int_equal(monitor_pixel(monitor, 120, 90), 0x00ff00);
        assert_int_equal(ftruncate(sheet->file, 0), 0);
        wlr_scene_node_set_position(surface->node, 1, 0);
        turn();
        assert_int_equal(monitor_pixel(monitor, 120, 90), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GUEST_TEST(a_client_in_a_corner_goes_on),
        GUEST_TEST(a_client_behind_a_pane_goes_on),
        GUEST_TEST(feedback_is_always_answered),
        GUEST_TEST(a_client_gets_the_blur_it_asks_for),
        GUEST_TEST(a_second_effect_is_an_error),
        GUEST_TEST(an_effect_without_its_surface_is_an_error),
        GUEST_TEST(the_picture_follows_clients_buffers),
        GUEST_TEST(a_truncated_pool_harms_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
