/* Measures the mean of a pane's backdrop. This is the only thing that is ever read back from the
 * GPU: when a pane is forced to give up its effects, and when the backdrop of one that is followed
 * has changed. */
#include "fill/mean.h"

#include "gles/gles.h"
#include "list/following.h"

void pel_gles_fill_mean(struct worker *worker, const struct fill *fill) {
    struct gles *gles = worker->device;
    const int32_t *screen = gles_view(gles)->size;
    pel_box box = item_mean_box(fill->plane->item);
    /* A grid over the screen on which the pane spans a few texels less than COVER_ROWS, or all of
     * its pixels if it has fewer. */
    int32_t grid[2];
    for (int axis = 0; axis < 2; axis++) {
        int32_t length = span_length(box_span(box, axis));
        assert(length > 0);
        grid[axis] = min_int(screen[axis] * (COVER_ROWS - 3) / length, screen[axis]);
    }
    struct canvas canvas = pel_gles_canvas(gles, 0, grid);
    pel_box texels = pel_canvas_texels(&canvas, box);
    texture_id layer = pel_texture_take(&gles->textures, texels, false, true);
    canvas = pel_gles_canvas(gles, layer, grid);
    canvas.clip = texels;
    pel_gles_compose(gles, fill->plane->cut, box, &canvas);

    size_t mark = worker->used;
    struct rows pixels = scratch_pixels(worker, texels);
    if (pel_device_read(&gles->device, box_move(texels, -canvas.window.x0, -canvas.window.y0),
                        pixels.data)) {
        struct pixel_sum sum = {{0}, 0};
        pixel_sum_add(&sum, pixels.data, (int32_t)box_area(texels), 1);
        uint32_t red = sum.channels[0];
        sum.channels[0] = sum.channels[2];
        sum.channels[2] = red;
        pel_pane_keep_mean(fill->plane->item, pixel_sum_mean(&sum));
    }
    worker->used = mark;
    pel_texture_give_back(&gles->textures, layer);
}
