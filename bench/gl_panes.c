#include "gl_panes.h"

#include <math.h>
#include <stdlib.h>

#include "pane_parts.h"

enum {
    REDUCTION = 8,
    MARGIN = 3 * REDUCTION,
    TAP_PAIRS = 2 /* to either side; linear filtering reads a pair at once */
};

enum pass {
    PASS_COPY,
    PASS_REDUCE,
    PASS_BLUR,
    PASS_GLASS,
    PASS_COUNT
};

struct layer {
    struct model_pane pane;
    pel_box reads; /* of the screen, on the layer's grid */
    pel_box flat;  /* of the screen; it is a plain copy of the layer */
    GLuint textures[2], framebuffers[2];
};

struct gl_panes {
    int width, height, count;
    GLuint programs[PASS_COUNT];
    GLint windows[PASS_COUNT], blur_step, pane_shape, texel_size, pane_centre, blur_tint;
    pel_box *surroundings;
    struct layer layers[];
};

/* `place` runs over a window of the texture as the pixel runs over the viewport. */
static const char vertex_text[] = "uniform vec4 window;\n"
                                  "out vec2 place;\n"
                                  "void main() {\n"
                                  "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                                  "    place = mix(window.xy, window.zw, corner);\n"
                                  "    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);\n"
                                  "}\n";

static const char fragment_head[] = "precision highp float;\n"
                                    "uniform sampler2D source;\n"
                                    "in vec2 place;\n"
                                    "out vec4 color;\n";

static const char *const fragment_texts[PASS_COUNT] = {
    [PASS_COPY] = "void main() { color = texture(source, place); }\n",
    [PASS_REDUCE] = "uniform vec2 texel;\n"
                    "void main() {\n"
                    "    color = vec4(0.0);\n"
                    "    for (int i = 0; i < 16; i++) {\n"
                    "        vec2 away = vec2(2 * (i % 4) - 3, 2 * (i / 4) - 3);\n"
                    "        color += texture(source, place + away * texel) / 16.0;\n"
                    "    }\n"
                    "}\n",
    [PASS_BLUR] = "uniform vec2 stride, taps[2];\n"
                  "uniform float middle;\n"
                  "uniform vec4 tint;\n"
                  "void main() {\n"
                  "    color = middle * texture(source, place);\n"
                  "    for (int i = 0; i < 2; i++) {\n"
                  "        vec2 away = taps[i].x * stride;\n"
                  "        color += taps[i].y * (texture(source, place - away) +\n"
                  "                              texture(source, place + away));\n"
                  "    }\n"
                  "    color.rgb = mix(color.rgb, tint.rgb, tint.a);\n"
                  "}\n",
    [PASS_GLASS] =
        "uniform vec2 centre, texel;\n"
        "uniform vec3 shape, bend;\n"
        "uniform vec4 rim;\n"
        "void main() {\n"
        "    vec2 from_centre = gl_FragCoord.xy - centre;\n"
        "    vec2 beyond = abs(from_centre) - shape.xy + shape.z;\n"
        "    vec2 outward = max(beyond, 0.0);\n"
        "    float reach = max(length(outward), 1e-6);\n"
        "    float depth = shape.z - reach - min(max(beyond.x, beyond.y), 0.0);\n"
        "    vec2 normal = sign(from_centre) * outward / reach;\n"
        "    float share = clamp(depth / bend.x, 0.0, 1.0), rest = 1.0 - share * share;\n"
        "    float amount = exp(-share / 0.225) * rest * rest, fringe = bend.z * amount;\n"
        "    vec2 shift = -bend.y * amount * normal * texel;\n"
        "    vec3 seen = vec3(texture(source, place + shift * (1.0 - fringe)).r,\n"
        "                     texture(source, place + shift).g,\n"
        "                     texture(source, place + shift * (1.0 + fringe)).b);\n"
        "    float edge = 1.0 - smoothstep(0.0, rim.x, depth), square = normal.y * normal.y;\n"
        "    float glint = square * square * (normal.y < 0.0 ? 1.0 : rim.w);\n"
        "    seen *= 1.0 - rim.z * edge * (1.0 - abs(normal.y));\n"
        "    color = vec4(min(seen + rim.y * glint * edge, 1.0), 1.0) *\n"
        "            clamp(0.5 + depth, 0.0, 1.0);\n"
        "}\n",
};

