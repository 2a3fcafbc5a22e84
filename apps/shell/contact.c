/* A contact stays with whoever it came down on, unless it turns into a swipe from the edge. */
#include "shell.h"

static struct contact *find(struct shell *shell, int32_t id) {
    for (size_t i = 0; i < MOST_CONTACTS; i++) {
        struct contact *contact = &shell->input.contacts[i];
        if (contact->holder != HOLDER_NONE && contact->id == id) {
            return contact;
        }
    }
    return NULL;
}

static struct contact *find_free(struct shell *shell) {
    for (size_t i = 0; i < MOST_CONTACTS; i++) {
        if (shell->input.contacts[i].holder == HOLDER_NONE) {
            return &shell->input.contacts[i];
        }
    }
    return NULL;
}

static bool is_clients_touch(const struct shell *shell, const struct contact *contact) {
    return contact->holder == HOLDER_CLIENT && wlr_seat_touch_get_point(shell->seat, contact->id);
}

static void take_from_client(struct shell *shell, const struct contact *contact) {
    if (contact->id == MOUSE_CONTACT) {
        wlr_seat_pointer_notify_clear_focus(shell->seat);
    } else {
        compat_cancel_touch(shell->seat, contact->id);
    }
}

static void give_to_client(struct shell *shell, int64_t time, const struct contact *contact) {
    struct wlr_seat *seat = shell->seat;
    /* A menu's hold on touches can outlive the menu, and would swallow this one. */
    if (!contact->target.surface || !wlr_seat_keyboard_has_grab(seat)) {
        input_end_grabs(shell);
    }
    if (contact->target.surface && contact->id != MOUSE_CONTACT) {
        const pel_point local = placement_local(contact->target.placement, contact->point);
        wlr_seat_touch_notify_down(seat, contact->target.surface, time_to_ms(time), contact->id,
                                   local.x, local.y);
        wlr_seat_touch_notify_frame(seat);
    }
}

/* An on-screen keyboard types as soon as it is touched, too soon to take a swipe back. */
static bool may_swipe_from_layer(const struct shell *shell, const struct contact *contact) {
    struct wlr_surface *surface = contact->target.surface;
    return surface && contact->id != MOUSE_CONTACT && deck_focus(shell) &&
           contact->point.y >= shell->panel.height - shell->config.deck.edge &&
           compat_layer_surface(wlr_surface_get_root_surface(surface));
}

void contact_down(struct shell *shell, int64_t time, int32_t id, pel_point point) {
    /* The same id again means that its release was lost. */
    if (find(shell, id)) {
        contacts_cancel(shell);
    }
    struct contact *contact = find_free(shell);
    input_note(shell, time);
    if (!contact || shell->output.off) {
        return;
    }
    shell->input.pointer_shown = id == MOUSE_CONTACT;
    if (shell->chrome.shade.held) {
        shade_set_open(shell, shell->chrome.shade.open);
        return;
    }
    *contact = (struct contact){.id = id, .point = point};
    const enum holder holder = input_holder_at(shell, point, &contact->target);
    contact->holder = contacts_tracking(shell) ? HOLDER_DECK : holder;
    bool taken = false;
    if (contact->holder == HOLDER_DECK ||
        (contact->holder == HOLDER_CLIENT && !shell->locked && deck_focus(shell))) {
        pel_deck_touch_down(shell->deck, time, id, point, &taken);
    }
    contact->holder = taken ? HOLDER_DECK : contact->holder;
    layers_note_press(shell, contact->target.surface);
    contact->withheld = may_swipe_from_layer(shell, contact);
    if (contact->holder == HOLDER_CLIENT && !contact->withheld) {
        give_to_client(shell, time, contact);
    } else if (contact->holder == HOLDER_SHADE) {
        input_end_grabs(shell);
        shade_down(shell, point);
    } else if (contact->holder == HOLDER_DOCK) {
        contact->launcher = dock_launcher_at(shell, point);
    }
}

static void move_on_client(struct shell *shell, int64_t time, struct contact *contact) {
    struct wlr_seat *seat = shell->seat;
    if (seat->drag) {
        input_holder_at(shell, contact->point, &contact->target);
    }
    if (contact->target.surface) {
        const pel_point local = placement_local(contact->target.placement, contact->point);
        if (seat->drag) {
            wlr_seat_touch_point_focus(seat, contact->target.surface, time_to_ms(time), contact->id,
                                       local.x, local.y);
        }
        wlr_seat_touch_notify_motion(seat, time_to_ms(time), contact->id, local.x, local.y);
        wlr_seat_touch_notify_frame(seat);
    }
}

void contact_move(struct shell *shell, int64_t time, int32_t id, pel_point point) {
    struct contact *contact = find(shell, id);
    if (!contact) {
        return;
    }
    input_note(shell, time);
    contact->point = point;
    if (contact->holder == HOLDER_SHADE) {
        shade_move(shell, point);
        return;
    }
    bool taken = false;
    pel_deck_touch_move(shell->deck, time, id, point, &taken);
    if (contact->holder == HOLDER_CLIENT && taken && deck_state(shell).mode == PEL_DECK_ENTERING) {
        take_from_client(shell, contact);
        input_end_grabs(shell);
        contact->holder = HOLDER_DECK;
    } else if (is_clients_touch(shell, contact)) {
        move_on_client(shell, time, contact);
    }
}

void contact_up(struct shell *shell, int64_t time, int32_t id) {
    struct contact *slot = find(shell, id);
    if (!slot) {
        return;
    }
    const struct contact contact = *slot;
    *slot = (struct contact){0};
    input_note(shell, time);
    pel_deck_touch_up(shell->deck, time, id);
    if (contact.holder == HOLDER_CLIENT && contact.withheld) {
        give_to_client(shell, time, &contact);
    }
    if (is_clients_touch(shell, &contact)) {
        wlr_seat_touch_notify_up(shell->seat, time_to_ms(time), id);
        wlr_seat_touch_notify_frame(shell->seat);
    } else if (contact.holder == HOLDER_SHADE) {
        shade_up(shell, contact.point);
    } else if (contact.holder == HOLDER_DOCK &&
               dock_launcher_at(shell, contact.point) == contact.launcher) {
        dock_launch(shell, contact.launcher);
    }
}

void contacts_cancel(struct shell *shell) {
    for (size_t i = 0; i < MOST_CONTACTS; i++) {
        struct contact *contact = &shell->input.contacts[i];
        if (contact->holder == HOLDER_CLIENT) {
            take_from_client(shell, contact);
        }
        *contact = (struct contact){0};
    }
    pel_deck_cancel(shell->deck, time_now());
    shade_set_open(shell, shell->chrome.shade.open);
}

bool contacts_tracking(const struct shell *shell) {
    const pel_deck_mode mode = deck_state(shell).mode;
    const bool follows = mode == PEL_DECK_ENTERING || mode == PEL_DECK_DRAGGING;
    for (size_t i = 0; i < MOST_CONTACTS && follows; i++) {
        if (shell->input.contacts[i].holder == HOLDER_DECK) {
            return true;
        }
    }
    return shell->chrome.shade.held && shell->chrome.shade.dragged;
}

bool contacts_press(const struct shell *shell, int launcher) {
    for (size_t i = 0; i < MOST_CONTACTS; i++) {
        const struct contact *contact = &shell->input.contacts[i];
        if (contact->holder == HOLDER_DOCK && contact->launcher == launcher) {
            return true;
        }
    }
    return false;
}
