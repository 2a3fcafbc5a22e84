/* The list of nodes, read into elements. */
#include "element.h"
#include "sources.h"

#include <math.h>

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

static const struct element blank_element = {
    .snaps = true,
    .opacity = 1,
    .scale = 1,
    .shadow = {.sigma = 8, .color = {0, 0, 0, 0.25F}},
    .border = {.width = 1, .color = {0, 0, 0, 1}},
    .press = {.amount = 1},
    .progressive = {.type = PEL_PROGRESSION_LINEAR, .to = {0, 1}},
};

/* Nodes, styles, paths and images go with the scene. */
void element_destroy(void *pointer) {
    struct element *element = pointer;
    if (element->tracks) {
        g_array_unref(element->tracks);
    }
    gradient_destroy(element->gradient);
    label_destroy(element->label);
    g_free(element);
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
        element->reel = sources_read(file->sources, object);
        return element->reel &&
               value_accepted(object, pel_node_set_image(element->node, reel_image(element->reel)));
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
    struct element *element = add_element(file, parent, type);
    element->line = value_line(object);
    element->has_rect = file->sized_by_image;
    const pel_rect whole = {0, 0, file->size.x, file->size.y};
    /* The library colours such text, so it is the mask of a rect. */
    const struct value color = value_member(object, "color");
    const bool is_mask = type == ELEMENT_TEXT && color_is_auto(&color);
    const pel_node_type node_type = is_mask ? PEL_NODE_RECT : types[type].node_type;
    return value_accepted(object, pel_node_create(parent->node, node_type, &element->node)) &&
           value_accepted(object, element_set_rect(element, whole)) && read_id(element, object) &&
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

bool elements_read(struct scene_file *file, const struct value *document) {
    struct element *root = add_element(file, NULL, ELEMENT_GROUP);
    root->node = pel_scene_root(file->scene);
    const struct value theme = value_member(document, "theme");
    const struct value nodes = value_member(document, "nodes");
    return (!theme.json || theme_read(root, &theme)) &&
           (!nodes.json || read_nodes(file, root, &nodes));
}

/* `depth` counts the groups around the list. */
static bool visit_nodes(const struct value *list, int depth, node_visitor *visit, void *data) {
    for (size_t i = 0; i < json_array_size(list->json); i++) {
        const struct value node = value_item(list, i);
        uint32_t type = ELEMENT_GROUP;
        if (!read_type(&node, &type) || !visit(&node, (enum element_type)type, depth, data)) {
            return false;
        }
        const struct value children = value_member(&node, "children");
        if (type == ELEMENT_GROUP && !visit_nodes(&children, depth + 1, visit, data)) {
            return false;
        }
    }
    return true;
}

bool elements_visit(const struct value *document, node_visitor *visit, void *data) {
    const struct value nodes = value_member(document, "nodes");
    return visit_nodes(&nodes, 0, visit, data);
}
