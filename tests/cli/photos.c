/* The blur and glass commands. */
#include "images.h"

#include <math.h>

static void expect_bytes_of_scene(const char *command, const char *keys) {
    write_document(keep(g_strdup_printf("{'background': '#0000', %s}", keys)));
    expect_success(keep(g_strconcat("pellucid ", command, " -o out.raw", NULL)));
    assert_same_bytes(read_file("out.raw"), render("--sampling full --format argb8888"));
}

#define NODES(node) "'nodes': [{'type': 'image', 'source': 'in'}, {" node "}]"

static void commands_give_the_bytes_of_their_scenes(void **state) {
    (void)state;
    const struct image image = image_noise(360, 90);
    for (int translucent = 0; translucent <= 1; translucent++) {
        write_png("in", image);
        expect_bytes_of_scene("blur in --sigma 20", NODES("'type': 'blur', 'sigma': 20"));
        expect_bytes_of_scene("blur in --threads 3", NODES("'type': 'blur', 'sigma': 2.5"));
        expect_bytes_of_scene("blur in --sigma 0", NODES("'type': 'group'"));
        expect_bytes_of_scene("blur in --sigma 4 --rect '-9,5 70x40' --radius 9 --tint 0008",
                              NODES("'type': 'blur', 'sigma': 4, 'rect': [-9, 5, 70, 40],"
                                    "'radius': 9, 'tint': '#0008'"));
        expect_bytes_of_scene("glass in --tint transparent --rect 5px,5px,70px,40px --radius 9px",
                              NODES("'type': 'glass', 'rect': [5, 5, 70, 40], 'radius': 9,"
                                    "'style': {'preset': 'regular', 'tint': '#0000'}"));
        expect_bytes_of_scene("glass in",
                              NODES("'type': 'glass', 'rect': [115, 21, 130, 47], 'radius': 44"));
        expect_bytes_of_scene(
            "glass in --rect 20,10,200,60 --radius 0 --style Clear --tint '#f004' --scale 2",
            "'size': [180, 45], 'scale': 2, 'nodes': ["
            "{'type': 'image', 'source': 'in', 'rect': [0, 0, 180, 45]},"
            "{'type': 'glass', 'rect': [10, 5, 100, 30],"
            " 'style': {'preset': 'clear', 'tint': '#f004'}}]");
        for (uint32_t i = 0; i < image.width * image.height; i++) {
            image.pixels[i] ^= i / 7 << 24U;
        }
    }
}

static struct image retouched(const char *command, struct image image) {
    write_png("in", image);
    expect_success(keep(g_strconcat("pellucid ", command, " in -o out.png", NULL)));
    return read_png("out.png");
}

static struct image stripes(uint32_t width, uint32_t height) {
    const struct image image = image_filled(width, height, 0xff2060c0);
    for (uint32_t i = 0; i < width * height; i++) {
        if (i % width * 16 / width % 2) {
            image.pixels[i] = 0xffe0a040;
        }
    }
    return image;
}

static void defaults_look_alike_at_any_resolution(void **state) {
    (void)state;
    const char *const commands[] = {"blur", "glass"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const struct image small = retouched(commands[i], stripes(576, 432));
        const struct image large = retouched(commands[i], stripes(576 * 3, 432 * 3));
        for (uint32_t x = 140; x < 436; x++) {
            assert_color_near(large.pixels[(649 * large.width) + (x * 3) + 1],
                              small.pixels[(216 * small.width) + x], 8);
        }
    }
}

