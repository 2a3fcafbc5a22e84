#include "adapter.h"

#include <stdlib.h>

static void on_destroy(struct wl_listener *listener, void *event) {
    (void)event;
    struct twin *twin = wl_container_of(listener, twin, destroy);
    /* wlr_scene asks for no frame when a node goes that it takes for hidden. */
    screens_schedule(twin->adapter, &twin->glimpse);
    twin_destroy(twin);
}

static void on_commit(struct wl_listener *listener, void *event) {
    struct wlr_surface *surface = event;
    struct twin *twin = wl_container_of(listener, twin, commit);
    pixman_region32_t *stale = &twin->source.stale;
    pixman_region32_union(stale, stale, &surface->buffer_damage);
    if (pixman_region32_n_rects(stale) > COPY_MOST_BOXES) {
        pixman_box32_t bounds = *pixman_region32_extents(stale);
        pixman_region32_reset(stale, &bounds);
    }
    twin->source.copied = NULL;
    pacing_on_commit(twin);
}

struct twin *twin_find(struct wlr_scene_node *node) {
    struct wl_listener *listener = wl_signal_get(&node->events.destroy, on_destroy);
    struct twin *twin = NULL;
    return listener ? wl_container_of(listener, twin, destroy) : NULL;
}

static bool create_pieces(struct twin *twin, enum node_kind kind) {
    pel_node *attic = twin->adapter->attic;
    struct copy *copy = &twin->source.copy;
    switch (kind) {
    case NODE_RECT:
        return pel_node_create(attic, PEL_NODE_RECT, &twin->leaf.node) == PEL_OK;
    case NODE_BUFFER:
        return pel_node_create(attic, PEL_NODE_IMAGE, &twin->leaf.node) == PEL_OK &&
               copy_init(copy, twin->adapter->scene) == PEL_OK &&
               pel_node_set_image(twin->leaf.node, copy->image) == PEL_OK;
    default:
        return true;
    }
}

struct twin *twin_require(pel_wlr *adapter, struct wlr_scene_node *node) {
    struct twin *twin = twin_find(node);
    if (twin) {
        return twin;
    }
    twin = calloc(1, sizeof *twin);
    if (!twin) {
        return NULL;
    }
    const struct node_facts facts = graph_facts(node);
    twin->adapter = adapter;
    twin->node = node;
    twin->destroy.notify = on_destroy;
    twin->commit.notify = on_commit;
    pixman_region32_init(&twin->source.stale);
    wl_list_insert(&adapter->twins, &twin->link);
    wl_signal_add(&node->events.destroy, &twin->destroy);
    wl_list_init(&twin->commit.link);
    if (facts.surface) {
        wl_signal_add(&facts.surface->events.commit, &twin->commit);
        twin->owes_feedback = true;
    }
    if (!create_pieces(twin, facts.kind)) {
        twin_destroy(twin);
        return NULL;
    }
    return twin;
}

void twin_destroy(struct twin *twin) {
    /* What lies in a group may belong to other twins. */
    pel_node *child = NULL;
    while ((child = pel_node_first_child(twin->group.node)) &&
           pel_node_place(child, twin->adapter->attic, NULL) == PEL_OK) {
    }
    pel_node_destroy(twin->leaf.node);
    pel_node_destroy(twin->client_pane.node);
    pel_node_destroy(twin->group.node);
    pel_node_destroy(twin->pane.node);
    source_empty(&twin->source);
    copy_finish(&twin->source.copy);
    pixman_region32_fini(&twin->source.stale);
    if (twin->feedback_timer) {
        wl_event_source_remove(twin->feedback_timer);
    }
    wl_list_remove(&twin->commit.link);
    wl_list_remove(&twin->destroy.link);
    wl_list_remove(&twin->link);
    free(twin);
}

bool twin_has_effect(const struct twin *twin) {
    return twin &&
           (twin->effects.radius > 0 || twin->effects.shadow_color.a > 0 || twin->pane.node);
}

static bool put_away(pel_wlr *adapter, struct piece *piece, uint64_t last_stale_rank) {
    const bool stale = piece->rank > 0 && piece->rank <= last_stale_rank;
    if (stale) {
        pel_node_place(piece->node, adapter->attic, NULL);
        piece->rank = 0;
    }
    return stale;
}

void twin_put_away(struct twin *twin, uint64_t last_stale_rank) {
    put_away(twin->adapter, &twin->pane, last_stale_rank);
    put_away(twin->adapter, &twin->group, last_stale_rank);
    put_away(twin->adapter, &twin->client_pane, last_stale_rank);
    if (put_away(twin->adapter, &twin->leaf, last_stale_rank)) {
        source_empty(&twin->source);
    }
}
