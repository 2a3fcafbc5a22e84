#include "element.h"
#include "sources.h"

#include "common/file_identity.h"

#include <math.h>
#include <string.h>

enum {
    NEWEST_VERSION = 1
};

static const struct key document_keys[] = {
    {.name = "version"},
    {.name = "size"},
    {.name = "scale"},
    {.name = "background"},
    {.name = "theme"},
    {.name = "nodes"},
    {0},
};

static void pane_finish(void *pane) {
    g_free(((struct scene_pane *)pane)->id);
}

/* Comes first, since a later version's keys would otherwise be reported as mistakes. */
static bool read_version(const struct value *document) {
    const struct value version = value_member(document, "version");
    double number = 0;
    if (version.json && !value_as_number(&version, &number)) {
        return EXPECTED(&version, "1");
    }
    if (number > NEWEST_VERSION) {
        return REFUSE(&version, "%g is newer than this program, which reads version %d", number,
                      NEWEST_VERSION);
    }
    return !version.json || number == NEWEST_VERSION || EXPECTED(&version, "1");
}

static bool count_node(const struct value *node, enum element_type type, int depth, void *data) {
    size_t *count = data;
    if (++*count > PEL_MAX_NODES) {
        return REFUSE(node, "past the limit of %d nodes", PEL_MAX_NODES);
    }
    return type != ELEMENT_GROUP || depth < PEL_MAX_DEPTH ||
           REFUSE(node, "nested past the limit of %d groups deep", PEL_MAX_DEPTH);
}

/* Before any node has cost an image or a text. */
static bool check_node_limits(const struct value *document) {
    size_t count = 0;
    return elements_visit(document, count_node, &count);
}

struct first_image {
    struct sources *sources;
    uint32_t longest_side;
    float *size;
    bool found;
};

static bool measure_node(const struct value *node, enum element_type type, int depth, void *data) {
    (void)depth;
    struct first_image *first = data;
    if (first->found || type != ELEMENT_IMAGE) {
        return true;
    }
    first->found = true;
    return sources_measure(first->sources, node, first->longest_side, first->size);
}

static bool take_size_of_image(struct scene_file *file, const struct value *document, double scale,
                               float size[2]) {
    const double longest_side = fmin((PEL_MAX_OUTPUT_SIDE + 0.5) / scale, PEL_MAX_IMAGE_SIDE);
    struct first_image first = {file->sources, (uint32_t)longest_side, NULL, false};
    first.size = size;
    if (!elements_visit(document, measure_node, &first)) {
        return false;
    }
    const struct value missing = value_member(document, "size");
    file->sized_by_image = true;
    return first.found || EXPECTED(&missing, "[width, height], or an image node to take it from");
}

static bool read_size(struct scene_file *file, const struct value *document) {
    const struct value scale_value = value_member(document, "scale");
    const struct value size_value = value_member(document, "size");
    double scale = 1;
    float size[2] = {0};
    if (scale_value.json && !value_number(&scale_value, (struct range){0.001, 1000}, &scale)) {
        return false;
    }
    if (size_value.json ? !value_floats(&size_value, 2, length_range, "[width, height]", size)
                        : !take_size_of_image(file, document, scale, size)) {
        return false;
    }
    const double width = round(size[0] * scale);
    const double height = round(size[1] * scale);
    if (fmin(width, height) < 1 || fmax(width, height) > PEL_MAX_OUTPUT_SIDE) {
        return REFUSE(&size_value, "%.0fx%.0f device pixels is outside the limit of 1 to %d a side",
                      width, height, PEL_MAX_OUTPUT_SIDE);
    }
    file->size = (pel_point){size[0], size[1]};
    file->scale = (float)scale;
    file->width = (int32_t)width;
    file->height = (int32_t)height;
    return true;
}

static bool read_background(struct scene_file *file, const struct value *document) {
    const struct value background = value_member(document, "background");
    pel_color color = {0, 0, 0, 1};
    if (background.json && !value_color(&background, &color)) {
        return false;
    }
    file->translucent = color.a < 1;
    return value_accepted(&background, pel_scene_set_background(file->scene, color));
}

static bool read_document(struct scene_file *file, const char *path, const struct value *document) {
    if (!read_version(document) || !keys_read(document_keys, document, NULL) ||
        !check_node_limits(document) ||
        !value_accepted(document, pel_scene_create(NULL, &file->scene)) ||
        !value_accepted(document, overlong_prepare(file))) {
        return false;
    }
    file->sources = sources_create(file->scene, path);
    if (!read_background(file, document) || !read_size(file, document) ||
        !elements_read(file, document)) {
        return false;
    }
    file->duration_ms = fmax(file->duration_ms, sources_longest_loop_ms(file->sources));
    return true;
}

struct scene_file *scene_file_load(const char *path, struct problem *problem) {
    struct scene_file *file = g_new0(struct scene_file, 1);
    file->name = g_strdup(strcmp(path, "-") == 0 ? "standard input" : path);
    file->elements = g_ptr_array_new_with_free_func(element_destroy);
    file->identity = input_identity(path);
    file->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    file->panes = g_array_new(false, false, sizeof(struct scene_pane));
    g_array_set_clear_func(file->panes, pane_finish);
    struct json_file json;
    const bool parsed = json_file_load(&json, path, problem);
    const struct value document = value_of_file(&json, problem);
    const bool read =
        (parsed && read_document(file, path, &document)) || FAIL_WITHIN(problem, file->name);
    json_file_finish(&json);
    if (read) {
        return file;
    }
    scene_file_destroy(file);
    return NULL;
}

void scene_file_destroy(struct scene_file *file) {
    if (file) {
        pel_scene_destroy(file->scene);
        sources_destroy(file->sources);
        g_array_unref(file->panes);
        g_hash_table_unref(file->paths);
        g_ptr_array_unref(file->elements);
        g_free(file->identity);
        g_free(file->name);
        g_free(file);
    }
}

bool scene_file_seek(struct scene_file *file, double time_ms, struct problem *problem) {
    return (layout_update(file, time_ms, problem) &&
            sources_seek(file->sources, time_ms, problem)) ||
           FAIL_WITHIN(problem, file->name);
}

const char *scene_file_input_named(const struct scene_file *file, const char *identity) {
    const bool is_scene = g_strcmp0(file->identity, identity) == 0;
    return is_scene ? file->name : sources_name_of(file->sources, identity);
}
