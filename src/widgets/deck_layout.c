/* What the deck looks like now: its mode, and where its cards are. */
#include <math.h>

#include "base/number.h"
#include "base/sized.h"
#include "widgets/deck.h"

static double whole(const pel_deck *deck, double length) {
    return floor(length * deck->options.scale + 0.5) / deck->options.scale;
}

static double present_scale(const pel_deck *deck) {
    return clamp_double(deck_value(deck, &deck->scale), 0, 1);
}

static double openness(const pel_deck *deck) {
    return fmin((1 - present_scale(deck)) / (1 - (double)deck->options.card_scale), 1);
}

double pel_deck_pitch(const pel_deck *deck) {
    double width = whole(deck, deck->options.width * present_scale(deck));
    return fmax(width + whole(deck, deck->options.gap), 1 / deck->options.scale);
}

static pel_rect card_rect(const pel_deck *deck, int32_t index) {
    const pel_deck_options *options = &deck->options;
    const struct card *card = &deck->cards[index];
    double scale = present_scale(deck);
    double width = whole(deck, options->width * scale);
    double height = whole(deck, options->height * scale);
    double pitch = pel_deck_pitch(deck);
    /* The row is rounded as one, so that the gaps do not flicker. */
    double row = whole(deck, (options->width - width) / 2 + deck_value(deck, &deck->pan_x) -
                                 deck_value(deck, &deck->position) * pitch);
    double x = row + whole(deck, (index + deck_value(deck, &card->shift)) * pitch);
    double y = whole(deck, (options->height - height) / 2 + deck_value(deck, &deck->pan_y) -
                               deck_value(deck, &card->lift));
    return (pel_rect){(float)x, (float)y, (float)width, (float)height};
}

int32_t pel_deck_card_at(const pel_deck *deck, pel_point point) {
    for (int32_t i = 0; i < deck->count; i++) {
        pel_rect rect = card_rect(deck, i);
        if (!deck->cards[i].thrown && point.x >= rect.x && point.x < rect.x + rect.width &&
            point.y >= rect.y && point.y < rect.y + rect.height) {
            return i;
        }
    }
    return NO_CARD;
}

pel_status pel_deck_card(const pel_deck *deck, uint32_t index, pel_card *out) {
    if (!deck || index >= (uint32_t)deck->count) {
        return PEL_ERROR_ARGUMENT;
    }
    const pel_deck_options *options = &deck->options;
    const struct card *card = &deck->cards[index];
    pel_rect rect = card_rect(deck, (int32_t)index);
    float room = options->height * (1 - options->card_scale) / 2;
    float title_height = (float)whole(deck, fminf(options->title_height, room));
    double open = openness(deck);
    double lifted = clamp_double(deck_value(deck, &card->lift) / options->close_distance, 0, 1);
    pel_card ours = {
        .id = card->id,
        .rect = rect,
        .scale = present_scale(deck) == 1
                     ? 1
                     : fmaxf(rect.width / options->width, rect.height / options->height),
        .radius = (float)(options->radius * open),
        .title = {rect.x, rect.y - title_height, rect.width, title_height},
        .title_opacity = (float)(open * open * (1 - lifted)),
        .visible = rect.x < options->width && rect.x + rect.width > 0 && rect.y < options->height &&
                   rect.y + rect.height > 0,
        .closing = card->thrown,
    };
    return pel_sized_write(out, &ours, sizeof ours);
}

static bool arrived(const pel_deck *deck, const struct motion *motion) {
    return pel_motion_at(motion, deck->now_ns).arrived;
}

bool pel_deck_view_arrived(const pel_deck *deck) {
    return arrived(deck, &deck->scale) && arrived(deck, &deck->position) &&
           arrived(deck, &deck->pan_x) && arrived(deck, &deck->pan_y);
}

static bool all_arrived(const pel_deck *deck) {
    for (const struct card *card = deck->cards; card < deck->cards + deck->count; card++) {
        if (!arrived(deck, &card->shift) || !arrived(deck, &card->lift)) {
            return false;
        }
    }
    return pel_deck_view_arrived(deck);
}

static int64_t first_return(const pel_deck *deck) {
    int64_t first = PEL_DUE_NEVER;
    for (const struct card *card = deck->cards; card < deck->cards + deck->count; card++) {
        first = card->thrown && card->return_ns < first ? card->return_ns : first;
    }
    return first;
}

int64_t pel_deck_next_due(const pel_deck *deck) {
    if (!deck) {
        return PEL_DUE_NEVER;
    }
    return deck->changed || !all_arrived(deck) ? PEL_DUE_NOW : first_return(deck);
}

static pel_deck_mode present_mode(const pel_deck *deck) {
    enum gesture gesture = deck->grip.gesture;
    if (gesture == GESTURE_ENTER || gesture == GESTURE_SWITCH) {
        return PEL_DECK_ENTERING;
    }
    if (gesture == GESTURE_SLIDE || gesture == GESTURE_LIFT) {
        return PEL_DECK_DRAGGING;
    }
    if (!deck->open) {
        return pel_deck_view_arrived(deck) ? PEL_DECK_NORMAL : PEL_DECK_EXPANDING;
    }
    if (first_return(deck) != PEL_DUE_NEVER) {
        return PEL_DECK_CLOSING;
    }
    return arrived(deck, &deck->scale) ? PEL_DECK_OPEN : PEL_DECK_ENTERING;
}

pel_status pel_deck_describe(const pel_deck *deck, pel_deck_state *out) {
    if (!deck) {
        return PEL_ERROR_ARGUMENT;
    }
    pel_deck_mode mode = present_mode(deck);
    pel_card_id current = deck->count > 0 ? deck->cards[deck->current].id : 0;
    pel_deck_state ours = {
        .mode = mode,
        .count = (uint32_t)deck->count,
        .current = current,
        .focus = deck->focused ? current : 0,
        .openness = (float)openness(deck),
        .moving = mode == PEL_DECK_ENTERING || mode == PEL_DECK_DRAGGING || !all_arrived(deck),
    };
    return pel_sized_write(out, &ours, sizeof ours);
}

const char *pel_deck_mode_name(pel_deck_mode mode) {
    static const char names[][sizeof "expanding"] = {"normal",   "entering",  "deck",
                                                     "dragging", "expanding", "closing"};
    return (size_t)mode < COUNT_OF(names) ? names[mode] : NULL;
}
