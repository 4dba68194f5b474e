/* Slow work, such as writing a file, done beside the caller's. One thread starts it and asks after it. */
#pragma once

#include <stdatomic.h>

#include "os/error.h"
#include "os/thread.h"

typedef bool TaskWork(void *context, Error *error);

/* A zeroed one has not been started. */
typedef struct {
    bool started;
    atomic_bool done;
    Thread *thread;
    TaskWork *work;
    void *context;
    bool ok;
    Error error;
} Task;

/* The task and its context must be left alone until it has been finished. */
void task_start(Task *task, TaskWork *work, void *context);
/* Finishing it would not wait. */
static inline bool task_is_done(const Task *task) { return task->started && task->done; }
/* Waits for a started task, and returns what its work did. It can then be started again. */
bool task_finish(Task *task, Error *error);