static void streams_and_formats(void **state) {
    (void)state;
    write_jpeg("in", image_noise(300, 200), JPEG_PROGRESSIVE);
    expect_success("pellucid blur in -o '100%d.png'");
    expect_success("{ cat in; head -c 300000 /dev/zero || echo cut off >&2; } |"
                   "pellucid blur - -o - | cat >piped");
    assert_same_bytes(read_file("piped"), read_file("100%d.png"));

    write_png("in.png", image_filled(20, 20, 0x80ff8000));
    expect_success("pellucid blur in.png -o out.webp && pellucid blur in.png -o out.JPG &&"
                   "pellucid blur out.JPG -o in.png");
    assert_color_near(read_webp("out.webp").last.pixels[0], 0x80ff8000, 4);
    assert_color_near(read_png("in.png").pixels[0], 0xffffbf7f, 3);
    expect_success("pellucid blur in.png -o in.png --tint 00ff");
    assert_int_equal(read_png("in.png").pixels[0], 0xff0000ff);
    assert_int_equal(retouched("glass", image_filled(1, 1, 0xff000000)).width, 1);
}

static void text_is_plain_legible_and_inside_the_pane(void **state) {
    (void)state;
    const char *const texts[] = {"'<b>%s</b> &amp;'", "Donaudampfschifffahrt", "\"$(seq 6)\"",
                                 "\"$(printf %0200d 0)\""};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const bool dark = i % 2;
        const struct image wall = image_filled(240, 160, dark ? 0xff000000 : 0xffffffff);
        const char *command = "glass --rect 40,40,160,80 --style clear ";
        const struct image bare = retouched(command, wall);
        const struct image seen =
            retouched(keep(g_strconcat(command, "--text ", texts[i], NULL)), wall);
        size_t inked = 0;
        for (uint32_t at = 0; at < 240 * 160; at++) {
            if (seen.pixels[at] != bare.pixels[at]) {
                assert_in_range(at % 240, 44, 196);
                assert_in_range(at / 240, 44, 116);
                assert_true((seen.pixels[at] > bare.pixels[at]) == dark);
                inked++;
            }
        }
        assert_true(inked > 20);
    }
}

