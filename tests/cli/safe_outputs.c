/* No output takes the place of a file that the user did not mean to replace, or holds less than
 * was asked for. */
#include "images.h"

#include <libexif/exif-data.h>
#include <string.h>

/* The line must fail, and leave the file as it was and nothing new beside it. */
static void expect_kept(const char *path, const char *line, int status, const char *words) {
    const struct bytes before = read_file(path);
    const size_t files = count_files();
    expect_error(line, status, words);
    assert_same_bytes(read_file(path), before);
    assert_int_equal(count_files(), files);
}

static void no_output_replaces_an_input(void **state) {
    (void)state;
    const char *inputs[] = {"scene.json", "a.png", "later.png", "mask.png", "unseen.png"};
    const char *commands[] = {"render scene.json -o",
                              "render scene.json -o out.png --stats",
                              "render scene.json -o out.png --trace",
                              "render - <scene.json -o out.png --stats",
                              "bench scene.json --stats",
                              "bench other.json --vs scene.json --trace"};
    const char *links[] = {"ln -s", "ln"};
    for (size_t i = 1; i < G_N_ELEMENTS(inputs); i++) {
        write_png(inputs[i], image_noise(4, 4));
    }
    write_scene("");
    expect_success("mv scene.json other.json");
    write_scene("{'type': 'image', 'source': ['a.png', 'later.png'], 'interval': 999, "
                "'mask': 'mask.png'}, {'type': 'image', 'source': 'unseen.png', 'opacity': 0}");
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        expect_kept(inputs[i],
                    keep(g_strconcat("pellucid bench scene.json --stats ./", inputs[i], NULL)), 1,
                    keep(g_strconcat("would overwrite an input, ", inputs[i], NULL)));
        for (size_t j = 0; j < G_N_ELEMENTS(commands); j++) {
            expect_success(
                keep(g_strdup_printf("%s -f %s link.png", links[(i + j) % 2], inputs[i])));
            expect_kept(inputs[i], keep(g_strdup_printf("pellucid %s link.png", commands[j])), 1,
                        "link.png would overwrite an input");
        }
    }
    expect_kept("a.png", "pellucid render scene.json -o - >>a.png", 1, "an input, a.png");
    expect_kept("a.png", "pellucid blur a.png -o - >>a.png", 2, "would overwrite the input");
    expect_success("ln -s a.png a.raw");
    expect_kept("a.png", "pellucid glass a.png -o a.raw", 2, "would overwrite the input");
}

static void no_frame_replaces_another_file(void **state) {
    (void)state;
    write_png("f02.png", image_noise(4, 4));
    write_scene("{'type': 'image', 'source': 'f02.png'}");
    expect_kept("f02.png", "pellucid render scene.json -o f%02d.png --frames 3", 1,
                "-o f02.png would overwrite an input");
    expect_kept("f02.png", "pellucid render scene.json -o g%d.png --frames 3 --stats g1.png", 1,
                "--stats and -o name the same file, g1.png");
    expect_success("ln -s g0.png g2.png");
    expect_kept("f02.png", "pellucid render scene.json -o g%d.png --frames 3", 1, "the same file");
    expect_success("pellucid render scene.json -o f%02d.png --frames 2");
}

static void outputs_are_told_apart_by_file(void **state) {
    (void)state;
    const char *cases[] = {"-o new.png --stats here/new.png", "-o new.png --trace dangling",
                           "-o old.png --stats hard",         "-o - --stats -",
                           "-o - --stats /dev/stdout",        "-o - --trace old.png >>old.png"};
    write_scene("");
    expect_success("echo kept >old.png; ln old.png hard; ln -s . here; ln -s new.png dangling");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        expect_kept("old.png", keep(g_strconcat("pellucid render scene.json ", cases[i], NULL)), 2,
                    "name the same file");
    }
    expect_success("pellucid render scene.json -o /dev/null --stats /dev/null --trace /dev/null");
}

static void expect_loss(const char *words) {
    const char *lines[] = {"pellucid blur in.png -o in.png", "pellucid glass in.png -o link.png",
                           "pellucid blur - -o in.png <in.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        expect_kept("in.png", lines[i], 1, words);
    }
    expect_success("pellucid blur in.png -o out.png");
}

static void retouching_in_place_loses_no_frames_or_depth(void **state) {
    (void)state;
    const char *others[][2] = {
        {"animated.gif", "its frames"}, {"two.avif", "its frames"}, {"deep.heic", "its depth"}};
    expect_success("ln -s in.png link.png");
    write_webp("in.png", image_noise(16, 16), WEBP_ANIMATED, (struct metadata){0});
    expect_loss("would lose all its frames but the first");
    write_png("in.png", image_noise(16, 16));
    add_png_chunk("in.png", "acTL", "\0\0\0\2\0\0\0\0", 8);
    expect_loss("its frames");
    write_deep_png("in.png", 1000, (struct metadata){0});
    expect_loss("would lose its depth of more than 8 bits");
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        if (copy_picture(others[i][0], "in.png")) {
            expect_loss(others[i][1]);
        }
    }
    write_png("in.jpg", image_filled(4, 4, 0x80ffffff));
    expect_kept("in.jpg", "pellucid blur in.jpg -o in.jpg", 1, "would lose its transparency");
}

