/* One flight by the autopilot, from a start near a mission's own, and how well it went. */
#pragma once

#include "flight/flight.h"

typedef struct {
    Physics physics;        /* its tuning and surface are replaced */
    const Terrain *terrain; /* for the surface */
    Flight start;
    Vec3 goal; /* zero: land anywhere */
} Mission;

typedef struct {
    bool landed; /* and within 5 m of the goal, if it was bound for one */
    double delta_v_m_s;
    double touchdown_m_s;
    double margin; /* the share of the drift and descent limits that was left */
} TrialResult;

/* A start that differs from the mission's by the seed, with the autopilot engaged. Where the goal is out of
 * reach, it lands anywhere. */
Flight trial_start(const Mission *mission, Ground *ground, uint64_t seed);
TrialResult trial_fly(const Mission *mission, Ground *ground, const Flight *start, const Tuning *tuning);
