#include "surface.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "random.h"
#include "video.h"

const pel_format all_formats[FORMAT_COUNT] = {
    PEL_FORMAT_XRGB8888, PEL_FORMAT_ARGB8888,  PEL_FORMAT_XBGR8888,
    PEL_FORMAT_ABGR8888, PEL_FORMAT_RGB888,    PEL_FORMAT_BGR888,
    PEL_FORMAT_RGB565,   PEL_FORMAT_RGB565_BE, PEL_FORMAT_A8};

bool format_has_alpha(pel_format format) {
    return format == PEL_FORMAT_ARGB8888 || format == PEL_FORMAT_ABGR8888 ||
           format == PEL_FORMAT_A8;
}

bool format_is_565(pel_format format) {
    return format == PEL_FORMAT_RGB565 || format == PEL_FORMAT_RGB565_BE;
}

static bool has_red_first(pel_format format) {
    return format == PEL_FORMAT_XBGR8888 || format == PEL_FORMAT_ABGR8888 ||
           format == PEL_FORMAT_BGR888;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

pel_box box_intersection(pel_box a, pel_box b) {
    pel_box both = {larger(a.x0, b.x0), larger(a.y0, b.y0), smaller(a.x1, b.x1),
                    smaller(a.y1, b.y1)};
    return both.x0 < both.x1 && both.y0 < both.y1 ? both : (pel_box){0};
}

int64_t box_area(pel_box box) {
    return (int64_t)(box.x1 - box.x0) * (box.y1 - box.y0);
}

struct surface *surface_create(int width, int height, struct layout layout) {
    layout.format = layout.format ? layout.format : PEL_FORMAT_XRGB8888;
    struct surface *surface = must_allocate(sizeof *surface);
    *surface = (struct surface){.layout = layout, .width = width, .height = height};
    if (format_is_yuv(layout.format)) {
        video_allocate(surface);
        return surface;
    }
    surface->pixel_bytes = pel_format_bytes(layout.format);
    ptrdiff_t pitch = (ptrdiff_t)surface->pixel_bytes * width + layout.padding;
    surface->size = (size_t)(pitch * height);
    surface->memory = memset(must_allocate(surface->size), JUNK, surface->size);
    surface->pixels = (pel_pixels){.struct_size = sizeof(pel_pixels),
                                   .data = surface->memory + layout.padding +
                                           (layout.bottom_up ? pitch * (height - 1) : 0),
                                   .width = width,
                                   .height = height,
                                   .stride = layout.bottom_up ? -pitch : pitch,
                                   .format = layout.format,
                                   .straight_alpha = layout.straight_alpha};
    return surface;
}

void surface_destroy(void *surface) {
    if (surface) {
        free(((struct surface *)surface)->memory);
        free(surface);
    }
}

struct surface *surface_clone(const struct surface *surface) {
    struct surface *clone = surface_create(surface->width, surface->height, surface->layout);
    memcpy(clone->memory, surface->memory, surface->size);
    return clone;
}

pel_box surface_box(const struct surface *surface) {
    return (pel_box){0, 0, surface->width, surface->height};
}

uint8_t *surface_at(const struct surface *surface, int x, int y) {
    return (uint8_t *)surface->pixels.data + y * surface->pixels.stride + x * surface->pixel_bytes;
}

static uint32_t rescale(uint32_t value, uint32_t from, uint32_t to) {
    return (value * to + from / 2) / from;
}

uint32_t surface_get(const struct surface *surface, int x, int y) {
    if (surface->pixel_bytes == 0) {
        return video_get(surface, x, y);
    }
    const uint8_t *bytes = surface_at(surface, x, y);
    pel_format format = surface->layout.format;
    if (format == PEL_FORMAT_A8) {
        return (uint32_t)bytes[0] << 24;
    }
    if (format_is_565(format)) {
        int high = format == PEL_FORMAT_RGB565;
        uint32_t word = bytes[high] << 8 | bytes[1 - high];
        return 0xff000000U | rescale(word >> 11, 31, 255) << 16 |
               rescale(word >> 5 & 63, 63, 255) << 8 | rescale(word & 31, 31, 255);
    }
    int red = has_red_first(format) ? 0 : 2;
    uint32_t alpha = format_has_alpha(format) ? bytes[3] : 0xff;
    return alpha << 24 | bytes[red] << 16 | bytes[1] << 8 | bytes[2 - red];
}

void surface_set(struct surface *surface, int x, int y, uint32_t color) {
    if (surface->pixel_bytes == 0) {
        video_set(surface, x, y, color);
        return;
    }
    uint8_t *bytes = surface_at(surface, x, y);
    pel_format format = surface->layout.format;
    if (format == PEL_FORMAT_A8) {
        bytes[0] = channel(color, 3);
    } else if (format_is_565(format)) {
        int high = format == PEL_FORMAT_RGB565;
        uint32_t word = rescale(channel(color, 2), 255, 31) << 11 |
                        rescale(channel(color, 1), 255, 63) << 5 |
                        rescale(channel(color, 0), 255, 31);
        bytes[high] = word >> 8;
        bytes[1 - high] = word & 0xff;
    } else {
        int red = has_red_first(format) ? 0 : 2;
        bytes[red] = channel(color, 2);
        bytes[1] = channel(color, 1);
        bytes[2 - red] = channel(color, 0);
        if (surface->pixel_bytes == 4) {
            bytes[3] = channel(color, 3);
        }
    }
}

void surface_fill(struct surface *surface, pel_box box, uint32_t color) {
    box = box_intersection(box, surface_box(surface));
    for (int y = box.y0; y < box.y1; y++) {
        surface_set(surface, box.x0, y, color);
        uint8_t *row = surface_at(surface, box.x0, y);
        size_t length = (box.x1 - box.x0) * surface->pixel_bytes;
        for (size_t done = surface->pixel_bytes; done < length; done *= 2) {
            memcpy(row + done, row, done < length - done ? done : length - done);
        }
    }
}

static uint32_t painted_level(int x, int y, uint32_t traits, uint32_t grain) {
    int slope = abs((x * (channel(traits, 0) % 5) + y * (channel(traits, 1) % 5)) % 256 - 128);
    int check = (x / (5 + channel(traits, 2) % 23) + y / (5 + channel(traits, 3) % 23)) % 2;
    return slope + check * 96 + grain % 32;
}

void surface_paint(struct surface *surface, pel_box box, uint32_t seed, pel_box opaque) {
    struct random random = {seed};
    uint32_t traits[4];
    for (int c = 0; c < 4; c++) {
        traits[c] = random_bits(&random);
    }
    bool premultiplied =
        format_has_alpha(surface->layout.format) && !surface->layout.straight_alpha;
    box = box_intersection(box, surface_box(surface));
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            uint32_t grain = random_bits(&random);
            int alpha = larger(0, smaller(2 * (int)painted_level(x, y, traits[3], 0) - 96, 255));
            if (x >= opaque.x0 && x < opaque.x1 && y >= opaque.y0 && y < opaque.y1) {
                alpha = 255;
            }
            uint32_t color = (uint32_t)alpha << 24;
            for (int c = 0; c < 3; c++) {
                uint32_t level = painted_level(x, y, traits[c], channel(grain, c));
                color |= (premultiplied ? rescale(level, 255, alpha) : level) << 8 * c;
            }
            surface_set(surface, x, y, color);
        }
    }
}

