#include "element.h"
#include "json_file.h"
#include "sources.h"

#include <math.h>
#include <string.h>

enum {
    NEWEST_VERSION = 1
};

static const struct name type_names[] = {
    {"group", ELEMENT_GROUP},
    {"rect", ELEMENT_RECT},
    {"image", ELEMENT_IMAGE},
    {"text", ELEMENT_TEXT},
    {"blur", ELEMENT_BLUR},
    {"glass", ELEMENT_GLASS},
    {0},
};

static const struct {
    pel_node_type node_type;
    const struct key *keys;
} types[] = {
    [ELEMENT_GROUP] = {PEL_NODE_GROUP, group_keys}, [ELEMENT_RECT] = {PEL_NODE_RECT, rect_keys},
    [ELEMENT_IMAGE] = {PEL_NODE_IMAGE, image_keys}, [ELEMENT_TEXT] = {PEL_NODE_IMAGE, text_keys},
    [ELEMENT_BLUR] = {PEL_NODE_BLUR, blur_keys},    [ELEMENT_GLASS] = {PEL_NODE_GLASS, glass_keys},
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

static const struct element blank_element = {
    .scale = 1,
    .shadow = {.sigma = 8, .color = {0, 0, 0, 0.25F}},
    .border = {.width = 1, .color = {0, 0, 0, 1}},
    .press = {.amount = 1},
    .progressive = {.type = PEL_PROGRESSION_LINEAR, .to = {0, 1}},
};

/* Nodes, styles, paths and images go with the scene. */
static void element_destroy(void *pointer) {
    struct element *element = pointer;
    if (element->tracks) {
        g_array_unref(element->tracks);
    }
    gradient_destroy(element->gradient);
    label_destroy(element->label);
    g_free(element);
}

static void pane_finish(void *pane) {
    g_free(((struct scene_pane *)pane)->id);
}

static struct element *add_element(struct scene_file *file, const struct element *parent,
                                   enum element_type type) {
    struct element *element = g_memdup2(&blank_element, sizeof blank_element);
    g_ptr_array_add(file->elements, element);
    element->file = file;
    element->parent = parent;
    element->type = type;
    element->label = type == ELEMENT_TEXT ? label_create() : NULL;
    return element;
}

static bool read_id(const struct element *element, const struct value *object) {
    const struct value value = value_member(object, "id");
    const char *id = NULL;
    if (value.json && !value_string(&value, &id)) {
        return false;
    }
    if (element->type == ELEMENT_BLUR || element->type == ELEMENT_GLASS) {
        const struct scene_pane pane = {element->node, g_strdup(id)};
        g_array_append_vals(element->file->panes, &pane, 1);
    }
    return true;
}

static bool read_motion(struct scene_file *file, struct element *element, const struct key *keys,
                        const struct value *object) {
    const struct value animate = value_member(object, "animate");
    if (animate.json && !animation_read(element, keys, &animate)) {
        return false;
    }
    element->zooms = animation_has(element, "scale") || element->parent->zooms;
    if (element->tracks || (element->label && element->zooms)) {
        g_ptr_array_add(file->moving, element);
    }
    file->duration_ms = fmax(file->duration_ms, animation_end_ms(element));
    return true;
}

static bool read_nodes(struct scene_file *file, const struct element *parent,
                       const struct value *list);

/* What has to wait until all the node's keys are known. */
static bool read_content(struct scene_file *file, struct element *element,
                         const struct value *object) {
    const enum element_type type = element->type;
    if (type == ELEMENT_GROUP) {
        const struct value children = value_member(object, "children");
        return !children.json || read_nodes(file, element, &children);
    }
    if (type == ELEMENT_IMAGE) {
        pel_image *image = sources_read(file->sources, object);
        return image && value_accepted(object, pel_node_set_image(element->node, image));
    }
    if (type == ELEMENT_TEXT) {
        return label_refresh(element, file, object->problem) || BLAME(object);
    }
    return !(element->has_color && element->gradient) ||
           REFUSE(object, "a rect takes a color or a gradient, not both");
}

static bool read_type(const struct value *object, uint32_t *type) {
    if (!json_is_object(object->json)) {
        return EXPECTED(object, "an object with a \"type\"");
    }
    const struct value name = value_member(object, "type");
    return value_name(&name, type_names, type);
}

static bool read_node(struct scene_file *file, const struct element *parent,
                      const struct value *object) {
    uint32_t type = ELEMENT_GROUP;
    if (!read_type(object, &type)) {
        return false;
    }
    if (file->elements->len > PEL_MAX_NODES) {
        return REFUSE(object, "past the limit of %d nodes", PEL_MAX_NODES);
    }
    struct element *element = add_element(file, parent, type);
    const pel_status status = pel_node_create(parent->node, types[type].node_type, &element->node);
    if (status == PEL_ERROR_LIMIT) {
        return REFUSE(object, "nested past the limit of %d groups deep", PEL_MAX_DEPTH);
    }
    return value_accepted(object, status) && read_id(element, object) &&
           keys_read(types[type].keys, object, element) &&
           read_motion(file, element, types[type].keys, object) &&
           read_content(file, element, object);
}

static bool read_nodes(struct scene_file *file, const struct element *parent,
                       const struct value *list) {
    if (!json_is_array(list->json)) {
        return EXPECTED(list, "a list of nodes");
    }
    for (size_t i = 0; i < json_array_size(list->json); i++) {
        const struct value item = value_item(list, i);
        if (!read_node(file, parent, &item)) {
            return false;
        }
    }
    return true;
}

/* Comes first, since a later version's keys would otherwise be reported as mistakes. */
static bool read_version(const struct value *document) {
    const struct value version = value_member(document, "version");
    const double number = json_number_value(version.json);
    if (number > NEWEST_VERSION) {
        return REFUSE(&version, "%g is newer than this program, which reads version %d", number,
                      NEWEST_VERSION);
    }
    return !version.json || number == NEWEST_VERSION || EXPECTED(&version, "1");
}

static bool read_size(struct scene_file *file, const struct value *document) {
    const struct value scale_value = value_member(document, "scale");
    const struct value size_value = value_member(document, "size");
    double scale = 1;
    float size[2];
    if ((scale_value.json && !value_number(&scale_value, (struct range){0.001, 1000}, &scale)) ||
        !value_floats(&size_value, 2, (struct range){0, LARGEST_NUMBER}, "[width, height]", size)) {
        return false;
    }
    const double width = round(size[0] * scale);
    const double height = round(size[1] * scale);
    if (fmin(width, height) < 1 || fmax(width, height) > PEL_MAX_OUTPUT_SIDE) {
        return REFUSE(&size_value, "%.0fx%.0f device pixels is outside the limit of 1 to %d a side",
                      width, height, PEL_MAX_OUTPUT_SIDE);
    }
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
        !read_size(file, document) ||
        !value_accepted(document, pel_scene_create(NULL, &file->scene)) ||
        !read_background(file, document)) {
        return false;
    }
    file->sources = sources_create(file->scene, path);
    struct element *root = add_element(file, NULL, ELEMENT_GROUP);
    root->node = pel_scene_root(file->scene);
    const struct value theme = value_member(document, "theme");
    const struct value nodes = value_member(document, "nodes");
    if ((theme.json && !theme_read(root, &theme)) ||
        (nodes.json && !read_nodes(file, root, &nodes))) {
        return false;
    }
    file->duration_ms = fmax(file->duration_ms, sources_longest_loop_ms(file->sources));
    return true;
}

