#include "canvas.h"

#include <wlr/render/wlr_renderer.h>
#include <wlr/util/region.h>
#include <wlr/version.h>

#if WLR_VERSION_MINOR == 15

static struct wlr_buffer *acquire(struct wlr_output *output) {
    return wlr_output_attach_render(output, NULL) ? output->back_buffer : NULL;
}

static void release(struct canvas *canvas) {
    wlr_output_rollback(canvas->output);
}

static bool commit(struct canvas *canvas) {
    wlr_output_set_damage(canvas->output, &canvas->changed);
    return wlr_output_commit(canvas->output);
}

static void draw_cursors(struct canvas *canvas, pixman_region32_t *region) {
    struct wlr_output *output = canvas->output;
    region_to_upright(region, output);
    wlr_renderer_begin(output->renderer, output->width, output->height);
    wlr_output_render_software_cursors(output, region);
    wlr_renderer_end(output->renderer);
}

#else

#include <wlr/render/swapchain.h>
#include <wlr/util/transform.h>

static struct wlr_buffer *acquire(struct wlr_output *output) {
    if (!wlr_output_configure_primary_swapchain(output, NULL, &output->swapchain)) {
        return NULL;
    }
#if WLR_VERSION_MINOR == 18
    return wlr_swapchain_acquire(output->swapchain, NULL);
#else
    return wlr_swapchain_acquire(output->swapchain);
#endif
}

static void release(struct canvas *canvas) {
    wlr_buffer_unlock(canvas->buffer);
}

static bool commit(struct canvas *canvas) {
    struct wlr_output_state state;
    wlr_output_state_init(&state);
    wlr_output_state_set_buffer(&state, canvas->buffer);
    wlr_output_state_set_damage(&state, &canvas->changed);
    const bool done = wlr_output_commit_state(canvas->output, &state);
    wlr_output_state_finish(&state);
    return done;
}

static void draw_cursors(struct canvas *canvas, pixman_region32_t *region) {
    struct wlr_output *output = canvas->output;
#if WLR_VERSION_MINOR == 18
    region_to_upright(region, output);
#endif
    struct wlr_render_pass *pass =
        wlr_renderer_begin_buffer_pass(output->renderer, canvas->buffer, NULL);
    if (pass) {
        wlr_output_add_software_cursors_to_render_pass(output, pass, region);
        wlr_render_pass_submit(pass);
    }
}

#endif

void region_to_upright(pixman_region32_t *region, const struct wlr_output *output) {
    wlr_region_transform(region, region, output->transform, output->width, output->height);
}

void region_from_upright(pixman_region32_t *region, struct wlr_output *output) {
    int width = 0;
    int height = 0;
    wlr_output_transformed_resolution(output, &width, &height);
    wlr_region_transform(region, region, wlr_output_transform_invert(output->transform), width,
                         height);
}

static void clear_slot(struct canvas_slot *slot) {
    if (slot->buffer) {
        wl_list_remove(&slot->destroy.link);
        wl_list_remove(&slot->release.link);
        *slot = (struct canvas_slot){0};
    }
}

static void on_buffer_destroy(struct wl_listener *listener, void *event) {
    (void)event;
    struct canvas_slot *slot = wl_container_of(listener, slot, destroy);
    clear_slot(slot);
}

/* A buffer that goes back a second time has been with someone else, who may have drawn in it. */
static void on_buffer_release(struct wl_listener *listener, void *event) {
    (void)event;
    struct canvas_slot *slot = wl_container_of(listener, slot, release);
    if (slot->released) {
        slot->frame = 0;
    }
    slot->released = true;
}

void canvas_forget(struct canvas *canvas) {
    for (size_t i = 0; i < CANVAS_BUFFERS; i++) {
        clear_slot(&canvas->slots[i]);
    }
    canvas->frames = 0;
}

bool canvas_is_shown(const struct canvas *canvas, const struct wlr_output *output) {
    return canvas->frames > 0 && canvas->commit_seq == output->commit_seq;
}

bool canvas_holds_last_frame(const struct canvas *canvas, const struct wlr_buffer *buffer) {
    for (size_t i = 0; i < CANVAS_BUFFERS; i++) {
        const struct canvas_slot *slot = &canvas->slots[i];
        if (slot->buffer == buffer) {
            return slot->frame == canvas->frames && !slot->released;
        }
    }
    return false;
}

