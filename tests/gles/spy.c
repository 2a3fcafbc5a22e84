#include "spy.h"

#include "gl/offscreen.h"
#include "support/check.h"

#include <GLES2/gl2ext.h>
#include <string.h>

enum {
    MAX_TEXTURE_NAMES = 1 << 16
};

struct spy spy;
static GLenum forged_error;
static int64_t bytes_of_texture[MAX_TEXTURE_NAMES];

#define SPY_ON_NAMES(Kind)                                                                         \
    static void make_##Kind(GLsizei count, GLuint *names) {                                        \
        spy.created += count;                                                                      \
        spy.alive += count;                                                                        \
        glGen##Kind(count, names);                                                                 \
    }                                                                                              \
    static void drop_##Kind(GLsizei count, const GLuint *names) {                                  \
        for (GLsizei i = 0; i < count; i++) {                                                      \
            spy.alive -= names[i] != 0;                                                            \
        }                                                                                          \
        glDelete##Kind(count, names);                                                              \
    }

SPY_ON_NAMES(Buffers)
SPY_ON_NAMES(Framebuffers)
SPY_ON_NAMES(Queries)
SPY_ON_NAMES(Renderbuffers)
SPY_ON_NAMES(Samplers)
SPY_ON_NAMES(Textures)
SPY_ON_NAMES(VertexArrays)

static GLuint create_program(void) {
    spy.created++;
    spy.alive++;
    return glCreateProgram();
}

static void delete_program(GLuint name) {
    spy.alive -= name != 0;
    glDeleteProgram(name);
}

static GLuint create_shader(GLenum type) {
    spy.created++;
    spy.alive++;
    return glCreateShader(type);
}

static void delete_shader(GLuint name) {
    spy.alive -= name != 0;
    glDeleteShader(name);
}

static void count_texture(GLuint name, int64_t bytes) {
    EXPECT(name < MAX_TEXTURE_NAMES);
    spy.texture_bytes += bytes - bytes_of_texture[name];
    bytes_of_texture[name] = bytes;
}

static void delete_textures(GLsizei count, const GLuint *names) {
    for (GLsizei i = 0; i < count; i++) {
        count_texture(names[i], 0);
    }
    drop_Textures(count, names);
}

static int texel_bytes(GLenum format) {
    switch (format) {
    case GL_R8:
        return 1;
    case GL_R16F:
    case GL_RG8:
    case GL_RGB565:
        return 2;
    case GL_RG32F:
    case GL_RGBA16F:
        return 8;
    case GL_RGBA32F:
        return 16;
    default:
        return 4;
    }
}

static bool admit_storage(GLenum format, GLsizei width, GLsizei height) {
    int longest = spy.faults.max_texture_size;
    bool too_large = longest && (width > longest || height > longest);
    if (too_large || spy.faults.out_of_memory) {
        forged_error = too_large ? GL_INVALID_VALUE : GL_OUT_OF_MEMORY;
        return false;
    }
    GLint name = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &name);
    count_texture(name, (int64_t)width * height * texel_bytes(format));
    spy.created++;
    return true;
}

static void tex_storage(GLenum target, GLsizei levels, GLenum format, GLsizei width,
                        GLsizei height) {
    if (admit_storage(format, width, height)) {
        glTexStorage2D(target, levels, format, width, height);
    }
}

static void tex_image(GLenum target, GLint level, GLint inner_format, GLsizei width, GLsizei height,
                      GLint border, GLenum format, GLenum type, const void *pixels) {
    if (admit_storage(inner_format, width, height)) {
        spy.uploaded_px += pixels ? (int64_t)width * height : 0;
        glTexImage2D(target, level, inner_format, width, height, border, format, type, pixels);
    }
}

static void tex_sub_image(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                          GLsizei height, GLenum format, GLenum type, const void *pixels) {
    spy.uploaded_px += (int64_t)width * height;
    glTexSubImage2D(target, level, x, y, width, height, format, type, pixels);
}

static void read_pixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                        void *pixels) {
    spy.stalls++;
    glReadPixels(x, y, width, height, format, type, pixels);
}

static void finish(void) {
    spy.stalls++;
    glFinish();
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count) {
    spy.draws++;
    glDrawArrays(mode, first, count);
}

