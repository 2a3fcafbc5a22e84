/* The distance field of a path that fills the screen. The picture that is checked is a wide white
 * border inside the path, whose two edges show the distances. */
#include <math.h>

#include "opencv.h"
#include "screen.h"

enum {
    CORNERS = 360,
    BORDER = 24
};

/* A flower of five petals. */
static void trace_flower(pel_point corners[CORNERS], const struct settings *settings) {
    for (int i = 0; i < CORNERS; i++) {
        double angle = 2 * acos(-1) * i / CORNERS, radius = 0.41 + 0.08 * cos(5 * angle);
        corners[i] = (pel_point){settings->width * (0.5 + radius * sin(angle)),
                                 settings->height * (0.5 - radius * cos(angle))};
    }
}

static double with_border(double level, double distance) {
    double inside = fmax(0, fmin(0.5 - distance, 1));
    double beyond = fmax(0, fmin(0.5 + distance + BORDER, 1));
    return level + (255 - level) * inside * beyond;
}

static struct model draw_ideal(const struct settings *settings, const pel_pixels *sources,
                               int frame) {
    (void)frame;
    pel_point corners[CORNERS];
    trace_flower(corners, settings);
    struct model ideal = ideal_from_canvas(&sources[0]);
    for (int y = 0; y < ideal.height; y++) {
        for (int x = 0; x < ideal.width; x++) {
            double distance =
                model_polygon_distance(corners, CORNERS, (pel_point){x + 0.5, y + 0.5});
            for (int c = 0; c < 3; c++) {
                model_at(&ideal, x, y)[c] = (float)with_border(model_at(&ideal, x, y)[c], distance);
            }
            /* Far from both edges, the next pixels cannot be near one. */
            x += (int)fmax(0, fmax(distance, -distance - BORDER) - 2);
        }
    }
    return ideal;
}

struct flower {
    struct screen screen;
    pel_path *path;
    pel_point corners[CORNERS];
};

static void start_pellucid(struct run *run) {
    struct flower *flower = run->state;
    pel_style *style = NULL;
    screen_start(run);
    trace_flower(flower->corners, run->settings);
    pel_scene *scene = flower->screen.scene;
    pel_node *pane = screen_add(pel_scene_root(scene), PEL_NODE_GLASS,
                                (pel_rect){0, 0, run->settings->width, run->settings->height});
    MUST(pel_style_create(scene, PEL_PRESET_NONE, &style));
    MUST(pel_style_set_number(style, PEL_STYLE_BAND, run->settings->band));
    MUST(pel_node_set_style(pane, style));
    MUST(pel_node_set_border(pane, BORDER, (pel_color){1, 1, 1, 1}));
    MUST(pel_path_create(scene, &flower->path));
    MUST(pel_node_set_path(pane, flower->path, (pel_point){0, 0}));
}

/* To draw any pixel of a pane builds all of its field, so only one is drawn. */
static void build_pellucid(struct run *run, int frame) {
    struct flower *flower = run->state;
    pel_frame *begun = NULL;
    MUST(pel_path_clear(flower->path));
    MUST(pel_path_move_to(flower->path, flower->corners[frame]));
    for (int i = 1; i < CORNERS; i++) {
        MUST(pel_path_line_to(flower->path, flower->corners[(frame + i) % CORNERS]));
    }
    MUST(pel_frame_begin(flower->screen.renderer, 0, 0, &begun));
    pel_pixels corner = run->target;
    corner.width = corner.height = 1;
    MUST(pel_frame_draw(begun, &corner, 0, 0));
    pel_frame_end(begun, false);
    must(screen_stats(run).fields_built == 1 ? PEL_OK : PEL_ERROR_UNAVAILABLE, "a field a frame");
}

static struct opencv_field **field_of(struct run *run) {
    return run->state;
}

static void start_opencv(struct run *run) {
    pel_point corners[CORNERS];
    trace_flower(corners, run->settings);
    *field_of(run) = opencv_field_create(corners, CORNERS, run->target.width, run->target.height);
}

static void build_opencv(struct run *run, int frame) {
    (void)frame;
    opencv_field_build(*field_of(run));
}

static void show_opencv(struct run *run) {
    for (int y = 0; y < run->target.height; y++) {
        for (int i = 0; i < 4 * run->target.width; i++) {
            double distance = opencv_field_distance(*field_of(run), i / 4, y);
            canvas_row(&run->target, y)[i] =
                (uint8_t)lround(with_border(canvas_row(&run->sources[0], y)[i], distance));
        }
    }
}

static void stop_opencv(struct run *run) {
    opencv_field_destroy(*field_of(run));
}

static const struct engine pellucid = {
    "pellucid",     50,          sizeof(struct flower), start_pellucid,
    build_pellucid, screen_stop, .show = screen_draw};
const struct engine opencv_distance = {
    "OpenCV exact transform", 30, sizeof(void *), start_opencv, build_opencv, stop_opencv,
    .show = show_opencv};

const struct family field_family = {.source_count = 1, .ideal = draw_ideal, .pellucid = &pellucid};
