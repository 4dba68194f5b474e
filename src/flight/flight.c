/* One tick: controls, thrust, motion, contact, and the verdict on it. */
#include "flight/flight.h"

#include <string.h>

#include "flight/computer.h"
#include "flight/failure.h"
#include "flight/guidance/guidance.h"
#include "flight/legs.h"
#include "flight/rock.h"
#include "flight/slung/cable.h"
#include "math/exact.h"

enum {
    ENGINE_CUT_TICKS = FLIGHT_TICKS_PER_S / 2,
    PARKING_TICKS = FLIGHT_TICKS_PER_S / 2,
    AUTOPILOT_CREDIT_TICKS = 15 * FLIGHT_TICKS_PER_S,
};

static const double HOP_M = 20; /* a shorter flight is not graded */
static const unsigned TOO_FAST = 1u << CRITERION_DRIFT | 1u << CRITERION_DESCENT;

double flight_agl_m(const Physics *physics, const Flight *flight) {
    return fmax(collision_clearance_m(physics, flight->position, flight->attitude), 0);
}

double flight_ceiling_m(const Physics *physics, const Flight *flight) {
    return fmax(rock_ceiling_m(physics, flight->position) - physics->craft.hull_high.z, 0);
}

/* The criteria that need no ground; the others are 0. */
static Criteria motion_criteria(const Flight *flight) {
    const Vec3 up = vec3_unit(flight->position);
    return (Criteria){{[CRITERION_TILT] = geo_arc_rad(up, quat_up(flight->attitude)),
                       [CRITERION_DRIFT] = vec3_length(vec3_reject(flight->velocity, up)),
                       [CRITERION_DESCENT] = 0 - vec3_dot(flight->velocity, up)}};
}

Criteria flight_criteria(const Physics *physics, const Flight *flight) {
    Criteria criteria = motion_criteria(flight);
    criteria.values[CRITERION_ALTITUDE] = flight_agl_m(physics, flight);
    criteria.values[CRITERION_SLOPE] = physics_slope_rad(physics, flight->position);
    return criteria;
}

/* The cheapest are tested first. */
static bool meets_all_criteria(const Physics *physics, const Flight *flight) {
    Criteria criteria = motion_criteria(flight);
    if (criteria.values[CRITERION_DESCENT] <= 0 || landing_failing(&criteria, &physics->rules)) return false;
    criteria.values[CRITERION_ALTITUDE] = flight_agl_m(physics, flight);
    if (landing_failing(&criteria, &physics->rules)) return false;
    criteria.values[CRITERION_SLOPE] = physics_slope_rad(physics, flight->position);
    return !landing_failing(&criteria, &physics->rules);
}

/* Records the verdict and cuts the engines. A key that is still down has to be pressed again. */
static void come_down(const Physics *physics, Flight *flight, Outcome outcome, double time_s) {
    flight->touchdown = (Touchdown){outcome,
                                    time_s,
                                    .criteria = flight_criteria(physics, flight),
                                    .velocity = flight->velocity,
                                    .by_autopilot = flight->autopilot_credit_ticks > 0,
                                    .hop = flight->hop_m > 0};
    for (Aid aid = 0; aid < AID_COUNT; aid++) flight->touchdown.aids[aid] = flight->aid_m[aid] > 0;
    flight->pilot.held[BOOSTER_LIFT] = flight->pilot.held[BOOSTER_OPEN_THROTTLE] = 0;
    flight->pilot.throttle = 0;
    memset(flight->pilot.pulse_ticks, 0, sizeof flight->pilot.pulse_ticks);
    flight->pilot.modes.hover = flight->pilot.modes.kill_drift = false;
    flight->thrust = (Thrust){0};
    flight->spool = 0;
    if (flight->parachute == PARACHUTE_OPEN) flight->parachute = PARACHUTE_GONE;
    autopilot_off(flight);
}

