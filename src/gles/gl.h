/* The part of OpenGL ES that is used, loaded at run time so that no header or library is
 * needed. */
#ifndef PEL_GLES_GL_H
#define PEL_GLES_GL_H

#include <pellucid/gles.h>

#ifdef _WIN32
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

enum {
    GL_ZERO = 0,
    GL_NONE = 0,
    GL_ONE = 1,
    GL_TRIANGLES = 0x0004,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_BACK = 0x0405,
    GL_OUT_OF_MEMORY = 0x0505,
    GL_CONTEXT_LOST = 0x0507,
    GL_CULL_FACE = 0x0B44,
    GL_DEPTH_TEST = 0x0B71,
    GL_STENCIL_TEST = 0x0B90,
    GL_VIEWPORT = 0x0BA2,
    GL_DITHER = 0x0BD0,
    GL_BLEND = 0x0BE2,
    GL_SCISSOR_TEST = 0x0C11,
    GL_COLOR_WRITEMASK = 0x0C23,
    GL_UNPACK_ROW_LENGTH = 0x0CF2,
    GL_UNPACK_SKIP_ROWS = 0x0CF3,
    GL_UNPACK_SKIP_PIXELS = 0x0CF4,
    GL_UNPACK_ALIGNMENT = 0x0CF5,
    GL_PACK_ROW_LENGTH = 0x0D02,
    GL_PACK_SKIP_ROWS = 0x0D03,
    GL_PACK_SKIP_PIXELS = 0x0D04,
    GL_PACK_ALIGNMENT = 0x0D05,
    GL_MAX_TEXTURE_SIZE = 0x0D33,
    GL_TEXTURE_2D = 0x0DE1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_FLOAT = 0x1406,
    GL_TEXTURE = 0x1702,
    GL_RGBA = 0x1908,
    GL_RENDERER = 0x1F01,
    GL_VERSION = 0x1F02,
    GL_EXTENSIONS = 0x1F03,
    GL_LINEAR = 0x2601,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_CLIP_DISTANCE0 = 0x3000,
    GL_FUNC_ADD = 0x8006,
    GL_BLEND_EQUATION_RGB = 0x8009,
    GL_RGBA8 = 0x8058,
    GL_TEXTURE_BINDING_2D = 0x8069,
    GL_SAMPLE_ALPHA_TO_COVERAGE = 0x809E,
    GL_SAMPLE_ALPHA_TO_ONE = 0x809F,
    GL_SAMPLE_COVERAGE = 0x80A0,
    GL_BLEND_DST_RGB = 0x80C8,
    GL_BLEND_SRC_RGB = 0x80C9,
    GL_BLEND_DST_ALPHA = 0x80CA,
    GL_BLEND_SRC_ALPHA = 0x80CB,
    GL_CLAMP_TO_EDGE = 0x812F,
    GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING = 0x8210,
    GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE = 0x8212,
    GL_TEXTURE0 = 0x84C0,
    GL_ACTIVE_TEXTURE = 0x84E0,
    GL_VERTEX_ARRAY_BINDING = 0x85B5,
    GL_RGBA16F = 0x881A,
    GL_MAX_DRAW_BUFFERS = 0x8824,
    GL_DRAW_BUFFER0 = 0x8825,
    GL_BLEND_EQUATION_ALPHA = 0x883D,
    GL_CURRENT_QUERY = 0x8865,
    GL_QUERY_RESULT = 0x8866,
    GL_QUERY_RESULT_AVAILABLE = 0x8867,
    GL_TIME_ELAPSED = 0x88BF,
    GL_PIXEL_PACK_BUFFER = 0x88EB,
    GL_PIXEL_UNPACK_BUFFER = 0x88EC,
    GL_PIXEL_PACK_BUFFER_BINDING = 0x88ED,
    GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88EF,
    GL_SAMPLER_BINDING = 0x8919,
    GL_TEXTURE_SRGB_DECODE = 0x8A48,
    GL_SKIP_DECODE = 0x8A4A,
    GL_FRAGMENT_SHADER = 0x8B30,
    GL_VERTEX_SHADER = 0x8B31,
    GL_COMPILE_STATUS = 0x8B81,
    GL_LINK_STATUS = 0x8B82,
    GL_CURRENT_PROGRAM = 0x8B8D,
    GL_SAMPLE_SHADING = 0x8C36,
    GL_SRGB = 0x8C40,
    GL_RASTERIZER_DISCARD = 0x8C89,
    GL_LOWER_LEFT = 0x8CA1,
    GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE = 0x8CD0,
    GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME = 0x8CD1,
    GL_FRAMEBUFFER_COMPLETE = 0x8CD5,
    GL_COLOR_ATTACHMENT0 = 0x8CE0,
    GL_FRAMEBUFFER = 0x8D40,
    GL_FRAMEBUFFER_SRGB = 0x8DB9,
    GL_MAX_VARYING_VECTORS = 0x8DFC,
    GL_TRANSFORM_FEEDBACK_PAUSED = 0x8E23,
    GL_TRANSFORM_FEEDBACK_ACTIVE = 0x8E24,
    GL_SAMPLE_MASK = 0x8E51,
    GL_GPU_DISJOINT = 0x8FBB,
    GL_CLIP_ORIGIN = 0x935C,
    GL_CLIP_DEPTH_MODE = 0x935D
};

