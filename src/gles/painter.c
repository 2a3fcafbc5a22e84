#include "gles/painter.h"

/* Programs */

static uint32_t compile(struct device *device, uint32_t type, const char *const *parts, int count) {
    const struct gl *gl = &device->gl;
    uint32_t shader = gl->CreateShader(type);
    int compiled = 0;
    gl->ShaderSource(shader, count, parts, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[DEVICE_TEXT] = "";
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
        pel_device_fail(device, PEL_ERROR_DEVICE, "a shader did not compile: ", log);
    }
    return shader;
}

static uint32_t link_program(struct device *device, features key) {
    const struct gl *gl = &device->gl;
    struct shaders texts;
    pel_shaders_init(&texts, key, min_int(device->cheap_varyings, MOST_CARRIED));
    const uint32_t shaders[2] = {
        compile(device, GL_VERTEX_SHADER, texts.vertex, VERTEX_PARTS),
        compile(device, GL_FRAGMENT_SHADER, texts.fragment, FRAGMENT_PARTS)};
    uint32_t program = gl->CreateProgram();
    for (int i = 0; i < 2; i++) {
        gl->AttachShader(program, shaders[i]);
        gl->DeleteShader(shaders[i]);
    }
    int linked = 0;
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[DEVICE_TEXT] = "";
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
        pel_device_fail(device, PEL_ERROR_DEVICE, "a shader did not link: ", log);
    }
    device->objects_created++;
    return program;
}

static void build_program(struct painter *painter, struct program *program, features key) {
    const struct gl *gl = &painter->device->gl;
    /* A new program's uniforms are all zero, as its copies of them are. */
    *program = (struct program){.key = key, .name = link_program(painter->device, key)};
    if (painter->device->status != PEL_OK) {
        return;
    }
    program->boxes = gl->GetUniformLocation(program->name, "boxes");
    program->values = gl->GetUniformLocation(program->name, "given");
    program->members = gl->GetUniformLocation(program->name, "members");
    gl->UseProgram(program->name);
    painter->current = program;
    for (int unit = 0; unit < TEXTURE_UNITS; unit++) {
        const char name[] = {'t', (char)('0' + unit), '\0'};
        gl->Uniform1i(gl->GetUniformLocation(program->name, name), unit);
    }
}

struct program *pel_painter_program(struct painter *painter, features key) {
    if (painter->device->status != PEL_OK) {
        return NULL;
    }
    struct program *oldest = painter->programs;
    for (int i = 0; i < painter->program_count; i++) {
        struct program *program = &painter->programs[i];
        if (program->key == key) {
            return program;
        }
        oldest = program->used < oldest->used ? program : oldest;
    }
    if (painter->program_count < MOST_PROGRAMS) {
        oldest = &painter->programs[painter->program_count++];
    } else {
        painter->device->gl.DeleteProgram(oldest->name);
    }
    build_program(painter, oldest, key);
    oldest->used = painter->draws;
    return painter->device->status == PEL_OK ? oldest : NULL;
}

void pel_painter_finish(struct painter *painter) {
    for (int i = 0; i < painter->program_count; i++) {
        painter->device->gl.DeleteProgram(painter->programs[i].name);
    }
}

/* Canvases */

void pel_painter_begin(struct painter *painter) {
    painter->current = NULL;
    painter->blend = -1;
    painter->viewport[0] = -1;
}

/* Where a box of the grid lies among GL's pixels. */
static pel_box in_framebuffer(const struct canvas *canvas, pel_box texels) {
    int32_t width = box_width(canvas->window);
    int32_t height = box_height(canvas->window);
    pel_box box = pel_box_transform(box_move(texels, -canvas->window.x0, -canvas->window.y0),
                                    canvas->transform, width, height);
    int32_t rows = transform_turns(canvas->transform) ? width : height;
    return canvas->bottom_up ? (pel_box){box.x0, rows - box.y1, box.x1, rows - box.y0} : box;
}