/* Any way of coming down that the craft can lift off from. */
static unsigned land(const Physics *physics, Flight *flight, Outcome outcome, double time_s) {
    const Autopilot before = flight->autopilot;
    come_down(physics, flight, outcome, time_s);
    flight->status = FLIGHT_LANDED;
    flight->settling = true;
    flight->engine_cut_ticks = ENGINE_CUT_TICKS;
    const bool done = before.task != AUTOPILOT_OFF && !guidance_resume(physics, flight, &before);
    return EVENT_LANDED | (done ? EVENT_AUTOPILOT_DONE : 0);
}

static unsigned crash(const Physics *physics, Flight *flight, Outcome outcome, double time_s) {
    come_down(physics, flight, outcome, time_s);
    flight->status = FLIGHT_CRASHED;
    flight_halt(flight);
    return EVENT_CRASHED;
}

/* OUTCOME_NONE if the craft survives. */
static Outcome harm_from(const Physics *physics, const Flight *flight, const Contacts *contacts) {
    if (flight->status == FLIGHT_LANDED || physics->rules.contact == CONTACT_BOUNCE) return OUTCOME_NONE;
    bool hull = false, structure = false;
    for (int i = 0; i < contacts->count; i++) {
        hull |= contacts->items[i].point >= CRAFT_LEGS;
        structure |= contacts->items[i].structure;
    }
    const Criteria criteria = motion_criteria(flight);
    const bool too_fast = landing_failing(&criteria, &physics->rules) & TOO_FAST;
    if (!hull && !too_fast && physics->rules.contact == CONTACT_LEGS) return OUTCOME_NONE;
    return structure  ? OUTCOME_STRUCTURE
           : hull     ? OUTCOME_HULL
           : too_fast ? OUTCOME_TOO_FAST
                      : OUTCOME_TOUCHED;
}

static unsigned touch(const Physics *physics, Flight *flight, const Contacts *contacts, double time_s) {
    unsigned events = flight->touching ? 0 : EVENT_CONTACT;
    if (flight->status == FLIGHT_FLYING && meets_all_criteria(physics, flight))
        events |= land(physics, flight, OUTCOME_LANDED, time_s);
    const Outcome harm = harm_from(physics, flight, contacts);
    if (harm != OUTCOME_NONE) return events | crash(physics, flight, harm, time_s);
    if (flight->status == FLIGHT_FLYING && physics->rules.contact == CONTACT_BOUNCE)
        return legs_bounce(physics, flight, contacts) ? EVENT_CONTACT : 0;
    legs_push(physics, flight, contacts);
    return events;
}

static unsigned move(Physics *physics, Flight *flight, double mean_mass_kg) {
    const Vec3 from = flight->position, velocity = flight->velocity;
    if (flight->settling) legs_steady(physics, flight);
    motion_advance(physics, flight, mean_mass_kg);
    Contacts contacts;
    const double share = collision_sweep(physics, flight, from, &contacts);
    if (share < 1) flight->velocity = vec3_lerp(velocity, flight->velocity, share);
    memset(flight->legs_m, 0, sizeof flight->legs_m);
    const double time_s = flight_time_s(flight) - (1 - share) * FLIGHT_TICK_S;
    const unsigned events = contacts.count > 0 ? touch(physics, flight, &contacts, time_s) : 0;
    flight->touching = contacts.count > 0;
    return events;
}

static bool is_firing(const Thrust *thrust) {
    return thrust->main > 0 || thrust->fore != 0 || thrust->side != 0 || vec3_length(thrust->turn) > 0;
}

static bool outlifts_its_weight(const Physics *physics, const Flight *flight) {
    return flight->thrust.main * physics->craft.thrust_n >
           flight_mass_kg(physics, flight) * flight->gravity_m_s2;
}

/* At rest without having landed. Feet that are clear of the ground stand on something else. */
static unsigned perch(const Physics *physics, Flight *flight) {
    const double clear_m = 0.1;
    const Outcome outcome = flight_agl_m(physics, flight) > clear_m ? OUTCOME_ON_ROOF : OUTCOME_ON_SLOPE;
    return land(physics, flight, outcome, flight_time_s(flight));
}

