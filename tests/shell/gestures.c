/* The deck, by touch, keys and mouse. It runs in each output format. */
#include "shot.h"

#include <math.h>

static const pel_point edge = {284, 1220};
static const pel_point middle = {284, 616};

static void open_three(void) {
    open_window("red", "client red ff0000");
    open_window("green", "client green 00ff00 stubborn");
    open_window("blue", "client blue 0000ff");
}

static void enter_deck(void) {
    ask("enter");
    settle("deck");
}

static void entry_drag_and_expand(void **state) {
    (void)state;
    need("grim");
    session_start(BARE, "");
    open_three();
    drag(edge, (pel_point){284, 1180}, 100);
    assert_true(mode_is("entering"));
    WAIT_UNTIL(logged("blue", "touch cancel") == 1);
    lift(200);
    settle("normal");

    drag(edge, (pel_point){284, 1000}, 100);
    lift(200);
    settle("deck");
    const pel_rect resting = card_rect(2);
    assert_true(resting.x == 57 && resting.width == 454 && resting.height == 986);

    drag((pel_point){100, 600}, (pel_point){400, 600}, 200);
    assert_true(mode_is("dragging") && card_rect(2).x == resting.x + 300);
    const struct shot *held = shoot();
    assert_true(shot_has(held, 340, 600, GREEN) && shot_has(held, 352, 600, 0) &&
                shot_has(held, 360, 600, BLUE));
    lift(200);
    settle("deck");
    assert_true(current_is(1));

    tap(middle);
    settle("normal");
    tap((pel_point){100, BAR + 200});
    WAIT_UNTIL(logged("green", "touch down 100 200") == 1);
    assert_int_equal(logged("green", "touch down"), 1);
    assert_int_equal(logged("blue", "touch up"), 0);

    drag(edge, (pel_point){500, 1220}, 100);
    lift(200);
    settle("normal");
    assert_true(current_is(0) && shot_has(shoot(), 284, 616, RED));
}

static void a_cover_flow_stacks_its_cards(void **state) {
    (void)state;
    need("grim");
    session_start(BARE "'deck': {'layout': 'cover_flow'},", "");
    open_three();
    enter_deck();
    ask("previous");
    settle("deck");
    const struct shot *shot = shoot();
    assert_true(shot_has(shot, 146, 616, GREEN) && shot_has(shot, 422, 616, GREEN));
    assert_true(shot_has(shot, 100, 616, RED) && shot_has(shot, 468, 616, BLUE));
    /* This is within the blue card's rect, but above its sloping edge. */
    assert_true(shot_has(shot, 434, 330, 0));
    tap((pel_point){468, 616});
    settle("normal");
    assert_true(current_is(2) && shot_has(shoot(), 4, 616, BLUE));
}

static void a_throw_closes_and_a_refusal_returns(void **state) {
    (void)state;
    session_start(BARE, "");
    open_three();
    enter_deck();
    drag(middle, (pel_point){284, 316}, 100);
    lift(300);
    settle("deck");
    assert_int_equal(card_count(), 3);

    drag(middle, (pel_point){284, 316}, 100);
    lift(0);
    WAIT_UNTIL(card_count() == 2);
    settle("deck");
    const pel_rect before = card_rect(1);
    drag(middle, (pel_point){284, 316}, 100);
    lift(0);
    WAIT_UNTIL(logged("green", "close") == 1);
    settle("deck");
    assert_true(card_count() == 2 && card_rect(1).y == before.y);
}

static void cards_are_live_mid_drag(void **state) {
    (void)state;
    need("grim");
    need("foot");
    need("weston-simple-shm");
    session_start(BARE "'motion_filter': 'nearest',", "");
    open_window("shm", "weston-simple-shm");
    open_window("foot", "foot sh -c 'while sleep 0.02; do echo $((i += 7)) $i $i $i; done'");
    enter_deck();
    ask("reset-stats");
    drag((pel_point){100, 600}, (pel_point){330, 600}, 200);
    for (size_t i = 0; i < 4; i++) {
        const struct shot *before = shoot_and_keep();
        WAIT_UNTIL(differs_from(before, card_rect(i % 2)));
    }
    assert_true(mode_is("dragging") && statistic("filter_nearest") > 0);
    lift(200);
    settle("deck");
    const double smooth = statistic("filter_smooth");
    WAIT_UNTIL(statistic("filter_smooth") > smooth);
}

/* From a pixel's centre to a card's rounded outline; negative inside. */
static double distance_outside(pel_rect card, int x, int y) {
    const double radius = 26;
    const double across = fabs(x + 0.5 - card.x - card.width / 2) - (card.width / 2 - radius);
    const double down = fabs(y + 0.5 - card.y - card.height / 2) - (card.height / 2 - radius);
    return hypot(fmax(across, 0), fmax(down, 0)) - radius;
}

static void the_wallpaper_is_exact_around_cards(void **state) {
    (void)state;
    need("grim");
    session_start("'budget': 0, 'dock': [],", "");
    const struct shot *bare = shoot_and_keep();
    open_window("red", "client red ff0000 subsurface");
    open_window("blue", "client red ff0000");
    enter_deck();
    drag((pel_point){100, 600}, (pel_point){333, 600}, 200);
    const pel_rect left = card_rect(0);
    const pel_rect right = card_rect(1);
    const struct shot *shot = shoot();
    for (int y = (int)left.y; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const double outside =
                fmin(distance_outside(left, x, y), distance_outside(right, x, y));
            if (outside >= 0.5 && shot_pixel(shot, x, y) != shot_pixel(bare, x, y)) {
                fail_msg("(%d, %d) is not the wallpaper's", x, y);
            }
            if (outside < -1.5 && !shot_has(shot, x, y, RED) && (y < 310 || y > 410)) {
                fail_msg("(%d, %d) is not the card's", x, y);
            }
        }
    }
    assert_true(shot_has(shot, (int)(left.x + left.width) - 10, 360, YELLOW));
}

