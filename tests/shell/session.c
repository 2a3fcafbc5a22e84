#include "session.h"

#include "shell/control/control.h"

#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 90,
    DRAG_STEPS = 8
};

static struct {
    char *folder;
    GStringChunk *paths;
    GPid shell;
    GArray *clients;
    json_t *reply;
    int64_t touch_ms;
    void (*while_waiting)(void);
} session;

GPid session_shell(void) {
    return session.shell;
}

const char *session_path(const char *name) {
    g_autofree char *path = g_build_filename(session.folder, name, NULL);
    return g_string_chunk_insert_const(session.paths, path);
}

static void print_log(void) {
    g_autofree char *log = NULL;
    if (g_file_get_contents(session_path("shell"), &log, NULL, NULL)) {
        fprintf(stderr, "the shell's log:\n%s\n", log);
    }
}

void keep_waiting(int64_t since, const char *condition) {
    if (g_get_monotonic_time() - since > (int64_t)PATIENCE_SECONDS * G_USEC_PER_SEC) {
        print_log();
        fail_msg("this never held: %s", condition);
    }
    g_usleep(4000);
    if (session.while_waiting) {
        session.while_waiting();
    }
}

void session_while_waiting(void (*function)(void)) {
    session.while_waiting = function;
}

void need(const char *program) {
    char *path = g_find_program_in_path(program);
    const bool found = path;
    g_free(path);
    if (!found) {
        print_message("%s is not installed\n", program);
        skip();
    }
}

