#include "capture.h"

#include "compat/roles.h"
#include "wlr-screencopy-unstable-v1-protocol.h"

#include <math.h>

enum {
    VERSION = 3,
    PIXEL_BYTES = 4,
    MOST_FRAMES = 16 /* that one client may have waiting */
};

/* A client's binding of the global. */
struct viewer {
    struct capture *capture;
    size_t users;             /* its resource, and its frames */
    pixman_region32_t unseen; /* what has changed since its last capture with damage */
};

struct frame {
    struct viewer *viewer;
    struct wl_resource *resource;
    struct wlr_box box; /* in the pixels of the output's buffers */
    bool with_cursor, with_damage;
    struct wlr_buffer *buffer; /* NULL until the client asks for the copy */
    bool drawn_apart;
};

static void release_viewer(struct viewer *viewer) {
    struct capture *capture = viewer->capture;
    if (--viewer->users > 0) {
        return;
    }
    g_queue_remove(&capture->viewers, viewer);
    pixman_region32_fini(&viewer->unseen);
    g_free(viewer);
    if (g_queue_is_empty(&capture->viewers)) {
        g_clear_pointer(&capture->renderer, pel_renderer_destroy);
    }
}

static void frame_destroy(struct frame *frame) {
    g_queue_remove(&frame->viewer->capture->frames, frame);
    wl_resource_set_user_data(frame->resource, NULL);
    wlr_buffer_unlock(frame->buffer);
    release_viewer(frame->viewer);
    g_free(frame);
}

static void frame_fail(struct frame *frame) {
    zwlr_screencopy_frame_v1_send_failed(frame->resource);
    frame_destroy(frame);
}

static void frame_succeed(struct frame *frame, int64_t now) {
    pixman_region32_t *unseen = &frame->viewer->unseen;
    const struct wlr_box box = frame->box;
    zwlr_screencopy_frame_v1_send_flags(frame->resource, 0);
    if (frame->with_damage) {
        pixman_region32_t within;
        pixman_region32_init_rect(&within, box.x, box.y, box.width, box.height);
        pixman_region32_intersect(&within, &within, unseen);
        const pixman_box32_t bounds = within.extents;
        zwlr_screencopy_frame_v1_send_damage(frame->resource, bounds.x1 - box.x, bounds.y1 - box.y,
                                             bounds.x2 - bounds.x1, bounds.y2 - bounds.y1);
        pixman_region32_subtract(unseen, unseen, &within);
        pixman_region32_fini(&within);
    }
    const uint64_t seconds = (uint64_t)(now / NS_PER_SECOND);
    zwlr_screencopy_frame_v1_send_ready(frame->resource, seconds >> 32, (uint32_t)seconds,
                                        (uint32_t)(now % NS_PER_SECOND));
    frame_destroy(frame);
}

static bool frame_is_due(const struct frame *frame) {
    const struct wlr_box box = frame->box;
    pixman_box32_t bounds = {box.x, box.y, box.x + box.width, box.y + box.height};
    return frame->buffer && (!frame->with_damage ||
                             pixman_region32_contains_rectangle(&frame->viewer->unseen, &bounds) !=
                                 PIXMAN_REGION_OUT);
}

/* Pixels */

static bool open_buffer(struct wlr_buffer *buffer, uint32_t access, pel_pixels *pixels) {
    size_t stride = 0;
    *pixels = (pel_pixels){
        .struct_size = sizeof *pixels, .width = buffer->width, .height = buffer->height};
    const bool opened =
        compat_buffer_readable(buffer) &&
        wlr_buffer_begin_data_ptr_access(buffer, access, &pixels->data, &pixels->format, &stride);
    pixels->stride = (ptrdiff_t)stride;
    return opened;
}

static bool buffer_fits(struct wlr_buffer *buffer, struct wlr_box box) {
    pel_pixels pixels;
    if (!buffer || !open_buffer(buffer, WLR_BUFFER_DATA_PTR_ACCESS_WRITE, &pixels)) {
        return false;
    }
    wlr_buffer_end_data_ptr_access(buffer);
    return pixels.width == box.width && pixels.height == box.height &&
           pixels.format == PEL_FORMAT_XRGB8888 && pixels.stride == box.width * PIXEL_BYTES &&
           (uintptr_t)pixels.data % PIXEL_BYTES == 0;
}

