/* Windows, the cards that hold them, and the deck that holds the cards. */
#ifndef SHELL_CLIENTS_WINDOW_H
#define SHELL_CLIENTS_WINDOW_H

#include "surface.h"

struct window;

/* How xdg-shell and X11 each do what is asked of a window. */
struct window_kind {
    const char *(*app_id)(const struct window *window); /* these two may return NULL */
    const char *(*title)(const struct window *window);
    struct window *(*parent)(const struct window *window);
    /* Its visible part, within its surface. It is called only while there is one. */
    struct wlr_box (*geometry)(const struct window *window);
    bool (*wants_fullscreen)(const struct window *window);
    pel_point (*least_size)(const struct window *window);
    GPid (*pid)(const struct window *window);
    void (*configure)(struct window *window, struct toplevel_settings settings);
    void (*close)(struct window *window);
    void (*ping)(struct window *window); /* may be NULL */
};

struct window {
    struct clients *clients;
    const struct window_kind *kind;
    void *role;              /* the wlr_xdg_surface or wlr_xwayland_surface */
    struct surface *surface; /* an X11 window has none while it is unmapped */
    struct card *card;       /* NULL while it is unmapped */
    struct hooks hooks, surface_hooks;
    struct toplevel_settings sent;
    bool oversized;   /* it has been too large, so even as a dialog it is told to fill the card */
    bool was_private; /* as of the last step, since wlroots forgets an app id on unmapping */
    bool invited;     /* by an activation token, before it was mapped */

    /* One that floats keeps its own size and this place, and the windows under it stay in use. */
    bool floats;
    struct placement place;
    bool is_menu; /* it floats, and never takes the keyboard */

    struct taskbar_entry *entry;
};

/* A card is a window with its dialogs. */
struct card {
    uint32_t number;
    GQueue windows; /* the main one first */
    bool marked_private;
    bool visible; /* in the scene as last stated */
};

/* window.c */

struct window *window_create(struct clients *clients, const struct window_kind *kind, void *role);
void window_destroy(struct window *window);
/* Gives it a card, or takes that away. */
void window_set_mapped(struct window *window, bool mapped);

/* Tells it its size and state, even if they have not changed. */
void window_configure(struct window *window);
/* In each step: tells every window what has changed. */
void windows_update(struct clients *clients);

/* Asks whether its client is alive. One that does not answer in time is marked as hung. */
void window_ping(struct window *window);

/* Where it may lie on a card of full size, and where it does: in the middle of that, and shrunk if
 * it does not fit. */
pel_rect window_area(const struct window *window);
pel_rect window_rect(const struct window *window);
struct placement window_placement(const struct window *window);

/* Makes a window float at a place, on one card with all the others that do. */
void window_float(struct window *window, pel_point corner);

/* card.c */

/* Without a card, it gets one of its own. */
void card_add_window(struct window *window, struct card *card_or_null);
void card_remove_window(struct window *window);
struct window *card_main_window(const struct card *card);
/* What gets a press at a point of the card at full size. */
struct target card_target(const struct card *card, pel_point point);
/* Brings a floating window that holds this surface to the front of its card. */
void card_note_press(struct wlr_surface *surface);
bool card_private(const struct clients *clients, const struct card *card);
bool card_readable(const struct card *card);
struct card *card_from_id(pel_card_id id);
pel_card_id card_id(const struct card *card);

bool deck_create(struct clients *clients);
pel_deck_state deck_state(const struct clients *clients);
/* With its rect where it is drawn, which is `deck_shift` lower in the open deck. */
pel_card deck_card(const struct clients *clients, uint32_t index);
/* The window that gets the keys, or NULL. */
struct window *deck_focus(const struct clients *clients);
bool deck_shows_fullscreen(const struct clients *clients);
/* The private card that is in use or about to be, or NULL. Only the user takes the keys from it. */
struct card *deck_guarded_card(const struct clients *clients);
/* Moves the deck's clock on, and asks thrown cards to close. */
void deck_advance(struct clients *clients, int64_t now);

/* xdg.c: xdg-shell and xdg-activation. */

bool xdg_offer(struct clients *clients);
void xdg_committed(struct clients *clients, struct wlr_xdg_surface *xdg);

/* x11.c, where HAVE_XWAYLAND is defined. The server starts when an X11 app first connects. */

void x11_offer(struct clients *clients);
void x11_finish(struct clients *clients);

/* taskbar.c: wlr-foreign-toplevel, which lists windows for other programs. */

bool taskbars_offer(struct clients *clients);
/* Lists the window as it now is, or takes it off the list if it has no card. */
void taskbars_update(struct window *window);

#endif
