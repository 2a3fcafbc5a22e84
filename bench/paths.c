/* A path that changes in every frame, in a node that fills the screen. Both engines keep the last
 * frame. Cairo is told, for nothing, the box that changes: it restores that, and draws within it.
 */
#include <cairo.h>
#include <math.h>

#include "screen.h"

enum {
    CHART_POINTS = 200,
    BLOB_CURVES = 12,
    /* The reference is drawn so many times as large, and averaged. */
    FINENESS = 8
};

static const pel_color ink = {1, 0.6F, 0.2F, 1};
static const float strokes[] = {[SKETCH_GAUGE] = 24, [SKETCH_SPINNER] = 24, [SKETCH_HAND] = 4,
                                [SKETCH_CHART] = 2,  [SKETCH_BLOB] = 0,     [SKETCH_ICON] = 4};

/* The figures */

/* It draws with one of the two. */
struct pencil {
    pel_path *path;
    cairo_t *cairo;
};

static double radians(double degrees) {
    return degrees * acos(-1) / 180;
}

static void go_to(struct pencil pencil, pel_point to, bool drawn) {
    if (pencil.path) {
        MUST((drawn ? pel_path_line_to : pel_path_move_to)(pencil.path, to));
    } else {
        (drawn ? cairo_line_to : cairo_move_to)(pencil.cairo, to.x, to.y);
    }
}

static void curve_to(struct pencil pencil, pel_point first, pel_point second, pel_point to) {
    if (pencil.path) {
        MUST(pel_path_cubic_to(pencil.path, first, second, to));
    } else {
        cairo_curve_to(pencil.cairo, first.x, first.y, second.x, second.y, to.x, to.y);
    }
}

/* Around the middle of a square screen, as are the points below. Radii are shares of its side. */
static void arc(struct pencil pencil, float side, float radius, float start, float sweep) {
    if (pencil.path) {
        MUST(pel_path_arc(pencil.path, (pel_point){side / 2, side / 2}, side * radius, start,
                          sweep));
    } else {
        cairo_arc(pencil.cairo, side / 2, side / 2, side * radius, radians(start),
                  radians(start + sweep));
    }
}

static pel_point around(float side, double radius, double degrees) {
    return (pel_point){side * (0.5 + radius * cos(radians(degrees))),
                       side * (0.5 + radius * sin(radians(degrees)))};
}

/* Up and down again, so that the cycle has no jump. */
static float swing(int frame) {
    frame %= CYCLE_FRAMES;
    return (float)(frame <= CYCLE_FRAMES / 2 ? frame : CYCLE_FRAMES - frame);
}

static void gauge(struct pencil pencil, float side, float from, float to) {
    arc(pencil, side, 0.45F, 135 + from, to - from);
}

static float gauge_sweep(int frame) {
    return 200 + 4 * swing(frame);
}

static void sketch_blob(struct pencil pencil, float side, float step) {
    const double turn = 360.0 / BLOB_CURVES;
    for (int i = 0; i < BLOB_CURVES; i++) {
        double from = 0.38 + (i % 2 ? 0.015 : -0.015) * (step + 1), to = 0.76 - from;
        if (i == 0) {
            go_to(pencil, around(side, from, 0), false);
        }
        curve_to(pencil, around(side, from, (i + 0.4) * turn), around(side, to, (i + 0.6) * turn),
                 around(side, to, (i + 1) * turn));
    }
}

static void sketch(struct pencil pencil, const struct settings *settings, int frame) {
    float side = (float)settings->width, step = swing(frame);
    switch (settings->sketch) {
    case SKETCH_GAUGE:
        gauge(pencil, side, 0, gauge_sweep(frame));
        break;
    case SKETCH_SPINNER:
        gauge(pencil, side, 7 * step, 250 + 11 * step);
        break;
    case SKETCH_HAND:
        go_to(pencil, around(side, 0, 0), false);
        go_to(pencil, around(side, 0.43, -57 + 6 * step), true);
        break;
    case SKETCH_CHART:
        for (int i = 0; i < CHART_POINTS; i++) {
            double t = (double)i + step, level = 0.2 * sin(t / 17) + 0.05 * sin(t * t / 90);
            go_to(pencil, (pel_point){side * (i + 0.5) / CHART_POINTS, side * (0.5 + level)},
                  i > 0);
        }
        break;
    case SKETCH_BLOB:
        sketch_blob(pencil, side, step);
        break;
    case SKETCH_ICON:
        arc(pencil, side, 0.42F, 0, 360);
        go_to(pencil, around(side, 0.25, -90 + 20 * step), false);
        go_to(pencil, around(side, 0, 0), true);
        go_to(pencil, around(side, 0.2, 30 + 5 * step), true);
    }
}

/* Cairo */

static cairo_t *start_drawing(cairo_surface_t *surface, const struct settings *settings) {
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_set_source_rgb(cairo, ink.r, ink.g, ink.b);
    cairo_set_line_width(cairo, strokes[settings->sketch]);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    return cairo;
}

static void paint(cairo_t *cairo, const struct settings *settings, int frame) {
    sketch((struct pencil){.cairo = cairo}, settings, frame);
    (strokes[settings->sketch] > 0 ? cairo_stroke : cairo_fill)(cairo);
}

