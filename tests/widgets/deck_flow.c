/* The cover-flow: its shape, its paint order, and touches on turned cards. */
#include <string.h>

#include "hand.h"

enum {
    CARDS = 7,
    MIDDLE = 4,
    PANEL_WIDTH = 568,
    PANEL_HEIGHT = 1232
};

static const float identity[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
static struct hand hand;
static pel_deck *deck;

static pel_deck_options flow_options(void) {
    return (pel_deck_options){sizeof(pel_deck_options), .width = PANEL_WIDTH,
                              .height = PANEL_HEIGHT, .layout = PEL_DECK_COVER_FLOW};
}

static void start_with(pel_deck_options options) {
    pel_deck_destroy(deck);
    deck = deck_under(&hand, CARDS);
    OK(pel_deck_set_options(deck, &options));
    OK(pel_deck_activate(deck, 0, MIDDLE));
    OK(pel_deck_enter(deck, 0));
    hand_wait(&hand, 1000);
}

static void press(float x, float y) {
    hand.point = (pel_point){x, y};
    OK(pel_deck_touch_down(deck, hand.now_ns, 0, hand.point, NULL));
}

static void release(void) {
    OK(pel_deck_touch_up(deck, hand.now_ns, 0));
}

/* Where the top corner of a card's left (-1) or right (1) side is drawn. */
static pel_point corner(const pel_card *card, float side) {
    const float *m = card->matrix;
    const pel_rect rect = card->rect;
    const float x = side * rect.width / 2;
    const float y = -rect.height / 2;
    const float w = m[6] * x + m[7] * y + m[8];
    return (pel_point){rect.x + rect.width / 2 + (m[0] * x + m[1] * y + m[2]) / w,
                       rect.y + rect.height / 2 + (m[3] * x + m[4] * y + m[5]) / w};
}

static bool is_upright(pel_card card) {
    bool same = true;
    for (size_t i = 0; i < COUNT_OF(identity); i++) {
        same = same && card.matrix[i] == identity[i];
    }
    return same;
}

static pel_card from_back(uint32_t rank) {
    pel_card card = {.struct_size = sizeof card};
    OK(pel_deck_card_from_back(deck, rank, &card));
    return card;
}

static void a_row_is_upright_and_painted_from_the_left(void) {
    pel_deck_options options = flow_options();
    options.layout = PEL_DECK_ROW;
    start_with(options);
    for (uint32_t i = 0; i < CARDS; i++) {
        EXPECT(from_back(i).id == i + 1 && from_back(i).index == i && is_upright(from_back(i)));
    }
}

static void neighbours_are_stacked_behind_the_middle_card(void) {
    static const pel_card_id order[CARDS] = {1, 2, 3, 7, 6, 5, 4};
    start_with(flow_options());
    for (uint32_t i = 0; i < CARDS; i++) {
        EXPECT_EQUAL(from_back(i).id, order[i]);
        EXPECT_EQUAL(from_back(i).index, order[i] - 1);
    }
    const pel_card middle = card_of(deck, MIDDLE);
    EXPECT(is_upright(middle) && middle.rect.x == 142 && middle.rect.width == 284);
    EXPECT_EQUAL(middle.title_opacity, 1);
    for (int away = 1; away <= 3; away++) {
        const pel_card inner = card_of(deck, MIDDLE + away - 1);
        const pel_card right = card_of(deck, MIDDLE + away);
        const pel_card left = card_of(deck, MIDDLE - away);
        EXPECT(corner(&right, -1).x < corner(&inner, 1).x);
        EXPECT(corner(&right, 1).x > corner(&inner, 1).x + 30);
        EXPECT(corner(&right, -1).y > corner(&right, 1).y + 30);
        EXPECT(corner(&right, 1).y > middle.rect.y);
        EXPECT_NEAR(corner(&left, -1).x, PANEL_WIDTH - corner(&right, 1).x, 0.01);
        EXPECT_NEAR(corner(&left, -1).y, corner(&right, 1).y, 0.01);
        EXPECT_EQUAL(right.title_opacity, 0);
    }
    OK(pel_deck_back(deck, hand.now_ns));
    hand_wait(&hand, 1000);
    for (uint32_t i = 0; i < CARDS; i++) {
        const pel_card card = from_back(i);
        EXPECT(is_upright(card) && card.visible == (card.id == MIDDLE));
    }
}

static void visibility_follows_the_turned_outline(void) {
    pel_deck_options options = flow_options();
    options.stack_step = 0.24F;
    start_with(options);
    const pel_card last = card_of(deck, CARDS);
    EXPECT(last.rect.x < PANEL_WIDTH && corner(&last, -1).x < PANEL_WIDTH && last.visible);
    options.stack_step = 0.36F;
    start_with(options);
    const pel_card beyond = card_of(deck, CARDS);
    EXPECT(beyond.rect.x < PANEL_WIDTH && corner(&beyond, -1).x > PANEL_WIDTH && !beyond.visible);
}

/* The cards of the frame before, by id. An id of 0 marks one that was not there. */
static struct seen {
    pel_card card;
    uint32_t rank;
} seen[CARDS + 1];
static int trades;

static bool overlap(const pel_card *a, const pel_card *b) {
    return corner(a, -1).x < corner(b, 1).x && corner(b, -1).x < corner(a, 1).x;
}

/* No card jumps, and no two that overlap change their order. */
static void watch_frame(struct hand *moving) {
    struct seen now[CARDS + 1] = {0};
    OK(pel_deck_update(deck, moving->now_ns));
    for (uint32_t rank = 0; rank < state_of(deck).count; rank++) {
        const pel_card card = from_back(rank);
        EXPECT_EQUAL(now[card.id].card.id, 0);
        now[card.id] = (struct seen){card, rank};
    }
    for (int a = 1; a <= CARDS; a++) {
        if (!now[a].card.id || !seen[a].card.id || !now[a].card.visible) {
            continue;
        }
        for (int side = -1; side <= 1; side += 2) {
            EXPECT_NEAR(corner(&now[a].card, side).x, corner(&seen[a].card, side).x, 4);
            EXPECT_NEAR(corner(&now[a].card, side).y, corner(&seen[a].card, side).y, 4);
        }
        for (int b = 1; b < a; b++) {
            if (now[b].card.id && (now[a].rank < now[b].rank) != (seen[a].rank < seen[b].rank)) {
                EXPECT(!overlap(&now[a].card, &now[b].card) ||
                       !overlap(&seen[a].card, &seen[b].card));
                trades++;
            }
        }
    }
    memcpy(seen, now, sizeof seen);
}

static void slide_throw_close_and_open(void) {
    press(500, 600);
    hand_slide(&hand, -14, 0, 20);
    hand_slide(&hand, -400, 0, 300);
    release();
    hand_wait(&hand, 800);
    OK(pel_deck_previous(deck, hand.now_ns));
    OK(pel_deck_previous(deck, hand.now_ns));
    hand_wait(&hand, 800);
    const pel_card_id thrown = state_of(deck).current;
    OK(pel_deck_close(deck, hand.now_ns, thrown));
    hand_wait(&hand, 500);
    OK(pel_deck_remove(deck, hand.now_ns, thrown));
    hand_wait(&hand, 800);
    OK(pel_deck_activate(deck, hand.now_ns, 2));
    hand_wait(&hand, 500);
    OK(pel_deck_next(deck, hand.now_ns));
    OK(pel_deck_enter(deck, hand.now_ns));
    hand_wait(&hand, 800);
}

static void nothing_jumps_as_it_slides_closes_and_opens(void) {
    static const float steps[] = {0.02F, 0, 0.5F};
    const int usual_hertz = hand_hertz;
    /* So fast that no card moves far between two frames, and with no slop to jump over. */
    hand_hertz = 20000;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        pel_deck_options options = flow_options();
        options.stack_step = steps[i];
        options.slop = options.gap = -1;
        start_with(options);
        memset(seen, 0, sizeof seen);
        trades = 0;
        hand.frame = watch_frame;
        slide_throw_close_and_open();
        EXPECT_AT_LEAST(trades, 6);
    }
    hand_hertz = usual_hertz;
}

