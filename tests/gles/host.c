/* Frames in a host that has set all of GL's state against them, and with framebuffers of each kind.
 */
#include "panel.h"

#include <GLES3/gl32.h>

#include <GLES2/gl2ext.h>
#include <string.h>

/* A frame's context may have this much, or may pass for one that has only OpenGL ES 3.0. */
static bool modern;

static bool has_extension(const char *name) {
    return modern && strstr((const char *)glGetString(GL_EXTENSIONS), name);
}

static GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static bool has_3_2(void) {
    return modern && integer(GL_MINOR_VERSION) >= 2;
}

/* Targets */

struct target {
    GLenum format;
    int samples;
    GLuint framebuffer;
    GLuint renderbuffers[3]; /* the colour, a second colour, and depth with stencil */
};

static void clear(GLint draw_buffer, const GLfloat color[4]) {
    glClearBufferfv(GL_COLOR, draw_buffer, color);
}

static struct target target_create(GLenum format, int samples) {
    static const GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                    GL_DEPTH_STENCIL_ATTACHMENT};
    struct target target = {.format = format, .samples = samples};
    glGenFramebuffers(1, &target.framebuffer);
    glGenRenderbuffers(COUNT_OF(points), target.renderbuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, target.renderbuffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples,
                                         i < 2 ? format : GL_DEPTH24_STENCIL8, WIDTH, HEIGHT);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, points[i], GL_RENDERBUFFER,
                                  target.renderbuffers[i]);
    }
    glDrawBuffers(2, points);
    clear(0, (const GLfloat[]){1, 0, 1, 1});
    clear(1, (const GLfloat[]){0, 1, 0, 1});
    glDrawBuffers(1, points);
    EXPECT_EQUAL(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    return target;
}

static void target_finish(struct target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(COUNT_OF(target->renderbuffers), target->renderbuffers);
}

static struct surface *read_bound(void) {
    struct surface *picture =
        surface_create(WIDTH, HEIGHT, (struct layout){.format = PEL_FORMAT_ABGR8888});
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, picture->pixels.data);
    EXPECT_EQUAL(glGetError(), GL_NO_ERROR);
    return picture;
}

static struct surface *target_read(const struct target *target, GLenum attachment) {
    struct target resolved = target_create(target->format, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glReadBuffer(attachment);
    if (target->samples > 0) {
        glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved.framebuffer);
    }
    struct surface *picture = read_bound();
    target_finish(&resolved);
    return picture;
}

static pel_renderer *renderer_create(struct stage *stage) {
    const pel_renderer_options options = {sizeof options, WIDTH, HEIGHT, .scale = 1};
    pel_renderer *renderer = NULL;
    spy = (struct spy){.faults = {.hardware = true,
                                  .version = modern ? NULL : "OpenGL ES 3.0",
                                  .extensions = modern ? NULL : ""}};
    OK(pel_gles_renderer_create(stage->scene, &options, &spy_loader, &renderer));
    OK(pel_renderer_set_sampling(renderer, PEL_SAMPLING_FIXED, 1));
    return renderer;
}

/* Without its caches, a frame uploads, blurs and draws. */
static void draw_afresh(pel_renderer *renderer, GLuint framebuffer) {
    pel_frame *frame = NULL;
    OK(pel_renderer_trim(renderer));
    OK(pel_frame_begin(renderer, 0, 0, &frame));
    pel_status status = pel_gles_frame_draw(frame, framebuffer, false);
    pel_frame_end(frame, status == PEL_OK);
    EXPECT_THAT(status == PEL_OK, "%s", pel_gles_renderer_error(renderer));
    EXPECT_EQUAL(glGetError(), GL_NO_ERROR);
}

/* The host. Each habit sets one table of the specification's, or with `on` false undoes that. */

enum {
    UNITS = 12
};

static struct {
    GLuint buffers[2], textures[UNITS], sampler, vertex_array, program, queries[3];
} host;

static void set(GLenum name, bool on) {
    (on ? glEnable : glDisable)(name);
}

static void vertices(bool on) {
    glBindVertexArray(host.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, on ? host.buffers[0] : 0);
    glEnableVertexAttribArray(0);
    glVertexAttribDivisor(0, 1);
    glBindVertexArray(on ? host.vertex_array : 0);
    set(GL_PRIMITIVE_RESTART_FIXED_INDEX, on);
}

