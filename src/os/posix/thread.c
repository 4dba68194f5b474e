#include "os/thread.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#include "os/memory.h"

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
