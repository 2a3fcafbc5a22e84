#ifndef PEL_SCENE_STYLE_H
#define PEL_SCENE_STYLE_H

#include "base/style_keys.h"
#include "scene/shared.h"

/* A value for every key, in logical units. */
struct style_values {
    float numbers[STYLE_KEYS];
    pel_color tint;
    int32_t adapts; /* its preset turns light or dark with the backdrop */
};

struct pel_style {
    struct shared shared;
    pel_preset preset;
    uint64_t set; /* a bit for each key that has a value of its own */
    struct style_values values;
};

/* The style that a node uses, or NULL. */
static inline pel_style *style_in_use(const struct use *use) {
    return use->shared ? CONTAINER_OF(use->shared, pel_style, shared) : NULL;
}

bool pel_preset_valid(pel_preset preset);
void pel_preset_values(pel_preset preset, bool dark, struct style_values *values);

/* Shrinks a preset's bend to suit a pane whose short side is twice `inradius` units. */
void pel_preset_fit(struct style_values *values, float inradius);

/* Puts the style's own values over those given. */
void pel_style_apply(const pel_style *style, struct style_values *values);

/* The values in force for a pane, from its own style and those of the groups around it. `dark`
 * stands for the theme's, and `inradius` is as above. */
void pel_node_style_values(const pel_node *pane, bool dark, float inradius,
                           struct style_values *values);

#endif