static void transformation(bool on) {
    glViewport(3, 5, on ? 7 : WIDTH, 9);
    glDepthRangef(on, !on);
    if (has_extension("GL_EXT_clip_control")) {
        ((PFNGLCLIPCONTROLEXTPROC)eglGetProcAddress("glClipControlEXT"))(
            on ? GL_UPPER_LEFT_EXT : GL_LOWER_LEFT_EXT,
            on ? GL_ZERO_TO_ONE_EXT : GL_NEGATIVE_ONE_TO_ONE_EXT);
    }
    for (GLenum i = 0; i < 8 && has_extension("GL_EXT_clip_cull_distance"); i++) {
        set(GL_CLIP_DISTANCE0_EXT + i, on);
    }
}

static void rasterization(bool on) {
    set(GL_CULL_FACE, on);
    set(GL_RASTERIZER_DISCARD, on);
    set(GL_POLYGON_OFFSET_FILL, on);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(on ? GL_CW : GL_CCW);
    glPolygonOffset(1e6F, 1e6F);
}

static void multisampling(bool on) {
    set(GL_SAMPLE_ALPHA_TO_COVERAGE, on);
    set(GL_SAMPLE_COVERAGE, on);
    glSampleCoverage(0.25F, GL_FALSE);
    if (has_3_2()) {
        set(GL_SAMPLE_MASK, on);
        set(GL_SAMPLE_SHADING, on);
        glSampleMaski(0, 1);
        glMinSampleShading(1);
    }
}

static void textures(bool on) {
    glSamplerParameteri(host.sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glSamplerParameteri(host.sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, on ? host.textures[unit] : 0);
        glBindSampler(unit, on ? host.sampler : 0);
    }
    glActiveTexture(on ? GL_TEXTURE5 : GL_TEXTURE0);
}

static void fragment_tests(bool on) {
    set(GL_SCISSOR_TEST, on);
    set(GL_STENCIL_TEST, on);
    set(GL_DEPTH_TEST, on);
    set(GL_DITHER, !on);
    glScissor(1, 1, 2, 2);
    glStencilFunc(GL_NEVER, 1, 1);
    glDepthFunc(GL_NEVER);
}

static void blending(bool on) {
    set(GL_BLEND, on);
    glBlendEquationSeparate(GL_FUNC_REVERSE_SUBTRACT, GL_MIN);
    glBlendFuncSeparate(GL_DST_COLOR, GL_CONSTANT_COLOR, GL_SRC_ALPHA, GL_DST_ALPHA);
    glBlendColor(0.1F, 0.2F, 0.3F, 0.4F);
    glColorMask(!on, GL_TRUE, !on, !on);
    if (on && has_3_2()) {
        glDisablei(GL_BLEND, 1);
        glBlendFunci(1, GL_ONE, GL_ZERO);
        glBlendEquationi(1, GL_MAX);
        glColorMaski(1, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
}

static void advanced_blending(bool on) {
    if (has_3_2()) {
        glBlendEquationi(0, on ? GL_DIFFERENCE : GL_FUNC_ADD);
    }
}

static void srgb_writes(bool on) {
    if (has_extension("GL_EXT_sRGB_write_control")) {
        set(GL_FRAMEBUFFER_SRGB_EXT, !on);
    }
}

static void two_draw_buffers(bool on) {
    glDrawBuffers(on ? 2 : 1, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
}

static void another_draw_buffer(bool on) {
    glDrawBuffers(on ? 2 : 1,
                  (const GLenum[]){on ? GL_NONE : GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glReadBuffer(on ? GL_NONE : GL_COLOR_ATTACHMENT0);
}

static void pixel_storage(bool on) {
    static const GLenum counts[] = {
        GL_UNPACK_ROW_LENGTH,  GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT,
        GL_UNPACK_SKIP_IMAGES, GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_ROWS,     GL_PACK_SKIP_PIXELS};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        glPixelStorei(counts[i], on ? 3 + (int)i : 0);
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, on ? 8 : 4);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, on ? host.buffers[0] : 0);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, on ? host.buffers[0] : 0);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, on ? host.buffers[0] : 0);
}

static void transform_feedback(bool on) {
    if (on) {
        glUseProgram(host.program);
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, host.buffers[1]);
        glBeginTransformFeedback(GL_POINTS);
    } else {
        glEndTransformFeedback();
        glUseProgram(0);
    }
}

