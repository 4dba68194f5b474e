#include "os/exit_hook.h"

#include <stdio.h>
#include <stdlib.h>

/* Like a signal handler, an exit handler can reach nothing but globals. */
static void (*current_hook)(void *context);
static void *current_context;

static void on_exit_call(void) {
    if (!current_hook) return;
    current_hook(current_context);
    fflush(NULL);
    _Exit(1); /* the other handlers would tear down libraries whose threads still run */
}

void exit_hook_set(void (*hook)(void *context), void *context) {
    current_hook = hook;
    current_context = context;
    if (hook) atexit(on_exit_call);
}
