/* Both C and C++: draws one frame, as a user of the installed library would. */
#include <pellucid/pellucid.h>

#include <string.h>

enum {
    SIDE = 32
};

int main(void) {
    static uint32_t screen[SIDE][SIDE];
    pel_scene *scene = NULL;
    pel_renderer *renderer = NULL;
    pel_frame *frame = NULL;
    pel_renderer_options options;
    pel_pixels target;
    const pel_color red = {1, 0, 0, 1};
    memset(&options, 0, sizeof options);
    options.struct_size = sizeof options;
    options.width = options.height = SIDE;
    memset(&target, 0, sizeof target);
    target.struct_size = sizeof target;
    target.data = screen;
    target.width = target.height = SIDE;
    target.format = PEL_FORMAT_XRGB8888;
    const bool drawn = pel_scene_create(NULL, &scene) == PEL_OK &&
                       pel_scene_set_background(scene, red) == PEL_OK &&
                       pel_renderer_create(scene, &options, &renderer) == PEL_OK &&
                       pel_frame_begin(renderer, 0, 0, &frame) == PEL_OK &&
                       pel_frame_draw(frame, &target, 0, 0) == PEL_OK;
    pel_renderer_destroy(renderer);
    pel_scene_destroy(scene);
    return drawn && screen[SIDE - 1][SIDE - 1] == 0xffff0000 ? 0 : 1;
}
