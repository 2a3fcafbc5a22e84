/* Image files as cameras and editors save them give the picture that their authors saw. */
#include "images.h"

#include <lcms2.h>

/* The picture of the file named "photo", at its own size. */
static struct image shown(void) {
    write_document("{'background': '#0000', 'nodes': [{'type': 'image', 'source': 'photo'}]}");
    expect_success("pellucid render scene.json -o shown.png");
    return read_png("shown.png");
}

static uint32_t pixel_at(struct image image, uint32_t x, uint32_t y) {
    assert_true(x < image.width && y < image.height);
    return image.pixels[(y * image.width) + x];
}

static uint32_t shown_color(void) {
    return pixel_at(shown(), 8, 8);
}

static void write_as(int format, struct image image, struct metadata metadata) {
    if (format == 0) {
        write_png_with("photo", image, PNG_PLAIN, metadata);
    } else if (format == 1) {
        write_jpeg_with("photo", image, JPEG_BASELINE, metadata);
    } else {
        write_webp("photo", image, WEBP_LOSSLESS, metadata);
    }
}

enum {
    FORMATS = 3
};

static struct bytes exif_saying(uint8_t orientation, bool big_endian) {
    const uint8_t big[] = {'M', 'M', 0, 42, 0, 0, 0,           8, 0, 1, 1, 0x12, 0,
                           3,   0,   0, 0,  1, 0, orientation, 0, 0, 0, 0, 0,    0};
    const uint8_t little[] = {'I', 'I', 42, 0, 8, 0,           0, 0, 1, 0, 0x12, 1, 3,
                              0,   1,   0,  0, 0, orientation, 0, 0, 0, 0, 0,    0, 0};
    return (struct bytes){keep(g_memdup2(big_endian ? big : little, sizeof big)), sizeof big};
}

static void every_orientation_is_turned_upright(void **state) {
    (void)state;
    const uint32_t colors[] = {0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff};
    /* The stored quarters that end up at the top left and top right. 0 and 9 mean nothing. */
    const int quarters[][2] = {{0, 1}, {0, 1}, {1, 0}, {3, 2}, {2, 3},
                               {0, 2}, {2, 0}, {3, 1}, {1, 3}, {0, 1}};
    static const uint8_t xmp[] = "http://ns.adobe.com/xap/1.0/";
    const struct image stored = image_filled(70, 45, 0);
    for (uint32_t i = 0; i < 70 * 45; i++) {
        stored.pixels[i] = colors[(i % 70 >= 35) + (2 * (i / 70 >= 22))];
    }
    for (int format = 0; format < FORMATS; format++) {
        for (uint8_t turn = 0; turn <= 9; turn++) {
            write_as(format, stored,
                     (struct metadata){.exif = exif_saying(turn, (turn + format) % 2),
                                       .xmp = {xmp, sizeof xmp}});
            const struct image seen = shown();
            assert_int_equal(seen.width, turn >= 5 && turn <= 8 ? 45 : 70);
            assert_int_equal(seen.width * seen.height, 70 * 45);
            assert_color_near(pixel_at(seen, 0, 0), colors[quarters[turn][0]], 4);
            assert_color_near(pixel_at(seen, seen.width - 1, 0), colors[quarters[turn][1]], 4);
            assert_color_near(pixel_at(seen, seen.width - 1, seen.height - 1),
                              colors[3 - quarters[turn][0]], 4);
        }
    }
    write_png_with("photo", stored, PNG_EXIF_LAST, (struct metadata){.exif = exif_saying(6, true)});
    assert_int_equal(shown().width, 45);
}

static struct bytes saved(cmsHPROFILE profile) {
    cmsUInt32Number size = 0;
    assert_true(cmsSaveProfileToMem(profile, NULL, &size));
    uint8_t *data = keep(g_malloc(size));
    assert_true(cmsSaveProfileToMem(profile, data, &size));
    cmsCloseProfile(profile);
    return (struct bytes){data, size};
}

