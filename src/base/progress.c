#include "base/progress.h"

#include <stdio.h>

#include "math/scalar.h"
#include "os/clock.h"
#include "os/console.h"

enum { BAR_WIDTH = 24 };
static const double QUIET_START_S = 0.5, TERMINAL_PERIOD_S = 0.1, LOG_PERIOD_S = 1;

Progress progress_begin(const char *label) {
    const double now_s = clock_now_s();
    return (Progress){label, now_s, now_s + QUIET_START_S, .terminal = console_is_terminal()};
}

void progress_update(Progress *progress, double share) {
    const double now_s = clock_now_s();
    if (!progress || now_s < progress->next_s || !(share > 0)) return;
    share = clamp(share, 0, 1);
    progress->next_s = now_s + (progress->terminal ? TERMINAL_PERIOD_S : LOG_PERIOD_S);
    progress->shown = true;
    const int left_s = (int)clamp((now_s - progress->start_s) * (1 - share) / share + 0.5, 0, 1e6);
    char bar[BAR_WIDTH + 4] = "";
    if (progress->terminal)
        snprintf(bar, sizeof bar, "[%-*.*s] ", BAR_WIDTH, (int)(share * BAR_WIDTH),
                 "########################");
    fprintf(stderr, "%s: %s%d%% (%d:%02d left)%s", progress->label, bar, (int)(100 * share), left_s / 60,
            left_s % 60, progress->terminal ? "\033[K\r" : "\n");
}

void progress_end(Progress *progress) {
    if (progress->terminal && progress->shown) fputs("\033[K", stderr);
    progress->shown = false;
}
