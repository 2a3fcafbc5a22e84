/* Images are scaled, cropped, turned and fitted to the right values. */
#include "support/ideal.h"

static struct ideal ideal;

struct scaled {
    const struct surface *source;
    pel_rect crop, rect;
    bool nearest;
};

static struct shade paint_scaled(const void *paint, double x, double y) {
    const struct scaled *scaled = paint;
    pel_rect crop = scaled->crop, rect = scaled->rect;
    x = crop.x + clamp((x - rect.x) * crop.width / rect.width, 0.5, crop.width - 0.5);
    y = crop.y + clamp((y - rect.y) * crop.height / rect.height, 0.5, crop.height - 0.5);
    if (scaled->nearest) {
        return shade_at(scaled->source, (int)x, (int)y);
    }
    int left = (int)floor(x - 0.5), right = (int)ceil(x - 0.5);
    int rows[2] = {(int)floor(y - 0.5), (int)ceil(y - 0.5)};
    struct shade blends[2];
    for (int i = 0; i < 2; i++) {
        blends[i] = shade_mix(shade_at(scaled->source, left, rows[i]),
                              shade_at(scaled->source, right, rows[i]), x - 0.5 - left);
    }
    return shade_mix(blends[0], blends[1], y - 0.5 - rows[0]);
}

static void expect_scaled(struct stage *stage, const struct surface *wallpaper,
                          const struct scaled *scaled, float radius) {
    ideal_load(&ideal, wallpaper);
    ideal_draw(&ideal, &(struct figure){{scaled->rect, {radius, radius, radius, radius}},
                                        paint_scaled,
                                        .paint = scaled});
    const struct surface *picture = draw(stage);
    EXPECT_WITHIN(ideal_error(&ideal, picture, SCREEN_BOX), 0, 3.5);
    EXPECT_AT_LEAST(ideal_psnr(&ideal, picture, SCREEN_BOX), 50);
}

static void smooth_is_bilinear_down_to_seven_tenths(struct stage *stage) {
    static const pel_rect rects[] = {{10, 10, 100, 80},       {10.5F, 9.25F, 100, 80},
                                     {20, 30, 70, 56},        {7.3F, 3.6F, 83.1F, 61.7F},
                                     {-40, -30, 260.5F, 190}, {5, 5, 180, 58}};
    struct surface *wallpaper = add_wallpaper(stage);
    for (size_t i = 0; i < 2 * COUNT_OF(rects); i++) {
        struct surface *source =
            new_picture(stage, 100, 80, (struct layout){.format = all_formats[i % 2]});
        pel_node *node = add_image(stage, rects[i / 2], source);
        OK(pel_node_set_snap(node, false));
        OK(pel_node_set_radius(node, 14));
        check_context("case %zu", i);
        expect_scaled(stage, wallpaper,
                      &(struct scaled){source, {0, 0, 100, 80}, .rect = rects[i / 2]}, 14);
        OK(pel_node_destroy(node));
    }
}

/* At these sizes no pixel's centre falls near the line between two source pixels. */
static void nearest_picks_the_pixel_under_the_centre(struct stage *stage) {
    static const pel_rect rects[] = {{3, 2, 180, 120}, {9, 9, 20, 8}, {9, 9, 100, 24}};
    struct surface *wallpaper = add_wallpaper(stage);
    struct surface *source = new_picture(stage, 60, 40, (struct layout){0});
    pel_node *node = add_image(stage, SCREEN, source);
    OK(pel_node_set_filter(node, PEL_FILTER_NEAREST));
    for (size_t i = 0; i < COUNT_OF(rects); i++) {
        OK(pel_node_set_rect(node, rects[i]));
        expect_scaled(stage, wallpaper, &(struct scaled){source, {0, 0, 60, 40}, rects[i], true},
                      0);
        EXPECT_EQUAL(stage->view.stats.filter_nearest, 1);
        EXPECT_EQUAL(stage->view.stats.filter_smooth, 0);
    }
}

