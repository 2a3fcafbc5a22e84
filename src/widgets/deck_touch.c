/* The deck's gestures. */
#include <math.h>

#include "base/argument.h"
#include "base/number.h"
#include "widgets/deck.h"

/* A swipe of this many times the enter distance brings the card to its size in the deck. */
#define FULL_SWIPE 2.0

/* A throw that has come back by this share of the slop was reversed. */
#define REVERSAL 0.5F

static struct offer *find_offer(pel_deck *deck, int32_t touch) {
    for (int32_t i = 0; i < deck->offer_count; i++) {
        if (deck->offers[i].touch == touch) {
            return &deck->offers[i];
        }
    }
    return NULL;
}

static void forget_offer(pel_deck *deck, struct offer *offer) {
    if (offer) {
        const struct offer *last = &deck->offers[--deck->offer_count];
        memmove(offer, offer + 1, (size_t)(last - offer) * sizeof *offer);
    }
}

/* There are more offers than fingers only if releases were lost, and the oldest will be those. */
static void note_offer(pel_deck *deck, struct offer offer) {
    forget_offer(deck, find_offer(deck, offer.touch));
    if (deck->offer_count == MOST_OFFERS) {
        forget_offer(deck, deck->offers);
    }
    deck->offers[deck->offer_count++] = offer;
}

static void press_deck(pel_deck *deck, pel_point point) {
    struct grip *grip = &deck->grip;
    int32_t index = pel_deck_card_at(deck, point);
    double position = deck_value(deck, &deck->position);
    bool coasting = fabs(position - deck->current) * pel_deck_pitch(deck) > deck->options.slop;
    grip->gesture = GESTURE_PRESS;
    grip->card = index == NO_CARD ? 0 : deck->cards[index].id;
    grip->caught = coasting || !deck->open;
    pel_deck_open_on(deck, pel_deck_nearest(deck, position));
    motion_jump(&deck->position, position);
}

static bool begin(pel_deck *deck, int32_t touch, struct sample sample) {
    const pel_deck_options *options = &deck->options;
    struct grip *grip = &deck->grip;
    *grip = (struct grip){.highest = sample.point.y};
    pel_finger_begin(&grip->finger, touch, sample, options->speed_window_ms, options->pause_ms);
    if (!deck->focused) {
        press_deck(deck, sample.point);
        return true;
    }
    /* The client must be where the finger finds it. */
    pel_deck_finish_motions(deck);
    if (deck->count > 0 && options->edge > 0 && sample.point.y >= options->height - options->edge) {
        grip->gesture = GESTURE_EDGE;
    }
    return false;
}

pel_status pel_deck_touch_down(pel_deck *deck, int64_t time_ns, int32_t touch, pel_point point,
                               bool *taken) {
    pel_status status = deck ? pel_finger_accept(&point) : REFUSE_NULL(deck);
    if (status != PEL_OK) {
        return status;
    }
    pel_deck_advance(deck, time_ns);
    enum gesture gesture = deck->grip.gesture;
    /* The same touch again means that its release was lost. */
    bool second = gesture != GESTURE_NONE && touch != deck->grip.finger.touch;
    pel_deck_interrupt(deck);
    bool ours =
        second ? gesture != GESTURE_EDGE : begin(deck, touch, (struct sample){time_ns, point});
    note_offer(deck, (struct offer){touch, ours});
    if (taken) {
        *taken = ours;
    }
    return PEL_OK;
}

static void lock_axis(pel_deck *deck) {
    struct grip *grip = &deck->grip;
    pel_point travel = finger_travel(&grip->finger);
    bool sideways = fabsf(travel.x) > fabsf(travel.y);
    int32_t index = pel_deck_find(deck, grip->card);
    if (grip->gesture == GESTURE_EDGE && !sideways) {
        grip->gesture = travel.y < 0 ? GESTURE_ENTER : GESTURE_NONE;
    } else if (sideways) {
        grip->gesture = grip->gesture == GESTURE_EDGE ? GESTURE_SWITCH : GESTURE_SLIDE;
        /* Caught past an end, it goes on from the travel that would have brought it there. */
        grip->start = resist(deck_value(deck, &deck->position), deck->count - 1,
                             1 / (double)deck->options.resistance);
    } else if (index == NO_CARD) {
        pel_deck_interrupt(deck);
    } else {
        grip->gesture = GESTURE_LIFT;
        grip->start = deck_value(deck, &deck->cards[index].lift);
        pel_deck_open_on(deck, deck->current);
    }
}

/* The scale falls ever more slowly, so that no swipe is long enough to make the card vanish. */
static void track_enter(pel_deck *deck) {
    const pel_deck_options *options = &deck->options;
    const struct finger *finger = &deck->grip.finger;
    double rise = fmaxf(-finger_travel(finger).y, 0);
    double progress = rise / (FULL_SWIPE * options->enter_distance);
    double scale = 1 / (1 + progress * (1 / (double)options->card_scale - 1));
    double from_middle_x = finger->origin.x - options->width / 2;
    double from_middle_y = finger->origin.y - options->height / 2;
    motion_jump(&deck->scale, scale);
    motion_jump(&deck->pan_x, finger_travel(finger).x + from_middle_x * (1 - scale));
    motion_jump(&deck->pan_y, from_middle_y * (1 - scale) - rise);
}

