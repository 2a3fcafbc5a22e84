#include "gles/host_state.h"

#include "base/number.h"

/* Each is off while drawing. One that needs an extra is unknown to a context without it. */
static const struct {
    uint32_t name;
    unsigned extra;
} host_switches[] = {
    {GL_CULL_FACE, 0},
    {GL_DEPTH_TEST, 0},
    {GL_RASTERIZER_DISCARD, 0},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, 0},
    {GL_SAMPLE_COVERAGE, 0},
    {GL_SCISSOR_TEST, 0},
    {GL_STENCIL_TEST, 0},
    {GL_SAMPLE_MASK, EXTRA_SAMPLE_MASK},
    {GL_SAMPLE_SHADING, EXTRA_SAMPLE_SHADING},
    {GL_SAMPLE_ALPHA_TO_ONE, EXTRA_ALPHA_TO_ONE},
    {GL_FRAMEBUFFER_SRGB, EXTRA_SRGB_WRITE_CONTROL},
    {GL_CLIP_DISTANCE0, EXTRA_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE0 + 1, EXTRA_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE0 + 2, EXTRA_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE0 + 3, EXTRA_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE0 + 4, EXTRA_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE0 + 5, EXTRA_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE0 + 6, EXTRA_CLIP_DISTANCES},
    {GL_CLIP_DISTANCE0 + 7, EXTRA_CLIP_DISTANCES},
};

static const struct {
    uint32_t name;
    int plain;
} unpack_parameters[UNPACK_PARAMETERS] = {
    {GL_UNPACK_ALIGNMENT, 4},
    {GL_UNPACK_ROW_LENGTH, 0},
    {GL_UNPACK_SKIP_ROWS, 0},
    {GL_UNPACK_SKIP_PIXELS, 0},
};

static int gl_integer(const struct gl *gl, uint32_t name) {
    int value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

/* Blending. Asking without an index gives the first draw buffer's state, but setting without one
 * would overwrite that of all the others. */

void pel_gl_switch_blending(const struct gl *gl, bool on) {
    if (gl->extras & EXTRA_INDEXED_BLENDING) {
        (on ? gl->Enablei : gl->Disablei)(GL_BLEND, 0);
    } else {
        (on ? gl->Enable : gl->Disable)(GL_BLEND);
    }
}

void pel_gl_set_blend_factors(const struct gl *gl, const int factors[4]) {
    if (gl->extras & EXTRA_INDEXED_BLENDING) {
        gl->BlendFuncSeparatei(0, factors[0], factors[1], factors[2], factors[3]);
    } else {
        gl->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    }
}

/* An advanced equation cannot be set separately. */
static void set_blend_equations(const struct gl *gl, const int equations[2]) {
    bool indexed = gl->extras & EXTRA_INDEXED_BLENDING;
    if (equations[0] == equations[1] && indexed) {
        gl->BlendEquationi(0, equations[0]);
    } else if (equations[0] == equations[1]) {
        gl->BlendEquation(equations[0]);
    } else if (indexed) {
        gl->BlendEquationSeparatei(0, equations[0], equations[1]);
    } else {
        gl->BlendEquationSeparate(equations[0], equations[1]);
    }
}

static void set_color_mask(const struct gl *gl, const int mask[4]) {
    if (gl->extras & EXTRA_INDEXED_BLENDING) {
        gl->ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    } else {
        gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
    }
}

static void take_blending(struct host_state *host, const struct gl *gl) {
    static const uint32_t factors[4] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                        GL_BLEND_DST_ALPHA};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        host->blend_factors[i] = gl_integer(gl, factors[i]);
    }
    host->blend_equations[0] = gl_integer(gl, GL_BLEND_EQUATION_RGB);
    host->blend_equations[1] = gl_integer(gl, GL_BLEND_EQUATION_ALPHA);
    host->blends = gl->IsEnabled(GL_BLEND);
    host->dithers = gl->IsEnabled(GL_DITHER);
    gl->GetIntegerv(GL_COLOR_WRITEMASK, host->color_mask);
    pel_gl_switch_blending(gl, false);
    set_blend_equations(gl, (const int[]){GL_FUNC_ADD, GL_FUNC_ADD});
    set_color_mask(gl, (const int[]){1, 1, 1, 1});
    gl->Disable(GL_DITHER);
}

static void give_back_blending(const struct host_state *host, const struct gl *gl) {
    pel_gl_switch_blending(gl, host->blends);
    pel_gl_set_blend_factors(gl, host->blend_factors);
    set_blend_equations(gl, host->blend_equations);
    set_color_mask(gl, host->color_mask);
    (host->dithers ? gl->Enable : gl->Disable)(GL_DITHER);
}

/* Textures */

