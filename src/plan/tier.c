/* Picks each pane's tier of sampling, from geometry and changes alone. */
#include "plan/tier.h"

static bool is_adaptive(const struct item *pane) {
    return pane->look.material.sampling.mode != PEL_SAMPLING_FIXED;
}

static float finest_sigma(const struct material *material) {
    return material->sigmas[material_finest_layer(material)][0];
}

const struct item *pel_costliest_pane(const struct draw_list *list) {
    const struct item *best = NULL;
    double most = 0;
    LIST_EACH (cut, &list->cuts) {
        LIST_EACH (at, &CONTAINER_OF(cut, struct cut, link)->panes) {
            const struct item *pane = pel_item_at_link(at);
            const struct material *material = &pane->look.material;
            double worth = (double)box_area(pane->look.bounds) * sqrtf(finest_sigma(material));
            if (is_adaptive(pane) && !box_empty(item_visible(pane)) &&
                (worth > most || (best && worth == most && pane->order > best->order))) {
                best = pane;
                most = worth;
            }
        }
    }
    return best;
}

static float fraction_by_rule(const struct material *material, struct cadence *cadence,
                              uint64_t score) {
    if (material->blur_radius < 0) {
        return pel_glass_fraction(cadence, score);
    }
    return pel_blur_fraction(cadence, score, material->blur_radius,
                             material->progression.count > 0);
}

static float choose_fraction(struct draw_list *list, struct item *pane, bool costliest) {
    const struct material *material = &pane->look.material;
    const struct quality *quality = &list->view.quality;
    struct tier_state *tier = &pane->details->tier;
    if (!is_adaptive(pane)) {
        return material->sampling.fraction;
    }
    if (quality->governed) {
        bool lowered = quality->rung >= (costliest ? PEL_RUNG_COSTLIEST : PEL_RUNG_SAMPLING);
        list->sampling_lowered = list->sampling_lowered || lowered;
        return lowered ? LOWEST_FRACTION : 1;
    }
    float fraction = fraction_by_rule(material, &tier->cadence, tier->score);
    float (*detail_for)(float) = list->view.abilities->detail_for;
    struct cadence at_rest = tier->cadence;
    if (detail_for(fraction) !=
        detail_for(fraction_by_rule(material, &at_rest, material->retained))) {
        draw_list_settle_at(list, end_of_recent(tier->cadence.updated));
    }
    return fraction;
}

void pel_pick_tier(struct draw_list *list, struct item *pane, bool new_input, bool costliest) {
    struct tier_state *tier = &pane->details->tier;
    struct material *material = &pane->look.material;
    if (!is_adaptive(pane)) {
        tier->cadence = (struct cadence){0};
    } else if (new_input || tier->edited) {
        pel_cadence_update(&tier->cadence, list->view.now);
    }
    tier->edited = false;
    tier->score =
        material->retained * (uint64_t)pel_cadence_multiplier(&tier->cadence, list->view.now);
    float fraction = choose_fraction(list, pane, costliest);
    if (fraction != tier->fraction) {
        struct filter before[LAYER_COUNT];
        memcpy(before, material->filters, sizeof before);
        tier->fraction = fraction;
        pel_material_set_filters(material, &list->view, fraction);
        if (!same_bytes(before, material->filters, sizeof before)) {
            pel_changes_add(&list->changes, pane, pane->order, BOX_ALL);
        }
    }
}
