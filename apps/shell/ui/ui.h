/* What the shell shows of its own, and the order in which everything is stacked. */
#ifndef SHELL_UI_UI_H
#define SHELL_UI_UI_H

#include "apps.h"
#include "board.h"
#include "clients/window.h"
#include "label.h"
#include "output/output.h"

enum {
    STATUS_BAR_HEIGHT = 48
};

/* The groups under the scene's root, from the bottom up. */
enum level {
    LEVEL_WALLPAPER,
    LEVEL_BACKGROUND,
    LEVEL_BOTTOM,
    LEVEL_CARDS,
    LEVEL_TITLES,
    LEVEL_DOCK,
    LEVEL_ALERT,
    LEVEL_LAUNCHER,
    LEVEL_TOP,
    LEVEL_STATUS_BAR,
    LEVEL_OVERLAY,
    LEVEL_LOCK,
    LEVEL_KEYBOARD,
    LEVEL_SHADE,
    LEVEL_COUNT
};

/* The parts that take presses. */
enum part {
    PART_NONE,
    PART_DOCK,
    PART_ALERT,
    PART_LAUNCHER,
    PART_STATUS_BAR,
    PART_SHADE,
    PART_COUNT
};

/* Something that can be pressed. */
struct control {
    int index; /* within its part */
    const char *name;
    pel_rect rect;
};

/* The one finger that the interface follows. */
struct grip {
    enum part part;
    int control; /* that it came down on, or -1 */
    pel_point start;
    float start_value; /* of whatever it drags */
    bool dragged;
};

/* How the deck and the dock share the room that bars leave. */
struct layout {
    pel_point panel; /* the size that it was made for */
    float unit;      /* below 1 on a panel too small for the usual sizes */
    float dock_unit;
    pel_rect dock; /* when it has risen */
    float title_height, card_scale;
};

struct slider_state {
    int percent, sent; /* as shown, and as last given to the command */
    struct child setter, getter;
};

struct shade {
    pel_spring *spring; /* 0 put away, 1 open */
    pel_style *style;
    bool open;
    int selected; /* the control that the keys act on, or -1 */
    int armed;    /* the tile that waits for a second press, or -1 */
    struct slider_state sliders[MOST_SLIDERS];
};

struct launcher_sheet {
    pel_spring *spring; /* 0 put away, 1 open */
    pel_spring *scroll;
    bool open;
    GString *query;
    GPtrArray *found; /* the apps that match it */
    int selected;     /* or -1 */
    int64_t moved;    /* when the finger last did, and how fast, in units a second */
    float speed;
};

struct status_bar {
    bool light;
    int64_t battery_read; /* when */
    int percent;          /* negative without a battery */
};

/* What the scene holds, in outline. */
struct sights {
    uint32_t cards;
    bool deck, shade, launcher;
};

struct ui {
    struct core *core;
    struct processes *processes;
    struct config *config; /* the shade's switches change it */
    struct output *output;
    struct clients *clients;

    pel_node *levels[LEVEL_COUNT];
    pel_node *secret, *cover; /* a private card's contents and its flat stand-in, or NULL */
    struct labels labels;
    struct widgets widgets;
    struct board boards[PART_COUNT]; /* each lies just above its part's level */
    GPtrArray *apps;
    struct layout layout;
    struct grip grip;
    struct sights stated;

    int32_t wallpaper_width, wallpaper_height;
    pel_style *dock_style;
    struct status_bar status_bar;
    struct shade shade;
    struct launcher_sheet launcher;
};

/* ui.c */

/* The first five members must be set. ui_finish must follow even if it fails. */
bool ui_init(struct ui *ui);
void ui_finish(struct ui *ui);
/* Drops what was made from the configuration, and follows the new one. */
void ui_configure(struct ui *ui);

/* In each step: lays out the layers, the deck and the dock. */
void ui_update(struct ui *ui);
/* States the scene. */
void ui_show(struct ui *ui, int64_t now);
void ui_hide_secrets(struct ui *ui, bool hidden);
bool ui_moving(const struct ui *ui, int64_t now);
/* Whether something is about to appear, whose first frame costs more than the last few did. */
bool ui_has_news(const struct ui *ui);
/* Whether the shade or the launcher has the keys. */
bool ui_wants_keys(const struct ui *ui);

