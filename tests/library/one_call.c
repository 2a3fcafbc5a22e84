/* pel_blur, pel_glass and pel_draw_image. */
#include <string.h>

#include "support/call.h"

/* Not a constant, so that no checker objects to it as an enumerator. */
static int unknown = 99;

static void dress_pane(struct stage *stage, pel_node *node, const struct call *call) {
    const pel_drawing *drawing = &call->drawing;
    bool regular = call->type == PEL_NODE_GLASS && drawing->preset == PEL_PRESET_NONE;
    pel_style *style = NULL;
    OK(pel_style_create(stage->scene, regular ? PEL_PRESET_REGULAR : drawing->preset, &style));
    if (drawing->sigma > 0 || drawing->force_sigma) {
        OK(pel_style_set_number(style, PEL_STYLE_BLUR, drawing->sigma));
    }
    if (drawing->tint.a > 0 || drawing->force_tint) {
        OK(pel_style_set_color(style, PEL_STYLE_TINT, drawing->tint));
    }
    OK(pel_node_set_style(node, style));
    pel_style_destroy(style);
    OK(pel_node_set_contained(node, drawing->contained));
    OK(pel_node_set_theme(stage->root, PEL_THEME_DARK, drawing->dark));
    OK(pel_node_set_sampling(node, PEL_SAMPLING_FIXED,
                             drawing->sampling > 0 ? drawing->sampling : 1));
}

static void add_call(struct stage *stage, const struct call *call, const struct surface *image) {
    const pel_drawing *drawing = &call->drawing;
    pel_node *node = NULL;
    if (call->type == PEL_NODE_IMAGE) {
        node = add_image(stage, drawing->rect, image);
        OK(pel_node_set_crop(node, drawing->crop));
        OK(pel_node_set_transform(node, drawing->transform));
        OK(pel_node_set_fit(node, drawing->fit));
        OK(pel_node_set_filter(node, drawing->filter));
    } else {
        node = add_node(stage, call->type, drawing->rect);
        dress_pane(stage, node, call);
    }
    const float *radii = drawing->radii;
    OK(radii ? pel_node_set_radii(node, radii[0], radii[1], radii[2], radii[3])
             : pel_node_set_radius(node, drawing->radius));
    OK(drawing->corner_power > 0 ? pel_node_set_corner_power(node, drawing->corner_power) : PEL_OK);
    if (drawing->path) {
        with_path(stage, node, drawing->path);
        OK(pel_node_set_path(node, stage->path, drawing->path_box));
        OK(pel_node_set_stroke(node, drawing->stroke));
        OK(pel_node_set_fill_rule(node, drawing->fill_rule));
        pel_path_destroy(stage->path);
    }
    OK(pel_node_set_snap(node, !drawing->no_snap));
    OK(pel_node_set_opacity(node, 1 - drawing->transparency));
    OK(pel_node_set_shadow(node, drawing->shadow_sigma, drawing->shadow_offset,
                           drawing->shadow_color));
    OK(pel_node_set_shadow_spread(node, drawing->shadow_spread));
    OK(pel_node_set_border(node, drawing->border_width, drawing->border_color));
}

/* With no call, what a scene makes of the pixels alone. */
static struct surface *draw_as_scene(struct stage *stage, const struct call *call,
                                     const struct surface *ground, const struct surface *image) {
    float scale = call && call->drawing.scale > 0 ? call->drawing.scale : 1;
    remove_nodes(stage);
    OK(pel_scene_set_background(stage->scene,
                                format_has_alpha(ground->pixels.format) ? CLEAR : RED));
    add_image(stage, (pel_rect){0, 0, (float)ground->width / scale, (float)ground->height / scale},
              ground);
    if (call) {
        add_call(stage, call, image);
    }
    const struct view_setup setup = {.options = {.width = ground->width,
                                                 .height = ground->height,
                                                 .scale = scale,
                                                 .no_dither = call && call->drawing.no_dither},
                                     .layout = ground->layout};
    return draw_cold(stage->scene, &setup);
}

