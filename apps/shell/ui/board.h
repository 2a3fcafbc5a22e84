/* The buttons and sliders of one part of the interface, which are the library's controls.
 *
 * The part states them afresh before each frame, as it does its other nodes. But a control has
 * springs that must outlive a frame, so the board keeps each for as long as it is stated. */
#ifndef SHELL_UI_BOARD_H
#define SHELL_UI_BOARD_H

#include "widgets.h"

enum {
    MOST_CONTROLS = 24
};

/* Controls go by their index within the part. Any other index is one that is not shown. */
struct board {
    const struct widgets *widgets;
    pel_node *group;
    pel_point origin; /* on the panel, of the controls' rects */
    int64_t now;
    struct slot {
        pel_control *control;
        pel_control_kind kind;
        bool stated;
    } slots[MOST_CONTROLS];
    int held; /* the one under the finger, or -1 */
};

struct button {
    pel_rect rect; /* of a disc, or of a capsule if it is wider than it is high */
    enum glyph glyph;
    const char *text; /* shown if there is no glyph */
    float unit;
    bool on, alarming, selected;
};

void board_init(struct board *board, const struct widgets *widgets, pel_node *parent);
/* Destroys the controls. */
void board_clear(struct board *board);

void board_begin(struct board *board, int64_t now);
/* Moves the board along with the sheet that it lies on. */
void board_place(struct board *board, pel_point origin);
void board_show_button(struct board *board, int index, const struct button *button);
void board_show_slider(struct board *board, int index, pel_rect rect, int percent, bool selected);
/* Destroys the controls that were not stated. */
void board_end(struct board *board);
bool board_is_moving(const struct board *board);

/* The part has found the control at `point`, which may be on its caption. */
void board_down(struct board *board, int index, pel_point point);
void board_move(struct board *board, pel_point point);
void board_up(struct board *board);
void board_cancel(struct board *board);
void board_key(struct board *board, int index, pel_key key);
/* Sets `percent` if the user has moved that slider. */
void board_read_slider(struct board *board, int index, int *percent);

#endif
