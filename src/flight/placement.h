/* Starts a flight, and puts its craft somewhere. */
#pragma once

#include "flight/state.h"

typedef struct {
    Vec3 direction; /* or a position in a tube, whose floor is then the ground */
    double height_m;
    bool above_ground; /* the height is the lowest point's above the ground, not the centre's altitude */
    Vec3 velocity;     /* east, north and up, over the ground */
    Angles angles;
} Placement;

/* At time 0, with a full tank, an empty hold and the top gear. Place or park it next. */
Flight flight_start(const Physics *physics);

/* These two repair a wreck or a failure, and stop the autopilot and any pulse. Time, fuel, cargo, a slung
 * load and held keys are kept. A place below the ground is raised onto it, unless it is in a tube. */
void flight_place(const Physics *physics, Flight *flight, const Placement *placement);
void flight_park(const Physics *physics, Flight *flight, Vec3 direction, double heading_rad);
/* After the terrain has changed: moves it straight up or down to this clearance, or back onto its feet. */
void flight_set_clearance(const Physics *physics, Flight *flight, double agl_m);
