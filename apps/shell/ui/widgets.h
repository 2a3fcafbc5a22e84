/* The looks of the interface's buttons and sliders. They keep no state, and take no input. */
#ifndef SHELL_UI_WIDGETS_H
#define SHELL_UI_WIDGETS_H

#include "label.h"

enum glyph {
    GLYPH_NONE,
    GLYPH_APPS,
    GLYPH_CLOSE,
    GLYPH_DARK,
    GLYPH_GLASS,
    GLYPH_KEYBOARD,
    GLYPH_LOCK,
    GLYPH_MOTION,
    GLYPH_POINTER,
    GLYPH_POWER,
    GLYPH_PRIVATE,
    GLYPH_ROTATE,
    GLYPH_SEARCH,
    GLYPH_WINDOWS,
    GLYPH_COUNT
};

struct widgets {
    struct labels *labels;
    pel_path *glyphs[GLYPH_COUNT];
    bool dark; /* they lie on dark glass */
};

struct button {
    pel_rect rect;
    enum glyph glyph;
    const char *text; /* shown if there is no glyph */
    float unit;
    bool on, alarming, pressed, selected;
};

struct slider_look {
    pel_rect rect;
    const char *name;
    int percent;
    float unit;
    bool selected;
};

void widgets_init(struct widgets *widgets, struct labels *labels);

/* The colour of text and glyphs on glass. */
pel_color ink_color(bool on_dark, float alpha);

void glyph_show(const struct widgets *widgets, struct row *row, enum glyph glyph, pel_rect rect,
                pel_color color);
/* A disc, or a capsule if the rect is wider than it is high. */
void button_show(const struct widgets *widgets, struct row *row, const struct button *button);
void slider_show(const struct widgets *widgets, struct row *row, const struct slider_look *slider);
/* The percentage that a finger at `x` asks of a slider. */
int slider_percent_at(pel_rect rect, float x);
/* A pane for the controls to lie on. */
void sheet_show(struct row *row, pel_style *style, pel_rect rect, float radius);

#endif
