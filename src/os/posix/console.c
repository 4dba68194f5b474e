#include "os/console.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "os/interrupt.h"

void console_set_up(void) { signal(SIGXFSZ, SIG_IGN); }

bool console_is_terminal(void) { return isatty(STDERR_FILENO); }

int console_read(char *bytes, int size) { return (int)read(STDIN_FILENO, bytes, (size_t)size); }

bool console_input_arrives(int within_ms) {
    return poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, within_ms) != 0;
}

bool console_ask_secret(const char *question, char *line, int size) {
    struct termios usual;
    if (tcgetattr(STDIN_FILENO, &usual) != 0) return false;
    struct termios quiet = usual;
    quiet.c_lflag &= ~(tcflag_t)ECHO;
    interrupt_watch(); /* so that Ctrl-C leaves the terminal as it was */
    tcsetattr(STDIN_FILENO, TCSANOW, &quiet);
    fputs(question, stderr);
    const int length = console_read(line, size - 1);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &usual);
    fputc('\n', stderr);
    interrupt_obey();
    line[length > 0 ? length : 0] = '\0';
    line[strcspn(line, "\n")] = '\0';
    return length > 0;
}

void *console_call_quietly(void *(*call)(void)) {
    const int saved = dup(STDERR_FILENO), sink = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (saved >= 0 && sink >= 0) dup2(sink, STDERR_FILENO);
    void *result = call();
    if (saved >= 0) {
        dup2(saved, STDERR_FILENO);
        close(saved);
    }
    if (sink >= 0) close(sink);
    return result;
}
