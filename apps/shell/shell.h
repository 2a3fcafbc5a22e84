/* The whole compositor: its parts, from the lowest to the highest. */
#ifndef SHELL_SHELL_H
#define SHELL_SHELL_H

#include "base/power_key.h"
#include "control/verbs.h"

enum {
    SHELL_SIGNALS = 3
};

struct options {
    struct mode headless; /* zeros for a real or nested output */
    const char *socket, *config;
    bool test_input;
    char **command; /* or NULL */
};

struct shell {
    struct options options;
    struct config config;
    struct core core;
    struct processes processes;
    struct platform platform;
    struct output output;
    struct clients clients;
    struct ui ui;
    struct input input;
    struct verbs verbs;
    struct control_server *control;

    struct hooks hooks;
    struct wl_event_source *signals[SHELL_SIGNALS];
    struct child command;
    GUnixFDList *power_key_claim; /* or NULL */
};

/* `options` must be set, and all else zeros. shell_finish must follow even if it fails. */
bool shell_init(struct shell *shell, struct problem *problem);
void shell_finish(struct shell *shell);

/* step.c */

/* A hook on the core's `step`, whose owner is the shell. */
void shell_step(void *owner, void *event);
/* Handles the events that have come, after waiting for one if `wait_ms` allows; -1 is no limit. */
void shell_turn(struct shell *shell, int wait_ms);

#endif