/* A pixel that the call left alone has not been through the working format, as the scene's has. */
static void expect_drawn(const struct surface *got, const struct surface *before,
                         const struct surface *wanted, const struct surface *plain, pel_box clip) {
    size_t bytes = got->pixel_bytes;
    for (int y = 0; y < got->height; y++) {
        for (int x = 0; x < got->width; x++) {
            bool inside = x >= clip.x0 && x < clip.x1 && y >= clip.y0 && y < clip.y1;
            bool untouched = memcmp(surface_at(got, x, y), surface_at(before, x, y), bytes) == 0;
            bool drawn = memcmp(surface_at(got, x, y), surface_at(wanted, x, y), bytes) == 0;
            bool bare = memcmp(surface_at(wanted, x, y), surface_at(plain, x, y), bytes) == 0;
            EXPECT_THAT(inside ? drawn || (bare && untouched) : untouched,
                        "pixel (%d, %d) is %08x for %08x", x, y, surface_get(got, x, y),
                        surface_get(wanted, x, y));
        }
    }
    surface_expect_padding_untouched(got);
}

static void a_call_has_the_bytes_of_its_scene(struct stage *stage) {
    pel_context *contexts[] = {
        NULL, new_context(stage, (pel_context_options){0}),
        new_context(stage,
                    (pel_context_options){.scratch_limit = 1, .threads = HAS_THREADS ? 3 : 1})};
    for (uint32_t seed = 1; seed <= 450; seed++) {
        check_context("seed %u", seed);
        struct random random = {seed};
        int width = random_int(&random, 1, 260);
        int height = random_int(&random, 1, 170);
        struct call call;
        call_init(&call, &random, width, height, true);
        struct surface *image = random_image(&random, 50 + (int)seed % 400, 70);
        struct surface *before = random_surface(&random, width, height);
        struct surface *surfaces[] = {surface_clone(before),
                                      draw_as_scene(stage, &call, before, image),
                                      draw_as_scene(stage, NULL, before, NULL), image, before};
        OK(call_draw(&call, contexts[seed % COUNT_OF(contexts)], surfaces[0], image));
        expect_drawn(surfaces[0], before, surfaces[1], surfaces[2],
                     call.drawing.clip ? call.clip : surface_box(before));
        for (size_t i = 0; i < COUNT_OF(surfaces); i++) {
            surface_destroy(surfaces[i]);
        }
    }
    pel_context_destroy(contexts[1]);
    pel_context_destroy(contexts[2]);
}

static void a_style_of_any_owner_is_used(struct stage *stage) {
    pel_context *context = new_context(stage, (pel_context_options){0});
    pel_style *styles[2];
    OK(pel_context_create_style(context, PEL_PRESET_THICK, &styles[0]));
    const pel_rect rect = {20, 30, 150, 70};
    struct surface *ground = add_wallpaper(stage);
    OK(pel_node_set_radius(add_glass(stage, rect, PEL_PRESET_THICK), 30));
    styles[1] = stage->style;
    for (int i = 0; i < 2; i++) {
        OK(pel_style_set_number(styles[i], PEL_STYLE_SATURATION, 0));
    }
    const struct surface *wanted = draw(stage);
    for (int i = 0; i < 2; i++) {
        struct surface *got = keep(stage, surface_clone(ground));
        OK(pel_glass(context, &got->pixels,
                     &(pel_drawing){sizeof(pel_drawing), rect, 30, .style = styles[i]}));
        EXPECT_EQUAL(surface_difference(got, wanted, SCREEN_BOX), 0);
    }
    pel_context_destroy(context);
}

static void zero_overrides_a_preset_when_forced(struct stage *stage) {
    const pel_rect rect = {20, 30, 150, 70};
    struct surface *ground = add_wallpaper(stage);
    for (int forced = 1; forced <= 3; forced++) {
        const pel_drawing drawing =
            PEL_DRAWING(.rect = rect, .preset = PEL_PRESET_REGULAR, .force_sigma = forced & 1,
                        .force_tint = forced & 2);
        const struct call call = {.type = PEL_NODE_GLASS, .drawing = drawing};
        struct surface *got = keep(stage, surface_clone(ground));
        struct surface *unforced = keep(stage, surface_clone(ground));
        OK(pel_glass(NULL, &got->pixels, &drawing));
        OK(pel_glass(NULL, &unforced->pixels, &(pel_drawing)PEL_DRAWING(.rect = rect)));
        EXPECT_EQUAL(surface_difference(got, keep(stage, draw_as_scene(stage, &call, ground, NULL)),
                                        SCREEN_BOX),
                     0);
        EXPECT_AT_LEAST(surface_difference(got, unforced, SCREEN_BOX), 10);
    }
}

