/* The deck's life, its cards and its commands. */
#include "widgets/deck.h"

#include "base/argument.h"
#include "base/number.h"
#include "base/sized.h"
#include "widgets/figures.h"

enum {
    USUAL_CAPACITY = 64
};

/* It leaves room for two neighbours on each side. */
#define USUAL_FLOW_SCALE 0.5F

#define AT(member) offsetof(pel_deck_options, member)

static const struct figure figures[] = {
    {AT(width), 0, 1, GREATEST_FIGURE},
    {AT(height), 0, 1, GREATEST_FIGURE},
    {AT(scale), 1, LEAST_FIGURE, GREATEST_FIGURE},
    {AT(card_scale), 0.8F, 0.1F, 0.99F},
    {AT(gap), 10, 0, GREATEST_FIGURE},
    {AT(radius), 26, 0, GREATEST_FIGURE},
    {AT(title_height), 56, 0, GREATEST_FIGURE},
    {AT(edge), 48, 0, GREATEST_FIGURE},
    {AT(enter_distance), 72, LEAST_FIGURE, GREATEST_FIGURE},
    {AT(slop), 12, 0, GREATEST_FIGURE},
    {AT(resistance), 0.35F, LEAST_FIGURE, 1},
    {AT(fling_ms), 167, 0, LONGEST_MS},
    {AT(speed_window_ms), 120, 1, LONGEST_MS},
    {AT(pause_ms), 80, 1, LONGEST_MS},
    {AT(expand_ms), 160, 1, LONGEST_MS},
    {AT(settle_ms), 420, 1, LONGEST_MS},
    {AT(close_distance), 120, LEAST_FIGURE, GREATEST_FIGURE},
    {AT(close_speed), 0.4F, LEAST_FIGURE, GREATEST_FIGURE},
    {AT(close_wait_ms), 1500, 1, LONGEST_MS},
    {AT(stack_step), 0.14F, 0.02F, 0.5F},
};

static size_t deck_bytes(uint32_t capacity) {
    return sizeof(pel_deck) + capacity * sizeof(struct card);
}

static pel_status read_options(pel_deck_options *given, const pel_deck_options *options) {
    pel_status status = pel_sized_read(given, sizeof *given, options, "options");
    if (status != PEL_OK) {
        return status;
    }
    if (given->layout != PEL_DECK_ROW && given->layout != PEL_DECK_COVER_FLOW) {
        return refuse_unknown("options.layout");
    }
    if (given->layout == PEL_DECK_COVER_FLOW && given->card_scale == 0) {
        given->card_scale = USUAL_FLOW_SCALE;
    }
    return pel_figures_settle(given, figures, COUNT_OF(figures));
}

static void show_nothing(pel_deck *deck) {
    deck->open = false;
    deck->current = 0;
    deck->grip.gesture = GESTURE_NONE;
    motion_jump(&deck->scale, 1);
    motion_jump(&deck->position, 0);
    pel_deck_finish_motions(deck);
}

pel_status pel_deck_create(const pel_deck_options *options, pel_deck **out) {
    pel_deck_options given;
    struct heap heap;
    pel_status status = out ? read_options(&given, options) : REFUSE_NULL(out);
    if (status != PEL_OK) {
        return status;
    }
    status = pel_heap_init(&heap, given.allocator);
    if (status != PEL_OK) {
        return status;
    }
    if (given.capacity > PEL_MAX_CARDS) {
        return PEL_ERROR_LIMIT;
    }
    given.capacity = given.capacity ? given.capacity : USUAL_CAPACITY;
    pel_deck *deck = pel_heap_zeroed(&heap, deck_bytes(given.capacity));
    if (!deck) {
        return PEL_ERROR_MEMORY;
    }
    deck->heap = heap;
    deck->options = given;
    deck->now_ns = INT64_MIN;
    show_nothing(deck);
    *out = deck;
    return PEL_OK;
}

void pel_deck_destroy(pel_deck *deck) {
    if (deck) {
        pel_heap_release(&deck->heap, deck, deck_bytes(deck->options.capacity));
    }
}

