/* A load on a cable. A flight has at most one, in `flight->sling`, which is read freely: it is a body of its
 * own, hooked or not, and flight_step() moves it. The cable runs from the winch to the load's centre, and
 * only pulls. With no load on it, the hook hangs plumb.
 *
 * The autopilot sets a hooked load down on its goal, and lands beside it with the load still hooked. Sent to
 * a loose load, it lands near enough to hook it. */
#pragma once

#include "flight/slung/damage.h"
#include "flight/state.h"

/* How near the hook must come to the load. */
#define SLING_HOOK_REACH_M 3.0

/* Lays a load on the ground, unhooked and undamaged, in place of any other. */
void sling_lay(const Physics *physics, Flight *flight, SlungLoad load, Vec3 direction, double heading_rad);
/* Where to lay a load so that the craft, standing where it is, can hook it: ahead, and clear of the legs. */
Vec3 sling_beside(const Physics *physics, const Flight *flight, SlungLoad load);
static inline void sling_remove(Flight *flight) { flight->sling = (Sling){0}; }

/* In flight the hook must be near the load. A craft that has landed needs only to be within the cable's
 * reach.
 */
bool sling_can_hook(const Physics *physics, const Flight *flight, Error *error);
bool sling_hook(const Physics *physics, Flight *flight, Error *error);
bool sling_release(Flight *flight, Error *error); /* only a load that is on the ground */
bool sling_cut(Flight *flight, Error *error);     /* at any time */

/* It lies still, hooked or not. */
static inline bool sling_rests(const Flight *flight) { return flight->sling.resting; }
/* Over the ground, from the load to a place. */
double sling_distance_m(const Physics *physics, const Flight *flight, Vec3 direction);
/* The craft is over the load, or too near it to land. */
bool sling_is_underneath(const Physics *physics, const Flight *flight);
/* Of the load's underside above the ground; 0 while it touches anything. */
double sling_height_m(const Physics *physics, const Flight *flight);
/* From the hook, which lies on the ground if the cable is long enough, to a loose load. */
double sling_hook_gap_m(const Physics *physics, const Flight *flight);
double sling_slack_m(const Physics *physics, const Flight *flight);   /* of the cable to a hooked load */
double sling_swing_rad(const Physics *physics, const Flight *flight); /* of that cable from the vertical */

/* After the craft or the ground has been moved: a load on the ground stays on it, clear of a parked craft,
 * and one that hangs is moved with the craft from `from`. One that the cable no longer reaches is unhooked.
 */
void sling_reseat(const Physics *physics, Flight *flight, Vec3 from);

extern const char *const SLUNG_NAMES[SLUNG_KINDS]; /* as files have them: "box" */
static inline const char *sling_kind_name(SlungKind kind) { return SLUNG_NAMES[kind]; }
