#define _GNU_SOURCE
#include "peer.h"

#include "ext-session-lock-v1-client-protocol.h"

#include <sys/mman.h>
#include <unistd.h>
#include <xkbcommon/xkbcommon.h>

static GPtrArray *peers;
static const char *const named = "named"; /* the tag of surfaces whose data is their name */

static void write_object(GString *line, struct wl_proxy *proxy) {
    const bool has_name = proxy && wl_proxy_get_tag(proxy) == &named;
    g_string_append_printf(line, " %s", has_name ? (char *)wl_proxy_get_user_data(proxy) : "-");
}

static void write_argument(struct peer *peer, char type, union wl_argument argument) {
    if (type == 'i' || type == 'u') {
        g_string_append_printf(peer->events, type == 'i' ? " %d" : " %u", argument.i);
    } else if (type == 'f') {
        g_string_append_printf(peer->events, " %g", wl_fixed_to_double(argument.f));
    } else if (type == 's') {
        g_string_append_printf(peer->events, " %s", argument.s ? argument.s : "-");
    } else if (type == 'o') {
        write_object(peer->events, (struct wl_proxy *)argument.o);
    } else if (type == 'n') {
        g_ptr_array_add(peer->arrivals, peer_watch(peer, argument.o));
    } else if (type == 'h') {
        close(argument.h);
    }
}

static void take_keymap(struct peer *peer, int file, size_t size) {
    char *text = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    assert_true(text != MAP_FAILED);
    struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_FLAGS);
    struct xkb_keymap *keymap = xkb_keymap_new_from_buffer(context, text, strnlen(text, size),
                                                           XKB_KEYMAP_FORMAT_TEXT_V1, 0);
    assert_non_null(keymap);
    xkb_state_unref(peer->keys);
    peer->keys = xkb_state_new(keymap);
    xkb_keymap_unref(keymap);
    xkb_context_unref(context);
    munmap(text, size);
}

static void follow_keyboard(struct peer *peer, const char *event, union wl_argument *arguments) {
    const uint32_t xkb_offset = 8;
    if (g_str_equal(event, "keymap")) {
        take_keymap(peer, arguments[1].h, arguments[2].u);
    } else if (g_str_equal(event, "key") && arguments[3].u) {
        char text[8];
        xkb_state_key_get_utf8(peer->keys, arguments[2].u + xkb_offset, text, sizeof text);
        g_string_append(peer->typed, text);
    }
}

static int write_down(const void *data, void *proxy, uint32_t opcode,
                      const struct wl_message *message, union wl_argument *arguments) {
    (void)opcode;
    struct peer *peer = (struct peer *)data;
    if (proxy == peer->base) {
        xdg_wm_base_pong(proxy, arguments[0].u);
    } else if (g_str_equal(wl_proxy_get_class(proxy), "wl_keyboard")) {
        follow_keyboard(peer, message->name, arguments);
    }
    g_string_append_printf(peer->events, "%s.%s", wl_proxy_get_class(proxy), message->name);
    for (const char *type = message->signature; *type; type++) {
        if (g_ascii_isalpha(*type)) {
            write_argument(peer, *type, *arguments++);
        }
    }
    g_string_append_c(peer->events, '\n');
    return 0;
}

void *peer_watch(struct peer *peer, void *proxy) {
    wl_proxy_add_dispatcher(proxy, write_down, peer, wl_proxy_get_user_data(proxy));
    return proxy;
}

bool peer_sync(struct peer *peer) {
    return wl_display_roundtrip(peer->display) >= 0 && wl_display_flush(peer->display) >= 0;
}

static void sync_all(void) {
    for (guint i = 0; i < peers->len; i++) {
        peer_sync(peers->pdata[i]);
    }
}

