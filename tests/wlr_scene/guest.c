#include "guest.h"

#include "ext-background-effect-v1-client-protocol.h"
#include "presentation-time-client-protocol.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

static void require(bool success, const char *what) {
    if (!success) {
        perror(what);
        abort();
    }
}

static void *allocate(size_t size) {
    void *memory = calloc(1, size);
    require(memory, "calloc");
    return memory;
}

static void on_global(void *data, struct wl_registry *registry, uint32_t id, const char *name,
                      uint32_t version) {
    (void)version;
    struct guest *guest = data;
    if (strcmp(name, wl_compositor_interface.name) == 0) {
        guest->compositor = wl_registry_bind(registry, id, &wl_compositor_interface, 4);
    } else if (strcmp(name, wl_shm_interface.name) == 0) {
        guest->shm = wl_registry_bind(registry, id, &wl_shm_interface, 1);
    } else if (strcmp(name, wp_presentation_interface.name) == 0) {
        guest->presentation = wl_registry_bind(registry, id, &wp_presentation_interface, 1);
    } else if (strcmp(name, ext_background_effect_manager_v1_interface.name) == 0) {
        guest->effects =
            wl_registry_bind(registry, id, &ext_background_effect_manager_v1_interface, 1);
    }
}

static void on_global_remove(void *data, struct wl_registry *registry, uint32_t id) {
    (void)data;
    (void)registry;
    (void)id;
}

struct guest *guest_join(struct wl_display *server) {
    static const struct wl_registry_listener listener = {on_global, on_global_remove};
    struct guest *guest = allocate(sizeof *guest);
    int ends[2];
    require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "socketpair");
    guest->server = server;
    guest->client = wl_client_create(server, ends[0]);
    guest->display = wl_display_connect_to_fd(ends[1]);
    require(guest->client && guest->display, "connect");
    wl_list_init(&guest->sheets);
    wl_list_init(&guest->surfaces);
    guest->registry = wl_display_get_registry(guest->display);
    wl_registry_add_listener(guest->registry, &listener, guest);
    require(guest_sync(guest) && guest->compositor && guest->shm, "no globals");
    require(guest_sync(guest), "bind");
    return guest;
}

static void drop(void *proxy) {
    if (proxy) {
        wl_proxy_destroy(proxy);
    }
}

static size_t sheet_bytes(const struct sheet *sheet) {
    return (size_t)sheet->width * (size_t)sheet->height * sizeof *sheet->pixels;
}

void guest_leave(struct guest *guest) {
    struct surface *surface = NULL;
    struct surface *next_surface = NULL;
    wl_list_for_each_safe(surface, next_surface, &guest->surfaces, link) {
        drop(surface->callback);
        drop(surface->feedback);
        drop(surface->proxy);
        free(surface);
    }
    struct sheet *sheet = NULL;
    struct sheet *next_sheet = NULL;
    wl_list_for_each_safe(sheet, next_sheet, &guest->sheets, link) {
        drop(sheet->buffer);
        munmap(sheet->pixels, sheet_bytes(sheet));
        close(sheet->file);
        free(sheet);
    }
    drop(guest->effects);
    drop(guest->presentation);
    drop(guest->shm);
    drop(guest->compositor);
    drop(guest->registry);
    wl_display_disconnect(guest->display);
    wl_event_loop_dispatch(wl_display_get_event_loop(guest->server), 0);
    free(guest);
}

static void on_synced(void *done, struct wl_callback *callback, uint32_t serial) {
    (void)callback;
    (void)serial;
    *(bool *)done = true;
}

bool guest_sync(struct guest *guest) {
    static const struct wl_callback_listener listener = {on_synced};
    bool done = false;
    struct wl_callback *callback = wl_display_sync(guest->display);
    wl_callback_add_listener(callback, &listener, &done);
    while (!done && wl_display_get_error(guest->display) == 0) {
        struct pollfd input = {.fd = wl_display_get_fd(guest->display), .events = POLLIN};
        wl_display_flush(guest->display);
        wl_event_loop_dispatch(wl_display_get_event_loop(guest->server), 0);
        wl_display_flush_clients(guest->server);
        if (poll(&input, 1, 0) > 0) {
            wl_display_dispatch(guest->display);
        }
    }
    wl_callback_destroy(callback);
    return done;
}

