#include "screen.h"

#include "gpu.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool create_renderer(struct screen *screen, pel_scene *scene,
                            const pel_renderer_options *output, struct problem *problem) {
    if (screen->options.backend == BACKEND_CPU) {
        return succeeded(pel_renderer_create(scene, output, &screen->renderer), "create a renderer",
                         problem);
    }
    screen->gpu = gpu_create(scene, output, screen->options.buffers, &screen->renderer, problem);
    screen->device.struct_size = sizeof screen->device;
    return screen->gpu && succeeded(pel_gles_renderer_info(screen->renderer, &screen->device),
                                    "identify the GL device", problem);
}

static pel_status set_quality(const struct options *options, pel_renderer *renderer) {
    pel_status status = pel_renderer_set_sampling(renderer, (pel_sampling)options->sampling.kind,
                                                  (float)options->sampling.fraction);
    if (status == PEL_OK) {
        status = pel_renderer_set_motion_filter(renderer, (pel_filter)options->motion_filter);
    }
    if (status == PEL_OK) {
        status = pel_renderer_set_effects(renderer, options->effects);
    }
    if (status == PEL_OK && options->budget_ms > 0) {
        status = pel_renderer_set_budget(renderer, llround(options->budget_ms * 1e6));
    }
    if (status == PEL_OK && options->rung != NO_RUNG) {
        status = pel_renderer_pin_rung(renderer, (pel_rung)options->rung);
    }
    return status;
}

bool screen_init(struct screen *screen, pel_scene *scene, int32_t width, int32_t height,
                 float scale, const struct options *options, struct problem *problem) {
    const bool sideways = options->transform & PEL_TRANSFORM_90;
    pel_pixels front = {
        .struct_size = sizeof front,
        .width = sideways ? height : width,
        .height = sideways ? width : height,
        .format = options->format ? options->format : PEL_FORMAT_XRGB8888,
    };
    const size_t row_bytes = (size_t)front.width * pel_format_bytes(front.format);
    front.stride = (ptrdiff_t)row_bytes;
    *screen = (struct screen){
        .front = front,
        .stats = {.struct_size = sizeof(pel_stats)},
        .options = *options,
        .buffers = calloc((size_t)options->buffers * (size_t)front.height, row_bytes),
        .band = options->band ? calloc(options->band, row_bytes) : NULL,
    };
    if (!screen->buffers || (options->band && !screen->band)) {
        return FAIL(problem, "not enough memory for a target of %dx%d pixels", width, height);
    }
    const pel_renderer_options renderer_options = {
        .struct_size = sizeof renderer_options,
        .width = width,
        .height = height,
        .scale = scale,
        .transform = (pel_transform)options->transform,
        .no_dither = !options->dither,
        .threads = options->threads,
        .isa = pel_isa_name(options->isa),
        .background_fields = options->background_fields,
    };
    return create_renderer(screen, scene, &renderer_options, problem) &&
           succeeded(set_quality(options, screen->renderer), "set the quality", problem);
}

void screen_finish(struct screen *screen) {
    if (screen->gpu) {
        gpu_destroy(screen->gpu);
    } else {
        pel_renderer_destroy(screen->renderer);
    }
    free(screen->buffers);
    free(screen->band);
    *screen = (struct screen){0};
}

/* Passes on only what was repainted, as a driver does to a panel that has its own memory. */
static void flush_band(const struct screen *screen, const pel_frame *frame, int32_t top,
                       int32_t bottom) {
    const pel_pixels *front = &screen->front;
    const size_t pixel_bytes = pel_format_bytes(front->format);
    const pel_box *boxes = NULL;
    const size_t count = pel_frame_repaint(frame, &boxes);
    for (size_t i = 0; i < count; i++) {
        const size_t left = (size_t)boxes[i].x0 * pixel_bytes;
        const size_t size = (size_t)(boxes[i].x1 - boxes[i].x0) * pixel_bytes;
        for (int32_t y = MAX(boxes[i].y0, top); y < MIN(boxes[i].y1, bottom); y++) {
            memcpy((uint8_t *)front->data + (y * front->stride) + left,
                   screen->band + ((y - top) * front->stride) + left, size);
        }
    }
}

