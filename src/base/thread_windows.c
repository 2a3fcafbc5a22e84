#include "base/thread.h"

#include <stddef.h>

#if defined(PEL_HAVE_THREADS) && defined(_WIN32)

#include <process.h>
#include <windows.h>

_Static_assert(sizeof(system_lock) == sizeof(SRWLOCK), "a lock is one pointer");
_Static_assert(sizeof(system_condition) == sizeof(CONDITION_VARIABLE), "so is a condition");

static unsigned __stdcall thread_main(void *data) {
    const struct thread *thread = data;
    thread->function(thread->data);
    return 0;
}

bool pel_thread_start(struct thread *thread, void (*function)(void *data), void *data) {
    thread->function = function;
    thread->data = data;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library returns the handle as a number. */
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, thread_main, thread, 0, NULL);
    return thread->handle != NULL;
}

void pel_thread_join(struct thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void pel_lock_init(system_lock *lock) {
    InitializeSRWLock((SRWLOCK *)lock);
}

void pel_lock_destroy(system_lock *lock) {
    (void)lock;
}

void pel_lock_take(system_lock *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void pel_lock_release(system_lock *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

void pel_condition_init(system_condition *condition) {
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void pel_condition_destroy(system_condition *condition) {
    (void)condition;
}

void pel_condition_wait(system_condition *condition, system_lock *lock) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)lock, INFINITE, 0);
}

void pel_condition_wake_all(system_condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

#endif
