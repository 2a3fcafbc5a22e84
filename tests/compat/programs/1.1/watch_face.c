/* Draws a hand and a gauge over a frame of video, with ink that suits its glass, and flips a
 * switch. */
#include <string.h>

#include "../1.0/must.h"

enum {
    SIDE = 96,
    PIXELS = SIDE * SIDE
};

static uint32_t screen[SIDE][SIDE];
static uint8_t video[PIXELS * 3 / 2];

static pel_node *add(pel_scene *scene, pel_node_type type, pel_rect rect) {
    pel_node *node = NULL;
    MUST(pel_node_create(pel_scene_root(scene), type, &node));
    MUST(pel_node_set_rect(node, rect));
    return node;
}

static void add_white_video(pel_scene *scene) {
    const pel_pixels frame = PEL_PIXELS(.data = video, .width = SIDE, .height = SIDE,
                                        .format = PEL_FORMAT_NV12, .encoding = PEL_ENCODING_BT709);
    pel_image *image = NULL;
    memset(video, 235, PIXELS);
    memset(video + PIXELS, 128, PIXELS / 2);
    MUST(pel_image_create(scene, &frame, &image));
    MUST(pel_node_set_image(add(scene, PEL_NODE_IMAGE, PEL_RECT(0, 0, SIDE, SIDE)), image));
}

static void add_red_hand(pel_scene *scene) {
    pel_node *hand = add(scene, PEL_NODE_RECT, PEL_RECT(45, 18, 6, 30));
    MUST(pel_node_set_color(hand, PEL_COLOR(1, 0, 0, 1)));
    MUST(pel_node_set_origin(hand, PEL_POINT(0.5, 1)));
    MUST(pel_node_set_rotate(hand, 90));
    HOLDS(pel_node_rotate(hand) == 90 && pel_node_origin(hand).y == 1);
}

static void add_green_gauge(pel_scene *scene) {
    pel_node *gauge = add(scene, PEL_NODE_RECT, PEL_RECT(0, 0, SIDE, SIDE));
    pel_path *path = NULL;
    MUST(pel_path_create(scene, &path));
    MUST(pel_path_arc(path, PEL_POINT(48, 48), 42, 0, 360));
    MUST(pel_node_set_path(gauge, path, PEL_POINT(0, 0)));
    MUST(pel_node_set_stroke(gauge, 6));
    MUST(pel_node_set_color(gauge, PEL_COLOR(0, 1, 0, 1)));
}

static void add_ink_on_glass(pel_scene *scene) {
    pel_style *style = NULL;
    MUST(pel_style_create(scene, PEL_PRESET_AUTO, &style));
    MUST(pel_node_set_style(add(scene, PEL_NODE_GLASS, PEL_RECT(28, 58, 40, 20)), style));
    MUST(pel_node_set_auto_color(add(scene, PEL_NODE_RECT, PEL_RECT(44, 64, 8, 8)), true));
}

static void draw(pel_scene *scene) {
    const pel_renderer_options options = PEL_RENDERER_OPTIONS(.width = SIDE, .height = SIDE);
    const pel_pixels target =
        PEL_PIXELS(.data = screen, .width = SIDE, .height = SIDE, .format = PEL_FORMAT_XRGB8888);
    pel_renderer *renderer = NULL;
    pel_frame *frame = NULL;
    MUST(pel_renderer_create(scene, &options, &renderer));
    MUST(pel_frame_begin(renderer, 0, 0, &frame));
    MUST(pel_frame_draw(frame, &target, 0, 0));
    pel_frame_end(frame, true);
    pel_renderer_destroy(renderer);
}

static bool shows(int x, int y, int red, int green) {
    return near(screen[y][x] >> 16, red) && near(screen[y][x] >> 8, green);
}

static void flip_a_switch(pel_scene *scene) {
    const pel_control_options options = PEL_CONTROL_OPTIONS(.kind = PEL_CONTROL_SWITCH);
    pel_control_state state = PEL_CONTROL_STATE();
    pel_control *control = NULL;
    MUST(pel_control_create(scene, &options, &control));
    MUST(pel_control_set_rect(control, PEL_RECT(0, 0, 60, 30)));
    MUST(pel_control_press_key(control, 0, PEL_KEY_ACTIVATE, NULL));
    MUST(pel_control_describe(control, &state));
    HOLDS(pel_control_take_change(control) && state.value == 1);
    HOLDS(pel_control_describe(control, NULL) == PEL_ERROR_ARGUMENT);
    HOLDS(strstr(pel_argument_error(), "NULL") != NULL);
    MUST(pel_control_destroy(control));
}

int main(void) {
    pel_scene *scene = NULL;
    MUST(pel_scene_create(NULL, &scene));
    add_white_video(scene);
    add_red_hand(scene);
    add_green_gauge(scene);
    add_ink_on_glass(scene);
    draw(scene);
    HOLDS(shows(48, 25, 255, 255) && shows(70, 48, 255, 0) && shows(48, 6, 0, 255));
    HOLDS(screen[68][48] << 8 < 0x40000000);
    flip_a_switch(scene);
    pel_scene_destroy(scene);
    return 0;
}
