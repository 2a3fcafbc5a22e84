/* A blur whose sigma varies, and the grain of any pane. */
#include "cpu/pane.h"
#include "cpu/posed.h"
#include "fill/outline.h"

static struct rows sample_layer(struct worker *worker, const struct item *pane, int layer,
                                pel_box box) {
    const int32_t *const places[2] = {
        pel_pane_places(worker, &pane->look, 0, box_span(box, 0), 1, 1),
        pel_pane_places(worker, &pane->look, 1, box_span(box, 1), 1, 1)};
    return pel_layer_sample(worker, pane_layer(worker, pane, layer), places, box);
}

static bool all_equal(const uint8_t *bytes, size_t count, uint8_t value) {
    return bytes[0] == value && same_bytes(bytes, bytes + 1, count - 1);
}

/* Each layer is mixed over those below as its stop is neared. One that has no weight here, or that
 * lies under a layer of full weight, is not read. */
static struct rows mix_progression(struct worker *worker, const struct item *pane, pel_box box) {
    const struct kernels *kernels = worker->kernels;
    const struct progression *progression = &pane->look.material.progression;
    size_t count = box_count(box);
    float *progress = scratch_floats(worker, count);
    size_t mark = worker->used;
    struct points at = pel_pixel_centres(worker, box);
    if (look_is_posed(&pane->look)) {
        pel_unpose(worker, pane, at, (int)count);
    }
    kernels->geometry.progress(progress, at, progression->line,
                               progression->kind == PEL_PROGRESSION_RADIAL, (int)count);
    worker->used = mark;

    struct rows weights[LAYER_COUNT];
    int lowest = progression->count - 1;
    for (; lowest > 0; lowest--) {
        float slope = 1 / (progression->stops[lowest] - progression->stops[lowest - 1]);
        weights[lowest] = scratch_mask(worker, box);
        kernels->geometry.coverage(weights[lowest].data, progress,
                                   -progression->stops[lowest - 1] * slope, slope, 255, (int)count);
        if (all_equal(weights[lowest].data, count, 255)) {
            break;
        }
    }
    struct rows seen = sample_layer(worker, pane, lowest, box);
    mark = worker->used;
    for (int layer = lowest + 1; layer < progression->count; layer++) {
        if (!all_equal(weights[layer].data, count, 0)) {
            kernels->mix(seen, seen, sample_layer(worker, pane, layer, box), weights[layer], 255,
                         box_width(box), box_height(box));
            worker->used = mark;
        }
    }
    return seen;
}

void pel_paint_progressive(struct worker *worker, const struct item *pane, pel_box box,
                           struct rows dst) {
    const struct material *material = &pane->look.material;
    size_t mark = worker->used;
    struct chunks chunks = worker_chunks(worker, box);
    while (chunks_next(&chunks)) {
        struct rows seen = mix_progression(worker, pane, chunks.box);
        pel_pane_tone(worker, material, rows_within(dst, box, chunks.box), seen, chunks.box);
        worker->used = mark;
    }
}

void pel_add_noise(struct worker *worker, const struct item *pane, pel_box box,
                   struct rows pixels) {
    pel_box aligned = {box.x0 & -NOISE_SIZE, box.y0 & -NOISE_SIZE, box.x1, box.y1};
    struct chunks tiles = chunks_of(aligned, NOISE_SIZE, NOISE_SIZE);
    while (chunks_next(&tiles)) {
        pel_box part = box_intersect(tiles.box, box);
        worker->kernels->over(
            rows_within(pixels, box, part),
            plane_rows(pane->details->grain, part.x0 % NOISE_SIZE, part.y0 % NOISE_SIZE), NO_MASK,
            pane->look.material.noise, box_width(part), box_height(part));
    }
}
