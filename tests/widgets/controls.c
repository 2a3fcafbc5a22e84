/* The controls' gestures and keys at each rate, their pictures, and their errors. */
#include "../library/support/heap.h"
#include "../library/support/random.h"
#include "../library/support/view.h"
#include "hand.h"

enum {
    ITEMS = 3,
    MIDDLE_Y = 55,
    /* The slider's knob is 45 by 30, and its middle travels 200. */
    KNOB_THICKNESS = 30,
    TRAVEL = 200,
    /* The menu has a padding of 7, and rows of 40. */
    ROW = 40,
    FIRST_ROW_Y = 117
};

static const pel_control_kind kinds[] = {PEL_CONTROL_BUTTON, PEL_CONTROL_SWITCH, PEL_CONTROL_SLIDER,
                                         PEL_CONTROL_MENU};
static const pel_rect rects[] = {
    [PEL_CONTROL_BUTTON] = {20, 30, 120, 50},
    [PEL_CONTROL_SWITCH] = {20, 30, 120, 50},
    [PEL_CONTROL_SLIDER] = {20, 30, 245, 50},
    [PEL_CONTROL_MENU] = {20, 30, 50, 50},
};
static const pel_rect menu_rect = {0, 60, 200, 134};
static const float slider_start = 42.5F;
static const pel_color green = {0, 1, 0, 1};

/* No key has this value. */
static int unknown_key = 99;

static struct heap heap;
static struct hand hand;
static pel_scene *scene;
static pel_control *control;

static void move_on_control(struct hand *moved) {
    OK(pel_control_touch_move(control, moved->now_ns, 0, moved->point, NULL));
}

static void update_control(struct hand *moved) {
    if (pel_control_next_due(control) <= moved->now_ns) {
        OK(pel_control_update(control, moved->now_ns));
    }
}

static pel_status create(pel_control_options options) {
    options.struct_size = sizeof options;
    options.allocator = &heap.allocator;
    return pel_control_create(scene, &options, &control);
}

static void start_with(pel_control_options options) {
    heap_init(&heap, 0xa5);
    OK(pel_scene_create(&(pel_scene_options){sizeof(pel_scene_options), &heap.allocator}, &scene));
    OK(create(options));
    OK(pel_control_set_rect(control, rects[options.kind]));
    if (options.kind == PEL_CONTROL_MENU) {
        OK(pel_control_set_menu_rect(control, menu_rect));
    }
    hand = (struct hand){.move = move_on_control, .frame = update_control};
}

static void start(pel_control_kind kind) {
    start_with((pel_control_options){.kind = kind, .count = ITEMS});
}

static void finish(void) {
    OK(pel_control_destroy(control));
    EXPECT(!pel_node_first_child(pel_scene_root(scene)));
    pel_scene_destroy(scene);
    heap_expect_empty(&heap);
}

static bool press(float x, float y) {
    bool taken = false;
    hand.point = (pel_point){x, y};
    OK(pel_control_touch_down(control, hand.now_ns, 0, hand.point, &taken));
    return taken;
}

static void release(void) {
    OK(pel_control_touch_up(control, hand.now_ns, 0));
}

static void tap(float x, float y) {
    EXPECT(press(x, y));
    hand_wait(&hand, 50);
    release();
}

static bool strike(pel_key key) {
    bool taken = false;
    OK(pel_control_press_key(control, hand.now_ns, key, &taken));
    return taken;
}

static pel_control_state state(void) {
    pel_control_state described = {.struct_size = sizeof described};
    OK(pel_control_describe(control, &described));
    return described;
}

static pel_rect part(pel_control_part which) {
    return pel_node_rect(pel_control_node(control, which));
}

static float knob_x(void) {
    pel_rect knob = part(PEL_CONTROL_PART_KNOB);
    return part(PEL_CONTROL_PART_ROOT).x + knob.x + knob.width / 2;
}

static int take_changes(void) {
    int count = 0;
    while (pel_control_take_change(control)) {
        count++;
    }
    return count;
}

