#include "flight/guidance/autopilot.h"

#include "flight/guidance/guidance.h"
#include "flight/guidance/laws.h"
#include "flight/rock.h"
#include "flight/sling.h"
#include "flight/slung/load.h"
#include "terrain/caves/route.h"

enum { LONGEST_PREDICTION_TICKS = 4 * 3600 * FLIGHT_TICKS_PER_S };
/* As seconds of hovering: what a pilot needs from the gate, and at worst the way round to it. */
static const double PILOT_S = 90, GATE_DETOUR_S = 200;

static bool can_fly(const Physics *physics, const Flight *flight, Error *error) {
    if (flight->status == FLIGHT_CRASHED) return error_set(error, "the craft is wrecked");
    if (physics->craft.fuel_kg > 0 && flight->fuel_kg == 0) return error_set(error, "there is no fuel");
    return true;
}

bool autopilot_land(const Physics *physics, Flight *flight, Error *error) {
    if (flight->status == FLIGHT_LANDED) return true;
    if (!can_fly(physics, flight, error)) return false;
    guidance_engage(physics, flight, AUTOPILOT_LAND, (Vec3){0});
    return true;
}

/* Flies a copy to the end. A step is a pure function, so this is just what would happen. After a hand-over on
 * the move, the pilot must still be able to stop and land. */
static bool runs_dry(const Physics *physics, const Flight *flight) {
    Physics own_physics = *physics;
    Flight copy = *flight;
    for (int i = 0; i < LONGEST_PREDICTION_TICKS && copy.autopilot.task != AUTOPILOT_OFF; i++)
        if (flight_step(&own_physics, &copy) & EVENT_FUEL_OUT) return true;
    return copy.handed_over == AUTOPILOT_APPROACH &&
           craft_delta_v_m_s(&physics->craft, copy.fuel_kg, flight_payload_kg(&copy)) <
               vec3_length(copy.velocity) + PILOT_S * copy.gravity_m_s2;
}

/* Stopping first and then hopping is always possible, and the real flight never costs much more. Stopping
 * takes the speed that it would hit the ground with, sqrt(v^2 + 2 g h), and half as much again is allowed for
 * gravity during the burn. */
static double worst_case_m_s(const Physics *physics, const Flight *flight) {
    const Vec3 goal = flight->autopilot.goal;
    const double speed = vec3_length(flight->velocity),
                 above_m = fmax(vec3_length(flight->position) - vec3_length(goal), 0);
    const double falling_m_s =
        flight->status == FLIGHT_LANDED ? 0 : sqrt(speed * speed + 2 * flight->gravity_m_s2 * above_m);
    const double distance_m = geo_distance_m(flight->position, goal, physics->body.radius_m);
    const double extra_s = flight->autopilot.task == AUTOPILOT_APPROACH ? PILOT_S + GATE_DETOUR_S : 0;
    return 1.5 * falling_m_s + extra_s * flight->gravity_m_s2 +
           autopilot_trip(physics, distance_m, flight_payload_kg(flight)).delta_v_m_s;
}

/* Whether the closed form for a trip allows for all that this flight will meet. */
static bool is_routine(const Physics *physics, const Flight *flight) {
    if (rock_cave_at(physics, flight->position) || rock_cave_at(physics, flight->autopilot.goal))
        return false;
    for (int i = 0; i < TUNING_COUNT; i++)
        if (physics->tuning.values[i] != tuning_default().values[i]) return false;
    return !rules_have_trouble(&physics->rules) && flight->failure.kind == FAILURE_NONE &&
           physics->body.air_density_kg_m3 == 0 && flight->gravity_m_s2 <= physics_gravity_m_s2(physics);
}

static bool has_fuel_for(const Physics *physics, const Flight *engaged, Error *error) {
    const double have_m_s = craft_delta_v_m_s(&physics->craft, engaged->fuel_kg, flight_payload_kg(engaged));
    const double need_m_s = worst_case_m_s(physics, engaged);
    if (physics->craft.fuel_kg == 0 || (have_m_s >= need_m_s && is_routine(physics, engaged)) ||
        !runs_dry(physics, engaged))
        return true;
    if (engaged->status != FLIGHT_LANDED || need_m_s <= have_m_s || isinf(need_m_s))
        return error_set(error, "not enough fuel to get there: %.0f m/s are left", have_m_s);
    return error_set(error, "not enough fuel: that takes about %.0f m/s, and %.0f are left", need_m_s,
                     have_m_s);
}

