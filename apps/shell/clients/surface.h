/* The shell's own copy of each surface's pixels, and trees of surfaces as nodes. */
#ifndef SHELL_CLIENTS_SURFACE_H
#define SHELL_CLIENTS_SURFACE_H

#include "account.h"
#include "base/row.h"
#include "shared/copy.h"
#include "shared/view.h"

struct surface {
    struct clients *clients;
    struct wlr_surface *wlr;
    struct account *account;
    struct window *window; /* if it is a window's own */
    struct hooks hooks;
    struct wl_signal going; /* emitted just before it is freed */

    struct copy copy;
    struct wlr_buffer *waiting; /* a buffer that is yet to be copied, or NULL */
    pixman_region32_t stale;    /* what the copy lacks */
    bool unreadable;
    bool was_shown;  /* since it was last copied */
    bool unanswered; /* no frame has followed its last commit */

    struct placement placement; /* where it was last shown, on a card of full size */
    pel_point offset;           /* the sum of its buffers' offsets, for cursors and drag icons */
    unsigned inhibitors;        /* of idling */
    struct wlr_box room;        /* for the root of a tree: where its popups must stay */
};

/* It lasts as long as the wlr_surface, whose `data` it is. */
struct surface *surface_create(struct clients *clients, struct wlr_surface *wlr);
/* By its client's number and its object's id, or NULL. */
struct surface *surface_find(const struct clients *clients, uint32_t client_number, uint32_t id);
void surface_take_commit(struct surface *surface);
/* Makes the copy that had to wait, if there is one. */
void surface_catch_up(struct surface *surface);

/* The colour of an opaque pixel, at a point of the surface. False if it cannot tell. */
bool surface_color(const struct surface *surface, int x, int y, pel_color *out);

/* mirror.c */

struct target {
    struct wlr_surface *surface; /* NULL for none */
    struct placement placement;
};

/* Adds a group that shows the surface with its subsurfaces and popups. */
void mirror_show(struct row *row, struct wlr_surface *root, struct placement placement);
bool mirror_readable(struct wlr_surface *root);
struct target mirror_target(struct wlr_surface *root, struct placement placement, pel_point point);

/* Adds a pane, unless it is BEHIND_NOTHING. */
void mirror_behind(const struct clients *clients, struct row *row, enum behind behind,
                   pel_rect rect, float radius);

#endif