static void expect_rest(double value) {
    hand_wait(&hand, 1500);
    EXPECT_NEAR(state().value, value, 1e-5);
    EXPECT(!state().held && state().swell == 0);
    EXPECT(pel_control_next_due(control) == PEL_DUE_NEVER);
}

static void set_theme(pel_theme_key key) {
    OK(pel_node_set_theme(pel_scene_root(scene), key, true));
}

/* Draws the scene at rest, on black. */
static uint32_t pixel(int x, int y) {
    hand_wait(&hand, 1500);
    struct surface *picture =
        draw_cold(scene, &(struct view_setup){.options = {.width = 280, .height = 240}});
    uint32_t color = surface_get(picture, x, y);
    surface_destroy(picture);
    return color;
}

static bool is_green(uint32_t color) {
    return channel(color, 1) > 200 && channel(color, 0) < 60 && channel(color, 2) < 60;
}

static void a_button_swells_and_counts_taps_that_stay_on_it(void) {
    start(PEL_CONTROL_BUTTON);
    EXPECT(!press(10, MIDDLE_Y));
    EXPECT(press(60, MIDDLE_Y));
    hand_wait(&hand, 1000);
    EXPECT_NEAR(part(PEL_CONTROL_PART_BUTTON).height, 59, 0.01);
    EXPECT(pel_control_next_due(control) == PEL_DUE_NEVER);
    EXPECT_EQUAL(take_changes(), 0);
    hand_slide(&hand, 0, 30, 50);
    release();
    tap(60, MIDDLE_Y);
    press(60, MIDDLE_Y);
    hand_slide(&hand, 0, 40, 50);
    release();
    EXPECT_EQUAL(take_changes(), 2);
    expect_rest(0);
    EXPECT_NEAR(part(PEL_CONTROL_PART_BUTTON).height, 50, 0.01);
    finish();
}

static void a_key_presses_a_button_visibly(void) {
    start(PEL_CONTROL_BUTTON);
    EXPECT(!strike(PEL_KEY_LEFT));
    for (int i = 0; i < 10; i++) {
        EXPECT(strike(PEL_KEY_ACTIVATE));
        hand_wait(&hand, 33);
        EXPECT_WITHIN(state().swell, 0.6, 1.2);
    }
    EXPECT_EQUAL(take_changes(), 10);
    expect_rest(0);
    finish();
}

static void a_switch_takes_taps_drags_and_keys(void) {
    start(PEL_CONTROL_SWITCH);
    const float off_x = knob_x();
    tap(30, MIDDLE_Y);
    expect_rest(1);
    const float travel = knob_x() - off_x;
    EXPECT_NEAR(travel, 49, 0.01);
    EXPECT_EQUAL(take_changes(), 1);

    press(100, MIDDLE_Y);
    hand_slide(&hand, -20, 0, 200);
    EXPECT_NEAR(knob_x(), off_x + travel - 20, 0.01);
    hand_wait(&hand, 100);
    release();
    expect_rest(1);
    EXPECT_EQUAL(take_changes(), 0);
    press(100, MIDDLE_Y);
    hand_slide(&hand, -20, 0, 40);
    release();
    expect_rest(0);

    EXPECT(strike(PEL_KEY_ACTIVATE) && state().value == 1);
    EXPECT(strike(PEL_KEY_RIGHT) && state().value == 1);
    EXPECT(strike(PEL_KEY_LEFT) && !strike(PEL_KEY_UP));
    expect_rest(0);
    EXPECT_EQUAL(take_changes(), 1);
    finish();
}

