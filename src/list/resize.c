/* Lets a path or mask that only changes size keep its old field while the new one is built. */
#include "list/record.h"

static bool same_key(const struct field_key *a, const struct field_key *b) {
    return same_bytes(a, b, sizeof *a);
}

static bool only_resized(const struct serving *serving, const struct placed_node *placed) {
    const struct field_key *before = &serving->served;
    const struct field_key *after = &placed->field;
    return before->id == after->id && before->version == after->version &&
           before->stroke == after->stroke && before->even_odd == after->even_odd &&
           before->range == after->range && before->spacing == after->spacing &&
           serving->scale == placed->scale &&
           same_bytes(&serving->path_box, &placed->node->details->path_box, sizeof(pel_point));
}

static bool join_queue(struct draw_list *list, uint32_t slot) {
    for (int i = 0; i < list->resizing_count; i++) {
        if (list->resizing[i] == slot) {
            return true;
        }
    }
    if (list->resizing_count == RESIZING_NODES) {
        return false;
    }
    list->resizing[list->resizing_count++] = slot;
    return true;
}

void pel_serve_field(struct draw_list *list, struct record *record, struct placed_node *placed) {
    struct serving *serving = &record->details->serving;
    const struct plane *field = record->body ? record->body->details->field : NULL;
    bool at_hand = field && !box_empty(field->window.box);
    serving->wanted = placed->field;
    if (list->view.background_fields && placed->field.range > 0 && at_hand &&
        !same_key(&serving->served, &serving->wanted) && only_resized(serving, placed) &&
        join_queue(list, placed->node->slot)) {
        pel_placed_use_field(placed, &serving->served);
        return;
    }
    serving->served = placed->field;
    serving->scale = placed->scale;
    serving->path_box = placed->node->details->path_box;
}

/* NULL unless the slot has a node that is in view. */
static struct serving *serving_in(const struct draw_list *list, const pel_scene *scene,
                                  uint32_t slot) {
    struct record *record = scene_node(scene, slot) ? record_at(list, slot) : NULL;
    return record && record->in_view && record->details ? &record->details->serving : NULL;
}

const pel_node *pel_adopt_field(struct draw_list *list, const pel_scene *scene) {
    if (!list->builder.running) {
        pel_builder_clear(&list->builder);
    }
    if (!builder_is_done(&list->builder)) {
        return NULL;
    }
    pel_builder_collect(&list->builder);
    const pel_node *node = scene_node(scene, list->building_slot);
    struct serving *serving = serving_in(list, scene, list->building_slot);
    /* It is out of date if the node has gone, or has been served with another since. */
    if (!serving || !same_key(&serving->served, &list->building_over)) {
        return NULL;
    }
    serving->served = list->builder.collected_key;
    return node;
}

const pel_node *pel_start_next_field(struct draw_list *list, const pel_scene *scene) {
    while (!list->builder.running && list->resizing_count > 0) {
        uint32_t slot = list->resizing[0];
        list->resizing_count--;
        memmove(list->resizing, list->resizing + 1, (size_t)list->resizing_count * sizeof slot);
        const pel_node *node = scene_node(scene, slot);
        struct serving *serving = serving_in(list, scene, slot);
        if (!serving || same_key(&serving->served, &serving->wanted)) {
            continue;
        }
        list->building_slot = slot;
        list->building_over = serving->served;
        if (!pel_builder_start(&list->builder, &serving->wanted, pel_node_field_source(node))) {
            serving->served = serving->wanted;
            return node;
        }
    }
    return NULL;
}