static pel_card_id tap(pel_point point) {
    press(point.x, point.y);
    release();
    const pel_deck_state state = state_of(deck);
    return state.mode == PEL_DECK_EXPANDING ? state.current : 0;
}

/* The scene's own hit test is the reference. */
static void taps_find_the_card_that_a_scene_shows(void) {
    pel_scene *scene = NULL;
    pel_node *nodes[CARDS + 1] = {NULL};
    OK(pel_scene_create(NULL, &scene));
    start_with(flow_options());
    for (uint32_t rank = 0; rank < CARDS; rank++) {
        const pel_card card = from_back(rank);
        OK(pel_node_create(pel_scene_root(scene), PEL_NODE_RECT, &nodes[card.id]));
        OK(pel_node_set_rect(nodes[card.id], card.rect));
        OK(pel_node_set_matrix(nodes[card.id], card.matrix));
    }
    unsigned found = 0;
    for (int y = 290; y < 380; y += 7) {
        for (int x = 2; x < PANEL_WIDTH; x += 9) {
            const pel_point point = {(float)x + 0.5F, (float)y + 0.5F};
            check_context("at %d, %d", x, y);
            start_with(flow_options());
            const pel_card_id id = tap(point);
            EXPECT(nodes[id] == pel_scene_node_at(scene, point, NULL));
            found |= 1U << id;
        }
    }
    EXPECT_EQUAL(found, (2U << CARDS) - 1);
    pel_scene_destroy(scene);
}

