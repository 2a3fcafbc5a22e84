/* Bad scenes and images get one line that names the place and the cause, and change no file. */
#include "images.h"

#include <string.h>
#include <zlib.h>

static void expect_refusal(const char *words) {
    write_file("out.png", "kept", 4);
    const size_t files = count_files();
    expect_error("pellucid render scene.json -o out.png --stats stats.jsonl", 1, words);
    assert_string_equal(read_file("out.png").data, "kept");
    assert_int_equal(count_files(), files);
}

static void broken_documents(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"", "scene.json: the file is empty"},
        {"/* one\ntwo */ {'size': [1 2]}", "scene.json: line 2, column 20: "},
        {"{\n /* 'size': [1, 2]}", "line 2, column 2: this comment never ends"},
        {"{'size': [1, 2], 'nodes': [,]}", "line 1, column 28"},
        {"{'size': [NaN, 2]}", "near 'NaN'"},
        {"{'size': [1e999, 2]}", "overflow"},
        {"{'size': [1, 2]} {}", "end of file expected"},
        {"{'size': '\\", "line 1"},
        {"{'size': '\xe9'}", "UTF-8"},
        {"\xff\xfe{{{{{", "UTF-16LE"},
        {"{'size': [1, 2], 'size': [1, 2]}", "duplicate"},
        {"{'size': [1, 2], 'Size': [1, 2]}", "Size: given twice"},
        {"[]", "expected an object"},
        {"{}", "size: missing"},
        {"{'size': [0, 2]}", "size: 0x2 device pixels"},
        {"{'size': [8193, 1], 'scale': 2}", "16386x2 device pixels is outside the limit"},
        {"{'size': [1, 2], 'scale': 0}", "scale: must be at least"},
        {"{'novelty': 1, 'version': 2}", "version: 2 is newer"},
        {"{'size': [1, 2], 'backgrund': '#000'}", "did you mean \"background\"?"},
        {"{'size': [1, 2], 'a\\nb\\u001b%s': 1}", "unknown key \"a?b?%s\""},
        {"{'size': [1, 2], 'nodes': {}}", "nodes: expected a list of nodes"},
    };
    expect_refusal("scene.json: No such file");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_document(cases[i][0]);
        expect_refusal(cases[i][1]);
    }
}

static void broken_nodes(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"3", "nodes[0]: expected an object"},
        {"{}", "nodes[0].type: missing"},
        {"{'type': 'circle'}", "blur or glass, not \"circle\""},
        {"{'type': 'rect'}, {'type': 'blur', 'sigam': 1}",
         "scene.json: nodes[1].sigam: unknown key \"sigam\"; did you mean \"sigma\"?"},
        {"{'type': 'group', 'children': [{'type': 'rect', 'radius': -1}]}",
         "nodes[0].children[0].radius: must be at least 0, not -1"},
        {"{'type': 'rect', 'rect': [1, 2, 3]}", "expected [x, y, width, height], not a list of 3"},
        {"{'type': 'rect', 'rect': [1, 2, 3, '4']}", "rect[3]: expected a number, not the text"},
        {"{'type': 'rect', 'rect': [1e300, 2, 3, 4]}", "rect[0]: must be at most"},
        {"{'type': 'rect', 'opacity': 50}", "opacity: must be at most 1"},
        {"{'type': 'rect', 'snap': 1}", "snap: expected true or false"},
        {"{'type': 'rect', 'color': '#12345'}", "color: expected a colour"},
        {"{'type': 'rect', 'color': '#1234567'}", "color: expected a colour"},
        {"{'type': 'rect', 'shadow': {'ofset': [1, 1]}}", "did you mean \"offset\"?"},
        {"{'type': 'rect', 'gradient': [[1, '#000'], [0, '#fff']]}", "gradient[1]: stops must be"},
        {"{'type': 'rect', 'gradient': ['#000'], 'color': '#fff'}", "not both"},
        {"{'type': 'glass', 'style': 'frosty'}", "style: expected regular, regular-dark"},
        {"{'type': 'glass', 'style': {'ior': 9}}", "style.ior: must be at most 4"},
        {"{'type': 'glass', 'path': 'M0 0L9 9X1'}", "nodes[0].path: offset 8: "},
        {"{'type': 'glass', 'path': 'M0 0L9'}", "offset 6: the path data ends too soon"},
        {"{'type': 'glass', 'path_box': [9, 0]}", "path_box[1]: must be at least"},
        {"{'type': 'rect', 'corner_power': 0.5}", "corner_power: must be at least 2"},
        {"{'type': 'blur', 'mask': 'gone.png'}", "mask: gone.png: No such file"},
        {"{'type': 'blur', 'mask': ['a', 'b']}", "mask: expected the name of one image file"},
        {"{'type': 'blur', 'progressive': {'type': 'conic'}}", "type: expected linear or radial"},
        {"{'type': 'blur', 'progressive': true}", "progressive: expected an object"},
        {"{'type': 'glass', 'sampling': 0}", "sampling: must be at least"},
        {"{'type': 'glass', 'sampling': 'half'}", "expected adaptive, full or a fraction"},
        {"{'type': 'group', 'theme': {'render_scale': -1}}",
         "theme.render_scale: must be at least"},
        {"{'type': 'group', 'theme': {'render_scale': 1, 'sampling': 1}}", "not both"},
        {"{'type': 'group', 'theme': {'drak': true}}", "did you mean \"dark\"?"},
        {"{'type': 'glass', 'id': 7}", "id: expected text"},
        {"{'type': 'rect', 'animate': {'radius.x': [[0, 1]]}}", "can be animated"},
        {"{'type': 'text', 'font': 'Inter 99999'}", "font: the size must be"},
        {"{'type': 'text', 'font': 'bold 17px Inter'}", "font: the size comes last"},
        {"{'type': 'text', 'text': 'a\\u0000'}", "text may not hold"},
        {"{'type': 'image'}", "source: missing"},
        {"{'type': 'image', 'source': []}", "source: expected the name of an image file"},
        {"{'type': 'image', 'source': ['a', 'b']}", "interval: missing"},
        {"{'type': 'image', 'source': ['a', 'b'], 'interval': 0}", "interval: must be at least"},
        {"{'type': 'rect', 'animate': {'snap': [[0, true]]}}", "can be animated"},
        {"{'type': 'glass', 'animate': {'style.tnit': []}}", "did you mean \"tint\"?"},
        {"{'type': 'rect', 'animate': {'opacity': []}}", "expected a list of keyframes"},
        {"{'type': 'rect', 'animate': {'opacity': [[9, 1], [0, 0]]}}", "must be in order"},
        {"{'type': 'rect', 'animate': {'opacity': [[0, 1, 'bouncy']]}}",
         "animate.opacity[0][2]: expected linear"},
        {"{'type': 'rect', 'animate': {'gradient.to': [[0, [1, 1]]]}}", "animate.gradient.to: "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_scene(cases[i][0]);
        expect_refusal(cases[i][1]);
    }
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
    expect_refusal("limit of 64 groups");
    write_nested(5000);
    expect_refusal("limit of 64 groups");

    write_scene(repeated("{'type': 'rect'},", 100000));
    assert_int_equal(render("").size, FRAME_BYTES);
    write_scene(repeated("{'type': 'rect'},", 100001));
    expect_refusal("nodes[100000]: past the limit of 100000 nodes");

    write_scene(repeated("0,", 1500000));
    expect_refusal("limit of 1500000 values");
    write_scene(repeated("                ", 1 << 20));
    expect_refusal("limit of 16 MiB");
    write_scene(keep(g_strconcat("{'type': 'text', 'text': '", repeated("x", 65537), "'}", NULL)));
    expect_refusal("text: past the limit of 65536 bytes");
    write_scene(
        keep(g_strconcat("{'type': 'rect', 'path': 'M0 0", repeated("h1", 20000), "'}", NULL)));
    expect_refusal("past the limit of 20000 segments");
}

