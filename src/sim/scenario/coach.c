/* The coach asks for one key at a time. It teaches a beginner to fly on the aids: climb, hold the height,
 * point, go, brake, sink. An approach it teaches by hand, with the throttle bearing most of the weight and
 * the lift key the rest. Its thresholds differ according to whether the key is down already, so that the
 * advice does not flicker. */
#include "sim/scenario/coach.h"

#include "flight/readout.h"
#include "flight/rock.h"
#include "flight/sling.h"
#include "math/exact.h"
#include "math/scalar.h"
#include "sim/landmarks/surroundings.h"

#define CRUISE_M_S 40.0
#define PLANNED_BRAKING_M_S2 1.7
#define CRUISE_HEIGHT_M 45.0
#define OVER_PAD_SHARE 0.6 /* of its radius */
#define CENTRED_SHARE 0.35 /* the same, by hand */
#define COMMITTED_M 8.0    /* below this height, anywhere on the pad will do */
#define SLIDING_M_S 20.0   /* above this, going faster is no way to mend the track */
#define SMALL_MARK_M 4.0
#define LONG_RUN_M 8000.0
#define LOOK_AHEAD_S 10.0
#define LANDMARK_BERTH_M 12.0
enum { COACHED_RANKS = 2, COACHED_APPROACHES = 3, LOOKS = 6 };

typedef struct {
    const Vehicle *vehicle;
    Readout readout;
    Target target;
    bool by_hand;   /* it is teaching flight with no aid */
    double drop_m;  /* from the feet to the lowest that must clear the ground */
    double close_s; /* near the target, its speed is the range over this */
    double agl_m, speed_m_s;
    double closing_m_s, turn_rad; /* toward the target; the turn is to the right */
} CoachView;

static bool holds(const CoachView *now, Booster booster) {
    return now->vehicle->flight.pilot.held[booster] > 0;
}

static bool load_is_at(const Vehicle *vehicle, const Target *target) {
    return target->name && vehicle->flight.sling.touching &&
           sling_distance_m(&vehicle->physics, &vehicle->flight, target->position) <= target->radius_m;
}

Hint coach_winch_hint(const Vehicle *vehicle) {
    const Flight *flight = &vehicle->flight;
    const Target target = vehicle_target(vehicle);
    if (flight->autopilot.task != AUTOPILOT_OFF) return (Hint){0};
    if (vehicle_wants_load(vehicle) && sling_can_hook(&vehicle->physics, flight, &(Error){0}))
        return (Hint){command_of(ACTION_WINCH), "Hook the load"};
    if (flight->sling.state == SLING_HOOKED && sling_rests(flight) && load_is_at(vehicle, &target))
        return (Hint){command_of(ACTION_WINCH), "Release the load"};
    return (Hint){0};
}

static Hint on_the_ground(const Vehicle *vehicle, const Target *target) {
    const Career *career = vehicle->career;
    const bool arrived = target->name && target->distance_m <= target->radius_m;
    if (career && career->lift != LIFT_UP) return (Hint){0};
    if (vehicle_wants_load(vehicle))
        return coach_winch_hint(vehicle).text ? coach_winch_hint(vehicle)
                                              : (Hint){command_hold(BOOSTER_LIFT, 1), "Lift off"};
    if (career && arrived && vehicle->target == NONE && !career_sortie(career))
        return (Hint){command_of(ACTION_COLLECT), "Pick up the cargo"};
    if (career && career->pad != NONE && !career_has_load(career))
        return (Hint){command_of(ACTION_DEPOT), "Find a job"};
    if (!target->name) return (Hint){command_of(ACTION_TARGET), "Choose where to go"};
    if (arrived) return (Hint){0};
    if (career && target->distance_m > LONG_RUN_M)
        return (Hint){command_of(ACTION_AUTOPILOT_GO), "A long way: let the autopilot cruise"};
    return (Hint){command_hold(BOOSTER_LIFT, 1), "Lift off"};
}

static bool height_is_aided(const CoachView *now) {
    return now->vehicle->flight.pilot.modes.hover || holds(now, BOOSTER_SINK);
}

static double safe_descent_m_s(double height_m) { return 1.2 + fmin(0.2 * height_m, sqrt(1.2 * height_m)); }

static bool falls_too_fast(const CoachView *now) {
    return -now->readout.velocity.z > safe_descent_m_s(now->agl_m) * (holds(now, BOOSTER_LIFT) ? 0.5 : 1) &&
           !height_is_aided(now);
}

static const Pad *target_pad(const Vehicle *vehicle) {
    return vehicle->target == NONE || vehicle_wants_load(vehicle)
               ? NULL
               : &vehicle->world->sites->pads[vehicle->target];
}

