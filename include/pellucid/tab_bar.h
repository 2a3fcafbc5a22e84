/* The tab bar: a glass capsule whose selection is a lens, and a round button beside it.
 *
 * It makes and moves its own nodes, and leaves the icons and labels to you. Give it touches, call
 * pel_tab_bar_update before each frame, and read the selection from its state. It follows
 * PEL_THEME_REDUCE_MOTION. Lengths and times are as in deck.h, and only pel_tab_bar_create
 * allocates.
 */
#ifndef PELLUCID_TAB_BAR_H
#define PELLUCID_TAB_BAR_H

#include <pellucid/renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pel_tab_bar pel_tab_bar;

#define PEL_MAX_TABS 16

/* Shares are of the bar's thickness. Each comment ends with the default. Where it begins with
 * `*`, a negative value asks for 0. */
typedef struct pel_tab_bar_options {
    size_t struct_size;
    const pel_allocator *allocator; /* default: malloc and free; the nodes use the scene's */
    pel_node *parent;               /* a group of the scene; default: its root */
    uint32_t count;                 /* of tabs, up to PEL_MAX_TABS; required */
    uint32_t selected;              /* the tab that it starts on; 0 */
    bool button;                    /* whether there is a round button at the far end */
    float gap;                      /* * between the capsule and the button, as a share; 0.1 */
    float neck;                     /* * of their merge once they touch, as a share; 0.42 */
    float inset;                    /* * around the lens at rest, as a share, up to 0.4; 0.07 */
    float swell;                    /* * a held lens grows by this share on each side; 0.17 */
    float zoom;                     /* of the tab under a held lens, from 1 to 4; 1.2 */
    float slop;                     /* * the travel before a touch is a drag; 12 */
    float resistance;               /* the share of a drag followed past the ends, to 1; 0.15 */
    float fling_ms;                 /* * a fling goes as far as its speed would in this; 100 */
    float speed_window_ms;          /* speed is measured over this; 120 */
    float pause_ms;                 /* a finger still for this long has no speed; 80 */
    float slide_ms;                 /* the spring that moves the lens, as in spring.h; 440 */
    float swell_ms;                 /* the spring that swells it; 300 */
    float damping;                  /* of both, from 0.05 to 1; 0.75 */
} pel_tab_bar_options;
#define PEL_TAB_BAR_OPTIONS(...) PEL_INIT(pel_tab_bar_options, __VA_ARGS__)

/* It starts on top of the parent's other children, and empty until it has a rect. */
PEL_API pel_status pel_tab_bar_create(pel_scene *scene, const pel_tab_bar_options *options,
                                      pel_tab_bar **out);

/* Destroys its nodes, with yours within them. Call it before its parent or scene is destroyed. It
 * fails only during a frame. */
PEL_API pel_status pel_tab_bar_destroy(pel_tab_bar *bar);

/* The capsule and the button together, in the parent's units, with sides of at most a million. If
 * it is taller than wide, the tabs run downward. A new size cancels any touch. */
PEL_API pel_status pel_tab_bar_set_rect(pel_tab_bar *bar, pel_rect rect);

/* The bar sets its nodes' rects and radii, the lens's shadow, and at each new size the capsule's.
 * Styles, colours and borders are yours to change. */
typedef enum pel_tab_bar_part {
    PEL_TAB_BAR_ROOT = 0,      /* a group of it all */
    PEL_TAB_BAR_CAPSULE = 1,   /* glass; the button takes its style and shadow */
    PEL_TAB_BAR_HIGHLIGHT = 2, /* a rect under the selected tab, which fades as the lens swells */
    PEL_TAB_BAR_LENS = 3,      /* glass that looks through the tabs and the capsule */
    PEL_TAB_BAR_BUTTON = 4     /* a group for the button's icon */
} pel_tab_bar_part;

/* NULL where there is none. */
PEL_API pel_node *pel_tab_bar_node(const pel_tab_bar *bar, pel_tab_bar_part part);

/* A group for a tab's icon and label, or NULL. As with the button's, its corner is the middle of
 * the tab, so what you centre on (0, 0) stays centred at any size. The bar sets its scale, so
 * paths, and masks with pixels to spare, stay sharp as the lens magnifies them. */
PEL_API pel_node *pel_tab_bar_tab(const pel_tab_bar *bar, uint32_t index);

/* From now on the bar colours the rects that lie directly in its tabs. Those under the lens take
 * the accent, unless it is clear, and the rest black or white, as by pel_node_set_auto_color. That
 * takes a little memory, once, for a rect that has neither a path nor a mask. */
PEL_API pel_status pel_tab_bar_set_accent(pel_tab_bar *bar, pel_color accent);

/* Points are in the parent's units. `taken`, if not NULL, says whether the touch is the bar's: one
 * that comes down outside it is not. A second finger on the bar cancels the first. The selection
 * changes, and the button counts as pressed, when the finger lifts. */
PEL_API pel_status pel_tab_bar_touch_down(pel_tab_bar *bar, int64_t time_ns, int32_t touch,
                                          pel_point point, bool *taken);
PEL_API pel_status pel_tab_bar_touch_move(pel_tab_bar *bar, int64_t time_ns, int32_t touch,
                                          pel_point point, bool *taken);
PEL_API pel_status pel_tab_bar_touch_up(pel_tab_bar *bar, int64_t time_ns, int32_t touch);

/* Ends any touch without effect. */
PEL_API pel_status pel_tab_bar_cancel(pel_tab_bar *bar, int64_t time_ns);

/* Cancels any touch, and slides the lens to this tab. */
PEL_API pel_status pel_tab_bar_select(pel_tab_bar *bar, int64_t time_ns, uint32_t index);

/* True once for each tap on the button. */
PEL_API bool pel_tab_bar_take_press(pel_tab_bar *bar);

/* Moves on to this time, and edits the nodes: call it between frames. */
PEL_API pel_status pel_tab_bar_update(pel_tab_bar *bar, int64_t time_ns);

/* PEL_DUE_NOW after a change or while a spring moves; otherwise PEL_DUE_NEVER. */
PEL_API int64_t pel_tab_bar_next_due(const pel_tab_bar *bar);

typedef struct pel_tab_bar_state {
    size_t struct_size;
    uint32_t count, selected;
    float position; /* of the lens, in tabs: for tinting the icon under it */
    float swell;    /* 0 at rest and 1 when held, and a little past them on the way */
} pel_tab_bar_state;
#define PEL_TAB_BAR_STATE(...) PEL_INIT(pel_tab_bar_state, __VA_ARGS__)

/* As of the last update, or of any later call that took a time. */
PEL_API pel_status pel_tab_bar_describe(const pel_tab_bar *bar, pel_tab_bar_state *out);

#ifdef __cplusplus
}
#endif

#endif
