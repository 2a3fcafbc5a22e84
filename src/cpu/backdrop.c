#include "cpu/backdrop.h"

#include "cpu/compose.h"
#include "cpu/lean.h"
#include "cpu/paint.h"
#include "fill/mean.h"
#include "list/following.h"

static struct rows compose_strip(struct worker *worker, const struct plane *plane, pel_box box,
                                 struct rows memory) {
    box = filter_on_screen(&plane->recipe.filter, box);
    if (box_width(box) <= TILE_WIDTH && box_area(box) <= worker->pieces.tile) {
        return pel_compose_or_borrow(worker, plane->cut, box, memory);
    }
    pel_compose(worker, plane->cut, box, memory);
    return memory;
}

struct filter_input pel_backdrop_input(const struct fill *fill, const struct view *view) {
    const struct recipe *recipe = &fill->plane->recipe;
    const int32_t *size = filter_grid(&recipe->filter, view_size(view, recipe->of_space));
    return (struct filter_input){{size[0], size[1]}, fill->source, 0, compose_strip};
}

size_t pel_backdrop_scratch(const struct fill *fill, const struct view *view,
                            const struct pieces *pieces) {
    const struct filter_input input = pel_backdrop_input(fill, view);
    /* A fill that is fed its rows has memory of its own: see feed.h. */
    if (view->fed && fill_composes(fill)) {
        return 0;
    }
    return fill->plane->recipe.filter.lean ? pel_lean_layer_scratch(fill, view, pieces)
                                           : pel_filtered_scratch(fill, &input, pieces);
}

void pel_make_backdrop(struct worker *worker, const struct fill *fill, struct rows dst) {
    const struct bins *before = worker->space;
    worker->space = fill->plane->space;
    if (filter_copies(&fill->plane->recipe.filter)) {
        pel_compose(worker, fill->plane->cut,
                    filter_on_screen(&fill->plane->recipe.filter, fill->box), dst);
    } else {
        struct filter_input input = pel_backdrop_input(fill, &worker->list->view);
        input.alpha = fill_composes(fill) && worker_opaque(worker) ? OPAQUE_ALPHA : 0;
        pel_fill_filtered(worker, fill, &input, dst);
    }
    worker->space = before;
}

void pel_fill_backdrop(struct worker *worker, const struct fill *fill) {
    if (fill->plane->recipe.filter.lean) {
        pel_fill_lean_layer(worker, fill);
    } else {
        pel_make_backdrop(worker, fill, fill_rows(fill));
    }
}

/* Means */

size_t pel_mean_scratch(const struct fill *fill, const struct view *view,
                        const struct pieces *pieces) {
    (void)fill;
    (void)view;
    return (size_t)pieces->chunk * 4;
}

void pel_fill_mean(struct worker *worker, const struct fill *fill) {
    struct item *pane = fill->plane->item;
    const pel_box box = item_mean_box(pane);
    const int32_t width = worker->pieces.chunk / MEAN_STEP * MEAN_STEP;
    struct rows row = scratch_pixels(worker, (pel_box){0, 0, width, 1});
    struct pixel_sum sum = {{0}, 0};
    for (uint32_t i = 0; i < (pane->look.paint == PAINT_PANE ? MEAN_ROWS : COVER_ROWS); i++) {
        const int32_t y = mean_row(box, i);
        struct chunks parts = chunks_of((pel_box){box.x0, y, box.x1, y + 1}, width, 1);
        while (chunks_next(&parts)) {
            pel_compose(worker, fill->plane->cut, parts.box, row);
            pixel_sum_add(&sum, row.data, box_width(parts.box), MEAN_STEP);
        }
    }
    pel_pane_keep_mean(pane, pixel_sum_mean(&sum));
}

/* Streaming */

static const struct plane *streamed_layer(const struct item *pane) {
    return pane->details->layers[material_finest_layer(&pane->look.material)];
}

