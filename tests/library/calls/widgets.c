/* The calls on the deck, the tab bar, controls and springs. */
#include "machine.h"

enum {
    CARDS = 5
};

static int64_t read_now(struct twin *twin, struct script *script) {
    int64_t time_ns = read_time(script, twin->now_ns);
    bool ordinary = time_ns > -INT64_MAX / 4 && time_ns < INT64_MAX / 4;
    twin->now_ns = ordinary ? time_ns : twin->now_ns;
    return time_ns;
}

static pel_status configure_deck(struct twin *twin, struct script *script) {
    pel_deck_options options = {sizeof options, &twin->heap.allocator, .capacity = CARDS - 1};
    float *const lengths[] = {&options.gap,  &options.radius,         &options.title_height,
                              &options.edge, &options.enter_distance, &options.close_distance,
                              &options.slop, &options.fling_ms,       &options.settle_ms};
    options.width = read_number(script, 100, 400);
    options.height = read_number(script, 100, 400);
    options.scale = read_option(script, 0.5F, 3);
    options.card_scale = read_option(script, 0.1F, 0.99F);
    options.resistance = read_option(script, 0.01F, 1);
    options.layout = read_one_in(script, 2) ? PEL_DECK_COVER_FLOW : PEL_DECK_ROW;
    options.stack_step = read_option(script, 0.02F, 0.5F);
    float *length = READ_ITEM(script, lengths);
    *length = read_number(script, -1, 200);
    return twin->deck ? pel_deck_set_options(twin->deck, &options)
                      : pel_deck_create(&options, &twin->deck);
}

static pel_status set_up_deck(struct twin *twin, struct script *script) {
    if (read_one_in(script, 2)) {
        return pel_deck_set_reduced_motion(twin->deck, read_one_in(script, 2));
    }
    pel_point size = read_point(script, 100, 400);
    return pel_deck_set_panel(twin->deck, size.x, size.y, read_option(script, 0.5F, 3));
}

static pel_status command_deck(struct twin *twin, struct script *script) {
    static pel_status (*const commands[])(pel_deck *, int64_t) = {
        pel_deck_enter,    pel_deck_back,   pel_deck_next,
        pel_deck_previous, pel_deck_cancel, pel_deck_update};
    int64_t time_ns = read_now(twin, script);
    return READ_ITEM(script, commands)(twin->deck, time_ns);
}

static pel_status command_card(struct twin *twin, struct script *script) {
    static pel_status (*const commands[])(pel_deck *, int64_t, pel_card_id) = {
        pel_deck_add, pel_deck_add, pel_deck_remove, pel_deck_activate, pel_deck_close};
    int64_t time_ns = read_now(twin, script);
    return READ_ITEM(script, commands)(twin->deck, time_ns,
                                       (pel_card_id)twin->subject % (CARDS + 1));
}

static pel_status add_card(struct twin *twin, struct script *script) {
    return pel_deck_add(twin->deck, 0, (pel_card_id)read_int(script, 1, CARDS));
}

static pel_status touch_deck(struct twin *twin, struct script *script) {
    int64_t time_ns = read_now(twin, script);
    int32_t touch = read_one_in(script, 8);
    pel_point point = read_point(script, 0, 400);
    if (twin->subject % 4 == 0) {
        return pel_deck_touch_up(twin->deck, time_ns, touch);
    }
    return (twin->subject % 4 == 1 ? pel_deck_touch_down : pel_deck_touch_move)(
        twin->deck, time_ns, touch, point, &(bool){false});
}

static pel_status make_or_destroy_bar(struct twin *twin, struct script *script) {
    if (twin->bar) {
        pel_status status = pel_tab_bar_destroy(twin->bar);
        twin->bar = status == PEL_OK ? NULL : twin->bar;
        return status;
    }
    pel_tab_bar_options options = {sizeof options, .allocator = &twin->heap.allocator};
    float *const shares[] = {&options.gap,   &options.neck,       &options.inset,
                             &options.swell, &options.resistance, &options.damping};
    options.count = (uint32_t)read_enumerator(script, 1, PEL_MAX_TABS);
    options.button = read_one_in(script, 2);
    float *share = READ_ITEM(script, shares);
    *share = read_option(script, 0.05F, 0.4F);
    return pel_tab_bar_create(twin->scene, &options, &twin->bar);
}

static pel_status place_bar(struct twin *twin, struct script *script) {
    return pel_tab_bar_set_rect(twin->bar, read_rect(script));
}