static pixman_image_t *wrap(const pel_pixels *pixels) {
    return pixman_image_create_bits_no_clear(
        pixels->format == PEL_FORMAT_RGB565 ? PIXMAN_r5g6b5 : PIXMAN_x8r8g8b8, pixels->width,
        pixels->height, pixels->data, (int)pixels->stride);
}

static bool copy_pixels(const pel_pixels *source, const pel_pixels *target, struct wlr_box box) {
    pixman_image_t *from = wrap(source);
    pixman_image_t *to = wrap(target);
    const bool done = from && to;
    if (done) {
        pixman_image_composite32(PIXMAN_OP_SRC, from, NULL, to, box.x, box.y, 0, 0, 0, 0, box.width,
                                 box.height);
    }
    g_clear_pointer(&from, pixman_image_unref);
    g_clear_pointer(&to, pixman_image_unref);
    return done;
}

static bool copy_screen(const struct frame *frame, struct wlr_buffer *screen) {
    pel_pixels source;
    pel_pixels target;
    if (!open_buffer(screen, WLR_BUFFER_DATA_PTR_ACCESS_READ, &source)) {
        return false;
    }
    bool done = open_buffer(frame->buffer, WLR_BUFFER_DATA_PTR_ACCESS_WRITE, &target);
    if (done) {
        done = copy_pixels(&source, &target, frame->box);
        wlr_buffer_end_data_ptr_access(frame->buffer);
    }
    wlr_buffer_end_data_ptr_access(screen);
    return done;
}

static bool draw_apart(struct capture *capture, const struct frame *frame, int64_t now) {
    struct wlr_output *output = capture->output;
    pel_renderer_options options = {.struct_size = sizeof options,
                                    .scale = output->scale,
                                    .transform = (pel_transform)output->transform};
    wlr_output_transformed_resolution(output, &options.width, &options.height);
    pel_frame *drawing = NULL;
    if ((!capture->renderer &&
         pel_renderer_create(capture->core->scene, &options, &capture->renderer) != PEL_OK) ||
        pel_frame_begin(capture->renderer, now, 0, &drawing) != PEL_OK) {
        return false;
    }
    pel_pixels target;
    bool done = open_buffer(frame->buffer, WLR_BUFFER_DATA_PTR_ACCESS_WRITE, &target);
    if (done) {
        done = pel_frame_draw(drawing, &target, frame->box.x, frame->box.y) == PEL_OK;
        wlr_buffer_end_data_ptr_access(frame->buffer);
    }
    pel_frame_end(drawing, done);
    return done;
}

/* Frames of the screen */

static void damage_viewers(struct capture *capture, pixman_region32_t *region) {
    for (const GList *link = capture->viewers.head; link; link = link->next) {
        pixman_region32_t *unseen = &((struct viewer *)link->data)->unseen;
        pixman_region32_union(unseen, unseen, region);
        /* Only its bounds are ever reported, and so it cannot grow without end. */
        pixman_box32_t bounds = unseen->extents;
        if (pixman_region32_not_empty(unseen)) {
            pixman_region32_reset(unseen, &bounds);
        }
    }
}

static void damage_all(struct capture *capture) {
    pixman_region32_t all;
    pixman_region32_init_rect(&all, 0, 0, PEL_MAX_OUTPUT_SIDE, PEL_MAX_OUTPUT_SIDE);
    damage_viewers(capture, &all);
    pixman_region32_fini(&all);
}

void capture_set_output(struct capture *capture, struct wlr_output *output) {
    while (capture->frames.head) {
        frame_fail(g_queue_peek_head(&capture->frames));
    }
    capture->output = output && output->enabled ? output : NULL;
    g_clear_pointer(&capture->renderer, pel_renderer_destroy);
    damage_all(capture);
}

