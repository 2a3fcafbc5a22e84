/* One-call and banded drawing, against the same call with no context. */
#include "machine.h"

enum kind {
    BLUR,
    GLASS,
    IMAGE
};

struct call {
    enum kind kind;
    pel_drawing drawing;
    float radii[4];
    pel_box clip;
    const pel_pixels *image;
};

static void read_outline(struct script *script, struct call *call) {
    pel_drawing *drawing = &call->drawing;
    drawing->rect = read_rect(script);
    drawing->radius = read_option(script, 0, 30);
    for (int i = read_one_in(script, 8) ? 0 : 4; i < 4; i++) {
        call->radii[i] = read_number(script, 0, 30);
        drawing->radii = call->radii;
    }
    drawing->corner_power = read_option(script, 2, 16);
    drawing->scale = read_option(script, 0.5F, 2);
    drawing->transparency = read_option(script, 0, 1);
    drawing->no_snap = read_one_in(script, 2);
    drawing->no_dither = read_one_in(script, 4);
    if (read_one_in(script, 3)) {
        call->clip = read_box(script);
        drawing->clip = &call->clip;
    }
    if (read_one_in(script, 4)) {
        static const char *const figures[] = {"M20 0 32 38 1 14H39L8 38", "M5 30a16 16 0 1 1 30 0",
                                              "M"};
        drawing->path = READ_ITEM(script, figures);
        drawing->stroke = read_option(script, 0, 12);
        drawing->fill_rule = read_enumerator(script, 0, PEL_FILL_EVENODD);
    }
    if (read_one_in(script, 3)) {
        drawing->shadow_sigma = read_number(script, 0, 8);
        drawing->shadow_offset = read_point(script, -8, 8);
        drawing->shadow_color = read_color(script);
        drawing->border_width = read_option(script, 0, 6);
        drawing->border_color = read_color(script);
    }
    if (read_one_in(script, 4)) {
        drawing->rotate = read_number(script, -200, 200);
        drawing->tilt = read_one_in(script, 2) ? read_point(script, -100, 100) : (pel_point){0, 0};
        drawing->perspective = read_option(script, 20, 400);
    }
}

static void read_call(struct script *script, const struct twin *twin, struct call *call) {
    pel_drawing *drawing = &call->drawing;
    *call = (struct call){read_int(script, BLUR, IMAGE), .drawing.struct_size = sizeof *drawing};
    read_outline(script, call);
    if (call->kind == IMAGE) {
        const struct surface *surface = READ_ITEM(script, twin->images).surface;
        call->image = surface ? &surface->pixels : NULL;
        drawing->crop = read_one_in(script, 3) ? read_rect(script) : (pel_rect){0};
        drawing->transform = read_enumerator(script, 0, TRANSFORM_COUNT - 1);
        drawing->fit = read_enumerator(script, 0, PEL_FIT_CONTAIN);
        drawing->filter = read_enumerator(script, 0, PEL_FILTER_NEAREST);
        return;
    }
    drawing->style = read_one_in(script, 2) ? READ_ITEM(script, twin->styles) : NULL;
    drawing->preset = read_enumerator(script, 0, PEL_PRESET_AUTO);
    drawing->sigma = read_number(script, 0, 16);
    drawing->tint = read_one_in(script, 4) ? read_color(script) : (pel_color){0};
    drawing->dark = read_one_in(script, 4);
    drawing->sampling = read_option(script, 0.01F, 1);
    drawing->lean = read_one_in(script, 2);
    drawing->contained = read_one_in(script, 5);
    drawing->auto_ink = read_one_in(script, 5);
    drawing->dematerialize = read_option(script, 0, 1);
    drawing->press = read_option(script, 0, 1);
    drawing->press_point = drawing->press != 0 ? read_point(script, 0, 60) : (pel_point){0};
}

static pel_status draw(pel_context *context, const struct call *call, struct surface *screen) {
    if (call->kind == IMAGE) {
        return pel_draw_image(context, &screen->pixels, call->image, &call->drawing);
    }
    return (call->kind == BLUR ? pel_blur : pel_glass)(context, &screen->pixels, &call->drawing);
}

/* Gives each band of the screen to `use`, and copies it back. */
static void in_bands(pel_context *context, struct surface *screen, int rows,
                     pel_status (*use)(pel_context *, const pel_pixels *, int32_t, int32_t)) {
    for (int y = 0; y < screen->height; y += rows) {
        pel_box box =
            box_intersection((pel_box){0, y, screen->width, y + rows}, surface_box(screen));
        struct surface *band = surface_create(screen->width, box.y1 - y, screen->layout);
        surface_copy(band, 0, 0, screen, box);
        OK(use(context, &band->pixels, 0, y));
        surface_copy(screen, 0, y, band, surface_box(band));
        surface_destroy(band);
    }
}

static pel_status draw_in_bands(pel_context *context, const struct call *call,
                                struct surface *screen, int rows) {
    pel_box backdrop;
    pel_status status =
        pel_bands_begin(context, call->kind == BLUR ? PEL_NODE_BLUR : PEL_NODE_GLASS,
                        &call->drawing, screen->width, screen->height, &backdrop);
    if (status == PEL_OK) {
        in_bands(context, screen, rows, pel_bands_feed);
        in_bands(context, screen, rows, pel_bands_draw);
    }
    return status;
}

static void expect_the_clip_kept(const struct call *call, const struct surface *before,
                                 const struct surface *after) {
    if (call->drawing.clip) {
        pel_box box = box_intersection(call->clip, surface_box(after));
        struct surface *patched = surface_clone(before);
        surface_copy(patched, box.x0, box.y0, after, box);
        surface_expect_same(after, patched, "changed outside the clip");
        surface_destroy(patched);
    }
}

void draw_with_one_call(struct machine *machine) {
    struct script *script = &machine->script;
    struct heap *heap = &machine->tried.heap;
    size_t refusals = heap->refusals;
    if (!machine->context) {
        const pel_context_options options = {sizeof options, .allocator = &heap->allocator};
        if (pel_context_create(&options, &machine->context) != PEL_OK) {
            EXPECT(heap->refusals > refusals);
            return;
        }
    }
    struct call call;
    read_call(script, &machine->tried, &call);
    int rows = call.kind != IMAGE && read_one_in(script, 2) ? read_int(script, 1, 48) : 0;
    struct surface *before = read_screen(script);
    struct surface *got = surface_clone(before), *wanted = surface_clone(before);
    pel_status status = rows ? draw_in_bands(machine->context, &call, got, rows)
                             : draw(machine->context, &call, got);
    if (status == PEL_ERROR_MEMORY) {
        EXPECT(heap->refusals > refusals);
    } else {
        FAILS(status, draw(NULL, &call, wanted));
    }
    surface_expect_same(got, status == PEL_OK ? wanted : before, "unlike a call with no context");
    surface_expect_padding_untouched(got);
    expect_the_clip_kept(&call, before, got);
    surface_destroy(wanted);
    surface_destroy(got);
    surface_destroy(before);
}
