#include "widgets.h"

/* SVG path data, in a box of 24 by 24. */
static const char *const outlines[GLYPH_COUNT] = {
    [GLYPH_APPS] =
        "M5 2.5h3.5a2.5 2.5 0 0 1 2.5 2.5v3.5a2.5 2.5 0 0 1-2.5 2.5H5a2.5 2.5 0 0 1-2.5-2.5V5"
        "A2.5 2.5 0 0 1 5 2.5zM15.5 2.5H19a2.5 2.5 0 0 1 2.5 2.5v3.5A2.5 2.5 0 0 1 19 11h-3.5"
        "A2.5 2.5 0 0 1 13 8.5V5a2.5 2.5 0 0 1 2.5-2.5zM5 13h3.5a2.5 2.5 0 0 1 2.5 2.5V19"
        "a2.5 2.5 0 0 1-2.5 2.5H5A2.5 2.5 0 0 1 2.5 19v-3.5A2.5 2.5 0 0 1 5 13zM15.5 13H19"
        "a2.5 2.5 0 0 1 2.5 2.5V19a2.5 2.5 0 0 1-2.5 2.5h-3.5A2.5 2.5 0 0 1 13 19v-3.5"
        "a2.5 2.5 0 0 1 2.5-2.5z",
    [GLYPH_CLOSE] = "M5.9 4 12 10.1 18.1 4 20 5.9 13.9 12 20 18.1 18.1 20 12 13.9 5.9 20 4 18.1"
                    " 10.1 12 4 5.9z",
    [GLYPH_DARK] = "M10.5 2.5A9.6 9.6 0 1 0 21.5 13.5 8 8 0 0 1 10.5 2.5z",
    [GLYPH_GLASS] = "M12 1.5c3 4.5 7.5 8.5 7.5 13a7.5 7.5 0 0 1-15 0C4.5 10 9 6 12 1.5z",
    [GLYPH_KEYBOARD] = "M3 4h18a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H3a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z"
                       "M3 7v2h3V7zM8 7v2h3V7zM13 7v2h3V7zM18 7v2h3V7zM3 11v2h3v-2zM8 11v2h3v-2z"
                       "M13 11v2h3v-2zM18 11v2h3v-2zM6 15v2h12v-2z",
    [GLYPH_LOCK] =
        "M7 10V7a5 5 0 0 1 10 0v3a2.5 2.5 0 0 1 2.5 2.5v7A2.5 2.5 0 0 1 17 22H7"
        "a2.5 2.5 0 0 1-2.5-2.5v-7A2.5 2.5 0 0 1 7 10zM9.2 10h5.6V7a2.8 2.8 0 0 0-5.6 0z",
    [GLYPH_MOTION] = "M3 5l10 7-10 7zM13 5l10 7-10 7z",
    [GLYPH_POINTER] = "M0 0l15 14H8.8l3.2 7.2-3.4 1.5-3.2-7.3L0 20.5z",
    [GLYPH_POWER] = "M10.7 2h2.6v10h-2.6zM16.5 5.2a9 9 0 1 1-9 0l1.3 2.25a6.4 6.4 0 1 0 6.4 0z",
    [GLYPH_PRIVATE] = "M12 1.5l8.5 3.2v6.6c0 5.3-3.4 9.4-8.5 11.2-5.1-1.8-8.5-5.9-8.5-11.2V4.7z"
                      "M11 12.2V16h2v-3.8a2.4 2.4 0 1 0-2 0z",
    [GLYPH_ROTATE] = "M12 4.5a8.5 8.5 0 1 1-8.5 8.5h2.6a5.9 5.9 0 1 0 5.9-5.9v3.2L6.5 5.8 12 1.3z",
    [GLYPH_SEARCH] = "M14.7 16.5a8 8 0 1 1 1.8-1.8l5.5 5.5-1.8 1.8z"
                     "M10 4.4a5.6 5.6 0 0 0 0 11.2 5.6 5.6 0 0 0 0-11.2z",
    [GLYPH_WINDOWS] =
        "M9 3h6a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2z"
        "M1 5h2a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H1zM23 5v14h-2a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2z",
};

void widgets_init(struct widgets *widgets, struct labels *labels) {
    widgets->labels = labels;
    pel_style_create(labels->core->scene, PEL_PRESET_CLEAR, &widgets->button_style);
    for (size_t i = GLYPH_NONE + 1; i < GLYPH_COUNT; i++) {
        pel_path_create(labels->core->scene, &widgets->glyphs[i]);
        pel_path_set_svg(widgets->glyphs[i], outlines[i], NULL);
    }
}

void widgets_set_dark(struct widgets *widgets, bool dark) {
    widgets->dark = dark;
    pel_style_set_color(widgets->button_style, PEL_STYLE_TINT,
                        (pel_color){1, 1, 1, dark ? 0.02F : 0.4F});
}

pel_color ink_color(bool on_dark, float alpha) {
    return on_dark ? (pel_color){1, 1, 1, alpha} : (pel_color){0.06F, 0.06F, 0.1F, alpha};
}

void glyph_show(const struct widgets *widgets, struct row *row, enum glyph glyph, pel_rect rect,
                pel_color color) {
    row_shape(row, (struct shape){.rect = rect, .color = color, .glyph = widgets->glyphs[glyph]});
}

void sheet_show(struct row *row, pel_style *style, pel_rect rect, float radius) {
    pel_node *glass = row_take(row, PEL_NODE_GLASS);
    pel_node_set_style(glass, style);
    pel_node_set_rect(glass, rect);
    pel_node_set_radius(glass, radius);
}
