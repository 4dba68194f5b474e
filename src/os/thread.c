#include "os/thread.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "os/memory.h"

enum { BACKGROUND_NICENESS = 5 };

struct Thread {
    pthread_t id;
    void (*run)(void *context);
    void *context;
};

struct Mutex {
    pthread_mutex_t system;
};

struct Condition {
    pthread_cond_t system;
};

static void *enter(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

Thread *thread_start(void (*run)(void *context), void *context) {
    Thread *thread = NEW(Thread, 1);
    *thread = (Thread){.run = run, .context = context};
    if (pthread_create(&thread->id, NULL, enter, thread) == 0) return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    if (thread) pthread_join(thread->id, NULL);
    free(thread);
}

void thread_yield(void) { sched_yield(); }

/* Only on Linux does a thread have a niceness of its own. */
void thread_lower_priority(void) {
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + BACKGROUND_NICENESS);
}

int thread_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

Mutex *mutex_create(void) {
    Mutex *mutex = NEW(Mutex, 1);
    pthread_mutex_init(&mutex->system, NULL);
    return mutex;
}

void mutex_destroy(Mutex *mutex) {
    if (mutex) pthread_mutex_destroy(&mutex->system);
    free(mutex);
}

void mutex_lock(Mutex *mutex) { pthread_mutex_lock(&mutex->system); }
void mutex_unlock(Mutex *mutex) { pthread_mutex_unlock(&mutex->system); }

Condition *condition_create(void) {
    Condition *condition = NEW(Condition, 1);
    pthread_cond_init(&condition->system, NULL);
    return condition;
}

void condition_destroy(Condition *condition) {
    if (condition) pthread_cond_destroy(&condition->system);
    free(condition);
}

void condition_wait(Condition *condition, Mutex *held) {
    pthread_cond_wait(&condition->system, &held->system);
}
void condition_wake_all(Condition *condition) { pthread_cond_broadcast(&condition->system); }
