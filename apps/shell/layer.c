/* layer-shell: backgrounds, bars and on-screen keyboards. */
#include "shell.h"

enum {
    FARTHEST = 1 << 16, /* sizes and margins are cut to this, so that no sum overflows */
    LEAST_WORK_SIDE = 64,
    PANE_RADIUS = 18
};

struct layer {
    struct shell *shell;
    struct wlr_layer_surface_v1 *wlr;
    struct hooks hooks;
    struct wlr_box box;
    bool mapped, told_size, pressed;
};

/* One dimension of a box. */
struct span {
    int start, length;
};

/* What a layer asks for in one dimension. */
struct wish {
    bool at_start, at_end;
    int before, after, length;
};

static int cut(int64_t number) {
    return (int)CLAMP(number, -FARTHEST, FARTHEST);
}

static struct wish wish_across(const struct wlr_layer_surface_v1_state *state) {
    return (struct wish){state->anchor & ZWLR_LAYER_SURFACE_V1_ANCHOR_LEFT,
                         state->anchor & ZWLR_LAYER_SURFACE_V1_ANCHOR_RIGHT,
                         cut((int32_t)state->margin.left), cut((int32_t)state->margin.right),
                         cut(state->desired_width)};
}

static struct wish wish_down(const struct wlr_layer_surface_v1_state *state) {
    return (struct wish){state->anchor & ZWLR_LAYER_SURFACE_V1_ANCHOR_TOP,
                         state->anchor & ZWLR_LAYER_SURFACE_V1_ANCHOR_BOTTOM,
                         cut((int32_t)state->margin.top), cut((int32_t)state->margin.bottom),
                         cut(state->desired_height)};
}

static struct span grant(struct wish wish, struct span room) {
    if (wish.length == 0) {
        return (struct span){room.start + wish.before,
                             MAX(room.length - wish.before - wish.after, 1)};
    }
    const int spare = room.length - wish.length;
    if (wish.at_start == wish.at_end) {
        return (struct span){room.start + spare / 2, wish.length};
    }
    return (struct span){room.start + (wish.at_start ? wish.before : spare - wish.after),
                         wish.length};
}

/* A zone counts only for a layer that is anchored to one edge, or all along it. */
static void reserve(struct span *room, struct wish wish, struct wish other, int zone) {
    if (wish.at_start != wish.at_end && other.at_start == other.at_end) {
        const int wanted = zone + (wish.at_start ? wish.before : wish.after);
        const int taken = MAX(MIN(wanted, room->length - LEAST_WORK_SIDE), 0);
        room->start += wish.at_start ? taken : 0;
        room->length -= taken;
    }
}

static void place(struct layer *layer, struct span *free_across, struct span *free_down) {
    const struct wlr_layer_surface_v1_state *state = &layer->wlr->current;
    const int width = (int)layer->shell->panel.width;
    const int height = (int)layer->shell->panel.height;
    const bool anywhere = state->exclusive_zone < 0;
    const struct wish across = wish_across(state);
    const struct wish down = wish_down(state);
    const struct span x = grant(across, anywhere ? (struct span){0, width} : *free_across);
    const struct span y = grant(down, anywhere ? (struct span){0, height} : *free_down);
    if (!layer->told_size || x.length != layer->box.width || y.length != layer->box.height) {
        wlr_layer_surface_v1_configure(layer->wlr, (uint32_t)x.length, (uint32_t)y.length);
        layer->told_size = true;
    }
    layer->box = (struct wlr_box){x.start, y.start, x.length, y.length};
    ((struct surface *)layer->wlr->surface->data)->room =
        (struct wlr_box){-x.start, -y.start, width, height};
    if (layer->mapped && state->exclusive_zone > 0) {
        reserve(free_across, across, down, cut(state->exclusive_zone));
        reserve(free_down, down, across, cut(state->exclusive_zone));
    }
}

void layers_arrange(struct shell *shell) {
    const int top = shell->config.status_bar ? STATUS_BAR_HEIGHT : 0;
    struct span across = {0, (int)shell->panel.width};
    struct span down = {top, MAX((int)shell->panel.height - top, 1)};
    for (int exclusive = 1; exclusive >= 0; exclusive--) {
        for (const GList *link = shell->layers.head; link; link = link->next) {
            struct layer *layer = link->data;
            if ((layer->wlr->current.exclusive_zone > 0) == exclusive &&
                compat_layer_configurable(layer->wlr)) {
                place(layer, &across, &down);
            }
        }
    }
    shell->work_area = (struct wlr_box){across.start, down.start, across.length, down.length};
}

