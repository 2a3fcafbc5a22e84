/* Each stated limit is exact, and what is past one is refused before it costs much memory. */
#include "images.h"

#include <string.h>
#include <zlib.h>

/* Sanitizers reserve more address space than any cap. */
static const char *memory_cap(void) {
    return g_str_equal(g_getenv("SANITIZERS"), "none") ? "ulimit -v 524288; " : "";
}

static void expect_capped_error(const char *line, const char *words) {
    expect_error(keep(g_strconcat(memory_cap(), line, NULL)), 1, words);
}

static void expect_limit(const char *words) {
    expect_capped_error("pellucid render scene.json -o out.png", words);
}

static const char *repeated(const char *text, size_t count) {
    GString *all = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_string_append(all, text);
    }
    return keep(g_string_free(all, false));
}

static void write_nested(size_t depth) {
    const char *core =
        "{'type': 'rect', 'color': '#fff', 'animate': {'rect': [[0, [0, 0, 1, 1]]]}}";
    write_scene(keep(g_strconcat(repeated("{'type': 'group', 'children': [", depth), core,
                                 repeated("]}", depth), NULL)));
}

static void limits_are_exact(void **state) {
    (void)state;
    write_nested(64);
    assert_int_equal(color_at(render(""), 0, 0), 0xffffff);
    write_nested(65);
    expect_limit("limit of 64 groups");
    write_nested(5000);
    expect_limit("limit of 64 groups");

    write_scene(repeated("{'type': 'rect'},", 100000));
    assert_int_equal(render("").size, FRAME_BYTES);
    write_scene(repeated("{'type': 'rect'},", 100001));
    expect_limit("nodes[100000]: past the limit of 100000 nodes");

    write_scene(repeated("{'type': 'text', 'rect': [0, 0, 900, 900], 'text': 'a'},", 100001));
    expect_limit("past the limit of 100000 nodes");

    write_scene(repeated("0,", 1500000));
    expect_limit("limit of 1500000 values");
    write_scene(repeated("                ", 1 << 20));
    expect_limit("limit of 16 MiB");
    write_scene(keep(g_strconcat("{'type': 'text', 'text': '", repeated("x", 65537), "'}", NULL)));
    expect_limit("text: past the limit of 65536 bytes");
    write_scene(
        keep(g_strconcat("{'type': 'rect', 'path': 'M0 0", repeated("h1", 20000), "'}", NULL)));
    expect_limit("past the limit of 20000 segments");
}

static uint8_t *copy_of_photo(size_t *size) {
    const struct bytes file = read_file("photo");
    *size = file.size;
    return keep(g_memdup2(file.data, file.size));
}

static uint8_t *find_marker(uint8_t *jpeg, uint8_t code) {
    while (jpeg[0] != 0xff || jpeg[1] != code) {
        jpeg++;
    }
    return jpeg;
}

static void forge_png(uint32_t width, uint32_t height) {
    enum {
        HEADER = 12,
        SIZE = 16,
        CHECKSUM = 29
    };
    size_t size = 0;
    write_png("photo", image_noise(8, 8));
    uint8_t *data = copy_of_photo(&size);
    const uint32_t sides[] = {GUINT32_TO_BE(width), GUINT32_TO_BE(height)};
    memcpy(data + SIZE, sides, sizeof sides);
    const uint32_t sum = (uint32_t)crc32(0, data + HEADER, CHECKSUM - HEADER);
    memcpy(data + CHECKSUM, &(uint32_t){GUINT32_TO_BE(sum)}, sizeof sum);
    write_file("photo", data, size);
}

static void forge_jpeg(uint32_t width, uint32_t height) {
    size_t size = 0;
    write_jpeg("photo", image_noise(8, 8), JPEG_PROGRESSIVE);
    uint8_t *data = copy_of_photo(&size);
    const uint8_t sides[] = {height / 256, height % 256, width / 256, width % 256};
    memcpy(find_marker(data, 0xc2) + 5, sides, sizeof sides);
    write_file("photo", data, size);
}

