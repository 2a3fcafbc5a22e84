/* A picture of the screen's size, which is a different one every frame, turned or tilted over
 * black.
 */
#include "posed.h"

#include <math.h>
#include <pixman.h>
#include <stdlib.h>
#include <string.h>

#include "screen.h"

enum {
    SOURCES = 2,
    DISTANCE = 2000
};

static float degrees_at(enum pose pose, int frame) {
    int step = frame % CYCLE_FRAMES;
    return pose == POSE_TURNED ? 10 + 5 * (float)step : 18 + 2 * (float)step;
}

void pose_node(pel_node *node, enum pose pose, int frame) {
    float degrees = degrees_at(pose, frame);
    MUST(pel_node_set_rotate(node, pose == POSE_TURNED ? degrees : 0));
    MUST(pel_node_set_tilt(node, (pel_point){0, pose == POSE_TILTED ? degrees : 0}));
    MUST(pel_node_set_perspective(node, DISTANCE));
}

void pose_to_picture(const struct settings *settings, int frame, double matrix[3][3]) {
    double angle = degrees_at(settings->pose, frame) * acos(-1) / 180;
    const double turned[3][3] = {
        {cos(angle), sin(angle), 0}, {-sin(angle), cos(angle), 0}, {0, 0, 1}};
    const double tilted[3][3] = {{1 / cos(angle), 0, 0}, {0, 1, 0}, {-tan(angle) / DISTANCE, 0, 1}};
    const double(*about_middle)[3] = settings->pose == POSE_TURNED ? turned : tilted;
    const double middle[3] = {settings->width / 2.0, settings->height / 2.0, 0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            matrix[row][column] = about_middle[row][column] + middle[row] * about_middle[2][column];
        }
        matrix[row][2] -= matrix[row][0] * middle[0] + matrix[row][1] * middle[1];
    }
}

/* Widens the box to the pixels of row `y` that lie within a texel of the picture. */
static void add_row(pel_box *box, const pel_pixels *target, double matrix[3][3], int y) {
    const double sides[2] = {target->width, target->height};
    double left = 0, right = target->width;
    for (int edge = 0; edge < 4; edge++) {
        /* A place is on the picture's side of this edge if slope * x + rest is positive. */
        const double *row = matrix[edge / 2], *depth = matrix[2];
        double sign = edge % 2 ? -1 : 1, limit = edge % 2 ? sides[edge / 2] + 1 : -1;
        double slope = sign * (row[0] - limit * depth[0]);
        double rest = sign * ((row[1] - limit * depth[1]) * (y + 0.5) + row[2] - limit * depth[2]);
        if (slope > 0) {
            left = fmax(left, -rest / slope);
        } else if (slope < 0) {
            right = fmin(right, -rest / slope);
        }
    }
    if (left < right) {
        box->x0 = (int)fmin(box->x0, floor(left));
        box->x1 = (int)fmax(box->x1, ceil(right));
    }
}

pel_box pose_clear_band(const pel_pixels *target, double matrix[3][3], int top) {
    const size_t bytes = pel_format_bytes(target->format);
    pel_box box = {target->width, top, 0, (int)fmin(top + POSE_BAND_ROWS, target->height)};
    for (int y = box.y0; y < box.y1; y++) {
        add_row(&box, target, matrix, y);
    }
    box.x1 = box.x1 > box.x0 ? box.x1 : box.x0;
    for (int y = box.y0; y < box.y1; y++) {
        memset(canvas_row(target, y), 0, box.x0 * bytes);
        memset(canvas_row(target, y) + box.x1 * bytes, 0, (target->width - box.x1) * bytes);
    }
    return box;
}

