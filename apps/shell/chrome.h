/* What the shell shows of its own: the wallpaper, the status bar, the dock and the shade. */
#ifndef SHELL_CHROME_H
#define SHELL_CHROME_H

#include "config.h"
#include "paint.h"

enum {
    STATUS_BAR_HEIGHT = 48,
    SHADE_BUTTONS = 6
};

struct status_bar {
    pel_node *glass, *marks;
    struct label time, charge;
    bool light;
    int64_t battery_read; /* when */
    int percent;          /* negative without a battery */
};

struct dock {
    pel_node *glass, *handle;
    struct label icons[MOST_LAUNCHERS];
};

struct shade {
    pel_spring *spring; /* 0 put away, 1 open */
    bool open, held, dragged;
    float start_y, start_value;
    int pressed, selected; /* buttons, or -1 */
    pel_style *style;
    pel_node *sheet, *glass, *handle;
    struct label time, date;
    struct {
        pel_node *disc, *glyph;
        struct label name;
    } buttons[SHADE_BUTTONS];
};

struct chrome {
    pel_style *blur;
    pel_node *wallpaper;
    int32_t wallpaper_width, wallpaper_height;
    struct status_bar status_bar;
    struct dock dock;
    struct shade shade;
};

/* chrome.c */
bool chrome_init(struct shell *shell);
/* Drops what was painted from the configuration. */
void chrome_forget(struct shell *shell);
void chrome_finish(struct shell *shell);
void wallpaper_show(struct shell *shell);
bool fullscreen_in_use(const struct shell *shell);
/* The colour of text and glyphs on glass. */
pel_color chrome_ink(bool on_dark, float alpha);
/* A rect cut to SVG path data, drawn in a box of 24 by 24. */
pel_node *glyph_add(struct shell *shell, pel_node *parent, const char *outline);

/* status_bar.c */
void status_bar_init(struct shell *shell);
void status_bar_show(struct shell *shell, int64_t now);
bool status_bar_at(const struct shell *shell, pel_point point);
/* The local time, as g_date_time_format has it, in new memory. */
char *clock_text(const char *format);
int64_t clock_next_due(const struct shell *shell, int64_t now);

/* dock.c */
void dock_init(struct shell *shell);
void dock_show(struct shell *shell);
/* The launcher at a point, or -1. */
int dock_launcher_at(const struct shell *shell, pel_point point);
void dock_launch(struct shell *shell, int index);

/* shade.c */
bool shade_init(struct shell *shell);
void shade_show(struct shell *shell, int64_t now);
bool shade_moving(const struct shell *shell, int64_t now);
/* Also ends a drag. */
void shade_set_open(struct shell *shell, bool open);
void shade_down(struct shell *shell, pel_point point);
void shade_move(struct shell *shell, pel_point point);
void shade_up(struct shell *shell, pel_point point);
void shade_select(struct shell *shell, int step);
void shade_press(struct shell *shell, int button);

#endif
