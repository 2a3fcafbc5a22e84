#include "base/task.h"

#ifdef PEL_HAVE_THREADS

static void task_main(void *data) {
    struct task *task = data;
    task->function(task->data);
    atomic_word_store(&task->done, true);
}

void pel_task_start(struct task *task, void (*function)(void *data), void *data) {
    task->function = function;
    task->data = data;
    atomic_word_store(&task->done, false);
    task->threaded = pel_thread_start(&task->thread, task_main, task);
    if (!task->threaded) {
        task_main(task);
    }
}

bool pel_task_done(const struct task *task) {
    return atomic_word_load(&task->done);
}

void pel_task_wait(struct task *task) {
    if (task->threaded) {
        pel_thread_join(&task->thread);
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