bool capture_waits(const struct capture *capture) {
    for (const GList *link = capture->frames.head; link; link = link->next) {
        if (frame_is_due(link->data)) {
            return true;
        }
    }
    return false;
}

void capture_before_frame(struct capture *capture, const struct scene_secrets *secrets,
                          int64_t now) {
    capture->has_private = secrets->has_private;
    capture->tainted = capture->tainted || secrets->has_private;
    for (GList *link = capture->frames.head, *next = NULL; link; link = next) {
        struct frame *frame = link->data;
        next = link->next;
        frame->drawn_apart =
            frame->buffer && (capture->tainted || (secrets->has_cursor && !frame->with_cursor));
        if (frame->drawn_apart) {
            secrets->hide(secrets->data, true, !frame->with_cursor);
            const bool drawn = draw_apart(capture, frame, now);
            secrets->hide(secrets->data, false, false);
            if (!drawn) {
                frame_fail(frame);
            }
        }
    }
}

void capture_after_frame(struct capture *capture, struct canvas *canvas,
                         const pel_renderer *renderer, int64_t now) {
    /* Where a private window changes is its own affair too. */
    if (capture->tainted && pixman_region32_not_empty(&canvas->changed)) {
        damage_all(capture);
    } else {
        damage_viewers(capture, &canvas->changed);
    }
    for (GList *link = capture->frames.head, *next = NULL; link; link = next) {
        struct frame *frame = link->data;
        next = link->next;
        if (!frame_is_due(frame)) {
            continue;
        }
        if (frame->drawn_apart || copy_screen(frame, canvas->buffer)) {
            frame_succeed(frame, now);
        } else {
            frame_fail(frame);
        }
    }
    if (!capture->has_private && pel_renderer_next_due(renderer) == PEL_DUE_NEVER) {
        capture->tainted = false;
    }
}

/* Requests */

static void destroy(struct wl_client *client, struct wl_resource *resource) {
    (void)client;
    wl_resource_destroy(resource);
}

static void start_copy(struct wl_resource *resource, struct wl_resource *buffer, bool with_damage) {
    struct frame *frame = wl_resource_get_user_data(resource);
    if (!frame) {
        return;
    }
    if (frame->buffer) {
        wl_resource_post_error(resource, ZWLR_SCREENCOPY_FRAME_V1_ERROR_ALREADY_USED,
                               "the frame has been copied already");
        return;
    }
    frame->buffer = compat_buffer_from_resource(buffer);
    frame->with_damage = with_damage;
    if (!buffer_fits(frame->buffer, frame->box)) {
        wl_resource_post_error(resource, ZWLR_SCREENCOPY_FRAME_V1_ERROR_INVALID_BUFFER,
                               "the buffer is not of the format, size and stride asked for");
        frame_destroy(frame);
        return;
    }
    core_wake(frame->viewer->capture->core);
}

static void copy(struct wl_client *client, struct wl_resource *resource,
                 struct wl_resource *buffer) {
    (void)client;
    start_copy(resource, buffer, false);
}

static void copy_with_damage(struct wl_client *client, struct wl_resource *resource,
                             struct wl_resource *buffer) {
    (void)client;
    start_copy(resource, buffer, true);
}

static void on_frame_gone(struct wl_resource *resource) {
    struct frame *frame = wl_resource_get_user_data(resource);
    if (frame) {
        frame_destroy(frame);
    }
}

static int to_pixels(double logical, float scale, int limit) {
    return (int)fmin(fmax(round(logical * scale), 0), limit);
}

/* From logical units on the upright panel to the pixels of the output's buffers. */
static struct wlr_box box_in_buffer(struct wlr_output *output, struct wlr_box box) {
    int width = 0;
    int height = 0;
    wlr_output_transformed_resolution(output, &width, &height);
    const int left = to_pixels(box.x, output->scale, width);
    const int top = to_pixels(box.y, output->scale, height);
    const int right = to_pixels((double)box.x + box.width, output->scale, width);
    const int bottom = to_pixels((double)box.y + box.height, output->scale, height);
    pixman_region32_t region;
    pixman_region32_init_rect(&region, left, top, MAX(right - left, 0), MAX(bottom - top, 0));
    region_from_upright(&region, output);
    const pixman_box32_t bounds = region.extents;
    pixman_region32_fini(&region);
    return (struct wlr_box){bounds.x1, bounds.y1, bounds.x2 - bounds.x1, bounds.y2 - bounds.y1};
}

