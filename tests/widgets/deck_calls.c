/* The deck's layout, commands, options and errors. */
#include <math.h>
#include <string.h>

#include "../library/support/heap.h"
#include "hand.h"

static void expect_whole(float length, float scale) {
    EXPECT_NEAR(length * scale, roundf(length * scale), 1e-3);
}

static void lays_out_on_any_panel(void) {
    static const float panels[][3] = {
        {568, 1232, 1}, {1232, 568, 1}, {240, 320, 1}, {360, 800, 3}, {1280, 720, 1.25F}};
    struct hand hand;
    pel_deck *deck = deck_under(&hand, 3);
    OK(pel_deck_enter(deck, 0));
    for (size_t i = 0; i < COUNT_OF(panels); i++) {
        float width = panels[i][0], height = panels[i][1], scale = panels[i][2];
        check_context("%gx%g", width, height);
        OK(pel_deck_set_panel(deck, width, height, scale));
        hand_wait(&hand, 1000);
        pel_card card = card_of(deck, 1);
        EXPECT_NEAR(card.rect.width, 0.8 * width, 0.5);
        EXPECT_NEAR(card.rect.height, 0.8 * height, 0.5);
        EXPECT_WITHIN(card.scale * width, card.rect.width - 1e-3, card.rect.width + 2);
        EXPECT_WITHIN(card.scale * height, card.rect.height - 1e-3, card.rect.height + 2);
        EXPECT_NEAR(card.rect.x, 0.1 * width, 1);
        EXPECT_NEAR(card_of(deck, 2).rect.x - card.rect.x - card.rect.width, 10, 0.5);
        EXPECT_WITHIN(card.title.y, 0, card.rect.y - 24);
        EXPECT_EQUAL(card.title_opacity, 1);
        EXPECT(card_of(deck, 2).visible && !card_of(deck, 3).visible);
        hand.point = (pel_point){width / 2, height / 2};
        OK(pel_deck_touch_down(deck, hand.now_ns, 0, hand.point, NULL));
        for (int step = 0; step < 5; step++) {
            hand_slide(&hand, -7.37F, 0, 16);
            expect_whole(card_of(deck, 2).rect.x, scale);
            expect_whole(card_of(deck, 2).rect.width, scale);
            EXPECT_EQUAL(card_of(deck, 2).rect.width, card.rect.width);
        }
    }
    pel_deck_destroy(deck);
}

static void commands_reach_every_state(void) {
    static const struct {
        pel_status (*run)(pel_deck *deck, int64_t time_ns);
        const char *mode;
        pel_card_id current;
    } steps[] = {
        {pel_deck_previous, "normal", 1}, {pel_deck_next, "normal", 2},
        {pel_deck_back, "normal", 2},     {pel_deck_enter, "deck", 2},
        {pel_deck_next, "deck", 3},       {pel_deck_next, "deck", 3},
        {pel_deck_enter, "deck", 3},      {pel_deck_back, "normal", 2},
        {pel_deck_enter, "deck", 2},      {pel_deck_previous, "deck", 1},
    };
    struct hand hand;
    pel_deck *deck = deck_under(&hand, 3);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        check_context("step %zu", i);
        OK(steps[i].run(deck, hand.now_ns));
        hand_wait(&hand, 1000);
        EXPECT(strcmp(pel_deck_mode_name(state_of(deck).mode), steps[i].mode) == 0);
        EXPECT_EQUAL(state_of(deck).current, steps[i].current);
    }
    OK(pel_deck_close(deck, hand.now_ns, 0));
    EXPECT_EQUAL(pel_deck_take_close_request(deck), 1);
    EXPECT_EQUAL(state_of(deck).mode, PEL_DECK_CLOSING);
    hand_wait(&hand, 500);
    OK(pel_deck_activate(deck, hand.now_ns, 1));
    hand_wait(&hand, 400);
    EXPECT_EQUAL(state_of(deck).focus, 1);
    EXPECT_EQUAL(card_of(deck, 1).rect.y, 0);
    OK(pel_deck_close(deck, hand.now_ns, 3));
    EXPECT_EQUAL(pel_deck_take_close_request(deck), 3);
    EXPECT_EQUAL(state_of(deck).mode, PEL_DECK_NORMAL);
    pel_deck_destroy(deck);
}

