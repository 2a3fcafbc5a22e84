/* Lean panes: how near they come to the full picture, and what they hold. */
#include "support/call.h"

enum {
    SIDE = 250,
    LEAST_DECIBELS = 36,
    BACKDROPS = 4
};

static const struct layout panel = {.format = PEL_FORMAT_RGB565};

/* Strokes one or two pixels wide, in lines like those of text. */
static void paint_text(struct surface *surface, struct random *random, uint32_t ink, int stroke) {
    for (int y = 0; y < SIDE; y += 3 * stroke) {
        for (int x = 0; x < SIDE && y / (3 * stroke) % 6 < 4; x += stroke) {
            if (one_in(random, 3)) {
                surface_fill(surface,
                             box_intersection((pel_box){x, y, x + stroke, y + 3 * stroke},
                                              surface_box(surface)),
                             ink);
            }
        }
    }
}

/* Pure colours side by side, which saturation clips. */
static void paint_icons(struct surface *surface, struct random *random) {
    static const uint32_t colors[] = {0xffff3830, 0xffffe000, 0xff00c840,
                                      0xff0020ff, 0xffffffff, 0xff000000};
    for (int i = 0; i < 40; i++) {
        int x = random_int(random, 0, SIDE - 44);
        int y = random_int(random, 0, SIDE - 44);
        surface_fill(surface, (pel_box){x, y, x + 44, y + 44}, RANDOM_ITEM(random, colors));
    }
}

static struct surface *make_backdrop(struct stage *stage, int kind, struct layout layout) {
    struct random random = {(uint64_t)kind};
    struct surface *surface = keep(stage, surface_create(SIDE, SIDE, layout));
    surface_fill(surface, surface_box(surface), kind == 1 ? grey(255) : 0xff222832);
    if (kind == 0) {
        surface_paint(surface, surface_box(surface), 7, surface_box(surface));
    } else if (kind == 3) {
        paint_icons(surface, &random);
    } else {
        paint_text(surface, &random, grey(kind == 1 ? 0 : 245), kind);
    }
    return surface;
}

/* The peak signal-to-noise ratio within a drawing's box. */
static double decibels(const struct surface *a, const struct surface *b,
                       const pel_drawing *drawing) {
    const pel_rect rect = drawing->rect;
    const float scale = drawing->scale;
    pel_box box = {(int)floorf(rect.x * scale), (int)floorf(rect.y * scale),
                   (int)ceilf((rect.x + rect.width) * scale),
                   (int)ceilf((rect.y + rect.height) * scale)};
    box = box_intersection(box, surface_box(a));
    double squares = 1;
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            for (int c = 0; c < 3; c++) {
                int error = channel(surface_get(a, x, y), c) - channel(surface_get(b, x, y), c);
                squares += error * error;
            }
        }
    }
    return 10 * log10(255.0 * 255 * 3 * (double)box_area(box) / squares);
}

/* Preset 0 is a blur. */
static void choose_pane(struct call *call, struct random *random, int preset) {
    static const float scales[] = {1, 1, 1, 0.5F, 0.75F, 1.5F, 2, 3};
    static const float sigmas[] = {0.3F, 0.5F, 0.7F, 1, 1.5F, 1.9F, 3, 4.6F, 7, 9.5F, 12, 20, 40};
    *call = (struct call){preset ? PEL_NODE_GLASS : PEL_NODE_BLUR,
                          .drawing = {sizeof call->drawing, .preset = preset}};
    pel_drawing *drawing = &call->drawing;
    const float scale = drawing->scale = RANDOM_ITEM(random, scales);
    drawing->rect.width = random_float(random, 24, 200) / scale;
    drawing->rect.height = random_float(random, 24, 120) / scale;
    drawing->rect.x = random_float(random, -8 / scale, (SIDE + 8) / scale - drawing->rect.width);
    drawing->rect.y = random_float(random, -8 / scale, (SIDE + 8) / scale - drawing->rect.height);
    drawing->radius = one_in(random, 6) ? 0 : random_float(random, 0, 60) / scale;
    for (int i = 0; i < 4; i++) {
        call->radii[i] = random_float(random, 0, 40) / scale;
    }
    drawing->radii = one_in(random, 5) ? call->radii : NULL;
    drawing->corner_power = one_in(random, 5) ? 4 : 0;
    drawing->no_snap = one_in(random, 4);
    drawing->dark = one_in(random, 4);
    drawing->transparency = one_in(random, 8) ? 0.3F : 0;
    drawing->dematerialize = one_in(random, 8) ? random_float(random, 0, 0.9F) : 0;
    drawing->press = one_in(random, 8) ? 1 : 0;
    drawing->press_point = (pel_point){drawing->rect.width / 3, drawing->rect.height / 2};
    drawing->sigma = preset ? 0 : RANDOM_ITEM(random, sigmas) / scale;
}

static void expect_near_full(pel_context *context, struct call *call,
                             const struct surface *backdrop) {
    struct surface *full = surface_clone(backdrop);
    struct surface *lean = surface_clone(backdrop);
    OK(call_draw(call, context, full, NULL));
    call->drawing.lean = true;
    OK(call_draw(call, context, lean, NULL));
    EXPECT_AT_LEAST(decibels(full, lean, &call->drawing), LEAST_DECIBELS);
    surface_destroy(full);
    surface_destroy(lean);
}