static void queries(bool on) {
    static const GLenum targets[] = {GL_ANY_SAMPLES_PASSED,
                                     GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, GL_TIME_ELAPSED_EXT};
    for (size_t i = 0; i < 2U + has_extension("GL_EXT_disjoint_timer_query"); i++) {
        GLint open = 0;
        glGetQueryiv(targets[i], GL_CURRENT_QUERY, &open);
        EXPECT_EQUAL(open, on ? 0 : host.queries[i]);
        if (on) {
            glBeginQuery(targets[i], host.queries[i]);
        } else {
            glEndQuery(targets[i]);
        }
    }
}

static void (*const habits[])(bool on) = {vertices,
                                          transformation,
                                          rasterization,
                                          multisampling,
                                          textures,
                                          fragment_tests,
                                          blending,
                                          srgb_writes,
                                          advanced_blending,
                                          two_draw_buffers,
                                          another_draw_buffer,
                                          pixel_storage,
                                          transform_feedback,
                                          queries};

static void host_init(void) {
    static const char *const texts[] = {"#version 300 es\nvoid main() { gl_Position = vec4(0); }",
                                        "#version 300 es\nvoid main() {}"};
    static const char *const captured = "gl_Position";
    glGenBuffers(COUNT_OF(host.buffers), host.buffers);
    for (size_t i = 0; i < COUNT_OF(host.buffers); i++) {
        glBindBuffer(GL_COPY_WRITE_BUFFER, host.buffers[i]);
        glBufferData(GL_COPY_WRITE_BUFFER, 64, NULL, GL_STREAM_DRAW);
    }
    glGenTextures(UNITS, host.textures);
    glGenSamplers(1, &host.sampler);
    glGenVertexArrays(1, &host.vertex_array);
    glGenQueries(COUNT_OF(host.queries), host.queries);
    host.program = glCreateProgram();
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &texts[i], NULL);
        glCompileShader(shader);
        glAttachShader(host.program, shader);
        glDeleteShader(shader);
    }
    glTransformFeedbackVaryings(host.program, 1, &captured, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(host.program);
}

/* What the host can see of its state. A name that the context lacks keeps its zeros. */

/* clang-format off */
static const GLenum watched[] = {
    GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING, GL_PRIMITIVE_RESTART_FIXED_INDEX,
    GL_VIEWPORT, GL_DEPTH_RANGE, GL_CLIP_ORIGIN_EXT, GL_CLIP_DEPTH_MODE_EXT,
    GL_CLIP_DISTANCE0_EXT, GL_CLIP_DISTANCE7_EXT,
    GL_RASTERIZER_DISCARD, GL_CULL_FACE, GL_CULL_FACE_MODE, GL_FRONT_FACE, GL_POLYGON_OFFSET_FILL,
    GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SAMPLE_SHADING,
    GL_ACTIVE_TEXTURE,
    GL_SCISSOR_TEST, GL_SCISSOR_BOX, GL_STENCIL_TEST, GL_DEPTH_TEST, GL_DITHER,
    GL_FRAMEBUFFER_SRGB_EXT, GL_BLEND_COLOR,
    GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_RENDERBUFFER_BINDING,
    GL_DRAW_BUFFER0, GL_DRAW_BUFFER1, GL_READ_BUFFER,
    GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
    GL_PIXEL_UNPACK_BUFFER_BINDING, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PIXEL_PACK_BUFFER_BINDING, GL_UNIFORM_BUFFER_BINDING,
    GL_CURRENT_PROGRAM, GL_TRANSFORM_FEEDBACK_ACTIVE, GL_TRANSFORM_FEEDBACK_PAUSED,
};
static const GLenum watched_by_draw_buffer[] = {
    GL_BLEND, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA,
    GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA, GL_COLOR_WRITEMASK,
};
/* clang-format on */

struct snapshot {
    size_t count;
    struct reading {
        GLenum name;
        GLint values[4];
    } readings[COUNT_OF(watched) + 2 * (COUNT_OF(watched_by_draw_buffer) + UNITS)];
};

static GLint *next_reading(struct snapshot *snapshot, GLenum name) {
    snapshot->readings[snapshot->count].name = name;
    return snapshot->readings[snapshot->count++].values;
}

