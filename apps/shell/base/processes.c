#define _GNU_SOURCE
#include "processes.h"

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SOCKET_DESCRIPTOR = 3
};

/* The event loop blocks the signals that it handles, and any child, Xwayland too, would inherit
 * that. */
static void restore_signals(void) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
}

/* Libraries wait for children of their own, so only those in the table are asked about. */
static gboolean reap(void *key, void *value, void *core) {
    struct child *child = value;
    if (waitpid(GPOINTER_TO_INT(key), NULL, WNOHANG) == 0) {
        return false;
    }
    if (child) {
        child->pid = 0;
        core_wake(core);
    }
    return true;
}

static int on_child_ended(int number, void *data) {
    (void)number;
    struct processes *processes = data;
    g_hash_table_foreach_remove(processes->running, reap, processes->core);
    return 0;
}

void processes_init(struct processes *processes, struct core *core) {
    *processes = (struct processes){
        .core = core,
        .signal = wl_event_loop_add_signal(core->loop, SIGCHLD, on_child_ended, processes),
        .running = g_hash_table_new(NULL, NULL),
    };
    pthread_atfork(NULL, NULL, restore_signals);
}

void processes_finish(struct processes *processes) {
    g_clear_pointer(&processes->signal, wl_event_source_remove);
    g_clear_pointer(&processes->running, g_hash_table_unref);
}

/* In a session of its own, whose id then tells which launch a process stems from. */
void process_prepare(void *processes) {
    (void)processes;
    setsid();
}

static void follow(struct processes *processes, GPid pid, struct child *child_or_null) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GLib's way to key a table by number */
    g_hash_table_insert(processes->running, GINT_TO_POINTER(pid), child_or_null);
}

void process_adopt(struct processes *processes, GPid pid) {
    follow(processes, pid, NULL);
    processes->launches[processes->next_launch++ % REMEMBERED_LAUNCHES] = pid;
}

bool process_start(struct processes *processes, struct spawn spawn) {
    g_auto(GStrv) environment = g_get_environ();
    if (processes->x11_display) {
        environment = g_environ_setenv(environment, "DISPLAY", processes->x11_display, true);
    }
    if (spawn.socket) {
        g_autofree char *number = g_strdup_printf("%d", SOCKET_DESCRIPTOR);
        environment = g_environ_setenv(environment, "WAYLAND_SOCKET", number, true);
    }
    g_autoptr(GError) error = NULL;
    GPid pid = 0;
    const int output = spawn.keep_output ? memfd_create("output", MFD_CLOEXEC) : -1;
    /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): they are flags */
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD;
    const bool started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)spawn.command, (const char *const *)environment, flags,
        process_prepare, NULL, -1, output, -1, spawn.socket, &(int){SOCKET_DESCRIPTOR},
        spawn.socket ? 1 : 0, &pid, NULL, NULL, NULL, &error);
    if (spawn.child) {
        *spawn.child = (struct child){started ? pid : 0, time_now(), output >= 0, output};
    }
    if (!started) {
        complain("%s", error->message);
    } else if (spawn.by_user) {
        process_adopt(processes, pid);
    } else {
        follow(processes, pid, spawn.child);
    }
    return started;
}

bool processes_claim_launch(struct processes *processes, GPid pid) {
    const GPid session = pid > 0 ? getsid(pid) : -1;
    for (size_t i = 0; i < REMEMBERED_LAUNCHES && session > 0; i++) {
        if (processes->launches[i] == session) {
            processes->launches[i] = 0;
            return true;
        }
    }
    return false;
}

bool child_is_due(struct processes *processes, const struct child *child, int64_t now) {
    if (child->pid) {
        return false;
    }
    const int64_t earliest = child->started ? child->started + NS_PER_SECOND : now;
    core_wake_at(processes->core, earliest > now ? earliest : now + NS_PER_SECOND);
    return earliest <= now;
}

GBytes *child_take_output(struct child *child) {
    if (!child->has_output || child->pid) {
        return NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(child->output, false, NULL);
    close(child->output);
    child->has_output = false;
    return file ? g_bytes_new(g_mapped_file_get_contents(file), g_mapped_file_get_length(file))
                : NULL;
}

void child_stop(struct processes *processes, struct child *child) {
    if (child->pid) {
        kill(child->pid, SIGTERM);
        follow(processes, child->pid, NULL);
    }
    if (child->has_output) {
        close(child->output);
    }
    *child = (struct child){0};
}
