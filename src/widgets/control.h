/* The controls' insides. control.c has what all kinds share, and calls on a `struct behaviour` for
 * the rest. Points and rects are measured from the control's corner. */
#ifndef PEL_WIDGETS_CONTROL_H
#define PEL_WIDGETS_CONTROL_H

#include <pellucid/control.h>

#include "base/heap.h"
#include "widgets/finger.h"
#include "widgets/parts.h"

#define NO_ITEM (-1)

struct behaviour {
    /* Makes the nodes within the root. */
    pel_status (*build)(pel_control *control);
    /* Edits the nodes to show the state, and returns the outline that the focus ring goes round. */
    pel_rect (*show)(const pel_control *control);
    /* The finger has come down, moved or lifted. `down` and `up` may be NULL, and `move` returns
     * false to give the touch up. */
    void (*down)(pel_control *control);
    bool (*move)(pel_control *control);
    void (*up)(pel_control *control, int64_t time_ns);
    /* Returns whether the key means anything to it. */
    bool (*key)(pel_control *control, pel_key key);
    /* The speed of its lens, as stretch.h takes it. NULL if it has none. */
    double (*speed)(const void *control, int64_t time_ns);
};

extern const struct behaviour pel_button_behaviour, pel_switch_behaviour, pel_slider_behaviour,
    pel_menu_behaviour;

struct pel_control {
    struct heap heap;
    pel_control_options options;
    const struct behaviour *behaviour;
    pel_node *root, *ring;
    pel_node *button, *face;           /* of a button or a menu */
    pel_node *fill;                    /* what shows the accent on a button or a slider */
    pel_node *track, *knob, *lens;     /* of a switch or a slider */
    pel_node *menu, *rows, *highlight; /* of a menu; the highlight and the items are in `rows` */
    pel_node *items[PEL_MAX_MENU_ITEMS];
    pel_style *style; /* of the lens, or of a button's fill */

    pel_rect bounds, menu_rect;
    pel_color accent;
    float value;
    bool focused, open;
    int32_t item; /* the one that is highlighted, or NO_ITEM */
    uint32_t changes;

    int64_t now_ns;
    bool due;             /* the nodes are not where they will come to rest */
    unsigned shown_theme; /* the theme keys that were in force when the nodes were last edited */
    struct motion position, swell, stretch;

    bool held, dragged;
    struct finger finger;
    float value_before; /* the value as the touch began */
    double grip;        /* the position that a knob was given as the touch began */
};

static inline float control_thickness(const pel_control *control) {
    return fminf(control->bounds.width, control->bounds.height);
}

static inline bool menu_has_area(const pel_control *menu) {
    return menu->menu_rect.width > 0 && menu->menu_rect.height > 0;
}

static inline struct pose control_pose(const pel_control *control, const struct motion *motion) {
    return themed_pose(control->root, motion, control->now_ns);
}

/* The grey of a track or a highlight, which shows on light and on dark. */
pel_color pel_control_grey(const pel_control *control);

/* Sends the position toward `target`, from where it is and at the speed that it has. */
void pel_control_slide(pel_control *control, double target);

/* Answers a key by swelling for a moment, as if its middle had been tapped. */
void pel_control_pulse(pel_control *control);

/* Takes the nearest value that it can have, as a change by the user if that is new. */
void pel_control_change(pel_control *control, double value);

/* A menu uses these for its button. The first makes the glass in `parent`, and the face. */
pel_status pel_button_build(pel_control *control, pel_node *parent);
pel_rect pel_button_show(const pel_control *control, float swell);
bool pel_button_keeps_finger(pel_control *control);

#endif
