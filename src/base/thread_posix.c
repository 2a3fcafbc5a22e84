#include "base/thread.h"

#include <stddef.h>

#if defined(PEL_HAVE_THREADS) && !defined(_WIN32)

#include <signal.h>

static void *thread_main(void *data) {
    const struct thread *thread = data;
    thread->function(thread->data);
    return NULL;
}

bool pel_thread_start(struct thread *thread, void (*function)(void *data), void *data) {
    thread->function = function;
    thread->data = data;
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGSEGV);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    bool started = pthread_create(&thread->handle, NULL, thread_main, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

void pel_thread_join(struct thread *thread) {
    pthread_join(thread->handle, NULL);
}

void pel_lock_init(system_lock *lock) {
    pthread_mutex_init(lock, NULL);
}

void pel_lock_destroy(system_lock *lock) {
    pthread_mutex_destroy(lock);
}

void pel_lock_take(system_lock *lock) {
    pthread_mutex_lock(lock);
}

void pel_lock_release(system_lock *lock) {
    pthread_mutex_unlock(lock);
}

void pel_condition_init(system_condition *condition) {
    pthread_cond_init(condition, NULL);
}

void pel_condition_destroy(system_condition *condition) {
    pthread_cond_destroy(condition);
}

void pel_condition_wait(system_condition *condition, system_lock *lock) {
    pthread_cond_wait(condition, lock);
}

void pel_condition_wake_all(system_condition *condition) {
    pthread_cond_broadcast(condition);
}

#endif
