/* Which rows and columns of a pane are so alike that its relief need keep only one. */
#include <math.h>

#include "resolve/resolve.h"

/* The contact shadow is read away from its pixel, in the folded shape. So the pixel that is kept
 * must not read a corner, nor a bent one the far end. */
static float contact_margin(const struct rounded *shape, const struct relief *relief, int axis) {
    const struct contact *contact = &relief->contact;
    float radius = max_float(rounded_side_radius(shape, 0), rounded_side_radius(shape, 2));
    float offset = fabsf(axis == 0 ? contact->x : contact->y);
    float bent = max_float(NORMAL_ROUNDING * radius, relief->optics.band - relief->optics.reach);
    float end = max_float(radius, CONTACT_SIGMAS * contact->scattered_sigma);
    return contact->alpha > 0 ? max_float(radius + offset, (bent + offset + end) / 2) : 0;
}

/* Between its corners, counted from the corner of its box. */
static fold straight_part(const struct rounded *shape, float least_radius,
                          const struct material *material, int axis) {
    float corner = max_float(material->band, contact_margin(shape, &material->relief, axis));
    for (int i = 0; i < 4; i++) {
        corner = max_float(corner, rounded_normal_radius(shape, i, least_radius));
    }
    int32_t margin = ceil_int(corner) + 1;
    return (fold){margin, (int32_t)(axis == 0 ? shape->width : shape->height) - margin};
}

static struct span member_span(const struct member *member, int axis) {
    int32_t start = (int32_t)(axis == 0 ? member->x : member->y);
    return (struct span){start,
                         start + (int32_t)(axis == 0 ? member->shape.width : member->shape.height)};
}

/* The longer side of what is left. */
static fold without(fold part, struct span hole) {
    fold before = {part.start, min_int(part.end, hole.start)};
    fold after = {max_int(part.start, hole.end), part.end};
    return span_length(before) >= span_length(after) ? before : after;
}

/* The straight part of a member that the others are too far away to bend. */
static fold lonely_part(const struct fusion *fusion, const struct material *material, int index,
                        int axis) {
    const struct member *member = &fusion->members[index];
    const struct contact *contact = &material->relief.contact;
    /* Beside the member, but where it still shows or its shadow is read. */
    float beside =
        2 + (contact->alpha > 0 ? material->band + fabsf(material->relief.optics.reach) : 0);
    /* Several others swell together, by less than the width. */
    int32_t apart = ceil_int((float)min_int(fusion->count - 1, 2) * fusion->width + 2 * beside);
    int32_t origin = member_span(member, axis).start;
    fold part = straight_part(&member->shape, fusion->least_radius, material, axis);
    part = (fold){origin + part.start, origin + part.end};
    for (int other = 0; other < fusion->count; other++) {
        struct span span = member_span(&fusion->members[other], axis);
        part = other == index ? part
                              : without(part, (struct span){span.start - apart, span.end + apart});
    }
    return part;
}

void pel_resolve_folds(const struct placed_node *placed, const struct shape *shape,
                       struct material *material) {
    const struct fusion *fusion = placed->fusion;
    struct relief *relief = &material->relief;
    relief->shape = shape->rounded;
    relief->outline = shape->outline;
    for (int axis = 0; axis < 2 && !placed->pose; axis++) {
        fold longest = {0, 0};
        if (shape->outline.kind == OUTLINE_ROUNDED) {
            longest = straight_part(&shape->rounded, relief_least_radius(relief), material, axis);
        }
        for (int i = 0; HAS_SCENES && shape->outline.kind == OUTLINE_FUSED && i < fusion->count;
             i++) {
            fold part = lonely_part(fusion, material, i, axis);
            longest = span_length(part) > span_length(longest) ? part : longest;
        }
        int32_t middle = span_length(box_span(shape->box, axis)) / 2;
        material->folds[axis] = span_length(longest) > 0 ? longest : (fold){middle, middle};
    }
    relief->shape.width -= (float)fold_removed(material->folds[0]);
    relief->shape.height -= (float)fold_removed(material->folds[1]);
}