static const cmsCIExyY d65 = {0.3127, 0.3290, 1};
static const cmsCIExyYTRIPLE srgb = {{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
static const cmsCIExyYTRIPLE adobe_rgb = {{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};

/* Grey without primaries. */
static struct metadata profile_of(const cmsCIExyYTRIPLE *primaries, double gamma) {
    cmsToneCurve *curve = cmsBuildGamma(NULL, gamma);
    cmsToneCurve *curves[] = {curve, curve, curve};
    cmsHPROFILE profile = primaries ? cmsCreateRGBProfile(&d65, primaries, curves)
                                    : cmsCreateGrayProfile(cmsD50_xyY(), curve);
    cmsFreeToneCurve(curve);
    return (struct metadata){.profile = saved(profile)};
}

static void profiles_are_converted_to_srgb(void **state) {
    (void)state;
    /* By the two spaces' matrices, Adobe RGB's 180, 100, 60 is sRGB's 203, 100, 55. */
    const struct metadata wide = profile_of(&adobe_rgb, 563.0 / 256);
    for (int format = 0; format < FORMATS; format++) {
        write_as(format, image_filled(16, 16, 0xffb4643c), wide);
        assert_color_near(shown_color(), 0xffcb6437, 2);
    }
    /* Half the light is 188 in sRGB. */
    const struct image half = image_filled(16, 16, 0xff808080);
    write_jpeg_with("photo", half, JPEG_GREY, profile_of(NULL, 1));
    assert_color_near(shown_color(), 0xffbcbcbc, 1);
    write_jpeg_with("photo", half, JPEG_GREY, profile_of(&srgb, 1));
    assert_color_near(shown_color(), 0xffbcbcbc, 1);
    for (enum png_kind kind = PNG_PLAIN; kind <= PNG_DEEP_GREY; kind++) {
        const bool grey = kind == PNG_GREY || kind == PNG_DEEP_GREY;
        write_png_with("photo", image_filled(300, 16, 0xc0808080), kind,
                       profile_of(grey ? NULL : &srgb, 1));
        const struct image seen = shown();
        assert_color_near(pixel_at(seen, 0, 0), 0xc0bcbcbc, 1);
        assert_color_near(pixel_at(seen, 299, 15), 0xc0bcbcbc, 1);
    }
}

static void deep_shadows_keep_their_steps(void **state) {
    (void)state;
    /* 100 of 65,535 in linear light is 5 in sRGB, and would be 0 by way of 8 bits. */
    const struct metadata linear = profile_of(&srgb, 1);
    write_deep_png("photo", 100, linear);
    assert_int_equal(shown_color(), 0xff050505);
}

static void useless_metadata_changes_nothing(void **state) {
    (void)state;
    const struct bytes wide = profile_of(&adobe_rgb, 2.2).profile;
    const struct metadata cases[] = {
        {.profile = saved(cmsCreate_sRGBProfile())},
        {.exif = {exif_saying(6, true).data, 12}},
        {.exif = {wide.data, wide.size}},
    };
    for (int format = 0; format < FORMATS; format++) {
        write_as(format, image_noise(24, 16), (struct metadata){0});
        const struct image plain = shown();
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            write_as(format, image_noise(24, 16), cases[i]);
            assert_same_image(shown(), plain);
        }
    }
}

static void expect_warning_and(struct image plain) {
    const char *words = "warning: photo: its colour profile is damaged";
    expect_error("pellucid render scene.json -o shown.png --frames 2", 0, words);
    assert_same_image(read_png("shown.png"), plain);
    expect_error("pellucid blur photo -o shown.png --sigma 0", 0, words);
}

static void a_bad_profile_gives_srgb_and_a_warning(void **state) {
    (void)state;
    const struct bytes wide = profile_of(&adobe_rgb, 2.2).profile;
    const struct metadata cases[] = {{.profile = {wide.data, wide.size / 2}}, profile_of(NULL, 1)};
    for (int format = 0; format < FORMATS; format++) {
        write_as(format, image_noise(24, 16), (struct metadata){0});
        const struct image plain = shown();
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            write_as(format, image_noise(24, 16), cases[i]);
            expect_warning_and(plain);
        }
    }
    static const uint8_t zeros[32];
    const char *names[] = {"gAMA", "cICP", "iCCP", "cHRM", "cHRM"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        write_png("photo", image_noise(24, 16));
        add_png_chunk("photo", names[i], zeros, i < 4 ? 4 : sizeof zeros);
        expect_warning_and(image_noise(24, 16));
    }
}

static void add_numbers(const char *chunk, const uint32_t *numbers, uint32_t count) {
    uint32_t stored[8];
    for (uint32_t i = 0; i < count; i++) {
        stored[i] = GUINT32_TO_BE(numbers[i]);
    }
    if (numbers[0] != 0) {
        add_png_chunk("photo", chunk, stored, count * 4);
    }
}

#define SRGB_POINTS 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000
#define ADOBE_POINTS 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000

static void png_colour_tags_are_honoured(void **state) {
    (void)state;
    const struct {
        uint32_t stored, wanted;
        uint8_t cicp[4];
        uint32_t gama, chrm[8];
        bool says_srgb;
    } cases[] = {
        {0xc8503c, 0xd84532, .cicp = {12, 13, 0, 1}}, /* Display P3 */
        {0xc8503c, 0xd84532, .cicp = {12, 13, 0, 1}, .gama = 100000, .says_srgb = true},
        {0x808080, 0xbcbcbc, .cicp = {1, 8, 0, 1}},  /* linear */
        {0x10eb10, 0x00ff00, .cicp = {1, 13, 0, 0}}, /* a narrow range */
        {0x828282, 0xbcbcbc, .cicp = {9, 16, 0, 1}}, /* 102 nits in PQ: half of white */
        {0x808080, 0xbcbcbc, .cicp = {99, 99, 0, 1}, .gama = 100000},
        {0x808080, 0x808080, .gama = 100000, .says_srgb = true},
        {0x0a1420, 0x0a1420, .gama = 45455},
        {0x0a1420, 0x0a1420, .gama = 45000, .chrm = {SRGB_POINTS}},
        {0xb4643c, 0xcb6437, .gama = 45471, .chrm = {ADOBE_POINTS}},
        {0xb4643c, 0xcb6439, .chrm = {ADOBE_POINTS}},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        const size_t at = i / 2;
        write_png_with("photo", image_filled(16, 16, 0xff000000 | cases[at].stored),
                       i % 2 ? PNG_DEEP : PNG_PLAIN, (struct metadata){0});
        add_numbers("gAMA", &cases[at].gama, 1);
        add_numbers("cHRM", cases[at].chrm, 8);
        if (cases[at].cicp[0] != 0) {
            add_png_chunk("photo", "cICP", cases[at].cicp, 4);
        }
        if (cases[at].says_srgb) {
            add_png_chunk("photo", "sRGB", "", 1);
        }
        assert_color_near(shown_color(), 0xff000000 | cases[at].wanted, 1);
    }
    /* A profile comes before a gamma. */
    write_png_with("photo", image_filled(16, 16, 0xff808080), PNG_GREY, profile_of(NULL, 1));
    add_numbers("gAMA", &(uint32_t){45455}, 1);
    assert_color_near(shown_color(), 0xffbcbcbc, 1);
}

static void gif_heic_and_avif_files(void **state) {
    (void)state;
    /* The pixels near two opposite corners. */
    const struct {
        const char *name;
        uint32_t width, first, last;
    } cases[] = {
        {"animated.gif", 24, 0xffc8503c, 0xff466ec8},
        {"interlaced.gif", 24, 0xffc8503c, 0xff466ec8},
        {"turned.heic", 64, 0xffc8503c, 0xff466ec8}, /* its EXIF data tells of the same turn */
        {"deep.heic", 96, 0xffc8503c, 0xff466ec8},
        {"p3.heic", 96, 0xffd84532, 0xff386fcf},
        {"alpha.avif", 96, 0x80c8503c, 0xff466ec8},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (copy_picture(cases[i].name, "photo")) {
            const struct image seen = shown();
            assert_int_equal(seen.width, cases[i].width);
            assert_color_near(pixel_at(seen, 2, 2), cases[i].first, 3);
            assert_color_near(pixel_at(seen, seen.width - 3, seen.height - 3), cases[i].last, 3);
        }
    }
    if (!copy_picture("interlaced.gif", "photo")) {
        skip();
    }
    /* Row 3 is white, and row 10 starts clear. */
    const struct image seen = shown();
    assert_int_equal(pixel_at(seen, 0, 3), 0xffffffff);
    assert_int_equal(pixel_at(seen, 0, 10), 0);
}

/* A press whose cyan ink prints red, so that its profile cannot be taken for the plain mix. */
static cmsInt32Number print_ink(const cmsUInt16Number *inks, cmsUInt16Number *out, void *data) {
    (void)data;
    const cmsCIELab paper = {100, 0, 0};
    const cmsCIELab red = {54.29, 80.81, 69.89};
    const cmsCIELab black = {0, 0, 0};
    const cmsCIELab *colored = inks[0] ? &red : &paper;
    cmsFloat2LabEncoded(out, inks[3] ? &black : colored);
    return 1;
}

static struct metadata odd_press(void) {
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(NULL);
    cmsSetProfileVersion(profile, 4.3);
    cmsSetDeviceClass(profile, cmsSigInputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    cmsStage *table = cmsStageAllocCLut16bit(NULL, 2, 4, 3, NULL);
    cmsStageSampleCLut16bit(table, print_ink, NULL, 0);
    cmsPipeline *pipeline = cmsPipelineAlloc(NULL, 4, 3);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(NULL, 4, NULL));
    cmsPipelineInsertStage(pipeline, cmsAT_END, table);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(NULL, 3, NULL));
    assert_true(cmsWriteTag(profile, cmsSigAToB0Tag, pipeline));
    cmsPipelineFree(pipeline);
    return (struct metadata){.profile = saved(profile)};
}

