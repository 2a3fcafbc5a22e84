/* A client's memory is read only here, one buffer at a time and at its commit, which is when
 * wlroots guards the read against a pool that shrinks. */
#include "shell.h"

#include <string.h>

enum {
    MOST_SURFACES = 512, /* of one client */
    MOST_DAMAGE_BOXES = 32,
    LONGEST_SIDE = 16384,
    LEAST_ALLOWANCE = 64 << 20, /* bytes of copies for one client */
    ALLOWED_SCREENS = 12
};

struct account {
    size_t surfaces, bytes;
};

static size_t copy_bytes(const pel_pixels *copy) {
    return (size_t)copy->stride * (size_t)copy->height;
}

static void drop_copy(struct surface *surface) {
    pel_image_attach(surface->image, NULL, NULL, 0);
    surface->account->bytes -= copy_bytes(&surface->copy);
    surface->shell->copied_bytes -= copy_bytes(&surface->copy);
    g_free(surface->copy.data);
    surface->copy = (pel_pixels){0};
}

static size_t allowance(const struct shell *shell) {
    const struct wlr_output *output = shell->output.wlr;
    const size_t screen = output ? (size_t)output->width * (size_t)output->height * 4 : 0;
    return MAX(screen * ALLOWED_SCREENS, (size_t)LEAST_ALLOWANCE);
}

static bool make_copy(struct surface *surface, const pel_pixels *source) {
    drop_copy(surface);
    pel_pixels copy = *source;
    copy.stride = copy.width * (ptrdiff_t)pel_format_bytes(copy.format);
    if (surface->account->bytes + copy_bytes(&copy) > allowance(surface->shell)) {
        return false;
    }
    copy.data = g_try_malloc(copy_bytes(&copy));
    if (!copy.data || pel_image_attach(surface->image, &copy, NULL, 0) != PEL_OK) {
        g_free(copy.data);
        return false;
    }
    surface->copy = copy;
    surface->account->bytes += copy_bytes(&copy);
    surface->shell->copied_bytes += copy_bytes(&copy);
    return true;
}

static void copy_box(struct surface *surface, const pel_pixels *source, pixman_box32_t damage) {
    const pel_box box = {MAX(damage.x1, 0), MAX(damage.y1, 0), MIN(damage.x2, source->width),
                         MIN(damage.y2, source->height)};
    if (box.x0 >= box.x1 || box.y0 >= box.y1) {
        return;
    }
    const size_t pixel = pel_format_bytes(source->format);
    const uint8_t *from = (const uint8_t *)source->data + box.x0 * pixel;
    uint8_t *to = (uint8_t *)surface->copy.data + box.x0 * pixel;
    for (int32_t y = box.y0; y < box.y1; y++) {
        memcpy(to + y * surface->copy.stride, from + y * source->stride, (box.x1 - box.x0) * pixel);
    }
    pel_image_damage(surface->image, &box, 1);
}

static bool copy_pixels(struct surface *surface, const pel_pixels *source) {
    const pel_pixels *copy = &surface->copy;
    const ptrdiff_t pixel = (ptrdiff_t)pel_format_bytes(source->format);
    if (pixel == 0 || MAX(source->width, source->height) > LONGEST_SIDE ||
        source->stride < source->width * pixel) {
        return false;
    }
    if (copy->width != source->width || copy->height != source->height ||
        copy->format != source->format) {
        if (!make_copy(surface, source)) {
            return false;
        }
        copy_box(surface, source, (pixman_box32_t){0, 0, source->width, source->height});
        return true;
    }
    int count = 0;
    const pixman_box32_t *boxes = pixman_region32_rectangles(&surface->wlr->buffer_damage, &count);
    if (count > MOST_DAMAGE_BOXES) {
        boxes = pixman_region32_extents(&surface->wlr->buffer_damage);
        count = 1;
    }
    for (int i = 0; i < count; i++) {
        copy_box(surface, source, boxes[i]);
    }
    return true;
}

static bool read_buffer(struct surface *surface) {
    const struct wlr_surface_state *state = &surface->wlr->current;
    struct wlr_buffer *buffer = compat_surface_buffer(surface->wlr);
    if (!buffer || buffer->width != state->buffer_width || buffer->height != state->buffer_height) {
        return surface->copy.width == state->buffer_width &&
               surface->copy.height == state->buffer_height;
    }
    pel_pixels source = {
        .struct_size = sizeof source, .width = buffer->width, .height = buffer->height};
    size_t stride = 0;
    if (!wlr_buffer_begin_data_ptr_access(buffer, WLR_BUFFER_DATA_PTR_ACCESS_READ, &source.data,
                                          &source.format, &stride)) {
        return false;
    }
    source.stride = (ptrdiff_t)stride;
    const bool copied = copy_pixels(surface, &source);
    wlr_buffer_end_data_ptr_access(buffer);
    return copied;
}

static bool is_plain(const struct wlr_surface_state *state) {
    return state->transform == WL_OUTPUT_TRANSFORM_NORMAL && !state->viewport.has_src &&
           !state->viewport.has_dst;
}

/* A region is in the surface's units. Where those are not simply the buffer's, only a wholly
 * opaque surface is declared. */
static void declare_opaque(struct surface *surface) {
    const struct wlr_surface_state *state = &surface->wlr->current;
    pixman_region32_t *region = &surface->wlr->opaque_region;
    pel_box boxes[MOST_DAMAGE_BOXES] = {{0, 0, state->buffer_width, state->buffer_height}};
    pixman_box32_t whole = {0, 0, state->width, state->height};
    int count = 0;
    if (state->width > 0 &&
        pixman_region32_contains_rectangle(region, &whole) == PIXMAN_REGION_IN) {
        count = 1;
    } else if (is_plain(state)) {
        const pixman_box32_t *parts = pixman_region32_rectangles(region, &count);
        const int32_t scale = state->scale;
        count = MIN(count, MOST_DAMAGE_BOXES);
        for (int i = 0; i < count; i++) {
            boxes[i] = (pel_box){parts[i].x1 * scale, parts[i].y1 * scale, parts[i].x2 * scale,
                                 parts[i].y2 * scale};
        }
    }
    pel_image_set_opaque(surface->image, boxes, (size_t)count);
}

static void on_commit(void *owner, void *event) {
    (void)event;
    struct surface *surface = owner;
    const bool has_buffer = surface->wlr->current.buffer_width > 0;
    surface->unreadable = has_buffer && !read_buffer(surface);
    if (has_buffer && !surface->unreadable) {
        declare_opaque(surface);
    } else {
        drop_copy(surface);
    }
    struct wlr_xdg_surface *xdg = compat_xdg_surface(surface->wlr);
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
    drop_copy(surface);
    pel_image_destroy(surface->image);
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
    pel_image_create(surface->shell->scene, NULL, &surface->image);
    hooks_add(&surface->hooks, &surface->wlr->events.commit, on_commit, surface);
    hooks_add(&surface->hooks, &surface->wlr->events.destroy, on_destroy, surface);
}

bool surface_color(const struct surface *surface, int x, int y, pel_color *out) {
    const struct wlr_surface_state *state = &surface->wlr->current;
    const pel_pixels *copy = &surface->copy;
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
