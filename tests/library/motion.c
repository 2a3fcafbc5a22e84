/* Sweeps of place, size and time, where damage tracking and caches tend to go wrong. */
#include "support/stage.h"

static void blur_does_not_smear_at_the_edge_of_damage(struct stage *stage) {
    add_wallpaper(stage);
    pel_node *square = add_rect(stage, (pel_rect){0, 0, 13, 13}, WHITE);
    pel_node *lower = add_blur(stage, (pel_rect){50, 30, 70, 60}, 7);
    add_glass(stage, (pel_rect){90, 60, 70, 60}, PEL_PRESET_THICK);
    for (int i = 0; i < 6; i++) {
        use_view(stage, (struct view_setup){.buffers = 1 + i % 3});
        OK(pel_node_place(square, stage->root, i < 3 ? lower : NULL));
        for (int step = 0; step < 40; step++) {
            check_context("run %d, step %d", i, step);
            move_to(square, (float)step * 5 - 10, (float)step * 3);
            expect_cold(stage);
        }
    }
}

static void scratch_is_written_before_it_is_read(struct stage *stage) {
    static const float sigmas[] = {1, 5, 12, 34};
    struct surface *wallpaper = add_wallpaper(stage);
    pel_image *image = stage->image;
    add_blur(stage, (pel_rect){11, 9, 170, 120}, 0);
    for (size_t i = 0; i < 2 * COUNT_OF(sigmas); i++) {
        struct heap heap;
        heap_init(&heap, i % 2 ? 0xff : 0x00);
        use_view(stage, (struct view_setup){.options.allocator = &heap.allocator});
        OK(pel_style_set_number(stage->style, PEL_STYLE_BLUR, sigmas[i / 2]));
        for (int phase = 0; phase < 33; phase++) {
            check_context("sigma %g, dirt %d, phase %d", sigmas[i / 2], heap.dirt, phase);
            pel_box dot = {64 + phase, 40 + phase, 66 + phase, 42 + phase};
            surface_fill(wallpaper, dot, grey(i % 2 ? 255 : 0));
            OK(pel_image_damage(image, &dot, 1));
            expect_cold(stage);
        }
        view_finish(&stage->view);
        heap_expect_empty(&heap);
    }
}

/* With the caches empty, a small repaint must ask for every cell that its pixels read. */
static void a_small_repaint_fills_all_that_a_pane_reads(struct stage *stage) {
    static const float zooms[] = {1, 2.5F, 16};
    add_wallpaper(stage);
    add_glass(stage, (pel_rect){8, 6, 176, 132}, PEL_PRESET_NONE);
    pel_node *dot = add_rect(stage, (pel_rect){0, 0, 2, 2}, SHADE);
    for (int i = 0; i < 3 * PEL_PRESET_LENS; i++) {
        OK(pel_style_set_preset(stage->style, PEL_PRESET_REGULAR + i / 3));
        OK(pel_style_set_number(stage->style, PEL_STYLE_ZOOM, zooms[i % 3]));
        for (int step = 0; step < 20; step++) {
            check_context("preset %d, zoom %g, step %d", 1 + i / 3, zooms[i % 3], step);
            OK(pel_renderer_trim(stage->view.renderer));
            move_to(dot, (float)(8 + step * 9), (float)(6 + step * 37 % 130));
            expect_cold(stage);
        }
    }
}

static void bands_show_no_seams_even_with_dither(struct stage *stage) {
    static const int heights[] = {1, 7, 48};
    add_sampler(stage);
    for (int i = 0; i < 3 * TRANSFORM_COUNT; i++) {
        check_context("bands of %d, transform %d", heights[i % 3], i / 3);
        use_view(stage, (struct view_setup){.options.transform = i / 3,
                                            .layout.format = PEL_FORMAT_RGB565,
                                            .tile_height = heights[i % 3]});
        expect_cold(stage);
    }
}