struct scene_file *scene_file_load(const char *path, struct problem *problem) {
    struct scene_file *file = g_new0(struct scene_file, 1);
    file->name = g_strdup(strcmp(path, "-") == 0 ? "standard input" : path);
    file->elements = g_ptr_array_new_with_free_func(element_destroy);
    file->moving = g_ptr_array_new();
    file->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    file->panes = g_array_new(false, false, sizeof(struct scene_pane));
    g_array_set_clear_func(file->panes, pane_finish);
    const struct value document = {.json = json_file_load(path, problem), .problem = problem};
    const bool read =
        (document.json && read_document(file, path, &document)) || FAIL_WITHIN(problem, file->name);
    json_decref(document.json);
    if (read && scene_file_seek(file, 0, problem)) {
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
        g_ptr_array_unref(file->moving);
        g_ptr_array_unref(file->elements);
        g_free(file->name);
        g_free(file);
    }
}

bool scene_file_rescale(struct scene_file *file, float scale, struct problem *problem) {
    file->scale = scale;
    bool done = true;
    for (guint i = 0; i < file->elements->len && done; i++) {
        struct element *element = g_ptr_array_index(file->elements, i);
        done = !element->label || label_refresh(element, file, problem);
    }
    return done || FAIL_WITHIN(problem, file->name);
}

bool scene_file_seek(struct scene_file *file, double time_ms, struct problem *problem) {
    bool done = succeeded(sources_seek(file->sources, time_ms), "play an image list", problem);
    for (guint i = 0; i < file->moving->len && done; i++) {
        struct element *element = g_ptr_array_index(file->moving, i);
        done = succeeded(animation_seek(element, time_ms), "animate", problem) &&
               (!element->label || label_refresh(element, file, problem));
    }
    return done || FAIL_WITHIN(problem, file->name);
}
