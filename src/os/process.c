#include "os/process.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/child.h"
#include "os/memory.h"

struct Process {
    Child *child;
    ProcessReport report;
    char pending[sizeof(ProcessReport){0}.line]; /* a line that has not ended yet */
    size_t pending_length;
};

Process *process_start(const char *const *arguments, Error *error) {
    Child *child = child_start(arguments);
    if (!child) {
        error_set(error, "%s: %s", arguments[0], strerror(errno));
        return NULL;
    }
    Process *process = NEW(Process, 1);
    process->child = child;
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
    for (int count; (count = child_read(process->child, bytes, sizeof bytes)) > 0;)
        for (int i = 0; i < count; i++) {
            if (bytes[i] == '\n')
                end_line(process);
            else if (process->pending_length + 1 < sizeof process->pending)
                process->pending[process->pending_length++] = bytes[i];
        }
}

const ProcessReport *process_poll(Process *process) {
    ProcessReport *report = &process->report;
    if (report->state != PROCESS_RUNNING) return report;
    const ChildStatus status = child_poll(process->child);
    read_output(process);
    if (!status.ended) return report;
    end_line(process);
    report->state = status.succeeded ? PROCESS_SUCCEEDED : PROCESS_FAILED;
    if (status.succeeded) report->share = 1;
    if (status.crash) snprintf(report->line, sizeof report->line, "%s", status.crash);
    return report;
}

void process_destroy(Process *process) {
    if (!process) return;
    if (process->report.state == PROCESS_RUNNING) child_stop(process->child);
    child_free(process->child);
    free(process);
}
