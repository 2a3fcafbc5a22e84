/* Sorts the glass children of a merging group into clusters that touch. Within a cluster, the first
 * of those that look alike draws them all. A pane on its own is drawn as any other. */
#include "list/record.h"
#include "scene/pose.h"

struct candidate {
    const pel_node *node;
    struct shape shape;
    struct edges edges;
    uint64_t looks;     /* a hash of all that decides its pixels, but for its outline */
    float least_radius; /* that its normals need */
    int cluster;        /* the index of its cluster's first */
    int leader;         /* and that of the first there that looks the same */
};

struct merging {
    struct candidate candidates[PEL_MAX_MERGED];
    int count;
    double width;
};

static void find_candidates(struct draw_list *list, const pel_node *group,
                            struct merging *merging) {
    struct placement placement = record_of(list, group)->details->inner.placement;
    for (const pel_node *child = pel_node_first_child(group); child;
         child = pel_node_next_sibling(child)) {
        struct record_details *details = record_of(list, child)->details;
        if (details) {
            details->membership = (struct membership){0};
        }
        if (child->type != PEL_NODE_GLASS || node_has_field(child) || pel_node_has_pose(child) ||
            node_hidden(child) || merging->count == PEL_MAX_MERGED) {
            continue;
        }
        struct candidate *candidate = &merging->candidates[merging->count];
        candidate->node = child;
        candidate->edges = pel_device_edges(child, placement);
        candidate->cluster = merging->count;
        merging->count +=
            pel_node_shape(child, candidate->edges, placement.scale, &candidate->shape);
    }
}

static void find_clusters(struct merging *merging) {
    struct candidate *all = merging->candidates;
    for (int i = 1; i < merging->count; i++) {
        pel_box reach = box_grow(all[i].shape.box, ceil_int(merging->width));
        for (int j = 0; j < i; j++) {
            int kept = min_int(all[i].cluster, all[j].cluster);
            int lost = max_int(all[i].cluster, all[j].cluster);
            for (int k = 0; k <= i && box_overlaps(reach, all[j].shape.box); k++) {
                all[k].cluster = all[k].cluster == lost ? kept : all[k].cluster;
            }
        }
    }
}

/* `alone` is the membership that it would have if it touched no other. */
static void find_looks(const struct view *view, struct placement placement,
                       const struct membership *alone, struct candidate *candidate) {
    const pel_node *node = candidate->node;
    struct placed_node placed;
    pel_place_node(&placed, node, view, placement, alone);
    struct {
        _Alignas(
            8) uint64_t own; /* one that adapts does so by itself, whether it has fused or not */
        struct style_values style;
        struct node_border border;
        struct sampling sampling;
        float opacity, materialize;
        int32_t contained;
    } looks;
    memset(&looks, 0, sizeof looks);
    looks.own = placed.style.adapts ? node->id + 1ULL : 0;
    looks.style = placed.style;
    looks.border = *placed_given_border(&placed);
    looks.sampling = placed.sampling;
    looks.opacity = node->opacity;
    looks.materialize = node->details->materialize;
    looks.contained = node->details->contained;
    candidate->looks = hash_bytes(0, &looks, sizeof looks);
    const float *style = placed.style.numbers;
    candidate->least_radius =
        (float)placed_length(&placed, max_float(style[PEL_STYLE_BAND], 2 * style[PEL_STYLE_BEVEL]));
}

static void find_leaders(struct merging *merging) {
    struct candidate *all = merging->candidates;
    for (int i = 0; i < merging->count; i++) {
        int leader = all[i].cluster;
        while (all[leader].cluster != all[i].cluster || all[leader].looks != all[i].looks) {
            leader++;
        }
        all[i].leader = leader;
    }
}

/* A bound on how far a fusion can swell past its members. */
static int32_t swelling(int count, double width) {
    double depth = 0;
    for (int i = 1; i < count; i++) {
        depth += (width - depth) * (width - depth) / (4 * width);
    }
    return ceil_int(depth) + 1;
}