/* Above a roof's deck or a ledge's wall, from the time that one is within reach. */
static double clearance_over_target_m(const CoachView *now, double reach_m) {
    const Pad *pad = target_pad(now->vehicle);
    if (!pad || (pad->kind != PAD_ROOF && pad->kind != PAD_LEDGE) || now->target.distance_m > 2 * reach_m)
        return INFINITY;
    return now->readout.altitude_m - now->drop_m - physics_altitude_m(&now->vehicle->physics, pad->position) -
           pad->wall_m;
}

/* Above the highest ground or landmark on the way to the target, as far as it will get in the next seconds.
 */
static double clearance_ahead_m(const CoachView *now) {
    const Vehicle *vehicle = now->vehicle;
    const double reach_m = fmin(now->target.distance_m, 120 + now->speed_m_s * LOOK_AHEAD_S);
    double clearance_m = fmin(now->agl_m, clearance_over_target_m(now, reach_m));
    for (int i = 1; i <= LOOKS; i++) {
        const Vec3 ahead = geo_offset(vehicle->flight.position, now->target.bearing_rad,
                                      reach_m * i / LOOKS / vehicle->physics.body.radius_m);
        clearance_m = fmin(clearance_m, now->readout.altitude_m - now->drop_m -
                                            ground_smooth_height_m(vehicle->ground, ahead, 10));
    }
    const Vec3 last = geo_offset(vehicle->flight.position, now->target.bearing_rad,
                                 reach_m / vehicle->physics.body.radius_m);
    return fmin(clearance_m,
                now->readout.altitude_m - now->drop_m - surroundings_top_m(vehicle, last, LANDMARK_BERTH_M));
}

static bool is_too_low(const CoachView *now) {
    const double wanted_m = clamp(now->target.distance_m / 5, 6, CRUISE_HEIGHT_M);
    const bool settled = now->vehicle->flight.pilot.modes.hover && !holds(now, BOOSTER_LIFT);
    return clearance_ahead_m(now) + 2 * now->readout.velocity.z < wanted_m * (settled ? 0.55 : 1);
}

/* A craft that is already coming down inside the rim is left to land there. */
static bool is_over_pad(const CoachView *now) {
    const bool committed = now->agl_m < COMMITTED_M || holds(now, BOOSTER_SINK);
    return !now->target.name ||
           now->target.distance_m < now->target.radius_m * (committed      ? 1
                                                            : now->by_hand ? CENTRED_SHARE
                                                                           : OVER_PAD_SHARE);
}

static Hint over_the_pad(const CoachView *now) {
    if (now->speed_m_s > (holds(now, BOOSTER_BACK) ? 0.2 : 0.9))
        return (Hint){command_hold(BOOSTER_BACK, 1), "Stop over the pad"};
    if (height_is_aided(now)) return (Hint){command_hold(BOOSTER_SINK, 1), "Come down"};
    return (Hint){.text = "Let it sink"};
}

static Hint on_the_way(const CoachView *now) {
    const double planned_m_s2 = fmin(PLANNED_BRAKING_M_S2, 0.45 * now->readout.braking_m_s2);
    const double braking_m_s = sqrt(2 * planned_m_s2 * now->target.distance_m);
    const double wanted_m_s = fmin(CRUISE_M_S, fmin(braking_m_s, now->target.distance_m / now->close_s));
    const bool braking = holds(now, BOOSTER_BACK);
    const bool overshooting =
        now->closing_m_s >
        (braking ? 0.8 * wanted_m_s : fmin(1.15 * braking_m_s, now->target.distance_m / (now->close_s - 1)));
    if (now->speed_m_s > 1.5 && (overshooting || now->closing_m_s < 0.5 * now->speed_m_s))
        return (Hint){command_hold(BOOSTER_BACK, 1), "Brake", now->closing_m_s > 1.3 * braking_m_s};
    const bool turning = holds(now, BOOSTER_ROTATE_LEFT) || holds(now, BOOSTER_ROTATE_RIGHT);
    const double coming_rad = now->turn_rad + 0.5 * now->vehicle->flight.spin.z;
    if (fabs(coming_rad) > radians(turning ? 6 : 10))
        return coming_rad > 0 ? (Hint){command_hold(BOOSTER_ROTATE_RIGHT, 1), "Turn toward the marker"}
                              : (Hint){command_hold(BOOSTER_ROTATE_LEFT, 1), "Turn toward the marker"};
    if (now->closing_m_s < wanted_m_s * (holds(now, BOOSTER_FORWARD) ? 0.8 : 0.45))
        return (Hint){command_hold(BOOSTER_FORWARD, 1), "Fly to the marker"};
    const double track_rad = exact_atan2(now->readout.velocity.x, now->readout.velocity.y);
    const double aside_m = now->target.distance_m * exact_sin(now->target.bearing_rad - track_rad);
    const bool sliding = holds(now, BOOSTER_SLIDE_LEFT) || holds(now, BOOSTER_SLIDE_RIGHT);
    if (now->by_hand && now->speed_m_s > SLIDING_M_S &&
        fabs(aside_m) > now->target.distance_m / (sliding ? 14 : 7))
        return (Hint){command_hold(aside_m > 0 ? BOOSTER_SLIDE_RIGHT : BOOSTER_SLIDE_LEFT, 1),
                      "Slide onto the line"};
    if (fabs(aside_m) > now->target.radius_m / 2 + now->target.distance_m / 5)
        return (Hint){command_hold(BOOSTER_FORWARD, 1), "Fly to the marker"};
    return (Hint){.text = "On course: coast"};
}