static void write_jpeg_with_marker(const char *path, uint8_t code, const char *data, size_t size) {
    write_jpeg(path, image_noise(16, 16), JPEG_BASELINE);
    const struct bytes plain = read_file(path);
    const uint8_t start[] = {0xff, 0xd8, 0xff, code, 0, (uint8_t)(size + 2)};
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_append(file, start, sizeof start);
    g_byte_array_append(file, (const uint8_t *)data, (guint)size);
    g_byte_array_append(file, plain.data + 2, (guint)plain.size - 2);
    write_file(path, file->data, file->len);
}

/* A Multi-Picture index of the JPEG's own picture and one more, of this class. */
#define TWO_PICTURES(class)                                                                        \
    "MPF\0MM\0*\0\0\0\10"                                                                          \
    "\0\1\xb0\2\0\7\0\0\0\40\0\0\0\32\0\0\0\0"                                                     \
    "\40\3\0\0............\0" class "\0\1............"

static void retouching_in_place_loses_nothing_that_follows_a_jpeg(void **state) {
    (void)state;
    static const char stereo[] = TWO_PICTURES("\2");
    static const char preview[] = TWO_PICTURES("\1");
    static const char motion[] = "http://ns.adobe.com/xap/1.0/\0<a Camera:MotionPhoto=\"1\"/>";
    static const char still[] = "http://ns.adobe.com/xap/1.0/\0<a Camera:MotionPhoto=\"0\"/>";
    const char *line = "pellucid blur in.jpg -o in.jpg";
    write_jpeg_with_marker("in.jpg", 0xe2, stereo, sizeof stereo);
    expect_kept("in.jpg", line, 1, "further pictures");
    expect_success("pellucid blur in.jpg -o out.jpg");
    write_jpeg_with_marker("in.jpg", 0xe1, motion, sizeof motion);
    expect_kept("in.jpg", line, 1, "the video");
    write_jpeg_with_marker("in.jpg", 0xe2, preview, sizeof preview);
    expect_success(line);
    write_jpeg_with_marker("in.jpg", 0xe1, still, sizeof still);
    expect_kept("in.jpg", line, 1, "its XMP data");
}

static void retouching_in_place_loses_no_captions(void **state) {
    (void)state;
    static const char caption[] = "Title\0\0\0\0\0A fig";
    const uint8_t iptc_and_comment[] = {0xed, 0xfe};
    const char *chunks[] = {"tEXt", "zTXt", "iTXt"};
    for (size_t i = 0; i < G_N_ELEMENTS(iptc_and_comment); i++) {
        write_jpeg_with_marker("in.jpg", iptc_and_comment[i], caption, sizeof caption);
        expect_kept("in.jpg", "pellucid blur in.jpg -o in.jpg", 1, "IPTC data or comments");
        expect_success("pellucid blur in.jpg -o out.jpg");
    }
    expect_success("ln -s in.png link.png");
    for (size_t i = 0; i < G_N_ELEMENTS(chunks); i++) {
        write_png("in.png", image_noise(16, 16));
        add_png_chunk("in.png", chunks[i], caption, sizeof caption);
        expect_loss("IPTC data or comments");
    }
    write_webp("in.png", image_noise(16, 16), WEBP_LOSSY,
               (struct metadata){.xmp = {(const uint8_t *)caption, sizeof caption}});
    expect_loss("its XMP data");
}

static void a_screenshot_s_stamps_do_not_stop_retouching_in_place(void **state) {
    (void)state;
    static const char program[] = "Software\0a screenshot tool";
    static const char date[] = "date:create\0now";
    write_png("in.png", image_noise(16, 16));
    add_png_chunk("in.png", "tEXt", program, sizeof program - 1);
    add_png_chunk("in.png", "tEXt", date, sizeof date - 1);
    expect_success("pellucid blur in.png -o in.png");
}

static bool holds(struct bytes file, const char *text) {
    for (size_t at = 0; at + strlen(text) <= file.size; at++) {
        if (memcmp(file.data + at, text, strlen(text)) == 0) {
            return true;
        }
    }
    return false;
}

static void add_tag(ExifContent *content, ExifTag tag, ExifFormat format, const char *bytes,
                    unsigned size) {
    ExifEntry *entry = exif_entry_new();
    entry->tag = tag;
    entry->format = format;
    entry->components = size / exif_format_get_size(format);
    entry->data = g_memdup2(bytes, size);
    entry->size = size;
    exif_content_add_entry(content, entry);
    exif_entry_unref(entry);
}

