#include "graph.h"

#include "shared/canvas.h"

#include <wlr/version.h>

static void add_buffer_facts(struct node_facts *facts, struct wlr_scene_buffer *node) {
    const struct wlr_scene_surface *surface = wlr_scene_surface_try_from_buffer(node);
    const struct view view = {node->dst_width, node->dst_height, node->src_box, node->transform};
    facts->kind = NODE_BUFFER;
    facts->surface = surface ? surface->surface : NULL;
    facts->buffer = node->buffer;
    facts->view = node->buffer ? view_completed(view, node->buffer) : (struct view){0};
    facts->opaque = &node->opaque_region;
    facts->opacity = node->opacity;
    facts->nearest = node->filter_mode == WLR_SCALE_FILTER_NEAREST;
    facts->seen = node->primary_output;
}

struct node_facts graph_facts(struct wlr_scene_node *node) {
    struct node_facts facts = {.enabled = node->enabled, .x = node->x, .y = node->y, .opacity = 1};
    if (node->type == WLR_SCENE_NODE_RECT) {
        const struct wlr_scene_rect *rect = wlr_scene_rect_from_node(node);
        facts.kind = NODE_RECT;
        facts.view = (struct view){.width = rect->width, .height = rect->height};
        facts.color = rect->color;
    } else if (node->type == WLR_SCENE_NODE_BUFFER) {
        add_buffer_facts(&facts, wlr_scene_buffer_from_node(node));
    }
    return facts;
}

struct wlr_scene_node *graph_root(struct wlr_scene *scene) {
    return &scene->tree.node;
}

struct wlr_scene_node *graph_parent(struct wlr_scene_node *node) {
    return node->parent ? &node->parent->node : NULL;
}

struct wlr_scene_node *graph_next_child(struct wlr_scene_node *tree, struct wlr_scene_node *child) {
    struct wl_list *children = &wlr_scene_tree_from_node(tree)->children;
    struct wl_list *next = child ? child->link.next : children->next;
    return next == children ? NULL : wl_container_of(next, child, link);
}

void graph_sampled(struct wlr_scene_node *buffer, struct wlr_scene_output *output) {
    struct wlr_scene_output_sample_event event = {.output = output};
    wl_signal_emit_mutable(&wlr_scene_buffer_from_node(buffer)->events.output_sample, &event);
}

void graph_take_damage(struct wlr_scene_output *output, pixman_region32_t *upright) {
    pixman_region32_copy(upright, &output->damage_ring.current);
    pixman_region32_clear(&output->damage_ring.current);
#if WLR_VERSION_MINOR > 18
    region_to_upright(upright, output->output);
#endif
}

void graph_damage_whole(struct wlr_scene_output *output) {
    /* The way that cursors take: the only public one that reaches both ring and commit. */
    int width = 0;
    int height = 0;
    wlr_output_transformed_resolution(output->output, &width, &height);
    pixman_region32_t whole;
    pixman_region32_init_rect(&whole, 0, 0, (unsigned)width, (unsigned)height);
    struct wlr_output_event_damage event = {.output = output->output, .damage = &whole};
    wl_signal_emit_mutable(&output->output->events.damage, &event);
    pixman_region32_fini(&whole);
}

bool graph_commit_plainly(struct wlr_scene_output *output) {
    return wlr_scene_output_commit(output, NULL);
}

struct wl_event_loop *graph_event_loop(struct wlr_output *output) {
    return output->event_loop;
}
