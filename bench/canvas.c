#include "canvas.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CACHE_LINE = 64,
    /* Content repeats beyond this. */
    TILE_WIDTH = 568,
    TILE_HEIGHT = 1248,
    GLYPH_WIDTH = 11,
    LINE_HEIGHT = 26,
    PARAGRAPH_HEIGHT = 4 * LINE_HEIGHT
};

void must(pel_status status, const char *call) {
    if (status != PEL_OK) {
        fprintf(stderr, "pellucid-bench: %s: %s\n", call, pel_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static size_t whole_lines(size_t size) {
    return (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

void *must_allocate(size_t size) {
    void *memory = aligned_alloc(CACHE_LINE, whole_lines(size));
    must(memory ? PEL_OK : PEL_ERROR_MEMORY, "aligned_alloc");
    return memset(memory, 0, size);
}

pel_pixels canvas_create(int width, int height, pel_format format) {
    size_t stride = whole_lines(width * pel_format_bytes(format));
    return (pel_pixels){.struct_size = sizeof(pel_pixels),
                        .data = must_allocate(stride * height),
                        .width = width,
                        .height = height,
                        .stride = (ptrdiff_t)stride,
                        .format = format};
}

void canvas_copy(const pel_pixels *to, const pel_pixels *from, pel_box box) {
    for (int y = box.y0; y < box.y1; y++) {
        memcpy(canvas_row(to, y) + 4 * box.x0, canvas_row(from, y) + 4 * box.x0,
               4 * (size_t)(box.x1 - box.x0));
    }
}

/* From 0 to 1. */
static float hash(uint32_t x, uint32_t y, uint32_t seed) {
    uint32_t bits = x * 0x9e3779b1U ^ y * 0x85ebca77U ^ seed * 0xc2b2ae3dU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 13) * 0x297a2d39U;
    return (float)(bits >> 8) / (1 << 24);
}

static float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

/* From -0.5 to 0.5, in cells of 2^level pixels. */
static float noise(int x, int y, int level, uint32_t seed) {
    int size = 1 << level, column = x >> level, row = y >> level;
    float across = (float)(x % size) / (float)size, down = (float)(y % size) / (float)size;
    seed = seed * 16 + level;
    return mix(mix(hash(column, row, seed), hash(column + 1, row, seed), across),
               mix(hash(column, row + 1, seed), hash(column + 1, row + 1, seed), across), down) -
           0.5F;
}

/* Glyphs of stems and bars, with soft edges as antialiased type has. */
static float ink(int x, int y, uint32_t seed) {
    static const float stems[GLYPH_WIDTH] = {0.4F, 1, 0.6F, 0, 0, 0, 0.7F, 1, 0.3F, 0, 0};
    static const float bars[LINE_HEIGHT] = {[6] = 0.8F, 1, [12] = 0.5F, 1, 0.4F, [18] = 1, 0.7F};
    int column = x % GLYPH_WIDTH, row = y % LINE_HEIGHT;
    uint32_t strokes = (uint32_t)(hash(x / GLYPH_WIDTH, y / LINE_HEIGHT, seed) * 256);
    if (row < 6 || row > 19 || column > 8 || strokes < 40) {
        return 0;
    }
    return fmaxf(strokes >> column / 5 & 1 ? stems[column] : 0,
                 strokes >> (1 + row / 6) & 1 ? bars[row] : 0);
}

pel_pixels canvas_create_content(int width, int height, uint32_t seed, float text_share) {
    pel_pixels canvas = canvas_create(width, height, PEL_FORMAT_XRGB8888);
    for (int y = 0; y < height; y++) {
        if (y >= TILE_HEIGHT) {
            memcpy(canvas_row(&canvas, y), canvas_row(&canvas, y - TILE_HEIGHT), canvas.stride);
            continue;
        }
        bool text = hash(0, y / PARAGRAPH_HEIGHT, seed) < text_share;
        for (int x = 0; x < width && x < TILE_WIDTH; x++) {
            float light = 128 + 130 * noise(x, y, 7, seed) + 70 * noise(x, y, 5, seed) +
                          36 * noise(x, y, 3, seed) + 18 * noise(x, y, 1, seed);
            uint8_t *pixel = canvas_row(&canvas, y) + 4 * x;
            for (int c = 0; c < 3; c++) {
                float level = text ? mix(240, 24, ink(x, y, seed))
                                   : light + 110 * noise(x, y, 8, seed * 3 + c);
                pixel[c] = (uint8_t)(level < 0 ? 0 : fminf(level, 255));
            }
            pixel[3] = 255;
        }
        for (int i = 4 * TILE_WIDTH; i < 4 * width; i++) {
            canvas_row(&canvas, y)[i] = canvas_row(&canvas, y)[i - 4 * TILE_WIDTH];
        }
    }
    return canvas;
}

static void read_pixel(const pel_pixels *canvas, int x, int y, float levels[3]) {
    const uint8_t *row = canvas_row(canvas, y);
    if (canvas->format == PEL_FORMAT_RGB565) {
        int word = row[2 * x] | row[2 * x + 1] << 8;
        levels[0] = (float)(word & 31) * 255 / 31;
        levels[1] = (float)(word >> 5 & 63) * 255 / 63;
        levels[2] = (float)(word >> 11) * 255 / 31;
        return;
    }
    for (int c = 0; c < 3; c++) {
        levels[c] = row[4 * x + c];
    }
}

struct model ideal_from_canvas(const pel_pixels *canvas) {
    struct model ideal = model_create(canvas->width, canvas->height);
    for (int y = 0; y < ideal.height; y++) {
        for (int x = 0; x < ideal.width; x++) {
            read_pixel(canvas, x, y, model_at(&ideal, x, y));
        }
    }
    return ideal;
}

double canvas_psnr(const pel_pixels *canvas, const struct model *ideal, double area, bool turned) {
    double squares = 0;
    for (int y = 0; y < ideal->height; y++) {
        for (int x = 0; x < ideal->width; x++) {
            float levels[3];
            read_pixel(canvas, turned ? y : x, turned ? ideal->width - 1 - x : y, levels);
            for (int c = 0; c < 3; c++) {
                double error = levels[c] - model_at(ideal, x, y)[c];
                squares += error * error;
            }
        }
    }
    return 10 * log10(255.0 * 255.0 * 3 * area / squares);
}
