/* A contact stays with whoever it came down on, unless it turns into a swipe from an edge. */
#include "input.h"

#include "clients/layer.h"

#include <linux/input-event-codes.h>
#include <math.h>

enum {
    TOP_EDGE = 12, /* where the shade is pulled from when there is no bar */
    PULL_DISTANCE = 24
};

static struct contact *find(struct input *input, int32_t id) {
    for (size_t i = 0; i < MOST_CONTACTS; i++) {
        struct contact *contact = &input->contacts[i];
        if (contact->holder != HOLDER_NONE && contact->id == id) {
            return contact;
        }
    }
    return NULL;
}

static struct contact *find_free(struct input *input) {
    for (size_t i = 0; i < MOST_CONTACTS; i++) {
        if (input->contacts[i].holder == HOLDER_NONE) {
            return &input->contacts[i];
        }
    }
    return NULL;
}

static pel_point deck_point(const struct contact *contact) {
    return (pel_point){contact->point.x, contact->point.y - contact->deck_shift};
}

static bool is_clients_touch(const struct input *input, const struct contact *contact) {
    return contact->holder == HOLDER_CLIENT && wlr_seat_touch_get_point(input->seat, contact->id);
}

static void send_button(struct wlr_seat *seat, int64_t time, bool pressed) {
    wlr_seat_pointer_notify_button(seat, time_to_ms(time), BTN_LEFT, pressed);
    wlr_seat_pointer_notify_frame(seat);
}

static void take_from_client(struct input *input, struct contact *contact) {
    if (contact->id != MOUSE_CONTACT && !contact->as_pointer) {
        compat_cancel_touch(input->seat, contact->id);
        return;
    }
    wlr_seat_pointer_notify_clear_focus(input->seat);
    if (contact->as_pointer) {
        send_button(input->seat, time_now(), false);
        contact->as_pointer = false;
    }
}

static bool takes_touches(struct wlr_seat *seat, struct wlr_surface *surface) {
    const struct wlr_seat_client *client =
        wlr_seat_client_for_wl_client(seat, wl_resource_get_client(surface->resource));
    return client && !wl_list_empty(&client->touches);
}

static void give_to_client(struct input *input, int64_t time, struct contact *contact) {
    struct wlr_seat *seat = input->seat;
    struct wlr_surface *surface = contact->target.surface;
    /* A menu's hold on touches can outlive the menu, and would swallow this one. */
    if (!surface || !wlr_seat_keyboard_has_grab(seat)) {
        input_end_grabs(input);
    }
    if (!surface || contact->id == MOUSE_CONTACT) {
        return;
    }
    const pel_point local = placement_local(contact->target.placement, contact->point);
    if (takes_touches(seat, surface)) {
        wlr_seat_touch_notify_down(seat, surface, time_to_ms(time), contact->id, local.x, local.y);
        wlr_seat_touch_notify_frame(seat);
    } else if (seat->pointer_state.button_count == 0) {
        contact->as_pointer = true;
        wlr_seat_pointer_notify_enter(seat, surface, local.x, local.y);
        wlr_seat_pointer_notify_motion(seat, time_to_ms(time), local.x, local.y);
        send_button(seat, time, true);
    }
}

static bool may_swipe(const struct input *input) {
    return !input->clients->lock.locked && !input->clients->config->kiosk;
}

/* An on-screen keyboard types as soon as it is touched, too soon to take a swipe back. */
static bool may_swipe_from_layer(const struct input *input, const struct contact *contact) {
    struct wlr_surface *surface = contact->target.surface;
    return surface && contact->id != MOUSE_CONTACT && may_swipe(input) &&
           !input->ui->launcher.open && deck_focus(input->clients) &&
           contact->point.y >= input->core->panel.height - input->clients->config->deck.edge &&
           compat_layer_surface(wlr_surface_get_root_surface(surface));
}

static void offer_to_deck(struct input *input, int64_t time, struct contact *contact) {
    struct clients *clients = input->clients;
    bool taken = false;
    if (may_swipe(input) && !input->ui->launcher.open &&
        (contact->holder == HOLDER_DECK ||
         (contact->holder == HOLDER_CLIENT && deck_focus(clients)))) {
        contact->deck_shift = clients->deck_shift * deck_state(clients).openness;
        pel_deck_touch_down(clients->deck, time, contact->id, deck_point(contact), &taken);
    }
    contact->holder = taken ? HOLDER_DECK : contact->holder;
}

static void note_press(struct input *input, const struct contact *contact) {
    struct wlr_surface *surface = contact->target.surface;
    struct window *window = deck_focus(input->clients);
    layers_note_press(input->clients, surface);
    if (surface) {
        card_note_press(surface);
    }
    if (window && contact->holder == HOLDER_CLIENT) {
        window_ping(window);
    }
    if (!surface || !screen_keyboard_owns(input->clients, surface->resource)) {
        input->last_means = contact->id == MOUSE_CONTACT ? MEANS_POINTER : MEANS_TOUCH;
    }
}

