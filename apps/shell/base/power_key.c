#include "power_key.h"

#include "core.h"

enum {
    PATIENCE_MS = 2000
};

GUnixFDList *power_key_claim(GDBusConnection *bus) {
    if (!bus) {
        return NULL;
    }
    GUnixFDList *claim = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply = g_dbus_connection_call_with_unix_fd_list_sync(
        bus, "org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager",
        "Inhibit",
        g_variant_new("(ssss)", "handle-power-key", PROGRAM, "The shell handles this key", "block"),
        G_VARIANT_TYPE("(h)"), G_DBUS_CALL_FLAGS_NONE, PATIENCE_MS, NULL, &claim, NULL, &error);
    if (!reply && !g_error_matches(error, G_DBUS_ERROR, G_DBUS_ERROR_SERVICE_UNKNOWN)) {
        complain("logind may act on the power key too: %s", error->message);
    }
    return claim;
}
