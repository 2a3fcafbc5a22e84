/* Controls: a glass button, a switch, a slider, and a button that grows into a menu.
 *
 * A control makes and moves its own nodes, and leaves the icons and labels to you. Give it touches
 * and keys, call pel_control_update before each frame, and ask pel_control_take_change whether the
 * user has used it. It follows the theme of the group that it is in. Lengths and times are as in
 * deck.h, and only pel_control_create allocates.
 */
#ifndef PELLUCID_CONTROL_H
#define PELLUCID_CONTROL_H

#include <pellucid/renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pel_control pel_control;

#define PEL_MAX_MENU_ITEMS 16

/* Each kind has a value, which is one number. */
typedef enum pel_control_kind {
    PEL_CONTROL_BUTTON = 1, /* 0, or 1 to be filled with the accent; a press does not change it */
    PEL_CONTROL_SWITCH = 2, /* 0 for off, and 1 for on */
    PEL_CONTROL_SLIDER = 3, /* from 0 to 1 */
    PEL_CONTROL_MENU = 4    /* the index of the item that was chosen last */
} pel_control_kind;

/* Each comment ends with the default. Where it begins with `*`, a negative value asks for 0. */
typedef struct pel_control_options {
    size_t struct_size;
    const pel_allocator *allocator; /* default: malloc and free; the nodes use the scene's */
    pel_node *parent;               /* a group of the scene; default: its root */
    pel_control_kind kind;          /* required */
    uint32_t count;                 /* of a menu's items, up to PEL_MAX_MENU_ITEMS; required */
    uint32_t steps;                 /* a slider's value is a multiple of 1 / steps; any value */
    float value;                    /* at first, as for pel_control_set_value; 0 */
    float slop;                     /* * how far a finger may stray and still tap; 12 */
    float slide_ms;                 /* the spring of a knob or a menu, as in spring.h; 440 */
    float swell_ms;                 /* the spring that swells what is held; 300 */
    float damping;                  /* of both, from 0.05 to 1; 0.75 */
} pel_control_options;
#define PEL_CONTROL_OPTIONS(...) PEL_INIT(pel_control_options, __VA_ARGS__)

/* It starts on top of the parent's other children, and empty until it has a rect. */
PEL_API pel_status pel_control_create(pel_scene *scene, const pel_control_options *options,
                                      pel_control **out);

/* Destroys its nodes, with yours within them. Call it before its parent or scene is destroyed. It
 * fails only during a frame. */
PEL_API pel_status pel_control_destroy(pel_control *control);

/* Where it lies and takes touches, in the parent's units, with sides of at most a million. The
 * short side is its thickness. A switch or a slider that is taller than wide runs upward. A new
 * size cancels any touch. */
PEL_API pel_status pel_control_set_rect(pel_control *control, pel_rect rect);

/* The control sets its nodes' rects, radii and shadows. The styles of
 * the button and the menu, and the colour of the knob, are yours to change. */
typedef enum pel_control_part {
    PEL_CONTROL_PART_ROOT = 0,   /* a group of it all */
    PEL_CONTROL_PART_BUTTON = 1, /* the glass of a button, or of a menu's button */
    PEL_CONTROL_PART_FACE = 2,   /* a group for its icon or label, whose corner is its middle */
    PEL_CONTROL_PART_KNOB = 3,   /* a white rect, which fades as it is held */
    PEL_CONTROL_PART_LENS = 4,   /* the glass that takes the knob's place */
    PEL_CONTROL_PART_MENU = 5    /* the glass that leaves the button, with its style at first */
} pel_control_part;

/* NULL where this kind has none. */
PEL_API pel_node *pel_control_node(const pel_control *control, pel_control_part part);

/* The colour of a button or a switch that is on, of a slider up to its knob, and of the focus ring.
 * Blue at first. */
PEL_API pel_status pel_control_set_accent(pel_control *control, pel_color accent);

/* Shows a ring around it, to say that it has the keys. False at first. */
PEL_API pel_status pel_control_set_focused(pel_control *control, bool focused);

/* Takes the nearest value that this kind can have. If that is new, it cancels any touch and moves
 * there. It does not count as a change by the user. */
PEL_API pel_status pel_control_set_value(pel_control *control, int64_t time_ns, float value);

/* Menus */

/* Where the open menu lies, from its button's corner, with sides of at most a million. If it covers
 * the button's middle, the button's own glass grows into it. Until it has an area, the menu does
 * not open. These two calls return PEL_ERROR_ARGUMENT for any other kind of control. */
PEL_API pel_status pel_control_set_menu_rect(pel_control *menu, pel_rect rect);

/* Cancels any touch, and grows the menu out of its button or back into it. */
PEL_API pel_status pel_control_set_open(pel_control *menu, int64_t time_ns, bool open);

/* A group for an item's icon and label, or NULL. Items are rows of equal height, and the group's
 * corner is the middle of its row. */
PEL_API pel_node *pel_control_item(const pel_control *menu, uint32_t index);

/* Input */

/* Points are in the parent's units. `taken`, if not NULL, says whether the touch is the control's:
 * one that comes down outside it is not, unless it closes an open menu. A second finger on the
 * control cancels the first. A slider changes as the finger moves, and the others when it lifts. */
PEL_API pel_status pel_control_touch_down(pel_control *control, int64_t time_ns, int32_t touch,
                                          pel_point point, bool *taken);
PEL_API pel_status pel_control_touch_move(pel_control *control, int64_t time_ns, int32_t touch,
                                          pel_point point, bool *taken);
PEL_API pel_status pel_control_touch_up(pel_control *control, int64_t time_ns, int32_t touch);

/* Ends any touch without effect. A slider goes back to the value that it had before the touch. */
PEL_API pel_status pel_control_cancel(pel_control *control, int64_t time_ns);

typedef enum pel_key {
    PEL_KEY_ACTIVATE = 1, /* Enter, the space bar, or the push of a dial */
    PEL_KEY_LEFT = 2,
    PEL_KEY_RIGHT = 3,
    PEL_KEY_UP = 4,
    PEL_KEY_DOWN = 5,
    PEL_KEY_HOME = 6,
    PEL_KEY_END = 7,
    PEL_KEY_ESCAPE = 8
} pel_key;

/* Cancels any touch, and acts on the key. `taken`, if not NULL, is false for a key that means
 * nothing to the control, which you may then use to move the focus. */
PEL_API pel_status pel_control_press_key(pel_control *control, int64_t time_ns, pel_key key,
                                         bool *taken);

/* True once for each press of a button and each choice from a menu. For a switch or a slider, true
 * if the user has changed its value since the last call. */
PEL_API bool pel_control_take_change(pel_control *control);

/* Frames */

/* Moves on to this time, and edits the nodes: call it between frames. */
PEL_API pel_status pel_control_update(pel_control *control, int64_t time_ns);

/* PEL_DUE_NOW after a change to it or to its theme, or while a spring moves; otherwise
 * PEL_DUE_NEVER. */
PEL_API int64_t pel_control_next_due(const pel_control *control);

typedef struct pel_control_state {
    size_t struct_size;
    bool held, open;
    float value;
    float position; /* from 0 to 1: the knob's place, a button's fill, or a menu's growth */
    float swell;    /* 0 at rest and 1 when held; both go a little past their ends on the way */
} pel_control_state;
#define PEL_CONTROL_STATE(...) PEL_INIT(pel_control_state, __VA_ARGS__)

/* As of the last update, or of any later call that took a time. */
PEL_API pel_status pel_control_describe(const pel_control *control, pel_control_state *out);

#ifdef __cplusplus
}
#endif

#endif
