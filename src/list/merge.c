/* Sorts the glass children of a merging group into clusters that touch. The first of each cluster
 * draws it, and a pane on its own is drawn as any other. */
#include "list/record.h"
#include "scene/pose.h"

struct candidate {
    const pel_node *node;
    struct shape shape;
    struct edges edges;
    int leader; /* the index of its cluster's first */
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
        candidate->leader = merging->count;
        merging->count +=
            pel_node_shape(child, candidate->edges, placement.scale, &candidate->shape);
    }
}

static void find_clusters(struct merging *merging) {
    struct candidate *all = merging->candidates;
    for (int i = 1; i < merging->count; i++) {
        pel_box reach = box_grow(all[i].shape.box, ceil_int(merging->width));
        for (int j = 0; j < i; j++) {
            int kept = min_int(all[i].leader, all[j].leader);
            int lost = max_int(all[i].leader, all[j].leader);
            for (int k = 0; k <= i && box_overlaps(reach, all[j].shape.box); k++) {
                all[k].leader = all[k].leader == lost ? kept : all[k].leader;
            }
        }
    }
}

/* How far a fusion can swell past its members: furthest where they all coincide. */
static int32_t swelling(int count, double width) {
    double depth = 0;
    for (int i = 1; i < count; i++) {
        depth += (width - depth) * (width - depth) / (4 * width);
    }
    return ceil_int(depth) + 1;
}

static void fuse_cluster(const struct merging *merging, int leader, struct fusion *fusion,
                         struct membership *membership) {
    pel_box box = BOX_NONE;
    int count = 0;
    for (int i = leader; i < merging->count; i++) {
        if (merging->candidates[i].leader == leader) {
            box = box_union(box, merging->candidates[i].shape.box);
            count++;
        }
    }
    box = box_grow(box, swelling(count, merging->width));
    box = box_intersect(box, box_grow(BOX_NONE, (int32_t)SHAPE_LIMIT));
    *fusion = (struct fusion){.width = (float)merging->width};
    for (int i = leader; i < merging->count; i++) {
        const struct candidate *member = &merging->candidates[i];
        if (member->leader != leader) {
            continue;
        }
        fusion->members[fusion->count++] =
            (struct member){(float)(member->shape.box.x0 - box.x0),
                            (float)(member->shape.box.y0 - box.y0), member->shape.rounded};
        if (member->node->details->press.amount > membership->pressed->details->press.amount) {
            membership->pressed = member->node;
            membership->pressed_edges = member->edges;
        }
    }
    membership->fusion = count > 1 ? fusion : NULL;
    membership->box = box;
}

bool pel_merge_children(struct draw_list *list, const pel_node *group) {
    struct merging merging;
    merging.count = 0;
    merging.width =
        clamp_double(group->details->merge * record_of(list, group)->details->inner.placement.scale,
                     1.0 / 16, FILTER_MAX_SIGMA);
    find_candidates(list, group, &merging);
    find_clusters(&merging);

    /* One limit on the band for all, or it would jump as clusters form. */
    float inradius = (float)SHAPE_LIMIT;
    for (int i = 0; i < merging.count; i++) {
        inradius = min_float(inradius, rounded_inradius(&merging.candidates[i].shape.rounded));
    }
    for (int i = 0; i < merging.count; i++) {
        const struct candidate *candidate = &merging.candidates[i];
        if (!pel_record_add_details(list, record_of(list, candidate->node))) {
            return false;
        }
        struct record_details *details = record_of(list, candidate->node)->details;
        details->membership = (struct membership){
            .styled_by = merging.candidates[0].node,
            .leader = merging.candidates[candidate->leader].node->slot,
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