static size_t window_bytes(pel_box texels) {
    return (size_t)window_pitch(texels) * (size_t)box_height(texels) * 4;
}

/* The most that a block's window may take: enough for a few pixels where the bend is strongest. */
static size_t greatest_window(const struct item *pane, const struct pieces *pieces) {
    int32_t side = (2 * pane->look.material.reach >> streamed_layer(pane)->recipe.filter.level[0]);
    return max_size(window_bytes((pel_box){0, 0, side + 24, side + 24}), (size_t)pieces->tile * 5);
}

size_t pel_stream_scratch(const struct draw_list *list, const struct item *pane,
                          const struct pieces *pieces) {
    /* The outline's two masks and the pane's paint may be held while a block's input is composed.
     */
    size_t held = 2 * (size_t)pieces->chunk * 4 + 4 * (size_t)CACHE_LINE;
    const struct fill fill = {.plane = (struct plane *)streamed_layer(pane)};
    return held + sizeof(struct plane) + greatest_window(pane, pieces) +
           pel_backdrop_scratch(&fill, &list->view, pieces) + pel_compose_scratch(list, pieces);
}

/* Notes the brightness of the layer at those of the pane's probes that lie in a block. */
static void take_probes(const struct item *pane, const struct plane *window, pel_box block) {
    const int32_t *level = window->recipe.filter.level;
    for (int row = 0; row < PROBES; row++) {
        int32_t y = probe_place(pane, 1, row);
        for (int column = 0; column < PROBES && y >= block.y0 && y < block.y1; column++) {
            int32_t x = probe_place(pane, 0, column);
            pel_box texels = window->window.box;
            /* A pane that zooms does not read what lies right under each pixel. */
            if (x >= block.x0 && x < block.x1) {
                struct rows texel =
                    plane_rows(window, clamp_int(x >> level[0], texels.x0, texels.x1 - 1),
                               clamp_int(y >> level[1], texels.y0, texels.y1 - 1));
                pane->details->probes[row][column] = (uint16_t)(1 + texel_luma(texel.data) / 256);
            }
        }
    }
}

static void paint_block(struct worker *worker, const struct item *pane, pel_box block,
                        pel_box texels, struct rows dst) {
    const struct plane *layer = streamed_layer(pane);
    size_t mark = worker->used;
    struct plane *window = scratch_take(worker, sizeof *window);
    window->recipe = layer->recipe;
    window->cut = layer->cut;
    window->space = NULL;
    window->window = (struct window){texels, {scratch_take(worker, window_bytes(texels)), 0}};
    worker->window = window;
    pel_fill_backdrop(worker, &(struct fill){window, .box = texels});
    pel_paint_pane(worker, pane, block, dst);
    if (worker->at_output) {
        take_probes(pane, window, block);
    }
    worker->window = NULL;
    worker->used = mark;
}

void pel_paint_streamed(struct worker *worker, const struct item *pane, pel_box box,
                        struct rows dst) {
    const struct plane *layer = streamed_layer(pane);
    /* No streamed pane depends on another, though its window may reach a few pixels onto one. */
    if (worker->window) {
        worker->kernels->fill(dst, 0, box_width(box), box_height(box));
        return;
    }
    pel_box texels = pel_pane_reads(&pane->look, material_finest_layer(&pane->look.material),
                                    &worker->list->view, box);
    /* With the texel after each that is read, which a kernel may load and give no weight. */
    texels = box_intersect((pel_box){texels.x0, texels.y0, texels.x1 + 1, texels.y1 + 1},
                           recipe_box(&layer->recipe));
    if (window_bytes(texels) <= greatest_window(pane, &worker->pieces)) {
        paint_block(worker, pane, box, texels, dst);
        return;
    }
    assert(box_area(box) > 1);
    pel_box halves[2];
    box_halve(box, halves);
    pel_paint_streamed(worker, pane, halves[0], dst);
    pel_paint_streamed(worker, pane, halves[1], rows_within(dst, box, halves[1]));
}