static void attach(GLuint program, GLenum type, const char *head, const char *text) {
    const char *const texts[] = {"#version 300 es\n", head, text};
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, COUNT_OF(texts), texts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint link_program(enum pass pass) {
    GLuint program = glCreateProgram();
    GLint linked = GL_FALSE;
    attach(program, GL_VERTEX_SHADER, "", vertex_text);
    attach(program, GL_FRAGMENT_SHADER, fragment_head, fragment_texts[pass]);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    MUST(linked ? PEL_OK : PEL_ERROR_DEVICE);
    return program;
}

/* The box that reduces and the stretch back each add some variance of their own. */
static void set_gaussian(GLuint program, double sigma) {
    const double square = REDUCTION * REDUCTION;
    const double variance = (sigma * sigma - (square - 1) / 12 - square / 6) / square;
    double weights[2 * TAP_PAIRS + 1], sum = -1;
    for (int i = 0; i <= 2 * TAP_PAIRS; i++) {
        weights[i] = exp(-i * i / (2 * variance));
        sum += 2 * weights[i];
    }
    GLfloat taps[TAP_PAIRS][2];
    for (int i = 0; i < TAP_PAIRS; i++) {
        double pair = weights[2 * i + 1] + weights[2 * i + 2];
        taps[i][0] = (GLfloat)(2 * i + 1 + weights[2 * i + 2] / pair);
        taps[i][1] = (GLfloat)(pair / sum);
    }
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, "middle"), (GLfloat)(1 / sum));
    glUniform2fv(glGetUniformLocation(program, "taps"), TAP_PAIRS, taps[0]);
}

static void set_material(GLuint program, const struct model_pane *pane) {
    const float *style = pane->style;
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "bend"), style[PEL_STYLE_BAND],
                style[PEL_STYLE_DEPTH], style[PEL_STYLE_DISPERSION]);
    glUniform4f(glGetUniformLocation(program, "rim"), 2 * style[PEL_STYLE_BEVEL],
                style[PEL_STYLE_SPECULAR], style[PEL_STYLE_CONTOUR],
                style[PEL_STYLE_COUNTER_LIGHT]);
}

static void layer_init(struct layer *layer, const struct model_pane *pane) {
    const pel_box box = pane->box;
    const int left = box.x0 - MARGIN, top = box.y0 - MARGIN;
    const int width = (box.x1 + MARGIN - left + REDUCTION - 1) / REDUCTION;
    const int height = (box.y1 + MARGIN - top + REDUCTION - 1) / REDUCTION;
    *layer = (struct layer){
        *pane, .reads = {left, top, left + width * REDUCTION, top + height * REDUCTION},
        .flat = pane_flat_box(pane)};
    glGenFramebuffers(2, layer->framebuffers);
    for (int i = 0; i < 2; i++) {
        layer->textures[i] = gl_texture_create(width, height);
        glBindFramebuffer(GL_FRAMEBUFFER, layer->framebuffers[i]);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               layer->textures[i], 0);
    }
}

struct gl_panes *gl_panes_create(const struct model_pane *panes, int count, int width, int height) {
    struct gl_panes *made = must_allocate(sizeof *made + count * sizeof made->layers[0]);
    *made = (struct gl_panes){.width = width,
                              .height = height,
                              .count = count,
                              .surroundings = panes_surroundings(panes, count, width, height)};
    for (enum pass pass = PASS_COPY; pass < PASS_COUNT; pass++) {
        made->programs[pass] = link_program(pass);
        made->windows[pass] = glGetUniformLocation(made->programs[pass], "window");
    }
    made->blur_step = glGetUniformLocation(made->programs[PASS_BLUR], "stride");
    made->blur_tint = glGetUniformLocation(made->programs[PASS_BLUR], "tint");
    made->pane_shape = glGetUniformLocation(made->programs[PASS_GLASS], "shape");
    made->pane_centre = glGetUniformLocation(made->programs[PASS_GLASS], "centre");
    made->texel_size = glGetUniformLocation(made->programs[PASS_GLASS], "texel");
    glUseProgram(made->programs[PASS_REDUCE]);
    glUniform2f(glGetUniformLocation(made->programs[PASS_REDUCE], "texel"), 1.0F / width,
                1.0F / height);
    if (count > 0) {
        set_gaussian(made->programs[PASS_BLUR], panes->style[PEL_STYLE_BLUR]);
        set_material(made->programs[PASS_GLASS], panes);
    }
    for (int i = 0; i < count; i++) {
        layer_init(&made->layers[i], &panes[i]);
    }
    return made;
}

