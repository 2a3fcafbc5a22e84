/* Usage: client APP_ID RRGGBB [HABIT...]
 * A window of one colour that prints what happens to it. Its habits are the ordinary bugs of
 * clients, and the features that no packaged demo shows on demand. */
#include "ext-background-effect-v1-client-protocol.h"
#include "input-method-client-protocol.h"
#include "viewporter-client-protocol.h"
#include "xdg-shell-client-protocol.h"

#include <fcntl.h>
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wayland-client.h>

enum {
    CLEAR = 0,
    MARK = 0xffff00,
    MARK_SIDE = 100,
    HUGE_SIDE = 12000,
    TOO_MANY_SURFACES = 600
};

static struct {
    char **words;
    uint32_t color;
    struct wl_display *display;
    struct wl_compositor *compositor;
    struct wl_subcompositor *subcompositor;
    struct wl_shm *shm;
    struct wl_seat *seat;
    struct xdg_wm_base *base;
    struct wp_viewporter *viewporter;
    struct ext_background_effect_manager_v1 *effects;
    struct zwp_input_method_manager_v2 *methods;
    struct wl_surface *surface;
    struct xdg_surface *xdg;
    struct xdg_toplevel *toplevel;
    int width, height;
    bool drawn;
} client;

static bool has(const char *habit) {
    return g_strv_contains((const char *const *)client.words, habit);
}

static void paint(int file, int width, int height, uint32_t color) {
    const size_t size = (size_t)width * height * 4;
    uint32_t *pixels = mmap(NULL, size, PROT_WRITE, MAP_SHARED, file, 0);
    const bool marked = has("turned") || has("cropped");
    for (int y = 0; y < height && pixels != MAP_FAILED; y++) {
        for (int x = 0; x < width; x++) {
            pixels[y * width + x] = marked && x < MARK_SIDE && y < MARK_SIDE ? MARK : color;
        }
    }
    munmap(pixels, size);
}

/* Returns the buffer, which is already destroyed unless the client is to spin. */
static struct wl_buffer *attach(struct wl_surface *surface, int width, int height, uint32_t color) {
    g_autofree char *path = g_build_filename(g_get_user_runtime_dir(), "pool-XXXXXX", NULL);
    const int file = g_mkstemp(path);
    const int stride = has("short-stride") ? width : width * 4;
    if (file < 0 || unlink(path) != 0 || ftruncate(file, (off_t)stride * height) != 0) {
        _exit(1);
    }
    if (!has("short-stride") && !has("huge")) {
        paint(file, width, height, color);
    }
    struct wl_shm_pool *pool = wl_shm_create_pool(client.shm, file, stride * height);
    const uint32_t format = color == CLEAR ? WL_SHM_FORMAT_ARGB8888 : WL_SHM_FORMAT_XRGB8888;
    struct wl_buffer *buffer = wl_shm_pool_create_buffer(pool, 0, width, height, stride, format);
    wl_shm_pool_destroy(pool);
    wl_surface_attach(surface, buffer, 0, 0);
    wl_surface_damage_buffer(surface, 0, 0, width, height);
    if (has("destroy-early")) {
        wl_buffer_destroy(buffer);
    }
    if (has("truncate") && ftruncate(file, 0) != 0) {
        _exit(1);
    }
    wl_surface_commit(surface);
    if (!has("destroy-early") && !has("spin")) {
        wl_buffer_destroy(buffer);
    }
    close(file);
    return buffer;
}

/* Events are told apart by name, so that only those of interest need code. */
typedef void (*handler)(void *proxy, const char *event, union wl_argument *arguments);

static int dispatch(const void *function, void *proxy, uint32_t opcode,
                    const struct wl_message *message, union wl_argument *arguments) {
    (void)opcode;
    (*(const handler *)function)(proxy, message->name, arguments);
    return 0;
}

#define LISTEN(proxy, function)                                                                    \
    do {                                                                                           \
        static const handler chosen = function;                                                    \
        wl_proxy_add_dispatcher((struct wl_proxy *)(proxy), dispatch, (const void *)&chosen,       \
                                NULL);                                                             \
    } while (0)

static void on_frame(void *callback, const char *event, union wl_argument *arguments) {
    (void)event;
    (void)arguments;
    if (callback) {
        wl_callback_destroy(callback);
        puts("frame");
    }
    LISTEN(wl_surface_frame(client.surface), on_frame);
    wl_surface_commit(client.surface);
}

static void on_child_configure(void *xdg, const char *event, union wl_argument *arguments) {
    (void)event;
    xdg_surface_ack_configure(xdg, arguments[0].u);
    attach(xdg_surface_get_user_data(xdg), MARK_SIDE, MARK_SIDE, MARK);
}

static struct xdg_surface *create_child(void) {
    struct wl_surface *surface = wl_compositor_create_surface(client.compositor);
    struct xdg_surface *xdg = xdg_wm_base_get_xdg_surface(client.base, surface);
    LISTEN(xdg, on_child_configure);
    xdg_surface_set_user_data(xdg, surface);
    return xdg;
}

