/* Picks each pane's tier of sampling, from geometry and changes alone. */
#include "plan/tier.h"

static bool is_adaptive(const struct item *pane) {
    return pane->look.material.sampling.mode != PEL_SAMPLING_FIXED;
}

static float finest_sigma(const struct material *material) {
    return material->sigmas[material_finest_layer(material)][0];
}

/* Whether the pane is past the first update of a burst. */
static bool is_sustained(const struct draw_list *list, const struct item *pane) {
    return pel_cadence_multiplier(&pane->details->tier.cadence, list->view.now) > 1;
}

/* To lower a pane that holds still would save nothing. A pinned rung shows all of them lowered. */
static bool may_be_lowered(const struct draw_list *list, const struct item *pane) {
    return is_adaptive(pane) &&
           (list->view.quality.governance == PINNED || is_sustained(list, pane));
}

const struct item *pel_costliest_pane(const struct draw_list *list) {
    const struct item *best = NULL;
    double most = 0;
    LIST_EACH (cut, &list->cuts) {
        LIST_EACH (at, &CONTAINER_OF(cut, struct cut, link)->panes) {
            const struct item *pane = pel_item_at_link(at);
            const struct material *material = &pane->look.material;
            double worth = (double)box_area(pane->look.bounds) * sqrtf(finest_sigma(material));
            if (may_be_lowered(list, pane) && !box_empty(item_visible(pane)) &&
                (worth > most || (best && worth == most && pane->order > best->order))) {
                best = pane;
                most = worth;
            }
        }
    }
    return best;
}

static float fraction_by_rule(const struct material *material, struct cadence *cadence,
                              bool sustained, uint64_t score) {
    if (material->blur_radius < 0) {
        return pel_glass_fraction(cadence, sustained, score);
    }
    return pel_blur_fraction(cadence, sustained, score, material->blur_radius,
                             material->progression.count > 0);
}

static float fraction_by_rung(struct draw_list *list, const struct item *pane, bool costliest) {
    const struct quality *quality = &list->view.quality;
    bool sampled = quality_gives_up(quality, PEL_RUNG_SAMPLING) || costliest;
    bool frosted = quality_gives_up(quality, PEL_RUNG_FROST);
    if (!frosted && !(sampled && may_be_lowered(list, pane))) {
        return 1;
    }
    if (!frosted && quality->governance == STEERED) {
        draw_list_settle_at(list, end_of_recent(pane->details->tier.cadence.updated));
    }
    list->sampling_lowered = true;
    return LOWEST_FRACTION;
}

static float choose_fraction(struct draw_list *list, struct item *pane, bool costliest) {
    const struct material *material = &pane->look.material;
    struct tier_state *tier = &pane->details->tier;
    if (!is_adaptive(pane)) {
        return material->sampling.fraction;
    }
    if (list->view.quality.governance != UNGOVERNED) {
        return fraction_by_rung(list, pane, costliest);
    }
    float fraction =
        fraction_by_rule(material, &tier->cadence, is_sustained(list, pane), tier->score);
    /* A settling frame is due only if this back end would draw the pane differently at rest. */
    struct cadence copy = tier->cadence;
    float at_rest = fraction_by_rule(material, &copy, false, material->retained);
    const struct abilities *abilities = list->view.abilities;
    if (abilities->detail_for(fraction) != abilities->detail_for(at_rest)) {
        draw_list_settle_at(list, end_of_recent(tier->cadence.updated));
    }
    return fraction;
}

bool pel_pick_tier(struct draw_list *list, struct item *pane, bool costliest) {
    struct tier_state *tier = &pane->details->tier;
    struct material *material = &pane->look.material;
    if (!is_adaptive(pane)) {
        tier->cadence = (struct cadence){0};
    } else if (tier->edited) {
        pel_cadence_update(&tier->cadence, list->view.now);
    }
    tier->edited = false;
    if (pane->look.paint != PAINT_PANE) {
        return false;
    }
    tier->score =
        material->retained * (uint64_t)pel_cadence_multiplier(&tier->cadence, list->view.now);
    float fraction = choose_fraction(list, pane, costliest);
    if (fraction == tier->fraction) {
        return is_sustained(list, pane);
    }
    struct filter before[LAYER_COUNT];
    memcpy(before, material->filters, sizeof before);
    int32_t spread = material->spread;
    tier->fraction = fraction;
    pel_material_set_filters(material, &list->view, fraction);
    if (!same_bytes(before, material->filters, sizeof before) || spread != material->spread) {
        pel_item_changed(list, pane, pane->order, BOX_ALL);
    }
    return true;
}
