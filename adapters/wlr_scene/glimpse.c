/* wlr_scene takes a node for hidden if opaque rectangles cover it. With effects it may still show:
 * in a round corner, past an outline that cuts what covers it, or in the blur of a pane. What shows
 * in those ways is its glimpse, which is found from the top down and errs on the large side. */
#include "adapter.h"

#include <math.h>
#include <wlr/util/region.h>

enum {
    PANE_REACH = 48 /* how far a pane is taken to see: three times the default sigma */
};

/* `uncut` is where the outlines around a node are sure to let it draw, or NULL for everywhere. */
struct place {
    int x, y; /* the node's corner, in the layout */
    pixman_region32_t *uncut;
};

static struct wlr_box moved(struct wlr_box box, struct place place) {
    return (struct wlr_box){box.x + place.x, box.y + place.y, box.width, box.height};
}

static void init_region(pixman_region32_t *region, struct wlr_box box) {
    pixman_region32_init_rect(region, box.x, box.y, (unsigned)box.width, (unsigned)box.height);
}

static void init_uncovered(pixman_region32_t *region, struct wlr_box box,
                           pixman_region32_t *covered) {
    init_region(region, box);
    pixman_region32_subtract(region, region, covered);
}

static void look_through_pane(pixman_region32_t *covered, struct wlr_box pane) {
    pixman_region32_t seen;
    init_uncovered(&seen, pane, covered);
    wlr_region_expand(&seen, &seen, PANE_REACH);
    pixman_region32_subtract(covered, covered, &seen);
    pixman_region32_fini(&seen);
}

/* The outline, without a square in each corner. */
static void init_uncut(pixman_region32_t *region, struct wlr_box outline, float radius) {
    const int corner = (int)ceilf(radius);
    pixman_region32_init(region);
    if (outline.width > 2 * corner) {
        pixman_region32_union_rect(region, region, outline.x + corner, outline.y,
                                   (unsigned)(outline.width - 2 * corner),
                                   (unsigned)outline.height);
    }
    if (outline.height > 2 * corner) {
        pixman_region32_union_rect(region, region, outline.x, outline.y + corner,
                                   (unsigned)outline.width,
                                   (unsigned)(outline.height - 2 * corner));
    }
}

static void cover(pixman_region32_t *covered, const struct twin *twin,
                  const struct node_facts *facts, struct place place) {
    const bool whole =
        facts->kind == NODE_RECT ? facts->color[3] >= 1 : source_is_opaque(&twin->source);
    if (facts->opacity < 1 || (!whole && !facts->opaque)) {
        return;
    }
    pixman_region32_t opaque;
    init_region(&opaque, (struct wlr_box){0, 0, facts->view.width, facts->view.height});
    if (!whole) {
        pixman_region32_intersect(&opaque, &opaque, facts->opaque);
    }
    pixman_region32_translate(&opaque, place.x, place.y);
    if (place.uncut) {
        pixman_region32_intersect(&opaque, &opaque, place.uncut);
    }
    pixman_region32_union(covered, covered, &opaque);
    pixman_region32_fini(&opaque);
}

static void visit_leaf(pixman_region32_t *covered, struct twin *twin,
                       const struct node_facts *facts, struct place place) {
    if (facts->kind == NODE_BUFFER && !facts->seen) {
        pixman_region32_t shown;
        init_uncovered(&shown,
                       (struct wlr_box){place.x, place.y, facts->view.width, facts->view.height},
                       covered);
        twin->glimpse = box_from_corners(*pixman_region32_extents(&shown));
        pixman_region32_fini(&shown);
    }
    cover(covered, twin, facts, place);
    if (twin->client_pane.rank > 0) {
        look_through_pane(covered, moved(graph_client_blur(facts), place));
    }
}

/* `place` is the parent's. */
static void visit(pixman_region32_t *covered, struct wlr_scene_node *node, struct place place) {
    const struct node_facts facts = graph_facts(node);
    if (!facts.enabled) {
        return;
    }
    place.x += facts.x;
    place.y += facts.y;
    struct twin *twin = twin_find(node);
    const bool has_effect = twin_has_effect(twin);
    const struct wlr_box outline =
        has_effect ? moved(outline_of(twin), place) : (struct wlr_box){0};
    pixman_region32_t uncut;
    init_uncut(&uncut, outline, has_effect ? outline_radius(twin, outline) : 0);
    if (has_effect && twin->effects.radius > 0) {
        if (place.uncut) {
            pixman_region32_intersect(&uncut, &uncut, place.uncut);
        }
        place.uncut = &uncut;
    }
    if (facts.kind == NODE_TREE) {
        for (struct wlr_scene_node *child = graph_previous_child(node, NULL); child;
             child = graph_previous_child(node, child)) {
            visit(covered, child, place);
        }
    } else if (twin && twin->leaf.rank > 0) {
        visit_leaf(covered, twin, &facts, place);
    }
    if (has_effect && twin->pane.node) {
        look_through_pane(covered, outline);
    }
    pixman_region32_fini(&uncut);
}

void glimpses_find(pel_wlr *adapter) {
    bool any_hidden = false;
    struct twin *twin = NULL;
    wl_list_for_each(twin, &adapter->twins, link) {
        twin->glimpse = (struct wlr_box){0};
        any_hidden |=
            twin->source.copy.image && twin->leaf.rank > 0 && !graph_facts(twin->node).seen;
    }
    if (any_hidden) {
        pixman_region32_t covered;
        pixman_region32_init(&covered);
        visit(&covered, graph_root(adapter->graph), (struct place){0});
        pixman_region32_fini(&covered);
    }
}
