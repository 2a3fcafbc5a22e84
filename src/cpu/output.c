/* Pass 5: composes tiles, and turns, dithers, converts and stores them. */
#include "cpu/compose.h"
#include "cpu/convert.h"
#include "cpu/cpu.h"

enum {
    DITHER_CELLS = DITHER_SIZE * DITHER_SIZE,
    /* A tile that is turned is tall, so that its rows in the target are long. */
    TURNED_WIDTH = 256,
    TURNED_STEP = 32
};

struct pass {
    const struct cpu *cpu;
    const pel_box *boxes;
    int count;
    const struct output *output;
    const int32_t *size;              /* of the upright picture */
    bool as_composed;                 /* the target has the working format */
    uint8_t thresholds[DITHER_CELLS]; /* at the transformed picture's corner */
    uint32_t tiles_before[REGION_BOXES + 1];
};

/* Bayer's matrix: the bits of x ^ y and of y, interleaved and reversed. */
static uint8_t ordered_threshold(int32_t x, int32_t y) {
    int32_t rank = 0;
    for (int bit = 0; bit < 3; bit++) {
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    }
    return (uint8_t)(rank * 4 + 2);
}

static void set_thresholds(struct pass *pass) {
    const uint8_t nearest = 128;
    memset(pass->thresholds, nearest, sizeof pass->thresholds);
    if (!pass->output->dither || pass->output->target.format.bytes != 2) {
        return;
    }
    for (int32_t y = 0; y < DITHER_SIZE; y++) {
        for (int32_t x = 0; x < DITHER_SIZE; x++) {
            pel_box turned =
                pel_box_transform((pel_box){x, y, x + 1, y + 1}, pass->output->transform,
                                  pass->size[0], pass->size[1]);
            pass->thresholds[(turned.y0 & 7) * DITHER_SIZE + (turned.x0 & 7)] =
                ordered_threshold(x, y);
        }
    }
}

static void thresholds_at(const struct pass *pass, pel_box box, uint8_t out[DITHER_CELLS]) {
    for (int32_t i = 0; i < DITHER_CELLS; i++) {
        int32_t x = (box.x0 + i) % DITHER_SIZE;
        int32_t y = (box.y0 + i / DITHER_SIZE) % DITHER_SIZE;
        out[i] = pass->thresholds[y * DITHER_SIZE + x];
    }
}

static void output_tile(const struct pass *pass, struct worker *worker, pel_box tile) {
    const struct output *output = pass->output;
    const struct buffer *target = &output->target;
    pel_box turned = pel_box_transform(tile, output->transform, pass->size[0], pass->size[1]);
    pel_box place = box_move(turned, -output->x, -output->y);
    struct rows dst = {buffer_at(target, place.x0, place.y0), target->stride};
    bool upright = output->transform == PEL_TRANSFORM_NORMAL;
    bool as_composed = pass->as_composed;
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
        thresholds_at(pass, turned, thresholds);
        pel_store(worker->kernels, target, place, pixels, thresholds);
    }
}

static struct chunks tiles_of(const struct pass *pass, int index) {
    int32_t width = transform_turns(pass->output->transform) ? TURNED_WIDTH : TILE_WIDTH;
    bool direct = pass->as_composed && pass->output->transform == PEL_TRANSFORM_NORMAL;
    struct chunks tiles = pel_chunks_within(
        pass->boxes[index], width, cpu_worker(pass->cpu, 0)->pieces.tile / (direct ? 1 : 2));
    /* Its rows in the target are whole vectors. */
    if (transform_turns(pass->output->transform) && tiles.height > TURNED_STEP) {
        tiles.height -= tiles.height % TURNED_STEP;
    }
    return tiles;
}

static void tile_job(void *context, uint32_t index, uint32_t worker_index) {
    const struct pass *pass = context;
    int low = 0;
    for (int high = pass->count; high - low > 1;) {
        int middle = (low + high) / 2;
        *(pass->tiles_before[middle] <= index ? &low : &high) = middle;
    }
    struct chunks tiles = tiles_of(pass, low);
    struct worker *worker = cpu_worker(pass->cpu, worker_index);
    output_tile(pass, worker, chunks_at(&tiles, (int32_t)(index - pass->tiles_before[low])));
    worker->used = 0;
}

void pel_cpu_output(struct cpu *cpu, const pel_box *boxes, int count, const struct output *output) {
    struct pass pass;
    pass.cpu = cpu;
    pass.boxes = boxes;
    pass.count = count;
    pass.output = output;
    pass.size = cpu_worker(cpu, 0)->list->view.size;
    struct format format = output->target.format;
    pass.as_composed = format_native(format) && (format.alpha || worker_opaque(cpu_worker(cpu, 0)));
    set_thresholds(&pass);
    pass.tiles_before[0] = 0;
    for (int i = 0; i < count; i++) {
        struct chunks tiles = tiles_of(&pass, i);
        pass.tiles_before[i + 1] = pass.tiles_before[i] + (uint32_t)chunks_count(&tiles);
    }
    pel_cpu_run(cpu, tile_job, &pass, pass.tiles_before[count]);
}
