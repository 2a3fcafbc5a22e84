#include "shell.h"

#include <getopt.h>
#include <locale.h>
#include <math.h>
#include <wlr/util/log.h>

enum {
    EXIT_USAGE = 2,
    LEAST_SIDE = 64
};

static const char usage[] =
    "Usage: " PROGRAM " [OPTION...] [-- COMMAND...]\n"
    "       " PROGRAM " msg VERB [ARGUMENT...]\n"
    "\n"
    "A Wayland compositor whose windows are live cards.\n"
    "\n"
    "  --headless WxH[@HZ]  draw to no screen, as in 568x1232@52.19\n"
    "  --socket NAME        the WAYLAND_DISPLAY to offer\n"
    "  --config FILE        in place of ~/.config/pellucid/shell.json\n"
    "  --test-input         let msg inject touches and pointer events\n"
    "  --help, --version\n"
    "\n"
    "Verbs: enter, back, next, previous, activate [ID], close [ID], private [ID], public [ID],\n"
    "shade, launcher, keyboard, lock, sleep, rotate [DEGREES], state, stats, reset-stats, reload,\n"
    "quit. " PROGRAM "(1) has the rest.\n";

static bool parse_mode(const char *text, struct mode *mode) {
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    const long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    const double hertz = *end == '@' ? g_ascii_strtod(end + 1, &end) : 60;
    if (*end || MIN(width, height) < LEAST_SIDE || MAX(width, height) > PEL_MAX_OUTPUT_SIDE ||
        !(hertz >= 1 && hertz <= 1000)) {
        complain("--headless takes WIDTHxHEIGHT[@HZ], with sides from %d to %d and 1 to "
                 "1000 Hz, not \"%.60s\"",
                 LEAST_SIDE, PEL_MAX_OUTPUT_SIDE, text);
        return false;
    }
    *mode = (struct mode){(int32_t)width, (int32_t)height, (int32_t)lround(hertz * 1000)};
    return true;
}

/* Returns an exit status, or -1 to go on. */
static int parse_options(int count, char **words, struct options *options) {
    static const struct option known[] = {
        {"headless", required_argument, NULL, 'H'},
        {"socket", required_argument, NULL, 's'},
        {"config", required_argument, NULL, 'c'},
        {"test-input", no_argument, NULL, 't'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},
        {0},
    };
    for (;;) {
        switch (getopt_long(count, words, "+h", known, NULL)) {
        case 'H':
            if (!parse_mode(optarg, &options->headless)) {
                return EXIT_USAGE;
            }
            break;
        case 's':
            options->socket = optarg;
            break;
        case 'c':
            options->config = optarg;
            break;
        case 't':
            options->test_input = true;
            break;
        case 'h':
            return fputs(usage, stdout) < 0;
        case 'v':
            return printf(PROGRAM " %s\n", pel_version()) < 0;
        case -1:
            if (optind < count && strcmp(words[optind - 1], "--") != 0) {
                complain("unexpected \"%.60s\"; a command goes after --", words[optind]);
                return EXIT_USAGE;
            }
            options->command = optind < count ? words + optind : NULL;
            return -1;
        default:
            fputs(usage, stderr);
            return EXIT_USAGE;
        }
    }
}

static int send_message(char **words) {
    if (!words[0] || strcmp(words[0], "--help") == 0) {
        fputs(usage, words[0] ? stdout : stderr);
        return words[0] ? EXIT_SUCCESS : EXIT_USAGE;
    }
    const char *display = g_getenv("WAYLAND_DISPLAY");
    struct problem problem;
    json_t *reply = control_ask(display ? display : "wayland-0", (const char **)words, &problem);
    if (!reply) {
        problem_print(&problem, PROGRAM);
        return EXIT_FAILURE;
    }
    const bool written = json_object_size(reply) == 0 ||
                         (json_dumpf(reply, stdout, JSON_REAL_PRECISION(7)) == 0 && puts("") >= 0);
    json_decref(reply);
    return written && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int count, char **words) {
    setlocale(LC_CTYPE, "");
    setlocale(LC_TIME, "");
    if (count > 1 && strcmp(words[1], "msg") == 0) {
        return send_message(words + 2);
    }
    struct options options = {0};
    const int status = parse_options(count, words, &options);
    if (status >= 0) {
        return status;
    }
    wlr_log_init(WLR_ERROR, NULL);
    g_autofree struct shell *shell = g_new0(struct shell, 1);
    shell->options = options;
    struct problem problem;
    const bool started = shell_init(shell, &problem);
    if (started) {
        printf("WAYLAND_DISPLAY=%s\n", g_getenv("WAYLAND_DISPLAY"));
        fflush(stdout);
        while (!shell->core.quitting) {
            shell_turn(shell, -1);
        }
    } else {
        problem_print(&problem, PROGRAM);
    }
    shell_finish(shell);
    return started ? EXIT_SUCCESS : EXIT_FAILURE;
}
