/* Bad scenes and images get one line that names the place and the cause, and change no file. */
#include "images.h"

static void broken_documents(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"", "scene.json: the file is empty"},
        {"/* one\ntwo */ {'size': [1 2]}", "scene.json: line 2, column 20: "},
        {"{\n /* 'size': [1, 2]}", "line 2, column 2: this comment never ends"},
        {"{'size': [1, 2], 'nodes': [,]}", "line 1, column 28"},
        {"{'size': [NaN, 2]}", "near 'NaN'"},
        {"{'size': [1e999, 2]}", "overflow"},
        {"{'size': [1, 2]} {}", "expected the end of the file near '{}'"},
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
        {"{'size': [1, 2],\r\n/* \n */ 'nodes': [\r{'type': 'rect', '_': 1, '_': [2],\n"
         "'snap': null}]}",
         "scene.json: line 5: nodes[0].snap: expected true or false"},
        {"{'size': [1, 2], 'nodes': [{'type': 'rect'},\n{\n}]}", "line 2: nodes[1].type: missing"},
        {"{size: [1, 2]}", "line 1, column 2: expected a key in double quotes near 'size:'"},
        {"{'size' [1, 2]}", "expected ':'"},
        {"{'size': [1, 2]", "expected ',' or '}', but the file ends"},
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
         "scene.json: line 1: nodes[1].sigam: unknown key \"sigam\"; did you mean \"sigma\"?"},
        {"{'type': 'group', 'children': [{'type': 'rect', 'radius': -1}]}",
         "nodes[0].children[0].radius: must be at least 0, not -1"},
        {"{'type': 'rect', 'rect': [1, 2, 3]}", "expected [x, y, width, height], not a list of 3"},
        {"{'type': 'rect', 'rect': [1, 2, 3, '4em']}", "rect[3]: expected a number, not the text"},
        {"{'type': 'rect', 'rect': [1e300, 2, 3, 4]}", "rect[0]: must be at most"},
        {"{'type': 'rect', 'opacity': 50}", "opacity: must be at most 1"},
        {"{'type': 'rect', 'snap': 1}", "snap: expected true or false"},
        {"{'type': 'rect', 'x': 1}",
         "unknown key \"x\"; the keys here are color, gradient, content_blur"},
        {"{'type': 'rect', 'width': 1}", "unknown key \"width\"; the keys here are"},
        {"{'type': 'rect', 'border_radius': 1}", "did you mean \"radius\"?"},
        {"{'type': 'rect', 'radius': 'nan'}", "radius: expected a number"},
        {"{'type': 'rect', 'radius': '0x10'}", "radius: expected a number"},
        {"{'type': 'rect', 'radius': '1,5'}", "radius: expected a number"},
        {"{'type': 'rect', 'radius': '50%'}", "radius: expected a number"},
        {"{'type': 'rect', 'radius': '1e999'}", "radius: must be at most"},
        {"{'type': 'rect', 'color': ''}", "color: expected a colour"},
        {"{'type': 'rect', 'color': 'rgb(1, 2)'}", "color: expected a colour"},
        {"{'type': 'rect', 'color': 'rgb(1, 2, 3'}", "color: expected a colour"},
        {"{'type': 'rect', 'color': 'rgba(1, 2, 3, 128)'}", "color: expected a colour"},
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
        {"{'type': 'rect', 'stroke': -1}", "stroke: must be at least 0"},
        {"{'type': 'rect', 'fill_rule': 'odd'}", "fill_rule: expected nonzero or evenodd"},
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
        {"{'type': 'text', 'font': 'Inter 17pt'}", "font: the size comes last and has no unit"},
        {"{'type': 'text', 'text': 'a\\u0000'}", "text may not hold"},
        {"{'type': 'image'}", "source: missing"},
        {"{'type': 'image', 'source': []}", "source: expected the name of an image file"},
        {"{'type': 'image', 'source': ['a', 'b']}", "interval: missing"},
        {"{'type': 'image', 'source': ['a', 'b'], 'interval': 0}", "interval: must be at least"},
        {"{'type': 'rect', 'animate': {'snap': [[0, true]]}}", "can be animated"},
        {"{'type': 'glass', 'animate': {'style.tnit': []}}", "did you mean \"tint\"?"},
        {"{'type': 'rect', 'animate': {'opacity': []}}", "expected a list of keyframes"},
        {"{'type': 'rect', 'animate': {'opacity': [[9, 1], [0, 0]]}}", "must be in order"},
        {"{'type': 'text', 'color': 'auto', 'animate': {'color': [[0, 'red']]}}",
         "a colour that is \"auto\" cannot be animated"},
        {"{'type': 'rect', 'animate': {'opacity': [[0, 1, 'bouncy']]}}",
         "animate.opacity[0][2]: expected linear"},
        {"{'type': 'rect', 'animate': {'gradient.to': [[0, [1, 1]]]}}", "animate.gradient.to: "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_scene(cases[i][0]);
        expect_refusal(cases[i][1]);
    }
}

static void cut_in_half(const char *path) {
    const struct bytes whole = read_file(path);
    write_file(path, whole.data, whole.size / 2);
}

static void broken_images(void **state) {
    (void)state;
    write_scene("{'type': 'image', 'source': 'photo'}");
    expect_refusal("scene.json: line 1: nodes[0].source: photo: No such file");
    expect_success("mkfifo photo");
    expect_refusal("photo: not a regular file");
    expect_success("rm photo && touch photo");
    expect_refusal("photo: the file is empty");
    write_file("photo", "II*\0\0", 6);
    expect_refusal("photo: TIFF or camera raw files cannot be read; save it as PNG, JPEG or WebP");
    write_file("photo", "<svg/>", 6);
    expect_refusal("photo: not a PNG, JPEG, WebP, GIF, HEIC or AVIF image");
    const char *optional[][2] = {{"interlaced.gif", "photo: bad GIF: the file is cut short"},
                                 {"turned.heic", "photo: bad HEIC or AVIF"},
                                 {"alpha.avif", "photo: bad HEIC or AVIF"}};
    for (size_t i = 0; i < G_N_ELEMENTS(optional); i++) {
        const bool readable = copy_picture(optional[i][0], "photo");
        cut_in_half("photo");
        expect_refusal(readable ? optional[i][1] : "since it was made without");
    }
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

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(broken_documents),
        TEST(broken_nodes),
        TEST(broken_images),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
