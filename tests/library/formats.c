/* Every format and layout, as a source and as a target. */
#include <string.h>

#include "support/ideal.h"

enum {
    LAYOUTS = 4 * FORMAT_COUNT
};

static struct ideal ideal;

/* Each format, premultiplied and straight, packed and with an odd negative stride. */
static struct layout layout_at(int index) {
    struct layout layout = {all_formats[index / 4], index % 2, index & 2 ? 3 : 0,
                            .bottom_up = index & 2};
    check_context("%.4s, layout %d", (const char *)&layout.format, index);
    return layout;
}

static void formats_have_their_drm_byte_order(struct stage *stage) {
    static const uint8_t bytes[FORMAT_COUNT][4] = {{0x00, 0x82, 0xff, 0xff},
                                                   {0x00, 0x82, 0xff, 0xff},
                                                   {0xff, 0x82, 0x00, 0xff},
                                                   {0xff, 0x82, 0x00, 0xff},
                                                   {0x00, 0x82, 0xff},
                                                   {0xff, 0x82, 0x00},
                                                   {0x00, 0xfc},
                                                   {0xfc, 0x00},
                                                   {0xff}};
    static const size_t sizes[FORMAT_COUNT] = {4, 4, 4, 4, 3, 3, 2, 2, 1};
    add_rect(stage, SCREEN, (pel_color){1, 130.0F / 255, 0, 1});
    for (int i = 0; i < FORMAT_COUNT; i++) {
        use_view(stage, (struct view_setup){.layout = layout_at(4 * i)});
        EXPECT_EQUAL(pel_format_bytes(all_formats[i]), sizes[i]);
        EXPECT(memcmp(surface_at(draw(stage), 3, 2), bytes[i], sizes[i]) == 0);
    }
    EXPECT_EQUAL(pel_format_bytes(0), 0);
}

static void every_source_is_read_rightly(struct stage *stage) {
    OK(pel_scene_set_background(stage->scene, CLEAR));
    use_view(stage, (struct view_setup){.layout.format = PEL_FORMAT_ARGB8888});
    for (int i = 0; i < LAYOUTS; i++) {
        struct surface *source = new_picture(stage, WIDTH, HEIGHT, layout_at(i));
        add_image(stage, SCREEN, source);
        ideal_load(&ideal, source);
        EXPECT_WITHIN(ideal_error(&ideal, draw(stage), SCREEN_BOX), 0,
                      format_is_565(source->layout.format) ? 1.01 : 0.51);
        remove_nodes(stage);
    }
}

static void every_source_scales_and_blurs_as_its_argb_copy_does(struct stage *stage) {
    static const float sizes[] = {61, 101.5F, 40, 9};
    struct surface *copy =
        new_picture(stage, 61, 61, (struct layout){.format = PEL_FORMAT_ARGB8888});
    pel_image *image = NULL;
    OK(pel_image_create(stage->scene, NULL, &image));
    add_wallpaper(stage);
    for (int i = 0; i < 8; i++) {
        int column = i / 2;
        pel_rect rect = {column * 47, i % 2 * 70, sizes[column], sizes[column]};
        pel_node *node = add_node(stage, PEL_NODE_IMAGE, rect);
        OK(pel_node_set_image(node, image));
        OK(pel_node_set_transform(node, i % 2 ? i : 0));
    }
    add_blur(stage, (pel_rect){10, 10, 150, 30}, 4);
    for (int i = 0; i < LAYOUTS; i++) {
        struct surface *source = new_picture(stage, 61, 61, layout_at(i));
        for (int j = 0; j < 61 * 61; j++) {
            struct shade shade = shade_at(source, j % 61, j / 61);
            for (int c = 0; c < 4; c++) {
                surface_at(copy, j % 61, j / 61)[c] = (uint8_t)lround(255 * shade.c[c]);
            }
        }
        OK(pel_image_attach(image, &copy->pixels, NULL, 0));
        struct surface *wanted = snapshot(stage);
        OK(pel_image_attach(image, &source->pixels, NULL, 0));
        EXPECT_WITHIN(surface_difference(draw(stage), wanted, SCREEN_BOX), 0,
                      format_is_565(source->layout.format));
    }
}

