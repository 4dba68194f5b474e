/* Engaging the autopilot, and its tick. */
#include "flight/guidance/autopilot.h"

#include "flight/guidance/guidance.h"
#include "flight/pilot.h"

enum { LONGEST_REHEARSAL_TICKS = 4 * 3600 * FLIGHT_TICKS_PER_S };

void autopilot_off(Flight *flight) { flight->autopilot = (Autopilot){0}; }

static bool can_fly(const Physics *physics, const Flight *flight, Error *error) {
    if (flight->status == FLIGHT_CRASHED) return error_set(error, "the craft is wrecked");
    if (physics->craft.fuel_kg > 0 && flight->fuel_kg == 0) return error_set(error, "there is no fuel");
    return true;
}

static bool can_lift_off(const Physics *physics, const Flight *flight) {
    const bool fuelled = flight->fuel_kg > 0 || physics->craft.fuel_kg == 0;
    return fuelled && motion_authority(physics, flight).main_m_s2 > flight->gravity_m_s2;
}

static bool is_at(const Physics *physics, const Flight *flight, Vec3 goal) {
    return geo_distance_m(flight->position, goal, physics->body.radius_m) < 5;
}

static void engage(const Physics *physics, Flight *flight, AutopilotTask task, Vec3 goal) {
    flight->autopilot = (Autopilot){.task = task, .goal = goal};
    flight->pilot.modes.hover = flight->pilot.modes.kill_drift = false;
    guidance_begin(physics, flight);
}

bool autopilot_land(const Physics *physics, Flight *flight, Error *error) {
    if (flight->status == FLIGHT_LANDED) return true;
    if (!can_fly(physics, flight, error)) return false;
    engage(physics, flight, AUTOPILOT_LAND, (Vec3){0});
    return true;
}

/* Flies a copy to the end. A step is a pure function, so this is just what would happen. */
static bool runs_dry(const Physics *physics, const Flight *flight) {
    Physics rehearsal_world = *physics;
    Flight rehearsal = *flight;
    for (int i = 0; i < LONGEST_REHEARSAL_TICKS && rehearsal.autopilot.task != AUTOPILOT_OFF; i++)
        if (flight_step(&rehearsal_world, &rehearsal) & EVENT_FUEL_OUT) return true;
    return false;
}

/* Stopping first and then hopping is always possible, and the real flight is never much dearer. */
static double dearest_m_s(const Physics *physics, const Flight *flight) {
    const Vec3 goal = flight->autopilot.goal;
    const double speed = vec3_length(flight->velocity),
                 above_m = fmax(vec3_length(flight->position) - vec3_length(goal), 0);
    const double falling_m_s =
        flight->status == FLIGHT_LANDED ? 0 : sqrt(speed * speed + 2 * flight->gravity_m_s2 * above_m);
    const double distance_m = geo_distance_m(flight->position, goal, physics->body.radius_m);
    return 1.5 * falling_m_s + autopilot_trip(physics, distance_m, flight->cargo_kg).delta_v_m_s;
}

/* Whether the closed form for a trip allows for all that this flight will meet. */
static bool is_routine(const Physics *physics, const Flight *flight) {
    const Rules *rules = &physics->rules;
    for (int i = 0; i < TUNING_COUNT; i++)
        if (physics->tuning.values[i] != tuning_default().values[i]) return false;
    return rules->trouble_leak_kg_s == 0 && rules->trouble_thrust == 1 && rules->trouble_sputter == 0 &&
           physics->body.air_density_kg_m3 == 0 && flight->gravity_m_s2 <= physics_gravity_m_s2(physics);
}

static bool has_fuel_for(const Physics *physics, const Flight *engaged, Error *error) {
    const double have_m_s = craft_delta_v_m_s(&physics->craft, engaged->fuel_kg, engaged->cargo_kg);
    const double need_m_s = dearest_m_s(physics, engaged);
    if (physics->craft.fuel_kg == 0 || (have_m_s >= need_m_s && is_routine(physics, engaged)) ||
        !runs_dry(physics, engaged))
        return true;
    if (engaged->status != FLIGHT_LANDED || need_m_s <= have_m_s || isinf(need_m_s))
        return error_set(error, "not enough fuel to get there: %.0f m/s are left", have_m_s);
    return error_set(error, "not enough fuel: that takes about %.0f m/s, and %.0f are left", need_m_s,
                     have_m_s);
}

static bool fly_to(const Physics *physics, Flight *flight, AutopilotTask task, Vec3 direction, Error *error) {
    if (!can_fly(physics, flight, error)) return false;
    const Vec3 goal = site_at(physics, direction);
    const bool grounded = flight->status == FLIGHT_LANDED;
    if (grounded && is_at(physics, flight, goal)) return true;
    if (grounded && !can_lift_off(physics, flight))
        return error_set(error, "the craft is too heavy to lift off");
    Flight engaged = *flight;
    engage(physics, &engaged, task, goal);
    if (!has_fuel_for(physics, &engaged, error)) return false;
    *flight = engaged;
    return true;
}

bool autopilot_to(const Physics *physics, Flight *flight, Vec3 direction, Error *error) {
    return fly_to(physics, flight, AUTOPILOT_TO, direction, error);
}

bool autopilot_cruise(const Physics *physics, Flight *flight, Vec3 direction, Error *error) {
    return fly_to(physics, flight, AUTOPILOT_CRUISE, direction, error);
}

void autopilot_replan(const Physics *physics, Flight *flight) {
    const Autopilot old = flight->autopilot;
    if (old.task == AUTOPILOT_OFF) return;
    engage(physics, flight, old.task, old.task == AUTOPILOT_LAND ? old.goal : site_at(physics, old.goal));
}

bool autopilot_resume(const Physics *physics, Flight *flight, const Autopilot *errand) {
    if (errand->task == AUTOPILOT_LAND || is_at(physics, flight, errand->goal) ||
        !can_lift_off(physics, flight))
        return false;
    engage(physics, flight, errand->task, errand->goal);
    return true;
}

Controls autopilot_controls(const Physics *physics, Flight *flight, unsigned *events) {
    Autopilot *autopilot = &flight->autopilot;
    if (flight->status == FLIGHT_LANDED && !can_lift_off(physics, flight))
        autopilot_off(flight);
    else if (autopilot->ticks == 0)
        *events |= guidance_update(physics, flight);
    if (autopilot->task == AUTOPILOT_OFF) return (Controls){.modes = flight->pilot.modes};
    autopilot->ticks = (autopilot->ticks + 1) % GUIDANCE_TICKS;
    if (autopilot->look_ticks < LOOK_TICKS) autopilot->look_ticks++;
    return steering_controls(physics, flight);
}

const char *autopilot_activity(const Flight *flight) {
    const Autopilot *autopilot = &flight->autopilot;
    if (autopilot->task == AUTOPILOT_OFF) return "off";
    switch (autopilot->phase) {
    case PHASE_ORBIT: return "in orbit";
    case PHASE_DEORBIT: return "leaving orbit";
    case PHASE_FALL: return autopilot->burning ? "braking" : "falling";
    case PHASE_BOOST: return "boosting";
    case PHASE_COAST: return "coasting";
    default: return vec3_distance(flight->position, autopilot->site) < 100 ? "landing" : "approaching";
    }
}
