/* Planes that the CPU works out. Their texels go up in its byte order, which the shader swaps. */
#include "cpu/convert.h"
#include "cpu/stream.h"
#include "gles/gles.h"

static void send(struct gles *gles, const struct pooled *texture, pel_box box, struct rows rows) {
    struct device *device = &gles->device;
    pel_device_bind(device, 0, texture->name);
    device->gl.PixelStorei(GL_UNPACK_ROW_LENGTH, (int)(rows.stride / (texture->floats ? 16 : 4)));
    device->gl.TexSubImage2D(GL_TEXTURE_2D, 0, box.x0 - texture->box.x0, box.y0 - texture->box.y0,
                             box_width(box), box_height(box), GL_RGBA,
                             texture->floats ? GL_FLOAT : GL_UNSIGNED_BYTE, rows.data);
    device->uploaded_px += (uint64_t)box_area(box);
}

/* Whether GL can read a buffer where it lies. */
static bool goes_as_it_is(const struct buffer *buffer) {
    return format_native(buffer->format) && buffer->stride > 0 && buffer->stride % 4 == 0 &&
           buffer->stride / 4 <= INT32_MAX;
}

static void upload_picture(struct gles *gles, const struct fill *fill) {
    const struct plane *plane = fill->plane;
    pel_box box = fill->box;
    struct worker *worker = cpu_worker(gles->cpu, 0);
    const struct picture *picture = plane->item->picture;
    const struct pooled *texture = plane_on_device(gles, plane);
    bool halved = filter_halves(&plane->recipe.filter);
    if (!halved && goes_as_it_is(&picture->buffer)) {
        const struct buffer *buffer = &picture->buffer;
        send(gles, texture, box, (struct rows){buffer_at(buffer, box.x0, box.y0), buffer->stride});
        return;
    }
    struct chunks chunks = pel_chunks_within(box, TILE_WIDTH, 4 * worker->pieces.chunk);
    while (chunks_next(&chunks)) {
        struct rows rows = scratch_pixels(worker, chunks.box);
        if (halved) {
            struct fill part = *fill;
            part.box = chunks.box;
            pel_stream_fill(worker, &part, rows);
        } else {
            struct texture loaded =
                pel_cutout_texture(worker, picture, &plane->recipe.cutout, chunks.box);
            worker->kernels->copy(rows, texture_rows(loaded), 0, loaded.width, loaded.height);
        }
        send(gles, texture, chunks.box, rows);
        worker->used = 0;
    }
}

void pel_gles_upload(struct gles *gles, const struct fill *fill) {
    const struct plane *plane = fill->plane;
    pel_box box = fill->box;
    if (plane->recipe.kind == PLANE_PREFILTERED) {
        upload_picture(gles, fill);
        return;
    }
    pel_cpu_fill_one(cpu_worker(gles->cpu, 0), fill);
    send(gles, plane_on_device(gles, plane), box, plane_rows(plane, box.x0, box.y0));
}

/* The fine grid holds (distance, coverage), and the coarse one (distance, slope). */
static void field_texel(const struct field *field, bool coarse, int32_t x, int32_t y,
                        float texel[4]) {
    ptrdiff_t index = (ptrdiff_t)y * (coarse ? field->coarse[0] : field->size[0]) + x;
    memset(texel, 0, 4 * sizeof *texel);
    if (coarse) {
        texel[0] = field->smooth[index];
        texel[1] = field->slope_x[index];
        texel[2] = field->slope_y[index];
    } else {
        texel[0] = field->distance ? (float)field->distance[index] / FIELD_UNIT : 0;
        texel[1] = (float)field->coverage[index] / 255;
    }
}

static texture_id upload_grid(struct gles *gles, const struct field *field, bool coarse) {
    struct worker *worker = cpu_worker(gles->cpu, 0);
    const int32_t *size = coarse ? field->coarse : field->size;
    pel_box whole = {0, 0, size[0], size[1]};
    texture_id id = pel_texture_take(&gles->textures, whole, true, false);
    float *floats = scratch_floats(worker, 4 * (size_t)worker->pieces.chunk);
    struct chunks chunks = pel_chunks_within(whole, worker->pieces.chunk, worker->pieces.chunk);
    while (id != 0 && chunks_next(&chunks)) {
        float *texel = floats;
        for (int32_t y = chunks.box.y0; y < chunks.box.y1; y++) {
            for (int32_t x = chunks.box.x0; x < chunks.box.x1; x++, texel += 4) {
                field_texel(field, coarse, x, y, texel);
            }
        }
        send(gles, texture_at(&gles->textures, id), chunks.box,
             (struct rows){(uint8_t *)floats, (ptrdiff_t)box_width(chunks.box) * 16});
    }
    worker->used = 0;
    return id;
}

void pel_gles_upload_field(struct gles *gles, struct plane *plane) {
    if (plane->on_device) {
        return;
    }
    struct field field = pel_field_in(&plane->recipe.field, plane->window.memory.data);
    plane->on_device = upload_grid(gles, &field, false);
    if (plane->on_device && field.distance) {
        texture_id coarse = upload_grid(gles, &field, true);
        texture_at(&gles->textures, plane->on_device)->partner = coarse;
    }
}