static size_t frames_of(const struct capture *capture, const struct wl_client *client) {
    size_t count = 0;
    for (const GList *link = capture->frames.head; link; link = link->next) {
        count += wl_resource_get_client(((struct frame *)link->data)->resource) == client;
    }
    return count;
}

static void capture_region(struct wl_client *client, struct wl_resource *manager, uint32_t id,
                           int32_t with_cursor, struct wl_resource *output_resource, int32_t x,
                           int32_t y, int32_t width, int32_t height) {
    static const struct zwlr_screencopy_frame_v1_interface requests = {copy, destroy,
                                                                       copy_with_damage};
    struct viewer *viewer = wl_resource_get_user_data(manager);
    struct capture *capture = viewer->capture;
    const int version = wl_resource_get_version(manager);
    struct wl_resource *resource =
        wl_resource_create(client, &zwlr_screencopy_frame_v1_interface, version, id);
    if (!resource) {
        wl_client_post_no_memory(client);
        return;
    }
    struct frame *frame = g_new0(struct frame, 1);
    *frame = (struct frame){.viewer = viewer, .resource = resource, .with_cursor = with_cursor};
    viewer->users++;
    g_queue_push_tail(&capture->frames, frame);
    wl_resource_set_implementation(resource, &requests, frame, on_frame_gone);
    if (capture->output && capture->output == wlr_output_from_resource(output_resource)) {
        frame->box = box_in_buffer(capture->output, (struct wlr_box){x, y, width, height});
    }
    if (wlr_box_empty(&frame->box) || frames_of(capture, client) > MOST_FRAMES) {
        frame_fail(frame);
        return;
    }
    zwlr_screencopy_frame_v1_send_buffer(resource, WL_SHM_FORMAT_XRGB8888, frame->box.width,
                                         frame->box.height, frame->box.width * PIXEL_BYTES);
    if (version >= ZWLR_SCREENCOPY_FRAME_V1_BUFFER_DONE_SINCE_VERSION) {
        zwlr_screencopy_frame_v1_send_buffer_done(resource);
    }
}

static void capture_whole(struct wl_client *client, struct wl_resource *manager, uint32_t id,
                          int32_t with_cursor, struct wl_resource *output) {
    capture_region(client, manager, id, with_cursor, output, 0, 0, INT32_MAX, INT32_MAX);
}

static void on_manager_gone(struct wl_resource *resource) {
    release_viewer(wl_resource_get_user_data(resource));
}

static void bind_manager(struct wl_client *client, void *data, uint32_t version, uint32_t id) {
    static const struct zwlr_screencopy_manager_v1_interface requests = {capture_whole,
                                                                         capture_region, destroy};
    struct capture *capture = data;
    struct wl_resource *resource =
        wl_resource_create(client, &zwlr_screencopy_manager_v1_interface, (int)version, id);
    if (!resource) {
        wl_client_post_no_memory(client);
        return;
    }
    struct viewer *viewer = g_new0(struct viewer, 1);
    *viewer = (struct viewer){.capture = capture, .users = 1};
    pixman_region32_init_rect(&viewer->unseen, 0, 0, PEL_MAX_OUTPUT_SIDE, PEL_MAX_OUTPUT_SIDE);
    g_queue_push_tail(&capture->viewers, viewer);
    wl_resource_set_implementation(resource, &requests, viewer, on_manager_gone);
}

bool capture_init(struct capture *capture, struct core *core) {
    capture->core = core;
    return wl_global_create(core->display, &zwlr_screencopy_manager_v1_interface, VERSION, capture,
                            bind_manager);
}
