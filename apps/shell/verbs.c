/* What `pellucid-shell msg` can ask for. */
#include "common/names.h"
#include "control.h"
#include "shell.h"

#include <linux/input-event-codes.h>
#include <math.h>

enum {
    MOST_NUMBERS = 4
};

struct call {
    struct shell *shell;
    double numbers[MOST_NUMBERS];
    size_t count;
    json_t *reply;
    struct problem *problem;
};

static json_t *text_json(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

static json_t *rect_json(pel_rect rect) {
    return json_pack("[ffff]", rect.x, rect.y, rect.width, rect.height);
}

static json_t *card_json(const struct shell *shell, pel_card place) {
    const struct card *card = card_from_id(place.id);
    const struct wlr_xdg_toplevel *toplevel =
        ((struct window *)card->windows.head->data)->xdg->toplevel;
    const bool hidden = card_private(shell, card);
    return json_pack("{si so so so si sb sb sb sb}", "id", (int)card->number, "app_id",
                     text_json(toplevel->app_id), "title",
                     text_json(hidden ? NULL : toplevel->title), "rect", rect_json(place.rect),
                     "dialogs", (int)card->windows.length - 1, "visible", place.visible, "closing",
                     place.closing, "private", hidden, "readable", card_readable(card));
}

static json_t *number_json(pel_card_id id) {
    return id ? json_integer(card_from_id(id)->number) : json_null();
}

static bool run_state(struct call *call) {
    const struct shell *shell = call->shell;
    const pel_deck_state state = deck_state(shell);
    json_t *cards = json_array();
    for (uint32_t i = 0; i < state.count; i++) {
        json_array_append_new(cards, card_json(shell, deck_card(shell, i)));
    }
    call->reply =
        json_pack("{ss so so so sb sb sb so so}", "mode", pel_deck_mode_name(state.mode), "cards",
                  cards, "current", number_json(state.current), "focus", number_json(state.focus),
                  "moving", state.moving || shade_moving(shell, time_now()), "shade",
                  shell->chrome.shade.open, "locked", shell->locked, "panel",
                  rect_json(shell->panel), "work_area", rect_json(rect_from_box(shell->work_area)));
    return true;
}

static bool run_stats(struct call *call) {
    const struct shell *shell = call->shell;
    const int64_t period = refresh_period(shell->output.wlr ? shell->output.wlr->refresh : 0);
    call->reply = telemetry_json(&shell->telemetry);
    json_object_set_new(call->reply, "copied_bytes", json_integer((json_int_t)shell->copied_bytes));
    json_object_set_new(call->reply, "refresh_ms", json_real((double)period / (double)NS_PER_MS));
    return true;
}

static bool run_reset(struct call *call) {
    memset(&call->shell->telemetry, 0, sizeof call->shell->telemetry);
    return true;
}

static bool run_reload(struct call *call) {
    return shell_reload(call->shell, call->problem);
}

static bool run_quit(struct call *call) {
    wl_display_terminate(call->shell->display);
    return true;
}

static bool run_shade(struct call *call) {
    shade_set_open(call->shell, !call->shell->chrome.shade.open);
    return true;
}

/* The card with the id given, or the current one. */
static pel_card_id chosen_card(const struct call *call) {
    const pel_deck_state state = deck_state(call->shell);
    for (uint32_t i = 0; i < state.count; i++) {
        const pel_card_id id = deck_card(call->shell, i).id;
        if (call->count ? card_from_id(id)->number == call->numbers[0] : id == state.current) {
            return id;
        }
    }
    problem_set(call->problem, state.count ? "no card has that id" : "there are no cards");
    return 0;
}

static bool run_activate(struct call *call) {
    const pel_card_id id = chosen_card(call);
    return id && succeeded(pel_deck_activate(call->shell->deck, time_now(), id), "go to that card",
                           call->problem);
}

static bool run_close(struct call *call) {
    const pel_card_id id = chosen_card(call);
    return id && succeeded(pel_deck_close(call->shell->deck, time_now(), id), "close that card",
                           call->problem);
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
    return mark(call, false) && (!card_private(call->shell, card_from_id(chosen_card(call))) ||
                                 FAIL(call->problem, "the configuration makes that app private"));
}

/* The number at `index`, if it was given, is milliseconds on the monotonic clock. */
static int64_t time_at(const struct call *call, size_t index) {
    const int64_t now = time_now();
    return index < call->count ? MIN((int64_t)(call->numbers[index] * (double)NS_PER_MS), now)
                               : now;
}

static int32_t touch_of(const struct call *call) {
    return (int32_t)fmin(fabs(call->numbers[0]), INT32_MAX);
}

static pel_point point_at(const struct call *call, size_t index) {
    const pel_rect panel = call->shell->panel;
    return (pel_point){(float)fmin(fmax(call->numbers[index], 0), panel.width),
                       (float)fmin(fmax(call->numbers[index + 1], 0), panel.height)};
}

static bool run_touch_down(struct call *call) {
    contact_down(call->shell, time_at(call, 3), touch_of(call), point_at(call, 1));
    return true;
}

static bool run_touch_move(struct call *call) {
    contact_move(call->shell, time_at(call, 3), touch_of(call), point_at(call, 1));
    return true;
}

static bool run_touch_up(struct call *call) {
    contact_up(call->shell, time_at(call, 1), touch_of(call));
    return true;
}

static bool run_touch_cancel(struct call *call) {
    contacts_cancel(call->shell);
    return true;
}

static bool run_pointer_move(struct call *call) {
    pointer_move(call->shell, time_now(), point_at(call, 0));
    return true;
}

static bool run_pointer_button(struct call *call) {
    /* As X11 and xdotool number them. */
    static const uint32_t buttons[] = {BTN_LEFT, BTN_MIDDLE, BTN_RIGHT};
    const double number = call->numbers[0];
    if (number != 1 && number != 2 && number != 3) {
        return FAIL(call->problem, "the buttons are 1, 2 and 3, from the left");
    }
    pointer_button(call->shell, time_now(), buttons[(int)number - 1], call->numbers[1] != 0);
    return true;
}

static bool run_pointer_wheel(struct call *call) {
    const double notch = 60;
    pointer_wheel(
        call->shell,
        &(struct wheel_event){.time = time_now(), .distance = copysign(notch, call->numbers[0])});
    return true;
}

static const struct verb {
    const char *name, *arguments;
    size_t least, most;
    bool (*run)(struct call *call);
    pel_status (*command)(pel_deck *deck, int64_t time);
    bool injects, only_reads;
} verbs[] = {
    {.name = "enter", .command = pel_deck_enter},
    {.name = "back", .command = pel_deck_back},
    {.name = "next", .command = pel_deck_next},
    {.name = "previous", .command = pel_deck_previous},
    {"activate", "[ID]", 0, 1, .run = run_activate},
    {"close", "[ID]", 0, 1, .run = run_close},
    {"private", "[ID]", 0, 1, .run = run_private},
    {"public", "[ID]", 0, 1, .run = run_public},
    {.name = "shade", .run = run_shade},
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
    {"pointer-button", "BUTTON PRESSED", 2, 2, .run = run_pointer_button, .injects = true},
    {"pointer-wheel", "DIRECTION", 1, 1, .run = run_pointer_wheel, .injects = true},
};

static const struct verb *find_verb(const char *word, struct problem *problem) {
    struct suggestion suggestion = {.word = word};
    for (const struct verb *verb = verbs; verb < verbs + G_N_ELEMENTS(verbs); verb++) {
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

json_t *verb_run(struct shell *shell, char **words, struct problem *problem) {
    const struct verb *verb = find_verb(words[0] ? words[0] : "", problem);
    struct call call = {.shell = shell, .problem = problem};
    if (!verb || !read_numbers(verb, words + 1, &call)) {
        return NULL;
    }
    if (verb->injects && !shell->options.test_input) {
        problem_set(problem, "%s needs a shell that was started with --test-input", verb->name);
        return NULL;
    }
    if (verb->command) {
        verb->command(shell->deck, time_now());
    } else if (!verb->run(&call)) {
        return NULL;
    }
    if (!verb->only_reads) {
        shell_wake(shell);
    }
    return call.reply ? call.reply : json_object();
}