static void crop_and_fit_choose_the_part_shown(struct stage *stage) {
    const pel_rect square = {20, 10, 120, 120}, crop = {10, 20, 80, 40};
    struct surface *wallpaper = add_wallpaper(stage);
    struct surface *source = new_picture(stage, 100, 80, (struct layout){0});
    pel_node *node = add_image(stage, square, source);
    OK(pel_node_set_radius(node, 10));
    OK(pel_node_set_crop(node, crop));
    expect_scaled(stage, wallpaper, &(struct scaled){source, crop, .rect = square}, 10);

    OK(pel_node_set_fit(node, PEL_FIT_CONTAIN));
    expect_scaled(stage, wallpaper, &(struct scaled){source, crop, .rect = {20, 40, 120, 60}}, 10);

    OK(pel_node_set_fit(node, PEL_FIT_COVER));
    OK(pel_node_set_rect(node, (pel_rect){20, 10, 40, 40}));
    expect_scaled(stage, wallpaper,
                  &(struct scaled){source, {30, 20, 40, 40}, .rect = {20, 10, 40, 40}}, 10);

    OK(pel_node_set_crop(node, (pel_rect){60, 40, 500, 500}));
    expect_scaled(stage, wallpaper,
                  &(struct scaled){source, {60, 40, 40, 40}, .rect = {20, 10, 40, 40}}, 10);
}

static void samples_never_leave_the_crop(struct stage *stage) {
    static const pel_rect crops[] = {{21, 13, 101, 75}, {21.5F, 13.25F, 100.25F, 74.5F}};
    struct surface *source = new_picture(stage, 150, 100, (struct layout){0});
    surface_fill(source, surface_box(source), grey(255));
    surface_fill(source, (pel_box){21, 13, 122, 88}, grey(0));
    struct surface *black = snapshot(stage);
    pel_node *node = add_image(stage, SCREEN, source);
    OK(pel_node_set_snap(node, false));
    for (int size = 1; size < 2 * WIDTH; size += 1 + size / 8) {
        check_context("size %d", size);
        OK(pel_node_set_crop(node, crops[size % 2]));
        OK(pel_node_set_rect(node, (pel_rect){2.4F, 1.7F, size, (float)size * 0.7F}));
        surface_expect_same(draw(stage), black, "what is outside the crop shows");
    }
}

static void a_node_s_transform_turns_its_picture(struct stage *stage) {
    struct surface *source = new_picture(stage, 70, 50, (struct layout){0});
    for (int i = 0; i < 3 * TRANSFORM_COUNT; i++) {
        static const float scales[] = {1, 1.7F, 0.6F};
        pel_transform transform = i % TRANSFORM_COUNT;
        float scale = scales[i / TRANSFORM_COUNT];
        struct surface *turned = keep(stage, surface_transformed(source, transform));
        pel_rect rect = {5, 7, (float)turned->width * scale, (float)turned->height * scale};
        add_image(stage, rect, turned);
        struct surface *wanted = snapshot(stage);
        remove_nodes(stage);
        OK(pel_node_set_transform(add_image(stage, rect, source), transform));
        check_context("transform %d, scale %g", transform, scale);
        EXPECT_WITHIN(surface_difference(draw(stage), wanted, SCREEN_BOX), 0, scale == 1 ? 0 : 2);
        remove_nodes(stage);
    }
}

static void a_transform_s_inverse_turns_it_back(struct stage *stage) {
    const struct surface *picture = new_picture(stage, 7, 4, (struct layout){0});
    for (pel_transform transform = 0; (int)transform < TRANSFORM_COUNT; transform++) {
        const struct surface *turned = keep(stage, surface_transformed(picture, transform));
        surface_expect_same(
            keep(stage, surface_transformed(turned, pel_transform_inverse(transform))), picture,
            "turned there and back");
    }
}

static void small_cards_do_not_alias(struct stage *stage) {
    enum {
        SIDE = 400
    };
    struct surface *stripes = keep(stage, surface_create(SIDE, SIDE, (struct layout){0}));
    struct surface *even = keep(stage, surface_create(WIDTH, HEIGHT, (struct layout){0}));
    surface_fill(even, SCREEN_BOX, grey(128));
    pel_node *node = add_image(stage, SCREEN, stripes);
    for (int upright = 0; upright < 2; upright++) {
        for (int i = 0; i < SIDE * SIDE; i++) {
            surface_set(stripes, i % SIDE, i / SIDE, grey((upright ? i : i / SIDE) % 2 * 255));
        }
        OK(pel_image_damage(stage->image, NULL, 0));
        for (int size = SIDE * 3 / 10; size > 2; size -= 1 + size / 12) {
            check_context("size %d, upright %d", size, upright);
            OK(pel_node_set_rect(node, (pel_rect){0, 0, size, size}));
            pel_box inner = {1, 1, size - 1, size - 1};
            EXPECT_WITHIN(surface_difference(draw(stage), even, inner), 0, 4);
        }
    }
}

