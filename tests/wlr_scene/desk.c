#include "desk.h"

#include <stdlib.h>
#include <wlr/backend/headless.h>
#include <wlr/interfaces/wlr_output.h>
#include <wlr/render/allocator.h>
#include <wlr/render/pixman.h>
#if WLR_VERSION_MINOR > 15
#include <wlr/interfaces/wlr_buffer.h>
#endif

struct desk desk;

#if WLR_VERSION_MINOR == 15

#define PENDING_STATE(event) (&((struct wlr_output_event_precommit *)(event))->output->pending)

void monitor_set(struct monitor *monitor, struct setting setting) {
    wlr_output_enable(monitor->output, true);
    wlr_output_set_scale(monitor->output, setting.scale > 0 ? setting.scale : 1);
    wlr_output_set_transform(monitor->output, setting.transform);
    wlr_output_set_render_format(monitor->output,
                                 setting.format ? setting.format : PEL_FORMAT_XRGB8888);
    wlr_output_send_frame(monitor->output);
    assert_true(wlr_output_commit(monitor->output));
}

#else

#define PENDING_STATE(event) (((struct wlr_output_event_precommit *)(event))->state)

void monitor_set(struct monitor *monitor, struct setting setting) {
    struct wlr_output_state state;
    wlr_output_state_init(&state);
    wlr_output_state_set_enabled(&state, true);
    wlr_output_state_set_scale(&state, setting.scale > 0 ? setting.scale : 1);
    wlr_output_state_set_transform(&state, setting.transform);
    wlr_output_state_set_render_format(&state,
                                       setting.format ? setting.format : PEL_FORMAT_XRGB8888);
    assert_true(wlr_output_commit_state(monitor->output, &state));
    wlr_output_state_finish(&state);
}

#endif

int desk_open(void **state) {
    (void)state;
    /* A monitor here takes only buffers of its own size. */
    setenv("WLR_SCENE_DISABLE_DIRECT_SCANOUT", "1", true);
    desk.display = wl_display_create();
    desk.backend = wlr_headless_backend_create(BACKEND_HOME(desk.display));
    desk.renderer = wlr_pixman_renderer_create();
    desk.allocator = wlr_allocator_autocreate(desk.backend, desk.renderer);
    desk.scene = wlr_scene_create();
    desk.root = ROOT(desk.scene);
    return !desk.allocator || !wlr_backend_start(desk.backend) ||
           pel_wlr_create(desk.scene, NULL, &desk.adapter) != PEL_OK;
}

int desk_close(void **state) {
    (void)state;
    wlr_backend_destroy(desk.backend);
    wlr_scene_node_destroy(desk.root);
    wlr_allocator_destroy(desk.allocator);
    wlr_renderer_destroy(desk.renderer);
    wl_display_destroy(desk.display);
    pel_wlr_destroy(desk.adapter);
    return 0;
}

static uint32_t read_pixel(const uint8_t *row, uint32_t format, int x) {
    if (format == PEL_FORMAT_RGB565) {
        const uint32_t pixel = ((const uint16_t *)row)[x];
        return (pixel & 0xf800) << 8 | (pixel & 0x7e0) << 5 | (pixel & 0x1f) << 3;
    }
    const uint32_t pixel = ((const uint32_t *)row)[x];
    if (format == WL_SHM_FORMAT_XRGB2101010) {
        return (pixel >> 6 & 0xff0000) | (pixel >> 4 & 0xff00) | (pixel >> 2 & 0xff);
    }
    return pixel & 0xffffff;
}

static void take_over(struct monitor *monitor, struct wlr_buffer *buffer,
                      pixman_region32_t *damage) {
    void *data = NULL;
    uint32_t format = 0;
    size_t stride = 0;
    assert_true(wlr_buffer_begin_data_ptr_access(buffer, WLR_BUFFER_DATA_PTR_ACCESS_READ, &data,
                                                 &format, &stride));
    for (int y = 0; y < MONITOR_HEIGHT; y++) {
        for (int x = 0; x < MONITOR_WIDTH; x++) {
            const uint32_t pixel = read_pixel((uint8_t *)data + y * stride, format, x);
            uint32_t *shown = &monitor->shown[y * MONITOR_WIDTH + x];
            if (!damage || pixman_region32_contains_point(damage, x, y, NULL)) {
                *shown = pixel;
                monitor->damaged_pixels++;
            }
            monitor->stray_pixels += pixel != *shown;
        }
    }
    wlr_buffer_end_data_ptr_access(buffer);
}

static void on_precommit(struct wl_listener *listener, void *event) {
    struct monitor *monitor = wl_container_of(listener, monitor, precommit);
    const struct wlr_output_state *state = PENDING_STATE(event);
    if (!(state->committed & WLR_OUTPUT_STATE_BUFFER)) {
        return;
    }
    take_over(monitor, state->buffer,
              state->committed & WLR_OUTPUT_STATE_DAMAGE ? (pixman_region32_t *)&state->damage
                                                         : NULL);
    monitor->commits++;
    for (size_t i = MOST_HELD; i-- > 0;) {
        wlr_buffer_unlock(monitor->held[i]);
        struct wlr_buffer *next = i > 0 ? monitor->held[i - 1] : state->buffer;
        monitor->held[i] = next && i < monitor->holds ? wlr_buffer_lock(next) : NULL;
    }
}

