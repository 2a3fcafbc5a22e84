/* What lies above all else: the cursor, a drag's icon, and an input method's popups. */
#include "input.h"

#include <wlr/types/wlr_data_device.h>

enum {
    ARROW_SIDE = 28
};

static void on_set_cursor(void *owner, void *data) {
    struct input *input = owner;
    struct pointer *pointer = &input->pointer;
    const struct wlr_seat_pointer_request_set_cursor_event *event = data;
    if (event->seat_client != input->seat->pointer_state.focused_client) {
        return;
    }
    pointer->client_cursor = true;
    pointer->cursor_surface = event->surface;
    pointer->hotspot = (pel_point){(float)event->hotspot_x, (float)event->hotspot_y};
    if (event->surface) {
        ((struct surface *)event->surface->data)->offset = (pel_point){0};
    }
    core_wake(input->core);
}

static void on_focus_change(void *owner, void *data) {
    (void)data;
    ((struct input *)owner)->pointer.client_cursor = false;
}

void cursor_init(struct input *input) {
    pel_node *root = pel_scene_root(input->core->scene);
    input->carried = node_add(root, PEL_NODE_GROUP);
    input->cursor_level = node_add(root, PEL_NODE_GROUP);
    hooks_add(&input->hooks, &input->seat->events.request_set_cursor, on_set_cursor, input);
    hooks_add(&input->hooks, &input->seat->pointer_state.events.focus_change, on_focus_change,
              input);
}

static pel_point drag_point(const struct input *input) {
    const struct wlr_drag *drag = input->seat->drag;
    const bool by_touch = drag->grab_type == WLR_DRAG_GRAB_KEYBOARD_TOUCH;
    for (size_t i = 0; i < MOST_CONTACTS; i++) {
        const struct contact *contact = &input->contacts[i];
        if (contact->holder == HOLDER_CLIENT &&
            (by_touch ? contact->id == drag->touch_id : contact->as_pointer)) {
            return contact->point;
        }
    }
    return input->pointer.point;
}

static void show_with_offset(struct row *row, struct wlr_surface *surface, pel_point corner) {
    const pel_point offset = ((struct surface *)surface->data)->offset;
    mirror_show(row, surface, (struct placement){{corner.x + offset.x, corner.y + offset.y}, 1});
}

bool cursor_is_shown(const struct input *input) {
    const struct pointer *pointer = &input->pointer;
    return pointer->shown && (!pointer->client_cursor || pointer->cursor_surface);
}

void cursor_show(struct input *input) {
    const struct pointer *pointer = &input->pointer;
    const struct wlr_drag *drag = input->seat->drag;
    const pel_point at = pointer->point;
    struct row row = row_begin(input->carried);
    if (!input->clients->lock.locked) {
        typing_show_popups(input, &row);
        if (drag && drag->icon) {
            show_with_offset(&row, drag->icon->surface, drag_point(input));
        }
    }
    row_end(&row);
    row = row_begin(input->cursor_level);
    if (cursor_is_shown(input) && pointer->client_cursor) {
        show_with_offset(&row, pointer->cursor_surface,
                         (pel_point){at.x - pointer->hotspot.x, at.y - pointer->hotspot.y});
    } else if (cursor_is_shown(input)) {
        row_shape(&row, (struct shape){.rect = {at.x, at.y, ARROW_SIDE, ARROW_SIDE},
                                       .color = {0.05F, 0.05F, 0.07F, 1},
                                       .glyph = input->ui->widgets.glyphs[GLYPH_POINTER],
                                       .border = 1.4F,
                                       .border_color = WHITE});
    }
    row_end(&row);
}
