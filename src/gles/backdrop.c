/* Fills a box of a backdrop: compose, halve, blur across and down, and double, each into a pooled
 * layer. */
#include "gles/brush.h"

/* The result of a pass. */
struct step {
    texture_id texture;
    bool pooled; /* it is this fill's to give back */
    int32_t level[2];
};

struct job {
    struct gles *gles;
    const struct plane *plane;
    struct filter filter; /* as far as the blur */
    pel_box box;          /* of that */
    const int32_t *grid;  /* at level 0 */
    int32_t passes_left;
};

/* Where a pass draws: a layer, or for the last pass the plane itself. */
static struct step next_step(struct job *job, pel_box box, int32_t level_x, int32_t level_y) {
    bool last = --job->passes_left == 0;
    texture_id texture =
        last ? job->plane->on_device : pel_texture_take(&job->gles->textures, box, false, true);
    return (struct step){texture, !last, {level_x, level_y}};
}

/* A step with no texture is an image, which the brush already reads. */
static struct step run_pass(struct job *job, struct step from, struct step to, pel_box box,
                            struct brush *brush, features key) {
    struct gles *gles = job->gles;
    const double extent[2] = {(double)job->grid[0] / (1 << from.level[0]),
                              (double)job->grid[1] / (1 << from.level[1])};
    if (from.texture) {
        pel_brush_source(brush, 0, texture_at(&gles->textures, from.texture), extent,
                         gles_screen(gles));
    }
    struct canvas canvas = pel_gles_canvas(gles, to.texture, job->grid);
    pel_painter_aim(&gles->painter, &canvas);
    /* Away from the screen's edges a halving mirrors nothing, and its taps need no rounding. */
    const pel_box far_from_edges = {1, 1, (job->grid[0] >> to.level[0]) - 1,
                                    (job->grid[1] >> to.level[1]) - 1};
    pel_box inland = key & WITH(HALVE) ? box_intersect(box, far_from_edges) : BOX_NONE;
    pel_box rest[4];
    int count = pel_box_subtract(box, inland, rest);
    pel_painter_draw(&gles->painter, brush, key | WITH(INLAND), BLEND_REPLACE, &inland,
                     !box_empty(inland));
    pel_painter_draw(&gles->painter, brush, key, BLEND_REPLACE, rest, count);
    pel_texture_give_back(&gles->textures, from.pooled ? from.texture : 0);
    return to;
}

static pel_box reads_at(const struct job *job, int32_t level) {
    return pel_filter_reads(&job->filter, gles_screen(job->gles), level, job->box);
}

static struct step compose_source(struct job *job) {
    const struct filter *filter = &job->filter;
    pel_box texels = reads_at(job, 0);
    struct step step = next_step(job, texels, 0, 0);
    /* The texels of a contained plane are the screen's pixels, counted from another corner. */
    struct canvas canvas = pel_gles_canvas(job->gles, step.texture,
                                           filter->contained ? gles_screen(job->gles) : job->grid);
    canvas.window = filter_on_screen(filter, canvas.window);
    canvas.clip = filter_on_screen(filter, texels);
    pel_gles_compose(job->gles, job->plane->cut,
                     pel_filter_pixels(filter, gles_screen(job->gles), texels), &canvas);
    return step;
}

static struct step halve(struct job *job, struct step from, int32_t level, struct brush *brush,
                         features key) {
    const int32_t *last = job->filter.level;
    pel_box box = reads_at(job, level);
    struct step to = next_step(job, box, min_int(level, last[0]), min_int(level, last[1]));
    brush_set(brush, U_WEIGHTS, 1 << (to.level[0] - from.level[0]),
              1 << (to.level[1] - from.level[1]), 0, 0);
    return run_pass(job, from, to, box, brush, key | WITH(HALVE));
}

/* One bilinear sample takes two taps. */
static struct step blur(struct job *job, struct step from, int axis, pel_box box) {
    const double unit = GAUSS_ONE;
    struct gauss gauss;
    pel_gauss_init(&gauss, job->filter.sigma[axis]);
    struct brush brush = {0};
    brush_set(&brush, U_WEIGHTS, axis == 0, axis == 1, gauss.weights[0] / unit, 0);
    int32_t pairs = (gauss.radius + 1) / 2;
    for (int32_t pair = 0; pair < pairs; pair++) {
        int32_t tap = 2 * pair + 1;
        double far = tap < gauss.radius ? gauss.weights[tap + 1] : 0;
        double both = gauss.weights[tap] + far;
        float *values = &brush.uniforms.at[U_WEIGHTS_1 + pair / 2][2 * (size_t)(pair % 2)];
        values[0] = (float)(tap + (both > 0 ? far / both : 0));
        values[1] = (float)(both / unit);
    }
    return run_pass(job, from, next_step(job, box, from.level[0], from.level[1]), box, &brush,
                    WITH(GAUSS) | WITH_TAP_PAIRS(pairs));
}

static void double_up(struct job *job, struct step from, pel_box box) {
    const struct filter *filter = &job->plane->recipe.filter;
    struct brush brush = {0};
    brush_set(&brush, U_WEIGHTS, filter->doubled[0] ? 0.5 : 1, filter->doubled[1] ? 0.5 : 1, 0, 0);
    run_pass(job, from, next_step(job, box, filter->level[0], filter->level[1]), box, &brush,
             WITH(DOUBLE));
}

/* Where one image is all that shows, it is halved as it lies, with no copy. */
static features read_in_place(const struct job *job, struct brush *brush) {
    pel_box box = reads_at(job, 0);
    const struct item *image =
        job->filter.grid[0] == 0 ? pel_gles_lone_image(job->gles, job->plane->cut, box) : NULL;
    return image ? pel_brush_image_as_source(job->gles, brush, image, box) : 0;
}

void pel_gles_fill_backdrop(struct worker *worker, const struct fill *fill) {
    struct gles *gles = worker->device;
    const struct plane *plane = fill->plane;
    gles->space = plane->space;
    const int32_t *screen = gles_screen(gles);
    bool doubles = filter_doubles(&plane->recipe.filter);
    pel_box box = pel_filter_before_doubling(&plane->recipe.filter, screen, fill->box);
    const struct filter filter = filter_undoubled(plane->recipe.filter);
    const struct plane *source = fill->source;
    int32_t level = source ? source->recipe.filter.level[0] : 0;
    int32_t deepest = max_int(filter.level[0], filter.level[1]);
    struct job job = {gles,
                      plane,
                      filter,
                      box,
                      filter_grid(&filter, screen),
                      !source + (deepest - level) + (filter_blurs(&filter) ? 2 : 0) + doubles};
    struct brush brush = {0};
    features in_place = !source && deepest > 0 ? read_in_place(&job, &brush) : 0;
    struct step step = {source ? source->on_device : 0, false, {level, level}};
    if (in_place) {
        job.passes_left--;
        step = halve(&job, step, ++level, &brush, in_place);
    } else if (!source) {
        step = compose_source(&job);
    }
    while (level < deepest) {
        step = halve(&job, step, ++level, &(struct brush){0}, 0);
    }
    if (filter_blurs(&filter)) {
        pel_box rows = reads_at(&job, deepest);
        step = blur(&job, step, 0, (pel_box){box.x0, rows.y0, box.x1, rows.y1});
        step = blur(&job, step, 1, box);
    }
    if (doubles) {
        double_up(&job, step, fill->box);
    }
    gles->space = NULL;
}
