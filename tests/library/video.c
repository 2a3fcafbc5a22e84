/* Video has the colours that its standard and libyuv give it, and is drawn like any other image. */
#include <stdlib.h>

#if HAS_LIBYUV
#include <libyuv.h>
#endif

#include "support/random.h"
#include "support/stage.h"
#include "support/video.h"

enum {
    /* The kinds of video differ in format first, and then in standard. */
    STANDARDS = 4
};

static const struct layout plain = {0};

static struct surface *new_video(struct stage *stage, int width, int height, int kind) {
    struct layout layout = {.padding = kind % 3, .bottom_up = kind % 7 == 3};
    check_context("kind %d, %dx%d", kind, width, height);
    return new_picture(stage, width, height, as_video(layout, kind));
}

static struct surface *converted(const struct surface *video) {
    struct surface *result = surface_create(video->width, video->height, plain);
    const pel_drawing all = {sizeof all, .rect = {0, 0, video->width, video->height}};
    OK(pel_draw_image(NULL, &result->pixels, &video->pixels, &all));
    return result;
}

static void expect_near(const struct surface *got, const struct surface *wanted, int levels) {
    EXPECT_WITHIN(surface_difference(got, wanted, surface_box(wanted)), 0, levels);
}

/* Every U with every V, each with several Y of any value. */
static struct surface *new_palette(struct stage *stage, int kind) {
    const int side = 512;
    struct random random = {kind};
    struct surface *video = keep(stage, surface_create(side, side, as_video(plain, kind)));
    check_context("kind %d", kind);
    for (int i = 0; i < side * side; i++) {
        struct yuv_samples at = video_samples(video, i % side, i / side);
        *at.y = (uint8_t)random_bits(&random);
        *at.u = (uint8_t)(i % side / 2);
        *at.v = (uint8_t)(i / side / 2);
    }
    return video;
}

static void colours_are_within_a_level_of_the_standard(struct stage *stage) {
    for (int standard = 0; standard < STANDARDS; standard++) {
        const struct surface *video = new_palette(stage, standard * (VIDEO_FORMAT_COUNT + 1));
        expect_near(keep(stage, converted(video)), video, 1);
    }
}

static void greys_are_exact(struct stage *stage) {
    for (int kind = 0; kind < STANDARDS * VIDEO_FORMAT_COUNT; kind++) {
        struct surface *video = new_video(stage, 256, 1, kind);
        for (int x = 0; x < video->width; x++) {
            struct yuv_samples at = video_samples(video, x, 0);
            *at.y = (uint8_t)x;
            *at.u = *at.v = 128;
        }
        expect_near(keep(stage, converted(video)), video, 0);
    }
}

#if HAS_LIBYUV
static struct surface *converted_by_libyuv(const struct surface *video) {
    static const struct YuvConstants *const matrices[2][2] = {
        {&kYuvI601Constants, &kYuvJPEGConstants}, {&kYuvH709Constants, &kYuvF709Constants}};
    const struct YuvConstants *matrix = matrices[video->layout.encoding][video->layout.full_range];
    const struct yuv_samples in = video_samples(video, 0, 0);
    const int side = video->width;
    struct surface *result = surface_create(side, side, plain);
    uint8_t *out = result->memory;
    const pel_format format = video->layout.format;
    if (format == PEL_FORMAT_NV12) {
        NV12ToARGBMatrix(in.y, side, in.u, side, out, 4 * side, matrix, side, side);
    } else if (format == PEL_FORMAT_NV21) {
        NV21ToARGBMatrix(in.y, side, in.v, side, out, 4 * side, matrix, side, side);
    } else if (format == PEL_FORMAT_YUV420) {
        I420ToARGBMatrix(in.y, side, in.u, side / 2, in.v, side / 2, out, 4 * side, matrix, side,
                         side);
    } else {
        /* It converts packed rows by BT.601 alone, so they go by way of planes. */
        uint8_t *y = must_allocate(2 * (size_t)side * side);
        uint8_t *u = y + (ptrdiff_t)side * side, *v = u + (ptrdiff_t)side * side / 2;
        (format == PEL_FORMAT_YUYV ? YUY2ToI422 : UYVYToI422)(video->memory, 2 * side, y, side, u,
                                                              side / 2, v, side / 2, side, side);
        I422ToARGBMatrix(y, side, u, side / 2, v, side / 2, out, 4 * side, matrix, side, side);
        free(y);
    }
    return result;
}