static void a_slider_follows_the_finger(void) {
    start(PEL_CONTROL_SLIDER);
    press(slider_start + 15, MIDDLE_Y);
    EXPECT_EQUAL(take_changes(), 0);
    hand_slide(&hand, 50, 300, 100);
    EXPECT_NEAR(state().value, 0.25, 1e-5);
    EXPECT_NEAR(knob_x(), slider_start + 50, 0.01);
    EXPECT_EQUAL(take_changes(), 1);
    hand_slide(&hand, 5000, 0, 100);
    EXPECT_WITHIN(knob_x(), slider_start + TRAVEL + 1, slider_start + TRAVEL + 7.5);
    release();
    expect_rest(1);
    tap(slider_start + 80, MIDDLE_Y);
    expect_rest(0.4);
    EXPECT_NEAR(knob_x(), slider_start + 80, 0.01);
    finish();
}

static void a_slider_has_steps_and_keys_and_stands_on_end(void) {
    start_with((pel_control_options){.kind = PEL_CONTROL_SLIDER, .steps = 4, .value = 0.3F});
    EXPECT_EQUAL(state().value, 0.25);
    EXPECT(strike(PEL_KEY_RIGHT) && state().value == 0.5F);
    EXPECT(strike(PEL_KEY_END) && state().value == 1);
    EXPECT(strike(PEL_KEY_HOME) && !strike(PEL_KEY_UP) && !strike(PEL_KEY_ACTIVATE));
    OK(pel_control_set_rect(control, (pel_rect){30, 20, 50, 245}));
    EXPECT(!strike(PEL_KEY_RIGHT) && strike(PEL_KEY_UP) && state().value == 0.25F);
    press(MIDDLE_Y, slider_start + 150);
    hand_slide(&hand, 0, -90, 100);
    release();
    expect_rest(0.75);
    EXPECT_NEAR(part(PEL_CONTROL_PART_KNOB).y, 50, 0.01);
    finish();

    start_with((pel_control_options){.kind = PEL_CONTROL_SLIDER, .steps = 100, .value = 0.31F});
    EXPECT(strike(PEL_KEY_LEFT));
    expect_rest(0.26);
    finish();
}

static void a_held_knob_is_a_lens_that_stretches(void) {
    start(PEL_CONTROL_SLIDER);
    OK(pel_control_set_accent(control, green));
    OK(pel_control_set_value(control, hand.now_ns, 0.5F));
    EXPECT_EQUAL(pixel(132, MIDDLE_Y), grey(255));
    EXPECT_EQUAL(take_changes(), 0);
    press(slider_start + 100, MIDDLE_Y);
    EXPECT(is_green(pixel(132, MIDDLE_Y)));
    /* The track is 8.5 thick, and is magnified. */
    EXPECT(channel(pixel(132, MIDDLE_Y + 4), 1) > 180 && channel(pixel(60, MIDDLE_Y + 4), 1) < 90);
    const pel_rect held = part(PEL_CONTROL_PART_LENS);
    EXPECT_NEAR(held.height, 1.55 * KNOB_THICKNESS, 0.01);
    hand_slide(&hand, 95, 0, 150);
    EXPECT_WITHIN(part(PEL_CONTROL_PART_LENS).width / held.width, 1.08, 1.201);
    EXPECT(part(PEL_CONTROL_PART_LENS).height < held.height);
    hand_wait(&hand, 1500);
    EXPECT_EQUAL(part(PEL_CONTROL_PART_LENS).width, held.width);
    EXPECT(pel_control_next_due(control) == PEL_DUE_NEVER);
    finish();
}

static void interruptions_put_the_value_back(void) {
    start(PEL_CONTROL_SLIDER);
    for (int kind = 0; kind < 4; kind++) {
        press(slider_start + 100, MIDDLE_Y);
        hand_slide(&hand, 20, 0, 50);
        EXPECT_EQUAL(take_changes(), 1);
        if (kind == 0) {
            OK(pel_control_cancel(control, hand.now_ns));
        } else if (kind == 1) {
            OK(pel_control_touch_down(control, hand.now_ns, 1, hand.point, NULL));
        } else if (kind == 2) {
            EXPECT(!strike(PEL_KEY_ESCAPE));
        } else {
            OK(pel_control_set_rect(control, (pel_rect){20, 30, 300, 50}));
        }
        hand_slide(&hand, 20, 0, 50);
        release();
        expect_rest(0);
        EXPECT_EQUAL(take_changes(), 1);
    }
    finish();
}