void surface_copy(struct surface *to, int x, int y, const struct surface *from, pel_box box) {
    int dx = x - box.x0, dy = y - box.y0;
    box = box_intersection(box, surface_box(from));
    box = box_intersection(box, (pel_box){-dx, -dy, to->width - dx, to->height - dy});
    for (int row = box.y0; row < box.y1; row++) {
        memcpy(surface_at(to, box.x0 + dx, row + dy), surface_at(from, box.x0, row),
               (box.x1 - box.x0) * from->pixel_bytes);
    }
}

static void dump(const struct surface *surface, const char *name) {
    const char *directory = getenv("PELLUCID_DUMP");
    if (!directory) {
        return;
    }
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.ppm", directory, name);
    FILE *file = fopen(path, "wb");
    EXPECT_THAT(file, "cannot write %s", path);
    fprintf(file, "P6 %d %d 255\n", surface->width, surface->height);
    for (int i = 0; i < surface->width * surface->height; i++) {
        uint32_t color = surface_get(surface, i % surface->width, i / surface->width);
        fprintf(file, "%c%c%c", channel(color, 2), channel(color, 1), channel(color, 0));
    }
    fclose(file);
}

static _Noreturn void report(const struct surface *got, const struct surface *wanted,
                             const char *what) {
    pel_box bounds = {got->width, got->height, 0, 0};
    int count = 0, first_x = 0;
    for (int y = 0; y < got->height; y++) {
        for (int x = 0; x < got->width; x++) {
            if (memcmp(surface_at(got, x, y), surface_at(wanted, x, y), got->pixel_bytes) != 0) {
                first_x = count++ ? first_x : x;
                bounds = (pel_box){smaller(bounds.x0, x), smaller(bounds.y0, y),
                                   larger(bounds.x1, x + 1), y + 1};
            }
        }
    }
    dump(got, "got");
    dump(wanted, "wanted");
    check_fail(__FILE__, __LINE__,
               "%s: (%d, %d) is %08x, not %08x; %d pixels differ, by up to %d, in (%d, %d) to "
               "(%d, %d) of %dx%d",
               what, first_x, bounds.y0, surface_get(got, first_x, bounds.y0),
               surface_get(wanted, first_x, bounds.y0), count,
               surface_difference(got, wanted, bounds), bounds.x0, bounds.y0, bounds.x1, bounds.y1,
               got->width, got->height);
}