static struct model draw_ideal(const struct settings *settings, const pel_pixels *sources,
                               int frame) {
    const float levels[] = {255 * ink.b, 255 * ink.g, 255 * ink.r};
    int side = settings->width * FINENESS;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, side, side);
    cairo_t *cairo = start_drawing(surface, settings);
    cairo_scale(cairo, FINENESS, FINENESS);
    paint(cairo, settings, frame);
    cairo_surface_flush(surface);
    const uint8_t *mask = cairo_image_surface_get_data(surface);
    ptrdiff_t stride = cairo_image_surface_get_stride(surface);
    struct model ideal = ideal_from_canvas(&sources[0]);
    for (int y = 0; y < ideal.height; y++) {
        for (int x = 0; x < ideal.width; x++) {
            int sum = 0;
            for (int i = 0; i < FINENESS * FINENESS; i++) {
                sum += mask[(y * FINENESS + i / FINENESS) * stride + x * FINENESS + i % FINENESS];
            }
            float *pixel = model_at(&ideal, x, y);
            for (int c = 0; c < 3; c++) {
                pixel[c] += (levels[c] - pixel[c]) * (float)sum / (255 * FINENESS * FINENESS);
            }
        }
    }
    cairo_destroy(cairo);
    return ideal;
}

struct easel {
    cairo_t *cairo;
    pel_box changed[CYCLE_FRAMES]; /* since the frame before */
};

static pel_box box_changed(cairo_t *cairo, const struct settings *settings, int frame) {
    const struct pencil pencil = {.cairo = cairo};
    int before = frame + CYCLE_FRAMES - 1;
    if (settings->sketch == SKETCH_GAUGE) {
        gauge(pencil, (float)settings->width, fminf(gauge_sweep(before), gauge_sweep(frame)),
              fmaxf(gauge_sweep(before), gauge_sweep(frame)));
    } else {
        sketch(pencil, settings, before);
        cairo_new_sub_path(cairo);
        sketch(pencil, settings, frame);
    }
    double x0, y0, x1, y1;
    (strokes[settings->sketch] > 0 ? cairo_stroke_extents : cairo_fill_extents)(cairo, &x0, &y0,
                                                                                &x1, &y1);
    cairo_new_path(cairo);
    return (pel_box){(int)fmax(x0 - 1, 0), (int)fmax(y0 - 1, 0), (int)fmin(x1 + 2, settings->width),
                     (int)fmin(y1 + 2, settings->height)};
}

static void redraw(struct run *run, pel_box box, int frame) {
    cairo_t *cairo = ((struct easel *)run->state)->cairo;
    cairo_surface_flush(cairo_get_target(cairo));
    canvas_copy(&run->target, &run->sources[0], box);
    cairo_surface_mark_dirty(cairo_get_target(cairo));
    cairo_reset_clip(cairo);
    cairo_rectangle(cairo, box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0);
    cairo_clip(cairo);
    paint(cairo, run->settings, frame);
}

static void start_cairo(struct run *run) {
    struct easel *easel = run->state;
    const pel_pixels *target = &run->target;
    easel->cairo = start_drawing(
        cairo_image_surface_create_for_data(target->data, CAIRO_FORMAT_RGB24, target->width,
                                            target->height, (int)target->stride),
        run->settings);
    for (int frame = 0; frame < CYCLE_FRAMES; frame++) {
        easel->changed[frame] = box_changed(easel->cairo, run->settings, frame);
    }
    redraw(run, (pel_box){0, 0, target->width, target->height}, CYCLE_FRAMES - 1);
}

static void draw_cairo(struct run *run, int frame) {
    redraw(run, ((struct easel *)run->state)->changed[frame % CYCLE_FRAMES], frame);
}

static void stop_cairo(struct run *run) {
    cairo_destroy(((struct easel *)run->state)->cairo);
}

/* Pellucid */

struct sketched {
    struct screen screen;
    pel_path *path;
};

static void start_pellucid(struct run *run) {
    struct sketched *sketched = run->state;
    screen_start(run);
    pel_scene *scene = sketched->screen.scene;
    pel_node *node = screen_add(pel_scene_root(scene), PEL_NODE_RECT,
                                (pel_rect){0, 0, run->settings->width, run->settings->height});
    MUST(pel_node_set_color(node, ink));
    MUST(pel_path_create(scene, &sketched->path));
    MUST(pel_node_set_path(node, sketched->path, (pel_point){0, 0}));
    MUST(pel_node_set_stroke(node, strokes[run->settings->sketch]));
}

static void draw_pellucid(struct run *run, int frame) {
    struct sketched *sketched = run->state;
    MUST(pel_path_clear(sketched->path));
    sketch((struct pencil){.path = sketched->path}, run->settings, frame);
    screen_draw(run);
}

static const struct engine pellucid = {
    "pellucid", 45, sizeof(struct sketched), start_pellucid, draw_pellucid, .stop = screen_stop};
const struct engine cairo_paths = {"cairo",     45,         sizeof(struct easel),
                                   start_cairo, draw_cairo, .stop = stop_cairo};

const struct family path_family = {.source_count = 1, .ideal = draw_ideal, .pellucid = &pellucid};
