#include "hand.h"

#include <stdio.h>

static const int rates[] = {30, 52, 60, 120};
static const struct test_case *running;
static size_t rate_count;
int hand_hertz = 60;

static const char *case_name(size_t index) {
    static char name[96];
    snprintf(name, sizeof name, rate_count > 1 ? "%s at %d Hz" : "%s",
             running[index / rate_count].name, rates[index % rate_count]);
    return name;
}

static void run_case(size_t index) {
    hand_hertz = rate_count > 1 ? rates[index % rate_count] : hand_hertz;
    running[index / rate_count].run();
}

int run_at_every_rate(const struct test_case *cases, size_t count) {
    running = cases;
    rate_count = COUNT_OF(rates);
    return check_run(count * rate_count, case_name, run_case);
}

int run_once(const struct test_case *cases, size_t count) {
    running = cases;
    rate_count = 1;
    return check_run(count, case_name, run_case);
}

static void step_toward(struct hand *hand, int64_t end_ns) {
    int64_t next_ns = hand->now_ns + MS(1000.0 / hand_hertz);
    hand->now_ns = next_ns < end_ns ? next_ns : end_ns;
}

void hand_slide(struct hand *hand, float x, float y, double milliseconds) {
    pel_point from = hand->point;
    int64_t end_ns = hand->now_ns + MS(milliseconds);
    while (hand->now_ns < end_ns) {
        step_toward(hand, end_ns);
        float share = 1 - (float)(end_ns - hand->now_ns) / (float)MS(milliseconds);
        hand->point = (pel_point){from.x + x * share, from.y + y * share};
        hand->move(hand);
        hand->frame(hand);
    }
}

void hand_wait(struct hand *hand, double milliseconds) {
    int64_t end_ns = hand->now_ns + MS(milliseconds);
    while (hand->now_ns < end_ns) {
        step_toward(hand, end_ns);
        hand->frame(hand);
    }
}

static void move_on_deck(struct hand *hand) {
    OK(pel_deck_touch_move(hand->widget, hand->now_ns, 0, hand->point, NULL));
}

static void update_deck(struct hand *hand) {
    if (pel_deck_next_due(hand->widget) <= hand->now_ns) {
        OK(pel_deck_update(hand->widget, hand->now_ns));
    }
}

pel_deck *deck_under(struct hand *hand, int count) {
    pel_deck_options options = {sizeof options, .width = 568, .height = 1232};
    pel_deck *deck = NULL;
    OK(pel_deck_create(&options, &deck));
    for (int id = 1; id <= count; id++) {
        OK(pel_deck_add(deck, 0, id));
    }
    *hand = (struct hand){.widget = deck, .move = move_on_deck, .frame = update_deck};
    return deck;
}

pel_deck_state state_of(const pel_deck *deck) {
    pel_deck_state state = {.struct_size = sizeof state};
    OK(pel_deck_describe(deck, &state));
    return state;
}

pel_card card_of(const pel_deck *deck, pel_card_id id) {
    pel_card card = {.struct_size = sizeof card};
    for (uint32_t i = 0; card.id != id; i++) {
        OK(pel_deck_card(deck, i, &card));
    }
    return card;
}
