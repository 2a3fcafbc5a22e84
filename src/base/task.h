/* One function, run on a thread of its own. */
#ifndef PEL_BASE_TASK_H
#define PEL_BASE_TASK_H

#include <stdbool.h>

#include "base/atomic.h"
#include "base/thread.h"

struct task {
    void (*function)(void *data);
    void *data;
    bool threaded;
#ifdef PEL_HAVE_THREADS
    struct thread thread;
    atomic_word done;
#endif
};

/* Where no thread is to be had, the function has run by the time this returns. */
void pel_task_start(struct task *task, void (*function)(void *data), void *data);
bool pel_task_done(const struct task *task);
void pel_task_wait(struct task *task);

#endif
