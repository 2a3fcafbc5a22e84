/* A tree of surfaces as nodes. */
#include "surface.h"

#include "shared/background_effect.h"

static void for_each_surface(struct wlr_surface *root, wlr_surface_iterator_func_t visit,
                             void *data) {
    struct wlr_xdg_surface *xdg = xdg_from_surface(root);
    struct wlr_layer_surface_v1 *layer = compat_layer_surface(root);
    if (xdg) {
        wlr_xdg_surface_for_each_surface(xdg, visit, data);
    } else if (layer) {
        wlr_layer_surface_v1_for_each_surface(layer, visit, data);
    } else {
        wlr_surface_for_each_surface(root, visit, data);
    }
}

struct showing {
    struct row row;
    struct placement root;
};

static void show_surface(struct wlr_surface *wlr, int x, int y, void *data) {
    struct showing *showing = data;
    struct row *row = &showing->row;
    struct surface *surface = wlr->data;
    surface_catch_up(surface);
    surface->was_shown = true;
    surface->placement = (struct placement){
        placement_on_panel(showing->root, (pel_point){(float)x, (float)y}), showing->root.scale};
    const pel_rect rect =
        rect_from_box((struct wlr_box){x, y, wlr->current.width, wlr->current.height});
    pel_rect blur = rect_from_box(background_effect_blur(wlr));
    if (blur.width > 0) {
        blur.x += rect.x;
        blur.y += rect.y;
        mirror_behind(surface->clients, row, BEHIND_BLUR, blur, 0);
    }
    const struct view view = view_of_surface(wlr);
    pel_node *node = row_take(row, PEL_NODE_IMAGE);
    pel_node_set_image(node, surface->copy.image);
    pel_node_set_rect(node, rect);
    view_orient(&view, node);
    g_ptr_array_add(surface->clients->shown, surface);
}

void mirror_show(struct row *row, struct wlr_surface *root, struct placement placement) {
    struct showing showing = {row_group(row, placement), placement};
    for_each_surface(root, show_surface, &showing);
    row_end(&showing.row);
}

static void check_surface(struct wlr_surface *wlr, int x, int y, void *readable) {
    (void)x;
    (void)y;
    surface_catch_up(wlr->data);
    *(bool *)readable &= !((struct surface *)wlr->data)->unreadable;
}

bool mirror_readable(struct wlr_surface *root) {
    bool readable = true;
    for_each_surface(root, check_surface, &readable);
    return readable;
}

struct search {
    struct placement root;
    pel_point point; /* in the root's units */
    struct target found;
};

/* Surfaces come from the bottom up, so the last that is hit wins. */
static void test_surface(struct wlr_surface *wlr, int x, int y, void *data) {
    struct search *search = data;
    const struct placement root = search->root;
    if (wlr_surface_point_accepts_input(wlr, search->point.x - (float)x,
                                        search->point.y - (float)y)) {
        const pel_point origin = placement_on_panel(root, (pel_point){(float)x, (float)y});
        search->found = (struct target){wlr, {origin, root.scale}};
    }
}

struct target mirror_target(struct wlr_surface *root, struct placement placement, pel_point point) {
    struct search search = {.root = placement, .point = placement_local(placement, point)};
    for_each_surface(root, test_surface, &search);
    return search.found;
}

void mirror_behind(const struct clients *clients, struct row *row, enum behind behind,
                   pel_rect rect, float radius) {
    if (behind != BEHIND_NOTHING) {
        const bool glass = behind == BEHIND_GLASS;
        pel_node *pane = row_take(row, glass ? PEL_NODE_GLASS : PEL_NODE_BLUR);
        pel_node_set_style(pane, glass ? NULL : clients->blur);
        pel_node_set_rect(pane, rect);
        pel_node_set_radius(pane, radius);
    }
}
