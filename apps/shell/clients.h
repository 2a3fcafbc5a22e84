/* What clients show: surfaces, windows, the cards that hold windows, and layers. */
#ifndef SHELL_CLIENTS_H
#define SHELL_CLIENTS_H

#include "compat.h"
#include "config.h"
#include "paint.h"
#include "row.h"
#include "shared/copy.h"
#include "shared/view.h"

/* surface.c: the shell's own copy of each surface's pixels, taken at its commits. */

struct surface {
    struct shell *shell;
    struct wlr_surface *wlr;
    struct hooks hooks;
    struct account *account;
    struct copy copy;
    bool unreadable;
    unsigned inhibitors; /* of idling */
    struct wlr_box room; /* for the root of a tree: where its popups must stay */
    struct wlr_box blur; /* what the client asked to have blurred behind it */
    bool has_effect;
};

void surface_adopt(void *shell, void *wlr_surface);

/* The colour of an opaque pixel, at a point of the surface. False if it cannot tell. */
bool surface_color(const struct surface *surface, int x, int y, pel_color *out);

/* mirror.c */

/* Where a surface lies on the panel. */
struct placement {
    pel_point origin;
    float scale;
};

struct target {
    struct wlr_surface *surface; /* NULL for none */
    struct placement placement;
};

/* Adds a group that shows the surface with its subsurfaces and popups. */
void mirror_show(struct row *row, struct wlr_surface *root, struct placement placement);
bool mirror_readable(struct wlr_surface *root);
struct target mirror_target(struct wlr_surface *root, struct placement placement, pel_point point);

/* Adds a pane, unless it is BEHIND_NOTHING. */
void mirror_behind(struct shell *shell, struct row *row, enum behind behind, pel_rect rect,
                   float radius);

static inline pel_point placement_local(struct placement placement, pel_point point) {
    return (pel_point){(point.x - placement.origin.x) / placement.scale,
                       (point.y - placement.origin.y) / placement.scale};
}

/* window.c */

struct window {
    struct shell *shell;
    struct wlr_xdg_surface *xdg;
    struct hooks hooks;
    struct card *card; /* NULL until it is mapped */
    struct toplevel_settings sent;
    bool oversized; /* it has been too large, so even as a dialog it is told to fill the card */
};

void xdg_committed(struct shell *shell, struct wlr_xdg_surface *xdg);

/* Tells each window its size and state, if they have changed. */
void windows_configure(struct shell *shell);

bool window_fullscreen(const struct window *window);

/* Its visible part on a card of full size: in the middle, and shrunk if it does not fit. */
pel_rect window_rect(const struct window *window);
struct placement window_placement(const struct window *window);

/* decoration.c */

void decoration_adopt(void *shell, void *wlr_decoration);

/* card.c: a card is a window with its dialogs. */

struct card {
    uint32_t number;
    GQueue windows; /* the main one first */
    bool marked_private;
    pel_node *body;
    struct label title, badge;
};

void card_add_window(struct window *window, struct card *card_or_null);
void card_remove_window(struct window *window);
bool card_private(const struct shell *shell, const struct card *card);
bool card_readable(const struct card *card);

/* Gives the deck its figures from the configuration, and makes it if there is none. */
pel_status deck_configure(struct shell *shell);
pel_deck_state deck_state(const struct shell *shell);
pel_card deck_card(const struct shell *shell, uint32_t index);
struct card *card_from_id(pel_card_id id);

/* The window that gets input, or NULL. */
struct window *deck_focus(const struct shell *shell);
/* Moves the deck's clock on, and asks thrown cards to close. */
void deck_advance(struct shell *shell, int64_t now);

/* card_view.c */

void cards_show(struct shell *shell);
/* Whether a card hides all that lies below the deck. */
bool cards_cover_panel(const struct shell *shell);

/* layer.c */

void layer_committed(struct shell *shell, struct wlr_layer_surface_v1 *wlr);
/* Places the layers, and sets the work area. */
void layers_arrange(struct shell *shell);
void layers_close(struct shell *shell);
void layers_show(struct shell *shell, enum zwlr_layer_shell_v1_layer which, pel_node *group);
struct target layers_target(const struct shell *shell, enum zwlr_layer_shell_v1_layer which,
                            pel_point point);

/* The layer surface that should have the keyboard, or NULL. */
struct wlr_surface *layers_focus(const struct shell *shell);
/* Gives the keyboard to the layer that holds this surface, if it takes it on demand. */
void layers_note_press(struct shell *shell, struct wlr_surface *surface_or_null);

#endif
