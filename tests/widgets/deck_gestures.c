/* Every gesture, with input and frames at each rate. The expected figures are the same for all. */
#include "hand.h"

enum {
    CARDS = 6,
    REST_X = 57,
    REST_Y = 123,
    PITCH = 464
};

static struct hand hand;
static pel_deck *deck;

static bool press(float x, float y) {
    bool taken = false;
    hand.point = (pel_point){x, y};
    OK(pel_deck_touch_down(deck, hand.now_ns, 0, hand.point, &taken));
    return taken;
}

static void release(void) {
    OK(pel_deck_touch_up(deck, hand.now_ns, 0));
}

static void swipe(pel_point from, float x, float y, double milliseconds, double pause_ms) {
    press(from.x, from.y);
    hand_slide(&hand, x, y, milliseconds);
    hand_wait(&hand, pause_ms);
    release();
}

static const pel_point middle = {284, 700};
static const pel_point edge = {284, 1220};

static void start_on(pel_card_id id, bool open) {
    pel_deck_destroy(deck);
    deck = deck_under(&hand, CARDS);
    OK(pel_deck_activate(deck, 0, id));
    if (open) {
        OK(pel_deck_enter(deck, 0));
    }
    hand_wait(&hand, 1000);
}

static void expect_rest(pel_card_id id, bool open) {
    hand_wait(&hand, 1000);
    pel_deck_state state = state_of(deck);
    pel_card card = card_of(deck, id);
    EXPECT_EQUAL(state.mode, open ? PEL_DECK_OPEN : PEL_DECK_NORMAL);
    EXPECT_EQUAL(state.current, id);
    EXPECT_EQUAL(state.focus, open ? 0 : id);
    EXPECT_EQUAL(card.rect.x, open ? REST_X : 0);
    EXPECT_EQUAL(card.rect.y, open ? REST_Y : 0);
    EXPECT_EQUAL(card.rect.width, open ? 454 : 568);
    EXPECT_EQUAL(card.radius, open ? 26 : 0);
    EXPECT_EQUAL(pel_deck_take_close_request(deck), 0);
    EXPECT(pel_deck_next_due(deck) == PEL_DUE_NEVER);
}

static void entering_keeps_the_point_under_the_finger(void) {
    start_on(2, false);
    EXPECT(!press(100, 1200));
    for (int i = 0; i < 12; i++) {
        hand_slide(&hand, 15, -70, 40);
        pel_card card = card_of(deck, 2);
        EXPECT_EQUAL(state_of(deck).mode, PEL_DECK_ENTERING);
        EXPECT_NEAR(card.rect.x + 100 * card.rect.width / 568, hand.point.x, 1);
        EXPECT_NEAR(card.rect.y + 1200 * card.rect.height / 1232, hand.point.y, 1);
        EXPECT(card.scale < 0.9);
    }
    release();
    expect_rest(2, true);
}

static void entering_needs_the_edge_and_the_distance(void) {
    start_on(2, false);
    swipe((pel_point){284, 1183}, 0, -300, 200, 0);
    expect_rest(2, false);
    swipe(edge, 0, -71, 100, 0);
    expect_rest(2, false);
    swipe((pel_point){284, 1184}, 0, -72, 400, 200);
    expect_rest(2, true);
}

static void sideways_on_the_edge_switches(void) {
    start_on(2, false);
    swipe(edge, -200, 0, 60, 0);
    expect_rest(3, false);
    swipe(edge, 100, 0, 400, 200);
    expect_rest(2, false);
    swipe(edge, 50, 0, 400, 200);
    expect_rest(2, false);
    start_on(1, false);
    swipe(edge, 250, 0, 100, 0);
    expect_rest(1, false);
}

