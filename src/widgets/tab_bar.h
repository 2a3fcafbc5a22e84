/* The tab bar's insides. Lengths run along the bar and across it, whichever way it lies. */
#ifndef PEL_WIDGETS_TAB_BAR_H
#define PEL_WIDGETS_TAB_BAR_H

#include <pellucid/tab_bar.h>

#include "base/heap.h"
#include "widgets/finger.h"
#include "widgets/parts.h"

enum hold {
    HOLD_NONE,
    HOLD_TAB, /* within the slop */
    HOLD_DRAG,
    HOLD_BUTTON
};

struct pel_tab_bar {
    struct heap heap;
    pel_tab_bar_options options;
    pel_node *root, *capsule, *button, *button_face, *highlight, *lens;
    pel_node *tabs[PEL_MAX_TABS];
    pel_style *lens_style; /* its handle is kept, in case the caller gives the lens another */
    bool colors_tabs;      /* whether it has been given an accent */
    pel_color accent;

    bool upright;
    float thickness, length; /* of it all */
    float capsule_length, inset, pitch;

    int64_t now_ns;
    bool due; /* the nodes are not where they will come to rest */
    int32_t selected;
    uint32_t presses;
    struct motion position; /* of the lens, in tabs */
    struct motion swell, stretch, button_swell;
    enum hold hold;
    int32_t held_tab;
    struct finger finger;
};

static inline struct pose tab_bar_pose(const pel_tab_bar *bar, const struct motion *motion) {
    return themed_pose(bar->root, motion, bar->now_ns);
}

/* Moves the bar's clock on, and the lens's stretch with it. */
void pel_tab_bar_advance(pel_tab_bar *bar, int64_t time_ns);

/* Ends any touch, and sends the lens to the selected tab. */
void pel_tab_bar_settle(pel_tab_bar *bar);

#endif
