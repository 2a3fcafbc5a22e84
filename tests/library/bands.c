/* Panes for hosts that draw in bands. */
#include "support/call.h"

static struct surface *band_of(const struct surface *screen, pel_box box) {
    struct surface *band = surface_create(box.x1 - box.x0, box.y1 - box.y0, screen->layout);
    surface_copy(band, 0, 0, screen, box);
    return band;
}

static pel_status feed(pel_context *context, const struct surface *screen, pel_box box) {
    struct surface *band = band_of(screen, box);
    pel_status status = pel_bands_feed(context, &band->pixels, box.x0, box.y0);
    surface_destroy(band);
    return status;
}

/* Each band is freed before the next is made. With `tight`, only the backdrop's box is fed. */
static void draw_in_bands(pel_context *context, const struct call *call, struct surface *screen,
                          int rows, bool tight) {
    pel_box backdrop;
    OK(pel_bands_begin(context, call->type, &call->drawing, screen->width, screen->height,
                       &backdrop));
    pel_box fed = tight ? backdrop : surface_box(screen);
    for (int y = fed.y0; y < fed.y1; y += rows) {
        OK(feed(context, screen, box_intersection((pel_box){fed.x0, y, fed.x1, y + rows}, fed)));
    }
    for (int y = (screen->height - 1) / rows * rows; y >= 0; y -= rows) {
        pel_box box =
            box_intersection((pel_box){0, y, screen->width, y + rows}, surface_box(screen));
        struct surface *band = band_of(screen, box);
        OK(pel_bands_draw(context, &band->pixels, 0, y));
        surface_expect_padding_untouched(band);
        surface_copy(screen, 0, y, band, surface_box(band));
        surface_destroy(band);
    }
}

static void bands_equal_the_whole_frame(struct stage *stage) {
    static const int heights[] = {1, 7, 48};
    pel_context *contexts[] = {
        new_context(stage, (pel_context_options){0}),
        new_context(stage, (pel_context_options){.scratch_limit = 1 << 20,
                                                 .threads = HAS_THREADS ? 3 : 1})};
    for (uint32_t seed = 1; seed <= 360; seed++) {
        check_context("seed %u", seed);
        struct random random = {seed};
        int width = random_int(&random, 1, seed % 8 ? 260 : 1500);
        int height = random_int(&random, 1, 170);
        struct call call;
        call_init(&call, &random, width, height, false);
        struct surface *whole = random_surface(&random, width, height);
        struct surface *banded = surface_clone(whole);
        pel_context *context = contexts[seed % 4 == 0];
        if (one_in(&random, 4)) {
            OK(pel_bands_begin(context, call.type, &call.drawing, width, height, &(pel_box){0}));
        }
        draw_in_bands(context, &call, banded, heights[seed % 3], seed % 2);
        OK(call_draw(&call, NULL, whole, NULL));
        surface_expect_same(banded, whole, "unlike the whole frame");
        surface_destroy(whole);
        surface_destroy(banded);
    }
    pel_context_destroy(contexts[0]);
    pel_context_destroy(contexts[1]);
}

static void a_frosted_bar_fits_128_kib(struct stage *stage) {
    static const float sigmas[] = {6, 8, 11.9F, 12, 16, 20, 23.9F, 40, 100};
    static const float tops[] = {0, 203, 416};
    const struct surface *panel =
        new_picture(stage, 800, 480, (struct layout){.format = PEL_FORMAT_RGB565});
    for (size_t i = 0; i < COUNT_OF(sigmas) * COUNT_OF(tops); i++) {
        const struct call call = {PEL_NODE_BLUR, .drawing = {sizeof call.drawing,
                                                             {0, tops[i % 3], 800, 64},
                                                             16,
                                                             .sigma = sigmas[i / 3],
                                                             .tint = {1, 1, 1, 0.3F}}};
        check_context("sigma %g at %g", (double)call.drawing.sigma, (double)call.drawing.rect.y);
        struct surface *whole = surface_clone(panel);
        struct surface *banded = surface_clone(panel);
        size_t before = stage->heap.peak_bytes = stage->heap.bytes;
        pel_context *context = new_context(stage, (pel_context_options){0});
        draw_in_bands(context, &call, banded, 48, false);
        OK(call_draw(&call, NULL, whole, NULL));
        surface_expect_same(banded, whole, "unlike the whole frame");
        EXPECT_WITHIN(stage->heap.peak_bytes - before, 0, 128 * 1024);

        size_t calls = stage->heap.calls;
        draw_in_bands(context, &call, banded, 48, false);
        EXPECT_EQUAL(stage->heap.calls, calls);
        pel_context_destroy(context);
        surface_destroy(whole);
        surface_destroy(banded);
    }
}

static void calls_out_of_order_are_refused(struct stage *stage) {
    pel_context *context = new_context(stage, (pel_context_options){0});
    struct surface *screen = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    struct surface *whole = keep(stage, surface_clone(screen));
    const pel_drawing bar = {sizeof bar, {40, 60, 100, 30}, .sigma = 4};
    FAILS(PEL_ERROR_ORDER, feed(context, screen, SCREEN_BOX));
    FAILS(PEL_ERROR_ORDER, pel_bands_draw(context, &screen->pixels, 0, 0));
    pel_box box;
    FAILS(PEL_ERROR_ARGUMENT, pel_bands_begin(NULL, PEL_NODE_BLUR, &bar, WIDTH, HEIGHT, &box));
    FAILS(PEL_ERROR_ARGUMENT, pel_bands_begin(context, PEL_NODE_RECT, &bar, WIDTH, HEIGHT, &box));
    FAILS(PEL_ERROR_NUMBER, pel_bands_begin(context, PEL_NODE_BLUR, &bar, 0, HEIGHT, &box));
    FAILS(PEL_ERROR_LIMIT, pel_bands_begin(context, PEL_NODE_BLUR, &bar, WIDTH, INT32_MAX, &box));

    OK(pel_bands_begin(context, PEL_NODE_BLUR, &bar, WIDTH, HEIGHT, &box));
    FAILS(PEL_ERROR_ORDER, feed(context, screen, (pel_box){0, box.y0 + 1, WIDTH, HEIGHT}));
    FAILS(PEL_ERROR_ORDER, feed(context, screen, (pel_box){box.x0 + 1, 0, WIDTH, HEIGHT}));
    FAILS(PEL_ERROR_ARGUMENT, pel_bands_feed(context, NULL, 0, 0));
    OK(feed(context, screen, (pel_box){0, 0, WIDTH, box.y1 - 1}));
    FAILS(PEL_ERROR_ORDER, pel_bands_draw(context, &screen->pixels, 0, 0));
    surface_expect_same(screen, whole, "a refused call wrote");
    OK(feed(context, screen, SCREEN_BOX));
    OK(pel_bands_draw(context, &screen->pixels, INT32_MIN, INT32_MAX));
    OK(pel_bands_draw(context, &screen->pixels, 0, 0));

    OK(pel_blur(context, &whole->pixels, &bar));
    surface_expect_same(screen, whole, "unlike the whole frame");
    FAILS(PEL_ERROR_ORDER, pel_bands_draw(context, &screen->pixels, 0, 0));
    pel_context_destroy(context);
}

int main(void) {
    static const struct test tests[] = {
        TEST(bands_equal_the_whole_frame),
        TEST(a_frosted_bar_fits_128_kib),
        TEST(calls_out_of_order_are_refused),
    };
    return stage_run(tests, COUNT_OF(tests));
}