static void a_shrinking_card_leaves_no_trail(struct stage *stage) {
    add_wallpaper(stage);
    stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){20.3F, 10.7F, 0, 0});
    pel_node *card = add_image(stage, (pel_rect){8, 8, 130, 100},
                               new_picture(stage, 130, 100, (struct layout){0}));
    OK(pel_node_set_snap(card, false));
    OK(pel_node_set_radius(card, 18));
    OK(pel_node_set_shadow(card, 5, (pel_point){0, 4}, SHADE));
    for (int step = -47; step <= 47; step++) {
        check_context("step %d", step);
        OK(pel_node_set_scale(stage->parent, fabsf((float)step / 47)));
        expect_cold(stage);
    }
}

#define EXPECT_FRESH(edit) (OK(edit), check_context("%s", #edit), expect_change(stage))

static void expect_change(struct stage *stage) {
    struct surface *before = keep(stage, surface_clone(stage->view.shown));
    expect_cold(stage);
    EXPECT_AT_LEAST(surface_difference(stage->view.shown, before, SCREEN_BOX), 1);
}

static void no_cache_goes_stale(struct stage *stage) {
    struct sampler sampler = add_sampler(stage);
    struct surface *source = new_picture(stage, 200, 200, (struct layout){0});
    pel_node *card = add_image(stage, (pel_rect){70, 60, 60, 60}, source);
    draw(stage);
    EXPECT_FRESH(pel_node_place(card, stage->root, sampler.glass));
    surface_paint(source, surface_box(source), 1, (pel_box){0});
    EXPECT_FRESH(pel_image_attach(stage->image, &source->pixels, NULL, 0));
    surface_paint(source, surface_box(source), 2, (pel_box){0});
    EXPECT_FRESH(pel_image_damage(stage->image, NULL, 0));

    pel_pixels pixels = source->pixels;
    const pel_box dot = {0, 0, 1, 1};
    pixels.height = 170;
    EXPECT_FRESH(pel_image_attach(stage->image, &pixels, &dot, 1));
    pixels.format = PEL_FORMAT_XBGR8888;
    EXPECT_FRESH(pel_image_attach(stage->image, &pixels, &dot, 1));

    /* A new image may get the old one's address, with the same pixels' address too. */
    pel_image_destroy(stage->image);
    OK(pel_node_set_image(card, NULL));
    surface_paint(source, surface_box(source), 3, (pel_box){0});
    OK(pel_image_create(stage->scene, &pixels, &stage->image));
    EXPECT_FRESH(pel_node_set_image(card, stage->image));

    EXPECT_FRESH(pel_node_set_rect(card, (pel_rect){70, 60, 61, 60}));
    EXPECT_FRESH(pel_node_set_crop(card, (pel_rect){1, 0, 180, 160}));
    EXPECT_FRESH(pel_node_set_transform(card, PEL_TRANSFORM_FLIPPED_90));
    EXPECT_FRESH(pel_node_set_scale(sampler.group, 0.9F));
    EXPECT_FRESH(pel_node_set_radii(sampler.glass, 16, 16, 9, 16));
    EXPECT_FRESH(pel_node_set_shadow(sampler.glass, 4.5F, (pel_point){1, 3}, SHADE));
    EXPECT_FRESH(pel_style_set_color(stage->style, PEL_STYLE_TINT, SHADE));
    EXPECT_FRESH(pel_style_set_number(stage->style, PEL_STYLE_LIGHT_ANGLE, 50));
    EXPECT_FRESH(pel_style_set_number(stage->style, PEL_STYLE_DEPTH, 9));
    EXPECT_FRESH(pel_style_set_number(stage->style, PEL_STYLE_WIDE, 10.5F));
    stage->view.setup.options.scale = 1.1F;
    EXPECT_FRESH(pel_renderer_set_output(stage->view.renderer, WIDTH, HEIGHT, 1.1F, 0));
}