/* With a mirror but no depth, the corners gather from a backdrop that ends where the pane does. */
static void glass_that_bends_nothing_is_alike_on_every_isa(struct stage *stage) {
    pel_style *style = NULL;
    OK(pel_style_create(stage->scene, PEL_PRESET_NONE, &style));
    OK(pel_style_set_number(style, PEL_STYLE_BAND, 8));
    OK(pel_style_set_number(style, PEL_STYLE_MIRROR, 1));
    const struct surface *before = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    for (size_t i = 0; pel_isa_name(i); i++) {
        struct surface *got = keep(stage, surface_clone(before));
        pel_context *context = new_context(stage, (pel_context_options){.isa = pel_isa_name(i)});
        OK(pel_glass(context, &got->pixels,
                     &(pel_drawing){sizeof(pel_drawing), {32, 32, 64, 32}, .style = style}));
        EXPECT_EQUAL(surface_difference(got, before, SCREEN_BOX), 0);
        pel_context_destroy(context);
    }
    pel_style_destroy(style);
}

static void repeated_calls_allocate_nothing(struct stage *stage) {
    struct surface *image = new_picture(stage, 400, 300, (struct layout){0});
    struct surface *target = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    for (uint32_t seed = 1; seed <= 40; seed++) {
        check_context("seed %u", seed);
        struct random random = {seed};
        struct call calls[5];
        size_t count = seed % 2 ? 1 : COUNT_OF(calls);
        for (size_t i = 0; i < count; i++) {
            call_init(&calls[i], &random, WIDTH, HEIGHT, true);
        }
        pel_context *context = new_context(stage, (pel_context_options){0});
        /* Several calls take a few rounds to settle how they share memory. */
        size_t warm = count == 1 ? 1 : 3 * count;
        size_t before = 0;
        for (size_t i = 0; i < 6 * count; i++) {
            before = i == warm ? stage->heap.calls : before;
            OK(call_draw(&calls[i % count], context, target, image));
        }
        EXPECT_EQUAL(stage->heap.calls, before);
        pel_context_destroy(context);
    }
}

static void nothing_past_the_reach_matters(struct stage *stage) {
    const int width = 330;
    const int height = 290;
    pel_context *context = new_context(stage, (pel_context_options){0});
    for (uint32_t seed = 1; seed <= 200; seed++) {
        check_context("seed %u", seed);
        struct random random = {seed};
        struct call call;
        call_init(&call, &random, width - (int)seed % 16, height, false);
        int x = one_in(&random, 3) ? width - 24 : random_int(&random, 0, width - 24);
        int y = random_int(&random, 0, height - 24);
        call.clip = (pel_box){x, y, x + 24, y + 24};
        call.drawing.clip = &call.clip;
        int32_t reach = -1;
        OK(pel_drawing_reach(seed % 2 ? context : NULL, call.type, &call.drawing, &reach));
        struct surface *whole = random_surface(&random, width - (int)seed % 16, height);
        struct surface *near = surface_create(whole->width, height, whole->layout);
        surface_copy(near, x - reach, y - reach, whole,
                     (pel_box){x - reach, y - reach, x + 24 + reach, y + 24 + reach});
        OK(call_draw(&call, context, whole, NULL));
        OK(call_draw(&call, context, near, NULL));
        EXPECT_EQUAL(
            surface_difference(whole, near, box_intersection(call.clip, surface_box(whole))), 0);
        surface_destroy(whole);
        surface_destroy(near);
    }
    int32_t reach = 0;
    OK(pel_drawing_reach(context, PEL_NODE_BLUR,
                         &(pel_drawing){sizeof(pel_drawing), SCREEN, .sigma = 16}, &reach));
    EXPECT_WITHIN(reach, 2.5 * 16, 5 * 16);
    pel_context_destroy(context);
}

