#include "cpu/feed.h"

#include "cpu/backdrop.h"
#include "fill/convert.h"

struct feed {
    const struct feed *next;
    const struct plane *plane;
    pel_box input;
    struct pyramid *pyramid; /* NULL where the plane is a plain copy */
    struct rows ring;        /* the last rows, which outlast their strip */
};

static pel_box ring_box(pel_box input) {
    return (pel_box){0, 0, box_width(input), PYRAMID_ROWS};
}

static struct pyramid_task task_of(const struct fill *fill, const struct view *view) {
    const struct filter_input input = pel_backdrop_input(fill, view);
    return pel_filtered_task(fill, &input);
}

size_t pel_feed_scratch(const struct fill *fill, const struct view *view) {
    const struct pyramid_task task = task_of(fill, view);
    size_t size = align_size(sizeof(struct feed), CACHE_LINE);
    if (filter_copies(&fill->plane->recipe.filter)) {
        return size;
    }
    return size + pel_pyramid_scratch(&task) + box_count(ring_box(pyramid_input(&task))) * 4 +
           CACHE_LINE;
}

struct feed *pel_feed_add(struct worker *worker, struct feed *list, const struct fill *fill,
                          pel_box *input) {
    struct pyramid_task task = task_of(fill, &worker->list->view);
    task.dst = fill_rows(fill);
    struct feed *feed = scratch_take(worker, sizeof *feed);
    *feed = (struct feed){list, fill->plane, .input = pyramid_input(&task)};
    if (!filter_copies(&fill->plane->recipe.filter)) {
        feed->pyramid = pel_pyramid_create(worker, &task);
        feed->ring = scratch_pixels(worker, ring_box(feed->input));
    }
    *input = box_union(*input, feed->input);
    return feed;
}

void pel_feed_rows(const struct worker *worker, const struct feed *list, const struct ground *strip,
                   struct span rows) {
    for (const struct feed *feed = list; feed; feed = feed->next) {
        pel_box input = feed->input;
        for (int32_t y = max_int(rows.start, input.y0); y < min_int(rows.end, input.y1); y++) {
            struct rows row = feed->pyramid ? rows_from(feed->ring, 0, y % PYRAMID_ROWS)
                                            : plane_rows(feed->plane, input.x0, y);
            pel_load(worker->kernels, row, &strip->buffer,
                     box_move((pel_box){input.x0, y, input.x1, y + 1}, -strip->x, -strip->y));
            if (feed->pyramid) {
                pel_pyramid_push(feed->pyramid, row, 1);
            }
        }
    }
}
