/* What a sortie asks of the pilot now, for the instruments, the autopilot and scripts. None of it gives away
 * where a beacon is before it has been sighted. Each takes any vehicle, in a career or not. */
#pragma once

#include "sim/vehicle.h"

/* Where the autopilot goes for vehicle_waypoint(), which must have a name. It will not fly a line of gates.
 */
bool objective_goal(const Vehicle *vehicle, AutopilotTask task, Vec3 *direction, Error *error);
/* One sentence, with no full stop; "" if there is no sortie. */
void objective_describe(const Vehicle *vehicle, char *text, size_t size);

enum { BEACON_BARS = 5 };

typedef struct {
    int bars;           /* of signal: each is about half the distance of the last; 0 if it is not heard */
    double bearing_rad; /* to the nearest degree */
} BeaconSignal;

BeaconSignal objective_beacon(const Vehicle *vehicle);