static void the_middle_card_sets_off_with_the_finger(void) {
    start_with(flow_options());
    press(284, 600);
    hand_slide(&hand, -20, 0, 100);
    const pel_card card = card_of(deck, MIDDLE);
    EXPECT_NEAR(card.rect.x, 142 - 20, 1);
    EXPECT(corner(&card, 1).y > corner(&card, -1).y);
}

static void a_card_is_thrown_out_of_a_stack(void) {
    start_with(flow_options());
    press(470, 600);
    hand_slide(&hand, 0, -200, 150);
    release();
    EXPECT_EQUAL(pel_deck_take_close_request(deck), MIDDLE + 1);
    hand_wait(&hand, 1000);
    EXPECT(!card_of(deck, MIDDLE + 1).visible);
    EXPECT_EQUAL(tap((pel_point){470, 600}), MIDDLE + 2);
}

static void reduced_motion_jumps(void) {
    start_with(flow_options());
    OK(pel_deck_set_reduced_motion(deck, true));
    OK(pel_deck_next(deck, hand.now_ns));
    OK(pel_deck_update(deck, hand.now_ns));
    EXPECT(pel_deck_next_due(deck) == PEL_DUE_NEVER);
    EXPECT(from_back(CARDS - 1).id == MIDDLE + 1 && is_upright(from_back(CARDS - 1)));
    EXPECT(!is_upright(card_of(deck, MIDDLE)));
}

static void bad_calls_are_refused(void) {
    pel_card card = {.struct_size = sizeof card};
    pel_deck_options options = flow_options();
    start_with(options);
    FAILS(PEL_ERROR_ARGUMENT, pel_deck_card_from_back(deck, CARDS, &card));
    FAILS(PEL_ERROR_ARGUMENT, pel_deck_card_from_back(NULL, 0, &card));
    FAILS(PEL_ERROR_ARGUMENT, pel_deck_card_from_back(deck, 0, NULL));
    options.stack_step = 0.6F;
    FAILS(PEL_ERROR_NUMBER, pel_deck_set_options(deck, &options));
    options = flow_options();
    options.layout++;
    FAILS(PEL_ERROR_ARGUMENT, pel_deck_set_options(deck, &options));
}

int main(void) {
    static const struct test_case cases[] = {
        CASE(a_row_is_upright_and_painted_from_the_left),
        CASE(neighbours_are_stacked_behind_the_middle_card),
        CASE(visibility_follows_the_turned_outline),
        CASE(nothing_jumps_as_it_slides_closes_and_opens),
        CASE(taps_find_the_card_that_a_scene_shows),
        CASE(the_middle_card_sets_off_with_the_finger),
        CASE(a_card_is_thrown_out_of_a_stack),
        CASE(reduced_motion_jumps),
        CASE(bad_calls_are_refused),
    };
    int status = run_once(cases, COUNT_OF(cases));
    pel_deck_destroy(deck);
    return status;
}
