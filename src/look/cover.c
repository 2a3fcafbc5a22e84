/* The one colour of a pane that covers its backdrop. */
#include "kernels/pixel.h"
#include "look/look.h"

uint32_t pel_toned_color(uint32_t pixel, const struct tone *tone) {
    int32_t grey = (pixel_channel(pixel, 0) * LUMA_BLUE + pixel_channel(pixel, 1) * LUMA_GREEN +
                    pixel_channel(pixel, 2) * LUMA_RED + 16384) /
                   32768;
    uint32_t result = OPAQUE_ALPHA;
    for (int channel = 0; channel < 3; channel++) {
        int32_t level = pixel_channel(pixel, channel) * tone->gain +
                        grey * (tone->keep - tone->gain) + tone->add[channel] * 256;
        result |= (uint32_t)clamp_int((level + 2048) / 4096, 0, 255) << 8 * channel;
    }
    return result;
}

void pel_material_set_cover(struct material *material, uint32_t mean) {
    uint32_t behind = pixel_over(mean, material->ground);
    material->surface_color =
        pixel_scale(pel_toned_color(behind, &material->tone), material->cover);
}