static void no_damage_is_lost_from_a_flood_of_boxes_or_commits(struct stage *stage) {
    struct surface *client = add_wallpaper(stage);
    OK(pel_node_set_image(add_node(stage, PEL_NODE_IMAGE, (pel_rect){150, 110, 40, 30}),
                          stage->image));
    draw(stage);
    for (int one_commit = 0; one_commit < 2; one_commit++) {
        pel_box dots[300];
        for (int i = 0; i < (int)COUNT_OF(dots); i++) {
            int x = i * 37 % WIDTH, y = i * HEIGHT / (int)COUNT_OF(dots);
            dots[i] = (pel_box){x, y, x + 2, y + 1};
            surface_fill(client, dots[i], grey(255 * one_commit));
            if (!one_commit) {
                OK(pel_image_damage(stage->image, &dots[i], 1));
            }
        }
        if (one_commit) {
            OK(pel_image_damage(stage->image, dots, COUNT_OF(dots)));
        }
        expect_cold(stage);
    }
}

static void glass_never_samples_itself(struct stage *stage) {
    add_wallpaper(stage);
    pel_image *wallpaper = stage->image;
    for (int i = 0; i < 3; i++) {
        add_glass(stage, (pel_rect){20 + 25 * i, 15 + 20 * i, 100, 70}, PEL_PRESET_REGULAR + 2 * i);
    }
    struct surface *first = snapshot(stage);
    for (int frame = 1; frame < 100; frame++) {
        OK(pel_image_damage(wallpaper, &(pel_box){frame, frame, frame + 40, frame + 9}, 1));
        surface_expect_same(draw(stage), first, "a still scene drifts");
    }
}

static void a_transformed_output_is_the_upright_picture_turned(struct stage *stage) {
    struct sampler sampler = add_sampler(stage);
    for (int i = 0; i < FORMAT_COUNT * TRANSFORM_COUNT; i++) {
        struct view_setup setup = {.options = {.width = WIDTH - 3, .height = HEIGHT - 5},
                                   .layout.format = all_formats[i / TRANSFORM_COUNT]};
        struct view_setup turned = setup;
        turned.options.transform = i % TRANSFORM_COUNT;
        check_context("format %d, transform %d", i / TRANSFORM_COUNT, i % TRANSFORM_COUNT);
        use_view(stage, turned);
        draw(stage);
        move_to(sampler.rect, (float)(40 + i % 7), 14);
        struct surface *upright = keep(stage, draw_cold(stage->scene, &setup));
        struct surface *wanted = keep(stage, surface_transformed(upright, i % TRANSFORM_COUNT));
        surface_expect_same(draw(stage), wanted, "turned");
    }
}

static void a_quarter_turn_is_counter_clockwise(struct stage *stage) {
    add_rect(stage, (pel_rect){0, 0, 1, 1}, WHITE);
    use_view(stage, (struct view_setup){.options.transform = PEL_TRANSFORM_90});
    EXPECT_EQUAL(surface_get(draw(stage), 0, WIDTH - 1), grey(255));
    use_view(stage, (struct view_setup){.options.transform = PEL_TRANSFORM_FLIPPED_90});
    EXPECT_EQUAL(surface_get(draw(stage), 0, 0), grey(255));
}

int main(void) {
    static const struct test tests[] = {
        TEST(blur_does_not_smear_at_the_edge_of_damage),
        TEST(scratch_is_written_before_it_is_read),
        TEST(a_small_repaint_fills_all_that_a_pane_reads),
        TEST(bands_show_no_seams_even_with_dither),
        TEST(a_shrinking_card_leaves_no_trail),
        TEST(no_cache_goes_stale),
        TEST(no_damage_is_lost_from_a_flood_of_boxes_or_commits),
        TEST(glass_never_samples_itself),
        TEST(a_transformed_output_is_the_upright_picture_turned),
        TEST(a_quarter_turn_is_counter_clockwise),
    };
    return stage_run(tests, COUNT_OF(tests));
}