static void any_rounded_rectangle_is_within_36_db(struct stage *stage) {
    pel_context *context = new_context(stage, (pel_context_options){0});
    for (int kind = 0; kind < BACKDROPS; kind++) {
        const struct surface *backdrops[] = {make_backdrop(stage, kind, panel),
                                             make_backdrop(stage, kind, (struct layout){0})};
        for (uint32_t seed = 1; seed <= 280; seed++) {
            check_context("backdrop %d, seed %u", kind, seed);
            struct random random = {seed + 1000 * (uint32_t)kind};
            struct call call;
            choose_pane(&call, &random, (int)(seed % (PEL_PRESET_LENS + 1)));
            expect_near_full(context, &call, backdrops[seed % 10 == 0]);
        }
    }
    pel_context_destroy(context);
}

/* A scene's pane, and one with a border, go through the planner and through 8 bits. */
static void the_rung_draws_what_a_lean_drawing_does(struct stage *stage) {
    const struct surface *backdrop = make_backdrop(stage, 3, panel);
    const pel_rect rect = {20, 60, 200, 90};
    use_view(stage,
             (struct view_setup){.options = {.width = SIDE, .height = SIDE}, .layout = panel});
    OK(pel_renderer_pin_rung(stage->view.renderer, PEL_RUNG_LEAN));
    for (pel_preset preset = PEL_PRESET_REGULAR; preset <= PEL_PRESET_LENS; preset++) {
        check_context("preset %d", preset);
        remove_nodes(stage);
        add_image(stage, (pel_rect){0, 0, SIDE, SIDE}, backdrop);
        pel_node *pane = add_glass(stage, rect, preset);
        OK(pel_node_set_radius(pane, 30));
        EXPECT_EQUAL(draw_stats(stage).degraded, PEL_DEGRADED_LEAN);
        pel_drawing glass = {sizeof glass, rect, 30, .scale = 1, .preset = preset, .lean = true};
        struct surface *direct = keep(stage, surface_clone(backdrop));
        OK(pel_glass(NULL, &direct->pixels, &glass));
        EXPECT_AT_LEAST(decibels(stage->view.shown, direct, &glass), 44);

        glass.border_width = 2;
        glass.border_color = SHADE;
        OK(pel_node_set_border(pane, glass.border_width, glass.border_color));
        struct surface *bordered = keep(stage, surface_clone(backdrop));
        OK(pel_glass(NULL, &bordered->pixels, &glass));
        surface_expect_same(bordered, draw(stage), "unlike the scene");
    }
    OK(pel_scene_set_background(stage->scene, CLEAR));
    EXPECT_EQUAL(draw_stats(stage).degraded & PEL_DEGRADED_LEAN, 0);
}

static void a_clip_changes_no_pixel_within_it(struct stage *stage) {
    const struct surface *backdrop = make_backdrop(stage, 0, panel);
    for (uint32_t seed = 1; seed <= 280; seed++) {
        check_context("seed %u", seed);
        struct random random = {seed};
        struct call call;
        choose_pane(&call, &random, (int)(seed % (PEL_PRESET_LENS + 1)));
        call.drawing.lean = true;
        struct surface *whole = surface_clone(backdrop);
        struct surface *wanted = surface_clone(backdrop);
        struct surface *clipped = surface_clone(backdrop);
        OK(call_draw(&call, NULL, whole, NULL));
        pel_box clip;
        clip.x0 = (int)(call.drawing.rect.x * call.drawing.scale) + random_int(&random, -4, 40);
        clip.y0 = (int)(call.drawing.rect.y * call.drawing.scale) + random_int(&random, -4, 40);
        clip.x1 = clip.x0 + random_int(&random, 1, 60);
        clip.y1 = clip.y0 + random_int(&random, 1, 60);
        surface_copy(wanted, clip.x0, clip.y0, whole, clip);

        /* Nor does anything past its reach. */
        int32_t reach = 0;
        OK(pel_drawing_reach(NULL, call.type, &call.drawing, &reach));
        const pel_box near = {clip.x0 - reach, clip.y0 - reach, clip.x1 + reach, clip.y1 + reach};
        surface_fill(clipped, surface_box(clipped), 0xffff00ff);
        surface_copy(clipped, near.x0, near.y0, backdrop, near);
        call.drawing.clip = &clip;
        OK(call_draw(&call, NULL, clipped, NULL));
        EXPECT_EQUAL(
            surface_difference(clipped, wanted, box_intersection(near, surface_box(wanted))), 0);
        surface_destroy(whole);
        surface_destroy(wanted);
        surface_destroy(clipped);
    }
}

