/* Threads, and the locks between them. Making a lock cannot fail; the destroying calls ignore NULL. */
#pragma once

typedef struct Thread Thread;
typedef struct Mutex Mutex;
typedef struct Condition Condition;

/* NULL if the system has no room for another. */
Thread *thread_start(void (*run)(void *context), void *context);
void thread_join(Thread *thread); /* waits for its end, and frees it; ignores NULL */
void thread_yield(void);
void thread_lower_priority(void); /* of the calling thread alone */
int thread_core_count(void);      /* those that this program may use */

Mutex *mutex_create(void);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

Condition *condition_create(void);
void condition_destroy(Condition *condition);
void condition_wait(Condition *condition, Mutex *held); /* may also wake for no reason */
void condition_wake_all(Condition *condition);