/* Of a photograph that was taken on its side, with two thumbnails. */
static struct metadata camera_data(void) {
    static const char thumbnail[] = "\xff\xd8\xff secret";
    const size_t heading = 6;
    ExifData *exif = exif_data_new();
    exif_data_set_byte_order(exif, EXIF_BYTE_ORDER_INTEL);
    add_tag(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION, EXIF_FORMAT_SHORT, "\6", 2);
    add_tag(exif->ifd[EXIF_IFD_0], EXIF_TAG_MAKE, EXIF_FORMAT_ASCII, "a maker", 8);
    add_tag(exif->ifd[EXIF_IFD_EXIF], EXIF_TAG_USER_COMMENT, EXIF_FORMAT_UNDEFINED, "a remark", 8);
    add_tag(exif->ifd[EXIF_IFD_EXIF], EXIF_TAG_MAKER_NOTE, EXIF_FORMAT_UNDEFINED, thumbnail,
            sizeof thumbnail);
    exif->data = g_memdup2(thumbnail, sizeof thumbnail);
    exif->size = sizeof thumbnail;
    uint8_t *data = NULL;
    unsigned size = 0;
    exif_data_save_data(exif, &data, &size);
    exif_data_unref(exif);
    return (struct metadata){.exif = {(uint8_t *)keep(data) + heading, size - heading}};
}

static void retouching_in_place_keeps_exif_but_no_thumbnail(void **state) {
    (void)state;
    const char *names[] = {"in.png", "in.jpg", "in.webp"};
    write_png_with(names[0], image_noise(32, 16), PNG_PLAIN, camera_data());
    write_jpeg_with(names[1], image_noise(32, 16), JPEG_BASELINE, camera_data());
    write_webp(names[2], image_noise(32, 16), WEBP_LOSSY, camera_data());
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_true(holds(read_file(names[i]), "secret"));
        expect_success(keep(g_strdup_printf("pellucid blur %s -o %s", names[i], names[i])));
        const struct bytes file = read_file(names[i]);
        assert_true(holds(file, "a maker") && holds(file, "a remark"));
        assert_false(holds(file, "secret"));

        /* It is upright now, and is not turned again. A copy elsewhere gets no metadata. */
        expect_success(keep(g_strdup_printf("pellucid blur %s -o out.png", names[i])));
        assert_int_equal(read_png("out.png").width, 16);
        assert_false(holds(read_file("out.png"), "a maker"));
    }
}

static void a_replaced_file_keeps_its_owner(void **state) {
    (void)state;
    /* The second is a user who may write to the file, but may not give one away. */
    const char *users[] = {"", "setpriv --bounding-set -chown --inh-caps -chown"};
    write_scene("");
    for (size_t i = 0; i < G_N_ELEMENTS(users); i++) {
        const char *prepare = "seq 9999 >out.png && chown 4321:8765 out.png && chmod 664 out.png";
        if (shell(keep(g_strconcat(prepare, " && ", users[i], " true", NULL))).status != 0) {
            skip();
        }
        expect_success(
            keep(g_strconcat(users[i], " \"$PELLUCID\" render scene.json -o out.png", NULL)));
        assert_string_equal(expect_success("stat -c '%u %g %a' out.png"), "4321 8765 664\n");
        expect_success("pellucid render scene.json -o fresh.png && cmp fresh.png out.png");
        assert_int_equal(count_files(), 3);
    }
}

/* Somewhere between too little memory to start and enough, the library would leave the blur out. */
static void a_lack_of_memory_never_leaves_a_blur_out(void **state) {
    (void)state;
    if (!g_str_equal(g_getenv("SANITIZERS"), "none")) {
        skip();
    }
    write_document("{'size': [3000, 2000], 'nodes': [{'type': 'rect', 'color': '#fff', "
                   "'rect': [0, 0, 999, 999]}, {'type': 'blur', 'sigma': 2}, {'type': 'glass'}]}");
    expect_success("pellucid render scene.json -o wanted.raw");
    static const char format[] = "ulimit -v %d; pellucid render scene.json -o out.raw %s";
    int tightest_kib = 0;
    for (int kib = 64 << 10; kib < 1 << 20; kib += 16 << 10) {
        const struct outcome outcome = shell(keep(g_strdup_printf(format, kib, "")));
        if (outcome.status == 0) {
            break;
        }
        assert_false(g_file_test("out.raw", G_FILE_TEST_EXISTS));
        tightest_kib = strstr(outcome.error, "without simplifying") ? kib : tightest_kib;
    }
    expect_success("cmp wanted.raw out.raw");
    assert_true(tightest_kib > 0);
    expect_error(keep(g_strdup_printf(format, tightest_kib, "--rung full")), 1,
                 "not enough memory");
    expect_success(keep(g_strdup_printf(format, tightest_kib, "--budget 1000")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(no_output_replaces_an_input),
        TEST(no_frame_replaces_another_file),
        TEST(outputs_are_told_apart_by_file),
        TEST(retouching_in_place_loses_no_frames_or_depth),
        TEST(retouching_in_place_loses_nothing_that_follows_a_jpeg),
        TEST(retouching_in_place_loses_no_captions),
        TEST(a_screenshot_s_stamps_do_not_stop_retouching_in_place),
        TEST(retouching_in_place_keeps_exif_but_no_thumbnail),
        TEST(a_replaced_file_keeps_its_owner),
        TEST(a_lack_of_memory_never_leaves_a_blur_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
