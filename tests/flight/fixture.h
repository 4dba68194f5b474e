/* The physics and a flight for tests, on ground of the test's choosing. */
#pragma once

#include "flight/archive.h"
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
} TestGround;

/* It points into itself, so it cannot be copied. */
typedef struct {
    Physics physics;
    Flight flight;
    unsigned events; /* all since the last placing */
    TestGround relief;
    Terrain *terrain;
    Ground *ground;
} Fixture;

/* On `relief`, which starts smooth. The body does not turn. */
void fixture_open(Fixture *fix, const char *body, const char *craft);
/* On the built-in ground with all its detail, and these pads. The body turns. */
void fixture_open_real(Fixture *fix, const char *body, const char *craft, const Levelling *pads,
                       int pad_count);
void fixture_close(Fixture *fix); /* needed only after fixture_open_real() */

/* These start a new flight. `velocity` is east, north and up. */
void fixture_place(Fixture *fix, Placement placement);
void fixture_drop(Fixture *fix, double agl_m, Vec3 velocity); /* upright over the origin, facing north */
void fixture_park(Fixture *fix, Vec3 direction);
void fixture_orbit(Fixture *fix, Vec3 direction, double altitude_m, double bearing_rad); /* circular */
void fixture_mars_scenario(Fixture *fix, int number); /* one of the exercise's six, with its rules */

void fixture_wait(Fixture *fix, double seconds);
/* Until it has landed or crashed with the autopilot done, or the autopilot has handed over. */
void fixture_wait_until_down(Fixture *fix, double limit_s);
/* Engages the autopilot, for `goal` unless that is NULL, and flies to the end. Returns the delta-v spent. */
double fixture_autopilot(Fixture *fix, const Vec3 *goal);

cJSON *fixture_saved(Flight flight);
ArchivePass fixture_load(cJSON *document, Flight *flight); /* takes the document over */
/* As a save does it: through text, into a state that had other values, with nothing remembered of the ground.
 */
void fixture_reload(Fixture *fixture);

Readout fixture_readout(const Fixture *fix);
double fixture_distance_m(const Fixture *fix, Vec3 direction);

#define assert_landed(fix) fixture_check_outcome(fix, OUTCOME_LANDED, __FILE__, __LINE__)
#define assert_outcome(fix, outcome) fixture_check_outcome(fix, outcome, __FILE__, __LINE__)
void fixture_check_outcome(const Fixture *fix, Outcome outcome, const char *file, int line);
