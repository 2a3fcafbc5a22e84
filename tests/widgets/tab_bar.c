/* The tab bar's gestures at each rate, its nodes, and its errors. */
#include <math.h>

#include "../library/support/heap.h"
#include "../library/support/random.h"
#include "../library/support/view.h"
#include "hand.h"

enum {
    TABS = 4,
    PITCH = 100,
    FIRST_X = 77,
    BUTTON_X = 494,
    MIDDLE_Y = 80
};

static const pel_rect bar_rect = {20, 30, 524, 100};

static struct heap heap;
static struct hand hand;
static pel_scene *scene;
static pel_tab_bar *bar;

static void move_on_bar(struct hand *moved) {
    OK(pel_tab_bar_touch_move(bar, moved->now_ns, 0, moved->point, NULL));
}

static void update_bar(struct hand *moved) {
    if (pel_tab_bar_next_due(bar) <= moved->now_ns) {
        OK(pel_tab_bar_update(bar, moved->now_ns));
    }
}

static pel_status create_bar(void) {
    pel_tab_bar_options options = {sizeof options, &heap.allocator, .count = TABS, .button = true};
    return pel_tab_bar_create(scene, &options, &bar);
}

static void start(void) {
    heap_init(&heap, 0xa5);
    OK(pel_scene_create(&(pel_scene_options){sizeof(pel_scene_options), &heap.allocator}, &scene));
    OK(create_bar());
    OK(pel_tab_bar_set_rect(bar, bar_rect));
    hand = (struct hand){.move = move_on_bar, .frame = update_bar};
}

static void finish(void) {
    OK(pel_tab_bar_destroy(bar));
    EXPECT(!pel_node_first_child(pel_scene_root(scene)));
    pel_scene_destroy(scene);
    heap_expect_empty(&heap);
}

static bool press(float x, float y) {
    bool taken = false;
    hand.point = (pel_point){x, y};
    OK(pel_tab_bar_touch_down(bar, hand.now_ns, 0, hand.point, &taken));
    return taken;
}

static void release(void) {
    OK(pel_tab_bar_touch_up(bar, hand.now_ns, 0));
}

static pel_rect lens(void) {
    return pel_node_rect(pel_tab_bar_node(bar, PEL_TAB_BAR_LENS));
}

static float lens_x(void) {
    return bar_rect.x + lens().x + lens().width / 2;
}

static uint32_t selected(void) {
    pel_tab_bar_state state = {.struct_size = sizeof state};
    OK(pel_tab_bar_describe(bar, &state));
    return state.selected;
}

static void expect_rest(uint32_t tab) {
    hand_wait(&hand, 1000);
    EXPECT_EQUAL(selected(), tab);
    EXPECT_NEAR(lens_x(), FIRST_X + tab * PITCH, 0.01);
    EXPECT_NEAR(lens().width, PITCH, 0.01);
    EXPECT_NEAR(lens().height, 86, 0.01);
    EXPECT(pel_tab_bar_next_due(bar) == PEL_DUE_NEVER);
}

static void a_tap_selects_and_a_hold_swells(void) {
    start();
    EXPECT(!press(FIRST_X, 20));
    EXPECT(press(FIRST_X + 2 * PITCH + 40, MIDDLE_Y));
    hand_wait(&hand, 100);
    EXPECT_WITHIN(lens_x(), 190, 195); /* on its way, in the same place at every rate */
    hand_wait(&hand, 900);
    EXPECT_NEAR(lens().height, 120, 0.01);
    EXPECT_EQUAL(selected(), 0);
    EXPECT(pel_tab_bar_next_due(bar) == PEL_DUE_NEVER);
    release();
    expect_rest(2);
    finish();
}