static void shader_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                          const GLint *lengths) {
    const GLchar *nonsense = "#version 300 es\nvoid main() { undeclared_name = 1; }\n";
    if (spy.faults.bad_shaders) {
        glShaderSource(shader, 1, &nonsense, NULL);
    } else {
        glShaderSource(shader, count, texts, lengths);
    }
}

static const GLubyte *get_string(GLenum name) {
    const char *forged = name == GL_VERSION ? spy.faults.version : NULL;
    if (spy.faults.extensions && name == GL_EXTENSIONS) {
        forged = spy.faults.extensions;
    } else if ((spy.faults.hardware || spy.faults.forged_timers) && name == GL_RENDERER) {
        forged = "a GPU";
    } else if (spy.faults.forged_timers && name == GL_EXTENSIONS) {
        forged = "GL_EXT_disjoint_timer_query";
    }
    return forged ? (const GLubyte *)forged : glGetString(name);
}

static void get_integer(GLenum name, GLint *value) {
    if (name == GL_MAX_TEXTURE_SIZE && spy.faults.max_texture_size) {
        *value = spy.faults.max_texture_size;
    } else if (name == GL_GPU_DISJOINT_EXT && spy.faults.forged_timers) {
        *value = spy.faults.disjoint;
    } else {
        glGetIntegerv(name, value);
    }
}

/* A lost context goes on saying so, which must not hang a loop that drains errors. */
static GLenum get_error(void) {
    GLenum error = spy.faults.lost ? GL_CONTEXT_LOST_KHR : forged_error;
    forged_error = GL_NO_ERROR;
    return error != GL_NO_ERROR ? error : glGetError();
}

static void get_query(GLuint query, GLenum name, GLuint *value) {
    if (spy.faults.forged_timers) {
        *value = name == GL_QUERY_RESULT_AVAILABLE ? GL_TRUE : spy.faults.timer_ns;
    } else {
        glGetQueryObjectuiv(query, name, value);
    }
}

/* A driver without the extension would refuse these. */
static void begin_query(GLenum target, GLuint query) {
    if (!spy.faults.forged_timers) {
        glBeginQuery(target, query);
    }
}

static void get_open_query(GLenum target, GLenum name, GLint *value) {
    if (spy.faults.forged_timers) {
        *value = 0;
    } else {
        glGetQueryiv(target, name, value);
    }
}

static void end_query(GLenum target) {
    if (!spy.faults.forged_timers) {
        glEndQuery(target);
    }
}

#define WRAP(name, function) {name, (pel_gles_function)(function)}
#define WRAP_NAMES(Kind) WRAP("glGen" #Kind, make_##Kind), WRAP("glDelete" #Kind, drop_##Kind)

static const struct {
    const char *name;
    pel_gles_function function;
} wrappers[] = {
    WRAP_NAMES(Buffers),
    WRAP_NAMES(Framebuffers),
    WRAP_NAMES(Queries),
    WRAP_NAMES(Renderbuffers),
    WRAP_NAMES(Samplers),
    WRAP_NAMES(VertexArrays),
    WRAP("glBeginQuery", begin_query),
    WRAP("glCreateProgram", create_program),
    WRAP("glCreateShader", create_shader),
    WRAP("glDeleteProgram", delete_program),
    WRAP("glDeleteShader", delete_shader),
    WRAP("glDeleteTextures", delete_textures),
    WRAP("glDrawArrays", draw_arrays),
    WRAP("glEndQuery", end_query),
    WRAP("glFinish", finish),
    WRAP("glGenTextures", make_Textures),
    WRAP("glGetError", get_error),
    WRAP("glGetIntegerv", get_integer),
    WRAP("glGetQueryObjectuiv", get_query),
    WRAP("glGetQueryiv", get_open_query),
    WRAP("glGetString", get_string),
    WRAP("glReadPixels", read_pixels),
    WRAP("glShaderSource", shader_source),
    WRAP("glTexImage2D", tex_image),
    WRAP("glTexStorage2D", tex_storage),
    WRAP("glTexSubImage2D", tex_sub_image),
};

static pel_gles_function load(void *data, const char *name) {
    if (spy.faults.missing_function && strcmp(name, spy.faults.missing_function) == 0) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(wrappers); i++) {
        if (strcmp(name, wrappers[i].name) == 0) {
            return wrappers[i].function;
        }
    }
    return gl_loader.load(data, name);
}

const pel_gles_options spy_loader = {.struct_size = sizeof spy_loader, .load = load};