static void track(pel_deck *deck) {
    const struct grip *grip = &deck->grip;
    pel_point travel = finger_travel(&grip->finger);
    double resistance = deck->options.resistance;
    if (grip->gesture == GESTURE_ENTER) {
        track_enter(deck);
    } else if (grip->gesture == GESTURE_LIFT) {
        motion_jump(&deck->cards[pel_deck_find(deck, grip->card)].lift,
                    resist(grip->start - travel.y, INFINITY, resistance));
    } else if (grip->gesture == GESTURE_SLIDE || grip->gesture == GESTURE_SWITCH) {
        double position = grip->start - travel.x / pel_deck_pitch(deck);
        motion_jump(&deck->position, resist(position, deck->count - 1, resistance));
        if (grip->gesture == GESTURE_SLIDE) {
            deck->current = pel_deck_nearest(deck, position);
        }
    }
}

static bool follows(const pel_deck *deck, int32_t touch) {
    return deck->grip.gesture != GESTURE_NONE && deck->grip.finger.touch == touch;
}

pel_status pel_deck_touch_move(pel_deck *deck, int64_t time_ns, int32_t touch, pel_point point,
                               bool *taken) {
    pel_status status = deck ? pel_finger_accept(&point) : REFUSE_NULL(deck);
    if (status != PEL_OK) {
        return status;
    }
    struct grip *grip = &deck->grip;
    if (follows(deck, touch)) {
        pel_deck_advance(deck, time_ns);
        pel_finger_move(&grip->finger, (struct sample){time_ns, point});
        grip->highest = fminf(grip->highest, point.y);
        bool undecided = grip->gesture == GESTURE_EDGE || grip->gesture == GESTURE_PRESS;
        if (undecided && finger_past(&grip->finger, deck->options.slop)) {
            lock_axis(deck);
        }
        track(deck);
    }
    struct offer *offer = find_offer(deck, touch);
    if (offer && (!deck->focused || (follows(deck, touch) && grip->gesture != GESTURE_EDGE))) {
        offer->taken = true;
    }
    if (taken) {
        *taken = offer && offer->taken;
    }
    return PEL_OK;
}

static void release_press(pel_deck *deck) {
    int32_t index = pel_deck_find(deck, deck->grip.card);
    if (index == NO_CARD || deck->grip.caught) {
        pel_deck_open_on(deck, deck->current);
    } else {
        pel_deck_fill_with(deck, index);
    }
}

static void release_enter(pel_deck *deck) {
    if (-finger_travel(&deck->grip.finger).y >= deck->options.enter_distance) {
        pel_deck_open_on(deck, deck->current);
    } else {
        pel_deck_fill_with(deck, deck->current);
    }
}

/* Returns where the row would coast to. */
static double release_row(pel_deck *deck, float speed) {
    double position = deck_value(deck, &deck->position);
    double slots_per_ms = -speed / pel_deck_pitch(deck);
    bool beyond = position < 0 || position > deck->count - 1;
    pel_deck_let_go(deck, &deck->position, slots_per_ms * (beyond ? deck->options.resistance : 1));
    return position + slots_per_ms * deck->options.fling_ms;
}

static void release_switch(pel_deck *deck, float speed) {
    double pulled = deck_value(deck, &deck->position) - deck->current;
    double reach = (release_row(deck, speed) - deck->current) * pel_deck_pitch(deck);
    /* A flick back toward the start undoes the swipe; it does not switch the other way. */
    bool far_enough = fabs(reach) >= deck->options.enter_distance && reach * pulled > 0;
    double step = far_enough ? copysign(1, reach) : 0;
    pel_deck_fill_with(deck, pel_deck_nearest(deck, deck->current + step));
}

static void release_lift(pel_deck *deck, float speed) {
    const pel_deck_options *options = &deck->options;
    const struct grip *grip = &deck->grip;
    struct card *card = &deck->cards[pel_deck_find(deck, grip->card)];
    bool reversed = grip->finger.point.y - grip->highest > options->slop * REVERSAL;
    pel_deck_let_go(deck, &card->lift, reversed ? 0 : -speed);
    if (-finger_travel(&grip->finger).y >= options->close_distance &&
        -speed >= options->close_speed && !reversed) {
        pel_deck_throw(deck, card);
    } else {
        pel_deck_drop(deck, card, deck->now_ns);
    }
}

pel_status pel_deck_touch_up(pel_deck *deck, int64_t time_ns, int32_t touch) {
    if (!deck) {
        return REFUSE_NULL(deck);
    }
    forget_offer(deck, find_offer(deck, touch));
    if (!follows(deck, touch)) {
        return PEL_OK;
    }
    pel_deck_advance(deck, time_ns);
    pel_point speed = pel_finger_speed(&deck->grip.finger, time_ns);
    enum gesture gesture = deck->grip.gesture;
    deck->grip.gesture = GESTURE_NONE;
    switch (gesture) {
    case GESTURE_PRESS:
        release_press(deck);
        break;
    case GESTURE_ENTER:
        release_enter(deck);
        break;
    case GESTURE_SWITCH:
        release_switch(deck, speed.x);
        break;
    case GESTURE_SLIDE:
        pel_deck_open_on(deck, pel_deck_nearest(deck, release_row(deck, speed.x)));
        break;
    case GESTURE_LIFT:
        release_lift(deck, speed.y);
        break;
    default:
        break;
    }
    return PEL_OK;
}