/* It lands beside a loose load that lies there. */
static Vec3 goal_at(const Physics *physics, const Flight *flight, Vec3 direction) {
    const bool taken =
        flight->sling.state == SLING_LOOSE &&
        sling_distance_m(physics, flight, direction) < load_berth_m(&physics->craft, &flight->sling.load) - 1;
    return taken ? site_beside_load(physics, flight) : physics_ground_at(physics, direction);
}

static bool check_caves(const Physics *physics, const Flight *flight, AutopilotTask task, Vec3 goal,
                        Error *error) {
    const Cave *here = rock_cave_at(physics, flight->position), *there = rock_cave_at(physics, goal);
    if (here && here == there && task != AUTOPILOT_TO)
        return error_set(error, "it is in this cave: follow the marker, or use 'autopilot to'");
    const bool roofed = isfinite(rock_ceiling_m(physics, flight->position)) ||
                        (task == AUTOPILOT_TO && there && !route_is_over_shaft(there, goal));
    return !roofed || flight->sling.state != SLING_HOOKED ||
           error_set(error, "the tubes are too low for the autopilot to carry a slung load");
}

static bool fly_to(const Physics *physics, Flight *flight, AutopilotTask task, Vec3 direction, Error *error) {
    if (!can_fly(physics, flight, error)) return false;
    const Vec3 goal = goal_at(physics, flight, direction);
    const bool grounded = flight->status == FLIGHT_LANDED;
    if (grounded && guidance_is_at(physics, flight, goal)) return true;
    if (grounded && !guidance_can_lift_off(physics, flight))
        return error_set(error, "the craft is too heavy to lift off");
    if (!check_caves(physics, flight, task, goal, error)) return false;
    if (task == AUTOPILOT_APPROACH && rock_cave_at(physics, goal)) task = AUTOPILOT_CRUISE;
    Flight engaged = *flight;
    guidance_engage(physics, &engaged, task, goal);
    if (!has_fuel_for(physics, &engaged, error)) return false;
    *flight = engaged;
    return true;
}

Vec3 autopilot_safe_ground(const Physics *physics, Vec3 direction) {
    return site_is_safe(physics, direction) ? direction : vec3_unit(site_choose(physics, direction));
}

bool autopilot_to(const Physics *physics, Flight *flight, Vec3 direction, Error *error) {
    return fly_to(physics, flight, AUTOPILOT_TO, direction, error);
}

bool autopilot_cruise(const Physics *physics, Flight *flight, Vec3 direction, Error *error) {
    return fly_to(physics, flight, AUTOPILOT_CRUISE, direction, error);
}

bool autopilot_approach(const Physics *physics, Flight *flight, Vec3 direction, int seed, Error *error) {
    Flight seeded = *flight;
    seeded.autopilot.gate.seed = seed;
    if (!fly_to(physics, &seeded, AUTOPILOT_APPROACH, direction, error)) return false;
    *flight = seeded;
    return true;
}

const char *autopilot_activity(const Flight *flight) {
    const Autopilot *autopilot = &flight->autopilot;
    if (autopilot->task == AUTOPILOT_OFF) return "off";
    if (flight->sling.state == SLING_HOOKED && flight->sling.touching && !autopilot->load_down)
        return "picking up";
    switch (autopilot->phase) {
    case PHASE_ORBIT: return "in orbit";
    case PHASE_DEORBIT: return "leaving orbit";
    case PHASE_FALL: return autopilot->burning ? "braking" : "falling";
    case PHASE_BOOST: return "boosting";
    case PHASE_COAST: return "coasting";
    case PHASE_PASSAGE: return "in the cave";
    case PHASE_RUN_IN: return "handing over";
    default: return vec3_distance(flight->position, autopilot->site) < 100 ? "landing" : "approaching";
    }
}
