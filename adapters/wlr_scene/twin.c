#include "adapter.h"

#include <stdlib.h>
#include <wlr/util/log.h>

enum {
    MOST_COPY_BYTES = 256 << 20
};

static void on_destroy(struct wl_listener *listener, void *event) {
    (void)event;
    struct twin *twin = wl_container_of(listener, twin, destroy);
    twin_destroy(twin);
}

/* wlr_scene overlooks damage under an opaque node, where a round corner may now show it. */
static void on_commit(struct wl_listener *listener, void *event) {
    (void)event;
    struct twin *twin = wl_container_of(listener, twin, commit);
    const struct node_facts facts = graph_facts(twin->node);
    pixman_region32_t *damage = &facts.surface->buffer_damage;
    struct wlr_box box = {.width = facts.view.width, .height = facts.view.height};
    pixman_region32_union(&twin->stale, &twin->stale, damage);
    if (pixman_region32_n_rects(&twin->stale) > COPY_MOST_BOXES) {
        pixman_box32_t bounds = *pixman_region32_extents(&twin->stale);
        pixman_region32_reset(&twin->stale, &bounds);
    }
    twin->copied = NULL;
    if (facts.seen && pixman_region32_not_empty(damage) &&
        wlr_scene_node_coords(twin->node, &box.x, &box.y)) {
        screens_schedule(twin->adapter, &box);
    }
}

struct twin *twin_find(struct wlr_scene_node *node) {
    struct wl_listener *listener = wl_signal_get(&node->events.destroy, on_destroy);
    struct twin *twin = NULL;
    return listener ? wl_container_of(listener, twin, destroy) : NULL;
}

struct twin *twin_require(pel_wlr *adapter, struct wlr_scene_node *node) {
    static const pel_node_type types[] = {
        [NODE_TREE] = PEL_NODE_GROUP, [NODE_RECT] = PEL_NODE_RECT, [NODE_BUFFER] = PEL_NODE_IMAGE};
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
    pixman_region32_init(&twin->stale);
    wl_list_insert(&adapter->twins, &twin->link);
    wl_signal_add(&node->events.destroy, &twin->destroy);
    wl_list_init(&twin->commit.link);
    if (facts.surface) {
        wl_signal_add(&facts.surface->events.commit, &twin->commit);
    }
    if (pel_node_create(adapter->attic, types[facts.kind], &twin->body.node) != PEL_OK ||
        (facts.kind == NODE_BUFFER &&
         (copy_init(&twin->copy, adapter->scene) != PEL_OK ||
          pel_node_set_image(twin->body.node, twin->copy.image) != PEL_OK))) {
        twin_destroy(twin);
        return NULL;
    }
    return twin;
}

void twin_destroy(struct twin *twin) {
    /* What lies in a group belongs to other twins. */
    pel_node *child = NULL;
    while ((child = pel_node_first_child(twin->body.node)) &&
           pel_node_place(child, twin->adapter->attic, NULL) == PEL_OK) {
    }
    pel_node_destroy(twin->body.node);
    pel_node_destroy(twin->pane.node);
    copy_finish(&twin->copy);
    pixman_region32_fini(&twin->stale);
    wl_list_remove(&twin->commit.link);
    wl_list_remove(&twin->destroy.link);
    wl_list_remove(&twin->link);
    free(twin);
}

void twin_refresh(struct twin *twin, const struct node_facts *facts) {
    struct wlr_buffer *buffer = facts->buffer;
    if (buffer != twin->copied && !facts->surface) {
        pixman_region32_union_rect(&twin->stale, &twin->stale, 0, 0, (unsigned)buffer->width,
                                   (unsigned)buffer->height);
    }
    if (buffer == twin->copied && !pixman_region32_not_empty(&twin->stale)) {
        return;
    }
    /* Under the pixman renderer, a client's buffer is held for as long as its texture is. */
    const struct wlr_client_buffer *client = wlr_client_buffer_get(buffer);
    const bool read =
        (!client || client->source) &&
        copy_update(&twin->copy, client ? client->source : buffer, &twin->stale, MOST_COPY_BYTES);
    if (!read) {
        copy_empty(&twin->copy);
    }
    if (!read && !twin->unreadable) {
        wlr_log(WLR_ERROR, "Pellucid leaves out a buffer of %dx%d: it is too large, or unreadable",
                buffer->width, buffer->height);
    }
    twin->unreadable = !read;
    twin->copied = buffer;
    pixman_region32_clear(&twin->stale);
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
    if (put_away(twin->adapter, &twin->body, last_stale_rank)) {
        copy_empty(&twin->copy);
        twin->copied = NULL;
    }
}
