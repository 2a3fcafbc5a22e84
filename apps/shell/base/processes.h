/* The programs that the shell starts. */
#ifndef SHELL_BASE_PROCESSES_H
#define SHELL_BASE_PROCESSES_H

#include "core.h"

enum {
    REMEMBERED_LAUNCHES = 8
};

/* A program whose end matters. All zeros is one that has never run. It must not move. */
struct child {
    GPid pid; /* 0 unless it is running */
    int64_t started;
    bool has_output;
    int output; /* a file in memory with what it has printed */
};

struct processes {
    struct core *core;
    struct wl_event_source *signal;
    GHashTable *running;                /* from process ids to their struct child, or to NULL */
    const char *x11_display;            /* for the children's DISPLAY, or NULL */
    GPid launches[REMEMBERED_LAUNCHES]; /* what the user opened, and has yet to show a window */
    size_t next_launch;
};

struct spawn {
    char **command;
    struct child *child; /* if not NULL, it follows the process, whose end wakes the shell */
    int *socket;         /* if not NULL, the descriptor of the program's Wayland connection */
    bool keep_output;    /* for child_take_output, in place of printing it */
    bool by_user;        /* the user has just asked for it */
};

void processes_init(struct processes *processes, struct core *core);
void processes_finish(struct processes *processes);

/* Says why on standard error if it fails. */
bool process_start(struct processes *processes, struct spawn spawn);

/* For a program that another library starts: what it should run before `exec`, and a note that
 * the user opened it. The shell collects its exit status. */
void process_prepare(void *processes);
void process_adopt(struct processes *processes, GPid pid);

/* Whether the process stems from something that the user opened. It is true once for each. */
bool processes_claim_launch(struct processes *processes, GPid pid);

/* Whether a program that should always run is to be started now. One that keeps ending is started
 * once a second. */
bool child_is_due(struct processes *processes, const struct child *child, int64_t now);
/* What a program that has ended printed, the first time that it is asked for; otherwise NULL. */
GBytes *child_take_output(struct child *child);
/* Asks it to end, and stops following it. */
void child_stop(struct processes *processes, struct child *child);

#endif