#define GL_FUNCTIONS(F)                                                                            \
    F(void, ActiveTexture, (uint32_t))                                                             \
    F(void, AttachShader, (uint32_t, uint32_t))                                                    \
    F(void, BeginQuery, (uint32_t, uint32_t))                                                      \
    F(void, BindBuffer, (uint32_t, uint32_t))                                                      \
    F(void, BindFramebuffer, (uint32_t, uint32_t))                                                 \
    F(void, BindSampler, (uint32_t, uint32_t))                                                     \
    F(void, BindTexture, (uint32_t, uint32_t))                                                     \
    F(void, BindVertexArray, (uint32_t))                                                           \
    F(void, BlendEquation, (uint32_t))                                                             \
    F(void, BlendEquationSeparate, (uint32_t, uint32_t))                                           \
    F(void, BlendFuncSeparate, (uint32_t, uint32_t, uint32_t, uint32_t))                           \
    F(uint32_t, CheckFramebufferStatus, (uint32_t))                                                \
    F(void, ColorMask, (uint8_t, uint8_t, uint8_t, uint8_t))                                       \
    F(void, CompileShader, (uint32_t))                                                             \
    F(void, CopyTexSubImage2D, (uint32_t, int, int, int, int, int, int, int))                      \
    F(uint32_t, CreateProgram, (void))                                                             \
    F(uint32_t, CreateShader, (uint32_t))                                                          \
    F(void, DeleteFramebuffers, (int, const uint32_t *))                                           \
    F(void, DeleteProgram, (uint32_t))                                                             \
    F(void, DeleteQueries, (int, const uint32_t *))                                                \
    F(void, DeleteSamplers, (int, const uint32_t *))                                               \
    F(void, DeleteShader, (uint32_t))                                                              \
    F(void, DeleteTextures, (int, const uint32_t *))                                               \
    F(void, DeleteVertexArrays, (int, const uint32_t *))                                           \
    F(void, Disable, (uint32_t))                                                                   \
    F(void, DrawArrays, (uint32_t, int, int))                                                      \
    F(void, DrawBuffers, (int, const uint32_t *))                                                  \
    F(void, Enable, (uint32_t))                                                                    \
    F(void, EndQuery, (uint32_t))                                                                  \
    F(void, Finish, (void))                                                                        \
    F(void, FramebufferTexture2D, (uint32_t, uint32_t, uint32_t, uint32_t, int))                   \
    F(void, GenFramebuffers, (int, uint32_t *))                                                    \
    F(void, GenQueries, (int, uint32_t *))                                                         \
    F(void, GenSamplers, (int, uint32_t *))                                                        \
    F(void, GenTextures, (int, uint32_t *))                                                        \
    F(void, GenVertexArrays, (int, uint32_t *))                                                    \
    F(uint32_t, GetError, (void))                                                                  \
    F(void, GetFramebufferAttachmentParameteriv, (uint32_t, uint32_t, uint32_t, int *))            \
    F(void, GetIntegerv, (uint32_t, int *))                                                        \
    F(void, GetProgramInfoLog, (uint32_t, int, int *, char *))                                     \
    F(void, GetProgramiv, (uint32_t, uint32_t, int *))                                             \
    F(void, GetQueryObjectuiv, (uint32_t, uint32_t, uint32_t *))                                   \
    F(void, GetQueryiv, (uint32_t, uint32_t, int *))                                               \
    F(void, GetShaderInfoLog, (uint32_t, int, int *, char *))                                      \
    F(void, GetShaderiv, (uint32_t, uint32_t, int *))                                              \
    F(const char *, GetString, (uint32_t))                                                         \
    F(int, GetUniformLocation, (uint32_t, const char *))                                           \
    F(uint8_t, IsEnabled, (uint32_t))                                                              \
    F(uint8_t, IsProgram, (uint32_t))                                                              \
    F(void, LinkProgram, (uint32_t))                                                               \
    F(void, PauseTransformFeedback, (void))                                                        \
    F(void, ReadPixels, (int, int, int, int, uint32_t, uint32_t, void *))                          \
    F(void, PixelStorei, (uint32_t, int))                                                          \
    F(void, ResumeTransformFeedback, (void))                                                       \
    F(void, SamplerParameteri, (uint32_t, uint32_t, int))                                          \
    F(void, ShaderSource, (uint32_t, int, const char *const *, const int *))                       \
    F(void, TexStorage2D, (uint32_t, int, uint32_t, int, int))                                     \
    F(void, TexSubImage2D, (uint32_t, int, int, int, int, int, uint32_t, uint32_t, const void *))  \
    F(void, Uniform1i, (int, int))                                                                 \
    F(void, Uniform4fv, (int, int, const float *))                                                 \
    F(void, UseProgram, (uint32_t))                                                                \
    F(void, Viewport, (int, int, int, int))

