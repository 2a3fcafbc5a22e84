#include "base/task.h"

#ifdef PEL_HAVE_THREADS

#include <signal.h>

bool pel_thread_start(pthread_t *thread, void *(*function)(void *), void *data) {
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGSEGV);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    bool started = pthread_create(thread, NULL, function, data) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static void *task_main(void *data) {
    struct task *task = data;
    task->function(task->data);
    atomic_store(&task->done, true);
    return NULL;
}

void pel_task_start(struct task *task, void (*function)(void *data), void *data) {
    task->function = function;
    task->data = data;
    atomic_store(&task->done, false);
    task->threaded = pel_thread_start(&task->thread, task_main, task);
    if (!task->threaded) {
        task_main(task);
    }
}

bool pel_task_done(const struct task *task) {
    return atomic_load(&task->done);
}

void pel_task_wait(struct task *task) {
    if (task->threaded) {
        pthread_join(task->thread, NULL);
        task->threaded = false;
    }
}

#else

void pel_task_start(struct task *task, void (*function)(void *data), void *data) {
    (void)task;
    function(data);
}

bool pel_task_done(const struct task *task) {
    (void)task;
    return true;
}

void pel_task_wait(struct task *task) {
    (void)task;
}

#endif