static void forge_webp(uint32_t width, uint32_t height) {
    size_t size = 0;
    write_webp("photo", image_noise(8, 8), WEBP_LOSSLESS, (struct metadata){0});
    uint8_t *data = copy_of_photo(&size);
    const uint32_t sides = GUINT32_TO_LE((width - 1) | (height - 1) << 14U);
    memcpy(data + 21, &sides, sizeof sides);
    write_file("photo", data, size);
}

static void small_files_that_claim_huge_images(void **state) {
    (void)state;
    void (*const forges[])(uint32_t, uint32_t) = {forge_png, forge_jpeg, forge_webp};
    write_scene("{'type': 'image', 'source': 'photo'}");
    for (size_t i = 0; i < G_N_ELEMENTS(forges); i++) {
        forges[i](16000, 12501);
        expect_limit("photo: 16000x12501 is past the limit of 200 million pixels");
        expect_capped_error("pellucid blur - -o out.png <photo", "limit of 200 million pixels");
        forges[i](16000, 12500);
        expect_limit(*memory_cap() ? "photo: not enough memory" : "photo: bad ");
    }
    forge_png(1000001, 1);
    expect_limit("and 1000000 a side");
    forge_png(16385, 12000);
    expect_capped_error("pellucid glass photo -o out.png", "output's limit of 16384 pixels a side");
    write_document("{'nodes': [{'type': 'image', 'source': 'photo'}]}");
    expect_limit("output's limit of 16384 pixels a side");
}

/* Puts copies of a piece before the marker. */
static void swell_jpeg(uint8_t marker, struct bytes piece, size_t copies) {
    size_t size = 0;
    write_jpeg("photo", image_filled(8, 8, 0), JPEG_PROGRESSIVE);
    uint8_t *data = copy_of_photo(&size);
    const gssize place = find_marker(data, marker) - data;
    GString *file = g_string_new_len((const char *)data, place);
    for (size_t i = 0; i < copies; i++) {
        g_string_append_len(file, (const char *)piece.data, (gssize)piece.size);
    }
    g_string_append_len(file, (const char *)data + place, (gssize)size - place);
    write_file("photo", file->str, file->len);
    g_string_free(file, true);
}

static void a_jpeg_has_only_so_many_parts(void **state) {
    (void)state;
    static const uint8_t block[] = {0xff, 0xe1, 0, 2};
    /* The first component's first coefficient, again. */
    static const uint8_t scan[] = {0xff, 0xda, 0, 8, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0};
    write_scene("{'type': 'image', 'source': 'photo'}");
    swell_jpeg(0xdb, (struct bytes){block, sizeof block}, 4096);
    render("");
    swell_jpeg(0xdb, (struct bytes){block, sizeof block}, 4097);
    expect_limit("past the limit of 4096 blocks");
    swell_jpeg(0xd9, (struct bytes){scan, sizeof scan}, 256);
    expect_limit("past the limit of 256 scans");
}

static void a_48_megapixel_photograph_fits(void **state) {
    (void)state;
    static const uint8_t on_its_side[] = {'I', 'I', 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3,
                                          0,   1,   0,  0, 0, 6, 0, 0, 0, 0, 0,    0, 0};
    if (!*memory_cap()) {
        skip();
    }
    const struct image image = image_filled(8000, 6000, 0xffc86432);
    write_jpeg_with("photo", image, JPEG_BASELINE,
                    (struct metadata){.exif = {on_its_side, sizeof on_its_side}});
    expect_success(keep(g_strconcat(memory_cap(), "pellucid blur photo -o out.jpg", NULL)));
    assert_color_near(color_at(draw("{'type': 'image', 'source': 'out.jpg', 'rect': [0, 0, 40, "
                                    "30], 'crop': [5990, 7990, 9, 9]}",
                                    ""),
                               9, 9),
                      0xc86432, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(limits_are_exact),
        TEST(small_files_that_claim_huge_images),
        TEST(a_jpeg_has_only_so_many_parts),
        TEST(a_48_megapixel_photograph_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
