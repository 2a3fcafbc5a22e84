/* The caller's pixel memory, as a source or as a target. */
#ifndef PELLUCID_PIXELS_H
#define PELLUCID_PIXELS_H

#include <pellucid/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The values are DRM fourcc codes, so a code from KMS or dma-buf can be used as it is. As there,
 * a name lists the channels from the high bits of a little-endian word to the low. An X byte is
 * ignored when read and written as 255. */
typedef uint32_t pel_format;
#define PEL_FORMAT_XRGB8888 0x34325258U /* bytes B, G, R, X: with ARGB8888, the fastest */
#define PEL_FORMAT_ARGB8888 0x34325241U
#define PEL_FORMAT_XBGR8888 0x34324258U /* bytes R, G, B, X */
#define PEL_FORMAT_ABGR8888 0x34324241U
#define PEL_FORMAT_RGB888 0x34324752U /* bytes B, G, R */
#define PEL_FORMAT_BGR888 0x34324742U /* bytes R, G, B */
#define PEL_FORMAT_RGB565 0x36314752U
#define PEL_FORMAT_RGB565_BE 0xb6314752U /* high byte first, as SPI panels take it */
#define PEL_FORMAT_A8 0x20203852U        /* alpha alone (DRM's R8); as a picture it is black */

/* Bytes per pixel, or 0 for a format that the library does not know. */
PEL_API size_t pel_format_bytes(pel_format format);

/* Colours are sRGB. */
typedef struct pel_pixels {
    size_t struct_size;
    void *data;            /* the top-left pixel, at any alignment */
    int32_t width, height; /* from 1 to PEL_MAX_IMAGE_SIDE */
    ptrdiff_t stride;      /* bytes from one row to the next, and may be negative; 0 means packed */
    pel_format format;
    bool straight_alpha; /* false means premultiplied */
    /* Optional, for an image's pixels: called once, when the library will no longer read `data`.
     * It is not called if the call that offered the pixels failed. */
    void (*release)(void *release_data);
    void *release_data;
} pel_pixels;

#ifdef __cplusplus
}
#endif

#endif
