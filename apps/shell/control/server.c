/* The shell's side of the socket. Nothing here blocks, so a silent caller holds up nobody. */
#include "control.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include <wayland-server-core.h>

enum {
    MOST_CALLERS = 32,
    LONGEST_REQUEST = 1024
};

struct control_server {
    struct wl_event_loop *loop;
    control_handler handler;
    void *data;
    struct sockaddr_un address;
    int listener;
    struct wl_event_source *source;
    GQueue callers;
};

struct caller {
    struct control_server *control;
    int descriptor;
    struct wl_event_source *source;
    char request[LONGEST_REQUEST + 2];
    size_t received;
    char *reply;
    size_t sent;
};

static void caller_destroy(void *data) {
    struct caller *caller = data;
    wl_event_source_remove(caller->source);
    close(caller->descriptor);
    free(caller->reply);
    g_free(caller);
}

static void hang_up(struct caller *caller) {
    g_queue_remove(&caller->control->callers, caller);
    caller_destroy(caller);
}

static void answer(struct caller *caller) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (char *word = caller->request; word < caller->request + caller->received;
         word += strlen(word) + 1) {
        g_ptr_array_add(words, word);
    }
    g_ptr_array_add(words, NULL);
    struct problem problem = {"the request is too long"};
    json_t *reply =
        caller->received > LONGEST_REQUEST
            ? NULL
            : caller->control->handler(caller->control->data, (char **)words->pdata, &problem);
    if (!reply) {
        g_autofree char *text = g_utf8_make_valid(problem.text, -1);
        reply = json_pack("{ss}", "error", text);
    }
    caller->reply = json_dumps(reply, JSON_REAL_PRECISION(7));
    json_decref(reply);
    wl_event_source_fd_update(caller->source, WL_EVENT_WRITABLE);
}

/* Returns whether there is more to do. */
static bool serve(struct caller *caller, int descriptor) {
    if (!caller->reply) {
        const ssize_t count = recv(descriptor, caller->request + caller->received,
                                   LONGEST_REQUEST + 1 - caller->received, MSG_DONTWAIT);
        if (count < 0) {
            return errno == EAGAIN;
        }
        caller->received += (size_t)count;
        if (count > 0 && caller->received <= LONGEST_REQUEST) {
            return true;
        }
        answer(caller);
    }
    const char *rest = caller->reply ? caller->reply + caller->sent : "";
    const ssize_t count = send(descriptor, rest, strlen(rest), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count < 0) {
        return errno == EAGAIN;
    }
    caller->sent += (size_t)count;
    return rest[count] != '\0';
}

static int on_ready(int descriptor, uint32_t mask, void *caller) {
    (void)mask;
    if (!serve(caller, descriptor)) {
        hang_up(caller);
    }
    return 0;
}

static int on_call(int listener, uint32_t mask, void *data) {
    (void)mask;
    struct control_server *control = data;
    const int descriptor = accept(listener, NULL, NULL);
    if (descriptor < 0) {
        return 0;
    }
    /* A caller waits for the end of the stream, which Xwayland must not inherit and hold open. */
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    if (control->callers.length == MOST_CALLERS) {
        hang_up(control->callers.head->data);
    }
    struct caller *caller = g_new0(struct caller, 1);
    caller->control = control;
    caller->descriptor = descriptor;
    caller->source =
        wl_event_loop_add_fd(control->loop, descriptor, WL_EVENT_READABLE, on_ready, caller);
    if (caller->source) {
        g_queue_push_tail(&control->callers, caller);
    } else {
        close(descriptor);
        g_free(caller);
    }
    return 0;
}

struct control_server *control_create(struct wl_event_loop *loop, const char *display,
                                      control_handler handler, void *data,
                                      struct problem *problem) {
    struct control_server control = {.loop = loop, .handler = handler, .data = data};
    const int listener = control_socket(display, &control.address, problem);
    if (listener < 0) {
        return NULL;
    }
    /* The shell holds the display's lock, so a socket of this name is a dead one's. */
    unlink(control.address.sun_path);
    const mode_t usual_mask = umask(S_IXUSR | S_IRWXG | S_IRWXO);
    const bool bound =
        bind(listener, (struct sockaddr *)&control.address, sizeof control.address) == 0;
    umask(usual_mask);
    control.listener = listener;
    struct control_server *made = g_memdup2(&control, sizeof control);
    if (bound && listen(listener, SOMAXCONN) == 0 && fcntl(listener, F_SETFL, O_NONBLOCK) == 0) {
        made->source = wl_event_loop_add_fd(loop, listener, WL_EVENT_READABLE, on_call, made);
    }
    if (!made->source) {
        problem_set(problem, "cannot listen at %s: %s", control.address.sun_path,
                    g_strerror(errno));
        g_clear_pointer(&made, g_free);
        close(listener);
    }
    return made;
}

void control_destroy(struct control_server *control) {
    g_queue_clear_full(&control->callers, caller_destroy);
    wl_event_source_remove(control->source);
    close(control->listener);
    unlink(control->address.sun_path);
    g_free(control);
}