uint32_t canvas_claim(struct canvas *canvas, struct wlr_output *output, struct wlr_buffer *buffer) {
    struct canvas_slot *oldest = canvas->slots;
    canvas->output = output;
    canvas->buffer = buffer;
    canvas->frames++;
    for (struct canvas_slot *slot = canvas->slots; slot < canvas->slots + CANVAS_BUFFERS; slot++) {
        if (slot->buffer == buffer) {
            const uint64_t age = slot->frame > 0 ? canvas->frames - slot->frame : 0;
            slot->frame = canvas->frames;
            slot->released = false;
            return age <= UINT32_MAX ? (uint32_t)age : 0;
        }
        oldest = slot->frame < oldest->frame ? slot : oldest;
    }
    clear_slot(oldest);
    *oldest = (struct canvas_slot){.buffer = buffer,
                                   .destroy.notify = on_buffer_destroy,
                                   .release.notify = on_buffer_release,
                                   .frame = canvas->frames};
    wl_signal_add(&buffer->events.destroy, &oldest->destroy);
    wl_signal_add(&buffer->events.release, &oldest->release);
    return 0;
}

static bool draw_into(pel_frame *frame, struct wlr_buffer *buffer) {
    pel_pixels target = {
        .struct_size = sizeof target, .width = buffer->width, .height = buffer->height};
    size_t stride = 0;
    if (!wlr_buffer_begin_data_ptr_access(buffer, WLR_BUFFER_DATA_PTR_ACCESS_WRITE, &target.data,
                                          &target.format, &stride)) {
        return false;
    }
    target.stride = (ptrdiff_t)stride;
    const bool drawn = pel_frame_draw(frame, &target, 0, 0) == PEL_OK;
    wlr_buffer_end_data_ptr_access(buffer);
    return drawn;
}

void region_init_from_frame(pixman_region32_t *region, const pel_frame *frame,
                            size_t (*list)(const pel_frame *, const pel_box **)) {
    const pel_box *boxes = NULL;
    const size_t count = list(frame, &boxes);
    pixman_region32_init(region);
    for (size_t i = 0; i < count; i++) {
        const pel_box box = boxes[i];
        pixman_region32_union_rect(region, region, box.x0, box.y0, (unsigned)(box.x1 - box.x0),
                                   (unsigned)(box.y1 - box.y0));
    }
}

bool canvas_paint(struct canvas *canvas, pel_frame *frame) {
    const bool drawn = draw_into(frame, canvas->buffer);
    if (drawn) {
        region_init_from_frame(&canvas->changed, frame, pel_frame_changed);
        region_init_from_frame(&canvas->repainted, frame, pel_frame_repaint);
    }
    /* A commit runs other people's listeners, which must find the scene open to edits. */
    pel_frame_end(frame, drawn);
    return drawn;
}

void canvas_finish_frame(struct canvas *canvas) {
    pixman_region32_fini(&canvas->changed);
    pixman_region32_fini(&canvas->repainted);
}

bool canvas_draw(struct canvas *canvas, struct wlr_output *output, pel_renderer *renderer,
                 int64_t now) {
    /* After a failed commit, or another's, neither the buffers nor the screen are known. */
    const bool known = canvas_is_shown(canvas, output);
    if (!known) {
        canvas_forget(canvas);
    }
    struct wlr_buffer *buffer = acquire(output);
    if (!buffer) {
        return false;
    }
    pel_frame *frame = NULL;
    if (pel_frame_begin(renderer, now, canvas_claim(canvas, output, buffer), &frame) != PEL_OK ||
        !canvas_paint(canvas, frame)) {
        release(canvas);
        canvas_forget(canvas);
        return false;
    }
    if (!known) {
        pixman_region32_copy(&canvas->changed, &canvas->repainted);
    }
    return true;
}

void canvas_add_cursors(struct canvas *canvas) {
    draw_cursors(canvas, &canvas->repainted);
}

bool canvas_commit(struct canvas *canvas) {
    const bool done = commit(canvas);
    release(canvas);
    canvas_finish_frame(canvas);
    canvas->commit_seq = canvas->output->commit_seq;
    if (!done) {
        canvas_forget(canvas);
    }
    return done;
}
