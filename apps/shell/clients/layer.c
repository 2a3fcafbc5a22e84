#include "layer.h"

#include "window.h"

enum {
    FARTHEST = 1 << 16, /* sizes and margins are cut to this, so that no sum overflows */
    LEAST_WORK_SIDE = 64,
    PANE_RADIUS = 18
};

struct layer {
    struct clients *clients;
    struct wlr_layer_surface_v1 *wlr;
    struct hooks hooks;
    struct wlr_box box;
    bool mapped, told_size;
    bool pressed; /* it is where the user last pressed, or has opened since */
    bool welcome; /* the user opened or pressed it, so it may take the keys from a private window */
    bool is_keyboard;
    bool floats; /* its corner is where layer_float put it */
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

static bool is_shown(const struct layer *layer) {
    return layer->mapped && (!layer->is_keyboard || layer->clients->keyboard.shown);
}

static enum stratum stratum_of(const struct layer *layer) {
    const struct wlr_layer_surface_v1_state *state = &layer->wlr->current;
    const enum stratum asked = (enum stratum)MIN(state->layer, ZWLR_LAYER_SHELL_V1_LAYER_OVERLAY);
    if (layer->is_keyboard) {
        return STRATUM_KEYBOARD;
    }
    return state->exclusive_zone > 0 ? MAX(asked, STRATUM_TOP) : asked;
}

static void place(struct layer *layer, struct span *free_across, struct span *free_down) {
    const struct wlr_layer_surface_v1_state *state = &layer->wlr->current;
    const int width = (int)layer->clients->core->panel.width;
    const int height = (int)layer->clients->core->panel.height;
    const bool anywhere = state->exclusive_zone < 0;
    const struct wish across = wish_across(state);
    const struct wish down = wish_down(state);
    const struct span x = grant(across, anywhere ? (struct span){0, width} : *free_across);
    const struct span y = grant(down, anywhere ? (struct span){0, height} : *free_down);
    if (!layer->told_size || x.length != layer->box.width || y.length != layer->box.height) {
        wlr_layer_surface_v1_configure(layer->wlr, (uint32_t)x.length, (uint32_t)y.length);
        layer->told_size = true;
    }
    layer->box = (struct wlr_box){layer->floats ? layer->box.x : x.start,
                                  layer->floats ? layer->box.y : y.start, x.length, y.length};
    ((struct surface *)layer->wlr->surface->data)->room =
        (struct wlr_box){-layer->box.x, -layer->box.y, width, height};
    if (is_shown(layer) && state->exclusive_zone > 0) {
        reserve(free_across, across, down, cut(state->exclusive_zone));
        reserve(free_down, down, across, cut(state->exclusive_zone));
    }
}

static void place_all(struct clients *clients, bool keyboard, bool exclusive, struct span *across,
                      struct span *down) {
    for (const GList *link = clients->layers.head; link; link = link->next) {
        struct layer *layer = link->data;
        if (layer->is_keyboard == keyboard &&
            (layer->wlr->current.exclusive_zone > 0) == exclusive &&
            compat_layer_configurable(layer->wlr)) {
            place(layer, across, down);
        }
    }
}

void layers_arrange(struct clients *clients, int top) {
    struct span across = {0, (int)clients->core->panel.width};
    struct span down = {top, MAX((int)clients->core->panel.height - top, 1)};
    place_all(clients, false, true, &across, &down);
    clients->free_area = (struct wlr_box){across.start, down.start, across.length, down.length};
    place_all(clients, true, false, &across, &down);
    place_all(clients, true, true, &across, &down);
    place_all(clients, false, false, &across, &down);
    clients->work_area = (struct wlr_box){across.start, down.start, across.length, down.length};
}

static void on_destroy(void *owner, void *event) {
    (void)event;
    struct layer *layer = owner;
    g_queue_remove(&layer->clients->layers, layer);
    core_wake(layer->clients->core);
    layer->wlr->data = NULL;
    hooks_clear(&layer->hooks);
    g_free(layer);
}

static bool has_length(struct wish wish) {
    return wish.length > 0 || (wish.at_start && wish.at_end);
}

void layer_committed(struct clients *clients, struct wlr_layer_surface_v1 *wlr) {
    struct layer *layer = wlr->data;
    /* Debian builds wlroots without this check. */
    if (!has_length(wish_across(&wlr->current)) || !has_length(wish_down(&wlr->current))) {
        wl_resource_post_error(wlr->resource, ZWLR_LAYER_SURFACE_V1_ERROR_INVALID_SIZE,
                               "a size of 0 needs anchors at both ends");
        return;
    }
    if (!layer && compat_layer_configurable(wlr)) {
        layer = wlr->data = g_new0(struct layer, 1);
        layer->clients = clients;
        layer->wlr = wlr;
        layer->is_keyboard = screen_keyboard_owns(clients, wlr->resource);
        wlr->output = clients->screen;
        g_queue_push_tail(&clients->layers, layer);
        hooks_add(&layer->hooks, &wlr->events.destroy, on_destroy, layer);
    }
    if (layer && layer->mapped != compat_layer_mapped(wlr)) {
        layer->mapped = !layer->mapped;
        layer->told_size = layer->mapped;
        layer->pressed = layer->mapped;
        layer->welcome = layer->mapped && processes_claim_launch(
                                              clients->processes,
                                              ((struct surface *)wlr->surface->data)->account->pid);
    }
}

bool layer_float(struct wlr_surface *surface, pel_point corner) {
    const struct wlr_layer_surface_v1 *wlr = compat_layer_surface(surface);
    struct layer *layer = wlr ? wlr->data : NULL;
    if (layer) {
        layer->floats = true;
        layer->box.x = (int)corner.x;
        layer->box.y = (int)corner.y;
    }
    return layer;
}

void layers_move_to_screen(struct clients *clients) {
    for (const GList *link = clients->layers.head; link; link = link->next) {
        ((struct layer *)link->data)->wlr->output = clients->screen;
    }
}

static struct placement placement_of(const struct layer *layer) {
    return (struct placement){{(float)layer->box.x, (float)layer->box.y}, 1};
}

void layers_show(struct clients *clients, enum stratum stratum, struct row *row) {
    for (const GList *link = clients->layers.head; link; link = link->next) {
        const struct layer *layer = link->data;
        if (is_shown(layer) && stratum_of(layer) == stratum) {
            const bool narrow = layer->box.width < (int)clients->core->panel.width;
            mirror_behind(clients, row, config_behind(clients->config, layer->wlr->namespace),
                          rect_from_box(layer->box), narrow ? PANE_RADIUS : 0);
            mirror_show(row, layer->wlr->surface, placement_of(layer));
        }
    }
}

struct target layers_target(const struct clients *clients, enum stratum stratum, pel_point point) {
    struct target target = {0};
    for (const GList *link = clients->layers.tail; link && !target.surface; link = link->prev) {
        const struct layer *layer = link->data;
        if (is_shown(layer) && stratum_of(layer) == stratum) {
            target = mirror_target(layer->wlr->surface, placement_of(layer), point);
        }
    }
    return target;
}

/* The higher its claim, the sooner a layer gets the keyboard. 0 is none. */
static int claim_of(const struct layer *layer) {
    const struct clients *clients = layer->clients;
    const struct wlr_layer_surface_v1_state *state = &layer->wlr->current;
    if (!layer->mapped || !state->keyboard_interactive || layer->is_keyboard ||
        (stratum_of(layer) < STRATUM_TOP && deck_state(clients).count > 0) ||
        (!layer->welcome && deck_guarded_card(clients))) {
        return 0;
    }
    const bool exclusive =
        state->layer >= ZWLR_LAYER_SHELL_V1_LAYER_TOP &&
        state->keyboard_interactive == ZWLR_LAYER_SURFACE_V1_KEYBOARD_INTERACTIVITY_EXCLUSIVE;
    return exclusive ? (int)stratum_of(layer) : layer->pressed;
}

struct wlr_surface *layers_focus(const struct clients *clients) {
    struct wlr_surface *focus = NULL;
    int highest = 0;
    for (const GList *link = clients->layers.tail; link; link = link->prev) {
        const struct layer *layer = link->data;
        if (claim_of(layer) > highest) {
            highest = claim_of(layer);
            focus = layer->wlr->surface;
        }
    }
    return focus;
}

void layers_note_press(struct clients *clients, struct wlr_surface *surface_or_null) {
    struct wlr_surface *root =
        surface_or_null ? wlr_surface_get_root_surface(surface_or_null) : NULL;
    const struct wlr_layer_surface_v1 *wlr = root ? compat_layer_surface(root) : NULL;
    const struct wlr_xdg_surface *xdg = root ? xdg_from_surface(root) : NULL;
    clients->layer_pressed = wlr && !screen_keyboard_owns(clients, wlr->resource);
    /* Neither a menu nor an on-screen keyboard takes the keyboard from what it serves. */
    if ((xdg && xdg->role == WLR_XDG_SURFACE_ROLE_POPUP) ||
        (wlr &&
         (!wlr->current.keyboard_interactive || screen_keyboard_owns(clients, wlr->resource)))) {
        return;
    }
    for (const GList *link = clients->layers.head; link; link = link->next) {
        struct layer *layer = link->data;
        layer->pressed = layer->wlr == wlr;
        layer->welcome = layer->welcome || layer->pressed;
    }
}
