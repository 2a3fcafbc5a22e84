/* wlroots 0.15 has a node type for surfaces, and no getters for a buffer node's view. That series
 * has ended, so the members that it calls private hold still. */
#include "graph.h"

#include <wlr/types/wlr_output_damage.h>
#include <wlr/types/wlr_presentation_time.h>

static void add_surface_facts(struct node_facts *facts, const struct wlr_scene_surface *node) {
    facts->kind = NODE_BUFFER;
    facts->surface = node->surface;
    facts->seen = node->primary_output;
    if (node->surface->buffer) {
        facts->buffer = &node->surface->buffer->base;
        facts->view = view_of_surface(node->surface);
        facts->opaque = &node->surface->opaque_region;
    }
}

struct node_facts graph_facts(struct wlr_scene_node *node) {
    const struct wlr_scene_node_state *state = &node->state;
    struct node_facts facts = {
        .enabled = state->enabled, .x = state->x, .y = state->y, .opacity = 1};
    if (node->type == WLR_SCENE_NODE_RECT) {
        const struct wlr_scene_rect *rect = wl_container_of(node, rect, node);
        facts.kind = NODE_RECT;
        facts.view = (struct view){.width = rect->width, .height = rect->height};
        facts.color = rect->color;
    } else if (node->type == WLR_SCENE_NODE_SURFACE) {
        add_surface_facts(&facts, wlr_scene_surface_from_node(node));
    } else if (node->type == WLR_SCENE_NODE_BUFFER) {
        const struct wlr_scene_buffer *own = wl_container_of(node, own, node);
        const struct view view = {own->dst_width, own->dst_height, own->src_box, own->transform};
        facts.kind = NODE_BUFFER;
        facts.buffer = own->buffer;
        facts.view = view_completed(view, own->buffer);
    }
    return facts;
}

struct wlr_scene_node *graph_root(struct wlr_scene *scene) {
    return &scene->node;
}

struct wlr_scene_node *graph_parent(struct wlr_scene_node *node) {
    return node->parent;
}

struct wlr_scene_node *graph_next_child(struct wlr_scene_node *tree, struct wlr_scene_node *child) {
    struct wl_list *children = &tree->state.children;
    struct wl_list *next = child ? child->state.link.next : children->next;
    return next == children ? NULL : wl_container_of(next, child, state.link);
}

void graph_sampled(struct wlr_scene_node *buffer, struct wlr_scene_output *output) {
    struct wlr_presentation *presentation = output->scene->presentation;
    const struct wlr_scene_surface *node =
        buffer->type == WLR_SCENE_NODE_SURFACE ? wlr_scene_surface_from_node(buffer) : NULL;
    if (presentation && node && node->primary_output == output->output) {
        wlr_presentation_surface_sampled_on_output(presentation, node->surface, output->output);
    }
}

void graph_take_damage(struct wlr_scene_output *output, pixman_region32_t *upright) {
    pixman_region32_copy(upright, &output->damage->current);
    pixman_region32_clear(&output->damage->current);
}

void graph_damage_whole(struct wlr_scene_output *output) {
    wlr_output_damage_add_whole(output->damage);
}

bool graph_commit_plainly(struct wlr_scene_output *output) {
    return wlr_scene_output_commit(output);
}

struct wl_event_loop *graph_event_loop(struct wlr_output *output) {
    return wl_display_get_event_loop(output->display);
}
