/* Planes that the CPU works out. Their texels go up in its byte order, which the shader swaps. */
#include "fill/convert.h"
#include "fill/tables.h"
#include "gles/gles.h"
#include "list/stencils.h"

void pel_gles_send(struct gles *gles, const struct pooled *texture, pel_box box, struct rows rows) {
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
    return format_native(buffer->format) && stride_uploads(buffer->stride);
}

/* Uploads a fill in chunks, which `make` stores in scratch. */
static void upload_in_chunks(struct worker *worker, const struct fill *fill,
                             void (*make)(struct worker *, const struct fill *, struct rows)) {
    struct chunks chunks = pel_chunks_within(fill->box, TILE_WIDTH, 4 * worker->pieces.chunk);
    while (chunks_next(&chunks)) {
        struct rows rows = scratch_pixels(worker, chunks.box);
        make(worker, &(struct fill){fill->plane, .box = chunks.box}, rows);
        pel_gles_send(worker->device, plane_on_device(worker->device, fill->plane), chunks.box,
                      rows);
        worker->used = 0;
    }
}

static void convert_picture(struct worker *worker, const struct fill *fill, struct rows dst) {
    const struct plane *plane = fill->plane;
    struct texture loaded =
        pel_cutout_texture(worker, plane->item->details->picture, &plane->recipe.cutout, fill->box);
    worker->kernels->copy(dst, texture_rows(loaded), 0, loaded.width, loaded.height);
}

void pel_gles_upload_picture(struct worker *worker, const struct fill *fill) {
    const struct buffer *buffer = &fill->plane->item->details->picture->buffer;
    if (format_is_video(buffer->format)) {
        const struct fill rest = {fill->plane, .box = pel_gles_convert_video(worker->device, fill)};
        if (!box_empty(rest.box)) {
            upload_in_chunks(worker, &rest, convert_picture);
        }
        return;
    }
    if (!goes_as_it_is(buffer)) {
        upload_in_chunks(worker, fill, convert_picture);
        return;
    }
    const struct rows rows = {buffer_at(buffer, fill->box.x0, fill->box.y0), buffer->stride};
    pel_gles_send(worker->device, plane_on_device(worker->device, fill->plane), fill->box, rows);
}

void pel_gles_upload_prefiltered(struct worker *worker, const struct fill *fill) {
    upload_in_chunks(worker, fill, pel_prefilter_into);
}

static void send_fill(struct gles *gles, const struct fill *fill) {
    pel_gles_send(gles, plane_on_device(gles, fill->plane), fill->box, fill_rows(fill));
}

void pel_gles_upload_shadow(struct worker *worker, const struct fill *fill) {
    pel_fill_shadow(worker, fill);
    send_fill(worker->device, fill);
}

void pel_gles_upload_gradient(struct worker *worker, const struct fill *fill) {
    pel_fill_gradient(worker, fill);
    send_fill(worker->device, fill);
}

void pel_gles_upload_noise(struct worker *worker, const struct fill *fill) {
    pel_fill_noise(worker, fill);
    send_fill(worker->device, fill);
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
    struct worker *worker = crew_worker(gles->crew, 0);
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
        pel_gles_send(gles, texture_at(&gles->textures, id), chunks.box,
                      (struct rows){(uint8_t *)floats, (ptrdiff_t)box_width(chunks.box) * 16});
    }
    worker->used = 0;
    return id;
}

/* Coverage goes in the second channel, as a field's does. Only what can be sampled is sent. */
static texture_id upload_stencil(struct worker *worker, const struct plane *plane) {
    const int32_t sampled_around = 3;
    struct gles *gles = worker->device;
    const struct field_key *key = &plane->recipe.field;
    pel_box whole = {0, 0, key->size[0], key->size[1]};
    pel_box ink = pel_field_ink(key, plane->item->details->field_source.path);
    pel_box sent = box_intersect(box_grow(ink, sampled_around), whole);
    texture_id id = pel_texture_take(&gles->textures, whole, false, false);
    struct chunks chunks = pel_chunks_within(sent, TILE_WIDTH, 4 * worker->pieces.chunk);
    while (id != 0 && !box_empty(sent) && chunks_next(&chunks)) {
        struct rows coverage = scratch_mask(worker, chunks.box);
        struct rows texels = scratch_pixels(worker, chunks.box);
        pel_stencil_unpack(plane_stencil(plane), chunks.box, coverage.data);
        for (size_t i = 0; i < box_count(chunks.box); i++) {
            rows_words(texels)[i] = (uint32_t)coverage.data[i] << 8;
        }
        pel_gles_send(gles, texture_at(&gles->textures, id), chunks.box, texels);
        worker->used = 0;
    }
    return id;
}

void pel_gles_upload_field(struct worker *worker, const struct fill *fill) {
    struct gles *gles = worker->device;
    struct plane *plane = fill->plane;
    pel_fill_field(worker, fill);
    pel_texture_give_back(&gles->textures, plane->on_device);
    if (field_is_stencil(&plane->recipe.field)) {
        plane->on_device = upload_stencil(worker, plane);
        return;
    }
    struct field field = pel_field_in(&plane->recipe.field, plane->window.memory.data);
    plane->on_device = upload_grid(gles, &field, false);
    if (plane->on_device && field.distance) {
        texture_id coarse = upload_grid(gles, &field, true);
        texture_at(&gles->textures, plane->on_device)->partner = coarse;
    }
}