static void on_destroy(void *owner, void *event) {
    (void)event;
    struct layer *layer = owner;
    g_queue_remove(&layer->shell->layers, layer);
    shell_wake(layer->shell);
    layer->wlr->data = NULL;
    hooks_clear(&layer->hooks);
    g_free(layer);
}

void layer_committed(struct shell *shell, struct wlr_layer_surface_v1 *wlr) {
    struct layer *layer = wlr->data;
    if (!layer && compat_layer_configurable(wlr)) {
        layer = wlr->data = g_new0(struct layer, 1);
        layer->shell = shell;
        layer->wlr = wlr;
        wlr->output = shell->output.wlr;
        g_queue_push_tail(&shell->layers, layer);
        hooks_add(&layer->hooks, &wlr->events.destroy, on_destroy, layer);
    }
    if (layer && layer->mapped != compat_layer_mapped(wlr)) {
        layer->mapped = !layer->mapped;
        layer->told_size = layer->mapped;
        layer->pressed = layer->mapped;
    }
}

void layers_close(struct shell *shell) {
    while (shell->layers.head) {
        wlr_layer_surface_v1_destroy(((struct layer *)shell->layers.head->data)->wlr);
    }
}

static struct placement placement_of(const struct layer *layer) {
    return (struct placement){{(float)layer->box.x, (float)layer->box.y}, 1};
}

void layers_show(struct shell *shell, enum zwlr_layer_shell_v1_layer which, pel_node *group) {
    struct row row = row_begin(group);
    for (const GList *link = shell->layers.head; link; link = link->next) {
        const struct layer *layer = link->data;
        if (layer->mapped && layer->wlr->current.layer == which) {
            const bool floats = layer->box.width < (int)shell->panel.width;
            mirror_behind(shell, &row, config_behind(&shell->config, layer->wlr->namespace),
                          rect_from_box(layer->box), floats ? PANE_RADIUS : 0);
            mirror_show(&row, layer->wlr->surface, placement_of(layer));
        }
    }
    row_end(&row);
}

struct target layers_target(const struct shell *shell, enum zwlr_layer_shell_v1_layer which,
                            pel_point point) {
    struct target target = {0};
    for (const GList *link = shell->layers.tail; link && !target.surface; link = link->prev) {
        const struct layer *layer = link->data;
        if (layer->mapped && layer->wlr->current.layer == which) {
            target = mirror_target(layer->wlr->surface, placement_of(layer), point);
        }
    }
    return target;
}

struct wlr_surface *layers_focus(const struct shell *shell) {
    struct wlr_surface *on_demand = NULL;
    for (const GList *link = shell->layers.tail; link; link = link->prev) {
        const struct layer *layer = link->data;
        const struct wlr_layer_surface_v1_state *state = &layer->wlr->current;
        const bool in_front = state->layer >= ZWLR_LAYER_SHELL_V1_LAYER_TOP;
        if (!layer->mapped || !state->keyboard_interactive ||
            (!in_front && deck_state(shell).count > 0)) {
            continue;
        }
        if (in_front &&
            state->keyboard_interactive == ZWLR_LAYER_SURFACE_V1_KEYBOARD_INTERACTIVITY_EXCLUSIVE) {
            return layer->wlr->surface;
        }
        on_demand = layer->pressed && !on_demand ? layer->wlr->surface : on_demand;
    }
    return on_demand;
}

void layers_note_press(struct shell *shell, struct wlr_surface *surface_or_null) {
    struct wlr_surface *root =
        surface_or_null ? wlr_surface_get_root_surface(surface_or_null) : NULL;
    const struct wlr_layer_surface_v1 *wlr = root ? compat_layer_surface(root) : NULL;
    const struct wlr_xdg_surface *xdg = root ? xdg_from_surface(root) : NULL;
    /* Neither a menu nor an on-screen keyboard takes the keyboard from what it serves. */
    if ((xdg && xdg->role == WLR_XDG_SURFACE_ROLE_POPUP) ||
        (wlr && !wlr->current.keyboard_interactive)) {
        return;
    }
    for (const GList *link = shell->layers.head; link; link = link->next) {
        struct layer *layer = link->data;
        layer->pressed = layer->wlr == wlr;
    }
}
