#include "os/thread.h"

#include <process.h>
#include <stdlib.h>

#include "os/memory.h"
#include "os/windows/win32.h"

struct Thread {
    HANDLE handle;
    void (*run)(void *context);
    void *context;
};

/* Zeroed, each is ready, and neither needs destroying. */
struct Mutex {
    SRWLOCK system;
};

struct Condition {
    CONDITION_VARIABLE system;
};

static unsigned WINAPI enter(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

Thread *thread_start(void (*run)(void *context), void *context) {
    Thread *thread = NEW(Thread, 1);
    *thread = (Thread){.run = run, .context = context};
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
    if (thread->handle) return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    if (!thread) return;
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

void thread_yield(void) { SwitchToThread(); }

void thread_lower_priority(void) { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL); }

int thread_core_count(void) {
    DWORD_PTR allowed = 0, all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    /* There is no mask when the threads may run in several groups of 64. */
    return allowed ? __builtin_popcountll(allowed) : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

Mutex *mutex_create(void) { return NEW(Mutex, 1); }
void mutex_destroy(Mutex *mutex) { free(mutex); }
void mutex_lock(Mutex *mutex) { AcquireSRWLockExclusive(&mutex->system); }
void mutex_unlock(Mutex *mutex) { ReleaseSRWLockExclusive(&mutex->system); }

Condition *condition_create(void) { return NEW(Condition, 1); }
void condition_destroy(Condition *condition) { free(condition); }

void condition_wait(Condition *condition, Mutex *held) {
    SleepConditionVariableSRW(&condition->system, &held->system, INFINITE, 0);
}

void condition_wake_all(Condition *condition) { WakeAllConditionVariable(&condition->system); }
