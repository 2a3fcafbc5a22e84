/* The claim on the power key, against a stand-in for logind at the other end of a socket pair. */
#include "shell/base/power_key.h"

#include <gio/gunixfdlist.h>
#include <poll.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cmocka.h>

enum {
    PATIENCE_MS = 10000
};

/* As logind does, it hands out one end of a pipe, and the claim lasts while that is open. */
static int claim_pipe[2];

static GDBusMessage *reply_to(GDBusMessage *call) {
    g_autofree char *arguments = g_variant_print(g_dbus_message_get_body(call), false);
    if (!g_str_equal(g_dbus_message_get_member(call), "Inhibit") || claim_pipe[1] < 0 ||
        !g_pattern_match_simple("('handle-power-key', *, *, 'block')", arguments)) {
        return g_dbus_message_new_method_error_literal(
            call, "org.freedesktop.DBus.Error.AccessDenied", "No");
    }
    GDBusMessage *reply = g_dbus_message_new_method_reply(call);
    g_autoptr(GUnixFDList) end = g_unix_fd_list_new_from_array(&claim_pipe[1], 1);
    claim_pipe[1] = -1;
    g_dbus_message_set_body(reply, g_variant_new("(h)", 0));
    g_dbus_message_set_unix_fd_list(reply, end);
    return reply;
}

static GDBusMessage *answer(GDBusConnection *connection, GDBusMessage *message, gboolean incoming,
                            void *data) {
    (void)data;
    if (!incoming) {
        return message;
    }
    g_autoptr(GDBusMessage) reply = reply_to(message);
    g_dbus_connection_send_message(connection, reply, G_DBUS_SEND_MESSAGE_FLAGS_NONE, NULL, NULL);
    g_object_unref(message);
    return NULL;
}

/* `guid` is NULL for the client's end. */
static GDBusConnection *connect_over(int descriptor, const char *guid) {
    g_autoptr(GSocket) end = g_socket_new_from_fd(descriptor, NULL);
    g_autoptr(GSocketConnection) stream = g_socket_connection_factory_create_connection(end);
    return g_dbus_connection_new_sync(G_IO_STREAM(stream), guid,
                                      guid ? G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_SERVER
                                           : G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT,
                                      NULL, NULL, NULL);
}

static void *accept_client(void *descriptor) {
    g_autofree char *guid = g_dbus_generate_guid();
    return connect_over(*(int *)descriptor, guid);
}

static bool claim_ends_within(int milliseconds) {
    return poll(&(struct pollfd){.fd = claim_pipe[0]}, 1, milliseconds) == 1;
}

static void the_claim_lasts_until_it_is_freed(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    assert_int_equal(pipe(claim_pipe), 0);
    GThread *accepting = g_thread_new("logind", accept_client, &ends[0]);
    g_autoptr(GDBusConnection) bus = connect_over(ends[1], NULL);
    g_autoptr(GDBusConnection) logind = g_thread_join(accepting);
    g_dbus_connection_add_filter(logind, answer, NULL, NULL);

    GUnixFDList *claim = power_key_claim(bus);
    assert_non_null(claim);
    assert_null(power_key_claim(bus)); /* the stand-in refuses a second */
    assert_false(claim_ends_within(0));
    g_object_unref(claim);
    assert_true(claim_ends_within(PATIENCE_MS));
    close(claim_pipe[0]);
}

static void a_system_without_a_bus_needs_no_claim(void **state) {
    (void)state;
    assert_null(power_key_claim(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_claim_lasts_until_it_is_freed),
        cmocka_unit_test(a_system_without_a_bus_needs_no_claim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
