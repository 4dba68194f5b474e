#include "session/pacing.h"

#include "flight/readout.h"
#include "os/memory.h"

void pacing_set_warp(Pacing *pacing, const Command *command) {
    static const double steps[] = {WARP_MIN, 0.25, 0.5, 1, 2, 5, 10, 30, 100, 300, WARP_MAX};
    double *wanted = &pacing->warp.wanted;
    int step = 0;
    if (command->action == ACTION_WARP_FASTER) {
        while (step + 1 < COUNT_OF(steps) && steps[step] <= *wanted) step++;
    } else {
        while (step + 1 < COUNT_OF(steps) && steps[step + 1] < *wanted) step++;
    }
    *wanted = command->action == ACTION_WARP ? command->number : steps[step];
}

/* The safe warp leaves more than a frame's notice. */
int pacing_ticks_due(Pacing *pacing, const Vehicle *vehicle, double wall_s) {
    Warp *warp = &pacing->warp;
    if (warp->wanted > 1)
        warp->actual = fmin(warp->wanted, readout_safe_warp(&vehicle->physics, &vehicle->flight));
    pacing->owed_ticks += wall_s * warp->actual * FLIGHT_TICKS_PER_S;
    const int due = (int)pacing->owed_ticks;
    pacing->owed_ticks -= due;
    return due;
}
