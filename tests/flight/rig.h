/* A world and a flight for tests, on ground of the test's choosing. */
#pragma once

#include "flight/guidance/autopilot.h"
#include "flight/readout.h"
#include "support/check.h"
#include "support/terrains.h"

#define MOON_GM 4.902800118e12
#define MOON_GRAVITY (MOON_GM / (MOON_RADIUS_M * MOON_RADIUS_M))
#define ORIGIN ((Vec3){1, 0, 0}) /* latitude 0, longitude 0: east is +y and north is +z */

/* Ground near the origin. All zeros is a smooth sphere. */
typedef struct {
    double radius_m;
    double rise;                       /* per metre eastward, within a kilometre */
    double wall_east_m, wall_height_m; /* a wall 1 m thick that runs north and south */
} Relief;

/* It points into itself, so it cannot be copied. */
typedef struct {
    Physics physics;
    Flight flight;
    unsigned events; /* all since the last placing */
    Relief relief;
    Terrain *terrain;
    Ground *ground;
} Rig;

/* On `relief`, which starts smooth. The body does not turn. */
void rig_open(Rig *rig, const char *body, const char *craft);
/* On the built-in ground with all its detail, and these pads. The body turns. */
void rig_open_real(Rig *rig, const char *body, const char *craft, const Levelling *pads, int pad_count);
void rig_close(Rig *rig); /* needed only after rig_open_real() */

/* These start a new flight. `velocity` is east, north and up. */
void rig_place(Rig *rig, Placement placement);
void rig_drop(Rig *rig, double agl_m, Vec3 velocity); /* upright over the origin, facing north */
void rig_park(Rig *rig, Vec3 direction);
void rig_orbit(Rig *rig, Vec3 direction, double altitude_m, double bearing_rad); /* circular */
void rig_mars_scenario(Rig *rig, int number); /* one of the exercise's six, with its rules */

void rig_wait(Rig *rig, double seconds);
/* Until it has landed or crashed with the autopilot done, or the autopilot has handed over. */
void rig_wait_until_down(Rig *rig, double limit_s);
/* Engages the autopilot, for `goal` unless that is NULL, and flies to the end. Returns the delta-v spent. */
double rig_autopilot(Rig *rig, const Vec3 *goal);

Readout rig_readout(const Rig *rig);
double rig_distance_m(const Rig *rig, Vec3 direction);

#define assert_landed(rig) rig_check_outcome(rig, OUTCOME_LANDED, __FILE__, __LINE__)
#define assert_outcome(rig, outcome) rig_check_outcome(rig, outcome, __FILE__, __LINE__)
void rig_check_outcome(const Rig *rig, Outcome outcome, const char *file, int line);