static void take_textures(struct host_state *host, const struct gl *gl, uint32_t sampler) {
    host->active_texture = gl_integer(gl, GL_ACTIVE_TEXTURE);
    for (uint32_t unit = 0; unit < TEXTURE_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        host->textures[unit] = gl_integer(gl, GL_TEXTURE_BINDING_2D);
        host->samplers[unit] = gl_integer(gl, GL_SAMPLER_BINDING);
        /* The caller may have left the texture there that is about to be drawn into. */
        gl->BindTexture(GL_TEXTURE_2D, 0);
        gl->BindSampler(unit, sampler);
    }
    host->unpack_buffer = gl_integer(gl, GL_PIXEL_UNPACK_BUFFER_BINDING);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (size_t i = 0; i < UNPACK_PARAMETERS; i++) {
        host->unpack[i] = gl_integer(gl, unpack_parameters[i].name);
        gl->PixelStorei(unpack_parameters[i].name, unpack_parameters[i].plain);
    }
}

static void give_back_textures(const struct host_state *host, const struct gl *gl) {
    for (uint32_t unit = 0; unit < TEXTURE_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, host->textures[unit]);
        gl->BindSampler(unit, host->samplers[unit]);
    }
    gl->ActiveTexture(host->active_texture);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, host->unpack_buffer);
    for (size_t i = 0; i < UNPACK_PARAMETERS; i++) {
        gl->PixelStorei(unpack_parameters[i].name, host->unpack[i]);
    }
}

/* This is so rare that its state is taken and given back on the spot. */
void pel_gl_read_pixels(const struct gl *gl, pel_box box, void *pixels) {
    static const uint32_t names[] = {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
                                     GL_PACK_SKIP_PIXELS};
    int host[COUNT_OF(names)];
    int buffer = gl_integer(gl, GL_PIXEL_PACK_BUFFER_BINDING);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        host[i] = gl_integer(gl, names[i]);
        gl->PixelStorei(names[i], names[i] == GL_PACK_ALIGNMENT ? 4 : 0);
    }
    gl->ReadPixels(box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0, GL_RGBA, GL_UNSIGNED_BYTE,
                   pixels);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        gl->PixelStorei(names[i], host[i]);
    }
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
}

/* The whole */

void pel_host_state_take(struct host_state *host, const struct gl *gl, uint32_t vertex_array,
                         uint32_t sampler) {
    *host = (struct host_state){0};
    for (size_t i = 0; i < COUNT_OF(host_switches); i++) {
        if (!(host_switches[i].extra & ~gl->extras) && gl->IsEnabled(host_switches[i].name)) {
            host->switches |= 1U << i;
            gl->Disable(host_switches[i].name);
        }
    }
    if (gl->extras & EXTRA_CLIP_CONTROL) {
        host->clip_origin = gl_integer(gl, GL_CLIP_ORIGIN);
        host->clip_depth_mode = gl_integer(gl, GL_CLIP_DEPTH_MODE);
        gl->ClipControl(GL_LOWER_LEFT, host->clip_depth_mode);
    }
    /* While transform feedback runs, no other program can be used. */
    host->paused_feedback = gl_integer(gl, GL_TRANSFORM_FEEDBACK_ACTIVE) &&
                            !gl_integer(gl, GL_TRANSFORM_FEEDBACK_PAUSED);
    if (host->paused_feedback) {
        gl->PauseTransformFeedback();
    }
    gl->GetIntegerv(GL_VIEWPORT, host->viewport);
    host->program = gl_integer(gl, GL_CURRENT_PROGRAM);
    host->vertex_array = gl_integer(gl, GL_VERTEX_ARRAY_BINDING);
    gl->BindVertexArray(vertex_array);
    take_blending(host, gl);
    take_textures(host, gl, sampler);
}

void pel_host_state_take_draw_buffers(struct host_state *host, const struct gl *gl,
                                      uint32_t buffer) {
    /* A window has one, and takes no longer list. */
    int most = buffer == GL_BACK ? 1 : gl_integer(gl, GL_MAX_DRAW_BUFFERS);
    int count = min_int(most, MOST_DRAW_BUFFERS);
    bool plain = true;
    for (int i = 0; i < count; i++) {
        host->draw_buffers[i] = (uint32_t)gl_integer(gl, GL_DRAW_BUFFER0 + (uint32_t)i);
        plain = plain && host->draw_buffers[i] == (i == 0 ? buffer : GL_NONE);
    }
    if (!plain) {
        host->draw_buffer_count = count;
        gl->DrawBuffers(1, &buffer);
    }
}

void pel_host_state_give_back(const struct host_state *host, const struct gl *gl) {
    if (host->draw_buffer_count > 0) {
        gl->DrawBuffers(host->draw_buffer_count, host->draw_buffers);
    }
    give_back_textures(host, gl);
    give_back_blending(host, gl);
    gl->BindVertexArray(host->vertex_array);
    /* A program that was deleted while in use has gone by now, and then none stays in use. */
    gl->UseProgram(gl->IsProgram(host->program) ? host->program : 0);
    gl->Viewport(host->viewport[0], host->viewport[1], host->viewport[2], host->viewport[3]);
    if (host->paused_feedback) {
        gl->ResumeTransformFeedback();
    }
    if (gl->extras & EXTRA_CLIP_CONTROL) {
        gl->ClipControl(host->clip_origin, host->clip_depth_mode);
    }
    for (size_t i = 0; i < COUNT_OF(host_switches); i++) {
        if (host->switches >> i & 1) {
            gl->Enable(host_switches[i].name);
        }
    }
}
