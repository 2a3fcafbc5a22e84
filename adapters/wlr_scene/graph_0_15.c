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

struct wlr_scene_node *graph_previous_child(struct wlr_scene_node *tree,
                                            struct wlr_scene_node *child) {
    struct wl_list *children = &tree->state.children;
    struct wl_list *previous = child ? child->state.link.prev : children->prev;
    return previous == children ? NULL : wl_container_of(previous, child, state.link);
}

bool graph_accepts_input(struct wlr_scene_node *leaf, double x, double y, double *node_x,
                         double *node_y) {
    int left = 0;
    int top = 0;
    wlr_scene_node_coords(leaf->parent, &left, &top);
    return wlr_scene_node_at(leaf, x - left, y - top, node_x, node_y);
}

void graph_sampled(struct wlr_scene_node *buffer, struct wlr_scene_output *output) {
    const struct node_facts facts = graph_facts(buffer);
    if (facts.surface && facts.seen == output->output) {
        graph_present(output, facts.surface);
    }
}

void graph_present(struct wlr_scene_output *output, struct wlr_surface *surface) {
    struct wlr_presentation *presentation = output->scene->presentation;
    if (presentation) {
        wlr_presentation_surface_sampled_on_output(presentation, surface, output->output);
    }
}

void graph_discard_feedback(struct wlr_scene *scene, struct wlr_surface *surface) {
    if (scene && scene->presentation) {
        wlr_presentation_feedback_destroy(
            wlr_presentation_surface_sampled(scene->presentation, surface));
    }
}

void graph_take_damage(struct wlr_scene_output *output, pixman_region32_t *upright) {
    pixman_region32_copy(upright, &output->damage->current);
    pixman_region32_clear(&output->damage->current);
}

void graph_damage_whole(struct wlr_scene_output *output) {
    wlr_output_damage_add_whole(output->damage);
}

bool graph_needs_frame(struct wlr_scene_output *output) {
    return output->output->needs_frame || pixman_region32_not_empty(&output->damage->current);
}

struct wl_event_loop *graph_event_loop(struct wlr_output *output) {
    return wl_display_get_event_loop(output->display);
}

/* In this series the only state is the output's own pending one, and there are no options. */

struct wlr_output_state *graph_state_open(struct wlr_output *output,
                                          struct wlr_output_state *storage) {
    (void)storage;
    return &output->pending;
}

void graph_state_close(struct wlr_output_state *state) {
    (void)state;
}

uint32_t graph_format(const struct wlr_output *output, const struct wlr_output_state *state,
                      const struct wlr_scene_output_state_options *options) {
    (void)options;
    return state->committed & WLR_OUTPUT_STATE_RENDER_FORMAT ? state->render_format
                                                             : output->render_format;
}

struct wlr_buffer *graph_acquire(struct wlr_scene_output *output, struct wlr_output_state *state,
                                 const struct wlr_scene_output_state_options *options) {
    (void)options;
    struct wlr_output *wlr = output->output;
    const bool usable = state == &wlr->pending && !wlr->back_buffer;
    return usable && wlr_output_attach_render(wlr, NULL) ? wlr->back_buffer : NULL;
}

void graph_attach(struct wlr_scene_output *output, struct wlr_output_state *state,
                  struct wlr_buffer *buffer, pixman_region32_t *damage) {
    (void)state;
    (void)buffer;
    wlr_output_set_damage(output->output, damage);
}

void graph_abandon(struct wlr_output *output, struct wlr_buffer *buffer) {
    (void)buffer;
    wlr_output_rollback(output);
}

void graph_report_time(const struct wlr_scene_output_state_options *options, int64_t duration) {
    (void)options;
    (void)duration;
}

bool graph_commit(struct wlr_output *output, struct wlr_output_state *state) {
    (void)state;
    const bool done = wlr_output_commit(output);
    wlr_output_rollback(output);
    return done;
}

const struct wlr_buffer *graph_committed_buffer(const struct wlr_output_event_commit *event) {
    return event->buffer;
}

/* Its wlr_scene draws only as it commits. */
bool graph_build_plainly(struct wlr_scene_output *output, struct wlr_output_state *state,
                         const struct wlr_scene_output_state_options *options) {
    (void)output;
    (void)state;
    (void)options;
    return false;
}

bool graph_commit_plainly(struct wlr_scene_output *output) {
    return wlr_scene_output_commit(output);
}