static void die_with_parent(void *data) {
    (void)data;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

GPid launch(const char *log, const char *command) {
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
    const bool is_shell = g_str_equal(words[0], "pellucid-shell");
    if (is_shell || g_str_equal(words[0], "client")) {
        g_free(words[0]);
        words[0] = g_strdup(is_shell ? SHELL_PATH : CLIENT_PATH);
    }
    const int file = open(session_path(log), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    GPid process = 0;
    assert_true(g_spawn_async_with_fds(session.folder, words, NULL,
                                       G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                       die_with_parent, NULL, &process, -1, file, file, NULL));
    close(file);
    g_array_append_val(session.clients, process);
    return process;
}

bool has_ended(GPid process) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

/* Processes are reaped only here, so an id is never another's when it is signalled. */
static int reap(GPid process) {
    int status = 0;
    kill(process, SIGKILL);
    waitpid(process, &status, 0);
    for (guint i = 0; i < session.clients->len; i++) {
        if (g_array_index(session.clients, GPid, i) == process) {
            g_array_remove_index_fast(session.clients, i);
        }
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void end_process(GPid process) {
    reap(process);
}

int run(const char *command) {
    const GPid process = launch("run", command);
    WAIT_UNTIL(has_ended(process));
    return reap(process);
}

int logged(const char *log, const char *text) {
    g_autofree char *all = NULL;
    int count = 0;
    if (g_file_get_contents(session_path(log), &all, NULL, NULL)) {
        for (const char *at = strstr(all, text); at; at = strstr(at + 1, text)) {
            count++;
        }
    }
    return count;
}

void session_write_config(const char *settings, const char *output) {
    /* Unless a test asks for them, since they depend on the time or on what is installed. */
    static const char *const off[] = {"'clock':", "'keyboard':", "'lock':", "'xwayland':"};
    const char *format = g_getenv("FORMAT");
    g_autoptr(GString) text = g_string_new("{'version': 1,");
    for (size_t i = 0; i < G_N_ELEMENTS(off); i++) {
        if (!strstr(settings, off[i])) {
            g_string_append_printf(text, " %s false,", off[i]);
        }
    }
    g_string_append_printf(text, "\n%s\n'output': {%s 'format': '%s'}}", settings, output,
                           format ? format : "xrgb8888");
    write_file("pellucid/shell.json", g_strdelimit(text->str, "'", '"'));
}

void write_file(const char *name, const char *text) {
    g_autofree char *folder = g_path_get_dirname(session_path(name));
    g_mkdir_with_parents(folder, 0700);
    assert_true(g_file_set_contents_full(session_path(name), text, -1,
                                         G_FILE_SET_CONTENTS_CONSISTENT, 0700, NULL));
}

void stub(const char *name) {
    write_file(name, "#!/bin/sh\necho \"${0##*/} $*\" >> \"$XDG_RUNTIME_DIR/calls\"\n");
}

void session_open(const char *socket) {
    session.folder = g_dir_make_tmp("pellucid-XXXXXX", NULL);
    session.paths = g_string_chunk_new(256);
    session.clients = g_array_new(false, false, sizeof(GPid));
    assert_non_null(session.folder);
    g_setenv("XDG_RUNTIME_DIR", session.folder, true);
    g_setenv("XDG_CONFIG_HOME", session.folder, true);
    g_setenv("XDG_DATA_HOME", session.folder, true);
    g_setenv("WAYLAND_DISPLAY", socket, true);
    g_setenv("LC_ALL", "C.UTF-8", true);
    g_setenv("NO_AT_BRIDGE", "1", true);
    g_setenv("GSETTINGS_BACKEND", "memory", true);
    g_unsetenv("DISPLAY");
    g_unsetenv("DBUS_SESSION_BUS_ADDRESS");
}

void session_serve(const char *command) {
    session.shell = launch("shell", command);
    WAIT_UNTIL(logged("shell", "WAYLAND_DISPLAY=") || has_ended(session.shell));
}

void session_start(const char *settings, const char *output) {
    session_open("test");
    session_write_config(settings, output);
    session_serve("pellucid-shell --headless 568x1232@52.19 --socket test --test-input");
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts;
    (void)kind;
    (void)place;
    return remove(path);
}

int session_stop(void **state) {
    (void)state;
    if (!session.folder) {
        return 0;
    }
    int status = 0;
    if (session.shell) {
        /* With its clients still there, so that teardown has something to do. */
        kill(session.shell, SIGTERM);
        WAIT_UNTIL(has_ended(session.shell));
        status = reap(session.shell);
    }
    while (session.clients->len > 0) {
        reap(g_array_index(session.clients, GPid, 0));
    }
    if (status != 0) {
        fprintf(stderr, "the shell ended with %d\n", status);
        print_log();
    }
    nftw(session.folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    json_decref(session.reply);
    g_array_unref(session.clients);
    g_string_chunk_free(session.paths);
    g_free(session.folder);
    memset(&session, 0, sizeof session);
    return status;
}

json_t *ask(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    struct problem problem;
    json_decref(session.reply);
    session.reply = control_ask("test", (const char **)words, &problem);
    if (!session.reply) {
        fail_msg("%s: %s", line, problem.text);
    }
    return session.reply;
}

double statistic(const char *name) {
    const json_t *number = json_object_get(ask("stats"), name);
    assert_true(json_is_number(number));
    return json_number_value(number);
}

size_t card_count(void) {
    return json_array_size(json_object_get(ask("state"), "cards"));
}

json_t *card_fact(size_t index, const char *name) {
    return json_object_get(json_array_get(json_object_get(ask("state"), "cards"), index), name);
}

pel_rect rect_of(json_t *list) {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    assert_int_equal(json_unpack(list, "[FFFF]", &x, &y, &width, &height), 0);
    return (pel_rect){(float)x, (float)y, (float)width, (float)height};
}

pel_rect card_rect(size_t index) {
    return rect_of(card_fact(index, "rect"));
}

bool state_has(const char *name) {
    return json_is_true(json_object_get(ask("state"), name));
}

pel_rect state_rect(const char *name) {
    return rect_of(json_object_get(ask("state"), name));
}

pel_rect control_rect(const char *name) {
    const json_t *controls = json_object_get(ask("state"), "controls");
    for (size_t i = 0; i < json_array_size(controls); i++) {
        const json_t *control = json_array_get(controls, i);
        if (g_str_equal(json_string_value(json_object_get(control, "name")), name)) {
            return rect_of(json_object_get(control, "rect"));
        }
    }
    return (pel_rect){0};
}

void press(const char *name) {
    WAIT_UNTIL(!state_has("moving") && control_rect(name).width > 0);
    const pel_rect rect = control_rect(name);
    tap((pel_point){rect.x + rect.width / 2, rect.y + rect.height / 2});
}

bool mode_is(const char *mode) {
    return g_strcmp0(json_string_value(json_object_get(ask("state"), "mode")), mode) == 0;
}

/* A slow machine can only make this true sooner, and a restless shell never does. */
bool shell_sleeps(void) {
    const double before = statistic("wakes") + statistic("frames");
    g_usleep(400000);
    return statistic("wakes") + statistic("frames") == before;
}

bool current_is(size_t index) {
    const json_t *id = card_fact(index, "id");
    return json_equal(id, json_object_get(session.reply, "current"));
}

void settle(const char *mode) {
    WAIT_UNTIL(mode_is(mode) && json_is_false(json_object_get(session.reply, "moving")));
}

GPid open_window(const char *log, const char *command) {
    const size_t before = card_count();
    const GPid process = launch(log, command);
    WAIT_UNTIL(card_count() > before);
    settle("normal");
    return process;
}

void drag(pel_point from, pel_point to, int milliseconds) {
    /* In the past, and far enough that a pause before lifting is too. */
    const int64_t start = g_get_monotonic_time() / 1000 - milliseconds - 500;
    ask("touch-down 0 %g %g %" PRId64, from.x, from.y, start);
    for (int i = 1; i <= DRAG_STEPS; i++) {
        const float share = (float)i / DRAG_STEPS;
        session.touch_ms = start + milliseconds * i / DRAG_STEPS;
        ask("touch-move 0 %g %g %" PRId64, from.x + (to.x - from.x) * share,
            from.y + (to.y - from.y) * share, session.touch_ms);
    }
}

void lift(int pause_milliseconds) {
    ask("touch-up 0 %" PRId64, session.touch_ms + pause_milliseconds);
}

void tap(pel_point point) {
    ask("touch-down 0 %g %g", point.x, point.y);
    ask("touch-up 0");
}