void surface_expect_same(const struct surface *got, const struct surface *wanted,
                         const char *what) {
    EXPECT(got->width == wanted->width && got->height == wanted->height);
    EXPECT(got->pixel_bytes == wanted->pixel_bytes);
    size_t length = got->width * got->pixel_bytes;
    for (int y = 0; y < got->height; y++) {
        if (memcmp(surface_at(got, 0, y), surface_at(wanted, 0, y), length) != 0) {
            report(got, wanted, what);
        }
    }
}

int surface_difference(const struct surface *a, const struct surface *b, pel_box box) {
    int greatest = 0;
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            uint32_t first = surface_get(a, x, y), second = surface_get(b, x, y);
            for (int c = 0; c < 4; c++) {
                greatest = larger(greatest, abs(channel(first, c) - channel(second, c)));
            }
        }
    }
    return greatest;
}

void surface_expect_padding_untouched(const struct surface *surface) {
    for (int y = 0; y < surface->height; y++) {
        for (int i = 1; i <= surface->layout.padding; i++) {
            EXPECT_THAT(surface_at(surface, 0, y)[-i] == JUNK, "padding before row %d changed", y);
        }
    }
}

void transform_place(pel_transform transform, int width, int height, int *x, int *y) {
    if (transform >= PEL_TRANSFORM_FLIPPED) {
        *x = width - 1 - *x;
    }
    for (unsigned turn = 0; turn < transform % 4; turn++) {
        int old_x = *x;
        *x = *y;
        *y = (turn % 2 ? height : width) - 1 - old_x;
    }
}

struct surface *surface_transformed(const struct surface *surface, pel_transform transform) {
    int sides[2] = {surface->width, surface->height};
    struct surface *result =
        surface_create(sides[transform % 2], sides[1 - transform % 2], surface->layout);
    for (int i = 0; i < surface->width * surface->height; i++) {
        int x = i % surface->width, y = i / surface->width;
        const uint8_t *pixel = surface_at(surface, x, y);
        transform_place(transform, surface->width, surface->height, &x, &y);
        memcpy(surface_at(result, x, y), pixel, surface->pixel_bytes);
    }
    return result;
}
