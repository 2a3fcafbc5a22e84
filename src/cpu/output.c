#include "cpu/output.h"

#include "cpu/compose.h"
#include "fill/convert.h"

enum {
    /* A tile that is turned is tall, so that its rows in the target are long. */
    TURNED_WIDTH = 256,
    TURNED_STEP = 32
};

void pel_output_prepare(struct output *output, const struct worker *worker) {
    const int32_t *size = worker->list->view.size;
    struct format format = output->target.format;
    output->as_composed = format_native(format) && (format.alpha || worker_opaque(worker));
    const uint8_t nearest = 128;
    memset(output->thresholds, nearest, sizeof output->thresholds);
    if (!output->dither || output->target.format.bytes != 2) {
        return;
    }
    for (int32_t y = 0; y < DITHER_SIZE; y++) {
        for (int32_t x = 0; x < DITHER_SIZE; x++) {
            pel_box turned = pel_box_transform((pel_box){x, y, x + 1, y + 1}, output->transform,
                                               size[0], size[1]);
            output->thresholds[(turned.y0 & 7) * DITHER_SIZE + (turned.x0 & 7)] =
                DITHER_THRESHOLD(x, y);
        }
    }
}

static void thresholds_at(const struct output *output, pel_box box, uint8_t out[DITHER_CELLS]) {
    for (int32_t y = 0; y < DITHER_SIZE; y++, out += DITHER_SIZE) {
        const uint8_t *row = output->thresholds + (ptrdiff_t)((box.y0 + y) & 7) * DITHER_SIZE;
        uint8_t twice[2 * DITHER_SIZE];
        memcpy(twice, row, DITHER_SIZE);
        memcpy(twice + DITHER_SIZE, row, DITHER_SIZE);
        memcpy(out, twice + (box.x0 & 7), DITHER_SIZE);
    }
}

void pel_output_tile(struct worker *worker, const struct output *output, pel_box tile) {
    const int32_t *size = worker->list->view.size;
    const struct buffer *target = &output->target;
    pel_box turned = pel_box_transform(tile, output->transform, size[0], size[1]);
    pel_box place = box_move(turned, -output->x, -output->y);
    struct rows dst = {buffer_at(target, place.x0, place.y0), target->stride};
    bool upright = output->transform == PEL_TRANSFORM_NORMAL;
    bool as_composed = output->as_composed;
    if (upright && as_composed) {
        pel_compose_direct(worker, tile, dst);
        return;
    }
    struct rows pixels = scratch_pixels(worker, tile);
    if (target->format.alpha || as_composed) {
        pel_compose(worker, ORDER_LAST, tile, pixels);
    } else {
        pixels = pel_compose_or_borrow(worker, ORDER_LAST, tile, pixels);
    }
    if (!upright) {
        struct rows oriented = as_composed ? dst : scratch_pixels(worker, turned);
        pel_orient(worker->kernels, oriented, pixels, output->transform, box_width(tile),
                   box_height(tile));
        pixels = oriented;
    }
    if (!as_composed) {
        uint8_t thresholds[DITHER_CELLS];
        thresholds_at(output, turned, thresholds);
        pel_store(worker->kernels, target, place, pixels, thresholds);
    }
}

struct chunks pel_output_tiles(const struct output *output, pel_box box, int32_t width,
                               int32_t pixels) {
    width = transform_turns(output->transform) ? min_int(width, TURNED_WIDTH) : width;
    bool direct = output->as_composed && output->transform == PEL_TRANSFORM_NORMAL;
    struct chunks tiles = pel_chunks_within(box, width, pixels / (direct ? 1 : 2));
    /* Its rows in the target are whole vectors. */
    if (transform_turns(output->transform) && tiles.height > TURNED_STEP) {
        tiles.height -= tiles.height % TURNED_STEP;
    }
    return tiles;
}