static void a_drag_outlives_other_cards(void) {
    struct hand hand;
    pel_deck *deck = deck_under(&hand, 4);
    OK(pel_deck_activate(deck, 0, 3));
    OK(pel_deck_enter(deck, 0));
    hand_wait(&hand, 1000);
    hand.point = (pel_point){300, 600};
    OK(pel_deck_touch_down(deck, hand.now_ns, 0, hand.point, NULL));
    hand_slide(&hand, -50, 0, 50);
    OK(pel_deck_remove(deck, hand.now_ns, 1));
    OK(pel_deck_remove(deck, hand.now_ns, 4));
    OK(pel_deck_add(deck, hand.now_ns, 5));
    hand_slide(&hand, -50, 0, 50);
    EXPECT_EQUAL(state_of(deck).mode, PEL_DECK_DRAGGING);
    EXPECT_EQUAL(card_of(deck, 3).rect.x, 57 - 100);
    pel_deck_destroy(deck);
}

static void speed_comes_from_the_devices_timestamps(void) {
    struct hand hand;
    pel_deck *deck = deck_under(&hand, 6);
    OK(pel_deck_enter(deck, 0));
    /* A mouse at 2000 Hz, all of whose events arrive after a late frame. */
    OK(pel_deck_update(deck, MS(2000)));
    OK(pel_deck_touch_down(deck, MS(1000), 0, (pel_point){500, 600}, NULL));
    for (int i = 1; i <= 240; i++) {
        float travel = i <= 200 ? 3.0F * (float)i : 600 + 0.01F * (float)(i - 200);
        OK(pel_deck_touch_move(deck, MS(1000 + 0.5 * i), 0, (pel_point){500 - travel, 600}, NULL));
    }
    OK(pel_deck_touch_up(deck, MS(1120), 0));
    EXPECT_EQUAL(state_of(deck).current, 4); /* 600 + 5 * 167 */
    pel_deck_destroy(deck);
}

static void figures_are_options(void) {
    pel_deck_options options = {sizeof options,     .width = 400, .height = 400,
                                .card_scale = 0.5F, .gap = -1,    .radius = 8};
    pel_deck *deck = NULL;
    OK(pel_deck_create(&options, &deck));
    OK(pel_deck_add(deck, 0, 1));
    OK(pel_deck_add(deck, 0, 2));
    OK(pel_deck_enter(deck, 0));
    OK(pel_deck_update(deck, INT64_MAX));
    EXPECT_EQUAL(card_of(deck, 2).rect.x, 300);
    EXPECT_EQUAL(card_of(deck, 2).radius, 8);
    OK(pel_deck_close(deck, INT64_MAX, 0));

    options.card_scale = 2;
    FAILS(PEL_ERROR_NUMBER, pel_deck_set_options(deck, &options));
    options.card_scale = 0.25F;
    OK(pel_deck_set_options(deck, &options));
    OK(pel_deck_set_panel(deck, 800, 400, 1));
    EXPECT_EQUAL(state_of(deck).mode, PEL_DECK_OPEN);
    EXPECT_EQUAL(card_of(deck, 2).rect.x, 500);
    OK(pel_deck_update(deck, INT64_MAX));
    options.width = 800;
    OK(pel_deck_set_options(deck, &options));
    EXPECT(pel_deck_next_due(deck) == PEL_DUE_NEVER);
    pel_deck_destroy(deck);
}

static void reduced_motion_stills_a_card_that_is_due_back(void) {
    struct hand hand;
    pel_deck *deck = deck_under(&hand, 2);
    OK(pel_deck_enter(deck, 0));
    OK(pel_deck_close(deck, INT64_MAX, 2));
    OK(pel_deck_set_reduced_motion(deck, true));
    OK(pel_deck_update(deck, INT64_MAX));
    EXPECT(pel_deck_next_due(deck) == PEL_DUE_NEVER);
    pel_deck_destroy(deck);
}

