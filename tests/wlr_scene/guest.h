/* A Wayland client in the compositor's own process and thread, so that each step is in order. Any
 * failure aborts. */
#ifndef TESTS_GUEST_H
#define TESTS_GUEST_H

#include "example/versions.h"

#include <wayland-client.h>

struct guest {
    struct wl_display *server, *display;
    struct wl_client *client;
    struct wl_registry *registry;
    struct wl_compositor *compositor;
    struct wl_shm *shm;
    struct wp_presentation *presentation;             /* NULL unless it is offered */
    struct ext_background_effect_manager_v1 *effects; /* likewise */
    struct wl_list sheets, surfaces;
};

/* A buffer of 32-bit pixels in shared memory. */
struct sheet {
    struct wl_list link;
    struct wl_buffer *buffer;
    int file, width, height;
    uint32_t *pixels;
};

/* It has no role, and the compositor shows it as `node`. */
struct surface {
    struct wl_list link;
    struct guest *guest;
    struct wl_surface *proxy;
    struct wlr_scene_node *node;
    struct wl_callback *callback;
    struct wp_presentation_feedback *feedback;
    int frames, presented, discarded;
};

/* Binds the globals that the server has by now. Leaving frees the sheets and surfaces too. */
struct guest *guest_join(struct wl_display *server);
void guest_leave(struct guest *guest);

/* Lets both sides handle all that the other has sent. Returns false after a protocol error. */
bool guest_sync(struct guest *guest);

/* The colour is 0xAARRGGBB, premultiplied, and the format one of wl_shm's. */
struct sheet *sheet_create(struct guest *guest, int width, int height, uint32_t format,
                           uint32_t color);
void sheet_fill(struct sheet *sheet, struct wlr_box box, uint32_t color);

/* It shows the sheet at once. */
struct surface *surface_create(struct guest *guest, struct wlr_scene_node *parent, int x, int y,
                               struct sheet *sheet);
/* These wait for the surface's next commit. A damage of NULL is all of the sheet. */
void surface_attach(struct surface *surface, struct sheet *sheet, const struct wlr_box *damage);
void surface_ask_frame(struct surface *surface);
void surface_ask_feedback(struct surface *surface);
void surface_set_opaque(struct surface *surface, struct wlr_box box);
/* Commits, and syncs. */
void surface_commit(struct surface *surface);

#endif