static void bad_arguments_leave_the_pixels_alone(struct stage *stage) {
    const float radii[4] = {1, 2, -3, 4};
    const struct {
        pel_status status;
        pel_node_type type;
        pel_drawing drawing;
    } cases[] = {
        {PEL_ERROR_NUMBER, PEL_NODE_BLUR, {.sigma = -1}},
        {PEL_ERROR_NUMBER, PEL_NODE_BLUR, {.sigma = NAN}},
        {PEL_ERROR_NUMBER, PEL_NODE_BLUR, {.rect.x = INFINITY}},
        {PEL_ERROR_NUMBER, PEL_NODE_BLUR, {.scale = -1}},
        {PEL_ERROR_NUMBER, PEL_NODE_BLUR, {.sampling = 2}},
        {PEL_ERROR_NUMBER, PEL_NODE_GLASS, {.radius = -1}},
        {PEL_ERROR_NUMBER, PEL_NODE_GLASS, {.corner_power = 1}},
        {PEL_ERROR_NUMBER, PEL_NODE_GLASS, {.tint.g = NAN}},
        {PEL_ERROR_NUMBER, PEL_NODE_GLASS, {.transparency = NAN}},
        {PEL_ERROR_NUMBER, PEL_NODE_GLASS, {.shadow_sigma = -1}},
        {PEL_ERROR_ARGUMENT, PEL_NODE_GLASS, {.preset = unknown}},
        {PEL_ERROR_NUMBER, PEL_NODE_IMAGE, {.border_width = NAN}},
        {PEL_ERROR_NUMBER, PEL_NODE_IMAGE, {.crop.y = NAN}},
        {PEL_ERROR_ARGUMENT, PEL_NODE_IMAGE, {.fit = unknown}},
        {PEL_ERROR_ARGUMENT, PEL_NODE_IMAGE, {.transform = unknown}},
    };
    pel_context *context = new_context(stage, (pel_context_options){0});
    struct surface *before = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    struct surface *target = keep(stage, surface_clone(before));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_context("case %zu", i);
        struct call call = {cases[i].type, .drawing = cases[i].drawing};
        call.drawing.struct_size = sizeof call.drawing;
        call.drawing.rect.width = call.drawing.rect.height = 50;
        FAILS(cases[i].status, call_draw(&call, context, target, before));
    }
    const pel_drawing good = {sizeof good, SCREEN, .sigma = 5};
    pel_pixels pixels = target->pixels;
    FAILS(PEL_ERROR_NUMBER,
          pel_blur(context, &pixels, &(pel_drawing){sizeof good, SCREEN, .radii = radii}));
    FAILS(PEL_ERROR_ARGUMENT, pel_blur(context, NULL, &good));
    FAILS(PEL_ERROR_ARGUMENT, pel_glass(context, &pixels, NULL));
    FAILS(PEL_ERROR_ARGUMENT, pel_draw_image(context, &pixels, NULL, &good));
    FAILS(PEL_ERROR_OVERLAP, pel_draw_image(context, &pixels, &pixels, &good));
    FAILS(PEL_ERROR_ARGUMENT, pel_drawing_reach(context, PEL_NODE_IMAGE, &good, &(int32_t){0}));
    pixels.stride = 4;
    FAILS(PEL_ERROR_STRIDE, pel_blur(context, &pixels, &good));
    pixels = (pel_pixels){sizeof pixels, pixels.data, PEL_MAX_OUTPUT_SIDE + 1, 1,
                          .format = PEL_FORMAT_A8};
    FAILS(PEL_ERROR_LIMIT, pel_blur(context, &pixels, &good));
    surface_expect_same(target, before, "a refused call wrote");

    OK(pel_blur(context, &target->pixels, &good));
    OK(pel_blur(NULL, &before->pixels, &good));
    surface_expect_same(target, before, "the context remembers a refusal");
    pel_context_destroy(context);
}

static void a_call_short_of_memory_writes_nothing_and_recovers(struct stage *stage) {
    struct surface *before = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    struct surface *wanted = keep(stage, surface_clone(before));
    const pel_drawing drawing = {
        sizeof drawing, {9, 9, 150, 99}, 30, .shadow_sigma = 4, .shadow_color = SHADE};
    OK(pel_glass(NULL, &wanted->pixels, &drawing));
    pel_status status = PEL_ERROR_MEMORY;
    for (size_t granted = 0; status != PEL_OK; granted++) {
        check_context("after %zu allocations", granted);
        struct surface *target = surface_clone(before);
        pel_context *context = new_context(stage, (pel_context_options){0});
        stage->heap.first_failure = stage->heap.calls + granted + 1;
        stage->heap.last_failure = SIZE_MAX;
        status = pel_glass(context, &target->pixels, &drawing);
        stage->heap.last_failure = 0;
        if (status != PEL_OK) {
            FAILS(PEL_ERROR_MEMORY, status);
            surface_expect_same(target, before, "a failed call wrote");
            OK(pel_glass(context, &target->pixels, &drawing));
        }
        surface_expect_same(target, wanted, "unlike a call with memory to spare");
        pel_context_destroy(context);
        surface_destroy(target);
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(a_call_has_the_bytes_of_its_scene),
        TEST(a_style_of_any_owner_is_used),
        TEST(zero_overrides_a_preset_when_forced),
        TEST(glass_that_bends_nothing_is_alike_on_every_isa),
        TEST(repeated_calls_allocate_nothing),
        TEST(nothing_past_the_reach_matters),
        TEST(bad_arguments_leave_the_pixels_alone),
        TEST(a_call_short_of_memory_writes_nothing_and_recovers),
    };
    return stage_run(tests, COUNT_OF(tests));
}
