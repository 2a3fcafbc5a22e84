/* Vector units mix whole rows with ease, and neighbouring pixels with difficulty. So a block is
 * shrunk down its columns, transposed, shrunk in the same way again, and transposed back. */
#include "cpu/shrink.h"

#include "fill/convert.h"
#include "fill/video.h"

enum {
    /* The height of a block, and so the length of its transposed rows: a few vectors. */
    BLOCK_ROWS = 32,
    LINE_PIXELS = CACHE_LINE / 4,
    /* So many blocks of video take the scratch that converting one of another format may. */
    VIDEO_BLOCKS = 4
};

/* The weights of the texels from `first` to `last`, which also stand for any beyond them. */
static struct row_mix weigh_texels(struct footprint footprint, int64_t position, int32_t first,
                                   int32_t last) {
    float edge = (float)(int32_t)(first * RAMP_ONE - position) / (float)RAMP_ONE + 0.5F;

    /* The running sum is what is rounded, so the weights add up to exactly one. */
    struct row_mix mix = {.first = first};
    for (int32_t texel = first, done = 0; done < POSITION_ONE; texel++) {
        float area = footprint_before(footprint, edge + (float)(texel - first));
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

/* The texels that each pixel averages, and their weights. The texture's edges go on for ever. Away
 * from them, pixels whose positions have the same fraction have the same weights. */
static const struct row_mix *mixes_for(struct worker *worker, const struct mapping *mapping,
                                       struct span pixels) {
    const int64_t unit = RAMP_ONE / POSITION_ONE;
    const int64_t spread = pel_mapping_spread(mapping);
    const int64_t last_position = (mapping->size - 1) * RAMP_ONE + spread;
    struct row_mix *mixes = scratch_take(worker, (size_t)span_length(pixels) * sizeof *mixes);
    /* For each fraction, 1 more than the index of a pixel that has it. */
    uint16_t seen[POSITION_ONE] = {0};
    for (int32_t i = 0; i < span_length(pixels); i++) {
        int64_t position = mapping->start + (pixels.start + i) * mapping->step;
        position = position < -spread ? -spread : position;
        position = (position < last_position ? position : last_position) & -unit;
        int32_t first = (int32_t)((position - spread) >> RAMP_BITS);
        int32_t last = (int32_t)((position + spread + RAMP_ONE - unit) >> RAMP_BITS);
        bool inland = first > 0 && last < mapping->size - 1;
        uint16_t *like = &seen[(uint64_t)position / unit % POSITION_ONE];
        if (inland && *like > 0) {
            int64_t its_position = mapping->start + (pixels.start + *like - 1) * mapping->step;
            mixes[i] = mixes[*like - 1];
            mixes[i].first += (int32_t)((position >> RAMP_BITS) - (its_position >> RAMP_BITS));
            continue;
        }
        mixes[i] = weigh_texels(mapping->footprint, position, max_int(first, 0),
                                min_int(last, mapping->size - 1));
        *like = inland ? (uint16_t)(i + 1) : *like;
    }
    return mixes;
}

/* Some rows of the result, and what they are made from. */
struct strip {
    struct worker *worker;
    const struct texel_source *source;
    const struct row_mix *down;
    int32_t height;
    uint8_t *buffers[2];
    int32_t most_texels; /* across a block, for the buffers to hold it */
};

/* How many of the next `most` pixels read no more than `most_texels`, and which texels those are. A
 * long run that stops short is cut to whole cache lines. */
static int32_t pixels_within(const struct row_mix *mixes, int32_t most, int32_t most_texels,
                             struct span *texels) {
    int32_t count = 1;
    for (int32_t limit = most; count < limit;) {
        int32_t middle = (count + limit) / 2;
        if (mixes[middle].first + mixes[middle].count - mixes[0].first <= most_texels) {
            count = middle + 1;
        } else {
            limit = middle;
        }
    }
    if (count < most && count > 2 * LINE_PIXELS) {
        count -= count % LINE_PIXELS;
    }
    *texels = (struct span){mixes[0].first, mixes[count - 1].first + mixes[count - 1].count};
    return count;
}

/* Shrinks some columns of texels to the strip's height. */
static void mix_down(const struct strip *strip, struct span columns, struct rows dst) {
    struct worker *worker = strip->worker;
    const struct texel_source *source = strip->source;
    if (source->texture.data) {
        struct rows top =
            rows_from(texture_rows(source->texture), columns.start - source->texels.x0, 0);
        worker->kernels->mix_rows(dst, top, strip->down, source->texels.y0, 0, span_length(columns),
                                  strip->height);
        return;
    }
    size_t mark = worker->used;
    for (int32_t y = 0; y < strip->height;) {
        struct span rows;
        int32_t count = pixels_within(strip->down + y, strip->height - y, BLOCK_ROWS, &rows);
        struct texture converted = pel_cutout_texture(worker, source->picture, source->cutout,
                                                      box_of_spans(columns, rows));
        worker->kernels->mix_rows(rows_from(dst, 0, y), texture_rows(converted), strip->down + y,
                                  rows.start, 0, span_length(columns), count);
        worker->used = mark;
        y += count;
    }
}

/* Draws the next block of a strip, of at most `most` columns, from `video` if that is not NULL.
 * Returns how many columns it has. */
static int32_t shrink_block(const struct strip *strip, const struct mixed_video *video,
                            const struct row_mix *across, int32_t most, struct rows dst) {
    const struct kernels *kernels = strip->worker->kernels;
    struct span texels;
    int32_t width = pixels_within(across, min_int(most, strip->most_texels),
                                  strip->most_texels - (video != NULL), &texels);
    struct rows upright = {strip->buffers[0], (ptrdiff_t)strip->most_texels * 4};
    struct rows turned = {strip->buffers[1], (ptrdiff_t)strip->height * 4};
    struct rows shrunk = {strip->buffers[0], turned.stride};
    if (HAS_VIDEO && video) {
        upright = pel_video_load_mixed(kernels, video, texels, upright, strip->most_texels);
    } else {
        mix_down(strip, texels, upright);
    }
    kernels->transpose(turned, upright, span_length(texels), strip->height);
    kernels->mix_rows(shrunk, turned, across, texels.start, strip->source->texture.alpha,
                      strip->height, width);
    kernels->transpose(dst, shrunk, strip->height, width);
    return width;
}

/* As shrink_block, for video. Its samples are shrunk down the columns before they are converted,
 * and for several blocks at once, since long rows come faster from memory. */
static int32_t shrink_video(const struct strip *strip, const struct row_mix *across, int32_t most,
                            struct rows dst) {
    const struct texel_source *source = strip->source;
    struct span texels;
    int32_t width = pixels_within(
        across, most, VIDEO_BLOCKS * strip->most_texels - 2 * VIDEO_WORD_PIXELS, &texels);
    size_t mark = strip->worker->used;
    const struct mixed_video video =
        pel_video_mix(strip->worker, &source->picture->buffer, source->cutout->crop, texels,
                      strip->down, strip->height);
    for (int32_t x = 0; x < width;) {
        x += shrink_block(strip, &video, across + x, width - x, rows_from(dst, x, 0));
    }
    strip->worker->used = mark;
    return width;
}

void pel_shrink(struct worker *worker, const struct texel_source *source,
                const struct mapping axes[2], pel_box box, struct rows dst) {
    size_t mark = worker->used;
    int32_t buffer_pixels = 2 * worker->pieces.chunk;
    struct strip strip = {worker, source, .most_texels = buffer_pixels / BLOCK_ROWS};
    strip.buffers[0] = scratch_take(worker, (size_t)buffer_pixels * 4);
    strip.buffers[1] = scratch_take(worker, (size_t)buffer_pixels * 4);
    const bool video = source->picture && video_mixes(&source->picture->buffer, source->cutout);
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
                struct rows at = rows_from(to, x, 0);
                x += video ? shrink_video(&strip, across + x, width - x, at)
                           : shrink_block(&strip, NULL, across + x, width - x, at);
            }
            worker->used = across_mark;
        }
        worker->used = buffers_mark;
    }
    worker->used = mark;
}