static pel_status draw_bands(const struct screen *screen, pel_frame *frame) {
    pel_pixels band = screen->front;
    band.data = screen->band;
    for (int32_t top = 0; top < screen->front.height; top += band.height) {
        band.height = MIN((int32_t)screen->options.band, screen->front.height - top);
        const pel_status status = pel_frame_draw(frame, &band, 0, top);
        if (status != PEL_OK) {
            return status;
        }
        flush_band(screen, frame, top, top + band.height);
    }
    return PEL_OK;
}

static pel_status draw_frame(struct screen *screen, int64_t time_ns) {
    const struct options *options = &screen->options;
    pel_pixels *front = &screen->front;
    const size_t turn = screen->frames_drawn % options->buffers;
    front->data = screen->buffers + (turn * (size_t)front->height * (size_t)front->stride);
    const bool reused =
        options->redraw == REDRAW_DAMAGE && screen->frames_drawn >= options->buffers;
    screen->frames_drawn++;

    pel_frame *frame = NULL;
    pel_status status =
        options->redraw == REDRAW_COLD ? pel_renderer_trim(screen->renderer) : PEL_OK;
    if (status == PEL_OK) {
        status = pel_frame_begin(screen->renderer, time_ns, reused ? options->buffers : 0, &frame);
    }
    if (status != PEL_OK) {
        return status;
    }
    const pel_box *boxes = NULL;
    const size_t count = pel_frame_changed(frame, &boxes);
    if (screen->changed && count > 0) {
        g_array_append_vals(g_array_set_size(screen->changed, 0), boxes, (guint)count);
    }
    int64_t wait_ns = 0;
    if (screen->gpu) {
        status = gpu_draw(screen->gpu, frame, turn, screen->unseen ? NULL : front, &wait_ns);
    } else {
        status = screen->band ? draw_bands(screen, frame) : pel_frame_draw(frame, front, 0, 0);
    }
    pel_frame_end(frame, status == PEL_OK);
    if (status == PEL_OK) {
        status = pel_renderer_stats(screen->renderer, &screen->stats);
        screen->stats.draw_ns += wait_ns;
        screen->stats.total_ns += wait_ns;
    }
    return status;
}

bool screen_draw(struct screen *screen, double time_ms, struct problem *problem) {
    const double latest_ns = 9e18;
    pel_status status = screen->gpu ? gpu_enter(screen->gpu) : PEL_OK;
    if (status == PEL_OK) {
        status = draw_frame(screen, llround(fmin(time_ms * 1e6, latest_ns)));
    }
    if (screen->gpu) {
        gpu_leave(screen->gpu);
        if (status != PEL_OK && *pel_gles_renderer_error(screen->renderer)) {
            return FAIL(problem, "cannot draw a frame: %s",
                        pel_gles_renderer_error(screen->renderer));
        }
    }
    return succeeded(status, "draw a frame", problem);
}

bool screen_check_quality(const struct screen *screen, struct problem *problem) {
    const struct options *options = &screen->options;
    const bool may_simplify =
        options->rung == NO_RUNG ? options->budget_ms > 0 : options->rung != PEL_RUNG_FULL;
    return screen->stats.degraded == 0 || may_simplify ||
           FAIL(problem, "not enough memory to draw the picture without simplifying it");
}

json_t *screen_device_json(const struct screen *screen) {
    g_autofree char *name = g_utf8_make_valid(screen->device.name, -1);
    return json_pack("{ss sb}", "renderer", name, "software", screen->device.software);
}

pel_pane_stats screen_pane_stats(const struct screen *screen, const pel_node *pane) {
    pel_pane_stats effect = {.struct_size = sizeof effect};
    const bool shown = pel_renderer_pane_stats(screen->renderer, pane, &effect) == PEL_OK;
    return shown ? effect : (pel_pane_stats){0};
}
