#include "os/console.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

bool console_is_terminal(void) { return isatty(STDERR_FILENO); }

int console_read(char *bytes, int size) { return (int)read(STDIN_FILENO, bytes, (size_t)size); }

bool console_input_arrives(int within_ms) {
    return poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, within_ms) != 0;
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
