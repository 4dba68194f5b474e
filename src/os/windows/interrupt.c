#include "os/interrupt.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "os/windows/win32.h"

/* The handler has no context, and runs on a thread of its own. */
static atomic_bool came;
static const char *_Atomic announcement;

static BOOL WINAPI on_event(DWORD event) {
    const char *message = announcement;
    came = true;
    if (message) {
        WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, (DWORD)strlen(message), &(DWORD){0}, NULL);
        return FALSE;
    }
    CancelIoEx(GetStdHandle(STD_INPUT_HANDLE), NULL);
    /* When the console closes, the program ends as soon as this returns, or else after five seconds. */
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

void interrupt_watch(void) { SetConsoleCtrlHandler(on_event, TRUE); }

bool interrupt_came(void) { return came; }

void interrupt_obey(void) {
    if (came) exit((int)STATUS_CONTROL_C_EXIT);
}

void interrupt_announce(const char *message) {
    announcement = message;
    interrupt_watch();
}

/* Here such a write always only fails. */
void interrupt_hold_pipe(void) {}
void interrupt_release_pipe(void) {}
