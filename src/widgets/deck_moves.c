/* The moves that gestures and commands have in common. */
#include <math.h>

#include "base/number.h"
#include "widgets/deck.h"

/* Device pixels. Places are rounded, so nearer than this nothing moves any more. */
#define TOLERANCE 0.5

int32_t pel_deck_find(const pel_deck *deck, pel_card_id id) {
    for (int32_t i = 0; i < deck->count; i++) {
        if (deck->cards[i].id == id) {
            return i;
        }
    }
    return NO_CARD;
}

int32_t pel_deck_nearest(const pel_deck *deck, double position) {
    return round_int(clamp_double(position, 0, deck->count - 1));
}

struct tuning pel_deck_tuning(const pel_deck *deck, float duration_ms, double unit) {
    return (struct tuning){
        .duration_ms = deck->reduced_motion ? 0 : duration_ms,
        .damping = 1,
        .tolerance = TOLERANCE / (unit * deck->options.scale),
    };
}

void pel_deck_advance(pel_deck *deck, int64_t time_ns) {
    deck->now_ns = time_ns > deck->now_ns ? time_ns : deck->now_ns;
    deck->changed = true;
    for (struct card *card = deck->cards; card < deck->cards + deck->count; card++) {
        if (card->thrown && card->return_ns <= deck->now_ns) {
            pel_deck_drop(deck, card, card->return_ns);
        }
    }
    deck->focused = deck->focused || (!deck->open && pel_deck_view_arrived(deck));
}

void pel_deck_let_go(const pel_deck *deck, struct motion *motion, double speed) {
    struct pose from = {.value = deck_value(deck, motion), .speed = speed};
    struct tuning exact = {.duration_ms = deck->options.settle_ms, .damping = 1};
    pel_motion_launch(motion, deck->now_ns, from, from.value, exact);
}

static void aim_view(pel_deck *deck, int32_t index, double scale, float duration_ms) {
    const pel_deck_options *options = &deck->options;
    double half_side = fmaxf(options->width, options->height) / 2;
    struct tuning lengths = pel_deck_tuning(deck, duration_ms, 1);
    int64_t now = deck->now_ns;
    deck->current = index;
    motion_aim(&deck->scale, now, scale, pel_deck_tuning(deck, duration_ms, half_side));
    motion_aim(&deck->position, now, index, pel_deck_tuning(deck, duration_ms, options->width));
    motion_aim(&deck->pan_x, now, 0, lengths);
    motion_aim(&deck->pan_y, now, 0, lengths);
}

void pel_deck_open_on(pel_deck *deck, int32_t index) {
    if (deck->focused) {
        deck->entered_from = deck->cards[deck->current].id;
    }
    deck->open = true;
    deck->focused = false;
    aim_view(deck, index, deck->options.card_scale, deck->options.settle_ms);
}

void pel_deck_fill_with(pel_deck *deck, int32_t index) {
    deck->open = false;
    aim_view(deck, index, 1, deck->focused ? deck->options.settle_ms : deck->options.expand_ms);
    pel_deck_drop(deck, &deck->cards[index], deck->now_ns);
    deck->focused = deck->focused || pel_deck_view_arrived(deck);
}

void pel_deck_throw(pel_deck *deck, struct card *card) {
    const pel_deck_options *options = &deck->options;
    int64_t wait_ns = (int64_t)(options->close_wait_ms * NS_PER_MS);
    int64_t latest_ns = PEL_DUE_NEVER - 1;
    card->close_requested = true;
    card->thrown = true;
    card->return_ns = deck->now_ns < latest_ns - wait_ns ? deck->now_ns + wait_ns : latest_ns;
    motion_aim(&card->lift, deck->now_ns, options->height,
               pel_deck_tuning(deck, options->settle_ms, 1));
}

void pel_deck_drop(const pel_deck *deck, struct card *card, int64_t time_ns) {
    float duration_ms = deck->open ? deck->options.settle_ms : deck->options.expand_ms;
    card->thrown = false;
    motion_aim(&card->lift, time_ns, 0, pel_deck_tuning(deck, duration_ms, 1));
}

void pel_deck_interrupt(pel_deck *deck) {
    enum gesture gesture = deck->grip.gesture;
    deck->grip.gesture = GESTURE_NONE;
    if (gesture == GESTURE_LIFT) {
        pel_deck_drop(deck, &deck->cards[pel_deck_find(deck, deck->grip.card)], deck->now_ns);
    }
    if (gesture == GESTURE_ENTER || gesture == GESTURE_SWITCH) {
        pel_deck_fill_with(deck, deck->current);
    } else if (gesture != GESTURE_NONE && gesture != GESTURE_EDGE) {
        pel_deck_open_on(deck, deck->current);
    }
}

void pel_deck_finish_motions(pel_deck *deck) {
    motion_finish(&deck->scale);
    motion_finish(&deck->position);
    motion_finish(&deck->pan_x);
    motion_finish(&deck->pan_y);
    for (int32_t i = 0; i < deck->count; i++) {
        motion_finish(&deck->cards[i].shift);
        motion_finish(&deck->cards[i].lift);
    }
    pel_deck_advance(deck, deck->now_ns);
}
