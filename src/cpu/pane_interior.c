#include "cpu/pane.h"

/* The texels that some positions read, which are then counted from the first of those. */
static struct span rebase(int32_t *positions, int32_t count) {
    int32_t least = INT32_MAX;
    int32_t greatest = 0;
    for (int32_t i = 0; i < count; i++) {
        least = min_int(least, positions[i]);
        greatest = max_int(greatest, positions[i]);
    }
    least &= -POSITION_ONE;
    for (int32_t i = 0; i < count; i++) {
        positions[i] -= least;
    }
    return (struct span){least >> POSITION_BITS, shift_up(greatest, POSITION_BITS) + 1};
}

/* The places at the centres of some texels of a layer's window. */
static const int32_t *texel_places(struct worker *worker, const struct plane *layer, int axis,
                                   struct span texels) {
    int32_t count = texels.end - texels.start;
    int32_t first = texels.start + box_span(layer->window.box, axis).start;
    int64_t step = RAMP_ONE << layer->recipe.filter.level[axis];
    int64_t start = first * step + step / 2;
    int32_t *places = scratch_ints(worker, count);
    worker->kernels->ramp(places, start, step, pel_layer_axis(worker, layer, axis).extent, -1,
                          count);
    return places;
}

/* Applies what the material does everywhere to a box of a layer's window. */
static void prepare(struct worker *worker, const struct item *pane, const struct plane *layer,
                    pel_box texels, struct rows dst) {
    const struct kernels *kernels = worker->kernels;
    const struct material *material = &pane->look.material;
    int32_t width = box_width(texels);
    int32_t height = box_height(texels);
    pel_box window = layer->window.box;
    struct rows seen = plane_rows(layer, window.x0 + texels.x0, window.y0 + texels.y0);
    uint8_t contact = unit_to_byte(material->relief.contact.alpha);
    /* A contact shadow comes between the detail and the tone. */
    struct rows next = contact > 0 ? scratch_pixels(worker, texels) : dst;
    if (has_bit(material->layers, LAYER_WIDE)) {
        const int32_t *const places[2] = {texel_places(worker, layer, 0, box_span(texels, 0)),
                                          texel_places(worker, layer, 1, box_span(texels, 1))};
        const struct detail detail = pel_pane_detail(worker, pane, places, texels);
        kernels->tone_detail(next, seen, &detail, contact > 0 ? &NO_TONE : &material->tone, width,
                             height);
    } else if (contact > 0) {
        kernels->copy(next, seen, 0, width, height);
    } else {
        pel_pane_tone(worker, material, dst, seen, texels);
    }
    if (contact > 0) {
        kernels->over_color(next, pixel_scale(material->contact_color, contact), NO_MASK, width,
                            height);
        pel_pane_tone(worker, material, dst, next, texels);
    }
}

static bool needs_preparing(const struct item *pane) {
    const struct material *material = &pane->look.material;
    return material->toned || has_bit(material->layers, LAYER_WIDE) ||
           material->relief.contact.alpha > 0;
}

static void paint_chunk(struct worker *worker, const struct item *pane, const struct plane *layer,
                        pel_box box, struct rows dst) {
    float zoom = pane->look.material.zoom;
    if (layer->recipe.filter.level[0] == 0 && zoom == 1) {
        const pel_box texels = filter_off_screen(&layer->recipe.filter, box);
        prepare(worker, pane, layer, box_move(texels, -layer->window.box.x0, -layer->window.box.y0),
                dst);
        return;
    }
    int32_t *positions[2];
    for (int axis = 0; axis < 2; axis++) {
        struct span pixels = box_span(box, axis);
        const int32_t *places = pel_pane_places(worker, &pane->look, axis, pixels, 1, zoom);
        positions[axis] =
            pel_layer_positions(worker, layer, axis, places, NULL, pixels.end - pixels.start);
    }
    struct texture texture = plane_texture(layer);
    if (needs_preparing(pane)) {
        struct span columns = rebase(positions[0], box_width(box));
        pel_box texels = box_of_spans(columns, rebase(positions[1], box_height(box)));
        struct rows prepared = scratch_pixels(worker, texels);
        prepare(worker, pane, layer, texels, prepared);
        texture = (struct texture){prepared.data, prepared.stride, box_width(texels),
                                   box_height(texels), 0};
    }
    worker->kernels->resample(dst, &texture, positions[0], positions[1], box_width(box),
                              box_height(box));
}

void pel_paint_interior(struct worker *worker, const struct item *pane, pel_box box,
                        struct rows dst) {
    const struct plane *layer =
        pane_layer(worker, pane, material_inner_layer(&pane->look.material));
    int32_t level = min_int(layer->recipe.filter.level[0], 4);
    struct chunks chunks = chunks_of(box, box_width(box), box_height(box));
    if (needs_preparing(pane)) {
        /* A chunk's texels, with two more each way, must fit a chunk's buffers. */
        chunks = pel_chunks_within(box, min_int(worker->pieces.chunk_width << level, TILE_WIDTH),
                                   worker->pieces.tile);
        int32_t columns = (chunks.width >> level) + 3;
        chunks.height =
            min_int((worker->pieces.chunk / columns - 3) << level, worker->pieces.chunk / 4);
    }
    size_t mark = worker->used;
    while (chunks_next(&chunks)) {
        paint_chunk(worker, pane, layer, chunks.box, rows_within(dst, box, chunks.box));
        worker->used = mark;
    }
}