static void drags_track_after_the_slop_on_one_axis(void) {
    start_on(2, true);
    EXPECT(press(middle.x, middle.y));
    hand_slide(&hand, -11, 0, 50);
    EXPECT_EQUAL(card_of(deck, 2).rect.x, REST_X);
    hand_slide(&hand, -9, 0, 50);
    hand_slide(&hand, -80.3F, -300, 200);
    EXPECT_EQUAL(state_of(deck).mode, PEL_DECK_DRAGGING);
    EXPECT_EQUAL(card_of(deck, 2).rect.x, REST_X - 100);
    EXPECT_EQUAL(card_of(deck, 2).rect.y, REST_Y);
    EXPECT_EQUAL(card_of(deck, 3).rect.x, REST_X - 100 + PITCH);
    EXPECT(pel_deck_next_due(deck) == PEL_DUE_NEVER);
    release();
    expect_rest(2, true);
}

static void the_ends_resist(void) {
    start_on(1, true);
    press(100, 600);
    hand_slide(&hand, 200, 0, 100);
    EXPECT_EQUAL(card_of(deck, 1).rect.x, REST_X + 70);
    release();
    expect_rest(1, true);
}

static void flings_rest_where_their_speed_says(void) {
    static const struct {
        float travel, milliseconds, pause_ms;
        pel_card_id rests_on;
    } flings[] = {
        {-120, 200, 0, 2},  /* 120 + 100, just short of half the pitch */
        {-130, 200, 0, 3},  /* 130 + 109 */
        {-400, 80, 0, 5},   /* 400 + 835 */
        {-400, 80, 100, 3}, /* no speed after a pause */
        {400, 40, 0, 1},
    };
    for (size_t i = 0; i < COUNT_OF(flings); i++) {
        check_context("fling %zu", i);
        start_on(2, true);
        swipe(middle, flings[i].travel, 0, flings[i].milliseconds, flings[i].pause_ms);
        expect_rest(flings[i].rests_on, true);
    }
}

static void only_the_end_of_a_drag_gives_its_speed(void) {
    start_on(1, true);
    press(500, 600);
    hand_slide(&hand, -40, 0, 900);
    hand_slide(&hand, -360, 0, 120);
    release();
    hand_wait(&hand, 100);
    /* From 400 away at 3 per ms toward 928, in closed form. */
    EXPECT_NEAR(card_of(deck, 1).rect.x, REST_X - 730, 1);
    expect_rest(3, true);
}

static void a_touch_catches_a_fling(void) {
    start_on(1, true);
    swipe(middle, -400, 0, 80, 0);
    hand_wait(&hand, 30);
    float caught_at = card_of(deck, 1).rect.x;
    press(middle.x, middle.y);
    hand_wait(&hand, 300);
    EXPECT_EQUAL(card_of(deck, 1).rect.x, caught_at);
    release();
    expect_rest(2, true);
}

static void a_tap_expands_and_then_gives_focus(void) {
    start_on(2, true);
    swipe(middle, 3, 3, 60, 0);
    hand_wait(&hand, 140);
    EXPECT_EQUAL(state_of(deck).mode, PEL_DECK_EXPANDING);
    EXPECT_EQUAL(state_of(deck).focus, 0);
    hand_wait(&hand, 40);
    EXPECT_EQUAL(state_of(deck).focus, 2);
    expect_rest(2, false);
    start_on(2, true);
    swipe((pel_point){550, 600}, 0, 0, 60, 0);
    expect_rest(3, false);
    start_on(2, true);
    swipe((pel_point){284, 50}, 0, 0, 60, 0);
    expect_rest(2, true);
}

static void a_touch_reverses_expanding(void) {
    start_on(2, true);
    swipe(middle, 0, 0, 60, 0);
    hand_wait(&hand, 70);
    swipe(middle, 0, 0, 60, 0);
    expect_rest(2, true);
}

static void a_throw_asks_to_close_and_the_card_returns(void) {
    start_on(2, true);
    swipe(middle, 0, -125, 300, 0);
    int64_t thrown_ns = hand.now_ns;
    EXPECT_EQUAL(pel_deck_take_close_request(deck), 2);
    hand_wait(&hand, 1490);
    EXPECT_EQUAL(state_of(deck).mode, PEL_DECK_CLOSING);
    EXPECT(!card_of(deck, 2).visible);
    EXPECT(pel_deck_next_due(deck) == thrown_ns + MS(1500));
    expect_rest(2, true);

    swipe(middle, 0, -300, 100, 0);
    OK(pel_deck_remove(deck, hand.now_ns, pel_deck_take_close_request(deck)));
    EXPECT_EQUAL(card_of(deck, 3).rect.x, REST_X + PITCH);
    expect_rest(3, true);
}