static void on_popup(void *popup, const char *event, union wl_argument *arguments) {
    (void)arguments;
    if (g_str_equal(event, "popup_done")) {
        xdg_popup_destroy(popup);
    }
}

static void open_popup(uint32_t serial, int x, int y) {
    struct xdg_positioner *positioner = xdg_wm_base_create_positioner(client.base);
    xdg_positioner_set_size(positioner, MARK_SIDE, MARK_SIDE);
    xdg_positioner_set_anchor_rect(positioner, x, y, 1, 1);
    xdg_positioner_set_anchor(positioner, XDG_POSITIONER_ANCHOR_TOP_LEFT);
    xdg_positioner_set_gravity(positioner, XDG_POSITIONER_GRAVITY_BOTTOM_RIGHT);
    xdg_positioner_set_constraint_adjustment(positioner,
                                             XDG_POSITIONER_CONSTRAINT_ADJUSTMENT_SLIDE_X);
    struct xdg_surface *xdg = create_child();
    struct xdg_popup *popup = xdg_surface_get_popup(xdg, client.xdg, positioner);
    LISTEN(popup, on_popup);
    if (serial) {
        xdg_popup_grab(popup, client.seat, serial);
    }
    wl_surface_commit(xdg_surface_get_user_data(xdg));
}

static struct wl_surface *add_subsurface(int x, uint32_t color) {
    struct wl_surface *surface = wl_compositor_create_surface(client.compositor);
    struct wl_subsurface *child =
        wl_subcompositor_get_subsurface(client.subcompositor, surface, client.surface);
    wl_subsurface_set_position(child, x, 200);
    wl_subsurface_set_desync(child);
    attach(surface, MARK_SIDE, MARK_SIDE, color);
    wl_surface_commit(client.surface);
    return surface;
}

static void add_children(void) {
    if (has("dialog")) {
        struct xdg_surface *xdg = create_child();
        xdg_toplevel_set_parent(xdg_surface_get_toplevel(xdg), client.toplevel);
        wl_surface_commit(xdg_surface_get_user_data(xdg));
    }
    if (has("subsurface")) {
        add_subsurface(client.width - MARK_SIDE / 2, MARK);
    }
    if (has("menu")) {
        open_popup(0, MARK_SIDE, client.height - MARK_SIDE / 2);
    }
    if (has("frosted")) {
        struct wl_surface *surface = add_subsurface(client.width - MARK_SIDE, CLEAR);
        struct wl_region *region = wl_compositor_create_region(client.compositor);
        wl_region_add(region, 0, 0, MARK_SIDE, MARK_SIDE);
        ext_background_effect_surface_v1_set_blur_region(
            ext_background_effect_manager_v1_get_background_effect(client.effects, surface),
            region);
        wl_surface_commit(surface);
    }
    for (int i = 0; i < TOO_MANY_SURFACES && has("leak-surfaces"); i++) {
        wl_compositor_create_surface(client.compositor);
    }
    if (has("frames")) {
        on_frame(NULL, NULL, NULL);
    }
}

static void on_synced(void *callback, const char *event, union wl_argument *arguments) {
    (void)event;
    (void)arguments;
    wl_callback_destroy(callback);
    puts("drew");
}

static void on_configure(void *xdg, const char *event, union wl_argument *arguments) {
    (void)event;
    xdg_surface_ack_configure(xdg, arguments[0].u);
    if (has("spin") && client.drawn) {
        return;
    }
    if (has("subsurface")) {
        xdg_surface_set_window_geometry(xdg, 0, 0, client.width, client.height);
    }
    if (has("huge")) {
        attach(client.surface, HUGE_SIDE, HUGE_SIDE, client.color);
    } else if (has("cropped")) {
        attach(client.surface, 2 * MARK_SIDE, 2 * MARK_SIDE, client.color);
    } else if (has("turned")) {
        wl_surface_set_buffer_scale(client.surface, 2);
        wl_surface_set_buffer_transform(client.surface, WL_OUTPUT_TRANSFORM_90);
        attach(client.surface, client.height * 2, client.width * 2, client.color);
    } else {
        attach(client.surface, client.width, client.height, client.color);
    }
    if (!client.drawn) {
        client.drawn = true;
        add_children();
    }
    LISTEN(wl_display_sync(client.display), on_synced);
}

static void on_toplevel(void *toplevel, const char *event, union wl_argument *arguments) {
    (void)toplevel;
    if (g_str_equal(event, "configure")) {
        client.width = arguments[0].i;
        client.height = arguments[1].i;
    } else if (puts(event) < 0 || !has("stubborn")) {
        _exit(0);
    }
}

