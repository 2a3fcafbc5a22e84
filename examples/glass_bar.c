#include <pellucid/pellucid.h>
#include <string.h>

static uint32_t wallpaper[480][640], screen[480][640];

int main(void) {
    memset(wallpaper, 0x60, sizeof wallpaper); /* your picture here */
    pel_pixels pixels =
        PEL_PIXELS(.data = wallpaper, .width = 640, .height = 480, .format = PEL_FORMAT_XRGB8888);
    pel_scene *scene = NULL;
    pel_image *image = NULL;
    pel_node *picture = NULL, *bar = NULL;
    pel_scene_create(NULL, &scene);
    pel_image_create(scene, &pixels, &image);
    pel_node_create(pel_scene_root(scene), PEL_NODE_IMAGE, &picture);
    pel_node_set_image(picture, image);
    pel_node_set_rect(picture, PEL_RECT(0, 0, 640, 480));
    pel_node_create(pel_scene_root(scene), PEL_NODE_GLASS, &bar);
    pel_node_set_rect(bar, PEL_RECT(40, 380, 560, 72));
    pel_node_set_radius(bar, 36);

    pel_renderer_options options = PEL_RENDERER_OPTIONS(.width = 640, .height = 480);
    pel_renderer *renderer = NULL;
    pel_frame *frame = NULL;
    pel_renderer_create(scene, &options, &renderer);
    pel_frame_begin(renderer, 0, 0, &frame);
    pixels.data = screen;
    pel_status status = pel_frame_draw(frame, &pixels, 0, 0);
    pel_frame_end(frame, true);

    pel_renderer_destroy(renderer);
    pel_scene_destroy(scene);
    return status != PEL_OK || screen[416][320] == screen[0][0]; /* the bar is lighter */
}