static void expect_stored(const struct surface *target, int x, int y, struct shade wanted) {
    pel_format format = target->layout.format;
    struct shade got = shade_at(target, x, y);
    double tolerance = format_is_565(format) ? 8.3 : 0.51;
    for (int c = format == PEL_FORMAT_A8 ? 3 : 0; c < (format_has_alpha(format) ? 4 : 3); c++) {
        EXPECT_WITHIN(255 * (got.c[c] - wanted.c[c]), -tolerance, tolerance);
    }
    if (target->pixel_bytes == 4 && !format_has_alpha(format)) {
        EXPECT_EQUAL(surface_at(target, x, y)[3], 255);
    }
}

static void every_target_is_written_rightly(struct stage *stage) {
    OK(pel_scene_set_background(stage->scene, SHADE));
    add_sampler(stage);
    OK(pel_node_set_rect(pel_node_first_child(stage->root), (pel_rect){0, 0, WIDTH, 50}));
    use_view(stage, (struct view_setup){.layout.format = PEL_FORMAT_ARGB8888});
    ideal_load(&ideal, draw(stage));
    for (int i = 0; i < LAYOUTS; i++) {
        use_view(stage, (struct view_setup){.layout = layout_at(i)});
        const struct surface *target = draw(stage);
        for (int j = 0; j < WIDTH * HEIGHT; j++) {
            expect_stored(target, j % WIDTH, j / WIDTH, ideal.at[j / WIDTH][j % WIDTH]);
        }
    }
}

static void a_stride_of_0_means_packed(struct stage *stage) {
    struct surface *source =
        new_picture(stage, WIDTH, HEIGHT, (struct layout){.format = PEL_FORMAT_RGB888});
    struct surface *target = keep(stage, surface_create(WIDTH, HEIGHT, source->layout));
    pel_pixels packed = source->pixels;
    pel_frame *frame = NULL;
    packed.stride = 0;
    add_image(stage, SCREEN, source);
    OK(pel_image_attach(stage->image, &packed, NULL, 0));
    packed.data = target->pixels.data;
    OK(pel_frame_begin(stage->view.renderer, 0, 0, &frame));
    OK(pel_frame_draw(frame, &packed, 0, 0));
    pel_frame_end(frame, true);
    surface_expect_same(target, source, "packed");
}

static void every_565_value_survives_a_copy(struct stage *stage) {
    struct surface *source =
        new_picture(stage, 256, 256, (struct layout){.format = PEL_FORMAT_RGB565});
    for (size_t i = 0; i < source->size; i++) {
        source->memory[i] = i % 2 ? i >> 9 : i >> 1;
    }
    add_image(stage, (pel_rect){0, 0, 256, 256}, source);
    for (int i = 0; i < 4; i++) {
        use_view(stage, (struct view_setup){
                            .options = {.width = 256, .height = 256, .no_dither = i % 2},
                            .layout.format = i / 2 ? PEL_FORMAT_RGB565_BE : PEL_FORMAT_RGB565});
        EXPECT_EQUAL(surface_difference(draw(stage), source, surface_box(source)), 0);
    }
}

/* The greatest error of an 8x8 block's mean, in a ramp that rises a level every block. */
static double banding(const struct surface *picture) {
    double greatest = 0;
    for (int level = 0; level < WIDTH / 8; level++) {
        for (int c = 0; c < 3; c++) {
            int sum = 0;
            for (int i = 0; i < 64; i++) {
                sum += channel(surface_get(picture, 8 * level + i % 8, 40 + i / 8), c);
            }
            greatest = fmax(greatest, fabs(sum / 64.0 - level));
        }
    }
    return greatest;
}

static void dither_hides_the_bands_of_a_dark_ramp(struct stage *stage) {
    struct surface *ramp = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    for (int x = 0; x < WIDTH; x++) {
        surface_fill(ramp, (pel_box){x, 0, x + 1, HEIGHT}, grey(x / 8));
    }
    add_image(stage, SCREEN, ramp);
    struct view_setup setup = {.layout.format = PEL_FORMAT_RGB565};
    use_view(stage, setup);
    EXPECT_WITHIN(banding(draw(stage)), 0, 1);
    setup.options.no_dither = true;
    use_view(stage, setup);
    EXPECT_WITHIN(banding(draw(stage)), 3, 5);
}

