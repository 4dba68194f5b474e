/* Private to the module: the autopilot at work. Ten times a second it runs the law of its present phase, and
 * moves on to the next phase when it is time.
 *
 *   with no site yet:   ORBIT -> DEORBIT -> FALL
 *   bound for a site:   ORBIT or FALL -> BOOST <-> COAST -> APPROACH (-> RUN_IN, to hand over on the move)
 *
 *   into or out of a cave: PASSAGE, before or after those, from or to a hover over the pit
 *
 * A short trip is all APPROACH. A fall ends by choosing a site, and a long approach may turn into a BOOST. */
#pragma once

#include "flight/state.h"

/* Sets a task, and chooses its first phase. It keeps the gate's seed. */
void guidance_engage(const Physics *physics, Flight *flight, AutopilotTask task, Vec3 goal);
/* Once a tick while the autopilot is on. It adds its FlightEvent bits to `events`. */
Controls guidance_controls(const Physics *physics, Flight *flight, unsigned *events);
/* Makes it forget what it knew of the ground. */
void guidance_replan(const Physics *physics, Flight *flight);
/* After a landing short of the goal, takes the task up again. Returns false if that is over or impossible. */
bool guidance_resume(const Physics *physics, Flight *flight, const Autopilot *before);

bool guidance_can_lift_off(const Physics *physics, const Flight *flight);
/* Within 5 m, on the map; with a load hooked, that is on the mark. */
bool guidance_is_at(const Physics *physics, const Flight *flight, Vec3 goal);