static void drags_track_and_flings_carry_on(void) {
    start();
    press(FIRST_X, MIDDLE_Y);
    hand_slide(&hand, 130, -200, 130);
    EXPECT_NEAR(lens_x(), FIRST_X + 130, 0.01);
    hand_wait(&hand, 100);
    release();
    expect_rest(1);
    press(FIRST_X + PITCH, MIDDLE_Y);
    hand_slide(&hand, 80, 0, 80);
    release();
    expect_rest(3);
    press(FIRST_X + 3 * PITCH, MIDDLE_Y);
    hand_slide(&hand, 100, 0, 50);
    EXPECT_NEAR(lens_x(), FIRST_X + 3 * PITCH + 15, 0.01);
    release();
    expect_rest(3);
    EXPECT(!pel_tab_bar_take_press(bar));
    finish();
}

static void the_button_counts_taps_that_stay_on_it(void) {
    start();
    press(BUTTON_X, MIDDLE_Y);
    hand_slide(&hand, 20, 20, 50);
    release();
    press(BUTTON_X, MIDDLE_Y);
    hand_slide(&hand, -100, 0, 50);
    release();
    EXPECT(pel_tab_bar_take_press(bar));
    EXPECT(!pel_tab_bar_take_press(bar));
    expect_rest(0);
    finish();
}

static void interruptions_keep_the_selection(void) {
    start();
    for (int kind = 0; kind < 3; kind++) {
        press(FIRST_X + PITCH, MIDDLE_Y);
        hand_slide(&hand, 100, 0, 100);
        if (kind == 0) {
            OK(pel_tab_bar_cancel(bar, hand.now_ns));
        } else if (kind == 1) {
            OK(pel_tab_bar_touch_down(bar, hand.now_ns, 1, hand.point, NULL));
        } else {
            OK(pel_tab_bar_set_rect(bar, (pel_rect){0, 0, 100, 524}));
            OK(pel_tab_bar_set_rect(bar, bar_rect));
        }
        release();
        expect_rest(0);
    }
    finish();
}

static void it_stands_on_end(void) {
    start();
    OK(pel_tab_bar_set_rect(bar, (pel_rect){30, 20, 100, 524}));
    press(MIDDLE_Y, FIRST_X);
    hand_slide(&hand, 0, 190, 2000);
    release();
    hand_wait(&hand, 1000);
    EXPECT_EQUAL(selected(), 2);
    EXPECT_NEAR(lens().y, 207, 0.01);
    EXPECT_NEAR(pel_node_rect(pel_tab_bar_tab(bar, 2)).y, 257, 0.01);
    EXPECT_NEAR(pel_node_rect(pel_tab_bar_tab(bar, 2)).x, 50, 0.01);
    finish();
}

static void reduced_motion_tracks_but_asks_for_no_frames(void) {
    start();
    OK(pel_node_set_theme(pel_scene_root(scene), PEL_THEME_REDUCE_MOTION, true));
    press(FIRST_X + PITCH, MIDDLE_Y);
    hand_slide(&hand, 30, 0, 10);
    EXPECT_NEAR(lens_x(), FIRST_X + PITCH + 30, 0.01);
    EXPECT(pel_tab_bar_next_due(bar) == PEL_DUE_NEVER);
    OK(pel_tab_bar_select(bar, hand.now_ns, 3));
    OK(pel_tab_bar_update(bar, hand.now_ns));
    EXPECT_NEAR(lens_x(), FIRST_X + 3 * PITCH, 0.01);
    EXPECT(pel_tab_bar_next_due(bar) == PEL_DUE_NEVER);
    finish();
}

static void storms_settle_and_allocate_nothing(void) {
    start();
    size_t calls = heap.calls;
    struct random random = {(uint64_t)hand_hertz};
    for (int event = 1; event <= 6000; event++) {
        int action = random_int(&random, 0, 9);
        int touch = one_in(&random, 8);
        pel_point point = {random_float(&random, -50, 600), 0};
        point.y = random_float(&random, 0, 160);
        if (action < 2) {
            OK(pel_tab_bar_touch_down(bar, hand.now_ns, touch, point, NULL));
        } else if (action < 4) {
            OK(pel_tab_bar_touch_up(bar, hand.now_ns, touch));
        } else {
            OK(pel_tab_bar_touch_move(bar, hand.now_ns, touch, point, NULL));
        }
        hand_wait(&hand, random_int(&random, 0, 40));
        if (event % 30 == 0) {
            OK(pel_tab_bar_cancel(bar, hand.now_ns));
            EXPECT(selected() < TABS);
            expect_rest(selected());
        }
    }
    EXPECT_EQUAL(heap.calls, calls);
    finish();
}

