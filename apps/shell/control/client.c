#include "control.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

int control_socket(const char *display, struct sockaddr_un *address, struct problem *problem) {
    const char *folder = g_path_is_absolute(display) ? "" : g_getenv("XDG_RUNTIME_DIR");
    if (!folder) {
        problem_set(problem, "XDG_RUNTIME_DIR is not set");
        return -1;
    }
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    const int length = g_snprintf(address->sun_path, sizeof address->sun_path, "%s%s%s.pellucid",
                                  folder, *folder ? "/" : "", display);
    if ((size_t)length >= sizeof address->sun_path) {
        problem_set(problem, "the path of the socket for %s is too long", display);
        return -1;
    }
    const int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0) {
        problem_set(problem, "cannot make a socket: %s", g_strerror(errno));
    }
    return descriptor;
}

static json_t *exchange(int descriptor, const char *const *words) {
    for (; *words; words++) {
        if (send(descriptor, *words, strlen(*words) + 1, MSG_NOSIGNAL) < 0) {
            break;
        }
    }
    shutdown(descriptor, SHUT_WR);
    g_autoptr(GString) reply = g_string_new(NULL);
    char bytes[4096];
    for (ssize_t count = read(descriptor, bytes, sizeof bytes); count > 0;
         count = read(descriptor, bytes, sizeof bytes)) {
        g_string_append_len(reply, bytes, count);
    }
    return json_loadb(reply->str, reply->len, 0, NULL);
}

json_t *control_ask(const char *display, const char *const *words, struct problem *problem) {
    struct sockaddr_un address;
    const int descriptor = control_socket(display, &address, problem);
    if (descriptor < 0) {
        return NULL;
    }
    json_t *reply = NULL;
    if (connect(descriptor, (struct sockaddr *)&address, sizeof address) != 0) {
        problem_set(problem, "no shell answers at %s: %s", address.sun_path, g_strerror(errno));
    } else {
        reply = exchange(descriptor, words);
        const char *error = json_string_value(json_object_get(reply, "error"));
        problem_set(problem, "%s", error ? error : "the shell did not answer");
        if (error) {
            json_decref(reply);
            reply = NULL;
        }
    }
    close(descriptor);
    return reply;
}
