/* Wayland clients within the test's own process. A test makes its requests itself, and each peer
 * writes down the events that it gets, a line for each, such as "wl_keyboard.enter 7 mail". */
#ifndef TESTS_PEER_H
#define TESTS_PEER_H

#include "session.h"

#include "wlr-layer-shell-unstable-v1-client-protocol.h"
#include "wlr-output-power-management-unstable-v1-client-protocol.h"
#include "xdg-shell-client-protocol.h"

struct peer {
    struct wl_display *display;
    struct wl_registry *registry;
    struct wl_compositor *compositor;
    struct wl_shm *shm;
    struct wl_seat *seat;
    struct xdg_wm_base *base;
    GString *events;
    struct xkb_state *keys;
    GString *typed;      /* what its keys spelt */
    GPtrArray *arrivals; /* the objects that events brought, oldest first */
    GPtrArray *panes;
};

/* A surface of one colour, which redraws itself at whatever size it is given. */
struct pane {
    struct wl_surface *surface;
    struct peer *peer;
    uint32_t color;
    int width, height;
    struct xdg_toplevel *toplevel;
    struct zwlr_layer_surface_v1 *layer;
    bool drawn;
};

enum {
    LAYER_BOTTOM = ZWLR_LAYER_SHELL_V1_LAYER_BOTTOM,
    LAYER_TOP = ZWLR_LAYER_SHELL_V1_LAYER_TOP,
    LAYER_OVERLAY = ZWLR_LAYER_SHELL_V1_LAYER_OVERLAY,
    ACROSS = ZWLR_LAYER_SURFACE_V1_ANCHOR_LEFT | ZWLR_LAYER_SURFACE_V1_ANCHOR_RIGHT,
    ALONG_TOP = ZWLR_LAYER_SURFACE_V1_ANCHOR_TOP | ACROSS,
    ALONG_BOTTOM = ZWLR_LAYER_SURFACE_V1_ANCHOR_BOTTOM | ACROSS
};

struct layer_wish {
    uint32_t layer, anchor, keyboard;
    int width, height, zone;
};

/* A cmocka teardown, in place of session_stop. */
int peers_stop(void **state);
#define PEER_TEST(function) cmocka_unit_test_teardown(function, peers_stop)

/* NULL is the session's usual socket. */
struct peer *peer_connect(const char *socket);
/* Until the shell has handled all that the peer has asked. Returns false after an error. */
bool peer_sync(struct peer *peer);
bool peer_is_offered(struct peer *peer, const char *interface);
void *peer_bind(struct peer *peer, const struct wl_interface *interface, uint32_t version);
/* Has the object's events written down, and returns it. */
void *peer_watch(struct peer *peer, void *proxy);
struct zwlr_output_power_v1 *peer_output_power(struct peer *peer);

/* How many lines so far match a regular expression. */
int heard(struct peer *peer, const char *pattern);
/* Waits for a match, and returns the number in the parentheses of the latest. */
uint32_t heard_number(struct peer *peer, const char *pattern);

/* One without a role. Events call it by its name. */
struct pane *pane_create(struct peer *peer, const char *name, uint32_t color);
/* Has the pane drawn whenever this role object is configured. */
void pane_follow(struct pane *pane, void *role);
/* Attaches a new buffer at an offset, and commits it. */
void pane_draw(struct pane *pane, int x, int y);
/* These wait until it has been drawn. The name is also the app id, or the namespace. */
struct pane *pane_window(struct peer *peer, const char *name, uint32_t color);
struct pane *pane_layer(struct peer *peer, const char *name, uint32_t color,
                        struct layer_wish wish);
/* The first half of pane_layer. */
void pane_ask_for_layer(struct pane *pane, struct layer_wish wish);

#endif