/* The least and the greatest length of the lens in the frames to come, over `usual`. */
static pel_point lens_extremes(float usual) {
    pel_point extremes = {INFINITY, 0};
    for (int frame = 0; frame < hand_hertz; frame++) {
        hand_wait(&hand, 1000.0 / hand_hertz);
        extremes.x = fminf(extremes.x, lens().width / usual);
        extremes.y = fmaxf(extremes.y, lens().width / usual);
    }
    return extremes;
}

static void the_lens_stretches_with_speed_and_squashes_as_it_stops(void) {
    start();
    OK(pel_tab_bar_select(bar, hand.now_ns, 3));
    pel_point extremes = lens_extremes(PITCH);
    EXPECT_WITHIN(extremes.x, 0.8, 0.96);
    EXPECT_WITHIN(extremes.y, 1.15, 1.201);
    expect_rest(3);

    press(FIRST_X + 3 * PITCH, MIDDLE_Y);
    hand_wait(&hand, 1000);
    const pel_rect held = lens();
    EXPECT_WITHIN(pel_node_rect(pel_tab_bar_node(bar, PEL_TAB_BAR_CAPSULE)).height, 105, 108);
    hand_slide(&hand, -50, 0, 500);
    EXPECT_WITHIN(lens().width / held.width, 1.01, 1.05);
    hand_slide(&hand, -240, 0, 240);
    EXPECT_WITHIN(lens().width / held.width, 1.13, 1.201);
    EXPECT_WITHIN(lens().height / held.height, 0.85, 0.92);
    EXPECT_WITHIN(lens_extremes(held.width).x, 0.799, 0.9);
    hand_wait(&hand, 500);
    EXPECT(lens().width == held.width && pel_tab_bar_next_due(bar) == PEL_DUE_NEVER);
    finish();
}

static void add_mark(uint32_t tab) {
    pel_node *mark = NULL;
    OK(pel_node_create(pel_tab_bar_tab(bar, tab), PEL_NODE_RECT, &mark));
    OK(pel_node_set_rect(mark, (pel_rect){-20, -20, 40, 40}));
    OK(pel_node_set_color(mark, (pel_color){1, 0, 0, 1}));
}

static void the_tab_under_the_lens_takes_the_accent(void) {
    start();
    add_mark(0);
    add_mark(1);
    struct view view;
    view_init(&view, scene, (struct view_setup){.options = {.width = 568, .height = 160}});
    FAILS(PEL_ERROR_NUMBER, pel_tab_bar_set_accent(bar, (pel_color){NAN, 0, 0, 1}));
    OK(pel_tab_bar_set_accent(bar, (pel_color){0, 1, 0, 1}));
    for (int tab = 0; tab < 2; tab++) {
        hand_wait(&hand, 1000);
        const struct surface *picture = view_settle(&view);
        EXPECT_EQUAL(surface_get(picture, FIRST_X + tab * PITCH, MIDDLE_Y), 0xff00ff00);
        EXPECT_EQUAL(surface_get(picture, FIRST_X + (1 - tab) * PITCH, MIDDLE_Y), grey(255));
        OK(pel_tab_bar_select(bar, hand.now_ns, 1));
    }
    view_finish(&view);
    finish();
}