/* Both limits scale with gravity: the speed is what one tick of free fall gives. A craft that has not landed
 * gets its verdict even with its engines running, unless the rules have it bounce and slide until it lands.
 */
static unsigned come_to_rest(const Physics *physics, Flight *flight) {
    const double still = 0.002 * flight->gravity_m_s2;
    const bool unjudged = flight->status == FLIGHT_FLYING && physics->rules.contact != CONTACT_BOUNCE;
    const bool idle = unjudged ? !outlifts_its_weight(physics, flight) : !is_firing(&flight->thrust);
    const bool resting = flight->touching && idle && vec3_length(flight->velocity) < 5 * still &&
                         vec3_length(flight->spin) < 2 * still;
    flight->still_ticks = resting ? flight->still_ticks + 1 : 0;
    if (flight->still_ticks < PARKING_TICKS) return 0;
    flight_halt(flight);
    const unsigned events = unjudged ? perch(physics, flight) : 0;
    flight->parked = true;
    flight->settling = false;
    flight->still_ticks = 0;
    return events | EVENT_PARKED;
}

/* A hop too low to fail the altitude criterion is no liftoff. */
static unsigned lift_off(const Physics *physics, Flight *flight) {
    if (outlifts_its_weight(physics, flight))
        flight->settling = false;
    else if (flight->touching)
        flight->settling = true;
    if (flight->settling || flight->touching ||
        flight_agl_m(physics, flight) <= physics->rules.limits[CRITERION_ALTITUDE])
        return 0;
    flight->status = FLIGHT_FLYING;
    flight->hop_m = HOP_M;
    return EVENT_LIFTOFF;
}

static unsigned wrap(const Physics *physics, Flight *flight) {
    const double period_rad = physics->rules.wrap_m / physics->body.radius_m;
    const double laps = round(exact_atan2(flight->position.y, flight->position.x) / period_rad);
    if (laps == 0) return 0;
    const Quat back = quat_from_rotation((Vec3){0, 0, -laps * period_rad});
    flight->position = quat_rotate(back, flight->position);
    flight->velocity = quat_rotate(back, flight->velocity);
    flight->attitude = quat_multiply(back, flight->attitude);
    if (flight_carries_load(flight)) {
        flight->sling.position = quat_rotate(back, flight->sling.position);
        flight->sling.velocity = quat_rotate(back, flight->sling.velocity);
    }
    return EVENT_WRAPPED;
}

static void count_aids(Flight *flight, const Controls *controls) {
    const bool working[AID_COUNT] = {[AID_HOVER] = controls->modes.hover,
                                     [AID_SINK] = controls->sink > 0,
                                     [AID_KILL_DRIFT] = controls->modes.kill_drift,
                                     [AID_AUTOPILOT] = flight->autopilot.task != AUTOPILOT_OFF};
    const double flown_m = vec3_length(flight->velocity) * FLIGHT_TICK_S;
    for (Aid aid = 0; aid < AID_COUNT; aid++)
        flight->aid_m[aid] = working[aid] ? AID_COUNTS_M : fmax(flight->aid_m[aid] - flown_m, 0);
    flight->hop_m = fmax(flight->hop_m - flown_m, 0);
}

static Thrust wanted_thrust(const Physics *physics, Flight *flight, unsigned *events) {
    Controls controls = pilot_controls(&physics->craft, flight);
    if (flight_has_failed(flight, FAILURE_COMPUTER)) controls.sink = 0;
    if (flight->autopilot.task != AUTOPILOT_OFF) {
        flight->autopilot_credit_ticks = AUTOPILOT_CREDIT_TICKS;
        controls = guidance_controls(physics, flight, events);
    } else if (flight->autopilot_credit_ticks > 0) {
        flight->autopilot_credit_ticks--;
    }
    if (flight->status != FLIGHT_LANDED) {
        count_aids(flight, &controls);
        return computer_thrust(physics, flight, &controls);
    }
    /* On the ground only lift works: the craft stays where it landed until it has left. */
    if (flight->engine_cut_ticks > 0) {
        flight->engine_cut_ticks--;
        return (Thrust){0};
    }
    if (controls.lift == 0 && controls.throttle == 0) return (Thrust){0};
    const Controls lifting = {.lift = controls.lift,
                              .throttle = controls.throttle,
                              .modes = {.gear = controls.modes.gear, .hover = controls.modes.hover}};
    return computer_thrust(physics, flight, &lifting);
}