void pel_painter_aim(struct painter *painter, const struct canvas *canvas) {
    struct device *device = painter->device;
    painter->canvas = *canvas;
    if (device->status != PEL_OK) {
        return;
    }
    if (canvas->texture) {
        pel_device_attach(device, texture_at(painter->textures, canvas->texture)->name);
    } else {
        pel_device_use_framebuffer(device, canvas->framebuffer);
    }
    pel_box whole = in_framebuffer(canvas, canvas->window);
    if (painter->viewport[0] != whole.x1 || painter->viewport[1] != whole.y1) {
        painter->viewport[0] = whole.x1;
        painter->viewport[1] = whole.y1;
        device->gl.Viewport(0, 0, whole.x1, whole.y1);
    }
}

static int32_t first_texel(int32_t pixel, int32_t grid, int32_t screen) {
    int64_t twice = 2 * (int64_t)max_int(pixel, 0) * grid + screen - 1;
    return (int32_t)(twice / (2 * (int64_t)screen));
}

pel_box pel_canvas_texels(const struct canvas *canvas, pel_box pixels) {
    const int32_t *grid = canvas->grid;
    const int32_t *screen = canvas->screen;
    return (pel_box){
        first_texel(pixels.x0, grid[0], screen[0]), first_texel(pixels.y0, grid[1], screen[1]),
        first_texel(pixels.x1, grid[0], screen[0]), first_texel(pixels.y1, grid[1], screen[1])};
}

/* The way back from GL's pixels to the grid is found from where three texels go. */
static void set_place(const struct canvas *canvas, struct brush *brush) {
    pel_box first = {canvas->window.x0, canvas->window.y0, canvas->window.x0 + 1,
                     canvas->window.y0 + 1};
    pel_box origin = in_framebuffer(canvas, first);
    pel_box right = box_move(in_framebuffer(canvas, box_move(first, 1, 0)), -origin.x0, -origin.y0);
    pel_box down = box_move(in_framebuffer(canvas, box_move(first, 0, 1)), -origin.x0, -origin.y0);
    double x = origin.x0 + 0.5;
    double y = origin.y0 + 0.5;
    brush_set(brush, U_TURN, right.x0, down.x0, right.y0, down.y0);
    brush_set(brush, U_PLACE, first.x0 + 0.5 - right.x0 * x - right.y0 * y,
              first.y0 + 0.5 - down.x0 * x - down.y0 * y,
              (double)canvas->screen[0] / canvas->grid[0],
              (double)canvas->screen[1] / canvas->grid[1]);
}

/* Drawing */

static void send_members(const struct gl *gl, struct program *program, const struct brush *brush) {
    float vectors[PEL_MAX_MERGED][MEMBER_VECTORS][4] = {0};
    for (int i = 0; i < brush->fusion->count; i++) {
        const struct member *member = &brush->fusion->members[i];
        const struct rounded *shape = &member->shape;
        const float edges[4] = {member->x + shape->insets[0], member->y + shape->insets[1],
                                member->x + shape->width - shape->insets[2],
                                member->y + shape->height - shape->insets[3]};
        memcpy(vectors[i][0], edges, sizeof edges);
        memcpy(vectors[i][1], shape->radii, sizeof shape->radii);
        vectors[i][2][0] = shape->power;
        vectors[i][2][1] = member->own;
        vectors[i][2][2] = member->above;
    }
    gl->Uniform4fv(program->members, brush->fusion->count * MEMBER_VECTORS, vectors[0][0]);
    program->fusion = brush->fusion_id;
}

static void set_blend(struct painter *painter, enum blend blend) {
    const struct gl *gl = &painter->device->gl;
    if (painter->blend == (int)blend) {
        return;
    }
    painter->blend = (int)blend;
    pel_gl_switch_blending(gl, blend != BLEND_REPLACE);
    if (blend != BLEND_REPLACE) {
        int source = blend == BLEND_ERASE ? GL_ZERO : GL_ONE;
        int below = blend == BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA;
        pel_gl_set_blend_factors(gl, (const int[]){source, below, source, below});
    }
}

