/* Paths of lines and cubic curves. */
#ifndef PEL_SHAPE_PATH_H
#define PEL_SHAPE_PATH_H

#include <pellucid/base.h>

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
};

struct vertex {
    double x, y;
};

typedef void (*line_sink)(void *data, struct vertex from, struct vertex to);

/* Gives the path, scaled and with every subpath closed, as lines within a twentieth of a unit. */
void pel_path_flatten(const struct path *path, struct vertex scale, line_sink sink, void *data);

/* By the non-zero rule. */
bool pel_path_holds(const struct path *path, struct vertex scale, struct vertex point);

struct path_segment pel_quadratic_segment(pel_point from, pel_point control, pel_point to);

/* Parses SVG path data. With `segments` NULL it only counts them. On failure, `*offset` is the byte
 * at fault. */
pel_status pel_svg_parse(const char *text, struct path_segment *segments, size_t *count,
                         size_t *offset);

#endif
