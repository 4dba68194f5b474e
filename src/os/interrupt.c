#include "os/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

/* A signal handler can reach nothing but globals. */
static atomic_bool came;
static const char *_Atomic announcement;

static void on_signal(int number) {
    const char *message = announcement;
    came = true;
    if (message && write(STDERR_FILENO, message, strlen(message)) < 0) _exit(1);
    if (message) raise(number);
}

static void catch_once(int number) {
    sigaction(number,
              &(struct sigaction){.sa_handler = on_signal, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)},
              NULL);
}

void interrupt_watch(void) {
    catch_once(SIGINT);
    catch_once(SIGTERM);
    catch_once(SIGHUP);
}

bool interrupt_came(void) { return came; }

void interrupt_announce(const char *message) {
    announcement = message;
    catch_once(SIGINT);
    catch_once(SIGTERM);
}

void interrupt_ignore_size_limit(void) { signal(SIGXFSZ, SIG_IGN); }
