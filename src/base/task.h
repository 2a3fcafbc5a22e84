/* One function, run on a thread of its own. */
#ifndef PEL_BASE_TASK_H
#define PEL_BASE_TASK_H

#include <stdbool.h>

#ifdef PEL_HAVE_THREADS
#include <pthread.h>
#include <stdatomic.h>

/* Starts a thread that takes none of the program's signals, but for faults of its own making. */
bool pel_thread_start(pthread_t *thread, void *(*function)(void *), void *data);
#endif

struct task {
    void (*function)(void *data);
    void *data;
    bool threaded;
#ifdef PEL_HAVE_THREADS
    pthread_t thread;
    atomic_bool done;
#endif
};

/* Where no thread is to be had, the function has run by the time this returns. */
void pel_task_start(struct task *task, void (*function)(void *data), void *data);
bool pel_task_done(const struct task *task);
void pel_task_wait(struct task *task);

#endif
