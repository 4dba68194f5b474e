/* Decides how many ticks are due as wall-clock time passes. Nothing here changes what a tick does. */
#pragma once

#include "sim/command.h"
#include "sim/vehicle.h"

typedef struct {
    Warp warp;
    double owed_ticks; /* less than one */
} Pacing;

/* Takes ACTION_WARP, ACTION_WARP_FASTER and ACTION_WARP_SLOWER. */
void pacing_set_warp(Pacing *pacing, const Command *command);
int pacing_ticks_due(Pacing *pacing, const Vehicle *vehicle, double wall_s);
