#include "cpu/feed.h"

#include "cpu/backdrop.h"
#include "cpu/lean.h"
#include "fill/convert.h"

/* With neither a pyramid nor a lean maker, the plane is a plain copy. */
struct feed {
    const struct feed *next;
    const struct plane *plane;
    pel_box input; /* on the screen */
    struct pyramid *pyramid;
    struct lean_maker *lean;
    struct rows ring; /* the last rows, which outlast their strip */
};

static pel_box ring_box(pel_box input, bool lean) {
    return (pel_box){0, 0, box_width(input), lean ? 1 : PYRAMID_ROWS};
}

static struct pyramid_task task_of(const struct fill *fill, const struct view *view) {
    const struct filter_input input = pel_backdrop_input(fill, view);
    return pel_filtered_task(fill, &input);
}

size_t pel_feed_scratch(const struct fill *fill, const struct view *view) {
    const struct filter *filter = &fill->plane->recipe.filter;
    size_t size = align_size(sizeof(struct feed), CACHE_LINE);
    pel_box input;
    if (filter->lean) {
        size += pel_lean_maker_scratch(fill, view, &input);
    } else if (filter_copies(filter)) {
        return size;
    } else {
        const struct pyramid_task task = task_of(fill, view);
        size += pel_pyramid_scratch(&task);
        input = pyramid_input(&task);
    }
    return size + box_count(ring_box(input, filter->lean)) * 4 + CACHE_LINE;
}

struct feed *pel_feed_add(struct worker *worker, struct feed *list, const struct fill *fill,
                          pel_box *input) {
    const struct filter *filter = &fill->plane->recipe.filter;
    struct feed *feed = scratch_take(worker, sizeof *feed);
    *feed = (struct feed){.next = list, .plane = fill->plane};
    if (filter->lean) {
        feed->lean = pel_start_lean_layer(worker, fill, &feed->input);
    } else {
        struct pyramid_task task = task_of(fill, &worker->list->view);
        task.dst = fill_rows(fill);
        feed->input = pyramid_input(&task);
        feed->pyramid = filter_copies(filter) ? NULL : pel_pyramid_create(worker, &task);
    }
    if (feed->lean || feed->pyramid) {
        feed->ring = scratch_pixels(worker, ring_box(feed->input, feed->lean));
    }
    feed->input = filter_on_screen(filter, feed->input);
    *input = box_union(*input, feed->input);
    return feed;
}

static void feed_row(const struct worker *worker, const struct feed *feed,
                     const struct ground *strip, int32_t y) {
    const pel_box place =
        box_move((pel_box){feed->input.x0, y, feed->input.x1, y + 1}, -strip->x, -strip->y);
    if (feed->lean) {
        pel_load(worker->kernels, feed->ring, &strip->buffer, place);
        pel_lean_push_argb(feed->lean, feed->ring.data, y);
        return;
    }
    const int32_t *origin = feed->plane->recipe.filter.origin;
    struct rows row = feed->pyramid
                          ? rows_from(feed->ring, 0, y % PYRAMID_ROWS)
                          : plane_rows(feed->plane, feed->input.x0 - origin[0], y - origin[1]);
    pel_load(worker->kernels, row, &strip->buffer, place);
    if (feed->pyramid) {
        pel_pyramid_push(feed->pyramid, row, 1);
    }
}

void pel_feed_rows(const struct worker *worker, const struct feed *list, const struct ground *strip,
                   struct span rows) {
    for (const struct feed *feed = list; feed; feed = feed->next) {
        const int32_t end = min_int(rows.end, feed->input.y1);
        for (int32_t y = max_int(rows.start, feed->input.y0); y < end; y++) {
            feed_row(worker, feed, strip, y);
        }
    }
}
