#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/memory.h"

struct Process {
    pid_t id;
    int output;
    ProcessReport report;
    char pending[sizeof(ProcessReport){0}.line]; /* a line that has not ended yet */
    size_t pending_length;
};

static int spawn(pid_t *id, const char *const *arguments, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    const int failure = posix_spawn(id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

Process *process_start(const char *const *arguments, Error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        error_set(error, "%s: %s", arguments[0], strerror(errno));
        return NULL;
    }
    pid_t id;
    const int failure = spawn(&id, arguments, ends[1]);
    close(ends[1]);
    if (failure) {
        close(ends[0]);
        error_set(error, "%s: %s", arguments[0], strerror(failure));
        return NULL;
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    Process *process = NEW(Process, 1);
    process->id = id;
    process->output = ends[0];
    return process;
}

static void end_line(Process *process) {
    if (process->pending_length == 0) return;
    process->pending[process->pending_length] = '\0';
    process->pending_length = 0;
    memcpy(process->report.line, process->pending, sizeof process->pending);
    const char *colon = strstr(process->pending, "% (");
    while (colon && colon > process->pending && *colon != ':') colon--;
    if (colon) process->report.share = strtod(colon + 1, NULL) / 100;
}

static void read_output(Process *process) {
    char bytes[4096];
    for (ssize_t count; (count = read(process->output, bytes, sizeof bytes)) > 0;)
        for (ssize_t i = 0; i < count; i++) {
            if (bytes[i] == '\n')
                end_line(process);
            else if (process->pending_length + 1 < sizeof process->pending)
                process->pending[process->pending_length++] = bytes[i];
        }
}

const ProcessReport *process_poll(Process *process) {
    ProcessReport *report = &process->report;
    if (report->state != PROCESS_RUNNING) return report;
    int status = 0;
    const bool ended = waitpid(process->id, &status, WNOHANG) != 0;
    read_output(process);
    if (!ended) return report;
    end_line(process);
    report->state = status == 0 ? PROCESS_SUCCEEDED : PROCESS_FAILED;
    if (status == 0) report->share = 1;
    if (WIFSIGNALED(status)) snprintf(report->line, sizeof report->line, "%s", strsignal(WTERMSIG(status)));
    return report;
}

void process_destroy(Process *process) {
    if (!process) return;
    if (process->report.state == PROCESS_RUNNING) {
        kill(process->id, SIGTERM);
        waitpid(process->id, NULL, 0);
    }
    close(process->output);
    free(process);
}
