#define _GNU_SOURCE
#include "account.h"

#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    MOST_SURFACES = 512,
    REQUESTS_PER_SECOND = 5000,
    COPYING_SHARE = 50 /* copying may take one part in this many of the time */
};

/* How far ahead a client may spend. An app that starts on a slow machine must not run out. */
#define REQUEST_CREDIT NS_PER_SECOND
#define COPYING_CREDIT (10 * NS_PER_SECOND)

static void spend(struct allowance *allowance, int64_t now, int64_t time_to_repay) {
    allowance->repaid =
        MIN(MAX(allowance->repaid, now) + time_to_repay, now + 2 * allowance->credit);
}

static bool is_spent(struct allowance allowance, int64_t now) {
    return allowance.repaid - now > allowance.credit;
}

bool account_may_copy(const struct account *account, int64_t now) {
    return !is_spent(account->copying, now);
}

void account_charge_copy(struct account *account, int64_t now, int64_t work) {
    spend(&account->copying, now, work * COPYING_SHARE);
}

static void free_if_unused(struct account *account) {
    if (!account->client && account->surfaces == 0) {
        if (account->process >= 0) {
            close(account->process);
        }
        g_free(account);
    }
}

static void on_disconnected(struct wl_listener *listener, void *data) {
    (void)data;
    struct account *account = (struct account *)listener;
    struct screen_keyboard *keyboard = &account->clients->keyboard;
    wl_list_remove(&listener->link);
    if (keyboard->client == account->client) {
        keyboard->client = NULL;
        core_wake(account->clients->core);
    }
    account->client = NULL;
    free_if_unused(account);
}

static void on_connected(struct wl_listener *listener, void *client) {
    struct clients *clients = wl_container_of(listener, clients, connected);
    struct account *account = g_new0(struct account, 1);
    *account = (struct account){.disconnected.notify = on_disconnected,
                                .clients = clients,
                                .client = client,
                                .number = ++clients->connections,
                                .requests.credit = REQUEST_CREDIT,
                                .copying.credit = COPYING_CREDIT};
    wl_client_get_credentials(client, &account->pid, NULL, NULL);
    /* Unlike its number, this never comes to mean another process. A socket that the shell made
     * for a child names the shell itself. */
    account->process =
        account->pid == getpid() ? -1 : (int)syscall(SYS_pidfd_open, account->pid, 0);
    wl_client_add_destroy_listener(client, &account->disconnected);
}

struct account *account_of(struct wl_client *client) {
    return (struct account *)wl_client_get_destroy_listener(client, on_disconnected);
}

void account_add_surface(struct account *account) {
    if (++account->surfaces > MOST_SURFACES) {
        wl_client_post_implementation_error(account->client,
                                            "a client may have at most %d surfaces", MOST_SURFACES);
    }
}

void account_remove_surface(struct account *account) {
    account->surfaces--;
    free_if_unused(account);
}

void account_kill(struct account *account) {
    if (account->process >= 0) {
        syscall(SYS_pidfd_send_signal, account->process, SIGKILL, NULL, 0);
    }
    if (account->client) {
        wl_client_destroy(account->client);
    }
}

static void on_message(void *data, enum wl_protocol_logger_type type,
                       const struct wl_protocol_logger_message *message) {
    struct clients *clients = data;
    struct account *account = type == WL_PROTOCOL_LOGGER_REQUEST
                                  ? account_of(wl_resource_get_client(message->resource))
                                  : NULL;
    if (!account) {
        return;
    }
    const int64_t now = time_now();
    spend(&account->requests, now, NS_PER_SECOND / REQUESTS_PER_SECOND);
    clients->flooded = clients->flooded || is_spent(account->requests, now);
    /* wlroots ignores an answer that comes late. */
    if (account->hung && g_str_equal(message->message->name, "pong")) {
        account->hung = false;
        core_wake(clients->core);
    }
}

/* A sandboxed client is offered what an app needs for its own windows, and nothing else. */
static bool may_see(const struct wl_client *client, const struct wl_global *global, void *data) {
    static const char *const harmless[] = {
        "ext_background_effect_manager_v1",
        "wl_compositor",
        "wl_data_device_manager",
        "wl_output",
        "wl_seat",
        "wl_shm",
        "wl_subcompositor",
        "wp_fractional_scale_manager_v1",
        "wp_presentation",
        "wp_viewporter",
        "xdg_activation_v1",
        "xdg_wm_base",
        "zwp_idle_inhibit_manager_v1",
        "zwp_pointer_constraints_v1",
        "zwp_primary_selection_device_manager_v1",
        "zwp_relative_pointer_manager_v1",
        "zwp_text_input_manager_v3",
        "zxdg_decoration_manager_v1",
        "zxdg_output_manager_v1",
        NULL,
    };
    const struct clients *clients = data;
    return !platform_is_sandboxed(clients->platform, client) ||
           g_strv_contains(harmless, wl_global_get_interface(global)->name);
}

bool accounts_init(struct clients *clients) {
    struct wl_display *display = clients->core->display;
    clients->connected.notify = on_connected;
    wl_display_add_client_created_listener(display, &clients->connected);
    wl_display_set_global_filter(display, may_see, clients);
    clients->logger = wl_display_add_protocol_logger(display, on_message, clients);
    return clients->logger;
}

void accounts_finish(struct clients *clients) {
    wl_list_remove(&clients->connected.link);
    g_clear_pointer(&clients->logger, wl_protocol_logger_destroy);
}
