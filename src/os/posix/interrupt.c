#include "os/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

/* A signal handler can reach nothing but globals. */
static atomic_int came;
static const char *_Atomic announcement;

static void on_signal(int number) {
    const char *message = announcement;
    if (!came) came = number;
    if (message && write(STDERR_FILENO, message, strlen(message)) < 0) _exit(1);
    if (message) interrupt_obey();
}

/* Under nohup, a hang-up stays ignored. */
static void catch_signal(int number) {
    struct sigaction before;
    sigaction(number, NULL, &before);
    if (number != SIGHUP || before.sa_handler != SIG_IGN)
        sigaction(number, &(struct sigaction){.sa_handler = on_signal}, NULL);
}

/* A closing terminal sends SIGHUP twice, so the handlers stay. */
void interrupt_watch(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) catch_signal(numbers[i]);
}

bool interrupt_came(void) { return came; }

void interrupt_obey(void) {
    if (!came) return;
    signal(came, SIG_DFL);
    raise(came);
}

void interrupt_announce(const char *message) {
    announcement = message;
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
}

static sigset_t pipe_signal(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGPIPE);
    return set;
}

void interrupt_hold_pipe(void) {
    const sigset_t set = pipe_signal();
    pthread_sigmask(SIG_BLOCK, &set, NULL);
}

void interrupt_release_pipe(void) {
    const sigset_t set = pipe_signal();
    sigset_t pending;
    if (sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE)) sigwait(&set, &(int){0});
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}
