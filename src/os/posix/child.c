#include "os/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/memory.h"
#include "os/posix/kernel.h"
#include "os/system.h"

struct Child {
    pid_t id;
    int output;
};

static int spawn(pid_t *id, const char *const *arguments, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    const int failure =
        posix_spawn(id, arguments[0], &actions, NULL, (char *const *)arguments, kernel_environment());
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

int system_process_id(void) { return getpid(); }

Child *child_start(const char *const *arguments) {
    int ends[2];
    if (!kernel_pipe(ends)) return NULL;
    pid_t id;
    const int failure = spawn(&id, arguments, ends[1]);
    close(ends[1]);
    if (failure) {
        close(ends[0]);
        errno = failure;
        return NULL;
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    Child *child = NEW(Child, 1);
    *child = (Child){id, ends[0]};
    return child;
}

int child_read(Child *child, char *bytes, int size) { return (int)read(child->output, bytes, (size_t)size); }

ChildStatus child_poll(Child *child) {
    int status = 0;
    const bool ended = waitpid(child->id, &status, WNOHANG) != 0;
    return (ChildStatus){ended, status == 0, WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : NULL};
}

void child_stop(Child *child) {
    kill(child->id, SIGTERM);
    waitpid(child->id, NULL, 0);
}

void child_free(Child *child) {
    close(child->output);
    free(child);
}