static int scan(struct peer *peer, const char *pattern, uint32_t *number) {
    peer_sync(peer);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int count = 0;
    for (g_regex_match(regex, peer->events->str, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *digits = g_match_info_fetch(match, 1);
        *number = digits ? (uint32_t)g_ascii_strtoull(digits, NULL, 10) : 0;
        count++;
    }
    return count;
}

int heard(struct peer *peer, const char *pattern) {
    return scan(peer, pattern, &(uint32_t){0});
}

uint32_t heard_number(struct peer *peer, const char *pattern) {
    uint32_t number = 0;
    WAIT_UNTIL(scan(peer, pattern, &number) > 0);
    return number;
}

static uint32_t global_number(struct peer *peer, const char *interface) {
    g_autofree char *pattern = g_strdup_printf("^wl_registry.global (\\d+) %s ", interface);
    uint32_t number = 0;
    scan(peer, pattern, &number);
    g_autofree char *removal = g_strdup_printf("^wl_registry.global_remove %u$", number);
    return strstr(peer->events->str, "global_remove") && heard(peer, removal) ? 0 : number;
}

bool peer_is_offered(struct peer *peer, const char *interface) {
    return global_number(peer, interface) != 0;
}

void *peer_bind(struct peer *peer, const struct wl_interface *interface, uint32_t version) {
    const uint32_t number = global_number(peer, interface->name);
    if (number == 0) {
        fail_msg("%s is not offered", interface->name);
    }
    return peer_watch(peer, wl_registry_bind(peer->registry, number, interface, version));
}

struct zwlr_output_power_v1 *peer_output_power(struct peer *peer) {
    return peer_watch(peer, zwlr_output_power_manager_v1_get_output_power(
                                peer_bind(peer, &zwlr_output_power_manager_v1_interface, 1),
                                peer_bind(peer, &wl_output_interface, 1)));
}

static void peer_free(void *data) {
    struct peer *peer = data;
    wl_display_disconnect(peer->display);
    g_string_free(peer->events, true);
    g_string_free(peer->typed, true);
    xkb_state_unref(peer->keys);
    g_ptr_array_unref(peer->arrivals);
    g_ptr_array_unref(peer->panes);
    g_free(peer);
}

struct peer *peer_connect(const char *socket) {
    struct wl_display *display = wl_display_connect(socket);
    assert_non_null(display);
    struct peer *peer = g_new0(struct peer, 1);
    *peer = (struct peer){.display = display,
                          .events = g_string_new(NULL),
                          .typed = g_string_new(NULL),
                          .arrivals = g_ptr_array_new(),
                          .panes = g_ptr_array_new_with_free_func(g_free)};
    peers = peers ? peers : g_ptr_array_new_with_free_func(peer_free);
    g_ptr_array_add(peers, peer);
    session_while_waiting(sync_all);
    peer->registry = peer_watch(peer, wl_display_get_registry(display));
    peer->compositor = peer_bind(peer, &wl_compositor_interface, 4);
    peer->shm = peer_bind(peer, &wl_shm_interface, 1);
    peer->seat = peer_bind(peer, &wl_seat_interface, 5);
    peer->base = peer_bind(peer, &xdg_wm_base_interface, 1);
    peer_watch(peer, wl_seat_get_keyboard(peer->seat));
    return peer;
}

int peers_stop(void **state) {
    session_while_waiting(NULL);
    const int status = session_stop(state);
    g_clear_pointer(&peers, g_ptr_array_unref);
    return status;
}

/* Panes */

struct pane *pane_create(struct peer *peer, const char *name, uint32_t color) {
    struct pane *pane = g_new(struct pane, 1);
    *pane = (struct pane){
        .surface = wl_compositor_create_surface(peer->compositor), .peer = peer, .color = color};
    wl_surface_set_user_data(pane->surface, (void *)name);
    wl_proxy_set_tag((struct wl_proxy *)pane->surface, &named);
    g_ptr_array_add(peer->panes, pane);
    return pane;
}

void pane_draw(struct pane *pane, int x, int y) {
    const int count = pane->width * pane->height;
    const size_t size = count * sizeof(uint32_t);
    const int file = memfd_create("pane", MFD_CLOEXEC);
    assert_int_equal(ftruncate(file, (off_t)size), 0);
    uint32_t *pixels = mmap(NULL, size, PROT_WRITE, MAP_SHARED, file, 0);
    for (int i = 0; i < count; i++) {
        pixels[i] = pane->color;
    }
    munmap(pixels, size);
    struct wl_shm_pool *pool = wl_shm_create_pool(pane->peer->shm, file, count * 4);
    struct wl_buffer *buffer = wl_shm_pool_create_buffer(pool, 0, pane->width, pane->height,
                                                         pane->width * 4, WL_SHM_FORMAT_XRGB8888);
    wl_surface_attach(pane->surface, buffer, x, y);
    wl_surface_damage_buffer(pane->surface, 0, 0, pane->width, pane->height);
    wl_surface_commit(pane->surface);
    wl_shm_pool_destroy(pool);
    close(file);
    pane->drawn = true;
}

/* A window's size comes before its configure. A layer's and a lock screen's come with it. */
static int on_role_event(const void *data, void *proxy, uint32_t opcode,
                         const struct wl_message *message, union wl_argument *arguments) {
    struct pane *pane = (struct pane *)data;
    write_down(pane->peer, proxy, opcode, message, arguments);
    if (!g_str_equal(message->name, "configure")) {
        return 0;
    }
    if (proxy == pane->toplevel) {
        pane->width = arguments[0].i;
        pane->height = arguments[1].i;
        return 0;
    }
    if (pane->toplevel) {
        xdg_surface_ack_configure(proxy, arguments[0].u);
    } else {
        pane->width = arguments[1].i;
        pane->height = arguments[2].i;
        if (proxy == pane->layer) {
            zwlr_layer_surface_v1_ack_configure(proxy, arguments[0].u);
        } else {
            ext_session_lock_surface_v1_ack_configure(proxy, arguments[0].u);
        }
    }
    pane_draw(pane, 0, 0);
    return 0;
}

void pane_follow(struct pane *pane, void *role) {
    wl_proxy_add_dispatcher(role, on_role_event, pane, NULL);
}

static struct pane *once_drawn(struct pane *pane) {
    WAIT_UNTIL(pane->drawn);
    assert_true(peer_sync(pane->peer));
    return pane;
}

struct pane *pane_window(struct peer *peer, const char *name, uint32_t color) {
    struct pane *pane = pane_create(peer, name, color);
    struct xdg_surface *xdg = xdg_wm_base_get_xdg_surface(peer->base, pane->surface);
    pane->toplevel = xdg_surface_get_toplevel(xdg);
    pane_follow(pane, xdg);
    pane_follow(pane, pane->toplevel);
    xdg_toplevel_set_app_id(pane->toplevel, name);
    xdg_toplevel_set_title(pane->toplevel, name);
    wl_surface_commit(pane->surface);
    once_drawn(pane);
    settle("normal");
    return pane;
}

void pane_ask_for_layer(struct pane *pane, struct layer_wish wish) {
    struct zwlr_layer_surface_v1 *layer = zwlr_layer_shell_v1_get_layer_surface(
        peer_bind(pane->peer, &zwlr_layer_shell_v1_interface, 1), pane->surface, NULL, wish.layer,
        wl_surface_get_user_data(pane->surface));
    pane->layer = layer;
    pane_follow(pane, layer);
    zwlr_layer_surface_v1_set_size(layer, wish.width, wish.height);
    zwlr_layer_surface_v1_set_anchor(layer, wish.anchor);
    zwlr_layer_surface_v1_set_exclusive_zone(layer, wish.zone);
    zwlr_layer_surface_v1_set_keyboard_interactivity(layer, wish.keyboard);
    wl_surface_commit(pane->surface);
}

struct pane *pane_layer(struct peer *peer, const char *name, uint32_t color,
                        struct layer_wish wish) {
    struct pane *pane = pane_create(peer, name, color);
    pane_ask_for_layer(pane, wish);
    return once_drawn(pane);
}
