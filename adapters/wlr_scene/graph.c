#include "graph.h"

#include "shared/canvas.h"

#include <wlr/render/swapchain.h>
#include <wlr/types/wlr_presentation_time.h>
#include <wlr/version.h>

/* Three facts have no getter. Each series of wlroots keeps its structs as they are, and the adapter
 * is built for one. */
#if WLR_VERSION_MINOR == 18
#define CLIP_OF(surface) ((surface)->clip)
#define UNCOMMITTED_DAMAGE(output) ((output)->pending_commit_damage)
#define HAS_NEW_GAMMA(output) false
#else
#define CLIP_OF(surface) ((surface)->WLR_PRIVATE.clip)
#define UNCOMMITTED_DAMAGE(output) ((output)->WLR_PRIVATE.pending_commit_damage)
#define HAS_NEW_GAMMA(output) ((output)->WLR_PRIVATE.gamma_lut_changed)
#endif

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
    facts->seen = node->primary_output ? node->primary_output->output : NULL;
    if (surface && !wlr_box_empty(&CLIP_OF(surface))) {
        facts->surface_x = CLIP_OF(surface).x;
        facts->surface_y = CLIP_OF(surface).y;
    }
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

struct wlr_scene_node *graph_previous_child(struct wlr_scene_node *tree,
                                            struct wlr_scene_node *child) {
    struct wl_list *children = &wlr_scene_tree_from_node(tree)->children;
    struct wl_list *previous = child ? child->link.prev : children->prev;
    return previous == children ? NULL : wl_container_of(previous, child, link);
}

bool graph_accepts_input(struct wlr_scene_node *leaf, double x, double y, double *node_x,
                         double *node_y) {
    return wlr_scene_node_at(leaf, x, y, node_x, node_y);
}

void graph_sampled(struct wlr_scene_node *buffer, struct wlr_scene_output *output) {
    struct wlr_scene_output_sample_event event = {.output = output};
    wl_signal_emit_mutable(&wlr_scene_buffer_from_node(buffer)->events.output_sample, &event);
}

void graph_present(struct wlr_scene_output *output, struct wlr_surface *surface) {
    wlr_presentation_surface_textured_on_output(surface, output->output);
}

void graph_discard_feedback(struct wlr_scene *scene, struct wlr_surface *surface) {
    (void)scene;
    wlr_presentation_feedback_destroy(wlr_presentation_surface_sampled(surface));
}

/* The ring starts anew, since the buffers that it remembers will no longer hold its frames. */
void graph_take_damage(struct wlr_scene_output *output, pixman_region32_t *upright) {
    struct wlr_damage_ring *ring = &output->damage_ring;
    pixman_region32_copy(upright, &ring->current);
    wlr_damage_ring_finish(ring);
    wlr_damage_ring_init(ring);
#if WLR_VERSION_MINOR == 18
    wlr_output_transformed_resolution(output->output, &ring->width, &ring->height);
#else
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

bool graph_needs_frame(struct wlr_scene_output *output) {
    return output->output->needs_frame || HAS_NEW_GAMMA(output) ||
           pixman_region32_not_empty(&UNCOMMITTED_DAMAGE(output));
}

struct wl_event_loop *graph_event_loop(struct wlr_output *output) {
    return output->event_loop;
}

struct wlr_output_state *graph_state_open(struct wlr_output *output,
                                          struct wlr_output_state *storage) {
    (void)output;
    wlr_output_state_init(storage);
    return storage;
}

void graph_state_close(struct wlr_output_state *state) {
    wlr_output_state_finish(state);
}

uint32_t graph_format(const struct wlr_output *output, const struct wlr_output_state *state,
                      const struct wlr_scene_output_state_options *options) {
    if (options && options->swapchain) {
        return options->swapchain->format.format;
    }
    return state->committed & WLR_OUTPUT_STATE_RENDER_FORMAT ? state->render_format
                                                             : output->render_format;
}

struct wlr_buffer *graph_acquire(struct wlr_scene_output *output, struct wlr_output_state *state,
                                 const struct wlr_scene_output_state_options *options) {
    /* From 0.19 on, only a frame of wlr_scene's own puts a client's new gamma ramp in the state.
     * Our buffer then takes the place of that frame's. */
    if (HAS_NEW_GAMMA(output) && !wlr_scene_output_build_state(output, state, options)) {
        return NULL;
    }
    struct wlr_swapchain *swapchain = options ? options->swapchain : NULL;
    if (!swapchain) {
        struct wlr_output *wlr = output->output;
        if (!wlr_output_configure_primary_swapchain(wlr, state, &wlr->swapchain)) {
            return NULL;
        }
        swapchain = wlr->swapchain;
    }
#if WLR_VERSION_MINOR == 18
    return wlr_swapchain_acquire(swapchain, NULL);
#else
    return wlr_swapchain_acquire(swapchain);
#endif
}

void graph_attach(struct wlr_scene_output *output, struct wlr_output_state *state,
                  struct wlr_buffer *buffer, pixman_region32_t *damage) {
    /* wlr_scene asks for frames until all of its damage has been committed. */
    wlr_output_state_set_damage(state, damage);
    pixman_region32_union(&state->damage, &state->damage, &UNCOMMITTED_DAMAGE(output));
    pixman_region32_intersect_rect(&state->damage, &state->damage, 0, 0, (unsigned)buffer->width,
                                   (unsigned)buffer->height);
    wlr_output_state_set_buffer(state, buffer);
    wlr_buffer_unlock(buffer);
}

void graph_abandon(struct wlr_output *output, struct wlr_buffer *buffer) {
    (void)output;
    wlr_buffer_unlock(buffer);
}

void graph_report_time(const struct wlr_scene_output_state_options *options, int64_t duration) {
    if (options && options->timer) {
        wlr_scene_timer_finish(options->timer);
        *options->timer = (struct wlr_scene_timer){.pre_render_duration = duration};
    }
}

bool graph_commit(struct wlr_output *output, struct wlr_output_state *state) {
    return wlr_output_commit_state(output, state);
}

const struct wlr_buffer *graph_committed_buffer(const struct wlr_output_event_commit *event) {
    return event->state->committed & WLR_OUTPUT_STATE_BUFFER ? event->state->buffer : NULL;
}

bool graph_build_plainly(struct wlr_scene_output *output, struct wlr_output_state *state,
                         const struct wlr_scene_output_state_options *options) {
    return wlr_scene_output_build_state(output, state, options);
}

bool graph_commit_plainly(struct wlr_scene_output *output) {
    return wlr_scene_output_commit(output, NULL);
}
