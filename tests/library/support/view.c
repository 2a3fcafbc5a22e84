#include "view.h"

#include "check.h"

static void destroy_buffers(struct view *view) {
    for (int i = 0; i < MAX_BUFFERS; i++) {
        surface_destroy(view->buffers[i]);
        view->buffers[i] = NULL;
    }
    surface_destroy(view->shown);
    view->shown = NULL;
}

static void create_buffers(struct view *view) {
    const pel_renderer_options *options = &view->setup.options;
    int sides[2] = {options->width, options->height};
    unsigned turned = options->transform % 2;
    view->shown = surface_create(sides[turned], sides[1 - turned], view->setup.layout);
    for (int i = 0; i < view->setup.buffers; i++) {
        view->buffers[i] = surface_clone(view->shown);
    }
    view->presented = 0;
}

pel_status view_try_init(struct view *view, pel_scene *scene, struct view_setup setup) {
    setup.options.struct_size = sizeof setup.options;
    setup.buffers = setup.buffers ? setup.buffers : 1;
    *view = (struct view){.setup = setup, .scene = scene, .stats.struct_size = sizeof(pel_stats)};
    pel_status status = pel_renderer_create(scene, &setup.options, &view->renderer);
    if (status == PEL_OK) {
        view_set_quality(view, setup.quality);
        create_buffers(view);
    }
    return status;
}

void view_init(struct view *view, pel_scene *scene, struct view_setup setup) {
    OK(view_try_init(view, scene, setup));
}

void view_finish(struct view *view) {
    pel_renderer_destroy(view->renderer);
    view->renderer = NULL;
    destroy_buffers(view);
}

void view_set_output(struct view *view, const pel_renderer_options *output) {
    pel_renderer_options *options = &view->setup.options;
    if (options->width == output->width && options->height == output->height &&
        options->scale == output->scale && options->transform == output->transform) {
        return;
    }
    options->width = output->width;
    options->height = output->height;
    options->scale = output->scale;
    options->transform = output->transform;
    OK(pel_renderer_set_output(view->renderer, output->width, output->height, output->scale,
                               output->transform));
    destroy_buffers(view);
    create_buffers(view);
}

void view_set_quality(struct view *view, struct view_quality quality) {
    pel_renderer *renderer = view->renderer;
    view->setup.quality = quality;
    OK(pel_renderer_set_sampling(renderer, quality.sampling, quality.fraction));
    OK(pel_renderer_set_effects(renderer, !quality.no_effects));
    OK(pel_renderer_set_motion_filter(renderer, quality.motion_filter));
    OK(quality.pinned ? pel_renderer_pin_rung(renderer, quality.rung)
                      : pel_renderer_unpin_rung(renderer));
}

static int64_t disjoint_area(const pel_box *boxes, size_t count, pel_box screen) {
    int64_t area = 0;
    for (size_t i = 0; i < count; i++) {
        EXPECT(box_area(boxes[i]) > 0);
        EXPECT_EQUAL(box_area(box_intersection(boxes[i], screen)), box_area(boxes[i]));
        for (size_t j = 0; j < i; j++) {
            EXPECT_THAT(box_area(box_intersection(boxes[i], boxes[j])) == 0, "boxes overlap");
        }
        area += box_area(boxes[i]);
    }
    return area;
}

static void draw_tiles(pel_frame *frame, struct surface *buffer, int width, int height) {
    struct surface *tile = surface_create(width, height, buffer->layout);
    for (int y = (buffer->height - 1) / height * height; y >= 0; y -= height) {
        for (int x = 0; x < buffer->width; x += width) {
            surface_copy(tile, 0, 0, buffer, (pel_box){x, y, x + width, y + height});
            OK(pel_frame_draw(frame, &tile->pixels, x, y));
            surface_copy(buffer, x, y, tile, surface_box(tile));
        }
    }
    surface_expect_padding_untouched(tile);
    surface_destroy(tile);
}

static struct surface *next_buffer(const struct view *view) {
    return view->buffers[view->presented % view->setup.buffers];
}

static pel_status begin(struct view *view, pel_frame **frame) {
    uint32_t age = view->presented < view->setup.buffers ? 0 : view->setup.buffers;
    return pel_frame_begin(view->renderer, view->time_ns, age, frame);
}

/* Returns the area of the repaint. */
static int64_t store(struct view *view, pel_frame *frame) {
    struct surface *buffer = next_buffer(view);
    const pel_box *boxes = NULL;
    size_t count = pel_frame_repaint(frame, &boxes);
    for (size_t i = 0; i < count; i++) {
        surface_fill(buffer, boxes[i], 0x5dc3179bU * (view->presented + 1));
    }
    int width = view->setup.tile_width, height = view->setup.tile_height;
    if (width || height) {
        draw_tiles(frame, buffer, width ? width : buffer->width, height ? height : buffer->height);
    } else {
        OK(pel_frame_draw(frame, &buffer->pixels, 0, 0));
    }
    surface_expect_padding_untouched(buffer);
    return disjoint_area(boxes, count, surface_box(buffer));
}

pel_status view_try_draw(struct view *view) {
    pel_frame *frame = NULL;
    pel_status status = begin(view, &frame);
    if (status != PEL_OK) {
        return status;
    }
    int64_t repaint_area = store(view, frame);
    const struct surface *buffer = next_buffer(view);
    const pel_box *boxes = NULL;
    size_t count = pel_frame_changed(frame, &boxes);
    int64_t changed_area = disjoint_area(boxes, count, surface_box(buffer));
    for (size_t i = 0; i < count; i++) {
        surface_copy(view->shown, boxes[i].x0, boxes[i].y0, buffer, boxes[i]);
    }
    pel_frame_end(frame, true);
    view->presented++;
    view->time_ns += FRAME_NS;

    surface_expect_same(view->shown, buffer, "changed outside pel_frame_changed");
    OK(pel_renderer_stats(view->renderer, &view->stats));
    EXPECT_EQUAL(view->stats.written_px, repaint_area);
    EXPECT_WITHIN(view->stats.damage_px, 0, changed_area);
    return PEL_OK;
}

const struct surface *view_draw(struct view *view) {
    OK(view_try_draw(view));
    return view->shown;
}

const struct surface *view_settle(struct view *view) {
    for (int count = 0; pel_renderer_next_due(view->renderer) != PEL_DUE_NEVER; count++) {
        EXPECT_THAT(count < 100, "frames are due without end");
        int64_t due = pel_renderer_next_due(view->renderer);
        view->time_ns = due == PEL_DUE_NOW ? view->time_ns : due;
        view_draw(view);
    }
    return view->shown;
}

void view_drop_frame(struct view *view, bool draw) {
    pel_frame *frame = NULL;
    OK(begin(view, &frame));
    if (draw) {
        store(view, frame);
    }
    pel_frame_end(frame, false);
}

struct surface *draw_cold(pel_scene *scene, const struct view_setup *setup) {
    struct view view;
    view_init(&view, scene,
              (struct view_setup){.options = {.width = setup->options.width,
                                              .height = setup->options.height,
                                              .scale = setup->options.scale,
                                              .transform = setup->options.transform,
                                              .no_dither = setup->options.no_dither},
                                  .quality = setup->quality,
                                  .layout = {.format = setup->layout.format,
                                             .straight_alpha = setup->layout.straight_alpha}});
    struct surface *picture = surface_clone(view_draw(&view));
    EXPECT(view.stats.degraded == 0 || setup->quality.pinned);
    view_finish(&view);
    return picture;
}