/* WCAG's relative luminance, plus its flare. */
static double light_of(uint32_t color) {
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double light = 0.05;
    for (uint32_t i = 0; i < 3; i++) {
        const double value = (color >> (8 * i) & 0xffU) / 255.0;
        light +=
            weights[i] * (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return light;
}

/* Each wall is the same all the way down, so the rows between two lines of text show what is
 * behind their letters. */
static void a_caption_has_a_contrast_of_4_5_in_every_style(void **state) {
    (void)state;
    const char *const styles[] = {"regular", "regular-dark", "auto", "clear",
                                  "chrome",  "thick",        "lens"};
    const uint32_t halves[][2] = {{0xff000000, 0xffffffff}, {0xffff0000, 0xff777777}};
    for (size_t i = 0; i < G_N_ELEMENTS(styles) * G_N_ELEMENTS(halves); i++) {
        const struct image wall = image_filled(400, 240, 0);
        for (uint32_t at = 0; at < 400 * 240; at++) {
            wall.pixels[at] = halves[i % 2][at % 400 >= 200];
        }
        const struct image seen = retouched(
            keep(g_strconcat(
                "glass --rect 20,20,360,200 --radius 0 --scale 1 --text 'HHH\nHHH' --style ",
                styles[i / 2], NULL)),
            wall);
        size_t inked = 0;
        for (uint32_t at = 50 * 400; at < 190 * 400; at++) {
            const uint32_t x = at % 400;
            const uint32_t ink = seen.pixels[at];
            const uint32_t behind = seen.pixels[(120 * 400) + x];
            if (x > 50 && x < 350 && ink != behind && (ink == 0xff000000 || ink == 0xffffffff)) {
                const double ratio = light_of(ink) / light_of(behind);
                assert_true(MAX(ratio, 1 / ratio) >= 4.5);
                inked++;
            }
        }
        assert_true(inked > 500);
    }
}

/* The caption ends in a digit, which is tall, and not in an ellipsis. */
static void a_caption_is_drawn_to_its_end(void **state) {
    (void)state;
    const struct image wall = image_filled(640, 480, 0xff335577);
    for (int width = 400; width <= 520; width += 12) {
        const char *command = keep(g_strdup_printf("glass --rect 20,20,%d,180 ", width));
        const struct image bare = retouched(command, wall);
        const struct image seen =
            retouched(keep(g_strconcat(command, "--text 'Price: $1,299.00'", NULL)), wall);
        size_t tallest = 0;
        for (uint32_t x = 639, columns = 0; x > 0 && columns < 12; x--) {
            size_t inked = 0;
            for (uint32_t y = 0; y < 480; y++) {
                inked += seen.pixels[(y * 640) + x] != bare.pixels[(y * 640) + x];
            }
            columns += inked > 0;
            tallest = MAX(tallest, inked);
        }
        assert_true(tallest >= 20);
    }
    /* Two lines do not fit at the size that one would have. */
    retouched("glass --rect 20,20,360,200 --text 'AAA\nBBB'", wall);
    const struct bytes first = read_file("out.png");
    retouched("glass --rect 20,20,360,200 --text 'AAA\nCCC'", wall);
    assert_true(differ(first, read_file("out.png")));
    retouched("glass --text 'a\u2028b\tc\u200d\r\nd'", wall);
}

static void mistakes_are_named_and_lose_nothing(void **state) {
    (void)state;
    const struct {
        const char *line;
        int status;
        const char *words;
    } cases[] = {
        {"blur", 2, "name an image file"},
        {"blur in in", 2, "unexpected argument"},
        {"blur in --sigma -1", 2, "--sigma: expected a number from 0"},
        {"blur in --sigma 5000", 2, "--sigma: expected a number from 0 to 1024"},
        {"glass in --scale 100", 1, "--scale is at most 39 for this style"},
        {"glass in --rect 0,0,30,20 --text \"$(printf '\\364\\217\\277\\275')\"", 1,
         "--text: no installed font has U+10FFFD"},
        {"blur in --sigma nan", 2, "--sigma: expected"},
        {"blur in --text a", 2, "--text does not apply"},
        {"blur in --tint reddish", 2, "--tint: expected a colour"},
        {"glass in --rect 1,2,3", 2, "--rect: expected X,Y,W,H"},
        {"glass in --rect 1,2,3,4,5", 2, "--rect: expected X,Y,W,H"},
        {"glass in --rect 1,2,0,4", 2, "--rect: expected X,Y,W,H"},
        {"glass in --rect nan,2,3,4", 2, "--rect: expected X,Y,W,H"},
        {"glass in --style frosty", 2, "expected regular, regular-dark"},
        {"glass in --text \"$(printf '\\351')\"", 2, "--text: expected UTF-8"},
        {"glass in --rect 30,0,5,5", 1, "in: --rect lies outside the picture, which is 30x20"},
        {"glass in --rect 0,0,9,1 --text a", 1, "too small for the text"},
        {"glass in --text \"$(seq 99)\"", 1, "too small for the text"},
        {"glass in --text \"$(seq 2000)\"", 2, "--text: past the limit of 4096 bytes"},
        {"blur gone", 1, "gone: No such file"},
        {"blur .", 1, ".: Is a directory"},
        {"blur - </dev/null", 1, "standard input: the file is empty"},
        {"blur - </dev/zero", 1, "standard input: not a PNG, JPEG, WebP"},
    };
    write_png("in", image_noise(30, 20));
    write_file("out.png", "kept", 4);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        expect_error(keep(g_strconcat("pellucid ", cases[i].line, " -o out.png", NULL)),
                     cases[i].status, cases[i].words);
    }
    expect_error("pellucid blur in", 2, "name an output");
    expect_error("pellucid blur in -o out.gif", 2, "must end in .png");
    expect_error("pellucid blur in -o - >/dev/full", 1, "standard output: cannot write");
    assert_string_equal((const char *)read_file("out.png").data, "kept");
    assert_int_equal(count_files(), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(commands_give_the_bytes_of_their_scenes),
        TEST(defaults_look_alike_at_any_resolution),
        TEST(streams_and_formats),
        TEST(text_is_plain_legible_and_inside_the_pane),
        TEST(a_caption_has_a_contrast_of_4_5_in_every_style),
        TEST(a_caption_is_drawn_to_its_end),
        TEST(mistakes_are_named_and_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
