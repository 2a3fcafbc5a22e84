#include "call.h"

#include "video.h"

static pel_color random_color(struct random *random) {
    pel_color color;
    color.r = random_float(random, 0, 1);
    color.g = random_float(random, 0, 1);
    color.b = random_float(random, 0, 1);
    color.a = random_float(random, 0.1F, 0.7F);
    return color;
}

static void choose_outline(struct call *call, struct random *random, int width, int height) {
    pel_drawing *drawing = &call->drawing;
    drawing->scale = one_in(random, 4) ? random_float(random, 0.5F, 3) : 0;
    float across = (float)width / (drawing->scale > 0 ? drawing->scale : 1);
    float down = (float)height / (drawing->scale > 0 ? drawing->scale : 1);
    drawing->rect.x = random_float(random, -0.2F, 0.6F) * across;
    drawing->rect.y = random_float(random, -0.2F, 0.6F) * down;
    drawing->rect.width = random_float(random, 0.25F, 1.2F) * across;
    drawing->rect.height = random_float(random, 0.25F, 1.2F) * down;
    drawing->radius = one_in(random, 4) ? 0 : random_float(random, 0, 40);
    for (int i = 0; i < 4; i++) {
        call->radii[i] = random_float(random, 0, 30);
    }
    drawing->radii = one_in(random, 5) ? call->radii : NULL;
    drawing->corner_power = one_in(random, 5) ? 4 : 0;
    drawing->no_snap = one_in(random, 3);
}

static void choose_ornaments(struct call *call, struct random *random, int width, int height) {
    pel_drawing *drawing = &call->drawing;
    drawing->transparency = one_in(random, 5) ? 0.25F : 0;
    drawing->no_dither = one_in(random, 4);
    if (one_in(random, 3)) {
        drawing->shadow_sigma = random_float(random, 0, 9);
        drawing->shadow_offset.y = random_float(random, -6, 6);
        drawing->shadow_color = random_color(random);
        drawing->shadow_spread = one_in(random, 2) ? random_float(random, -4, 8) : 0;
    }
    if (one_in(random, 4)) {
        drawing->border_width = random_float(random, 0.5F, 3);
        drawing->border_color = random_color(random);
    }
    call->clip.x0 = random_int(random, -5, width / 2);
    call->clip.y0 = random_int(random, -5, height / 2);
    call->clip.x1 = random_int(random, width / 2, width + 5);
    call->clip.y1 = random_int(random, height / 2, height + 5);
    drawing->clip = one_in(random, 3) ? &call->clip : NULL;
}

static void choose_path(pel_drawing *drawing, struct random *random) {
    static const char *const figures[] = {"M30 2 48 57 2 21H58L12 57z", "M8 50A28 28 0 1 1 52 50"};
    drawing->path = RANDOM_ITEM(random, figures);
    drawing->path_box = one_in(random, 4) ? (pel_point){0, 0} : (pel_point){60, 60};
    drawing->stroke = one_in(random, 2) ? random_float(random, 0, 9) : 0;
    drawing->fill_rule = random_int(random, PEL_FILL_NONZERO, PEL_FILL_EVENODD);
}

void call_init(struct call *call, struct random *random, int width, int height, bool images) {
    static const float sigmas[] = {0, 0.7F, 2, 3.5F, 7, 13, 30, 70};
    *call = (struct call){.drawing.struct_size = sizeof call->drawing};
    pel_drawing *drawing = &call->drawing;
    call->type = random_int(random, images ? PEL_NODE_IMAGE : PEL_NODE_BLUR, PEL_NODE_GLASS);
    choose_outline(call, random, width, height);
    choose_ornaments(call, random, width, height);
    if (one_in(random, 5)) {
        choose_path(drawing, random);
    }
    if (call->type == PEL_NODE_IMAGE) {
        drawing->crop = one_in(random, 3) ? (pel_rect){3.5F, 2, 40, 30} : drawing->crop;
        drawing->transform = one_in(random, 3) ? random_int(random, 0, TRANSFORM_COUNT - 1) : 0;
        drawing->fit = random_int(random, PEL_FIT_FILL, PEL_FIT_CONTAIN);
        drawing->filter = one_in(random, 5) ? PEL_FILTER_NEAREST : PEL_FILTER_SMOOTH;
        return;
    }
    if (call->type == PEL_NODE_BLUR || one_in(random, 4)) {
        drawing->sigma = RANDOM_ITEM(random, sigmas);
    }
    if (call->type == PEL_NODE_GLASS) {
        drawing->preset = random_int(random, PEL_PRESET_NONE, PEL_PRESET_AUTO);
    }
    drawing->tint = one_in(random, 3) ? random_color(random) : drawing->tint;
    drawing->dark = one_in(random, 4);
    drawing->contained = one_in(random, 5);
    drawing->sampling = one_in(random, 5) ? 0.25F : 0;
}

pel_status call_draw(const struct call *call, pel_context *context, struct surface *target,
                     const struct surface *image) {
    if (call->type == PEL_NODE_IMAGE) {
        return pel_draw_image(context, &target->pixels, &image->pixels, &call->drawing);
    }
    return (call->type == PEL_NODE_BLUR ? pel_blur : pel_glass)(context, &target->pixels,
                                                                &call->drawing);
}

struct surface *random_surface(struct random *random, int width, int height) {
    struct layout layout = {.format = RANDOM_ITEM(random, all_formats)};
    layout.straight_alpha = one_in(random, 4);
    layout.padding = one_in(random, 2) ? random_int(random, 1, 9) : 0;
    layout.bottom_up = one_in(random, 4);
    struct surface *surface = surface_create(width, height, layout);
    surface_paint(surface, surface_box(surface), random_bits(random),
                  (pel_box){0, 0, width / 2, height});
    return surface;
}

struct surface *random_image(struct random *random, int width, int height) {
    if (!one_in(random, 3)) {
        return random_surface(random, width, height);
    }
    struct layout layout =
        as_video((struct layout){0}, random_int(random, 0, VIDEO_LAYOUT_COUNT - 1));
    struct surface *video = surface_create(width, height, layout);
    surface_paint(video, surface_box(video), random_bits(random), (pel_box){0});
    return video;
}

pel_context *new_context(struct stage *stage, pel_context_options options) {
    pel_context *context = NULL;
    options.struct_size = sizeof options;
    options.allocator = &stage->heap.allocator;
    OK(pel_context_create(&options, &context));
    return context;
}
