/* Touches, the pointer and keyboards. Points are on the upright panel, in logical units. */
#ifndef SHELL_INPUT_H
#define SHELL_INPUT_H

#include "clients.h"

enum {
    MOST_CONTACTS = 11,
    MOUSE_CONTACT = -1 /* the id of the left button */
};

enum holder {
    HOLDER_NONE, /* a free slot */
    HOLDER_CLIENT,
    HOLDER_DECK,
    HOLDER_DOCK,
    HOLDER_SHADE
};

struct contact {
    int32_t id;
    enum holder holder;
    pel_point point;
    struct target target;
    bool withheld; /* from its client, until it proves to be a tap */
    int launcher;
};

struct input {
    struct wlr_cursor *cursor; /* it merges devices and turns their axes; it draws nothing */
    struct contact contacts[MOST_CONTACTS];
    pel_point pointer;
    bool pointer_shown;
    struct target hover;
    double wheel_travel;
    bool client_cursor; /* the client under the pointer has chosen one, perhaps none */
    struct wlr_surface *cursor_surface;
    pel_point hotspot;
    pel_node *arrow, *carried;
};

/* seat.c */
bool input_init(struct shell *shell);
void input_note(struct shell *shell, int64_t time);
/* For a surface that is going away. */
void input_forget(struct shell *shell, const struct wlr_surface *surface);
/* Dismisses menus, and ends a drag. */
void input_end_grabs(struct shell *shell);
/* Who would get a press at this point. `target` is set for HOLDER_CLIENT. */
enum holder input_holder_at(const struct shell *shell, pel_point point, struct target *target);

/* contact.c: a finger, or the mouse with its left button down. */
void contact_down(struct shell *shell, int64_t time, int32_t id, pel_point point);
void contact_move(struct shell *shell, int64_t time, int32_t id, pel_point point);
void contact_up(struct shell *shell, int64_t time, int32_t id);
void contacts_cancel(struct shell *shell);
/* Whether cards or the shade follow a finger. */
bool contacts_tracking(const struct shell *shell);
bool contacts_press(const struct shell *shell, int launcher);

/* pointer.c */
void pointer_init(struct shell *shell);
void pointer_move(struct shell *shell, int64_t time, pel_point point);
void pointer_button(struct shell *shell, int64_t time, uint32_t button, bool pressed);
void pointer_wheel(struct shell *shell, const struct wheel_event *wheel);
void pointer_refocus(struct shell *shell);
void cursor_show(struct shell *shell);

/* keyboard.c */
void keyboard_adopt(struct shell *shell, struct wlr_input_device *device, bool has_keymap);
void keyboard_refocus(struct shell *shell);

#endif
