/* One headless shell in a folder of its own, with its clients. */
#ifndef TESTS_SESSION_H
#define TESTS_SESSION_H

#include <glib.h>
#include <jansson.h>
#include <pellucid/base.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum {
    WIDTH = 568,
    HEIGHT = 1232,
    BAR = 48,
    RED = 0xff0000,
    GREEN = 0x00ff00,
    BLUE = 0x0000ff,
    YELLOW = 0xffff00,
    PLACEHOLDER = 0x333344
};

/* Settings under which every pixel is known. */
#define BARE "'budget': 0, 'wallpaper': '#000', 'dock': [],"

/* `settings` are members of the configuration, and `output` those of its "output", each followed
 * by a comma. The format comes from $FORMAT. */
void session_start(const char *settings, const char *output);
void session_write_config(const char *settings, const char *output);
/* The two halves of session_start, for another compositor or another command line. */
void session_open(const char *socket);
void session_serve(const char *command);
/* A cmocka teardown. It fails unless the shell quits cleanly. */
int session_stop(void **state);
#define SESSION_TEST(function) cmocka_unit_test_teardown(function, session_stop)

/* The body of main. An argument chooses tests by name, and may hold asterisks. */
#define RUN_TESTS(tests, words)                                                                    \
    (cmocka_set_test_filter((words)[1]), cmocka_run_group_tests(tests, NULL, NULL))

GPid session_shell(void);
/* Valid until the session stops. */
const char *session_path(const char *name);

/* Writes a file of the session, which may be run. */
void write_file(const char *name, const char *text);
/* Writes a program that only notes its name and arguments, in the file "calls". */
void stub(const char *name);

/* Skips the test if the program is not installed. */
void need(const char *program);

/* The words are split as a shell would. What it prints goes to the file `log`. "client" is the
 * tests' own, and "pellucid-shell" the one under test. */
GPid launch(const char *log, const char *command);
/* The same, and waits until its window fills the screen. */
GPid open_window(const char *log, const char *command);
/* Returns the exit status. What it prints goes to the file "run". */
int run(const char *command);
bool has_ended(GPid process);
void end_process(GPid process);
/* How often the text stands in a file of the session. */
int logged(const char *log, const char *text);

/* The reply is valid until the next call. */
json_t *ask(const char *format, ...) G_GNUC_PRINTF(1, 2);
double statistic(const char *name);
size_t card_count(void);
json_t *card_fact(size_t index, const char *name);
pel_rect rect_of(json_t *list);
pel_rect card_rect(size_t index);
bool state_has(const char *name);
pel_rect state_rect(const char *name);
/* Of one of the shell's buttons, tiles or sliders. It is empty if there is none of that name. */
pel_rect control_rect(const char *name);
bool mode_is(const char *mode);
bool current_is(size_t index);
void settle(const char *mode);
/* Whether it neither wakes nor draws for a while. */
bool shell_sleeps(void);

/* These carry their own timestamps, so their speed does not depend on the machine's. */
void drag(pel_point from, pel_point to, int milliseconds);
void lift(int pause_milliseconds);
void tap(pel_point point);
/* Taps a control, once it is there and at rest. */
void press(const char *name);

/* Pauses briefly. It fails the test only after a wait that no working shell needs. */
void keep_waiting(int64_t since, const char *condition);
/* Has keep_waiting call a function too, or none. */
void session_while_waiting(void (*function)(void));
#define WAIT_UNTIL(condition)                                                                      \
    for (const int64_t since = g_get_monotonic_time(); !(condition);) {                            \
        keep_waiting(since, #condition);                                                           \
    }

#endif
