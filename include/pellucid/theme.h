/* Themes: settings that a group hands down to all within it, unless a group further in sets its
 * own. The scene's theme is its root's. Besides these keys, a group's style (pel_node_set_style)
 * and sampling (pel_node_set_sampling) are handed down. A theme takes no memory of its own.
 */
#ifndef PELLUCID_THEME_H
#define PELLUCID_THEME_H

#include <pellucid/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* All are false by default, but for EFFECTS. */
typedef enum pel_theme_key {
    PEL_THEME_DARK = 1,                /* presets take their dark tints */
    PEL_THEME_REDUCE_TRANSPARENCY = 2, /* panes are frosted, unbent and nearly opaque */
    PEL_THEME_INCREASE_CONTRAST = 3,   /* panes get a stronger tint and a line around them */
    PEL_THEME_REDUCE_MOTION = 4, /* a press does not pull the picture; widgets do not animate */
    PEL_THEME_EFFECTS = 5 /* false: panes are tinted surfaces that never read their backdrop */
} pel_theme_key;

/* For the group and all within it. */
PEL_API pel_status pel_node_set_theme(pel_node *group, pel_theme_key key, bool value);

/* Lets the group inherit the key again. */
PEL_API pel_status pel_node_unset_theme(pel_node *group, pel_theme_key key);

/* The value in force at any node. */
PEL_API bool pel_node_theme(const pel_node *node, pel_theme_key key);

#ifdef __cplusplus
}
#endif

#endif
