/* The playground's controls: a preset and sliders, which edit one style. */
#ifndef DEMO_MATERIAL_H
#define DEMO_MATERIAL_H

#include "page.h"

enum {
    MATERIAL_TOP = 712,
    SLIDER_COUNT = 8
};

struct slider {
    pel_rect track;
    pel_node *fill, *knob;
    struct surface *figure;
    float value;
};

struct material {
    struct kit *kit;
    pel_style *style;
    pel_node *panes; /* the group whose merge a slider sets */
    struct bar *presets;
    uint32_t preset;
    struct slider sliders[SLIDER_COUNT];
    struct drag drag;
    int focus; /* the slider that keys move, or -1 for the presets */
};

void material_init(struct material *material, struct kit *kit, pel_node *group, pel_node *panes);

/* Whether the touch was for a control. */
bool material_touch(struct material *material, struct touch touch);
void material_stroke(struct material *material, int64_t time_ns, int stroke);

/* Returns when the next update is due. */
int64_t material_update(struct material *material, int64_t time_ns);

/* Writes the style as a scene file takes it, and tells the user where. */
void material_save(const struct material *material);

#endif
