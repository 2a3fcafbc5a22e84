/* Pixel memory in any format and layout, read and written without the library's help. */
#ifndef TESTS_SURFACE_H
#define TESTS_SURFACE_H

#include <pellucid/pellucid.h>

enum {
    FORMAT_COUNT = 9,
    TRANSFORM_COUNT = 8,
    JUNK = 0xa7
};

extern const pel_format all_formats[FORMAT_COUNT];

struct layout {
    pel_format format; /* default: XRGB8888 */
    bool straight_alpha;
    int padding; /* bytes before the first row and between rows */
    bool bottom_up;
    /* Of video */
    pel_encoding encoding;
    bool full_range;
    bool planes_apart; /* each has a pointer and a stride of its own */
};

/* The memory ends with the last pixel, so that a sanitizer sees any access past it. */
struct surface {
    pel_pixels pixels;
    struct layout layout;
    int width, height;
    size_t pixel_bytes; /* 0 for video */
    size_t size;
    uint8_t *memory;
};

/* A colour here is 0xAARRGGBB as it is stored: premultiplied, unless the layout says otherwise. */
static inline int channel(uint32_t color, int index) {
    return (int)(color >> 8 * index & 0xff);
}

static inline uint32_t grey(int level) {
    return 0xff000000U | (uint32_t)level * 0x010101U;
}

bool format_has_alpha(pel_format format);
bool format_is_565(pel_format format);

/* Every byte starts as JUNK. Video can be cloned, painted, and have single pixels read and set. */
struct surface *surface_create(int width, int height, struct layout layout);
void surface_destroy(void *surface);
struct surface *surface_clone(const struct surface *surface);

pel_box surface_box(const struct surface *surface);
uint8_t *surface_at(const struct surface *surface, int x, int y);
uint32_t surface_get(const struct surface *surface, int x, int y);

/* Alpha goes into an X byte too, where it is junk. */
void surface_set(struct surface *surface, int x, int y, uint32_t color);
void surface_fill(struct surface *surface, pel_box box, uint32_t color);

/* Slopes, hard edges and grain that differ with the seed; opaque only within `opaque`. */
void surface_paint(struct surface *surface, pel_box box, uint32_t seed, pel_box opaque);

/* Copies `box` of `from` to (x, y), as far as both surfaces reach. */
void surface_copy(struct surface *to, int x, int y, const struct surface *from, pel_box box);

/* Compares bytes, and names the first pixel that differs. With PELLUCID_DUMP set to a directory, a
 * failure leaves got.ppm and wanted.ppm there. */
void surface_expect_same(const struct surface *got, const struct surface *wanted, const char *what);

/* The greatest difference in any channel within the box. The formats may differ. */
int surface_difference(const struct surface *a, const struct surface *b, pel_box box);

void surface_expect_padding_untouched(const struct surface *surface);

/* Where the pixel (x, y) of a picture of this size goes. */
void transform_place(pel_transform transform, int width, int height, int *x, int *y);
struct surface *surface_transformed(const struct surface *surface, pel_transform transform);

pel_box box_intersection(pel_box a, pel_box b);
int64_t box_area(pel_box box);

#endif
