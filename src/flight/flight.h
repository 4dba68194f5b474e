/* Starts, steps and commands a flight. A step is a pure function of the world and the state, and gives the
 * same bits on every machine. Pausing and time warp are only a matter of how often the caller steps. */
#pragma once

#include "flight/physics.h"
#include "flight/state.h"
#include "planet/geo.h"

/* What happened during a step, as bits. */
typedef enum {
    EVENT_CONTACT = 1 << 0, /* it began to touch something, or bounced */
    EVENT_LANDED = 1 << 1,  /* see `touchdown` */
    EVENT_CRASHED = 1 << 2, /* see `touchdown` */
    EVENT_PARKED = 1 << 3,  /* it came to rest */
    EVENT_LIFTOFF = 1 << 4,
    EVENT_FUEL_OUT = 1 << 5,
    EVENT_PARACHUTE_OPENED = 1 << 6, /* by the autopilot */
    EVENT_PARACHUTE_TORN = 1 << 7,
    EVENT_ENGINE_TROUBLE = 1 << 8,
    EVENT_AUTOPILOT_DONE = 1 << 9, /* it landed, or handed over */
    EVENT_WRAPPED = 1 << 10,       /* the position jumped: do not interpolate across this tick */
} FlightEvent;

typedef struct {
    Vec3 direction;
    double height_m;
    bool above_ground; /* the height is the lowest point's above the ground, not the centre's above the sphere
                        */
    Vec3 velocity;     /* east, north and up, over the ground */
    Angles angles;
} Placement;

/* At time 0, with a full tank, an empty hold and the top gear. Place or park it next. */
Flight flight_start(const Physics *physics);

/* These two mend a wreck and stop the autopilot and any pulse. Time, fuel, cargo and held keys are kept. A
 * place below the ground is raised onto it. */
void flight_place(const Physics *physics, Flight *flight, const Placement *placement);
void flight_park(const Physics *physics, Flight *flight, Vec3 direction, double heading_rad);
/* After the terrain has changed: moves it straight up or down to this clearance, or back onto its feet. */
void flight_set_clearance(const Physics *physics, Flight *flight, double agl_m);

/* Advances one tick, and returns FlightEvent bits. */
unsigned flight_step(Physics *physics, Flight *flight);

/* A press is 1, a release 0, and a stick anything between. A firm press or a pulse stops the autopilot. */
void flight_hold(Flight *flight, Booster booster, double amount);
void flight_release_all(Flight *flight);
/* Fires for a second, with power falling linearly to zero. A repeat starts it again. */
void flight_pulse(Flight *flight, Booster booster);

void flight_halt(Flight *flight); /* stops all motion at once */
void flight_explode(const Physics *physics, Flight *flight);
/* Opens the parachute, or lets an open one go. Fails if there is none. */
bool flight_parachute(const Physics *physics, Flight *flight, Error *error);

double flight_mass_kg(const Physics *physics, const Flight *flight);
double flight_agl_m(const Physics *physics, const Flight *flight); /* of its lowest point; never negative */
Criteria flight_criteria(const Physics *physics, const Flight *flight); /* as they stand now */
bool flight_in_trouble(const Physics *physics, const Flight *flight);   /* the engine is failing */
