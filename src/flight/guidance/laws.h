/* Private to the module: the autopilot's laws. Ten times a second, the law of the present phase sets the
 * acceleration that it wants; every tick, steering works the controls to get it.
 *
 * In the formulas, g is gravity, T the main engine's acceleration, r the distance from the body's centre and
 * v a speed. Braking steadily at a takes v^2 / (2 a) of distance. Numbers that no formula gives are tuned,
 * and the comments say what each guards against. tests/flight/test_campaign.c shows what a change to one
 * does; it must raise FLIGHT_VERSION. */
#pragma once

#include "flight/motion.h"

enum { GUIDANCE_TICKS = FLIGHT_TICKS_PER_S / 10, LOOK_TICKS = FLIGHT_TICKS_PER_S };

/* The flight as the laws see it. Vectors are body-fixed, and "level" ones lie in the local horizontal. */
typedef struct {
    const Physics *physics;
    const Flight *flight;
    const double *tuning;
    Vec3 up;
    double distance_m;     /* from the body's centre */
    double feet_m;         /* the altitude of the feet, were it upright */
    Vec3 drift;            /* level velocity */
    double speed, climb;   /* the length of that, and the upward velocity */
    double gravity, net_g; /* net_g is what the engines must give to keep the climb steady */
    Vec3 disturbance;      /* the level acceleration of air and the body's spin */
    double thrust;         /* the main engine's acceleration */
    double thrusters;      /* that of the weaker pair of translation thrusters */
    double turn_s;         /* to turn through 45 degrees */
    double lag_s;          /* of the main engine */
    bool laden;            /* a load hangs from it, and the flight is that of carry_as_craft() */
    double settle_s;       /* the time constant with which it closes on a site */

    bool has_site; /* until there is one, the rest are 0 */
    Vec3 toward;   /* level unit vector */
    double range_m, closing;
    double height_m; /* of the feet above the site */
} NavState;

/* navigation.c */
NavState nav_state(const Physics *physics, const Flight *flight);
/* The level acceleration that is left of `share` of the thrust while it holds its height. */
double nav_spare_m_s2(const NavState *now, double share);

/* What a law wants of the engines. Where both cannot be had, the upward part comes first. */
typedef struct {
    Vec3 level;
    double upward;
} Push;

/* steering.c: limits a push to what the craft can safely give, and stores it. */
void steering_set(const NavState *now, Autopilot *autopilot, Push push);
/* With the engines off, turns to be ready for a push. */
void steering_prepare(const NavState *now, Autopilot *autopilot, Push push);
/* Turns first, and burns only once it points the right way. */
void steering_burn(const NavState *now, Autopilot *autopilot, Vec3 change_of_velocity);
Controls steering_controls(const Physics *physics, const Flight *flight);

/* lookahead.c: finds the floors along the path that it would take toward `cruise_m_s` and then to a stop.  */
void lookahead_scan(const NavState *now, Autopilot *autopilot, double cruise_m_s);
double lookahead_upward(const NavState *now);         /* the least steady upward push that clears them all */
Push lookahead_guard(const NavState *now, Push push); /* changes a push as far as the floors demand */
double lookahead_highest_m(const Autopilot *autopilot);

/* site.c: safe ground at or near a direction, as a position. */
Vec3 site_choose(const Physics *physics, Vec3 direction);
bool site_is_safe(const Physics *physics, Vec3 direction);

/* The safest ground beside a load, within the reach of the cable. */
Vec3 site_beside_load(const Physics *physics, const Flight *flight);

/* A place to hover, a kilometre short of the goal and above the ground between. */
Vec3 site_short_of(const Physics *physics, Vec3 position, Vec3 goal);

/* arc.c: the cheapest ballistic path to the site. */
typedef struct {
    Vec3 change; /* of velocity, to get onto it */
    double arrival_m_s;
    double cruise_m_s; /* the level speed that it starts with */
} Arc;

Arc arc_to_site(const NavState *now);
Push arc_boost(const NavState *now, const Arc *arc);

/* approach.c: powered flight to a stop above the site, and down onto it.  */

Push approach_need(const NavState *now);           /* to stop at the site, if it began now */
double approach_braking_m_s2(const NavState *now); /* the deceleration to plan on, if it began now */
double approach_cost_m_s(const NavState *now, double braking);
Push approach_push(const NavState *now, double braking, bool to_land);
Push approach_close(const NavState *now, double braking,
                    bool to_land); /* the same, blind to the ground ahead */

/* passage.c: through a cave to the site, which is in it or is its gate. */
Push passage_push(const NavState *now, const Cave *cave, bool to_land);
Vec3 passage_site(const NavState *now, const Cave *cave); /* safe floor nearby */
Vec3 passage_facing(const Physics *physics, const Flight *flight);

/* carry.c: a slung load. */
Flight carry_as_craft(const Physics *physics,
                      const Flight *flight); /* with its feet at the load's underside */
Push carry_pick_up(const NavState *now);
bool carry_is_on_the_mark(const Physics *physics, const Flight *flight, Vec3 goal);

/* gate.c: the hand-over on the move. */
Vec3 gate_plan(const Physics *physics, Flight *flight); /* draws the gate, and returns the site to make for */
bool gate_is_near_entry(const NavState *now);           /* near and slow enough to begin the run in */
Push gate_push(const NavState *now);
bool gate_is_passed(const NavState *now);

/* fall.c: a burn straight against the velocity, from now until it stops. */
typedef struct {
    double drop_m, time_s;
} Stop;

Stop fall_stop(const NavState *now);
/* Whether the parachute would brake it, and hold. */
bool fall_should_open(const NavState *now, double density, double airspeed_m_s);
/* The change of velocity that gets it out of orbit; zero if it is coming down anyway. */
Vec3 fall_deorbit(const NavState *now);
bool fall_should_wait(const NavState *now); /* that burn is cheaper further round the orbit */