/* libyuv holds U's factor for blue to 2, where limited range has 2.017 in BT.601 and 2.112 in
 * BT.709. Its blue may be off by that much more. */
static void colours_are_libyuvs(struct stage *stage) {
    static const double shortfalls[STANDARDS] = {0.017, 0.112, 0, 0};
    const int levels = 2;
    for (int kind = 0; kind < STANDARDS * VIDEO_FORMAT_COUNT; kind++) {
        const struct surface *video = new_palette(stage, kind);
        const struct surface *ours = keep(stage, converted(video));
        const struct surface *theirs = keep(stage, converted_by_libyuv(video));
        for (int i = 0; i < video->width * video->height; i++) {
            const int x = i % video->width, y = i / video->width;
            const uint32_t got = surface_get(ours, x, y), wanted = surface_get(theirs, x, y);
            const double blue_slack = shortfalls[kind / VIDEO_FORMAT_COUNT] * abs(x / 2 - 128);
            for (int c = 0; c < 3; c++) {
                EXPECT_THAT(abs(channel(got, c) - channel(wanted, c)) <=
                                levels + (c == 0 ? ceil(blue_slack) : 0),
                            "(%d, %d) is %08x, not %08x", x, y, got, wanted);
            }
        }
    }
}
#endif

static void every_size_and_layout_is_read(struct stage *stage) {
    static const int sizes[][2] = {{1, 1}, {2, 1}, {1, 4}, {3, 3}, {8, 2}, {65, 5}, {130, 7}};
    (void)stage;
    for (int i = 0; i < VIDEO_LAYOUT_COUNT * (int)COUNT_OF(sizes); i++) {
        const int *size = sizes[i / VIDEO_LAYOUT_COUNT];
        struct layout layout = {.padding = i % 3, .bottom_up = i % 7 == 3};
        check_context("case %d", i);
        struct surface *video =
            surface_create(size[0], size[1], as_video(layout, i % VIDEO_LAYOUT_COUNT));
        surface_paint(video, surface_box(video), i, (pel_box){0});
        struct surface *result = converted(video);
        expect_near(result, video, 1);
        surface_destroy(result);
        surface_destroy(video);
    }
}

/* Draws a node with the video, and then with the same already converted. Returns how far apart the
 * pictures are. */
static int difference_from_converted(struct stage *stage, const struct surface *video,
                                     const struct surface *ready) {
    OK(pel_image_attach(stage->image, &video->pixels, NULL, 0));
    struct surface *got = surface_clone(draw(stage));
    OK(pel_image_attach(stage->image, &ready->pixels, NULL, 0));
    int difference = surface_difference(got, draw(stage), SCREEN_BOX);
    surface_destroy(got);
    return difference;
}

static void crops_and_transforms_show_the_converted_pixels(struct stage *stage) {
    static const float scales[] = {1, 1, 2.3F, 0.8F, 0.12F};
    add_wallpaper(stage);
    for (int kind = 0; kind < VIDEO_LAYOUT_COUNT; kind++) {
        const struct surface *video = new_video(stage, 151, 101, kind);
        const struct surface *ready = keep(stage, converted(video));
        pel_node *node = add_image(stage, SCREEN, video);
        for (int i = 0; i < 2 * (int)COUNT_OF(scales); i++) {
            const float side = 90 + kind % 2 + i % 2, size = side * scales[i / 2];
            OK(pel_node_set_crop(node, (pel_rect){(kind + i) % 4, kind / 4 % 4, side, side}));
            OK(pel_node_set_rect(node, (pel_rect){5, 4, size, size}));
            OK(pel_node_set_transform(node, i % 2 ? kind % TRANSFORM_COUNT : 0));
            OK(pel_node_set_radius(node, i % 3 * 4));
            EXPECT_EQUAL(difference_from_converted(stage, video, ready), 0);
        }
        OK(pel_node_destroy(node));
    }
}

