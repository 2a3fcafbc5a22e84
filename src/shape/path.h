/* Paths of lines and cubic curves, and the outlines that filling or stroking them gives. */
#ifndef PEL_SHAPE_PATH_H
#define PEL_SHAPE_PATH_H

#include <pellucid/base.h>

/* How far lines may stray from the curve that they stand for, in the units of a scaled path. */
#define PATH_TOLERANCE 0.05

enum verb {
    VERB_MOVE,
    VERB_LINE,
    VERB_CUBIC
};

struct path_segment {
    enum verb verb;
    pel_point controls[2];
    pel_point to;
};

struct path {
    const struct path_segment *segments;
    size_t count;
    pel_point least, greatest; /* the corners of a box that holds it, if it has segments */
};

struct vertex {
    double x, y;
};

/* How a path becomes an outline. */
struct pen {
    struct vertex scale;
    double stroke; /* its width in the path's units, or 0 to fill */
    bool even_odd; /* never with a stroke */
};

typedef void (*line_sink)(void *data, struct vertex from, struct vertex to);

/* Gives the lines of the outline, which make closed loops, in no useful order. */
void pel_path_outline(const struct path *path, struct pen pen, line_sink sink, void *data);

/* What pel_path_outline does for a stroke. Its loops all wind the same way, and may overlap. */
void pel_path_stroke(const struct path *path, struct pen pen, line_sink sink, void *data);

/* `starts` says that the point begins a subpath. Otherwise a line leads to it. */
typedef void (*vertex_sink)(void *data, struct vertex point, bool starts);

/* Gives the path, scaled, as lines: at most `most` of them for each curve. */
void pel_path_flatten(const struct path *path, struct vertex scale, int32_t most, vertex_sink sink,
                      void *data);

/* How many lines each segment may become, for the path to stay within `total` of them. */
int32_t pel_path_lines_per_segment(const struct path *path, int32_t total);

bool pel_path_holds(const struct path *path, struct pen pen, struct vertex point);

/* Brings the path's box up to date for its segments from `first` on. */
void pel_path_measure(struct path *path, size_t first);

struct path_segment pel_quadratic_segment(pel_point from, pel_point control, pel_point to);

struct svg_result {
    pel_status status;
    size_t count;
    size_t offset; /* of the byte at fault, after a failure */
    bool as_known; /* the segments are those of the known path */
};

/* Parses SVG path data. With `segments` NULL it only counts them. `known` may be NULL. */
struct svg_result pel_svg_parse(const char *text, const struct path *known,
                                struct path_segment *segments);

#endif