static void byte_swapped_565_differs_only_by_the_swap(struct stage *stage) {
    add_sampler(stage);
    for (pel_preset preset = PEL_PRESET_NONE; preset <= PEL_PRESET_LENS; preset++) {
        OK(pel_style_set_preset(stage->style, preset));
        use_view(stage, (struct view_setup){.layout = {PEL_FORMAT_RGB565, .padding = 6}});
        struct surface *little = snapshot(stage);
        use_view(stage, (struct view_setup){.layout = {PEL_FORMAT_RGB565_BE, .padding = 5}});
        EXPECT_EQUAL(surface_difference(draw(stage), little, SCREEN_BOX), 0);
    }
}

static void every_isa_draws_every_width_and_alignment_as_scalar_does(struct stage *stage) {
    add_sampler(stage);
    for (int width = 1; width <= 70; width++) {
        struct view_setup setup = {
            .options = {.width = width, .height = 40, .scale = 0.4F},
            .layout = {all_formats[width % FORMAT_COUNT], .padding = width % 4}};
        struct surface *scalar = NULL;
        for (size_t i = 0; pel_isa_name(i); i++) {
            check_context("width %d, %s", width, pel_isa_name(i));
            setup.options.isa = pel_isa_name(i);
            use_view(stage, setup);
            scalar = scalar ? scalar : snapshot(stage);
            surface_expect_same(draw(stage), scalar, "unlike scalar");
        }
    }
    EXPECT(strcmp(pel_isa_name(0), "scalar") == 0);
}

static void a_target_is_never_read_and_only_the_repaint_is_stored(struct stage *stage) {
    OK(pel_scene_set_background(stage->scene, CLEAR));
    struct sampler sampler = add_sampler(stage);
    OK(pel_node_destroy(pel_node_first_child(stage->root)));
    for (int i = 0; i < LAYOUTS; i++) {
        use_view(stage, (struct view_setup){.layout = layout_at(i)});
        draw(stage);
        move_to(sampler.rect, (float)(20 + i), 14);
        struct surface *cold = keep(stage, draw_cold(stage->scene, &stage->view.setup));
        struct surface *target = new_picture(stage, WIDTH, HEIGHT, layout_at(i));
        struct surface *wanted = keep(stage, surface_clone(target));
        pel_frame *frame = NULL;
        const pel_box *boxes = NULL;
        OK(pel_frame_begin(stage->view.renderer, 1, 1, &frame));
        size_t count = pel_frame_repaint(frame, &boxes);
        for (size_t j = 0; j < count; j++) {
            EXPECT(box_area(boxes[j]) < box_area(SCREEN_BOX));
            surface_copy(wanted, boxes[j].x0, boxes[j].y0, cold, boxes[j]);
        }
        OK(pel_frame_draw(frame, &target->pixels, 0, 0));
        OK(pel_frame_draw(frame, &target->pixels, WIDTH, 0));
        OK(pel_frame_draw(frame, &target->pixels, INT32_MIN, INT32_MAX));
        pel_frame_end(frame, true);
        surface_expect_same(target, wanted, "over junk");
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(formats_have_their_drm_byte_order),
        TEST(every_source_is_read_rightly),
        TEST(every_source_scales_and_blurs_as_its_argb_copy_does),
        TEST(every_target_is_written_rightly),
        TEST(a_stride_of_0_means_packed),
        TEST(every_565_value_survives_a_copy),
        TEST(dither_hides_the_bands_of_a_dark_ramp),
        TEST(byte_swapped_565_differs_only_by_the_swap),
        TEST(every_isa_draws_every_width_and_alignment_as_scalar_does),
        TEST(a_target_is_never_read_and_only_the_repaint_is_stored),
    };
    return stage_run(tests, COUNT_OF(tests));
}