static void weak_throws_do_not_close(void) {
    start_on(2, true);
    swipe(middle, 0, -115, 60, 0);
    expect_rest(2, true);
    swipe(middle, 0, -300, 800, 0);
    expect_rest(2, true);
    swipe(middle, 0, -300, 100, 100);
    expect_rest(2, true);
    press(middle.x, middle.y);
    hand_slide(&hand, 0, -400, 100);
    hand_slide(&hand, 0, 20, 20);
    release();
    expect_rest(2, true);
}

static void interrupt(int kind) {
    if (kind == 0) {
        OK(pel_deck_touch_down(deck, hand.now_ns, 1, middle, NULL));
    } else if (kind == 1) {
        OK(pel_deck_cancel(deck, hand.now_ns));
    } else if (kind == 2) {
        OK(pel_deck_set_panel(deck, 1232, 568, 1));
        OK(pel_deck_set_panel(deck, 568, 1232, 1));
    } else {
        OK(pel_deck_remove(deck, hand.now_ns, 2));
    }
}

static void interruptions_settle(void) {
    static const pel_point travels[] = {{0, -300}, {-150, 0}, {0, 0}};
    for (int trial = 0; trial < 24; trial++) {
        int kind = trial % 4;
        bool open = trial / 4 % 2;
        pel_point travel = travels[trial / 8];
        pel_card_id survivor = kind == 3 ? 3 : 2;
        check_context("trial %d", trial);
        start_on(2, open);
        press(middle.x, open ? middle.y : edge.y);
        hand_slide(&hand, travel.x, travel.y, 100);
        interrupt(kind);
        hand_slide(&hand, travel.x, travel.y, 100);
        release();
        expect_rest(survivor, open);
        EXPECT(press(middle.x, middle.y) == open);
        release();
        expect_rest(survivor, false);
    }
}

static void reduced_motion_tracks_but_asks_for_no_frames(void) {
    start_on(2, false);
    OK(pel_deck_set_reduced_motion(deck, true));
    press(edge.x, edge.y);
    hand_slide(&hand, 0, -100, 100);
    EXPECT_WITHIN(card_of(deck, 2).scale, 0.82, 0.88);
    release();
    swipe(middle, -400, 0, 80, 0);
    OK(pel_deck_update(deck, hand.now_ns));
    EXPECT_EQUAL(card_of(deck, 5).rect.x, REST_X);
    EXPECT(pel_deck_next_due(deck) == PEL_DUE_NEVER);
    swipe(middle, 0, 0, 20, 0);
    EXPECT_EQUAL(state_of(deck).focus, 5);
    OK(pel_deck_update(deck, hand.now_ns));
    EXPECT(pel_deck_next_due(deck) == PEL_DUE_NEVER);
}

int main(void) {
    static const struct test_case cases[] = {
        CASE(entering_keeps_the_point_under_the_finger),
        CASE(entering_needs_the_edge_and_the_distance),
        CASE(sideways_on_the_edge_switches),
        CASE(drags_track_after_the_slop_on_one_axis),
        CASE(the_ends_resist),
        CASE(flings_rest_where_their_speed_says),
        CASE(only_the_end_of_a_drag_gives_its_speed),
        CASE(a_touch_catches_a_fling),
        CASE(a_tap_expands_and_then_gives_focus),
        CASE(a_touch_reverses_expanding),
        CASE(a_throw_asks_to_close_and_the_card_returns),
        CASE(weak_throws_do_not_close),
        CASE(interruptions_settle),
        CASE(reduced_motion_tracks_but_asks_for_no_frames),
    };
    int status = run_at_every_rate(cases, COUNT_OF(cases));
    pel_deck_destroy(deck);
    return status;
}