static void load_brush(struct painter *painter, struct program *program, struct brush *brush) {
    struct device *device = painter->device;
    if (painter->current != program) {
        painter->current = program;
        device->gl.UseProgram(program->name);
    }
    program->used = ++painter->draws;
    set_place(&painter->canvas, brush);
    if (!same_bytes(&program->sent, &brush->uniforms, sizeof program->sent)) {
        program->sent = brush->uniforms;
        device->gl.Uniform4fv(program->values, UNIFORM_COUNT, brush->uniforms.at[0]);
    }
    if ((program->key & WITH(FUSED)) && program->fusion != brush->fusion_id) {
        send_members(&device->gl, program, brush);
    }
    for (int32_t unit = 0; unit < TEXTURE_UNITS; unit++) {
        /* A texture that is still bound somewhere while it is drawn into would be a loop. */
        bool looped = painter->canvas.texture && device->bound[unit] == device->attached;
        if (looped || (brush->textures[unit] && device->bound[unit] != brush->textures[unit])) {
            pel_device_bind(device, unit, brush->textures[unit]);
        }
    }
}

static void draw_batch(struct painter *painter, struct program *program, float boxes[][4],
                       int count) {
    const struct gl *gl = &painter->device->gl;
    size_t size = (size_t)count * sizeof boxes[0];
    if (!same_bytes(program->sent_boxes, boxes, size)) {
        memcpy(program->sent_boxes, boxes, size);
        gl->Uniform4fv(program->boxes, count, boxes[0]);
    }
    gl->DrawArrays(GL_TRIANGLES, 0, 6 * count);
}

void pel_painter_draw(struct painter *painter, struct brush *brush, features key, enum blend blend,
                      const pel_box *texels, int count) {
    struct program *program = count > 0 ? pel_painter_program(painter, key) : NULL;
    if (!program) {
        return;
    }
    load_brush(painter, program, brush);
    set_blend(painter, blend);
    float boxes[BOXES_PER_DRAW][4];
    int used = 0;
    for (int i = 0; i < count; i++) {
        pel_box box = box_intersect(texels[i], painter->canvas.window);
        if (!box_empty(box)) {
            box = in_framebuffer(&painter->canvas, box);
            const int32_t sides[4] = {box.x0, box.y0, box.x1, box.y1};
            for (int side = 0; side < 4; side++) {
                boxes[used][side] = (float)(2.0 * sides[side] / painter->viewport[side % 2] - 1);
            }
            used++;
        }
        if (used == BOXES_PER_DRAW || (i + 1 == count && used > 0)) {
            draw_batch(painter, program, boxes, used);
            used = 0;
        }
    }
}

void pel_brush_color(struct brush *brush, int uniform, uint32_t pixel) {
    brush_set(brush, uniform, (pixel >> 16 & 255) / 255.0, (pixel >> 8 & 255) / 255.0,
              (pixel & 255) / 255.0, (pixel >> 24) / 255.0);
}

void pel_brush_source(struct brush *brush, int index, const struct pooled *texture,
                      const double extent[2], const int32_t screen[2]) {
    pel_box box = texture->box;
    int first = U_SOURCES + 3 * index;
    brush->textures[index] = texture->name;
    brush_set(brush, first, extent[0] / screen[0], extent[1] / screen[1], extent[0], extent[1]);
    brush_set(brush, first + 1, box.x0, box.y0, 1.0 / max_int(texture->width, 1),
              1.0 / max_int(texture->height, 1));
    brush_set(brush, first + 2, box.x0 + 0.5, box.y0 + 0.5, box.x1 - 0.5, box.y1 - 0.5);
}