static void cut_in_half(const char *path) {
    const struct bytes whole = read_file(path);
    write_file(path, whole.data, whole.size / 2);
}

static void broken_images(void **state) {
    (void)state;
    write_scene("{'type': 'image', 'source': 'photo'}");
    expect_refusal("scene.json: nodes[0].source: photo: No such file");
    expect_success("mkfifo photo");
    expect_refusal("photo: not a regular file");
    expect_success("rm photo && touch photo");
    expect_refusal("photo: the file is empty");
    write_file("photo", "GIF89a", 6);
    expect_refusal("photo: GIF files cannot be read; save it as PNG, JPEG or WebP");
    write_file("photo", "<svg/>", 6);
    expect_refusal("photo: not a PNG, JPEG or WebP image");
    write_webp("photo", image_noise(64, 64), WEBP_LOSSY, (struct metadata){0});
    cut_in_half("photo");
    expect_refusal("photo: bad WebP: the file is cut short");
    write_png("photo", image_noise(64, 64));
    cut_in_half("photo");
    expect_refusal("photo: bad PNG: the file is cut short");
    for (enum jpeg_kind kind = JPEG_BASELINE; kind <= JPEG_GREY; kind++) {
        write_jpeg("photo", image_noise(64, 64), kind);
        cut_in_half("photo");
        expect_refusal("photo: bad JPEG: the file is cut short");
    }
    expect_success("printf '\\377\\331' >>photo");
    expect_refusal("premature end of data");
}

static void small_files_that_claim_huge_images(void **state) {
    (void)state;
    enum {
        PNG_HEADER = 12,
        PNG_SIZE = 16,
        PNG_CHECKSUM = 29,
        JPEG_SIZE = 5
    };
    write_scene("{'type': 'image', 'source': 'photo'}");
    write_png("photo", image_noise(64, 64));
    struct bytes file = read_file("photo");
    uint8_t *data = keep(g_memdup2(file.data, file.size));
    const uint32_t size[] = {GUINT32_TO_BE(20000), GUINT32_TO_BE(10001)};
    memcpy(data + PNG_SIZE, size, sizeof size);
    const uint32_t sum = (uint32_t)crc32(0, data + PNG_HEADER, PNG_CHECKSUM - PNG_HEADER);
    memcpy(data + PNG_CHECKSUM, &(uint32_t){GUINT32_TO_BE(sum)}, sizeof sum);
    write_file("photo", data, file.size);
    expect_refusal("20000x10001 is past the limit of 200 million pixels");

    write_jpeg("photo", image_noise(64, 64), JPEG_BASELINE);
    file = read_file("photo");
    data = keep(g_memdup2(file.data, file.size));
    uint8_t *frame = data;
    while (memcmp(frame, "\xff\xc0", 2) != 0) {
        frame++;
    }
    memset(frame + JPEG_SIZE, 0x80, 4);
    write_file("photo", data, file.size);
    expect_refusal("32896x32896 is past the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(broken_documents),
        TEST(broken_nodes),
        TEST(limits_are_exact),
        TEST(broken_images),
        TEST(small_files_that_claim_huge_images),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
