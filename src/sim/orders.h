/* What commands do to a game, beyond working the flight's controls. An order that fails changes nothing. The
 * career's are in depot.h. */
#pragma once

#include "sim/vehicle.h"

/* Puts the scenario's craft at its start. */
void orders_begin(Vehicle *vehicle);
/* That again or, in a career, a rescue or a new craft. */
bool orders_restart(Vehicle *vehicle, Error *error);
void orders_explode(Vehicle *vehicle);
/* Where the scenario allows no pause, it does nothing. */
void orders_pause(Vehicle *vehicle, bool paused);
bool orders_place(Vehicle *vehicle, const Start *start, Error *error);

/* With no name, it steps through the nearest pads and any dropped cargo. */
bool orders_target(Vehicle *vehicle, const char *pad, Error *error);
/* The pad's turntable. A heading that is NAN faces the target. */
bool orders_turn(Vehicle *vehicle, double heading_rad, Error *error);
/* What `autopilot go` does: an approach from a career's third promotion on, and otherwise a cruise. */
AutopilotTask orders_usual_task(const Vehicle *vehicle);
/* With no name, it flies to the target. */
bool orders_autopilot(Vehicle *vehicle, AutopilotTask task, const char *pad, Error *error);

bool orders_fail(Vehicle *vehicle, const char *name, Error *error); /* of a FailureKind */
bool orders_halt(Vehicle *vehicle, Error *error);
bool orders_gravity(Vehicle *vehicle, double gravity_m_s2, Error *error);
