#include "verbs.h"

#include "clients/layer.h"
#include "common/names.h"

#include <linux/input-event-codes.h>
#include <math.h>

enum {
    MOST_NUMBERS = 4
};

struct call {
    const struct verbs *verbs;
    struct ui *ui;
    struct input *input;
    double numbers[MOST_NUMBERS];
    size_t count;
    json_t *reply;
    struct problem *problem;
};

static bool run_state(struct call *call) {
    call->reply = state_json(call->ui);
    return true;
}

static bool run_stats(struct call *call) {
    call->reply = stats_json(call->ui);
    return true;
}

static bool run_reset(struct call *call) {
    memset(&call->ui->output->telemetry, 0, sizeof call->ui->output->telemetry);
    return true;
}

static bool run_reload(struct call *call) {
    return call->verbs->reload(call->verbs->reload_data, call->problem);
}

static bool run_quit(struct call *call) {
    call->ui->core->quitting = true;
    return true;
}

static bool run_keyboard(struct call *call) {
    ui_act(call->ui, ACTION_KEYBOARD);
    return call->ui->config->keyboard ||
           FAIL(call->problem, "there is no keyboard; name one in the configuration");
}

static bool run_lock(struct call *call) {
    ui_act(call->ui, ACTION_LOCK);
    return call->ui->config->lock ||
           FAIL(call->problem, "there is no locker; name one in the configuration");
}

static bool run_rotate(struct call *call) {
    struct output *output = call->ui->output;
    struct output_settings settings = output->wanted;
    const double degrees = call->numbers[0];
    if (degrees != 0 && degrees != 90 && degrees != 180 && degrees != 270) {
        return FAIL(call->problem, "the turns are 0, 90, 180 and 270");
    }
    const unsigned turns = call->count ? (unsigned)degrees / 90 : settings.transform + 1;
    settings.transform = transform_turned(settings.transform, turns);
    return output_change(output, settings) || FAIL(call->problem, "the output refuses to turn");
}

/* The card with the id given, or the current one. */
static pel_card_id chosen_card(const struct call *call) {
    const pel_deck_state state = deck_state(call->ui->clients);
    for (uint32_t i = 0; i < state.count; i++) {
        const pel_card_id id = deck_card(call->ui->clients, i).id;
        if (call->count ? card_from_id(id)->number == call->numbers[0] : id == state.current) {
            return id;
        }
    }
    problem_set(call->problem, state.count ? "no card has that id" : "there are no cards");
    return 0;
}

static bool run_activate(struct call *call) {
    const pel_card_id id = chosen_card(call);
    return id && succeeded(pel_deck_activate(call->ui->clients->deck, time_now(), id),
                           "go to that card", call->problem);
}

static bool run_close(struct call *call) {
    const pel_card_id id = chosen_card(call);
    return id && succeeded(pel_deck_close(call->ui->clients->deck, time_now(), id),
                           "close that card", call->problem);
}

static bool mark(const struct call *call, bool marked) {
    struct card *card = card_from_id(chosen_card(call));
    if (card) {
        card->marked_private = marked;
    }
    return card;
}

static bool run_private(struct call *call) {
    return mark(call, true);
}

static bool run_public(struct call *call) {
    return mark(call, false) &&
           (!card_private(call->ui->clients, card_from_id(chosen_card(call))) ||
            FAIL(call->problem, "the configuration makes that app private"));
}

/* The number at `index`, if it was given, is milliseconds on the monotonic clock. */
static int64_t time_at(const struct call *call, size_t index) {
    const int64_t now = time_now();
    return index < call->count ? MIN((int64_t)(call->numbers[index] * (double)NS_PER_MS), now)
                               : now;
}

static int32_t whole_at(const struct call *call, size_t index) {
    return (int32_t)fmin(fabs(call->numbers[index]), INT32_MAX);
}

static pel_point point_at(const struct call *call, size_t index) {
    const pel_rect panel = call->ui->core->panel;
    return (pel_point){(float)fmin(fmax(call->numbers[index], 0), panel.width),
                       (float)fmin(fmax(call->numbers[index + 1], 0), panel.height)};
}

static bool run_touch_down(struct call *call) {
    contact_down(call->input, time_at(call, 3), whole_at(call, 0), point_at(call, 1));
    return true;
}

static bool run_touch_move(struct call *call) {
    contact_move(call->input, time_at(call, 3), whole_at(call, 0), point_at(call, 1));
    return true;
}

static bool run_touch_up(struct call *call) {
    contact_up(call->input, time_at(call, 1), whole_at(call, 0));
    return true;
}

static bool run_touch_cancel(struct call *call) {
    contacts_cancel(call->input);
    return true;
}

static bool run_pointer_move(struct call *call) {
    pointer_move_to(call->input, time_now(), point_at(call, 0));
    return true;
}

static bool run_pointer_move_by(struct call *call) {
    const pel_point delta = {(float)call->numbers[0], (float)call->numbers[1]};
    pointer_move_by(call->input, &(struct motion_event){time_now(), delta, delta});
    return true;
}

static bool run_pointer_button(struct call *call) {
    /* As X11 and xdotool number them. */
    static const uint32_t buttons[] = {BTN_LEFT, BTN_MIDDLE, BTN_RIGHT};
    const double number = call->numbers[0];
    if (number != 1 && number != 2 && number != 3) {
        return FAIL(call->problem, "the buttons are 1, 2 and 3, from the left");
    }
    pointer_button(call->input, &(struct button_event){time_now(), buttons[(int)number - 1],
                                                       call->numbers[1] != 0});
    return true;
}

