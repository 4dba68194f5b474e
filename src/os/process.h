/* Another program, run beside this one and watched without ever waiting for it. */
#pragma once

#include "os/error.h"

typedef struct Process Process;

typedef enum { PROCESS_RUNNING, PROCESS_SUCCEEDED, PROCESS_FAILED } ProcessState;

typedef struct {
    ProcessState state;
    double share;    /* 0..1, from the latest line that progress.h printed */
    char line[1024]; /* the last line of its output; after a failure, the cause */
} ProcessReport;

/* `arguments` starts with the program's path and ends with NULL. No shell is involved. */
Process *process_start(const char *const *arguments, Error *error);
/* Reads what has arrived. The report lives as long as the process. */
const ProcessReport *process_poll(Process *process);
/* Stops the program if it still runs. */
void process_destroy(Process *process);
