/* A client's memory is read only here, one buffer at a time and at its commit, which is when
 * wlroots guards the read against a pool that shrinks. */
#include "shell.h"

enum {
    MOST_SURFACES = 512,        /* of one client */
    LEAST_ALLOWANCE = 64 << 20, /* bytes of copies for one client */
    ALLOWED_SCREENS = 12
};

struct account {
    size_t surfaces, bytes;
};

/* After a change to a copy that had this many bytes. */
static void charge(struct surface *surface, size_t before) {
    const size_t after = copy_bytes(&surface->copy);
    surface->account->bytes = surface->account->bytes - before + after;
    surface->shell->copied_bytes = surface->shell->copied_bytes - before + after;
}

static size_t allowance(const struct shell *shell) {
    const struct wlr_output *output = shell->output.wlr;
    const size_t screen = output ? (size_t)output->width * (size_t)output->height * 4 : 0;
    return MAX(screen * ALLOWED_SCREENS, (size_t)LEAST_ALLOWANCE);
}

static bool read_buffer(struct surface *surface) {
    const struct wlr_surface_state *state = &surface->wlr->current;
    struct wlr_buffer *buffer = compat_surface_buffer(surface->wlr);
    if (!buffer || buffer->width != state->buffer_width || buffer->height != state->buffer_height) {
        return surface->copy.pixels.width == state->buffer_width &&
               surface->copy.pixels.height == state->buffer_height;
    }
    const size_t allowed = allowance(surface->shell);
    const size_t others = surface->account->bytes - copy_bytes(&surface->copy);
    return copy_update(&surface->copy, buffer, &surface->wlr->buffer_damage,
                       allowed - MIN(others, allowed));
}

static void on_commit(void *owner, void *event) {
    (void)event;
    struct surface *surface = owner;
    const bool has_buffer = surface->wlr->current.buffer_width > 0;
    const size_t before = copy_bytes(&surface->copy);
    surface->unreadable = has_buffer && !read_buffer(surface);
    if (has_buffer && !surface->unreadable) {
        const struct view view = view_of_surface(surface->wlr);
        view_declare_opaque(&view, surface->copy.image, &surface->wlr->opaque_region);
    } else {
        copy_empty(&surface->copy);
    }
    charge(surface, before);
    struct wlr_xdg_surface *xdg = xdg_from_surface(surface->wlr);
    struct wlr_layer_surface_v1 *layer = compat_layer_surface(surface->wlr);
    if (xdg) {
        xdg_committed(surface->shell, xdg);
    } else if (layer) {
        layer_committed(surface->shell, layer);
    }
    shell_wake(surface->shell);
}

static void on_destroy(void *owner, void *event) {
    (void)event;
    struct surface *surface = owner;
    struct shell *shell = surface->shell;
    const size_t before = copy_bytes(&surface->copy);
    copy_finish(&surface->copy);
    charge(surface, before);
    g_ptr_array_remove_fast(shell->shown, surface);
    input_forget(shell, surface->wlr);
    if (--surface->account->surfaces == 0) {
        g_hash_table_remove(shell->accounts, wl_resource_get_client(surface->wlr->resource));
    }
    surface->wlr->data = NULL;
    hooks_clear(&surface->hooks);
    g_free(surface);
    shell_wake(shell);
}

static struct account *open_account(struct shell *shell, struct wl_client *client) {
    struct account *account = g_hash_table_lookup(shell->accounts, client);
    if (!account) {
        account = g_new0(struct account, 1);
        g_hash_table_insert(shell->accounts, client, account);
    }
    if (++account->surfaces > MOST_SURFACES) {
        wl_client_post_implementation_error(client, "a client may have at most %d surfaces",
                                            MOST_SURFACES);
    }
    return account;
}

void surface_adopt(void *shell, void *wlr_surface) {
    struct surface *surface = g_new0(struct surface, 1);
    surface->shell = shell;
    surface->wlr = wlr_surface;
    surface->wlr->data = surface;
    surface->account = open_account(shell, wl_resource_get_client(surface->wlr->resource));
    copy_init(&surface->copy, surface->shell->scene);
    hooks_add(&surface->hooks, &surface->wlr->events.commit, on_commit, surface);
    hooks_add(&surface->hooks, &surface->wlr->events.destroy, on_destroy, surface);
}

bool surface_color(const struct surface *surface, int x, int y, pel_color *out) {
    const struct wlr_surface_state *state = &surface->wlr->current;
    const pel_pixels *copy = &surface->copy.pixels;
    const bool has_alpha = copy->format == PEL_FORMAT_ARGB8888;
    const int64_t column = (int64_t)x * copy->width / MAX(state->width, 1);
    const int64_t row = (int64_t)y * copy->height / MAX(state->height, 1);
    if ((!has_alpha && copy->format != PEL_FORMAT_XRGB8888) || column < 0 || row < 0 ||
        column >= copy->width || row >= copy->height) {
        return false;
    }
    const uint8_t *bytes = (const uint8_t *)copy->data + row * copy->stride + column * 4;
    *out = (pel_color){bytes[2] / 255.0F, bytes[1] / 255.0F, bytes[0] / 255.0F, 1};
    return !has_alpha || bytes[3] == UINT8_MAX;
}
