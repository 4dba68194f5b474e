/* The system's side of process.h: a program with no input, whose output and errors come through one pipe. */
#pragma once

#include <stdbool.h>

typedef struct Child Child;

typedef struct {
    bool ended, succeeded;
    const char *crash; /* what ended it, if it did not end itself */
} ChildStatus;

Child *child_start(const char *const *arguments);    /* NULL, with errno */
int child_read(Child *child, char *bytes, int size); /* 0 or less if none have arrived */
ChildStatus child_poll(Child *child);                /* not again once it has ended */
void child_stop(Child *child);                       /* waits for its end */
void child_free(Child *child);