/* Draws the image at several sizes under a blur, and then again with other hidden bytes. */
static void expect_no_trace(struct stage *stage, struct layout layout, uint32_t plain,
                            uint32_t loud) {
    static const float sizes[] = {80, 133.3F, 51.5F, 13};
    struct surface *source = new_picture(stage, 80, 80, layout);
    remove_nodes(stage);
    add_wallpaper(stage);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        OK(pel_node_set_radius(
            add_image(stage, (pel_rect){(float)i * 40, 9, sizes[i], sizes[i]}, source), 5));
    }
    add_blur(stage, (pel_rect){0, 0, WIDTH, 30}, 3);
    struct surface *pictures[2];
    for (int i = 0; i < 2; i++) {
        surface_fill(source, surface_box(source), i ? loud : plain);
        surface_fill(source, (pel_box){15, 17, 61, 55}, 0xff2040c0);
        use_view(stage, (struct view_setup){.layout.format = PEL_FORMAT_ARGB8888});
        pictures[i] = snapshot(stage);
    }
    surface_expect_same(pictures[1], pictures[0], "hidden bytes show");
}

static void colour_under_alpha_0_leaves_no_trace(struct stage *stage) {
    expect_no_trace(stage, (struct layout){PEL_FORMAT_ARGB8888, .straight_alpha = true}, 0,
                    0x00ff00ff);
    expect_no_trace(stage, (struct layout){PEL_FORMAT_ABGR8888, .straight_alpha = true}, 0,
                    0x00ff00ff);
}

static void junk_in_the_x_byte_leaves_no_trace(struct stage *stage) {
    expect_no_trace(stage, (struct layout){.format = PEL_FORMAT_XRGB8888}, 0xff80a0c0, 0x1780a0c0);
    expect_no_trace(stage, (struct layout){PEL_FORMAT_XBGR8888, .straight_alpha = true}, 0xff80a0c0,
                    0x0080a0c0);
}

static void a_true_promise_of_opacity_changes_no_pixel(struct stage *stage) {
    const pel_box opaque = {9, 12, 71, 60};
    struct surface *source =
        new_picture(stage, 80, 80, (struct layout){.format = PEL_FORMAT_ARGB8888});
    surface_paint(source, opaque, 1, opaque);
    add_wallpaper(stage);
    pel_node *node = add_image(stage, SCREEN, source);
    OK(pel_node_set_snap(node, false));
    for (int size = 5; size < WIDTH; size += 5) {
        check_context("size %d", size);
        OK(pel_node_set_rect(node, (pel_rect){(float)(size % 4) / 4, 3, size, size}));
        OK(pel_node_set_transform(node, size % TRANSFORM_COUNT));
        OK(pel_image_set_opaque(stage->image, NULL, 0));
        struct surface *wanted = snapshot(stage);
        OK(pel_image_set_opaque(stage->image, &opaque, 1));
        surface_expect_same(draw(stage), wanted, "with an opaque box");
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(smooth_is_bilinear_down_to_seven_tenths),
        TEST(nearest_picks_the_pixel_under_the_centre),
        TEST(crop_and_fit_choose_the_part_shown),
        TEST(samples_never_leave_the_crop),
        TEST(a_node_s_transform_turns_its_picture),
        TEST(a_transform_s_inverse_turns_it_back),
        TEST(small_cards_do_not_alias),
        TEST(colour_under_alpha_0_leaves_no_trace),
        TEST(junk_in_the_x_byte_leaves_no_trace),
        TEST(a_true_promise_of_opacity_changes_no_pixel),
    };
    return stage_run(tests, COUNT_OF(tests));
}