static void on_destroy(struct wl_listener *listener, void *event) {
    (void)event;
    struct monitor *monitor = wl_container_of(listener, monitor, destroy);
    for (size_t i = 0; i < MOST_HELD; i++) {
        wlr_buffer_unlock(monitor->held[i]);
    }
    wl_list_remove(&monitor->precommit.link);
    wl_list_remove(&monitor->destroy.link);
    free(monitor);
}

struct monitor *monitor_add(struct setting setting) {
    struct monitor *monitor = calloc(1, sizeof *monitor);
    if (!monitor) {
        abort();
    }
    monitor->output = wlr_headless_add_output(desk.backend, MONITOR_WIDTH, MONITOR_HEIGHT);
    monitor->precommit.notify = on_precommit;
    monitor->destroy.notify = on_destroy;
    wl_signal_add(&monitor->output->events.precommit, &monitor->precommit);
    wl_signal_add(&monitor->output->events.destroy, &monitor->destroy);
    assert_true(wlr_output_init_render(monitor->output, desk.allocator, desk.renderer));
    monitor_set(monitor, setting);
    monitor->view = wlr_scene_output_create(desk.scene, monitor->output);
    return monitor;
}

void monitor_draw(struct monitor *monitor) {
    wlr_output_send_frame(monitor->output);
    monitor->stray_pixels = 0;
    assert_true(pel_wlr_output_commit(desk.adapter, monitor->view));
    assert_int_equal(monitor->stray_pixels, 0);
}

void monitor_draw_plainly(struct monitor *monitor) {
    wlr_output_send_frame(monitor->output);
    assert_true(commit_scene(monitor->view));
}

uint32_t monitor_pixel(const struct monitor *monitor, int x, int y) {
    return monitor->shown[y * MONITOR_WIDTH + x];
}

size_t monitors_differ(const struct monitor *a, const struct monitor *b, int tolerance) {
    size_t count = 0;
    for (size_t i = 0; i < MONITOR_PIXELS; i++) {
        bool differs = false;
        for (int shift = 0; shift < 24; shift += 8) {
            differs |= abs((int)(a->shown[i] >> shift & 0xff) -
                           (int)(b->shown[i] >> shift & 0xff)) > tolerance;
        }
        count += differs;
    }
    return count;
}

struct picture {
    struct wlr_buffer buffer; /* first, so that its address is the whole's */
    uint32_t format;
    uint32_t pixels[];
};

static void picture_destroy(struct wlr_buffer *buffer) {
#if WLR_VERSION_MINOR > 18
    wlr_buffer_finish(buffer);
#endif
    free(buffer);
}

static bool picture_open(struct wlr_buffer *buffer, uint32_t flags, void **data, uint32_t *format,
                         size_t *stride) {
    (void)flags;
    *data = picture_pixels(buffer);
    *format = ((struct picture *)buffer)->format;
    *stride = (size_t)buffer->width * 4;
    return true;
}

static void picture_close(struct wlr_buffer *buffer) {
    (void)buffer;
}

struct wlr_buffer *picture_create(int width, int height, uint32_t format, uint32_t color) {
    static const struct wlr_buffer_impl functions = {.destroy = picture_destroy,
                                                     .begin_data_ptr_access = picture_open,
                                                     .end_data_ptr_access = picture_close};
    struct picture *picture = calloc(1, sizeof *picture + (size_t)width * height * 4);
    if (!picture) {
        abort();
    }
    picture->format = format;
    wlr_buffer_init(&picture->buffer, &functions, width, height);
    picture_fill(&picture->buffer, (struct wlr_box){0, 0, width, height}, color);
    return &picture->buffer;
}

uint32_t *picture_pixels(struct wlr_buffer *picture) {
    return ((struct picture *)picture)->pixels;
}

void picture_fill(struct wlr_buffer *picture, struct wlr_box box, uint32_t color) {
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            picture_pixels(picture)[y * picture->width + x] = color;
        }
    }
}

struct wlr_scene_node *add_tree(struct wlr_scene_node *parent, int x, int y) {
    struct wlr_scene_node *tree = &wlr_scene_tree_create(AS_PARENT(parent))->node;
    wlr_scene_node_set_position(tree, x, y);
    return tree;
}

struct wlr_scene_node *add_rect(struct wlr_scene_node *parent, struct wlr_box box, uint32_t color) {
    const float channels[] = {(float)(color >> 16 & 0xff) / 255, (float)(color >> 8 & 0xff) / 255,
                              (float)(color & 0xff) / 255, (float)(color >> 24) / 255};
    struct wlr_scene_node *rect =
        &wlr_scene_rect_create(AS_PARENT(parent), box.width, box.height, channels)->node;
    wlr_scene_node_set_position(rect, box.x, box.y);
    return rect;
}