static bool steers_by_leaning(const CoachView *now) { return now->vehicle->physics.craft.fore_n == 0; }

/* The rate of climb that brings it down a slope of 1 in 5, clear of the ground ahead, and then onto the pad.
 */
static double glide_climb_m_s(const CoachView *now) {
    if (is_over_pad(now) && (now->speed_m_s < 1.5 || now->agl_m > 2 * COMMITTED_M))
        return -safe_descent_m_s(now->agl_m);
    const double clearance_m = fmax(clearance_ahead_m(now), 0);
    const double wanted_m = clamp(now->target.distance_m / 5, 1.5 * COMMITTED_M, 4 * CRUISE_HEIGHT_M);
    return clamp((wanted_m - clearance_m) / 5 - 1, -safe_descent_m_s(clearance_m), 5);
}

/* It should bear most of the weight, but never all. The marks leave room for a slow hand to overshoot. */
static Hint set_throttle(const CoachView *now) {
    const double share = now->vehicle->flight.pilot.throttle / now->readout.hover_throttle;
    if (share < (holds(now, BOOSTER_OPEN_THROTTLE) ? 0.55 : 0.45))
        return (Hint){command_hold(BOOSTER_OPEN_THROTTLE, 1), steers_by_leaning(now)
                                                                  ? "Leaning needs the engine lit"
                                                                  : "Let the throttle take some weight"};
    if (share > 0.95)
        return (Hint){command_hold(BOOSTER_CLOSE_THROTTLE, 1), "Less throttle, or it will not sink"};
    return (Hint){0};
}

static Hint by_hand(const CoachView *now) {
    const double climb = now->readout.velocity.z, wanted = glide_climb_m_s(now);
    if (climb < wanted + (holds(now, BOOSTER_LIFT) ? 0.15 * fabs(wanted) : 0))
        return (Hint){command_hold(BOOSTER_LIFT, 1), climb < 0 ? "Slow your fall" : "Climb",
                      -climb > 1.3 * safe_descent_m_s(now->agl_m)};
    const Hint steering = is_over_pad(now) ? over_the_pad(now) : on_the_way(now),
               throttle = set_throttle(now);
    return throttle.text && (!steering.command.action || steers_by_leaning(now)) ? throttle : steering;
}

static bool is_on_approach(const Vehicle *vehicle) {
    return vehicle->flight.handed_over == AUTOPILOT_APPROACH ||
           vehicle->flight.autopilot.phase == PHASE_RUN_IN;
}

/* With its load delivered, it moves clear and lands where it is. */
static Hint beside_the_load(CoachView *now) {
    const Vehicle *vehicle = now->vehicle;
    now->target.name = NULL;
    if (vehicle->flight.sling.state == SLING_HOOKED) return (Hint){.text = "Let the load settle"};
    if (sling_is_underneath(&vehicle->physics, &vehicle->flight))
        return now->speed_m_s < 1.5 ? (Hint){command_hold(BOOSTER_FORWARD, 1), "Move clear of the load"}
                                    : (Hint){.text = "Move clear of the load"};
    return over_the_pad(now);
}

/* For a mark too small to fly to. It drifts the place where the load would stop onto the mark, along one axis
 * at a time, and kills the drift there. */
