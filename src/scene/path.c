#include "scene/path.h"

#include <math.h>

static void finish(struct shared *shared) {
    pel_path *path = CONTAINER_OF(shared, pel_path, shared);
    pel_block_release(&shared->scene->heap, &path->memory);
    pel_heap_release(&shared->scene->heap, path, sizeof *path);
}

pel_status pel_path_create(pel_scene *scene, pel_path **out) {
    pel_status status = scene && out ? scene_editable(scene) : PEL_ERROR_ARGUMENT;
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

static pel_status check_edit(const pel_path *path) {
    return path ? scene_editable(path->shared.scene) : PEL_ERROR_ARGUMENT;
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
    path->path = (struct path){path->memory.data, count};
    path->id = scene_next_id(scene);
    pel_shared_touch(&path->shared);
    return PEL_OK;
}

pel_status pel_path_clear(pel_path *path) {
    pel_status status = check_edit(path);
    return status == PEL_OK && path->path.count > 0 ? resize(path, 0) : status;
}

static pel_status append(pel_path *path, struct path_segment segment) {
    const pel_point points[3] = {segment.controls[0], segment.controls[1], segment.to};
    pel_status status = check_edit(path);
    for (int i = 0; i < 3 && status == PEL_OK; i++) {
        status = isfinite(points[i].x) && isfinite(points[i].y) ? PEL_OK : PEL_ERROR_NUMBER;
    }
    if (status != PEL_OK) {
        return status;
    }
    status = resize(path, path->path.count + 1);
    if (status == PEL_OK) {
        ((struct path_segment *)path->memory.data)[path->path.count - 1] = segment;
    }
    return status;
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

pel_status pel_path_set_svg(pel_path *path, const char *data, size_t *error_offset) {
    size_t count = 0;
    size_t offset = 0;
    pel_status status = data ? check_edit(path) : PEL_ERROR_ARGUMENT;
    if (status == PEL_OK) {
        status = pel_svg_parse(data, NULL, &count, &offset);
    }
    if (error_offset) {
        *error_offset = offset;
    }
    if (status != PEL_OK) {
        return status;
    }
    status = resize(path, count);
    if (status != PEL_OK) {
        return status;
    }
    return pel_svg_parse(data, path->memory.data, &count, &offset);
}