static unsigned fly(Physics *physics, Flight *flight, double mean_mass_kg) {
    unsigned events = 0;
    if (flight->parachute == PARACHUTE_OPEN && motion_parachute_strain(physics, flight) > 1) {
        flight->parachute = PARACHUTE_GONE;
        events |= EVENT_PARACHUTE_TORN;
    }
    events |= move(physics, flight, mean_mass_kg);
    if (flight->status == FLIGHT_CRASHED) return events;
    if (flight->status == FLIGHT_LANDED) events |= lift_off(physics, flight);
    events |= come_to_rest(physics, flight);
    return physics->rules.wrap_m > 0 ? events | wrap(physics, flight) : events;
}

static unsigned step_craft(Physics *physics, Flight *flight) {
    unsigned events = 0;
    if (flight->status == FLIGHT_FLYING && !flight->parked &&
        collision_near_ground(physics, flight, physics->rules.limits[CRITERION_ALTITUDE]) &&
        meets_all_criteria(physics, flight))
        events |= land(physics, flight, OUTCOME_LANDED, flight_time_s(flight));
    const bool was_in_trouble = flight_in_trouble(physics, flight);
    flight->tick++;
    if (flight->status == FLIGHT_CRASHED) return 0;
    if (!was_in_trouble && flight_in_trouble(physics, flight)) events |= EVENT_ENGINE_TROUBLE;

    const double fuel_kg = flight->fuel_kg;
    if (flight->failure.kind != FAILURE_NONE) events |= failure_step(flight);
    motion_burn(physics, flight, wanted_thrust(physics, flight, &events));
    if (fuel_kg > 0 && flight->fuel_kg == 0) events |= EVENT_FUEL_OUT;
    if (flight->parked && !is_firing(&flight->thrust)) return events;
    flight->parked = false;
    return events | fly(physics, flight, flight_mass_kg(physics, flight) + (fuel_kg - flight->fuel_kg) / 2);
}

unsigned flight_step(Physics *physics, Flight *flight) {
    if (flight->sling.state == SLING_EMPTY) return step_craft(physics, flight);
    const Vec3 direction = cable_direction(physics, flight);
    const unsigned events = step_craft(physics, flight);
    return events | cable_step(physics, flight, direction);
}

void flight_wreck(const Physics *physics, Flight *flight, Outcome outcome) {
    if (flight->status != FLIGHT_CRASHED) crash(physics, flight, outcome, flight_time_s(flight));
}

bool flight_comes_down_within(const Physics *physics, const Flight *flight, double seconds) {
    Physics own_physics = *physics;
    Flight copy = *flight;
    flight_release_all(&copy);
    for (int tick = 0; tick < seconds * FLIGHT_TICKS_PER_S; tick++) {
        const unsigned events = flight_step(&own_physics, &copy);
        if (events & (EVENT_CRASHED | EVENT_LANDED)) return true;
    }
    return false;
}

bool flight_parachute(const Physics *physics, Flight *flight, Error *error) {
    if (physics->craft.parachute_m2 == 0) return error_set(error, "this craft has no parachute");
    if (flight->parachute == PARACHUTE_GONE) return error_set(error, "the parachute is gone");
    if (flight->status != FLIGHT_FLYING) return error_set(error, "the parachute opens only in flight");
    flight->parachute = flight->parachute == PARACHUTE_STOWED ? PARACHUTE_OPEN : PARACHUTE_GONE;
    return true;
}
