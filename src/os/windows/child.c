#include "os/child.h"

#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "os/system.h"
#include "os/windows/win32.h"

enum { PIPE_BYTES = 1 << 16 };
#define FIRST_CRASH_STATUS 0xc0000000

struct Child {
    HANDLE process, output;
};

int system_process_id(void) { return (int)GetCurrentProcessId(); }

/* The C library splits a command line thus: backslashes are doubled only before a quotation mark. */
static char *add_quoted(char *end, const char *argument) {
    *end++ = '"';
    for (; *argument; argument++) {
        const char after_backslashes = argument[strspn(argument, "\\")];
        if (after_backslashes == '"' || after_backslashes == '\0') *end++ = '\\';
        *end++ = *argument;
    }
    *end++ = '"';
    return end;
}

static wchar_t *command_line(const char *const *arguments) {
    size_t room = 1;
    for (int i = 0; arguments[i]; i++) room += 2 * strlen(arguments[i]) + 3;
    SCOPED char *line = NEW(char, room);
    char *end = line;
    for (int i = 0; arguments[i]; i++) {
        if (i > 0) *end++ = ' ';
        end = add_quoted(end, arguments[i]);
    }
    return win32_wide(line);
}

/* NULL, with errno, if it cannot. */
static HANDLE spawn(const char *const *arguments, HANDLE output) {
    HANDLE input = win32_open("/dev/null", GENERIC_READ, OPEN_EXISTING);
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW start = {sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = input,
                          .hStdOutput = output, .hStdError = output};
    PROCESS_INFORMATION started = {0};
    SCOPED wchar_t *program = win32_wide(arguments[0]), *line = command_line(arguments);
    if (win32_check(
            CreateProcessW(program, line, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &start, &started)))
        CloseHandle(started.hThread);
    CloseHandle(input);
    return started.hProcess;
}

Child *child_start(const char *const *arguments) {
    HANDLE ours, theirs;
    if (!win32_check(CreatePipe(&ours, &theirs, NULL, PIPE_BYTES))) return NULL;
    HANDLE process = spawn(arguments, theirs);
    CloseHandle(theirs);
    if (!process) {
        CloseHandle(ours);
        return NULL;
    }
    Child *child = NEW(Child, 1);
    *child = (Child){process, ours};
    return child;
}

int child_read(Child *child, char *bytes, int size) {
    DWORD waiting = 0, count = 0;
    if (PeekNamedPipe(child->output, NULL, 0, NULL, &waiting, NULL) && waiting > 0)
        ReadFile(child->output, bytes, (DWORD)size, &count, NULL);
    return (int)count;
}

ChildStatus child_poll(Child *child) {
    if (WaitForSingleObject(child->process, 0) == WAIT_TIMEOUT) return (ChildStatus){0};
    DWORD status = 1;
    GetExitCodeProcess(child->process, &status);
    return (ChildStatus){true, status == 0, status >= FIRST_CRASH_STATUS ? "the program crashed" : NULL};
}

void child_stop(Child *child) {
    TerminateProcess(child->process, 1);
    WaitForSingleObject(child->process, INFINITE);
}

void child_free(Child *child) {
    CloseHandle(child->process);
    CloseHandle(child->output);
    free(child);
}