struct sheet *sheet_create(struct guest *guest, int width, int height, uint32_t format,
                           uint32_t color) {
    struct sheet *sheet = allocate(sizeof *sheet);
    char name[64];
    snprintf(name, sizeof name, "/pellucid-guest-%ld", (long)getpid());
    *sheet = (struct sheet){
        .file = shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600), .width = width, .height = height};
    const size_t bytes = sheet_bytes(sheet);
    require(sheet->file >= 0 && shm_unlink(name) == 0 && ftruncate(sheet->file, (off_t)bytes) == 0,
            name);
    sheet->pixels = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, sheet->file, 0);
    require(sheet->pixels != MAP_FAILED, "mmap");
    struct wl_shm_pool *pool = wl_shm_create_pool(guest->shm, sheet->file, (int32_t)bytes);
    sheet->buffer = wl_shm_pool_create_buffer(pool, 0, width, height, width * 4, format);
    wl_shm_pool_destroy(pool);
    wl_list_insert(&guest->sheets, &sheet->link);
    sheet_fill(sheet, (struct wlr_box){0, 0, width, height}, color);
    return sheet;
}

void sheet_fill(struct sheet *sheet, struct wlr_box box, uint32_t color) {
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            sheet->pixels[y * sheet->width + x] = color;
        }
    }
}

struct surface *surface_create(struct guest *guest, struct wlr_scene_node *parent, int x, int y,
                               struct sheet *sheet) {
    struct surface *surface = allocate(sizeof *surface);
    surface->guest = guest;
    surface->proxy = wl_compositor_create_surface(guest->compositor);
    wl_list_insert(&guest->surfaces, &surface->link);
    require(guest_sync(guest), "create_surface");
    const uint32_t id = wl_proxy_get_id((struct wl_proxy *)surface->proxy);
    struct wlr_scene_surface *shown = wlr_scene_surface_create(
        AS_PARENT(parent), wlr_surface_from_resource(wl_client_get_object(guest->client, id)));
#if WLR_VERSION_MINOR == 15
    surface->node = &shown->node;
#else
    surface->node = &shown->buffer->node;
#endif
    wlr_scene_node_set_position(surface->node, x, y);
    surface_attach(surface, sheet, NULL);
    surface_commit(surface);
    return surface;
}

void surface_attach(struct surface *surface, struct sheet *sheet, const struct wlr_box *damage) {
    const struct wlr_box box =
        damage ? *damage : (struct wlr_box){0, 0, sheet->width, sheet->height};
    wl_surface_attach(surface->proxy, sheet->buffer, 0, 0);
    wl_surface_damage_buffer(surface->proxy, box.x, box.y, box.width, box.height);
}

static void on_frame(void *data, struct wl_callback *callback, uint32_t time) {
    (void)time;
    struct surface *surface = data;
    wl_callback_destroy(callback);
    surface->callback = NULL;
    surface->frames++;
}

void surface_ask_frame(struct surface *surface) {
    static const struct wl_callback_listener listener = {on_frame};
    drop(surface->callback);
    surface->callback = wl_surface_frame(surface->proxy);
    wl_callback_add_listener(surface->callback, &listener, surface);
}

static int on_feedback(const void *unused, void *feedback, uint32_t opcode,
                       const struct wl_message *message, union wl_argument *arguments) {
    (void)unused;
    (void)opcode;
    (void)arguments;
    struct surface *surface = wl_proxy_get_user_data(feedback);
    if (strcmp(message->name, "sync_output") != 0) {
        surface->presented += strcmp(message->name, "presented") == 0;
        surface->discarded += strcmp(message->name, "discarded") == 0;
        surface->feedback = NULL;
        wl_proxy_destroy(feedback);
    }
    return 0;
}

void surface_ask_feedback(struct surface *surface) {
    drop(surface->feedback);
    surface->feedback = wp_presentation_feedback(surface->guest->presentation, surface->proxy);
    wl_proxy_add_dispatcher((struct wl_proxy *)surface->feedback, on_feedback, NULL, surface);
}

void surface_set_opaque(struct surface *surface, struct wlr_box box) {
    struct wl_region *region = wl_compositor_create_region(surface->guest->compositor);
    wl_region_add(region, box.x, box.y, box.width, box.height);
    wl_surface_set_opaque_region(surface->proxy, region);
    wl_region_destroy(region);
}

void surface_commit(struct surface *surface) {
    wl_surface_commit(surface->proxy);
    require(guest_sync(surface->guest), "commit");
}