static void return_thrown(pel_deck *deck, int32_t index) {
    (void)index;
    for (int32_t i = 0; i < deck->count; i++) {
        if (deck->cards[i].thrown) {
            pel_deck_drop(deck, &deck->cards[i], deck->now_ns);
        }
    }
}

static void adopt_options(pel_deck *deck, pel_deck_options options) {
    options.allocator = deck->options.allocator;
    options.capacity = deck->options.capacity;
    if (same_bytes(&options, &deck->options, sizeof options)) {
        return;
    }
    deck->options = options;
    deck->changed = true;
    pel_deck_interrupt(deck);
    return_thrown(deck, 0);
    if (deck->open) {
        pel_deck_open_on(deck, deck->current);
    }
    pel_deck_finish_motions(deck);
}

pel_status pel_deck_set_options(pel_deck *deck, const pel_deck_options *options) {
    pel_deck_options given;
    pel_status status = deck ? read_options(&given, options) : REFUSE_NULL(deck);
    if (status == PEL_OK) {
        adopt_options(deck, given);
    }
    return status;
}

pel_status pel_deck_set_panel(pel_deck *deck, float width, float height, float scale) {
    const pel_deck_options panel = {
        .struct_size = sizeof panel, .width = width, .height = height, .scale = scale};
    pel_deck_options given;
    pel_status status = deck ? read_options(&given, &panel) : REFUSE_NULL(deck);
    if (status == PEL_OK) {
        pel_deck_options options = deck->options;
        options.width = given.width;
        options.height = given.height;
        options.scale = given.scale;
        adopt_options(deck, options);
    }
    return status;
}

pel_status pel_deck_set_reduced_motion(pel_deck *deck, bool reduced) {
    if (!deck) {
        return REFUSE_NULL(deck);
    }
    bool newly = reduced && !deck->reduced_motion;
    deck->reduced_motion = reduced;
    if (newly) {
        pel_deck_finish_motions(deck);
    }
    return PEL_OK;
}

pel_status pel_deck_update(pel_deck *deck, int64_t time_ns) {
    if (!deck) {
        return REFUSE_NULL(deck);
    }
    pel_deck_advance(deck, time_ns);
    deck->changed = false;
    return PEL_OK;
}

pel_status pel_deck_add(pel_deck *deck, int64_t time_ns, pel_card_id id) {
    if (!deck) {
        return REFUSE_NULL(deck);
    }
    if (id == 0 || pel_deck_find(deck, id) != NO_CARD) {
        return refuse("id", id == 0 ? "is 0" : "is in the deck already");
    }
    if ((uint32_t)deck->count == deck->options.capacity) {
        return PEL_ERROR_LIMIT;
    }
    pel_deck_advance(deck, time_ns);
    struct card *card = &deck->cards[deck->count++];
    *card = (struct card){.id = id};
    if (deck->open) {
        pel_motion_launch(&card->shift, deck->now_ns, (struct pose){.value = 1}, 0,
                          pel_deck_tuning(deck, deck->options.settle_ms, deck->options.width));
    }
    return PEL_OK;
}

/* The cards from `first` up to `end` have new slots, and slide there from `slots` away. */
static void slide_home(pel_deck *deck, int32_t first, int32_t end, double slots) {
    struct tuning tuning = pel_deck_tuning(deck, deck->options.settle_ms, deck->options.width);
    for (int32_t i = first; i < end; i++) {
        struct motion *shift = &deck->cards[i].shift;
        struct pose from = pel_motion_at(shift, deck->now_ns);
        from.value += slots;
        pel_motion_launch(shift, deck->now_ns, from, 0, tuning);
    }
}