static struct snapshot take_snapshot(void) {
    struct snapshot snapshot = {0};
    for (size_t i = 0; i < COUNT_OF(watched); i++) {
        glGetIntegerv(watched[i], next_reading(&snapshot, watched[i]));
    }
    for (size_t i = 0; i < COUNT_OF(watched_by_draw_buffer); i++) {
        const GLenum name = watched_by_draw_buffer[i];
        glGetIntegerv(name, next_reading(&snapshot, name));
        glGetIntegeri_v(name, 1, next_reading(&snapshot, name));
    }
    const GLenum active = integer(GL_ACTIVE_TEXTURE);
    for (GLenum unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, next_reading(&snapshot, GL_TEXTURE_BINDING_2D));
        glGetIntegerv(GL_SAMPLER_BINDING, next_reading(&snapshot, GL_SAMPLER_BINDING));
    }
    glActiveTexture(active);
    glGetError();
    return snapshot;
}

static void expect_state(const struct snapshot *before) {
    const struct snapshot now = take_snapshot();
    for (size_t i = 0; i < now.count; i++) {
        EXPECT_THAT(memcmp(&now.readings[i], &before->readings[i], sizeof now.readings[i]) == 0,
                    "state 0x%x has changed", now.readings[i].name);
    }
}

/* The tests */

/* Bit i of `chosen` stands for habit i. The caller destroys the picture. */
static struct surface *draw_with_habits(pel_renderer *renderer, struct target kind,
                                        unsigned chosen) {
    struct target target = target_create(kind.format, kind.samples);
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        if (chosen >> i & 1) {
            habits[i](true);
        }
    }
    EXPECT_EQUAL(glGetError(), GL_NO_ERROR);
    const struct snapshot before = take_snapshot();
    glEnable(GL_TEXTURE_2D); /* an error, left pending */
    draw_afresh(renderer, target.framebuffer);
    expect_state(&before);
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        if (chosen >> i & 1) {
            habits[i](false);
        }
    }
    struct surface *second = target_read(&target, GL_COLOR_ATTACHMENT1);
    EXPECT_EQUAL(surface_get(second, WIDTH / 2, HEIGHT / 2), 0xff00ff00);
    surface_destroy(second);
    struct surface *picture = target_read(&target, GL_COLOR_ATTACHMENT0);
    target_finish(&target);
    return picture;
}

static void try_habits(struct stage *stage) {
    static const struct target kinds[] = {{.format = GL_RGBA8},
                                          {.format = GL_RGBA8, .samples = 4},
                                          {.format = GL_SRGB8_ALPHA8},
                                          {.format = GL_RGB565}};
    blending(false);
    add_sampler(stage);
    pel_renderer *renderer = renderer_create(stage);
    for (int bracketed = 1; bracketed >= 0; bracketed--) {
        const struct surface *plain = keep(stage, draw_with_habits(renderer, kinds[0], 0));
        expect_psnr(plain, keep(stage, draw_on_cpu(stage->scene, (pel_renderer_options){0})),
                    surface_box(plain), 45);
        for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
            check_context("bracketed %d, target %zu", bracketed, kind);
            const struct surface *wanted = keep(stage, draw_with_habits(renderer, kinds[kind], 0));
            expect_near(wanted, plain, kinds[kind].format == GL_RGB565 ? 20 : 1);
            for (size_t i = 0; i <= COUNT_OF(habits); i++) {
                check_context("bracketed %d, target %zu, habit %zu", bracketed, kind, i);
                const unsigned chosen = i < COUNT_OF(habits) ? 1U << i : ~0U;
                struct surface *picture = draw_with_habits(renderer, kinds[kind], chosen);
                expect_near(picture, wanted, 0);
                surface_destroy(picture);
            }
        }
        /* Without brackets, items are blended in the target itself. */
        remove_nodes(stage);
        add_wallpaper(stage);
        add_rect(stage, (pel_rect){10, 10, 120, 90}, (pel_color){1, 1, 1, 0.5F});
        add_glass(stage, (pel_rect){50, 60, 130, 52}, PEL_PRESET_REGULAR);
    }
    pel_renderer_destroy(renderer);
}

static void no_state_reaches_a_frame_or_is_changed_by_it(struct stage *stage) {
    modern = true;
    try_habits(stage);
}

static void nor_on_a_context_without_extensions(struct stage *stage) {
    modern = false;
    try_habits(stage);
}

