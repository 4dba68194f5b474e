/* A career's fuel. On a pad the tank is kept at the amount on order. What the craft leaves with is billed
 * when it next reaches a depot, which buys back what is left. */
#pragma once

#include "sim/vehicle.h"

/* What the tank holds now, and what that comes to. */
typedef struct {
    double kg, cost;   /* the cost is that at the last pad */
    double mass_kg;    /* of the whole craft */
    double lift_ratio; /* full thrust over weight */
    double range_m;    /* of the autopilot's longest hop, with no reserve */
} FuelFacts;

FuelFacts fuel_facts(const Vehicle *vehicle);
/* What FUEL_AUTO takes on: enough for the target and for each job aboard, with a margin and the rank's
 * reserve. Bound for no pad, on a sortie, or to or from a pit or a cave, that is a full tank. */
double fuel_usual_kg(const Vehicle *vehicle);
/* What the autopilot burns on a hop with that usual load; INFINITY if it is out of reach. */
double fuel_hop_kg(const Career *career, const Physics *physics, double distance_m, double cargo_kg);
/* Whether a hop from rest would get to the target, if there is one. */
bool fuel_reaches_target(const Vehicle *vehicle);

/* On a pad, brings the tank to the amount on order. Anywhere else it does nothing. */
void fuel_fill(Vehicle *vehicle);
/* `kg` is for FUEL_AMOUNT. It counts on depot_check(). */
bool fuel_order(Vehicle *vehicle, FuelOrder order, double kg, Error *error);
/* Tells the pilot of a craft that is at rest, or nearly, if the target is out of reach. */
void fuel_warn(Vehicle *vehicle);

/* As the craft leaves its pad. */
void fuel_depart(Vehicle *vehicle);
/* Enters the fuel in the open debrief, as its last charge. */
void fuel_bill(Vehicle *vehicle);
/* Charges for what was burnt on a hop that ended where it began, and has no debrief. */
void fuel_top_up(Vehicle *vehicle);
