/* A client's memory is read only here, one buffer at a time, while wlroots guards the read against
 * a pool that shrinks. A buffer is copied at its commit and given back at once, unless its client
 * commits more than is shown and has used up its time for that. */
#include "surface.h"

enum {
    LEAST_BYTES = 64 << 20, /* that the copies of one client may take */
    ALLOWED_SCREENS = 12
};

/* After a change to a copy that had this many bytes. */
static void charge(struct surface *surface, size_t before) {
    const size_t after = copy_bytes(&surface->copy);
    surface->account->bytes = surface->account->bytes - before + after;
    surface->clients->copied_bytes = surface->clients->copied_bytes - before + after;
}

static size_t most_bytes(const struct surface *surface) {
    const struct wlr_output *output = surface->clients->screen;
    const size_t screen = output ? (size_t)output->width * (size_t)output->height * 4 : 0;
    const size_t allowed = MAX(screen * ALLOWED_SCREENS, (size_t)LEAST_BYTES);
    const size_t others = surface->account->bytes - copy_bytes(&surface->copy);
    return allowed - MIN(others, allowed);
}

static bool read_buffer(struct surface *surface) {
    const struct wlr_surface_state *state = &surface->wlr->current;
    struct wlr_buffer *buffer = surface->waiting;
    if (!buffer || !compat_buffer_readable(buffer) || buffer->width != state->buffer_width ||
        buffer->height != state->buffer_height) {
        return surface->copy.pixels.width == state->buffer_width &&
               surface->copy.pixels.height == state->buffer_height;
    }
    const bool done = copy_update(&surface->copy, buffer, &surface->stale, most_bytes(surface));
    pixman_region32_clear(&surface->stale);
    return done;
}

static void update_copy(struct surface *surface) {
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
    g_clear_pointer(&surface->waiting, wlr_buffer_unlock);
}

void surface_catch_up(struct surface *surface) {
    if (surface->waiting) {
        update_copy(surface);
    }
}

static void note_buffer(struct surface *surface) {
    struct wlr_buffer *buffer = compat_surface_buffer(surface->wlr);
    pixman_region32_t *stale = &surface->stale;
    pixman_region32_union(stale, stale, &surface->wlr->buffer_damage);
    if (pixman_region32_n_rects(stale) > COPY_MOST_BOXES) {
        pixman_box32_t bounds = stale->extents;
        pixman_region32_reset(stale, &bounds);
    }
    if (buffer) {
        wlr_buffer_lock(buffer);
        wlr_buffer_unlock(surface->waiting);
        surface->waiting = buffer;
    }
}

static int64_t processor_time(void) {
    struct timespec spec;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spec);
    return time_from_spec(spec);
}

void surface_take_commit(struct surface *surface) {
    const struct wlr_surface_state *state = &surface->wlr->current;
    const int64_t now = time_now();
    surface->unanswered = true;
    surface->offset.x += (float)state->dx;
    surface->offset.y += (float)state->dy;
    note_buffer(surface);
    if (surface->was_shown || !surface->waiting || state->buffer_width == 0) {
        surface->was_shown = surface->was_shown && !surface->waiting;
        update_copy(surface);
    } else if (account_may_copy(surface->account, now)) {
        const int64_t before = processor_time();
        update_copy(surface);
        account_charge_copy(surface->account, now, processor_time() - before);
    }
}

static void on_destroy(void *owner, void *event) {
    (void)event;
    struct surface *surface = owner;
    struct clients *clients = surface->clients;
    const size_t before = copy_bytes(&surface->copy);
    wl_signal_emit(&surface->going, NULL);
    wl_signal_emit(&clients->surface_gone, surface->wlr);
    copy_finish(&surface->copy);
    charge(surface, before);
    wlr_buffer_unlock(surface->waiting);
    pixman_region32_fini(&surface->stale);
    g_ptr_array_remove_fast(clients->shown, surface);
    account_remove_surface(surface->account);
    surface->wlr->data = NULL;
    hooks_clear(&surface->hooks);
    g_free(surface);
    core_wake(clients->core);
}

struct surface *surface_create(struct clients *clients, struct wlr_surface *wlr) {
    struct surface *surface = wlr->data = g_new0(struct surface, 1);
    surface->clients = clients;
    surface->wlr = wlr;
    surface->placement.scale = 1;
    surface->account = account_of(wl_resource_get_client(wlr->resource));
    account_add_surface(surface->account);
    copy_init(&surface->copy, clients->core->scene);
    pixman_region32_init(&surface->stale);
    wl_signal_init(&surface->going);
    compat_surface_suggest_scale(wlr, clients->core->scale);
    hooks_add(&surface->hooks, &wlr->events.destroy, on_destroy, surface);
    return surface;
}

struct surface *surface_find(const struct clients *clients, uint32_t client_number, uint32_t id) {
    struct wl_client *client = NULL;
    wl_client_for_each(client, wl_display_get_client_list(clients->core->display)) {
        const struct account *account = account_of(client);
        struct wl_resource *resource = wl_client_get_object(client, id);
        if (account && account->number == client_number && resource &&
            g_str_equal(wl_resource_get_class(resource), "wl_surface")) {
            return wlr_surface_from_resource(resource)->data;
        }
    }
    return NULL;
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