void gl_panes_destroy(struct gl_panes *panes) {
    for (enum pass pass = PASS_COPY; pass < PASS_COUNT; pass++) {
        glDeleteProgram(panes->programs[pass]);
    }
    for (int i = 0; i < panes->count; i++) {
        glDeleteFramebuffers(2, panes->layers[i].framebuffers);
        glDeleteTextures(2, panes->layers[i].textures);
    }
    free(panes->surroundings);
    free(panes);
}

/* Readies a pass that reads `part` of a texture, which holds the box `whole`. */
static void prepare(const struct gl_panes *panes, enum pass pass, GLuint texture, pel_box whole,
                    pel_box part) {
    const float width = whole.x1 - whole.x0, height = whole.y1 - whole.y0;
    glUseProgram(panes->programs[pass]);
    glBindTexture(GL_TEXTURE_2D, texture);
    glUniform4f(panes->windows[pass], (part.x0 - whole.x0) / width, (part.y0 - whole.y0) / height,
                (part.x1 - whole.x0) / width, (part.y1 - whole.y0) / height);
}

static void cover(GLuint framebuffer, pel_box box) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/* The last pass also tints, while the picture is small. */
static void blur_layer(const struct gl_panes *panes, const struct layer *layer, GLuint source) {
    const pel_box reads = layer->reads;
    const pel_color tint = layer->pane.tint;
    const pel_box small = {0, 0, (reads.x1 - reads.x0) / REDUCTION,
                           (reads.y1 - reads.y0) / REDUCTION};
    prepare(panes, PASS_REDUCE, source, (pel_box){0, 0, panes->width, panes->height}, reads);
    cover(layer->framebuffers[0], small);
    for (int down = 0; down < 2; down++) {
        prepare(panes, PASS_BLUR, layer->textures[down], small, small);
        glUniform2f(panes->blur_step, down ? 0 : 1.0F / small.x1, down ? 1.0F / small.y1 : 0);
        glUniform4f(panes->blur_tint, tint.r, tint.g, tint.b, down ? tint.a : 0);
        cover(layer->framebuffers[!down], small);
    }
}

/* Only the band around the flat middle needs the glass shader. */
static void draw_band(const struct gl_panes *panes, const struct layer *layer, GLuint framebuffer) {
    const pel_box box = layer->pane.box, reads = layer->reads;
    const pel_box flat =
        layer->flat.x0 < layer->flat.x1 ? layer->flat : (pel_box){box.x0, box.y0, box.x0, box.y0};
    const pel_box sides[] = {{box.x0, box.y0, box.x1, flat.y0},
                             {box.x0, flat.y0, flat.x0, flat.y1},
                             {flat.x1, flat.y0, box.x1, flat.y1},
                             {box.x0, flat.y1, box.x1, box.y1}};
    glUseProgram(panes->programs[PASS_GLASS]);
    glUniform2f(panes->pane_centre, (box.x0 + box.x1) / 2.0F, (box.y0 + box.y1) / 2.0F);
    glUniform3f(panes->pane_shape, (box.x1 - box.x0) / 2.0F, (box.y1 - box.y0) / 2.0F,
                (GLfloat)layer->pane.radius);
    glUniform2f(panes->texel_size, 1.0F / (reads.x1 - reads.x0), 1.0F / (reads.y1 - reads.y0));
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        prepare(panes, PASS_GLASS, layer->textures[0], reads, sides[i]);
        cover(framebuffer, sides[i]);
    }
}

/* All layers come first, so that the screen's framebuffer is bound once. */
void gl_panes_draw(const struct gl_panes *panes, GLuint framebuffer, GLuint source) {
    const pel_box screen = {0, 0, panes->width, panes->height};
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    glBindVertexArray(0);
    for (int i = 0; i < panes->count; i++) {
        blur_layer(panes, &panes->layers[i], source);
    }
    for (const pel_box *box = panes->surroundings; box->x0 < box->x1; box++) {
        prepare(panes, PASS_COPY, source, screen, *box);
        cover(framebuffer, *box);
    }
    for (const struct layer *layer = panes->layers; layer < panes->layers + panes->count; layer++) {
        prepare(panes, PASS_COPY, layer->textures[0], layer->reads, layer->flat);
        cover(framebuffer, layer->flat);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (int i = 0; i < panes->count; i++) {
        draw_band(panes, &panes->layers[i], framebuffer);
    }
    glDisable(GL_BLEND);
    glFinish();
}
