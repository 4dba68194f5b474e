/* The freighter that is near a vehicle, as a real flight: the Freighter craft, with the game's physics and
 * autopilot. It is taken off the timetable where it is, and put back on it where it has got to. It is part of
 * the vehicle's state, in `separation`, so no vehicle changes another's flight. */
#pragma once

#include "base/archive.h"
#include "sim/sites/traffic.h"
#include "sim/vehicle.h"

/* Readies the physics that it flies by, for a new vehicle. */
void freighter_prepare(Vehicle *vehicle);

/* These are of `separation.service`, which must not be NONE. First, where it is while it is not flown. */
TrafficCraft freighter_timetabled(const Vehicle *vehicle, double ahead_s);
void freighter_take_up(Vehicle *vehicle);
void freighter_release(Vehicle *vehicle);

/* The rest are for one that is flown. */
Vec3 freighter_goal(const Vehicle *vehicle);
/* Has the autopilot fly it there. */
void freighter_go_on(Vehicle *vehicle);
/* It hovers or climbs. It slides to the side that `away` points to or, if that is zero, stops over the
 * ground. */
void freighter_wave_off(Vehicle *vehicle, bool climb, Vec3 away);
/* Whether its hull or legs touch those of the vehicle. */
bool freighter_touches(const Vehicle *vehicle);

void freighter_describe(Archive state, Separation *separation, const Sites *sites);