void contact_down(struct input *input, int64_t time, int32_t id, pel_point point) {
    /* The same id again means that its release was lost. */
    if (find(input, id)) {
        contacts_cancel(input);
    }
    struct contact *contact = find_free(input);
    input_note(input, time);
    if (!contact || !input->ui->output->wanted.enabled) {
        return;
    }
    input->pointer.shown = id == MOUSE_CONTACT;
    /* A second finger ends what the first was doing to the interface. */
    if (input->ui->grip.part != PART_NONE) {
        ui_cancel(input->ui);
        return;
    }
    const struct hit hit = input_hit(input, point);
    *contact = (struct contact){
        .id = id,
        .holder = contacts_tracking(input) ? HOLDER_DECK : hit.holder,
        .start = point,
        .point = point,
        .target = hit.target,
        .may_pull = point.y < TOP_EDGE && !hit.on_top && may_swipe(input),
    };
    offer_to_deck(input, time, contact);
    note_press(input, contact);
    contact->withheld = may_swipe_from_layer(input, contact);
    if (contact->holder == HOLDER_CLIENT && !contact->withheld) {
        give_to_client(input, time, contact);
    } else if (contact->holder == HOLDER_UI) {
        input_end_grabs(input);
        ui_down(input->ui, hit.part, point);
    }
}

static void move_on_client(struct input *input, int64_t time, struct contact *contact) {
    struct wlr_seat *seat = input->seat;
    if (seat->drag) {
        contact->target = input_hit(input, contact->point).target;
    }
    if (!contact->target.surface) {
        return;
    }
    const pel_point local = placement_local(contact->target.placement, contact->point);
    if (contact->as_pointer) {
        wlr_seat_pointer_notify_enter(seat, contact->target.surface, local.x, local.y);
        wlr_seat_pointer_notify_motion(seat, time_to_ms(time), local.x, local.y);
        wlr_seat_pointer_notify_frame(seat);
        return;
    }
    if (seat->drag) {
        wlr_seat_touch_point_focus(seat, contact->target.surface, time_to_ms(time), contact->id,
                                   local.x, local.y);
    }
    wlr_seat_touch_notify_motion(seat, time_to_ms(time), contact->id, local.x, local.y);
    wlr_seat_touch_notify_frame(seat);
}

static void pull_shade(struct input *input, int64_t time, struct contact *contact) {
    const pel_point travel = {contact->point.x - contact->start.x,
                              contact->point.y - contact->start.y};
    if (!contact->may_pull || contact->holder == HOLDER_UI ||
        hypotf(travel.x, travel.y) < PULL_DISTANCE) {
        return;
    }
    contact->may_pull = false;
    if (travel.y > fabsf(travel.x) && !input->seat->drag && input->ui->grip.part == PART_NONE) {
        take_from_client(input, contact);
        input_end_grabs(input);
        pel_deck_cancel(input->clients->deck, time);
        contact->holder = HOLDER_UI;
        ui_down(input->ui, PART_SHADE, contact->start);
    }
}

void contact_move(struct input *input, int64_t time, int32_t id, pel_point point) {
    struct contact *contact = find(input, id);
    if (!contact) {
        return;
    }
    input_note(input, time);
    contact->point = point;
    pull_shade(input, time, contact);
    if (contact->holder == HOLDER_UI) {
        ui_move(input->ui, time, point);
        return;
    }
    bool taken = false;
    pel_deck_touch_move(input->clients->deck, time, id, deck_point(contact), &taken);
    if (contact->holder == HOLDER_CLIENT && taken &&
        deck_state(input->clients).mode == PEL_DECK_ENTERING) {
        take_from_client(input, contact);
        input_end_grabs(input);
        contact->holder = HOLDER_DECK;
    } else if (contact->as_pointer || is_clients_touch(input, contact)) {
        move_on_client(input, time, contact);
    }
}

void contact_up(struct input *input, int64_t time, int32_t id) {
    struct contact *slot = find(input, id);
    if (!slot) {
        return;
    }
    struct contact contact = *slot;
    *slot = (struct contact){0};
    input_note(input, time);
    pel_deck_touch_up(input->clients->deck, time, id);
    if (contact.holder == HOLDER_CLIENT && contact.withheld) {
        give_to_client(input, time, &contact);
    }
    if (contact.as_pointer) {
        send_button(input->seat, time, false);
    } else if (is_clients_touch(input, &contact)) {
        wlr_seat_touch_notify_up(input->seat, time_to_ms(time), id);
        wlr_seat_touch_notify_frame(input->seat);
    } else if (contact.holder == HOLDER_UI) {
        ui_up(input->ui, time, contact.point);
    }
}

void contacts_forget_surface(struct input *input, const struct wlr_surface *surface) {
    for (size_t i = 0; i < MOST_CONTACTS; i++) {
        struct contact *contact = &input->contacts[i];
        if (contact->target.surface != surface) {
            continue;
        }
        contact->target.surface = NULL;
        /* A drag goes on, over other surfaces. */
        if (is_clients_touch(input, contact) && !input->seat->drag) {
            wlr_seat_touch_notify_up(input->seat, time_to_ms(time_now()), contact->id);
            wlr_seat_touch_notify_frame(input->seat);
        }
    }
}

void contacts_cancel(struct input *input) {
    for (size_t i = 0; i < MOST_CONTACTS; i++) {
        struct contact *contact = &input->contacts[i];
        if (contact->holder == HOLDER_CLIENT) {
            take_from_client(input, contact);
        }
        *contact = (struct contact){0};
    }
    pel_deck_cancel(input->clients->deck, time_now());
    ui_cancel(input->ui);
    core_wake(input->core);
}

bool contacts_tracking(const struct input *input) {
    const pel_deck_mode mode = deck_state(input->clients).mode;
    const bool follows = mode == PEL_DECK_ENTERING || mode == PEL_DECK_DRAGGING;
    for (size_t i = 0; i < MOST_CONTACTS && follows; i++) {
        if (input->contacts[i].holder == HOLDER_DECK) {
            return true;
        }
    }
    return input->ui->grip.dragged;
}