static pel_status use_bar(struct twin *twin, struct script *script) {
    int64_t time_ns = read_now(twin, script);
    int32_t touch = read_one_in(script, 8);
    switch (twin->subject % 8) {
    case 0:
        return pel_tab_bar_touch_down(twin->bar, time_ns, touch, read_point(script, 0, SIDE), NULL);
    case 1:
    case 2:
        return pel_tab_bar_touch_move(twin->bar, time_ns, touch, read_point(script, 0, SIDE), NULL);
    case 3:
        return pel_tab_bar_touch_up(twin->bar, time_ns, touch);
    case 4:
        return pel_tab_bar_cancel(twin->bar, time_ns);
    case 5:
        return pel_tab_bar_select(twin->bar, time_ns, (uint32_t)read_enumerator(script, 0, 3));
    default:
        return pel_tab_bar_update(twin->bar, time_ns);
    }
}

static pel_status accent_bar(struct twin *twin, struct script *script) {
    return pel_tab_bar_set_accent(twin->bar, read_color(script));
}

static pel_status make_or_destroy_control(struct twin *twin, struct script *script) {
    if (twin->control) {
        pel_status status = pel_control_destroy(twin->control);
        twin->control = status == PEL_OK ? NULL : twin->control;
        return status;
    }
    pel_control_options options = {sizeof options, .allocator = &twin->heap.allocator};
    options.kind = (pel_control_kind)read_enumerator(script, PEL_CONTROL_BUTTON, PEL_CONTROL_MENU);
    options.count = (uint32_t)read_enumerator(script, 1, 4);
    options.steps = (uint32_t)read_enumerator(script, 0, 10);
    options.value = read_option(script, 0, 1);
    options.slide_ms = read_option(script, 1, 1000);
    options.damping = read_option(script, 0.05F, 1);
    return pel_control_create(twin->scene, &options, &twin->control);
}

static pel_status place_control(struct twin *twin, struct script *script) {
    return pel_control_set_rect(twin->control, read_rect(script));
}

static pel_status set_up_control(struct twin *twin, struct script *script) {
    int64_t time_ns = read_now(twin, script);
    switch (twin->subject % 5) {
    case 0:
        return pel_control_set_accent(twin->control, read_color(script));
    case 1:
        return pel_control_set_focused(twin->control, read_one_in(script, 2));
    case 2:
        return pel_control_set_value(twin->control, time_ns, read_number(script, -1, 4));
    case 3:
        return pel_control_set_menu_rect(twin->control, read_rect(script));
    default:
        return pel_control_set_open(twin->control, time_ns, !read_one_in(script, 3));
    }
}

static pel_status use_control(struct twin *twin, struct script *script) {
    int64_t time_ns = read_now(twin, script);
    int32_t touch = read_one_in(script, 8);
    pel_point point = read_point(script, 0, SIDE);
    pel_key key = (pel_key)read_enumerator(script, PEL_KEY_ACTIVATE, PEL_KEY_ESCAPE);
    switch (twin->subject % 8) {
    case 0:
        return pel_control_touch_down(twin->control, time_ns, touch, point, NULL);
    case 1:
    case 2:
        return pel_control_touch_move(twin->control, time_ns, touch, point, NULL);
    case 3:
        return pel_control_touch_up(twin->control, time_ns, touch);
    case 4:
        return pel_control_cancel(twin->control, time_ns);
    case 5:
        return pel_control_press_key(twin->control, time_ns, key, NULL);
    default:
        return pel_control_update(twin->control, time_ns);
    }
}

static pel_status use_spring(struct twin *twin, struct script *script) {
    int64_t time_ns = read_now(twin, script);
    float number = read_number(script, -100, 100);
    if (!twin->spring) {
        pel_spring_options options = {sizeof options, &twin->heap.allocator, .value = number};
        options.duration_ms = read_option(script, 1, 1000);
        options.damping = read_option(script, 0.05F, 1);
        options.tolerance = read_option(script, 0.001F, 1);
        return pel_spring_create(&options, &twin->spring);
    }
    if (twin->subject % 4 == 0) {
        return pel_spring_jump(twin->spring, number);
    }
    return (twin->subject % 2 ? pel_spring_set_target : pel_spring_set_speed)(twin->spring, time_ns,
                                                                              number);
}

static const edit edits[] = {touch_deck,
                             touch_deck,
                             touch_deck,
                             command_deck,
                             command_card,
                             configure_deck,
                             set_up_deck,
                             use_bar,
                             use_bar,
                             use_bar,
                             place_bar,
                             use_spring,
                             make_or_destroy_bar,
                             accent_bar,
                             use_control,
                             use_control,
                             use_control,
                             set_up_control,
                             place_control,
                             make_or_destroy_control};