static void inks_are_mixed_or_follow_their_profile(void **state) {
    (void)state;
    for (enum jpeg_kind kind = JPEG_CMYK; kind <= JPEG_PLAIN_CMYK; kind++) {
        write_jpeg("photo", image_filled(16, 16, 0x3300ff80), kind);
        assert_color_near(shown_color(), 0xff6600cc, 2);
        write_jpeg_with("photo", image_filled(16, 16, 0x000000ff), kind, odd_press());
        assert_color_near(shown_color(), 0xffff0000, 12);
    }
}

static void webp_files_of_each_kind(void **state) {
    (void)state;
    write_webp("photo", image_noise(33, 17), WEBP_LOSSLESS, (struct metadata){0});
    assert_same_image(shown(), image_noise(33, 17));
    write_webp("photo", image_filled(16, 16, 0xffc86432), WEBP_LOSSY, (struct metadata){0});
    assert_color_near(shown_color(), 0xffc86432, 3);
    write_webp("photo", image_filled(16, 16, 0x80c86432), WEBP_LOSSY, (struct metadata){0});
    assert_color_near(shown_color(), 0x80c86432, 4);
    write_webp("photo", image_filled(16, 16, 0xffc86432), WEBP_ANIMATED, (struct metadata){0});
    const struct image first = shown();
    assert_int_equal(first.width, 16 + ANIMATION_MARGIN);
    assert_int_equal(pixel_at(first, ANIMATION_MARGIN - 1, ANIMATION_MARGIN), 0);
    assert_int_equal(pixel_at(first, ANIMATION_MARGIN, ANIMATION_MARGIN), 0xffc86432);
}

