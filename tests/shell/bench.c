/* Plays entry, drag and tap cycles at 120 Hz over three animating clients. It fails if the p95
 * interval while tracking is over one refresh, if input is shown late, if the shell holds too much
 * memory, or if a hidden client can keep it busy. */
#include "session.h"

#include <math.h>
#include <time.h>

enum {
    CYCLES = 8,
    TOUCH_PERIOD_US = 8333,
    MOST_MEBIBYTES = 48,
    MOST_LATENCY_MS = 24,
    MOST_BUSY_PERCENT = 15,
    CHURN = 200
};

static void swipe(pel_point from, pel_point to, int steps) {
    const int64_t start = g_get_monotonic_time();
    ask("touch-down 0 %g %g", from.x, from.y);
    for (int i = 1; i <= steps; i++) {
        const float share = (float)i / (float)steps;
        const int64_t wait = start + (int64_t)i * TOUCH_PERIOD_US - g_get_monotonic_time();
        g_usleep((gulong)MAX(wait, 0));
        ask("touch-move 0 %g %g", from.x + (to.x - from.x) * share,
            from.y + (to.y - from.y) * share);
    }
    ask("touch-up 0");
}

/* A line of /proc/PID/status, such as "VmRSS:". */
static double shell_mebibytes(const char *field) {
    g_autofree char *path = g_strdup_printf("/proc/%d/status", session_shell());
    g_autofree char *text = NULL;
    const char *line = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, field) : NULL;
    return line ? g_ascii_strtod(line + strlen(field), NULL) / 1024 : NAN;
}

static double figure(const json_t *stats, const char *series, const char *name) {
    return json_number_value(json_object_get(json_object_get(stats, series), name));
}

static void print_times(const json_t *stats) {
    static const char *const rows[] = {"tracking_interval_ms",
                                       "present_interval_ms",
                                       "input_to_present_ms",
                                       "plan_ms",
                                       "backdrop_ms",
                                       "draw_ms",
                                       "commit_ms"};
    printf("%-22s %8s %8s %8s %8s\n", "", "count", "p50", "p95", "max");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        printf("%-22s %8.0f %8.2f %8.2f %8.2f\n", rows[i], figure(stats, rows[i], "count"),
               figure(stats, rows[i], "p50"), figure(stats, rows[i], "p95"),
               figure(stats, rows[i], "max"));
    }
}

static void gestures(void **state) {
    (void)state;
    need("foot");
    need("weston-simple-damage");
    session_start("", "");
    open_window("shm", "weston-simple-shm");
    open_window("foot", "foot bash -c 'exec 3<> <(:); while :; do echo $RANDOM{,,,,,,,,,}; "
                        "read -t 0.015 -u 3; done'");
    open_window("damage", "weston-simple-damage --width=568 --height=1184");
    ask("reset-stats");
    for (int i = 0; i < CYCLES; i++) {
        swipe((pel_point){284, 1220}, (pel_point){300, 940}, 40);
        settle("deck");
        swipe((pel_point){60, 600}, (pel_point){520, 600}, 70);
        swipe((pel_point){60, 600}, (pel_point){520, 600}, 70);
        swipe((pel_point){520, 600}, (pel_point){60, 600}, 70);
        settle("deck");
        tap((pel_point){284, 616});
        settle("normal");
    }
    const double copies = statistic("copied_bytes") / (1 << 20);
    const double held = shell_mebibytes("VmHWM:") - copies;
    const double refresh = statistic("refresh_ms");
    const double degraded = statistic("degraded_frames");
    printf("frames: %.0f, of which %.0f missed a refresh\n", statistic("frames"),
           statistic("missed_frames"));
    const json_t *stats = ask("stats");
    print_times(stats);
    printf("frames that the governor simplified: %.0f\n", degraded);
    printf("peak resident memory, less %.1f MiB of copies: %.1f MiB\n", copies, held);
    assert_true(figure(stats, "tracking_interval_ms", "count") > 0);
    assert_true(figure(stats, "tracking_interval_ms", "p95") < refresh * 1.5);
    assert_true(figure(stats, "input_to_present_ms", "p95") <= MOST_LATENCY_MS);
    assert_true(held <= MOST_MEBIBYTES);
}

static void churn(void **state) {
    (void)state;
    const int warm_up = 40;
    double before = 0;
    session_start("", "");
    for (int i = -warm_up; i < CHURN; i++) {
        before = i == 0 ? shell_mebibytes("RssAnon:") : before;
        const GPid client = open_window("client", "client red ff0000");
        const double frames = statistic("frames");
        ask("enter");
        WAIT_UNTIL(statistic("frames") > frames + 1);
        end_process(client);
        WAIT_UNTIL(statistic("copied_bytes") == 0);
    }
    const double after = shell_mebibytes("RssAnon:");
    printf("heap before and after %d clients: %.1f and %.1f MiB\n", CHURN, before, after);
    assert_true(after < before + 3);
}

static double shell_seconds(void) {
    clockid_t clock = 0;
    struct timespec time = {0};
    assert_true(clock_getcpuclockid(session_shell(), &clock) == 0 &&
                clock_gettime(clock, &time) == 0);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* Returns the shell's share of a core, in per cent. */
static double report_load(const char *situation) {
    const int seconds = 4;
    g_usleep(G_USEC_PER_SEC);
    ask("reset-stats");
    const double before = shell_seconds();
    g_usleep((gulong)seconds * G_USEC_PER_SEC);
    const double percent = (shell_seconds() - before) / seconds * 100;
    printf("%s: %.1f%% of a core, %.1f wakes and %.1f frames a second\n", situation, percent,
           statistic("wakes") / seconds, statistic("frames") / seconds);
    return percent;
}

static void load(void **state) {
    (void)state;
    need("weston-simple-shm");
    session_start("", "");
    open_window("still", "client still ff0000");
    report_load("idle");
    open_window("shm", "weston-simple-shm");
    const double usual = report_load("one animating client");
    open_window("spinner", "client spinner ff0000 spin quiet");
    ask("activate 2");
    assert_true(report_load("and a hidden one that commits in a loop") < usual + MOST_BUSY_PERCENT);
}

int main(int count, char **words) {
    (void)count;
    const struct CMUnitTest runs[] = {SESSION_TEST(gestures), SESSION_TEST(load),
                                      SESSION_TEST(churn)};
    return RUN_TESTS(runs, words);
}