static bool run_pointer_wheel(struct call *call) {
    const double notch = 15; /* libinput's distance for one */
    const double notches = fmin(fmax(call->numbers[0], -1), 1);
    pointer_wheel(
        call->input,
        &(struct wheel_event){.time = time_now(), .distance = notches * notch, .notches = notches});
    return true;
}

static bool run_place(struct call *call) {
    const double far = 1e6;
    const pel_point corner = {(float)fmin(fmax(call->numbers[2], -far), far),
                              (float)fmin(fmax(call->numbers[3], -far), far)};
    const struct surface *surface =
        surface_find(call->ui->clients, (uint32_t)whole_at(call, 0), (uint32_t)whole_at(call, 1));
    if (surface && surface->window && surface->window->card) {
        window_float(surface->window, corner);
        return true;
    }
    return (surface && layer_float(surface->wlr, corner)) ||
           FAIL(call->problem, "that client shows no window or layer with that surface");
}

static const struct verb {
    const char *name, *arguments;
    size_t least, most;
    bool (*run)(struct call *call);
    pel_status (*command)(pel_deck *deck, int64_t time);
    enum action action;
    bool injects, only_reads;
} known[] = {
    {.name = "enter", .command = pel_deck_enter},
    {.name = "back", .command = pel_deck_back},
    {.name = "next", .command = pel_deck_next},
    {.name = "previous", .command = pel_deck_previous},
    {"activate", "[ID]", 0, 1, .run = run_activate},
    {"close", "[ID]", 0, 1, .run = run_close},
    {"private", "[ID]", 0, 1, .run = run_private},
    {"public", "[ID]", 0, 1, .run = run_public},
    {.name = "shade", .action = ACTION_SHADE},
    {.name = "launcher", .action = ACTION_LAUNCHER},
    {.name = "keyboard", .run = run_keyboard},
    {.name = "lock", .run = run_lock},
    {.name = "sleep", .action = ACTION_SLEEP},
    {"rotate", "[DEGREES]", 0, 1, .run = run_rotate},
    {.name = "state", .run = run_state, .only_reads = true},
    {.name = "stats", .run = run_stats, .only_reads = true},
    {.name = "reset-stats", .run = run_reset, .only_reads = true},
    {.name = "reload", .run = run_reload},
    {.name = "quit", .run = run_quit},
    {"touch-down", "FINGER X Y [MS]", 3, 4, .run = run_touch_down, .injects = true},
    {"touch-move", "FINGER X Y [MS]", 3, 4, .run = run_touch_move, .injects = true},
    {"touch-up", "FINGER [MS]", 1, 2, .run = run_touch_up, .injects = true},
    {.name = "touch-cancel", .run = run_touch_cancel, .injects = true},
    {"pointer-move", "X Y", 2, 2, .run = run_pointer_move, .injects = true},
    {"pointer-move-by", "X Y", 2, 2, .run = run_pointer_move_by, .injects = true},
    {"pointer-button", "BUTTON PRESSED", 2, 2, .run = run_pointer_button, .injects = true},
    {"pointer-wheel", "NOTCHES", 1, 1, .run = run_pointer_wheel, .injects = true},
    {"place", "CLIENT SURFACE X Y", 4, 4, .run = run_place, .injects = true},
};

static const struct verb *find_verb(const char *word, struct problem *problem) {
    struct suggestion suggestion = {.word = word};
    for (const struct verb *verb = known; verb < known + G_N_ELEMENTS(known); verb++) {
        if (name_matches(verb->name, word)) {
            return verb;
        }
        suggestion_offer(&suggestion, verb->name);
    }
    problem_set(problem, "unknown verb \"%.60s\"; did you mean \"%s\"?", word, suggestion.nearest);
    return NULL;
}

static bool read_numbers(const struct verb *verb, char **words, struct call *call) {
    const double largest = 1e12;
    bool fine = true;
    for (; *words && fine; words++) {
        char *end = NULL;
        const double number = g_ascii_strtod(*words, &end);
        fine = call->count < verb->most && end != *words && !*end && fabs(number) < largest;
        if (fine) {
            call->numbers[call->count++] = number;
        }
    }
    return (fine && call->count >= verb->least) ||
           FAIL(call->problem, "%s takes %s", verb->name,
                verb->arguments ? verb->arguments : "no arguments");
}

json_t *verb_run(void *verbs, char **words, struct problem *problem) {
    const struct verb *verb = find_verb(words[0] ? words[0] : "", problem);
    struct call call = {.verbs = verbs, .problem = problem};
    call.ui = call.verbs->ui;
    call.input = call.verbs->input;
    if (!verb || !read_numbers(verb, words + 1, &call)) {
        return NULL;
    }
    if (verb->injects && !call.verbs->test_input) {
        problem_set(problem, "%s needs a shell that was started with --test-input", verb->name);
        return NULL;
    }
    if (verb->command) {
        verb->command(call.ui->clients->deck, time_now());
    } else if (verb->action != ACTION_NONE) {
        ui_act(call.ui, verb->action);
    } else if (!verb->run(&call)) {
        return NULL;
    }
    if (!verb->only_reads) {
        core_wake(call.ui->core);
    }
    return call.reply ? call.reply : json_object();
}