static void a_jpeg_may_end_loosely(void **state) {
    (void)state;
    write_jpeg("photo", image_noise(40, 24), JPEG_BASELINE);
    const struct bytes whole = read_file("photo");
    const struct image clean = shown();
    expect_success("echo 'the video of a motion photo' >>photo");
    assert_same_image(shown(), clean);
    write_file("photo", whole.data, whole.size - 2);
    assert_same_image(shown(), clean);
    write_file("photo", whole.data, whole.size - 12);
    expect_error("pellucid render scene.json -o out.png", 1, "cut short");
}

static void a_scene_without_a_size_takes_its_first_images(void **state) {
    (void)state;
    write_png("a.png", image_filled(30, 20, 0xffff0000));
    write_png("b.png", image_filled(7, 9, 0xff00ff00));
    write_document("{'scale': 2, 'nodes': [{'type': 'group', 'children': ["
                   "{'type': 'image', 'source': ['a.png', 'b.png'], 'interval': 9}]},"
                   "{'type': 'image', 'source': 'b.png', 'rect': [0, 0, 5, 5]},"
                   "{'type': 'blur', 'tint': '#0000ff80'}]}");
    expect_success("pellucid render scene.json -o out.png");
    const struct image seen = read_png("out.png");
    assert_int_equal(seen.width, 60);
    assert_int_equal(seen.height, 40);
    assert_color_near(pixel_at(seen, 9, 9), 0xff007f80, 1);
    assert_color_near(pixel_at(seen, 59, 39), 0xff7f0080, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_orientation_is_turned_upright),
        TEST(profiles_are_converted_to_srgb),
        TEST(deep_shadows_keep_their_steps),
        TEST(useless_metadata_changes_nothing),
        TEST(a_bad_profile_gives_srgb_and_a_warning),
        TEST(png_colour_tags_are_honoured),
        TEST(gif_heic_and_avif_files),
        TEST(inks_are_mixed_or_follow_their_profile),
        TEST(webp_files_of_each_kind),
        TEST(a_jpeg_may_end_loosely),
        TEST(a_scene_without_a_size_takes_its_first_images),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
