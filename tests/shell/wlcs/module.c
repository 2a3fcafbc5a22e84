/* What the Wayland conformance suite loads to start a shell, and to act on it. The shell is a
 * process of its own, and is driven through its control socket. */
#include "handshake.h"
#include "shell/control/control.h"

#include <linux/input-event-codes.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wayland-client.h>
#include <wlcs/display_server.h>
#include <wlcs/pointer.h>
#include <wlcs/touch.h>

enum {
    MOST_DESCRIPTORS = 1024
};

static struct {
    GPid process;
    char socket[32];
    int connections, fingers;
    int numbers[MOST_DESCRIPTORS]; /* by which the shell knows the client of each socket */
} shell;

G_GNUC_PRINTF(1, 2) static void ask(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    struct problem problem;
    json_t *reply = control_ask(shell.socket, (const char **)words, &problem);
    if (!reply) {
        printf("%s: %s\n", line, problem.text);
    }
    json_decref(reply);
}

static void die_with_parent(void *data) {
    (void)data;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static void start(WlcsDisplayServer *server) {
    (void)server;
    handshakes_forget();
    g_unsetenv("LD_PRELOAD");
    memset(&shell, 0, sizeof shell);
    g_snprintf(shell.socket, sizeof shell.socket, "wlcs-%d", getpid());
    const char *command[] = {SHELL_PATH, "--headless", "1100x1100@120", "--socket", shell.socket,
                             "--config", CONFIG_PATH,  "--test-input",  NULL};
    int output = -1;
    char line[64];
    if (!g_spawn_async_with_pipes(NULL, (char **)command, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                  die_with_parent, NULL, &shell.process, NULL, &output, NULL,
                                  NULL) ||
        read(output, line, sizeof line) <= 0) {
        g_error("the shell did not start");
    }
    close(output);
}

static void stop(WlcsDisplayServer *server) {
    (void)server;
    int status = 0;
    kill(shell.process, SIGTERM);
    waitpid(shell.process, &status, 0);
    if (status != 0) {
        printf("The shell did not end cleanly: status %d\n", status);
    }
}

static int connect_client(WlcsDisplayServer *server) {
    (void)server;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_snprintf(address.sun_path, sizeof address.sun_path, "%s/%s", g_getenv("XDG_RUNTIME_DIR"),
               shell.socket);
    const int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0 || descriptor >= MOST_DESCRIPTORS ||
        connect(descriptor, (struct sockaddr *)&address, sizeof address) != 0) {
        g_error("cannot connect to the shell");
    }
    shell.numbers[descriptor] = ++shell.connections;
    return descriptor;
}

static void place(WlcsDisplayServer *server, wl_display *client, wl_surface *surface, int x,
                  int y) {
    (void)server;
    ask("place %d %u %d %d", shell.numbers[wl_display_get_fd(client)],
        wl_proxy_get_id((struct wl_proxy *)surface), x, y);
}

/* The mouse */

static void move_to(WlcsPointer *pointer, wl_fixed_t x, wl_fixed_t y) {
    (void)pointer;
    ask("pointer-move %g %g", wl_fixed_to_double(x), wl_fixed_to_double(y));
}

static void move_by(WlcsPointer *pointer, wl_fixed_t x, wl_fixed_t y) {
    (void)pointer;
    ask("pointer-move-by %g %g", wl_fixed_to_double(x), wl_fixed_to_double(y));
}

static int button_number(int code) {
    const int other = code == BTN_MIDDLE ? 2 : 3;
    return code == BTN_LEFT ? 1 : other;
}

static void release(WlcsPointer *pointer, int button) {
    (void)pointer;
    ask("pointer-button %d 0", button_number(button));
}

static void press(WlcsPointer *pointer, int button) {
    (void)pointer;
    ask("pointer-button %d 1", button_number(button));
}

static void destroy_pointer(WlcsPointer *pointer) {
    g_free(pointer);
}

static WlcsPointer *create_pointer(WlcsDisplayServer *server) {
    (void)server;
    const WlcsPointer pointer = {1, move_to, move_by, release, press, destroy_pointer};
    return g_memdup2(&pointer, sizeof pointer);
}

/* Fingers. The suite passes their places as whole numbers, whatever its header says. */

struct finger {
    WlcsTouch touch; /* first, so that its address is the finger's */
    int id;
};

static void touch_down(WlcsTouch *touch, wl_fixed_t x, wl_fixed_t y) {
    ask("touch-down %d %d %d", ((struct finger *)touch)->id, x, y);
}

static void touch_move(WlcsTouch *touch, wl_fixed_t x, wl_fixed_t y) {
    ask("touch-move %d %d %d", ((struct finger *)touch)->id, x, y);
}

static void touch_up(WlcsTouch *touch) {
    ask("touch-up %d", ((struct finger *)touch)->id);
}

static void destroy_touch(WlcsTouch *touch) {
    g_free(touch);
}

static WlcsTouch *create_touch(WlcsDisplayServer *server) {
    (void)server;
    const struct finger finger = {{1, touch_down, touch_move, touch_up, destroy_touch},
                                  shell.fingers++};
    return g_memdup2(&finger, sizeof finger);
}

/* The suite skips a test that needs anything else, and fails one if these are not offered. */
static const WlcsIntegrationDescriptor *describe(const WlcsDisplayServer *server) {
    (void)server;
    static const WlcsExtensionDescriptor offered[] = {
        {"wl_compositor", 4},
        {"wl_data_device_manager", 3},
        {"wl_output", 4},
        {"wl_seat", 7},
        {"wl_shm", 1},
        {"wl_subcompositor", 1},
        {"xdg_wm_base", 2},
        {"zwlr_foreign_toplevel_manager_v1", 3},
        {"zwlr_layer_shell_v1", 4},
        {"zwlr_virtual_pointer_manager_v1", 2},
        {"zwp_input_method_manager_v2", 1},
        {"zwp_pointer_constraints_v1", 1},
        {"zwp_primary_selection_device_manager_v1", 1},
        {"zwp_relative_pointer_manager_v1", 1},
        {"zwp_text_input_manager_v3", 1},
        {"zxdg_output_manager_v1", 3},
    };
    static const WlcsIntegrationDescriptor descriptor = {1, G_N_ELEMENTS(offered), offered};
    return &descriptor;
}

static WlcsDisplayServer *create_server(int count, const char **words) {
    (void)count;
    (void)words;
    const WlcsDisplayServer server = {
        2, start, stop, connect_client, place, create_pointer, create_touch, describe, NULL};
    return g_memdup2(&server, sizeof server);
}

static void destroy_server(WlcsDisplayServer *server) {
    g_free(server);
}

__attribute__((visibility("default")))
const WlcsServerIntegration wlcs_server_integration = {1, create_server, destroy_server};