static void a_plain_colour_comes_through_a_blur_unchanged(struct stage *stage) {
    static const uint32_t colors[] = {0xff000000, 0xffffffff, 0xff3182c6, 0xff08f708};
    static const float sigmas[] = {0, 0.67F, 1.2F, 2, 6, 12, 40};
    struct surface *wanted = keep(stage, surface_create(SIDE, SIDE - 3, panel));
    for (size_t i = 0; i < COUNT_OF(colors) * COUNT_OF(sigmas); i++) {
        const pel_drawing blur = {sizeof blur,
                                  {0, 0, SIDE, SIDE},
                                  30,
                                  .sigma = sigmas[i % COUNT_OF(sigmas)],
                                  .lean = true};
        check_context("case %zu", i);
        surface_fill(wanted, surface_box(wanted), colors[i / COUNT_OF(sigmas)]);
        struct surface *drawn = surface_clone(wanted);
        OK(pel_blur(NULL, &drawn->pixels, &blur));
        surface_expect_same(drawn, wanted, "not plain");
        surface_destroy(drawn);
    }
}

static size_t bytes_to_draw(struct stage *stage, pel_drawing drawing, struct surface *screen) {
    size_t before = stage->heap.peak_bytes = stage->heap.bytes;
    pel_context *context = new_context(stage, (pel_context_options){0});
    OK(pel_glass(context, &screen->pixels, &drawing));
    size_t calls = stage->heap.calls;
    OK(pel_glass(context, &screen->pixels, &drawing));
    EXPECT_EQUAL(stage->heap.calls, calls);
    pel_context_destroy(context);
    return stage->heap.peak_bytes - before;
}

static void it_holds_little_and_then_allocates_nothing(struct stage *stage) {
    struct surface *screen = make_backdrop(stage, 0, panel);
    pel_drawing glass = {sizeof glass, {25, 90, 200, 56}, 28, .lean = true};
    for (glass.preset = PEL_PRESET_REGULAR; glass.preset <= PEL_PRESET_CHROME; glass.preset++) {
        check_context("preset %d", glass.preset);
        EXPECT_WITHIN(bytes_to_draw(stage, glass, screen), 0, 32 * 1024);
    }
}

static void every_allocation_may_fail(struct stage *stage) {
    const struct surface *backdrop = make_backdrop(stage, 0, panel);
    const pel_drawing glass = {sizeof glass, {25, 90, 200, 56}, 28, .lean = true};
    struct surface *wanted = keep(stage, surface_clone(backdrop));
    OK(pel_glass(NULL, &wanted->pixels, &glass));
    pel_status status = PEL_ERROR_MEMORY;
    for (size_t allowed = 0; status != PEL_OK; allowed++) {
        check_context("%zu allocations", allowed);
        struct surface *screen = surface_clone(backdrop);
        pel_context *context = new_context(stage, (pel_context_options){0});
        stage->heap.first_failure = stage->heap.calls + allowed + 1;
        stage->heap.last_failure = SIZE_MAX;
        status = pel_glass(context, &screen->pixels, &glass);
        stage->heap.first_failure = stage->heap.last_failure = 0;
        if (status != PEL_OK) {
            FAILS(PEL_ERROR_MEMORY, status);
            surface_expect_same(screen, backdrop, "drawn on by a call that failed");
            OK(pel_glass(context, &screen->pixels, &glass));
        }
        surface_expect_same(screen, wanted, "unlike the pane");
        pel_context_destroy(context);
        surface_destroy(screen);
    }
}

static void a_context_tells_the_luminance(struct stage *stage) {
    pel_context *context = new_context(stage, (pel_context_options){0});
    struct surface *screen = keep(stage, surface_create(SIDE, SIDE, panel));
    float luminance = -1;
    FAILS(PEL_ERROR_UNAVAILABLE, pel_context_luminance(context, &luminance));
    FAILS(PEL_ERROR_ARGUMENT, pel_context_luminance(context, NULL));
    for (int i = 0; i < 4 * PEL_PRESET_LENS; i++) {
        const pel_drawing glass = {
            sizeof glass, {60, 90, 120, 56}, 28, .preset = 1 + i / 4, .lean = i % 2};
        const int level = i / 2 % 2 ? 206 : 49;
        check_context("case %d", i);
        surface_fill(screen, surface_box(screen), grey(level));
        OK(pel_glass(context, &screen->pixels, &glass));
        OK(pel_context_luminance(context, &luminance));
        EXPECT_WITHIN(luminance * 255, level - 4, level + 4);
    }
    OK(pel_bands_begin(context, PEL_NODE_GLASS, &(pel_drawing){sizeof(pel_drawing), .rect = SCREEN},
                       SIDE, SIDE, &(pel_box){0}));
    FAILS(PEL_ERROR_UNAVAILABLE, pel_context_luminance(context, &luminance));
    pel_context_destroy(context);
}

int main(void) {
    static const struct test tests[] = {
        TEST(any_rounded_rectangle_is_within_36_db),
        TEST(the_rung_draws_what_a_lean_drawing_does),
        TEST(a_clip_changes_no_pixel_within_it),
        TEST(a_plain_colour_comes_through_a_blur_unchanged),
        TEST(it_holds_little_and_then_allocates_nothing),
        TEST(every_allocation_may_fail),
        TEST(a_context_tells_the_luminance),
    };
    return stage_run(tests, COUNT_OF(tests));
}
