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
    for (uint32_t seed = 1; seed <= 600; seed++) {
        check_context("seed %u", seed);
        struct random random = {seed};
        int width = random_int(&random, 1, seed % 8 ? 260 : 1500);
        int height = random_int(&random, 1, 170);
        struct call call;
        call_init(&call, &random, width, height, false);
        call.drawing.lean = seed > 360;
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

/* The lower pane is drawn into each strip of the upper one's backdrop, while that is being fed. */
static void draw_stacked(pel_context *const contexts[2], const struct call calls[2],
                         struct surface *screen) {
    struct surface *bare = surface_clone(screen);
    draw_in_bands(contexts[0], &calls[0], screen, 48, true);
    OK(pel_bands_begin(contexts[1], calls[1].type, &calls[1].drawing, WIDTH, HEIGHT,
                       &(pel_box){0}));
    for (int y = 0; y < HEIGHT; y += 16) {
        struct surface *strip = band_of(bare, (pel_box){0, y, WIDTH, y + 16});
        OK(pel_bands_draw(contexts[0], &strip->pixels, 0, y));
        OK(pel_bands_feed(contexts[1], &strip->pixels, 0, y));
        surface_destroy(strip);
    }
    OK(pel_bands_draw(contexts[1], &screen->pixels, 0, 0));
    surface_destroy(bare);
}

static void contexts_share_their_scratch(struct stage *stage) {
    for (uint32_t seed = 1; seed <= 60; seed++) {
        check_context("seed %u", seed);
        struct random random = {seed};
        pel_context *first = new_context(stage, (pel_context_options){0});
        pel_context *contexts[2];
        struct call calls[2];
        struct surface *whole = random_surface(&random, WIDTH, HEIGHT);
        struct surface *banded = surface_clone(whole);
        for (int i = 0; i < 2; i++) {
            contexts[i] = new_context(stage, (pel_context_options){.share_scratch = first});
            call_init(&calls[i], &random, WIDTH, HEIGHT, false);
            calls[i].drawing.lean = one_in(&random, 2);
            OK(call_draw(&calls[i], NULL, whole, NULL));
        }
        if (seed % 2) {
            pel_context_destroy(first);
        }
        draw_stacked(contexts, calls, banded);
        surface_expect_same(banded, whole, "unlike the whole frame");
        pel_context_destroy(contexts[0]);
        pel_context_destroy(seed % 2 ? NULL : first);
        OK(pel_bands_draw(contexts[1], &banded->pixels, 0, 0));
        pel_context_destroy(contexts[1]);
        surface_destroy(whole);
        surface_destroy(banded);
    }
}

static void sharers_are_fed_one_at_a_time(struct stage *stage) {
    const struct surface *screen = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    const pel_drawing bar = {sizeof bar, {20, 60, 150, 40}, .sigma = 4};
    pel_context *first = new_context(stage, (pel_context_options){0});
    pel_context *second = new_context(stage, (pel_context_options){.share_scratch = first});
    size_t before = stage->heap.bytes;
    OK(pel_bands_begin(first, PEL_NODE_BLUR, &bar, WIDTH, HEIGHT, &(pel_box){0}));
    size_t alone = stage->heap.bytes - before;
    OK(pel_bands_begin(second, PEL_NODE_BLUR, &bar, WIDTH, HEIGHT, &(pel_box){0}));
    EXPECT_WITHIN(stage->heap.bytes - before, alone, 1.5 * (double)alone);
    FAILS(PEL_ERROR_ORDER, feed(first, screen, SCREEN_BOX));
    OK(feed(second, screen, SCREEN_BOX));
    pel_context_destroy(first);
    pel_context_destroy(second);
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
        TEST(bands_equal_the_whole_frame),    TEST(a_frosted_bar_fits_128_kib),
        TEST(contexts_share_their_scratch),   TEST(sharers_are_fed_one_at_a_time),
        TEST(calls_out_of_order_are_refused),
    };
    return stage_run(tests, COUNT_OF(tests));
}
