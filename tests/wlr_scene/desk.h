/* A wlr_scene on headless outputs, in this process and without clients. */
#ifndef TESTS_DESK_H
#define TESTS_DESK_H

#include "example/versions.h"

#include <pellucid/pellucid.h>
#include <pellucid/wlr_scene.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define OK(call) assert_int_equal(call, PEL_OK)
/* cmocka 2 has renamed its own. */
#define BETWEEN(value, least, most) assert_true((size_t)(value) - (least) <= (most) - (least))

enum {
    MONITOR_WIDTH = 240,
    MONITOR_HEIGHT = 180,
    MONITOR_PIXELS = MONITOR_WIDTH * MONITOR_HEIGHT,
    MOST_HELD = 3
};

struct desk {
    struct wl_display *display;
    struct wlr_backend *backend;
    struct wlr_renderer *renderer;
    struct wlr_allocator *allocator;
    struct wlr_scene *scene;
    struct wlr_scene_node *root;
    pel_wlr *adapter;
};

extern struct desk desk;

/* A cmocka setup and teardown. */
int desk_open(void **state);
int desk_close(void **state);
#define DESK_TEST(function) cmocka_unit_test_setup_teardown(function, desk_open, desk_close)

struct setting {
    float scale; /* 0 means 1 */
    enum wl_output_transform transform;
    uint32_t format; /* 0 means XRGB8888 */
};

struct monitor {
    struct wlr_output *output;
    struct wlr_scene_output *view;
    struct wl_listener precommit, destroy;
    /* It holds on to this many buffers, as a display does, so that they come back older. */
    size_t holds;
    struct wlr_buffer *held[MOST_HELD];

    /* As 0xRRGGBB. Only what a commit calls damaged is taken over, as by a remote display. */
    uint32_t shown[MONITOR_PIXELS];
    size_t commits, damaged_pixels;
    size_t stray_pixels; /* that differed from `shown` outside the damage */
};

/* It lasts until its output is destroyed. */
struct monitor *monitor_add(struct setting setting);
void monitor_set(struct monitor *monitor, struct setting setting);
/* What a frame handler does: with the adapter, or with wlr_scene alone. */
void monitor_draw(struct monitor *monitor);
void monitor_draw_plainly(struct monitor *monitor);
uint32_t monitor_pixel(const struct monitor *monitor, int x, int y);
/* The count of pixels with a channel that differs by more than the tolerance. */
size_t monitors_differ(const struct monitor *a, const struct monitor *b, int tolerance);

/* A buffer of 32-bit pixels, all `color`. Drop it when done. */
struct wlr_buffer *picture_create(int width, int height, uint32_t format, uint32_t color);
uint32_t *picture_pixels(struct wlr_buffer *picture);
void picture_fill(struct wlr_buffer *picture, struct wlr_box box, uint32_t color);

struct wlr_scene_node *add_tree(struct wlr_scene_node *parent, int x, int y);
/* The colour is 0xAARRGGBB, premultiplied. */
struct wlr_scene_node *add_rect(struct wlr_scene_node *parent, struct wlr_box box, uint32_t color);

#endif
