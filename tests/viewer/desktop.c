#include "desktop.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_US = 30000000,
    POLL_US = 20000,
    QUIET_US = 500000,
    /* Words of the header of Xvfb's screen file, which is in XWD's format. */
    XWD_HEADER_BYTES = 0,
    XWD_ROW_BYTES = 12,
    XWD_COLORS = 19,
    XWD_COLOR_BYTES = 12
};

#define AWAIT(condition, ...)                                                                      \
    for (const gint64 end = g_get_monotonic_time() + PATIENCE_US; !(condition);                    \
         g_usleep(POLL_US)) {                                                                      \
        if (g_get_monotonic_time() > end) {                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
        }                                                                                          \
    }

static GPid server, program;
static char *screen_folder;
static GMappedFile *screen;

static GPid spawn(const char *line, int *out) {
    char shell_path[] = "/bin/sh";
    char flag[] = "-c";
    g_autofree char *script = g_strconcat("exec ", line, NULL);
    char *words[] = {shell_path, flag, script, NULL};
    GPid pid = 0;
    g_spawn_async_with_pipes(NULL, words, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &pid, NULL,
                             out, NULL, NULL);
    return pid;
}

static void end_process(GPid *pid, int signal) {
    if (*pid) {
        kill(*pid, signal);
        waitpid(*pid, NULL, 0);
        *pid = 0;
    }
}

int desktop_start(void **state) {
    (void)state;
    screen_folder = g_dir_make_tmp("pellucid-screen-XXXXXX", NULL);
    g_setenv("SCREEN_FOLDER", screen_folder, true);
    int out = -1;
    server = spawn("Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 800x720x24 "
                   "-fbdir \"$SCREEN_FOLDER\" 2>/dev/null",
                   &out);
    /* It writes its number when it is ready, and dies if the pipe closes before the line ends. */
    char display[16] = ":";
    for (size_t i = 1; i < sizeof display - 1 && read(out, &display[i], 1) == 1; i++) {
        if (display[i] == '\n') {
            break;
        }
    }
    close(out);
    g_setenv("DISPLAY", g_strchomp(display), true);
    g_setenv("SDL_VIDEODRIVER", "x11", true);
    g_setenv("SDL_RENDER_DRIVER", "software", true);
    g_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", true);
    /* Keeps SDL away from the message buses and input methods of whoever runs the tests. */
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    g_setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", true);
    g_unsetenv("XMODIFIERS");
    g_autofree char *path = g_build_filename(screen_folder, "Xvfb_screen0", NULL);
    screen = g_mapped_file_new(path, false, NULL);
    return screen ? 0 : -1;
}

int desktop_stop(void **state) {
    (void)state;
    g_clear_pointer(&screen, g_mapped_file_unref);
    end_process(&server, SIGTERM);
    g_rmdir(screen_folder);
    g_free(screen_folder);
    return 0;
}

int window_abandon(void **state) {
    end_process(&program, SIGKILL);
    return folder_leave(state);
}

void xdo(const char *arguments) {
    expect_success(keep(g_strconcat("xdotool ", arguments, NULL)));
}

void window_open(const char *arguments, const char *title) {
    program = spawn(keep(g_strconcat("\"$PELLUCID\" ", arguments, " 2>errors.txt", NULL)), NULL);
    const char *search = keep(g_strdup_printf("xdotool search --onlyvisible --name '^%s$'", title));
    struct outcome found;
    AWAIT((found = shell(search)).status == 0, "no window is titled %s", title);
    g_setenv("W", g_strchomp(keep(g_strdup(found.out))), true);
    xdo("windowmove $W 0 0 mousemove 5 5 windowfocus $W");
}

void window_close(void) {
    int status = 0;
    xdo("key q");
    AWAIT(waitpid(program, &status, WNOHANG) == program, "Q did not end the program");
    program = 0;
    if (status != 0) {
        fail_msg("it ended with %#x: %s", status, (const char *)read_file("errors.txt").data);
    }
}

static uint32_t word_at(size_t offset) {
    uint32_t word = 0;
    memcpy(&word, g_mapped_file_get_contents(screen) + offset, sizeof word);
    return word;
}

static size_t header_word(size_t index) {
    return g_ntohl(word_at(4 * index));
}

uint32_t seen_at(uint32_t x, uint32_t y) {
    const size_t start = header_word(XWD_HEADER_BYTES) + header_word(XWD_COLORS) * XWD_COLOR_BYTES;
    return word_at(start + y * header_word(XWD_ROW_BYTES) + 4 * (size_t)x) & 0xffffffU;
}

static int distance(uint32_t a, uint32_t b) {
    int greatest = 0;
    for (; a || b; a >>= 8U, b >>= 8U) {
        greatest = MAX(greatest, abs((uint8_t)a - (uint8_t)b));
    }
    return greatest;
}

void await_color(uint32_t x, uint32_t y, uint32_t color, int tolerance) {
    AWAIT(distance(seen_at(x, y), color) <= tolerance, "(%u, %u) is %06x, not %06x", x, y,
          seen_at(x, y), color);
}

void await_change(uint32_t x, uint32_t y, uint32_t from) {
    AWAIT(seen_at(x, y) != from, "(%u, %u) is still %06x", x, y, from);
}

void await_file(const char *path) {
    AWAIT(g_file_test(path, G_FILE_TEST_EXISTS), "%s did not appear", path);
}

/* A thread that sleeps throughout is never switched, and is not waiting for its turn. */
static bool sleeps(void) {
    const char *line =
        keep(g_strdup_printf("cat /proc/%d/task/*/status | grep -E '^State|ctxt_sw'", program));
    const char *before = expect_success(line);
    g_usleep(QUIET_US);
    return g_str_equal(before, expect_success(line)) && !strstr(before, "(running)");
}

void await_sleep(void) {
    AWAIT(sleeps(), "the program keeps waking");
}
