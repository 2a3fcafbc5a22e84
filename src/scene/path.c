#include "scene/path.h"

#include <math.h>

#include "base/argument.h"
#include "scene/setter.h"
#include "shape/arc.h"

static void finish(struct shared *shared) {
    pel_path *path = CONTAINER_OF(shared, pel_path, shared);
    pel_block_release(&shared->scene->heap, &path->memory);
    pel_heap_release(&shared->scene->heap, path, sizeof *path);
}

pel_status pel_path_create(pel_scene *scene, pel_path **out) {
    pel_status status = scene && out ? scene_editable(scene) : REFUSE_EITHER_NULL(scene, out);
    if (status != PEL_OK) {
        return status;
    }
    pel_path *path = pel_heap_zeroed(&scene->heap, sizeof *path);
    if (!path) {
        return PEL_ERROR_MEMORY;
    }
    path->id = scene_next_id(scene);
    pel_shared_init(&path->shared, scene, finish);
    *out = path;
    return PEL_OK;
}

void pel_path_destroy(pel_path *path) {
    if (path) {
        pel_shared_drop_handle(&path->shared);
    }
}

static pel_status check_path_edit(const pel_path *path) {
    return path ? scene_editable(path->shared.scene) : REFUSE_NULL(path);
}

/* Makes the path `count` segments long, keeping those that it has. */
static pel_status resize(pel_path *path, size_t count) {
    pel_scene *scene = path->shared.scene;
    if (count > PEL_MAX_PATH_SEGMENTS) {
        return PEL_ERROR_LIMIT;
    }
    if (!pel_block_grow(&scene->heap, &path->memory, count * sizeof(struct path_segment))) {
        return PEL_ERROR_MEMORY;
    }
    path->path.segments = path->memory.data;
    path->path.count = count;
    path->id = scene_next_id(scene);
    pel_shared_touch(&path->shared);
    return PEL_OK;
}

pel_status pel_path_clear(pel_path *path) {
    pel_status status = check_path_edit(path);
    return status == PEL_OK && path->path.count > 0 ? resize(path, 0) : status;
}

static pel_status append_all(pel_path *path, const struct path_segment *segments, size_t count) {
    size_t first = path->path.count;
    pel_status status = resize(path, first + count);
    if (status == PEL_OK) {
        memcpy((struct path_segment *)path->memory.data + first, segments,
               count * sizeof *segments);
        pel_path_measure(&path->path, first);
    }
    return status;
}

static pel_status append(pel_path *path, struct path_segment segment) {
    pel_status status = check_path_edit(path);
    if (status != PEL_OK) {
        return status;
    }
    bool finite =
        is_point(segment.controls[0]) && is_point(segment.controls[1]) && is_point(segment.to);
    return finite ? append_all(path, &segment, 1) : PEL_ERROR_NUMBER;
}

pel_status pel_path_move_to(pel_path *path, pel_point to) {
    return append(path, (struct path_segment){.verb = VERB_MOVE, .to = to});
}

pel_status pel_path_line_to(pel_path *path, pel_point to) {
    return append(path, (struct path_segment){.verb = VERB_LINE, .to = to});
}

pel_status pel_path_quadratic_to(pel_path *path, pel_point control, pel_point to) {
    bool begun = path && path->path.count > 0;
    pel_point from = begun ? path->path.segments[path->path.count - 1].to : (pel_point){0, 0};
    return append(path, pel_quadratic_segment(from, control, to));
}

pel_status pel_path_cubic_to(pel_path *path, pel_point first, pel_point second, pel_point to) {
    return append(path, (struct path_segment){VERB_CUBIC, {first, second}, to});
}

pel_status pel_path_arc(pel_path *path, pel_point centre, float radius, float start, float sweep) {
    pel_status status = check_path_edit(path);
    if (status != PEL_OK) {
        return status;
    }
    if (!is_point(centre) || !is_length(radius) || !isfinite(start) || !isfinite(sweep)) {
        return PEL_ERROR_NUMBER;
    }
    struct path_segment segments[CIRCLE_PIECES + 1];
    int count = pel_circle_segments((struct circular_arc){centre, radius, start, sweep}, segments);
    segments[0].verb = path->path.count > 0 ? VERB_LINE : VERB_MOVE;
    return append_all(path, segments, (size_t)count);
}

pel_status pel_path_set_svg(pel_path *path, const char *data, size_t *error_offset) {
    struct svg_result parsed = {.status = data ? check_path_edit(path) : REFUSE_NULL(data)};
    if (parsed.status == PEL_OK) {
        parsed = pel_svg_parse(data, &path->path, NULL);
    }
    if (error_offset) {
        *error_offset = parsed.offset;
    }
    if (parsed.status != PEL_OK || parsed.as_known) {
        return parsed.status;
    }
    pel_status status = resize(path, parsed.count);
    if (status == PEL_OK) {
        pel_svg_parse(data, NULL, path->memory.data);
        pel_path_measure(&path->path, 0);
    }
    return status;
}

pel_status pel_node_set_stroke(pel_node *node, float width) {
    return SET_DETAIL(node, ALL, number_status(is_length(width)), stroke, width);
}

pel_status pel_node_set_fill_rule(pel_node *node, pel_fill_rule rule) {
    return SET_DETAIL(node, ALL, enumerator_status((unsigned)rule <= PEL_FILL_EVENODD, "fill_rule"),
                      fill_rule, rule);
}