static void on_touch(void *touch, const char *event, union wl_argument *arguments) {
    (void)touch;
    if (!g_str_equal(event, "down")) {
        printf("touch %s\n", event);
        return;
    }
    const int x = wl_fixed_to_int(arguments[4].f);
    const int y = wl_fixed_to_int(arguments[5].f);
    printf("touch down %d %d\n", x, y);
    if (has("popup")) {
        open_popup(arguments[0].u, x, y);
    }
}

static void on_method(void *method, const char *event, union wl_argument *arguments) {
    (void)arguments;
    static uint32_t serial;
    if (g_str_equal(event, "done") && ++serial == 1) {
        zwp_input_method_v2_commit_string(method, "ß!");
        zwp_input_method_v2_commit(method, serial);
    }
}

/* Commits the whole of a large buffer again and again, and never waits for a frame. */
static void spin(void) {
    const int commits_per_round = 60;
    struct wl_buffer *buffer = attach(client.surface, 1920, 1080, client.color);
    do {
        for (int i = 0; i < commits_per_round; i++) {
            wl_surface_attach(client.surface, buffer, 0, 0);
            wl_surface_damage(client.surface, 0, 0, INT32_MAX, INT32_MAX);
            wl_surface_commit(client.surface);
        }
        puts("round");
    } while (wl_display_roundtrip(client.display) >= 0);
}

static void on_ping(void *base, const char *event, union wl_argument *arguments) {
    (void)event;
    xdg_wm_base_pong(base, arguments[0].u);
}

static void on_global(void *registry, const char *event, union wl_argument *arguments) {
    const char *name = g_str_equal(event, "global") ? arguments[1].s : "";
    const uint32_t id = arguments[0].u;
    if (g_str_equal(name, "wl_compositor")) {
        client.compositor = wl_registry_bind(registry, id, &wl_compositor_interface, 4);
    } else if (g_str_equal(name, "wl_subcompositor")) {
        client.subcompositor = wl_registry_bind(registry, id, &wl_subcompositor_interface, 1);
    } else if (g_str_equal(name, "wl_shm")) {
        client.shm = wl_registry_bind(registry, id, &wl_shm_interface, 1);
    } else if (g_str_equal(name, "wl_seat")) {
        client.seat = wl_registry_bind(registry, id, &wl_seat_interface, 1);
    } else if (g_str_equal(name, "ext_background_effect_manager_v1")) {
        client.effects =
            wl_registry_bind(registry, id, &ext_background_effect_manager_v1_interface, 1);
    } else if (g_str_equal(name, "zwp_input_method_manager_v2")) {
        client.methods = wl_registry_bind(registry, id, &zwp_input_method_manager_v2_interface, 1);
    } else if (g_str_equal(name, "wp_viewporter")) {
        client.viewporter = wl_registry_bind(registry, id, &wp_viewporter_interface, 1);
    } else if (g_str_equal(name, "xdg_wm_base")) {
        client.base = wl_registry_bind(registry, id, &xdg_wm_base_interface, 1);
        LISTEN(client.base, on_ping);
    }
}

int main(int count, char **words) {
    client.display = count >= 3 ? wl_display_connect(NULL) : NULL;
    if (!client.display) {
        return 1;
    }
    client.words = words + 3;
    if (has("quiet") && !freopen("/dev/null", "w", stdout)) {
        return 1;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    client.color = (uint32_t)strtoul(words[2], NULL, 16);
    LISTEN(wl_display_get_registry(client.display), on_global);
    wl_display_roundtrip(client.display);
    LISTEN(wl_seat_get_touch(client.seat), on_touch);
    client.surface = wl_compositor_create_surface(client.compositor);
    client.xdg = xdg_wm_base_get_xdg_surface(client.base, client.surface);
    client.toplevel = xdg_surface_get_toplevel(client.xdg);
    LISTEN(client.xdg, on_configure);
    LISTEN(client.toplevel, on_toplevel);
    xdg_toplevel_set_app_id(client.toplevel, words[1]);
    xdg_toplevel_set_title(client.toplevel, has("odd-title") ? "<b>%s%n\n" : words[1]);
    if (has("cropped")) {
        struct wp_viewport *viewport =
            wp_viewporter_get_viewport(client.viewporter, client.surface);
        const wl_fixed_t side = wl_fixed_from_int(MARK_SIDE);
        wp_viewport_set_source(viewport, side / 2, side / 2, side, side);
        wp_viewport_set_destination(viewport, 4 * MARK_SIDE, 4 * MARK_SIDE);
    }
    if (has("fullscreen")) {
        xdg_toplevel_set_fullscreen(client.toplevel, NULL);
    }
    if (has("typist")) {
        LISTEN(zwp_input_method_manager_v2_get_input_method(client.methods, client.seat),
               on_method);
    } else {
        wl_surface_commit(client.surface);
    }
    while (wl_display_dispatch(client.display) >= 0) {
        if (has("spin") && client.drawn) {
            spin();
        }
    }
    _exit(1);
}