pel_status pel_deck_remove(pel_deck *deck, int64_t time_ns, pel_card_id id) {
    int32_t index = deck ? pel_deck_find(deck, id) : NO_CARD;
    if (index == NO_CARD) {
        return deck ? refuse("id", "is not in the deck") : REFUSE_NULL(deck);
    }
    pel_deck_advance(deck, time_ns);
    if (index == deck->current || (id == deck->grip.card && deck->grip.gesture != GESTURE_SLIDE)) {
        pel_deck_interrupt(deck);
    }
    bool unseen = index != deck->current && !deck->open && deck->grip.gesture == GESTURE_NONE &&
                  pel_deck_view_arrived(deck);
    deck->count--;
    memmove(&deck->cards[index], &deck->cards[index + 1],
            (size_t)(deck->count - index) * sizeof(struct card));
    if (deck->count == 0) {
        show_nothing(deck);
        return PEL_OK;
    }
    /* The gap closes from the side away from the middle, so what the user looks at stays put. */
    if (index < deck->current || deck->current == deck->count) {
        deck->current--;
        deck->position.target--;
        deck->grip.start -= deck->grip.gesture == GESTURE_LIFT ? 0 : 1;
        slide_home(deck, 0, unseen ? 0 : index, -1);
    } else if (!unseen) {
        slide_home(deck, index, deck->count, 1);
    }
    if (!deck->open) {
        pel_deck_drop(deck, &deck->cards[deck->current], deck->now_ns);
    }
    return PEL_OK;
}

pel_card_id pel_deck_take_close_request(pel_deck *deck) {
    for (int32_t i = 0; deck && i < deck->count; i++) {
        if (deck->cards[i].close_requested) {
            deck->cards[i].close_requested = false;
            return deck->cards[i].id;
        }
    }
    return 0;
}

/* Runs `action` on the card with this id, or on the current one for 0. */
static pel_status command(pel_deck *deck, int64_t time_ns, pel_card_id id,
                          void (*action)(pel_deck *deck, int32_t index)) {
    if (!deck || (id != 0 && pel_deck_find(deck, id) == NO_CARD)) {
        return deck ? refuse("id", "is not in the deck") : REFUSE_NULL(deck);
    }
    if (deck->count > 0) {
        pel_deck_advance(deck, time_ns);
        pel_deck_interrupt(deck);
        action(deck, id ? pel_deck_find(deck, id) : deck->current);
    }
    return PEL_OK;
}

static void go_back(pel_deck *deck, int32_t index) {
    int32_t origin = pel_deck_find(deck, deck->entered_from);
    if (deck->open) {
        pel_deck_fill_with(deck, origin == NO_CARD ? index : origin);
    }
}

static void go_to(pel_deck *deck, int32_t index) {
    (deck->open ? pel_deck_open_on : pel_deck_fill_with)(deck, pel_deck_nearest(deck, index));
}

static void go_right(pel_deck *deck, int32_t index) {
    go_to(deck, index + 1);
}

static void go_left(pel_deck *deck, int32_t index) {
    go_to(deck, index - 1);
}

static void ask_to_close(pel_deck *deck, int32_t index) {
    struct card *card = &deck->cards[index];
    if (!deck->open) {
        card->close_requested = true;
    } else if (!card->thrown) {
        pel_deck_throw(deck, card);
    }
}

pel_status pel_deck_cancel(pel_deck *deck, int64_t time_ns) {
    if (deck) {
        deck->offer_count = 0;
    }
    return command(deck, time_ns, 0, return_thrown);
}

pel_status pel_deck_enter(pel_deck *deck, int64_t time_ns) {
    return command(deck, time_ns, 0, pel_deck_open_on);
}

pel_status pel_deck_back(pel_deck *deck, int64_t time_ns) {
    return command(deck, time_ns, 0, go_back);
}

pel_status pel_deck_next(pel_deck *deck, int64_t time_ns) {
    return command(deck, time_ns, 0, go_right);
}

pel_status pel_deck_previous(pel_deck *deck, int64_t time_ns) {
    return command(deck, time_ns, 0, go_left);
}

pel_status pel_deck_activate(pel_deck *deck, int64_t time_ns, pel_card_id id) {
    return command(deck, time_ns, id, pel_deck_fill_with);
}

pel_status pel_deck_close(pel_deck *deck, int64_t time_ns, pel_card_id id) {
    return command(deck, time_ns, id, ask_to_close);
}
