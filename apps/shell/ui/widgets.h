/* The glyphs, inks and sheets that the parts of the interface share. */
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
    pel_style *button_style;
    bool dark; /* the sheets are of dark glass */
};

void widgets_init(struct widgets *widgets, struct labels *labels);
void widgets_set_dark(struct widgets *widgets, bool dark);

/* The colour of text and glyphs on glass. */
pel_color ink_color(bool on_dark, float alpha);

void glyph_show(const struct widgets *widgets, struct row *row, enum glyph glyph, pel_rect rect,
                pel_color color);
/* A pane for the controls to lie on. */
void sheet_show(struct row *row, pel_style *style, pel_rect rect, float radius);

#endif
