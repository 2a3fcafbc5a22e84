/* Clients that go wrong cost only themselves, and those that do nothing cost nothing. */
#include "shot.h"

#include <signal.h>

#define PLAIN "'budget': 0, 'wallpaper': '#000',"

static const pel_point middle = {284, 616};

static void the_bystander_still_works(void) {
    const int before = logged("bystander", "touch down");
    ask("activate 1");
    settle("normal");
    tap(middle);
    WAIT_UNTIL(logged("bystander", "touch down") == before + 1);
    assert_true(shot_has(shoot(), 284, 616, GREEN));
}

static void broken_buffers(void **state) {
    (void)state;
    static const char *const commands[] = {
        "client a ff0000 short-stride",
        "client a ff0000 huge",
        "client a ff0000 truncate",
        "client a ff0000 leak-surfaces",
        "client a ff0000 truncate destroy-early",
    };
    need("grim");
    session_start(PLAIN, "");
    open_window("bystander", "client green 00ff00");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const GPid culprit = launch("culprit", commands[i]);
        /* wlroots' versions differ in which faults end the client. Some read a truncated pool as
         * black. */
        WAIT_UNTIL(has_ended(culprit) || logged("culprit", "drew"));
        if (logged("culprit", "drew") && !strstr(commands[i], "truncate")) {
            settle("normal");
            assert_true(card_fact(1, "readable") == json_false());
            assert_true(shot_has(shoot(), 284, 616, PLACEHOLDER));
        }
        the_bystander_still_works();
        end_process(culprit);
        WAIT_UNTIL(card_count() == 1);
    }
}

static void a_client_that_never_answers(void **state) {
    (void)state;
    need("grim");
    session_start(PLAIN "'deck': {'close_wait_ms': 100},", "");
    open_window("bystander", "client green 00ff00");
    const GPid frozen = open_window("frozen", "client red ff0000 odd-title");
    kill(frozen, SIGSTOP);
    ask("enter");
    ask("close");
    settle("deck");
    assert_true(card_count() == 2 && shot_has(shoot(), 284, 616, RED));
    ask("activate");
    settle("normal");
    /* More events than its socket holds. */
    ask("touch-down 0 100 300");
    for (int i = 0; i < 2000; i++) {
        ask("touch-move 0 %d 300", 100 + i % 200);
    }
    ask("touch-up 0");
    the_bystander_still_works();
}

static void death_in_mid_gesture(void **state) {
    (void)state;
    static const struct {
        bool in_deck;
        pel_point from, to;
    } gestures[] = {
        {false, {284, 1220}, {284, 900}}, {false, {100, 1220}, {300, 1220}},
        {false, {100, 300}, {200, 400}},  {true, {100, 600}, {200, 600}},
        {true, {284, 600}, {284, 300}},
    };
    need("grim");
    session_start(PLAIN, "");
    open_window("bystander", "client green 00ff00");
    for (size_t i = 0; i < G_N_ELEMENTS(gestures); i++) {
        const GPid victim = open_window("victim", "client red ff0000 subsurface popup");
        if (gestures[i].in_deck) {
            ask("enter");
            settle("deck");
        }
        drag(gestures[i].from, gestures[i].to, 100);
        end_process(victim);
        WAIT_UNTIL(card_count() == 1);
        ask("touch-move 0 250 250");
        lift(0);
        settle(gestures[i].in_deck ? "deck" : "normal");
        the_bystander_still_works();
    }
}

static void two_hundred_clients_leave_nothing(void **state) {
    (void)state;
    enum {
        AT_ONCE = 20
    };
    session_start(PLAIN, "'scale': 4,");
    for (int round = 0; round < 200 / AT_ONCE; round++) {
        GPid clients[AT_ONCE];
        for (size_t i = 0; i < AT_ONCE; i++) {
            clients[i] = launch("many", "client red ff0000");
        }
        WAIT_UNTIL(card_count() == AT_ONCE);
        assert_true(statistic("copied_bytes") > 0);
        ask("enter");
        for (size_t i = 0; i < AT_ONCE; i++) {
            end_process(clients[i]);
        }
        WAIT_UNTIL(card_count() == 0 && statistic("copied_bytes") == 0);
    }
}

/* The shell serves under 700 rounds a second, and a slow machine only fewer. Unchecked, a client
 * gets several thousand, or else keeps the shell copying. bench.c measures what it costs. */
static void a_client_that_spins_is_held_back(void **state) {
    (void)state;
    need("grim");
    session_start(PLAIN, "");
    open_window("bystander", "client green 00ff00");
    open_window("spinner", "client red ff0000 spin");
    the_bystander_still_works();
    WAIT_UNTIL(logged("spinner", "round") > 100 && shell_sleeps());
    const int64_t start = g_get_monotonic_time();
    const int before = logged("spinner", "round");
    WAIT_UNTIL(logged("spinner", "round") > before + 100);
    assert_true(g_get_monotonic_time() - start > G_USEC_PER_SEC / 8);
    ask("activate 2");
    WAIT_UNTIL(shot_has(shoot(), 284, 640, RED));
}

static void an_idle_shell_sleeps(void **state) {
    (void)state;
    session_start("", "");
    open_window("hidden", "client red ff0000 frames");
    WAIT_UNTIL(logged("hidden", "frame") > 3);
    open_window("beside", "client green 00ff00");
    open_window("still", "client blue 0000ff");
    WAIT_UNTIL(shell_sleeps());
    const int frames = logged("hidden", "frame");
    ask("enter");
    settle("deck");
    WAIT_UNTIL(shell_sleeps());
    assert_true(logged("hidden", "frame") <= frames + 1);
    ask("previous");
    WAIT_UNTIL(logged("hidden", "frame") > frames + 3);
}

int main(int count, char **words) {
    (void)count;
    const struct CMUnitTest tests[] = {
        SESSION_TEST(broken_buffers),
        SESSION_TEST(a_client_that_never_answers),
        SESSION_TEST(death_in_mid_gesture),
        SESSION_TEST(two_hundred_clients_leave_nothing),
        SESSION_TEST(a_client_that_spins_is_held_back),
        SESSION_TEST(an_idle_shell_sleeps),
    };
    return RUN_TESTS(tests, words);
}
