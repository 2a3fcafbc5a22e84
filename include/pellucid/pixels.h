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

/* Video, for images only. Each pixel has a byte of Y, and shares a byte each of U and V with
 * others: in the first three formats a square of four pixels does, and in the last two a pair side
 * by side. At an odd size, the last column or row has its U and V to itself. */
#define PEL_FORMAT_NV12 0x3231564eU   /* a plane of Y, and one of U and V in turn */
#define PEL_FORMAT_NV21 0x3132564eU   /* a plane of Y, and one of V and U in turn */
#define PEL_FORMAT_YUV420 0x32315559U /* I420: a plane each of Y, U and V */
#define PEL_FORMAT_YUYV 0x56595559U   /* bytes Y, U, Y, V; a row holds whole pairs */
#define PEL_FORMAT_UYVY 0x59565955U   /* bytes U, Y, V, Y; a row holds whole pairs */

/* The standard by which Y, U and V stand for red, green and blue. */
typedef enum pel_encoding {
    PEL_ENCODING_BT601 = 0, /* standard definition, most webcams, and JPEG */
    PEL_ENCODING_BT709 = 1  /* high definition */
} pel_encoding;

/* Bytes per pixel, or 0 for video and for a format that the library does not know. */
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

    /* The rest is for video, whose first plane `data` and `stride` describe. */
    pel_encoding encoding;
    bool full_range; /* Y runs from 0 to 255; false means from 16 to 235, and U and V to 240 */
    /* The second and third planes. NULL means just after the rows of the plane before, and then
     * neither stride may be negative. */
    void *chroma[2];
    /* 0 means the first plane's stride, or a row if that is longer; for YUV420, half of the first
     * plane's, rounded up. */
    ptrdiff_t chroma_strides[2];
} pel_pixels;
#define PEL_PIXELS(...) PEL_INIT(pel_pixels, __VA_ARGS__)

#ifdef __cplusplus
}
#endif

#endif