/* One bilinear sample for each pixel, and an edge that fades over a texel. */
static struct model draw_ideal(const struct settings *settings, const pel_pixels *sources,
                               int frame) {
    struct model sharp = ideal_from_canvas(&sources[frame % SOURCES]);
    struct model screen = model_create(settings->width, settings->height);
    double m[3][3];
    pose_to_picture(settings, frame, m);
    for (int i = 0; i < settings->width * settings->height; i++) {
        int column = i % settings->width, row = i / settings->width;
        double x = column + 0.5, y = row + 0.5;
        double w = m[2][0] * x + m[2][1] * y + m[2][2];
        double u = (m[0][0] * x + m[0][1] * y + m[0][2]) / w;
        double v = (m[1][0] * x + m[1][1] * y + m[1][2]) / w;
        double depth = fmin(fmin(u, sharp.width - u), fmin(v, sharp.height - v));
        for (int channel = 0; channel < 3 && depth > -0.5; channel++) {
            model_at(&screen, column, row)[channel] =
                (float)(fmin(depth + 0.5, 1) *
                        model_sample(&sharp, (pel_point){(float)u, (float)v}, channel));
        }
    }
    free(sharp.levels);
    return screen;
}

static void draw_pellucid(struct run *run, int frame) {
    const struct screen *screen = run->state;
    pose_node(pel_node_first_child(pel_scene_root(screen->scene)), run->settings->pose, frame);
    screen_attach(run, frame % SOURCES);
    screen_draw(run);
}

/* pixman */

struct warping {
    pixman_image_t *sources[SOURCES], *target;
};

static pixman_image_t *wrap(const pel_pixels *pixels, pixman_format_code_t format) {
    pixman_image_t *image = pixman_image_create_bits(format, pixels->width, pixels->height,
                                                     pixels->data, (int)pixels->stride);
    must(image ? PEL_OK : PEL_ERROR_MEMORY, "pixman_image_create_bits");
    return image;
}

static void start_pixman(struct run *run) {
    struct warping *warping = run->state;
    for (int i = 0; i < SOURCES; i++) {
        warping->sources[i] = wrap(&run->sources[i], PIXMAN_a8r8g8b8);
        pixman_image_set_filter(warping->sources[i], PIXMAN_FILTER_BILINEAR, NULL, 0);
    }
    warping->target = wrap(
        &run->target, run->settings->format == PEL_FORMAT_RGB565 ? PIXMAN_r5g6b5 : PIXMAN_a8r8g8b8);
}

/* What lies outside the picture is clear, so a copy with no blending draws its edges too. */
static void draw_pixman(struct run *run, int frame) {
    const struct warping *warping = run->state;
    struct pixman_f_transform exact;
    pixman_transform_t fixed;
    pose_to_picture(run->settings, frame, exact.m);
    /* Sixteen bits of fraction are too few for the perspective, so the matrix is scaled by about
     * 16, to make that term exact. */
    const double term = exact.m[2][0] * pixman_fixed_1;
    for (int i = 0; i < 9 && term != 0; i++) {
        exact.m[i / 3][i % 3] *= round(16 * term) / term;
    }
    pixman_transform_from_pixman_f_transform(&fixed, &exact);
    pixman_image_set_transform(warping->sources[frame % SOURCES], &fixed);
    for (int top = 0; top < run->target.height; top += POSE_BAND_ROWS) {
        pel_box box = pose_clear_band(&run->target, exact.m, top);
        pixman_image_composite32(PIXMAN_OP_SRC, warping->sources[frame % SOURCES], NULL,
                                 warping->target, box.x0, box.y0, 0, 0, box.x0, box.y0,
                                 box.x1 - box.x0, box.y1 - box.y0);
    }
}

static void stop_pixman(struct run *run) {
    struct warping *warping = run->state;
    for (int i = 0; i < SOURCES; i++) {
        pixman_image_unref(warping->sources[i]);
    }
    pixman_image_unref(warping->target);
}

static const struct engine pellucid = {
    "pellucid", 40, sizeof(struct screen), screen_start, draw_pellucid, .stop = screen_stop};

/* In perspective, pixman 0.42 leaves stray lines where a coordinate is negative. */
const struct engine pixman_warp = {"pixman bilinear", 33,          sizeof(struct warping),
                                   start_pixman,      draw_pixman, .stop = stop_pixman};

const struct family posed_family = {.source_count = SOURCES,
                                    .text_shares = {0.3F, 0.3F},
                                    .ideal = draw_ideal,
                                    .pellucid = &pellucid};
