/* Passes what a client says of its text field to the input method, and that one's text back.
 *
 * An input method that the shell did not start hears nothing of the lock or of a private window.
 * The shell's own keyboard is also activated when it is shown with no field to serve, and its text
 * is then typed as keys. */
#include "input.h"

#include <math.h>

struct field {
    struct input *input;
    struct wlr_text_input_v3 *wlr;
    struct hooks hooks;
    bool enabled;
    bool fresh;   /* it has been enabled since the method last heard of it */
    bool changed; /* or has committed since */
};

static bool method_is_own(const struct input *input) {
    return input->typing.method &&
           screen_keyboard_owns(input->clients, input->typing.method->resource);
}

static struct field *field_in_use(const struct input *input) {
    const struct wlr_surface *focus = input->seat->keyboard_state.focused_surface;
    for (const GList *link = input->typing.fields.head; link && focus; link = link->next) {
        struct field *field = link->data;
        if (field->enabled && field->wlr->focused_surface == focus) {
            return field;
        }
    }
    return NULL;
}

/* The field that the input method may work on, or NULL. */
static struct field *field_to_serve(const struct input *input) {
    const bool secret = input->clients->lock.locked || deck_guarded_card(input->clients);
    return input->typing.method && (!secret || method_is_own(input)) ? field_in_use(input) : NULL;
}

/* Fields */

static void on_field_commit(void *owner, void *event) {
    (void)event;
    struct field *field = owner;
    struct screen_keyboard *keyboard = &field->input->clients->keyboard;
    const bool enabled = field->wlr->current_enabled && field->wlr->focused_surface;
    if (enabled && !field->enabled) {
        field->fresh = true;
        keyboard->wish = keyboard->wish == KEYBOARD_DISMISSED ? KEYBOARD_AS_NEEDED : keyboard->wish;
    }
    field->enabled = enabled;
    field->changed = true;
    core_wake(field->input->core);
}

static void on_field_destroy(void *owner, void *event) {
    (void)event;
    struct field *field = owner;
    g_queue_remove(&field->input->typing.fields, field);
    core_wake(field->input->core);
    hooks_clear(&field->hooks);
    g_free(field);
}

static void follow_focus(struct field *field, struct wlr_surface *focus) {
    if (focus &&
        wl_resource_get_client(focus->resource) != wl_resource_get_client(field->wlr->resource)) {
        focus = NULL;
    }
    if (field->wlr->focused_surface == focus) {
        return;
    }
    field->enabled = false;
    if (field->wlr->focused_surface) {
        wlr_text_input_v3_send_leave(field->wlr);
    }
    if (focus) {
        wlr_text_input_v3_send_enter(field->wlr, focus);
    }
}

static void on_field(void *owner, void *wlr) {
    struct field *field = g_new0(struct field, 1);
    *field = (struct field){.input = owner, .wlr = wlr};
    g_queue_push_tail(&field->input->typing.fields, field);
    hooks_add(&field->hooks, &field->wlr->events.enable, on_field_commit, field);
    hooks_add(&field->hooks, &field->wlr->events.commit, on_field_commit, field);
    hooks_add(&field->hooks, &field->wlr->events.disable, on_field_commit, field);
    hooks_add(&field->hooks, &field->wlr->events.destroy, on_field_destroy, field);
    follow_focus(field, field->input->seat->keyboard_state.focused_surface);
}

/* The input method */

static void on_method_commit(void *owner, void *event) {
    (void)event;
    struct input *input = owner;
    const struct wlr_input_method_v2_state *state = &input->typing.method->current;
    const struct field *field = field_to_serve(input);
    if (field) {
        if (state->preedit.text) {
            wlr_text_input_v3_send_preedit_string(field->wlr, state->preedit.text,
                                                  state->preedit.cursor_begin,
                                                  state->preedit.cursor_end);
        }
        if (state->commit_text) {
            wlr_text_input_v3_send_commit_string(field->wlr, state->commit_text);
        }
        if (state->delete.before_length || state->delete.after_length) {
            wlr_text_input_v3_send_delete_surrounding_text(field->wlr, state->delete.before_length,
                                                           state->delete.after_length);
        }
        wlr_text_input_v3_send_done(field->wlr);
    } else if (state->commit_text && method_is_own(input) && !input->ui->shade.open) {
        if (input->ui->launcher.open) {
            launcher_type(input->ui, state->commit_text);
        } else {
            typist_type(input, state->commit_text);
        }
    }
}

static void forget_method(void *owner, void *event) {
    (void)event;
    struct input *input = owner;
    hooks_clear(&input->typing.method_hooks);
    input->typing.method = NULL;
    input->typing.method_active = false;
    core_wake(input->core);
}

/* There is room for one. The shell's own keyboard takes it from any other. */
static void on_method(void *owner, void *wlr) {
    struct input *input = owner;
    struct typing *typing = &input->typing;
    struct wlr_input_method_v2 *method = wlr;
    struct wlr_input_method_v2 *old = typing->method;
    if (old && !screen_keyboard_owns(input->clients, method->resource)) {
        wlr_input_method_v2_send_unavailable(method);
        return;
    }
    forget_method(input, NULL);
    if (old) {
        wlr_input_method_v2_send_unavailable(old);
    }
    typing->method = method;
    hooks_add(&typing->method_hooks, &method->events.commit, on_method_commit, input);
    hooks_add(&typing->method_hooks, &method->events.destroy, forget_method, input);
}

