/* Lets a path or mask that only changes size keep its old field while the new one is built. */
#include "plan/record.h"

static bool same_key(const struct field_key *a, const struct field_key *b) {
    return same_bytes(a, b, sizeof *a);
}

static bool only_resized(const struct serving *serving, const struct subject *subject) {
    const struct field_key *before = &serving->served;
    const struct field_key *after = &subject->field;
    return before->id == after->id && before->version == after->version &&
           before->range == after->range && before->spacing == after->spacing &&
           serving->scale == subject->scale &&
           same_bytes(&serving->path_box, &subject->node->path_box, sizeof(pel_point));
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

void pel_serve_field(struct draw_list *list, struct record *record, struct subject *subject) {
    struct serving *serving = &record->serving;
    const struct item *body = record->items[PART_BODY];
    bool at_hand = body && body->field && !box_empty(body->field->window.box);
    serving->wanted = subject->field;
    if (list->view.background_fields && subject->field.range > 0 && at_hand &&
        !same_key(&serving->served, &serving->wanted) && only_resized(serving, subject) &&
        join_queue(list, subject->node->slot)) {
        pel_subject_use_field(subject, &serving->served);
        return;
    }
    serving->served = subject->field;
    serving->scale = subject->scale;
    serving->path_box = subject->node->path_box;
}

static const pel_node *node_in(const pel_scene *scene, uint32_t slot) {
    return slot < scene->slot_count ? scene_slot(scene, slot)->node : NULL;
}

const pel_node *pel_adopt_field(struct draw_list *list, const pel_scene *scene) {
    pel_cache_unbind(list->cache, &list->fields.adopted);
    if (!fields_ready(&list->fields)) {
        return NULL;
    }
    pel_fields_adopt(&list->fields);
    const pel_node *node = node_in(scene, list->building_slot);
    struct serving *serving = node ? &record_of(list, node)->serving : NULL;
    /* It is out of date if the node has gone, or has been served with another since. */
    if (!serving || !same_key(&serving->served, &list->building_over)) {
        return NULL;
    }
    serving->served = list->fields.build.key;
    return node;
}

const pel_node *pel_start_next_field(struct draw_list *list, const pel_scene *scene) {
    while (!list->fields.running && list->resizing_count > 0) {
        uint32_t slot = list->resizing[0];
        list->resizing_count--;
        memmove(list->resizing, list->resizing + 1, (size_t)list->resizing_count * sizeof slot);
        const pel_node *node = node_in(scene, slot);
        struct serving *serving = node ? &record_of(list, node)->serving : NULL;
        if (!serving || same_key(&serving->served, &serving->wanted)) {
            continue;
        }
        list->building_slot = slot;
        list->building_over = serving->served;
        if (!pel_fields_start(&list->fields, &serving->wanted, pel_node_field_source(node))) {
            serving->served = serving->wanted;
            return node;
        }
    }
    return NULL;
}