/* Its rows are mixed before they are converted, which rounds differently. The colours here are
 * pale, since converting first would also clamp first. */
static void shrunken_video_is_close_to_the_converted_pixels(struct stage *stage) {
    static const int widths[] = {7, 8, 9, 17, 150, 301, 700};
    for (int kind = 0; kind < VIDEO_LAYOUT_COUNT; kind++) {
        struct surface *video = new_video(stage, widths[kind % COUNT_OF(widths)], 83, kind);
        for (size_t i = 0; i < video->size; i++) {
            video->memory[i] = 96 + video->memory[i] * 37 % 64;
        }
        const struct surface *ready = keep(stage, converted(video));
        pel_node *node = add_image(stage, SCREEN, video);
        for (int i = 0; i < 6; i++) {
            const float left = i % 2 ? video->width - 5 : kind % 3, top = i % 4;
            const pel_rect crop = {left, top, video->width - left, video->height - top};
            const float step = 1.5F + 0.45F * i;
            OK(pel_node_set_crop(node, crop));
            OK(pel_node_set_rect(node,
                                 (pel_rect){3, 2, ceilf(crop.width / step), crop.height / step}));
            OK(pel_node_set_transform(node, i == 4 ? kind % TRANSFORM_COUNT : 0));
            EXPECT_WITHIN(difference_from_converted(stage, video, ready), 0, 3);
        }
        OK(pel_node_destroy(node));
    }
}

static void damage_spreads_to_the_pixels_that_share_its_colour(struct stage *stage) {
    for (int kind = 0; kind < VIDEO_FORMAT_COUNT; kind++) {
        struct surface *video = new_video(stage, 41, 31, kind);
        const bool packed = kind >= 3;
        add_image(stage, (pel_rect){0, 0, 41, 31}, video);
        draw(stage);
        for (int i = 0; i < 4; i++) {
            const pel_box pixel = {10 + i % 2, 20 + i / 2, 11 + i % 2, 21 + i / 2};
            surface_set(video, pixel.x0, pixel.y0, i % 2 ? 0xff2040e0 : 0xffe04020);
            OK(pel_image_damage(stage->image, &pixel, 1));
            expect_cold(stage);
            EXPECT_EQUAL(stage->view.stats.damage_px, packed ? 2 : 4);
        }
        remove_nodes(stage);
    }
}

static void a_new_standard_repaints_all(struct stage *stage) {
    const pel_box corner = {0, 0, 1, 1};
    pel_pixels pixels = new_video(stage, 40, 30, 0)->pixels;
    add_image(stage, (pel_rect){0, 0, 40, 30}, stage->kept[0]);
    for (int i = 0; i < 2; i++) {
        const struct surface *before = snapshot(stage);
        pixels.encoding = PEL_ENCODING_BT709;
        pixels.full_range = i;
        OK(pel_image_attach(stage->image, &pixels, &corner, 1));
        expect_cold(stage);
        EXPECT_AT_LEAST(surface_difference(stage->view.shown, before, (pel_box){8, 8, 40, 30}), 4);
    }
}

