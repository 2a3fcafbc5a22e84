/* An image: borrowed pixels that image nodes show. */
#ifndef PELLUCID_IMAGE_H
#define PELLUCID_IMAGE_H

#include <pellucid/pixels.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An image has at most PEL_MAX_IMAGE_PIXELS.
 *
 * The pixels are not copied: they must stay readable until their `release` is called, and may
 * change only between frames. With `pixels` NULL the image is empty and draws nothing. */
PEL_API pel_status pel_image_create(pel_scene *scene, const pel_pixels *pixels, pel_image **out);

/* Gives up the handle. The image lives on for as long as a node shows it. */
PEL_API void pel_image_destroy(pel_image *image);

/* Swaps the buffer, or NULL for none, but keeps the image and its caches. `damage` lists, in the
 * buffer's pixels, where it differs from the last one. No damage given means all of it, and so
 * does a change of size or format. The last buffer is released before this returns. */
PEL_API pel_status pel_image_attach(pel_image *image, const pel_pixels *pixels,
                                    const pel_box *damage, size_t count);

/* Says that the attached pixels were changed in place. No damage given means all of them. In
 * video, damage spreads to the pixels that share a U and a V with it. */
PEL_API pel_status pel_image_damage(pel_image *image, const pel_box *damage, size_t count);

/* Promises that these boxes of an image with alpha are opaque, so that they can cost what XRGB
 * costs and hide what is below. The largest rectangle found among them is used. The promise holds
 * across attaches, until it is replaced; a count of 0 withdraws it. */
PEL_API pel_status pel_image_set_opaque(pel_image *image, const pel_box *boxes, size_t count);

#ifdef __cplusplus
}
#endif

#endif
