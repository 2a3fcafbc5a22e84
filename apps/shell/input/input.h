/* Touches, the pointer and keyboards. Points are on the upright panel, in logical units. */
#ifndef SHELL_INPUT_INPUT_H
#define SHELL_INPUT_INPUT_H

#include "compat/devices.h"
#include "ui/ui.h"

enum {
    MOST_CONTACTS = 11,
    MOUSE_CONTACT = -1 /* the id of the left button */
};

enum holder {
    HOLDER_NONE, /* a free slot */
    HOLDER_CLIENT,
    HOLDER_DECK,
    HOLDER_UI
};

/* Who would get a press at a point. */
struct hit {
    enum holder holder;
    struct target target; /* for HOLDER_CLIENT */
    enum part part;       /* for HOLDER_UI */
    bool on_top;          /* it is above the status bar: an overlay, the lock or the keyboard */
};

struct contact {
    int32_t id;
    enum holder holder;
    pel_point start, point;
    float deck_shift; /* as it was when the contact came down */
    struct target target;
    bool withheld;   /* from its client, until it proves to be a tap */
    bool may_pull;   /* it came down where a drag pulls the shade */
    bool as_pointer; /* its client takes no touches, and gets a left button */
};

enum means {
    MEANS_NONE,
    MEANS_TOUCH,
    MEANS_POINTER,
    MEANS_KEYS
};

struct pointer {
    pel_point point;
    pel_point position; /* as a device that gives positions last gave it */
    bool shown;
    struct target hover;
    double wheel_travel; /* in notches */
    bool client_cursor;  /* the client under the pointer has chosen one, perhaps none */
    struct wlr_surface *cursor_surface;
    pel_point hotspot;
    struct wlr_relative_pointer_manager_v1 *relative;
    struct wlr_pointer_constraints_v1 *constraints;
    struct wlr_pointer_constraint_v1 *constraint; /* the one in force, or NULL */
    struct hooks constraint_hooks;
};

struct typing {
    GQueue fields;                      /* clients' text inputs */
    struct wlr_input_method_v2 *method; /* or NULL */
    struct hooks method_hooks;
    bool method_active;
    bool keymap_lent;           /* a client has the keymap of the text that was last typed for it */
    const struct field *served; /* the field that the method was last activated for */
    const void *subject;        /* what the user's wish for a keyboard was about */
};

struct input {
    struct core *core;
    struct platform *platform;
    struct clients *clients;
    struct ui *ui;
    struct wlr_seat *seat;
    struct hooks hooks, backend_hooks;

    struct wlr_cursor *cursor; /* it merges devices and turns their axes; it draws nothing */
    struct contact contacts[MOST_CONTACTS];
    enum means last_means; /* not counting the shell's own keyboard */
    struct pointer pointer;
    struct typing typing;
    struct wlr_input_device *resting_keyboard; /* the seat's, when it has no other */
    struct xkb_keymap *keymap;                 /* for real keyboards */
    size_t foreign_keyboards;                  /* virtual ones of other programs */

    /* Above all of the interface's levels. The first has drag icons and input methods' popups. */
    pel_node *carried, *cursor_level;
};

/* seat.c */

/* input_finish must follow even if it fails. */
bool input_init(struct input *input, struct ui *ui, struct platform *platform);
void input_finish(struct input *input);
void input_note(struct input *input, int64_t time);
/* Dismisses menus, and ends a drag. */
void input_end_grabs(struct input *input);
struct hit input_hit(const struct input *input, pel_point point);

/* contact.c: a finger, or the mouse with its left button down. */

void contact_down(struct input *input, int64_t time, int32_t id, pel_point point);
void contact_move(struct input *input, int64_t time, int32_t id, pel_point point);
void contact_up(struct input *input, int64_t time, int32_t id);
void contacts_cancel(struct input *input);
/* For a surface that is being destroyed: its client sees its touches lift. */
void contacts_forget_surface(struct input *input, const struct wlr_surface *surface);
/* Whether cards or a sheet follow a finger. */
bool contacts_tracking(const struct input *input);

/* pointer.c */

bool pointer_init(struct input *input);
/* For a mouse, and for a device that gives positions. */
void pointer_move_by(struct input *input, const struct motion_event *motion);
void pointer_move_to(struct input *input, int64_t time, pel_point point);
void pointer_button(struct input *input, const struct button_event *button);
void pointer_wheel(struct input *input, const struct wheel_event *wheel);
void pointer_refocus(struct input *input);

/* cursor.c */

void cursor_init(struct input *input);
/* States the two levels of its own. */
void cursor_show(struct input *input);
bool cursor_is_shown(const struct input *input);

/* keyboard.c */

bool keyboard_init(struct input *input);
/* `client` is the resource of a virtual keyboard, or NULL for a real one. */
void keyboard_adopt(struct input *input, struct wlr_input_device *device,
                    struct wl_resource *client);
void keyboard_refocus(struct input *input);

/* shortcuts.c */

/* Returns whether the key was the shell's. `code` is XKB's. */
bool shortcut_press(struct input *input, int64_t time, struct wlr_keyboard *keyboard,
                    xkb_keycode_t code);

/* typing.c: text-input-v3 and input-method-v2. */

bool typing_init(struct input *input);
/* In each step, once the focus is settled. It also shows or hides the shell's keyboard. */
void typing_update(struct input *input, int64_t now);
void typing_show_popups(struct input *input, struct row *row);
/* The input method's hold on keys, if it should get those of this client's keyboard; or NULL. */
struct wlr_input_method_keyboard_grab_v2 *typing_grab(const struct input *input,
                                                      const struct wl_client *client_or_null);

/* typist.c */

/* Types the text as keys, for the client with the focus. */
void typist_type(struct input *input, const char *text);
/* Gives clients the seat's keymap again. It must come before any other key. */
void typist_finish(struct input *input);

#endif