static Hint onto_the_mark(const CoachView *now) {
    const Physics *physics = &now->vehicle->physics;
    const Flight *flight = &now->vehicle->flight;
    const Vec3 up = vec3_unit(flight->position), drift = vec3_reject(flight->velocity, up);
    const Vec3 miss = vec3_reject(vec3_sub(now->target.position, readout_load_stop(physics, flight)), up);
    const bool stopping = flight->pilot.modes.kill_drift,
               on_it = vec3_length(miss) < 0.8 * now->target.radius_m;
    const bool pushing =
        holds(now, BOOSTER_FORWARD) || holds(now, BOOSTER_SLIDE_LEFT) || holds(now, BOOSTER_SLIDE_RIGHT);
    if (stopping && now->speed_m_s > (on_it ? 0.25 : 0.08)) return (Hint){.text = "Let the load settle"};
    if (stopping && on_it) return (Hint){command_hold(BOOSTER_SINK, 1), "Set it down"};
    const bool nearing =
        now->speed_m_s > 0.03 && vec3_dot(miss, vec3_unit(drift)) > 0.2 + 0.5 * now->speed_m_s;
    if (pushing || (nearing && !stopping)) return (Hint){.text = "Let the green ring drift onto the mark"};
    if (!stopping) return (Hint){command_of(ACTION_KILL_DRIFT), "Stop the load"};
    const double ahead_m = vec3_dot(miss, quat_forward(flight->attitude)),
                 right_m = vec3_dot(miss, quat_right(flight->attitude));
    if (ahead_m > fabs(right_m)) return (Hint){command_hold(BOOSTER_FORWARD, 1), "A touch forward"};
    if (-ahead_m > fabs(right_m))
        return (Hint){command_hold(BOOSTER_ROTATE_RIGHT, 1), "Turn toward the mark"};
    return (Hint){command_hold(right_m > 0 ? BOOSTER_SLIDE_RIGHT : BOOSTER_SLIDE_LEFT, 1),
                  "A touch sideways"};
}

/* It flies the hook or the load in place of the craft, and more slowly, since a load takes long to stop. */
static Hint with_a_load(CoachView *now) {
    const Vehicle *vehicle = now->vehicle;
    const Flight *flight = &vehicle->flight;
    const bool hovering = flight->pilot.modes.hover, hooked = flight->sling.state == SLING_HOOKED;
    if (coach_winch_hint(vehicle).text) return coach_winch_hint(vehicle);
    if (falls_too_fast(now)) return (Hint){command_hold(BOOSTER_LIFT, 1), "Slow your fall", true};
    if (!hovering && now->agl_m > 3) return (Hint){command_of(ACTION_HOVER), "Hold your height"};
    if (!vehicle_wants_load(vehicle) && load_is_at(vehicle, &now->target)) return beside_the_load(now);
    if (hooked && flight->sling.touching) return (Hint){command_hold(BOOSTER_LIFT, 1), "Lift the load"};
    now->drop_m = hooked ? vehicle->physics.craft.cable_m + 2 : 10;
    now->agl_m = hooked ? sling_height_m(&vehicle->physics, flight) : now->agl_m - now->drop_m;
    now->close_s = hooked ? 9 : 4;
    now->readout.braking_m_s2 *= hooked ? 0.55 : 1;
    if (hooked)
        now->speed_m_s = fmax(now->speed_m_s,
                              vec3_length(vec3_reject(flight->sling.velocity, vec3_unit(flight->position))));
    if (hooked && now->target.name && now->target.radius_m < SMALL_MARK_M &&
        now->target.distance_m < 3 * SMALL_MARK_M)
        return onto_the_mark(now);
    if (is_over_pad(now) && hovering) return over_the_pad(now);
    if (is_too_low(now) || !hovering) return (Hint){command_hold(BOOSTER_LIFT, 1), "Climb"};
    return on_the_way(now);
}

/* The marker is on the centre line, or is the pad. It flies to that slowly, and level with it. In the shaft
 * it stops under or over it, and only then climbs or sinks. */
static Hint in_a_cave(CoachView *now) {
    const Flight *flight = &now->vehicle->flight;
    const bool led = now->target.kind == TARGET_PASSED;
    const double rise_m = vec3_length(now->target.position) - vec3_length(flight->position);
    now->target.distance_m =
        geo_distance_m(flight->position, now->target.position, now->vehicle->physics.body.radius_m);
    now->close_s = led ? 10 : 6;
    if (led) now->target.radius_m = 10;
    if (!flight->pilot.modes.hover && now->agl_m > 3)
        return (Hint){command_of(ACTION_HOVER), "Hold your height"};
    const bool plumb = is_over_pad(now) && (!led || fabs(rise_m) > 3);
    if (plumb && (rise_m < 0 || now->speed_m_s > 1) && flight->pilot.modes.hover) return over_the_pad(now);
    const double lack_m =
        (led ? rise_m * (plumb ? 1 : 0.5) : COMMITTED_M - now->agl_m) - 1.5 * now->readout.velocity.z;
    if (lack_m > (holds(now, BOOSTER_LIFT) ? 0.5 : 2.5) || !flight->pilot.modes.hover)
        return (Hint){command_hold(BOOSTER_LIFT, 1), "Climb toward the marker"};
    if (led && lack_m < (holds(now, BOOSTER_SINK) ? -0.5 : -2.5) && now->agl_m > 6)
        return (Hint){command_hold(BOOSTER_SINK, 1), "Sink toward the marker"};
    return on_the_way(now);
}