static void a_menu_grows_out_of_its_button_and_back(void) {
    start(PEL_CONTROL_MENU);
    EXPECT(!press(100, FIRST_ROW_Y));
    EXPECT_EQUAL(pixel(120, FIRST_ROW_Y), grey(0));
    tap(45, MIDDLE_Y);
    OK(pel_control_update(control, hand.now_ns));
    const pel_rect button = part(PEL_CONTROL_PART_BUTTON);
    EXPECT_NEAR(part(PEL_CONTROL_PART_MENU).y, button.y, 0.01);
    EXPECT_NEAR(part(PEL_CONTROL_PART_MENU).width, button.width, 0.01);
    hand_wait(&hand, 100);
    EXPECT_WITHIN(part(PEL_CONTROL_PART_MENU).width, 100, 180);
    EXPECT(channel(pixel(120, FIRST_ROW_Y), 1) > 60);
    EXPECT_EQUAL(pixel(55, 85), grey(0)); /* no neck is left between them */
    EXPECT_NEAR(part(PEL_CONTROL_PART_MENU).y, menu_rect.y, 0.01);
    EXPECT_NEAR(pel_node_rect(pel_control_item(control, 1)).y, menu_rect.height / 2, 0.01);
    EXPECT(state().open && take_changes() == 0);

    press(100, FIRST_ROW_Y);
    hand_slide(&hand, 0, 2 * ROW, 100);
    release();
    expect_rest(2);
    EXPECT(!state().open && take_changes() == 1);
    EXPECT_EQUAL(pixel(120, FIRST_ROW_Y), grey(0));

    OK(pel_control_set_open(control, hand.now_ns, true));
    tap(260, 10);
    expect_rest(2);
    EXPECT(!state().open && take_changes() == 0);
    OK(pel_control_set_open(control, hand.now_ns, true));
    OK(pel_control_set_menu_rect(control, (pel_rect){0}));
    EXPECT(!state().open && strike(PEL_KEY_ACTIVATE) && !state().open);
    finish();
}

static void a_button_turns_into_a_menu_that_covers_it(void) {
    start(PEL_CONTROL_MENU);
    pel_node *icon = NULL;
    OK(pel_node_create(pel_control_node(control, PEL_CONTROL_PART_FACE), PEL_NODE_RECT, &icon));
    OK(pel_node_set_rect(icon, (pel_rect){-5, -5, 10, 10}));
    OK(pel_node_set_color(icon, green));
    OK(pel_control_set_menu_rect(control, (pel_rect){0, 0, 200, 134}));
    tap(45, MIDDLE_Y);
    EXPECT(!is_green(pixel(45, MIDDLE_Y)));
    EXPECT_NEAR(part(PEL_CONTROL_PART_BUTTON).width, 200, 0.01);
    tap(45, MIDDLE_Y);
    EXPECT(is_green(pixel(45, MIDDLE_Y)) && take_changes() == 1);
    EXPECT_NEAR(part(PEL_CONTROL_PART_BUTTON).width, 50, 0.01);
    finish();
}

static void a_menu_takes_keys(void) {
    start(PEL_CONTROL_MENU);
    EXPECT(!strike(PEL_KEY_DOWN) && !strike(PEL_KEY_ESCAPE));
    EXPECT(strike(PEL_KEY_ACTIVATE) && state().open);
    EXPECT(strike(PEL_KEY_UP) && strike(PEL_KEY_UP) && strike(PEL_KEY_ACTIVATE));
    expect_rest(1);
    EXPECT(strike(PEL_KEY_ACTIVATE) && strike(PEL_KEY_DOWN) && strike(PEL_KEY_ESCAPE));
    expect_rest(1);
    EXPECT(strike(PEL_KEY_ACTIVATE) && strike(PEL_KEY_END) && strike(PEL_KEY_DOWN));
    EXPECT(strike(PEL_KEY_ACTIVATE) && !state().open);
    expect_rest(0);
    EXPECT_EQUAL(take_changes(), 2);
    finish();
}

