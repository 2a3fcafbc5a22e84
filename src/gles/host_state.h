/* The state of the caller's context that drawing depends on. It is saved and given plain values
 * before drawing, and put back afterwards. By the state tables of OpenGL ES 3.2, that is:
 *
 *   Vertex arrays       the binding
 *   Transformation      the viewport, EXT_clip_control's origin, EXT_clip_cull_distance's switches
 *   Rasterization       discard and culling
 *   Multisampling       alpha to coverage, alpha to one, sample coverage, the sample mask and
 *                       sample shading
 *   Textures            the active unit, and the 2D textures and samplers of units 0 to 9
 *   Pixel operations    the scissor, stencil and depth tests, dithering, EXT_sRGB_write_control,
 *                       and the first draw buffer's blending and colour mask
 *   The framebuffer     its draw buffers
 *   Pixel storage       the unpack buffer, alignment, row length and skips
 *   Programs            the current one
 *   Transform feedback  it is paused and resumed
 *
 * The rest of those tables has no bearing on the picture. tests/gles/host.c draws under hostile
 * values of each row, but for alpha to one, which llvmpipe lacks. */
#ifndef PEL_GLES_HOST_STATE_H
#define PEL_GLES_HOST_STATE_H

#include "gles/gl.h"

enum {
    TEXTURE_UNITS = 10,
    UNPACK_PARAMETERS = 4,
    MOST_DRAW_BUFFERS = 16
};

struct host_state {
    uint32_t switches; /* a bit for each that was on */
    bool blends, dithers, paused_feedback;
    int viewport[4], color_mask[4], blend_factors[4], blend_equations[2];
    int clip_origin, clip_depth_mode;
    int program, vertex_array, active_texture;
    int textures[TEXTURE_UNITS], samplers[TEXTURE_UNITS];
    int unpack_buffer, unpack[UNPACK_PARAMETERS];

    /* Those of the framebuffer that is drawn into. The count is 0 unless they had to be changed. */
    int draw_buffer_count;
    uint32_t draw_buffers[MOST_DRAW_BUFFERS];
};

/* Leaves blending and dithering off, and `sampler` on each unit. */
void pel_host_state_take(struct host_state *host, const struct gl *gl, uint32_t vertex_array,
                         uint32_t sampler);

/* Makes the bound framebuffer draw into `buffer` alone. It must be bound again when the state is
 * given back. */
void pel_host_state_take_draw_buffers(struct host_state *host, const struct gl *gl,
                                      uint32_t buffer);

void pel_host_state_give_back(const struct host_state *host, const struct gl *gl);

/* These set the first draw buffer's blending alone, where each can have its own. */
void pel_gl_switch_blending(const struct gl *gl, bool on);
void pel_gl_set_blend_factors(const struct gl *gl, const int factors[4]);

/* Reads a box of the framebuffer as packed RGBA, whatever the caller has set for packing. */
void pel_gl_read_pixels(const struct gl *gl, pel_box box, void *pixels);

#endif
