/* What the deck looks like now: its mode, and where its cards are. */
#include <math.h>

#include "base/argument.h"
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

/* How far a row has turned into a cover-flow, from 0 to 1. */
static double flow_share(const pel_deck *deck) {
    return deck->options.layout == PEL_DECK_COVER_FLOW ? openness(deck) : 0;
}

static double card_width(const pel_deck *deck) {
    return whole(deck, deck->options.width * present_scale(deck));
}

static double row_pitch(const pel_deck *deck) {
    return fmax(card_width(deck) + whole(deck, deck->options.gap), 1 / deck->options.scale);
}

double pel_deck_pitch(const pel_deck *deck) {
    double flow = flow_share(deck);
    double flow_pitch = pel_flow_pitch(&deck->options) * card_width(deck);
    return fmax(row_pitch(deck) * (1 - flow) + flow_pitch * flow, 1 / deck->options.scale);
}

/* How many places a card is to the right of the panel's middle. */
static double slots_from_middle(const pel_deck *deck, int32_t index) {
    return index + deck_value(deck, &deck->cards[index].shift) - deck_value(deck, &deck->position);
}

struct card_place {
    pel_rect rect;
    struct matrix turn; /* about the middle of the rect */
};

static struct card_place place_card(const pel_deck *deck, int32_t index) {
    const pel_deck_options *options = &deck->options;
    const struct card *card = &deck->cards[index];
    double width = card_width(deck);
    double height = whole(deck, options->height * present_scale(deck));
    double pitch = row_pitch(deck);
    double middle_x = (options->width - width) / 2 + deck_value(deck, &deck->pan_x);
    /* The row is rounded as one, so that the gaps do not flicker. */
    double x = whole(deck, middle_x - deck_value(deck, &deck->position) * pitch) +
               whole(deck, (index + deck_value(deck, &card->shift)) * pitch);
    double y = whole(deck, (options->height - height) / 2 + deck_value(deck, &deck->pan_y) -
                               deck_value(deck, &card->lift));
    struct matrix turn = matrix_moving(0, 0);
    double flow = flow_share(deck);
    if (flow > 0 && width > 0) {
        double slots = slots_from_middle(deck, index);
        double offset = slots * pitch * (1 - flow) + pel_flow_offset(options, slots) * width * flow;
        x = whole(deck, middle_x) + whole(deck, offset);
        /* Stacks move slowly, so the matrix carries the part of a pixel that the rect cannot. */
        turn = pel_matrix_chain(pel_flow_turn(slots, flow, width),
                                matrix_moving(offset - whole(deck, offset), 0));
    }
    return (struct card_place){{(float)x, (float)y, (float)width, (float)height}, turn};
}

/* The card that is nearest to the panel's middle. */
static int32_t front_card(const pel_deck *deck) {
    int32_t low = 0;
    int32_t high = deck->count - 1;
    while (low < high) {
        int32_t index = (low + high) / 2;
        if (slots_from_middle(deck, index) + slots_from_middle(deck, index + 1) < 0) {
            low = index + 1;
        } else {
            high = index;
        }
    }
    return low;
}

/* A cover-flow is painted from the left end inward, and then from the right end inward. */
static int32_t index_from_back(const pel_deck *deck, int32_t rank) {
    if (deck->options.layout == PEL_DECK_ROW) {
        return rank;
    }
    int32_t front = front_card(deck);
    return rank < front ? rank : deck->count - 1 - (rank - front);
}

static bool covers(const struct card_place *place, pel_point point) {
    double half_width = place->rect.width / 2.0;
    double half_height = place->rect.height / 2.0;
    double x = point.x - (place->rect.x + half_width);
    double y = point.y - (place->rect.y + half_height);
    struct matrix back;
    return pel_matrix_invert(&place->turn, &back) && pel_matrix_apply(&back, &x, &y) &&
           x >= -half_width && x < half_width && y >= -half_height && y < half_height;
}

int32_t pel_deck_card_at(const pel_deck *deck, pel_point point) {
    for (int32_t rank = deck->count - 1; rank >= 0; rank--) {
        int32_t index = index_from_back(deck, rank);
        struct card_place place = place_card(deck, index);
        if (!deck->cards[index].thrown && covers(&place, point)) {
            return index;
        }
    }
    return NO_CARD;
}

/* Whether the box around the turned card meets the panel. Its sides stay upright as it turns. */
static bool is_on_panel(const pel_deck *deck, const struct card_place *place) {
    double half_width = place->rect.width / 2.0;
    double half_height = place->rect.height / 2.0;
    double side_x[2] = {-half_width, half_width};
    double side_reach[2] = {half_height, half_height};
    for (int side = 0; side < 2; side++) {
        (void)pel_matrix_apply(&place->turn, &side_x[side], &side_reach[side]);
    }
    double x = place->rect.x + half_width;
    double y = place->rect.y + half_height;
    double reach = fmax(side_reach[0], side_reach[1]);
    return x + side_x[0] < deck->options.width && x + side_x[1] > 0 &&
           y - reach < deck->options.height && y + reach > 0;
}

static double title_opacity(const pel_deck *deck, int32_t index) {
    double lift = deck_value(deck, &deck->cards[index].lift);
    double lifted = clamp_double(lift / deck->options.close_distance, 0, 1);
    /* A cover-flow has room for one title, which has gone before the next one comes. */
    double aside = deck->options.layout == PEL_DECK_COVER_FLOW
                       ? fmin(2 * fabs(slots_from_middle(deck, index)), 1)
                       : 0;
    double open = openness(deck);
    return open * open * (1 - lifted) * (1 - aside);
}

pel_status pel_deck_card(const pel_deck *deck, uint32_t index, pel_card *out) {
    if (!deck || index >= (uint32_t)deck->count) {
        return deck ? refuse("index", "is past the last card") : REFUSE_NULL(deck);
    }
    const pel_deck_options *options = &deck->options;
    const struct card *card = &deck->cards[index];
    struct card_place place = place_card(deck, (int32_t)index);
    pel_rect rect = place.rect;
    float room = options->height * (1 - options->card_scale) / 2;
    float title_height = (float)whole(deck, fminf(options->title_height, room));
    pel_card ours = {
        .id = card->id,
        .index = index,
        .rect = rect,
        .scale = present_scale(deck) == 1
                     ? 1
                     : fmaxf(rect.width / options->width, rect.height / options->height),
        .radius = (float)(options->radius * openness(deck)),
        .title = {rect.x, rect.y - title_height, rect.width, title_height},
        .title_opacity = (float)title_opacity(deck, (int32_t)index),
        .visible = is_on_panel(deck, &place),
        .closing = card->thrown,
    };
    for (size_t i = 0; i < COUNT_OF(ours.matrix); i++) {
        /* Adding zero makes -0 into 0, so that an upright card has the identity's bytes. */
        ours.matrix[i] = (float)place.turn.at[i] + 0.0F;
    }
    return pel_sized_write(out, &ours, sizeof ours);
}

pel_status pel_deck_card_from_back(const pel_deck *deck, uint32_t rank, pel_card *out) {
    if (!deck || rank >= (uint32_t)deck->count) {
        return deck ? refuse("rank", "is past the last card") : REFUSE_NULL(deck);
    }
    return pel_deck_card(deck, (uint32_t)index_from_back(deck, (int32_t)rank), out);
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
        return REFUSE_NULL(deck);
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
