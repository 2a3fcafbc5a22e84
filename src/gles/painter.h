/* Draws boxes with the shader. It keeps the programs, and sends GL only what has changed. */
#ifndef PEL_GLES_PAINTER_H
#define PEL_GLES_PAINTER_H

#include "gles/shader.h"
#include "gles/textures.h"

enum {
    MOST_PROGRAMS = 128
};

struct uniforms {
    float at[UNIFORM_COUNT][4];
};

struct program {
    features key;
    uint32_t name;
    uint64_t used;
    int boxes, values, members; /* locations */
    uint64_t fusion;            /* whose members it holds */
    struct uniforms sent;
    float sent_boxes[BOXES_PER_DRAW][4];
};

/* What is drawn into: a window onto a grid, which covers the screen at some scale. */
struct canvas {
    texture_id texture; /* 0 for the caller's framebuffer */
    uint32_t framebuffer;
    pel_box window;
    pel_box clip; /* the part of it that composing may touch */
    int32_t grid[2], screen[2];
    pel_transform transform;
    bool bottom_up;
};

enum blend {
    BLEND_REPLACE,
    BLEND_OVER,
    BLEND_ERASE,
    BLEND_ADD
};

/* What a draw needs besides its canvas and its boxes. */
struct brush {
    struct uniforms uniforms;
    uint32_t textures[TEXTURE_UNITS];
    const struct fusion *fusion;
    uint64_t fusion_id;
};

struct painter {
    struct device *device;
    struct textures *textures;
    struct program programs[MOST_PROGRAMS];
    int program_count;
    uint64_t draws;

    struct canvas canvas;
    const struct program *current;
    int blend; /* -1 when it is not known */
    int32_t viewport[2];
};

void pel_painter_finish(struct painter *painter);

/* Forgets what it believed of GL's state. */
void pel_painter_begin(struct painter *painter);

/* NULL if the device has failed, or fails now. */
struct program *pel_painter_program(struct painter *painter, features key);

void pel_painter_aim(struct painter *painter, const struct canvas *canvas);

/* The texels of a canvas's grid whose centres lie in a box of the screen. */
pel_box pel_canvas_texels(const struct canvas *canvas, pel_box pixels);

/* The boxes are of the canvas's grid, and are cut to its window. */
void pel_painter_draw(struct painter *painter, struct brush *brush, features key, enum blend blend,
                      const pel_box *texels, int count);

static inline void brush_set(struct brush *brush, int uniform, double x, double y, double z,
                             double w) {
    float *to = brush->uniforms.at[uniform];
    to[0] = (float)x;
    to[1] = (float)y;
    to[2] = (float)z;
    to[3] = (float)w;
}

void pel_brush_color(struct brush *brush, int uniform, uint32_t pixel);

/* Makes a texture source `index`. Its grid is `extent` texels across the screen. */
void pel_brush_source(struct brush *brush, int index, const struct pooled *texture,
                      const double extent[2], const int32_t screen[2]);

#endif
