#include "base/task.h"

static void run(void *context) {
    Task *task = context;
    task->ok = task->work(task->context, &task->error);
    task->done = true;
}

void task_start(Task *task, TaskWork *work, void *context) {
    task->started = true;
    task->done = false;
    task->work = work;
    task->context = context;
    task->thread = thread_start(run, task);
    if (!task->thread) run(task);
}

bool task_finish(Task *task, Error *error) {
    thread_join(task->thread);
    task->started = false;
    if (!task->ok) *error = task->error;
    return task->ok;
}