static bool move_is_taken(pel_deck *deck, int32_t touch) {
    bool taken = false;
    OK(pel_deck_touch_move(deck, 0, touch, (pel_point){300, 600}, &taken));
    return taken;
}

static void takes_only_touches_that_were_offered(void) {
    struct hand hand;
    pel_deck *deck = deck_under(&hand, 2);
    for (int32_t lost = 100; lost < 200; lost++) {
        OK(pel_deck_touch_down(deck, 0, lost, (pel_point){300, 600}, NULL));
    }
    OK(pel_deck_touch_down(deck, 0, 1, (pel_point){300, 600}, NULL));
    EXPECT(!move_is_taken(deck, 1));
    OK(pel_deck_enter(deck, 0));
    EXPECT(move_is_taken(deck, 1));
    EXPECT(!move_is_taken(deck, 2));
    OK(pel_deck_back(deck, 0));
    hand_wait(&hand, 1000);
    EXPECT(move_is_taken(deck, 1));
    OK(pel_deck_touch_up(deck, 0, 1));
    EXPECT(!move_is_taken(deck, 1));
    pel_deck_destroy(deck);
}

static void refuses_bad_input(void) {
    struct heap heap;
    heap_init(&heap, 0xa5);
    pel_deck *deck = NULL;
    pel_deck_options options = {sizeof options, &heap.allocator, .width = 100};
    FAILS(PEL_ERROR_ARGUMENT, pel_deck_create(NULL, &deck));
    FAILS(PEL_ERROR_NUMBER, pel_deck_create(&options, &deck));
    options.height = 100;
    options.slop = NAN;
    FAILS(PEL_ERROR_NUMBER, pel_deck_create(&options, &deck));
    options.slop = 0;
    options.capacity = PEL_MAX_CARDS + 1;
    FAILS(PEL_ERROR_LIMIT, pel_deck_create(&options, &deck));
    options.capacity = 1;
    heap.first_failure = heap.last_failure = 1;
    FAILS(PEL_ERROR_MEMORY, pel_deck_create(&options, &deck));
    OK(pel_deck_create(&options, &deck));

    OK(pel_deck_enter(deck, 0));
    EXPECT_EQUAL(state_of(deck).mode, PEL_DECK_NORMAL);
    FAILS(PEL_ERROR_ARGUMENT, pel_deck_add(deck, 0, 0));
    OK(pel_deck_add(deck, 0, 7));
    FAILS(PEL_ERROR_ARGUMENT, pel_deck_add(deck, 0, 7));
    FAILS(PEL_ERROR_LIMIT, pel_deck_add(deck, 0, 8));
    FAILS(PEL_ERROR_ARGUMENT, pel_deck_remove(deck, 0, 8));
    FAILS(PEL_ERROR_ARGUMENT, pel_deck_activate(deck, 0, 8));
    FAILS(PEL_ERROR_ARGUMENT, pel_deck_card(deck, 1, &(pel_card){.struct_size = sizeof(pel_card)}));
    FAILS(PEL_ERROR_NUMBER, pel_deck_touch_down(deck, 0, 0, (pel_point){NAN, 0}, NULL));
    FAILS(PEL_ERROR_NUMBER, pel_deck_set_panel(deck, -1, 100, 1));
    FAILS(PEL_ERROR_ARGUMENT, pel_deck_update(NULL, 0));
    EXPECT_EQUAL(card_of(deck, 7).rect.width, 100);
    pel_deck_destroy(deck);
    heap_expect_empty(&heap);
}

int main(void) {
    static const struct test_case cases[] = {
        CASE(lays_out_on_any_panel),
        CASE(commands_reach_every_state),
        CASE(a_drag_outlives_other_cards),
        CASE(speed_comes_from_the_devices_timestamps),
        CASE(figures_are_options),
        CASE(takes_only_touches_that_were_offered),
        CASE(reduced_motion_stills_a_card_that_is_due_back),
        CASE(refuses_bad_input),
    };
    return run_once(cases, COUNT_OF(cases));
}