const struct edits widget_edits = {edits, COUNT_OF(edits)};

void add_widgets(struct machine *machine) {
    static const edit steps[] = {configure_deck,      add_card, add_card, add_card,
                                 make_or_destroy_bar, place_bar};
    size_t count = COUNT_OF(steps) - (read_one_in(&machine->script, 3) ? 0 : 2);
    for (size_t i = 0; i < count; i++) {
        machine_edit(machine, steps[i]);
    }
    if (read_one_in(&machine->script, 3)) {
        machine_edit(machine, make_or_destroy_control);
        machine_edit(machine, place_control);
    }
}

static pel_deck_state state_of(const pel_deck *deck) {
    pel_deck_state state = {.struct_size = sizeof state};
    FAILS(deck ? PEL_OK : PEL_ERROR_ARGUMENT, pel_deck_describe(deck, &state));
    return state;
}

static void compare_decks(pel_deck *tried, pel_deck *spared) {
    pel_deck_state state = state_of(tried);
    EXPECT_EQUAL(state.mode, state_of(spared).mode);
    EXPECT_EQUAL(state.count, state_of(spared).count);
    EXPECT((state.current != 0) == (state.count > 0));
    EXPECT(state.focus == 0 || state.focus == state.current);
    EXPECT_WITHIN(state.openness, 0, 1);
    EXPECT_EQUAL(pel_deck_take_close_request(tried), pel_deck_take_close_request(spared));
    for (uint32_t i = 0; i < state.count; i++) {
        pel_card card = {.struct_size = sizeof card}, wanted = card;
        OK(pel_deck_card_from_back(tried, i, &card));
        OK(pel_deck_card(spared, card.index, &wanted));
        for (size_t j = 0; j < COUNT_OF(card.matrix); j++) {
            EXPECT(isfinite(card.matrix[j]));
        }
        EXPECT(isfinite(card.rect.x) && isfinite(card.rect.y) && isfinite(card.scale));
        EXPECT(card.id == wanted.id && card.rect.x == wanted.rect.x &&
               card.rect.y == wanted.rect.y);
        EXPECT_WITHIN(card.title_opacity, 0, 1);
    }
}

static void compare_controls(pel_control *tried, pel_control *spared) {
    pel_control_state state = {.struct_size = sizeof state}, wanted = state;
    FAILS(tried ? PEL_OK : PEL_ERROR_ARGUMENT, pel_control_describe(tried, &state));
    FAILS(tried ? PEL_OK : PEL_ERROR_ARGUMENT, pel_control_describe(spared, &wanted));
    EXPECT(state.value == wanted.value && state.position == wanted.position);
    EXPECT(isfinite(state.position) && isfinite(state.swell));
    EXPECT_WITHIN(state.value, 0, PEL_MAX_MENU_ITEMS - 1);
    EXPECT_EQUAL(pel_control_take_change(tried), pel_control_take_change(spared));
}

void compare_widgets(struct machine *machine) {
    struct twin *tried = &machine->tried, *spared = &machine->spared;
    compare_decks(tried->deck, spared->deck);
    compare_controls(tried->control, spared->control);
    EXPECT_EQUAL(pel_tab_bar_take_press(tried->bar), pel_tab_bar_take_press(spared->bar));
    EXPECT_EQUAL(pel_spring_value(tried->spring, tried->now_ns),
                 pel_spring_value(spared->spring, tried->now_ns));
    EXPECT(isfinite(pel_spring_speed(tried->spring, tried->now_ns)));
}

/* Whatever went before, a cancelled deck comes to rest. */
static void expect_rest(pel_deck *deck, int64_t now_ns) {
    OK(pel_deck_cancel(deck, now_ns));
    OK(pel_deck_set_reduced_motion(deck, true));
    OK(pel_deck_update(deck, now_ns));
    pel_deck_state state = state_of(deck);
    EXPECT(pel_deck_next_due(deck) == PEL_DUE_NEVER && !state.moving);
    EXPECT(state.mode == PEL_DECK_OPEN ? state.focus == 0 : state.focus == state.current);
}

void finish_widgets(struct twin *twin) {
    if (twin->deck) {
        expect_rest(twin->deck, twin->now_ns);
    }
    pel_deck_destroy(twin->deck);
    pel_spring_destroy(twin->spring);
    OK(pel_tab_bar_destroy(twin->bar));
    OK(pel_control_destroy(twin->control));
}
