/* What each client may see, and what it may cost. */
#ifndef SHELL_CLIENTS_ACCOUNT_H
#define SHELL_CLIENTS_ACCOUNT_H

#include "clients.h"

/* An amount that is spent, and comes back at a steady rate. */
struct allowance {
    int64_t repaid; /* the time at which all that was spent will have come back */
    int64_t credit; /* how far ahead that may lie */
};

struct account {
    struct wl_listener disconnected; /* first, so that its address is the account's */
    struct clients *clients;
    struct wl_client *client; /* NULL once it has gone */
    uint32_t number;          /* counts connections, from 1 */
    GPid pid;
    int process; /* a pidfd, or -1 */
    size_t surfaces, bytes;
    struct allowance requests, copying;
    bool hung; /* it has left a ping unanswered */
};

bool accounts_init(struct clients *clients);
void accounts_finish(struct clients *clients);

/* NULL for a client that is going away. */
struct account *account_of(struct wl_client *client);

/* An account lasts until its client and all of its surfaces have gone. */
void account_add_surface(struct account *account);
void account_remove_surface(struct account *account);

/* Whether the client has time left for the copying of pixels that nobody sees yet. */
bool account_may_copy(const struct account *account, int64_t now);
/* `work` is the processor's time, which other programs' load does not lengthen. */
void account_charge_copy(struct account *account, int64_t now, int64_t work);

/* Kills its process, and disconnects it. */
void account_kill(struct account *account);

#endif
