/* Swipes a deck open, taps a tab, and lets a spring arrive. */
#include "must.h"

static const int64_t second = 1000000000;

static void open_a_deck(void) {
    const pel_deck_options options = {sizeof options, .width = 400, .height = 800,
                                      .card_scale = 0.5F};
    pel_deck_state state = {.struct_size = sizeof state};
    pel_card card = {.struct_size = sizeof card};
    pel_deck *deck = NULL;
    bool taken = false;
    MUST(pel_deck_create(&options, &deck));
    MUST(pel_deck_add(deck, 0, 41));
    MUST(pel_deck_add(deck, 0, 42));
    MUST(pel_deck_touch_down(deck, 0, 0, (pel_point){200, 795}, &taken));
    MUST(pel_deck_touch_move(deck, second / 4, 0, (pel_point){200, 500}, &taken));
    MUST(pel_deck_touch_up(deck, second / 2, 0));
    MUST(pel_deck_update(deck, 3 * second));
    MUST(pel_deck_describe(deck, &state));
    MUST(pel_deck_card(deck, 0, &card));
    HOLDS(taken && state.mode == PEL_DECK_OPEN && state.count == 2 && state.current == 41);
    HOLDS(card.id == 41 && card.visible && card.rect.x == 100 && card.rect.height == 400);
    pel_deck_destroy(deck);
}

static void tap_a_tab(void) {
    const pel_tab_bar_options options = {sizeof options, .count = 4};
    pel_tab_bar_state state = {.struct_size = sizeof state};
    pel_scene *scene = NULL;
    pel_tab_bar *bar = NULL;
    MUST(pel_scene_create(NULL, &scene));
    MUST(pel_tab_bar_create(scene, &options, &bar));
    MUST(pel_tab_bar_set_rect(bar, (pel_rect){0, 0, 400, 60}));
    MUST(pel_tab_bar_touch_down(bar, 0, 0, (pel_point){250, 30}, NULL));
    MUST(pel_tab_bar_touch_up(bar, second / 10, 0));
    MUST(pel_tab_bar_update(bar, 3 * second));
    MUST(pel_tab_bar_describe(bar, &state));
    HOLDS(state.selected == 2 && state.position == 2 && pel_tab_bar_next_due(bar) == PEL_DUE_NEVER);
    MUST(pel_tab_bar_destroy(bar));
    pel_scene_destroy(scene);
}

static void let_a_spring_arrive(void) {
    const pel_spring_options options = {sizeof options, .duration_ms = 200, .value = 10};
    pel_spring *spring = NULL;
    MUST(pel_spring_create(&options, &spring));
    MUST(pel_spring_set_target(spring, 0, 20));
    HOLDS(pel_spring_value(spring, 0) == 10 && !pel_spring_arrived(spring, second / 20));
    HOLDS(pel_spring_value(spring, second) == 20);
    pel_spring_destroy(spring);
}

int main(void) {
    open_a_deck();
    tap_a_tab();
    let_a_spring_arrive();
    return 0;
}
