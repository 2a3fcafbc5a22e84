/* Picks each pane's tier of sampling, from geometry and changes alone. */
#include "plan/sampler.h"

/* A GPU draws at the fraction as it stands. On the CPU that would be slower than drawing it all, so
 * there it is the least detail that will do, and levels come only in halves. */
static float detail_for(const struct view *view, float fraction) {
    const float least = 1.0F / 1024;
    if (view->on_device) {
        return max_float(fraction, least);
    }
    return fraction <= LOWEST_FRACTION ? LOWEST_FRACTION : 1;
}

void pel_material_set_filters(struct material *material, const struct view *view, float fraction) {
    float detail = detail_for(view, fraction);
    bool reduced = view->on_device && detail < 1;
    int32_t grid[2];
    double scale[2];
    for (int axis = 0; axis < 2; axis++) {
        grid[axis] = reduced ? max_int(round_int(view->size[axis] * sqrt((double)detail)), 1) : 0;
        scale[axis] = reduced ? (double)grid[axis] / view->size[axis] : 1;
    }
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (has_bit(material->layers, layer)) {
            const float *sigmas = material->sigmas[layer];
            material->filters[layer] =
                pel_filter_for(sigmas[0] * scale[0], sigmas[1] * scale[1],
                               detail <= LOWEST_FRACTION ? scale[0] : 0, view->on_device);
            memcpy(material->filters[layer].grid, grid, sizeof grid);
        }
    }
    /* A blur has no optics that a smaller layer would save. */
    bool two_coats = reduced && material->blur_radius < 0;
    material->spread = two_coats ? ceil_int(1.5 / (scale[0] < scale[1] ? scale[0] : scale[1])) : 0;
}

int32_t pel_material_source_level(const struct material *material, bool fleeting) {
    int32_t level = DEEPEST_SOURCE;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (has_bit(material->layers, layer)) {
            const struct filter blur = filter_undoubled(material->filters[layer]);
            level = min_int(level, min_int(blur.level[0], blur.level[1]));
        }
    }
    bool lone = (material->layers & (material->layers - 1)) == 0;
    return lone && (level < 2 || fleeting) ? -1 : level;
}

uint64_t pel_pane_retained(struct look *pane, const struct view *view) {
    struct material *material = &pane->material;
    pel_material_set_filters(material, view, 0.5F);
    if (material->blur_radius >= 0) {
        pel_box padded = box_grow(pane->bounds, ceil_int(material->blur_radius));
        return (uint64_t)box_area(box_intersect(padded, view_box(view)));
    }
    int32_t source_level = pel_material_source_level(material, false);
    pel_box source = BOX_NONE;
    int64_t texels = material->spread > 0 ? box_area(pane->bounds) / 2 : 0;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const struct filter *filter = &material->filters[layer];
        if (!has_bit(material->layers, layer)) {
            continue;
        }
        pel_box reads = pel_pane_reads(pane, layer, view, pane->bounds);
        /* An unblurred layer is its own source. */
        texels += filter_blurs(filter) || source_level < 0 ? box_area(reads) : 0;
        if (source_level >= 0) {
            source = box_union(source, pel_filter_reads(filter, view->size, source_level, reads));
        }
    }
    return (uint64_t)(texels + box_area(source));
}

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
            const struct item *pane = CONTAINER_OF(at, struct item, link);
            const struct material *material = &pane->look.material;
            double worth = (double)box_area(pane->look.bounds) * sqrtf(finest_sigma(material));
            if (is_adaptive(pane) &&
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
    struct sampler *sampler = &pane->sampler;
    if (!is_adaptive(pane)) {
        return material->sampling.fraction;
    }
    if (quality->governed) {
        bool lowered = quality->rung >= (costliest ? PEL_RUNG_COSTLIEST : PEL_RUNG_SAMPLING);
        list->sampling_lowered = list->sampling_lowered || lowered;
        return lowered ? LOWEST_FRACTION : 1;
    }
    float fraction = fraction_by_rule(material, &sampler->cadence, sampler->score);
    struct cadence at_rest = sampler->cadence;
    if (detail_for(&list->view, fraction) !=
        detail_for(&list->view, fraction_by_rule(material, &at_rest, material->retained))) {
        draw_list_settle_at(list, end_of_recent(sampler->cadence.updated));
    }
    return fraction;
}

void pel_sample_pane(struct draw_list *list, struct item *pane, bool new_input, bool costliest) {
    struct sampler *sampler = &pane->sampler;
    struct material *material = &pane->look.material;
    if (!is_adaptive(pane)) {
        sampler->cadence = (struct cadence){0};
    } else if (new_input || sampler->edited) {
        pel_cadence_update(&sampler->cadence, list->view.now);
    }
    sampler->edited = false;
    sampler->score =
        material->retained * (uint64_t)pel_cadence_multiplier(&sampler->cadence, list->view.now);
    float fraction = choose_fraction(list, pane, costliest);
    if (fraction != sampler->fraction) {
        struct filter before[LAYER_COUNT];
        memcpy(before, material->filters, sizeof before);
        sampler->fraction = fraction;
        pel_material_set_filters(material, &list->view, fraction);
        if (!same_bytes(before, material->filters, sizeof before)) {
            pel_changes_add(&list->changes, pane, pane->order, BOX_ALL);
        }
    }
}