static Hint in_flight(const Vehicle *vehicle, const Target *target) {
    CoachView now = {vehicle, readout_glance(&vehicle->physics, &vehicle->flight), *target, .close_s = 3};
    const Vec3 velocity = now.readout.velocity;
    now.agl_m = now.readout.criteria.values[CRITERION_ALTITUDE];
    now.speed_m_s = now.readout.criteria.values[CRITERION_DRIFT];
    now.closing_m_s =
        velocity.x * exact_sin(target->bearing_rad) + velocity.y * exact_cos(target->bearing_rad);
    now.turn_rad = remainder(target->bearing_rad - now.readout.facing_rad, 2 * PI);

    if (vehicle->flight.sling.state != SLING_EMPTY && vehicle->physics.craft.cable_m > 0 &&
        vehicle->flight.sling.damage < 1)
        return with_a_load(&now);
    if (target->name && (target->kind != vehicle_destination(vehicle).kind ||
                         rock_cave_at(&vehicle->physics, vehicle->flight.position)))
        return in_a_cave(&now);
    now.by_hand =
        (is_on_approach(vehicle) || vehicle->world->scenario.coached_by_hand) && !height_is_aided(&now);
    if (now.by_hand) return by_hand(&now);
    if (falls_too_fast(&now)) return (Hint){command_hold(BOOSTER_LIFT, 1), "Slow your fall", true};
    if (is_over_pad(&now)) return over_the_pad(&now);
    if (is_too_low(&now)) return (Hint){command_hold(BOOSTER_LIFT, 1), "Climb"};
    if (!vehicle->flight.pilot.modes.hover) return (Hint){command_of(ACTION_HOVER), "Hold this height"};
    return on_the_way(&now);
}

static bool is_coached(const Vehicle *vehicle) {
    const Career *career = vehicle->career;
    if (!vehicle->world->scenario.coached) return false;
    return !career || career_promotions(career) < COACHED_RANKS ||
           (is_on_approach(vehicle) && vehicle->approaches_landed < COACHED_APPROACHES);
}

/* In a field it leads to the clearing, and not to the marker. */
static Target coached_target(const Vehicle *vehicle) {
    const Pad *pad = target_pad(vehicle);
    const Vec3 here = vehicle->flight.position;
    if (!pad || pad->kind != PAD_FIELD || !pad->structure_count || vehicle->flight.status != FLIGHT_FLYING)
        return vehicle_wants_load(vehicle) ? vehicle_load_target(vehicle) : vehicle_target(vehicle);
    return (Target){pad->name, vec3_scale(pad->clearing, vec3_length(pad->position)), CLEARING_RADIUS_M,
                    .distance_m = geo_distance_m(here, pad->clearing, vehicle->physics.body.radius_m),
                    .bearing_rad = geo_bearing_rad(here, pad->clearing)};
}

Hint coach_hint(const Vehicle *vehicle) {
    const Career *career = vehicle->career;
    if (!is_coached(vehicle)) return (Hint){0};
    if (vehicle->flight.status == FLIGHT_CRASHED)
        return (Hint){command_of(ACTION_RETRY), career ? "Fetch a new craft" : "Try again"};
    if (vehicle->result.over) return (Hint){0};
    const Target target = coached_target(vehicle);
    if (vehicle->flight.autopilot.phase == PHASE_RUN_IN)
        return (Hint){.text = "Get ready: you take over at speed, and off the line"};
    if (vehicle->flight.autopilot.task != AUTOPILOT_OFF)
        return target.distance_m > LONG_RUN_M ? (Hint){command_of(ACTION_WARP_FASTER), "Speed up time"}
                                              : (Hint){0};
    if (vehicle_destination(vehicle).kind == TARGET_PASSED && career->pad == NONE) return (Hint){0};
    return vehicle->flight.status == FLIGHT_LANDED ? on_the_ground(vehicle, &target)
                                                   : in_flight(vehicle, &target);
}