static void keys_drive_the_deck_and_reach_the_expanded_client(void **state) {
    (void)state;
    need("foot");
    need("wtype");
    session_start(BARE, "");
    open_window("first", "foot sh -c 'cat > first.txt'");
    open_window("second", "foot sh -c 'cat > second.txt'");
    open_window("blue", "client blue 0000ff");
    assert_int_equal(run("wtype -M logo -k Tab -m logo"), 0);
    settle("deck");
    assert_int_equal(run("wtype lost -k Delete"), 0);
    WAIT_UNTIL(card_count() == 2);
    assert_int_equal(run("wtype -k Left -k Return"), 0);
    settle("normal");
    assert_int_equal(run("wtype hello -k Return"), 0);
    WAIT_UNTIL(logged("first.txt", "hello\n") == 1);

    enter_deck();
    assert_int_equal(run("wtype -k Right -k Escape"), 0);
    settle("normal");
    assert_true(current_is(0));
    assert_int_equal(logged("first.txt", "lost") + logged("second.txt", "l"), 0);
}

static void the_mouse_drives_the_deck(void **state) {
    (void)state;
    need("grim");
    session_start(BARE, "");
    open_three();
    ask("pointer-move 284 1220");
    ask("pointer-button 1 1");
    ask("pointer-move 284 1000");
    ask("pointer-button 1 0");
    settle("deck");
    ask("pointer-wheel -1");
    settle("deck");
    ask("pointer-button 1 1");
    ask("pointer-button 1 0");
    settle("normal");
    assert_true(shot_has(shoot(), 288, 1010, GREEN));
    assert_true(shot_has(shoot_with_cursor(), 288, 1010, 0x0d0d12));
}

static void a_popup_is_placed_and_dismissed(void **state) {
    (void)state;
    need("grim");
    session_start(BARE, "");
    open_window("other", "client blue 0000ff");
    open_window("menu", "client red ff0000 popup");
    tap((pel_point){540, 300});
    WAIT_UNTIL(shot_count(shoot(), YELLOW) == 100 * 100);
    const struct shot *shot = shoot();
    assert_true(shot_has(shot, WIDTH - 100, 300, YELLOW) && shot_has(shot, WIDTH - 1, 399, YELLOW));
    enter_deck();
    WAIT_UNTIL(shot_count(shoot(), YELLOW) == 0);
    ask("activate 1");
    settle("normal");
    tap(middle);
    WAIT_UNTIL(logged("other", "touch down") == 1);
}

static void a_private_window_leaks_no_pixel(void **state) {
    (void)state;
    need("grim");
    session_start(BARE "'private': ['bank'],", "");
    open_window("green", "client green 00ff00");
    open_window("bank", "client bank ff0000 subsurface");
    assert_int_equal(shot_count(shoot(), RED), 0);
    drag(edge, (pel_point){284, 1200}, 100);
    const struct shot *shot = shoot();
    assert_int_equal(shot_count(shot, RED) + shot_count(shot, YELLOW), 0);
    assert_true(shot_has(shot, 284, 616, PLACEHOLDER) && card_fact(1, "title") == json_null());
    lift(200);
    enter_deck();

    const pel_rect title = {0, BAR, WIDTH, card_rect(1).y - BAR};
    const struct shot *bank = shoot_and_keep();
    assert_true(shot_count(bank, GREEN) > 0);
    ask("private 1");
    assert_int_equal(shot_count(shoot(), GREEN), 0);
    ask("previous");
    settle("deck");
    assert_false(differs_from(bank, (pel_rect){57, title.y, 454, title.height}));
    ask("public");
    assert_true(shot_has(shoot(), 284, 616, GREEN));
    assert_true(differs_from(bank, (pel_rect){57, title.y, 454, title.height}));
}

static void interruptions_settle(void **state) {
    (void)state;
    session_start(BARE, "");
    open_three();
    static const char *const interruptions[] = {"touch-down 1 50 50", "touch-cancel", "reload"};
    for (int i = 0; i < (int)G_N_ELEMENTS(interruptions); i++) {
        drag(edge, (pel_point){284, 900}, 100);
        session_write_config(BARE, "'transform': 180,");
        ask("%s", interruptions[i]);
        settle("normal");
        ask("touch-up 0");
        ask("touch-up 1");
        tap((pel_point){10, BAR + 10});
        WAIT_UNTIL(logged("blue", "touch down 10 10") == i + 1);
    }
}

int main(int count, char **words) {
    (void)count;
    const struct CMUnitTest tests[] = {
        SESSION_TEST(entry_drag_and_expand),
        SESSION_TEST(a_cover_flow_stacks_its_cards),
        SESSION_TEST(a_throw_closes_and_a_refusal_returns),
        SESSION_TEST(cards_are_live_mid_drag),
        SESSION_TEST(the_wallpaper_is_exact_around_cards),
        SESSION_TEST(keys_drive_the_deck_and_reach_the_expanded_client),
        SESSION_TEST(the_mouse_drives_the_deck),
        SESSION_TEST(a_popup_is_placed_and_dismissed),
        SESSION_TEST(a_private_window_leaks_no_pixel),
        SESSION_TEST(interruptions_settle),
    };
    return RUN_TESTS(tests, words);
}