/* What a context may have beyond OpenGL ES 3.0, by its version or by an extension. */
enum gl_extra {
    EXTRA_ALPHA_TO_ONE = 1 << 0,
    EXTRA_CLIP_CONTROL = 1 << 1,
    EXTRA_CLIP_DISTANCES = 1 << 2,
    EXTRA_INDEXED_BLENDING = 1 << 3,
    EXTRA_SAMPLE_MASK = 1 << 4,
    EXTRA_SAMPLE_SHADING = 1 << 5,
    EXTRA_SRGB_DECODE = 1 << 6,
    EXTRA_SRGB_WRITE_CONTROL = 1 << 7,
    EXTRA_TIMERS = 1 << 8
};

#define GL_CLIP_CONTROL_FUNCTIONS(F) F(void, ClipControl, (uint32_t, uint32_t))

#define GL_INDEXED_BLENDING_FUNCTIONS(F)                                                           \
    F(void, BlendEquationi, (uint32_t, uint32_t))                                                  \
    F(void, BlendEquationSeparatei, (uint32_t, uint32_t, uint32_t))                                \
    F(void, BlendFuncSeparatei, (uint32_t, uint32_t, uint32_t, uint32_t, uint32_t))                \
    F(void, ColorMaski, (uint32_t, uint8_t, uint8_t, uint8_t, uint8_t))                            \
    F(void, Disablei, (uint32_t, uint32_t))                                                        \
    F(void, Enablei, (uint32_t, uint32_t))

struct gl {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration. */
#define GL_MEMBER(result, name, parameters) result(GL_CALL *name) parameters;
    GL_FUNCTIONS(GL_MEMBER)
    GL_CLIP_CONTROL_FUNCTIONS(GL_MEMBER)
    GL_INDEXED_BLENDING_FUNCTIONS(GL_MEMBER)
#undef GL_MEMBER
    unsigned extras; /* a set of gl_extra */
};

/* Finds the functions and extras of the current context. Returns PEL_ERROR_DEVICE if there is none,
 * and PEL_ERROR_UNSUPPORTED if it is older than OpenGL ES 3.0. */
pel_status pel_gl_load(struct gl *gl, const pel_gles_options *options);

#endif