void ui_act(struct ui *ui, enum action action);
/* Puts the shade and the launcher away. */
void ui_close_sheets(struct ui *ui);

/* Moves a spring, or makes it jump if motion is reduced. */
void ui_aim(struct ui *ui, pel_spring *spring, float target);

/* press.c */

/* The topmost part at a point, not counting clients. */
enum part ui_part_at(const struct ui *ui, pel_point point);
/* Adds a struct control to the array for each that the part now has. */
void ui_list_controls(const struct ui *ui, enum part part, GArray *controls);
void ui_down(struct ui *ui, enum part part, pel_point point);
void ui_move(struct ui *ui, int64_t time, pel_point point);
void ui_up(struct ui *ui, int64_t time, pel_point point);
void ui_cancel(struct ui *ui);
bool ui_is_pressed(const struct ui *ui, enum part part, int control);

/* layout.c */

void layout_update(struct ui *ui);

/* wallpaper.c */

void wallpaper_show(struct ui *ui, struct row *row);

/* cards.c */

void cards_show(struct ui *ui, struct row *row);
void titles_show(struct ui *ui, struct row *row);
pel_rect title_rect(const struct ui *ui, const pel_card *place);
/* Whether a card hides all that lies below the deck. */
bool cards_cover_panel(const struct ui *ui);
/* The name by which the user knows a card's app. */
const char *card_app_name(const struct ui *ui, const struct card *card);

/* status_bar.c */

bool status_bar_is_shown(const struct ui *ui);
void status_bar_show(struct ui *ui, struct row *row, int64_t now);
void status_bar_list(const struct ui *ui, GArray *controls);
/* The local time, as g_date_time_format has it, in new memory. */
char *clock_text(const char *format);
int64_t clock_next_due(const struct ui *ui, int64_t now);

/* dock.c */

void dock_init(struct ui *ui);
/* Its size at a unit of 1. */
pel_point dock_size(const struct ui *ui);
void dock_show(struct ui *ui, struct row *row);
void dock_list(const struct ui *ui, GArray *controls);
/* The last is the launcher's button. */
void dock_press(struct ui *ui, int index);

/* alert.c: for an app that does not respond. */

/* Its width is 0 while there is none. */
pel_rect alert_rect(const struct ui *ui);
void alert_show(struct ui *ui, struct row *row);
void alert_list(const struct ui *ui, GArray *controls);
void alert_press(struct ui *ui, int index);

/* launcher.c */

bool launcher_init(struct ui *ui);
void launcher_set_open(struct ui *ui, bool open);
void launcher_show(struct ui *ui, struct row *row, int64_t now);
void launcher_list(const struct ui *ui, GArray *controls);
void launcher_press(struct ui *ui, int index);
void launcher_drag(struct ui *ui, int64_t time, pel_point point);
void launcher_release(struct ui *ui, int64_t time);
void launcher_scroll(struct ui *ui, int rows);
void launcher_type(struct ui *ui, const char *text);
/* Returns false for a key that does nothing but type. */
bool launcher_key(struct ui *ui, xkb_keysym_t symbol);

/* shade.c */

bool shade_init(struct ui *ui);
void shade_set_open(struct ui *ui, bool open);
void shade_show(struct ui *ui, struct row *row, int64_t now);
void shade_list(const struct ui *ui, GArray *controls);
void shade_press(struct ui *ui, int index);
void shade_drag(struct ui *ui, pel_point point);
void shade_release(struct ui *ui, pel_point point);
void shade_key(struct ui *ui, xkb_keysym_t symbol);
/* In each step: takes the values of the sliders that the user has moved. */
void shade_update(struct ui *ui);

/* sliders.c: the commands behind the shade's sliders. */

/* Starts each one's `get`. */
void sliders_ask(struct ui *ui);
/* In each step: takes their answers, and runs `set` for any that has moved. */
void sliders_update(struct ui *ui);
void sliders_reset(struct ui *ui);

#endif
