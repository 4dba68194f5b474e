#include "flight/failure.h"

#include <strings.h>

#include "flight/collision.h"
#include "flight/motion.h"
#include "math/scalar.h"

/* A weak engine keeps this share of its thrust, or more if that is needed to lift this much over its weight.
 */
static const double WEAK_SHARE = 0.6, WEAK_LIFT = 1.3;
/* A stuck thruster's push, in g. A craft that steers by leaning must be able to land against it. */
static const double STUCK_G = 0.2, STUCK_LEANING_G = 0.08;
static const double LEAK_SHARE = 0.25, LEAK_S = 90; /* of the fuel aboard, and the time that it takes */

static const struct {
    const char *label, *warning, *advice;
} KINDS[FAILURE_KINDS] = {
    [FAILURE_ENGINE] = {"ENGINE WEAK", "Chamber pressure is falling. Slow your descent now.",
                        "The engine has lost thrust. Come down slowly, and brake early."},
    [FAILURE_THRUSTER] = {"THRUSTER STUCK", "A thruster valve is sticking. Give yourself room.",
                          "A thruster fires with the engine, and pushes you right. Keep braking the drift."},
    [FAILURE_LEAK] = {"FUEL LEAK", "Tank pressure is falling. Check your range.",
                      "A tank is leaking: a quarter of the fuel will go. Do not hover for long."},
    [FAILURE_COMPUTER] = {"AIDS OUT", "The flight computer is overheating. Be ready to fly by hand.",
                          "Hover, sink and kill drift are out. Hold it up with the engine."},
    [FAILURE_RADAR] = {"RADAR BLIND", "The radar is losing its lock. Note your height.",
                       "The radar is blind: no height, and sink keeps one rate. Watch your shadow."},
};

const char *const FAILURE_NAMES[FAILURE_KINDS] = {
    [FAILURE_NONE] = "none", [FAILURE_ENGINE] = "engine",     [FAILURE_THRUSTER] = "thruster",
    [FAILURE_LEAK] = "leak", [FAILURE_COMPUTER] = "computer", [FAILURE_RADAR] = "radar"};

const char *failure_name(FailureKind kind) { return FAILURE_NAMES[kind]; }
const char *failure_label(FailureKind kind) { return KINDS[kind].label; }
const char *failure_warning(FailureKind kind) { return KINDS[kind].warning; }
const char *failure_advice(FailureKind kind) { return KINDS[kind].advice; }

bool failure_find(const char *name, FailureKind *kind, Error *error) {
    for (*kind = FAILURE_ENGINE; *kind < FAILURE_KINDS; ++*kind)
        if (!strcasecmp(name, FAILURE_NAMES[*kind])) return true;
    return error_set(error, "the failures are engine, thruster, leak, computer and radar, not '%s'", name);
}

static Failure failure_of(const Physics *physics, const Flight *flight, FailureKind kind) {
    const double weight_n =
        (flight_mass_kg(physics, flight) + flight_hooked_kg(flight)) * flight->gravity_m_s2;
    Failure failure = {kind};
    if (kind == FAILURE_ENGINE)
        failure.lost_thrust = 1 - clamp(WEAK_LIFT * weight_n / physics->craft.thrust_n, WEAK_SHARE, 0.95);
    if (kind == FAILURE_THRUSTER)
        failure.stuck_n = physics->craft.side_n > 0 ? fmin(STUCK_G * weight_n, 0.3 * physics->craft.side_n)
                                                    : STUCK_LEANING_G * weight_n;
    if (kind == FAILURE_LEAK) {
        failure.leak_kg = LEAK_SHARE * flight->fuel_kg;
        failure.leak_kg_s = failure.leak_kg / LEAK_S;
    }
    return failure;
}

bool failure_begin(const Physics *physics, Flight *flight, FailureKind kind, double warning_s, Error *error) {
    if (flight->status == FLIGHT_CRASHED) return error_set(error, "the craft is wrecked");
    if (flight->failure.kind != FAILURE_NONE)
        return error_set(error, "it has a failure already: %s", failure_name(flight->failure.kind));
    if (kind == FAILURE_LEAK && physics->craft.fuel_kg == 0)
        return error_set(error, "this craft has no tank");
    flight->failure = failure_of(physics, flight, kind);
    flight->failure.warning_ticks = 1 + (int)(clamp(warning_s, 0, 3600) * FLIGHT_TICKS_PER_S);
    return true;
}

/* Braking along the path at what the engine has beyond the weight takes v / a, and drops half the descent
 * times that. It is allowed 1.5 times as much room, the warning's time, and a minute and a half of hovering.
 */
bool failure_is_fair(const Physics *physics, const Flight *flight, FailureKind kind) {
    if (flight->status != FLIGHT_FLYING || flight->failure.kind != FAILURE_NONE) return false;
    /* What it will need to stop is not known until the boost is over. */
    if (flight->autopilot.task != AUTOPILOT_OFF && flight->autopilot.phase == PHASE_BOOST) return false;
    Flight failed = *flight;
    failed.failure = failure_of(physics, flight, kind);
    const double gravity = flight->gravity_m_s2, speed = vec3_length(flight->velocity);
    const double spare = motion_authority(physics, &failed).main_m_s2 - gravity;
    const double descent = fmax(-vec3_dot(flight->velocity, vec3_unit(flight->position)), 0);
    const double room_m = fmax(collision_lowest_clearance_m(physics, flight), 0);
    const double left_m_s = craft_delta_v_m_s(&physics->craft, flight->fuel_kg - failed.failure.leak_kg,
                                              flight_payload_kg(flight));
    return spare > 0.1 * gravity && room_m > 50 + descent * (FAILURE_WARNING_S + 0.75 * speed / spare) &&
           left_m_s > 1.5 * sqrt(speed * speed + 2 * gravity * room_m) + 90 * gravity;
}

unsigned failure_step(Flight *flight) {
    Failure *failure = &flight->failure;
    unsigned events = failure->warned ? 0 : EVENT_FAILURE_WARNED;
    failure->warned = true;
    if (failure->warning_ticks > 0) return --failure->warning_ticks > 0 ? events : events | EVENT_FAILED;
    const double lost_kg = fmin(failure->leak_kg_s * FLIGHT_TICK_S, failure->leak_kg);
    failure->leak_kg -= lost_kg;
    flight->fuel_kg = fmax(flight->fuel_kg - lost_kg, 0);
    if (failure->kind == FAILURE_COMPUTER) flight->pilot.modes.hover = flight->pilot.modes.kill_drift = false;
    return events;
}
