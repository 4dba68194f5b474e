#include "os/console.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/clock.h"
#include "os/interrupt.h"
#include "os/memory.h"
#include "os/windows/win32.h"

#define PIPE_POLL_S 0.001

/* MinGW's start-up code then expands *.tif in the arguments, which no Windows shell does. */
int _dowildcard = -1;

/* The console outlives the program, and an exit handler can reach nothing but globals. */
static UINT input_page_before, output_page_before;

static void restore_pages(void) {
    fflush(stdout);
    SetConsoleCP(input_page_before);
    SetConsoleOutputCP(output_page_before);
}

static bool is_console(DWORD stream) { return GetConsoleMode(GetStdHandle(stream), &(DWORD){0}); }
static bool is_missing(DWORD stream) { return GetFileType(GetStdHandle(stream)) == FILE_TYPE_UNKNOWN; }

/* A program with no console of its own starts with only the streams that were redirected. It prints in the
 * terminal that started it, if one did. Otherwise printing must still succeed. */
static void open_missing_streams(void) {
    const bool no_input = is_missing(STD_INPUT_HANDLE), no_output = is_missing(STD_OUTPUT_HANDLE),
               no_errors = is_missing(STD_ERROR_HANDLE);
    const char *screen = (no_output || no_errors) && AttachConsole(ATTACH_PARENT_PROCESS) ? "CONOUT$" : "NUL";
    if (no_input) freopen("NUL", "r", stdin); /* the shell has not waited, and is reading the keyboard */
    if (no_output) freopen(screen, "w", stdout);
    if (no_errors) freopen(screen, "w", stderr);
}

void console_set_up(void) {
    open_missing_streams();
    setvbuf(stderr, NULL, _IONBF, 0); /* to a pipe it would be buffered, and progress would come late */
    if (!is_console(STD_INPUT_HANDLE)) _setmode(_fileno(stdin), _O_BINARY); /* there Ctrl-Z ends the input */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);

    input_page_before = GetConsoleCP();
    output_page_before = GetConsoleOutputCP();
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_pages);
    DWORD mode;
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    if (GetConsoleMode(errors, &mode)) SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool console_is_terminal(void) { return is_console(STD_ERROR_HANDLE); }

int console_read(char *bytes, int size) { return _read(_fileno(stdin), bytes, (unsigned)size); }

/* A pipe cannot be waited for. A console has nothing until a whole line is typed. */
bool console_input_arrives(int within_ms) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    if (GetFileType(input) != FILE_TYPE_PIPE) return !is_console(STD_INPUT_HANDLE);
    for (const double end_s = clock_now_s() + within_ms / 1000.0;; clock_sleep_s(PIPE_POLL_S)) {
        DWORD waiting = 0;
        if (!PeekNamedPipe(input, NULL, 0, NULL, &waiting, NULL) || waiting > 0) return true;
        if (clock_now_s() >= end_s) return false;
    }
}

bool console_ask_secret(const char *question, char *line, int size) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD usual, length = 0;
    if (!GetConsoleMode(input, &usual)) return false;
    interrupt_watch(); /* so that Ctrl-C leaves the console as it was */
    SetConsoleMode(input, usual & ~(DWORD)ENABLE_ECHO_INPUT);
    fputs(question, stderr);
    SCOPED wchar_t *wide = NEW(wchar_t, size);
    ReadConsoleW(input, wide, (DWORD)size - 1, &length, NULL);
    SetConsoleMode(input, usual);
    fputc('\n', stderr);
    interrupt_obey();
    SCOPED char *typed = win32_narrow(wide);
    snprintf(line, (size_t)size, "%.*s", (int)strcspn(typed, "\r\n"), typed);
    return length > 0;
}

/* Windows' libraries print nothing. */
void *console_call_quietly(void *(*call)(void)) { return call(); }
