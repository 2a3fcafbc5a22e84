/* How finely a pane's layers are worked out. */
#include "look/lean.h"
#include "policy/tiers.h"

void pel_material_set_filters(struct material *material, const struct view *view, float fraction) {
    if (material->relief.lean) {
        pel_lean_set_filters(material);
        return;
    }
    const struct abilities *abilities = view->abilities;
    float detail = abilities->detail_for(fraction);
    bool contained = material_is_contained(material);
    double grid_scale = contained ? 1 : abilities->grid_scale(detail);
    bool reduced = grid_scale < 1;
    bool coarse = detail <= LOWEST_FRACTION;
    /* A progressive blur has to start sharp, or its edge would show. */
    bool softened = coarse && material->progression.count == 0;
    int32_t grid[2];
    double scale[2];
    for (int axis = 0; axis < 2; axis++) {
        grid[axis] = reduced ? max_int(round_int(view->size[axis] * grid_scale), 1) : 0;
        scale[axis] = reduced ? (double)grid[axis] / view->size[axis] : 1;
        grid[axis] = contained ? span_length(box_span(material->within, axis)) : grid[axis];
    }
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (!has_bit(material->layers, layer)) {
            continue;
        }
        double sigmas[2];
        for (int axis = 0; axis < 2; axis++) {
            double sigma = material->sigmas[layer][axis];
            sigmas[axis] = (softened ? pel_coarse_sigma(sigma) : sigma) * scale[axis];
        }
        struct filter *filter = &material->filters[layer];
        *filter =
            pel_filter_for(sigmas[0], sigmas[1], coarse ? scale[0] : 0, abilities->coarseness);
        memcpy(filter->grid, grid, sizeof grid);
        filter->contained = contained;
        filter->origin[0] = material->within.x0;
        filter->origin[1] = material->within.y0;
    }
    material->spread = 0;
    /* A blur has no optics that a smaller layer would save. */
    if (reduced && material->blur_radius < 0) {
        material->spread = ceil_int(1.5 / (scale[0] < scale[1] ? scale[0] : scale[1]));
    } else if (coarse && has_bit(material->relief.maps, MAP_SHIFT)) {
        material->spread = 1;
    }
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