static void the_accent_fills_and_shows_the_focus(void) {
    for (pel_control_kind kind = PEL_CONTROL_BUTTON; kind <= PEL_CONTROL_SWITCH; kind++) {
        start(kind);
        OK(pel_control_set_accent(control, green));
        EXPECT(!is_green(pixel(45, MIDDLE_Y)) && !is_green(pixel(80, 26)));
        OK(pel_control_set_value(control, hand.now_ns, 1));
        OK(pel_control_set_focused(control, true));
        EXPECT(is_green(pixel(45, MIDDLE_Y)) && is_green(pixel(80, 26)));
        finish();
    }
}

static void the_track_follows_the_theme(void) {
    start(PEL_CONTROL_SLIDER);
    const int light = channel(pixel(200, MIDDLE_Y), 1);
    set_theme(PEL_THEME_DARK);
    const int dark = channel(pixel(200, MIDDLE_Y), 1);
    set_theme(PEL_THEME_INCREASE_CONTRAST);
    EXPECT(dark > light + 10 && channel(pixel(200, MIDDLE_Y), 1) > dark + 40);
    finish();
}

static void reduced_motion_tracks_but_asks_for_no_frames(void) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        start(kinds[i]);
        set_theme(PEL_THEME_REDUCE_MOTION);
        press(slider_start, MIDDLE_Y);
        hand_slide(&hand, 10, 0, 10);
        EXPECT(pel_control_next_due(control) == PEL_DUE_NEVER && state().swell == 1);
        if (kinds[i] == PEL_CONTROL_SLIDER) {
            EXPECT_NEAR(knob_x(), slider_start + 10, 0.01);
        }
        release();
        OK(pel_control_update(control, hand.now_ns));
        EXPECT(pel_control_next_due(control) == PEL_DUE_NEVER && state().swell == 0);
        EXPECT_EQUAL(state().position, kinds[i] == PEL_CONTROL_MENU ? 1 : state().value);
        finish();
    }
}

static void storm(struct random *random) {
    int action = random_int(random, 0, 11);
    int touch = one_in(random, 8);
    pel_point point = {random_float(random, 0, 280), 0};
    point.y = random_float(random, 0, 160);
    if (action < 3) {
        OK(pel_control_touch_down(control, hand.now_ns, touch, point, NULL));
    } else if (action < 6) {
        OK(pel_control_touch_up(control, hand.now_ns, touch));
    } else if (action < 10) {
        OK(pel_control_touch_move(control, hand.now_ns, touch, point, NULL));
    } else if (action < 11) {
        strike((pel_key)random_int(random, PEL_KEY_ACTIVATE, PEL_KEY_ESCAPE));
    } else {
        OK(pel_control_set_focused(control, touch));
        OK(pel_control_set_value(control, hand.now_ns, random_float(random, -1, 3)));
    }
    hand_wait(&hand, random_int(random, 0, 40));
}

static void storms_settle_and_allocate_nothing(void) {
    struct random random = {(uint64_t)hand_hertz};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        start(kinds[i]);
        size_t calls = heap.calls;
        for (int event = 1; event <= 1500; event++) {
            storm(&random);
            if (event % 30 == 0) {
                OK(pel_control_cancel(control, hand.now_ns));
                bool menu = kinds[i] == PEL_CONTROL_MENU;
                EXPECT_WITHIN(state().value, 0, menu ? ITEMS - 1 : 1);
                expect_rest(state().value);
                EXPECT_EQUAL(state().position, menu ? (float)state().open : state().value);
            }
        }
        EXPECT_EQUAL(heap.calls, calls);
        finish();
    }
}