static void fuse_cluster(const struct merging *merging, int leader, struct fusion *fusion,
                         struct membership *membership) {
    const int cluster = merging->candidates[leader].cluster;
    pel_box box = BOX_NONE;
    pel_box own = BOX_NONE;
    int count = 0;
    for (int i = cluster; i < merging->count; i++) {
        const struct candidate *member = &merging->candidates[i];
        box = member->cluster == cluster ? box_union(box, member->shape.box) : box;
        own = member->leader == leader ? box_union(own, member->shape.box) : own;
        count += member->cluster == cluster;
    }
    const int32_t swollen = swelling(count, merging->width);
    box = box_intersect(box_grow(box, swollen), box_grow(BOX_NONE, (int32_t)SHAPE_LIMIT));
    /* The normals decide how much is fused, so they must turn gently. */
    *fusion =
        (struct fusion){.width = (float)merging->width, .least_radius = (float)merging->width / 2};
    for (int i = cluster; i < merging->count; i++) {
        const struct candidate *member = &merging->candidates[i];
        if (member->cluster != cluster) {
            continue;
        }
        fusion->members[fusion->count++] = (struct member){
            (float)(member->shape.box.x0 - box.x0), (float)(member->shape.box.y0 - box.y0),
            member->shape.rounded, .own = member->leader == leader ? 1 : 0,
            .above =
                member->leader > leader ? (float)unit_to_byte(member->node->opacity) / 255 : 0};
        fusion->shared = fusion->shared || member->leader != leader;
        fusion->least_radius =
            max_float(fusion->least_radius, min_float(member->least_radius, membership->inradius));
        if (member->node->details->press.amount > membership->pressed->details->press.amount) {
            membership->pressed = member->node;
            membership->pressed_edges = member->edges;
        }
    }
    membership->fusion = count > 1 ? fusion : NULL;
    membership->box = box;
    membership->share = box_grow(own, swollen + ceil_int(merging->width) + 1);
}

bool pel_merge_children(struct draw_list *list, const pel_node *group) {
    const struct placement placement = record_of(list, group)->details->inner.placement;
    struct merging merging;
    merging.count = 0;
    merging.width =
        clamp_double(group->details->merge * placement.scale, 1.0 / 16, FILTER_MAX_SIGMA);
    find_candidates(list, group, &merging);
    find_clusters(&merging);

    /* One limit on the band for all, or it would jump as clusters form. */
    float inradius = (float)SHAPE_LIMIT;
    for (int i = 0; i < merging.count; i++) {
        inradius = min_float(inradius, rounded_inradius(&merging.candidates[i].shape.rounded));
    }
    for (int i = 0; i < merging.count; i++) {
        const struct membership alone = {merging.candidates[0].node, .inradius = inradius};
        find_looks(&list->view, placement, &alone, &merging.candidates[i]);
    }
    find_leaders(&merging);
    for (int i = 0; i < merging.count; i++) {
        const struct candidate *candidate = &merging.candidates[i];
        if (!pel_record_add_details(list, record_of(list, candidate->node))) {
            return false;
        }
        struct record_details *details = record_of(list, candidate->node)->details;
        details->membership = (struct membership){
            .first = merging.candidates[0].node,
            .leader = merging.candidates[candidate->leader].node->slot,
            .casts = candidate->cluster == i,
            .inradius = inradius,
            .pressed = candidate->node,
            .pressed_edges = candidate->edges,
        };
        /* Even one that leads nothing yet, so that coming together allocates nothing. */
        if (!details->fusion) {
            details->fusion = pel_heap_allocate(list->heap, sizeof *details->fusion);
        }
        if (!details->fusion) {
            return false;
        }
        if (candidate->leader == i) {
            fuse_cluster(&merging, i, details->fusion, &details->membership);
        }
    }
    return true;
}
