/* The playground's controls: a preset and sliders, which edit one style, a switch and a button. */
#ifndef DEMO_MATERIAL_H
#define DEMO_MATERIAL_H

#include "page.h"

enum {
    MATERIAL_TOP = 656
};

/* The sliders come first. */
enum {
    SLIDER_COUNT = 8,
    CONTROL_DARK = SLIDER_COUNT,
    CONTROL_RESET = SLIDER_COUNT + 1,
    CONTROL_COUNT = SLIDER_COUNT + 2
};

struct material {
    struct kit *kit;
    pel_style *style;
    pel_node *panes; /* the group whose merge a slider sets */
    struct bar *presets;
    uint32_t preset;
    pel_control *controls[CONTROL_COUNT];
    struct surface *figures[SLIDER_COUNT];
    float values[SLIDER_COUNT];
    pel_spring *darkness; /* of the page, which the switch sends to 0 or 1 */
    int focus;            /* the control that has the keys, or -1 for the presets */
    bool keyed;           /* a key came after the last touch, so the focus is shown */
};

/* The controls go in `group`, and their captions in `print`, whose colour is the caller's. */
void material_init(struct material *material, struct kit *kit, pel_node *group, pel_node *print,
                   pel_node *panes);

/* Whether the touch was for a control. */
bool material_touch(struct material *material, struct touch touch);
void material_stroke(struct material *material, int64_t time_ns, int stroke);

/* Returns when the next update is due. */
int64_t material_update(struct material *material, int64_t time_ns);

/* Writes the style as a scene file takes it, and tells the user where. */
void material_save(const struct material *material);

#endif
