/* What a node inherits from the groups around it. A theme is a few bits of its group, and is looked
 * up when a node is, so there is nothing to share or to release. */
#include "base/argument.h"
#include "scene/setter.h"
#include "scene/style.h"

static bool is_theme_key(pel_theme_key key) {
    return key >= PEL_THEME_DARK && key <= PEL_THEME_EFFECTS;
}

static pel_status set_theme(pel_node *group, pel_theme_key key, bool set, bool value) {
    if (!group) {
        return REFUSE_NULL(group);
    }
    if (!is_theme_key(key)) {
        return REFUSE_UNKNOWN(key);
    }
    uint32_t others = ~(1U << key);
    struct node_theme theme = {(group->details->theme.set & others) | (uint32_t)set << key,
                               (group->details->theme.values & others) | (uint32_t)value << key};
    return SET_DETAIL(group, GROUPS, PEL_OK, theme, theme);
}

pel_status pel_node_set_theme(pel_node *group, pel_theme_key key, bool value) {
    return set_theme(group, key, true, value);
}

pel_status pel_node_unset_theme(pel_node *group, pel_theme_key key) {
    return set_theme(group, key, false, false);
}

bool pel_node_theme(const pel_node *node, pel_theme_key key) {
    for (; node && is_theme_key(key); node = node->parent) {
        if (node->details->theme.set & 1U << key) {
            return (node->details->theme.values & 1U << key) != 0;
        }
    }
    return key == PEL_THEME_EFFECTS;
}

pel_status pel_sampling_accept(pel_sampling mode, float fraction, struct sampling *sampling) {
    *sampling = (struct sampling){mode, mode == PEL_SAMPLING_FIXED ? fraction : 0};
    if ((unsigned)mode > PEL_SAMPLING_FIXED) {
        return refuse_unknown("sampling");
    }
    return number_status(mode != PEL_SAMPLING_FIXED || (fraction > 0 && fraction <= 1));
}

pel_status pel_node_set_sampling(pel_node *node, pel_sampling sampling, float fraction) {
    struct sampling given;
    pel_status verdict = pel_sampling_accept(sampling, fraction, &given);
    return SET_DETAIL(node, GROUPS | PANES, verdict, sampling, given);
}

struct sampling pel_node_inherited_sampling(const pel_node *node) {
    while (node->parent && node->details->sampling.mode == PEL_SAMPLING_INHERIT) {
        node = node->parent;
    }
    return node->details->sampling;
}

/* Puts in the keys that are set by the styles from `outermost` in to the node's own. */
static void apply_styles(const pel_node *node, const pel_node *outermost,
                         struct style_values *values) {
    if (node != outermost) {
        apply_styles(node->parent, outermost, values);
    }
    if (node->details->content.shared) {
        pel_style_apply(style_in_use(&node->details->content), values);
    }
}

void pel_node_style_values(const pel_node *pane, bool dark, float inradius,
                           struct style_values *values) {
    const bool is_blur = pane->type == PEL_NODE_BLUR;
    pel_preset preset = pane->type == PEL_NODE_GLASS ? PEL_PRESET_REGULAR : PEL_PRESET_NONE;
    const pel_node *outermost = pane;
    /* Glass looks outward for a style that names a preset. */
    for (const pel_node *node = pane; node; node = is_blur ? NULL : node->parent) {
        const pel_style *style = style_in_use(&node->details->content);
        preset = style ? style->preset : preset;
        outermost = style ? node : outermost;
        if (style && preset != PEL_PRESET_NONE) {
            break;
        }
    }
    pel_preset_values(preset, dark, values);
    pel_preset_fit(values, inradius);
    apply_styles(pane, outermost, values);
}
