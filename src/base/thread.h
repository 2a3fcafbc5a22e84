/* Threads, locks and condition variables, from Win32 or from POSIX, in a build with threads. */
#ifndef PEL_BASE_THREAD_H
#define PEL_BASE_THREAD_H

#include <stdbool.h>

#ifdef PEL_HAVE_THREADS

#ifdef _WIN32
/* Each of Win32's own types is one pointer. windows.h stays out of headers, since it defines macros
 * such as `near` and `small`. */
typedef void *system_thread;
typedef void *system_lock;
typedef void *system_condition;
#else
#include <pthread.h>
typedef pthread_t system_thread;
typedef pthread_mutex_t system_lock;
typedef pthread_cond_t system_condition;
#endif

/* It must stay where it is until it has been joined. */
struct thread {
    system_thread handle;
    void (*function)(void *data);
    void *data;
};

/* Returns false if the system has no thread to give. The thread takes none of the program's
 * signals, but for faults of its own making. */
bool pel_thread_start(struct thread *thread, void (*function)(void *data), void *data);
void pel_thread_join(struct thread *thread);

void pel_lock_init(system_lock *lock);
void pel_lock_destroy(system_lock *lock);
void pel_lock_take(system_lock *lock);
void pel_lock_release(system_lock *lock);

void pel_condition_init(system_condition *condition);
void pel_condition_destroy(system_condition *condition);
/* Releases the lock while it sleeps. It may return without having been woken. */
void pel_condition_wait(system_condition *condition, system_lock *lock);
void pel_condition_wake_all(system_condition *condition);

#endif

#endif