static void describe(struct wlr_input_method_v2 *method, const struct wlr_text_input_v3 *wlr) {
    const struct wlr_text_input_v3_state *state = &wlr->current;
    if (wlr->active_features & WLR_TEXT_INPUT_V3_FEATURE_SURROUNDING_TEXT) {
        wlr_input_method_v2_send_surrounding_text(
            method, state->surrounding.text ? state->surrounding.text : "",
            state->surrounding.cursor, state->surrounding.anchor);
    }
    wlr_input_method_v2_send_text_change_cause(method, state->text_change_cause);
    if (wlr->active_features & WLR_TEXT_INPUT_V3_FEATURE_CONTENT_TYPE) {
        wlr_input_method_v2_send_content_type(method, state->content_type.hint,
                                              state->content_type.purpose);
    }
}

static void update_method(struct input *input) {
    struct typing *typing = &input->typing;
    struct field *field = field_to_serve(input);
    const bool active = field || (method_is_own(input) && input->clients->keyboard.shown);
    const bool anew =
        active && (!typing->method_active || field != typing->served || (field && field->fresh));
    if (anew) {
        wlr_input_method_v2_send_activate(typing->method);
    } else if (!active && typing->method_active) {
        wlr_input_method_v2_send_deactivate(typing->method);
    } else if (!field || !field->changed) {
        return;
    }
    if (field) {
        describe(typing->method, field->wlr);
        field->fresh = field->changed = false;
    }
    wlr_input_method_v2_send_done(typing->method);
    typing->method_active = active;
    typing->served = field;
}

static bool needs_keyboard(const struct input *input) {
    if (input->clients->lock.locked) {
        return input->last_means != MEANS_KEYS;
    }
    /* The default keyboard stays away if the user runs another. */
    const bool has_other = input->foreign_keyboards > 0 && !input->clients->config->keyboard_named;
    return input->last_means == MEANS_TOUCH && field_in_use(input) && !has_other;
}

void typing_update(struct input *input, int64_t now) {
    struct typing *typing = &input->typing;
    struct screen_keyboard *keyboard = &input->clients->keyboard;
    struct wlr_surface *focus = input->seat->keyboard_state.focused_surface;
    for (const GList *link = typing->fields.head; link; link = link->next) {
        follow_focus(link->data, focus);
    }
    /* The shade only passes over what the user was doing, which stays as it is. */
    if (!input->ui->shade.open) {
        const void *subject = input->ui->launcher.open ? (void *)input->ui : (void *)focus;
        if (subject != typing->subject || !subject) {
            keyboard->wish = KEYBOARD_AS_NEEDED;
        }
        typing->subject = subject;
        screen_keyboard_update(input->clients, subject && needs_keyboard(input), now);
    }
    update_method(input);
}

/* Under the text's cursor, or above it if there is no room. */
void typing_show_popups(struct input *input, struct row *row) {
    const struct field *field = field_to_serve(input);
    if (!field) {
        return;
    }
    const struct placement placement =
        ((struct surface *)field->wlr->focused_surface->data)->placement;
    const pel_rect caret = rect_from_box(field->wlr->current.cursor_rectangle);
    const pel_point top = placement_on_panel(placement, (pel_point){caret.x, caret.y});
    const pel_rect area = rect_from_box(input->clients->work_area);
    struct wlr_input_popup_surface_v2 *popup = NULL;
    wl_list_for_each(popup, &input->typing.method->popup_surfaces, link) {
        const float width = (float)popup->surface->current.width;
        const float height = (float)popup->surface->current.height;
        const float below = top.y + caret.height * placement.scale;
        const pel_point corner = {fmaxf(fminf(top.x, area.x + area.width - width), area.x),
                                  below + height <= area.y + area.height ? below : top.y - height};
        mirror_show(row, popup->surface, (struct placement){corner, 1});
    }
}

struct wlr_input_method_keyboard_grab_v2 *typing_grab(const struct input *input,
                                                      const struct wl_client *client_or_null) {
    const struct wlr_input_method_v2 *method = input->typing.method;
    /* What the method itself types must not come back to it. */
    return field_to_serve(input) && wl_resource_get_client(method->resource) != client_or_null
               ? method->keyboard_grab
               : NULL;
}

bool typing_init(struct input *input) {
    struct wl_display *display = input->core->display;
    struct wlr_text_input_manager_v3 *fields = wlr_text_input_manager_v3_create(display);
    struct wlr_input_method_manager_v2 *methods = wlr_input_method_manager_v2_create(display);
    if (!fields || !methods) {
        return false;
    }
    hooks_add(&input->hooks, compat_new_text_input_signal(fields), on_field, input);
    hooks_add(&input->hooks, compat_new_input_method_signal(methods), on_method, input);
    return true;
}
