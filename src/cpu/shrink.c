/* Vector units mix whole rows with ease, and neighbouring pixels with difficulty. So a block is
 * shrunk down its columns, transposed, shrunk in the same way again, and transposed back. */
#include "cpu/shrink.h"

enum {
    /* The height of a block, and so the length of its transposed rows: a few vectors. */
    BLOCK_ROWS = 32
};

/* The texels that a pixel averages, and their weights. The texture's edges go on for ever. */
static struct row_mix mix_for(const struct mapping *mapping, int64_t spread, int32_t pixel) {
    const int64_t unit = RAMP_ONE / POSITION_ONE;
    int64_t position = mapping->start + pixel * mapping->step;
    int64_t last_position = (mapping->size - 1) * RAMP_ONE + spread;
    position = position < -spread ? -spread : position;
    position = (position < last_position ? position : last_position) & -unit;
    int32_t first = max_int((int32_t)((position - spread) >> RAMP_BITS), 0);
    int32_t last =
        min_int((int32_t)((position + spread + RAMP_ONE - unit) >> RAMP_BITS), mapping->size - 1);
    float edge = (float)(int32_t)(first * RAMP_ONE - position) / (float)RAMP_ONE + 0.5F;

    /* The running sum is what is rounded, so the weights add up to exactly one. */
    struct row_mix mix = {.first = first};
    for (int32_t texel = first, done = 0; done < POSITION_ONE; texel++) {
        float area = footprint_before(mapping->footprint, edge + (float)(texel - first));
        int32_t sum = texel == last ? POSITION_ONE : (int32_t)(area * POSITION_ONE + 0.5F);
        if (sum == 0) {
            mix.first++;
            continue;
        }
        assert(mix.count < MIX_MAX_ROWS);
        mix.weights[mix.count++] = (uint8_t)(sum - done);
        done = sum;
    }
    if (mix.count == 1) {
        mix.weights[0] = mix.weights[1] = POSITION_ONE / 2;
    }
    return mix;
}

static const struct row_mix *mixes_for(struct worker *worker, const struct mapping *mapping,
                                       struct span pixels) {
    struct row_mix *mixes = scratch_take(worker, (size_t)span_length(pixels) * sizeof *mixes);
    int64_t spread = pel_mapping_spread(mapping);
    for (int32_t i = 0; i < span_length(pixels); i++) {
        mixes[i] = mix_for(mapping, spread, pixels.start + i);
    }
    return mixes;
}

/* Some rows of the result, and what they are made from. */
struct strip {
    const struct kernels *kernels;
    const struct texture *texture;
    pel_box texels; /* that the texture holds */
    const struct row_mix *down;
    int32_t height;
    uint8_t *buffers[2];
    int32_t most_texels; /* across a block, for the buffers to hold it */
};

/* Draws the next block of a strip, of at most `most` columns. Returns how many it has. */
static int32_t shrink_block(const struct strip *strip, const struct row_mix *across, int32_t most,
                            struct rows dst) {
    const struct kernels *kernels = strip->kernels;
    const struct texture *texture = strip->texture;
    struct span texels = {across[0].first, across[0].first};
    int32_t width = 0;
    for (; width < min_int(most, strip->most_texels); width++) {
        int32_t end = across[width].first + across[width].count;
        if (end - texels.start > strip->most_texels) {
            break;
        }
        texels.end = end;
    }
    int32_t count = span_length(texels);
    struct rows source = texture_rows(*texture);
    struct rows upright = {strip->buffers[0], (ptrdiff_t)strip->most_texels * 4};
    struct rows turned = {strip->buffers[1], (ptrdiff_t)strip->height * 4};
    struct rows shrunk = {strip->buffers[0], turned.stride};
    kernels->mix_rows(upright, rows_from(source, texels.start - strip->texels.x0, 0), strip->down,
                      strip->texels.y0, 0, count, strip->height);
    kernels->transpose(turned, upright, count, strip->height);
    kernels->mix_rows(shrunk, turned, across, texels.start, texture->alpha, strip->height, width);
    kernels->transpose(dst, shrunk, strip->height, width);
    return width;
}

void pel_shrink(struct worker *worker, const struct texture *texture, pel_box texels,
                const struct mapping axes[2], pel_box box, struct rows dst) {
    size_t mark = worker->used;
    int32_t buffer_pixels = 2 * worker->pieces.chunk;
    struct strip strip = {worker->kernels, texture, texels,
                          .most_texels = buffer_pixels / BLOCK_ROWS};
    strip.buffers[0] = scratch_take(worker, (size_t)buffer_pixels * 4);
    strip.buffers[1] = scratch_take(worker, (size_t)buffer_pixels * 4);
    size_t buffers_mark = worker->used;
    struct chunks columns = chunks_of(box, worker->pieces.chunk / 2, box_height(box));
    while (chunks_next(&columns)) {
        int32_t width = box_width(columns.box);
        const struct row_mix *across = mixes_for(worker, &axes[0], box_span(columns.box, 0));
        size_t across_mark = worker->used;
        struct chunks rows = chunks_of(columns.box, width, BLOCK_ROWS);
        while (chunks_next(&rows)) {
            strip.down = mixes_for(worker, &axes[1], box_span(rows.box, 1));
            strip.height = box_height(rows.box);
            struct rows to = rows_within(dst, box, rows.box);
            for (int32_t x = 0; x < width;) {
                x += shrink_block(&strip, across + x, width - x, rows_from(to, x, 0));
            }
            worker->used = across_mark;
        }
        worker->used = buffers_mark;
    }
    worker->used = mark;
}