static void refuses_bad_input(void) {
    start(PEL_CONTROL_SLIDER);
    FAILS(PEL_ERROR_NUMBER, pel_control_set_rect(control, (pel_rect){0, 0, NAN, 10}));
    FAILS(PEL_ERROR_NUMBER, pel_control_set_rect(control, (pel_rect){0, 0, 2e6F, 10}));
    FAILS(PEL_ERROR_NUMBER, pel_control_set_value(control, 0, NAN));
    FAILS(PEL_ERROR_NUMBER, pel_control_set_accent(control, (pel_color){NAN, 0, 0, 1}));
    FAILS(PEL_ERROR_NUMBER, pel_control_touch_down(control, 0, 0, (pel_point){INFINITY, 0}, NULL));
    FAILS(PEL_ERROR_ARGUMENT, pel_control_press_key(control, 0, (pel_key)unknown_key, NULL));
    FAILS(PEL_ERROR_ARGUMENT, pel_control_set_open(control, 0, true));
    FAILS(PEL_ERROR_ARGUMENT, pel_control_set_menu_rect(control, menu_rect));
    EXPECT(!pel_control_item(control, 0) && !pel_control_node(control, PEL_CONTROL_PART_FACE));
    expect_rest(0);

    struct view view;
    pel_frame *frame = NULL;
    view_init(&view, scene, (struct view_setup){.options = {.width = 64, .height = 64}});
    OK(pel_frame_begin(view.renderer, 0, 0, &frame));
    FAILS(PEL_ERROR_BUSY, pel_control_update(control, hand.now_ns));
    FAILS(PEL_ERROR_BUSY, pel_control_set_rect(control, (pel_rect){0}));
    FAILS(PEL_ERROR_BUSY, pel_control_destroy(control));
    view_finish(&view);

    FAILS(PEL_ERROR_ARGUMENT, create((pel_control_options){0}));
    FAILS(PEL_ERROR_NUMBER, create((pel_control_options){.kind = PEL_CONTROL_MENU}));
    FAILS(PEL_ERROR_NUMBER, create((pel_control_options){.kind = kinds[0], .damping = 2}));
    FAILS(PEL_ERROR_NUMBER, create((pel_control_options){.kind = kinds[0], .value = NAN}));
    FAILS(PEL_ERROR_LIMIT,
          create((pel_control_options){.kind = PEL_CONTROL_MENU, .count = PEL_MAX_MENU_ITEMS + 1}));
    finish();
}

static void creation_survives_each_failed_allocation(void) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        start(kinds[i]);
        OK(pel_control_destroy(control));
        pel_status status = PEL_ERROR_MEMORY;
        for (size_t failure = 1; status != PEL_OK; failure++) {
            FAILS(PEL_ERROR_MEMORY, status);
            EXPECT(!pel_node_first_child(pel_scene_root(scene)));
            heap.first_failure = heap.last_failure = heap.calls + failure;
            status = create((pel_control_options){.kind = kinds[i], .count = ITEMS});
        }
        /* The one that succeeded did not hide a failure. */
        EXPECT(heap.refusals > 5 && heap.calls < heap.first_failure);
        finish();
    }
}

int main(void) {
    static const struct test_case cases[] = {
        CASE(a_button_swells_and_counts_taps_that_stay_on_it),
        CASE(a_key_presses_a_button_visibly),
        CASE(a_switch_takes_taps_drags_and_keys),
        CASE(a_slider_follows_the_finger),
        CASE(a_slider_has_steps_and_keys_and_stands_on_end),
        CASE(a_held_knob_is_a_lens_that_stretches),
        CASE(interruptions_put_the_value_back),
        CASE(a_menu_grows_out_of_its_button_and_back),
        CASE(a_button_turns_into_a_menu_that_covers_it),
        CASE(a_menu_takes_keys),
        CASE(the_accent_fills_and_shows_the_focus),
        CASE(the_track_follows_the_theme),
        CASE(reduced_motion_tracks_but_asks_for_no_frames),
        CASE(storms_settle_and_allocate_nothing),
        CASE(refuses_bad_input),
        CASE(creation_survives_each_failed_allocation),
    };
    return run_at_every_rate(cases, COUNT_OF(cases));
}