static void the_button_joins_when_pressed_and_the_lens_magnifies_sharply(void) {
    start();
    add_mark(0);
    struct view view;
    view_init(&view, scene, (struct view_setup){.options = {.width = 568, .height = 160}});
    const struct surface *picture = view_draw(&view);
    const int neck_x = 439;
    EXPECT_EQUAL(surface_get(picture, neck_x, MIDDLE_Y), grey(0));
    EXPECT(channel(surface_get(picture, FIRST_X + 22, MIDDLE_Y), 1) > 60);
    press(BUTTON_X, MIDDLE_Y);
    hand_wait(&hand, 1000);
    picture = view_draw(&view);
    EXPECT(channel(surface_get(picture, neck_x - 4, MIDDLE_Y - 12), 1) > 60);
    EXPECT_EQUAL(surface_get(picture, neck_x - 4, MIDDLE_Y - 46), grey(0));
    press(FIRST_X, MIDDLE_Y);
    hand_wait(&hand, 1000);
    picture = view_draw(&view);
    /* The mark's edge has moved out from 20 to 24, and is still one clean step. */
    EXPECT(channel(surface_get(picture, FIRST_X + 23, MIDDLE_Y), 1) < 20);
    EXPECT_EQUAL(surface_get(picture, FIRST_X + 23, MIDDLE_Y),
                 surface_get(picture, FIRST_X, MIDDLE_Y));
    EXPECT(channel(surface_get(picture, FIRST_X + 24, MIDDLE_Y), 1) > 60);

    pel_frame *frame = NULL;
    OK(pel_frame_begin(view.renderer, 0, 0, &frame));
    FAILS(PEL_ERROR_BUSY, pel_tab_bar_update(bar, hand.now_ns));
    FAILS(PEL_ERROR_BUSY, pel_tab_bar_set_rect(bar, (pel_rect){0}));
    FAILS(PEL_ERROR_BUSY, pel_tab_bar_destroy(bar));
    view_finish(&view);
    finish();
}

static void refuses_bad_input(void) {
    start();
    FAILS(PEL_ERROR_NUMBER, pel_tab_bar_set_rect(bar, (pel_rect){0, 0, NAN, 10}));
    FAILS(PEL_ERROR_NUMBER, pel_tab_bar_touch_down(bar, 0, 0, (pel_point){INFINITY, 0}, NULL));
    FAILS(PEL_ERROR_ARGUMENT, pel_tab_bar_select(bar, 0, TABS));
    EXPECT(!pel_tab_bar_tab(bar, TABS));
    expect_rest(0);
    OK(pel_tab_bar_destroy(bar));
    pel_tab_bar_options options = {sizeof options, .count = PEL_MAX_TABS + 1};
    FAILS(PEL_ERROR_LIMIT, pel_tab_bar_create(scene, &options, &bar));
    options.count = options.selected = 3;
    FAILS(PEL_ERROR_ARGUMENT, pel_tab_bar_create(scene, &options, &bar));
    options.selected = 2;
    OK(pel_tab_bar_create(scene, &options, &bar));
    pel_tab_bar_state first = {.struct_size = sizeof first};
    OK(pel_tab_bar_describe(bar, &first));
    EXPECT(first.count == 3 && first.selected == 2 && first.position == 2);
    OK(pel_tab_bar_destroy(bar));
    pel_status status = PEL_ERROR_MEMORY;
    for (size_t failure = 1; status != PEL_OK; failure++) {
        FAILS(PEL_ERROR_MEMORY, status);
        EXPECT(!pel_node_first_child(pel_scene_root(scene)));
        heap.first_failure = heap.last_failure = heap.calls + failure;
        status = create_bar();
    }
    EXPECT(heap.refusals > TABS);
    finish();
}

int main(void) {
    static const struct test_case cases[] = {
        CASE(a_tap_selects_and_a_hold_swells),
        CASE(drags_track_and_flings_carry_on),
        CASE(the_button_counts_taps_that_stay_on_it),
        CASE(interruptions_keep_the_selection),
        CASE(it_stands_on_end),
        CASE(reduced_motion_tracks_but_asks_for_no_frames),
        CASE(storms_settle_and_allocate_nothing),
        CASE(the_lens_stretches_with_speed_and_squashes_as_it_stops),
        CASE(the_tab_under_the_lens_takes_the_accent),
        CASE(the_button_joins_when_pressed_and_the_lens_magnifies_sharply),
        CASE(refuses_bad_input),
    };
    return run_at_every_rate(cases, COUNT_OF(cases));
}
