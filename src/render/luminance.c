#include "render/luminance.h"

#include "base/argument.h"
#include "kernels/pixel.h"
#include "list/record.h"
#include "render/context.h"

/* The sum is in 1/32768 of a level. */
struct mean {
    int64_t sum, count;
};

static bool is_up_to_date(const struct plane *layer, int32_t x, int32_t y) {
    return layer->recipe.texel_bytes > 0 &&
           box_contains(layer->window.box, (pel_box){x, y, x + 1, y + 1}) &&
           pel_plane_valid(layer, x, y);
}

/* A grid over the texels of a window that lie under some pixels. It is walked with chunks_next, and
 * the corner of each chunk is a sample. */
static struct chunks samples_of(const struct filter *filter, pel_box window, pel_box pixels) {
    enum {
        SAMPLES = 48 /* each way, at most */
    };
    const int32_t *level = filter->level;
    pixels = filter_off_screen(filter, pixels);
    pel_box box = {pixels.x0 >> level[0], pixels.y0 >> level[1], shift_up(pixels.x1, level[0]),
                   shift_up(pixels.y1, level[1])};
    box = box_intersect(box, window);
    int32_t step_x = box_width(box) / SAMPLES + 1;
    int32_t step_y = box_height(box) / SAMPLES + 1;
    box.x0 += (box_width(box) - 1) % step_x / 2;
    box.y0 += (box_height(box) - 1) % step_y / 2;
    return chunks_of(box, step_x, step_y);
}

/* Over the texels that are up to date. */
static struct mean mean_of_layer(const struct plane *layer, pel_box pixels) {
    struct chunks samples = samples_of(&layer->recipe.filter, layer->window.box, pixels);
    struct mean mean = {0, 0};
    while (chunks_next(&samples)) {
        if (is_up_to_date(layer, samples.box.x0, samples.box.y0)) {
            mean.sum += texel_luma(plane_rows(layer, samples.box.x0, samples.box.y0).data);
            mean.count++;
        }
    }
    return mean;
}

/* `plane` holds the layer, or is NULL if all of it is up to date. */
static struct mean mean_of_lean(const struct filter *filter, struct lean_colors colors,
                                const struct lean_layer *layer, const struct plane *plane,
                                pel_box pixels) {
    struct chunks samples = samples_of(filter, layer->box, pixels);
    struct mean mean = {0, 0};
    while (lean_shows_luma(&colors) && chunks_next(&samples)) {
        pel_box at = box_move(samples.box, -layer->box.x0, -layer->box.y0);
        if (!plane || is_up_to_date(plane, samples.box.x0, samples.box.y0)) {
            const uint8_t *texel =
                row_at(layer->rows, at.y0) + (ptrdiff_t)at.x0 * lean_texel_bytes(filter);
            mean.sum += (int32_t)(pel_lean_luma(filter, &colors, texel) * (255 * 32768));
            mean.count++;
        }
    }
    return mean;
}

static pel_status report(struct mean mean, float *out) {
    if (mean.count == 0) {
        return PEL_ERROR_UNAVAILABLE;
    }
    *out = (float)clamp_double((double)mean.sum / (double)mean.count / (255.0 * 32768), 0, 1);
    return PEL_OK;
}

/* For a pane whose only layer has been streamed. What has been kept of it since is the newer. */
static struct mean mean_of_probes(const struct item *pane, const struct plane *layer,
                                  pel_box pixels) {
    const int32_t *level = layer->recipe.filter.level;
    struct mean mean = {0, 0};
    for (int i = 0; i < PROBES * PROBES; i++) {
        int32_t x = probe_place(pane, 0, i % PROBES);
        int32_t y = probe_place(pane, 1, i / PROBES);
        int32_t probe = pane->details->probes[i / PROBES][i % PROBES];
        if (!box_contains(pixels, (pel_box){x, y, x + 1, y + 1})) {
            continue;
        }
        if (is_up_to_date(layer, x >> level[0], y >> level[1])) {
            mean.sum += texel_luma(plane_rows(layer, x >> level[0], y >> level[1]).data);
            mean.count++;
        } else if (probe > 0) {
            mean.sum += (int64_t)(probe - 1) * 256;
            mean.count++;
        }
    }
    return mean;
}

pel_status pel_pane_luminance(const struct item *item, struct edges edges, float *out) {
    const double limit = PEL_MAX_OUTPUT_SIDE;
    pel_box pixels = {
        round_int(clamp_double(edges.x0, 0, limit)), round_int(clamp_double(edges.y0, 0, limit)),
        round_int(clamp_double(edges.x1, 0, limit)), round_int(clamp_double(edges.y1, 0, limit))};
    pixels = look_is_posed(&item->look) ? item->look.bounds : pixels;
    struct mean mean = {0, 0};
    /* A progressive blur's last layer covers the most of it. */
    for (int layer = LAYER_COUNT - 1; layer >= 0 && mean.count == 0; layer--) {
        const struct plane *plane = item->details->layers[layer];
        if (!plane) {
            continue;
        }
        bool probed =
            item->details->has_streamed && layer == material_finest_layer(&item->look.material);
        if (plane->recipe.filter.lean) {
            const struct lean_layer texels = plane_lean_layer(plane);
            mean =
                mean_of_lean(&plane->recipe.filter, plane->recipe.colors, &texels, plane, pixels);
            continue;
        }
        mean = probed ? mean_of_probes(item, plane, pixels) : mean_of_layer(plane, pixels);
    }
    return report(mean, out);
}

pel_status pel_context_luminance(const pel_context *context, float *out) {
    if (!context || !out) {
        return REFUSE_EITHER_NULL(context, out);
    }
    if (!context->has_backdrop || context->shown->type == PEL_NODE_IMAGE) {
        return PEL_ERROR_UNAVAILABLE;
    }
    if (context_is_planned(context)) {
        struct record *record = record_of(&context->plan.list, context->shown);
        const struct item *item = record_item(record, PART_BODY);
        return item ? pel_pane_luminance(item, record->details->edges, out) : PEL_ERROR_UNAVAILABLE;
    }
    const struct lean_drawing *lean = context->lean;
    struct mean mean = {0, 0};
    for (int layer = LEAN_LAYERS - 1; lean && layer >= 0 && mean.count == 0; layer--) {
        mean = mean_of_lean(&lean->look.material.filters[layer],
                            pel_lean_colors(&lean->look.material, layer), &lean->layers[layer],
                            NULL, lean->look.bounds);
    }
    return report(mean, out);
}