static void no_copy_of_a_frame_is_held(struct stage *stage) {
    static const int widths[] = {1280, 960, 640, 400};
    struct surface *video = keep(stage, surface_create(960, 540, as_video(plain, 0)));
    pel_node *node = add_image(stage, SCREEN, video);
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        const int width = widths[i], height = width * 9 / 16;
        use_view(stage, (struct view_setup){
                            .options = {.width = width, .height = height, .scratch_limit = 1}});
        OK(pel_node_set_rect(node, (pel_rect){0, 0, width, height}));
        for (int frame = 0; frame < 5; frame++) {
            OK(pel_image_damage(stage->image, &(pel_box){0, 0, 9, 9}, 1));
            EXPECT_WITHIN(draw_stats(stage).memory_bytes, 1, 128 * 1024);
        }
    }
}

static void bad_descriptions_are_refused(struct stage *stage) {
    const pel_pixels good = new_video(stage, 9, 6, 0)->pixels;
    add_image(stage, SCREEN, stage->kept[0]);
    pel_pixels bad[7] = {good, good, good, good, good, good, good};
    bad[0].stride = 8;
    bad[1].chroma_strides[0] = 9; /* five pairs take ten bytes */
    bad[2].chroma_strides[0] = PTRDIFF_MAX;
    bad[3].stride = -9; /* with no pointer for the second plane */
    bad[4].chroma_strides[0] = -10;
    bad[5].format = PEL_FORMAT_YUV420;
    bad[5].chroma_strides[1] = 4;
    bad[6].format = PEL_FORMAT_YUYV;
    bad[6].stride = 18;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        check_context("case %zu", i);
        FAILS(PEL_ERROR_STRIDE, pel_image_attach(stage->image, &bad[i], NULL, 0));
    }
    bad[0] = good;
    bad[0].encoding = 2;
    FAILS(PEL_ERROR_ARGUMENT, pel_image_attach(stage->image, &bad[0], NULL, 0));
}

static void video_is_no_target(struct stage *stage) {
    const pel_drawing drawing = {sizeof drawing, .rect = {0, 0, 8, 8}, .sigma = 2};
    pel_frame *frame = NULL;
    draw(stage);
    OK(pel_frame_begin(stage->view.renderer, stage->view.time_ns, 0, &frame));
    for (int kind = 0; kind < VIDEO_FORMAT_COUNT; kind++) {
        const pel_pixels *video = &new_video(stage, 16, 16, kind)->pixels;
        EXPECT_EQUAL(pel_format_bytes(video->format), 0);
        FAILS(PEL_ERROR_FORMAT, pel_frame_draw(frame, video, 0, 0));
        FAILS(PEL_ERROR_FORMAT, pel_blur(NULL, video, &drawing));
    }
    pel_frame_end(frame, false);
}

static void a_target_may_not_hold_any_plane(struct stage *stage) {
    const pel_drawing drawing = {sizeof drawing, .rect = {0, 0, 8, 8}};
    const struct surface *target = new_picture(stage, 16, 16, plain);
    const pel_pixels *video = &new_video(stage, 16, 16, 2)->pixels;
    for (int plane = 0; plane < 2; plane++) {
        pel_pixels shared = *video;
        shared.chroma[plane] = target->memory + 64;
        FAILS(PEL_ERROR_OVERLAP, pel_draw_image(NULL, &target->pixels, &shared, &drawing));
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(colours_are_within_a_level_of_the_standard),
        TEST(greys_are_exact),
#if HAS_LIBYUV
        TEST(colours_are_libyuvs),
#endif
        TEST(every_size_and_layout_is_read),
        TEST(crops_and_transforms_show_the_converted_pixels),
        TEST(shrunken_video_is_close_to_the_converted_pixels),
        TEST(damage_spreads_to_the_pixels_that_share_its_colour),
        TEST(a_new_standard_repaints_all),
        TEST(no_copy_of_a_frame_is_held),
        TEST(bad_descriptions_are_refused),
        TEST(video_is_no_target),
        TEST(a_target_may_not_hold_any_plane),
    };
    return stage_run(tests, COUNT_OF(tests));
}