static void a_mean_is_read_back_under_any_state(struct stage *stage) {
    const struct target kind = {.format = GL_RGBA8};
    const struct surface *pictures[2];
    add_wallpaper(stage);
    add_glass(stage, (pel_rect){50, 60, 130, 52}, PEL_PRESET_CLEAR);
    for (int i = 0; i < 2; i++) {
        pel_renderer *renderer = renderer_create(stage);
        OK(pel_renderer_set_sampling(renderer, PEL_SAMPLING_ADAPTIVE, 0));
        keep(stage, draw_with_habits(renderer, kind, 0));
        OK(pel_renderer_pin_rung(renderer, PEL_RUNG_EFFECTS));
        pictures[i] = keep(stage, draw_with_habits(renderer, kind, i == 0 ? 0 : ~0U));
        pel_renderer_destroy(renderer);
    }
    expect_near(pictures[1], pictures[0], 0);
}

static void warming_changes_no_state(struct stage *stage) {
    modern = true;
    pel_renderer *renderer = renderer_create(stage);
    transform_feedback(true);
    const struct snapshot before = take_snapshot();
    OK(pel_gles_renderer_warm(renderer));
    expect_state(&before);
    transform_feedback(false);
    pel_renderer_destroy(renderer);
}

static void an_srgb_framebuffer_gets_every_level(struct stage *stage) {
    struct surface *ramp = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        surface_set(ramp, i % WIDTH, i / WIDTH, 0xff000000 | (uint32_t)i % 256 * 0x010101);
    }
    add_image(stage, (pel_rect){0, 0, WIDTH, HEIGHT}, ramp);
    for (int i = 0; i < 2; i++) {
        modern = i;
        pel_renderer *renderer = renderer_create(stage);
        const struct target kind = {.format = GL_SRGB8_ALPHA8};
        /* llvmpipe's own encoder is a level off in places. */
        expect_near(keep(stage, draw_with_habits(renderer, kind, 0)), ramp, modern ? 0 : 1);
        pel_renderer_destroy(renderer);
    }
}

static void an_srgb_texture_is_shown_as_it_is_stored(struct stage *stage) {
    static const uint32_t grey = 0xff808080;
    modern = true;
    pel_gles_texture texture = {sizeof texture, .width = 1, .height = 1};
    glGenTextures(1, &texture.name);
    glBindTexture(GL_TEXTURE_2D, texture.name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &grey);
    add_wallpaper(stage);
    OK(pel_gles_image_attach(stage->image, &texture, NULL, 0));
    const struct surface *picture =
        keep(stage, draw_on_gles(stage->scene, (pel_renderer_options){0}));
    if (has_extension("GL_EXT_texture_sRGB_decode")) {
        EXPECT_EQUAL(surface_get(picture, 9, 9), grey);
    }
    glDeleteTextures(1, &texture.name);
}

static void a_window_that_draws_nowhere_is_drawn_into(struct stage *stage) {
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglGetCurrentContext();
    EGLint wanted[] = {EGL_CONFIG_ID, 0, EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    EXPECT(eglQueryContext(display, context, EGL_CONFIG_ID, &wanted[1]) &&
           eglChooseConfig(display, wanted, &config, 1, &count));
    EGLSurface window = eglCreatePbufferSurface(
        display, config, (const EGLint[]){EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT, EGL_NONE});
    EXPECT(window != EGL_NO_SURFACE && eglMakeCurrent(display, window, window, context));
    modern = true;
    add_rect(stage, (pel_rect){0, 0, WIDTH, HEIGHT}, RED);
    pel_renderer *renderer = renderer_create(stage);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDrawBuffers(1, (const GLenum[]){GL_NONE});
    draw_afresh(renderer, 0);
    EXPECT_EQUAL(integer(GL_DRAW_BUFFER0), GL_NONE);
    glReadBuffer(GL_BACK);
    EXPECT_EQUAL(surface_get(keep(stage, read_bound()), 9, 9), 0xffff0000);
    pel_renderer_destroy(renderer);
    EXPECT(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) &&
           eglDestroySurface(display, window));
}

int main(void) {
    static const struct test tests[] = {
        TEST(no_state_reaches_a_frame_or_is_changed_by_it),
        TEST(nor_on_a_context_without_extensions),
        TEST(a_mean_is_read_back_under_any_state),
        TEST(warming_changes_no_state),
        TEST(an_srgb_framebuffer_gets_every_level),
        TEST(an_srgb_texture_is_shown_as_it_is_stored),
        TEST(a_window_that_draws_nowhere_is_drawn_into),
    };
    if (!device_open()) {
        return EXIT_SKIPPED;
    }
    host_init();
    int status = stage_run(tests, COUNT_OF(tests));
    device_close();
    return status;
}
